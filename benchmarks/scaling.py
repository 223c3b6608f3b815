"""The time of ten times the work, in process: validating, resolving and encoding."""

from collections.abc import Callable

from benchmarks.fights import attack_move, end_of_turn
from benchmarks.load import print_table
from benchmarks.timing import answering, seconds


def _creatures(count: int) -> list[dict[str, object]]:
    return [{"id": f"c{n}", "maxHitPoints": 40, "conditions": ["POISONED"]} for n in range(count)]


def _targets(count: int) -> list[dict[str, object]]:
    return [{"creature": creature} for creature in _creatures(count)]


def _members(count: int) -> list[dict[str, object]]:
    return [{**target, "skill": "STEALTH"} for target in _targets(count)]


CASES: list[tuple[str, str, int, Callable[[int], dict[str, object]]]] = [
    ("jad/encounter-act", "combatants, of whom one attacks", 10, attack_move),
    ("jad/encounter-act", "combatants, of whom one ends its turn", 10, end_of_turn),
    ("jad/group-check", "creatures", 10, lambda n: {"members": _members(n), "dc": 12}),
    (
        "jad/area-effect",
        "creatures",
        10,
        lambda n: {"damage": [{"amount": "8k6", "type": "FIRE"}], "dc": 15, "targets": _targets(n)},
    ),
    (
        "jad/travel-cost",
        "legs",
        100,
        lambda n: {"pace": "NORMAL", "load": "LIGHT", "route": [{"hexes": 2}] * n},
    ),
    ("dice/roll", "dice", 100, lambda n: {"expression": f"{n}k6kh{n // 2}"}),
    ("dice/roll", "dice", 1000, lambda n: {"expression": " + ".join(["1000k6"] * (n // 1000))}),
]


def run() -> None:
    rows = []
    for operation, unit, size, request in CASES:
        few, many = seconds(*(answering(operation, request(count)) for count in (size, 10 * size)))
        sizes, times = f"{size:,} and {10 * size:,} {unit}", f"{few * 1000:.2f} and {many * 1000:.2f}"
        rows.append([f"`{operation}`", sizes, times, f"{many / few:.1f}"])
    print_table(["Operation", "Sizes", "Milliseconds", "Ratio"], rows)
