"""An ambush."""

from collections.abc import Sequence
from typing import Protocol

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.contests import contest_entry, id_of, standing
from resolvers.jad.checks.pending_rolls import LOWEST_SCORE, PendingRoll
from resolvers.jad.combat.attacks.aiming import Situation
from resolvers.jad.creature.effects import upsert_effect
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.checks.contests import Contestant
from schema.jad.combat.turns.initiative import SurpriseRequest, SurpriseResult
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.terms import Skill


class AmbushOptions(Protocol):
    """How an ambush is rolled, as a `SurpriseRequest` or an encounter's `Ambush` says it."""

    passive_stealth: bool
    passive_perception: bool
    group_stealth: bool
    group_perception: bool
    hurried: bool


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
    if not any(one.total is None and (one.passive or request.passive_perception) for one in request.targets):
        note_ignored(request, ["hurried"], "jad.ignored-because-nobody-is-passive", context)
    return find_surprised(request.ambushers, request.targets, request, context)


def find_surprised(
    ambushers: Sequence[Contestant], targets: Sequence[Contestant], how: AmbushOptions, context: RuleContext
) -> SurpriseResult:
    """Rolls Stealth against Perception, and marks whoever notices nobody as surprised.

    It is one contest, so its choices open only once everyone has rolled.
    """
    hiding = [_roll_stealth(one, how, context) for one in ambushers]
    watching = [_roll_perception(one, how, context) for one in targets]
    as_dc = all(one.total is None and (one.passive or how.passive_stealth) for one in ambushers)

    def stealth() -> int:
        return _reached_by_half(hiding) if how.group_stealth else min(one.score for one in hiding)

    def unaware() -> list[PendingRoll]:
        needed = stealth()
        missing = [one for one in watching if not _notices(one, needed, as_dc)]
        if how.group_perception:
            return watching if 2 * len(missing) > len(watching) else []
        return missing

    def options() -> list[Option]:
        needed, keenest = stealth(), max(one.score for one in watching)
        failed = [(one, one.score < keenest) for one in hiding]
        failed += [(one, not _notices(one, needed, as_dc)) for one in watching]
        return [option for one, fails in failed for option in one.options(fails, context)]

    context.choices.settle(options)
    hidden, watchful = ([standing(one, context) for one in side] for side in (hiding, watching))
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
        ambushers=hidden,
        targets=watchful,
    )


def _roll_stealth(ambusher: Contestant, how: AmbushOptions, context: RuleContext) -> PendingRoll:
    test = d20.check_test(ambusher, "stealth", skill=Skill.STEALTH)
    return contest_entry(ambusher, test, ambusher.passive or how.passive_stealth, context)


def _roll_perception(watcher: Contestant, how: AmbushOptions, context: RuleContext) -> PendingRoll:
    """Makes a target's Perception check. A fast pace hinders only a passive one."""
    test = d20.check_test(watcher, "perception", skill=Skill.PERCEPTION)
    passive = watcher.passive or how.passive_perception
    if how.hurried and passive:
        test.roll_effects.append((RollEffect.DISADVANTAGE, Situation.HASTE))
    return contest_entry(watcher, test, passive, context)


def _notices(watcher: PendingRoll, stealth: int, as_dc: bool) -> bool:
    """Whether a target sees the ambush. A roll need only meet a passive Stealth; any other tie fails."""
    meeting_is_enough = as_dc and watcher.rolled.natural is not None
    return watcher.score >= stealth if meeting_is_enough else watcher.score > stealth


def _reached_by_half(side: list[PendingRoll]) -> int:
    """Returns the highest total that at least half of a side reached."""
    return sorted((one.score for one in side), reverse=True)[(len(side) - 1) // 2]
