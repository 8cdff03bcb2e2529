"""Whole turns on the page, and the record that they leave."""

import math

from playwright.sync_api import expect
from pytest import approx
from support.browser import (
    click_at,
    drag,
    on_screen,
    open_example,
    open_table,
    press,
    saved_game,
    saved_model,
    saved_table,
    swipe,
    type_into,
    verdict,
    visit,
)
from support.browser_tables import open_ground, stand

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


def test_two_turns_of_the_battle_on_a_phone(phone):
    def tap(point):
        phone.touchscreen.tap(*on_screen(phone, point)[0])

    def drag_model(id, to):
        swipe(phone, on_screen(phone, saved_model(phone, id)["at"], to))

    def make(button, notice):
        expect(phone.get_by_role("button", name=button, exact=True)).to_be_in_viewport(ratio=1)
        phone.wait_for_timeout(900)
        phone.screenshot(path=f"/tmp/play-{button[:9]}-{notice[:7]}.png")  # SHOT
        press(phone, button)
        expect(phone.locator("#notice")).to_contain_text(notice)

    open_example(phone, "Orks storm the line")
    press(phone, "Show the whole table", "Units")
    drag_model("boy-4", (53, 51.5))
    expect(verdict(phone)).to_contain_text("in contact")
    make("Make these moves", "Now pinned")
    drag_model("nob-2", (54, 36))
    make("Make these moves", "Moved 5 models.")
    press(phone, "Move")
    drag_model("gargant", (85, 5))
    make("Go as far as it may", "Moved gargant.")
    assert math.dist(saved_model(phone, "gargant")["at"], (55, 13)) == approx(10, abs=0.01)
    tap((68, 51))
    make("Remove tactical-5", "tactical-5 is removed.")
    make("Next turn", "Turn 2 begins.")
    expect(phone.get_by_role("group", name="The turn")).to_contain_text("Turn 2")
    assert not any({"moved", "orders"} & set(m) for m in saved_table(phone)["models"])

    tap((16, 34))
    tap((14, 43.5))
    make("Stop at the zone's edge", "Moved grot-3.")
    press(phone, "Units")
    drag_model("tank-2", (66, 76))
    make("Make these moves", "Moved tank-")
    make("Next turn", "Turn 3 begins.")
    assert assert_replays(phone).count("next-turn") == 2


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


def test_edits_by_hand_are_recorded_and_kept_until_the_rules_change(page, server):
    question = {"ask": "route", "model": "ork", "target": "marine"}
    open_table(page, {**open_ground(), "question": question})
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
    type_into(page, "Zone radius (mm)", 30)
    assert saved_game(page) == {"start": saved_table(page), "actions": []}
