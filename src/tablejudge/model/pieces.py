"""What stands on a table: models on their bases, and terrain. Lengths are in millimetres."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from tablejudge.geometry.core.shapes import Bounds, Outline, Point, Shape, disc, rectangle
from tablejudge.model.marks import Mark


@dataclass(frozen=True)
class Base:
    """A rectangle whose `length` runs from front to rear, or a circle `length` across."""

    length: float
    width: float
    round: bool = False
    #: The pack's name for it, if the file used one.
    name: str | None = None

    @property
    def narrowest(self) -> float:
        return min(self.length, self.width)

    @property
    def swing(self) -> float:
        """From its centre to its furthest point."""
        return (self.length if self.round else math.hypot(self.length, self.width)) / 2

    @property
    def period(self) -> float:
        """The turn, in degrees, after which a rectangle looks the same."""
        return 90.0 if self.length == self.width else 180.0

    def placed(self, at: Point, facing: float) -> Shape:
        if self.round:
            return disc(at, self.length / 2)
        return rectangle(at, self.length, self.width, facing)


class Weapon(NamedTuple):
    """One of a model's own weapons."""

    position: str
    name: str
    #: None if it is the pack's weapon of that name.
    range: float | None = None


@dataclass(frozen=True)
class Model:
    """A ship or a stand. `None` means that the file does not say."""

    id: str
    side: str
    base: Base
    at: Point
    facing: float = 0.0
    class_: str | None = None
    move: float | None = None
    zone: float | None = None
    orders: str | None = None
    unit: str | None = None
    coherency: float | None = None
    #: The speed that a ship last sailed at, and the most degrees that it turns after a step.
    speed: str | None = None
    turn: float | None = None
    #: As the file says. Pinning by contact is worked out, never stored.
    pinned: bool = False
    moving: bool = False
    moved: bool = False
    height: float | None = None
    blocks_sight: bool | None = None
    weapons: tuple[Weapon, ...] | None = None
    #: One standard deviation of its place along each axis.
    error: float | None = None
    #: Where it was seen in the photo that the table was traced from.
    marks: tuple[Mark, ...] = ()
    #: The user's own, as JSON text so that nothing can change it.
    data: str | None = None
    #: The keys that its file spelled out, which saving keeps even at their defaults.
    given: frozenset[str] = field(default=frozenset(), compare=False, repr=False)

    @cached_property
    def shape(self) -> Shape:
        return self.base.placed(self.at, self.facing)

    @cached_property
    def bounds(self) -> Bounds:
        return self.shape.bounds


@dataclass(frozen=True)
class Terrain:
    """A piece of terrain, with the flags that follow from its kind already worked out."""

    id: str
    outline: Outline
    kind: str | None = None
    blocks_sight: bool = True
    #: Or the classes that it stops.
    blocks_movement: bool | tuple[str, ...] = True
    see_into: float | None = None
    height: float | None = None
    hill: bool = False
    error: float | None = None
    marks: tuple[Mark, ...] = ()
    data: str | None = None
    given: frozenset[str] = field(default=frozenset(), compare=False, repr=False)

    @cached_property
    def bounds(self) -> Bounds:
        return self.outline.bounds

    @property
    def shape(self) -> Outline:
        return self.outline

    @property
    def is_wall(self) -> bool:
        """Whether it is a thin line, with no inside."""
        return not (self.outline.filled or self.outline.radius)


Piece = Model | Terrain


def moved(piece: Piece, by: Point, degrees: float = 0.0) -> Piece:
    """Turned clockwise about its centre, and shifted."""
    if isinstance(piece, Terrain):
        return replace(piece, outline=piece.outline.moved(by, degrees))
    at = piece.at[0] + by[0], piece.at[1] + by[1]
    return replace(piece, at=at, facing=piece.facing + degrees)
