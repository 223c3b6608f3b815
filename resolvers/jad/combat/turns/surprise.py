"""An ambush."""

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.contests import enter, id_of, standing
from resolvers.jad.checks.pending_rolls import LOWEST_SCORE, PendingRoll
from resolvers.jad.combat.attacks.aiming import Situation
from resolvers.jad.creature.effects import upsert_effect
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.checks.contests import Contestant
from schema.jad.combat.initiative import SurpriseRequest, SurpriseResult
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.terms import Skill


@operation(
    example={
        "ambushers": [{"id": "goblin", "modifier": 1}],
        "targets": [{"id": "Adelaide", "modifier": 6}, {"creature": {"id": "Bořek"}}],
        "passivePerception": True,
        "seed": "drak",
    },
    followed_by=["initiative"],
)
def surprise(request: SurpriseRequest, context: RuleContext) -> SurpriseResult:
    """Finds who is surprised by an ambush: whoever notices none of the ambushers."""
    distinct(map(id_of, request.ambushers + request.targets), request, "targets")
    hiding = [
        enter(
            one,
            d20.check_test(one, "stealth", skill=Skill.STEALTH),
            one.passive or request.passive_stealth,
            context,
        )
        for one in request.ambushers
    ]
    watching = [_watch(one, request, context) for one in request.targets]

    as_dc = all(one.total is None and (one.passive or request.passive_stealth) for one in request.ambushers)

    def stealth() -> int:
        return _reached_by_half(hiding) if request.group_stealth else min(one.score for one in hiding)

    def unaware() -> list[PendingRoll]:
        needed = stealth()
        missing = [one for one in watching if not _notices(one, needed, as_dc)]
        if request.group_perception:
            return watching if 2 * len(missing) > len(watching) else []
        return missing

    def options() -> list[Option]:
        needed, keenest = stealth(), max(one.score for one in watching)
        failed = [(one, one.score < keenest) for one in hiding]
        failed += [(one, not _notices(one, needed, as_dc)) for one in watching]
        return [option for one, fails in failed for option in one.options(fails, context)]

    context.choices.settle(options)
    ambushers, targets = ([standing(one, context) for one in side] for side in (hiding, watching))
    surprised = [one.test for one in unaware()]
    if stealth() != LOWEST_SCORE:
        context.step("jad.ambush", stealth=stealth())
    if not surprised:
        context.step("jad.nobody-surprised")
    for test in surprised:
        context.step("jad.surprised", test.actor)
        if test.creature:
            upsert_effect(test.creature, Effect(kind=EffectKind.SURPRISED, until=Until.OWN_TURN_END))
    return SurpriseResult(
        surprised_ids=[test.actor or "" for test in surprised],
        surprised_count=len(surprised),
        stealth=None if stealth() == LOWEST_SCORE else stealth(),
        ambushers=ambushers,
        targets=targets,
    )


def _watch(watcher: Contestant, request: SurpriseRequest, context: RuleContext) -> PendingRoll:
    test = d20.check_test(watcher, "perception", skill=Skill.PERCEPTION)
    passive = watcher.passive or request.passive_perception
    if request.hurried and passive:
        test.roll_effects.append((RollEffect.DISADVANTAGE, Situation.HASTE))
    return enter(watcher, test, passive, context)


def _notices(watcher: PendingRoll, stealth: int, as_dc: bool) -> bool:
    """A passive Stealth is a DC that a roll only has to meet. Any other tie leaves the ambush unseen."""
    meeting_is_enough = as_dc and watcher.rolled.natural is not None
    return watcher.score >= stealth if meeting_is_enough else watcher.score > stealth


def _reached_by_half(side: list[PendingRoll]) -> int:
    return sorted((one.score for one in side), reverse=True)[(len(side) - 1) // 2]
