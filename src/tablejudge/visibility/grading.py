"""From shares to a verdict. Each test works on numbers and on NumPy arrays alike."""

from typing import Any, NamedTuple

from tablejudge.geometry.tolerance import SHARE_TOLERANCE
from tablejudge.table.options import Options

BLOCKED, PARTIAL, FULL = 0, 1, 2
VISIBILITIES = ("blocked", "partial", "full")


class Shares(NamedTuple):
    """What a verdict rests on. Without a position, the arc is everywhere and nothing masks it."""

    #: Of the target, from anywhere on the source.
    seen: Any
    in_arc: Any
    #: Of the target, inside the arc and seen from the position's edge.
    seen_in_arc: Any
    fills_arc: Any
    #: Of the position's edge, with a clear line to some of the target.
    unmasked: Any = 1.0


def has_line(shares: Shares, options: Options) -> Any:
    if options.line_in_arc:
        return shares.seen_in_arc > SHARE_TOLERANCE
    return (shares.seen > SHARE_TOLERANCE) & (shares.in_arc > SHARE_TOLERANCE)


def seen_bar(options: Options) -> float:
    """Full visibility needs a greater seen share than this."""
    return _bar(options.seen_needed)


def _bar(more_than: float) -> float:
    """Nothing is more than all, so a threshold of 1 asks for all."""
    return min(more_than + SHARE_TOLERANCE, 1.0 - SHARE_TOLERANCE)


def enough_in_arc(share: Any, options: Options) -> Any:
    if options.half_in_arc == "full":
        return share >= options.arc_needed - SHARE_TOLERANCE
    return share > _bar(options.arc_needed)


def counts_as_in_arc(shares: Shares, options: Options) -> Any:
    return enough_in_arc(shares.in_arc, options) | (shares.fills_arc & options.filled_arc_counts)


def enough_unmasked(share: Any, options: Options) -> Any:
    return share >= options.unmasked_needed - SHARE_TOLERANCE


def grade(shares: Shares, options: Options, shooting: bool) -> Any:
    """`BLOCKED`, `PARTIAL` or `FULL`. A single viewpoint may yet bring `FULL` down."""
    full = shares.seen > seen_bar(options)
    if shooting:
        full = full & counts_as_in_arc(shares, options) & enough_unmasked(shares.unmasked, options)
    return has_line(shares, options) * (PARTIAL + full)
