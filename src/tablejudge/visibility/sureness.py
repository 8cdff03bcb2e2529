"""How sure a ruling on sight is, on a table that states its errors."""

from tablejudge.geometry.core.shapes import boxes_meet, joined
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.rulings.confidence import Confidence, confidence_in
from tablejudge.rulings.likely_tables import LikelyTables, states_error
from tablejudge.table.pieces import Model, Piece
from tablejudge.table.table import Table
from tablejudge.visibility.blockers import blockers_between, grounds_of, pieces_between
from tablejudge.visibility.verdicts import judge
from tablejudge.visibility.weapons import beyond_range

#: Millimetres. A piece this near the lines of sight may be worth measuring to.
_NEAR = 25.0


def sight_confidence(
    table: Table, shooter: Model, target: Model, position: str | None
) -> Confidence | None:
    if not states_error(table):
        return None

    def verdict(on: Table) -> str:
        model, aim = on.model(shooter.id), on.model(target.id)
        if beyond_range(on, model, position, aim) > TOLERANCE:
            return "blocked"  # No shot is one outcome, whatever its cause.
        return judge(on, model, aim, position, blockers_between(on, model, aim)).visibility

    stated = verdict(table)
    about: list[Piece] = [shooter, target, *blockers_between(table, shooter, target, _NEAR)]
    box = joined([shooter.bounds, target.bounds])
    if grounds := grounds_of(table):
        # A model in the way may stand on a hill that is not.
        between = pieces_between(table, shooter, target, _NEAR)
        box = joined([box, *(piece.bounds for piece in between if isinstance(piece, Model))])
        near = (piece for g in grounds if boxes_meet(g.bounds, box) for piece in g.pieces)
        about += (piece for piece in near if piece not in about)
    likely = LikelyTables(table, box)
    return confidence_in(lambda on: verdict(on) == stated, likely, [piece.id for piece in about])
