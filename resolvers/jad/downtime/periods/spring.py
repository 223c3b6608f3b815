"""The spring that ends a winter."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.ignored_options import note_unused_in_check
from resolvers.jad.expeditions.arrival import apply_arrival, roll_arrival
from resolvers.jad.operation import operation
from resolvers.jad.travel.party_rolls import SUCCESSES
from schema.engine.scalars import distinct
from schema.jad.checks.checks import MemberOutcome
from schema.jad.checks.rolls import Degree
from schema.jad.downtime.periods.spring import DowntimeSpringRequest, DowntimeSpringResult, WinterSurvivor
from schema.jad.expeditions.expedition import ExpeditionLength
from schema.jad.terms import Ability

MORALE_A_SCENE = 2

_MEANINGS = {
    Degree.DESPERATE_FAILURE: "jad.spring-desperate",
    Degree.FAILURE: "jad.spring-weary",
    Degree.SUCCESS: "jad.spring-glad",
    Degree.GREAT_SUCCESS: "jad.spring-great",
}


@operation(
    example={
        "characters": [
            {"creature": {"id": "Jitka"}, "downtime": {"scenes": 4, "successes": 3, "failures": 1}},
            {"creature": {"id": "Bořek"}, "downtime": {"scenes": 4, "successes": 2, "failures": 2}},
        ],
        "dc": 14,
        "seed": "drak",
    },
    followed_by=["long-rest"],
)
def downtime_spring(request: DowntimeSpringRequest, context: RuleContext) -> DowntimeSpringResult:
    """Ends a winter with a group check, as an arrival ends an expedition. Its scenes set the morale."""
    characters = request.characters
    distinct(map(d20.actor_of, characters), request, "characters")
    morale = _morale(characters) if request.morale is None else request.morale
    tests = [d20.check_test(one, "spring", None if one.skill else Ability.CHARISMA) for one in characters]
    for one, test in zip(characters, tests, strict=True):
        note_unused_in_check(one, test, context)
    degree, checks = roll_arrival(tests, request.dc, morale, context)
    context.step(_MEANINGS[degree])
    for one in characters:
        if one.creature:
            apply_arrival(
                one.creature, degree, ExpeditionLength(request.length), request.max_inspiration, context
            )
    return DowntimeSpringResult(
        success=degree in SUCCESSES,
        degree=degree,
        summary=context.text(_MEANINGS[degree]),
        morale=morale,
        characters=[
            MemberOutcome(**check.outcome_fields(), id=test.actor, creature=test.creature)
            for test, check in zip(tests, checks, strict=True)
        ],
    )


def _morale(characters: list[WinterSurvivor]) -> int:
    """Averages the characters' scenes, each of which moves morale as an expedition's event does."""
    balance = sum(one.downtime.successes - one.downtime.failures for one in characters if one.downtime)
    return MORALE_A_SCENE * balance // len(characters)
