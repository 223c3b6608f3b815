"""Chromium against a real server. A script error, a breach of policy or an outside request fails a test."""

import shutil
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest

from tests.browser.playground import Playground
from tests.browser.table import Table
from tests.server import running

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# The browser itself can then reach no host by name, whatever a page asks for.
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture(scope="session")
def server():
    with running() as server:
        yield server


@pytest.fixture(scope="session")
def browser():
    # Imported here, so that a run which leaves these tests out does not need it.
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    chromium = shutil.which("chromium")
    assert chromium, "chromium is not on PATH: run `make test-browser`"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET, LOOPBACK_ONLY])


@pytest.fixture(scope="session")
def visiting(browser, server):
    @contextmanager
    def visiting(url=server.url, **options):
        defaults = {"locale": "en", "reduced_motion": "reduce", "viewport": {"width": 1100, "height": 640}}
        with browser.new_context(**defaults | options) as context:
            playground = Playground(context.new_page(), url)

            def on_console(message):
                # A refused request is logged too, and is what some tests are about.
                if message.type == "error" and "responded with a status of 4" not in message.text:
                    playground.mishaps.append(message.text)

            def on_request(request):
                address = urlsplit(request.url)
                is_outside = address.scheme.startswith("http") and address.hostname != "127.0.0.1"
                if is_outside and request.url not in playground.stand_ins:
                    playground.mishaps.append(f"left loopback: {request.url}")

            context.on(
                "weberror", lambda event: playground.mishaps.append(event.error.stack or event.error.message)
            )
            context.on("console", on_console)
            context.on("request", on_request)
            yield playground
            assert playground.mishaps == []

    return visiting


@pytest.fixture
def visit(visiting):
    """Opens a new browser profile, with Playwright's options for one."""
    with ExitStack() as stack:
        yield lambda *url, **options: stack.enter_context(visiting(*url, **options))


@pytest.fixture(scope="session")
def shared(visiting):
    with visiting() as playground:
        yield playground


@pytest.fixture
def playground(shared):
    """One page for all tests that change no setting, since loading it takes longer than most of them."""
    shared.mishaps.clear()
    yield shared
    found, shared.mishaps[:] = list(shared.mishaps), []
    assert found == []


@pytest.fixture
def table(visit):
    """The table in a new browser profile, since it keeps its fight in the browser's storage."""
    return Table(visit())
