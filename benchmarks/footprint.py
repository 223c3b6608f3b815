"""A worker's memory over varied requests, and the time from its start to ready."""

import subprocess
import sys
import time
from statistics import median

import psutil

from benchmarks.load import Post, on_server_core, ours, print_table, wrk
from benchmarks.throughput import ATTACK, GRAPHQL, MIX, QUERY
from tests.server import http

REQUESTS, STAGES = 200_000, 5
DEPENDENCIES = (
    "babel.numbers, httptools, orjson, prometheus_client, pydantic, starlette.applications, strawberry, "
    "uvicorn, uvloop"
)


def _varied(stage: int) -> list[Post]:
    """One request in twenty is an expression never seen before, and about one in two hundred a new query."""
    expression = ("/v1/dice/roll", {"expression": f"4k6kh3 + @ - {stage}"})
    query = (
        "/graphql",
        {"query": QUERY.replace("Attack(", f"Attack{stage}_@("), "variables": {"input": ATTACK}},
    )
    return [*MIX, *MIX, *GRAPHQL * 20, *[expression] * 10, query]


def memory() -> None:
    rows, sent = [], 0
    with ours() as server:
        worker = psutil.Process(server.process.pid)

        def note(moment: str) -> None:
            rows.append([moment, f"{worker.memory_info().rss / 1e6:.0f}"])

        note("Ready")
        http.get(f"{server.url}/openapi.json", timeout=60).raise_for_status()
        for stage in range(1, STAGES + 1):
            while sent < REQUESTS * stage / STAGES:
                sent += wrk(server, _varied(sent), seconds=4).requests
            note(f"After {sent:,} requests")
    print_table(["One worker", "Resident MB"], rows)


def start() -> None:
    imports, starts = [], []
    for _ in range(5):
        began = time.perf_counter()
        subprocess.run(
            [sys.executable, "-c", f"import {DEPENDENCIES}"], check=True, preexec_fn=on_server_core
        )
        imported = time.perf_counter()
        with ours():
            starts.append(time.perf_counter() - imported)
        imports.append(imported - began)
    figures = [median(imports), median(starts), median(starts) / median(imports)]
    print_table(
        ["Importing the dependencies, s", "Start to ready, s", "Ratio"], [[f"{n:.2f}" for n in figures]]
    )
