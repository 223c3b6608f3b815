"""What the visitor has made stays, through reloads, the history and changes of settings."""

import pytest

from tests.browser.playground import expect

pytestmark = pytest.mark.tools

GOBLIN = {"id": "goblin", "hitPoints": 7, "maxHitPoints": 12}
FELLED = {"damage": [{"amount": 7, "type": "FIRE"}], "target": GOBLIN}


def shelf_options(playground):
    playground.open("jad/heal")
    return playground.field("/target").locator("> .card-head .shelf option").all_text_contents()[1:]


def test_carried_state_and_unsent_edits_survive_a_reload_and_the_history(playground):
    playground.replay("jad/damage", FELLED).carry_into("jad/death-save")
    playground.control("/creature/maxHitPoints").fill("13")

    def expect_the_goblin():
        expect(playground("h1")).to_have_text("Death save")
        expect(playground.control("/creature/id")).to_have_value("goblin")
        expect(playground.control("/creature/maxHitPoints")).to_have_value("13")

    playground.page.reload()
    expect_the_goblin()
    playground.page.go_back()
    expect(playground(".changes h3")).to_have_text("goblin")
    playground.page.go_forward()
    expect_the_goblin()


def test_the_answer_and_later_edits_both_come_back(playground):
    playground.replay("dice/roll", {"expression": "20k20"}).control("/expression").fill("3k4")
    dice = playground.dice()
    playground(".brand").click()
    playground(".welcome").wait_for()
    playground.page.go_back()
    expect(playground(".die title")).to_have_text(dice)
    expect(playground.control("/expression")).to_have_value("3k4")


def test_a_click_on_the_open_menu_entry_changes_nothing(playground):
    playground.replay("jad/check", {"dc": 11}).control("/dc").fill("12")
    address = playground.page.url
    playground(".menu [aria-current]").click()
    assert playground.page.url == address
    expect(playground.control("/dc")).to_have_value("12")


def test_work_that_the_browser_has_dropped_is_not_replaced_in_silence(playground):
    playground.open("jad/check").control("/dc").fill("12")
    playground.page.evaluate("sessionStorage.clear()")
    playground.page.reload()
    expect(playground(".table .notice")).to_contain_text("has not kept")


def test_broken_json_survives_a_change_of_language_and_a_key(visit):
    playground = visit().open("jad/check")
    playground.button("JSON").click()
    playground("textarea").fill('{"dc": 12,, }')
    playground.button("CS").click()
    expect(playground("h1")).to_have_text("Ověření")
    expect(playground("textarea")).to_have_value('{"dc": 12,, }')
    playground(".key-button").click()
    playground(".key input").fill("anything")
    playground(".key input").press("Enter")
    expect(playground(".key-button")).to_be_focused()
    expect(playground("textarea")).to_have_value('{"dc": 12,, }')


def test_a_choice_leaves_the_form_as_it_is(playground):
    playground.replay("drd2/test", {"level": 1, "threat": 3, "faces": [1, 1]}).control("/level").fill("4")
    sent, _ = playground.sending(playground(".choice").click)
    assert sent["level"] == 1
    expect(playground.control("/level")).to_have_value("4")


def test_returned_state_stays_the_newest_and_is_told_from_its_namesake(playground):
    hit = {"damage": [{"amount": 5, "type": "FIRE"}], "target": {"id": "namesake", "maxHitPoints": 40}}
    playground.replay("jad/damage", hit).carry_into("jad/damage")
    playground.roll()
    playground.page.go_back()
    expect(playground(".changes ins")).to_have_text("35")
    playground.replay("jad/damage", hit | {"target": {"id": "namesake", "maxHitPoints": 9}})
    playground.page.reload()
    assert [text for text in shelf_options(playground) if "namesake" in text] == [
        "namesake · Hit points 4/9 (Damage)",
        "namesake · Hit points 30/40 (Damage)",
    ]


def test_the_old_answer_cannot_be_used_while_a_new_one_is_on_its_way(playground):
    hero = {"body": {"limit": 7}, "soul": {"limit": 4}, "influence": {"limit": 5}}
    playground.replay("drd2/test", {"hero": hero, "attribute": "BODY", "threat": 3, "faces": [1, 1]})
    playground.settled()
    held = []
    playground.page.route("**/v1/drd2/test", lambda route: held.append(route), times=1)
    playground(".choice").first.click()
    playground(".carry button").click(force=True)
    expect(playground(".answer[aria-busy] .outcome")).to_be_visible()
    playground.sending(held[0].continue_)
    playground.carry_into("drd2/test")
    assert playground.roll()[0]["hero"]["body"] == {"limit": 7, "free": 7 - 3}
