"""How often a dispute that is traced from a generated photo gets a firm verdict, and a wrong one.

The player states only what the page asks, and takes the first outline if it offers several.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from support import disputes

import tablejudge
from tablejudge.files.drafts import trace
from tablejudge.uncertainty.confidence import FIRM

PHOTOS = 200
#: A share this far from every threshold is clear.
CLEAR = 0.15
CLOSE = {"assumed": True, "lens_known": True}
SHOTS = {
    "close, sizes assumed": CLOSE,
    "close, sizes measured": CLOSE | {"assumed": False},
    "close, sizes assumed, lens unknown": CLOSE | {"lens_known": False},
    "close, sizes assumed, two corners may do": CLOSE | {"least": 2},
    "close, sizes assumed, taps 3 px off": CLOSE | {"shake": 3},
    "the whole mat, sizes assumed": CLOSE | {"rectangle": disputes.MAT},
}
Ask = Callable[[tablejudge.Table], tablejudge.SightAnswer | tablejudge.PassageAnswer]
shot = partial(tablejudge.sight, model="a", target="b", position="right")
gap = partial(tablejudge.passage, model="a", between=["b", "c"])


def is_clear(true: tablejudge.SightAnswer | tablejudge.PassageAnswer) -> bool:
    """The thresholds are none and half. A share of 0 is on one, however deep in shadow."""
    if isinstance(true, tablejudge.PassageAnswer):
        return True
    shares = true.seen_share, true.arc_share or 0.0
    return all(abs(share - mark) >= CLEAR for share in shares for mark in (0.0, 0.5))


def remedied(dispute: disputes.Dispute, table: tablejudge.Table, remedy) -> tablejudge.Table:
    """A tape is 1 mm off, a base is measured to 0.3 mm, and corners are marked on a closer view."""
    true, chance = tablejudge.load(dispute.true), dispute.hand.chance
    if remedy.tape:
        length = abs(tablejudge.measure(true, *remedy.tape).distance + chance.gauss(0, 1))
        return tablejudge.play(table, [{"do": "tape", "between": remedy.tape, "gap": length}]).table
    draft = table.to_dict()
    for model in draft["models"]:
        if model["id"] == remedy.base:
            sides = true[model["id"]]["base"].items()
            model |= {"base": {k: chance.gauss(mm, 0.3) for k, mm in sides}, "nominal": None}
    dispute.hand.again(draft, dispute.true, remedy.marks)
    return trace(draft, is_mat="at" not in draft["tracing"]).table


def row(name: str, make: Callable[[int], disputes.Dispute], ask: Ask) -> str:
    n: Counter[str] = Counter()
    for dispute in map(make, range(PHOTOS)):
        is_mat = "rectangle" in dispute.draft["tracing"]
        table, open_ways = trace(dispute.draft, is_mat=is_mat, unordered=True)
        true, ruling = ask(tablejudge.load(dispute.true)), ask(table)
        firm, clear = (ruling.confidence or 0.0) >= FIRM, is_clear(true)
        n.update(clear=clear, firm=firm, firm_and_clear=firm and clear, asked=bool(open_ways))
        n["wrong"] += firm and ruling.verdict != true.verdict
        if ruling.remedy:
            try:
                again = ask(remedied(dispute, table, ruling.remedy))
            except tablejudge.BadInput:  # The fit would not believe a tape.
                continue
            n["settled"] += (again.confidence or 0.0) >= FIRM and again.verdict == true.verdict
    return (
        f"| {name} | {n['firm_and_clear']} of {n['clear']} "
        f"({n['firm_and_clear'] / n['clear']:.0%}) | {n['firm'] / PHOTOS:.0%} "
        f"| {n['wrong'] / PHOTOS:.1%} "
        f"| {n['settled']} of {PHOTOS - n['firm']} | {n['asked'] / PHOTOS:.0%} |"
    )


def run() -> Iterator[str]:
    yield (
        "| photo | firm, of clear cases | firm, of all | firm but wrong, of all "
        "| settled by one remedy | asked for an outline |"
    )
    yield "| --- " * 6 + "|"
    for name, manner in SHOTS.items():
        yield row(f"A shot: {name}", partial(disputes.random_dispute, **manner), shot)
    for sizes in ("measured", "assumed"):
        make = partial(disputes.random_gap, assumed=sizes == "assumed")
        yield row(f"A gap: close, size {sizes}", make, gap)
