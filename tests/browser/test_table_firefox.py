"""The table's main paths in Firefox. Selenium drives it, because Playwright needs a build of its own."""

import shutil

import pytest

from tests.browser.table import hero, rat, saved_table
from tests.server import eventually

pytestmark = pytest.mark.tools

SCORCH = {"id": "scorch", "name": "Scorch", "damage": [{"amount": 12, "type": "FIRE"}]}
PREFERENCES = {"intl.accept_languages": "en", "network.dns.disabled": True, "ui.prefersReducedMotion": 1}
TEXTS = "return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent)"
ENTER = "\ue007"


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, *names):
        """Presses in turn the first button or check box that has each text or label."""
        for name in names:
            self.find("body:not([aria-busy])")
            has_name = f'text()="{name}" or span="{name}" or @aria-label="{name}"'
            self.driver.find_element("xpath", f"//*[self::button or self::label][{has_name}]").click()

    def type(self, selector, text):
        box = self.find(selector)
        box.clear()
        box.send_keys(text)

    def shows(self, selector, *texts):
        eventually(lambda: self.driver.execute_script(TEXTS, selector) == list(texts), seconds=30)


@pytest.fixture(scope="module")
def driver():
    # Imported here, so that a run which leaves these tests out does not need it.
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    browser, geckodriver = shutil.which("firefox-esr"), shutil.which("geckodriver")
    assert all([browser, geckodriver]), "firefox-esr or geckodriver is not on PATH: run `make test-browser`"
    options.binary_location = browser
    options.add_argument("-headless")
    options.preferences.update(PREFERENCES)
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as driver:
        driver.implicitly_wait(30)
        driver.set_window_size(1300, 1000)
        yield driver


@pytest.fixture
def firefox(driver, server, tmp_path):
    """With a set-up of one hero and one rat, opened from a file."""
    driver.get(f"{server.url}/playground/emblem.svg")
    driver.execute_script("localStorage.clear()")
    driver.get(f"{server.url}/table")
    file = tmp_path / "table.json"
    file.write_text(saved_table(hero(SCORCH), rat()), encoding="utf-8")
    firefox = Firefox(driver)
    firefox.find("[type=file]").send_keys(str(file))
    firefox.shows(".who strong", "Hana", "Rat")
    return firefox


def test_a_fight_is_set_up_and_weighed(firefox):
    firefox.click("Edit: Rat")
    firefox.type('[data-pointer="/creature/name"] > input', "King rat" + ENTER)
    firefox.shows(".who strong", "Hana", "King rat")
    firefox.click("+ Add a combatant", "Paste an example", "Read it")
    firefox.shows(".not-read dt", "Svádění z cesty")
    firefox.click("Add to the fight")
    firefox.shows(".falls dt", "Hana", "Bludička z močálu")
    firefox.shows(".book .help", "A victory earns Party 200 XP.")


def test_a_fight_is_played_undone_reloaded_and_won(firefox):
    firefox.click("Roll initiative", "Scorch", "Rat")
    firefox.shows(".points b", "20", "8")
    firefox.click("End the turn", "Real dice", "Sword", "Hana")
    firefox.type(".faces [type=text]", "15 3" + ENTER)
    firefox.shows(".points b", "17", "8")
    firefox.driver.refresh()
    firefox.shows(".points b", "17", "8")
    firefox.click("↶ Undo")
    firefox.shows(".points b", "20", "8")

    firefox.find("li:last-child > .fighter").click()
    firefox.type(".game-master [type=text]", "8" + ENTER)
    firefox.click("Close the fight and count experience")
    firefox.shows(".experience dd", "200")
