"""Least squares and the camera, for fitting a table to a photo.

Unknowns that many terms share should come last, so that the Cholesky factor stays sparse.
"""

import math
from collections.abc import Callable, Sequence
from operator import mul
from typing import NamedTuple

from tablejudge.geometry.core.shapes import Point, mean_of, orientation

_MOST_ROUNDS, _MOST_HALVINGS = 40, 12
#: A round that takes less than this off the sum of squares is the last.
_SETTLED = 1e-4
#: A slope is measured over this step.
_PROBE = 1e-6
#: This keeps an unknown that no term pins down from making the system singular.
_DAMPING = 1e-8

#: The rows hold the upper triangle of a matrix, each with its entries keyed by column.
_Rows = list[dict[int, float]]


class Term(NamedTuple):
    """Some observations: the unknowns that they bear on, and their misfits in deviations."""

    unknowns: Sequence[int]
    misfits: Callable[[Sequence[float]], Sequence[float]]


class Fit(NamedTuple):
    values: list[float]
    #: `squares` sums the squared misfits, which outnumber the unknowns by `spare`.
    squares: float
    spare: int
    factor: _Rows

    def sampled(self, normals: Sequence[float]) -> list[float]:
        """Find the values that other likely observations would give, to first order."""
        changes = _back_substituted(self.factor, normals)
        return [value + change for value, change in zip(self.values, changes, strict=True)]


def fit(
    start: Sequence[float],
    terms: Sequence[Term],
    is_enough: Callable[[Sequence[float]], bool] = lambda _: False,
) -> Fit:
    """Find a minimum by the Gauss-Newton method, or stop at values that are enough."""
    values, squares = list(start), _squares(start, terms)
    for _ in range(_MOST_ROUNDS):
        factor, downhill = _normal_equations(values, terms)
        _factorise(factor, downhill)
        step, before = _back_substituted(factor, downhill), squares
        for halvings in range(_MOST_HALVINGS):
            tried = [value + part / 2**halvings for value, part in zip(values, step, strict=True)]
            if (less := _squares(tried, terms)) < squares:
                values, squares = tried, less
                break
        if not before - squares > _SETTLED or is_enough(values):
            break
    spare = sum(len(term.misfits(values)) for term in terms) - len(values)
    return Fit(values, squares, spare, factor)


def _squares(values: Sequence[float], terms: Sequence[Term]) -> float:
    return sum(misfit * misfit for term in terms for misfit in term.misfits(values))


def _normal_equations(values: list[float], terms: Sequence[Term]) -> tuple[_Rows, list[float]]:
    rows: _Rows = [{number: _DAMPING} for number in range(len(values))]
    downhill = [0.0] * len(values)
    for unknowns, misfits in terms:
        now, slopes = misfits(values), {}
        for number in sorted(unknowns):
            value, values[number] = values[number], values[number] + _PROBE
            slopes[number] = [(b - a) / _PROBE for a, b in zip(now, misfits(values), strict=True)]
            values[number] = value
        for number, slope in slopes.items():
            downhill[number] -= _dot(slope, now)
            for column, other in slopes.items():
                if column >= number:
                    rows[number][column] = rows[number].get(column, 0.0) + _dot(slope, other)
    return rows, downhill


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return float(sum(map(mul, one, other)))


def _factorise(rows: _Rows, side: list[float]) -> None:
    """Put Cholesky's factor in place of `rows`, and substitute `side` forwards on the way."""
    for number, row in enumerate(rows):
        pivot = math.sqrt(max(row.pop(number), _DAMPING))
        side[number] /= pivot
        later = sorted((column, entry / pivot) for column, entry in row.items())
        rows[number] = {number: pivot, **dict(later)}
        for place, (below, entry) in enumerate(later):
            side[below] -= entry * side[number]
            for column, other in later[place:]:
                rows[below][column] = rows[below].get(column, 0.0) - entry * other


def _back_substituted(factor: _Rows, side: Sequence[float]) -> list[float]:
    solved = [0.0] * len(factor)
    for number in reversed(range(len(factor))):
        known = sum([entry * solved[column] for column, entry in factor[number].items()])
        solved[number] = (side[number] - known) / factor[number][number]
    return solved


#: A phone's main camera has about this focal length, in half-diagonals of its picture.
USUAL_LENS = 1.28
#: A point is behind the camera at less than this share of the depth of the rectangle's first
#: corner.
_NEAREST = 1e-6
_UNBENDINGS = 8


class Camera(NamedTuple):
    """The plane's origin is the rectangle's bottom left corner. Pixels count from the top left."""

    photo: Point
    rectangle: Point
    #: The first eight are the homography's entries, from the unit square to half-diagonals round
    #: the photo's middle. The last is how much the lens stretches the photo's corners.
    numbers: Sequence[float]

    @classmethod
    def through(cls, photo: Point, rectangle: Point, pixels: Sequence[Point]) -> "Camera":
        """Make a camera with a perfect lens that shows the corners at `pixels`, anticlockwise."""
        centred = cls(photo, rectangle, ())._centred
        p0, p1, p2, p3 = map(centred, pixels)
        whole = orientation(p2, p1, p3)
        g, h = orientation(p2, p0, p3) / whole - 1.0, orientation(p2, p1, p0) / whole - 1.0
        x, y = ([b * (1 + g) - a, c * (1 + h) - a, a] for a, b, c in zip(p0, p1, p3, strict=True))
        return cls(photo, rectangle, (*x, *y, g, h, 0.0))

    def pixel(self, point: Point) -> Point:
        a, b, c, d, e, f, g, h, bend = self.numbers
        s, t = point[0] / self.rectangle[0], point[1] / self.rectangle[1]
        depth = max(g * s + h * t + 1.0, _NEAREST)
        x, y = (a * s + b * t + c) / depth, (d * s + e * t + f) / depth
        scale = (1.0 + bend * (x * x + y * y)) * math.hypot(*self.photo) / 2
        return self.photo[0] / 2 + x * scale, self.photo[1] / 2 + y * scale

    def point(self, pixel: Point) -> Point | None:
        """Find the point of the plane that a pixel shows; None above the horizon."""
        a, b, c, d, e, f, g, h, bend = self.numbers
        x, y = bent = self._centred(pixel)
        for _ in range(_UNBENDINGS):
            stretch = 1.0 + bend * (x * x + y * y)
            x, y = bent[0] / stretch, bent[1] / stretch
        a, b, d, e = a - g * x, b - h * x, d - g * y, e - h * y
        if not (size := a * e - b * d):
            return None
        s, t = ((x - c) * e - (y - f) * b) / size, ((y - f) * a - (x - c) * d) / size
        in_front = g * s + h * t + 1.0 > _NEAREST
        return (s * self.rectangle[0], t * self.rectangle[1]) if in_front else None

    def skew(self, lens: float = USUAL_LENS) -> tuple[float, float]:
        """Find how far the plane's axes are from equally long, and from square, in space.

        Both are 0 for a whole photo, with square pixels, taken with that focal length.
        """
        a, b, _, d, e, _, g, h, _ = self.numbers
        across, up = math.hypot(a, d, lens * g), math.hypot(b, e, lens * h)
        stretch = math.log(across / self.rectangle[0] / (up / self.rectangle[1]))
        return stretch, (a * b + d * e + lens * lens * g * h) / (across * up)

    def place(self, lens: float) -> tuple[Point, float]:
        """Find the point of the plane that a camera of that focal length is over, and how high."""
        a, b, c, d, e, f, g, h, _ = self.numbers
        wide, deep = self.rectangle
        across, up = (a / wide, d / wide, lens * g / wide), (b / deep, e / deep, lens * h / deep)
        origin, square = (c, f, lens), math.hypot(*across) * math.hypot(*up)
        foot = -_dot(across, origin) / square, -_dot(up, origin) / square
        return foot, math.sqrt(max(_dot(origin, origin) / square - _dot(foot, foot), 1.0))

    def _centred(self, pixel: Point) -> Point:
        half = math.hypot(*self.photo) / 2
        return (pixel[0] - self.photo[0] / 2) / half, (pixel[1] - self.photo[1] / 2) / half


class Pinhole(NamedTuple):
    """A camera that looks at the plane's origin, through the middle of its picture."""

    #: It is turned from overhead about this axis, by as many radians as that is long.
    tilt: Point
    distance: float
    #: The focal length is in half-diagonals of the picture.
    lens: float
    bend: float

    def camera(self, photo: Point) -> Camera:
        (a, d, g), (b, e, h) = _axes(self.tilt)
        near, zoom = 1 / self.distance, self.lens / self.distance
        numbers = a * zoom, b * zoom, 0.0, d * zoom, e * zoom, 0.0, g * near, h * near, self.bend
        return Camera(photo, (1.0, 1.0), numbers)


def _axes(tilt: Point) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Turn the plane's x and y by Rodrigues' formula, into the camera's right, down and ahead."""
    angle = math.hypot(*tilt)
    x, y = (tilt[0] / angle, tilt[1] / angle) if angle else (1.0, 0.0)
    sine, cosine = math.sin(angle), math.cos(angle)
    rest = 1.0 - cosine
    across = cosine + x * x * rest, x * y * rest, -y * sine
    return across, (-x * y * rest, -cosine - y * y * rest, -x * sine)


def anticlockwise(pixels: Sequence[Point]) -> list[int]:
    """Find the order in which some pixels lie round their middle, as the eye sees them."""
    x, y = mean_of(pixels)
    return sorted(range(len(pixels)), key=lambda n: math.atan2(y - pixels[n][1], pixels[n][0] - x))


def could_be_rectangle(pixels: Sequence[Point]) -> bool:
    """Say whether four pixels each bend anticlockwise by at least three degrees."""
    bends = zip(pixels, [*pixels[1:], pixels[0]], [*pixels[2:], *pixels[:2]], strict=True)
    return all(
        -orientation(a, b, c) > 0.05 * math.dist(a, b) * math.dist(b, c) for a, b, c in bends
    )
