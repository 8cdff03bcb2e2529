"""Make a table from a file or from plain data."""

import copy
import os
from collections.abc import Collection, Mapping
from pathlib import Path

from tablejudge.errors import quoted, suggest
from tablejudge.geometry.core.shapes import ORIGIN, Outline, Point
from tablejudge.geometry.core.taping import place_on_bearing
from tablejudge.table import limits, outlines
from tablejudge.table.document import Document, read_document
from tablejudge.table.flaws import Flaw, under
from tablejudge.table.foreign import refuse_foreign
from tablejudge.table.pack import Pack
from tablejudge.table.pack_reading import read_pack
from tablejudge.table.pieces import Base, Model, Terrain, Weapon
from tablejudge.table.spelling import choose, find_name, key_in
from tablejudge.table.table import Table
from tablejudge.table.table_file import (
    BaseEntry,
    ModelEntry,
    TableFile,
    TapedPlace,
    TerrainEntry,
    is_diameter,
    is_oval,
)
from tablejudge.table.tracing.marks import Tracing
from tablejudge.table.units import Units, tidy_point
from tablejudge.table.weapons import read_weapons


def load(source: str | os.PathLike[str] | Mapping[str, object] | Table) -> Table:
    """Read a table from a YAML or JSON file, or from the same keys in a dict.

    Raises `BadInput`, which names the line, the field and the mend.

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
    """The table in `document`. A pack file is sought in `folder`; with None, no file is read."""
    with document.blamed("bad-table"):
        return build_table(document.data, folder, document.text)


def build_table(data: object, folder: Path | None, text: str = "") -> Table:
    """As `open_table`, for a table inside something else. Raises `Flaw`."""
    if data is None:
        raise Flaw("the table is empty. It needs at least rules and size.")
    if key_in(data, "table") and key_in(data, "actions"):
        raise Flaw(
            "this is a game, not a table. Write the table that it leaves with "
            "`tablejudge play GAME --output TABLE`, or read it with load_game."
        )
    if key_in(data, "line_of_sight") and key_in(data, "resolution"):
        raise Flaw(
            "this is a Universal VTT map, not a table. Use `tablejudge import`, or name it .uvtt "
            "and open it on the page."
        )
    refuse_foreign(data)
    file = TableFile.read(data)
    with under("rules"):
        pack = read_pack(file.rules, folder)
    _check_ids(file)
    _check_corners(file)
    _check_taped_places(file)
    terrain = []
    models: dict[str, Model] = {}
    for number, piece in enumerate(file.terrain):
        with under("terrain", number):
            terrain.append(build_terrain(piece, pack, file.units))
    for number, entry in enumerate(file.models):
        with under("models", number):
            models[entry.id] = build_model(entry, pack, models)
    return Table(
        pack=pack,
        units=file.units,
        size=file.size,
        terrain=tuple(terrain),
        models=tuple(models.values()),
        overrides=tuple(file.options.items()),
        title=file.title,
        turn=file.turn,
        data=file.data,
        tracing=_tracing(file),
        question=copy.deepcopy(file.question),
        schema=file.schema_,
        given=file.given,
        text=text,
    )


def _tracing(file: TableFile) -> Tracing | None:
    if file.tracing is None:
        return None
    with under("tracing"):
        tracing = file.tracing.built()
    for section in ("terrain", "models"):
        for number, entry in enumerate(getattr(file, section)):
            with under(section, number):
                tracing.points(entry.marks)
    return tracing


def _check_ids(file: TableFile) -> None:
    taken: set[str] = set()
    for section in ("terrain", "models"):
        for number, entry in enumerate(getattr(file, section)):
            if entry.id in taken:
                problem = f"the id {quoted(entry.id)} is used twice. Give each thing its own id."
                raise Flaw(problem, (section, number, "id"))
            taken.add(entry.id)


def _check_corners(file: TableFile) -> None:
    chains = (c for piece in file.terrain for c in (piece.polygon, piece.line, *piece.holes) if c)
    if sum(map(len, chains)) > limits.CORNERS:
        problem = f"there are more corners than the limit of {limits.CORNERS:,}. Trace more simply."
        raise Flaw(problem, ("terrain",), "too-large")
    if sum(len(e.marks) for section in (file.terrain, file.models) for e in section) > limits.MARKS:
        problem = f"there are more marks than the limit of {limits.MARKS:,}. Trace fewer pieces."
        raise Flaw(problem, code="too-large")


def _check_taped_places(file: TableFile) -> None:
    numbers = {entry.id: number for number, entry in enumerate(file.models)}
    for number, entry in enumerate(file.models):
        if not isinstance(entry.at, TapedPlace):
            continue
        word, keys = entry.at.from_, ("models", number, "at", "from")
        name = find_name(word, numbers)
        if name is None:
            is_terrain = find_name(word, [piece.id for piece in file.terrain])
            mend = "That is terrain. Name a model." if is_terrain else suggest(word, numbers)
            raise Flaw(f"there is no model called {quoted(word)}. {mend}", keys)
        if numbers[name] == number:
            raise Flaw("a model cannot be placed from itself. Name an earlier one.", keys)
        if numbers[name] > number:
            raise Flaw(f"{quoted(name)} comes later in the file. Move it above this model.", keys)


def _from_pack(word: str | None, known: Collection[str], key: str) -> str | None:
    """A game that has no classes or no orders leaves a model's as they are, unused."""
    if word is None or not known:
        return word
    with under(key):
        return choose(word, known, key)


def _named_base(word: str, pack: Pack) -> Base:
    if name := find_name(word, pack.bases):
        return pack.bases[name]
    if is_diameter(word) or is_oval(word):
        try:
            return BaseEntry.read(word).base
        except Flaw as flaw:
            raise Flaw(flaw.problem, ("base",)) from None
    try:
        return pack.bases[choose(word, pack.bases, "base")]
    except ValueError as error:
        raise Flaw(f"{error} Or write 50x30mm, or 25mm for a circle.", ("base",)) from None


def _place(entry: ModelEntry, base: Base, earlier: Mapping[str, Model]) -> Point:
    if not isinstance(at := entry.at, TapedPlace):
        return at
    with under("at", "from"):
        other = earlier[choose(at.from_, earlier, "model")]
    shape, degrees = base.placed(ORIGIN, entry.facing), other.facing % 360 + at.bearing % 360
    place = place_on_bearing(shape, other.shape, at.gap, other.at, degrees)
    if max(map(abs, place)) > limits.LENGTH:  # It could not be read back once it was saved.
        raise Flaw("that is far off any table. Check its unit.", ("at", "gap"), "too-large")
    return tidy_point(place)


def build_model(entry: ModelEntry, pack: Pack, earlier: Mapping[str, Model] | None = None) -> Model:
    """`earlier` holds the models that it may be placed from."""
    base = _named_base(entry.base, pack) if isinstance(entry.base, str) else entry.base
    return Model(
        id=entry.id,
        side=entry.side,
        base=base,
        at=_place(entry, base, earlier or {}),
        facing=entry.facing,
        class_=_from_pack(entry.class_, pack.classes, "class"),
        move=entry.move,
        zone=entry.zone,
        orders=_from_pack(entry.orders, pack.orders, "orders"),
        unit=entry.unit,
        coherency=entry.coherency,
        speed=_from_pack(entry.speed, pack.speeds, "speed"),
        turn=entry.turn,
        pinned=entry.pinned,
        moving=entry.moving,
        moved=entry.moved,
        height=entry.height,
        blocks_sight=entry.blocks_sight,
        weapons=_weapons(entry, pack),
        error=entry.error,
        marks=entry.marks,
        data=entry.data,
        given=entry.given,
    )


def _weapons(entry: ModelEntry, pack: Pack) -> tuple[Weapon, ...] | None:
    with under("weapons"):
        return None if entry.weapons is None else read_weapons(entry.weapons, pack)


def build_terrain(entry: TerrainEntry, pack: Pack, units: Units) -> Terrain:
    with under("kind"):
        kind = entry.kind and choose(entry.kind, pack.terrain, "kind of terrain")
    return Terrain(
        id=entry.id,
        outline=_outline(entry, units),
        kind=kind,
        **entry.over(pack.terrain.get(kind or ""), pack.classes)._asdict(),
        error=entry.error,
        marks=entry.marks,
        data=entry.data,
        given=entry.given,
    )


def _outline(entry: TerrainEntry, units: Units) -> Outline:
    if len(entry.given & {"polygon", "circle", "line"}) != 1:
        raise Flaw("give exactly one of polygon, circle and line.")
    if entry.polygon is not None:
        return outlines.polygon(entry.polygon, entry.holes, units)
    if entry.holes:
        raise Flaw("only a polygon can have holes.", ("holes",))
    if entry.circle is None:
        with under("line"):
            return outlines.wall(entry.line or [])
    if entry.circle.diameter <= 0:
        raise Flaw("a circle's diameter must be more than 0.", ("circle", "diameter"))
    return Outline(((entry.circle.at,),), radius=entry.circle.diameter / 2)
