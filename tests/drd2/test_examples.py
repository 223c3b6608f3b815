"""The book's examples outside its conflict. Where it gives only a total, the faces add up to that."""

from tests.client import api
from tests.drd2.cast import CAPTAIN, LUNAK, SOLDIER, STAVRO, TAS, left_with
from tests.promises import assert_holds


def test_stavro_pries_the_chest_open_for_three_resources():
    prying = {"hero": STAVRO, "threat": 3, "skills": ["BRUTE_FORCE"], "faces": [2, 4]}
    rolled = api.result("drd2/test", prying)
    assert_holds(
        rolled, {"bonus": 0, "total": 6, "success": False, "choices": [{"price": 3, "attribute": "BODY"}]}
    )

    paid = api.result("drd2/test", {**prying, "choices": rolled["choices"]})
    assert_holds(paid, {"success": True, "hero": {"body": {"free": 1}}})


def test_stavro_misses_the_trap_out_of_impatience_and_dodges_it():
    stavro = left_with(STAVRO, body=1)
    search = api.result("drd2/test", {"hero": stavro, "attribute": "SOUL", "faces": [3, 4]})
    assert_holds(search, {"total": 7, "success": False, "choices": [{"price": 2, "attribute": "SOUL"}]})

    stavro = api.result("drd2/recover", {"hero": search["hero"], "kind": "TRAIT"})["hero"]
    assert stavro["body"]["free"] == 2

    dodge = {"hero": stavro, "threat": 3, "skills": ["QUICK_FINGERS"]}
    assert_holds(api.result("drd2/challenge", {**dodge, "faces": [4, 4]}), {"total": 10, "success": True})

    # With bad luck his two resources would not have done. Scars come later in the book.
    unlucky = {**dodge, "faces": [1, 1]}
    assert api.refusal("drd2/challenge", {**unlucky, "choices": [{"kind": "PAY"}]}) == "drd2.beyond-means"
    assert_holds(api.result("drd2/challenge", unlucky), {"choices": [{"scar": {"level": 1}}]})


def test_lunak_buys_a_draw_over_the_hat():
    quarrel = {
        "attacker": {"id": "Luňák", "hero": LUNAK, "skills": ["ACTING"]},
        "defenders": [{"id": "Tas", "hero": TAS, "skills": ["INTIMIDATING_PEOPLE"]}],
        "faces": [3, 4, 2, 4],
    }
    rolled = api.result("drd2/contest", quarrel)
    assert_holds(rolled, {"total": 7, "counteractions": [{"natural": 6, "total": 8, "wonRoll": True}]})
    assert_holds(rolled["choices"], [{"actorId": "Luňák", "price": 2, "attribute": "INFLUENCE"}])

    paid = api.result("drd2/contest", {**quarrel, "choices": rolled["choices"]})
    assert_holds(paid, {"outcome": "DRAW", "attacker": {"hero": {"influence": {"free": 2}}}})


def test_stavro_spills_the_silver_before_nine_soldiers():
    chasers = {"hejtman": CAPTAIN, "mladý": SOLDIER, "starý": SOLDIER, "váhavý": SOLDIER}
    greedy = [f"voják {number}" for number in range(1, 6)]
    spill = {
        "attacker": {"id": "Stavro", "hero": STAVRO, "threat": 1, "skills": ["PRETENSE"]},
        "defenders": [
            {"id": name, "enemy": sheet, "attribute": "BODY", "protects": "SELF"}
            for name, sheet in chasers.items()
        ],
        "idle": [{"id": name, "enemy": SOLDIER} for name in greedy],
        "fate": 14,
        "faces": [3, 3, 5, 5, 5, 5, 4, 5, 2, 2],
    }
    rolled = api.result("drd2/area-action", spill)
    assert_holds(rolled, {"total": 8, "affectedIds": ["váhavý"]})
    his = [choice for choice in rolled["choices"] if choice["actorId"] == "Stavro"]
    assert [(choice["targetId"], choice["price"], choice["attribute"]) for choice in his] == [
        *((name, 1, "BODY") for name in ("hejtman", "mladý", "starý")),
        *((name, 1, "INFLUENCE") for name in greedy),
    ]

    paid = api.result("drd2/area-action", {**spill, "choices": his[3:]})
    assert_holds(paid, {"outcome": "PARTIAL", "affectedIds": ["váhavý", *greedy], "fate": 14})
    assert_holds(paid["attacker"]["hero"], {"influence": {"free": 0}, "body": {"free": 4}})
    assert [roll["outcome"] for roll in paid["counteractions"]] == ["SUCCESS"] * 3 + ["FAILURE"]


def test_tas_hurts_his_arm_in_the_rigging_and_stavro_heals_it():
    sore_arm = {"level": 1, "name": "bolavá ruka"}
    tired = left_with(TAS, body=3)
    furling = {"hero": tired, "threat": 5, "skills": ["AGILITY"], "faces": [2, 3]}
    furled = api.result("drd2/test", {**furling, "choices": [{"kind": "PAY", "scar": sore_arm}]})
    assert_holds(furled, {"success": True, "hero": {"body": {"limit": 6, "free": 1}, "scars": [sore_arm]}})
    assert [(entry["currency"], entry["amount"]) for entry in furled["ledger"]] == [
        ("RESOURCES", -2),
        ("SCAR", 3),
        ("SCAR", -3),
    ]
    by_itself = api.result(
        "drd2/scar", {"hero": tired, "scar": {**sore_arm, "attribute": "BODY"}, "price": 5}
    )
    assert by_itself["hero"] == furled["hero"]

    rested = api.result("drd2/recover", {"hero": furled["hero"], "kind": "GOOD_REST"})["hero"]
    assert rested["body"] == {"limit": 6, "free": 6}

    care = {"id": "Tas", "hero": rested, "healer": {"id": "Stavro", "hero": STAVRO}, "faces": [3, 4]}
    rolled = api.result("drd2/heal-scar", care)
    assert_holds(
        rolled, {"bonus": 0, "success": False, "choices": [{"actorId": "Stavro", "attribute": "SOUL"}]}
    )
    healed = api.result("drd2/heal-scar", {**care, "choices": rolled["choices"]})
    assert_holds(healed["hero"], {"body": {"limit": 7, "free": 1}, "scars": []})
    assert healed["healer"]["hero"]["soul"]["free"] == 6 - 2
