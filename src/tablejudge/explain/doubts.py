"""Doubts in a player's words, for any question that weighs them."""

import math
from collections.abc import Iterable, Iterator, Sequence

from tablejudge.explain.findings import (
    Caveat,
    Detail,
    Doubt,
    Finding,
    Headline,
    NearMiss,
    Notice,
    listed,
    percent,
    the,
)
from tablejudge.files.packs import built_in_packs, load_pack
from tablejudge.model.options import OPTIONS
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.model.tracing import Tape
from tablejudge.model.units import Units
from tablejudge.uncertainty.close_calls import Nudge
from tablejudge.uncertainty.confidence import FIRM, Remedy
from tablejudge.uncertainty.disputes import Dispute, Reading

TOO_CLOSE = "Too close to call"
TAKEN_AS_EXACT = Caveat("This takes the table as exact, though its pieces may be a little off.")
FITTED_AGAIN = Notice("That base is a ruler in the photo, so the traced pieces are fitted again.")
#: A piece is fixed by its tapes if they leave it no more millimetres of play.
_FIXED = 4.0
#: How each reading ends the sentence "Partial if ...".
_CLAUSES: dict[tuple[str, str | bool], str] = {
    ("viewpoint", "any"): "lines may start from many points",
    ("viewpoint", "single"): "every line must start from one and the same point",
    ("see_over", "either"): "a piece lower than either model is seen over",
    ("see_over", "target"): "only a piece lower than the target is seen over",
    ("half_in_arc", "full"): "exactly half in the arc is enough",
    ("half_in_arc", "partial"): "exactly half in the arc does not count",
    ("lines_from", "position"): "lines must start on the firing edge",
    ("lines_from", "whole-base"): "lines may start anywhere on the base",
    ("line_in_arc", True): "the clear line must end inside the arc",
    ("line_in_arc", False): "the clear line may end outside the arc",
    ("zone_from", "edge"): "zones are measured from the base's edge",
    ("zone_from", "centre"): "zones are measured from the base's centre",
    ("zone_edge", "outside"): "a zone's very edge is outside it",
    ("zone_edge", "inside"): "a zone's very edge is inside it",
    ("charge_through", "none"): "a charge may cross only the zones of models that it touches",
    ("charge_through", "overlapping"): "a charge may cross zones that cover its point of contact",
    ("on_entry", "forbid"): "passing through a zone is forbidden",
    ("on_entry", "free-shot"): "passing through a zone only gives its owner a free shot",
    ("moved_keeps_zone", True): "a model that has moved keeps its zone",
    ("moved_keeps_zone", False): "a model that has moved has no zone",
    ("pass_friends", True): "a mover may pass over friendly bases",
    ("pass_friends", False): "friendly bases are solid",
    ("coherency_from", "edge"): "links are measured between bases",
    ("coherency_from", "centre"): "links are measured between centres",
}


_COMPASS = ("up", "up and right", "right", "down and right", "down", "down and left", "left",
            "up and left")  # fmt: skip


def with_doubts(dispute: Dispute, verdict: str, findings: Iterable[Finding]) -> Iterator[Finding]:
    """Add to a ruling's findings all that its dispute has found."""
    findings, sure = list(findings), dispute.confidence
    is_close = any(isinstance(finding, NearMiss) for finding in findings)
    unsure = sure is not None and not sure.is_firm
    doubts = [*_close_call(dispute, verdict, is_close, unsure), *_readings(dispute)]
    # These doubts go before the question's own, and these details after.
    findings = [*(each for each in doubts if isinstance(each, Doubt)), *findings, *doubts]
    if sure is None or sure.is_firm:
        yield from [say_firm(sure.share)] if sure else []
        yield from findings
        return
    yield Headline(f"{TOO_CLOSE}: {how_likely(verdict, sure.share)}.")
    yield say_remedy(sure.remedy)
    for finding in findings:
        if isinstance(finding, Headline):
            lead, _, clause = finding.removesuffix(".").partition(": ")
            lead = lead[0].lower() + lead[1:]
            yield Detail(f"As measured, {f'{clause} ({lead})' if clause else f'it is {lead}'}.")
        else:
            yield Detail(finding) if isinstance(finding, Doubt) else finding


def _close_call(dispute: Dispute, verdict: str, is_close: bool, unsure: bool) -> list[Finding]:
    if dispute.slack is None:
        return []
    units, (nudge, is_finished) = dispute.table.units, dispute.close_call
    if nudge:
        # The edge of a weapon's range is told better by the inches to spare.
        rank = Detail if is_close and "out-of-range" in (verdict, nudge.verdict) else Doubt
        how = " and ".join(_motions(nudge, units))
        return [rank(f"A close call: {spoken(nudge.verdict)} if {the(nudge.id)} is {how}.")]
    if not is_finished:
        return [Detail("No close call was found, but the path is too long to try every nudge.")]
    within = units.say(dispute.slack)
    clear = f"Not a close call: no nudge of one piece by up to {within} was found to change it."
    return [] if is_close or unsure else [Detail(clear)]


def _motions(nudge: Nudge, units: Units) -> Iterator[str]:
    if nudge.turn:
        way = "clockwise" if nudge.turn > 0 else "anticlockwise"
        yield f"turned {float(f'{abs(nudge.turn):.3g}'):g}° {way}"
    if length := math.hypot(*nudge.by):
        way = _COMPASS[round(math.degrees(math.atan2(*nudge.by)) / 45.0) % 8]
        yield f"shifted {float(f'{length:.3g}'):g} {units.name} {way}"


def _readings(dispute: Dispute) -> Iterator[Finding]:
    if dispute.readings is None:
        return
    together = dispute.readings_together
    for readings in [together] if together else [(each,) for each in dispute.readings]:
        clauses = " and ".join(clause_for(each.option, each.value) for each in readings)
        pack = _pack_with(dispute.table, together) if together else ""
        said = f"It is {readings[0].verdict} if you play that {clauses}{pack}."
        yield Detail(said) if dispute.is_moot else Doubt(said)
    keys = listed(f"{r.option}: {str(r.value).lower()}" for r in together or dispute.readings)
    none = "No other reading of the rules changes this."
    yield Detail(f"To play it so, set {keys}." if keys else none)


def _pack_with(table: Table, readings: Sequence[Reading]) -> str:
    """Name a built-in pack of the same game that has all of these readings."""
    game = {table.pack.name, *table.pack.ancestors}
    for pack in map(load_pack, built_in_packs()):
        has_them = all(pack.options.get(each.option) == each.value for each in readings)
        if has_them and game & {pack.name, *pack.ancestors}:
            return f", as {pack.name} does"
    return ""


def clause_for(option: str, value: str | bool) -> str:
    """Say what it means to play with an option at some value."""
    if OPTIONS[option].kind == "length":
        return f"{option.replace('_', ' ')} is {value}"
    return _CLAUSES[option, value]


def spoken(verdict: str) -> str:
    return verdict.replace("-", " ")


def how_likely(verdict: str, share: float) -> str:
    return f"{spoken(verdict)} as measured, but only {percent(share, FIRM)} likely"


def say_firm(share: float) -> Detail:
    return Detail(
        f"Firm: it held in {percent(share)} of trials that allow for errors in measuring."
    )


def say_remedy(remedy: Remedy | None) -> Doubt:
    if remedy is None:
        return Doubt("Judge it on the table.")
    if remedy.tape:
        return Doubt(f"Measure from {the(remedy.tape[0])} to {the(remedy.tape[1])}.")
    if remedy.base:
        return Doubt(f"Measure the base of {the(remedy.base)}, whose size is only assumed.")
    if remedy.mat:
        return Doubt("Check the size of the mat, which does not suit the bases.")
    if remedy.marks[1:]:
        return Doubt(f"Zoom in and mark {len(remedy.marks)} corners again.")
    corner = f"corner {(remedy.mark or 0) + 1} of {the(remedy.piece or '') or 'the mat or sheet'}"
    return Doubt(f"Zoom in and mark {corner} again.")


def say_odd_mat(scale: float) -> str:
    how = f"{percent(abs(1 / scale - 1))} too {'small' if scale > 1 else 'large'}"
    return f"By this mat, the bases are {how}. Check its size, and theirs."


def say_odd_base(model: Model) -> str:
    return f"The marks on {model.id} do not suit its size. Check both."


def explain_tape(table: Table, tape: Tape, play: float) -> Iterator[Finding]:
    one, other = (the(end) if end in table else f"the {end} edge" for end in tape.between)
    yield Headline(f"Taped: it is {table.units.say(tape.gap)} from {one} to {other}.")
    if play > _FIXED:
        yield Notice(
            f"The tapes do not fix the place: {other if tape.between[1] in table else one} may be "
            f"{table.units.say(play)} to either side. Tape it to something in another direction."
        )
