"""The page on a 390 px phone, and without a pointer."""

from playwright.sync_api import expect
from pytest import approx
from support.browser import (
    drag,
    middle_of,
    on_screen,
    open_table,
    saved_model,
    saved_table,
    swipe,
    type_into,
    verdict,
)
from support.browser_tables import broadside, open_ground


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def test_a_phone_is_played_by_touch(phone):
    open_table(phone, broadside())
    # A finger lands beside the hull as often as on it.
    swipe(phone, on_screen(phone, (525, 300), (525, 365)))
    expect(verdict(phone)).to_have_text("Partial")
    assert saved_model(phone, "sloop")["at"] == approx([500, 365], abs=0.5)

    before = saved_table(phone)
    (x, y), (far, _) = on_screen(phone, (200, 300), (300, 300))
    swipe(phone, [(x, y), (x - 30, y)], [(x + 60, y), (x + 90, y)])
    phone.get_by_role("button", name="Hide the controls").tap()
    expect(phone.get_by_role("combobox", name="Shooter")).to_be_hidden()
    (near_now, _), (far_now, _) = on_screen(phone, (200, 300), (300, 300))
    assert far_now - near_now == approx(2 * (far - x), rel=0.02)
    assert saved_table(phone) == before

    phone.get_by_role("button", name="Show the controls").tap()
    open_table(phone, open_ground())
    phone.touchscreen.tap(*on_screen(phone, (200, 300))[0])
    phone.get_by_role("button", name="Make the move").tap()
    expect(verdict(phone)).to_have_text("Has moved")
    assert saved_model(phone, "ork")["at"] == approx([200, 300], abs=2)

    for tool in phone.get_by_role("navigation", name="Tools").get_by_role("button").all():
        expect(tool).to_be_in_viewport(ratio=1)
        tool.tap()
        expect(verdict(phone)).to_be_in_viewport(ratio=1)
        assert phone.locator("#controls").evaluate("panel => panel.scrollWidth") <= 390


def test_keys_move_turn_copy_and_undo(lay):
    page = lay(broadside(target_y=345))
    page.get_by_role("button", name="Measure").focus()
    keys(page, "Tab", "n", "n", "Shift+ArrowUp", "ArrowRight")
    expect(verdict(page)).to_have_text("Partial")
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
    keys(page, "Escape")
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
    expect(verdict(page)).to_have_text("Has moved")
    assert saved_model(page, "ork")["at"] == [200, 380]
