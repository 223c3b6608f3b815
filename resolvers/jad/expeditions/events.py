"""Playing an event of an expedition."""

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.creature.inspiration import gain_inspiration
from resolvers.jad.expeditions.consequences import CONSEQUENCES, Aftermath, ConsequenceRow, befall
from resolvers.jad.expeditions.course import close_event, open_event, require_between_events, wear_on
from resolvers.jad.expeditions.examples import UNDERWAY
from resolvers.jad.expeditions.roles import bring_edges, carry, holders, swap_roles, sways_of
from resolvers.jad.expeditions.scouting import upcoming
from resolvers.jad.expeditions.table import EventRow, entry_of
from resolvers.jad.operation import operation
from resolvers.jad.travel.open_rolls import OpenRolls, failed, group_fails, judge_together, to_blame
from resolvers.jad.travel.pace import require_fit_to_travel
from resolvers.jad.travel.party import by_actor, living, members
from schema.jad.creature import Creature
from schema.jad.expeditions.events import ConsequenceEntry, EventConsequence
from schema.jad.expeditions.expedition import ExpeditionEdge, MoraleDue
from schema.jad.expeditions.journey import (
    EventChoice,
    EventChoiceKind,
    EventVerdict,
    ExpeditionEventRequest,
    ExpeditionEventResult,
    PlannedStop,
)
from schema.jad.terms import Circumstance
from schema.refusals import Refusal


@operation(
    example={"expedition": UNDERWAY, "actorIds": ["Bořek"], "ability": "WISDOM", "seed": "drak"},
    followed_by=["expedition-morale", "expedition-event", "expedition-arrive"],
)
def expedition_event(request: ExpeditionEventRequest, context: RuleContext) -> ExpeditionEventResult:
    """Plays the next event or planned stop of an expedition, and applies what comes of it to the party."""
    expedition = request.expedition
    require_between_events(expedition)
    require_fit_to_travel(living(expedition.party))
    swap_roles(expedition, request.roles, request)
    if request.roles_disputed:
        carry(expedition, ExpeditionEdge.DISPUTED_ROLES)
    inspired = members(expedition.party, request.inspired_ids, request, "inspired_ids")
    open_event(expedition)
    result = ExpeditionEventResult(
        event=None,
        success=True,
        verdict=EventVerdict.NEUTRAL,
        checks=[],
        consequence=None,
        saves=[],
        exhaustion_gained=0,
        expedition=expedition,
    )
    if request.stop:
        _stop(request, request.stop, result, context)
    else:
        _meet(request, result, context)
    for traveler in living(inspired):
        gain_inspiration(traveler, context, request.max_inspiration)

    result.success = result.verdict is not EventVerdict.FAILURE
    result.exhaustion_gained = wear_on(
        expedition, expedition.aboard if request.aboard is None else request.aboard, context
    )
    involved = dict.fromkeys(roll.actor_id for roll in result.checks + result.saves if roll.actor_id)
    close_event(expedition, MoraleDue(failed=not result.success, involved_ids=list(involved)), context)
    return result


def _stop(
    request: ExpeditionEventRequest, stop: PlannedStop, result: ExpeditionEventResult, context: RuleContext
) -> None:
    expedition = request.expedition
    if not expedition.stops_left:
        raise Refusal("jad.no-stops-left", request, "stop")
    expedition.stops_left -= 1
    result.verdict = request.verdict or EventVerdict.NEUTRAL
    context.step("jad.planned-stop")
    if stop.long_rest:
        expedition.respite.long_rest = True
        context.step("jad.long-rest-earned")


def _meet(request: ExpeditionEventRequest, result: ExpeditionEventResult, context: RuleContext) -> None:
    expedition = request.expedition
    if request.pursuers and not expedition.pursued:
        raise Refusal("jad.nobody-pursues", request, "pursuers")
    pursuers = request.pursuers or (expedition.pursued and expedition.events_left == 1)
    row = upcoming(request, pursuers, context)
    result.event = entry_of(row, context)
    context.step("jad.expedition-event", event=row.code, summary=result.event.summary)
    expedition.events_left -= 1
    expedition.next_event, expedition.foreseen = None, False

    edges = bring_edges(expedition, row.type, request.needs_lost_gear)
    if pursuers:
        expedition.pursued = False
        edges.append(ExpeditionEdge.PURSUERS)
    tests = []
    if expedition.fortunate and not pursuers:
        expedition.fortunate = False
        context.step("jad.fortunate-event")
    else:
        tests = _tests(request, row, edges)
    rollers = [test.creature for test in tests if test.creature]
    _roll(request, row, tests, rollers, result, context)
    if result.verdict is not EventVerdict.NEUTRAL:
        _conclude(request, row, rollers, result, context)


def _roll(
    request: ExpeditionEventRequest,
    row: EventRow,
    tests: list[d20.D20Test],
    rollers: list[Creature],
    result: ExpeditionEventResult,
    context: RuleContext,
) -> None:
    """The check, the saves of a failure, and inspiration."""
    rolls = OpenRolls(request.expedition.party, context, EventChoice)
    picked = [one.kind is EventChoiceKind.CONSEQUENCE for one in request.choices]
    checks, saves = rolls.throw(tests, _dc(request)), []

    def verdict() -> EventVerdict:
        return request.verdict or (EventVerdict.FAILURE if group_fails(checks) else EventVerdict.SUCCESS)

    def conclude() -> None:
        result.checks = judge_together(checks, context)[1] if checks else []
        result.verdict = verdict()
        if request.verdict:
            context.step("jad.event-judged", verdict=request.verdict)

    rolls.then(conclude)
    # So that no die moves, an event's consequences share one save, which is thrown whichever is picked.
    # It comes before any reroll, even one that a verdict has followed.
    threat = CONSEQUENCES[row.on_failure[0]]
    if threat.save and (verdict() is EventVerdict.FAILURE or (not all(picked) and group_fails(checks))):
        savers = [_save(request, threat, one) for one in _touched(request, threat, rollers)]
        saves = rolls.throw(savers, _dc(request) if request.save.dc is None else request.save.dc)
    rolls.settle(lambda: to_blame(checks) + (failed(saves) if verdict() is EventVerdict.FAILURE else []))
    # A verdict or a consequence accepts the check.
    accepted = len(checks) if request.verdict or any(picked) else 0
    context.choices.withdraw(lambda choice: choice.check_index < accepted)
    for save in saves:
        if result.verdict is EventVerdict.FAILURE:
            result.saves.append(save.judge(context))
        else:
            save.take_back(context)


def _dc(request: ExpeditionEventRequest) -> int:
    return request.expedition.dc if request.dc is None else request.dc


def _tests(request: ExpeditionEventRequest, row: EventRow, edges: list[ExpeditionEdge]) -> list[d20.D20Test]:
    party = request.expedition.party
    named = [(one, row.role is not None) for one in members(party, request.actor_ids, request, "actor_ids")]
    rollers = (holders(request.expedition, row.role) if row.role else []) or named
    if not rollers:
        raise Refusal("jad.event-needs-roller", request, "actor_ids", event=row.code, code=str(row.code))
    approaches, tests = by_actor(party, request.approaches, request), []
    for traveler, standing_in in rollers:
        test = check_by(traveler, approaches.get(traveler.id), "check", row.ability or request.ability)
        if test.ability is None:
            raise Refusal("jad.event-needs-ability", request, "ability", event=row.code, code=str(row.code))
        test.roll_effects += sways_of([*edges, ExpeditionEdge.STANDING_IN] if standing_in else edges)
        tests.append(test)
    return tests


def _conclude(
    request: ExpeditionEventRequest,
    row: EventRow,
    rollers: list[Creature],
    result: ExpeditionEventResult,
    context: RuleContext,
) -> None:
    options = row.on_success
    if result.verdict is EventVerdict.FAILURE:
        options = row.on_failure + [EventConsequence.RESERVE_SPENT] * request.expedition.reserve
    offered = [
        EventChoice(kind=EventChoiceKind.CONSEQUENCE, price=0, consequence=option) for option in options
    ]
    choice = _pick(offered, context)
    code = choice.consequence or options[0]
    saved = {roll.actor_id for roll in result.saves if roll.success}
    touched = _touched(request, CONSEQUENCES[code], rollers)

    result.consequence = ConsequenceEntry(code=code, name=context.name(code), summary=context.summary(code))
    context.step("jad.event-consequence", consequence=code, summary=result.consequence.summary)
    struck, spared = (
        [one for one in touched if one.id not in saved],
        [one for one in touched if one.id in saved],
    )
    befall(Aftermath(request, code, choice, struck, spared, context))


def _pick(offered: list[EventChoice], context: RuleContext) -> EventChoice:
    """The consequence that the game master chose, or else the first."""
    taken: list[EventChoice] = []
    context.choices.settle(
        lambda: [Option(choice, taken.append, listed=len(offered) > 1) for choice in offered if not taken]
    )
    return taken[0] if taken else offered[0]


def _touched(request: ExpeditionEventRequest, row: ConsequenceRow, rollers: list[Creature]) -> list[Creature]:
    party = request.expedition.party
    return members(party, request.target_ids, request, "target_ids") or (
        rollers if row.only_rollers else living(party)
    )


def _save(request: ExpeditionEventRequest, row: ConsequenceRow, traveler: Creature) -> d20.D20Test:
    test = d20.save_test(traveler, request.save.ability or row.save, options=request.save)
    if row.exhaustion:
        test.circumstances.add(Circumstance.AGAINST_EXHAUSTION)
    return test
