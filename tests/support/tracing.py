"""Drive the photo dialog as a player would. Points are millimetres on the real table."""

import math
import random

from playwright.sync_api import expect
from support.browser import open_table, press, saved_table
from support.photographs import FLEET, ISLE, MAT, MAT_CORNERS, Camera, Ship

import tablejudge

#: Notes where the photo is painted, as a player would see. The magnifier paints it a second time.
_WATCH = """() => {
  if (window.isWatched) return;
  window.isWatched = true;
  const pen = CanvasRenderingContext2D.prototype, { scale, drawImage } = pen;
  pen.scale = function (...by) { this.canvas.shown = null; scale.apply(this, by); };
  pen.drawImage = function (picture, ...box) {
    this.canvas.shown ??= [box[0], box[1], box[2] / picture.width];
    drawImage.call(this, picture, ...box);
  };
}"""
_SHOWN = """async (canvas) => {
  await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
  const { x, y, width, height } = canvas.getBoundingClientRect();
  return [x, y, width, height, ...canvas.shown];
}"""


def worst_miss(table, ships, isle=()):
    """The furthest that any traced corner is from the true one. A bow at the stern is far."""
    table = tablejudge.load(table)
    misses = []
    for model, ship in zip(table.models, ships, strict=True):
        traced = Ship(ship.id, ship.side, model.base.name, model.at, model.facing)
        misses += map(math.dist, traced.corners, ship.corners)
    for corner in isle:
        misses.append(min(math.dist(corner, at) for at in table.terrain[0].outline.chains[0]))
    return max(misses)


class Tracer:
    """`noise` is how far a tap misses along each axis, in the screen's pixels."""

    def __init__(self, page, *, noise=0):
        self.page = page
        self.camera = Camera()
        self.dialog = page.get_by_role("dialog", name="From a photo")
        self.stage = self.dialog.get_by_role("application")
        self.prompt = self.dialog.get_by_role("status")
        is_touch = page.evaluate("navigator.maxTouchPoints")
        self._tap = page.touchscreen.tap if is_touch else page.mouse.click
        self._noise = noise
        self._random = random.Random(6)
        page.add_init_script(f"({_WATCH})()")
        page.evaluate(_WATCH)

    def lay(self, rules="armada", units="mm"):
        open_table(self.page, {"rules": rules, "units": units, "size": [f"{mm} mm" for mm in MAT]})
        return self

    def offer(self, content, name="table.jpg"):
        with self.page.expect_file_chooser() as chooser:
            press(self.page, "From a photo")
        chooser.value.set_files({"name": name, "mimeType": "image/jpeg", "buffer": content})

    def load(self, ships=FLEET, isle=ISLE, **manner):
        self.offer(self.camera.photograph(ships, isle, **manner))
        expect(self.stage).to_be_visible()

    def on_screen(self, point):
        x, y, width, height, left, top, scale = self.stage.evaluate(_SHOWN)
        across, down = self.camera.pixel(point)
        across, down = left + scale * across, top + scale * down
        assert 0 < across < width and 0 < down < height, f"{point} is out of view"
        return x + across, y + down

    def tap(self, *points):
        for point in points:
            self._tap(*(self._random.gauss(at, self._noise) for at in self.on_screen(point)))

    def press(self, *names):
        for name in names:
            self.settle()
            press(self.dialog, name)

    def settle(self):
        expect(self.dialog).to_have_attribute("aria-busy", "false")

    def mark_ship(self, ship):
        self.tap(ship.at, *map(ship.corner, ship.shown))

    def mark_pair(self, shooter, target, corners=MAT_CORNERS):
        self.tap(*corners)
        for ship, forward in ((shooter, "Next: target"), (target, "Next: between")):
            self.mark_ship(ship)
            self.press(forward)

    def mark_terrain(self, corners):
        self.tap([sum(axis) / len(corners) for axis in zip(*corners, strict=True)], *corners)

    def finish(self):
        """Ask for the verdict, and give the table that the page then holds."""
        self.press("Verdict")
        return self.traced()

    def traced(self):
        expect(self.dialog).to_be_hidden()
        expect(self.page.get_by_role("img", name="The picture under the table")).to_be_attached()
        return saved_table(self.page)
