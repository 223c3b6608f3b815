"""The table, as a visitor handles it, and small fights to open it with."""

import json

from tests.browser.playground import expect

SWORD = {
    "id": "sword",
    "name": "Sword",
    "attack": {"bonus": 5},
    "damage": [{"amount": "1k8", "type": "SLASHING"}],
}


def combatant(name, side, initiative, *actions, auto=False, **creature):
    """With 20 hit points, armor class 12 and a sword."""
    figures = {"name": name, "armorClass": 12, "maxHitPoints": 20, "actions": [SWORD, *actions]}
    return {"creature": figures | creature, "side": side, "initiative": initiative, "auto": auto}


def hero(*actions, **creature):
    return combatant("Hana", "Party", 20, *actions, **creature)


def rat(name="Rat", initiative=10, **options):
    return combatant(name, "Foes", initiative, challengeRating=1, variants={"failuresToDie": 0}, **options)


def saved_table(*combatants, fight=None, entries=()):
    """What the page writes into a file."""
    table = {"setup": {"combatants": combatants}, "fight": fight}
    return json.dumps({"format": "sudicka-table-1", "tables": [table], "entries": entries})


class Table:
    def __init__(self, visitor):
        self.page = visitor.page
        self.url = visitor.url
        self.mishaps = visitor.mishaps
        self.button = visitor.button

    def __call__(self, selector):
        return self.page.locator(selector)

    def open(self, *combatants):
        """With the sample, unless combatants are given."""
        if combatants:
            self.page.goto(f"{self.url}/playground/emblem.svg")
            self.page.evaluate(
                "text => localStorage.setItem('sudicka.table', text)", saved_table(*combatants)
            )
        self.page.goto(f"{self.url}/table")
        self("h1, .stopped").wait_for()
        return self

    def start(self, *combatants):
        return self.open(*combatants).click("Roll initiative")

    def idle(self):
        self("body:not([aria-busy])").wait_for()
        return self

    def click(self, *names):
        """Presses buttons in turn, in the top dialog if one is open, and waits for each answer."""
        for name in names:
            self.top.get_by_role("button", name=name, exact=True).click()
            self.idle()
        return self

    @property
    def top(self):
        return self("body, dialog[open]").last

    def option(self, name):
        return self(".turn .option:visible").filter(has=self.page.get_by_text(name, exact=True))

    def choose(self, *names):
        """Presses options and targets in turn."""
        for name in names:
            self.option(name).click()
            self.idle()
        return self

    def card(self, name):
        return self(".fighter, .recruit").filter(has=self("strong").get_by_text(name, exact=True))

    def points(self, name):
        return self.card(name).locator(".points b")

    def names(self):
        return self(".who strong").all_text_contents()

    def field(self, label):
        return self.top.get_by_label(label, exact=True)

    def control(self, pointer):
        return self(f'dialog [data-pointer="{pointer}"] > :is(input, select, textarea)')

    def throw(self, wanted, faces):
        """Answers the question for a real die."""
        expect(self(".wanted")).to_have_text(wanted)
        self(".faces [type=text]").fill(faces)
        self.page.keyboard.press("Enter")
        return self

    def open_file(self, text):
        self("[type=file]").set_input_files(
            {"name": "mine.json", "mimeType": "application/json", "buffer": text.encode()}
        )
        return self

    def sent(self, action):
        """The request that an action sends."""
        with self.page.expect_request(lambda request: request.method == "POST") as waiting:
            action()
        self.idle()
        return waiting.value.post_data_json
