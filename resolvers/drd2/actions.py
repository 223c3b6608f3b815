"""One action against all that opposes it: the rule behind contests, area actions and turns in a conflict."""

from collections import defaultdict

from resolvers.drd2 import effects
from resolvers.drd2.declared_actions import CounterIntent, Intent
from resolvers.drd2.payments import Payments
from resolvers.drd2.rolls import Rolled, roll
from resolvers.drd2.tests import reaches_target
from resolvers.engine.context import ranks
from schema.drd2.actions import ActionResult, Consequence, CounterOutcome, CounterRoll, Effect, Outcome
from schema.drd2.characters import Character
from schema.drd2.payments import Obstacle
from schema.notation.grammar import parse

ROLL_OFF = parse("k6")


class Clash:
    """All the dice fall first; then the losers decide, in the book's order."""

    def __init__(self, intent: Intent, counters: list[CounterIntent], payments: Payments) -> None:
        self.intent = intent
        self.attacker = intent.who
        self.counters = {counter.who.id: counter for counter in counters}
        self.payments = payments
        self.context = payments.context
        self.outcomes = dict.fromkeys(self.counters, CounterOutcome.FAILURE)
        self.consequences: list[Consequence] = []

    def resolve(self, *, area: bool = False, simultaneous: bool = False) -> ActionResult:
        rolls = self._roll(by_die=simultaneous or len(self.counters) > 1)
        own = rolls[self.attacker.id]
        winners = self._winners(rolls, simultaneous)
        self._face_winners(winners)

        affected: list[Character] = []
        if self._held_off([who for who, counter in self.counters.items() if counter.stops_all], winners):
            success = False
        elif area:
            affected = self._reach_each(own.total, winners)
            success = len(affected) == len(self.intent.targets)
        else:
            success = bool(self.counters) or self._passes_test(own.total)
            affected = self.intent.targets if success else []
        self._strike(affected)

        outcome = self._outcome(success, affected)
        self.context.step("drd2.outcome", self.attacker.id, outcome=outcome)
        return ActionResult(
            **vars(own.shown()),
            **vars(self.payments.accounts()),
            outcome=outcome,
            success=success,
            affected_ids=[target.id for target in affected],
            affected_count=len(affected),
            counteractions=[
                CounterRoll(**vars(rolls[who].shown()), actor_id=who, won_roll=who in winners, outcome=ended)
                for who, ended in self.outcomes.items()
            ],
            consequences=self.consequences,
        )

    def _roll(self, by_die: bool) -> dict[str, Rolled]:
        rolls = {
            self.attacker.id: roll(self.attacker, self.intent.action, "action", self.context, by_die=by_die)
        }
        for who, counter in self.counters.items():
            rolls[who] = roll(counter.who, counter.action, "counteraction", self.context, by_die=by_die)
        return rolls

    def _winners(self, rolls: dict[str, Rolled], simultaneous: bool) -> list[str]:
        """The defenders who beat the attacker, from the highest.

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
        for who in self.counters:
            if rolls[who].total == rolls[self.attacker.id].total:
                self.context.step("drd2.tie-order" if simultaneous else "drd2.tie", who)
            self.context.step("drd2.won-roll" if who in winners else "drd2.lost-roll", who)
        if len(winners) > 1:
            self.context.step("drd2.winners", order=winners)
        return winners

    def _face_winners(self, winners: list[str]) -> None:
        """The attacker pays off each in turn or suffers it, which may raise the price of the next."""
        happened: set[str] = set()
        for who in winners:
            counter = self.counters[who]
            if counter.excludes & happened:
                self.outcomes[who] = CounterOutcome.EXCLUDED
                self.context.step("drd2.excluded", who)
            elif self.payments.offer_draw(self.attacker, counter.attribute, who):
                self.outcomes[who] = CounterOutcome.DRAW
            else:
                self.outcomes[who] = CounterOutcome.SUCCESS
                happened.add(who)
                self._take_effect(counter, counter.targets[0])

    def _held_off(self, guards: list[str], winners: list[str]) -> bool:
        """Whether one of these defenders wins or buys a draw. One is enough, so the others need not pay."""
        if any(who in winners and self.outcomes[who] is not CounterOutcome.EXCLUDED for who in guards):
            return True
        for who in guards:
            if who not in winners and self.payments.offer_draw(
                self.counters[who].who, self.intent.attribute, self.attacker.id
            ):
                self.outcomes[who] = CounterOutcome.DRAW
                self.payments.withdraw(set(guards))
                return True
        return False

    def _reach_each(self, total: int, winners: list[str]) -> list[Character]:
        """An area action is a contest for each target who is defended, and a test against each other."""
        guards: dict[str, list[str]] = defaultdict(list)
        for who, counter in self.counters.items():
            if not counter.stops_all:
                guards[counter.shielded_id].append(who)
        # Even a counter-action that gave way to another has beaten the attacker.
        escaped = {who for who in winners if self.counters[who].shielded_id == who}
        for target_id, its_guards in guards.items():
            if target_id not in escaped and self._held_off(its_guards, winners):
                escaped.add(target_id)
        # Cover that gave way was never given, so it does not spare the attacker the test.
        defended = escaped | {
            counter.shielded_id
            for who, counter in self.counters.items()
            if self.outcomes[who] is not CounterOutcome.EXCLUDED
        }
        idle = [target.id for target in self.intent.targets if target.id not in defended]
        if idle and not reaches_target(total, self.attacker, self.context):
            # Those paid for go first, so that what stays open is what the attacker can still afford.
            escaped.update(who for who in self.payments.paid_first(idle) if not self._buys_success(who))
        return [target for target in self.intent.targets if target.id not in escaped]

    def _passes_test(self, total: int) -> bool:
        target_id = next((target.id for target in self.intent.targets), None)
        return reaches_target(total, self.attacker, self.context) or self._buys_success(target_id)

    def _buys_success(self, target_id: str | None) -> bool:
        paid = self.payments.offer(self.attacker, self.intent.attribute, target_id)
        if paid:
            self.context.step("drd2.bought-success", self.attacker.id)
        return paid

    def _strike(self, affected: list[Character]) -> None:
        for target in affected:
            unwilling = target is not self.attacker and not self.intent.action.effect.helps
            if unwilling and target.id not in self.counters:
                self.payments.offer(
                    target, self.intent.attribute, self.attacker.id, obstacle=Obstacle.NO_COUNTERACTION
                )
            self._take_effect(self.intent, target)

    def _take_effect(self, intent: Intent, target: Character) -> None:
        if intent.action.effect is not Effect.NONE:
            effect = effects.apply(intent.action, intent.attribute, target, self.payments.ledger)
            self.consequences.append(
                Consequence(actor_id=intent.who.id, target_id=target.id, effect=effect, threat=target.threat)
            )

    def _outcome(self, success: bool, affected: list[Character]) -> Outcome:
        if success or affected:
            return Outcome.SUCCESS if success else Outcome.PARTIAL
        ends = set(self.outcomes.values())
        drawn = CounterOutcome.DRAW in ends and CounterOutcome.SUCCESS not in ends
        return Outcome.DRAW if drawn else Outcome.FAILURE
