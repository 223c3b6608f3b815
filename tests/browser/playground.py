"""The playground, as a visitor handles it."""

import json
from urllib.parse import urlencode

# Clears the page first, so that nothing of the last test is left to be mistaken for this one's.
FOLLOW_LINK = """fragment => {
  document.querySelector("main").replaceChildren();
  history.replaceState(null, "", "#elsewhere");
  location.hash = fragment;
}"""

IS_UNCOVERED = """element => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


class Playground:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.mishaps = []
        self.stand_ins = set()

    def __call__(self, selector):
        return self.page.locator(selector)

    def go(self, fragment):
        if self.page.url.startswith(self.url):
            self.page.evaluate(FOLLOW_LINK, fragment)
        else:
            self.page.goto(f"{self.url}/#{fragment}")
        return self

    def open(self, operation):
        self.go(operation)(".request").wait_for()
        return self

    def replay(self, operation, request):
        self.go(f"{operation}?{urlencode({'request': json.dumps(request)})}")
        self(".export, .problem").wait_for()
        return self

    def post(self, path, body):
        """Straight to the server, past the page."""
        return self.page.request.post(self.url + path, data=body).json()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, pointer):
        return self(f'[data-pointer="{pointer}"]')

    def control(self, pointer):
        return self(f'[data-pointer="{pointer}"] > :is(input, select, textarea)')

    def unfold(self, pointer=None):
        (self.field(pointer) if pointer else self(".form")).locator("> .more > summary").click()

    def sending(self, action):
        """The request that an action sends and the answer to it, once that is on show."""
        self.page.evaluate("document.querySelector('.answer')?.firstChild?.classList.add('stale')")
        with self.page.expect_response(lambda response: _is_roll(response.request)) as waiting:
            action()
        self(".stale").wait_for(state="detached")
        return waiting.value.request.post_data_json, waiting.value.json()

    def roll(self):
        return self.sending(self(".actions .roll").click)

    def outcome(self, field):
        return self(f'.outcome > .tiles > [data-field="{field}"] dd')

    def dice(self):
        return self(".tray .die title").all_text_contents()

    def listings(self, tab):
        self(".export").get_by_role("button", name=tab, exact=True).dispatch_event("click")
        return self(".export pre").all_text_contents()

    def is_uncovered(self, selector):
        """Whether an element is on the screen, with no bar over its middle."""
        return self(selector).evaluate(IS_UNCOVERED)

    def settled(self):
        """Waits for the odds and for the suggestion of what comes next."""
        expect(self("[aria-busy]")).to_have_count(0)
        return self

    def carry_into(self, operation=None):
        """Into the suggested operation, unless one is named."""
        if operation:
            self(".next-operation").select_option(operation)
        self(".carry button").click()
        self(".tray.idle").wait_for()
        return self


def _is_roll(request):
    """The page asks for odds, and tries what could come next, in requests of their own."""
    is_trial = request.url.endswith("/v1/batch")
    return request.method == "POST" and not is_trial and request.post_data_json.get("explain") is not False
