"""What a piece of terrain does, which its kind and the piece itself may both say."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, Field

from tablejudge.table.entries import Entry, Flag, FlagOrNames, Millimetres, Number
from tablejudge.table.flaws import Flaw, under
from tablejudge.table.pack import ModelClass, TerrainKind
from tablejudge.table.plain import Data
from tablejudge.table.spelling import choose
from tablejudge.table.units import Units, written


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
            raise Flaw("a hill needs a height. Add one, such as height: 2.", ("hill",))
        if isinstance(self.blocks_movement, tuple):
            with under("blocks_movement"):
                if self.blocks_movement and not classes:
                    raise Flaw("the rules have no classes. Give the pack classes, or write true.")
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
