"""Requests a second beside release 1.0.0, in interleaved rounds."""

from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.load import Post, ours, print_table
from benchmarks.starting import RELEASE
from benchmarks.throughput import BATCH, GRAPHQL, REST, SECONDS, measure
from tests.compare.recording import request_bodies
from tests.compare.trees import check_out
from tests.server import Server, http

ROUNDS = 15


def run() -> None:
    with TemporaryDirectory() as folder, ours(check_out(RELEASE, folder) / "sudicka") as then, ours() as now:
        workloads = {
            "An attack over REST": REST,
            "An attack over GraphQL": GRAPHQL,
            "A batch of 100 attacks": BATCH,
            "The examples of 1.0.0 in turn": _examples_of(then),
        }
        rows = [[name, *_ratio(now, then, posts)] for name, posts in workloads.items()]
    print_table(["Requests", "Rate now, to that of 1.0.0", "Range"], rows)


def _examples_of(server: Server) -> list[Post]:
    bodies = request_bodies(http.get(f"{server.url}/openapi.json").json())
    return [(f"/v1/{name}", {**body["example"], "seed": "s@"}) for name, body in bodies.items()]


def _ratio(now: Server, then: Server, posts: list[Post]) -> list[str]:
    """The median and the range of the rounds' ratios. A first round warms both servers up."""
    rounds = [[measure(one, posts, SECONDS).rate for one in (now, then)] for _ in range(1 + ROUNDS)]
    ratios = [new / old for new, old in rounds[1:]]
    return [f"{median(ratios):.2f}", f"{min(ratios):.2f} to {max(ratios):.2f}"]
