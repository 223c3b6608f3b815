"""What holds for any stat block: its limits, and that its creature can fight."""

from copy import deepcopy
from random import Random

import pytest

from schema.jad.monsters.stat_blocks import MAX_MONSTER_BYTES, MAX_TEXT_LENGTH
from tests.client import api
from tests.jad.monsters.samples import HEAD, SLAG_HULK, SWAMP_WYRM, from_text, read

ODD_WORDS = [
    "",
    "0",
    "99",
    "999999",
    "1k0",
    "0k6",
    "99k999",
    "(",
    ")",
    ":",
    ".",
    "\n",
    "1)",
    "nebo",
    "٣",
    "İ",
    "+",
]
ODD_VALUES = [None, True, -1, 0, 10**30, 0.5, "", " ", "x" * 300, [], [[]], [None], {}, {"name": 1}]


def dummy(**more):
    creature = {"id": "dummy", "armorClass": 10, "maxHitPoints": 200, **more}
    return {"creature": creature, "side": "party", "initiative": 1}


def assert_is_refused_or_valid_state(request):
    response = api.rest("jad/stat-block", request)
    assert response.status in (200, 422), request
    if response.status == 200:
        api.result("jad/heal", {"target": response.json["result"]["creature"], "amount": 1})


def test_a_garbled_text_is_refused_or_gives_a_valid_creature():
    random = Random(18)
    for _ in range(100):
        words = SWAMP_WYRM.split(" ")
        for _ in range(12):
            words[random.randrange(60, len(words))] = random.choice(random.choice([ODD_WORDS, words]))
        assert_is_refused_or_valid_state({"text": " ".join(words)})


def test_a_garbled_monster_is_refused_or_gives_a_valid_creature():
    random = Random(18)
    for _ in range(200):
        monster = holder = deepcopy(SLAG_HULK)
        key = random.choice(list(holder))
        while isinstance(holder[key], list | dict) and random.random() < 0.7:
            holder = holder[key]
            key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = random.choice(ODD_VALUES)
        assert_is_refused_or_valid_state({"monster": monster})


@pytest.mark.parametrize(
    ("request_", "rule"),
    [
        ({"text": SWAMP_WYRM.ljust(MAX_TEXT_LENGTH + 1)}, "request.expected-text"),
        ({"monster": {**SLAG_HULK, "desc": "x" * MAX_MONSTER_BYTES}}, "jad.monster-too-large"),
        ({"text": HEAD + "Útoky: " + "Hod: +1, (1;2/4), 1 Bodný. " * 31}, "jad.stat-block-too-rich"),
    ],
    ids=["text", "monster", "actions"],
)
def test_a_block_over_a_limit_is_refused(request_, rule):
    response = api.rest("jad/stat-block", request_)
    assert (response.status, response.json["errors"][0]["rule"]) == (422, rule)


def test_graphql_takes_a_monster_as_json():
    answer, errors = api.graphql("jad/stat-block", {"monster": SLAG_HULK})
    assert (answer["result"], errors) == (read(monster=SLAG_HULK), [])


def test_a_multiattack_and_a_save_after_a_hit_are_played_as_printed():
    lines = """
    Vícenásobný útok: Útočí jednou Tlamou a jednou Žihadlem.
    Žihadlo: +8, 1k4 (2) Bodný a Cíl musí uspět v ZH na ODL se SO 14, jinak utrpí Jedový zásah 2k6 (7).
    """
    wyrm = {"creature": from_text(lines)["creature"], "side": "foes", "initiative": 20}
    encounter = api.result("jad/encounter-start", {"combatants": [wyrm, dummy()]})["encounter"]
    moves = [{"kind": "USE", "actionId": id, "targetIds": ["dummy"]} for id in ("tlama", "zihadlo")]
    faces = [2, 3, 4, 2, 1, 13, 5, 6]
    result = api.result("jad/encounter-act", {"encounter": encounter, "moves": moves, "faces": faces})
    assert result["encounter"]["combatants"][1]["creature"]["hitPoints"] == 200 - (3 + 4 + 5) - 1 - (5 + 6)


def test_a_printed_hold_is_escaped_at_its_dc():
    lines = "Smyčka: +8, 1 Drtivý a Cíl je Zadržený (SO úniku je 15)."
    wyrm = {"creature": from_text(lines)["creature"], "side": "foes", "initiative": 20}
    encounter = api.result("jad/encounter-start", {"combatants": [wyrm, dummy()]})["encounter"]
    moves = [
        {"kind": "USE", "actionId": "smycka", "targetIds": ["dummy"]},
        {"kind": "END_TURN"},
        {"kind": "MANEUVER", "maneuver": "ESCAPE", "targetIds": ["slatinny-san"]},
    ]
    for face, held in ((14, ["RESTRAINED"]), (15, [])):
        result = api.result("jad/encounter-act", {"encounter": encounter, "moves": moves, "faces": [2, face]})
        effects = result["encounter"]["combatants"][1]["creature"]["effects"]
        assert [effect["condition"] for effect in effects if effect["condition"]] == held


def test_a_legend_spends_its_breath_and_its_legendary_actions_in_a_simulation():
    wyrm = {"creature": read(text=SWAMP_WYRM)["creature"], "side": "foes"}
    request = {"combatants": [wyrm, {**dummy(), "count": 3}], "fights": 2, "seed": "saň"}
    spent = api.result("jad/encounter-simulate", request)["combatants"][0]["resources"]
    assert {"dech", "legendarni-akce"} <= {one["id"] for one in spent}
