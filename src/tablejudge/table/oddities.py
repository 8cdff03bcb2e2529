"""What looks wrong about a position, though it can still be judged."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from tablejudge.geometry.core.distance import overlaps, signed_distance
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.table.spelling import folded

if TYPE_CHECKING:
    from tablejudge.table.table import Table

_MOST_TOLD = 5


class Oddities(NamedTuple):
    warnings: tuple[str, ...]
    #: The numbers of the models that have a warning, or were not looked at.
    suspects: frozenset[int]


def find_oddities(table: "Table", suspects: Iterable[int]) -> Oddities:
    """Only `suspects` are looked at. Two bases that overlap are found under the first."""
    found = list(table.remember("sides", lambda: list(_of_sides(table)), lasting=True))
    numbers, odd = sorted(suspects), set()
    for place, number in enumerate(numbers):
        for warning in _of_model(table, number):
            odd.add(number)
            found.append(warning)
            if len(found) > _MOST_TOLD:
                more = "More bases overlap something or are off the table."
                return Oddities((*found[:_MOST_TOLD], more), frozenset([*odd, *numbers[place:]]))
    return Oddities(tuple(found), frozenset(odd))


def _of_sides(table: "Table") -> Iterator[str]:
    spellings: dict[str, str] = {}
    for side in dict.fromkeys(model.side for model in table.models):
        if (twin := spellings.setdefault(folded(side), side)) != side:
            yield f"The sides {twin} and {side} are spelled apart, so they are enemies."


def _of_model(table: "Table", number: int) -> Iterator[str]:
    model = table.models[number]
    left, bottom, right, top = model.bounds
    if max(-left, -bottom, right - table.size[0], top - table.size[1]) > TOLERANCE:
        yield f"The base of {model.id} is not wholly on the table."
    for piece in table.terrain_near(model.bounds):
        if table.stops(piece, model) and overlaps(model.shape, piece.outline):
            yield f"The base of {model.id} is on {piece.id}, which blocks movement."
    for other in table.models_near(model.bounds):
        later = table.number_of(other.id) > number
        if later and (depth := -signed_distance(model.shape, other.shape)) > TOLERANCE:
            yield f"The bases of {model.id} and {other.id} overlap by {table.units.say(depth)}."
