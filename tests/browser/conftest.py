"""Pages in real Chromium, on a real server. A console error fails the test that caused it."""

import os
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP, PHONE, find_chromium, running_chromium, visit
from support.server import running_server

# Generous, since the first questions compete with the server's compiling.
PATIENCE_MS = 30_000


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        stop = pytest.fail if os.environ.get("TABLEJUDGE_NEED_BROWSER") == "1" else pytest.skip
        stop("the browser tests need chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with running_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="package")
def server(browser):
    with running_server() as running:
        yield running


@pytest.fixture
def expected_errors():
    """Patterns that a test adds: Chromium itself logs each refused or failed request."""
    return []


@pytest.fixture
def new_page(browser, server, expected_errors):
    """Opens the page in a browser profile of its own."""
    errors = []

    def note(message):
        if message.type == "error":
            errors.append(message.text)

    def open_page(url=server.url, device=DESKTOP):
        context = contexts.enter_context(browser.new_context(**device, reduced_motion="reduce"))
        context.set_default_timeout(PATIENCE_MS)
        opened = context.new_page()
        opened.on("console", note)
        opened.on("pageerror", lambda error: errors.append(error.stack or error.message))
        visit(opened, url)
        return opened

    with ExitStack() as contexts:
        yield open_page
    assert [e for e in errors if not any(re.search(known, e) for known in expected_errors)] == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(device=PHONE)
