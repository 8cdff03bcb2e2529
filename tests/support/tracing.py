"""Drive the photo dialog as a player would. Points are millimetres on the real table."""

import math
import random

import numpy as np
from playwright.sync_api import expect
from support.browser import (
    drag_pixels,
    open_table,
    pick,
    press,
    pressing,
    saved_table,
    swipe,
    type_into,
)
from support.photographs import FLEET, ISLE, MAT, close_camera

import tablejudge

#: Notes where the photo is painted, as a player would see. The magnifier paints it a second time.
WATCH = """() => {
  if (window.isWatched) return;
  window.isWatched = true;
  const pen = CanvasRenderingContext2D.prototype, { scale, drawImage } = pen;
  pen.scale = function (...by) { this.canvas.shown = null; scale.apply(this, by); };
  pen.drawImage = function (picture, ...box) {
    this.canvas.shown ??= [box[0], box[1], box[2] / picture.width];
    drawImage.call(this, picture, ...box);
  };
}"""
SHOWN = """async (canvas) => {
  await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
  const { x, y, width, height } = canvas.getBoundingClientRect();
  return [x, y, width, height, ...canvas.shown];
}"""


def worst_miss(table, ships, isle=()):
    """The furthest that a traced corner is from the true one, once the two tables are laid alike.

    A bow at the stern is far.
    """
    table = tablejudge.load(table)
    traced = [model.shape.corners[n] for model in table.models for n in (1, 0, 3, 2)]
    true = [corner for ship in ships for corner in ship.corners]
    traced, true = (np.array(points) @ (1, 1j) for points in (traced, true))
    spin = np.exp(1j * np.angle(np.vdot(traced - traced.mean(), true - true.mean())))

    def laid(points):
        return (points - traced.mean()) * spin + true.mean()

    misses = list(abs(laid(traced) - true))
    for corner in isle:
        ring = laid(np.array(table.terrain[0].outline.chains[0]) @ (1, 1j))
        misses.append(min(abs(ring - complex(*corner))))
    return max(misses)


class Tracer:
    """`noise` is how far a tap misses along each axis, in the screen's pixels."""

    def __init__(self, page, *, noise=0):
        self.page = page
        self.camera = None
        self.dialog = page.locator("dialog.photo")
        self.stage = self.dialog.get_by_role("application")
        self.prompt = self.dialog.get_by_role("status")
        self._is_touch = page.evaluate("navigator.maxTouchPoints")
        self._tap = page.touchscreen.tap if self._is_touch else page.mouse.click
        self._noise = noise
        self._random = random.Random(6)
        page.add_init_script(f"({WATCH})()")
        page.evaluate(WATCH)

    def lay(self, rules="armada", units="mm"):
        open_table(self.page, {"rules": rules, "units": units, "size": [f"{mm} mm" for mm in MAT]})
        return self

    def offer(self, content, *choices, name="table.jpg", game=None):
        press(self.page, "From a photo")
        if game:
            pick(self.page, "Game", game)
            expect(self.page.get_by_role("button", name="A move")).to_be_visible()
        press(self.page, *choices)
        with self.page.expect_file_chooser() as chooser:
            press(self.page, "Take a photo")
        assert chooser.value.element.get_attribute("capture") == "environment"
        chooser.value.set_files({"name": name, "mimeType": "image/jpeg", "buffer": content})

    def load(self, ships=FLEET[:2], isle=ISLE, dispute=None, camera=None, game=None, **manner):
        """Unless a camera is given, the photo is a close one with no mat in it."""
        self.camera = camera or close_camera(*isle, *(at for one in ships for at in one.corners))
        photo = self.camera.photograph(ships, isle, **manner)
        self.offer(photo, *filter(None, [dispute]), game=game)
        expect(self.stage).to_be_visible()
        return self

    def on_screen(self, point):
        x, y, width, height, left, top, scale = self.stage.evaluate(SHOWN)
        across, down = self.camera.pixel(point)
        across, down = left + scale * across, top + scale * down
        assert 0 < across < width and 0 < down < height, f"{point} is out of view"
        return x + across, y + down

    def in_the_middle(self, points):
        """The one of these points that the stage has zoomed in on."""
        *_, width, height, left, top, scale = self.stage.evaluate(SHOWN)
        middle = (width / 2 - left) / scale, (height / 2 - top) / scale
        return min(points, key=lambda point: math.dist(self.camera.pixel(point), middle))

    def _aimed(self, point):
        return [self._random.gauss(at, self._noise) for at in self.on_screen(point)]

    def tap(self, *points):
        for point in points:
            with pressing(self.page, pixel := self._aimed(point)):
                self._tap(*pixel)

    def swipe(self, ship):
        ends = [self._aimed((*ship.point(0, ahead), 10)) for ahead in (-1, 1)]
        swipe(self.page, ends) if self._is_touch else drag_pixels(self.page, *ends)

    def press(self, *names):
        for name in names:
            self.settle()
            press(self.dialog, name)

    def settle(self):
        expect(self.dialog).to_have_attribute("aria-busy", "false")

    def mark_ship(self, ship, *answers):
        """Swipe it, tap its corners, and answer what is asked: its size, unless told otherwise."""
        self.swipe(ship)
        self.tap(*map(ship.corner, ship.shown))
        self.press(*answers or [ship.base.replace("-", " ").capitalize()])
        self.settle()

    def measure(self, length, width):
        type_into(self.dialog, "Length, back to front (mm)", length)
        type_into(self.dialog, "Width (mm)", width)
        self.press("Keep this size")

    def mark_pair(self, ships=FLEET[:2]):
        for ship in ships:
            self.mark_ship(ship)
            if self.prompt.inner_text().startswith("Which outline"):
                self.press("Outline A")

    def finish(self):
        """Ask for the verdict, and give the table that the page then holds."""
        self.press("Verdict")
        return self.traced()

    def traced(self):
        expect(self.dialog).not_to_be_attached()
        expect(self.page.get_by_role("img", name="The picture under the table")).to_be_attached()
        return saved_table(self.page)
