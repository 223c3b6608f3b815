"""Paying one's threat after a lost roll (vyčerpání), and the fate (Sudba) that enemies pay it from."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypedDict

from resolvers.drd2.ledger import SCAR_BONUS, Ledger
from resolvers.drd2.wording import explain_open_payment, note_ignored
from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from schema.drd2.characters import Actor, NewScar, Sheet
from schema.drd2.payments import (
    ChoiceKind,
    ClosedPayment,
    LedgerEntry,
    LedgerReason,
    Means,
    Obstacle,
    Payment,
    SceneRequest,
)
from schema.drd2.skills import Attribute
from schema.refusals import Refusal

FATE_OF_THE_STRONGEST = 6
FATE_OF_ANOTHER = 1

_RULES = {
    Obstacle.TOO_FEW_RESOURCES: "drd2.too-few-resources",
    Obstacle.TOO_LITTLE_FATE: "drd2.too-little-fate",
    Obstacle.THREAT_OVER_LIMIT: "drd2.threat-over-limit",
    Obstacle.NO_COUNTERACTION: "drd2.no-counteraction",
    Obstacle.NEEDED_FOR_HEALING: "drd2.needed-for-healing",
    Obstacle.TAKEN_OUT: "drd2.out-cannot-pay",
}
_WORK_PER_OFFER = 60
_WORK_PER_TARGET = 40


def fate_in_scene(scene: SceneRequest, cast: Iterable[Sheet]) -> int:
    """Gives the fate that the request says is left, or else all that its enemies bring."""
    if scene.fate is not None:
        return scene.fate
    enemies = sum(1 for who in cast if who.brings_fate)
    return FATE_OF_THE_STRONGEST + (enemies - 1) * FATE_OF_ANOTHER if enemies else 0


class AccountFields(TypedDict):
    cannot_pay: list[ClosedPayment]
    ledger: list[LedgerEntry]


class Payments:
    """The payments that fall due in one request. None of them throws a die."""

    def __init__(self, fate: int, context: RuleContext, *, reserve: int = 0) -> None:
        self.context = context
        self.ledger = Ledger(context, fate)
        self._reserve = reserve
        """What a hero who pays must keep for their own healing."""
        self._closed: list[tuple[Payment, Obstacle]] = []

    def offer(
        self,
        who: Actor,
        attribute: Attribute | None,
        target_id: str | None = None,
        *,
        draw: bool = False,
        obstacle: Obstacle | None = None,
    ) -> bool:
        """Offers a payment, or records why it cannot be made. Returns whether they pay.

        `obstacle` is one that the situation sets, whatever their means.
        """
        option = self._option(who, attribute, target_id, draw)
        if obstacle := obstacle or self._obstacle(who, option):
            self.context.step(_RULES[obstacle], who.id, price=who.threat, attribute=attribute)
            self._closed.append((option, obstacle))
            return False
        made = self._ask(option)
        if made:
            self._pay(who, option, made)
        return made is not None

    def offer_draw(
        self, who: Actor, attribute: Attribute | None, opponent_id: str, *, taken_out: bool = False
    ) -> bool:
        """Offers the loser of a contest a draw. This is the one payment that an enemy's limits can forbid."""
        obstacle = Obstacle.TAKEN_OUT if taken_out else None
        if not obstacle and who.enemy and attribute and who.threat > who.enemy.limits.of(attribute):
            obstacle = Obstacle.THREAT_OVER_LIMIT
        return self.offer(who, attribute, opponent_id, draw=True, obstacle=obstacle)

    def offer_for_each(self, who: Actor, attribute: Attribute | None, target_ids: list[str]) -> list[str]:
        """Offers a success against each of several targets. Returns the targets that are not paid for.

        The payments are taken in the order made, since a later one may count on an earlier one's scar.
        """
        named: list[str | None] = []
        self.context.budget.spend(len(target_ids) * _WORK_PER_OFFER)

        def take(made: Payment) -> None:
            self._pay(who, self._option(who, attribute), made)
            named.append(made.target_id)

        def options() -> list[Option]:
            self.context.budget.spend(len(target_ids) * _WORK_PER_TARGET)
            offered = self._option(who, attribute)
            if len(named) == len(target_ids) or self._obstacle(who, offered):
                return []
            unnamed = (target_id for target_id in target_ids if target_id not in named)
            return [Option(replace(offered, target_id=one), take, listed=False) for one in unnamed]

        if self.context.choices.any_made:
            self.context.choices.settle(options)
        # A payment that names nobody goes to the first target that no other payment names.
        unpaid = [target_id for target_id in target_ids if target_id not in named][named.count(None) :]
        return [target_id for target_id in unpaid if not self.offer(who, attribute, target_id)]

    def close(self) -> AccountFields:
        """Ends the payments. One that was made but never open is refused, by its obstacle if it has one."""
        for option, obstacle in self._closed:
            if (made := self._ask(option, listed=False)) and not self.context.hypothetical:
                raise Refusal(_RULES[obstacle], made, price=option.price, attribute=option.attribute)
        self.ledger.forfeit_scar_resources()
        for option in self.context.choices.still_open() if self.context.explain else ():
            explain_open_payment(option, self.context)
        closed = [
            ClosedPayment(
                actor_id=option.actor_id,
                target_id=option.target_id,
                price=option.price or 0,
                attribute=option.attribute,
                reason=obstacle,
            )
            for option, obstacle in self._closed
        ]
        return {"cannot_pay": closed, "ledger": self.ledger.entries}

    def _pay(self, who: Actor, option: Payment, made: Payment) -> None:
        """Takes a payment as the player has split it."""
        attribute = option.attribute
        if attribute and made.attribute not in (None, attribute):
            raise Refusal("drd2.wrong-attribute", made, "attribute", attribute=attribute)
        ledger, first_entry = self.ledger, len(self.ledger.entries)
        edge_first = Means.EDGE in made.means and Means.RESOURCES not in made.means
        ledger.pay(who, who.threat, attribute or made.attribute, made, LedgerReason.PAYMENT, edge_first)
        if who.hero and who.hero.points < self._reserve:
            raise Refusal("drd2.needed-for-healing", made, price=who.threat)
        spent = {one.currency for one in ledger.entries[first_entry:] if one.reason is LedgerReason.PAYMENT}
        if made.means and not spent <= {*made.means, *([Means.SCAR] if made.scar else [])}:
            note_ignored("means", "drd2.ignored-because-other-means", who.id, self.context)
        rule = "drd2.bought-draw" if option.draw else "drd2.bought-success"
        self.context.step(rule, who.id, opponent=option.target_id)

    def _ask(self, option: Payment, listed: bool = True) -> Payment | None:
        """Takes the request's payment for an option, preferring one that names the target."""
        return self.context.choices.ask(option, listed, prefer=lambda made: made.target_id is not None)

    def _option(
        self, who: Actor, attribute: Attribute | None, target_id: str | None = None, draw: bool = False
    ) -> Payment:
        """Describes a payment: its price, what it can be made from, and the smallest scar that it needs."""
        option = Payment(
            kind=ChoiceKind.PAY,
            actor_id=who.id,
            target_id=target_id,
            draw=draw,
            price=who.threat,
            attribute=attribute,
        )
        if not (who.hero and attribute):
            option.means = [Means.FATE if who.enemy else Means.RESOURCES]
            return option
        resources, from_scars = who.hero.resources(attribute), self.ledger.from_scars[who.id, attribute]
        held = {
            Means.RESOURCES: resources.left,
            Means.EDGE: who.hero.edge,
            Means.SCAR: from_scars or resources.limit,
        }
        option.means = [means for means, amount in held.items() if amount]
        at_hand = min(resources.left + who.hero.edge, who.hero.points - self._reserve)
        lacking = who.threat - at_hand - from_scars
        if lacking > 0:
            option.scar = NewScar(level=max(1, lacking - SCAR_BONUS))
        return option

    def _obstacle(self, who: Actor, option: Payment) -> Obstacle | None:
        """Finds why the payer cannot afford a payment, if they cannot."""
        if who.enemy and who.threat > self.ledger.fate:
            return Obstacle.TOO_LITTLE_FATE
        if who.hero and option.attribute and option.scar:
            resources, spare = who.hero.resources(option.attribute), who.hero.points - self._reserve
            # Past the spent boxes, a scar crosses out free ones.
            if option.scar.level > min(resources.limit, resources.spent + spare):
                held_back = spare < resources.left + who.hero.edge
                return Obstacle.NEEDED_FOR_HEALING if held_back else Obstacle.TOO_FEW_RESOURCES
        return None
