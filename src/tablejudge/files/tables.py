"""Make a table from a file or from plain data."""

import copy
import math
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tablejudge.errors import quoted, suggest
from tablejudge.files.documents import Document, read_document, refuse_foreign
from tablejudge.files.packs import read_pack
from tablejudge.files.table_file import (
    BaseEntry,
    ModelEntry,
    OwnWeaponEntry,
    TableFile,
    TapedPlace,
    TerrainEntry,
    is_diameter,
    is_oval,
    traits_of,
)
from tablejudge.geometry.core.rims import place_on_bearing
from tablejudge.geometry.core.shapes import ORIGIN, Outline, Point, mean_of, ring_edges, signed_area
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.regions import region_of
from tablejudge.model import limits
from tablejudge.model.caching import cached
from tablejudge.model.colours import COLOURS
from tablejudge.model.pack import Pack, position_named
from tablejudge.model.pieces import Base, Mark, Model, Terrain, Weapon
from tablejudge.model.table import Table
from tablejudge.model.tracing import Tracing
from tablejudge.model.units import Units, tidy_point
from tablejudge.model.validation import (
    Data,
    ValidationError,
    choose,
    find_name,
    folded,
    key_in,
    under,
)

#: An edge that sweeps fewer radians than this, seen from the middle, may be turning back.
_LEAST_SWEEP = 1e-6


def load(source: str | os.PathLike[str] | Mapping[str, object] | Table) -> Table:
    """Read a table from a YAML or JSON file, or from the same keys in a dict.

    Raises `BadInput`, which names the line, the field and the hint.

    >>> load({"rules": "armada", "size": ["48 in", "36 in"], "models": [
    ...     {"id": "sloop", "side": "red", "base": "small", "at": [100, 100]}]})
    <Table: armada, 1 models, 0 terrain>
    """
    if isinstance(source, Table):
        return source
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        return open_table(read_document(path, "bad-table"), path.parent)
    return open_table(Document(source), Path())


def open_table(document: Document, folder: Path | None) -> Table:
    """Read the table in `document`. A pack file is sought in `folder`; with None, none is read."""
    with document.locating("bad-table"):
        return build_table(document.data, folder, document.text)


def build_table(data: object, folder: Path | None, text: str = "") -> Table:
    """Read a table that is a value inside something else, or raise `ValidationError`."""
    if data is None:
        raise ValidationError("the table is empty. It needs at least rules and size.")
    if key_in(data, "table") and key_in(data, "actions"):
        raise ValidationError(
            "this is a game, not a table. Write the table that it leaves with "
            "`tablejudge play GAME --output TABLE`, or read it with load_game."
        )
    if key_in(data, "line_of_sight") and key_in(data, "resolution"):
        raise ValidationError(
            "this is a Universal VTT map, not a table. Use `tablejudge import`, or name it .uvtt "
            "and open it on the page."
        )
    refuse_foreign(data)
    file = TableFile.read(data)
    with under("rules"):
        pack = read_pack(file.rules, folder)
    ids = _ids(file)
    _check_corners(file)
    _check_taped_places(file)
    unplaced = _unplaced(file)
    terrain = []
    models: dict[str, Model] = {}
    for number, piece in enumerate(file.terrain):
        with under("terrain", number):
            terrain.append(build_terrain(piece, pack, file.units, piece.id in unplaced))
    for number, entry in enumerate(file.models):
        with under("models", number):
            models[entry.id] = build_model(entry, pack, models, entry.id in unplaced)
    table = Table(
        pack=pack,
        units=file.units,
        size=file.size,
        terrain=tuple(terrain),
        models=tuple(models.values()),
        overrides=tuple(file.options.items()),
        title=file.title,
        turn=file.turn,
        wind=file.wind,
        stated_colours=tuple(_colours(file)),
        data=file.data,
        tracing=_tracing(file, ids),
        tapes=tuple(tape.built(ids) for tape in file.tapes),
        question=copy.deepcopy(file.question),
        schema=file.schema_,
        given=file.given,
        text=text,
    )
    if not unplaced:
        return table
    # Most tables need no fit, and a phone's first verdict does not wait for its code.
    from tablejudge.files.bundle import with_marked_placed

    with under("tracing"):
        return with_marked_placed(table, unplaced)


def _unplaced(file: TableFile) -> set[str]:
    """Name the pieces that have only marks to say where they are."""
    entries: list[ModelEntry | TerrainEntry] = [*file.terrain, *file.models]
    ids = {e.id for e in entries if e.marks and not e.given & {"at", "polygon", "circle", "line"}}
    if not ids:
        return ids
    if file.tracing is None:
        problem = f"{min(ids)} has only marks. Give it a place, or add the photo's size in pixels,"
        raise ValidationError(f"{problem} as in tracing: {{photo: [3000, 4000]}}.")
    for number, entry in enumerate(file.models):
        if isinstance(entry.at, TapedPlace) and find_name(entry.at.from_, ids):
            problem = f"{entry.at.from_} has only marks. Mark this model too, or give it [x, y]."
            raise ValidationError(problem, ("models", number, "at", "from"))
    return ids


def without_repeats(points: Sequence[Point]) -> list[Point]:
    kept = list(points[:1])
    for point in points[1:]:
        if math.dist(point, kept[-1]) > TOLERANCE:
            kept.append(point)
    return kept


def wall(points: Sequence[Point]) -> Outline:
    chain = without_repeats(points)
    if len(chain) < 2:
        raise ValueError("a line needs at least two different points.")
    return Outline((tuple(chain),), traced=(tuple(points),))


def polygon(rim: Sequence[Point], holes: Sequence[Sequence[Point]], units: Units) -> Outline:
    """Make a polygon from rings in either winding, closed or not, with any repeated points."""
    with under("polygon"):
        rings = [_ring(rim, units)]
    for number, hole in enumerate(holes):
        with under("holes", number):
            rings.append(_ring(hole, units)[::-1])
    if holes and (place := _fault_in(rings, units)):
        with under("holes"):
            raise ValueError(
                f"each hole must lie inside the polygon and clear of the others; see {place}."
            )
    return Outline(tuple(rings), filled=True, traced=tuple(map(tuple, [rim, *holes])))


def _ring(points: Sequence[Point], units: Units) -> tuple[Point, ...]:
    ring = without_repeats(points)
    while len(ring) > 1 and math.dist(ring[0], ring[-1]) <= TOLERANCE:
        ring.pop()
    if len(ring) < 3:
        raise ValueError("a polygon needs at least three different corners. For a wall, use line.")
    if signed_area(ring) < 0:
        ring.reverse()
    if _is_star_shaped(ring):
        return tuple(ring)
    far = max(ring, key=lambda corner: math.dist(corner, ring[0]))
    flat = TOLERANCE * math.dist(far, ring[0])
    if all(abs(signed_area([ring[0], far, corner])) <= flat for corner in ring):
        raise ValueError("the corners lie on one line, so there is no area. For a wall, use line.")
    if place := _fault_in([ring], units):
        raise ValueError(
            f"the polygon crosses or touches itself at {place}. List its corners in order round it."
        )
    return tuple(ring)


def crosses_itself(ring: Sequence[Point]) -> bool:
    if len(ring) < 4 or _is_star_shaped(ring) or _is_star_shaped(ring[::-1]):
        return False
    return region_of(Outline((tuple(ring),), filled=True)).fault is not None


def _is_star_shaped(ring: Sequence[Point]) -> bool:
    """Say whether a ring winds once round its middle without turning back, so cannot cross itself.

    Most terrain does, which spares one ruling the wait for GEOS.
    """
    x, y = mean_of(ring)
    turns = [
        math.atan2(ax * by - ay * bx, ax * bx + ay * by)
        for (ax, ay), (bx, by) in ring_edges([(a - x, b - y) for a, b in ring])
    ]
    onwards = all(_LEAST_SWEEP < turn < math.pi - _LEAST_SWEEP for turn in turns)
    return onwards and sum(turns) < 3 * math.pi


def _fault_in(rings: Sequence[Sequence[Point]], units: Units) -> str | None:
    """Say where rings fail to make a valid polygon."""
    fault = region_of(Outline(tuple(map(tuple, rings)), filled=True)).fault
    return units.say_point(fault) if fault else None


def _colours(file: TableFile) -> Iterator[tuple[str, str]]:
    for side, colour in file.colours.items():
        with under("colours", side):
            known = choose(folded(colour).replace("gray", "grey"), COLOURS, "colour")
        yield side, known


def _tracing(file: TableFile, ids: set[str]) -> Tracing | None:
    if file.tracing is None:
        return None
    with under("tracing"):
        tracing = file.tracing.built(ids)
    for section in ("terrain", "models"):
        for number, entry in enumerate(getattr(file, section)):
            with under(section, number):
                tracing.points(entry.marks)
    return tracing


def _ids(file: TableFile) -> set[str]:
    """Collect the pieces' ids, of which no two may be the same."""
    taken: set[str] = set()
    for section in ("terrain", "models"):
        for number, entry in enumerate(getattr(file, section)):
            if entry.id in taken:
                problem = f"the id {quoted(entry.id)} is used twice. Give each thing its own id."
                raise ValidationError(problem, (section, number, "id"))
            taken.add(entry.id)
    return taken


def _check_corners(file: TableFile) -> None:
    chains = (c for piece in file.terrain for c in (piece.polygon, piece.line, *piece.holes) if c)
    if sum(map(len, chains)) > limits.CORNERS:
        problem = f"there are more corners than the limit of {limits.CORNERS:,}. Trace more simply."
        raise ValidationError(problem, ("terrain",), "too-large")
    if sum(len(e.marks) for section in (file.terrain, file.models) for e in section) > limits.MARKS:
        problem = f"there are more marks than the limit of {limits.MARKS:,}. Trace fewer pieces."
        raise ValidationError(problem, code="too-large")


def _check_taped_places(file: TableFile) -> None:
    numbers = {entry.id: number for number, entry in enumerate(file.models)}
    for number, entry in enumerate(file.models):
        if not isinstance(entry.at, TapedPlace):
            continue
        word, keys = entry.at.from_, ("models", number, "at", "from")
        name = find_name(word, numbers)
        if name is None:
            is_terrain = find_name(word, [piece.id for piece in file.terrain])
            hint = "That is terrain. Name a model." if is_terrain else suggest(word, numbers)
            raise ValidationError(f"there is no model called {quoted(word)}. {hint}", keys)
        if numbers[name] == number:
            raise ValidationError(
                "a model cannot be placed from itself. Name an earlier one.", keys
            )
        if numbers[name] > number:
            raise ValidationError(
                f"{quoted(name)} comes later in the file. Move it above this model.", keys
            )


def _named_base(word: str, pack: Pack) -> Base:
    if name := find_name(word, pack.bases):
        return pack.bases[name]
    if is_diameter(word) or is_oval(word):
        try:
            return BaseEntry.read(word).base
        except ValidationError as error:
            raise ValidationError(error.problem, ("base",)) from None
    try:
        return pack.bases[choose(word, pack.bases, "base")]
    except ValueError as error:
        raise ValidationError(
            f"{error} Or write 50x30mm, or 25mm for a circle.", ("base",)
        ) from None


def _place(entry: ModelEntry, base: Base, earlier: Mapping[str, Model]) -> Point:
    if not isinstance(at := entry.at, TapedPlace):
        return at
    with under("at", "from"):
        other = earlier[choose(at.from_, earlier, "model")]
    shape, degrees = base.placed(ORIGIN, entry.facing), other.facing % 360 + at.bearing % 360
    place = place_on_bearing(shape, other.shape, at.gap, other.at, degrees)
    if max(map(abs, place)) > limits.LENGTH:  # It could not be read back once it was saved.
        raise ValidationError(
            "that is far off any table. Check its unit.", ("at", "gap"), "too-large"
        )
    return tidy_point(place)


def build_model(
    entry: ModelEntry,
    pack: Pack,
    earlier: Mapping[str, Model] | None = None,
    is_marked: bool = False,
) -> Model:
    """Make a model from its keys. It may be placed by tape from one of the `earlier` models.

    One that `is_marked` lies at the origin, until its marks are fitted.
    """
    base = _named_base(entry.base, pack) if isinstance(entry.base, str) else entry.base
    if is_marked:
        _check_marks(entry.marks, base)
    elif "at" not in entry.given:
        raise ValidationError("'at' is missing. Add it.")
    values: Data = vars(entry) | {"base": base, "at": _place(entry, base, earlier or {})}
    names = {
        "class_": pack.classes,
        "orders": pack.orders,
        "speed": pack.speeds,
        "size": pack.sizes,
        "nominal": pack.bases,
    }
    for field, known in names.items():
        # Rules that have none of these leave a model's as it is, unused.
        if known and values[field]:
            with under(key := field.rstrip("_")):
                values[field] = choose(values[field], known, key)
    if entry.weapons is not None:
        with under("weapons"):
            values["weapons"] = tuple(_weapons(entry.weapons, pack))
    return Model(**values, given=entry.given)


def _check_marks(marks: Sequence[Mark], base: Base) -> None:
    corners = {mark.corner for mark in marks}
    if len({mark.at for mark in marks}) < max(len(marks), 2):
        problem = "a base needs two or more marks, each in its own place. Add one, or give `at`."
    elif not base.round and (None in corners or len(corners) < len(marks)):
        problem = "each mark needs a corner of its own, 0 to 3, as its fourth number. Add those."
    else:
        return
    raise ValidationError(problem, ("marks",))


def _weapons(batteries: Mapping[str, list[OwnWeaponEntry]], pack: Pack) -> Iterator[Weapon]:
    for word, battery in batteries.items():
        with under(word):
            if not pack.positions:
                problem = f"the {pack.name} rules have no weapon positions. Give the pack arcs."
                raise ValueError(problem)
            position = position_named(word, pack.positions)
        for number, weapon in enumerate(battery):
            try:
                own = weapon.range is not None
                name = weapon.name if own else choose(weapon.name, pack.weapons, "weapon")
            except ValueError as error:
                hint = f"Or give its range, as in {{name: {quoted(weapon.name)}, range: 30 cm}}."
                raise ValidationError(f"{error} {hint}", (word, number)) from None
            yield Weapon(position, name, weapon.range)


@cached
def build_terrain(
    entry: TerrainEntry, pack: Pack, units: Units, is_marked: bool = False
) -> Terrain:
    with under("kind"):
        kind = entry.kind and choose(entry.kind, pack.terrain, "kind of terrain")
    outline = _in_pixels(entry.marks) if is_marked else _outline(entry, units)
    traits = traits_of(entry, pack.terrain.get(kind or ""), pack.classes)
    values = entry.values_for(Terrain) | vars(traits) | {"kind": kind}
    return Terrain(**values, outline=outline, given=entry.given)


def _in_pixels(marks: Sequence[Mark]) -> Outline:
    """Until marks are fitted, their pixels stand in for terrain's corners. Two make a wall."""
    pixels = tuple(mark.at for mark in marks)
    if len(set(pixels)) < 2 or crosses_itself(pixels):
        problem = "terrain needs two or more marks, in order round it. Add one, or reorder them."
        raise ValidationError(problem, ("marks",))
    return Outline((pixels,), filled=len(pixels) > 2)


def _outline(entry: TerrainEntry, units: Units) -> Outline:
    if len(entry.given & {"polygon", "circle", "line"}) != 1:
        raise ValidationError("give exactly one of polygon, circle and line.")
    if entry.polygon is not None:
        return polygon(entry.polygon, entry.holes, units)
    if entry.holes:
        raise ValidationError("only a polygon can have holes.", ("holes",))
    if entry.circle is None:
        with under("line"):
            return wall(entry.line or [])
    if entry.circle.diameter <= 0:
        raise ValidationError("a circle's diameter must be more than 0.", ("circle", "diameter"))
    return Outline(((entry.circle.at,),), radius=entry.circle.diameter / 2)


@dataclass(frozen=True)
class Imported:
    """A table, and sentences on what went into it and what was skipped."""

    table: Table
    notes: tuple[str, ...]
    #: A map may carry this image file, which covers the whole table.
    picture: bytes | None = None
