"""The page itself: search, languages, themes, the keyboard, a phone and an API key."""

import pytest

from service.core.registry import OPERATIONS
from tests.browser.playground import expect
from tests.server import running

pytestmark = pytest.mark.tools

KEY = "a-key-for-the-playground"


def test_the_first_page_links_to_every_operation(playground):
    expect(playground.go("")(".game a")).to_have_count(len(OPERATIONS))


def test_a_large_game_is_listed_by_topic(playground):
    combat = playground.go("")(".game .topic").filter(has=playground('a[href$="#jad/attack"]'))
    expect(combat.locator("h3")).to_have_text("Combat")
    playground(".menu input").fill("combat")
    expect(playground('.menu a[href$="#jad/heal"]')).to_be_visible()


@pytest.mark.parametrize("query", ["HOD KOSTKAMI", "kóstkami", "roll dice", "dice/roll"])
def test_search_finds_an_operation_by_any_of_its_names(playground, query):
    playground.go("")(".menu input").fill(query)
    expect(playground('.menu a[href$="#dice/roll"]')).to_be_visible()
    expect(playground('.menu a[href$="#jad/check"]')).to_have_count(0)


@pytest.mark.parametrize(
    ("query", "operation"), [("attack", "jad/attack"), ("utok", "jad/attack"), ("roll", "dice/roll")]
)
def test_enter_opens_the_closest_name(playground, query, operation):
    playground.go("")(".menu input").fill(query)
    playground(".menu input").press("Enter")
    expect(playground(".kicker code")).to_have_text(f"POST /v1/{operation}")


@pytest.mark.parametrize(
    ("query", "operation"),
    [
        ("carouse", "jad/carousing"),
        ("d20", "jad/check"),
        ("k20", "jad/check"),
        ("/v1/jad/attack", "jad/attack"),
        ("POST /v1/jad/attack", "jad/attack"),
        ("save", "jad/saving-throw"),
    ],
)
def test_search_knows_other_forms_of_a_word_routes_and_descriptions(playground, query, operation):
    playground.go("")(".menu input").fill(query)
    expect(playground(f'.menu a[href$="#{operation}"]')).to_be_visible()


def test_a_roll_needs_only_the_keyboard(playground):
    keyboard = playground.open("jad/check").page.keyboard
    keyboard.press("/")
    keyboard.type("pravdepodobnosti vyrazu")
    keyboard.press("Enter")
    expect(playground("h1:focus")).to_have_text("Odds of an expression")
    for _ in ("Form", "JSON", "Back to the example", "Expression"):
        keyboard.press("Tab")
    keyboard.type("3k4")
    sent, _ = playground.sending(lambda: keyboard.press("Enter"))
    assert sent["expression"] == "3k4"
    expect(playground(".answer")).to_be_focused()


def test_every_control_has_a_name(playground):
    playground.open("jad/damage").roll()
    nameless = """controls => controls
      .filter(one => !one.ariaLabel && !one.labels?.length && !(one.matches("button, a") && one.textContent))
      .map(one => one.outerHTML)"""
    assert playground("input, select, button, a").evaluate_all(nameless) == []


def test_both_languages_have_the_same_texts(playground):
    keys = "async code => Object.keys((await import(`./playground/scripts/texts/${code}.js`)).default)"
    page = playground.open("dice/roll").page
    assert page.evaluate(keys, "cs") == page.evaluate(keys, "en")


def test_the_language_follows_the_browser_until_it_is_switched(visit):
    playground = visit(locale="cs-CZ").replay("jad/check", {"dc": 15, "skill": "STEALTH", "modifier": 1})
    expect(playground("h1")).to_have_text("Ověření")
    expect(playground.field("/dc").locator("label")).to_have_text("Stupeň obtížnosti")
    expect(playground(".steps")).to_contain_text("proti SO 15")
    assert '"lang": "CS"' in playground.listings("curl")[0]
    expect(playground(".tray figcaption")).to_have_text("Ověření · 1k20")
    [thrown] = playground.dice()

    playground.control("/dc").fill("16")
    playground.button("EN").click()
    expect(playground(".steps")).to_contain_text("against DC 15")
    expect(playground.control("/dc")).to_have_value("16")
    assert playground.dice() == [thrown.replace("k", "d")]
    playground.page.reload()
    expect(playground("html")).to_have_attribute("lang", "en")


def test_descriptions_and_help_are_czech_in_czech(visit):
    playground = visit(locale="cs").go("")
    expect(playground(".game .about").first).to_contain_text("pravidl")
    playground.open("jad/attack")
    expect(playground(".about").first).to_contain_text("útok")
    expect(playground.field("/target/armorClass").locator(".help")).to_contain_text("zásah")
    expect(playground("main [lang=en]:visible")).to_have_count(0)


def test_the_theme_follows_the_system_until_it_is_switched(visit):
    playground = visit(color_scheme="dark").open("dice/roll")

    def brightness():
        color = playground("body").evaluate("body => getComputedStyle(body).backgroundColor")
        return int(color.removeprefix("rgb(").split(",")[0])

    assert brightness() < 50
    playground.button("Light or dark").click()
    assert brightness() > 200


def test_a_phone_reaches_everything_without_scrolling_sideways(visit):
    playground = visit(viewport={"width": 340, "height": 640}, has_touch=True, locale="cs").open("dice/roll")
    expect(playground(".menu")).to_be_hidden()
    playground(".menu-button").tap()
    playground(".menu input").fill("jad/damage")
    playground(".menu a").first.tap()
    expect(playground.field("/target")).to_be_visible()
    playground.roll()
    expect(playground(".tray")).to_be_in_viewport()

    for operation in ("jad/attack", "drd2/conflict-action", "rosa/chapter-start", "cards/damage"):
        playground.open(operation).roll()
        expect(playground("[aria-busy]")).to_have_count(0)
        playground("details").evaluate_all("folds => folds.forEach(fold => { fold.open = true })")
        assert playground.page.evaluate("document.documentElement.scrollWidth") == 340, operation


def test_on_a_phone_the_search_box_and_a_fault_of_the_json_are_in_sight(visit):
    playground = visit(viewport={"width": 390, "height": 640}, has_touch=True).open("jad/attack")
    playground.roll()
    playground.settled()
    assert playground.is_uncovered(".tray .die >> nth=0")
    scrolled = playground.page.evaluate("scrollY")
    # Playwright's own tap would scroll the page first.
    playground(".menu-button").dispatch_event("click")
    assert playground.is_uncovered(".menu input")
    playground(".menu-button").dispatch_event("click")
    assert playground.page.evaluate("scrollY") == scrolled > 0

    playground(".request").get_by_role("button", name="JSON").tap()
    playground("textarea").fill("{")
    playground(".actions .roll").tap()
    assert playground.is_uncovered(".fault")


def test_a_key_is_asked_for_and_stays_out_of_what_is_shared(visit):
    with running(env={"SUDICKA_API_KEYS": KEY}) as guarded:
        playground = visit(guarded.url).go("dice/roll")
        for wrong in ("a-wrong-key", "příliš-žluťoučký"):
            playground("main .key input").fill(wrong)
            with playground.page.expect_response("**/v1/games?lang=en"):
                playground("main .key input").press("Enter")
            expect(playground(".problem h2")).to_have_text("The API key was not accepted")
        playground("main .key input").fill(KEY)
        playground("main .key input").press("Enter")
        playground(".request").wait_for()
        assert "result" in playground.roll()[1]
        expect(playground("[aria-busy]")).to_have_count(0)

        assert "X-API-Key: $API_KEY" in playground.listings("curl")[0]
        shared = [text for tab in ("curl", "GraphQL", "Share") for text in playground.listings(tab)]
        assert KEY not in " ".join(
            [*shared, playground.page.url, playground(".export a").get_attribute("href")]
        )
