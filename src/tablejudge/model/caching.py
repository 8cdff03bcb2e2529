"""Caches that cannot go stale.

A result is kept on the immutable value that it was worked out from, and nowhere else. What needs
only the terrain is kept on the terrain, and what needs one field of the models is kept on that
column. A changed table shares those of its parts that are the same, and so their caches too.
"""

from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from typing import Any, Self, TypeVar, cast

from tablejudge.geometry.core.grid import Grid
from tablejudge.model.pieces import Model, Terrain

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Item = TypeVar("_Item")
_Piece = TypeVar("_Piece", Model, Terrain)
_MOST_KEPT = 64


class _Cache(dict[object, dict[Hashable, object]]):
    """Results by function and arguments. A pickle or a deep copy of it is empty."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _Cache, ()


def cached(function: _Function) -> _Function:
    """Keep a function's latest results on its first argument, by the rest of its arguments.

    The first argument is a table, a piece or its entry, a pack, or a `Column` such as `models`.
    """

    @wraps(function)
    def look_up(owner: object, *arguments: Hashable) -> object:
        try:
            return owner.__dict__["_cache"][function][arguments]
        except KeyError:
            results = owner.__dict__.setdefault("_cache", _Cache()).setdefault(function, {})
        for oldest in list(results)[:-_MOST_KEPT]:
            results.pop(oldest, None)
        results[arguments] = result = function(owner, *arguments)
        return result

    return cast(_Function, look_up)


class Column(tuple[_Item, ...]):
    """A tuple that can hold `cached` results."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (tuple(self),)


class Pieces(Column[_Piece]):
    """A table's models or its terrain, indexed by place and by field."""

    @cached_property
    def grid(self) -> Grid:
        return Grid([piece.bounds for piece in self])

    @cached_property
    def _columns(self) -> dict[str, Column[Any]]:
        return {}

    def column(self, field: str) -> Column[Any]:
        """List one field of every piece."""
        if field not in self._columns:
            self._columns[field] = Column([getattr(piece, field) for piece in self])
        return self._columns[field]

    def __copy__(self) -> Self:
        pieces = type(self)(self)
        pieces._columns = self._columns
        return pieces

    def with_piece(self, number: int, piece: _Piece) -> Self:
        """Replace one piece, and share each column that this leaves as it was."""
        items = list(self)
        items[number] = piece
        pieces = type(self)(items)
        pieces._columns = {
            field: column
            for field, column in self._columns.copy().items()
            if column[number] == getattr(piece, field)
        }
        if "grid" in vars(self):
            pieces.grid = self.grid.with_box(number, piece.bounds)
        return pieces


@cached
def largest(values: Column[float | None]) -> float | None:
    """Find the largest value that is given, if any is."""
    return max((value for value in values if value is not None), default=None)
