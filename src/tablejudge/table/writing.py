"""A table as plain data: what its file said and what has changed, with no default added."""

import copy
from collections.abc import Iterable
from typing import TYPE_CHECKING

from tablejudge.geometry.core.shapes import Point
from tablejudge.table.entries import FORMAT
from tablejudge.table.option_values import written_value
from tablejudge.table.own_data import from_json
from tablejudge.table.pack import Pack, TerrainKind
from tablejudge.table.pieces import Base, Model, Piece, Terrain
from tablejudge.table.plain import Data
from tablejudge.table.tracing.entries import marks_to_plain, tracing_to_dict
from tablejudge.table.traits import traits_to_dict, without_a_kind
from tablejudge.table.units import Units, written
from tablejudge.table.weapons import weapons_to_dict

if TYPE_CHECKING:
    from tablejudge.table.table import Table


_USUAL_IN_MODELS = {"facing": 0, "pinned": False, "moving": False, "moved": False}


def _point(point: Point, units: Units) -> list[float]:
    return [units.write(mm) for mm in point]


def _length(mm: float | None, units: Units) -> float | None:
    return None if mm is None else units.write(mm)


def _of_any_piece(piece: Piece, units: Units) -> Data:
    error, marks = _length(piece.error, units), marks_to_plain(piece.marks)
    return {"error": error, "marks": marks, "data": from_json(piece.data)}


def _points(points: Iterable[Point], units: Units) -> list[list[float]]:
    return [_point(point, units) for point in points]


def _worth_writing(values: Data, defaults: Data, given: frozenset[str]) -> Data:
    return {
        key: value
        for key, value in values.items()
        if value is not None and (key in given or value != defaults.get(key))
    }


def base_to_plain(base: Base, units: Units) -> dict[str, float]:
    length, width = _point((base.length, base.width), units)
    return {"diameter": length} if base.round else {"length": length, "width": width}


def model_to_dict(model: Model, units: Units) -> Data:
    values = {
        "id": model.id,
        "side": model.side,
        "base": model.base.name or base_to_plain(model.base, units),
        "at": _point(model.at, units),
        "facing": written(model.facing),
        "class": model.class_,
        "move": _length(model.move, units),
        "zone": _length(model.zone, units),
        "orders": model.orders,
        "unit": model.unit,
        "coherency": _length(model.coherency, units),
        "speed": model.speed,
        "turn": None if model.turn is None else written(model.turn),
        "pinned": model.pinned,
        "moving": model.moving,
        "moved": model.moved,
        "height": None if model.height is None else written(model.height),
        "blocks_sight": model.blocks_sight,
        "weapons": None if model.weapons is None else weapons_to_dict(model.weapons, units),
        **_of_any_piece(model, units),
    }
    return _worth_writing(values, _USUAL_IN_MODELS, model.given)


def terrain_to_dict(piece: Terrain, pack: Pack, units: Units) -> Data:
    outline = piece.outline
    first, *holes = (_points(chain, units) for chain in outline.traced or outline.chains)
    values: Data = {"id": piece.id, "kind": piece.kind}
    if outline.filled:
        values |= {"polygon": first, "holes": holes}
    elif outline.radius:
        values["circle"] = {"at": first[0], "diameter": units.write(2 * outline.radius)}
    else:
        values["line"] = first
    traits = TerrainKind(*(getattr(piece, key) for key in TerrainKind._fields))
    values |= traits_to_dict(traits, units)
    values |= _of_any_piece(piece, units)
    usual = pack.terrain.get(piece.kind or "", without_a_kind(piece.hill))
    return _worth_writing(values, {"holes": [], **traits_to_dict(usual, units)}, piece.given)


class _ModelKeys(dict[str, object]):
    def __missing__(self, key: str) -> object:
        return _USUAL_IN_MODELS[key]


def keys_of(piece: Piece, pack: Pack, units: Units) -> Data:
    """A model's `facing` and flags can be looked up even where its file leaves them out."""
    if isinstance(piece, Terrain):
        return terrain_to_dict(piece, pack, units)
    return _ModelKeys(model_to_dict(piece, units))


def self_contained(table: "Table") -> Data:
    """With its pack inline, so that it names no other file."""
    return table_to_dict(table) | {"rules": table.pack.inline}


def table_to_dict(table: "Table") -> Data:
    pack, units = table.pack, table.units
    values = {
        "$schema": table.schema,
        "format": FORMAT,
        "title": table.title,
        "rules": str(pack.path) if pack.path else copy.deepcopy(pack.inline),
        "options": {name: written_value(name, value, units) for name, value in table.overrides},
        "units": units.name,
        "size": _point(table.size, units),
        "turn": table.turn,
        "data": from_json(table.data),
        "terrain": [terrain_to_dict(piece, pack, units) for piece in table.terrain],
        "models": [model_to_dict(model, units) for model in table.models],
        "tracing": table.tracing and tracing_to_dict(table.tracing, units),
        "question": copy.deepcopy(table.question),
    }
    defaults = {"format": FORMAT, "options": {}, "units": "mm", "terrain": [], "turn": 1}
    return _worth_writing(values, defaults, table.given)
