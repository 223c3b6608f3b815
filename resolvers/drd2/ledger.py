"""Every change to resources, edge, scars and fate goes through here, and is written down."""

from collections import Counter

from resolvers.engine.context import RuleContext
from schema.drd2.characters import MAX_POINTS, Hero, NewScar, Scar, Sheet
from schema.drd2.payments import Funding, LedgerEntry, LedgerReason, Means
from schema.drd2.skills import Attribute
from schema.refusals import Refusal

SCAR_BONUS = 2


def yield_of(scar: NewScar) -> int:
    return scar.level + SCAR_BONUS


class Ledger:
    def __init__(self, context: RuleContext, fate: int = 0) -> None:
        self.context = context
        self.fate = fate
        self.entries: list[LedgerEntry] = []
        self.from_scars: Counter[tuple[str | None, Attribute]] = Counter()
        """What new scars gave and no payment has used yet, by hero and attribute."""

    def change_resources(
        self, who: Sheet, attribute: Attribute | None, amount: int, reason: LedgerReason
    ) -> None:
        if who.hero and attribute:
            resources = who.hero.resources(attribute)
            resources.free = resources.left + amount
        self._note(who, amount, reason, Means.RESOURCES, attribute)

    def change_edge(self, who: Sheet, amount: int, reason: LedgerReason) -> None:
        """Fate is the edge of all enemies."""
        if who.enemy:
            amount = min(amount, MAX_POINTS - self.fate)
            self.fate += amount
        elif who.hero:
            amount = min(amount, MAX_POINTS - who.hero.edge)
            who.hero.edge += amount
        self._note(who, amount, reason, Means.FATE if who.enemy else Means.EDGE)

    def pay(
        self, who: Sheet, price: int, attribute: Attribute | None, funding: Funding, reason: LedgerReason
    ) -> None:
        if who.hero and attribute:
            self._pay_as_hero(who, who.hero, price, attribute, funding, reason)
        elif funding.edge or funding.scar:
            raise Refusal("drd2.heroes-only", funding, "scar" if funding.scar else "edge")
        elif not who.enemy:
            self.change_resources(who, attribute, -price, reason)
        elif price > self.fate:
            raise Refusal("drd2.too-little-fate", funding, price=price)
        else:
            self.change_edge(who, -price, reason)

    def _pay_as_hero(
        self, who: Sheet, hero: Hero, price: int, attribute: Attribute, funding: Funding, reason: LedgerReason
    ) -> None:
        resources, scar = hero.resources(attribute), funding.scar
        if scar and scar.level > resources.limit:
            raise Refusal("drd2.scar-over-limit", scar, "level", attribute=attribute, limit=resources.limit)
        from_scars = self.from_scars[who.id, attribute] + (yield_of(scar) if scar else 0)
        used = min(price, from_scars)
        rest = price - used
        edge = max(0, rest - resources.left) if funding.edge is None else funding.edge
        if edge > rest:
            raise Refusal("drd2.overpaid", funding, "edge", rest=rest)
        if edge > hero.edge or rest - edge > resources.left:
            raise Refusal(
                "drd2.beyond-means",
                funding,
                rest=rest,
                attribute=attribute,
                free=resources.left,
                edge=hero.edge,
            )
        self.change_resources(who, attribute, edge - rest, reason)
        self.change_edge(who, -edge, reason)
        if scar:
            self.add_scar(who, Scar(attribute=attribute, level=scar.level, name=scar.name))
            self._note(who, yield_of(scar), LedgerReason.SCAR, Means.SCAR, attribute)
        self._note(who, -used, reason, Means.SCAR, attribute)
        self.from_scars[who.id, attribute] = from_scars - used

    def forfeit_scar_resources(self) -> None:
        """They serve one defense, or the payments for one roll, and no longer."""
        for (hero_id, attribute), unused in self.from_scars.items():
            self._note(Sheet(id=hero_id), -unused, LedgerReason.FORFEIT, Means.SCAR, attribute)
        self.from_scars.clear()

    def add_scar(self, who: Sheet, scar: Scar) -> None:
        """A scar crosses out spent boxes first. An enemy has no boxes to lose."""
        if not who.hero:
            if who.enemy:
                who.enemy.scars.append(scar)
            self.context.step("drd2.story-scar", who.id, level=scar.level)
            return
        who.hero.scars.append(scar)
        resources = who.hero.resources(scar.attribute)
        resources.limit -= scar.level
        self.context.step(
            "drd2.scar", who.id, level=scar.level, attribute=scar.attribute, limit=resources.limit
        )
        overflow = max(0, resources.left - resources.limit)
        self.change_resources(who, scar.attribute, -overflow, LedgerReason.SCAR)

    def _note(
        self, who: Sheet, amount: int, reason: LedgerReason, means: Means, attribute: Attribute | None = None
    ) -> None:
        if amount:
            self.entries.append(
                LedgerEntry(
                    actor_id=who.id, amount=amount, reason=reason, currency=means, attribute=attribute
                )
            )
            points = attribute if attribute and means is Means.RESOURCES else means
            self.context.step("drd2.ledger", who.id, reason=reason, points=points, amount=amount)
