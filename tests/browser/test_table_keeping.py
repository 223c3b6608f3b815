"""The table keeps its fight: across reloads and tabs, in files, and through failures."""

import json

import pytest

from tests.browser.playground import expect
from tests.browser.table import Table, hero, rat, saved_table
from tests.server import running

pytestmark = pytest.mark.tools

SCORCH = {"id": "scorch", "name": "Scorch", "damage": [{"amount": 5, "type": "FIRE"}]}
NO_SUCH_FACE = {"events": [], "rolls": [{"sides": 6, "face": 7}], "steps": []}
BAD_FILES = [
    "",
    "null",
    '{"name": "something else"}',
    saved_table(hero())[:-20],
    saved_table(hero(armorClass="high")),
    saved_table(hero(), fight={"encounter": {"turnId": "nobody"}, "log": [], "names": {}}),
    saved_table(hero(), fight={"encounter": {}, "log": [0], "names": {}}, entries=[NO_SUCH_FACE]),
]


@pytest.fixture
def fight(table):
    """The rat is down to 15 hit points."""
    table.start(hero(SCORCH), rat()).choose("Scorch", "Rat")
    expect(table.points("Rat")).to_have_text("15")
    return table


def test_a_reload_keeps_the_fight_its_log_and_undo(fight):
    fight.page.reload()
    expect(fight.points("Rat")).to_have_text("15")
    expect(fight(".log")).to_contain_text("Rat −5")
    fight.idle().click("↶ Undo")
    expect(fight.points("Rat")).to_have_text("20")


def test_a_second_tab_follows_the_first(fight):
    other = fight.page.context.new_page()
    other.goto(fight.page.url)
    other.get_by_role("button", name="End the turn").click()
    expect(fight("h1")).to_have_text("Rat’s turn")


def test_a_saved_file_opens_again_and_that_can_be_undone(fight):
    with fight.page.expect_download() as download:
        fight.click("Save to a file")
    text = download.value.path().read_text(encoding="utf-8")
    fight.click("↶ Undo")
    fight.open_file("\ufeff" + json.dumps(json.loads(text), indent=2).replace("\n", "\r\n"))
    expect(fight.points("Rat")).to_have_text("15")
    expect(fight(".log")).to_contain_text("Rat −5")
    fight.idle().click("↶ Undo")
    expect(fight.points("Rat")).to_have_text("20")


def test_a_bad_file_gets_a_message_and_loses_nothing(fight):
    stored = fight.page.evaluate("localStorage['sudicka.table']")
    for text in BAD_FILES:
        fight.open_file(text)
        expect(fight(".toast h2")).to_have_text("“mine.json” could not be opened")
        fight.click("Close")
    assert fight.page.evaluate("localStorage['sudicka.table']") == stored
    fight.choose("End the turn")
    expect(fight.points("Rat")).to_have_text("15")


def test_a_failed_request_gets_a_message_and_loses_nothing(fight):
    fight.page.route("**/encounter-act", lambda route: route.fulfill(status=429, body="<h1>A proxy</h1>"))
    for failing in (lambda: fight.choose("End the turn"), lambda: fight.click("↶ Undo")):
        failing()
        expect(fight(".toast")).to_contain_text("The service did not answer Nothing is lost.")
    fight.page.reload()
    expect(fight(".stopped")).to_contain_text("The service did not answer")
    fight.page.unroute("**/encounter-act")
    fight.click("Try again")
    expect(fight("h1")).to_have_text("Hana’s turn")
    expect(fight.points("Rat")).to_have_text("15")


def test_a_browser_that_cannot_store_the_table_says_so(fight):
    fight.page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('full'); }; }")
    fight.choose("End the turn")
    expect(fight(".toolbar .notice")).to_contain_text("Save it to a file")
    expect(fight("h1")).to_have_text("Rat’s turn")


def test_a_key_is_asked_for_where_the_service_needs_one(visit):
    key = "the-key-of-the-operator"
    with running(env={"SUDICKA_API_KEYS": key}) as server:
        table = Table(visit(server.url)).open(hero(), rat())
        table(".stopped input").fill(key)
        table.click("Use the key")
        table(".chances").first.wait_for()
        table.click("Roll initiative")
        expect(table("h1")).to_have_text("Hana’s turn")
