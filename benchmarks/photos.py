"""How often a shot that is traced from a generated photo gets a firm verdict, and a wrong one."""

import math
from collections import Counter
from collections.abc import Iterator

from support import disputes

import tablejudge
from tablejudge.geometry.core.distance import shortest_line
from tablejudge.uncertainty.confidence import FIRM
from tablejudge.uncertainty.photo import trace

SHOTS, SNAPSHOTS = 500, 200
#: A share this far from every threshold is clear.
CLEAR = 0.15
A4 = (297, 210)
ROWS = (("mat", None, 1.0), ("mat", None, 3.0), ("A4 sheet", A4, 1.0))


def shot_on(table: object) -> tablejudge.SightAnswer:
    return tablejudge.sight(tablejudge.load(table), "a", "b", position="right")


def is_clear(true: tablejudge.SightAnswer) -> bool:
    """The thresholds are none and half. A share of 0 is on one, however deep in shadow."""
    shares = true.seen_share, true.arc_share or 0.0
    return all(abs(share - mark) >= CLEAR for share in shares for mark in (0.0, 0.5))


def with_remedy(traced: dict, true: tablejudge.Table, remedy, hand) -> dict:
    """A tape is 1 mm off, and a mark is made again on a closer view."""
    if remedy.tape:
        one, other = ({piece.id: piece.shape for piece in true.pieces}[id] for id in remedy.tape)
        gap = abs(shortest_line(one, other).width + hand.chance.gauss(0, 1))
        traced["tracing"].setdefault("tapes", []).append({"between": remedy.tape, "gap": gap})
        return traced
    owners = {piece["id"]: piece for piece in (*traced["terrain"], *traced["models"])}
    marks = owners.get(remedy.piece, traced["tracing"])["marks"]
    x, y, _, *corner = marks[remedy.mark]
    truths = [
        *disputes.box((600, 450), traced["tracing"]["rectangle"]),
        *true.terrain[0].outline.chains[0],
    ]
    truths += [at for model in true.models for at in model.shape.corners]
    point = min(truths, key=lambda at: sum((hand.lens.pixel(at) - (x, y)) ** 2))
    marks[remedy.mark] = [*hand.tap(point, disputes.ZOOMED_ON_A_MARK), *corner]
    return traced


def count(sheet: tuple[int, int] | None, shake: float) -> Counter[str]:
    counts: Counter[str] = Counter()
    for seed in range(SHOTS):
        table, draft, shown, hand = disputes.random_dispute(seed, shake, sheet)
        manner = {"is_mat": sheet is None, "unordered": True}
        guessed = trace(draft, **manner).table
        traced = trace(disputes.corrected(draft, table, shown), **manner).table
        for guess, right in zip(guessed.models, traced.models, strict=True):
            turn = (guess.facing - right.facing + 90) % 180 - 90
            alike = guess.base == right.base and abs(turn) < 10
            counts["guessed"] += alike and math.dist(guess.at, right.at) < 15
        true, ruling = shot_on(table), shot_on(traced.to_dict())
        firm, clear = (ruling.confidence or 0.0) >= FIRM, is_clear(true)
        counts.update(clear=clear, firm=firm, firm_and_clear=firm and clear)
        counts["wrong"] += firm and ruling.visibility != true.visibility
        if ruling.remedy:
            mended = with_remedy(traced.to_dict(), true.judged, ruling.remedy, hand)
            again = shot_on(trace(mended).table.to_dict())
            counts["settled"] += (again.confidence or 0.0) >= FIRM
    return counts


def count_snapshots(*, assumed: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for seed in range(SNAPSHOTS):
        true, ruling = map(shot_on, disputes.random_snapshot(seed, assumed=assumed))
        firm, clear = (ruling.confidence or 0.0) >= FIRM, is_clear(true)
        counts.update(clear=clear, firm=firm, firm_and_clear=firm and clear)
        counts["wrong"] += firm and ruling.visibility != true.visibility
    return counts


def run() -> Iterator[str]:
    yield (
        "| rectangle | taps off by | firm, of clear shots | firm, of all | firm but wrong, of all "
        "| settled by one remedy | bases guessed right |"
    )
    yield "| --- " * 7 + "|"
    for name, sheet, shake in ROWS:
        n = count(sheet, shake)
        yield (
            f"| {name} | {shake:g} px | {n['firm_and_clear']} of {n['clear']} "
            f"({n['firm_and_clear'] / n['clear']:.1%}) | {n['firm'] / SHOTS:.1%} "
            f"| {n['wrong'] / SHOTS:.1%} | {n['settled']} of {SHOTS - n['firm']} "
            f"| {n['guessed'] / 2 / SHOTS:.1%} |"
        )
    yield "\n| sizes of the bases | firm, of clear shots | firm, of all | firm but wrong, of all |"
    yield "| --- " * 4 + "|"
    for name in ("stated", "assumed"):
        n = count_snapshots(assumed=name == "assumed")
        yield (
            f"| {name} | {n['firm_and_clear']} of {n['clear']} "
            f"({n['firm_and_clear'] / n['clear']:.1%}) | {n['firm'] / SNAPSHOTS:.1%} "
            f"| {n['wrong'] / SNAPSHOTS:.1%} |"
        )
