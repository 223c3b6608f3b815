"""Whether fights are charged for the time that they take, and how long they run on the event loop."""

import gc
import json
from contextlib import suppress
from time import process_time

from benchmarks.load import print_table
from benchmarks.worst_fights import FIGHTS
from resolvers.engine.budget import MAX_WORK_UNITS, NeedsOffload
from service.core.encoding import encode
from service.core.errors import RequestError
from service.core.execution import RequestContext, resolve
from service.core.limits import RequestBudget
from service.core.registry import OPERATIONS
from service.core.validation.validators import prepare
from service.runtime.offload import LIGHT_WORK

_SHARE_OF_THE_BUDGET = 10


def _seconds(operation: str, body: bytes, budget: RequestBudget) -> float:
    began = process_time()
    try:
        with suppress(NeedsOffload):
            encode(resolve(OPERATIONS[operation], body, RequestContext(budget=budget)))
    except RequestError as error:
        if error.code != "TOO_COSTLY":
            raise
    return process_time() - began


def run() -> None:
    prepare(*{OPERATIONS[operation].request for operation, _ in FIGHTS.values()})
    gc.freeze()  # as the server does, or a collection of the modules would be timed
    rows = []
    for name, (operation, request) in FIGHTS.items():
        body = json.dumps({**request(), "seed": "drak"}, separators=(",", ":")).encode()
        budget = RequestBudget(work_units=MAX_WORK_UNITS // _SHARE_OF_THE_BUDGET)
        seconds = _seconds(operation, body, budget)
        on_the_loop = _seconds(operation, body, RequestBudget(stop_at=LIGHT_WORK))
        rows.append(
            [
                name,
                f"{budget.elapsed:,}",
                f"{seconds / budget.elapsed * 1e6:.2f}",
                f"{on_the_loop * 1000:.0f}",
            ]
        )
    print_table(["Request", "Units", "Microseconds a unit", "On the event loop, ms"], rows)
