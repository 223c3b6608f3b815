"""The exact arithmetic, against icepool and against rolling every sequence of faces."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from icepool import d

from resolvers.dice import rolls
from resolvers.engine.dice import evaluation, pools
from resolvers.engine.dice.distribution import distribution, work_to_solve
from schema.engine.envelope import Roll, Source
from schema.notation.grammar import parse
from schema.refusals import Invalid
from tests.client import api
from tests.dice import expressions

pytestmark = pytest.mark.usefixtures("memory_cap")


def solved(text):
    weights = distribution(parse(text).root)
    total = sum(weights.values())
    return {value: Fraction(weight, total) for value, weight in weights.items()}


def exploding_pool(sides, count):
    """Explosions add dice to the pool, so a hand is a tuple here."""
    ways = {(sides,) * 21: 1}
    for tops in range(21):
        ways |= {(sides,) * tops + (last,): sides ** (20 - tops) for last in range(1, sides)}
    hand = icepool.Die(ways)
    return icepool.map(lambda *hands: tuple(sorted(sum(hands, ()))), *[hand] * count, star=False)


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("30k20", lambda: 30 @ d(20)),
        ("3k1 + k%", lambda: 3 + d(100)),
        ("(1k6 + 2) * 5 - 1k4", lambda: (d(6) + 2) * 5 - d(4)),
        ("(2k6 - 7) / 2", lambda: (2 @ d(6) - 7) // 2),
        ("8k6 / -1k3", lambda: 8 @ d(6) // -d(3)),
        ("4k6kh3", lambda: d(6).highest(4, 3)),
        ("10k10kl4", lambda: d(10).lowest(10, 4)),
        ("12k6dl2", lambda: d(6).highest(12, 10)),
        ("3d20dldh", lambda: d(20).middle(3)),
        ("2k6ro<=2", lambda: 2 @ d(6).reroll([1, 2], depth=1)),
        ("3k8rr1", lambda: 3 @ d(8).reroll([1], depth=100)),
        ("4k6ro1kh3", lambda: d(6).reroll([1], depth=1).highest(4, 3)),
        ("3k6!", lambda: 3 @ d(6).explode(depth=20)),
        ("2k10!>=9", lambda: 2 @ d(10).explode([9, 10], depth=20)),
        ("8k6min2", lambda: 8 @ d(6).clip(2, None)),
        ("4k6max5kh2", lambda: d(6).clip(None, 5).highest(4, 2)),
        ("2k4!kh2", lambda: exploding_pool(4, 2).map(lambda hand: sum(hand[-2:]), star=False)),
        ("2k4!dl1", lambda: exploding_pool(4, 2).map(lambda hand: sum(hand[1:]), star=False)),
    ],
)
def test_a_distribution_equals_icepools_exactly(text, oracle):
    die = oracle()
    assert solved(text) == {value: die.probability(value) for value in die}


class OutOfFaces(Exception):
    pass


def by_every_sequence(expression):
    """Rolls the expression with the code that really rolls it, once for each sequence of faces."""
    chances, pending = Counter(), [((), Fraction(1))]
    for _ in range(4000):
        if not pending:
            return chances
        faces, chance = pending.pop()
        left = list(faces)

        def total_of(pool, left=left):
            def throw():
                if not left:
                    raise OutOfFaces(pool.sides)
                return Roll(
                    purpose="",
                    actor_id=None,
                    sides=pool.sides,
                    face=left.pop(0),
                    kept=True,
                    source=Source.GIVEN,
                )

            return sum(die.value for die in evaluation.throw_pool(pool, throw) if die.kept)

        try:
            chances[evaluation.evaluate(expression.root, total_of)] += chance
        except OutOfFaces as missing:
            (sides,) = missing.args
            pending += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return None


MODIFIERS = expressions.SELECT | expressions.CLAMP | expressions.REROLL_ONCE | expressions.UNBOUNDED
SMALL_POOLS = expressions.pools(MODIFIERS, st.integers(0, 3), st.integers(2, 3))


@settings(max_examples=200)
@given(
    SMALL_POOLS
    | expressions.expressions(expressions.pools(expressions.SELECT, st.integers(1, 2), st.just(2)))
)
def test_a_distribution_equals_rolling_every_sequence(text):
    with pytest.MonkeyPatch.context() as patch:
        # With the caps at two, the sequences that reach them are few enough to roll.
        patch.setattr(evaluation, "MAX_REROLLS", 2)
        patch.setattr(evaluation, "MAX_EXPLOSIONS", 2)
        patch.setattr(pools, "MAX_EXPLOSIONS", 2)
        try:
            expected = by_every_sequence(parse(text))
        except Invalid:
            expected = None
        assume(expected)
        assert solved(text) == expected


def test_the_summary_of_two_dice():
    result = api.result("dice/odds", {"expression": "2d6", "atLeast": 10})
    assert (result["min"], result["max"], result["mean"], result["probabilityAtLeast"]) == (2, 12, 7, 1 / 6)
    assert result["standardDeviation"] == pytest.approx((35 / 6) ** 0.5)


@pytest.mark.parametrize(
    "text",
    [
        "100k20",
        "1000k6",
        "2k10000",
        "10k10!",
        "20k6rr1",
        "100k6kh10",
        "4k6!kh3",
        "5k10!kh3",
        "4k6kh3ro1",
        "k% * k%",
    ],
)
def test_what_tables_ask_for_is_affordable(text):
    assert work_to_solve(parse(text)) <= rolls.MAX_SOLVING_WORK


@pytest.mark.parametrize(
    "text", ["1000k10000", "1k10000 * 1k10000", "1000k6rr1", "500k100kh250", "50k20!dl5"]
)
def test_what_is_too_costly_is_refused_before_the_work(text, monkeypatch):
    monkeypatch.setattr(rolls, "distribution", None)
    problem = api.rest("dice/odds", {"expression": text}).json
    assert (problem["status"], problem["code"], problem["errors"][0]["pointer"]) == (
        422,
        "TOO_COSTLY",
        "/expression",
    )
