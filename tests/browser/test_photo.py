"""From a photo: pictures of a known table, traced through the dialog."""

import io
import math
import re
from dataclasses import replace

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect
from support.browser import (
    PHONE,
    card,
    choose_entry,
    comes_to,
    hit,
    on_screen,
    open_example,
    press,
    saved_question,
    saved_table,
    settle,
    swipe,
    tap_piece,
    type_into,
    verdict,
)
from support.photographs import COLOURS, FLEET, ISLE, MAT_CORNERS, SHEET_CORNERS, Camera, Ship
from support.tracing import Tracer, worst_miss

import tablejudge

SHOOTER, TARGET = FLEET[:2]
ALL = ("rear right", "front left", "front right", "rear left")
TOO_CLOSE = "Too close to call"
COUNT_GESTURES = """() => {
  window.gestures = 0;
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => gestures++, true);
}"""


def test_a_dispute_takes_at_most_18_gestures_from_the_opening_screen(new_page):
    page = new_page(device=PHONE)
    settle(page)
    expect(page.get_by_role("button", name="From a photo")).to_be_in_viewport(ratio=1)
    assert len(card(page).inner_text().split()) <= 45
    tracer = Tracer(page, noise=1)
    page.evaluate(COUNT_GESTURES)
    sent = []
    page.on("request", lambda request: sent.append(len(request.post_data_buffer or b"")))
    ships = [replace(SHOOTER, facing=180), replace(TARGET, facing=188)]
    tracer.load(ships)
    assert tracer.stage.bounding_box()["height"] > 0.65 * PHONE["viewport"]["height"]
    tracer.mark_pair(ships)
    tracer.tap(*(ISLE[number] for number in (0, 2, 1, 3)))
    table = tracer.finish()
    settle(page)

    # The camera's shutter is one more.
    assert page.evaluate("gestures") + 1 <= 18
    assert worst_miss(table, ships, ISLE) < 8
    assert (table["tracing"]["lens"], "marks" in table["tracing"]) == (26, False)
    # From anywhere on the broadside, the isle hides most of the target, but not one end.
    expect(verdict(page)).to_contain_text("Partial")
    expect(page.get_by_role("combobox", name="Weapon position")).to_contain_text("Left (best)")
    assert max(sent, default=0) < 5000, "only tables are sent, never the photo"
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    # It is partial, at a large ship that is anchored: -1, +1 and +1 on a 6.
    press(page, "Modifiers")
    press(page.get_by_role("group", name="Speed of target"), "Anchored")
    expect(card(page).locator(".roll")).to_have_text("5+")


@pytest.mark.long
def test_a_shaky_hand_is_seen_in_the_picture_and_widens_its_misses(new_page):
    page, ships = new_page(device=PHONE), [replace(ship, shown=ALL) for ship in FLEET[:2]]
    misses = []
    for noise in (0, 3):
        tracer = Tracer(page, noise=noise).lay().load(ships, fineness=2, blur=1)
        tracer.mark_pair(ships)
        tracer.tap(*ISLE)
        misses.append(tracer.finish()["terrain"][0]["marks"][0][2])
    assert misses[1] > 1.4 * misses[0]


def line_of_stands(gap):
    """Two enemies whose bases are `gap` apart, and a tank in front of them."""
    stands = [
        Ship("", "blue", "stand", (600 + way * (gap / 2 + 10), 500), 0, ALL) for way in (-1, 1)
    ]
    return [Ship("", "red", "tank", (600, 380), 0, ALL), *stands]


def mark_line(tracer, ships, mover):
    tank, first, second = ships
    tracer.mark_ship(tank, "Measure it…")
    tracer.measure(40, 25)
    tracer.press(*mover)
    tracer.mark_ship(first, "Measure it…")
    tracer.press("Stand")
    tracer.measure(20, 20)
    tracer.press("An enemy", "Infantry")
    tracer.mark_ship(second, "Stand, 20 × 20 mm", "An enemy", "Infantry")


@pytest.mark.long
@pytest.mark.parametrize(("class_", "word"), [("Vehicle", "Fits"), ("Infantry", "Does not fit")])
def test_a_gap_is_judged_by_the_game_and_the_class_that_were_named(new_page, class_, word):
    page, ships = new_page(device=PHONE), line_of_stands(60)
    tracer = Tracer(page)
    tracer.load(ships, [], game="netepic")
    mark_line(tracer, ships, [class_])
    tracer.finish()
    expect(verdict(page)).to_have_text(word)


@pytest.mark.long
def test_a_move_through_a_line_is_judged_and_a_measured_base_is_kept(new_page):
    page, ships = new_page(device=PHONE), line_of_stands(60)
    tracer = Tracer(page).lay("netepic", "cm")
    tracer.load(ships, [], "A move")
    mark_line(tracer, ships, ["Infantry", "Advance"])
    tracer.press("Next")
    tracer.tap((600, 530))
    type_into(tracer.dialog, "Its Move (cm)", "20")
    assert worst_miss(tracer.finish(), ships) < 3
    expect(verdict(page)).to_have_text("Illegal")
    expect(card(page)).to_contain_text("zone")

    page.reload()
    tracer.load(ships, [], "A distance")
    tracer.mark_ship(ships[0], "25 × 40 mm")
    tracer.mark_ship(ships[1], "Stand, 20 × 20 mm")
    table = tablejudge.load(tracer.finish())
    found = tablejudge.measure(table, "model-1", "model-2")
    assert found.distance == pytest.approx(math.hypot(1.75, 9), abs=0.3)
    expect(card(page)).to_contain_text("Give or take")


@pytest.mark.long
def test_a_path_keeps_to_its_marks_when_a_base_is_measured_and_a_tape_is_taken(new_page):
    page, (mover, *enemies) = new_page(device=PHONE), line_of_stands(80)
    ships, stand = [replace(mover, base="stand"), *enemies], "Stand, about 20 × 20 mm"
    tracer = Tracer(page).lay("netepic").load(ships, [], "A move")
    tracer.mark_ship(ships[0], stand, "Infantry", "Advance")
    for enemy in enemies:
        tracer.mark_ship(enemy, stand, "An enemy", "Infantry")
    tracer.press("Next")
    tracer.tap((600, 500))
    tracer.finish()

    def end_is_between_the_enemies():
        first, second = (complex(*model["at"]) for model in saved_table(page)["models"][1:])
        return abs(complex(*saved_question(page)["path"][0]) - (first + second) / 2) < 2

    press(page, "Reasons and controls", re.compile("^Measure (it|from)"))
    type_into(page, re.compile(r"^From .* \(mm\)"), "93")
    comes_to(lambda: "tapes" in saved_table(page)["tracing"], True)
    assert end_is_between_the_enemies()

    press(page, "Undo")
    comes_to(lambda: "tapes" in saved_table(page)["tracing"], False)
    press(page, "Measure mover's base")
    expect(tracer.prompt).to_contain_text("Measure the base")
    page.reload()
    tracer.press("Keep this size")
    expect(tracer.dialog.get_by_role("alert")).to_have_text("Type its size first.")
    type_into(tracer.dialog, "Width (mm)", "4")
    expect(tracer.dialog.locator("input:invalid")).to_be_visible()
    tracer.measure(25, 25)
    assert tracer.traced()["models"][0]["base"] == {"length": 25, "width": 25}
    assert end_is_between_the_enemies()


@pytest.mark.long
def test_an_unfinished_mend_and_the_play_since_are_both_kept(new_page):
    page = new_page(device=PHONE)
    tracer = Tracer(page).lay().load()
    tracer.mark_pair()
    tracer.finish()
    press(page, "Menu", "Mend the tracing")
    expect(tracer.dialog.get_by_role("button", name="Adjust target")).to_be_in_viewport(ratio=1)
    tracer.press("Island")
    tracer.tap(*ISLE)
    tracer.press("Close")
    press(page, "Modifiers")
    press(page.get_by_role("group", name="Speed of target"), "Anchored")
    comes_to(lambda: saved_table(page)["models"][1].get("speed"), "anchored")
    press(page, "Remove shooter")
    comes_to(lambda: len(saved_table(page)["models"]), 1)
    press(page, "Menu", "Mend the tracing")
    table = tracer.finish()
    assert [(model["id"], model["speed"]) for model in table["models"]] == [("target", "anchored")]
    assert len(table["terrain"]) == 1


@pytest.mark.long
def test_two_stern_corners_leave_the_length_in_doubt_until_it_is_measured(new_page):
    """The arc ends 62.5 mm up. It holds half of a medium base, but 42% of this large one."""
    page = new_page(device=PHONE)
    target = Ship("", "blue", "large", (850, 305 + 70.5), 0, ("rear left", "rear right"))
    tracer = Tracer(page).lay().load([replace(SHOOTER, shown=ALL), target], [])
    tracer.mark_ship(replace(SHOOTER, shown=ALL))
    tracer.mark_ship(target, "Medium")
    tracer.finish()
    expect(verdict(page)).to_have_text(TOO_CLOSE)
    press(page, "Measure target's base")
    tracer.measure(100, 30)
    tracer.traced()
    assert saved_table(page)["models"][1]["base"] == {"length": 100, "width": 30}
    expect(page.get_by_role("meter", name="In arc", include_hidden=True)).to_contain_text("4")


@pytest.mark.long
def test_the_player_is_asked_when_a_swipe_leaves_the_outline_open(laptop):
    ship = replace(SHOOTER, shown=("front right", "rear right"))
    tracer = Tracer(laptop).lay().load([ship, TARGET], [])
    # This swipe is right along the marks, so the base could lie on either side of them.
    tracer.tap(ship.corner("rear right"), ship.corner("front right"))
    tracer.tap(*map(ship.corner, ship.shown))
    tracer.press("Extra large")
    expect(tracer.prompt).to_have_text("Which outline is the base of shooter?")
    expect(tracer.dialog.get_by_role("button", name="Outline B")).to_be_visible()
    tracer.press("Tap another corner")
    tracer.tap(ship.corner("rear left"), ship.corner("front left"))
    tracer.press("Next")
    tracer.mark_ship(TARGET)
    assert worst_miss(tracer.finish(), [ship, TARGET]) < 4


@pytest.mark.long
def test_a_mat_is_a_ruler_whose_size_is_asked_and_checked(laptop):
    tracer = Tracer(laptop).lay(units="in").load(camera=Camera())
    tracer.mark_pair()
    tracer.tap(*ISLE)
    tracer.press("Another piece", "Thin wall")
    tracer.tap((100, 100), (250, 100))
    tracer.press("Another piece", "Add a ruler", "Mat")
    tracer.tap(*(MAT_CORNERS[number] for number in (2, 0, 3, 1)))
    expect(tracer.prompt).to_have_text("Now say how large it is.")
    tracer.press("180 × 120 cm")
    expect(tracer.dialog.get_by_text("By this mat, the bases are")).to_be_visible()
    tracer.press("120 × 90 cm", "Next")
    table = tracer.finish()
    assert worst_miss(table, FLEET[:2], ISLE) < 4
    assert math.dist(table["terrain"][1]["line"][1], (250 / 25.4, 100 / 25.4)) < 0.15

    # An untraced reef shows where it really lies, through whatever the page tints it with.
    press(laptop, "Show the whole table")
    settle(laptop)
    shot = Image.open(io.BytesIO(laptop.screenshot())).convert("RGB")
    spots = on_screen(laptop, *[(x / 25.4, 700 / 25.4) for x in (291, 309)])
    reef, sea = (shot.getpixel(tuple(map(round, spot))) for spot in spots)
    wanted = ImageColor.getrgb(COLOURS["isle"])
    assert math.dist(reef, wanted) < math.dist(sea, wanted) / 2


@pytest.mark.long
def test_one_finger_pans_a_held_one_aims_and_a_sideways_photo_is_turned(phone):
    tracer = Tracer(phone).lay().load(on_its_side=True)
    tracer.swipe(SHOOTER)
    x, y = tracer.on_screen(SHOOTER.at)
    swipe(phone, ((x, y), (x + 40, y - 20)))
    assert tracer.on_screen(SHOOTER.at) == pytest.approx((x + 40, y - 20), abs=1)
    # Each finger lands 8 px wide of its corner, and slides four times that to put it right.
    for corner in SHOOTER.shown:
        x, y = tracer.on_screen(SHOOTER.corner(corner))
        swipe(phone, ((x + 8, y), (x + 8 - 32, y)), held=0.45)
    tracer.press("Extra large")
    tracer.mark_ship(TARGET)
    table = tracer.finish()
    assert worst_miss(table, FLEET[:2]) < 3
    assert table["models"][0]["marks"][0][2] < table["models"][1]["marks"][0][2]


@pytest.mark.long
def test_a_round_base_is_traced_by_keyboard_and_by_a_sheet_of_paper(laptop):
    stand = Ship("stand", "red", "stand", (520, 400), 20, ALL)
    tracer = Tracer(laptop).lay("netepic", "cm")
    tracer.load([stand], [], "A distance", Camera((600, 250, 520), aim=(600, 450)), sheet=True)
    tracer.mark_ship(stand, "Stand, about 20 × 20 mm")
    tracer.tap((640, 454), (640, 486))
    tracer.stage.focus()
    box = tracer.stage.bounding_box()
    laptop.mouse.move(box["width"] + 20, 0)
    aim = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    for spot in map(tracer.on_screen, [(624, 470), (656, 470), (640, 454)]):
        for axis, keys in enumerate((("ArrowLeft", "ArrowRight"), ("ArrowUp", "ArrowDown"))):
            way = round(spot[axis] - aim[axis])
            strides = round(way / 20)
            for count, held in ((strides, "Shift+"), (way - 20 * strides, "")):
                for _ in range(abs(count)):
                    laptop.keyboard.press(held + keys[count > 0])
            aim[axis] += way
        laptop.keyboard.press("Enter")
    tracer.press("Measure it…")
    hit(tracer.dialog.get_by_label("It is round"))
    type_into(tracer.dialog, "Diameter (mm)", "3.2 cm", then=None)
    tracer.press("Keep this size", "Add a ruler", "A4")
    tracer.tap(*SHEET_CORNERS)
    tracer.press("Next")
    square, disc = tracer.finish()["models"]
    assert (square["nominal"], disc["base"]) == ("stand", {"diameter": 3.2})
    assert math.dist(square["at"], disc["at"]) == pytest.approx(math.hypot(12, 7), abs=0.2)


@pytest.mark.long
def test_pieces_that_nearly_touch_are_offered_and_shut(laptop):
    ships = [Ship("", "red", "large", (400, 400), 0), Ship("", "blue", "large", (432, 410), 1)]
    tracer = Tracer(laptop).lay().load(ships, [])
    tracer.mark_pair(ships)
    hit(tracer.dialog.get_by_role("checkbox", name="shooter touches target"))
    table = tablejudge.load(tracer.finish())
    assert tablejudge.sight(table, "shooter", "target").distance == pytest.approx(0, abs=1e-6)


@pytest.mark.long
def test_undo_back_a_reload_and_four_more_photos_lose_nothing(new_page):
    page = new_page(device=PHONE)
    tracer = Tracer(page).lay().load()
    camera = tracer.camera
    tracer.mark_pair()
    tracer.press("Adjust target", "Remove target")
    page.go_back()
    expect(page.locator("#notice")).to_contain_text("Press the camera to go on")
    for _ in range(4):
        tracer.load(camera=Camera(size=(200, 150))).press("Close")
        expect(tracer.dialog).not_to_be_attached()
    press(page, "From a photo")
    choose_entry(page, "Go on tracing")
    tracer.camera = camera
    tracer.press("Undo")
    tracer.tap(TARGET.point(-1, 0.5))
    tracer.settle()
    page.reload()
    tracer.press("Undo", "Next")
    assert worst_miss(tracer.finish(), FLEET[:2]) < 3


@pytest.mark.long
def test_corners_are_marked_again_and_a_tape_and_a_move_are_kept(new_page):
    """The arc holds 52% of the target."""
    page, shooter = new_page(device=PHONE), replace(SHOOTER, shown=ALL)
    target = Ship("", "blue", "large", (850, 305 + 60.5), 0, ALL)
    tracer = Tracer(page).lay().load([shooter, target], [])
    tracer.mark_pair([shooter, target])
    tracer.finish()
    expect(verdict(page)).to_have_text(TOO_CLOSE)
    press(page, "Measure")
    tap_piece(page, "target")
    picture = page.locator("#mat image")
    before = picture.get_attribute("href")
    press(page, "Type my tape")
    type_into(page, "My tape (mm)", "120")
    expect(picture).not_to_have_attribute("href", before)
    expect(page.get_by_role("list", name="Tapes")).to_contain_text("120 mm")
    press(page, "Judge the shot")
    settle(page)
    page.reload()
    press(page, "Mark the corners again")
    corners = [*shooter.corners, *target.corners]
    while "more after it" in (prompt := tracer.prompt.inner_text()):
        tracer.tap(tracer.in_the_middle(corners))
        expect(tracer.prompt).not_to_have_text(prompt)
    tracer.tap(tracer.in_the_middle(corners))
    table = tracer.traced()
    assert table["tracing"]["tapes"] == [{"between": ["shooter", "target"], "gap": 120}]
    assert min(mark[2] for mark in table["models"][0]["marks"]) == 0.7
    assert worst_miss(table, [shooter, target]) < 1.5
    open_example(page, "A skirmish line")
    press(page, "Menu")
    expect(page.get_by_role("button", name="Mend the tracing")).to_be_hidden()


@pytest.mark.long
def test_mistakes_are_named_and_a_dropped_photo_begins_with_the_dispute(laptop, expected_errors):
    expected_errors.append("status of 422")
    tracer = Tracer(laptop).lay()
    tracer.offer(b"not a picture", name="<b>notes</b>.jpg")
    expect(laptop.get_by_role("alert")).to_contain_text("cannot show <b>notes</b>.jpg")
    press(laptop, "Close")

    tracer.load(camera=Camera())
    tracer.mark_pair()
    tracer.press("Add a ruler", "A3")
    tracer.tap(*MAT_CORNERS[:3], (800, 300))
    expect(tracer.dialog.get_by_role("alert")).to_contain_text("four corners of a rectangle")
    tracer.press("No ruler")
    tracer.finish()

    laptop.locator("#board").evaluate(
        """(board, bytes) => {
          const dataTransfer = new DataTransfer();
          const photo = new File([new Uint8Array(bytes)], "a.jpg", { type: "image/jpeg" });
          dataTransfer.items.add(photo);
          board.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        list(Camera(size=(200, 150)).photograph([], ISLE)),
    )
    press(laptop, "A gap", "Use this photo")
    expect(tracer.prompt).to_contain_text("the model that moves")
    tracer.press("Close")


@pytest.mark.long
def test_a_tracing_left_unfinished_in_the_second_release_goes_on(new_page):
    page, camera = new_page(), Camera()

    def marks(points):
        return [[*camera.pixel(point), 2] for point in points]

    table = {"rules": "armada", "units": "mm", "size": [1200, 900]}
    draft = {
        "table": table,
        "pack": {},
        "tracing": {"photo": camera.size, "rectangle": [1200, 900], "marks": marks(MAT_CORNERS)},
        "pieces": [{"id": "red-1", "side": "red", "marks": marks(map(SHOOTER.corner, ALL))}],
    }
    draft |= {"rectangle": "mat", "ordered": False, "shooter": "red-1", "target": None}
    draft |= {"step": "shooter", "current": "red-1", "sort": "area", "view": None, "isNew": True}
    page.evaluate(
        """async ([leaf, bytes]) => {
          const at = new URL("state/storage.js", document.querySelector("[src$='main.js']").src);
          const photo = { bytes: new Uint8Array(bytes).buffer, type: "image/jpeg" };
          const { transact } = await import(at);
          await transact((store) => [store.put(leaf, ["leaf", 7]), store.put(photo, ["photo", 7])]);
        }""",
        [{"id": 7, "drafts": [draft, draft], "tables": []}, list(camera.photograph(FLEET, ISLE))],
    )
    tracer = Tracer(page)
    tracer.camera = camera
    page.reload()
    press(page, "From a photo")
    choose_entry(page, "Go on tracing")
    tracer.swipe(SHOOTER)
    tracer.press("Extra large")
    tracer.mark_ship(TARGET)
    assert tracer.finish()["models"][0]["at"] == pytest.approx(SHOOTER.at, abs=3)
