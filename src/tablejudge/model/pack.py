"""A rule pack: one game's options, classes, orders, bases, weapons and terrain kinds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import AfterValidator

from tablejudge.model.options import OptionValue
from tablejudge.model.pieces import Base, Height, TerrainKind
from tablejudge.model.units import Units
from tablejudge.model.validation import (
    NOT_A_KEY,
    Flag,
    Millimetres,
    Name,
    Names,
    Number,
    Whole,
    choose,
    find_name,
    one_of,
)

#: These name a base's four edges, clockwise from the bow.
POSITIONS = ("front", "right", "rear", "left")
_AT_SEA = {"bow": "front", "starboard": "right", "stern": "rear", "port": "left"}


class ModelClass(NamedTuple):
    """A class of model. Its fields are the keys that a pack gives it."""

    rank: Annotated[Number, "It pins enemies of this rank or lower."] = 1
    zone: Annotated[Millimetres | None, "Its zone's radius, if not the usual one."] = None
    #: A class keeps its own name, even where the pack lists it under another.
    name: Annotated[str, NOT_A_KEY] = ""
    height: Height = None
    blocks_sight: Annotated[Flag | None, "If not as `models_block` says."] = None
    passable: Annotated[Flag, "Friends may pass over it."] = False
    coherency: Annotated[Millimetres | None, "If not the usual length."] = None
    open_to_charges: Annotated[Flag, "A charge at others may enter its zone."] = False
    terrain_as: Annotated[Name | None, "The class that it counts as for terrain."] = None
    takes_cover: Annotated[Flag, "Terrain may give it cover."] = True
    cover_beside: Annotated[Names, "It is in cover if it touches a model of these classes."] = ()
    cover_on: Annotated[Names, "It is in cover on these orders."] = ()


def _not_negative(number: float) -> float:
    if not 0 <= number <= 1000:
        raise ValueError(f"expected a number from 0 to 1000, not {number:g}.")
    return number


class Orders(NamedTuple):
    """Orders that a model moves on. Their fields are the keys that a pack gives them."""

    #: Orders keep their own name, even where the pack lists them under another.
    name: Annotated[str, NOT_A_KEY]
    allowance: Annotated[
        Number, AfterValidator(_not_negative), "How many times its move a model may go."
    ] = 1
    charge: Annotated[Flag, "These orders may end in contact with an enemy."] = False
    shoots: Annotated[Flag, "A model on these orders may shoot."] = True


class Speed(NamedTuple):
    """How many steps a ship makes: as a rule, and in the turn that it slows to this speed."""

    steps: int
    slowing: int


class Arc(NamedTuple):
    """A wedge `width` degrees wide, round a `direction` clockwise from a model's facing."""

    direction: float
    width: float
    apex: Literal["centre", "front"] = "centre"
    #: Lines of sight start here.
    eye: Literal["base", "apex"] = "base"


#: A modifier goes by a condition, which has one `value`, or by a name that it looks up in `values`.
Condition = Literal["partial", "cover", "range", "player"]
Lookup = Literal[
    "weapon", "target-size", "shooter-size", "target-speed", "shooter-speed", "target-orders",
    "shooter-orders", "target-class", "shooter-class",
]  # fmt: skip
CONDITIONS: tuple[Condition, ...] = get_args(Condition)


class Modifier(NamedTuple):
    """One term of the sum that changes the number to roll. Its fields are a pack's keys."""

    by: Annotated[Literal[Condition, Lookup], one_of(*CONDITIONS, *get_args(Lookup))]
    value: Annotated[Whole, "What it adds to the die, if its condition holds."] = 0
    values: Annotated[Mapping[Name, Whole], "What it adds, for each name that adds anything."] = {}
    over: Annotated[Millimetres | None, "The range is more than this."] = None
    up_to: Annotated[Millimetres | None, "The range is this or less."] = None
    not_with: Annotated[Names, "It does not apply to these weapons."] = ()
    excludes: Annotated[Names, "The player cannot say both this and one of these."] = ()
    when_partial: Annotated[Flag, "A target that is only partly visible is in cover."] = False

    @property
    def is_for_partial(self) -> bool:
        """Say whether it is how the option `partial_to_hit` gets into the sum."""
        return self.by == "partial" or self.when_partial


class Die(NamedTuple):
    """The die that a shot rolls."""

    sides: Whole
    hits_on: Annotated[Whole, "The least that hits, before any modifier."]


class Origin(NamedTuple):
    """The pack that set a value, on what authority, and whether it is only our guess."""

    pack: str
    source: str = ""
    assumed: bool = False


@dataclass(frozen=True)
class Pack:
    """A pack with everything that it extends folded in. Lengths are in millimetres."""

    name: str
    title: str
    #: The pack's lengths are shown in these units.
    units: Units
    #: The pack extends these packs, nearest first.
    ancestors: tuple[str, ...]
    options: Mapping[str, OptionValue]
    #: These edges of a rectangular base are weapon positions.
    edges: tuple[str, ...]
    #: Any base has these weapon positions. One may take an edge's name, and its place.
    arcs: Mapping[str, Arc]
    classes: Mapping[str, ModelClass]
    orders: Mapping[str, Orders]
    #: A model without orders moves on these.
    usual_orders: str | None
    bases: Mapping[str, Base]
    #: Each weapon's name maps to its range.
    weapons: Mapping[str, float]
    terrain: Mapping[str, TerrainKind]
    #: These rules are in neither source text. Each is a clause that follows "Assumed: ".
    assumptions: Mapping[str, str]
    #: Each value's origin is kept by section and name, such as `("options", "end_spread")`.
    origins: Mapping[tuple[str, str], Origin]
    #: A table needs no other file if it writes this after `rules`: a built-in name, or the pack
    #: itself with any file that it extends put inside it.
    inline: str | Mapping[str, object] = field(compare=False)
    #: The pack came from this file, unless it is built in or was written inside a table.
    path: Path | None = field(default=None, compare=False)

    #: Each doubtful option maps to another length that its source can be read to give.
    other_readings: Mapping[str, float] = field(default_factory=dict)
    #: Speeds come slowest first. A game without sailing has none.
    speeds: Mapping[str, Speed] = field(default_factory=dict)
    #: A ship with no `turn` of its own turns by up to this many degrees.
    usual_turn: float = 0.0
    #: Each entry of `origins` that is assumed only in part maps to its assumed keys.
    assumed_keys: Mapping[tuple[str, str], tuple[str, ...]] = field(default_factory=dict)
    modifiers: Mapping[str, Modifier] = field(default_factory=dict)
    #: There is none if each weapon has a number of its own.
    die: Die | None = None

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def positions(self) -> tuple[str, ...]:
        """List every weapon position. A game without fire arcs has none."""
        return tuple(dict.fromkeys((*self.edges, *self.arcs)))

    @cached_property
    def sizes(self) -> tuple[str, ...]:
        """List the sizes that some modifier knows."""
        by_size = (each for each in self.modifiers.values() if each.by.endswith("-size"))
        return tuple(dict.fromkeys(size for each in by_size for size in each.values))

    @cached_property
    def factors(self) -> tuple[str, ...]:
        """List the modifiers that only the player knows."""
        return tuple(name for name, each in self.modifiers.items() if each.by == "player")

    def is_assumed(self, section: str, name: str, key: str = "") -> bool:
        """Say whether an entry is assumed in its `key`, or with no key, in any part."""
        if key and (section, name) in self.assumed_keys:
            return key in self.assumed_keys[section, name]
        origin = self.origins.get((section, name))
        return origin is not None and origin.assumed


def position_named(word: object, positions: Sequence[str]) -> str:
    """Find a weapon position by its own name or a sailor's."""
    is_other = isinstance(word, str) and not find_name(word, positions)
    sailors = find_name(str(word), _AT_SEA) if is_other else None
    return choose(_AT_SEA[sailors] if sailors else word, positions, "position")
