"""A ruling on sight, as a judge would give it."""

from collections.abc import Iterator, Sequence

from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE, TOLERANCE
from tablejudge.rulings.words import listed, percent, the
from tablejudge.table.options import Options
from tablejudge.table.pieces import Piece
from tablejudge.table.table import Table
from tablejudge.visibility.arc_words import assumed_of_arcs, say_eye, say_position
from tablejudge.visibility.arcs import is_armed
from tablejudge.visibility.assumptions import deciding_terrain, say_deciding_terrain
from tablejudge.visibility.crossing_words import crossing_reasons, woods_measured
from tablejudge.visibility.grading import counts_as_in_arc, enough_in_arc, enough_unmasked, seen_bar
from tablejudge.visibility.sight_evidence import SightEvidence
from tablejudge.visibility.weapons import Ranges, is_in_range, weapons_reaching


def sight_reasons(
    table: Table, evidence: SightEvidence, range: float | None, better_position: str | None
) -> Iterator[str]:
    """The verdict with what decides it, then the rest of the facts. `range` is in millimetres."""
    options, verdict = table.options, evidence.verdict
    met: list[str] = []
    if verdict.visibility == "blocked":
        seen = f"Blocked: {why_blocked(table, evidence)}."
    else:
        facts = list(conditions(table, evidence))
        deciding = [fact for fact, holds in facts if not holds] or [fact for fact, _ in facts]
        seen = f"{say_verdict(evidence, options)}: {'; '.join(deciding)}."
        met = [fact for fact, _ in facts if fact not in deciding]
    unarmed, ranges = say_unarmed(table, evidence), evidence.ranges
    too_far = is_in_range(ranges, range) is False
    if unarmed:
        yield f"No weapon: {unarmed}."
        seen = f"Weapons aside, it is {seen[0].lower()}{seen[1:]}"
    elif too_far and ranges and range is not None:
        say, longest = table.units.say, max(ranges.values())
        yield (
            f"Out of range: {the(evidence.target.id)} is {say(range, longest)} away, "
            f"and the longest weapon reaches {say(longest, range)}."
        )
        seen = f"Range aside, it is {seen[0].lower()}{seen[1:]}"
    yield seen
    if better_position:
        yield f"The {say_position(table, better_position)} has a shot."
    if evidence.blockers and not out_of_arc(evidence):
        yield _in_the_way(evidence)
    if not out_of_arc(evidence):
        yield from crossing_reasons(table, evidence)
    if met:
        yield f"{met[0][0].upper()}{'; '.join(met)[1:]}."
    if verdict.visibility != "blocked" and range is not None and not (too_far or unarmed):
        yield _range(table, ranges, range)


def say_unarmed(table: Table, evidence: SightEvidence) -> str | None:
    shooter, position = evidence.shooter, evidence.position
    if position is None or is_armed(shooter, position):
        return None
    return f"{the(shooter.id)} carries nothing for its {say_position(table, position)}"


def sight_assumptions(table: Table, evidence: SightEvidence) -> tuple[str, ...]:
    """The last reason: the assumptions that this ruling leans on."""
    verdict, keys = evidence.verdict, []
    if verdict.visibility != "blocked":
        if _is_part(verdict.shares.counted) or _is_part(verdict.shares.in_arc):
            keys.append("half-by-area")
        if _is_part(verdict.shares.in_arc):
            keys.append("range-in-arc")
    if evidence.overlaps_a_blocker:
        keys.append("inside-blocker")
    if woods_measured(table, evidence):
        keys.append("depth-seen")
    deciding = deciding_terrain(table, evidence.shooter, evidence.target, evidence.position)
    return (
        *(say_deciding_terrain(*each) for each in deciding),
        *assumed_of_arcs(table, [evidence.position] if evidence.position else [], *keys),
    )


def _is_part(share: float) -> bool:
    return SHARE_TOLERANCE < share < 1.0 - SHARE_TOLERANCE


def out_of_arc(evidence: SightEvidence) -> bool:
    return bool(evidence.verdict.shares.in_arc <= SHARE_TOLERANCE)


def _percent(share: float, *thresholds: float) -> str:
    """Rounding noise must not decide whether five eighths reads as 62% or 63%."""
    return percent(round(share, 11), *thresholds)


def _amount(share: float, needed: float) -> str:
    if share >= 1.0 - SHARE_TOLERANCE:
        return "all"
    exactly = "exactly " if abs(share - needed) <= SHARE_TOLERANCE else ""
    return exactly + _percent(share, needed)


def _needed(bound: str, share: float) -> str:
    amount = "half" if share == 0.5 else f"{share * 100:.10g}%"
    return f", and {'all of it' if share == 1.0 else f'{bound} {amount}'} is needed"


def say_verdict(evidence: SightEvidence, options: Options) -> str:
    partial = evidence.verdict.visibility == "partial"
    if evidence.position is None:
        return "Partial" if partial else "Full"
    if partial and options.partial_to_hit:
        return f"Partial, {options.partial_to_hit:+d} to hit"
    return f"{'Partial' if partial else 'Full'}, no modifier to hit"


def conditions(
    table: Table, evidence: SightEvidence, naming: Sequence[Piece] = ()
) -> Iterator[tuple[str, bool]]:
    """Each condition of full visibility, and whether it holds. It may name what hides the rest."""
    options, verdict, shares = table.options, evidence.verdict, evidence.verdict.shares
    base = f"{the(evidence.target.id)}'s base"
    seen_enough = verdict.shares.counted > seen_bar(options)
    seen = f"{_amount(verdict.shares.counted, options.seen_needed)} of {base} can be seen"
    if naming:
        seen += f" past {listed((the(piece.id) for piece in naming), most=2)}"
    if evidence.viewpoint:
        seen += " from the best single point"
    if not seen_enough:
        seen += _needed("more than", options.seen_needed)
    yield seen, seen_enough
    if evidence.position is None:
        return

    counts = counts_as_in_arc(shares, options)
    whose = "it" if counts == seen_enough else base
    in_arc = f"{_amount(shares.in_arc, options.arc_needed)} of {whose} is in the "
    in_arc += f"{evidence.position} arc"
    if not counts:
        bound = "at least" if options.half_in_arc == "full" else "more than"
        in_arc += _needed(bound, options.arc_needed)
    elif not enough_in_arc(shares.in_arc, options):
        in_arc += ", which counts because it fills the arc from edge to edge"
    elif abs(shares.in_arc - options.arc_needed) <= SHARE_TOLERANCE:
        in_arc += ", which is enough"
    yield in_arc, counts

    if verdict.eyes.masked:
        enough = enough_unmasked(shares.unmasked, options)
        amount = _amount(shares.unmasked, options.unmasked_needed)
        unmasked = f"{amount} of {_eye(table, evidence)} has a clear line"
        if not enough:
            unmasked += _needed("at least", options.unmasked_needed)
        yield unmasked, enough


def _eye(table: Table, evidence: SightEvidence) -> str:
    return say_eye(table, str(evidence.position), the(evidence.shooter.id))


def why_blocked(table: Table, evidence: SightEvidence) -> str:
    shares, shooter = evidence.verdict.shares, the(evidence.shooter.id)
    base, arc = f"{the(evidence.target.id)}'s base", f"{evidence.position} arc"
    if out_of_arc(evidence):
        return f"no part of {base} is in {shooter}'s {arc}"
    if shares.seen <= SHARE_TOLERANCE:
        from_part = evidence.verdict.eyes.source != evidence.shooter.shape
        source = _eye(table, evidence) if from_part else shooter
        return f"no part of {base} can be seen from {source}"
    if not _is_part(shares.in_arc):
        return f"no part of {base} has a clear line from {_eye(table, evidence)}"
    in_arc = f"{_percent(shares.in_arc)} of {base} is in the {arc}"
    return f"{in_arc}, but none of that part has a clear line from {_eye(table, evidence)}"


def _in_the_way(evidence: SightEvidence) -> str:
    pieces = evidence.in_the_way or evidence.blockers
    names, several = listed(the(piece.id) for piece in pieces), len(pieces) > 1
    if the(pieces[0].id) != pieces[0].id:
        names = "T" + names[1:]
    if evidence.in_the_way:
        return f"{names} {'are' if several else 'is'} in the way."
    return f"{names} {'stop' if several else 'stops'} some lines, but others reach every part."


def _range(table: Table, ranges: Ranges, range: float) -> str:
    say = table.units.say
    if not ranges:
        return f"The range is {say(range)}."
    reaching = weapons_reaching(ranges, range)
    missed = max((most for name, most in ranges.items() if name not in reaching), default=0.0)
    if range <= TOLERANCE:
        return "The bases touch, so every weapon reaches."
    which = f"{listed(reaching)} weapons reach" if missed else "every weapon reaches"
    return f"The range is {say(range, missed)}: {which}."
