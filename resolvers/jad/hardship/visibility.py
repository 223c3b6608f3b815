"""What light, obscurement and senses do to rolls."""

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.checks.rolls import Mode
from schema.jad.hardship.visibility import Light, Obscurement, VisibilityRequest, VisibilityResult
from schema.jad.terms import Condition
from schema.records import by_ordinal

PASSIVE_DISADVANTAGE = -5

_GLOOM = {Light.DARKNESS: Obscurement.HEAVY, Light.DIM: Obscurement.LIGHT}


@operation(example={"light": "DARKNESS", "distance": 8, "senses": {"darkvision": 12}})
def visibility(request: VisibilityRequest, context: RuleContext) -> VisibilityResult:
    """Says what light, fog and a creature's senses do to its Perception, its attacks and attacks on it."""
    _note_ignored_fields(request, context)
    obscurement = min(_by_sight(request, context), _by_blindsight(request, context), key=by_ordinal)
    sees = obscurement is not Obscurement.HEAVY
    context.step("jad.obscured", obscurement=obscurement, summary=context.summary(obscurement))

    limit, lights = request.senses.sensitive_to, (request.light, request.observer_light or request.light)
    dazzled = limit is not None and any(light.ordinal >= limit.ordinal for light in lights)
    if dazzled:
        context.step("jad.dazzled-by-light")
    hindered = dazzled or obscurement is not Obscurement.NONE
    return VisibilityResult(
        obscurement=obscurement,
        sees=sees,
        dazzled=dazzled,
        perception=Mode.DISADVANTAGE if hindered else Mode.NORMAL,
        passive_perception_modifier=PASSIVE_DISADVANTAGE if hindered else 0,
        attacks=Mode.DISADVANTAGE if dazzled or not sees else Mode.NORMAL,
        attacks_against=Mode.NORMAL if sees else Mode.ADVANTAGE,
    )


def _by_sight(request: VisibilityRequest, context: RuleContext) -> Obscurement:
    """Finds how obscured the target is to the creature's eyes, with any darkvision."""
    if request.creature and has(request.creature, Condition.BLINDED):
        return Obscurement.HEAVY
    gloom, senses = _GLOOM.get(request.light, Obscurement.NONE), request.senses
    if gloom is not Obscurement.NONE and _reaches(senses.darkvision, request):
        still_dim = gloom is Obscurement.HEAVY and not senses.full_darkvision
        gloom = Obscurement.LIGHT if still_dim else Obscurement.NONE
        context.step("jad.darkvision-reaches")
    return max(gloom, request.obscurement, key=by_ordinal)


def _by_blindsight(request: VisibilityRequest, context: RuleContext) -> Obscurement:
    senses = request.senses
    deaf = request.creature is not None and has(request.creature, Condition.DEAFENED)
    if not _reaches(senses.blindsight, request) or (senses.by_hearing and deaf):
        return Obscurement.HEAVY
    context.step("jad.blindsight-reaches")
    return Obscurement.LIGHT if senses.by_hearing and request.noisy else Obscurement.NONE


def _reaches(sense_range: int | None, request: VisibilityRequest) -> bool:
    return sense_range is not None and request.distance <= sense_range


def _note_ignored_fields(request: VisibilityRequest, context: RuleContext) -> None:
    senses, reason = request.senses, "jad.ignored-because-no-such-sense"
    if senses.sensitive_to is None:
        note_ignored(request, ["observer_light"], "jad.ignored-because-not-sensitive", context)
    if senses.darkvision is None:
        note_ignored(senses, ["full_darkvision"], reason, context, path="senses.")
    if senses.blindsight is None:
        note_ignored(senses, ["by_hearing"], reason, context, path="senses.")
    if senses.blindsight is None or not senses.by_hearing:
        note_ignored(request, ["noisy"], reason, context)
