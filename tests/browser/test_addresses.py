"""The page and the API's reference, served from under a path as a static host would."""

import re

import pytest
from playwright.sync_api import expect
from support.browser import press, verdict, visit
from support.site import needs_server

from tablejudge.questions import QUESTIONS

pytestmark = pytest.mark.long


@needs_server
def test_the_page_and_the_reference_need_nothing_outside_their_own_path(page, server):
    home, strays = f"{server.url}club/table/", []

    def pass_on(route):
        if route.request.url.startswith(home):
            route.continue_(url=route.request.url.replace(home, server.url))
        else:
            strays.append(route.request.url)
            route.abort()

    page.context.route("**", pass_on)
    visit(page, home)
    expect(verdict(page)).to_contain_text(re.compile("Full|Partial"))
    press(page, "Menu", "Help and lessons")
    with page.expect_popup() as opening:
        page.get_by_role("link", name="HTTP reference").click()
    page = opening.value
    headings = page.get_by_role("heading", level=2)
    expect(headings).to_have_text([*QUESTIONS, "table", "statuses"])

    move = page.get_by_role("region", name="move", exact=True)
    move.get_by_text("Try it").click()
    move.get_by_role("button", name="Send").click()
    expect(move.get_by_role("status")).to_contain_text('"legal": false')
    assert strays == []

    page.context.unroute_all()
    page.goto(f"{server.url}docs")
    expect(headings.last).to_have_text("statuses")
