"""A ruling on sight, as a judge would give it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tablejudge.explain.findings import (
    NEAR_MISS,
    Short,
    assumed,
    cited,
    listed,
    percent,
    sentence,
    short,
    the,
)
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE, TOLERANCE
from tablejudge.model.options import Options
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.rules.arcs import (
    Ranges,
    is_armed,
    is_edge,
    is_far_out_of_range,
    is_in_range,
    spread_option,
    weapons_reaching,
)
from tablejudge.rules.blockers import (
    depth_between,
    grounds_of,
    height_of,
    hills_under,
    is_seen_into,
    woods_at,
)
from tablejudge.rules.features import Feature, features_of
from tablejudge.rules.sight import (
    SightEvidence,
    counts_as_in_arc,
    enough_in_arc,
    enough_unmasked,
    seen_bar,
)
from tablejudge.uncertainty.close_calls import say_close_call
from tablejudge.uncertainty.disputes import say_other_way, say_together
from tablejudge.uncertainty.shots import (
    SightDoubts,
    deciding_terrain,
    is_between_arcs,
    say_deciding_terrain,
)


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


def woods_measured(table: Table, shot: SightEvidence) -> list[Feature]:
    """The woods that block, or do not, by how far the line runs inside them."""
    woods = dict.fromkeys(woods_at(table, shot.shooter) + woods_at(table, shot.target))
    seen_into = (piece for piece, why in shot.crossed if why == "seen-into")
    across = {piece.id for piece in (*shot.blockers, *seen_into)}
    return [wood for wood in woods if wood.ids & across]


def say_feature(feature: Feature) -> str:
    return listed((the(piece.id) for piece in feature.pieces), most=3)


def say_depth(table: Table, shot: SightEvidence, wood: Feature) -> str:
    say, most = table.units.say, wood.see_into
    depth = depth_between(wood, shot.shooter, shot.target)
    return (
        f"the line runs {say(depth, most)} inside {say_feature(wood)}, "
        f"which can be seen into for {say(most, depth)}"
    )


def depth_rule(table: Table, wood: Feature) -> str:
    most, piece = table.units.say(wood.see_into), wood.pieces[0]
    rule = f"A line to or from a model in {say_feature(wood)} may run {most} inside it"
    if piece.kind and "see_into" not in piece.given:
        return cited(table, rule, ("terrain", piece.kind))
    return f"{rule}."


def crossing_reasons(table: Table, shot: SightEvidence) -> Iterator[str]:
    """Terrain that never blocks sight needs no word."""
    measured, features = woods_measured(table, shot), features_of(table)
    for wood in measured:
        lead = "Seen into" if is_seen_into(wood, shot.shooter, shot.target) else "Too deep"
        yield f"{lead}: {say_depth(table, shot, wood)}."
    underfoot = hills_under(table, shot.shooter) + hills_under(table, shot.target)
    for feature in dict.fromkeys(features[p.id] for p in shot.in_the_way if p.id in features):
        name = say_feature(feature)
        if feature in underfoot:
            yield f"The line leaves {name} and meets it again, so it blocks."
        elif feature.is_wood and feature not in measured:
            yield f"Neither model is in {name}, which can be seen into but not through."
        if feature.ground:
            yield f"It is assumed that a hill raises {name}, to a height of {feature.top:g}."
    if hills := [the(piece.id) for piece, why in shot.crossed if why == "hill"]:
        yield f"The line crosses {listed(hills)}: a hill does not block for a model that is on it."
    if lower := [piece for piece, why in shot.crossed if why == "seen-over"]:
        tallest = shot.target
        if table.options.see_over == "either":
            tallest = max(tallest, shot.shooter, key=lambda model: height_of(table, model))
        names = listed(f"{the(piece.id)} (height {height_of(table, piece):g})" for piece in lower)
        yield f"The line passes over {names}: {_stature(table, tallest)}."
    if clear := [the(p.id) for p, why in shot.crossed if why == "clear" and isinstance(p, Model)]:
        does = "do" if len(clear) > 1 else "does"
        yield f"The line crosses {listed(clear)}, which {does} not block sight for this pair."


def _stature(table: Table, model: Model) -> str:
    hills = hills_under(table, model)
    on = f" on {listed(map(say_feature, hills))}" if hills else ""
    return f"{the(model.id)} has height {height_of(table, model):g}{on}"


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


def _part(share: float) -> str:
    return "half" if share == 0.5 else f"{share * 100:.10g}%"


def seen_rule(table: Table) -> str:
    options = table.options
    needed = "all" if options.seen_needed == 1.0 else f"more than {_part(options.seen_needed)}"
    rule = f"A target is fully visible only if {needed} of its base can be seen"
    if options.viewpoint == "single":
        return cited(table, f"{rule} from one point", "seen_needed", "viewpoint")
    return cited(table, rule, "seen_needed")


def in_arc_rule(table: Table) -> str:
    options = table.options
    bound = "at least" if options.half_in_arc == "full" else "more than"
    needed = "all" if options.arc_needed == 1.0 else f"{bound} {_part(options.arc_needed)}"
    if not options.arc_needed:
        needed = "some"
    rule = f"A full shot needs {needed} of the target's base in the arc"
    if options.filled_arc_counts:
        rule += ", or a target that fills the arc"
        return cited(table, rule, "arc_needed", "half_in_arc", "filled_arc_counts")
    return cited(table, rule, "arc_needed", "half_in_arc")


def unmasked_rule(table: Table) -> str:
    part = _part(table.options.unmasked_needed)
    return cited(table, f"A full shot needs {part} of the firing edge clear", "unmasked_needed")


def modifier_rule(table: Table) -> str:
    modifier = table.options.partial_to_hit
    costs = f"is {modifier:+d}" if modifier else "has no modifier"
    return cited(table, f"A partial shot {costs} to hit", "partial_to_hit")


def line_rule(table: Table, *positions: str | None) -> str:
    """For shots from any of `positions`, or without one for a look."""
    options, firing = table.options, list(filter(None, positions))
    if not firing:
        rule = "A model sees whatever a clear line from its base can reach"
        return cited(table, rule, "viewpoint")
    edges = [position for position in firing if is_edge(table, position)]
    sources = [say_eye(table, each, "the shooter") for each in firing if each not in edges]
    if edges:
        # A line that runs inside the arc starts on the edge, whatever the rest of the base sees.
        whole = options.lines_from == "whole-base" and not options.line_in_arc
        sources.append("the shooter's base" if whole else "the firing edge")
    source = " or ".join(dict.fromkeys(sources))
    end = (
        "a part of the target that is in the arc"
        if options.line_in_arc
        else "a target that is at least partly in the arc"
    )
    rule = f"A shot needs a clear line from {source} to {end}"
    return cited(table, rule, *(["lines_from"] if edges else []), "line_in_arc")


def depth_assumed(table: Table) -> list[str]:
    """The assumption that a ruling on the whole table leans on if it has a wood."""
    return ["depth-seen"] if any(ground.is_wood for ground in grounds_of(table)) else []


def range_rule(table: Table, shooter: Model) -> str:
    if shooter.weapons is not None:
        return "A model that lists its weapons has only those, at the positions named (this table)."
    name, most = max(table.pack.weapons.items(), key=lambda weapon: weapon[1])
    rule = f"The longest range is {table.units.say(most)}, for {name} weapons"
    return cited(table, rule, ("weapons", name))


#: Degrees. An assumed arc is in doubt if so small a change to it would change the verdict.
_LIKELY_LEAN = 20.0


def sight_in_short(
    table: Table, shot: SightEvidence, range: float | None, doubts: SightDoubts, edge: str | None
) -> Short:
    """`edge` is what `say_edge_of_range` has to say."""
    shooter, target, say = the(shot.shooter.id), the(shot.target.id), table.units.say
    if unarmed := say_unarmed(table, shot):
        headline = f"No weapon: {shooter} has no {shot.position} shot at {target}."
        return short(headline, sentence(unarmed), [], rule=range_rule(table, shot.shooter))
    if range is not None and shot.ranges and not is_in_range(shot.ranges, range):
        longest = max(shot.ranges.values())
        return short(
            f"Out of range: {shooter} cannot reach {target}.",
            f"The range is {say(range, longest)}, and the longest weapon reaches "
            f"{say(longest, range)}.",
            [edge or (say_close_call(doubts.nudge, 0.0, table.units) if doubts.nudge else None)],
            rule=range_rule(table, shot.shooter),
        )
    if shot.verdict.visibility == "blocked":
        cannot = f"has no {shot.position} shot at" if shot.position else "cannot see"
        headline = f"Blocked: {shooter} {cannot} {target}."
        fact, rule = _blocked(table, shot)
    else:
        well = "sees" if shot.verdict.visibility == "full" else "partly sees"
        can = "can shoot at" if shot.position else well
        headline = f"{say_verdict(shot, table.options)}: {shooter} {can} {target}."
        fact, rule = _not_blocked(table, shot)
    if edge and doubts.nudge and doubts.nudge.verdict == "out of range":
        doubts = replace(doubts, nudge=None)
    first, *others = [*_doubts(table, shot, doubts)] or [""]
    first = " ".join(filter(None, [first, edge]))
    return short(headline, sentence(fact), [first, *others], rule=rule)


def _blocked(table: Table, shot: SightEvidence) -> tuple[str, str]:
    rule = line_rule(table, shot.position)
    if shot.position and out_of_arc(shot):
        return why_blocked(table, shot), f"{rule} {arc_rule(table, shot.position)}"
    if not shot.in_the_way:
        return why_blocked(table, shot), rule
    for wood in woods_measured(table, shot):
        if wood.ids.issuperset(piece.id for piece in shot.in_the_way):
            return say_depth(table, shot, wood), depth_rule(table, wood)
    names = listed((the(piece.id) for piece in shot.in_the_way), most=3)
    within = " within the arc" if shot.position and table.options.line_in_arc else ""
    return f"every line{within} is stopped by {names}", rule


def _not_blocked(table: Table, shot: SightEvidence) -> tuple[str, str]:
    """The first condition of full visibility that fails, or else the two chief ones."""
    stated = [seen_rule(table)]
    if shot.position:
        stated.append(f"{in_arc_rule(table)} {arc_rule(table, shot.position)}")
    if shot.verdict.eyes.masked:
        stated.append(unmasked_rule(table))
    facts = list(conditions(table, shot, naming=shot.in_the_way))
    for (fact, holds), rule in zip(facts, stated, strict=True):
        if not holds:
            return fact, f"{rule} {modifier_rule(table)}" if shot.position else rule
    return ", and ".join(fact for fact, _ in facts[:2]), " ".join(stated)


def _doubts(table: Table, shot: SightEvidence, doubts: SightDoubts) -> Iterator[str]:
    if doubts.nudge:
        yield say_close_call(doubts.nudge, 0.0, table.units)
    for wood in () if out_of_arc(shot) else woods_measured(table, shot):
        spare = wood.see_into - depth_between(wood, shot.shooter, shot.target)
        if abs(spare) <= NEAR_MISS + TOLERANCE:
            yield f"The depth into {say_feature(wood)} is close to the limit: check it with a tape."
    pair = shot.shooter, shot.target
    if is_far_out_of_range(table, shot.shooter, shot.position, shot.target):
        return
    yield from map(say_other_way, doubts.other_readings or ())
    if doubts.together:
        yield say_together(table, doubts.together)
    yield from (say_deciding_terrain(*it) for it in deciding_terrain(table, *pair, shot.position))
    if shot.position and doubts.other_spreads and table.is_assumed(spread_option(shot.position)):
        present = getattr(table.options, spread_option(shot.position))
        nearest = min(doubts.other_spreads, key=lambda other: abs(other.value - present))
        if abs(change := nearest.value - present) <= _LIKELY_LEAN or is_between_arcs(table, *pair):
            way = f"{abs(change):.2g}° {'wider' if change > 0 else 'narrower'}"
            yield f"The arc is assumed: {nearest.verdict} if it is {way} each side."


def say_edge_of_range(
    table: Table, weapons: Ranges, range: float | None, near: float
) -> str | None:
    """A sentence if `range` is within `near` of some weapon's. Both are in millimetres."""
    if range is None or not weapons:
        return None
    most = min(weapons.values(), key=lambda most: abs(most - range))
    if abs(spare := most - range) > near + TOLERANCE:
        return None
    by = f"{'in' if spare > 0 else 'out'} by {table.units.say(abs(spare))}"
    names = listed(name for name in weapons if weapons[name] == most)
    return f"At the edge of {names} range: {'just in' if abs(spare) <= TOLERANCE else by}."
