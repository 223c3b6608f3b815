"""Vyčerpání: whoever loses a roll may pay their threat."""

from resolvers.drd2.ledger import SCAR_BONUS, Ledger
from resolvers.engine.context import RuleContext
from schema.drd2.characters import NewScar, Someone
from schema.drd2.payments import Accounts, ChoiceKind, ClosedPayment, LedgerReason, Means, Obstacle, Payment
from schema.drd2.skills import Attribute
from schema.refusals import Refusal

_RULES = {
    Obstacle.TOO_FEW_RESOURCES: "drd2.too-few-resources",
    Obstacle.TOO_LITTLE_FATE: "drd2.too-little-fate",
    Obstacle.THREAT_OVER_LIMIT: "drd2.threat-over-limit",
    Obstacle.NO_COUNTERACTION: "drd2.no-counteraction",
    Obstacle.NEEDED_FOR_HEALING: "drd2.needed-for-healing",
}


class Payments:
    """The payments that fall due in one request. None of them throws a die."""

    def __init__(self, made: list[Payment], fate: int, context: RuleContext) -> None:
        self.context = context
        self.ledger = Ledger(context, fate)
        self._made = made
        self._closed: list[tuple[Payment, Obstacle]] = []

    def offer(
        self,
        who: Someone,
        attribute: Attribute | None,
        target_id: str | None = None,
        *,
        draw: bool = False,
        obstacle: Obstacle | None = None,
        reserve: int = 0,
    ) -> bool:
        """Whether they pay.

        `obstacle` is one that the situation sets, whatever their means. `reserve` is what a hero must keep
        for their own healing.
        """
        option = self._option(who, attribute, target_id, draw, reserve)
        if obstacle := obstacle or self._obstacle(who, option, reserve):
            self.context.step(_RULES[obstacle], who.id, price=who.threat, attribute=attribute)
            self._closed.append((option, obstacle))
            return False
        made = self._ask(option)
        if made is None:
            return False
        if attribute and made.attribute not in (None, attribute):
            raise Refusal("drd2.wrong-attribute", made, "attribute", attribute=attribute)
        self.ledger.pay(who, who.threat, attribute or made.attribute, made, LedgerReason.PAYMENT)
        if who.hero and who.hero.points < reserve:
            raise Refusal("drd2.needed-for-healing", made, price=who.threat)
        return True

    def offer_draw(self, who: Someone, attribute: Attribute | None, opponent_id: str) -> bool:
        """Only here, against another's action, do an enemy's limits count."""
        over_limit = who.enemy and attribute and who.threat > who.enemy.limits.of(attribute)
        obstacle = Obstacle.THREAT_OVER_LIMIT if over_limit else None
        paid = self.offer(who, attribute, opponent_id, draw=True, obstacle=obstacle)
        if paid:
            self.context.step("drd2.bought-draw", who.id, opponent=opponent_id)
        return paid

    def paid_first(self, target_ids: list[str]) -> list[str]:
        """The targets in the order of the request's payments: a later one may count on an earlier scar."""
        named = {made.target_id for made in self._made}
        others = (target_id for target_id in target_ids if target_id not in named)
        paid = [made.target_id or next(others, None) for made in self._made]
        return sorted(target_ids, key=[*paid, *target_ids].index)

    def withdraw(self, actor_ids: set[str]) -> None:
        """Closes what these have declined, once another's payment has done the job."""
        self.context.choices.withdraw(lambda option: option.actor_id in actor_ids)

    def accounts(self) -> Accounts:
        """Ends the payments. One that was made but never open is refused, by its obstacle if it has one."""
        for option, obstacle in self._closed:
            if (made := self._ask(option, listed=False)) and not self.context.hypothetical:
                raise Refusal(_RULES[obstacle], made, price=option.price, attribute=option.attribute)
        self.ledger.forfeit_scar_resources()
        for option in self.context.choices.still_open():
            rule = "drd2.may-pay-against" if option.target_id else "drd2.may-pay"
            rule = "drd2.may-buy-draw" if option.draw else rule
            self.context.step(
                rule, option.actor_id, price=option.price, means=_shown(option), target=option.target_id
            )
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
        return Accounts(cannot_pay=closed, ledger=self.ledger.entries)

    def _ask(self, option: Payment, listed: bool = True) -> Payment | None:
        """A payment that names the target comes before one that does not."""
        return self.context.choices.ask(option, listed, prefer=lambda made: made.target_id is not None)

    def _option(
        self, who: Someone, attribute: Attribute | None, target_id: str | None, draw: bool, reserve: int
    ) -> Payment:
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
        at_hand = min(resources.left + who.hero.edge, who.hero.points - reserve)
        lacking = who.threat - at_hand - from_scars
        if lacking > 0:
            option.scar = NewScar(level=max(1, lacking - SCAR_BONUS))
        return option

    def _obstacle(self, who: Someone, option: Payment, reserve: int) -> Obstacle | None:
        if who.enemy and who.threat > self.ledger.fate:
            return Obstacle.TOO_LITTLE_FATE
        if who.hero and option.attribute and option.scar:
            resources, spare = who.hero.resources(option.attribute), who.hero.points - reserve
            # Past the spent boxes, a scar crosses out free ones.
            if option.scar.level > min(resources.limit, resources.spent + spare):
                held_back = spare < resources.left + who.hero.edge
                return Obstacle.NEEDED_FOR_HEALING if held_back else Obstacle.TOO_FEW_RESOURCES
        return None


def _shown(option: Payment) -> list[Attribute | Means]:
    return [(option.attribute or means) if means is Means.RESOURCES else means for means in option.means]
