"""Answers that come late, and a server that does not answer at all."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from pytest import approx
from support.browser import (
    choose_entry,
    download,
    drag,
    middle_of,
    on_screen,
    press,
    saved_model,
    settle,
    tap_piece,
    verdict,
)
from support.browser_games import on_show, place, reopen
from support.browser_tables import broadside
from support.server import running_server, without_numba
from support.site import needs_server

pytestmark = needs_server


def hold_back(page, wanted):
    """Keep the questions that `wanted` picks from the server. Gives the list of them."""
    held = []

    def sort(route):
        if wanted(route.request.post_data_json):
            held.append(route)
        else:
            route.continue_()

    page.route("**/app/ask*", sort)
    return held


def test_an_old_answer_never_replaces_a_newer_one(lay):
    page = lay(broadside())
    settle(page)
    held = hold_back(page, lambda question: question["table"]["models"][1]["at"][1] > 400)
    press(page, "Placing by hand")
    drag(page, (500, 300), (500, 500))
    expect(page.locator("#verdict")).to_contain_class("late")
    drag(page, (500, 500), (500, 365))
    expect(verdict(page)).to_contain_text("Partial")

    late = [route for route in held if route.request.post_data_json["ask"] == "sight"]
    assert late
    for route in late:
        reply = route.fetch()
        assert reply.json()["answer"]["visibility"] == "blocked"
        route.fulfill(response=reply)
    page.evaluate("fetch('app/status').then((reply) => reply.json())")  # It comes after them.
    assert verdict(page).text_content().startswith("Partial")


def test_a_late_answer_does_not_shut_an_open_list(lay):
    page = lay(broadside())
    settle(page)
    held = hold_back(page, lambda question: question["ask"] == "sight")
    press(page, "Shoot back with sloop")
    page.get_by_role("combobox", name="Weapon position").click()
    expect(page.locator("select:open")).to_be_visible()
    while not held:
        page.evaluate("0")
    page.unroute_all(behavior="ignoreErrors")
    settle(page)
    expect(page.locator("select:open")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Shoot back with galleon")).to_be_visible()


def test_a_slow_question_holds_up_neither_a_drag_nor_a_quick_one(lay):
    page = lay(broadside())
    held = hold_back(page, lambda asked: asked["ask"] == "cover" or asked.get("readings"))
    tap_piece(page, "galleon")
    press(page, "Placing by hand", "Plan")
    choose_entry(page, "Cover")
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    drag(page, (500, 300), (500, 365), release=False)
    assert middle_of(page, "sloop") == approx(on_screen(page, (500, 365))[0], abs=1)
    assert [route.request.post_data_json["ask"] for route in held].count("cover") == 1
    page.mouse.up()
    tap_piece(page, "galleon", "sloop")
    expect(verdict(page)).to_contain_text("Partial")


def test_the_save_that_finds_the_server_gone_still_saves(lay, expected_errors):
    expected_errors.append("ERR_FAILED")
    page = lay(broadside())
    place(page, (500, 300), (500, 365))
    shown = on_show(page)
    page.route("**/app/game", lambda route: route.abort())
    name, saved = download(page, "Menu", "Save")
    assert name == "table-game.json"
    expect(verdict(page)).to_contain_text("Partial")
    reopen(page, name, saved)
    assert on_show(page) == shown


@pytest.mark.long
def test_a_stopped_server_is_said_plainly_and_nothing_is_lost(new_page, expected_errors, tmp_path):
    expected_errors.append("ERR_CONNECTION|ERR_EMPTY_RESPONSE|status of 503")
    file = tmp_path / "duel.json"
    file.write_text(json.dumps(broadside()))
    with running_server(file, env=without_numba()) as first:
        page = new_page(first.url)
        expect(verdict(page)).to_have_text("Full")
        press(page, "Show the whole table")
        place(page, (500, 300), (500, 365))
    drag(page, (500, 365), (500, 500))
    expect(page.locator("#stopped")).to_contain_text("The referee has stopped.")
    expect(verdict(page)).to_have_text("No ruling")
    [action] = json.loads(download(page, "Menu", "Save")[1])["actions"]
    assert action["keys"]["at"] == approx([500, 365], abs=0.1)

    with running_server(file, "--port", urlsplit(first.url).port, env=without_numba()):
        expect(verdict(page)).to_contain_text("Partial")
        expect(page.get_by_role("alert")).to_be_hidden()
        # The same file on the command line must not undo the game so far.
        page.reload()
        expect(verdict(page)).to_contain_text("Partial")
        assert saved_model(page, "sloop")["at"] == approx([500, 365], abs=0.1)
        page.close()
