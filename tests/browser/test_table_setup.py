"""Setting a fight up at the table, and seeing how hard it is."""

import pytest

from tests.browser.playground import expect
from tests.browser.table import Table, hero, rat

pytestmark = pytest.mark.tools


def test_the_two_pages_link_to_each_other_and_the_sample_follows_the_language(table):
    table.page.goto(table.url)
    table.page.get_by_role("link", name="Play a fight at the table").click()
    expect(table.card("Mossback")).to_be_visible()
    table.click("CS")
    expect(table.card("Mechohřbet")).to_be_visible()
    table.page.get_by_role("link", name="Hřiště", exact=True).click()
    expect(table(".welcome")).to_be_visible()


def test_a_stat_block_shows_what_was_and_was_not_read(table):
    table.open(hero(), rat()).button("+ Add a combatant").last.click()
    table("dialog textarea").fill("<b>no monster</b>")
    table.click("Read it")
    expect(table("dialog .problem")).to_be_visible()
    expect(table("dialog textarea")).to_have_value("<b>no monster</b>")

    table.click("Paste an example", "Read it")
    expect(table(".action-list > div")).to_have_text(["Studený plamínek +5 to hit · 2d6 + 3 cold"])
    expect(table(".not-read dt")).to_have_text(["Svádění z cesty"])
    table.field("Count").fill("2")
    table.click("Add to the fight")
    expect(table.card("Bludička z močálu × 2")).to_contain_text("Left to you: Svádění z cesty")


def test_a_long_stat_block_keeps_its_button_in_sight_and_says_what_was_read_in_part(visit):
    visitor = visit(viewport={"width": 390, "height": 640})
    table = Table(visitor).open(hero(), rat())
    table.button("+ Add a combatant").last.click()
    block = table.click("Paste an example")("dialog textarea").input_value()
    block = block.replace("Chladný;", "Chladný; Cíl se pak celý den bojí vody.")
    table("dialog textarea").fill(block + " A zase znovu." * 80)
    table.click("Read it")
    assert visitor.is_uncovered(".joining .roll")
    table.click("Add to the fight")
    expect(table(".unread")).to_have_text("Left to you: Studený plamínek (in part), Svádění z cesty")


def test_the_editor_shows_an_empty_record_and_names_the_exceptions_of_a_resistance(table):
    blast = {"id": "blast", "name": "Blast", "damage": [{"amount": 1, "type": "FIRE"}], "area": {}}
    resistances = [{"type": "PIERCING", "unless": ["MAGICAL"]}]
    table.open(hero(blast, resistances=resistances), rat()).click("Edit: Hana")
    table('[data-pointer="/creature/actions/1"] > summary').click()
    expect(table('[data-pointer="/creature/actions/1/area"]')).to_be_visible()
    expect(table('[data-pointer="/creature/resistances/0"] .gist')).to_have_text("piercing · Unless: Magical")


def test_combatants_are_copied_edited_and_removed(table):
    table.open(hero(), rat()).click("Copy: Rat", "Edit: Rat 2")
    table.control("/creature/name").fill("King rat")
    table.control("/creature/maxHitPoints").fill("0")
    table.click("Save")
    expect(table.control("/creature/maxHitPoints")).to_have_attribute("aria-invalid", "true")
    table.control("/creature/maxHitPoints").fill("33")
    table.click("Save", "Remove: Rat")
    assert table.names() == ["Hana", "King rat"]
    expect(table.card("King rat")).to_contain_text("33 HP")

    table.click("Remove: King rat")
    expect(table.button("Roll initiative")).to_be_disabled()
    table.click("↶ Undo")
    assert table.names() == ["Hana", "King rat"]


def test_the_rules_the_ambush_and_who_is_played_go_into_the_fight(table):
    table.open(hero(), rat()).click("Optional rules")
    table.control("/averageDamage").check()
    table.click("Save")(".rules select").select_option("Party")
    table.card("Rat").get_by_label("The service plays it").check()
    with table.page.expect_request("**/encounter-start") as start:
        table.click("Roll initiative")
    request = start.value.post_data_json
    assert (request["rules"], request["ambush"]) == ({"averageDamage": True}, {"side": "Party"})
    assert [one["auto"] for one in request["combatants"]] == [False, True]


def test_the_books_estimate_stands_beside_the_simulated_chances(table):
    table.open(hero(), rat(actions=[], maxHitPoints=1, conditions=["PARALYZED"]))
    expect(table(".grade strong")).to_have_text("Deadly foes")
    expect(table(".run .count")).to_have_text("Fights played: 40")
    expect(table(".wins b")).to_have_text(["100%", "0%"])
    expect(table(".falls dt, .falls b")).to_have_text(["Hana", "0%"])


def test_the_difficulty_is_asked_for_again_after_a_failure(table):
    table.page.route("**/encounter-*", lambda route: route.fulfill(status=429, json={"title": "Slow down"}))
    table.open(hero(), rat())
    expect(table(".difficulty .problem h2")).to_have_text(["Slow down"] * 2)
    table.page.unroute("**/encounter-*")
    table.click("Try again")
    expect(table(".grade strong")).to_have_text("Deadly foes")
    expect(table(".run .count")).to_have_text("Fights played: 40")


def test_the_charts_sharpen_with_more_fights_until_they_are_stopped(table):
    table.open(hero(), rat(actions=[], maxHitPoints=1, conditions=["PARALYZED"]))
    bar = table(".wins .chance").first
    # With n wins of n, Wilson's interval starts at n / (n + 1.96²).
    expect(bar).to_have_attribute("title", "91.2% … 100%")
    held = []
    table.page.route(
        "**/encounter-simulate",
        lambda route: (
            route.continue_() if route.request.post_data_json["firstFight"] < 120 else held.append(route)
        ),
    )
    table.click("Play 1,000 more")
    expect(bar).to_have_attribute("title", "96.9% … 100%")
    expect(table("progress")).to_have_attribute("value", "120")
    table.click("Stop")
    with table.page.expect_response("**/encounter-simulate"):
        held[0].continue_()
    expect(table("progress")).to_be_hidden()
    expect(table(".run .count")).to_have_text("Fights played: 120")


def test_the_chances_of_a_running_fight_are_shown(table):
    table.start(hero(), rat(actions=[], maxHitPoints=1, conditions=["PARALYZED"])).click("Chances from here")
    expect(table("dialog .wins b")).to_have_text(["100%", "0%"])
