"""Playing an event of an expedition."""

from resolvers.choices import Choices
from resolvers.declarations import operation
from resolvers.jad.checks import d20
from resolvers.jad.creature.inspiration import gain_inspiration
from resolvers.jad.expeditions.consequences import CONSEQUENCES, Aftermath, ConsequenceRow, befall
from resolvers.jad.expeditions.course import close_event, open_event, require_between_events, wear_on
from resolvers.jad.expeditions.examples import UNDERWAY
from resolvers.jad.expeditions.roles import bring_edges, carry, holders, swap_roles, sways_of
from resolvers.jad.expeditions.scouting import upcoming
from resolvers.jad.expeditions.table import EventRow, entry_of
from resolvers.jad.travel.pace import require_fit_to_travel
from resolvers.jad.travel.party import SUCCESSES, by_actor, check_by, living, members, roll_together, signed
from resolvers.play import Play
from schema.jad.checks.rolls import Circumstance
from schema.jad.creature import Creature
from schema.jad.expeditions.events import ConsequenceEntry, EventConsequence
from schema.jad.expeditions.expedition import ExpeditionEdge, MoraleDue
from schema.jad.expeditions.journey import (
    ConsequenceChoice,
    EventVerdict,
    ExpeditionEventRequest,
    ExpeditionEventResult,
    PlannedStop,
)
from schema.jad.travel.party import PartyRoll
from schema.refusals import Refusal


@operation(example={"expedition": UNDERWAY, "actorIds": ["Bořek"], "ability": "WISDOM", "seed": "drak"})
def expedition_event(request: ExpeditionEventRequest, play: Play) -> ExpeditionEventResult:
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
        exhaustion_fell=False,
        expedition=expedition,
        choices=[],
    )
    choices = Choices(request.choices, play)
    if request.stop:
        _stop(request, request.stop, result, play)
    else:
        _meet(request, result, choices, play)
    for traveler in living(inspired):
        gain_inspiration(traveler, play, request.max_inspiration)

    result.success = result.verdict is not EventVerdict.FAILURE
    result.exhaustion_fell = wear_on(
        expedition, expedition.aboard if request.aboard is None else request.aboard, play
    )
    involved = dict.fromkeys(roll.actor_id for roll in result.checks + result.saves if roll.actor_id)
    close_event(expedition, MoraleDue(failed=not result.success, involved_ids=list(involved)), play)
    result.choices = choices.still_open()
    return result


def _stop(
    request: ExpeditionEventRequest, stop: PlannedStop, result: ExpeditionEventResult, play: Play
) -> None:
    expedition = request.expedition
    if not expedition.stops_left:
        raise Refusal("jad.no-stops-left", request, "stop")
    expedition.stops_left -= 1
    result.verdict = request.verdict or EventVerdict.NEUTRAL
    play.step("jad.planned-stop")
    if stop.long_rest:
        expedition.respite.long_rest = True
        play.step("jad.long-rest-earned")


def _meet(
    request: ExpeditionEventRequest,
    result: ExpeditionEventResult,
    choices: Choices[ConsequenceChoice],
    play: Play,
) -> None:
    expedition = request.expedition
    if request.pursuers and not expedition.pursued:
        raise Refusal("jad.nobody-pursues", request, "pursuers")
    pursuers = request.pursuers or (expedition.pursued and expedition.events_left == 1)
    row = upcoming(request, pursuers, play)
    result.event = entry_of(row, play)
    play.step("jad.expedition-event", event=row.code, summary=result.event.summary)
    expedition.events_left -= 1
    expedition.next_event, expedition.foreseen = None, False

    edges = bring_edges(expedition, row.type, request.needs_lost_gear)
    if pursuers:
        expedition.pursued = False
        edges.append(ExpeditionEdge.PURSUERS)
    rollers: list[Creature] = []
    if expedition.fortunate and not pursuers:
        expedition.fortunate, succeeded = False, True
        play.step("jad.fortunate-event")
    else:
        tests = _tests(request, row, edges)
        rollers = [test.creature for test in tests if test.creature]
        degree, result.checks = roll_together(tests, _dc(request), play)
        succeeded = degree in SUCCESSES
    result.verdict = request.verdict or (EventVerdict.SUCCESS if succeeded else EventVerdict.FAILURE)
    if request.verdict:
        play.step("jad.event-judged", verdict=request.verdict)
    if result.verdict is not EventVerdict.NEUTRAL:
        _conclude(request, row, rollers, result, choices, play)


def _dc(request: ExpeditionEventRequest) -> int:
    return request.expedition.dc if request.dc is None else request.dc


def _tests(request: ExpeditionEventRequest, row: EventRow, edges: list[ExpeditionEdge]) -> list[d20.Test]:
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
        test.sways += sways_of([*edges, ExpeditionEdge.STANDING_IN] if standing_in else edges)
        tests.append(test)
    return tests


def _conclude(
    request: ExpeditionEventRequest,
    row: EventRow,
    rollers: list[Creature],
    result: ExpeditionEventResult,
    choices: Choices[ConsequenceChoice],
    play: Play,
) -> None:
    expedition, failed = request.expedition, result.verdict is EventVerdict.FAILURE
    options = row.on_failure if failed else row.on_success
    reserve = [EventConsequence.RESERVE_SPENT] if failed and expedition.reserve else []
    choice = _pick(options + reserve, choices)

    # An event's consequences share one save, which is rolled whichever is picked, so that no die moves.
    first = CONSEQUENCES[options[0]]
    result.saves = [
        _save(request, first, one, play) for one in _touched(request, first, rollers) if first.save
    ]
    saved = {roll.actor_id for roll in result.saves if roll.success}
    touched = _touched(request, CONSEQUENCES[choice.kind], rollers)

    result.consequence = ConsequenceEntry(
        code=choice.kind, name=play.name(choice.kind), summary=play.summary(choice.kind)
    )
    play.step("jad.event-consequence", consequence=choice.kind, summary=result.consequence.summary)
    struck, spared = (
        [one for one in touched if one.id not in saved],
        [one for one in touched if one.id in saved],
    )
    befall(Aftermath(request, choice, struck, spared, play))


def _pick(options: list[EventConsequence], choices: Choices[ConsequenceChoice]) -> ConsequenceChoice:
    for option in options:
        if picked := choices.offer(ConsequenceChoice(kind=option)):
            choices.withdraw(None)
            return picked
    if len(options) == 1:
        choices.withdraw(None)
    return ConsequenceChoice(kind=options[0])


def _touched(request: ExpeditionEventRequest, row: ConsequenceRow, rollers: list[Creature]) -> list[Creature]:
    party = request.expedition.party
    return members(party, request.target_ids, request, "target_ids") or (
        rollers if row.only_rollers else living(party)
    )


def _save(request: ExpeditionEventRequest, row: ConsequenceRow, traveler: Creature, play: Play) -> PartyRoll:
    test = d20.save_test(traveler, request.save.ability or row.save, options=request.save)
    if row.exhaustion:
        test.circumstances.add(Circumstance.AGAINST_EXHAUSTION)
    return signed(
        d20.against(test, _dc(request) if request.save.dc is None else request.save.dc, play), traveler.id
    )
