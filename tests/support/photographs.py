"""Pictures of a known table, taken with a pinhole camera.

The page works from the picture back to the table by a map between planes. This goes the other way
by rays in space, so the two share no method.
"""

import io
import math
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

MAT = (1200, 900)
BASES = {"small": (50, 30), "large": (100, 30), "extra-large": (125, 30)}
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
}


@dataclass(frozen=True)
class Ship:
    id: str
    side: str
    base: str
    at: tuple
    facing: float
    #: The two corners that its hull leaves in view.
    shown: tuple = ("front left", "rear right")

    def corner(self, name):
        (length, width), (across, ahead) = BASES[self.base], CORNERS[name]
        x, y = across * width / 2, ahead * length / 2
        sin, cos = math.sin(math.radians(self.facing)), math.cos(math.radians(self.facing))
        return self.at[0] + x * cos + y * sin, self.at[1] + y * cos - x * sin

    @property
    def corners(self):
        return [self.corner(name) for name in CORNERS]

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
    Ship("prize", "blue", "large", (850, 300), 8, ("rear left", "front left")),
    Ship("escort", "blue", "small", (1050, 750), 200, ("front left", "front right")),
    Ship("tender", "red", "small", (500, 120), 285, ("rear right", "rear left")),
]
ISLE = [(780, 200), (815, 190), (820, 332), (790, 334)]
REEF = rectangle((250, 700), (100, 80))


@dataclass(frozen=True)
class Camera:
    """It looks at the middle of the mat from `eye`, in millimetres."""

    eye: tuple = (480, -520, 1250)
    size: tuple = (2000, 1500)
    focal_length: float = 1750

    def pixel(self, point):
        ahead = np.subtract((600, 420, 0), self.eye)
        right = np.cross(ahead, (0, 0, 1))
        axes = (right, np.cross(ahead, right), ahead)
        ray = np.subtract((*point, 0), self.eye)
        x, y, depth = (float(ray @ axis / np.linalg.norm(axis)) for axis in axes)
        return tuple(
            side / 2 + self.focal_length * at / depth
            for side, at in zip(self.size, (x, y), strict=True)
        )

    def photograph(self, ships, isle, *, sheet=False, on_its_side=False):
        """A JPEG. A phone held `on_its_side` stores the pixels turned, and says so in EXIF."""
        image = Image.new("RGB", self.size, COLOURS["floor"])
        shapes = [
            (MAT_CORNERS, COLOURS["mat"]),
            *[(SHEET_CORNERS, "white")] * sheet,
            (isle, COLOURS["isle"]),
            (REEF, COLOURS["isle"]),
        ]
        for outline, colour in shapes + [(ship.corners, COLOURS[ship.side]) for ship in ships]:
            ImageDraw.Draw(image).polygon([self.pixel(point) for point in outline], colour)
        exif, file = Image.Exif(), io.BytesIO()
        if on_its_side:
            image = image.transpose(Image.Transpose.ROTATE_90)
            exif[0x0112] = 6  # Turn a quarter clockwise to view.
        image.save(file, "JPEG", quality=92, exif=exif)
        return file.getvalue()
