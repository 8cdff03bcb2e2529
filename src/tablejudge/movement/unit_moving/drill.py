"""A unit's moves so far, each judged as `move` judges it, and the table that they leave."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tablejudge.geometry.core.shapes import Point, boxes_meet, mean_of, widened
from tablejudge.movement.judging.judge import Judgement
from tablejudge.movement.judging.path import Waypoint
from tablejudge.movement.judging.phase import PlannedMove, after_move
from tablejudge.movement.rules.orders import cap_of
from tablejudge.movement.rules.units import coherency_of, has_coherency, is_coherent, link_length
from tablejudge.rulings.budget import Budget
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table

#: So many pieces double the price of a search. The far ones of a larger table cost little more.
_PIECES_THAT_DOUBLE, _DEAREST = 100, 3.0


@dataclass(frozen=True)
class Drill:
    table: Table
    #: What each of the unit's models moves on, by id.
    orders: Mapping[str, Orders]
    #: Whether the moves name those orders.
    orders_given: bool
    #: The models that have yet to be given a place.
    waiting: tuple[Model, ...]
    #: Shared by all the plans that are tried. Once it is spent, models move only in straight lines.
    budget: Budget
    #: The enemy model at which a charge begins, if one was named.
    named: Model | None = None
    moves: tuple[PlannedMove, ...] = ()

    @property
    def members(self) -> list[Model]:
        return [self.table.model(name) for name in self.orders]

    @property
    def placed(self) -> list[Model]:
        waiting = {model.id for model in self.waiting}
        return [model for model in self.members if model.id not in waiting]

    @property
    def middle(self) -> Point:
        return mean_of([model.at for model in self.members])

    @property
    def is_coherent(self) -> bool:
        return is_coherent(self.table, self.members)

    def cap(self, model: Model) -> float:
        return cap_of(model, self.orders[model.id])

    def pays(self, searches: float) -> bool:
        """Whether the budget still runs to some work. A crowded table makes it dearer."""
        if self.budget.left <= 0.0:
            return False
        self.budget.left -= searches * min(
            1 + len(self.table.pieces) / _PIECES_THAT_DOUBLE, _DEAREST
        )
        return True

    def after(self, move: Judgement) -> "Drill":
        path = tuple(Waypoint(step.end.at) for step in move.steps)
        orders = move.orders.name if self.orders_given else None
        return replace(
            self.leaving(move.mover),
            table=after_move(self.table, move, orders_given=self.orders_given),
            moves=(*self.moves, PlannedMove(move.mover.id, path, orders)),
        )

    def leaving(self, model: Model) -> "Drill":
        """With `model` staying where it is."""
        return replace(self, waiting=tuple(m for m in self.waiting if m.id != model.id))


def links_to(table: Table, model: Model, at: Point, others: list[Model]) -> bool:
    """Whether `model` would link to one of `others` from `at`, or there is no need."""
    if not others or not has_coherency(table, [model, *others]):
        return True
    there, own = replace(model, at=at), coherency_of(table, model)
    # A model with no neighbour within its own length links to none.
    limit = own if len(others) > 1 else min(own, coherency_of(table, others[0]))
    near = widened(there.bounds, limit)
    return any(
        boxes_meet(near, other.bounds) and link_length(table, there, other) <= limit
        for other in others
    )
