"""Whole turns on the page, and the record that they leave."""

import math
import re
from itertools import combinations

from playwright.sync_api import expect
from pytest import approx
from support.browser import (
    click_at,
    drag,
    middle_of,
    on_screen,
    open_example,
    press,
    saved_game,
    saved_model,
    saved_table,
    settle,
    swipe,
    tap_at,
    type_into,
    verdict,
    visit,
)
from support.browser_tables import broadside, open_ground, stand

import tablejudge


def assert_replays(page):
    """Gives what each action of the record does."""
    record = saved_game(page)
    played = tablejudge.play(tablejudge.load(record["start"]), record["actions"])
    assert played.legal
    ours, pages = played.table.to_dict(), tablejudge.load(saved_table(page)).to_dict()
    for model in pages["models"]:
        model["at"] = approx(model["at"], abs=1e-6)
    assert ours == pages
    return [action["do"] for action in record["actions"]]


def drag_model(phone, id, to):
    swipe(phone, on_screen(phone, saved_model(phone, id)["at"], to))


def make(phone, button, notice):
    expect(phone.get_by_role("button", name=button, exact=True)).to_be_in_viewport(ratio=1)
    press(phone, button)
    expect(phone.locator("#notice")).to_contain_text(notice)


def assert_legible(phone):
    """No words on the board or at the head of the card meet, or run off the screen."""
    boxes = phone.locator("#labels text, #word, #flag span").evaluate_all(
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


def test_two_turns_of_the_fleet_action_on_a_phone(phone):
    card = phone.get_by_role("status", name="Verdict")
    open_example(phone, "A fleet action among islands")
    press(phone, "Show the whole table", "Sail")
    jackal, hulk = saved_model(phone, "jackal"), saved_model(phone, "hulk")
    tap_at(phone, hulk["at"])
    expect(phone.get_by_role("region", name="Key")).to_contain_text("arcs of hulk")
    tap_at(phone, saved_model(phone, "smasher")["at"])
    press(phone, "Find the best shot")
    expect(card).to_contain_text("The monolith gets a full shot at the smasher")
    make(phone, "Make the move", "Sailed monolith")
    press(phone, "Sight")
    expect(verdict(phone)).to_have_text("Full")
    expect(card).to_contain_text(re.compile(r"hits the smasher on \d+ or more"))

    press(phone, "Sail")
    tap_at(phone, hulk["at"])
    drag_model(phone, "hulk", sailed(hulk, 20, 20, 20))
    expect(card).to_contain_text("It runs into the shoal")
    expect(phone.locator("#labels")).to_contain_text("after")
    assert_legible(phone)
    expect(phone.get_by_role("button", name="Make the move")).to_be_disabled()
    drag_model(phone, "hulk", sailed(hulk, -20, -20, -20))
    make(phone, "Make the move", "Sailed hulk at full speed.")
    assert saved_model(phone, "hulk")["at"] == approx(sailed(hulk, -20, -20, -20), abs=0.2)
    make(phone, "Next turn", "Turn 2 begins.")

    press(phone, "Steady")
    expect(verdict(phone)).to_have_text("Illegal")  # It may slow by one speed only.
    tap_at(phone, saved_model(phone, "hammer")["at"], jackal["at"])
    hammer = saved_model(phone, "hammer")
    press(phone, "Anchored")
    handle = middle_of(phone, "Last turn")
    swipe(phone, (handle, (handle[0] + 100, handle[1])))
    expect(card).to_contain_text("shot at the jackal")
    make(phone, "Make the move", "Sailed hammer at anchored speed.")
    assert saved_model(phone, "hammer")["facing"] == hammer["facing"] - hammer["turn"]
    make(phone, "Next turn", "Turn 3 begins.")
    assert assert_replays(phone) == ["sail", "sail", "next-turn", "sail", "next-turn"]


def test_two_turns_of_the_battle_on_a_phone(phone):
    open_example(phone, "Orks storm the line")
    press(phone, "Show the whole table")
    expect(phone.locator("#flag")).to_have_text("1 warning")
    assert_legible(phone)
    tap_at(phone, saved_model(phone, "boy-4")["at"])
    press(phone, "Units")
    expect(phone.get_by_role("button", name="Remove boy-4")).to_be_visible()
    drag_model(phone, "boy-4", (53, 51.5))
    expect(verdict(phone)).to_contain_text("in contact")
    make(phone, "Make these moves", "Now pinned")
    drag_model(phone, "nob-2", (54, 36))
    make(phone, "Make these moves", "Moved 5 models.")
    press(phone, "Move")
    drag_model(phone, "gargant", (85, 5))
    make(phone, "Go as far as it may", "Moved gargant.")
    assert math.dist(saved_model(phone, "gargant")["at"], (55, 13)) == approx(10, abs=0.01)
    tap_at(phone, (68, 51))
    make(phone, "Remove tactical-5", "Removed: tactical-5 is off the table.")
    make(phone, "Next turn", "Turn 2 begins.")
    expect(phone.get_by_role("group", name="The turn")).to_contain_text("Turn 2")
    assert not any({"moved", "orders"} & set(m) for m in saved_table(phone)["models"])

    tap_at(phone, (16, 34))
    tap_at(phone, (17.5, 41.5), (14, 43.5))
    expect(phone.locator("#notice")).to_be_empty()
    make(phone, "Stop at the zone's edge", "Moved grot-3.")
    press(phone, "Units")
    drag_model(phone, "tank-2", (66, 76))
    make(phone, "Make these moves", "Moved tank-")
    make(phone, "Next turn", "Turn 3 begins.")
    assert assert_replays(phone).count("next-turn") == 2


def test_a_ship_is_given_its_move_and_sailed_by_keys(lay):
    page = lay(broadside())
    press(page, "Sail")
    expect(verdict(page)).to_have_text("How far?")
    type_into(page, "Move (mm)", 40)
    page.get_by_role("application", name="Board").focus()
    for key in ["ArrowUp", "Shift+E"]:
        page.keyboard.press(key)
        settle(page)
    page.keyboard.press("Enter")
    expect(verdict(page)).to_have_text("Sailed")
    galleon = saved_model(page, "galleon")
    assert (galleon["at"], galleon["facing"], galleon["speed"]) == ([200, 380], 15, "battle")


def test_a_move_that_cannot_be_made_offers_one_that_can(lay):
    # The marine's zone reaches to x = 250 for the ork's centre.
    page = lay(open_ground())
    click_at(page, (330, 200))
    press(page, "Stop at the zone's edge")
    expect(verdict(page)).to_have_text("Has moved")
    assert saved_model(page, "ork")["at"] == approx([250, 200], abs=0.02)
    press(page, "Undo", "Start again")
    drag(page, (200, 200), (300, 235))
    expect(verdict(page)).to_have_text("No route")
    press(page, "Go as near as it can")
    expect(verdict(page)).to_have_text("Has moved")
    assert saved_model(page, "ork")["at"] == approx([300, 250], abs=0.5)
    assert assert_replays(page) == ["move"]


def test_a_unit_is_planned_when_the_hand_rests_and_moves_as_one_undo_step(lay):
    boyz = [stand(f"b{x}", "orks", x, 100, unit="boyz", move=250) for x in (100, 140, 180)]
    page = lay({"rules": "netepic", "size": [600, 400], "models": boyz})
    press(page, "Units")
    drag(page, (100, 100), (100, 200), release=False)
    expect(verdict(page)).to_have_text("A plan")
    page.mouse.up()
    assert saved_table(page)["models"] == boyz
    press(page, "Make these moves")
    expect(page.get_by_role("region", name="Yet to move")).to_contain_text("orks: 0")
    places = [model["at"] for model in saved_table(page)["models"]]
    assert places == [approx([x, 200], abs=1) for x in (100, 140, 180)]
    press(page, "Undo")
    assert (saved_table(page)["models"], saved_game(page)["actions"]) == (boyz, [])


def test_edits_by_hand_are_recorded_and_kept_until_the_rules_change(lay, server):
    question = {"ask": "route", "model": "ork", "target": "marine"}
    page = lay({**open_ground(), "question": question})
    press(page, "Models")
    drag(page, (200, 200), (100, 100))
    type_into(page, "Name", "boss")
    press(page, "Duplicate")
    click_at(page, (300, 200))
    press(page, "Delete", "Terrain", "Add a square", "Move", "Next turn")
    expect(page.get_by_text("Turn 2 begins.")).to_be_visible()
    visit(page, server.url)
    assert assert_replays(page) == ["set", "add", "remove", "add", "next-turn"]

    press(page, "Rules")
    type_into(page, "Zone radius (mm)", 35)
    assert saved_game(page) == {"start": saved_table(page), "actions": []}
