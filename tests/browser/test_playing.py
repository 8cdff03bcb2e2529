"""Whole turns on the page, and the record that they leave."""

import math
import re
from itertools import combinations

import pytest
from playwright.sync_api import expect
from pytest import approx
from support.browser import (
    card,
    click_at,
    comes_to,
    drag,
    middle_of,
    next_turn,
    on_screen,
    open_example,
    pick,
    press,
    saved_game,
    saved_model,
    saved_table,
    settle,
    swipe,
    tap_at,
    tap_piece,
    type_into,
    verdict,
    visit,
)
from support.browser_tables import broadside, open_ground, stand

import tablejudge


def assert_replays(page):
    """Gives what each action of the record does."""
    settle(page)
    record = saved_game(page)
    played = tablejudge.play(tablejudge.load(record["start"]), record["actions"])
    assert played.legal
    ours, pages = played.table.to_dict(), tablejudge.load(saved_table(page)).to_dict()
    for model in pages["models"]:
        model["at"] = approx(model["at"], abs=1e-6)
    assert ours == pages
    return [action["do"] for action in record["actions"]]


def drag_model(phone, id, to):
    press(phone, "Show the whole table")
    swipe(phone, on_screen(phone, saved_model(phone, id)["at"], to))


def make(phone, button):
    """Press the main button, and wait for the record to grow."""
    count = len(saved_game(phone)["actions"])
    expect(phone.get_by_role("button", name=button, exact=True)).to_be_in_viewport(ratio=1)
    press(phone, button)
    comes_to(lambda: len(saved_game(phone)["actions"]) > count, True)
    settle(phone)


def assert_legible(phone):
    """No words on the board or at the head of the card meet, or run off the screen."""
    boxes = phone.locator("#labels text, #verdict header > *").evaluate_all(
        """(nodes) => nodes.map((node) => {
          const words = new Range();
          words.selectNodeContents(node);
          return [node.textContent, words.getBoundingClientRect().toJSON()];
        })"""
    )
    assert all(box["left"] >= 0 and box["right"] <= 390 for _, box in boxes)
    for (one, a), (other, b) in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) <= 0, f"{one} meets {other}"


def sailed(ship, *turns):
    """Where a step before each of these turns takes a ship."""
    (x, y), facing = ship["at"], ship["facing"]
    for turn in turns:
        x += ship["move"] * math.sin(math.radians(facing))
        y += ship["move"] * math.cos(math.radians(facing))
        facing += turn
    return x, y


@pytest.mark.long
def test_two_turns_of_the_fleet_action_on_a_phone(phone):
    open_example(phone, "A fleet action among islands")
    hulk, hammer = saved_model(phone, "hulk"), saved_model(phone, "hammer")
    press(phone, "Show the whole table")
    tap_piece(phone, "monolith")
    press(phone, "Sail", "Show the whole table")
    tap_piece(phone, "smasher")
    expect(card(phone)).to_contain_text("The monolith gets a full shot at the smasher")
    press(phone, "Reasons and controls")
    expect(phone.get_by_role("region", name="Key")).to_contain_text("arcs of smasher")
    press(phone, "Reasons and controls")
    make(phone, "Make the move")
    expect(verdict(phone)).to_have_text("Full")
    expect(card(phone)).to_contain_text(re.compile(r"hits the smasher on \d+ or more"))

    drag_model(phone, "hulk", sailed(hulk, 20, 20, 20))
    expect(card(phone)).to_contain_text("runs into the shoal")
    expect(phone.locator("#labels")).to_contain_text("after")
    assert_legible(phone)
    expect(phone.get_by_role("button", name="Make the move")).to_be_hidden()
    drag_model(phone, "hulk", sailed(hulk, -20, -20, -20))
    make(phone, "Make the move")
    assert saved_model(phone, "hulk")["at"] == approx(sailed(hulk, -20, -20, -20), abs=0.2)
    next_turn(phone)

    drag_model(phone, "hulk", sailed(saved_model(phone, "hulk"), 0))
    expect(verdict(phone)).to_have_text("Illegal")  # It may slow by one speed only.
    tap_piece(phone, "hammer")
    pick(phone, "Speed", "Anchored")
    press(phone, "Show the whole table")
    tap_piece(phone, "jackal")
    settle(phone)
    handle = middle_of(phone, "Last turn")
    swipe(phone, (handle, (handle[0] + 60, handle[1] - 40)))
    expect(card(phone)).to_contain_text("shot at the jackal")
    make(phone, "Make the move")
    assert saved_model(phone, "hammer")["facing"] == hammer["facing"] - hammer["turn"]
    next_turn(phone)
    assert assert_replays(phone) == ["sail", "sail", "next-turn", "sail", "next-turn"]


@pytest.mark.long
def test_two_turns_of_the_battle_on_a_phone(phone):
    open_example(phone, "Orks storm the line")
    press(phone, "Show the whole table")
    settle(phone)
    assert_legible(phone)
    tap_piece(phone, "boy-4")
    press(phone, "Whole unit")
    expect(phone.get_by_role("button", name="Remove boy-4")).to_be_visible()
    drag_model(phone, "boy-4", (53, 51.5))
    expect(card(phone)).to_contain_text("contact")
    make(phone, "Make the moves")
    expect(phone.locator("#notice")).to_contain_text("Now pinned")
    drag_model(phone, "nob-2", (54, 36))
    make(phone, "Make the moves")
    assert saved_model(phone, "nob-5")["moved"]
    drag_model(phone, "gargant", (85, 5))
    make(phone, "Go as far as it may")
    assert math.dist(saved_model(phone, "gargant")["at"], (55, 13)) == approx(10, abs=0.01)
    tap_piece(phone, "tactical-5")
    make(phone, "Remove tactical-5")
    expect(phone.locator("#notice")).to_contain_text("tactical-5")
    next_turn(phone)
    expect(phone.locator("#turn")).to_contain_text("Turn 2")
    assert not any({"moved", "orders"} & set(m) for m in saved_table(phone)["models"])

    drag_model(phone, "tank-2", (66, 76))
    expect(phone.locator("#notice")).to_be_empty()
    make(phone, "Make the moves")
    tap_piece(phone, "grot-3", "grot-3")
    press(phone, "Move", "Whole unit", "Show the whole table")
    tap_at(phone, (17.5, 41.5), (14, 43.5))
    make(phone, "Go as far as it may")
    assert saved_model(phone, "grot-3")["moved"]
    next_turn(phone)
    assert assert_replays(phone).count("next-turn") == 2


def test_a_ship_is_given_its_move_and_sailed_by_keys(lay):
    page = lay(broadside())
    tap_piece(page, "galleon")
    press(page, "Sail")
    expect(verdict(page)).to_have_text("How far?")
    type_into(page, "Move (mm)", 40)
    expect(verdict(page)).to_have_text("Legal")
    page.get_by_role("application", name="Board").focus()
    for key in ["ArrowUp", "Shift+E"]:
        page.keyboard.press(key)
        settle(page)
    page.keyboard.press("Enter")
    expect(card(page)).to_contain_text("It has moved.")
    galleon = saved_model(page, "galleon")
    assert (galleon["at"], galleon["facing"], galleon["speed"]) == ([200, 380], 15, "battle")


def test_a_move_that_cannot_be_made_offers_one_that_can(lay):
    # The marine's zone reaches to x = 250 for the ork's centre.
    page = lay(open_ground())
    click_at(page, (330, 200))
    press(page, "Go as far as it may")
    expect(card(page)).to_contain_text("It has moved.")
    assert saved_model(page, "ork")["at"] == approx([250, 200], abs=0.02)
    press(page, "Undo", "Cancel")
    drag(page, (200, 200), (300, 235))
    expect(verdict(page)).to_have_text("No route")
    press(page, "Go as near as it can")
    expect(card(page)).to_contain_text("It has moved.")
    assert saved_model(page, "ork")["at"] == approx([300, 250], abs=0.5)
    assert assert_replays(page) == ["move"]


def test_a_unit_is_planned_when_the_hand_rests_and_moves_as_one_undo_step(lay):
    boyz = [stand(f"b{x}", "orks", x, 100, unit="boyz", move=250) for x in (100, 140, 180)]
    page = lay({"rules": "netepic", "size": [600, 400], "models": boyz})
    press(page, "Whole unit")
    drag(page, (100, 100), (100, 200), release=False)
    expect(verdict(page)).to_have_text("All the way")
    page.mouse.up()
    assert saved_table(page)["models"] == boyz
    press(page, "Make the moves")
    expect(page.locator("#turn")).to_contain_text("all have moved")
    places = [model["at"] for model in saved_table(page)["models"]]
    assert places == [approx([x, 200], abs=1) for x in (100, 140, 180)]
    press(page, "Undo")
    settle(page)
    assert (saved_table(page)["models"], saved_game(page)["actions"]) == (boyz, [])


@pytest.mark.long
def test_edits_by_hand_and_a_change_of_rules_are_recorded_and_kept(lay, server):
    page = lay(open_ground())
    tap_piece(page, "ork")
    press(page, "Edit")
    drag(page, (200, 200), (100, 100))
    type_into(page, "Name", "boss")
    press(page, "Duplicate boss")
    settle(page)
    tap_piece(page, "marine")
    press(page, "Remove marine", "Done", "Add", "Terrain")
    click_at(page, (400, 300))
    next_turn(page)
    press(page, "Menu", "Rules")
    type_into(page, "Zone radius (mm)", 35)
    done = ["set", "set", "add", "remove", "add", "next-turn", "table"]
    comes_to(lambda: [action["do"] for action in saved_game(page)["actions"]], done)
    press(page, "Close")
    visit(page, server.url)
    assert assert_replays(page) == done
