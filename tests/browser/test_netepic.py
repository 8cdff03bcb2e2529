"""Detachments, moves, screens, breakthroughs and barrages."""

import math
import re

import pytest
from playwright.sync_api import expect
from pytest import approx
from support.browser import (
    card,
    click_at,
    comes_to,
    drag,
    hit,
    middle_of,
    next_turn,
    open_table,
    pick,
    plan,
    press,
    saved_model,
    saved_table,
    settle,
    tap_piece,
    type_into,
    verdict,
)
from support.browser_tables import corridor, open_ground, stand


def expect_waiting(page, count):
    expect(page.locator("#turn")).to_contain_text(f"{count} to move" if count else "all have moved")


def boyz(y=100, unit="boyz", side="orks", **extras):
    return [
        stand(f"{unit[0]}{x}", side, x, y, unit=unit, move=250, **extras) for x in (100, 140, 180)
    ]


def ground(*models):
    return {"rules": "netepic", "size": [600, 400], "models": list(models)}


def test_a_detachment_is_added_placed_and_ordered_as_one(lay):
    page = lay(ground())
    press(page, "Unit")
    type_into(page, "Name", "boyz")
    type_into(page, "Stands", 4)
    click_at(page, (300, 100))
    expect_waiting(page, 4)
    press(page, "Start playing")
    tap_piece(page, "boyz-1")
    plan(page, "Coherency")
    expect(verdict(page)).to_have_text("Coherent")
    expect(page.get_by_role("region", name="Key")).to_contain_text("link")

    # The first drag of the game is judged, and moves nothing.
    places = [model["at"] for model in saved_table(page)["models"]]
    x, y = places[0]
    drag(page, (x, y), (x, y + 250))
    expect(verdict(page)).to_have_text("Too far")
    assert [model["at"] for model in saved_table(page)["models"]] == places

    press(page, "Orders", "Charge")
    press(page, "Edit", "Select its whole unit")
    drag(page, (x, y), (x - 100, y + 50))
    settle(page)
    stands = saved_table(page)["models"]
    assert [m["at"] for m in stands] == [approx([x - 100, y + 50], abs=0.1) for x, y in places]
    assert {(m["unit"], m["orders"]) for m in stands} == {("boyz", "charge")}

    press(page, "Duplicate")
    settle(page)
    assert [m["unit"] for m in saved_table(page)["models"]] == ["boyz"] * 4 + ["boyz-2"] * 4
    press(page, "Undo")
    settle(page)
    drag(page, stands[0]["at"], (30, 30))
    press(page, "Done")
    plan(page, "Coherency")
    expect(verdict(page)).to_have_text("Not coherent")


@pytest.mark.parametrize(
    ("rules", "orders", "charging"),
    [
        ("netepic", "first-fire", "Charge"),
        ("netepic", "advance", "Charge"),
        ("netea", "march", "Engage"),
        ("netea", "overwatch", "Engage"),
    ],
)
def test_a_charge_is_judged_on_the_stands_own_orders(lay, rules, orders, charging):
    table = open_ground() | {"rules": rules}
    table["models"][0]["orders"] = orders
    page = lay(table)
    drag(page, (200, 200), (300, 200))
    expect(verdict(page)).to_have_text("Illegal")
    expect(page.get_by_role("button", name="Make the move")).to_be_hidden()
    assert saved_model(page, "ork")["orders"] == orders
    press(page, f"Change to {charging}")
    expect(verdict(page)).to_have_text("Legal")
    assert saved_model(page, "ork")["orders"] == charging.lower()


def test_delete_removes_only_the_stand_that_the_button_names(lay):
    page = lay(ground(*boyz()))
    press(page, "Whole unit")
    drag(page, (140, 100), (140, 200))
    press(page, "Move")
    expect(page.get_by_role("button", name="Remove b140")).to_be_visible()
    page.get_by_role("application", name="Board").press("Delete")
    comes_to(lambda: [model["id"] for model in saved_table(page)["models"]], ["b100", "b180"])


def test_undo_offers_no_unit_the_plan_of_another(lay):
    page = lay(ground(*boyz(), *boyz(300, "nobz")))
    press(page, "Whole unit")
    drag(page, (140, 100), (340, 100))
    press(page, "Make the moves")
    expect_waiting(page, 3)
    tap_piece(page, "n140")
    press(page, "Move", "Undo")
    expect_waiting(page, 6)
    expect(card(page)).to_contain_text("boyz")
    press(page, "Make the moves")
    expect_waiting(page, 3)
    assert saved_table(page)["models"][3:] == boyz(300, "nobz")


def test_a_unit_that_may_not_move_says_why(lay):
    page = lay(ground(*(boy | {"orders": "first-fire"} for boy in boyz())))
    tap_piece(page, "b140")
    press(page, "Whole unit")
    drag(page, (140, 100), (340, 100))
    expect(card(page)).to_contain_text("b100 may not move on first-fire orders")


def test_a_formation_shoots_at_a_formation(lay):
    # The wall hides only the stand at x = 100, from all three.
    wall = {"id": "wall", "line": [[0, 285], [125, 285]]}
    table = ground(*boyz(), *boyz(300, "marines", "imperium")) | {"terrain": [wall]}
    # These rules have no arcs, so the stand shoots alone.
    page = lay(table)
    tap_piece(page, "b100")
    press(page, "Whole unit")
    tap_piece(page, "m180")
    expect(card(page)).to_contain_text(re.compile("m180.*b100|b100.*m180"))
    # The nearest corners are 60 mm across and 180 mm up.
    expect(card(page)).to_contain_text("The bases are 189.7 mm apart.")

    lay(table | {"rules": "netea"})
    tap_piece(page, "b100")
    press(page, "Whole unit")
    tap_piece(page, "m180")
    expect(card(page)).to_contain_text("3 of 3 models of the unit boyz can shoot at 2 enemies")
    shots = page.get_by_role("list", name="Shots").get_by_role("button")
    expect(shots).to_have_count(6)
    expect(shots.filter(has_text="m100")).to_have_count(0)
    hit(shots.filter(has_text="m140").filter(has_text="from b140"))
    expect(card(page)).to_contain_text(re.compile("b140.*m140"))


def test_the_numbers_of_a_plan_leave_its_stands_in_sight(phone):
    open_table(
        phone,
        corridor() | {"question": {"ask": "breakthrough", "model": "runner", "to": [80, 250]}},
    )
    numbers = phone.locator("#over text, #labels text").filter(has_text=re.compile(r"^\d$"))
    expect(numbers).to_have_count(2)
    for box in (number.bounding_box() for number in numbers.all()):
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for id in ("runner", "boy", "guard"):
            half = phone.get_by_role("img", name=id).bounding_box()["width"] / 2
            assert math.dist(middle, middle_of(phone, id)) > half


def test_a_drag_finds_the_route_and_waypoints_show_the_fault(lay):
    page = lay(open_ground())
    drag(page, (200, 200), (400, 200), release=False)
    # Two tangents and a sixth of the circle.
    length = 2 * math.sqrt(100**2 - 50**2) + 50 * math.pi / 3
    expect(card(page)).to_contain_text(f"{length:.1f} mm")
    expect(verdict(page)).to_have_text("In reach")
    page.mouse.up()
    expect(verdict(page)).to_have_text("Legal")
    assert saved_model(page, "ork")["at"] == [200, 200]

    click_at(page, (330, 200))
    expect(card(page)).to_contain_text("zone of the marine")
    expect(card(page)).to_contain_text("The ork may not make this move.")
    expect(page.locator("#sheet")).to_contain_text("after 50 mm")
    expect(page.get_by_role("button", name="Make the move")).to_be_hidden()
    drag(page, (330, 200), (300, 275))
    click_at(page, (380, 215))
    expect(card(page)).to_contain_text(re.compile("225 mm.* of the 250 mm"))
    press(page, "Make the move")
    expect(card(page)).to_contain_text("It has moved.")
    assert saved_model(page, "ork")["at"] == approx([380, 215], abs=0.1)
    assert "orders" not in saved_model(page, "ork")


def test_a_charge_pins_and_the_zone_is_gone_until_undone(lay):
    page = lay(corridor())
    key = page.get_by_role("region", name="Key")
    expect(key).to_contain_text("zone")
    tap_piece(page, "boy")
    press(page, "Orders", "Charge", "Move")
    hit(page.get_by_role("group", name="It can charge").get_by_role("button", name="guard"))
    press(page, "Make the move")
    expect(card(page)).to_contain_text("It is pinned.")
    expect_waiting(page, 1)

    click_at(page, (80, 70))
    press(page, "Move")
    expect(key).to_contain_text("can end")
    expect(key).not_to_contain_text("zone")
    click_at(page, (80, 250))
    press(page, "Make the move")
    expect_waiting(page, 0)
    next_turn(page)
    expect_waiting(page, 1)
    press(page, "Undo", "Undo")
    expect_waiting(page, 1)
    expect(page.get_by_role("button", name="Redo")).to_be_enabled()
    press(page, "Undo")
    expect_waiting(page, 3)
    assert saved_model(page, "boy")["at"] == [50, 70]


def test_a_charge_can_be_dragged_or_laid_out_by_hand(lay):
    page = lay(open_ground())
    drag(page, (200, 200), (300, 200))
    press(page, "Make the move")
    expect(card(page)).to_contain_text("It is pinned.")
    assert saved_model(page, "ork")["orders"] == "charge"
    press(page, "Undo")
    charge = r"The ork charges the marine\.\s*It moves .* on charge.* 500 mm"
    expect(card(page)).to_contain_text(re.compile(charge))
    click_at(page, (300, 300), (100, 100))
    press(page, "Undo")
    click_at(page, (300, 200))
    expect(verdict(page)).to_have_text("Illegal")
    press(page, "Orders", "Charge")
    expect(card(page)).to_contain_text(f"moves {math.hypot(100, 100) + 80:.1f} mm on charge")


def test_a_sealed_screen_is_broken_step_by_step(lay):
    page = lay(corridor())
    tap_piece(page, "runner")
    plan(page, "Screen")
    click_at(page, (80, 250))
    expect(verdict(page)).to_have_text("Sealed")
    press(page, "Placing by hand")
    drag(page, (50, 150), (54, 150))
    press(page, "Undo")
    expect(card(page)).to_contain_text("runner cannot get there")
    plan(page, "Breakthrough")
    expect(page.locator("#sheet")).to_contain_text(re.compile("boy charges.*runner"))
    press(page, "Next step", "Next step")
    expect(verdict(page)).to_have_text("Step 2 of 2")
    expect(page.get_by_text("guard (pinned)")).to_be_visible()
    assert saved_table(page)["models"] == corridor()["models"]

    press(page, "Make the moves")
    expect_waiting(page, 0)
    assert saved_model(page, "runner")["at"] == approx([80, 250], abs=0.1)
    assert saved_model(page, "boy")["orders"] == "charge"


def test_a_screen_names_its_price_and_the_place_that_it_judged(lay):
    page = lay({**corridor(), "options": {"on_entry": "free-shot"}})
    tap_piece(page, "runner")
    plan(page, "Screen")
    type_into(page, "To y (mm)", 297)
    expect(verdict(page)).to_have_text("Only at a price")
    expect(card(page)).to_contain_text("for the nearest place")


@pytest.mark.long
def test_a_phase_warns_of_its_units(lay):
    stands = boyz()
    stands[1]["orders"] = "first-fire"
    page = lay(ground(*stands))
    lapses = re.compile("coherency.*mixed orders")
    hit(page.locator("#turn"))
    expect(page.get_by_role("group", name="orks").get_by_role("button")).to_have_text(
        ["b100", "b180"]
    )
    press(page, "b100")
    for key in ["c", "d", "Shift+E"]:
        page.get_by_role("application", name="Board").press(key)
    expect(page.get_by_label("1: face (°)")).to_have_value("15")
    assert saved_table(page)["models"] == stands

    click_at(page, (100, 300))
    expect(page.locator("#controls")).to_contain_text(lapses)
    press(page, "Make the move")
    expect_waiting(page, 1)
    expect(page.locator("#controls")).to_contain_text(lapses)
    next_turn(page)
    expect(page.locator("#notice")).to_contain_text(lapses)
    expect_waiting(page, 3)
    press(page, "Dismiss")
    tap_piece(page, "b140")
    press(page, "Orders", "First fire")
    expect_waiting(page, 0)
    press(page, "Orders", "None")
    expect_waiting(page, 3)


def test_a_barrage_finds_the_best_place_or_takes_the_players(lay):
    line = [stand(f"m{x}", "imperium", x, 200) for x in (100, 130, 160, 400)]
    line.append(stand("ork", "orks", 400, 330))
    page = lay({"rules": "netepic", "size": [600, 400], "models": line})
    plan(page, "Barrage")
    pick(page, "Side under fire", "imperium")
    expect(verdict(page)).to_have_text("3 caught")
    click_at(page, (400, 230))
    expect(verdict(page)).to_have_text("1 caught")
    drag(page, (400, 205), (400, 290), release=False)
    expect(card(page)).to_contain_text("no model of imperium, and 1 of another side")
    page.mouse.up()
    assert saved_table(page)["models"] == line
    press(page, "Best place")
    expect(verdict(page)).to_have_text("3 caught")
