"""From a photo: pictures of a known table, traced through the dialog."""

import io
import math

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect
from support.browser import (
    DESKTOP,
    on_screen,
    pick,
    press,
    saved_table,
    settle,
    swipe,
    type_into,
    verdict,
)
from support.photographs import (
    COLOURS,
    FLEET,
    ISLE,
    MAT,
    MAT_CORNERS,
    SHEET_CORNERS,
    Camera,
    Ship,
)
from support.tracing import Tracer

import tablejudge


def worst_miss(table, ships=FLEET, isle=ISLE):
    """The furthest that any traced corner is from the true one, in millimetres."""
    table = tablejudge.load(table)
    misses = []
    for ship in ships:
        model = table.model(ship.id)
        traced = Ship(ship.id, ship.side, model.base.name, model.at, model.facing)
        misses += map(math.dist, traced.corners, ship.corners)
    for corner in isle:
        misses.append(min(math.dist(corner, at) for at in table.terrain[0].outline.chains[0]))
    return max(misses)


def test_clean_taps_give_the_positions_the_picture_and_the_verdict(laptop):
    laptop.set_viewport_size(DESKTOP["viewport"])  # The larger the photo shows, the surer a tap.
    tracer = Tracer(laptop, units="in")
    sent = []

    def note(request):
        sent.append(len(request.post_data_buffer or b""))

    laptop.on("request", note)
    tracer.load(FLEET, ISLE)
    tracer.tap(*(MAT_CORNERS[number] for number in (2, 0, 3, 1)))
    tracer.mark_pieces(FLEET, ISLE)
    press(tracer.dialog, "Next")
    assert worst_miss(tracer.use()) < 2

    # From anywhere on the broadside, the isle hides most of the prize, but not its bow.
    settle(laptop)
    expect(verdict(laptop)).to_contain_text("Partial")
    laptop.remove_listener("request", note)
    assert max(sent) < 3000, "only tables are sent, never the photo"

    # An untraced reef shows where it really lies, through whatever the page tints it with.
    shot = Image.open(io.BytesIO(laptop.screenshot())).convert("RGB")
    spots = on_screen(laptop, *[(x / 25.4, 700 / 25.4) for x in (293, 307)])
    reef, sea = (shot.getpixel(tuple(map(round, spot))) for spot in spots)
    wanted = ImageColor.getrgb(COLOURS["isle"])
    assert math.dist(reef, wanted) < math.dist(sea, wanted) / 2


def test_a_phones_photo_from_the_side_of_the_table_is_traced_by_touch(phone):
    tracer = Tracer(phone, touch=True)
    tracer.camera = Camera(eye=(-350, 500, 1400), size=(1500, 2000))
    tracer.load(FLEET, ISLE, on_its_side=True)
    tracer.tap(*MAT_CORNERS)
    # Which long edge is the bottom is the player's choice; the guess here is the other one.
    press(tracer.dialog, "Turn a quarter", "Turn a quarter")
    tracer.mark_pieces(FLEET[2:3], ISLE)
    press(tracer.dialog, "Next")
    assert worst_miss(tracer.use(), FLEET[2:3]) < 2
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390


def test_noisy_taps_on_a_sheet_of_paper_are_covered_and_too_close_to_call(laptop):
    # About half of the prize shows, so a few millimetres would change the verdict.
    isle = [(x, min(y, 312)) for x, y in ISLE]
    tracer = Tracer(laptop, noise=3)
    tracer.load(FLEET, isle, sheet=True)
    pick(tracer.dialog, "Rectangle", "A4")
    tracer.tap(*SHEET_CORNERS)
    tracer.mark_pieces(FLEET[:2], isle)
    press(tracer.dialog, "Next")
    stated = tracer.stated_error()
    assert 1 < worst_miss(tracer.use(), FLEET[:2], isle) < stated
    expect(verdict(laptop)).to_have_text("Too close to call")

    # The next photo is not measured by this one's sheet.
    press(laptop, "Table", "From a photo")
    tracer.load(FLEET, isle)
    expect(tracer.dialog.get_by_role("combobox", name="Rectangle")).to_have_value("mat")
    press(tracer.dialog, "Cancel")


def test_near_contacts_are_offered_and_snap_exactly_shut(laptop):
    ships = [
        Ship("first", "red", "large", (400, 400), 0),
        Ship("second", "red", "large", (432, 410), 1),
        Ship("third", "red", "large", (461, 420), 0),
        Ship("clear", "blue", "large", (520, 400), 0),
    ]
    isle = [(300, 380), (383, 400), (300, 420)]
    tracer = Tracer(laptop, units="cm")
    tracer.load(ships, isle)
    tracer.tap(*MAT_CORNERS)
    tracer.mark_pieces(ships, isle)
    press(tracer.dialog, "Next")
    expect(tracer.dialog.get_by_role("checkbox", name="touches")).to_have_count(3)
    press(tracer.dialog, "Snap all shut")
    table = tablejudge.load(tracer.use())

    assert table.warnings == ()
    for pair in (("first", "second"), ("second", "third")):
        assert tablejudge.sight(table, *pair).distance == pytest.approx(0, abs=1e-7)
    assert table.model("first").at[0] == pytest.approx(383 + 15, abs=0.01)


def test_a_slide_aims_finely_and_a_pinch_zooms_without_marking(phone):
    ship = FLEET[0]
    tracer = Tracer(phone, touch=True)
    tracer.load([ship], ISLE)
    tracer.tap(*MAT_CORNERS)
    press(tracer.dialog, "Next")
    pick(tracer.dialog, "Base size", ship.base)
    type_into(tracer.dialog, "Name", ship.id)

    x, y = tracer.on_screen((600, 450))[0]
    swipe(phone, ((x - 20, y), (x - 80, y)), ((x + 20, y), (x + 80, y)))
    expect(tracer.dialog.get_by_role("button", name="Undo")).to_be_disabled()
    press(tracer.dialog, "Show the whole photo")
    # Each finger lands 8 px wide of its corner, and slides four times that to put it right.
    for x, y in tracer.on_screen(*map(ship.corner, ship.shown)):
        swipe(phone, ((x + 8, y), (x + 8 - 32, y)))
    press(tracer.dialog, "Next")
    assert worst_miss(tracer.use(), [ship], []) < 2


def test_the_keyboard_alone_aims_and_marks(laptop):
    tracer = Tracer(laptop)
    tracer.load(FLEET, ISLE)
    tracer.tap(*MAT_CORNERS)
    press(tracer.dialog, "Next")
    pick(tracer.dialog, "Base size", " round ")
    tracer.stage.focus()
    box = tracer.stage.bounding_box()
    aim = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    for spot in tracer.on_screen((487.5, 380), (512.5, 380)):
        for axis, keys in enumerate((("ArrowLeft", "ArrowRight"), ("ArrowUp", "ArrowDown"))):
            way = round(spot[axis] - aim[axis])
            strides = round(way / 20)
            for count, held in ((strides, "Shift+"), (way - 20 * strides, "")):
                for _ in range(abs(count)):
                    laptop.keyboard.press(held + keys[count > 0])
            aim[axis] += way
        laptop.keyboard.press("Enter")
    for name in ("Next", "Use this table"):
        tracer.dialog.get_by_role("button", name=name).press("Enter")
    expect(laptop.get_by_role("img", name="red-1")).to_be_visible()
    [model] = saved_table(laptop)["models"]
    assert model["base"] == {"diameter": 25}
    assert math.dist(model["at"], (500, 380)) < 2


def test_mistakes_are_named_and_can_be_mended(laptop):
    tracer = Tracer(laptop)
    dialog, ship = tracer.dialog, FLEET[0]
    forward = dialog.get_by_role("button", name="Next")
    tracer.offer(b"not a picture", "<b>notes</b>.jpg")
    expect(dialog.get_by_role("alert")).to_contain_text("cannot show <b>notes</b>.jpg")

    tracer.load(FLEET, ISLE)
    tracer.tap(*MAT_CORNERS[:3], (800, 300))
    expect(dialog.get_by_role("status")).to_contain_text("cannot be a rectangle's corners")
    expect(forward).to_be_disabled()
    press(dialog, "Start again")
    tracer.tap(*MAT_CORNERS[:3], (30, 870), MAT_CORNERS[3])

    press(dialog, "Next")
    pick(dialog, "Base size", ship.base)
    type_into(dialog, "Name", ship.id)
    tracer.tap(ship.corner("front left"), ship.at)
    expect(dialog.get_by_role("listitem", name=ship.id)).to_contain_text("too close")
    press(dialog, "Adjust")
    tracer.tap((ship.at[0] + 5, ship.at[1] - 30), ship.corner("rear right"))
    press(dialog, "Done", "Terrain")
    tracer.tap(*(ISLE[number] for number in (0, 2, 1, 3, 0)))
    expect(dialog.get_by_text("Its outline crosses itself.")).to_be_visible()
    expect(forward).to_be_disabled()
    press(dialog, "Undo", "Thin wall")
    tracer.tap((100, 100), (300, 100))
    press(dialog, "Finish")

    # Closing the dialog changes nothing, and loses nothing.
    laptop.keyboard.press("Escape")
    assert not saved_table(laptop).get("models")
    press(laptop, "Table", "From a photo")
    press(dialog, "Next", "Next", "Next")
    table = tracer.use()
    assert table["size"] == list(MAT)
    assert worst_miss(table, [ship], []) < 2
    assert math.dist(table["terrain"][0]["line"][1], (300, 100)) < 2
