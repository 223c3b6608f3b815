"""Spending hit dice, at once or one at a time."""

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.creature.abilities import ability_modifier
from resolvers.jad.creature.injuries import hit_die_bonus
from resolvers.jad.creature.vitality import (
    CRIPPLING_EXHAUSTION,
    hit_points,
    max_hit_points,
    restore_hit_points,
)
from resolvers.jad.creature.work_units import work_per_roll
from resolvers.jad.hardship.stocks import dice_left
from schema.jad.creature import Creature
from schema.jad.hardship.rests import RestChoice, RestChoiceKind, RestGains
from schema.jad.resources import HitDice
from schema.jad.terms import Ability
from schema.refusals import Refusal


class HitDiceSpending:
    """The hit dice that one creature spends at the end of one rest."""

    def __init__(self, creature: Creature, gains: RestGains, limit: int, bonus: int = 0) -> None:
        self._creature, self._gains, self._limit, self._bonus = creature, gains, limit, bonus

    @property
    def _available(self) -> int:
        return min(dice_left(self._creature), self._limit - self._gains.hit_dice_spent)

    def spend(self, count: int, record: object, context: RuleContext) -> None:
        """Rolls the dice that the record announced, even if fewer would have done."""
        if count and self._creature.exhaustion >= CRIPPLING_EXHAUSTION:
            raise Refusal("jad.too-exhausted-for-hit-dice", record, "spend_hit_dice")
        if count > self._available:
            raise Refusal("jad.too-many-hit-dice", record, "spend_hit_dice", available=self._available)
        for _ in range(count):
            self._roll(self._unspent()[0], context)

    def options(self, context: RuleContext) -> list[Option]:
        """Offers one more die, while it could heal."""
        context.budget.spend(len(self._creature.effects))
        if not self._could_use_one():
            return []
        kind, largest = RestChoiceKind.SPEND_HIT_DIE, self._unspent()[0].sides
        choice = RestChoice(kind=kind, actor_id=self._creature.id, price=1, sides=largest)
        return [Option(choice, lambda made: self._roll_chosen(made, context))]

    def _roll_chosen(self, chosen: RestChoice, context: RuleContext) -> None:
        dice = next((dice for dice in self._unspent() if chosen.sides in (None, dice.sides)), None)
        if dice is None:
            raise Refusal("jad.no-such-hit-die", chosen, "sides", sides=chosen.sides)
        self._roll(dice, context)

    def _could_use_one(self) -> bool:
        creature = self._creature
        if not self._available or creature.exhaustion >= CRIPPLING_EXHAUSTION or not creature.max_hit_points:
            return False
        return hit_points(creature) < max_hit_points(creature)

    def _unspent(self) -> list[HitDice]:
        unspent = [dice for dice in self._creature.hit_dice if dice.spent < dice.total]
        return sorted(unspent, key=lambda dice: -dice.sides)

    def _roll(self, dice: HitDice, context: RuleContext) -> None:
        creature = self._creature
        context.budget.spend(work_per_roll(creature))
        face = context.die(dice.sides, "hit-die", creature.id)
        bonus = hit_die_bonus(creature, ability_modifier(creature, Ability.CONSTITUTION)) + self._bonus
        context.step("jad.hit-die-spent", creature.id, sides=dice.sides, face=face, bonus=bonus)
        dice.spent += 1
        self._gains.hit_dice_spent += 1
        self._gains.hit_points_regained += restore_hit_points(creature, face + bonus, context)
