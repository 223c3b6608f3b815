import pytest
from hypothesis import given

from schema.notation.grammar import parse
from schema.notation.labels import parse_labeled
from schema.refusals import Invalid
from tests.client import api
from tests.dice.expressions import ANY, NOISE

pytestmark = pytest.mark.usefixtures("memory_cap")


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ("2d6", "2k6"),
        ("K20", "1k20"),
        ("k%", "1k100"),
        ("1D%", "1k100"),
        ("1d20+-5", "1k20 + -5"),
        ("+k4", "1k4"),
        ("--3", "3"),
        ("( 1k6+2 )*5", "(1k6 + 2) * 5"),
        ("1k4 – 1 − 2", "1k4 - 1 - 2"),
        ("2k6\u00a0×\u20091\u202f000", "2k6 * 1000"),
        ("\ufeff2 k 6\r\n", "2k6"),
        ("2k6x10", "2k6 * 10"),
        ("2d6 X 10", "2k6 * 10"),
        ("2D20KH", "2k20kh1"),
        ("3d20dldh", "3k20dl1dh1"),
        ("2k6ro≤2", "2k6ro<=2"),
        ("1k8rr=1", "1k8rr1"),
        ("3k6!6", "3k6!"),
        ("1k10!>=9", "1k10!>=9"),
        ("8k6MIN2", "8k6min2"),
        ("1k8 [ oheň – šíp ]+(k4+1)[COLD]", "1k8[oheň – šíp] + (1k4 + 1)[COLD]"),
        ("7 (1k8 + 3)", "1k8 + 3"),
        ("7(1d8+3)", "1k8 + 3"),
        ("8 (1k8 + 3)", "1k8 + 3"),
        ("1 (1k4 − 1)", "1k4 - 1"),
        ("1k6 + 2 (5)", "1k6 + 2"),
        ("2k6(7)", "2k6"),
        ("7 (1k8 + 3) + 3 (1k6)[oheň]", "(1k8 + 3) + (1k6)[oheň]"),
        ("1k6 + 2 (5) + 1k4 (2)", "1k6 + 2 + 1k4"),
        ("7 (1k8 + 3) * 2", "(1k8 + 3) * 2"),
    ],
)
def test_the_canonical_spelling(written, canonical):
    assert parse(written).text == canonical


@pytest.mark.parametrize(
    ("written", "rule", "position"),
    [
        ("", "expected-term", 1),
        ("2k6 + ", "expected-term", 7),
        ("2k", "expected-sides", 3),
        ("k0", "expected-sides", 2),
        ("k10001", "expected-sides", 2),
        ("2k6 3", "expected-operator", 5),
        ("1.5", "expected-operator", 2),
        ("(2k6", "expected-bracket", 5),
        ("2k6ro", "expected-number", 6),
        ("2k6[]", "expected-tag", 4),
        ("4d6k3", "ambiguous-keep", 4),
        ("4d6d1", "ambiguous-drop", 4),
        ("2d6r1", "ambiguous-reroll", 4),
        ("1d20>10", "ambiguous-comparison", 5),
        ("1d6x2", "ambiguous-x", 4),
        ("(" * 31 + "1" + ")" * 31, "too-deep", 32),
        ("2 (1k6 + 3)", "not-average", None),
        ("1k6 + 2 (3)", "not-average", None),
        ("5 (5)", "not-average", None),
        ("5 (2 + 3)", "not-average", None),
        ("3(1k6)", "factor-or-average", None),
        ("d1!", "endless", None),
        ("1k6rr<7", "endless", None),
        ("1k6!>0", "endless", None),
        ("1k6!!", "explodes-twice", None),
        ("1 / 0", "division-by-zero", None),
        ("6 / (1k3 - 2)", "division-by-zero", None),
        ("1001k6", "pool-too-large", None),
        ("2147483648", "too-large", None),
        ("1000k10000 * 1000", "too-large", None),
        ("2000000000[a] * 0 + 2000000000[a] * 0", "too-large", None),
        ("1" + "+1" * 500, "too-long", None),
    ],
)
def test_a_refusal_names_its_cause_and_position(written, rule, position):
    with pytest.raises(Invalid) as refusal:
        parse(written)
    assert (refusal.value.rule, refusal.value.details.get("position")) == (f"dice.{rule}", position)


def test_the_longest_expression_is_accepted_and_accepted_back():
    expression = parse("10" + "+1" * 499)
    assert parse(expression.text).highest == 509


def test_a_game_takes_smaller_totals_than_the_dice_operations():
    assert api.rest("jad/check", {"bonusDice": "1000k101"}).json["errors"][0]["rule"] == "dice.too-large"


@given(ANY | NOISE)
def test_any_text_gives_a_total_within_its_bounds_or_a_422(text):
    response = api.rest("dice/roll", {"expression": text, "seed": "drak"})
    assert response.status in (200, 422)
    if response.status == 200:
        expression = parse_labeled(text).expression
        assert expression.lowest <= response.json["result"]["total"] <= expression.highest
        assert parse(response.json["result"]["expression"]).root == expression.root
