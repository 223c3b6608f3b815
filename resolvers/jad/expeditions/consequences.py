"""What each consequence of an event does to the expedition and its members."""

from dataclasses import dataclass

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.rolls import roll_damage
from resolvers.jad.creature.effect_steps import explain_gained
from resolvers.jad.creature.effects import add_condition, stack_effect, upsert_effect
from resolvers.jad.creature.inspiration import gain_inspiration
from resolvers.jad.creature.vitality import add_exhaustion, max_hit_points, restore_hit_points
from resolvers.jad.expeditions.event_table import EVENTS, ROWS, draw_event
from resolvers.jad.expeditions.progress import add_delay, add_events, clamp_tally, pursuers_are_next
from resolvers.jad.expeditions.roles import carry_modifier
from resolvers.jad.hardship.deprivation import eat
from resolvers.jad.hardship.diseases import resists_disease
from resolvers.jad.hardship.exhaustion import ease_exhaustion
from resolvers.jad.hardship.stocks import dice_left, lose_hit_dice, regain_hit_dice, share_of_dice
from resolvers.jad.ignored_fields import note_ignored
from schema.jad.checks.rolls import Degree
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.expeditions.event_table import EventConsequence as Then
from schema.jad.expeditions.event_table import ExpeditionEvent
from schema.jad.expeditions.events import EventChoice, EventOptions
from schema.jad.expeditions.expedition import EventModifier, Expedition
from schema.jad.terms import Ability, Condition
from schema.refusals import Refusal, needed

COLD = "Nachlazení"
"""The disease's name on a creature, which is the same in every language."""
MOST_EVENTS_SOONER = 2


@dataclass(frozen=True)
class ConsequenceRow:
    code: Then
    save: Ability | None = None
    only_rollers: bool = False
    exhaustion: int = 0
    """Gained by each who fails the save."""
    edge: EventModifier | None = None
    extra_events: int = 0
    delays: bool = False


_WITH_FIGURES = [
    ConsequenceRow(Then.FALSE_NEWS, edge=EventModifier.FALSE_NEWS),
    ConsequenceRow(Then.DISCORD, edge=EventModifier.DISCORD),
    ConsequenceRow(Then.DETOUR, extra_events=1, delays=True),
    ConsequenceRow(Then.LOST_WAY, Ability.CONSTITUTION, exhaustion=1, delays=True),
    ConsequenceRow(Then.COMMON_COLD, Ability.CONSTITUTION),
    ConsequenceRow(Then.GEAR_LOST, edge=EventModifier.GEAR_LOST),
    ConsequenceRow(Then.FALL, Ability.DEXTERITY, only_rollers=True),
    ConsequenceRow(Then.EMPTY_STOMACHS, Ability.CONSTITUTION, exhaustion=1),
    ConsequenceRow(Then.SICKENED, Ability.CONSTITUTION),
    ConsequenceRow(Then.POISONED, Ability.CONSTITUTION),
    ConsequenceRow(Then.MAULED, only_rollers=True),
    ConsequenceRow(Then.DISASTER, Ability.DEXTERITY),
    ConsequenceRow(Then.GEAR_RUINED, edge=EventModifier.GEAR_RUINED),
    ConsequenceRow(Then.ASLEEP, Ability.CONSTITUTION),
    ConsequenceRow(Then.CONCORD, edge=EventModifier.CONCORD),
    ConsequenceRow(Then.SHORTCUT, extra_events=-1),
]
CONSEQUENCES = {code: ConsequenceRow(code) for code in Then} | {row.code: row for row in _WITH_FIGURES}
CONSEQUENCE_TABLE = Table("event-consequences", list(CONSEQUENCES.values()))


_CHOICE_FIELDS = {
    "amount": (Then.SUPPLIES_LOST, Then.SICKENED),
    "damage": (Then.MAULED,),
    "until": (Then.POISONED, Then.ASLEEP, Then.CURSE),
    "name": (Then.CURSE,),
}
"""The consequences that read each field of a choice."""
_UNSAVED_ON_MEMBERS = (
    Then.MAULED,
    Then.CURSE,
    Then.FEAST,
    Then.HIT_POINTS_RESTORED,
    Then.HIT_DICE_RESTORED,
    Then.INSPIRATION,
)


def touches_members(code: Then) -> bool:
    return code in _UNSAVED_ON_MEMBERS or CONSEQUENCES[code].save is not None


def apply_to_expedition(
    code: Then, choice: EventChoice, expedition: Expedition, options: EventOptions, context: RuleContext
) -> None:
    """Applies what a consequence does to the expedition as a whole."""
    unused = [field for field, readers in _CHOICE_FIELDS.items() if code not in readers]
    note_ignored(choice, unused, "jad.ignored-because-other-consequence", context)
    row = CONSEQUENCES[code]
    if row.edge:
        carry_modifier(expedition, row.edge)
    if row.delays:
        add_delay(expedition)
    add_events(expedition, row.extra_events)
    match code:
        case Then.SUPPLIES_LOST:
            if (choice.amount or 1) > MOST_EVENTS_SOONER:
                raise Refusal("jad.supplies-lost-one-or-two", choice, "amount")
            # It may be overdue until the event ends, when `count_toward_exhaustion` settles it.
            expedition.exhaustion_in -= choice.amount or 1
        case Then.EASY_GOING:
            expedition.exhaustion_in = clamp_tally(expedition.exhaustion_in + 1)
        case Then.RESERVE_SPENT:
            expedition.reserve, expedition.readiness.supplies = False, Degree.SUCCESS
        case Then.NO_SHORT_REST:
            expedition.respite.short_rest = False
        case Then.LONG_REST:
            expedition.respite.long_rest = True
        case Then.FORESIGHT if expedition.events_left:
            event = options.next_event or (ExpeditionEvent.AMBUSH if pursuers_are_next(expedition) else None)
            seen = EVENTS[event] if event else draw_event(ROWS, context)
            expedition.next_event, expedition.foreseen = seen.code, True
            context.step("jad.event-foreseen", event=seen.code, type=seen.type)


def apply_to_members(
    code: Then,
    choice: EventChoice,
    saved: list[Creature],
    affected: list[Creature],
    max_inspiration: int,
    context: RuleContext,
) -> None:
    """Applies what a consequence does to the members who saved against it, and to the others."""
    if code is Then.DISASTER:
        for traveler in saved:
            lose_hit_dice(traveler, dice_left(traveler) // 2, context)
    damage = (
        roll_damage(needed(choice.damage or None, choice, "damage"), context) if code is Then.MAULED else []
    )
    for traveler in affected:
        if damage:
            apply_damage(traveler, damage, context)
        _apply_harm(code, choice, traveler, context)
        _apply_benefit(code, traveler, max_inspiration, context)


def _apply_harm(code: Then, choice: EventChoice, traveler: Creature, context: RuleContext) -> None:
    if levels := CONSEQUENCES[code].exhaustion:
        add_exhaustion(traveler, levels, context)
    match code:
        case Then.FALL:
            lose_hit_dice(traveler, dice_left(traveler) // 2, context)
        case Then.SICKENED:
            lose_hit_dice(traveler, choice.amount or dice_left(traveler) // 2, context)
        case Then.DISASTER:
            lose_hit_dice(traveler, dice_left(traveler), context)
        case Then.POISONED:
            add_condition(traveler, Condition.POISONED, context, until=choice.until or Until.SHORT_REST)
        case Then.ASLEEP:
            add_condition(traveler, Condition.UNCONSCIOUS, context, until=choice.until or Until.SCENE_END)
        case Then.CURSE:
            stack_effect(
                traveler, Effect(kind=EffectKind.CURSE, name=choice.name, until=choice.until), context
            )
        case Then.COMMON_COLD:
            if not resists_disease(traveler, context) and all(one.name != COLD for one in traveler.effects):
                upsert_effect(traveler, Effect(kind=EffectKind.DISEASE, name=COLD, amount=0))
                explain_gained(traveler, code, context)


def _apply_benefit(code: Then, traveler: Creature, max_inspiration: int, context: RuleContext) -> None:
    match code:
        case Then.FEAST:
            eat(traveler, context)
            ease_exhaustion(traveler, context)
        case Then.HIT_POINTS_RESTORED if traveler.max_hit_points is not None:
            restore_hit_points(traveler, max_hit_points(traveler), context)
        case Then.HIT_DICE_RESTORED:
            regain_hit_dice(traveler, share_of_dice(traveler, 2), context)
        case Then.INSPIRATION:
            gain_inspiration(traveler, context, max_inspiration)
