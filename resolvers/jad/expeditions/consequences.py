"""What each consequence of an event does to the expedition and its members."""

from collections.abc import Callable
from dataclasses import dataclass

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.rolls import roll_damage
from resolvers.jad.creature.effects import add_condition, add_effect, upsert_effect
from resolvers.jad.creature.inspiration import gain_inspiration
from resolvers.jad.creature.vitality import add_exhaustion, max_hit_points, restore_hit_points
from resolvers.jad.expeditions.course import add_events, delay, tallied
from resolvers.jad.expeditions.roles import carry
from resolvers.jad.expeditions.table import EVENTS, ROWS, draw_event
from resolvers.jad.hardship.deprivation import ease_exhaustion, eat
from resolvers.jad.hardship.diseases import resists_disease
from resolvers.jad.hardship.reserves import dice_left, lose_hit_dice, regain_hit_dice, share_of_dice
from schema.jad.checks.rolls import Degree
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Until
from schema.jad.expeditions.events import EventConsequence as Then
from schema.jad.expeditions.events import ExpeditionEvent
from schema.jad.expeditions.expedition import Expedition, ExpeditionEdge
from schema.jad.expeditions.journey import EventChoice, ExpeditionEventRequest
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
    edge: ExpeditionEdge | None = None
    extra_events: int = 0
    delays: bool = False


_WITH_FIGURES = [
    ConsequenceRow(Then.FALSE_NEWS, edge=ExpeditionEdge.FALSE_NEWS),
    ConsequenceRow(Then.DISCORD, edge=ExpeditionEdge.DISCORD),
    ConsequenceRow(Then.DETOUR, extra_events=1, delays=True),
    ConsequenceRow(Then.LOST_WAY, Ability.CONSTITUTION, exhaustion=1, delays=True),
    ConsequenceRow(Then.COMMON_COLD, Ability.CONSTITUTION),
    ConsequenceRow(Then.GEAR_LOST, edge=ExpeditionEdge.GEAR_LOST),
    ConsequenceRow(Then.FALL, Ability.DEXTERITY, only_rollers=True),
    ConsequenceRow(Then.EMPTY_STOMACHS, Ability.CONSTITUTION, exhaustion=1),
    ConsequenceRow(Then.SICKENED, Ability.CONSTITUTION),
    ConsequenceRow(Then.POISONED, Ability.CONSTITUTION),
    ConsequenceRow(Then.MAULED, only_rollers=True),
    ConsequenceRow(Then.DISASTER, Ability.DEXTERITY),
    ConsequenceRow(Then.GEAR_RUINED, edge=ExpeditionEdge.GEAR_RUINED),
    ConsequenceRow(Then.ASLEEP, Ability.CONSTITUTION),
    ConsequenceRow(Then.CONCORD, edge=ExpeditionEdge.CONCORD),
    ConsequenceRow(Then.SHORTCUT, extra_events=-1),
]
CONSEQUENCES = {code: ConsequenceRow(code) for code in Then} | {row.code: row for row in _WITH_FIGURES}
CONSEQUENCE_TABLE = Table("event-consequences", list(CONSEQUENCES.values()))


@dataclass(frozen=True)
class Aftermath:
    """A consequence that has been picked, once its saves are rolled."""

    request: ExpeditionEventRequest
    code: Then
    choice: EventChoice
    struck: list[Creature]
    """Those whom it touches, less any who saved."""
    saved: list[Creature]
    context: RuleContext

    @property
    def expedition(self) -> Expedition:
        return self.request.expedition


def befall(after: Aftermath) -> None:
    row, expedition = CONSEQUENCES[after.code], after.expedition
    if row.edge:
        carry(expedition, row.edge)
    if row.delays:
        delay(expedition)
    add_events(expedition, row.extra_events)
    for traveler in after.struck if row.exhaustion else []:
        add_exhaustion(traveler, row.exhaustion, after.context)
    if on_expedition := _ON_THE_EXPEDITION.get(row.code):
        on_expedition(after)
    if on_each := _ON_EACH_STRUCK.get(row.code):
        for traveler in after.struck:
            on_each(traveler, after)


def _lose_supplies(after: Aftermath) -> None:
    sooner = after.choice.amount or 1
    if sooner > MOST_EVENTS_SOONER:
        raise Refusal("jad.supplies-lost-one-or-two", after.choice, "amount")
    # It may be overdue until the event ends, when `wear_on` settles it.
    after.expedition.exhaustion_in -= sooner


def _save_supplies(after: Aftermath) -> None:
    after.expedition.exhaustion_in = tallied(after.expedition.exhaustion_in + 1)


def _spend_reserve(after: Aftermath) -> None:
    after.expedition.reserve = False
    after.expedition.readiness.supplies = Degree.SUCCESS


def _lose_short_rest(after: Aftermath) -> None:
    after.expedition.respite.short_rest = False


def _earn_long_rest(after: Aftermath) -> None:
    after.expedition.respite.long_rest = True


def _foresee(after: Aftermath) -> None:
    expedition, picked = after.expedition, after.request.next_event
    if expedition.events_left:
        only_pursuers = expedition.pursued and expedition.events_left == 1
        code = picked or (ExpeditionEvent.AMBUSH if only_pursuers else draw_event(ROWS, after.context).code)
        expedition.next_event, expedition.foreseen = code, True
        after.context.step("jad.event-foreseen", event=code, type=EVENTS[code].type)


def _maul(after: Aftermath) -> None:
    rolled_damage = roll_damage(needed(after.choice.damage or None, after.choice, "damage"), after.context)
    for traveler in after.struck:
        apply_damage(traveler, rolled_damage, after.context)


def _strike_with_disaster(after: Aftermath) -> None:
    for traveler in after.saved:
        _lose_half(traveler, after)
    for traveler in after.struck:
        lose_hit_dice(traveler, dice_left(traveler), after.context)


def _lose_half(traveler: Creature, after: Aftermath) -> None:
    lose_hit_dice(traveler, dice_left(traveler) // 2, after.context)


def _sicken(traveler: Creature, after: Aftermath) -> None:
    lose_hit_dice(traveler, after.choice.amount or dice_left(traveler) // 2, after.context)


def _chill(traveler: Creature, after: Aftermath) -> None:
    if not resists_disease(traveler, after.context) and all(one.name != COLD for one in traveler.effects):
        upsert_effect(traveler, Effect(kind=EffectKind.DISEASE, name=COLD, amount=0))
        after.context.step("jad.effect-gained", traveler.id, effect=Then.COMMON_COLD)


def _poison(traveler: Creature, after: Aftermath) -> None:
    add_condition(traveler, Condition.POISONED, after.context, until=after.choice.until or Until.SHORT_REST)


def _put_to_sleep(traveler: Creature, after: Aftermath) -> None:
    add_condition(traveler, Condition.UNCONSCIOUS, after.context, until=after.choice.until or Until.SCENE_END)


def _curse(traveler: Creature, after: Aftermath) -> None:
    add_effect(
        traveler,
        Effect(kind=EffectKind.CURSE, name=after.choice.name, until=after.choice.until),
        after.context,
    )


def _feast(traveler: Creature, after: Aftermath) -> None:
    eat(traveler, after.context)
    ease_exhaustion(traveler, after.context)


def _restore_points(traveler: Creature, after: Aftermath) -> None:
    if traveler.max_hit_points is not None:
        restore_hit_points(traveler, max_hit_points(traveler), after.context)


def _restore_dice(traveler: Creature, after: Aftermath) -> None:
    regain_hit_dice(traveler, share_of_dice(traveler, 2), after.context)


def _inspire(traveler: Creature, after: Aftermath) -> None:
    gain_inspiration(traveler, after.context, after.request.max_inspiration)


_ON_THE_EXPEDITION: dict[Then, Callable[[Aftermath], None]] = {
    Then.SUPPLIES_LOST: _lose_supplies,
    Then.NO_SHORT_REST: _lose_short_rest,
    Then.MAULED: _maul,
    Then.DISASTER: _strike_with_disaster,
    Then.RESERVE_SPENT: _spend_reserve,
    Then.LONG_REST: _earn_long_rest,
    Then.EASY_GOING: _save_supplies,
    Then.FORESIGHT: _foresee,
}
_ON_EACH_STRUCK: dict[Then, Callable[[Creature, Aftermath], None]] = {
    Then.COMMON_COLD: _chill,
    Then.FALL: _lose_half,
    Then.SICKENED: _sicken,
    Then.POISONED: _poison,
    Then.CURSE: _curse,
    Then.ASLEEP: _put_to_sleep,
    Then.FEAST: _feast,
    Then.HIT_POINTS_RESTORED: _restore_points,
    Then.HIT_DICE_RESTORED: _restore_dice,
    Then.INSPIRATION: _inspire,
}
