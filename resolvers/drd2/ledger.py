"""Changes resources, edge, scars and fate, and records each change."""

from collections import Counter

from resolvers.drd2.wording import explain_entry
from resolvers.engine.context import RuleContext
from schema.drd2.characters import MAX_POINTS, NewScar, Scar, Sheet
from schema.drd2.payments import Funding, LedgerEntry, LedgerReason, Means
from schema.drd2.skills import Attribute
from schema.refusals import Refusal

SCAR_BONUS = 2


def resources_from(scar: NewScar) -> int:
    """Gives the resources that a hero gets for taking a scar."""
    return scar.level + SCAR_BONUS


class Ledger:
    """The changes that one request makes, and the fate that is left."""

    def __init__(self, context: RuleContext, fate: int = 0) -> None:
        self.context = context
        self.fate = fate
        self.entries: list[LedgerEntry] = []
        self.from_scars: Counter[tuple[str | None, Attribute]] = Counter()
        """What new scars gave and no payment has used yet, by hero and attribute."""

    def change_resources(
        self, who: Sheet, attribute: Attribute | None, amount: int, reason: LedgerReason
    ) -> None:
        """Adds to the free resources of a hero. For anyone else the change is only recorded."""
        if who.hero and attribute:
            resources = who.hero.resources(attribute)
            resources.free = resources.left + amount
        self._record(who, amount, reason, Means.RESOURCES, attribute)

    def change_edge(self, who: Sheet, amount: int, reason: LedgerReason) -> None:
        """Adds to a hero's edge. An enemy's goes to fate, which is the edge of all enemies."""
        if who.enemy:
            amount = min(amount, MAX_POINTS - self.fate)
            self.fate += amount
        elif who.hero:
            amount = min(amount, MAX_POINTS - who.hero.edge)
            who.hero.edge += amount
        self._record(who, amount, reason, Means.FATE if who.enemy else Means.EDGE)

    def pay(
        self,
        who: Sheet,
        price: int,
        attribute: Attribute | None,
        funding: Funding,
        reason: LedgerReason,
        edge_first: bool = False,
    ) -> None:
        """Takes a price. A hero spends what new scars give, then resources and edge as `funding` says."""
        hero = who.hero
        if not (hero and attribute):
            self._pay_as_non_hero(who, price, attribute, funding, reason)
            return
        resources, scar = hero.resources(attribute), funding.scar
        if scar and scar.level > resources.limit:
            raise Refusal("drd2.scar-over-limit", scar, "level", attribute=attribute, limit=resources.limit)
        from_scars = self.from_scars[who.id, attribute] + (resources_from(scar) if scar else 0)
        used = min(price, from_scars)
        rest = price - used
        edge = funding.edge
        if edge is None:
            edge = rest if edge_first and rest <= hero.edge else max(0, rest - resources.left)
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
            self._record(who, resources_from(scar), LedgerReason.SCAR, Means.SCAR, attribute)
        self._record(who, -used, reason, Means.SCAR, attribute)
        self.from_scars[who.id, attribute] = from_scars - used

    def _pay_as_non_hero(
        self, who: Sheet, price: int, attribute: Attribute | None, funding: Funding, reason: LedgerReason
    ) -> None:
        """Takes an enemy's price from fate. For someone with no sheet it is only recorded."""
        if funding.edge or funding.scar:
            raise Refusal("drd2.heroes-only", funding, "scar" if funding.scar else "edge")
        if not who.enemy:
            self.change_resources(who, attribute, -price, reason)
        elif price > self.fate:
            raise Refusal("drd2.too-little-fate", funding, price=price)
        else:
            self.change_edge(who, -price, reason)

    def forfeit_scar_resources(self) -> None:
        """Drops what new scars gave, which serves only one defense or the payments for one roll."""
        for (hero_id, attribute), unused in self.from_scars.items():
            self._record(Sheet(id=hero_id), -unused, LedgerReason.FORFEIT, Means.SCAR, attribute)
        self.from_scars.clear()

    def add_scar(self, who: Sheet, scar: Scar) -> None:
        """Writes a scar on a sheet. It lowers a hero's limit, crossing out spent boxes first."""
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

    def _record(
        self, who: Sheet, amount: int, reason: LedgerReason, means: Means, attribute: Attribute | None = None
    ) -> None:
        """Writes down and explains a change, unless it is zero."""
        if amount:
            entry = LedgerEntry(
                actor_id=who.id, amount=amount, reason=reason, currency=means, attribute=attribute
            )
            self.entries.append(entry)
            explain_entry(entry, self.context)
