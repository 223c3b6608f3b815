"""Requests a second on one core, beside the rivals, in interleaved rounds."""

from contextlib import ExitStack
from statistics import median

from benchmarks.load import Post, Reading, ours, print_table, rival, wrk
from service.core.registry import OPERATIONS
from tests.client import full_query
from tests.server import Server, http

ROUNDS, SECONDS = 11, 2

# With advantage it misses once in 400 rolls, on two natural ones.
ATTACK = {
    "modifier": 9,
    "advantage": True,
    "damage": [{"amount": "2d6 + 4", "type": "SLASHING"}],
    "target": {
        "id": "ogre",
        "armorClass": 11,
        "hitPoints": 59,
        "maxHitPoints": 59,
        "resistances": [{"type": "SLASHING"}],
    },
    "seed": "s@",
}
QUERY = """query Attack($input: JadAttackRequest!) { jad { attack(input: $input) {
  result { natural total hit critical damageDealt target { id hitPoints maxHitPoints status } }
  seed rolls { purpose sides face kept } steps { rule text } } } }"""

REST: list[Post] = [("/v1/jad/attack", ATTACK)]
GRAPHQL: list[Post] = [("/graphql", {"query": QUERY, "variables": {"input": ATTACK}})]
GRAPHQL_WHOLE: list[Post] = [
    ("/graphql", {"query": full_query("jad/attack"), "variables": {"input": ATTACK}})
]
BATCH: list[Post] = [
    (
        "/v1/batch",
        {"seed": "s@", "requests": [{"operation": "jad/attack", "input": {**ATTACK, "seed": None}}] * 100},
    )
]
MIX: list[Post] = [(f"/v1/{entry.id}", {**entry.example, "seed": "s@"}) for entry in OPERATIONS.values()]


def measure(server: Server, posts: list[Post], seconds: int) -> Reading:
    """Loads the server with wrk, and checks that it answers without errors."""
    reading = wrk(server, posts, seconds)
    # GraphQL and batches fail with a 200, which wrk counts as a success. This also waits out the requests
    # that wrk left behind, which would take the core from the next contender.
    for path, body in posts:
        text = http.post(server.url + path, json=body).raise_for_status().text
        if '"errors"' in text:
            raise RuntimeError(text)
    return reading


def run() -> None:
    with ExitStack() as stack:
        server = stack.enter_context(ours())
        contenders = {
            "Ceiling": (stack.enter_context(rival("ceiling", "/v1/jad/attack")), REST),
            "FastAPI + d20": (stack.enter_context(rival("obvious", "/docs")), REST),
            "REST attack": (server, REST),
            "GraphQL attack": (server, GRAPHQL),
            "GraphQL attack, every field": (server, GRAPHQL_WHOLE),
            "Stock Strawberry": (
                stack.enter_context(rival("stock_strawberry", "/?query={__typename}")),
                GRAPHQL,
            ),
            "Batch of 100 attacks": (server, BATCH),
            f"REST, all {len(MIX)} examples in turn": (server, MIX),
        }
        for contender in contenders.values():
            measure(*contender, seconds=1)
        readings: dict[str, list[Reading]] = {name: [] for name in contenders}
        for _ in range(ROUNDS):
            for name, contender in contenders.items():
                readings[name].append(measure(*contender, SECONDS))

    def middle(name: str, figure: str) -> float:
        return median(getattr(reading, figure) for reading in readings[name])

    def ratio(name: str, other: str, factor: int = 1) -> list[str]:
        ratios = [factor * a.rate / b.rate for a, b in zip(readings[name], readings[other], strict=True)]
        return [f"{name} / {other}", f"{median(ratios):.2f}", f"{min(ratios):.2f} to {max(ratios):.2f}"]

    print_table(
        ["Server", "Requests a second", "p50, ms", "p99, ms"],
        (
            [name, f"{middle(name, 'rate'):,.0f}", f"{middle(name, 'p50'):.1f}", f"{middle(name, 'p99'):.1f}"]
            for name in readings
        ),
    )
    print_table(
        ["Ratio", "Median", "Range"],
        [
            ratio("REST attack", "FastAPI + d20"),
            ratio("REST attack", "Ceiling"),
            ratio("GraphQL attack", "REST attack"),
            ratio("GraphQL attack, every field", "REST attack"),
            ratio("GraphQL attack", "Stock Strawberry"),
            ratio("Batch of 100 attacks", "REST attack", factor=100),
        ],
    )
