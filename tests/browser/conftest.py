"""Pages in real Chromium, on a real server. A console error fails the test that caused it."""

import os
import re
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP, PHONE, find_chromium, open_table, running_chromium, visit
from support.server import running_server
from support.site import ON_SITE, built_site, hosting

# Generous, since the machine may be busy, and the site waits for Pyodide.
PATIENCE_MS = 180_000 if ON_SITE else 30_000
LAPTOP = {"viewport": {"width": 1000, "height": 640}}
IN_CI = os.environ.get("TABLEJUDGE_NEED_BROWSER") == "1"


def pytest_itemcollected(item):
    """On a shared machine a tap can fall between two frames. CI tries once more, and says so."""
    if IN_CI:
        item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        stop = pytest.fail if IN_CI else pytest.skip
        stop("the browser tests need chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with running_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="package")
def site(browser, tmp_path_factory):
    """The offline site, on a static host."""
    with hosting(built_site(tmp_path_factory)) as host:
        yield host


@pytest.fixture(scope="package")
def server(browser, request):
    if ON_SITE:
        yield request.getfixturevalue("site")
    else:
        with running_server() as running:
            yield running


@pytest.fixture(scope="package")
def console():
    """The errors that any page has logged since the last test."""
    return []


@pytest.fixture
def expected_errors(console):
    """Patterns that a test adds: Chromium itself logs each refused or failed request."""
    patterns = []
    yield patterns
    unexpected = [text for text in console if not any(re.search(p, text) for p in patterns)]
    console.clear()
    assert unexpected == []


@contextmanager
def watched_page(browser, url, device, console):
    """The page, in a browser profile of its own."""

    def note(message):
        if message.type == "error":
            console.append(message.text)

    with browser.new_context(**device, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: console.append(error.stack or error.message))
        visit(page, url)
        yield page


@pytest.fixture
def new_page(browser, server, console, expected_errors):
    """Makes a first visit."""
    with ExitStack() as pages:
        yield lambda url=server.url, device=DESKTOP: pages.enter_context(
            watched_page(browser, url, device, console)
        )


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="package")
def open_phone(browser, server, console):
    with watched_page(browser, server.url, PHONE, console) as page:
        yield page


@pytest.fixture
def phone(open_phone, expected_errors):
    """A phone that stays open between tests."""
    return open_phone


@pytest.fixture(scope="package")
def open_page(browser, server, console):
    with watched_page(browser, server.url, LAPTOP, console) as page:
        yield page


@pytest.fixture
def laptop(open_page, expected_errors):
    """A page that stays open between tests, as loading one takes a second."""
    yield open_page
    open_page.mouse.up()
    open_page.unroute_all()
    open_page.set_viewport_size(LAPTOP["viewport"])
    open_page.keyboard.press("Escape")  # A test that failed may have left a dialog open.


@pytest.fixture
def lay(laptop):
    """Opens a table on the laptop."""

    def lay_table(table):
        open_table(laptop, table)
        return laptop

    return lay_table
