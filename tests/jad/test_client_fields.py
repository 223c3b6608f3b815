"""A creature's `name` and `data`, which are the client's own."""

import pytest

from tests.client import api

FAVOR = {"kind": "CUSTOM", "name": "Přízeň", "modifiers": [{"rolls": ["CHECK"], "bonus": 2}]}


def test_steps_use_a_creatures_name_and_name_an_effect_that_counts():
    request = {
        "attacker": {"id": "a1", "name": "Bořek"},
        "target": {"id": "x1", "name": "Skřet", "armorClass": 9},
    }
    texts = " ".join(step["text"] for step in api.answer("jad/attack", {**request, "faces": [10]})["steps"])
    assert "Skřet" in texts
    assert "x1" not in texts
    check = {"creature": {"effects": [FAVOR]}, "ability": "WISDOM", "dc": 9, "faces": [5]}
    assert any("Přízeň" in step["text"] for step in api.answer("jad/check", check)["steps"])


@pytest.mark.parametrize(
    "data", ["x" * 2046, {"a": [1.5, None, True]}, 2**63 - 1], ids=["2 KiB", "nested", "64 bits"]
)
def test_data_comes_back_unchanged(data):
    assert api.result("jad/condition", {"creature": {"data": data}})["creature"]["data"] == data


@pytest.mark.parametrize(
    "data", ["x" * 2047, "ř" * 1024, 2**64 + 1], ids=["long", "long in bytes", "65 bits"]
)
def test_data_that_could_not_come_back_is_refused(data):
    response = api.rest("jad/condition", {"creature": {"data": data}})
    assert (response.status, response.json["errors"][0]["pointer"]) == (422, "/creature/data")
