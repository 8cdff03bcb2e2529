"""From a photo: pictures of a known table, traced through the dialog."""

import io
import math
from dataclasses import replace

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect
from support.browser import (
    PHONE,
    on_screen,
    open_example,
    press,
    saved_table,
    settle,
    swipe,
    type_into,
    verdict,
)
from support.photographs import COLOURS, FLEET, ISLE, MAT, MAT_CORNERS, SHEET_CORNERS, Camera, Ship
from support.tracing import Tracer, worst_miss

import tablejudge

SHOOTER, TARGET = FLEET[:2]
COUNT_GESTURES = """() => {
  window.gestures = 0;
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => gestures++, true);
}"""


def test_a_dispute_takes_at_most_25_plain_taps_from_the_opening_screen(new_page):
    page = new_page(device=PHONE)
    settle(page)
    expect(page.get_by_role("button", name="From a photo")).to_be_in_viewport(ratio=1)
    assert len(page.get_by_role("status", name="Verdict").inner_text().split()) <= 45
    assert page.locator("#board").bounding_box()["height"] > PHONE["viewport"]["height"] / 2
    expect(page.get_by_role("combobox", name="Weapon position")).to_be_in_viewport(ratio=1)
    why = page.get_by_role("region", name="Why")
    expect(why).to_be_hidden()
    press(page, "Reasons and controls")
    expect(why).to_be_visible()
    press(page, "Reasons and controls")

    example = saved_table(page)
    tracer = Tracer(page, noise=1)
    page.evaluate(COUNT_GESTURES)
    sent = []
    page.on("request", lambda request: sent.append(len(request.post_data_buffer or b"")))
    # Both bows point down the table, against the referee's guess, so each costs a tap.
    shooter = replace(SHOOTER, facing=180, shown=("front left", "front right", "rear right"))
    target = replace(TARGET, facing=188, shown=("front right", "rear right", "front left"))
    width, depth = tablejudge.load(example).size
    mat = [(0, 0), (width, 0), (width, depth), (0, depth)]
    with page.expect_file_chooser() as chooser:
        press(page, "From a photo")
    photo = tracer.camera.photograph([shooter, target], ISLE, mat=mat)
    chooser.value.set_files({"name": "table.jpg", "mimeType": "image/jpeg", "buffer": photo})
    expect(tracer.stage).to_be_visible()
    tracer.tap(*(mat[number] for number in (2, 0, 3, 1)))
    for ship, forward in ((shooter, "Next: target"), (target, "Next: between")):
        tracer.mark_ship(ship)
        tracer.press("Turn it round", forward)
    tracer.mark_terrain(ISLE)
    table = tracer.finish()
    settle(page)

    # Choosing the photo is one more, in the browser's own window.
    assert page.evaluate("gestures") + 1 <= 25
    assert worst_miss(table, [shooter, target], ISLE) < 10
    # A tap 1 px off on the screen is 5 px off in the photo, until it is moved to the mat's corner.
    for mark, corner in zip(table["tracing"]["marks"], mat, strict=True):
        assert math.dist(mark[:2], tracer.camera.pixel(corner)) < 2.5
    # From anywhere on the broadside, the isle hides most of the target, but not one end.
    expect(verdict(page)).to_contain_text("Partial")
    expect(page.get_by_role("combobox", name="Weapon position")).to_contain_text("Left (best)")
    assert example["title"] and "title" not in table
    assert max(sent, default=0) < 5000, "only tables are sent, never the photo"
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.long
def test_clean_clicks_give_the_positions_and_the_picture(laptop):
    tracer = Tracer(laptop).lay(units="in")
    tracer.load()
    tracer.mark_pair(SHOOTER, TARGET)
    tracer.mark_terrain(ISLE)
    tracer.tap(ISLE[0])
    tracer.press("Thin wall")
    tracer.mark_terrain([(100, 100), (250, 100)])
    table = tracer.finish()
    assert worst_miss(table, FLEET[:2], ISLE) < 2
    assert math.dist(table["terrain"][1]["line"][1], (250 / 25.4, 100 / 25.4)) < 0.1
    assert table["tracing"]["marks"][0][2] > 3 * table["models"][0]["marks"][0][2] >= 1.5

    # An untraced reef shows where it really lies, through whatever the page tints it with.
    press(laptop, "Show the whole table")
    settle(laptop)
    shot = Image.open(io.BytesIO(laptop.screenshot())).convert("RGB")
    spots = on_screen(laptop, *[(x / 25.4, 700 / 25.4) for x in (293, 307)])
    reef, sea = (shot.getpixel(tuple(map(round, spot))) for spot in spots)
    wanted = ImageColor.getrgb(COLOURS["isle"])
    assert math.dist(reef, wanted) < math.dist(sea, wanted) / 2


@pytest.mark.long
def test_a_photo_from_the_side_is_turned_and_a_slide_aims_finely(phone):
    tracer = Tracer(phone).lay()
    tracer.camera = Camera(eye=(-350, 500, 1400), size=(1500, 2000))
    tracer.load(on_its_side=True)
    tracer.tap(*MAT_CORNERS)
    # Which long edge is the bottom is the player's choice; the guess here is the other one.
    tracer.press("Corners", "Turn a quarter", "Turn a quarter", "Shooter")
    x, y = tracer.on_screen((600, 450))
    swipe(phone, ((x - 20, y), (x - 30, y)), ((x + 20, y), (x + 30, y)))
    expect(tracer.prompt).to_contain_text("Tap the middle of the shooter")
    tracer.tap(SHOOTER.at)
    # Each finger lands 8 px wide of its corner, and slides four times that to put it right.
    for corner in SHOOTER.shown:
        x, y = tracer.on_screen(SHOOTER.corner(corner))
        swipe(phone, ((x + 8, y), (x + 8 - 32, y)))
    tracer.press("Between")
    assert worst_miss(tracer.finish(), [SHOOTER]) < 3


@pytest.mark.long
def test_one_tap_corrects_the_size_or_the_way_of_lying(laptop):
    tracer = Tracer(laptop).lay()
    ship = replace(SHOOTER, facing=80, shown=("front right", "rear right"))
    tracer.load([ship])
    tracer.tap(*MAT_CORNERS)
    tracer.mark_ship(ship)
    expect(tracer.dialog.get_by_role("button", name="Extra large", pressed=True)).to_be_visible()
    tracer.press("Small")
    expect(tracer.dialog.get_by_text("The marks do not fit this size")).to_be_visible()
    tracer.press("Extra large", "Lay it another way", "Between")
    assert worst_miss(tracer.finish(), [ship]) > 20

    press(laptop, "Menu", "Mend the tracing")
    tracer.press("Adjust")
    tracer.tap(ship.corner("rear left"))
    assert worst_miss(tracer.finish(), [ship]) < 2


@pytest.mark.long
def test_stands_are_traced_by_a_sheet_of_paper_and_by_keyboard(laptop):
    tracer = Tracer(laptop).lay("netepic", "cm")
    stand = Ship("stand", "red", "stand", (520, 400), 20, ("rear left", "rear right"))
    tracer.load([stand], sheet=True)
    tracer.press("A4")
    tracer.tap(*SHEET_CORNERS)
    tracer.mark_ship(stand)
    tracer.press("Next: target")
    tracer.tap((640, 470))
    tracer.press("Round")
    type_into(tracer.dialog, "Diameter (cm)", "32 mm")
    tracer.stage.focus()
    box = tracer.stage.bounding_box()
    laptop.mouse.move(0, 0)
    aim = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    for spot in map(tracer.on_screen, [(624, 470), (656, 470)]):
        for axis, keys in enumerate((("ArrowLeft", "ArrowRight"), ("ArrowUp", "ArrowDown"))):
            way = round(spot[axis] - aim[axis])
            strides = round(way / 20)
            for count, held in ((strides, "Shift+"), (way - 20 * strides, "")):
                for _ in range(abs(count)):
                    laptop.keyboard.press(held + keys[count > 0])
            aim[axis] += way
        laptop.keyboard.press("Enter")
    for name in ("Between", "Verdict"):
        tracer.dialog.get_by_role("button", name=name, exact=True).press("Enter")
    square, disc = tracer.traced()["models"]
    assert (square["base"], disc["base"]) == ("stand", {"diameter": 3.2})
    assert math.dist(square["at"], disc["at"]) == pytest.approx(math.hypot(12, 7), abs=0.2)


@pytest.mark.long
def test_pieces_that_nearly_touch_are_offered_and_shut(laptop):
    ships = [Ship("a", "red", "large", (400, 400), 0), Ship("b", "blue", "large", (432, 410), 1)]
    tracer = Tracer(laptop).lay()
    tracer.load(ships)
    tracer.mark_pair(*ships)
    tracer.dialog.get_by_role("checkbox", name="red-1 touches blue-1").click()
    table = tablejudge.load(tracer.finish())
    assert tablejudge.sight(table, "red-1", "blue-1").distance == pytest.approx(0, abs=1e-6)


@pytest.mark.long
def test_undo_back_and_reload_lose_nothing(laptop):
    page = laptop
    tracer = Tracer(page).lay()
    tracer.load()
    tracer.tap(*MAT_CORNERS)
    tracer.mark_ship(SHOOTER)
    tracer.press("Next: target")
    tracer.mark_ship(TARGET)
    tracer.dialog.get_by_role("button", name="Next: between").dblclick()
    rows = tracer.dialog.get_by_role("listitem")
    press(rows.first, "Remove")
    expect(rows).to_have_count(1)
    page.go_back()
    expect(tracer.dialog).to_be_hidden()
    press(page, "Menu", "Go on tracing")
    tracer.press("Undo")
    press(rows.first, "Adjust")
    tracer.tap(TARGET.point(-1, 0.5))
    tracer.settle()
    page.reload()
    tracer.press("Undo")
    assert worst_miss(tracer.finish(), FLEET[:2]) < 2


@pytest.mark.long
def test_one_tap_retakes_a_mark_and_returns_to_the_verdict(laptop):
    page = laptop
    tracer = Tracer(page).lay()
    tracer.load()
    tracer.mark_pair(SHOOTER, TARGET, [(25, 15), *MAT_CORNERS[1:]])
    page.wait_for_timeout(500)  # Any sooner, and the next press is half of a double click.
    assert worst_miss(tracer.finish(), FLEET[:2]) > 3
    settle(page)
    page.reload()
    press(page, "Menu")
    expect(page.get_by_role("button", name="Mend the tracing")).to_be_visible()
    page.evaluate(
        """import(new URL("files/tracing.js", document.querySelector("[src$='main.js']").src))
        .then(({ retakeMark }) => retakeMark({ piece: null, mark: 0 }))"""
    )
    tracer.tap(MAT_CORNERS[0])
    table = tracer.traced()
    assert worst_miss(table, FLEET[:2]) < 2
    assert table["tracing"]["marks"][0][2] < 1
    open_example(page, "A skirmish line")
    press(page, "Menu")
    expect(page.get_by_role("button", name="Mend the tracing")).to_be_hidden()


@pytest.mark.long
def test_mistakes_are_named_and_a_second_photo_starts_afresh(laptop, expected_errors):
    expected_errors.append("status of 422")
    tracer = Tracer(laptop).lay()
    alert = tracer.dialog.get_by_role("alert")
    tracer.offer(b"not a picture", "<b>notes</b>.jpg")
    expect(laptop.get_by_role("alert")).to_contain_text("cannot show <b>notes</b>.jpg")

    tracer.load()
    type_into(tracer.dialog, "Width (mm)", 1210)
    tracer.tap(*MAT_CORNERS[:3], (800, 300))
    expect(alert).to_contain_text("cannot be the four corners of a rectangle")
    expect(tracer.dialog.get_by_role("button", name="Corners", pressed=True)).to_be_visible()
    tracer.press("Undo")
    tracer.mark_pair(SHOOTER, TARGET, MAT_CORNERS[3:])
    tracer.mark_terrain([ISLE[number] for number in (0, 2, 1, 3)])
    expect(alert).to_contain_text("cross")
    tracer.press("Remove island-1")
    assert tracer.finish()["size"] == [1210, 900]

    tracer.load()
    expect(tracer.prompt).to_contain_text(f"of the {MAT[0]} ")
    tracer.tap(*MAT_CORNERS[:2])
    expect(tracer.prompt).to_contain_text("3 of 4")
    tracer.stage.evaluate(
        """(stage, bytes) => {
          const dataTransfer = new DataTransfer();
          const photo = new File([new Uint8Array(bytes)], "a.jpg", { type: "image/jpeg" });
          dataTransfer.items.add(photo);
          stage.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        list(Camera(size=(200, 150)).photograph([], ISLE)),
    )
    expect(tracer.prompt).to_contain_text("1 of 4")
    tracer.press("Close")
