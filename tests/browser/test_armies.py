"""Terrain that is seen into or over, heights, arcs and weapons, set without a file."""

import pytest
from playwright.sync_api import expect
from pytest import approx
from support.browser import (
    card,
    drag,
    hit,
    on_screen,
    open_table,
    pick,
    press,
    saved_model,
    saved_table,
    settle,
    swipe,
    tap_at,
    tap_piece,
    type_into,
    verdict,
)
from support.browser_tables import broadside, stand

import tablejudge
from tablejudge.draw.styles import terrain_style


def press_in(page, group, name):
    hit(
        page.get_by_role("group", name=group, exact=True).get_by_role(
            "button", name=name, exact=True
        )
    )


def edit(page, id):
    tap_piece(page, id)
    press(page, "Edit")


@pytest.mark.long
def test_a_netea_assault_into_a_wood(phone):
    open_table(phone, {"rules": "netea", "units": "cm", "size": [60, 60]})
    press(phone, "Terrain")
    pick(phone, "Kind", "woods")
    swipe(phone, on_screen(phone, (30, 30), (45, 30)))
    press(phone, "Model")
    tap_at(phone, (30, 13))
    pick(phone, "Side", "red")
    tap_at(phone, (30, 29))
    press(phone, "Start playing")
    edit(phone, "blue-1")
    expect(phone.get_by_role("region", name="Key")).to_contain_text("trees, seen into (cover)")
    type_into(phone, "Move (cm)", "15")
    press(phone, "Done")

    # The wood starts at y = 15, and the stands are 2 cm deep: 13 cm of it lie between them.
    tap_piece(phone, "red-1")
    expect(verdict(phone)).to_have_text("Blocked")
    swipe(phone, on_screen(phone, (30, 13), (30, 29)))
    press(phone, "Make the move")
    expect(card(phone)).to_contain_text("Its orders are Engage.")
    assert saved_model(phone, "blue-1")["at"][1] == approx(27, abs=0.2)
    tap_piece(phone, "red-1")
    expect(verdict(phone)).to_have_text("Full, in cover")


@pytest.mark.long
def test_terrain_is_described_by_touch_and_converted(phone):
    open_table(phone, {"rules": "netea", "units": "cm", "size": [60, 60]})
    press(phone, "Terrain")
    pick(phone, "Kind", "building")
    press(phone, "Details")
    hit(phone.get_by_label("Square, not round"))
    press(phone, "Details")
    tap_at(phone, (30, 30))
    press(phone, "Start playing")
    edit(phone, "building")
    press_in(phone, "Blocks movement for", "War engine")
    hit(phone.get_by_label("A hill, which raises models on it"))
    type_into(phone, "Height", "2")
    type_into(phone, "Seen into (cm)", '2"')
    expect(phone.locator("#labels")).to_contain_text("2 high")
    press(phone, "Menu", "Mat, wind and units", "mm", "Done")
    expect(phone.get_by_label("Seen into (mm)")).to_have_value("50.8")
    (piece,) = saved_table(phone)["terrain"]
    assert (piece["blocks_movement"], piece["hill"], piece["height"]) == (
        ["cavalry", "vehicle"],
        True,
        2,
    )

    press(phone, "Done", "Menu", "Add pieces")
    tap_at(phone, (280, 300))
    press(phone, "Details")
    pick(phone, "Class", "vehicle")
    press(phone, "Details")
    tap_at(phone, (320, 300))
    settle(phone)
    on_foot, vehicle = (max(abs(n - 300) for n in m["at"]) for m in saved_table(phone)["models"])
    assert on_foot < max(x for x, _ in piece["polygon"]) - 300 < vehicle


@pytest.mark.long
def test_a_ship_gets_its_own_guns(phone):
    open_table(phone, broadside())
    edit(phone, "galleon")
    type_into(phone, "Height", "3")
    pick(phone, "Blocks sight", "No")
    press_in(phone, "Front weapons", "Heavy")
    hit(phone.get_by_text("Another weapon"))
    type_into(phone, "Its name", "mortar")
    type_into(phone, "Its range (mm)", "40 cm", then=None)
    press(phone, "Add the weapon")
    expect(phone.get_by_role("button", name="mortar")).to_be_visible()
    ship = saved_model(phone, "galleon")
    assert (ship["height"], ship["blocks_sight"]) == (3, False)
    assert ship["weapons"]["front"][-1] == {"name": "mortar", "range": 400}
    assert "heavy" not in ship["weapons"]["front"]
    assert "heavy" in ship["weapons"]["left"]
    press(phone, "Go back to the usual weapons")
    settle(phone)
    assert "weapons" not in saved_model(phone, "galleon")


def test_a_round_base_starts_on_the_armed_arc_that_bears(lay):
    guns = {name: [{"name": "gun", "range": 450}] for name in ("left", "right")}
    titan = stand("titan", "blue", 100, 100, base="60mm", weapons=guns, **{"class": "knight"})
    page = lay(
        {"rules": "netea", "size": [600, 400], "models": [titan, stand("ork", "red", 400, 150)]}
    )
    tap_piece(page, "titan", "ork")
    chosen = page.get_by_role("combobox", name="Weapon position").locator(":checked")
    expect(chosen).to_have_text("Right (best)")
    expect(verdict(page)).to_have_text("Full")
    expect(page.get_by_role("button", name="Measure", exact=True)).to_be_in_viewport(ratio=1)
    edit(page, "titan")
    classes = page.get_by_role("combobox", name="Class").get_by_role("option")
    expect(classes).to_have_text(
        ["Infantry", "Cavalry", "Vehicle", "Knight", "Scout", "War engine"]
    )


def test_the_page_draws_terrain_as_pictures_do_and_keeps_size_and_cover(lay):
    looks = [{"kind": kind} for kind in tablejudge.pack("netea")["terrain"]]
    looks += [{"kind": "woods", "cover": False}, {"see_into": 50, "cover": ["infantry"]}]
    terrain = [
        {"id": f"t{n}", "circle": {"at": [40 + 60 * n, 400], "diameter": 50}, **keys}
        for n, keys in enumerate(looks)
    ]
    table = {"rules": "netea", "size": [900, 500], "terrain": terrain}
    page = lay(table)
    for piece in tablejudge.load(table).terrain:
        fill = terrain_style(piece).fill
        wanted = fill if isinstance(fill, str) else f"url(#tj-{fill.name})"
        expect(page.get_by_role("img", name=piece.id, exact=True)).to_have_attribute("fill", wanted)
    assert [piece.get("cover") for piece in saved_table(page)["terrain"][-2:]] == [
        False,
        ["infantry"],
    ]

    table = broadside()
    table["models"][1]["size"] = "tiny"
    page = lay(table)
    press(page, "Placing by hand")
    drag(page, (500, 300), (510, 300))
    expect(page.locator("#verdict")).to_contain_text("on 9 or more")
    expect(page.locator("#sheet")).to_contain_text("The sum is -3")
    assert saved_table(page)["models"][1]["size"] == "tiny"
