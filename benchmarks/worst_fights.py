"""The costliest requests known for the encounter operations. Each pushes one part of a fight to its limit."""

from collections.abc import Callable

from benchmarks.fights import SWORD, Json, started, two_sides
from resolvers.jad.encounters.examples import FIGHT

_ENDLESS = {"maxHitPoints": 100_000}
_RULES = {"maxRounds": 1000}
_MODIFIER = {"rolls": ["ATTACK", "SAVE"], "when": ["UNSEEN_ATTACKER"], "advantage": True}
_SAVE = {"ability": "DEXTERITY", "dc": 12}
_BLAST = {"name": "Blast", "save": _SAVE, "damage": SWORD["damage"], "area": {"expectedTargets": 50}}
_AURA = {
    "name": "Aura",
    "cost": "FREE",
    "trigger": "OTHER_TURN_START",
    "automatic": True,
    "damage": [{"amount": 1, "type": "FIRE"}],
}
_BLESSING = {
    "id": "blessing",
    "name": "Blessing",
    "spell": {"level": 1, "concentration": True},
    "maxTargets": 3,
    "effects": [{"kind": "CUSTOM", "name": "Blessing", "modifiers": [{"rolls": ["ATTACK"], "bonus": "1k4"}]}],
}
_SLOTS = [{"level": level, "total": 9} for level in range(1, 10)]


def _actions(count: int, action: Json) -> list[Json]:
    return [{**action, "id": f"{action['name']}{number}"} for number in range(count)]


def _effects(count: int, **effect: object) -> list[Json]:
    return [{"kind": "CUSTOM", "name": f"e{number}", **effect} for number in range(count)]


def _simulation(size: int, rules: Json | None = None, **creature: object) -> tuple[str, Callable[[], Json]]:
    request = {"combatants": two_sides(size, **creature), "rules": _RULES | (rules or {}), "fights": 100_000}
    return "jad/encounter-simulate", lambda: request


def _start(size: int, **creature: object) -> tuple[str, Callable[[], Json]]:
    return "jad/encounter-start", lambda: {"combatants": two_sides(size, **creature)}


def _running(operation: str, request: Json, **creature: object) -> tuple[str, Callable[[], Json]]:
    return operation, lambda: {"encounter": started(two_sides(100, **creature))["encounter"], **request}


def _stored(**creature: object) -> tuple[str, Callable[[], Json]]:
    """A fight of 100 that is written out by the client, since the service would not start one so large."""
    figures = {"armorClass": 10, "maxHitPoints": 10, **creature}
    combatants = [{"side": "ab"[n % 2], "creature": {"id": str(n), **figures}} for n in range(100)]
    return "jad/encounter-act", lambda: {"encounter": {"combatants": combatants}}


def _multiattacks() -> list[Json]:
    parts = [
        {"count": 2, "actionIds": [f"Sword{n}" for n in range(first, first + 10)]} for first in range(10)
    ]
    return _actions(30, SWORD) + _actions(30, {"name": "Many", "multiattack": parts})


FIGHTS: dict[str, tuple[str, Callable[[], Json]]] = {
    "Simulated duels": _simulation(2),
    "Simulated duels that end in one turn": _simulation(2, maxHitPoints=1, armorClass=0),
    "Simulated fights of the sample party": (
        "jad/encounter-simulate",
        lambda: {"combatants": FIGHT, "fights": 100_000},
    ),
    "Simulated fights of 100": _simulation(100),
    "The same, under initiative dice": _simulation(100, {"initiative": "DICE"}),
    "The same, with everyone concentrating": _simulation(100, actions=[SWORD, _BLESSING], spellSlots=_SLOTS),
    "The same, with nobody able to act": _simulation(100, conditions=["PARALYZED"]),
    "The same, with foes that nothing harms": _simulation(100, immunities=[{}]),
    "The same, with 200 effects each": _simulation(100, effects=_effects(200)),
    "The same, with 60 area spells each": _simulation(
        100, actions=_actions(60, {**_BLAST, "spell": {"level": 1}}), spellSlots=_SLOTS, **_ENDLESS
    ),
    "The same, with 59 legendary actions each": _simulation(
        100,
        actions=[SWORD, *_actions(59, {**SWORD, "cost": "FREE", "trigger": "OTHER_TURN_END"})],
        **_ENDLESS,
    ),
    "A simulated duel with 200 effects of 10 modifiers": _simulation(
        2, effects=_effects(200, modifiers=[_MODIFIER] * 10), **_ENDLESS
    ),
    "A simulated duel with 200 effects to save against": _simulation(
        2, effects=_effects(200, save={**_SAVE, "dc": 40}), **_ENDLESS
    ),
    "A simulated duel with 30 multiattacks": _simulation(2, actions=_multiattacks(), **_ENDLESS),
    "A simulated duel with 20 parts of damage": _simulation(
        2,
        actions=[{**SWORD, "damage": SWORD["damage"] * 20}],
        resistances=[{"type": "FIRE"}] * 13,
        **_ENDLESS,
    ),
    "The options of 10 attacks on 50 foes": _start(100, actions=_actions(10, SWORD)),
    "The options of one attack on 50 foes with 12 effects": _start(100, effects=_effects(12)),
    "A round of 100 that the tactics play": _start(100, auto=True),
    "The same, with 15 auras each": _start(100, auto=True, actions=_actions(15, _AURA), **_ENDLESS),
    "Odds of the sample party's start": (
        "jad/encounter-start",
        lambda: {"combatants": FIGHT, "odds": ["nextActorId"]},
    ),
    "Odds of a simulated duel": (
        "jad/encounter-simulate",
        lambda: {"combatants": two_sides(2), "fights": 1, "odds": ["turns"]},
    ),
    "100 ends of a turn in a fight of 100": _running(
        "jad/encounter-act", {"moves": [{"kind": "END_TURN"}] * 100}
    ),
    "The same, with 10 effects each": _running(
        "jad/encounter-act", {"moves": [{"kind": "END_TURN"}] * 100}, effects=_effects(10)
    ),
    "Damage to each of 100 combatants": _running(
        "jad/encounter-change",
        {
            "changes": [
                {"id": f"{side}-{n}", "damage": SWORD["damage"]} for side in "ab" for n in range(1, 51)
            ]
        },
    ),
    "The end of a fight of 100 who are dying": _running(
        "jad/encounter-end", {"tendDying": True}, hitPoints=0
    ),
    "A view of a fight of 100": _running("jad/encounter-view", {"side": "a"}),
}

LARGE_FIGHTS: dict[str, tuple[str, Callable[[], Json]]] = {
    "A stored fight with 20,000 effects": _stored(effects=_effects(200), actions=_actions(12, SWORD)),
    "The same, with the effects in its actions": _stored(
        actions=_actions(40, {"name": "Hex", "effects": _effects(5)})
    ),
    "Odds of a view of 20,000 events": _running(
        "jad/encounter-view",
        {"side": "a", "events": [{"kind": "LEFT", "actorId": "a-1"}] * 20_000, "odds": ["round"]},
    ),
}
"""These press on the memory and the garbage collector, and not on the prices of work."""
