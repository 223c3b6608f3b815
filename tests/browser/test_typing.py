"""Numbers, real dice and JSON, as people type them."""

import pytest

from tests.browser.playground import expect

pytestmark = pytest.mark.tools

READ = """async ([language, integer, texts]) => {
  const { readNumber } = await import("./playground/scripts/numbers.js");
  return texts.map((text) => readNumber(text, language, { integer }));
}"""
ALWAYS = {"1 000": 1000, "1\u00a0000": 1000, " 7 ": 7, "− 2": -2, "1,5": 1.5, "1.5": 1.5, "0.125": 0.125}
ALWAYS |= {"1,234.5": 1234.5, "1.234,5": 1234.5, "1 5": "1 5", "1,00,0": "1,00,0", "1e3": "1e3"}


@pytest.mark.parametrize(
    ("language", "integer", "numbers"),
    [
        ("en", False, {"1,000": 1000, "1,500": 1500, "1.500": 1.5}),
        ("cs", False, {"1.000": 1000, "1.500": 1500, "1,500": 1.5}),
        ("cs", True, {"1.000": 1000, "1,000": 1000}),
    ],
)
def test_numbers_are_read_as_the_language_writes_them(playground, language, integer, numbers):
    expected = ALWAYS | numbers
    read = playground.go("").page.evaluate(READ, [language, integer, [*expected]])
    assert dict(zip(expected, read, strict=True)) == expected


def test_a_grouped_number_is_sent_whole_and_two_numbers_are_refused(playground):
    playground.open("jad/crafting").control("/price").fill("1,500")
    assert playground.roll()[0]["price"] == 1500
    playground.control("/price").fill("1 5")
    playground.roll()
    expect(playground.field("/price").locator(".fault")).to_be_visible()


def test_a_stat_block_is_edited_with_its_line_breaks(playground):
    text = playground.open("jad/stat-block").control("/text").input_value()
    playground.control("/text").fill(text + "\n")
    request, answer = playground.roll()
    assert request["text"] == text + "\n"
    assert answer["result"]["creature"]["actions"]


def test_every_roll_of_an_example_has_a_new_seed(playground):
    playground.open("dice/roll")
    assert playground.roll()[1]["seed"] != playground.roll()[1]["seed"]
    expect(playground.button("Roll new dice")).to_be_hidden()


@pytest.mark.parametrize(
    ("text", "faces"),
    [("17 ", [17]), ("03", [3]), ("3 17", [3, 17]), ('"k6:4"', ["k6:4"]), ("[3, d6 : 4]", [3, "d6:4"])],
)
def test_real_dice_are_typed_in_one_line_that_is_on_show(playground, text, faces):
    playground.open("jad/check").control("/faces").fill(text)
    sent, answer = playground.roll()
    assert (sent["faces"], "result" in answer) == (faces, True)


def test_dice_that_the_seed_added_to_real_ones_are_pointed_out(playground):
    playground.replay("dice/roll", {"expression": "3k6", "faces": [4]})
    expect(playground(".die.seeded")).to_have_count(2)
    expect(playground(".notice.seeded")).to_contain_text("2d6")
    playground.replay("dice/roll", {"expression": "3k6"})
    expect(playground(".seeded")).to_have_count(0)


def test_a_cards_heading_follows_its_dropdown_at_once(playground):
    playground.open("jad/attack").control("/damage/0/type").select_option("FIRE")
    expect(playground.field("/damage/0").locator(".gist")).to_contain_text("fire")


def test_a_new_resistance_starts_with_a_type_of_damage(playground):
    playground.open("jad/damage").unfold("/target")
    playground.field("/target/resistances").get_by_text("+ Add").click()
    [resistance] = playground.roll()[0]["target"]["resistances"]
    assert resistance.keys() == {"type"}


def test_each_fault_goes_as_its_field_is_mended(playground):
    playground.replay("jad/check", {"modifier": "five", "dc": "hard"})
    expect(playground(".problem li")).to_have_count(2)
    playground.control("/modifier").fill("5")
    expect(playground(".problem li code")).to_have_text(["/dc"])
    expect(playground(".fault")).to_have_count(1)
    playground.button("Back to the example").click()
    expect(playground(".fault, [aria-invalid], .problem")).to_have_count(0)


def test_the_message_about_broken_json_goes_when_typing_goes_on(playground):
    playground.open("jad/check").button("JSON").click()
    playground("textarea").fill("{")
    playground(".actions .roll").click()
    expect(playground(".fault")).to_be_visible()
    playground("textarea").fill("{}")
    expect(playground(".fault, [aria-invalid]")).to_have_count(0)


def test_a_field_of_any_json_is_edited_as_text_and_not_sent_while_it_is_broken(playground):
    playground.replay("jad/heal", {"target": {"maxHitPoints": 5, "data": [{"a": None}]}, "amount": 1})
    expect(playground.control("/target/data")).to_have_value('[{"a": null}]')
    playground.control("/target/data").fill('{"b": [1, 2')
    playground(".actions .roll").click()
    expect(playground.field("/target/data").locator(".fault")).to_contain_text("not valid JSON")
    playground.control("/target/data").fill('{"b": [1, {}]}')
    playground.roll()
    assert playground.carry_into("jad/check").roll()[0]["creature"]["data"] == {"b": [1, {}]}


def test_a_deeply_nested_record_is_built_in_the_form(playground):
    playground.replay("jad/heal", {"target": {"maxHitPoints": 5}, "amount": 1}).unfold("/target")
    playground.field("/target/actions").get_by_text("+ Add").click()
    playground.control("/target/actions/0/id").fill("bite")
    playground.control("/target/actions/0/name").fill("Bite")
    playground.unfold("/target/actions/0")
    playground.field("/target/actions/0/damage").get_by_text("+ Add").click()
    playground.control("/target/actions/0/damage/0/amount").fill("1k6")
    [action] = playground.roll()[1]["result"]["target"]["actions"]
    assert (action["id"], action["damage"][0]["amount"]) == ("bite", "1k6")
