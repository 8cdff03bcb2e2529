"""Import a Universal VTT map, whose coordinates are grid squares with y down."""

import base64
import json
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tablejudge.errors import BadInput, quoted
from tablejudge.files.documents import (
    READABLE,
    Document,
    check_size,
    decode,
    parse_json,
    refuse_foreign,
)
from tablejudge.files.packs import load_pack
from tablejudge.files.tables import Imported, open_table, without_repeats
from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.shapes import Outline, Point, bounds_of, split_at, upright
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.regions import Region, region_of
from tablejudge.model import limits
from tablejudge.model.units import UNITS, millimetres, tidy
from tablejudge.model.validation import (
    FORMAT,
    Data,
    Entry,
    Flag,
    Number,
    ValidationError,
    find_name,
    key_in,
    under,
    value_in,
)

#: More walls than this seldom meet at one place.
_MOST_AT_A_JOINT = 4
MAP_ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt")
#: A gap between walls of less than this share of a square is taken for a slip.
_HAIR = 0.05
#: These keys add nothing to where the walls and doors are.
_NO_LOSS = ("format", "pixels_per_grid", "position", "rotation", "freestanding")
_MOST_NAMED = 30
_LETS_THROUGH = {
    "opening": {"blocks_sight": False, "blocks_movement": False},
    "window": {"blocks_sight": False},
}


def import_map(
    content: bytes,
    name: str,
    rules: str | Mapping[str, Any] | None,
    square: float | str,
    folder: Path | None = None,
    *,
    windows: bool = False,
) -> Imported:
    """Make a table in millimetres of a map's walls and doors. A pack file is sought in `folder`.

    With `windows`, portals that are not closed stop movement, though not sight.
    """
    with Document(None).locating("bad-file"), under("square"):
        side = millimetres(square, 1.0)
        if side <= 0:
            raise ValueError("a grid square must be more than 0 across, such as 25mm.")
    document = _read(content, name)
    if rules is None:
        raise BadInput("bad-file", f"{name}: a map names no game. Add one, as in --rules netepic.")
    load_pack(rules, folder)  # A bad pack is not the map's fault.
    with document.locating("bad-file"):
        file = _MapFile.read(document.data)
        layout = _MapLayout(file.resolution, side)
        terrain = _terrain(file, layout, windows)
    walls = [piece["line"] for piece in terrain if piece.get("blocks_sight", True)]
    joined = _close_gaps(walls, _HAIR * side)
    data = {
        "format": FORMAT,
        "rules": rules,
        "units": "mm",
        "size": layout.size,
        "terrain": terrain,
    }
    table = open_table(Document(data, name), folder)
    kinds = Counter(piece.id.partition("-")[0] + "s" for piece in table.terrain)
    found = ", ".join(f"{kind}: {count}" for kind, count in kinds.items()) or "no walls or doors"
    mm = UNITS["mm"]
    notes = [
        f"A table {' by '.join(map(mm.say, table.size))}, at {mm.say(side)} a square ({found})."
    ]
    if kinds["openings"]:
        notes.append(
            "Assumed: a portal that is not closed is an open door, and blocks neither sight nor "
            "movement. If they are windows, import the map again with the windows option."
        )
    if joined:
        notes.append(f"Wall ends joined across gaps of up to {mm.say(_HAIR * side)}: {joined}.")
    layout.skipped["Lights"] = len(file.lights)
    try:
        picture = base64.b64decode(file.image.rpartition(",")[2]) or None
    except ValueError:
        picture, layout.skipped["Damaged pictures"] = None, 1
    notes += [f"{what} skipped: {count}." for what, count in layout.skipped.items() if count]
    unread = _unread(document.data).most_common()
    notes += [f"Skipped the key {quoted(key)} ({n} in all)." for key, n in unread[:_MOST_NAMED]]
    if unread[_MOST_NAMED:]:
        notes.append(f"Other keys skipped: {len(unread) - _MOST_NAMED}.")
    return Imported(table, tuple(notes), picture)


def _close_gaps(chains: list[list[Point]], hair: float) -> int:
    """Lengthen each end to the lines that it misses by `hair` or less. Say how many ends grew."""
    lines = [_line(chain) for chain in chains]
    grid = Grid([line.bounds for line in lines])
    bridged: set[tuple[Point, Point]] = set()
    grown = 0
    for number, chain in enumerate(chains):
        for points in (chain[:], chain[::-1]):
            chain.reverse()  # Its last point is now where `points` start.
            end = chain[-1]
            near = [lines[n] for n in grid.meeting(bounds_of([end], hair)) if n != number]
            if lines[number].length > 4 * hair:  # A room's wall may come round and miss itself.
                near.append(_line(split_at(points, 3 * hair)[1]))
            tip = _line(split_at(points, 2 * hair)[0])
            missed = [o for o in near if o.distance(end) <= hair and o.distance(tip) > TOLERANCE]
            for other in sorted(missed, key=lambda line: line.distance(end))[:_MOST_AT_A_JOINT]:
                foot = other.nearest(end)
                if (foot, end) not in bridged and foot != chain[-1]:
                    bridged.add((end, foot))
                    chain.append(foot)
            grown += chain[-1] != end
    return grown


def _line(points: list[Point]) -> Region:
    return region_of(Outline((tuple(points),)))


def _within_reason(squares: float) -> float:
    if abs(squares) > limits.LENGTH:
        raise BadInput("too-large", f"{squares:g} squares is far beyond any map.")
    return squares


class _MapEntry(Entry):
    """Map makers add keys of their own, which are no mistake."""

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, data: object) -> Any:
        if not isinstance(data, Mapping):
            raise ValueError(f"expected the keys {', '.join(cls.model_fields)}.")
        named = ((find_name(key, cls.model_fields), value) for key, value in data.items())
        return {key: value for key, value in named if key and value is not None}


class _Corner(_MapEntry):
    x: Annotated[Number, AfterValidator(_within_reason)]
    y: Annotated[Number, AfterValidator(_within_reason)]


_Polyline = Annotated[list[_Corner], Field(fail_fast=True)]


class _Resolution(_MapEntry):
    map_size: _Corner
    map_origin: _Corner | None = None


def _unlisted(value: object) -> object:
    """Unwrap a list of one, since one converter writes `closed: [true]`."""
    return value[0] if isinstance(value, list) and len(value) == 1 else value


class _Portal(_MapEntry):
    bounds: _Polyline
    closed: Annotated[Flag, BeforeValidator(_unlisted)] = True


class _MapFile(_MapEntry):
    resolution: _Resolution
    line_of_sight: list[_Polyline] = Field([], fail_fast=True)
    objects_line_of_sight: list[_Polyline] = Field([], fail_fast=True)
    portals: list[_Portal] = Field([], fail_fast=True)
    lights: list[Any] = Field([])
    image: str = ""


class _MapLayout:
    """Lays a map's lines on the table, and counts what it leaves out."""

    def __init__(self, resolution: _Resolution, square: float) -> None:
        origin, size = resolution.map_origin, resolution.map_size
        if min(size.x, size.y) <= 0:
            raise ValidationError("the map's size must be more than 0.", ("resolution", "map_size"))
        self.size = tidy(size.x * square), tidy(size.y * square)
        self.skipped: Counter[str] = Counter()
        self._left = origin.x if origin else 0.0
        self._bottom = (origin.y if origin else 0.0) + size.y
        self._square = square
        self._table = region_of(upright((0.0, 0.0, *self.size)))

    def _placed(self, corner: _Corner) -> Point:
        x, y = (corner.x - self._left) * self._square, (self._bottom - corner.y) * self._square
        return round(x, 9), round(y, 9)

    def chains(self, corners: list[_Corner]) -> list[list[Point]]:
        """Find the parts of a polyline that lie on the table."""
        points = without_repeats([self._placed(corner) for corner in corners])
        self.skipped["Segments of no length"] += max(len(corners) - len(points), len(corners) == 1)
        chains: list[list[Point]] = []
        for segment in pairwise(points):
            parts = (region_of(Outline((segment,))) & self._table).lines
            ends = without_repeats(parts[0].chains[0] if parts else [])
            if len(ends) < 2:
                self.skipped["Segments outside the map"] += 1
            elif chains and chains[-1][-1] == ends[0]:
                chains[-1].append(ends[1])
            else:
                chains.append(ends)
        return chains


def _ring(outline: list[_Corner]) -> list[_Corner]:
    return [*outline, outline[0]] if len(outline) > 2 and outline[0] != outline[-1] else outline


def _terrain(file: _MapFile, layout: _MapLayout, windows: bool) -> list[Data]:
    lines = {
        "wall": file.line_of_sight,
        "object": [_ring(outline) for outline in file.objects_line_of_sight],
        "door": [portal.bounds for portal in file.portals if portal.closed],
        "window" if windows else "opening": [p.bounds for p in file.portals if not p.closed],
    }
    if sum(len(line) for group in lines.values() for line in group) > 2 * limits.CORNERS:
        raise ValidationError(
            f"there are more corners than the limit of {limits.CORNERS:,}.", (), "too-large"
        )
    terrain = [
        {"id": f"{name}-{number}", "line": chain, **_LETS_THROUGH.get(name, {})}
        for name, group in lines.items()
        for number, chain in enumerate((c for line in group for c in layout.chains(line)), 1)
    ]
    if len(terrain) > limits.TERRAIN:
        problem = f"there are more walls than the limit of {limits.TERRAIN:,}. Crop the map."
        raise ValidationError(problem, (), "too-large")
    return terrain


def _read(content: bytes, name: str) -> Document:
    check_size(len(content), name, limits.MAP_BYTES)
    text = decode(content, name, "bad-file")
    try:
        with Document(None, name).locating("bad-file"):
            data = parse_json(text)
    except json.JSONDecodeError as error:
        hint = "Export it again." if text.lstrip().startswith("{") else READABLE
        problem = f"this is not a whole Universal VTT map ({error.msg.lower()}). {hint}"
        raise BadInput("bad-file", f"{name}, line {error.lineno}: {problem}") from None
    with Document(None, name).locating("bad-file"):
        refuse_foreign(data)
        if not key_in(data, "resolution", "line_of_sight", "portals"):
            raise ValidationError(f"this is not a Universal VTT map. {READABLE}")
    return Document(data, name, text if len(text) < limits.FILE_BYTES else "")


def _unread(data: Data) -> Counter[str]:
    """Count what is held under each key that is not read."""
    portals: Any = value_in(data, "portals") or ()
    groups: list[tuple[str, type[Entry], Any]] = [
        ("", _MapFile, data),
        ("resolution.", _Resolution, value_in(data, "resolution")),
        *(("portals.", _Portal, portal) for portal in portals),
    ]
    unread: Counter[str] = Counter()
    for place, entry, group in groups:
        for key, value in group.items():
            if value and not find_name(key, (*entry.model_fields, *_NO_LOSS)):
                unread[place + key] += len(value) if isinstance(value, list) else 1
    return unread
