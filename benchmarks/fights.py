"""The fights that the benchmarks play."""

import json
from typing import Any

from benchmarks.timing import answering

Json = dict[str, Any]

HIT_POINTS, ARMOR_CLASS, STRENGTH = 40, 14, 16
SWORD = {"id": "sword", "name": "Sword", "attack": {}, "damage": [{"amount": "1k8", "type": "SLASHING"}]}


def two_sides(size: int, auto: bool = False, **creature: object) -> list[Json]:
    """Two equal sides, of `size` combatants in all. Each attacks once a turn, at +5 for 1k8 + 3."""
    fighter = {
        "abilities": {"strength": STRENGTH},
        "armorClass": ARMOR_CLASS,
        "maxHitPoints": HIT_POINTS,
        "actions": [SWORD],
        **creature,
    }
    return [
        {"side": side, "count": size // 2, "auto": auto, "creature": {"id": side, **fighter}} for side in "ab"
    ]


def started(combatants: list[Json]) -> Json:
    """The result of starting a fight."""
    return json.loads(answering("jad/encounter-start", {"combatants": combatants})())["result"]


def attack_move(size: int) -> Json:
    """A request in which the first of so many combatants attacks."""
    fight = started(two_sides(size))
    sword = fight["options"][0]
    return {
        "encounter": fight["encounter"],
        "moves": [{**sword["move"], "targetIds": sword["targetIds"][:1]}],
    }


def end_of_turn(size: int) -> Json:
    """A request that passes the turn to the next client, whose options the answer lists."""
    return {"encounter": started(two_sides(size))["encounter"], "moves": [{"kind": "END_TURN"}]}
