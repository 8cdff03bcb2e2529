"""The page on a 390 px phone, and without a pointer."""

from playwright.sync_api import expect
from pytest import approx
from support.browser import (
    drag,
    middle_of,
    on_screen,
    open_table,
    press,
    saved_model,
    saved_table,
    settle,
    swipe,
    tap_at,
    type_into,
    verdict,
)
from support.browser_tables import broadside, open_ground, stand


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
    tap_at(phone, (200, 300))
    phone.get_by_role("button", name="Make the move").tap()
    expect(verdict(phone)).to_have_text("Has moved")
    assert saved_model(phone, "ork")["at"] == approx([200, 300], abs=2)

    for tool in phone.get_by_role("navigation", name="Tools").get_by_role("button").all():
        expect(tool).to_be_in_viewport(ratio=1)
        tool.tap()
        expect(verdict(phone)).to_be_in_viewport(ratio=1)
        assert phone.locator("#controls").evaluate("panel => panel.scrollWidth") <= 390
        assert tool.evaluate("tool => parseFloat(getComputedStyle(tool).fontSize)") >= 12


def test_each_games_common_tools_keep_to_one_row(phone):
    tools = phone.get_by_role("navigation", name="Tools").get_by_role("button")
    for rules, own in [
        ("netepic", ["Move", "Units", "Sight"]),
        ("netea", ["Move", "Units", "Sight", "Targets"]),
        ("armada", ["Sight", "Targets", "Sail"]),
    ]:
        open_table(phone, {"rules": rules, "size": [600, 400]})
        expect(tools).to_have_text([*own, "Models", "Terrain", "Measure", "More"])
        assert tools.first.bounding_box()["y"] == tools.last.bounding_box()["y"]
    press(phone, "More")
    expect(tools.last).to_have_attribute("aria-expanded", "true")
    press(phone, "View", "Sight")
    expect(tools.last).to_have_attribute("aria-expanded", "false")


def test_a_finger_is_precise_on_a_four_foot_table_and_nothing_hides(phone):
    models = [
        stand("ork", "orks", 500, 600, move=250, orders="advance"),
        stand("marine", "imperium", 700, 600),
    ]
    open_table(phone, {"rules": "netepic", "size": [1220, 1220], "models": models})
    card = phone.get_by_role("status", name="Verdict")
    press(phone, "More", "Screen")
    tap_at(phone, (700, 655))
    expect(card).to_contain_text("ork can get there")
    press(phone, "Move")
    swipe(phone, on_screen(phone, (500, 600), (660, 600)))
    expect(verdict(phone)).to_have_text("No route")
    for name in ["Go as near as it can", "Next turn"]:
        expect(phone.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)
    phone.get_by_role("button", name="Add a waypoint").scroll_into_view_if_needed()
    swipe(phone, on_screen(phone, (500, 600), (700, 600)))
    expect(card).to_contain_text("ork charges")
    expect(phone.get_by_text("ork has advance orders")).to_be_in_viewport(ratio=1)
    press(phone, "Make the move")
    expect(phone.get_by_text("Moved ork.")).to_be_in_viewport(ratio=1)
    settle(phone)  # A slow ruling brings a Stop button, and takes it away again.
    board = phone.get_by_role("application", name="Board").bounding_box()
    for control in [phone.locator("#notice"), *phone.get_by_role("button").all()]:
        box = control.bounding_box()
        above, below = box["y"] + box["height"], board["y"] + board["height"]
        scrolled_away = control.evaluate("one => Boolean(one.closest('#controls'))")
        assert scrolled_away or above <= board["y"] or box["y"] >= below

    press(phone, "Terrain", "Draw an area")
    corners = [(200, 200), (260, 200), (290, 250), (260, 300), (200, 260)]
    tap_at(phone, *corners, corners[0])
    assert saved_table(phone)["terrain"][0]["polygon"] == [approx(at, abs=5) for at in corners]

    open_table(phone, broadside())
    press(phone, "Targets", *["Zoom in"] * 5)
    sloop = phone.get_by_role("img", name="sloop")
    expect(sloop).not_to_be_in_viewport()
    phone.get_by_role("list", name="Targets").get_by_role("button").tap()
    expect(sloop).to_be_in_viewport(ratio=1)
    press(phone, "Undo")
    expect(phone.get_by_role("img", name="marine")).to_be_in_viewport(ratio=1)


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
