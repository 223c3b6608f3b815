"""The state in which an expedition reaches its goal."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.checks.d20 import D20Test
from resolvers.jad.checks.pending_rolls import PendingRoll, settle_rolls
from resolvers.jad.creature.effects import add_effect
from resolvers.jad.creature.inspiration import gain_inspiration
from resolvers.jad.creature.vitality import add_exhaustion
from resolvers.jad.expeditions.examples import UNDERWAY
from resolvers.jad.expeditions.progress import end_expedition, require_between_events, require_underway
from resolvers.jad.hardship.exhaustion import ease_exhaustion
from resolvers.jad.operation import operation
from resolvers.jad.travel.party import approaches_by_id, living
from resolvers.jad.travel.party_rolls import SUCCESSES, party_degree, with_actor
from schema.jad.checks.rolls import Degree, Outcome
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.expeditions.arrival import ExpeditionArriveRequest, ExpeditionArriveResult
from schema.jad.expeditions.expedition import ExpeditionLength, ExpeditionStatus
from schema.jad.terms import Ability
from schema.refusals import Refusal

LEVELS_OF_RENOWN = {ExpeditionLength.MEDIUM: 1, ExpeditionLength.LONG: 2}

_DEGREE_RULES = {
    Degree.DESPERATE_FAILURE: "jad.arrival-desperate",
    Degree.FAILURE: "jad.arrival-weary",
    Degree.SUCCESS: "jad.arrival-glad",
    Degree.GREAT_SUCCESS: "jad.arrival-great",
}


@operation(
    example={
        "expedition": {**UNDERWAY, "eventsLeft": 0, "morale": 2},
        "approaches": [
            {"actorId": "Radka", "skill": "PERFORMANCE"},
            {"actorId": "Bořek", "skill": "SURVIVAL"},
        ],
        "seed": "drak",
    },
    followed_by=["long-rest"],
)
def expedition_arrive(request: ExpeditionArriveRequest, context: RuleContext) -> ExpeditionArriveResult:
    """Ends an expedition with a group check, to which its morale adds, and applies what that brings."""
    expedition = request.expedition
    require_between_events(expedition)
    require_underway(expedition)
    if expedition.events_left or expedition.stops_left:
        field = "events_left" if expedition.events_left else "stops_left"
        raise Refusal(
            "jad.not-there-yet", expedition, field, events=expedition.events_left, stops=expedition.stops_left
        )
    approaches, tests = approaches_by_id(expedition.party, request.approaches, request), []
    for traveler in living(expedition.party):
        approach = approaches.get(traveler.id)
        tests.append(
            check_by(traveler, approach, "arrival", None if approach and approach.skill else Ability.CHARISMA)
        )
    degree, outcomes = roll_arrival(tests, expedition.dc, expedition.morale, context)
    context.step(_DEGREE_RULES[degree])
    for traveler in living(expedition.party):
        apply_arrival(traveler, degree, expedition.length, request.max_inspiration, context)
    end_expedition(expedition, ExpeditionStatus.ARRIVED, context)
    return ExpeditionArriveResult(
        success=degree in SUCCESSES,
        degree=degree,
        summary=context.text(_DEGREE_RULES[degree]),
        checks=[with_actor(outcome, test.actor) for test, outcome in zip(tests, outcomes, strict=True)],
        expedition=expedition,
    )


def roll_arrival(
    tests: list[D20Test], dc: int, morale: int, context: RuleContext
) -> tuple[Degree, list[Outcome]]:
    """Rolls the group check, with the morale added to each roll. Returns its degree and the rolls."""
    if morale:
        context.step("jad.arrival-morale", morale=morale)
    for test in tests:
        test.explained_bonus += morale
    outcomes = settle_rolls([PendingRoll.make(test, context, dc) for test in tests], context)
    return party_degree(outcomes, context), outcomes


def apply_arrival(
    traveler: Creature, degree: Degree, length: ExpeditionLength, max_inspiration: int, context: RuleContext
) -> None:
    """Gives one member what the degree of the arrival brings."""
    if degree in SUCCESSES:
        gain_inspiration(traveler, context, max_inspiration)
    else:
        add_effect(traveler, Effect(kind=EffectKind.FRUITLESS_REST), context)
    if degree is Degree.DESPERATE_FAILURE:
        add_exhaustion(traveler, 1, context)
    elif degree is Degree.GREAT_SUCCESS:
        ease_exhaustion(traveler, context)
        add_effect(traveler, _renown(traveler, length), context)


def _renown(traveler: Creature, length: ExpeditionLength) -> Effect:
    """Builds the renown of a great arrival, which never shortens one from earlier."""
    if length not in LEVELS_OF_RENOWN:
        return Effect(kind=EffectKind.RENOWN, until=Until.LONG_REST)
    earlier = [one.amount or 0 for one in traveler.effects if one.kind is EffectKind.RENOWN]
    return Effect(
        kind=EffectKind.RENOWN,
        until=Until.LEVEL,
        amount=max([traveler.level + LEVELS_OF_RENOWN[length], *earlier]),
    )
