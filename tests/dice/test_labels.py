import pytest
from hypothesis import given

from schema.notation.grammar import parse
from schema.notation.labels import LabeledRoll, parse_labeled
from schema.refusals import Invalid
from tests.dice.expressions import ANY, NOISE

pytestmark = pytest.mark.usefixtures("memory_cap")

# Many of these begin as a modifier, a die, a multiplication or a word for advantage does.
LABELS = [
    *["dodge", "dlouhý meč", "kletba", "klíč", "khopesh", "rozhled", "rok", "minotaur", "maximální úsilí"],
    *["xorn", "kouzlo", "drtivé", "dmg", "do hlavy", "ke dveřím", "k útoku", "s mečem", "to hit", "krk"],
    *["keep watch", "drop the rope", "reroll", "adventure", "disarm", "disguise", "východ", "nehoda"],
    *["take advantage of cover", "DC 15", "vs AC 15", "ork 2", "two-handed", "attack #2", "(útok)", "„Aha“"],
    *[
        "🔥",
        "a<b>c",
        "Útok [meč]",
        "обман",
        "nejvyšší kněz",
        "high elf",
        "bez zbraně",
        "výhodný obchod",
        "vyhnout se",
    ],
]


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize("notation", ["1d20", "1d20 + 6", "4k6 kh3", "2k20kh", "1k8[sečné zranění]"])
def test_words_after_a_roll_are_its_label(notation, label):
    assert parse_labeled(f"{notation} {label}") == LabeledRoll(parse(notation), label)


@pytest.mark.parametrize(
    ("text", "expression", "label", "advantage"),
    [
        ("k20#1k6 + 2", "1k20", "1k6 + 2", None),
        ("k20 # výhoda", "1k20", "výhoda", None),
        ("k20 útok\u00a0mečem\r\nzdola", "1k20", "útok mečem zdola", None),
        ("k20 #", "1k20", None, None),
        ("5 # pevně", "5", "pevně", None),
        ("1k6[#1] # x", "1k6[#1]", "x", None),
        ("k20 + 5, útok", "1k20 + 5", "útok", None),
        ("\ufeffk20\u00a0ro\u0301ba\r\n", "1k20", "róba", None),
        ("2k6 × 1 000 zlatých", "2k6 * 1000", "zlatých", None),
        ("7 (1k8 + 3) sečné", "1k8 + 3", "sečné", None),
        ("k20 VYHODA", "1k20", None, True),
        ("k20 vy\u0301hoda útok", "1k20", "útok", True),
        ("k20 Advantage, stealth", "1k20", "stealth", True),
        ("k20 (adv)", "1k20", None, True),
        ("k20 adv# 2. útok", "1k20", "2. útok", True),
        ("k20 s výhodou na skřeta", "1k20", "na skřeta", True),
        ("k20 nevýhoda", "1k20", None, False),
        ("k20 ve výhodě útok", "1k20", "útok", True),
        ("k20 v nevýhodě", "1k20", None, False),
        ("k20 dis", "1k20", None, False),
        ("k20 with disadvantage", "1k20", None, False),
    ],
)
def test_a_roll_as_a_player_types_it(text, expression, label, advantage):
    roll = parse_labeled(text)
    assert (roll.expression.text, roll.label, roll.advantage) == (expression, label, advantage)


MISTYPED = [
    *[
        "1d6 1d20",
        "1d6 d20",
        "1d20 5",
        "1d20útok",
        "1d20 + útok",
        "1d20 - str",
        "útok 1d20",
        "2 l6",
        "2 meče",
    ],
    *["4d6 kj3", "4d6 kj 3", "2d20 kj", "2d20 hk", "2d20 khh", "4k6 khš", "4d6 k", "4d6 e 6", "2d6 mni 2"],
    *[
        "4d6 keep3",
        "4d6 keep 3",
        "4d6 drop lowest",
        "4d6 drop the lowest",
        "2d6 reroll 1",
        "1d8 max",
        "2d6 ro",
    ],
    *["1k20 plus 5", "2k6 krát dva", "1k6 x útok", "1d20 attack x2", "1d20 a 1d4", "1d20 and 5", "1k20 ➕ 5"],
    *["1d20 attack +5", "1d20 útok – 2", "1d20 útok 2k6", "1d8 fire plus 2", "1d20 hit > 10", "1d20 do 1k6"],
    *[
        "k20 výhda",
        "k20 výhodu",
        "k20 advantge",
        "k20 disadv",
        "k20 avd",
        "k20 s vyhodu",
        "k20 útok s výhodou",
    ],
    *[
        "k20 stealth adv",
        "k20 adv dis",
        "4d6 best 3",
        "3d6 exploding",
        "k20 nevýh",
        "2k6 ½",
        "k20 útok s výhodou na skřeta",
        "k20 adv dis útok",
        "k20 adv +5",
        "k20 adv 5",
        "k20 adv+5",
        "k20 adv kh",
    ],
    *["k20 útok v nevýhodě", "k20 s nevýh.", "k20 útok mám výhodu", "k20 dvakrát"],
    *["4k6 bez nejnižší", "4k6 nejvyšší tři", "2k20 nejvyšší", "2d20 highest"],
    *["1k20 + 5 100 zlatých", "1k20 + 5 kh", "k20 " + "a" * 1000],
]


@pytest.mark.parametrize("text", MISTYPED, ids=lambda text: text[:30])
def test_what_could_be_a_mistyped_roll_is_refused(text):
    with pytest.raises(Invalid):
        parse_labeled(text)


def test_an_unclear_label_is_refused_at_its_position():
    with pytest.raises(Invalid) as refusal:
        parse_labeled("4d6 kj3")
    assert (refusal.value.rule, refusal.value.details) == ("dice.unclear-label", {"position": 5})


@given(ANY | NOISE)
def test_no_part_of_a_valid_expression_is_taken_for_a_label(text):
    try:
        expected = LabeledRoll(parse(text))
    except Invalid:
        return
    assert parse_labeled(text) == expected
