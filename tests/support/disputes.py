"""Random disputes, photographed with a pinhole camera in space and tapped with a shaky hand.

The product fits a map between planes. This casts rays, so the two share no method.
"""

import math
import random
from dataclasses import dataclass

import numpy as np

import tablejudge

MAT = (1200, 900)
PHOTO = (4032, 3024)
SCREEN = 390
LENGTHS = {"small": 50, "medium": 75, "large": 100, "extra-large": 125}
WIDTH = 30
#: Millimetres of table across the screen at the rectangle's mean scale, as in `photo/views.js`.
ZOOMED, ZOOMED_ON_TERRAIN, ZOOMED_ON_A_MARK = 170, 220, 70
#: What the page says that a tap misses by, in screen pixels.
STATED_MISS = 2


@dataclass
class Lens:
    eye: np.ndarray
    axes: np.ndarray
    focal_length: float
    bend: float

    def pixel(self, point):
        x, y, depth = self.axes @ (np.array([*point, 0.0][:3]) - self.eye)
        seen = np.array([x, y]) * self.focal_length / depth
        return np.array(PHOTO) / 2 + seen * (
            1 + self.bend * (seen @ seen) / (math.hypot(*PHOTO) / 2) ** 2
        )


def random_lens(chance):
    """From any side, 30° to 65° above the table, and just far enough to get the whole mat in."""
    way = math.radians(90 * chance.randrange(4) + chance.uniform(-25, 25))
    up = math.radians(chance.uniform(30, 65))
    back = np.array([math.sin(way) * math.cos(up), math.cos(way) * math.cos(up), math.sin(up)])
    right = np.cross(-back, (0, 0, 1)) / math.cos(up)
    axes, middle = np.array([right, np.cross(-back, right), -back]), np.array([600, 450, 0])
    lens = Lens(middle, axes, chance.uniform(0.7, 0.9) * PHOTO[0], chance.uniform(-0.03, 0.03))
    for distance in range(1000, 4000, 50):
        lens.eye = middle + back * distance
        pixels = np.array([lens.pixel(corner) for corner in box((600, 450), MAT)])
        if (pixels > 50).all() and (pixels < np.array(PHOTO) - 50).all():
            break
    return lens


def box(centre, size, facing=0):
    """Front right, front left, rear left and rear right."""
    sin, cos = math.sin(math.radians(facing)), math.cos(math.radians(facing))
    arms = [(x * size[0] / 2, y * size[1] / 2) for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
    return [(centre[0] + x * cos + y * sin, centre[1] + y * cos - x * sin) for x, y in arms]


def corners_of(ship):
    return box(ship["at"], (WIDTH, LENGTHS[ship["base"]]), ship["facing"])


def is_hidden(point, lens, ships):
    """Behind a hull, 14 mm high and narrowing to its ends, or a mast's sail, up to 70 mm high."""
    heights = np.arange(0.5, 70)[:, None]
    ray = np.array(point) + (lens.eye[:2] - point) * heights / lens.eye[2]
    for ship in ships:
        sin, cos = math.sin(math.radians(ship["facing"])), math.cos(math.radians(ship["facing"]))
        across, along = np.abs((ray - ship["at"]) @ [[cos, sin], [-sin, cos]]).T
        half = LENGTHS[ship["base"]] / 2
        hull = (heights[:, 0] < 14) & ((across / 13) ** 4 + (along / half) ** 4 < 1)
        sails = (heights[:, 0] > 20) & (across < 18) & (np.abs(along - half / 2.5) < 2)
        if (hull | sails).any():
            return True
    return False


def random_shot(chance):
    """A broadside at 15 to 45 cm, with an island of four corners near the line."""
    while True:
        facing, reach = chance.uniform(0, 360), chance.uniform(150, 450)
        way = math.radians(facing + 90)
        out, side = (
            np.array([math.sin(way), math.cos(way)]),
            np.array([-math.cos(way), math.sin(way)]),
        )
        start = np.array([chance.uniform(100, 1100), chance.uniform(100, 800)])
        end = start + out * reach + side * chance.uniform(-60, 60)
        size = chance.uniform(50, 110), chance.uniform(50, 110)
        middle = start + out * reach * chance.uniform(0.4, 0.7) + side * chance.uniform(-80, 80)
        isle = np.array(box(middle, size, chance.uniform(0, 90))) + [
            [chance.uniform(-10, 10) for _ in "xy"] for _ in range(4)
        ]
        ships = [
            {
                "id": id,
                "side": id,
                "base": chance.choice(list(LENGTHS)),
                "at": at.tolist(),
                "facing": turn,
            }
            for id, at, turn in (("a", start, facing), ("b", end, chance.uniform(0, 360)))
        ]
        terrain = [{"id": "isle", "kind": "island", "polygon": isle.tolist()}]
        table = {"rules": "armada", "size": MAT, "terrain": terrain, "models": ships}
        if (isle > 0).all() and (isle < MAT).all() and not tablejudge.load(table).warnings:
            return table


class Hand:
    """Taps that miss by `shake` screen pixels along each axis."""

    def __init__(self, chance, lens, shake=1.0, rectangle=MAT):
        self.chance, self.lens, self.shake, self.rectangle = chance, lens, shake, rectangle

    def tap(self, point, across=None):
        """With the whole photo on the screen, or zoomed to so many millimetres `across`."""
        at, zoom = self.lens.pixel(point), PHOTO[0] / SCREEN
        if across:
            corners = [self.lens.pixel(corner) for corner in box((600, 450), self.rectangle)]
            diagonal = max(math.dist(one, other) for one in corners for other in corners)
            zoom = diagonal / math.hypot(*self.rectangle) * across / SCREEN
        misses = [self.chance.gauss(0, self.shake * zoom) for _ in "xy"]
        return [*(at + misses).tolist(), STATED_MISS * zoom]


def random_dispute(seed, shake=1.0, sheet=None):
    """The true table, a draft of it, the numbers of the corners that show, and the hand."""
    chance = random.Random(seed)
    while True:
        table, lens = random_shot(chance), random_lens(chance)
        ships = table["models"]
        shown = {
            ship["id"]: [
                n for n, at in enumerate(corners_of(ship)) if not is_hidden(at, lens, ships)
            ]
            for ship in ships
        }
        if min(map(len, shown.values())) >= 2:
            break
    hand = Hand(chance, lens, shake, sheet or MAT)
    corners = box((600, 450), sheet or MAT)
    for each in (corners, *shown.values()):
        chance.shuffle(each)
    marks = [hand.tap(corner) for corner in corners]
    draft = table | {"tracing": {"photo": PHOTO, "rectangle": sheet or MAT, "marks": marks}}
    isle = [hand.tap(corner, ZOOMED_ON_TERRAIN) for corner in table["terrain"][0]["polygon"]]
    draft["terrain"] = [{"id": "isle", "kind": "island", "marks": isle}]
    draft["models"] = [
        {"id": id, "side": id, "marks": [hand.tap(corners_of(ship)[n], ZOOMED) for n in shown[id]]}
        for ship, id in zip(ships, shown, strict=True)
    ]
    return table, draft, shown, hand


def corrected(draft, table, shown):
    """The draft once a player has put right each base's size, way of lying and bow."""
    models = [
        model
        | {
            "base": ship["base"],
            "marks": [[*m[:3], n] for m, n in zip(model["marks"], shown[ship["id"]], strict=True)],
        }
        for model, ship in zip(draft["models"], table["models"], strict=True)
    ]
    return draft | {"models": models}


def close_lens(chance, points):
    """From any side, up to 45° from overhead, and just far enough to get these points in."""
    way, up = chance.uniform(0, math.tau), math.radians(chance.uniform(45, 89))
    back = np.array([math.sin(way) * math.cos(up), math.cos(way) * math.cos(up), math.sin(up)])
    right = np.cross(-back, (0, 0, 1)) / math.cos(up)
    middle = np.array([*(np.min(points, 0) + np.max(points, 0)) / 2, 0])
    axes = np.array([right, np.cross(-back, right), -back])
    lens = Lens(middle, axes, chance.uniform(0.67, 0.85) * PHOTO[0], chance.uniform(-0.02, 0.02))
    for distance in range(200, 4000, 20):
        lens.eye = middle + back * distance
        pixels = np.array([lens.pixel(point) for point in points])
        if (pixels > 150).all() and (pixels < np.array(PHOTO) - 150).all():
            break
    return lens


def random_snapshot(seed, *, assumed):
    """The true table, and a file that has only the marks of a close photo of it.

    Bases are 3 mm high and tapped on top, one screen pixel off, as the marks say. If their sizes
    are `assumed`, the true ones differ from the pack's by 15% each way, and the file has only the
    pack's names.
    """
    chance = random.Random(seed)
    while True:
        table = random_shot(chance)
        ships, isle = table["models"], table["terrain"][0]["polygon"]
        sizes = [
            [mm * math.exp(chance.gauss(0, 0.15 * assumed)) for mm in (WIDTH, LENGTHS[s["base"]])]
            for s in ships
        ]
        rims = [box(s["at"], size, s["facing"]) for s, size in zip(ships, sizes, strict=True)]
        lens = close_lens(chance, [*isle, *rims[0], *rims[1]])
        shown = [
            [n for n, at in enumerate(corners_of(ship)) if not is_hidden(at, lens, ships)]
            for ship in ships
        ]
        true = [s | {"base": f"{z[1]:.2f}x{z[0]:.2f}mm"} for s, z in zip(ships, sizes, strict=True)]
        if min(map(len, shown)) >= 3 and not tablejudge.load(table | {"models": true}).warnings:
            break

    def taps(points):
        """The view is zoomed to show the piece with a little room."""
        pixels = np.array([lens.pixel(point) for point in points])
        zoom = 1.5 * np.ptp(pixels, axis=0).max() / SCREEN
        misses = [[chance.gauss(0, zoom) for _ in "xy"] for _ in points]
        return [[*at, zoom] for at in (pixels + misses).tolist()]

    models = []
    for ship, real, rim, seen in zip(ships, true, rims, shown, strict=True):
        marks = [[*tap, n] for n, tap in enumerate(taps([(*at, 3) for at in rim])) if n in seen]
        base = (ship if assumed else real)["base"]
        models.append({"id": ship["id"], "side": ship["side"], "base": base, "marks": marks})
    terrain = [{"id": "isle", "kind": "island", "marks": taps(isle)}]
    marked = table | {"tracing": {"photo": PHOTO}, "terrain": terrain, "models": models}
    return table | {"models": true}, marked
