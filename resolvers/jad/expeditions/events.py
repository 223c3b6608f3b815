"""Playing an event of an expedition."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.creature.inspiration import gain_inspiration
from resolvers.jad.expeditions.consequences import (
    CONSEQUENCES,
    ConsequenceRow,
    apply_consequence,
    targets_of,
    touches_members,
)
from resolvers.jad.expeditions.event_table import EventRow, entry_of
from resolvers.jad.expeditions.examples import UNDERWAY
from resolvers.jad.expeditions.progress import (
    close_event,
    count_toward_exhaustion,
    open_event,
    pursuers_are_next,
    require_between_events,
)
from resolvers.jad.expeditions.roles import (
    as_roll_effects,
    carry_modifier,
    role_holders,
    swap_roles,
    take_modifiers,
)
from resolvers.jad.expeditions.scouting import pick_event
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from resolvers.jad.travel.party import approaches_by_id, find_members, living, require_fit_to_travel
from resolvers.jad.travel.party_rolls import PartyRolls, decisive_failures, failed, group_fails
from schema.jad.creature import Creature
from schema.jad.expeditions.event_table import EventConsequence
from schema.jad.expeditions.events import (
    EventChoice,
    EventChoiceKind,
    EventSave,
    EventVerdict,
    ExpeditionEventRequest,
    ExpeditionEventResult,
    PlannedStop,
)
from schema.jad.expeditions.expedition import EventModifier, MoraleDue
from schema.jad.terms import Circumstance
from schema.refusals import Refusal

_FIELDS_OF_THE_CHECK = ("actor_ids", "ability", "approaches", "dc", "needs_lost_gear")
_FIELDS_OF_THE_TABLE = ("event", "role", "pursuers", "save", "target_ids", "next_event")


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
        carry_modifier(expedition, EventModifier.DISPUTED_ROLES)
    inspired = find_members(expedition.party, request.inspired_ids, request, "inspired_ids")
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
        _make_stop(request, request.stop, result, context)
    else:
        _play_event(request, result, context)
    for traveler in living(inspired):
        gain_inspiration(traveler, context, request.max_inspiration)

    result.success = result.verdict is not EventVerdict.FAILURE
    result.exhaustion_gained = count_toward_exhaustion(
        expedition, expedition.aboard if request.aboard is None else request.aboard, context
    )
    involved = dict.fromkeys(roll.actor_id for roll in result.checks + result.saves if roll.actor_id)
    close_event(expedition, MoraleDue(failed=not result.success, involved_ids=list(involved)), context)
    return result


def _make_stop(
    request: ExpeditionEventRequest, stop: PlannedStop, result: ExpeditionEventResult, context: RuleContext
) -> None:
    """Plays a planned stop, which has no roll and only the game master's verdict."""
    expedition = request.expedition
    if not expedition.stops_left:
        raise Refusal("jad.no-stops-left", request, "stop")
    expedition.stops_left -= 1
    result.verdict = request.verdict or EventVerdict.NEUTRAL
    context.step("jad.planned-stop")
    note_ignored(request, _FIELDS_OF_THE_TABLE + _FIELDS_OF_THE_CHECK, "jad.ignored-because-a-stop", context)
    if stop.long_rest:
        expedition.respite.long_rest = True
        context.step("jad.long-rest-earned")


def _play_event(request: ExpeditionEventRequest, result: ExpeditionEventResult, context: RuleContext) -> None:
    """Plays an event of the table, from picking it to its consequence."""
    expedition = request.expedition
    if request.pursuers and not expedition.pursued:
        raise Refusal("jad.nobody-pursues", request, "pursuers")
    pursuers = request.pursuers or pursuers_are_next(expedition)
    row = pick_event(expedition, request, pursuers, context)
    result.event = entry_of(row, context)
    context.step("jad.expedition-event", event=row.code, summary=result.event.summary)
    _note_ignored_fields(request, row, context)
    expedition.events_left -= 1
    expedition.next_event, expedition.foreseen = None, False

    modifiers = take_modifiers(expedition, row.type, request.needs_lost_gear)
    if pursuers:
        expedition.pursued = False
        modifiers.append(EventModifier.PURSUERS)
    tests = []
    if expedition.fortunate and not pursuers:
        expedition.fortunate = False
        context.step("jad.fortunate-event")
        note_ignored(request, _FIELDS_OF_THE_CHECK, "jad.ignored-because-not-rolled", context)
    else:
        tests = _event_checks(request, row, modifiers, context)
    _roll_event(request, row, tests, result, context)
    if result.verdict is not EventVerdict.NEUTRAL:
        apply_consequence(request, row, tests, result, context)


def _event_checks(
    request: ExpeditionEventRequest, row: EventRow, modifiers: list[EventModifier], context: RuleContext
) -> list[d20.D20Test]:
    """Builds the check of each who holds the event's role, or else of each whom the game master names."""
    expedition = request.expedition
    named = find_members(expedition.party, request.actor_ids, request, "actor_ids")
    in_role = role_holders(expedition, row.role) if row.role else []
    rollers = in_role or [(one, row.role is not None) for one in named]
    if not rollers:
        raise Refusal("jad.event-needs-roller", request, "actor_ids", event=row.code, code=str(row.code))
    if in_role:
        note_ignored(request, ["actor_ids"], "jad.ignored-because-role-is-held", context)
    if row.ability:
        note_ignored(request, ["ability"], "jad.ignored-because-event-has-ability", context)
    if EventModifier.GEAR_LOST not in expedition.edges:
        note_ignored(request, ["needs_lost_gear"], "jad.ignored-because-no-gear-lost", context)
    approaches, tests = approaches_by_id(expedition.party, request.approaches, request), []
    for traveler, standing_in in rollers:
        test = check_by(traveler, approaches.pop(traveler.id, None), "check", row.ability or request.ability)
        if test.ability is None:
            raise Refusal("jad.event-needs-ability", request, "ability", event=row.code, code=str(row.code))
        test.roll_effects += as_roll_effects(
            [*modifiers, EventModifier.STANDING_IN] if standing_in else modifiers
        )
        tests.append(test)
    for actor_id in approaches:
        note_ignored(request, ["approaches"], "jad.ignored-because-not-rolling", context, actor_id)
    return tests


def _roll_event(
    request: ExpeditionEventRequest,
    row: EventRow,
    tests: list[d20.D20Test],
    result: ExpeditionEventResult,
    context: RuleContext,
) -> None:
    """Rolls the check and the saves of a failure, lets inspiration change them, and sets the verdict."""
    dc = request.expedition.dc if request.dc is None else request.dc
    rolls = PartyRolls(request.expedition.party, context, EventChoice.for_roll)
    checks, saves = [rolls.roll(test, dc) for test in tests], []

    def verdict() -> EventVerdict:
        return request.verdict or (EventVerdict.FAILURE if group_fails(checks) else EventVerdict.SUCCESS)

    def conclude() -> None:
        result.checks = rolls.group_outcome(checks)[1] if checks else []
        result.verdict = verdict()
        if request.verdict:
            context.step("jad.event-judged", verdict=request.verdict)

    rolls.when_final(conclude)
    # So that no die moves, an event's consequences share one save, which is thrown whichever is picked.
    # It comes before any reroll, even one that a verdict has followed.
    picks = [one.kind is EventChoiceKind.CONSEQUENCE for one in request.choices]
    threat = CONSEQUENCES[row.on_failure[0]]
    if threat.save and (verdict() is EventVerdict.FAILURE or (not all(picks) and group_fails(checks))):
        save_dc = dc if request.save.dc is None else request.save.dc
        targets = targets_of(threat, request, tests)
        saves = [rolls.roll(_save_test(target, threat, request.save), save_dc) for target in targets]
    rolls.settle(
        lambda: decisive_failures(checks) + (failed(saves) if verdict() is EventVerdict.FAILURE else [])
    )
    # A verdict or a consequence accepts the check.
    accepted = len(checks) if request.verdict or any(picks) else 0
    context.choices.withdraw(lambda choice: choice.check_index < accepted)
    for save in saves:
        if result.verdict is EventVerdict.FAILURE:
            result.saves.append(rolls.outcome(save))
        else:
            rolls.take_back(save)


def _save_test(traveler: Creature, row: ConsequenceRow, save: EventSave) -> d20.D20Test:
    test = d20.save_test(traveler, save.ability or row.save, options=save)
    if row.exhaustion:
        test.circumstances.add(Circumstance.AGAINST_EXHAUSTION)
    return test


def _note_ignored_fields(request: ExpeditionEventRequest, row: EventRow, context: RuleContext) -> None:
    """Explains the options that no outcome of this event would read."""
    read = {
        "save": CONSEQUENCES[row.on_failure[0]].save,
        "target_ids": any(map(touches_members, row.on_failure + row.on_success)),
        "next_event": EventConsequence.FORESIGHT in row.on_success,
    }
    unused = [field for field in read if not read[field]]
    note_ignored(request, unused, "jad.ignored-because-other-event", context)
