"""A rule pack: one game's options, classes, orders, bases, weapons and terrain kinds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from tablejudge.model.options import OptionValue
from tablejudge.model.pieces import Base
from tablejudge.model.units import Units

#: A base's four edges, clockwise from the bow.
POSITIONS = ("front", "right", "rear", "left")


class ModelClass(NamedTuple):
    """A model pins enemies of its `rank` or lower. `zone` (mm) overrides `zone_radius`."""

    rank: float
    zone: float | None = None
    #: Its own name, also where the pack has it under another.
    name: str = ""
    height: float | None = None
    blocks_sight: bool | None = None
    #: Friends may pass over it.
    passable: bool = False
    coherency: float | None = None
    #: A charge at another unit may enter its zone.
    open_to_charges: bool = False
    #: Terrain that stops that class stops this one too.
    terrain_as: str | None = None


class Orders(NamedTuple):
    """`allowance` multiplies a model's move. Only orders that `charge` may end in contact."""

    #: Their own name, also where the pack has them under another.
    name: str
    allowance: float
    charge: bool = False


class Speed(NamedTuple):
    """How many steps a ship makes: as a rule, and in the turn that it slows to this speed."""

    steps: int
    slowing: int


class TerrainKind(NamedTuple):
    blocks_sight: bool = True
    #: Or the classes that it stops.
    blocks_movement: bool | tuple[str, ...] = True
    #: How far a line may run inside it, to or from a model that stands in it.
    see_into: float | None = None
    height: float | None = None
    #: A model on it is higher by its height.
    hill: bool = False

    @property
    def for_sight(self) -> "TerrainKind":
        """The same, whatever it does to movement."""
        return self._replace(blocks_movement=False)


class Arc(NamedTuple):
    """A wedge `width` degrees wide, round a `direction` clockwise from a model's facing."""

    direction: float
    width: float
    apex: Literal["centre", "front"] = "centre"
    #: Where lines of sight start.
    eye: Literal["base", "apex"] = "base"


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
    #: The units that its lengths are shown in.
    units: Units
    #: The packs that it extends, nearest first.
    ancestors: tuple[str, ...]
    options: Mapping[str, OptionValue]
    #: The edges of a rectangular base that are weapon positions.
    edges: tuple[str, ...]
    #: Weapon positions that any base has. One may take an edge's name, and its place.
    arcs: Mapping[str, Arc]
    classes: Mapping[str, ModelClass]
    orders: Mapping[str, Orders]
    #: What a model without orders moves on.
    usual_orders: str | None
    bases: Mapping[str, Base]
    #: Each weapon's range.
    weapons: Mapping[str, float]
    terrain: Mapping[str, TerrainKind]
    #: Rules in neither source text, as clauses that follow "Assumed: ".
    assumptions: Mapping[str, str]
    #: By section and name, such as `("options", "end_spread")`.
    origins: Mapping[tuple[str, str], Origin]
    #: What a table would write after `rules` to need no other file: a built-in name, or the pack
    #: itself with any file that it extends put inside it.
    inline: str | Mapping[str, object] = field(compare=False)
    #: Its file, unless it is built in or was written inside a table.
    path: Path | None = field(default=None, compare=False)

    #: By option: another length that its source can be read to give.
    other_readings: Mapping[str, float] = field(default_factory=dict)
    #: Slowest first; none in a game without sailing.
    speeds: Mapping[str, Speed] = field(default_factory=dict)
    #: Degrees, for a ship with no `turn` of its own.
    usual_turn: float = 0.0
    #: For the `origins` that are assumed only in part: the keys that are.
    assumed_keys: Mapping[tuple[str, str], tuple[str, ...]] = field(default_factory=dict)

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def positions(self) -> tuple[str, ...]:
        """Every weapon position; none in a game without fire arcs."""
        return tuple(dict.fromkeys((*self.edges, *self.arcs)))

    def is_assumed(self, section: str, name: str, key: str = "") -> bool:
        """Whether an entry is assumed: in its `key`, or else in any part."""
        if key and (section, name) in self.assumed_keys:
            return key in self.assumed_keys[section, name]
        origin = self.origins.get((section, name))
        return origin is not None and origin.assumed
