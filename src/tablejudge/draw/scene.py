"""What a picture shows, in millimetres, before any frame or scale is chosen."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tablejudge.draw.styles import Style
from tablejudge.geometry.core.shapes import Bounds, Outline, Point, Shape, bounds_of
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table

#: How a ruling went for whoever asked.
Tone = Literal["yes", "partly", "no", "unsure"]


class Figure(NamedTuple):
    """Areas or lines in one style. Where they overlap they are filled once."""

    style: Style
    shapes: tuple[Shape | Outline, ...]


class Marker(NamedTuple):
    """A symbol that keeps its size at any scale, perhaps with a number on it."""

    style: Style
    at: Point
    facing: float = 0.0
    text: str = ""


class Note(NamedTuple):
    """A few words about a point, set beside it."""

    at: Point
    text: str
    colour: str


class Meter(NamedTuple):
    """A share, against the mark that it has to pass."""

    label: str
    share: float
    needed: float


class CloseUp(NamedTuple):
    """One base, enlarged beside the map."""

    model: Model
    figures: list[Figure]
    meters: list[Meter]


Mark = Figure | Marker


def figure(style: Style, shapes: Iterable[Shape | Outline]) -> Figure:
    return Figure(style, tuple(shapes))


def line(*points: Point) -> Outline:
    return Outline((points,))


@dataclass
class Scene:
    """A table, and the evidence for one answer."""

    table: Table
    #: The question, in a few words.
    subject: str = ""
    tone: Tone | None = None
    #: Below the bases, and above them.
    under: list[Mark] = field(default_factory=list)
    over: list[Mark] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    close_up: CloseUp | None = None
    #: The table that the moves shown leave; it says who is marked as pinned.
    afterwards: Table | None = None
    #: What the frame must hold.
    focus: list[Bounds] = field(default_factory=list)
    #: The ids of the pieces that the ruling is about, the chief ones first, each with any
    #: words to follow it in its label.
    involved: dict[str, str] = field(default_factory=dict)
    #: Whether others are named even in a crowd. A small picture has no room for that.
    names_crowds: bool = True

    def involve(self, *pieces: Piece) -> None:
        """Name these pieces boldly, and keep the models among them in the frame."""
        for piece in pieces:
            self.involved.setdefault(piece.id, "")
            if isinstance(piece, Model):
                self.focus.append(piece.bounds)

    def keep_in_frame(self, *points: Point) -> None:
        self.focus.append(bounds_of(points))

    def show_whole_table(self) -> None:
        self.keep_in_frame((0.0, 0.0), self.table.size)
