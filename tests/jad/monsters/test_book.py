"""Stat blocks as the book prints them."""

import re
import textwrap
import unicodedata

import pytest

from tests.client import api
from tests.jad.monsters.samples import (
    HEAD,
    SWAMP_WYRM,
    actions_named,
    damage,
    from_text,
    read,
    routines,
    unread_of,
)
from tests.promises import assert_holds

SAVE = "Cíl musí uspět v ZH na ODL se SO 14, jinak"
BITE = damage("1k6 + 5", "PIERCING")


def test_the_figures_and_defenses_are_those_printed():
    expected = {
        "name": "Slatinný saň",
        "challengeRating": 7,
        "size": "HUGE",
        "abilities": {"strength": 20, "dexterity": 8, "constitution": 18, "intelligence": 6, "charisma": 10},
        "speed": 7,
        "swimSpeed": 9,
        "maxHitPoints": 131,
        "armorClass": 16,
        "proficiencyBonus": 3,
        "immunities": [{"type": "ACID", "unless": []}],
        "conditionImmunities": ["POISONED"],
        "immuneToExhaustion": True,
        "resistances": [
            {"type": "COLD", "unless": []},
            {"type": "PIERCING", "unless": ["MAGICAL", "SILVERED"]},
            {"type": "SLASHING", "unless": ["MAGICAL", "SILVERED"]},
        ],
        "vulnerabilities": [{"type": "RADIANT"}],
    }
    assert_holds(read(text=SWAMP_WYRM)["creature"], expected)


@pytest.mark.parametrize(
    ("operation", "roll", "bonus"),
    [
        ("saving-throw", {"ability": "CONSTITUTION"}, 7),
        ("saving-throw", {"ability": "CHARISMA"}, 2),
        ("saving-throw", {"ability": "DEXTERITY"}, -1),
        ("check", {"skill": "STEALTH"}, 3),
        ("check", {"skill": "PERCEPTION"}, 7),
    ],
)
def test_a_roll_has_the_printed_bonus(operation, roll, bonus):
    creature = read(text=SWAMP_WYRM)["creature"]
    assert (
        api.result(f"jad/{operation}", {"creature": creature, "dc": 10, "faces": [10], **roll})["total"]
        == 10 + bonus
    )


def test_the_printed_saves_outweigh_the_rating_in_the_proficiency_bonus():
    assert from_text("ZH: Odl +9, Mdr +6, Cha +5")["creature"]["proficiencyBonus"] == 5


def test_saves_under_the_label_of_skills_are_still_saves():
    assert from_text("ZD: Odl +7, Vnímání +4")["creature"]["saves"] == ["CONSTITUTION"]


def test_a_legend_has_its_breath_its_legendary_actions_and_its_lair():
    result = read(text=SWAMP_WYRM)
    legendary = {"cost": "FREE", "trigger": "OTHER_TURN_END", "resourceId": "legendarni-akce"}
    expected = {
        "Žíravý dech": {
            "resourceId": "dech",
            "area": {"expectedTargets": 3},
            "range": 5,
            "damage": [damage("6k8", "ACID")],
            "save": {"ability": "DEXTERITY", "dc": 15, "onSuccess": "HALF"},
        },
        "Řev": {
            "oncePerTarget": True,
            "area": {"expectedTargets": 6},
            "save": {"repeats": "TURN_END"},
            "effects": [{"condition": "FRIGHTENED", "until": "OWN_TURN_END", "turns": 10}],
        },
        "Útok spáry": {**legendary, "resourceCost": 1, "damage": [damage("1k10 + 5", "SLASHING")]},
        "Vlna": {**legendary, "resourceCost": 2, "effects": [{"condition": "PRONE"}]},
        "Akce doupěte 2": {
            "trigger": "LAIR",
            "save": {"onSuccess": "NONE"},
            "damage": [damage("2k6", "POISON")],
        },
    }
    for name, action in expected.items():
        assert_holds(actions_named(result, name), [action])
    resources = [
        {"id": "dech", "total": 1, "recovery": "RECHARGE", "rechargeOn": 5},
        {"total": 2, "recovery": "LONG_REST", "passesSave": True},
        {"id": "legendarni-akce", "total": 3, "recovery": "TURN_START"},
    ]
    assert_holds(result["creature"]["resources"], resources)
    assert routines(result) == ["1 rev, 1 tlama, 2 spary"]
    unread = ["Bludný dech", "Vidění ve tmě", "Zápach bahna", "Zadržení dechu", "Akce doupěte 1"]
    assert [part["name"] for part in result["unread"]] == unread


def copied(markdown):
    lines = (line.strip(" |").replace(" | ", "\t") for line in markdown.splitlines() if "---" not in line)
    return "\n".join(re.sub(r"^#+ |^\* |[*_\\]", "", line) for line in lines)


COPIES = {
    "from a page": copied,
    "on one line": lambda text: " ".join(copied(text).split()),
    "a cell to a line": lambda text: copied(text).replace("\t", "\n"),
    "narrow column": lambda text: "\n".join(textwrap.fill(line, 19) for line in copied(text).splitlines()),
    "broken words": lambda text: (
        copied(text).replace("Kyselinový", "Kyse-\nlinový").replace("Tlamou", "Tla\xad\nmou")
    ),
    "no column titles": lambda text: re.sub("Jméno.*", "", copied(text)),
    "bullets": lambda text: re.sub(r"(?m)^ *\* ", "• ", text).replace("*", ""),
    "hyphens": lambda text: text.replace("−", "-").replace("–", "-"),
    "long dashes": lambda text: text.replace("−", "—").replace("–", "—"),
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "hard spaces": lambda text: text.replace(" ", "\xa0"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
}


@pytest.mark.parametrize("copy", COPIES)
def test_every_way_of_copying_gives_the_same_result(copy):
    assert read(text=COPIES[copy](SWAMP_WYRM)) == read(text=SWAMP_WYRM)


@pytest.mark.parametrize(
    ("words", "expected", "unread"),
    [
        (
            "+8, (10/40), 1k6 + 5 (8) Bodný.",
            [{"attack": {"kind": "RANGED"}, "range": 10, "longRange": 40}],
            [],
        ),
        ("+4, na dálku kouz. (9), 3k4 (7) Ohnivý.", [{"attack": {"kind": "RANGED_SPELL"}, "range": 9}], []),
        ("−1, 1 Bodný.", [{"attack": {"bonus": -1}, "damage": [damage("1", "PIERCING")]}], []),
        ("+8, 1k6+5 Bodný plus Chladný 2k4 (5).", [{"damage": [BITE, damage("2k4", "COLD")]}], []),
        ("+8, 1k6 + 5 (8) Bodný (magická Zbraň).", [{"magical": True}], []),
        (
            "+8, (2;3/9), 2k6 + 5 (12) Bodný na blízko nebo 1k6 + 5 (8) na dálku.",
            [
                {"attack": {"kind": "MELEE", "reach": 2}, "damage": [damage("2k6 + 5", "PIERCING")]},
                {"attack": {"kind": "THROWN"}, "range": 3, "longRange": 9, "damage": [BITE]},
            ],
            [],
        ),
        (
            "+8, 1k6 + 5 (8) Bodný, nebo 1k12 (6) v dešti, plus 1k4 (2) Jedový.",
            [{"damage": [BITE, damage("1k4", "POISON")]}],
            ["nebo 1k12 (6) v dešti"],
        ),
        (
            f"+8, 1k6 + 5 (8) Bodný a {SAVE} utrpí Jedový zásah 3k6 (10), při úspěchu polovinu.",
            [
                {
                    "damage": [BITE],
                    "save": {"dc": 14, "onSuccess": "HALF", "damage": [damage("3k6", "POISON")]},
                }
            ],
            [],
        ),
        (
            f"+8, 1k6 + 5 (8) Bodný a {SAVE} je do konce Saňova dalšího Tahu Omráčený.",
            [{"effects": [{"condition": "STUNNED", "until": "SOURCE_TURN_END", "turns": 2}]}],
            [],
        ),
        (
            "+8, 1k6 + 5 (8) Bodný a Velký či menší Cíl je Zadržený (SO úniku je 16).",
            [{"effects": [{"condition": "RESTRAINED", "escapeDc": 16}], "effectsUpToSize": "LARGE"}],
            [],
        ),
    ],
)
def test_an_attack(words, expected, unread):
    result = from_text(f"Zkouška: {words}")
    assert_holds(actions_named(result, "Zkouška"), expected)
    assert unread_of(result, "Zkouška") == unread


@pytest.mark.parametrize(
    "rider",
    [
        f"{SAVE} zezelená.",
        f"{SAVE} je Otrávený.",
        f"{SAVE} je na 1 minutu v Bezvědomí.",
        f"{SAVE} je na 1 minutu Zmámený. Po každé ráně smí hod opakovat.",
        f"{SAVE} utrpí Ohnivý zásah 1k6 (3) za každý svůj hřích.",
        f"{SAVE} utrpí Ohnivý zásah 1k6 (3). Kdo uspěl, toho spálí z poloviny.",
        "Cíl je Sražený, pokud stojí na ledu.",
        "Jedový zásah 2k8 (9), nebo poloviční, když uhne.",
    ],
)
def test_a_rider_that_cannot_be_said_exactly_is_unread_and_the_hit_stands(rider):
    result = from_text(f"Zkouška: +8, 1k6 + 5 (8) Bodný a {rider}")
    assert_holds(actions_named(result, "Zkouška"), [{"damage": [BITE], "save": None, "effects": []}])
    assert unread_of(result, "Zkouška") == [rider]


@pytest.mark.parametrize(
    "lead", ["Každý tvor, který začne Tah do 2 sáhů,", "Spící tvor", "Každý tvor v mlze", "Pod vodou Cíl"]
)
def test_a_save_with_a_precondition_or_no_clear_targets_is_unread(lead):
    words = f"{lead} musí uspět v ZH na ODL se SO 14, jinak utrpí Jedový zásah 2k6 (7)."
    result = from_text(f"Akce: Zkouška: {words}")
    assert (actions_named(result, "Zkouška"), unread_of(result, "Zkouška")) == ([], [words])


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Útočí třikrát Spáry.", ["3 spary"]),
        ("Útočí třikrát Spáry. Místo dvou Útoků Spáry může použít Tlamu.", ["3 spary", "1 spary, 1 tlama"]),
        ("Útočí Tlamou a Spáry. Místo Tlamy může použít Spáry.", ["1 spary, 1 tlama/spary"]),
        (
            "Saň Útočí dvakrát na blízko, nebo třikrát na dálku.",
            ["2 tlama/spary/kosteny-osten", "3 kosteny-osten-vrh"],
        ),
        (
            "Útočí jednou Tlamou a jednou Spáry nebo Ostnem.",
            ["1 tlama, 1 spary/kosteny-osten/kosteny-osten-vrh"],
        ),
        ("Útočí třikrát na blízko (Tlama + 2x Kostěným ostnem).", ["1 tlama, 2 kosteny-osten"]),
        ("Útočí třikrát Spáry, jeden Útok může nahradit Tlamou.", ["2 spary, 1 spary/tlama"]),
        ("Útočí třikrát Spáry. Místo libovolného Útoku může použít Tlamu.", ["3 spary/tlama"]),
        (
            "Útočí dvakrát na blízko, ale jen jednou Tlamou.",
            ["1 spary/kosteny-osten/tlama, 1 spary/kosteny-osten"],
        ),
        (
            "Útočí dvakrát na blízko, vždy jinou Zbraní.",
            ["1 tlama, 1 spary/kosteny-osten", "1 spary, 1 kosteny-osten"],
        ),
    ],
)
def test_a_multiattack(words, expected):
    result = from_text(f"Vícenásobný útok: {words}")
    assert (routines(result), result["unread"]) == (expected, [])


@pytest.mark.parametrize(
    "words",
    ["Útočí dvakrát Spáry a Tlamou.", "Za úplňku Útočí dvakrát Spáry.", "Útočí třikrát: Tlamou a Spáry."],
)
def test_an_unclear_multiattack_is_unread(words):
    result = from_text(f"Vícenásobný útok: {words}")
    assert (routines(result), unread_of(result, "Vícenásobný útok")) == ([], [words])


@pytest.mark.parametrize(
    ("trait", "effect"),
    [
        (
            "Taktika tlupy",
            {"modifiers": [{"rolls": ["ATTACK"], "advantage": True, "when": ["ALLY_BESIDE_TARGET"]}]},
        ),
        ("Magické odolání", {"modifiers": [{"rolls": ["SAVE"], "advantage": True, "when": ["MAGICAL"]}]}),
        ("Magické zbraně", {"damageProperties": ["MAGICAL"]}),
        ("Bystrý sluch", {"modifiers": [{"skills": ["PERCEPTION"], "when": ["NEEDS_HEARING"]}]}),
        ("Citlivost na sluneční světlo", {"modifiers": [{"disadvantage": True, "when": ["SUNLIGHT"]}] * 2}),
        (
            "Hojení: Saň si na začátku svého Tahu obnoví 7 BV, pokud neutrpěl Chladný zásah.",
            {"eachTurn": {"healing": "7", "stoppedBy": ["COLD"], "revives": False}},
        ),
        (
            "Hojení: Na začátku svého Tahu obnoví 7 BV. Zemře, až bude mít 0 BV a neregeneruje se.",
            {"eachTurn": {"healing": "7", "revives": True}},
        ),
    ],
)
def test_a_trait_is_an_effect_with_no_end(trait, effect):
    result = from_text(f"SCH: {trait}")
    assert_holds(
        result, {"creature": {"effects": [{"kind": "CUSTOM", "until": None, **effect}]}, "unread": []}
    )


def test_a_swarm_has_the_defenses_that_the_book_gives_all_swarms():
    creature = from_text("SCH: Hejno.")["creature"]
    assert [one["type"] for one in creature["resistances"]] == ["PIERCING", "BLUDGEONING", "SLASHING"]
    assert len(creature["conditionImmunities"]) == 8


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "SCH: Zkouška: Když se rozběhne 3 sáhy přímo k Cíli a Zasáhne "
            "ho Spáry, Cíl utrpí dodatečný Zásah 2k4.",
            [
                {
                    "trigger": "HITS",
                    "when": ["CHARGING"],
                    "withActionIds": ["spary"],
                    "damage": [damage("2k4", "SLASHING")],
                }
            ],
        ),
        (
            "SCH: Zkouška: Dotyk nebo Zásah zblízka způsobí Chladný zásah 1k4 (2).",
            [{"trigger": "DAMAGED", "automatic": True, "damage": [damage("1k4", "COLD")]}],
        ),
        (
            "SCH: Zkouška: Jako Bonusovou akci může použít Běh nebo Schování se.",
            [{"cost": "BONUS_ACTION", "dash": True}, {"cost": "BONUS_ACTION", "maneuver": "HIDE"}],
        ),
        (
            "Reakce: Zkouška: +4 k OČ proti jednomu Útoku na blízko.",
            [{"cost": "REACTION", "trigger": "ABOUT_TO_BE_HIT", "selfEffects": [{"armorClass": 4}]}],
        ),
        (
            "Akce: Zkouška (2/den): Saň si obnoví 3k8 (13) BV.",
            [{"healing": "3k8", "targets": "SELF", "resourceId": "zkouska"}],
        ),
    ],
)
def test_a_feature_is_an_action(lines, expected):
    result = from_text(lines)
    assert_holds(actions_named(result, "Zkouška"), expected)
    assert result["unread"] == []


def test_words_outside_any_rule_are_reported():
    text = HEAD.replace("\n\n", "\nŽije v rašelině.\n", 1) + "(z kroniky)\nZD: Vaření +3\nOD: Ohnivé v noci"
    unread = {part["text"] for part in read(text=text)["unread"]}
    assert unread == {"Žije v rašelině.", "(z kroniky)", "Vaření +3", "Ohnivé v noci", "17"}
