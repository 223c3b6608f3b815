"""Searches every operation for the requests that take the most time for what they are charged.

It starts from known good requests, pushes one list, number or expression after another to its limit, and
keeps each change that makes things worse. Times of a batch and of odds are projected from one resolution.
"""

import copy
import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import inf, prod
from random import Random
from time import thread_time
from typing import Any

from benchmarks.load import print_table
from resolvers.engine.budget import MAX_WORK_UNITS
from resolvers.engine.context import RuleContext
from resolvers.engine.dice_source import DiceSource
from schema.engine.batch import MAX_ITEMS
from schema.engine.envelope import Language, Request
from schema.notation.bounds import MAX_DICE
from schema.refusals import Refusal
from service.core import odds
from service.core.catalogues import CATALOGUES
from service.core.discovery import OperationSpec
from service.core.errors import RequestError
from service.core.limits import MAX_BODY, MAX_IO_UNITS, RequestBudget
from service.core.registry import OPERATIONS
from service.core.shapes import Shape, members, shape_of
from service.core.validation.validators import validate
from service.runtime.offload import LIGHT_WORK
from tests.contract.variations import random_value, records_in, varied

TRIALS = int(os.environ.get("SEARCH_TRIALS", "300"))
_SECONDS_AN_OPERATION = TRIALS / 100
_WARM_SECONDS = 0.005
_LONG_DICE = ["+".join(["1"] * 499), "+".join(["1k2"] * 249), "100k6" + "min1" * 240, "100k100kh50", "30k6!"]


@dataclass
class Cost:
    """Seconds that a request takes alone, on the event loop, repeated in a batch, and with odds."""

    alone: float = 0
    loop: float = 0
    batch: float = 0
    odds: float = 0

    @property
    def badness(self) -> float:
        return self.loop * 100 + self.batch * 2 + self.odds


def cost_of(spec: OperationSpec, request: dict[str, Any]) -> Cost:
    """Nothing for a request that is malformed."""
    body, budget, catalogue = json.dumps(request).encode(), RequestBudget(), CATALOGUES[Language.EN]
    try:
        record = validate(spec.request, body, budget=budget)
    except RequestError:
        return Cost()
    question = odds.question(spec, record, body, catalogue, budget)
    seconds = inf
    for _ in range(3):  # the first run finds the processor's caches cold
        budget.refill()
        elapsed, started = budget.elapsed, thread_time()
        record = question.request()
        context = RuleContext(DiceSource(record, budget, str), budget, catalogue, explain=False)
        with suppress(Refusal):
            spec.resolve(record, context)
        seconds = min(seconds, thread_time() - started)
        if seconds > _WARM_SECONDS:
            break
    elapsed = budget.elapsed - elapsed + len(body)
    dice, spent = MAX_DICE - budget.dice, MAX_WORK_UNITS - budget.work_units
    repeats = min(MAX_ITEMS, MAX_IO_UNITS / len(body), MAX_DICE / (dice + 1), MAX_WORK_UNITS / (spent + 1))
    # Without dice there is one run, and with few there are no more than their ways.
    ways = prod(roll.sides for roll in context.dice_source.rolls[:20])
    runs = min(ways, MAX_WORK_UNITS / (question.cost(dice, context.step_count) + spent))
    light = len(body) < LIGHT_WORK
    return Cost(
        alone=seconds,
        loop=seconds * min(1, LIGHT_WORK / elapsed, 1000 / (dice + 1)) * light,
        batch=seconds * max(1, repeats),
        odds=seconds * runs,
    )


def _inflated(value: Any, shape: Shape, random: Random) -> Any:
    """The value with more of whatever takes time."""
    if shape.scalar == "Dice":
        return random.choice(_LONG_DICE)
    if not shape.item:
        return shape.bounds["le"] if "le" in shape.bounds else random_value(shape, random, ["a"], value)
    limit = shape.bounds["max_length"]
    length = random.choice([limit, min(limit, 4 * len(value or ()) + 4)])
    model = random.choice(value) if value else random_value(shape.item, random, ["a"])
    if len(json.dumps(model)) * length > MAX_BODY / 4:
        return value
    copies = [copy.deepcopy(model) for _ in range(length - len(value or ()))]
    for item in copies:
        for record, _ in records_in(item, shape.item):
            if "id" in record:
                record["id"] = f"{random.getrandbits(24):x}"
    return [*copies, *(value or ())]


def worst_of(spec: OperationSpec, random: Random) -> tuple[Cost, dict[str, Any]]:
    """The worst request that the search finds for one operation."""
    worst, request = Cost(), dict[str, Any]()
    deadline = thread_time() + _SECONDS_AN_OPERATION
    for trial in range(TRIALS):
        if trial < TRIALS // 10 or not request:
            changed = {**varied(spec.id, random), "faces": [], "facesOnly": False, "odds": []}
        else:
            changed = json.loads(json.dumps(request))
            records = list(records_in(changed, shape_of(spec.request)))
            value, kind = random.choice([records[0], random.choice(records)])
            fields = [member for member in members(kind).values() if member.owner is not Request]
            member = random.choices(fields, [5 if field.shape.item else 1 for field in fields])[0]
            value[member.name] = _inflated(value.get(member.name), member.shape, random)
        # Twice, in case a cache was cold or the collector ran.
        bar = worst.badness * 1.1
        if (cost := cost_of(spec, changed)).badness > bar:
            cost = min(cost, cost_of(spec, changed), key=lambda one: one.badness)
            if cost.badness > bar:
                worst, request = cost, changed
        if thread_time() > deadline:
            break
    return worst, request


def run(keep: Callable[[str, dict[str, Any]], object] = lambda *_: None) -> None:
    """Prints the twenty worst operations. `keep` is given each one's worst request."""
    found = {}
    for name, spec in OPERATIONS.items():
        found[name], request = worst_of(spec, Random(name))
        keep(name, request)
    ranked = sorted(found.items(), key=lambda pair: -pair[1].badness)[:20]
    print_table(
        ["Operation", "Alone, ms", "On the event loop, ms", "In a batch, ms", "With odds, ms"],
        ([f"`{name}`", *(f"{time * 1000:,.0f}" for time in vars(cost).values())] for name, cost in ranked),
    )
