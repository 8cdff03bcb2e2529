"""Shots and their dice, view, cover, the wind and collisions."""

import re

import pytest
from PIL import ImageColor
from playwright.sync_api import expect
from pytest import approx
from support.browser import (
    card,
    click_at,
    comes_to,
    drag,
    hit,
    on_screen,
    open_table,
    pick,
    plan,
    press,
    pressing,
    saved_game,
    saved_model,
    saved_question,
    saved_table,
    settle,
    tap_piece,
    type_into,
    verdict,
)
from support.browser_tables import broadside


def expect_position(page, name):
    chosen = page.get_by_role("combobox", name="Weapon position").locator(":checked")
    expect(chosen).to_contain_text(name)


def test_the_first_visit_opens_on_a_ruling_and_a_shot_takes_two_taps(page):
    expect(verdict(page)).to_have_text(re.compile("Full|Partial"))
    press(page, "Show the whole table")
    tap_piece(page, "jackal", "basher")
    expect_position(page, "Front")
    expect(verdict(page)).to_have_text("Full")
    expect(card(page)).to_contain_text(re.compile("jackal.*basher"))


def test_the_ruling_follows_a_drag_and_the_doubts_follow_its_end(lay):
    page = lay(broadside())
    press(page, "Placing by hand")
    in_arc = page.get_by_role("meter", name="In arc")
    drag(page, (500, 300), (500, 365), release=False)
    expect(verdict(page)).to_contain_text("Partial")
    expect(in_arc).to_have_attribute("aria-valuetext", "20%; the mark is 50%")
    expect(page.get_by_role("meter", name="Seen")).to_contain_text("100%")
    expect(page.get_by_role("region", name="Key")).to_contain_text("fire arc")

    page.mouse.move(*on_screen(page, (500, 350))[0])
    expect(in_arc).to_contain_text("50%")
    expect(verdict(page)).to_have_text("Full")
    readings = page.get_by_role("region", name="Other readings")
    expect(readings).to_be_hidden()
    page.mouse.up()
    expect(readings).to_contain_text(re.compile("Partial.*half"))
    expect(page.get_by_text("Close call", exact=True)).to_be_visible()
    press(page, "Play it so")
    expect(verdict(page)).to_contain_text("Partial")
    assert saved_table(page)["options"] == {"half_in_arc": "partial"}

    drag(page, (200, 300), (200, 200), release=False)
    expect(verdict(page)).to_have_text("Out of arc")


def with_raft(**raft):
    table = broadside()
    table["models"].append({"id": "raft", "side": "red", "base": "small", "at": [200, 550]} | raft)
    return table


@pytest.mark.long
def test_taps_and_the_target_list_choose_the_shot(lay):
    page = lay(with_raft())
    tap_piece(page, "galleon", "sloop")
    expect(page.locator("#sheet")).to_contain_text("range is 270 mm")
    pick(page, "Weapon position", "Left")
    expect(verdict(page)).to_have_text("Out of arc")
    press(page, "Use the right")
    expect(verdict(page)).to_have_text("Full")

    tap_piece(page, "galleon")
    press(page, "Shoot")
    expect(card(page)).to_contain_text("2 shots")
    shots = page.get_by_role("list", name="Shots").get_by_role("button")
    expect(shots).to_contain_text(["Front · 175 mm", "Right · 270 mm"])
    hit(shots.first)
    expect(card(page)).to_contain_text("raft")
    expect_position(page, "Front")
    press(page, "Shoot back with raft")
    expect_position(page, "Rear")


def test_the_number_to_roll_has_its_sum_and_a_switch_for_what_only_the_player_knows(phone):
    open_table(phone, broadside())
    roll, lines = card(phone).locator(".roll"), phone.locator(".sum > *")
    # A die hits on 6. The sloop is small, and more than 10 in away.
    expect(roll).to_have_text("8+")
    press(phone, "Modifiers")
    expect(lines).to_contain_text(["Long range", "1", "Target size", "1", "In all", "2", "8 or"])
    for switch, needs in [("Veteran", "7+"), ("Evaded", "8+"), ("Inexperienced", "10+")]:
        hit(phone.get_by_role("checkbox", name=switch))
        expect(roll).to_have_text(needs)
    expect(phone.get_by_role("checkbox", name="Veteran")).not_to_be_checked()
    assert saved_game(phone)["actions"] == []


def test_a_position_with_no_weapon_is_not_called_out_of_range(lay):
    table = broadside()
    table["models"][0]["weapons"] = {"left": ["heavy"]}
    page = lay(table)
    pick(page, "Weapon position", "Right")
    expect(verdict(page)).to_have_text("No weapon")
    tap_piece(page, "galleon")
    press(page, "Shoot")
    expect(verdict(page)).to_have_text("No shot")
    expect(page.locator("#sheet")).not_to_contain_text(re.compile("out of range", re.IGNORECASE))


def test_a_removal_aims_at_no_friend_and_swaps_no_colours(lay):
    table = with_raft(side="blue")
    table["models"][:2] = table["models"][1::-1]
    table["models"].append({"id": "junk", "side": "red", "base": "small", "at": [700, 100]})
    page = lay(table)

    def fills():
        return [page.get_by_role("img", name=id).get_attribute("fill") for id in ("junk", "raft")]

    before = fills()
    (red, _, little_blue), (little_red, _, blue) = map(ImageColor.getrgb, before)
    assert red > little_blue and blue > little_red
    tap_piece(page, "galleon", "sloop")
    press(page, "Remove sloop")
    expect(verdict(page)).to_have_text("Tap a piece")
    assert "target" not in saved_question(page)
    assert fills() == before


def sailing(**extras):
    """The galleon's bow is at y = 350, and each step is 50 mm."""
    table = broadside(question={"ask": "sail", "model": "galleon"}, **extras)
    for ship in table["models"]:
        ship["move"] = 50
    return table


def test_in_sail_the_tapped_enemy_is_the_one_to_remove(lay):
    page = lay(sailing())
    tap_piece(page, "sloop")
    press(page, "Remove sloop")
    comes_to(lambda: [ship["id"] for ship in saved_table(page)["models"]], ["galleon"])


def test_a_double_tap_makes_one_move_and_ends_one_turn(phone):
    def tap_twice(name):
        button = phone.get_by_role("button", name=name, exact=True)
        expect(button).to_be_enabled()
        box = button.bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        with pressing(phone, middle):
            phone.touchscreen.tap(*middle)
            phone.touchscreen.tap(*middle)
        settle(phone)

    open_table(phone, sailing())
    tap_twice("Make the move")
    hit(phone.locator("#turn"))
    tap_twice("Next turn")
    expect(phone.locator("#turn")).to_contain_text("Turn 2")
    assert [action["do"] for action in saved_game(phone)["actions"]] == ["sail", "next-turn"]


def test_the_wind_says_whose_turn_it_is(lay):
    page = lay(sailing())
    turn = page.locator("#turn")
    expect(turn).to_contain_text("2 to move")
    hit(turn)
    order = page.get_by_role("group", name="In the order of the wind").get_by_role("button")
    for wind, ships in [("left", ["galleon", "sloop"]), ("right", ["sloop", "galleon"])]:
        pick(page, "Wind", f"From the {wind}")
        expect(order).to_have_text(ships)
        expect(turn).to_contain_text(f"{ships[0]} is next")
    press(page, "sloop", "Make the move")
    expect(turn).to_contain_text("galleon is next")
    press(page, "Next ship", "Make the move")
    expect(turn).to_contain_text("all have moved")


def test_a_ship_sails_into_its_collision(lay):
    rock = {"id": "rock", "kind": "rocks", "circle": {"at": [200, 460], "diameter": 60}}
    page = lay(sailing(terrain=[rock]))
    drag(page, (200, 300), (200, 400))
    expect(verdict(page)).to_have_text("Collision")
    expect(card(page)).to_contain_text("press the hand")
    press(page, "Sail into it")
    expect(page.locator("#notice")).to_contain_text("rock")
    galleon = saved_model(page, "galleon")
    assert (galleon["at"], galleon["moved"]) == (approx([200, 380], abs=0.02), True)


def test_a_wall_across_the_table_halves_the_view_and_gives_cover(lay):
    wall = {"id": "wall", "line": [[400, 0], [400, 600]]}
    page = lay(broadside(terrain=[wall]))
    tap_piece(page, "galleon")
    plan(page, "View")
    expect(card(page)).to_contain_text(re.compile(r"(49|50)(\.\d)?%"))
    # All of the galleon's own half is hidden, and the sloop's base takes some of the other.
    plan(page, "Cover")
    press(page, "Coarse")
    expect(card(page)).to_contain_text(
        re.compile(r"At [5-8]\d% of the places tried, it cannot be shot")
    )
    expect(page.locator("#under > g > *").first).to_be_attached()


def test_a_ship_that_no_weapon_reaches_is_seen_but_is_no_target(lay):
    table = broadside()
    # 570 mm between the hulls, and the longest weapon reaches 22 in, or 558.8 mm.
    table["models"][0]["at"], table["models"][1]["at"] = [100, 300], [700, 300]
    page = lay(table)
    expect(verdict(page)).to_have_text("Out of range")
    tap_piece(page, "galleon")
    press(page, "Shoot")
    expect(page.get_by_role("list", name="Shots")).to_have_text(re.compile("^Out of range"))
    expect(verdict(page)).to_have_text("Out of range")
    plan(page, "Cover")
    expect(verdict(page)).to_have_text("Cannot be shot")
    pick(page, "Map", "Hidden from sight")
    expect(verdict(page)).to_have_text("Fully seen")


@pytest.mark.long
def test_a_new_table_keeps_its_colours_but_not_the_ruler(lay):
    page = lay(broadside(question={"ask": "measure"}))
    click_at(page, (100, 100), (400, 100))
    expect(verdict(page)).to_contain_text("mm")
    open_table(page, {"rules": "armada", "size": [800, 600]})
    press(page, "Start playing", "Measure")
    expect(verdict(page)).to_have_text("Measure")

    def colours():
        ships = [page.get_by_role("img", name=id, exact=True) for id in ("blue-1", "red-1")]
        return [ship.get_attribute("fill") for ship in ships]

    press(page, "Add")
    click_at(page, (100, 100))
    pick(page.locator("#acts"), "Side", "red")
    click_at(page, (300, 100))
    before = colours()
    type_into(page.locator("#controls"), "Side", "amber")
    click_at(page, (500, 100))
    expect(page.get_by_role("img", name="amber-1")).to_be_visible()
    assert colours() == before and len(set(before)) == 2


def test_a_half_drawn_island_outlasts_another_tool_and_undo_takes_back_its_corners(lay):
    page = lay(broadside(question={"ask": "add"}))
    drag(page, (500, 300), (600, 300))
    press(page, "Draw")
    click_at(page, (300, 100), (400, 100), (400, 200))
    press(page, "Ship", "Start playing", "Measure", "Add", "Draw")
    expect(card(page)).to_contain_text("3 corners")
    page.keyboard.press("Control+z")
    press(page, "Undo")
    expect(card(page)).to_contain_text("1 corner")
    assert saved_model(page, "sloop")["at"][0] > 590
