"""Requests that reach deep into the rules: a known good one, with a few fields at other valid values.

A request drawn from the schema alone names ids that nobody has, and so stops at the rule's first refusal.
"""

import copy
import os
from functools import cache

from schema.engine.envelope import Request
from service.core.registry import OPERATIONS
from service.core.shapes import members, shape_of
from service.core.validation.validators import normalize
from tests.contract.samples import DICE, TEXTS
from tests.rule_cases import CASES

EFFORT = int(os.environ.get("FUZZ_EFFORT", "1"))
"""`make fuzz` multiplies the number of cases by this."""
SEED = os.environ.get("FUZZ_SEED", "1")
STAT_BLOCK = "jad/stat-block"
"""No other text or JSON is a valid value of its fields. Its own tests garble whole blocks."""
SIMULATION = "jad/encounter-simulate"


@cache
def _bases(operation):
    shape = shape_of(OPERATIONS[operation].request)
    known = [case["request"] for case in CASES if case["operation"] == operation and "result" in case]
    return [normalize(copy.deepcopy(request), shape) for request in [OPERATIONS[operation].example, *known]]


def varied(operation, random):
    request = copy.deepcopy(random.choice(_bases(operation)))
    if random.random() < 0.6:
        request.pop("faces", None)
        request.pop("facesOnly", None)
    request["seed"] = random.randrange(10**6)
    if operation == STAT_BLOCK:
        return request
    shape = shape_of(OPERATIONS[operation].request)
    for _ in range(random.choice([0, 1, 1, 2, 2, 3, 5, 9])):
        records = list(records_in(request, shape))
        texts = [text for value, kind in records for text in _texts(value, kind)]
        value, kind = random.choice([records[0], random.choice(records), random.choice(records)])
        member = random.choice([member for member in members(kind).values() if member.owner is not Request])
        if not member.required and member.name in value and random.random() < 0.2:
            del value[member.name]
        else:
            value[member.name] = random_value(member.shape, random, texts, value.get(member.name))
    if operation == SIMULATION:  # or most requests would spend their whole budget
        request["fights"] = min(request.get("fights", 3), 3)
    return request


def records_in(value, shape):
    if isinstance(value, list) and shape.item:
        for item in value:
            yield from records_in(item, shape.item)
    elif isinstance(value, dict) and shape.is_record:
        yield value, shape.type
        for name, item in value.items():
            yield from records_in(item, members(shape.type)[name].shape)


def _texts(value, record):
    return [
        item for name, item in value.items() if members(record)[name].shape.type is str and name != "seed"
    ]


def random_value(shape, random, texts, present=None):
    bounds = shape.bounds
    if shape.item:
        low, high = bounds.get("min_length", 0), bounds["max_length"]
        items = list(present or []) if random.random() < 0.6 else []
        length = min(max(random.choice([0, 1, 2, len(items) + 1, len(items) + 1, len(items) - 1]), low), high)
        length = high if high <= 200 and not shape.item.is_record and random.random() < 0.05 else length
        return (items + [random_value(shape.item, random, texts) for _ in range(length)])[:length]
    if shape.scalar == "Dice":
        return random.choice(DICE)
    if shape.scalar in ("Face", "Seed"):
        return random.randint(1, 6)
    if shape.scalar == "JSON":
        return {"notes": [random.choice(TEXTS), 1.5, None]}
    if shape.is_record:
        chosen = [
            m
            for m in members(shape.type).values()
            if m.required or random.random() < 1.5 / len(members(shape.type))
        ]
        return {member.name: random_value(member.shape, random, texts) for member in chosen}
    if shape.is_term:
        return str(random.choice(list(shape.type)))
    if shape.type is bool:
        return not present if present is not None else random.random() < 0.8
    if shape.type is str:
        return random.choice([*texts, *texts, *TEXTS, "x" * bounds["max_length"]])[: bounds["max_length"]]
    low, high = bounds["ge"], bounds["le"]
    near = random.choice(
        [low, high, high - 1, random.randint(-2, 6), random.randint(0, 30), (present or 0) + 1]
    )
    return min(max(near + (0.5 if shape.type is float and random.random() < 0.3 else 0), low), high)
