"""Resolves one action against its counter-actions: in a contest, an area action or a conflict."""

from collections import defaultdict

from resolvers.drd2 import effects
from resolvers.drd2.checks import reaches_target
from resolvers.drd2.declared_actions import DeclaredAction, DeclaredCounteraction
from resolvers.drd2.payments import AccountFields, Payments
from resolvers.drd2.rolls import RollResult, TotalFields, roll
from resolvers.engine.context import ranks
from schema.drd2.actions import Consequence, CounterOutcome, CounterRoll, Effect, Outcome
from schema.drd2.characters import Character
from schema.drd2.payments import Obstacle
from schema.notation.grammar import parse

ROLL_OFF = parse("k6")

_OUTCOME_TEXTS = {
    Outcome.SUCCESS: "drd2.action-succeeds",
    Outcome.PARTIAL: "drd2.action-partly-succeeds",
    Outcome.DRAW: "drd2.action-is-drawn",
    Outcome.FAILURE: "drd2.action-fails",
}


class ActionFields(TotalFields, AccountFields):
    outcome: Outcome
    success: bool
    affected_ids: list[str]
    affected_count: int
    counteractions: list[CounterRoll]
    consequences: list[Consequence]


class ActionResolution:
    """One action being resolved. All the dice are thrown first, and then the losers decide whether to pay."""

    def __init__(
        self, declared: DeclaredAction, counters: list[DeclaredCounteraction], payments: Payments
    ) -> None:
        self.declared = declared
        self.attacker = declared.who
        self.counters = {counter.who.id: counter for counter in counters}
        self.payments = payments
        self.context = payments.context
        self.outcomes = dict.fromkeys(self.counters, CounterOutcome.FAILURE)
        self.consequences: list[Consequence] = []
        self.attacker_is_out = False

    def resolve(self, *, area: bool = False, simultaneous: bool = False) -> ActionFields:
        """Rolls for everyone, settles the payments and applies the effects."""
        rolls = self._roll(by_die=simultaneous or len(self.counters) > 1)
        own = rolls[self.attacker.id]
        winners = self._winners(rolls, simultaneous)
        self._resolve_winning_counters(winners)

        affected: list[Character] = []
        stoppers = [who for who, counter in self.counters.items() if counter.stops_all]
        if self.attacker_is_out or self._is_blocked(stoppers, winners):
            success = False
        elif area:
            affected = self._targets_reached(own.total, winners)
            success = len(affected) == len(self.declared.targets)
        else:
            success = bool(self.counters) or self._passes_test(own.total)
            affected = self.declared.targets if success else []
        self._apply_to(affected)

        outcome = self._outcome(success, affected)
        self.context.step(
            "drd2.outcome", self.attacker.id, outcome=self.context.text(_OUTCOME_TEXTS[outcome])
        )
        return ActionFields(
            **own.total_fields(),
            **self.payments.close(),
            outcome=outcome,
            success=success,
            affected_ids=[target.id for target in affected],
            affected_count=len(affected),
            counteractions=[
                CounterRoll(**rolls[who].total_fields(), actor_id=who, won_roll=who in winners, outcome=ended)
                for who, ended in self.outcomes.items()
            ],
            consequences=self.consequences,
        )

    def _roll(self, by_die: bool) -> dict[str, RollResult]:
        rolls = {
            self.attacker.id: roll(self.attacker, self.declared.action, "action", self.context, by_die=by_die)
        }
        for who, counter in self.counters.items():
            rolls[who] = roll(counter.who, counter.action, "counteraction", self.context, by_die=by_die)
        return rolls

    def _winners(self, rolls: dict[str, RollResult], simultaneous: bool) -> list[str]:
        """Lists the defenders who beat the attacker, from the highest.

        A tie goes to whoever acted first, then to the highest die, the higher dice, and at last to chance.
        """
        first = None if simultaneous else self.attacker.id
        scores: dict[str, tuple[int, ...]] = {
            who: (rolled.total, who == first, rolled.highest_die, rolled.natural)
            for who, rolled in rolls.items()
        }
        order: list[str] = []
        for equals in ranks(scores):
            order += self.context.roll_off(equals, ROLL_OFF, "tie")
            if self.attacker.id in equals:
                break
        winners = order[: order.index(self.attacker.id)]
        attacker, own = self.attacker.id, rolls[self.attacker.id].total
        for who in self.counters:
            if rolls[who].total == own:
                winner, loser = (who, attacker) if who in winners else (attacker, who)
                self.context.step("drd2.tie-order" if simultaneous else "drd2.tie", winner, other=loser)
            rule = "drd2.won-roll" if who in winners else "drd2.lost-roll"
            self.context.step(rule, who, attacker=attacker, total=rolls[who].total, other=own)
        if len(winners) > 1:
            self.context.step("drd2.winners", order=winners)
        return winners

    def _resolve_winning_counters(self, winners: list[str]) -> None:
        """Has the attacker pay off each winner in turn or suffer its effect, which may raise the threat."""
        happened: set[str] = set()
        for who in winners:
            counter = self.counters[who]
            if counter.excludes & happened:
                self.outcomes[who] = CounterOutcome.EXCLUDED
                self.context.step("drd2.excluded", who)
            elif self.payments.offer_draw(
                self.attacker, counter.attribute, who, taken_out=self.attacker_is_out
            ):
                self.outcomes[who] = CounterOutcome.DRAW
            else:
                self.outcomes[who] = CounterOutcome.SUCCESS
                happened.add(who)
                self._take_effect(counter, counter.targets[0])
                self.attacker_is_out |= counter.action.effect is Effect.TAKE_OUT

    def _is_blocked(self, guards: list[str], winners: list[str]) -> bool:
        """Tells whether one of these defenders wins or buys a draw. Once one has, the others need not pay."""
        if any(who in winners and self.outcomes[who] is not CounterOutcome.EXCLUDED for who in guards):
            return True
        for who in guards:
            if who not in winners and self.payments.offer_draw(
                self.counters[who].who, self.declared.attribute, self.attacker.id
            ):
                self.outcomes[who] = CounterOutcome.DRAW
                self.context.choices.withdraw(lambda payment: payment.actor_id in guards)
                return True
        return False

    def _targets_reached(self, total: int, winners: list[str]) -> list[Character]:
        """Lists whom an area action reaches: by a contest those who react, and by a test the rest."""
        guards: dict[str, list[str]] = defaultdict(list)
        for who, counter in self.counters.items():
            if not counter.stops_all:
                guards[counter.shielded_id].append(who)
        # Even a counter-action that gave way to another has beaten the attacker.
        escaped = {who for who in winners if self.counters[who].shielded_id == who}
        for target_id, its_guards in guards.items():
            if target_id not in escaped and self._is_blocked(its_guards, winners):
                escaped.add(target_id)
        # A target who made no counter-action of their own is idle, even if someone tried to cover them.
        contested = escaped | {who for who, counter in self.counters.items() if counter.shielded_id == who}
        idle = [target.id for target in self.declared.targets if target.id not in contested]
        if idle and not reaches_target(total, self.attacker, self.context):
            escaped.update(self.payments.offer_for_each(self.attacker, self.declared.attribute, idle))
        return [target for target in self.declared.targets if target.id not in escaped]

    def _passes_test(self, total: int) -> bool:
        """Resolves an action that nobody reacts to as a test."""
        if reaches_target(total, self.attacker, self.context):
            return True
        target_id = next((target.id for target in self.declared.targets), None)
        return self.payments.offer(self.attacker, self.declared.attribute, target_id)

    def _apply_to(self, affected: list[Character]) -> None:
        """Applies the action's effect, and tells each target who did not react that they cannot pay."""
        for target in affected:
            unwilling = target is not self.attacker and not self.declared.action.effect.helps
            if unwilling and target.id not in self.counters:
                self.payments.offer(
                    target, self.declared.attribute, self.attacker.id, obstacle=Obstacle.NO_COUNTERACTION
                )
            self._take_effect(self.declared, target)

    def _take_effect(self, declared: DeclaredAction, target: Character) -> None:
        if declared.action.effect is not Effect.NONE:
            effect = effects.apply(declared.action, declared.attribute, target, self.payments.ledger)
            self.consequences.append(
                Consequence(
                    actor_id=declared.who.id, target_id=target.id, effect=effect, threat=target.threat
                )
            )

    def _outcome(self, success: bool, affected: list[Character]) -> Outcome:
        if success or affected:
            return Outcome.SUCCESS if success else Outcome.PARTIAL
        ends = set(self.outcomes.values())
        drawn = CounterOutcome.DRAW in ends and CounterOutcome.SUCCESS not in ends
        return Outcome.DRAW if drawn else Outcome.FAILURE
