"""The worst requests known: the CPU time of each, the wait of a probe beside it, and the peak of memory."""

import json
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import psutil
from graphql import get_introspection_query

from benchmarks.fights import SWORD, two_sides
from benchmarks.load import ours, print_table
from benchmarks.throughput import ATTACK
from benchmarks.worst_fights import FIGHTS, LARGE_FIGHTS
from tests.client import full_query
from tests.jad.monsters.samples import HEAD
from tests.server import HEAVY_BATCH, http

_EFFECT = {"kind": "CONDITION", "condition": "DEAFENED"}
_PARTS = [{"amount": 8, "type": "POISON"}] * 20
_CONTEST = {"participants": [{"id": str(n)} for n in range(100)], "choices": [{"kind": "REROLL"}] * 100}
_MARCH = {
    "route": [{"hexes": 5}],
    "run": True,
    "forcedMarch": True,
    "travelers": [{"creature": {"id": str(n)}} for n in range(50)],
    "odds": ["travelers.0.creature.exhaustion"],
}
_AREA = {"ability": "DEXTERITY", "dc": 10, "damage": [{"amount": "8k6", "type": "FIRE"}], "seed": 1}


def _batch(operation: str, request: object, items: int = 100) -> dict[str, Any]:
    return {"requests": [{"operation": operation, "input": request}] * items}


def _crowd(effects: int, effect: object = _EFFECT, size: int = 100) -> dict[str, Any]:
    creatures = (
        {"id": str(n), "hitPoints": 99, "maxHitPoints": 99, "effects": [effect] * effects}
        for n in range(size)
    )
    return {**_AREA, "targets": [{"creature": creature} for creature in creatures]}


def _passed_on() -> dict[str, Any]:
    use = [
        {"from": "/0/result/targets/0/creature/effects", "to": f"/targets/{n}/creature/effects"}
        for n in range(15)
    ]
    again = {"operation": "jad/area-effect", "input": _crowd(0, size=15), "use": use}
    return {"requests": [{"operation": "jad/area-effect", "input": _crowd(200, size=1)}, *[again] * 99]}


def _nested(depth: int) -> list[Any]:
    return [_nested(depth - 1)] if depth > 1 else []


def _lists_passed_on() -> dict[str, Any]:
    first = _crowd(0, size=30)
    for target in first["targets"]:
        target["creature"]["data"] = [_nested(30)] * 33
    again = {"operation": "jad/check", "use": [{"from": "/0/result/targets", "to": "/same"}] * 17}
    return {"requests": [{"operation": "jad/area-effect", "input": first}, *[again] * 99]}


def _read_again() -> dict[str, Any]:
    """Only the answer that was read last stays parsed, so each item reads two."""
    roll = {"operation": "dice/roll", "input": {"expression": 1}}
    again = {**roll, "use": [{"from": f"/{n}/seed", "to": "/seed"} for n in (0, 1)]}
    return {"requests": [{"operation": "jad/area-effect", "input": _crowd(120)}, roll, *[again] * 98]}


def _unknown_fields() -> dict[str, int]:
    return {f"{n:x}": 0 for n in range(190_000)}


def _long_dice(number: int) -> dict[str, Any]:
    parts = [{"amount": f"{number}+{n}" + "+1" * 495, "type": "FIRE"} for n in range(20)]
    return {"damage": parts, "target": {"hitPoints": 9, "maxHitPoints": 9}}


def _start() -> dict[str, Any]:
    effect = {"kind": "CUSTOM", "name": "e", "modifiers": [{"rolls": ["CHECK"], "advantage": True}] * 10}
    return {"combatants": two_sides(100, actions=[{**SWORD, "effects": [effect] * 5}])}


def _aliased(count: int, field: str) -> str:
    return " ".join(f"a{number}: {field}" for number in range(count))


def _graphql(query: str, request: object = None) -> dict[str, Any]:
    return {"query": query, "variables": {"input": request}}


def _by_strawberry(query: str) -> str:
    return query.rstrip()[:-1] + " games { id } }"


_OUTCOMES = f"{{ result {{ outcomes {{ {_aliased(5, 'value')} probability }} }} }}"
_MANY_ODDS = "{ dice { %s } }" % _aliased(100, 'odds(input: {expression: "1k10000"}) ' + _OUTCOMES)  # noqa: UP031
_ROLL = 'roll(input: {expression: "100k6", repeat: 100})'
_START = f"encounterStart(input: $input) {{ result {{ encounter {{ {_aliased(5, 'json')} }} }} }}"
_STARTS = f"query ($input: JadEncounterStartRequest!) {{ jad {{ {_aliased(100, _START)} }} }}"
_MERGED = "dice { roll(input: {expression: 1, faces: [%s]}) { seed } }" % ("1 " * 450)

CASES: dict[str, tuple[str, Callable[[], object]]] = {
    "A batch that spends its budget on odds": ("/v1/batch", lambda: json.loads(HEAVY_BATCH)),
    "A batch of misspelt odds": (
        "/v1/batch",
        lambda: _batch("jad/attack", {**ATTACK, "odds": ["target.hitpoints"] * 10}),
    ),
    "A batch of unknown fields": (
        "/v1/batch",
        lambda: _batch("jad/attack", {f"{n}{'ea' * 31}": 1 for n in range(100)}),
    ),
    "A batch of long expressions": (
        "/v1/batch",
        lambda: {"requests": [{"operation": "jad/damage", "input": _long_dice(n)} for n in range(90)]},
    ),
    "A batch of large distributions": ("/v1/batch", lambda: _batch("dice/odds", {"expression": "1k10000"})),
    "A batch that copies 3,000 effects into each item": ("/v1/batch", _passed_on),
    "A batch of turns with 200 effects": (
        "/v1/batch",
        lambda: _batch("jad/turn", {"creature": {"id": "a", "effects": [_EFFECT] * 200}}),
    ),
    "Odds of 2,943 days of thirst": (
        "/v1/jad/deprivation",
        lambda: {
            "creature": {"id": "a"},
            "days": [*[{"count": 30}] * 98, {"count": 3, "water": 0.5}],
            "odds": ["exhaustionGained"],
        },
    ),
    "Odds of dice with 240 modifiers": (
        "/v1/dice/roll",
        lambda: {"expression": "1000k6" + "min1" * 240, "repeat": 10, "odds": ["total"]},
    ),
    "Odds of 20 kinds of damage to 100 targets": (
        "/v1/jad/area-effect",
        lambda: {
            **_AREA,
            "damage": _PARTS,
            "targets": [{}] * 100,
            "underwater": True,
            "odds": ["targets.0.saved"],
        },
    ),
    "A batch of contests with 100 rerolls": ("/v1/batch", lambda: _batch("jad/contest", _CONTEST)),
    "Odds of a forced march of 50": ("/v1/jad/travel-day", lambda: _MARCH),
    "100 creatures with 200 effects each": ("/v1/jad/area-effect", lambda: _crowd(200)),
    "The same, with every effect wrong": (
        "/v1/jad/area-effect",
        lambda: _crowd(200, dict.fromkeys("abcdefgh", 0)),
    ),
    "The same, over GraphQL": ("/graphql", lambda: _graphql(full_query("jad/area-effect"), _crowd(200))),
    "The same, on Strawberry": (
        "/graphql",
        lambda: _graphql(_by_strawberry(full_query("jad/area-effect")), _crowd(200)),
    ),
    "190,000 unknown fields": ("/v1/jad/attack", _unknown_fields),
    "190,000 unknown fields, over GraphQL": (
        "/graphql",
        lambda: _graphql(full_query("jad/attack"), _unknown_fields()),
    ),
    "120,000 lists in 256 KiB, over GraphQL": (
        "/graphql",
        lambda: _graphql(full_query("jad/attack"), {"lists": [_nested(100)] * 1200}),
    ),
    "49,000 wrong terms": (
        "/v1/jad/area-effect",
        lambda: _crowd(1, {"kind": "CUSTOM", "modifiers": [{"when": [1] * 22, "unless": [1] * 22}] * 10}),
    ),
    "A batch that copies 500,000 lists into each item": ("/v1/batch", _lists_passed_on),
    "A batch that reads a 7 MB answer for each item": ("/v1/batch", _read_again),
    "A batch of stat blocks with 5,000 bullets": (
        "/v1/batch",
        lambda: _batch("jad/stat-block", {"text": HEAD + "\n**Útoky:** " + "\n* *" * 4900}, items=20),
    ),
    "GraphQL: a long alias": (
        "/graphql",
        lambda: _graphql(f"{{ dice {{ {_ROLL} {{ rolls {{ {'a' * 250_000}: face }} }} }} }}"),
    ),
    "GraphQL: aliases of large distributions": ("/graphql", lambda: _graphql(_MANY_ODDS)),
    "GraphQL: the same, on Strawberry": ("/graphql", lambda: _graphql(_by_strawberry(_MANY_ODDS))),
    "GraphQL: 20 merged fields with long inputs": ("/graphql", lambda: _graphql(f"{{ {_MERGED * 20} }}")),
    "GraphQL: introspection": ("/graphql", lambda: _graphql(get_introspection_query())),
    **{name: (f"/v1/{operation}", request) for name, (operation, request) in (FIGHTS | LARGE_FIGHTS).items()},
    "A batch that starts fights of 100": ("/v1/batch", lambda: _batch("jad/encounter-start", _start())),
    "GraphQL: 100 such starts, each written five times": ("/graphql", lambda: _graphql(_STARTS, _start())),
}


def run() -> None:
    rows = []
    with ours() as server, ThreadPoolExecutor(1) as pool:
        process = Path(f"/proc/{server.process.pid}")
        worker = psutil.Process(server.process.pid)
        for name, (path, make) in CASES.items():
            body = json.dumps(make(), separators=(",", ":"))
            (process / "clear_refs").write_text("5")  # resets the peak
            began, longest = sum(worker.cpu_times()[:2]), 0.0
            answer = pool.submit(http.post, server.url + path, content=body, timeout=300)
            while not answer.done():
                longest = max(longest, http.get(f"{server.url}/healthz").elapsed.total_seconds())
                time.sleep(0.02)
            seconds = sum(worker.cpu_times()[:2]) - began
            peak = int(re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text())[0]) / 1000
            figures = [len(body) / 1000, answer.result().status_code, seconds * 1000, longest * 1000, peak]
            rows.append([name, *(f"{figure:,.0f}" for figure in figures)])
    print_table(["Request", "KB", "Status", "CPU, ms", "Longest probe, ms", "Peak MB"], rows)
