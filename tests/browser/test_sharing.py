"""Taking a call away: curl, links and GraphiQL. And what may come in by a link."""

import json
import subprocess
from pathlib import Path
from urllib.parse import urlencode

import pytest

from service.graphql.graphiql import CDN, FILES
from tests.browser.playground import expect

pytestmark = pytest.mark.tools

PACKAGES = Path(__file__).with_name("node_modules")
MARKUP = "<img src=x onerror=alert(1)><b>'$HOME\""
HIT = {"damage": [{"amount": "2k6", "type": "FIRE"}], "target": {"id": MARKUP, "maxHitPoints": 30}}


def test_the_copied_curl_gets_the_same_answer(visit):
    playground = visit(permissions=["clipboard-read", "clipboard-write"]).replay("jad/damage", HIT)
    playground.button("Copy: curl").click()
    expect(playground(".listing [role=status]")).to_have_text("Copied.")
    command = playground.page.evaluate("navigator.clipboard.readText()")
    printed = subprocess.run(["sh", "-c", f"{command} --noproxy '*'"], capture_output=True, check=True).stdout
    assert json.loads(printed) == json.loads(playground.listings("JSON")[0])


def test_a_shared_link_replays_a_roll_that_had_no_seed(playground, visit):
    playground.replay("dice/roll", {"expression": "20k20"})
    friend = visit()
    friend.page.goto(playground.listings("Share")[0])
    expect(friend(".outcome")).to_be_visible()
    assert friend.dice() == playground.dice()


@pytest.mark.parametrize(
    ("fragment", "shown"),
    [
        (f"jad/damage?{urlencode({'request': json.dumps(HIT)})}", ".steps"),
        (f"jad/damage?{urlencode({'request': json.dumps({MARKUP: MARKUP, '__proto__': {}})})}", ".problem"),
        (f"jad/check?{urlencode({'request': json.dumps({'skill': MARKUP})})}", ".form"),
    ],
    ids=["an id", "a field's name", "a term"],
)
def test_markup_in_a_link_stays_text(playground, fragment, shown):
    expect(playground.go(fragment)(shown)).to_contain_text(MARKUP)
    expect(playground("main img, main b")).to_have_count(0)


@pytest.mark.parametrize(
    ("fragment", "notice"),
    [("jad/check?request=%7B%zz", "could not be read"), ("<b>constructor", "no operation")],
)
def test_a_broken_link_says_so(playground, fragment, notice):
    expect(playground.go(fragment)(".notice")).to_contain_text(notice)
    expect(playground("main b")).to_have_count(0)


@pytest.fixture
def offline(visit):
    """A visitor whose CDN is the npm packages. The page's hashes hold them to be the same files."""
    playground = visit()
    for file in FILES:
        package, _, rest = file.rpartition("@")
        path = PACKAGES / package / rest.partition("/")[2]
        playground.stand_ins.add(CDN + file)
        playground.page.context.route(
            CDN + file,
            lambda route, _, path=path: route.fulfill(
                path=path, headers={"access-control-allow-origin": "*"}
            ),
        )
    return playground


def run_in_graphiql(page):
    with page.expect_response(
        lambda response: "Introspection" not in (response.request.post_data or "Introspection")
    ) as waiting:
        page.locator(".graphiql-execute-button").click()
    expect(page.locator(".result-window")).to_contain_text('"result"')
    return waiting.value.json()


def test_graphiql_opens_with_a_query_that_works(offline):
    offline.page.goto(f"{offline.url}/graphql")
    assert run_in_graphiql(offline.page)["data"]["dice"]["roll"]["result"] == {"total": 2 + 4 + 3}
    offline.page.get_by_label("Show Documentation Explorer").click()
    expect(offline(".graphiql-doc-explorer")).to_contain_text("Mutation")


@pytest.mark.parametrize(("parts", "mark"), [(1, "?"), (20, "#")], ids=["short", "too long for a proxy"])
def test_a_call_opens_in_graphiql(offline, parts, mark):
    expression = " + ".join(["1k6[" + "ř" * 30 + "]"] * parts)
    offline.replay("dice/roll", {"expression": expression, "seed": "ř" * 10 * parts})
    answer = json.loads(offline.listings("JSON")[0])
    with offline.page.context.expect_page() as opened:
        offline.page.get_by_role("link", name="Open in GraphiQL").click()
    assert run_in_graphiql(opened.value)["data"]["dice"]["roll"] == answer
    assert f"/graphql{mark}query=" in opened.value.url
