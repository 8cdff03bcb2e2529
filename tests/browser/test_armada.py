"""Sight, targets, view and cover."""

import re

from playwright.sync_api import expect
from support.browser import (
    click_at,
    drag,
    drag_pixels,
    middle_of,
    on_screen,
    open_table,
    pick,
    press,
    saved_model,
    saved_table,
    type_into,
    verdict,
)
from support.browser_tables import broadside


def test_the_first_visit_opens_on_a_ruling_that_invites_a_drag(page):
    expect(verdict(page)).to_have_text(re.compile("Full|Partial"))
    expect(page.get_by_text("Drag me")).to_be_visible()
    x, y = middle_of(page, page.get_by_role("combobox", name="Target").input_value())
    drag_pixels(page, (x, y), (x, y + 250))
    expect(verdict(page)).to_have_text("Blocked")
    expect(page.get_by_text("Drag me")).to_be_hidden()

    pick(page, "Shooter", "jackal")
    pick(page, "Target", "basher")
    expect(page.get_by_role("button", name="Front", pressed=True)).to_be_visible()
    expect(verdict(page)).to_have_text("Full")


def test_the_ruling_follows_a_drag_and_the_doubts_follow_its_end(lay):
    page = lay(broadside())
    in_arc = page.get_by_role("meter", name="In arc")
    drag(page, (500, 300), (500, 365), release=False)
    expect(verdict(page)).to_have_text("Partial")
    expect(in_arc).to_have_attribute("aria-valuetext", "20%; the mark is 50%")
    expect(page.get_by_role("meter", name="Seen")).to_contain_text("100%")
    expect(page.get_by_role("region", name="Key")).to_contain_text("fire arc")

    page.mouse.move(*on_screen(page, (500, 350))[0])
    expect(in_arc).to_contain_text("50%")
    expect(verdict(page)).to_have_text("Full")
    readings = page.get_by_role("region", name="Other readings")
    expect(readings).to_be_hidden()
    page.mouse.up()
    expect(readings).to_contain_text("Half in arc: partial")
    expect(page.get_by_text("Close call", exact=True)).to_be_visible()
    press(page, "Play it so")
    expect(verdict(page)).to_have_text("Partial")
    assert saved_table(page)["options"] == {"half_in_arc": "partial"}

    drag(page, (200, 300), (200, 200), release=False)
    expect(verdict(page)).to_have_text("Blocked")


def test_taps_and_the_target_list_choose_the_shot(lay):
    table = broadside()
    table["models"].append({"id": "raft", "side": "red", "base": "small", "at": [200, 550]})
    page = lay(table)
    click_at(page, (500, 300))
    expect(page.locator("#controls")).to_contain_text("range is 270 mm")
    press(page, "Left")
    expect(verdict(page)).to_have_text("Blocked")
    press(page, "Shoot from the right")
    expect(verdict(page)).to_have_text("Full")

    press(page, "Targets")
    expect(verdict(page)).to_have_text("2 targets")
    shots = page.get_by_role("list", name="Targets").get_by_role("button")
    expect(shots).to_contain_text(["Front · 175 mm", "Right · 270 mm"])
    shots.first.click()
    expect(page.get_by_role("combobox", name="Target")).to_have_value("raft")
    expect(page.get_by_role("button", name="Front", pressed=True)).to_be_visible()
    press(page, "Swap shooter and target")
    expect(page.get_by_role("button", name="Rear", pressed=True)).to_be_visible()


def test_a_wall_across_the_table_halves_the_view_and_gives_cover(lay):
    wall = {"id": "wall", "line": [[400, 0], [400, 600]]}
    page = lay(broadside(terrain=[wall]))
    press(page, "View", "None")
    expect(verdict(page)).to_have_text(re.compile("(49|50)% in view"))
    # All of the galleon's own half is hidden, and the sloop's base takes some of the other.
    press(page, "Cover", "Coarse")
    card = page.get_by_role("status", name="Verdict")
    expect(card).to_contain_text(re.compile(r"At [5-8]\d% of the places tried, it cannot be shot"))
    expect(page.locator("#under > g > *").first).to_be_attached()


def test_a_ship_that_no_weapon_reaches_is_seen_but_is_no_target(lay):
    table = broadside()
    # 570 mm between the hulls, and the longest weapon reaches 22 in, or 558.8 mm.
    table["models"][0]["at"], table["models"][1]["at"] = [100, 300], [700, 300]
    page = lay(table)
    expect(verdict(page)).to_have_text("Out of range")
    press(page, "Targets")
    expect(page.get_by_role("list", name="Targets")).to_have_text(re.compile("^Out of range"))
    expect(verdict(page)).to_have_text("Out of range")
    press(page, "Cover", "Coarse")
    expect(verdict(page)).to_have_text("Cannot be shot")
    press(page, "Cannot be seen")
    expect(verdict(page)).to_have_text("Fully seen")


def test_a_new_table_aims_at_an_enemy_and_keeps_its_colours_but_not_the_ruler(lay):
    page = lay(broadside())
    press(page, "Measure")
    click_at(page, (100, 100), (400, 100))
    expect(verdict(page)).to_contain_text("mm")
    open_table(page, {"rules": "armada", "size": [800, 600]})
    press(page, "Measure")
    expect(verdict(page)).to_have_text("Measure")

    def add(side):
        press(page, "Models")
        type_into(page, "Side", side)
        press(page, "Add the model", "Sight")

    def colours():
        ships = [page.get_by_role("img", name=id, exact=True) for id in ("blue-1", "red-1")]
        return [ship.get_attribute("fill") for ship in ships]

    add("blue")
    add("blue")
    expect(verdict(page)).to_have_text("Nothing to judge")
    add("red")
    expect(page.get_by_role("combobox", name="Target")).to_have_value("red-1")
    before = colours()
    add("amber")
    assert colours() == before and len(set(before)) == 2


def test_undo_takes_back_a_corner_and_not_the_move_before_it(lay):
    page = lay(broadside())
    drag(page, (500, 300), (600, 300))
    press(page, "Terrain", "Draw an area")
    click_at(page, (300, 100), (400, 100), (400, 200))
    page.keyboard.press("Control+z")
    press(page, "Undo")
    expect(page.get_by_role("status", name="Verdict")).to_contain_text("1 corner")
    assert saved_model(page, "sloop")["at"][0] > 590
