"""Writing a request: the form, raw JSON, and faults at their fields."""

import json

import pytest

from tests.browser.playground import expect

pytestmark = pytest.mark.tools


def test_the_example_is_on_show_with_its_help_and_the_rest_is_folded(playground):
    playground.open("jad/check")
    expect(playground.control("/modifier")).to_have_value("5")
    expect(playground.control("/advantage")).to_be_checked()
    assert playground.field("/dc").locator(".help").inner_text()
    expect(playground.control("/skill")).to_be_hidden()
    playground.unfold()
    expect(playground.control("/skill")).to_be_visible()


def test_each_kind_of_control_writes_its_value(playground):
    playground.open("jad/check").unfold()
    playground.control("/modifier").fill("−2")
    playground.control("/dc").fill("")
    playground.control("/advantage").uncheck()
    playground.control("/seed").fill("007")
    playground.control("/skill").select_option("STEALTH")
    playground.control("/bonusDice").fill("1k4")
    playground.control("/faces").fill("17 k4:3")
    playground.field("/creature").get_by_text("+ Add").click()
    playground.control("/creature/level").fill("3")

    sent, answer = playground.roll()
    assert sent == {
        "modifier": -2,
        "seed": "007",
        "skill": "STEALTH",
        "bonusDice": "1k4",
        "faces": [17, "k4:3"],
        "creature": {"level": 3},
    }
    assert answer["result"]["total"] == 17 + 3 - 2


def test_a_list_of_records_shrinks_and_grows(playground):
    parts = [{"amount": 1, "type": "FIRE"}, {"amount": 2, "type": "COLD"}]
    playground.replay("jad/damage", {"damage": parts, "target": {}})
    playground.field("/damage/0").locator("> .remove").click()
    playground.field("/damage").locator("> .row > .add").click()
    playground.page.keyboard.type("4")
    playground.control("/damage/1/type").select_option("ACID")
    assert playground.roll()[0]["damage"] == [parts[1], {"amount": 4, "type": "ACID"}]


def test_an_optional_list_that_is_emptied_is_left_out(playground):
    playground.replay("jad/check", {"odds": ["total"]}).button("Remove: Odds 1").click()
    assert playground.roll()[0] == {}


def test_the_form_and_raw_json_edit_one_request(playground):
    playground.open("jad/check").control("/dc").fill("11")
    playground.button("JSON").click()
    assert json.loads(playground("textarea").input_value())["dc"] == 11
    playground("textarea").fill('{"dc": 12, "skill": "STEALTH"}')
    playground.button("Form").click()
    expect(playground.control("/skill")).to_be_visible()
    assert playground.roll()[0] == {"dc": 12, "skill": "STEALTH"}


@pytest.mark.parametrize("text", ['{"dc": ', "[1]", "null"])
def test_json_that_is_no_request_is_kept_and_explained(playground, text):
    playground.open("jad/check").button("JSON").click()
    playground("textarea").fill(text)
    playground.button("Form").click()
    expect(playground(".fault")).to_contain_text("not valid JSON")
    expect(playground("textarea")).to_have_value(text)
    expect(playground.button("JSON")).to_have_attribute("aria-pressed", "true")


def test_a_seed_too_long_for_javascript_keeps_its_digits(playground):
    playground.replay("dice/roll", {"expression": "k20", "seed": 2**63 + 1})
    assert json.loads(playground.listings("JSON")[0])["seed"] == str(2**63 + 1)


def test_a_fault_shows_at_its_field_until_it_is_mended(playground):
    playground.open("jad/check").control("/modifier").fill("five")
    _, problem = playground.roll()
    expect(playground.field("/modifier").locator(".fault")).to_have_text(problem["errors"][0]["detail"])
    expect(playground.control("/modifier")).to_be_focused()
    expect(playground.control("/modifier")).to_have_attribute("aria-invalid", "true")
    playground.control("/modifier").fill("5")
    playground.roll()
    expect(playground(".fault, [aria-invalid]")).to_have_count(0)


def test_a_fault_unfolds_what_hides_it(playground):
    playground.replay("jad/check", {"creature": {"abilities": {"wisdom": 1000}}})
    expect(playground.field("/creature/abilities/wisdom").locator(".fault")).to_be_visible()


def test_unknown_fields_and_wrong_types_are_shown_so_that_they_can_be_mended(playground):
    playground.replay("jad/check", {"modifer": 1, "creature": [1], "faces": {"a": 1}, "skill": "JUGGLING"})
    for pointer in ("/modifer", "/creature", "/faces", "/skill"):
        expect(playground.field(pointer).locator(".fault")).to_be_visible()
    for pointer in ("/modifer", "/creature", "/faces"):
        playground.control(pointer).fill("")
    playground.control("/skill").select_option("")
    assert playground.roll()[0] == {}
