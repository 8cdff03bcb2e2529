"""Pictures of a known table, taken with a pinhole camera.

The page works from the picture back to the table by a map between planes. This goes the other way
by rays in space, so the two share no method.
"""

import io
import math
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

MAT = (1200, 900)
BASES = {"small": (50, 30), "medium": (75, 30), "large": (100, 30), "extra-large": (125, 30)}
BASES |= {"stand": (20, 20), "tank": (40, 25)}
CORNERS = {
    "front left": (-1, 1),
    "front right": (1, 1),
    "rear right": (1, -1),
    "rear left": (-1, -1),
}
COLOURS = {
    "floor": "#5b4a3a",
    "mat": "#2f6f96",
    "isle": "#d9c27a",
    "red": "#c83232",
    "blue": "#f0e6c8",
    "hull": "#4a2f1c",
    "mast": "#241810",
    "sail": "#e8e2d4",
}


@dataclass(frozen=True)
class Ship:
    id: str
    side: str
    base: str
    at: tuple
    facing: float
    #: The corners that a player taps.
    shown: tuple = ("front left", "rear right", "rear left")

    def corner(self, name):
        return self.point(*CORNERS[name])

    def point(self, across, ahead):
        """Each runs from -1 to 1 over the base."""
        length, width = BASES[self.base]
        x, y = across * width / 2, ahead * length / 2
        sin, cos = math.sin(math.radians(self.facing)), math.cos(math.radians(self.facing))
        return self.at[0] + x * cos + y * sin, self.at[1] + y * cos - x * sin

    @property
    def corners(self):
        return [self.corner(name) for name in CORNERS]

    @property
    def rigging(self):
        """The hull, in layers, and two masts with sails: polygons in space, and their colours."""
        deck = [(0, 0.95), (0.75, 0.5), (0.75, -0.85), (-0.75, -0.85), (-0.75, 0.5)]
        parts = [([(*self.point(*at), up) for at in deck], "hull") for up in range(15)]
        for ahead in (-0.35, 0.35) if BASES[self.base][0] >= 50 else ():
            for wide, foot, top, part in ((0.06, 14, 70, "mast"), (0.9, 30, 62, "sail")):
                ends = ((-wide, foot), (wide, foot), (wide, top), (-wide, top))
                parts.append(([(*self.point(x, ahead), up) for x, up in ends], part))
        return parts

    def to_dict(self):
        return {key: getattr(self, key) for key in ("id", "side", "base", "at", "facing")}


def rectangle(centre, size):
    return [
        (centre[0] + across * size[0] / 2, centre[1] + up * size[1] / 2)
        for across, up in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]


MAT_CORNERS = rectangle((600, 450), MAT)
SHEET_CORNERS = rectangle((600, 450), (297, 210))
FLEET = [
    Ship("flagship", "red", "extra-large", (700, 305), 0),
    Ship("prize", "blue", "large", (850, 300), 8, ("rear left", "front right", "rear right")),
    Ship("escort", "blue", "small", (1050, 750), 200, ("front left", "front right")),
    Ship("tender", "red", "small", (500, 120), 285, ("rear right", "rear left")),
]
ISLE = [(780, 200), (815, 190), (820, 332), (790, 334)]
REEF = rectangle((250, 700), (100, 80))


@dataclass(frozen=True)
class Camera:
    """It looks from `eye` at `aim`, in millimetres."""

    eye: tuple = (480, -520, 1250)
    size: tuple = (2000, 1500)
    focal_length: float = 1750
    aim: tuple = (600, 420)

    def pixel(self, point):
        ahead = np.subtract((*self.aim, 0), self.eye)
        right = np.cross(ahead, (0, 0, 1))
        axes = (right, np.cross(ahead, right), ahead)
        ray = np.subtract((*point, 0)[:3], self.eye)
        x, y, depth = (float(ray @ axis / np.linalg.norm(axis)) for axis in axes)
        return tuple(
            side / 2 + self.focal_length * at / depth
            for side, at in zip(self.size, (x, y), strict=True)
        )

    def picture(self, ships, isle, *, mat=MAT_CORNERS, border=0, sheet=False, fineness=1, blur=0):
        """It is drawn `fineness` times too large and shrunk, which smooths its edges.

        A `border` of bare table, so many millimetres wide, shows round the mat.
        """
        image = Image.new("RGB", [side * fineness for side in self.size], COLOURS["floor"])
        table = rectangle((600, 450), [side + 2 * border for side in MAT])
        shapes = [
            *[(table, "isle")] * bool(border),
            (mat, "mat"),
            *[(SHEET_CORNERS, "sail")] * sheet,
        ]
        shapes += [(isle, "isle"), (REEF, "isle"), *[(ship.corners, ship.side) for ship in ships]]
        for ship in sorted(ships, key=lambda ship: -math.dist(ship.at, self.eye[:2])):
            shapes += ship.rigging
        for outline, part in filter(lambda shape: shape[0], shapes):
            pixels = [tuple(fineness * at for at in self.pixel(point)) for point in outline]
            ImageDraw.Draw(image).polygon(pixels, COLOURS[part])
        return image.reduce(fineness).filter(ImageFilter.GaussianBlur(blur))

    def photograph(self, ships, isle, *, on_its_side=False, **manner):
        """A JPEG. A phone held `on_its_side` stores the pixels turned, and says so in EXIF."""
        image = self.picture(ships, isle, **manner)
        exif, file = Image.Exif(), io.BytesIO()
        exif.get_ifd(0x8769)[0xA405] = round(self.focal_length / math.hypot(*self.size) * 43.27)
        if on_its_side:
            image = image.transpose(Image.Transpose.ROTATE_90)
            exif[0x0112] = 6  # Turn a quarter clockwise to view.
        image.save(file, "JPEG", quality=92, exif=exif)
        return file.getvalue()


def close_camera(*points):
    """A phone that is held upright, 20° from overhead, and just high enough to get these in."""
    low, high = np.min(points, axis=0), np.max(points, axis=0)
    (x, y), height = (low + high) / 2, 1.1 * max((high - low) * (1.2, 0.9)) + 60
    return Camera((x, y - 0.36 * height, height), (1500, 2000), 1500, (x, y))
