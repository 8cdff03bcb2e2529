"""Laying a table: models, terrain, the view, the ruler, units and options."""

import math
import re

import pytest
from playwright.sync_api import expect
from pytest import approx
from support.browser import (
    click_at,
    comes_to,
    drag,
    drag_pixels,
    hit,
    middle_of,
    on_screen,
    open_table,
    pick,
    press,
    saved_model,
    saved_table,
    settle,
    tap_piece,
    type_into,
    verdict,
)
from support.browser_tables import broadside, open_ground


@pytest.mark.long
def test_a_new_table_gets_ships_from_the_packs_sizes(lay):
    page = lay(broadside())
    press(page, "Menu", "New table")
    pick(page, "Game", "armada")
    press(page, "120 × 90 cm")
    type_into(page, "Depth (cm)", "3 ft")
    press(page, "Lay the table")
    expect(verdict(page)).to_have_text("Add a ship")
    table = saved_table(page)
    assert (table["rules"], table["units"], table["size"]) == ("armada", "cm", [120, 91.44])

    pick(page, "Base", "large")
    pick(page.locator("#acts"), "Side", "red")
    drag(page, (60, 40), (40, 40))
    comes_to(lambda: [ship["facing"] for ship in saved_table(page).get("models", [])], [270])
    tap_piece(page, "red-1")
    type_into(page, "Name", "flagship")
    expect(verdict(page)).to_have_text("flagship")
    type_into(page, "Centre x (cm)", "12,5")
    type_into(page, "Centre y (cm)", '10"')
    type_into(page, "Facing (°)", "90°")
    ship = {"id": "flagship", "side": "red", "base": "large", "at": [12.5, 25.4], "facing": 90}
    ship |= {"move": approx(10.16, abs=0.01), "weapons": {"left": ["heavy"], "right": ["heavy"]}}
    comes_to(lambda: saved_table(page)["models"], [ship])

    press(page, "Duplicate flagship")
    expect(verdict(page)).to_have_text("flagship-2")
    copy = saved_model(page, "flagship-2")
    assert math.dist(copy["at"], ship["at"]) >= 3
    type_into(page, "Name", "flagship")
    type_into(page, "Centre x (cm)", "far")
    expect(page.locator("input:invalid")).to_have_count(2)
    assert saved_table(page)["models"] == [ship, copy]

    for button, ships in [("Remove flagship-2", [ship]), ("Undo", [ship, copy]), ("Redo", [ship])]:
        press(page, button)
        comes_to(lambda: saved_table(page)["models"], ships)


def test_a_new_circle_lies_where_it_is_put_and_not_on_a_ship(lay):
    table = broadside(question={"ask": "add", "adding": "terrain"})
    table["models"][1]["at"] = [400, 300]
    page = lay(table)
    drag(page, (600, 150), (640, 150))
    page.keyboard.press("Enter")
    comes_to(lambda: len(saved_table(page).get("terrain", [])), 2)
    dragged, keyed = (piece["circle"] for piece in saved_table(page)["terrain"])
    assert dragged == {"at": approx([600, 150], abs=0.2), "diameter": approx(80, abs=0.3)}
    assert math.dist(keyed["at"], (400, 300)) >= keyed["diameter"] / 2 + 15


def test_each_dialog_opens_at_its_top(phone):
    open_table(phone, broadside())
    press(phone, "Menu", "Rules")
    phone.get_by_label("Slack (mm)").scroll_into_view_if_needed()
    expect(phone.get_by_role("combobox", name="Rule pack")).not_to_be_in_viewport()
    press(phone, "Close", "Menu", "Help and lessons")
    scrolled = "dialog => [dialog, ...dialog.children].map(part => part.scrollTop)"
    assert not any(phone.get_by_role("dialog").evaluate(scrolled))
    press(phone, "Close")


@pytest.mark.long
def test_models_are_dragged_turned_and_snapped_into_contact(lay):
    page = lay(broadside())
    tap_piece(page, "galleon")
    press(page, "Edit")
    # Both hulls are 30 wide, so they touch at x = 230.
    drag(page, (500, 300), (233, 310))
    assert saved_model(page, "sloop")["at"] == [approx(230, abs=1e-9), approx(310, abs=0.1)]
    press(page, "Undo")
    comes_to(lambda: saved_model(page, "sloop")["at"], [500, 300])

    tap_piece(page, "sloop")
    drag_pixels(page, middle_of(page, "Turn handle"), *on_screen(page, (600, 400)))
    assert saved_model(page, "sloop")["facing"] == 45
    press(page, "Snap it into contact")
    settle(page)
    corner_reach = (25 + 15) / math.sqrt(2)
    assert saved_model(page, "sloop")["at"] == approx([215 + corner_reach, 300], abs=1e-9)

    hit(page.get_by_label("Dragged bases snap into contact"))
    drag(page, (215 + corner_reach, 300), (220.5 + corner_reach, 300))
    assert saved_model(page, "sloop")["at"][0] == approx(220.5 + corner_reach, abs=0.1)
    hit(page.get_by_label("Dragged bases snap into contact"))


@pytest.mark.long
def test_terrain_is_drawn_reshaped_and_judged(lay, expected_errors):
    page = lay(broadside())
    press(page, "Menu", "Add pieces", "Draw")
    click_at(page, (300, 200), (400, 200), (400, 400), (300, 400), (300, 200))
    settle(page)
    press(page, "Start playing")
    click_at(page, (350, 300))
    press(page, "Edit")
    drag(page, (400, 400), (420, 450))
    drag(page, (350, 200), (350, 150))
    drag(page, (350, 300), (360, 300))
    [island] = saved_table(page)["terrain"]
    wanted = [(310, 200), (360, 150), (410, 200), (430, 450), (310, 400)]
    assert island["polygon"] == [approx(corner, abs=0.2) for corner in wanted]
    press(page, "Done")
    tap_piece(page, "galleon", "sloop")
    expect(verdict(page)).to_have_text("Blocked")

    click_at(page, (360, 300))
    press(page, "Edit")
    pick(page, "Kind", "sandbank")
    expect(page.get_by_label("Blocks sight")).not_to_be_checked()
    expected_errors.append("status of 4")
    drag(page, (310, 400), (500, 300))
    expect(page.get_by_role("alert")).to_contain_text("polygon crosses")
    comes_to(lambda: saved_table(page)["terrain"][0]["polygon"], island["polygon"])
    press(page, "Done")
    tap_piece(page, "galleon", "sloop")
    expect(verdict(page)).to_have_text("Full")

    press(page, "Menu", "Add pieces", "Terrain")
    click_at(page, (600, 500))
    press(page, "Wall")
    click_at(page, (100, 100), (200, 100))
    press(page, "Finish", "Start playing")
    click_at(page, (600, 500))
    press(page, "Edit")
    type_into(page, "Diameter (mm)", 40)
    settle(page)
    _, rock, wall = saved_table(page)["terrain"]
    assert rock["circle"] == {"at": approx([600, 500], abs=0.2), "diameter": 40}
    assert wall["line"] == [approx((100, 100), abs=0.1), approx((200, 100), abs=0.1)]


def test_panning_zooming_and_measuring_leave_the_table_alone(lay):
    page = lay(broadside(question={"ask": "status"}))
    before = saved_table(page)
    (x, y), (far_x, _) = on_screen(page, (500, 300), (600, 300))
    drag_pixels(page, (x, y + 150), (x - 40, y + 170))
    assert middle_of(page, "sloop") == approx((x - 40, y + 20), abs=1)
    page.mouse.move(x - 40, y + 20)
    page.mouse.wheel(0, -300)
    press(page, "Measure")
    (near, _), (far, _) = on_screen(page, (500, 300), (600, 300))
    assert near == approx(x - 40, abs=2)
    assert far - near > 1.5 * (far_x - x)

    press(page, "Show the whole table")
    drag(page, (200, 300), (500, 300))
    expect(verdict(page)).to_have_text("270 mm")
    drag(page, (100, 100), (400, 500))
    expect(verdict(page)).to_have_text("500 mm")
    assert saved_table(page) == before


@pytest.mark.long
def test_units_and_options_are_switched_in_the_rules(lay):
    page = lay(broadside(target_y=350))
    expect(verdict(page)).to_have_text("Full")
    place = middle_of(page, "sloop")
    press(page, "Menu", "Rules")
    expect(page.get_by_text("when exactly half of the target is in the arc")).to_be_visible()
    pick(page, "Half in arc", "partial")
    press(page, "Close", "Menu", "Mat, wind and units", "cm", "Done", "Menu", "Rules")
    expect(page.get_by_label("Slack (cm)")).to_have_value("0.2")
    press(page, "Close")
    expect(verdict(page)).to_contain_text("Partial")
    expect(page.locator("#sheet")).to_contain_text("range is 27 cm")
    assert saved_model(page, "sloop")["at"] == [50, 35]
    assert middle_of(page, "sloop") == approx(place, abs=0.01)


def problem_beside(page, label):
    field = page.get_by_label(label, exact=True)
    expect(field.and_(page.locator(":invalid"))).to_be_visible()
    return field.evaluate("input => getComputedStyle(input.parentNode, '::after').content")


@pytest.mark.long
def test_a_field_that_cannot_be_read_stops_the_action_and_says_why(lay):
    page = lay(open_ground())
    press(page, "Menu", "Add pieces", "Unit")
    for label, text, problem, mended in [
        ("Move (mm)", "ten", "a length", "35 millimetres"),
        ("Move (mm)", "-5", "Type 0 or more", "4 feet"),
        ("Stands", "0", "Type 1 or more", "2"),
    ]:
        type_into(page, label, text, then=None)
        click_at(page, (100, 100))
        expect(page.get_by_label(label)).to_have_value(text)
        expect(page.get_by_label(label)).to_be_focused()
        assert problem in problem_beside(page, label)
        assert len(saved_table(page)["models"]) == 2
        type_into(page, label, mended, then=None)
    click_at(page, (400, 100))
    comes_to(lambda: len(saved_table(page)["models"]), 4)
    assert [model["move"] for model in saved_table(page)["models"][2:]] == [1219.2, 1219.2]

    press(page, "Menu", "New table")
    type_into(page, "Width (cm)", "1,200", then=None)
    press(page, "Lay the table")
    assert "Write 1200 or 1.200" in problem_beside(page, "Width (cm)")
    press(page, "6 × 4 ft", "Lay the table")
    expect(verdict(page)).to_have_text("Add a model")
    assert saved_table(page)["size"] == [72, 48]

    click_at(page, (30, 20))
    tap_piece(page, "blue-1")
    type_into(page, "Facing (°)", "30 degrees")
    type_into(page, "Centre x (in)", "254 millimetres")
    comes_to(lambda: [(m["facing"], m["at"][0]) for m in saved_table(page)["models"]], [(30, 10)])
    assert page.locator("[inputmode]").count() == 0

    press(page, "Menu", "Rules")
    type_into(page, "Slack (in)", "30 degrees", then=None)
    press(page, "Close")
    assert "unknown unit" in problem_beside(page, "Slack (in)")
    press(page, "Close")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_new_stands_and_models_land_clear_of_impassable_terrain(lay):
    def under_rock(left):
        rock = {"id": "rock", "polygon": [[left, 0], [600, 0], [600, 400], [left, 400]]}
        return {"rules": "netepic", "size": [600, 400], "terrain": [rock]}

    page = lay(under_rock(200))
    click_at(page, (300, 200))
    press(page, "Unit")
    click_at(page, (400, 300))
    settle(page)
    centres = [model["at"][0] for model in saved_table(page)["models"]]
    assert len(centres) > 2
    assert max(centres) <= 200 - 10

    lay(under_rock(0))
    click_at(page, (300, 200))
    expect(page.get_by_text("There is no free ground")).to_be_visible()
    assert not saved_table(page).get("models")


def test_a_copy_needs_free_ground_and_a_base_on_a_rock_is_warned_of(lay):
    table = open_ground()
    table["terrain"] = [{"id": "rock", "polygon": [[0, 0], [600, 0], [600, 400], [0, 400]]}]
    page = lay(table)
    tap_piece(page, "ork")
    press(page, "Edit")
    expect(page.locator("#controls")).to_contain_text(re.compile("ork.* rock"))
    press(page, "Duplicate ork")
    expect(page.get_by_text("There is no free ground")).to_be_visible()
    assert saved_table(page)["models"] == table["models"]
