"""An ambush."""

from resolvers.declarations import operation
from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import LOWEST_SCORE, Attempt
from resolvers.jad.checks.contests import enter, id_of, standing
from resolvers.jad.combat.aiming import Situation
from resolvers.jad.creature.effects import put
from resolvers.jad.creature.inspiration import Decisions, Option
from resolvers.jad.creature.sways import Sway
from resolvers.play import Play
from schema.jad.checks.contests import Contestant
from schema.jad.combat.initiative import SurpriseRequest, SurpriseResult
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.terms import Skill
from schema.scalars import distinct


@operation(
    example={
        "ambushers": [{"id": "goblin", "modifier": 1}],
        "targets": [{"id": "Adelaide", "modifier": 6}, {"creature": {"id": "Bořek"}}],
        "passivePerception": True,
        "seed": "drak",
    }
)
def surprise(request: SurpriseRequest, play: Play) -> SurpriseResult:
    """Finds who is surprised by an ambush: whoever notices none of the ambushers."""
    distinct(map(id_of, request.ambushers + request.targets), request, "targets")
    hiding = [
        enter(
            one,
            d20.check_test(one, "stealth", skill=Skill.STEALTH),
            one.passive or request.passive_stealth,
            play,
        )
        for one in request.ambushers
    ]
    watching = [_watch(one, request, play) for one in request.targets]

    def stealth() -> int:
        return _reached_by_half(hiding) if request.group_stealth else min(one.score for one in hiding)

    def unaware() -> list[Attempt]:
        needed = stealth()
        if request.group_perception:
            return watching if _reached_by_half(watching) <= needed else []
        return [one for one in watching if one.score <= needed]

    def options() -> list[Option]:
        needed, keenest = stealth(), max(one.score for one in watching)
        found = [option for one in hiding for option in one.options(one.score < keenest, play)]
        return found + [option for one in watching for option in one.options(one.score <= needed, play)]

    decisions = Decisions(request.choices, play)
    decisions.settle(options)
    ambushers, targets = ([standing(one, play) for one in side] for side in (hiding, watching))
    surprised = [one.test for one in unaware()]
    for test in surprised:
        play.step("jad.surprised", test.actor)
        if test.creature:
            put(test.creature, Effect(kind=EffectKind.SURPRISED, until=Until.OWN_TURN_END))
    return SurpriseResult(
        surprised_ids=[test.actor or "" for test in surprised],
        surprised_count=len(surprised),
        stealth=None if stealth() == LOWEST_SCORE else stealth(),
        ambushers=ambushers,
        targets=targets,
        choices=decisions.still_open(),
    )


def _watch(watcher: Contestant, request: SurpriseRequest, play: Play) -> Attempt:
    test = d20.check_test(watcher, "perception", skill=Skill.PERCEPTION)
    passive = watcher.passive or request.passive_perception
    if request.hurried and passive:
        test.sways.append((Sway.DISADVANTAGE, Situation.HASTE))
    return enter(watcher, test, passive, play)


def _reached_by_half(side: list[Attempt]) -> int:
    return sorted((one.score for one in side), reverse=True)[(len(side) - 1) // 2]
