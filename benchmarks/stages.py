"""Where an attack's time goes before HTTP."""

import json

from benchmarks.load import print_table
from benchmarks.throughput import ATTACK
from benchmarks.timing import seconds
from service.core.encoding import encode
from service.core.execution import RequestContext, resolve
from service.core.registry import OPERATIONS
from service.core.validation.validators import validate


def run() -> None:
    entry = OPERATIONS["jad/attack"]
    body, unexplained = (json.dumps({**ATTACK, "explain": explain}).encode() for explain in (True, False))
    answer = resolve(entry, body, RequestContext())
    validating, silent, explained, encoding = seconds(
        lambda: validate(entry.request, body),
        lambda: resolve(entry, unexplained, RequestContext()),
        lambda: resolve(entry, body, RequestContext()),
        lambda: encode(answer),
    )
    stages = {
        "Validating": validating,
        "Rules and dice": silent - validating,
        "Steps": explained - silent,
        "Encoding": encoding,
    }
    print_table(["Stage", "Microseconds"], ([name, f"{time * 1e6:.0f}"] for name, time in stages.items()))
