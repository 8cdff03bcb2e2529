"""Detachments, moves, screens, breakthroughs and barrages."""

import math
import re

from playwright.sync_api import expect
from pytest import approx
from support.browser import (
    click_at,
    drag,
    pick,
    press,
    saved_model,
    saved_table,
    type_into,
    verdict,
)
from support.browser_tables import corridor, open_ground, stand


def test_a_detachment_is_added_dragged_and_ordered_as_one(lay):
    page = lay({"rules": "netepic", "size": [600, 400]})
    press(page, "Units")
    type_into(page, "Name", "boyz")
    type_into(page, "Stands", 4)
    press(page, "Add the detachment")
    expect(verdict(page)).to_have_text("Coherent")
    expect(page.get_by_role("region", name="Key")).to_contain_text("link")
    expect(page.get_by_role("region", name="Yet to move")).to_contain_text("blue: 4")

    places = [model["at"] for model in saved_table(page)["models"]]
    x, y = places[0]
    drag(page, (x, y), (x - 100, y + 50))
    press(page, "Charge")
    expect(page.get_by_role("button", name="Charge", pressed=True)).to_be_visible()
    stands = saved_table(page)["models"]
    assert [m["at"] for m in stands] == [approx([x - 100, y + 50], abs=0.1) for x, y in places]
    assert {(m["unit"], m["orders"]) for m in stands} == {("boyz", "charge")}

    press(page, "Duplicate")
    assert [m["unit"] for m in saved_table(page)["models"]] == ["boyz"] * 4 + ["boyz-2"] * 4
    press(page, "Undo", "Models")
    drag(page, stands[0]["at"], (30, 30))
    press(page, "Units")
    expect(verdict(page)).to_have_text("Not coherent")


def test_a_drag_finds_the_route_and_waypoints_show_the_fault(lay):
    page = lay(open_ground())
    card = page.get_by_role("status", name="Verdict")
    drag(page, (200, 200), (400, 200), release=False)
    # Two tangents and a sixth of the circle.
    length = 2 * math.sqrt(100**2 - 50**2) + 50 * math.pi / 3
    expect(card).to_contain_text(f"{length:.1f} mm")
    expect(verdict(page)).to_have_text("In reach")
    page.mouse.up()
    expect(verdict(page)).to_have_text("Legal")
    assert saved_model(page, "ork")["at"] == [200, 200]

    click_at(page, (330, 200))
    expect(card).to_contain_text("zone of the marine")
    expect(card).to_contain_text("The ork may not make this move.")
    press(page, "Why")
    expect(page.get_by_role("region", name="Why")).to_contain_text("after 50 mm")
    press(page, "Why")
    expect(page.get_by_role("button", name="Make the move")).to_be_hidden()
    drag(page, (330, 200), (300, 275))
    click_at(page, (380, 215))
    expect(card).to_contain_text(re.compile("225 mm.* of the 250 mm"))
    press(page, "Make the move")
    expect(verdict(page)).to_have_text("Has moved")
    assert saved_model(page, "ork")["at"] == approx([380, 215], abs=0.1)
    assert "orders" not in saved_model(page, "ork")


def test_a_charge_pins_and_the_zone_is_gone_until_undone(lay):
    page = lay(corridor())
    key = page.get_by_role("region", name="Key")
    waiting = page.get_by_role("region", name="Yet to move")
    expect(key).to_contain_text("zone")
    pick(page, "Model", "boy")
    press(page, "Charge")
    page.get_by_role("region", name="Can charge").get_by_role("button", name="guard").click()
    press(page, "Make the move")
    expect(verdict(page)).to_have_text("Pinned")
    expect(waiting).to_contain_text("imperium: 0")

    click_at(page, (80, 70))
    expect(key).to_contain_text("can end")
    expect(key).not_to_contain_text("zone")
    click_at(page, (80, 250))
    press(page, "Make the move")
    expect(waiting).to_contain_text("orks: 0")
    press(page, "Next turn")
    expect(waiting).to_contain_text("orks: 1")
    press(page, "Undo", "Undo", "Undo")
    assert saved_model(page, "boy")["at"] == [50, 70]


def test_a_charge_can_be_dragged_or_laid_out_by_hand(lay):
    page = lay(open_ground())
    card = page.get_by_role("status", name="Verdict")
    drag(page, (200, 200), (300, 200))
    press(page, "Make the move")
    expect(verdict(page)).to_have_text("Pinned")
    assert saved_model(page, "ork")["orders"] == "charge"
    press(page, "Undo")
    charge = r"The ork charges the marine\.\s*It moves .* on charge.* 500 mm"
    expect(card).to_contain_text(re.compile(charge))
    click_at(page, (300, 300), (100, 100))
    press(page, "Undo")
    click_at(page, (300, 200))
    expect(verdict(page)).to_have_text("Illegal")
    press(page, "Charge")
    expect(card).to_contain_text(f"moves {math.hypot(100, 100) + 80:.1f} mm on charge")


def test_a_sealed_screen_is_broken_step_by_step(lay):
    page = lay(corridor())
    press(page, "Screen")
    click_at(page, (80, 250))
    expect(verdict(page)).to_have_text("Sealed")
    drag(page, (50, 150), (51, 150))
    expect(page.get_by_role("status", name="Verdict")).to_contain_text("runner cannot get there")
    press(page, "Breakthrough")
    steps = page.get_by_role("region", name="The plan").get_by_role("listitem")
    expect(steps).to_have_text(["boy charges", "runner goes through"])
    press(page, "Next step", "Next step")
    expect(verdict(page)).to_have_text("Step 2 of 2")
    expect(page.get_by_text("guard (pinned)")).to_be_visible()
    assert saved_table(page)["models"] == corridor()["models"]

    press(page, "Make these moves")
    expect(page.get_by_text("Moved boy, runner.")).to_be_visible()
    assert saved_model(page, "runner")["at"] == approx([80, 250], abs=0.1)
    assert saved_model(page, "boy")["orders"] == "charge"


def test_a_screen_names_its_price_and_the_place_that_it_judged(lay):
    page = lay({**corridor(), "options": {"on_entry": "free-shot"}})
    press(page, "Screen")
    type_into(page, "To y (mm)", 297)
    expect(verdict(page)).to_have_text("At a price")
    expect(page.get_by_role("status", name="Verdict")).to_contain_text("for the nearest place")


def test_a_phase_warns_of_its_units_and_of_moves_made_by_hand(lay):
    boyz = [stand(f"b{x}", "orks", x, 100, unit="boyz", move=250) for x in (100, 140, 180)]
    boyz[1]["orders"] = "first-fire"
    page = lay({"rules": "netepic", "size": [600, 400], "models": boyz})
    warnings, waiting = page.locator(".warnings"), page.get_by_role("region", name="Yet to move")
    expect(waiting.get_by_role("button")).to_have_text(["b100", "b180"])
    click_at(page, (100, 100))
    for key in ["c", "d", "Shift+E"]:
        page.keyboard.press(key)
    expect(page.get_by_label("1: turn to (°)")).to_have_value("15")
    assert saved_table(page)["models"] == boyz

    click_at(page, (100, 300))
    expect(warnings).to_contain_text(re.compile("coherency.*mixed orders"))
    press(page, "Make the move")
    expect(verdict(page)).to_have_text("Has moved")
    expect(warnings).to_contain_text(re.compile("coherency.*mixed orders"))
    press(page, "Units")
    expect(page.get_by_role("status", name="Verdict")).to_contain_text("3 stands, 1 yet to move")
    press(page, "Places by hand")
    drag(page, (180, 100), (220, 100))
    expect(page.get_by_text("Moved 3 models by hand, outside the rules.")).to_be_visible()
    press(page, "Next turn")
    expect(page.locator("#notice")).to_contain_text(re.compile("coherency.*mixed orders"))
    expect(waiting).to_contain_text("orks: 3")
    press(page, "First fire")
    expect(waiting).to_contain_text("orks: 0")
    press(page, "None")
    expect(waiting).to_contain_text("orks: 3")


def test_a_barrage_finds_the_best_place_or_takes_the_players(lay):
    line = [stand(f"m{x}", "imperium", x, 200) for x in (100, 130, 160, 400)]
    line.append(stand("ork", "orks", 400, 330))
    page = lay({"rules": "netepic", "size": [600, 400], "models": line})
    card = page.get_by_role("status", name="Verdict")
    press(page, "Barrage")
    pick(page, "Side under fire", "imperium")
    expect(verdict(page)).to_have_text("3 caught")
    click_at(page, (400, 230))
    expect(verdict(page)).to_have_text("1 caught")
    drag(page, (400, 205), (400, 290), release=False)
    expect(card).to_contain_text("no model of imperium, and 1 of another side")
    page.mouse.up()
    assert saved_table(page)["models"] == line
    press(page, "Find the best place")
    expect(verdict(page)).to_have_text("3 caught")
