"""The API's reference page."""

from playwright.sync_api import expect
from support.browser import press

from tablejudge.questions.catalogue import QUESTIONS


def test_it_lists_every_question_and_tries_one_with_no_internet(page, server):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{server.url}docs")
    expect(page.get_by_role("heading", level=2)).to_have_text([*QUESTIONS, "table", "statuses"])

    move = page.get_by_role("region", name="move", exact=True)
    move.get_by_text("Try it").click()
    press(move, "Send")
    expect(move.get_by_role("status")).to_contain_text('"legal": false')
    assert all(url.startswith(server.url) for url in fetched)
