"""A worker's memory over varied requests."""

import psutil

from benchmarks.load import Post, ours, print_table, wrk
from benchmarks.throughput import ATTACK, GRAPHQL, MIX, QUERY

REQUESTS, STAGES = 200_000, 5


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

        note("Ready, with both schemas built")
        for stage in range(1, STAGES + 1):
            while sent < REQUESTS * stage / STAGES:
                sent += wrk(server, _varied(sent), seconds=4).requests
            note(f"After {sent:,} requests")
    print_table(["One worker", "Resident MB"], rows)
