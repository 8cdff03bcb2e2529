"""The page on a 390 px phone, and without a pointer."""

import pytest
from playwright.sync_api import expect
from pytest import approx
from support.browser import (
    card,
    drag,
    hit,
    middle_of,
    on_screen,
    open_table,
    plan,
    press,
    saved_model,
    saved_table,
    settle,
    swipe,
    tap_at,
    tap_piece,
    type_into,
    verdict,
)
from support.browser_tables import broadside, open_ground, stand


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)
        settle(page)


def test_a_phone_is_played_by_touch(phone):
    open_table(phone, broadside())
    press(phone, "Placing by hand")
    # A finger lands beside the hull as often as on it.
    swipe(phone, on_screen(phone, (525, 300), (525, 365)))
    expect(verdict(phone)).to_contain_text("Partial")
    assert saved_model(phone, "sloop")["at"] == approx([500, 365], abs=0.5)

    settle(phone)
    before = saved_table(phone)
    (x, y), (far, _) = on_screen(phone, (200, 300), (300, 300))
    swipe(phone, [(x, y), (x - 30, y)], [(x + 60, y), (x + 90, y)])
    (near_now, _), (far_now, _) = on_screen(phone, (200, 300), (300, 300))
    assert far_now - near_now == approx(2 * (far - x), rel=0.02)
    assert saved_table(phone) == before

    open_table(phone, open_ground())
    tap_at(phone, (200, 300))
    press(phone, "Make the move")
    expect(card(phone)).to_contain_text("It has moved.")
    assert saved_model(phone, "ork")["at"] == approx([200, 300], abs=2)


def test_each_games_verbs_keep_to_one_row(phone):
    verbs = phone.get_by_role("navigation", name="What to do").get_by_role("button")
    for table, own in [
        (open_ground(), ["Move", "Orders"]),
        (open_ground() | {"rules": "netea"}, ["Move", "Orders"]),
        (broadside(), ["Sail"]),
    ]:
        open_table(phone, table)
        tap_piece(phone, table["models"][0]["id"])
        expect(verbs).to_have_text(["Shoot", *own, "Measure", "Plan", "Edit", "Remove"])
        assert verbs.first.bounding_box()["y"] == verbs.last.bounding_box()["y"]
        for verb in verbs.all():
            expect(verb).to_be_in_viewport(ratio=1)
            assert verb.evaluate("verb => parseFloat(getComputedStyle(verb).fontSize)") >= 12
    press(phone, "Edit")
    expect(verdict(phone)).to_be_in_viewport(ratio=1)
    assert phone.locator("#sheet").evaluate("sheet => sheet.scrollWidth") <= 390


@pytest.mark.long
def test_a_finger_is_precise_on_a_four_foot_table_and_nothing_hides(phone):
    models = [
        stand("ork", "orks", 500, 600, move=250, orders="advance"),
        stand("marine", "imperium", 700, 600),
    ]
    open_table(phone, {"rules": "netepic", "size": [1220, 1220], "models": models})
    tap_piece(phone, "ork")
    plan(phone, "Screen")
    tap_at(phone, (700, 655))
    expect(card(phone)).to_contain_text("ork can get there")
    press(phone, "Show the whole table")
    swipe(phone, on_screen(phone, (500, 600), (660, 600)))
    expect(verdict(phone)).to_have_text("No route")
    expect(phone.get_by_role("button", name="Go as near as it can")).to_be_in_viewport(ratio=1)
    swipe(phone, on_screen(phone, (500, 600), (700, 600)))
    press(phone, "Change to Charge")
    expect(card(phone)).to_contain_text("ork charges")
    press(phone, "Make the move")
    expect(phone.get_by_text("Now pinned")).to_be_in_viewport(ratio=1)

    press(phone, "Menu", "Add pieces", "Draw", "Show the whole table")
    corners = [(200, 200), (260, 200), (290, 250), (260, 300), (200, 260)]
    tap_at(phone, *corners, corners[0])
    settle(phone)
    assert saved_table(phone)["terrain"][0]["polygon"] == [approx(at, abs=5) for at in corners]

    open_table(phone, broadside())
    tap_piece(phone, "galleon")
    press(phone, "Shoot", *["Zoom in"] * 5, "List the shots")
    sloop = phone.get_by_role("img", name="sloop")
    expect(sloop).not_to_be_in_viewport()
    hit(phone.get_by_role("list", name="Shots").get_by_role("button"))
    expect(sloop).to_be_in_viewport(ratio=1)
    press(phone, "Undo")
    expect(phone.get_by_role("img", name="marine")).to_be_in_viewport(ratio=1)


def test_keys_move_turn_copy_and_undo(lay):
    page = lay(broadside(target_y=345))
    page.get_by_role("button", name="Placing by hand").press("Enter")
    keys(page, "Shift+Tab", "n", "n", "Shift+ArrowUp", "ArrowRight")
    expect(verdict(page)).to_contain_text("Partial")
    keys(page, "Shift+E", "q")
    sloop = saved_model(page, "sloop")
    assert (sloop["at"], sloop["facing"]) == ([501, 355], 14)

    keys(page, "d")
    expect(page.get_by_role("img", name="sloop-2")).to_be_visible()
    keys(page, "Delete", *["Control+z"] * 6)
    assert saved_table(page)["models"] == broadside(target_y=345)["models"]
    keys(page, "Control+y")
    assert saved_model(page, "sloop")["at"] == [500, 355]

    place = middle_of(page, "sloop")
    drag(page, (500, 355), (600, 100), release=False)
    page.keyboard.press("Escape")
    page.mouse.up()
    assert middle_of(page, "sloop") == place


def test_keys_plan_and_make_a_move(lay):
    page = lay(open_ground())
    type_into(page, "To y (mm)", 440)
    expect(verdict(page)).to_have_text("No route")
    page.get_by_role("application", name="Board").focus()
    keys(page, *["Shift+ArrowDown"] * 6)
    expect(verdict(page)).to_have_text("Legal")
    keys(page, "Enter")
    expect(card(page)).to_contain_text("It has moved.")
    assert saved_model(page, "ork")["at"] == [200, 380]
