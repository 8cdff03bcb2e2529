"""Drive the photo dialog as a player would. Points are millimetres on the real table."""

import random

from playwright.sync_api import expect
from support.browser import open_table, pick, press, saved_table, type_into
from support.photographs import MAT, Camera


class Tracer:
    """`noise` is how far a tap misses along each axis, in the photo's pixels."""

    def __init__(self, page, *, touch=False, noise=0, units="mm"):
        self.page = page
        self.camera = Camera()
        self.dialog = page.get_by_role("dialog", name="From a photo")
        self.stage = self.dialog.get_by_role("application")
        self._tap = page.touchscreen.tap if touch else page.mouse.click
        self._noise = noise
        self._chosen = None
        self._random = random.Random(6)
        open_table(page, {"rules": "armada", "units": units, "size": [f"{mm} mm" for mm in MAT]})
        press(page, "Table", "From a photo")

    def offer(self, content, name="table.jpg"):
        file = {"name": name, "mimeType": "image/jpeg", "buffer": content}
        self.dialog.get_by_label("Choose a photo").set_input_files(file)

    def load(self, *scene, **manner):
        self.offer(self.camera.photograph(*scene, **manner))
        expect(self.stage).to_be_visible()

    def on_screen(self, *points):
        """Where points show while the whole photo fits the stage."""
        box, (width, height) = self.stage.bounding_box(), self.camera.size
        scale = min(box["width"] / width, box["height"] / height)
        left = box["x"] + (box["width"] - scale * width) / 2
        top = box["y"] + (box["height"] - scale * height) / 2
        pixels = (map(self._missed, self.camera.pixel(point)) for point in points)
        return [(left + scale * x, top + scale * y) for x, y in pixels]

    def _missed(self, pixel):
        return self._random.gauss(pixel, self._noise)

    def tap(self, *points):
        for spot in self.on_screen(*points):
            self._tap(*spot)

    def mark_ship(self, ship):
        wanted = ship.base, ship.side, ship.shown
        if wanted != self._chosen:
            pick(self.dialog, "Base size", ship.base)
            pick(self.dialog, "Side", ship.side)
            pick(self.dialog, "First corner", ship.shown[0])
            pick(self.dialog, "Second corner", ship.shown[1])
        self._chosen = wanted
        type_into(self.dialog, "Name", ship.id)
        self.tap(*map(ship.corner, ship.shown))

    def mark_pieces(self, ships, isle):
        press(self.dialog, "Next")
        for ship in ships:
            self.mark_ship(ship)
        press(self.dialog, "Terrain")
        self.tap(*isle)
        press(self.dialog, "Finish")

    def stated_error(self):
        words = self.dialog.get_by_text("Accurate to").inner_text()
        return float(words.removeprefix("Accurate to ").removesuffix(" mm"))

    def use(self):
        """Finish, and give the table that the page then holds."""
        press(self.dialog, "Use this table")
        expect(self.page.get_by_role("img", name="The picture under the table")).to_be_attached()
        return saved_table(self.page)
