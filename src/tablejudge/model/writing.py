"""A table as plain data: what its file said and what has changed, with no default added."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated

from pydantic import AfterValidator, BeforeValidator, Field, GetJsonSchemaHandler
from pydantic_core import CoreSchema

from tablejudge.errors import quoted
from tablejudge.geometry.core.shapes import Point
from tablejudge.model import limits
from tablejudge.model.entries import FORMAT, Entry, Flag, FlagOrNames, Millimetres, Name, Number
from tablejudge.model.options import written_value
from tablejudge.model.own_data import from_json
from tablejudge.model.pack import ModelClass, Pack, TerrainKind
from tablejudge.model.pieces import Base, Model, Piece, Terrain, Weapon
from tablejudge.model.tracing import marks_to_plain, tracing_to_dict
from tablejudge.model.units import Units, written
from tablejudge.model.validation import Data, ValidationError, choose, find_name, under


def _not_below_ground(height: float) -> float:
    if height < 0:
        raise ValueError(f"expected a height of 0 or more, not {height:g}.")
    return height


Height = Annotated[
    Annotated[Number, AfterValidator(_not_below_ground)] | None,
    Field(description="A plain number, with no unit. A model's is 1 unless it is given."),
]


def without_a_kind(is_hill: bool) -> TerrainKind:
    """Terrain blocks sight and movement until it says otherwise, but a hill stops no one."""
    return TerrainKind(blocks_movement=not is_hill)


class TraitsEntry(Entry):
    blocks_sight: Flag | None = None
    blocks_movement: FlagOrNames | None = Field(None, description="Or the classes that it stops.")
    see_into: Millimetres | None = Field(None, description="How far into it a model is seen.")
    height: Height = None
    hill: Flag | None = Field(None, description="It raises a model, and stops none unless told.")

    def over(self, kind: TerrainKind | None, classes: Mapping[str, ModelClass]) -> TerrainKind:
        """The traits of `kind`, with what is said here in their place."""
        usual = kind or without_a_kind(bool(self.hill))
        traits = usual._replace(
            **{key: getattr(self, key) for key in self.given & {*usual._fields}}
        )
        if traits.hill and traits.height is None:
            raise ValidationError("a hill needs a height. Add one, such as height: 2.", ("hill",))
        if isinstance(self.blocks_movement, tuple):
            with under("blocks_movement"):
                if self.blocks_movement and not classes:
                    raise ValidationError(
                        "the rules have no classes. Give the pack classes, or write true."
                    )
                names = (choose(word, classes, "class") for word in self.blocks_movement)
                return traits._replace(blocks_movement=tuple(dict.fromkeys(names)))
        return traits


def traits_to_dict(traits: TerrainKind, units: Units) -> Data:
    stops, depth, height = traits.blocks_movement, traits.see_into, traits.height
    return traits._asdict() | {
        "blocks_movement": stops if isinstance(stops, bool) else list(stops),
        "see_into": None if depth is None else units.write(depth),
        "height": None if height is None else written(height),
    }


AT_SEA = {"bow": "front", "starboard": "right", "stern": "rear", "port": "left"}


class OwnWeaponEntry(Entry):
    """The name of one of the pack's weapons, or a `name` with a `range`."""

    name: Name
    range: Millimetres | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return data if isinstance(data, Mapping) else {"name": data}

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core_schema: CoreSchema, handler: GetJsonSchemaHandler, /
    ) -> Data:
        return {"anyOf": [handler(core_schema), {"type": "string"}]}


def _as_list(value: object) -> object:
    return [] if value is None else value if isinstance(value, list | tuple) else [value]


_Battery = Annotated[
    list[OwnWeaponEntry],
    Field(max_length=limits.WEAPONS, fail_fast=True),
    BeforeValidator(_as_list),
]
WeaponsEntry = dict[Name, _Battery]


def position_named(word: object, positions: Sequence[str]) -> str:
    """A weapon position, by its own name or a sailor's."""
    is_other = isinstance(word, str) and not find_name(word, positions)
    sailors = find_name(str(word), AT_SEA) if is_other else None
    return choose(AT_SEA[sailors] if sailors else word, positions, "position")


def read_weapons(entry: WeaponsEntry, pack: Pack) -> tuple[Weapon, ...]:
    weapons = []
    for word, battery in entry.items():
        with under(word):
            if not pack.positions:
                raise ValidationError(
                    f"the {pack.name} rules have no weapon positions. Give the pack arcs."
                )
            position = position_named(word, pack.positions)
        for number, weapon in enumerate(battery):
            with under(word, number):
                weapons.append(Weapon(position, _name(weapon, pack), weapon.range))
    return tuple(weapons)


def _name(weapon: OwnWeaponEntry, pack: Pack) -> str:
    if weapon.range is not None:
        return weapon.name
    try:
        return choose(weapon.name, pack.weapons, "weapon")
    except ValueError as error:
        own = f"{{name: {quoted(weapon.name)}, range: 30 cm}}"
        raise ValueError(f"{error} Or give its range, as in {own}.") from None


def weapons_to_dict(weapons: Sequence[Weapon], units: Units) -> Data:
    plain: Data = {}
    for position, name, range in weapons:
        written = name if range is None else {"name": name, "range": units.write(range)}
        plain.setdefault(position, []).append(written)
    return plain


if TYPE_CHECKING:
    from tablejudge.model.table import Table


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
