"""How rulings speak of an arc, whether it lies beyond an edge or is a wedge."""

from collections.abc import Sequence

from tablejudge.rulings.sources import cited
from tablejudge.rulings.words import assumed, listed
from tablejudge.table.table import Table
from tablejudge.visibility.arcs import is_edge, spread_option


def say_position(table: Table, position: str) -> str:
    return f"{position} {'position' if is_edge(table, position) else 'arc'}"


def say_from(table: Table, position: str, whose: str = "the") -> str:
    return f"from {whose} {position}" if is_edge(table, position) else f"in {whose} {position} arc"


def say_eye(table: Table, position: str, owner: str) -> str:
    """Where a position's own lines start, such as `the frigate's left edge`."""
    if is_edge(table, position):
        return f"{owner}'s {position} edge"
    arc = table.pack.arcs[position]
    if arc.eye == "base":
        return f"{owner}'s base"
    return f"{owner}'s centre" if arc.apex == "centre" else f"the middle of {owner}'s front"


def arc_rule(table: Table, position: str) -> str:
    if is_edge(table, position):
        option = spread_option(position)
        lean = getattr(table.options, option)
        edges = f"lean out by {lean:g}°" if lean else "run straight out from the base"
        return cited(table, f"The {position} arc's edges {edges}", option)
    arc = table.pack.arcs[position]
    apex = "the base's centre" if arc.apex == "centre" else "the middle of the base's front"
    shape = (
        "covers every direction" if arc.width == 360.0 else f"is {arc.width:g}° wide, from {apex}"
    )
    return cited(table, f"The {position} arc {shape}", ("arcs", position))


def assumed_of_arcs(table: Table, positions: Sequence[str], *keys: str) -> tuple[str, ...]:
    """The last reason of a ruling that leans on these `positions` and the assumptions `keys`."""
    guesses: dict[tuple[str, str, str], list[str]] = {}
    for position in positions:
        if not is_edge(table, position):
            if table.pack.is_assumed("arcs", position, "width"):
                width = f"{table.pack.arcs[position].width:g}° wide"
                guesses.setdefault(("is", "are", width), []).append(position)
        elif table.is_assumed(option := spread_option(position)):
            spread = f"by {getattr(table.options, option):g}°"
            guesses.setdefault(("spreads", "spread", spread), []).append(position)
    clauses = [
        f"the {listed(names)} {f'arcs {many}' if len(names) > 1 else f'arc {one}'} {size}"
        for (one, many, size), names in guesses.items()
    ]
    of_edges = ["arc-shape"] if any(is_edge(table, each) for each in positions) else []
    return assumed(table, *of_edges, *keys, also=clauses)
