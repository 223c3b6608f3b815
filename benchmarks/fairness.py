"""What heavy requests cost, and the latency of light ones beside a stream of the heaviest."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from benchmarks.load import ours, print_table, wrk
from benchmarks.throughput import ATTACK, REST
from benchmarks.timing import answering, seconds
from tests.server import HEAVY_BATCH, Server, http

SECONDS, STREAMS = 15, 4

FIREBALL = {**ATTACK, "damage": [{"amount": "8k6 + 3", "type": "SLASHING"}]}


@contextmanager
def _heavy_stream(server: Server) -> Iterator[list[float]]:
    stop, answered = Event(), []

    def stream() -> None:
        while not stop.is_set():
            if "TOO_COSTLY" not in http.post(f"{server.url}/v1/batch", content=HEAVY_BATCH, timeout=300).text:
                raise RuntimeError("the heaviest request no longer spends its budget")
            answered.append(time.perf_counter())

    with ThreadPoolExecutor(STREAMS) as pool:
        streams = [pool.submit(stream) for _ in range(STREAMS)]
        try:
            yield answered
        finally:
            stop.set()
        for finished in streams:
            finished.result()


def run() -> None:
    plain, odds, pool = seconds(
        answering("jad/attack", FIREBALL),
        answering("jad/attack", {**FIREBALL, "odds": ["target.status"]}),
        answering("dice/odds", {"expression": "100k20"}),
    )
    rows = [
        ["An attack with advantage and 8k6 + 3", f"{plain * 1000:.2f}"],
        [f"Its exact odds, as long as {odds / plain:.0f} of those", f"{odds * 1000:.0f}"],
        ["`dice/odds` of 100k20", f"{pool * 1000:.0f}"],
    ]
    with ours() as server:
        began = time.perf_counter()
        http.post(f"{server.url}/v1/batch", content=HEAVY_BATCH, timeout=300).raise_for_status()
        rows.append(
            ["A request that spends its whole budget", f"{(time.perf_counter() - began) * 1000:,.0f}"]
        )
        alone = wrk(server, REST, SECONDS // 3, connections=1)
        with _heavy_stream(server) as answered:
            beside = wrk(server, REST, SECONDS, connections=1)
            heavy = len(answered)
    print_table(["Work", "Milliseconds"], rows)
    print_table(
        ["Attacks on one connection", "p50, ms", "p99, ms"],
        [
            ["Alone", f"{alone.p50:.2f}", f"{alone.p99:.2f}"],
            [
                f"Beside {STREAMS} clients of the heaviest ({heavy} answered in {SECONDS} s)",
                f"{beside.p50:.2f}",
                f"{beside.p99:.2f}",
            ],
        ],
    )
