"""Playing an event of an expedition."""

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.creature.inspiration import gain_inspiration
from resolvers.jad.expeditions.consequences import (
    CONSEQUENCES,
    ConsequenceRow,
    apply_to_expedition,
    apply_to_members,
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
from schema.jad.expeditions.event_table import ConsequenceEntry, EventConsequence
from schema.jad.expeditions.events import (
    EventChoice,
    EventChoiceKind,
    EventOptions,
    EventSave,
    EventVerdict,
    ExpeditionEventRequest,
    ExpeditionEventResult,
    PlannedStop,
)
from schema.jad.expeditions.expedition import EventModifier, Expedition, MoraleDue
from schema.jad.terms import Circumstance
from schema.refusals import Refusal

_FIELDS_OF_THE_CHECK = ("actor_ids", "ability", "approaches", "dc", "needs_lost_gear")
_FIELDS_OF_THE_TABLE = ("event", "role", "pursuers", "save", "target_ids", "next_event")
_NEEDING_A_LATER_EVENT = (EventConsequence.SHORTCUT, EventConsequence.FORESIGHT)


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
    options: EventOptions, stop: PlannedStop, result: ExpeditionEventResult, context: RuleContext
) -> None:
    """Plays a planned stop, which has no roll and only the game master's verdict."""
    expedition = result.expedition
    if not expedition.stops_left:
        raise Refusal("jad.no-stops-left", options, "stop")
    expedition.stops_left -= 1
    result.verdict = options.verdict or EventVerdict.NEUTRAL
    context.step("jad.planned-stop")
    note_ignored(options, _FIELDS_OF_THE_TABLE + _FIELDS_OF_THE_CHECK, "jad.ignored-because-a-stop", context)
    if stop.long_rest:
        expedition.respite.long_rest = True
        context.step("jad.long-rest-earned")


def _play_event(options: EventOptions, result: ExpeditionEventResult, context: RuleContext) -> None:
    """Plays an event of the table, from picking it to its consequence."""
    expedition = result.expedition
    if options.pursuers and not expedition.pursued:
        raise Refusal("jad.nobody-pursues", options, "pursuers")
    pursuers = options.pursuers or pursuers_are_next(expedition)
    row = pick_event(expedition, options, pursuers, context)
    result.event = entry_of(row, context)
    context.step("jad.expedition-event", event=row.code, summary=result.event.summary)
    _note_ignored_fields(options, row, context)
    expedition.events_left -= 1
    expedition.next_event, expedition.foreseen = None, False

    modifiers = take_modifiers(expedition, row.type, options.needs_lost_gear)
    if pursuers:
        expedition.pursued = False
        modifiers.append(EventModifier.PURSUERS)
    tests = []
    if expedition.fortunate and not pursuers:
        expedition.fortunate = False
        context.step("jad.fortunate-event")
        note_ignored(options, _FIELDS_OF_THE_CHECK, "jad.ignored-because-not-rolled", context)
    else:
        tests = _event_checks(expedition, options, row, modifiers, context)
    rollers = [test.creature for test in tests if test.creature]
    _roll_event(options, row, tests, rollers, result, context)
    if result.verdict is not EventVerdict.NEUTRAL:
        _apply_consequence(options, row, rollers, result, context)


def _event_checks(
    expedition: Expedition,
    options: EventOptions,
    row: EventRow,
    modifiers: list[EventModifier],
    context: RuleContext,
) -> list[d20.D20Test]:
    """Builds the check of each who holds the event's role, or else of each whom the game master names."""
    named = find_members(expedition.party, options.actor_ids, options, "actor_ids")
    in_role = role_holders(expedition, row.role) if row.role else []
    rollers = in_role or [(one, row.role is not None) for one in named]
    if not rollers:
        raise Refusal("jad.event-needs-roller", options, "actor_ids", event=row.code, code=str(row.code))
    if in_role:
        note_ignored(options, ["actor_ids"], "jad.ignored-because-role-is-held", context)
    if row.ability:
        note_ignored(options, ["ability"], "jad.ignored-because-event-has-ability", context)
    if EventModifier.GEAR_LOST not in expedition.edges:
        note_ignored(options, ["needs_lost_gear"], "jad.ignored-because-no-gear-lost", context)
    approaches, tests = approaches_by_id(expedition.party, options.approaches, options), []
    for traveler, standing_in in rollers:
        test = check_by(traveler, approaches.pop(traveler.id, None), "check", row.ability or options.ability)
        if test.ability is None:
            raise Refusal("jad.event-needs-ability", options, "ability", event=row.code, code=str(row.code))
        test.roll_effects += as_roll_effects(
            [*modifiers, EventModifier.STANDING_IN] if standing_in else modifiers
        )
        tests.append(test)
    for actor_id in approaches:
        note_ignored(options, ["approaches"], "jad.ignored-because-not-rolling", context, actor_id)
    return tests


def _roll_event(
    options: EventOptions,
    row: EventRow,
    tests: list[d20.D20Test],
    rollers: list[Creature],
    result: ExpeditionEventResult,
    context: RuleContext,
) -> None:
    """Rolls the check and the saves of a failure, lets inspiration change them, and sets the verdict."""
    party = result.expedition.party
    dc = result.expedition.dc if options.dc is None else options.dc
    rolls = PartyRolls(party, context, EventChoice.for_roll)
    checks, saves = [rolls.roll(test, dc) for test in tests], []

    def verdict() -> EventVerdict:
        return options.verdict or (EventVerdict.FAILURE if group_fails(checks) else EventVerdict.SUCCESS)

    def conclude() -> None:
        result.checks = rolls.group_outcome(checks)[1] if checks else []
        result.verdict = verdict()
        if options.verdict:
            context.step("jad.event-judged", verdict=options.verdict)

    rolls.when_final(conclude)
    # So that no die moves, an event's consequences share one save, which is thrown whichever is picked.
    # It comes before any reroll, even one that a verdict has followed.
    picks = [one.kind is EventChoiceKind.CONSEQUENCE for one in options.choices]
    threat = CONSEQUENCES[row.on_failure[0]]
    if threat.save and (verdict() is EventVerdict.FAILURE or (not all(picks) and group_fails(checks))):
        save_dc = dc if options.save.dc is None else options.save.dc
        targets = _targets(party, options, threat, rollers)
        saves = [rolls.roll(_save_test(target, threat, options.save), save_dc) for target in targets]
    rolls.settle(
        lambda: decisive_failures(checks) + (failed(saves) if verdict() is EventVerdict.FAILURE else [])
    )
    # A verdict or a consequence accepts the check.
    accepted = len(checks) if options.verdict or any(picks) else 0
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


def _targets(
    party: list[Creature], options: EventOptions, row: ConsequenceRow, rollers: list[Creature]
) -> list[Creature]:
    """Lists those whom a consequence touches."""
    named = find_members(party, options.target_ids, options, "target_ids")
    return named or (rollers if row.only_rollers else living(party))


def _apply_consequence(
    options: EventOptions,
    row: EventRow,
    rollers: list[Creature],
    result: ExpeditionEventResult,
    context: RuleContext,
) -> None:
    """Has the game master pick a consequence of the verdict, and applies it."""
    expedition, codes = result.expedition, row.on_success
    if result.verdict is EventVerdict.FAILURE:
        codes = row.on_failure + [EventConsequence.RESERVE_SPENT] * expedition.reserve
    choice = _choose_consequence(codes, context)
    code = choice.consequence or codes[0]
    targets = _targets(expedition.party, options, CONSEQUENCES[code], rollers)

    result.consequence = ConsequenceEntry(code=code, name=context.name(code), summary=context.summary(code))
    too_late = code in _NEEDING_A_LATER_EVENT and not expedition.events_left
    summary = context.text("jad.consequence-too-late") if too_late else result.consequence.summary
    context.step("jad.event-consequence", consequence=code, summary=summary)
    apply_to_expedition(code, choice, expedition, options, context)
    saved_ids = {roll.actor_id for roll in result.saves if roll.success}
    saved = [one for one in targets if one.id in saved_ids]
    affected = [one for one in targets if one.id not in saved_ids]
    apply_to_members(code, choice, saved, affected, options.max_inspiration, context)


def _choose_consequence(codes: list[EventConsequence], context: RuleContext) -> EventChoice:
    """Returns the consequence that the game master chose, or else the first."""
    offered = [EventChoice(kind=EventChoiceKind.CONSEQUENCE, price=0, consequence=code) for code in codes]
    taken: list[EventChoice] = []
    context.choices.settle(
        lambda: [Option(choice, taken.append, listed=len(offered) > 1) for choice in offered if not taken]
    )
    return taken[0] if taken else offered[0]


def _note_ignored_fields(options: EventOptions, row: EventRow, context: RuleContext) -> None:
    """Explains the options that no outcome of this event would read."""
    read = {
        "save": CONSEQUENCES[row.on_failure[0]].save,
        "target_ids": any(map(touches_members, row.on_failure + row.on_success)),
        "next_event": EventConsequence.FORESIGHT in row.on_success,
    }
    unused = [field for field in read if not read[field]]
    note_ignored(options, unused, "jad.ignored-because-other-event", context)
