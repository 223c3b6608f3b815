"""Picking a consequence of an event, and what each does to the expedition and its members."""

from dataclasses import dataclass

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.checks.d20 import D20Test
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.rolls import roll_damage
from resolvers.jad.creature.effect_steps import explain_gained
from resolvers.jad.creature.effects import add_condition, stack_effect, upsert_effect
from resolvers.jad.creature.inspiration import gain_inspiration
from resolvers.jad.creature.vitality import add_exhaustion, max_hit_points, restore_hit_points
from resolvers.jad.expeditions.event_table import EventRow
from resolvers.jad.expeditions.progress import add_delay, add_events, clamp_tally, pursuers_are_next
from resolvers.jad.expeditions.roles import carry_modifier
from resolvers.jad.expeditions.scouting import pick_event
from resolvers.jad.hardship.deprivation import eat
from resolvers.jad.hardship.diseases import resists_disease
from resolvers.jad.hardship.exhaustion import ease_exhaustion
from resolvers.jad.hardship.stocks import dice_left, lose_hit_dice, regain_hit_dice, share_of_dice
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.travel.party import find_members, living
from schema.jad.checks.rolls import Degree
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.expeditions.event_table import ConsequenceEntry
from schema.jad.expeditions.event_table import EventConsequence as Consequence
from schema.jad.expeditions.events import (
    EventChoice,
    EventChoiceKind,
    EventSelection,
    EventVerdict,
    ExpeditionEventRequest,
    ExpeditionEventResult,
)
from schema.jad.expeditions.expedition import EventModifier
from schema.jad.terms import Ability, Condition
from schema.refusals import Refusal, needed

COLD = "Nachlazení"
"""The disease's name on a creature, which is the same in every language."""
MOST_EVENTS_SOONER = 2


@dataclass(frozen=True)
class ConsequenceRow:
    code: Consequence
    save: Ability | None = None
    only_rollers: bool = False
    exhaustion: int = 0
    """Gained by each who fails the save."""
    edge: EventModifier | None = None
    extra_events: int = 0
    delays: bool = False


_WITH_FIGURES = [
    ConsequenceRow(Consequence.FALSE_NEWS, edge=EventModifier.FALSE_NEWS),
    ConsequenceRow(Consequence.DISCORD, edge=EventModifier.DISCORD),
    ConsequenceRow(Consequence.DETOUR, extra_events=1, delays=True),
    ConsequenceRow(Consequence.LOST_WAY, Ability.CONSTITUTION, exhaustion=1, delays=True),
    ConsequenceRow(Consequence.COMMON_COLD, Ability.CONSTITUTION),
    ConsequenceRow(Consequence.GEAR_LOST, edge=EventModifier.GEAR_LOST),
    ConsequenceRow(Consequence.FALL, Ability.DEXTERITY, only_rollers=True),
    ConsequenceRow(Consequence.EMPTY_STOMACHS, Ability.CONSTITUTION, exhaustion=1),
    ConsequenceRow(Consequence.SICKENED, Ability.CONSTITUTION),
    ConsequenceRow(Consequence.POISONED, Ability.CONSTITUTION),
    ConsequenceRow(Consequence.MAULED, only_rollers=True),
    ConsequenceRow(Consequence.DISASTER, Ability.DEXTERITY),
    ConsequenceRow(Consequence.GEAR_RUINED, edge=EventModifier.GEAR_RUINED),
    ConsequenceRow(Consequence.ASLEEP, Ability.CONSTITUTION),
    ConsequenceRow(Consequence.CONCORD, edge=EventModifier.CONCORD),
    ConsequenceRow(Consequence.SHORTCUT, extra_events=-1),
]
_ROWS = {code: ConsequenceRow(code) for code in Consequence} | {row.code: row for row in _WITH_FIGURES}
CONSEQUENCES = Table("event-consequences", _ROWS.values())

_NEEDING_A_LATER_EVENT = (Consequence.SHORTCUT, Consequence.FORESIGHT)
_CHOICE_FIELDS = {
    "amount": (Consequence.SUPPLIES_LOST, Consequence.SICKENED),
    "damage": (Consequence.MAULED,),
    "until": (Consequence.POISONED, Consequence.ASLEEP, Consequence.CURSE),
    "name": (Consequence.CURSE,),
}
"""The consequences that read each field of a choice."""
_ON_MEMBERS_WITHOUT_SAVE = (
    Consequence.MAULED,
    Consequence.CURSE,
    Consequence.FEAST,
    Consequence.HIT_POINTS_RESTORED,
    Consequence.HIT_DICE_RESTORED,
    Consequence.INSPIRATION,
)


def touches_members(code: Consequence) -> bool:
    """Tells whether a consequence falls on members of the party, and so has targets."""
    return code in _ON_MEMBERS_WITHOUT_SAVE or CONSEQUENCES[code].save is not None


def targets_of(row: ConsequenceRow, request: ExpeditionEventRequest, checks: list[D20Test]) -> list[Creature]:
    """Lists those whom a consequence touches: the named, or else those who made the checks, or all."""
    party, rollers = request.expedition.party, [test.creature for test in checks if test.creature]
    named = find_members(party, request.target_ids, request, "target_ids")
    return named or (rollers if row.only_rollers else living(party))


def apply_consequence(
    request: ExpeditionEventRequest,
    event: EventRow,
    checks: list[D20Test],
    result: ExpeditionEventResult,
    context: RuleContext,
) -> None:
    """Has the game master pick a consequence of the verdict, and applies it."""
    expedition, codes = request.expedition, event.on_success
    if result.verdict is EventVerdict.FAILURE:
        codes = event.on_failure + [Consequence.RESERVE_SPENT] * expedition.reserve
    choice = _choose_consequence(codes, context)
    code = choice.consequence or codes[0]
    targets = targets_of(CONSEQUENCES[code], request, checks)

    result.consequence = ConsequenceEntry(code=code, name=context.name(code), summary=context.summary(code))
    too_late = code in _NEEDING_A_LATER_EVENT and not expedition.events_left
    summary = context.text("jad.consequence-too-late") if too_late else result.consequence.summary
    context.step("jad.event-consequence", consequence=code, summary=summary)
    _apply_to_expedition(code, choice, request, context)

    saved_ids = {roll.actor_id for roll in result.saves if roll.success}
    affected = [one for one in targets if one.id not in saved_ids]
    if code is Consequence.DISASTER:
        for traveler in (one for one in targets if one.id in saved_ids):
            lose_hit_dice(traveler, dice_left(traveler) // 2, context)
    elif code is Consequence.MAULED:
        damage = roll_damage(needed(choice.damage or None, choice, "damage"), context)
        for traveler in affected:
            apply_damage(traveler, damage, context)
    for traveler in affected:
        _apply_harm(code, choice, traveler, context)
        _apply_benefit(code, traveler, request.max_inspiration, context)


def _choose_consequence(codes: list[Consequence], context: RuleContext) -> EventChoice:
    """Returns the consequence that the game master chose, or else the first."""
    offered = [EventChoice(kind=EventChoiceKind.CONSEQUENCE, price=0, consequence=code) for code in codes]
    taken: list[EventChoice] = []
    context.choices.settle(
        lambda: [Option(choice, taken.append, listed=len(offered) > 1) for choice in offered if not taken]
    )
    return taken[0] if taken else offered[0]


def _apply_to_expedition(
    code: Consequence, choice: EventChoice, request: ExpeditionEventRequest, context: RuleContext
) -> None:
    """Applies what a consequence does to the expedition as a whole."""
    unused = [field for field, readers in _CHOICE_FIELDS.items() if code not in readers]
    note_ignored(choice, unused, "jad.ignored-because-other-consequence", context)
    expedition, row = request.expedition, CONSEQUENCES[code]
    if row.edge:
        carry_modifier(expedition, row.edge)
    if row.delays:
        add_delay(expedition)
    add_events(expedition, row.extra_events)
    match code:
        case Consequence.SUPPLIES_LOST:
            if (choice.amount or 1) > MOST_EVENTS_SOONER:
                raise Refusal("jad.supplies-lost-one-or-two", choice, "amount")
            # It may be overdue until the event ends, when `count_toward_exhaustion` settles it.
            expedition.exhaustion_in -= choice.amount or 1
        case Consequence.EASY_GOING:
            expedition.exhaustion_in = clamp_tally(expedition.exhaustion_in + 1)
        case Consequence.RESERVE_SPENT:
            expedition.reserve, expedition.readiness.supplies = False, Degree.SUCCESS
        case Consequence.NO_SHORT_REST:
            expedition.respite.short_rest = False
        case Consequence.LONG_REST:
            expedition.respite.long_rest = True
        case Consequence.FORESIGHT if expedition.events_left:
            selection = EventSelection(event=request.next_event)
            seen = pick_event(expedition, selection, pursuers_are_next(expedition), context)
            expedition.next_event, expedition.foreseen = seen.code, True
            context.step("jad.event-foreseen", event=seen.code, type=seen.type)


def _apply_harm(code: Consequence, choice: EventChoice, traveler: Creature, context: RuleContext) -> None:
    if levels := CONSEQUENCES[code].exhaustion:
        add_exhaustion(traveler, levels, context)
    match code:
        case Consequence.FALL:
            lose_hit_dice(traveler, dice_left(traveler) // 2, context)
        case Consequence.SICKENED:
            lose_hit_dice(traveler, choice.amount or dice_left(traveler) // 2, context)
        case Consequence.DISASTER:
            lose_hit_dice(traveler, dice_left(traveler), context)
        case Consequence.POISONED:
            add_condition(traveler, Condition.POISONED, context, until=choice.until or Until.SHORT_REST)
        case Consequence.ASLEEP:
            add_condition(traveler, Condition.UNCONSCIOUS, context, until=choice.until or Until.SCENE_END)
        case Consequence.CURSE:
            stack_effect(
                traveler, Effect(kind=EffectKind.CURSE, name=choice.name, until=choice.until), context
            )
        case Consequence.COMMON_COLD:
            if not resists_disease(traveler, context) and all(one.name != COLD for one in traveler.effects):
                upsert_effect(traveler, Effect(kind=EffectKind.DISEASE, name=COLD, amount=0))
                explain_gained(traveler, code, context)


def _apply_benefit(code: Consequence, traveler: Creature, max_inspiration: int, context: RuleContext) -> None:
    match code:
        case Consequence.FEAST:
            eat(traveler, context)
            ease_exhaustion(traveler, context)
        case Consequence.HIT_POINTS_RESTORED if traveler.max_hit_points is not None:
            restore_hit_points(traveler, max_hit_points(traveler), context)
        case Consequence.HIT_DICE_RESTORED:
            regain_hit_dice(traveler, share_of_dice(traveler, 2), context)
        case Consequence.INSPIRATION:
            gain_inspiration(traveler, context, max_inspiration)
