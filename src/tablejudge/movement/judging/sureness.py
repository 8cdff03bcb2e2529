"""How sure a ruling on a move is, on a table that states its errors."""

from collections.abc import Sequence

from tablejudge.geometry.core.shapes import bounds_of, joined, widened
from tablejudge.movement.judging.contact import judge_following, touched_at_end
from tablejudge.movement.judging.judge import Judgement
from tablejudge.movement.judging.path import Waypoint
from tablejudge.movement.rules.zones import zone_owners_near
from tablejudge.rulings.confidence import Confidence, confidence_in
from tablejudge.rulings.likely_tables import LikelyTables, states_error
from tablejudge.table.table import Table

#: A path is judged on hundreds of tables. A longer one says that it takes the table as exact.
_MOST_WAYPOINTS = 500


def move_confidence(table: Table, move: Judgement, path: Sequence[Waypoint]) -> Confidence | None:
    if not states_error(table) or len(path) > _MOST_WAYPOINTS:
        return None

    def holds(on: Table) -> bool:
        return judge_following(on, move, path, touched).legal == move.legal

    mover, touched = move.mover, touched_at_end(table, move)
    swept = bounds_of([mover.at, *(pose.at for pose in move.poses)], mover.base.swing)
    near = [*zone_owners_near(table, swept), *filter(None, [move.target])]
    # Whoever touches the owner of a zone may pin it.
    box = widened(joined([swept, *(model.bounds for model in near)]), table.options.contact_gap)
    at_fault = [fault.by for fault in move.faults if fault.by]
    about = [mover.id, *at_fault, *(t.id for t in table.terrain_near(swept)), *(m.id for m in near)]
    return confidence_in(holds, LikelyTables(table, box, mover), list(dict.fromkeys(about)))
