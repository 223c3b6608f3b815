"""The three paces of travel, in both ways of measuring a journey."""

from dataclasses import dataclass

from resolvers.engine.declarations import Table
from schema.jad.travel.pace import Pace


@dataclass(frozen=True)
class PaceRow:
    code: Pace
    movement_points: int
    miles_per_day: int
    miles_per_hour: int
    sahy_per_minute: int
    stealth_allowed: bool = False
    passive_perception_modifier: int = 0


PACES = Table(
    "paces",
    [
        PaceRow(Pace.SLOW, 3, 18, 2, 40, stealth_allowed=True),
        PaceRow(Pace.NORMAL, 4, 24, 3, 60),
        PaceRow(Pace.FAST, 5, 30, 4, 80, passive_perception_modifier=-5),
    ],
)
