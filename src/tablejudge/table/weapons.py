"""A model's own weapons, as a file lists them."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import BeforeValidator, Field, GetJsonSchemaHandler
from pydantic_core import CoreSchema

from tablejudge.errors import quoted
from tablejudge.table import limits
from tablejudge.table.entries import Entry, Millimetres, Name
from tablejudge.table.flaws import Flaw, under
from tablejudge.table.pack import Pack
from tablejudge.table.pieces import Weapon
from tablejudge.table.plain import Data
from tablejudge.table.spelling import choose, find_name
from tablejudge.table.units import Units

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
                raise Flaw(f"the {pack.name} rules have no weapon positions. Give the pack arcs.")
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
