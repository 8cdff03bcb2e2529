"""Sight, targets, view and cover."""

import re

from playwright.sync_api import expect
from support.browser import (
    click_at,
    drag,
    drag_pixels,
    middle_of,
    on_screen,
    press,
    saved_table,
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
    expect(page.get_by_role("status", name="Verdict")).to_contain_text("range 270 mm")
    press(page, "Left")
    expect(verdict(page)).to_have_text("Blocked")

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
    expect(verdict(page)).to_have_text(re.compile(r"[5-8]\d% hidden"))
    expect(page.locator("#under > g > *").first).to_be_attached()
