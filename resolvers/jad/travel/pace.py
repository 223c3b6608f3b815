"""What both ways of measuring a journey share: the three paces, and who is fit to travel."""

from collections.abc import Iterable
from dataclasses import dataclass

from resolvers.engine.declarations import Table
from resolvers.jad.creature.vitality import CRIPPLING_EXHAUSTION, require_alive, speed
from resolvers.jad.movement.riding import require_fitting
from schema.jad.creature import Creature
from schema.jad.travel.marching import Pace, PaceEffects, Wayfarer
from schema.refusals import Refusal


@dataclass(frozen=True)
class PaceRow:
    code: Pace
    movement_points: int
    miles_per_day: int
    miles_per_hour: int
    sahy_per_minute: int
    stealth_allowed: bool = False
    passive_perception_modifier: int = 0


PACES = {
    row.code: row
    for row in (
        PaceRow(Pace.SLOW, 3, 18, 2, 40, stealth_allowed=True),
        PaceRow(Pace.NORMAL, 4, 24, 3, 60),
        PaceRow(Pace.FAST, 5, 30, 4, 80, passive_perception_modifier=-5),
    )
}
PACE_TABLE = Table("paces", list(PACES.values()))


def pace_effects(pace: Pace) -> PaceEffects:
    row = PACES[pace]
    return PaceEffects(
        stealth_allowed=row.stealth_allowed, passive_perception_modifier=row.passive_perception_modifier
    )


def too_exhausted(creature: Creature) -> bool:
    return creature.exhaustion >= CRIPPLING_EXHAUSTION


def require_fit_to_travel(creatures: Iterable[Creature]) -> None:
    for creature in creatures:
        require_alive(creature)
        if too_exhausted(creature):
            raise Refusal("jad.too-exhausted-to-travel", creature, "exhaustion")


def require_moving(bearer: Creature) -> None:
    """Asks only whether something holds it fast: travel does not depend on speed in a round."""
    if not speed(bearer, base=100):
        raise Refusal("jad.cannot-set-out", bearer)


def require_ready(traveler: Wayfarer) -> None:
    require_fit_to_travel(company(traveler))
    require_moving(traveler.mount or traveler.creature)
    if traveler.mount:
        require_fitting(traveler.mount, traveler.creature)


def company(traveler: Wayfarer) -> list[Creature]:
    return [traveler.creature, traveler.mount] if traveler.mount else [traveler.creature]
