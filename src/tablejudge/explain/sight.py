"""What a judge says about a shot, a look, a model's view and its cover."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

from tablejudge.explain.findings import (
    NEAR_MISS,
    Assumption,
    Detail,
    Doubt,
    Fact,
    Finding,
    Headline,
    NearMiss,
    Rule,
    assumed,
    cited,
    counted,
    listed,
    named,
    percent,
    sentence,
    the,
)
from tablejudge.explain.rolls import explain_cover_of, explain_roll, say_hitting
from tablejudge.geometry.core.shapes import Shape
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE, TOLERANCE
from tablejudge.model.pieces import Model, Terrain
from tablejudge.model.table import Table
from tablejudge.rules.arcs import (
    is_edge,
    positions_of,
    spread_option,
)
from tablejudge.rules.blockers import (
    USUAL_HEIGHT,
    depth_between,
    end_of,
    grounds_of,
    height_of,
    hills_under,
    is_inside_any,
    pieces_in,
)
from tablejudge.rules.features import Feature, features_of
from tablejudge.rules.rolls import Roll, cover_of, roll_for
from tablejudge.rules.shots import Shot
from tablejudge.rules.sight import (
    VISIBILITIES,
    Visibility,
    counts_as_in_arc,
    enough_in_arc,
    enough_seen,
    enough_unmasked,
    to_hit,
)
from tablejudge.rules.views import blockers_for
from tablejudge.uncertainty.shots import (
    WIDEST_SPREAD,
    ShotDispute,
    deciding_terrain,
    is_between_arcs,
)

#: An assumed arc is in doubt if a change of so many degrees would change the verdict.
_LIKELY_LEAN = 20.0
#: This is what each visibility means for the model, on each kind of map of cover.
MEANINGS = {
    "shots": {
        "blocked": "cannot be shot",
        "partial": "can be shot, partly visible",
        "full": "can be shot in full view",
    },
    "sight": {
        "blocked": "cannot be seen",
        "partial": "is partly visible",
        "full": "is fully visible",
    },
}


def explain_shot(
    dispute: ShotDispute, weapon: str | None, factors: Collection[str]
) -> Iterator[Finding]:
    """Explain a look, or a shot with the `weapon` and the `factors` that the question names."""
    shot, table, roll = dispute.shot, dispute.table, roll_for(dispute.shot, factors)
    near = NEAR_MISS if dispute.slack is None else dispute.slack
    shooter, target, position = the(shot.shooter.id), the(shot.target.id), shot.position
    seen = list(_blocked(shot) if shot.visibility == "blocked" else _visible(shot, roll))
    if shot.verdict == shot.visibility:
        yield from seen
    else:
        if position and shot.verdict == "no-weapon":
            yield Headline(f"No weapon: {_say_no_shot(shot)}.")
            nothing = f"no {weapon} weapon" if weapon else "nothing"
            yield Fact(f"It carries {nothing} for its {say_position(table, position)}.")
        elif shot.range is not None and shot.ranges:
            say, longest = table.units.say, max(shot.ranges.values())
            yield Headline(f"Out of range: {shooter} cannot reach {target}.")
            most = f"the {weapon or 'longest'} weapon reaches {say(longest, shot.range)}"
            yield Fact(f"The range is {say(shot.range, longest)}, and {most}.")
        yield range_rule(table, shot.shooter, weapon)
        yield Detail(f"Weapons aside, the shot is {shot.visibility}.")
        yield from (Detail(each) for each in seen if isinstance(each, Fact))
    if shot.better_position:
        yield Detail(f"The {say_position(table, shot.better_position)} has a shot.")
    if not shot.is_out_of_arc:
        yield from _in_the_way(shot)
    if shot.can_be_taken and shot.range is not None:
        yield Detail(_say_range(shot, shot.range))
        yield from explain_roll(dispute.about_roll(tuple(factors)), roll, near)
    if not dispute.is_moot:
        yield from (say_deciding(*each) for each in deciding_terrain(shot))
    yield from _other_spreads(dispute)
    yield from edge_of_range(shot, near)
    yield from _assumed_of(shot)


def _say_no_shot(shot: Shot) -> str:
    shooter, target = the(shot.shooter.id), the(shot.target.id)
    if shot.position is None:
        return f"{shooter} cannot see {target}"
    return f"{shooter} has no shot at {target} {say_from(shot.table, shot.position, 'its')}"


def _blocked(shot: Shot) -> Iterator[Finding]:
    table, position, shares = shot.table, shot.position, shot.shares
    shooter, target = the(shot.shooter.id), the(shot.target.id)
    yield Headline(f"Blocked: {_say_no_shot(shot)}.")
    hiding = {piece.id for piece in shot.in_the_way}
    wood = next((wood for wood in shot.woods_measured if hiding and hiding <= wood.ids), None)
    if position and shot.is_out_of_arc:
        yield Fact(f"No part of {target}'s base is in {shooter}'s {position} arc.")
        yield from (line_rule(table, position), arc_rule(table, position))
        return
    yield _depth_rule(table, wood) if wood else line_rule(table, position)
    if wood:
        yield Fact(_say_depth(shot, wood))
    elif hiding:
        which = " within the arc" if position and table.options.line_in_arc else ""
        if position and not which and table.options.lines_from == "position":
            which = f" from {_say_eye(table, position, shooter)}"
        yield Fact(f"Every line{which} is stopped by {named(shot.in_the_way, most=3)}.")
    if position and shares.seen > SHARE_TOLERANCE:
        part = f"{percent(shares.seen)} of {target}'s base can be seen"
        eye = _say_eye(table, position, shooter)
        yield Fact(f"Although {part}, no line from {eye} gets to a part that is in the arc.")
    elif not hiding:
        yield Fact(f"No part of {target}'s base can be seen.")


def _visible(shot: Shot, roll: Roll) -> Iterator[Finding]:
    table, modifier = shot.table, to_hit(shot.visibility, shot.table.options)
    shooter, target, verdict = the(shot.shooter.id), the(shot.target.id), shot.visibility.title()
    in_cover = cover_of(shot)
    if shot.position:
        costs = f", {modifier:+d}{'' if roll.total is not None else ' to hit'}" if modifier else ""
        verdict += costs or (", in cover" if in_cover else "")
        yield Headline(f"{verdict}: {say_hitting(shot, roll)}.")
    else:
        sees = "sees" if shot.visibility == "full" else "partly sees"
        yield Headline(f"{verdict}{', in cover' if in_cover else ''}: {shooter} {sees} {target}.")
    yield from explain_cover_of(shot, Fact if shot.visibility == "full" else Detail)
    conditions = list(_conditions(shot))
    failed = [each for each in conditions if not each.holds]
    deciding = failed[:1] or conditions[:2]
    yield Fact(sentence(", and ".join(each.clause for each in deciding)))
    for each in [*failed, *conditions]:
        yield from [] if each in deciding else [Fact(sentence(each.clause))]
    yield from (rule for each in failed[:1] or conditions for rule in each.rules)
    if failed and shot.position:
        costs = f"is {modifier:+d}" if modifier else "has no modifier"
        yield cited(table, f"A partial shot {costs} to hit", "partial_to_hit")


class _Condition(NamedTuple):
    """One condition of full visibility."""

    holds: bool
    clause: str
    rules: list[Rule]


def _conditions(shot: Shot) -> Iterator[_Condition]:
    table, options, shares, position = shot.table, shot.table.options, shot.shares, shot.position
    base, is_seen = f"{the(shot.target.id)}'s base", enough_seen(shares, options)
    seen = f"{_amount(shares.counted, options.seen_needed)} of {base} can be seen"
    if shot.in_the_way:
        seen += f" past {named(shot.in_the_way, most=2)}"
    if shot.viewpoint and shot.blockers:
        seen += " from the best single point"
    if not is_seen:
        seen += _lacking(_needed("more than", options.seen_needed))
    yield _Condition(is_seen, seen, [seen_rule(table)])
    if position is None:
        return

    counts = counts_as_in_arc(shares, options)
    needed = _needed(
        "at least" if options.half_in_arc == "full" else "more than", options.arc_needed
    )
    whose = "it" if counts and is_seen else base
    in_arc = f"{_amount(shares.in_arc, options.arc_needed)} of {whose} is in the {position} arc"
    if not counts:
        in_arc += _lacking(needed)
    elif not enough_in_arc(shares, options):
        in_arc += ", which counts because it fills the arc from edge to edge"
    elif abs(shares.in_arc - options.arc_needed) <= SHARE_TOLERANCE:
        in_arc += ", which is enough"
    rule = f"A full shot needs {needed if options.arc_needed else 'some'} of the target's base"
    filled = ["filled_arc_counts"] if options.filled_arc_counts else []
    rule += " in the arc, or a target that fills the arc" if filled else " in the arc"
    stated = cited(table, rule, "arc_needed", "half_in_arc", *filled)
    yield _Condition(counts, in_arc, [stated, arc_rule(table, position)])

    if shot.eyes.masked:
        is_clear, needed = (
            enough_unmasked(shares, options),
            _needed("at least", options.unmasked_needed),
        )
        edge = _say_eye(table, position, the(shot.shooter.id))
        clear = f"{_amount(shares.unmasked, options.unmasked_needed)} of {edge} has a clear line"
        rule = f"A full shot needs {needed} of the firing edge clear"
        clear += "" if is_clear else _lacking(needed)
        yield _Condition(is_clear, clear, [cited(table, rule, "unmasked_needed")])


def _amount(share: float, needed: float) -> str:
    if share >= 1.0 - SHARE_TOLERANCE:
        return "all"
    return ("exactly " if abs(share - needed) <= SHARE_TOLERANCE else "") + percent(share, needed)


def _needed(bound: str, share: float) -> str:
    return {0.5: f"{bound} half", 1.0: "all"}.get(share, f"{bound} {share * 100:.10g}%")


def _lacking(needed: str) -> str:
    return f", and {'all of it' if needed == 'all' else needed} is needed"


def _in_the_way(shot: Shot) -> Iterator[Finding]:
    """Say why each piece across the lines blocks, or does not."""
    table, features, ends = shot.table, features_of(shot.table), (shot.shooter, shot.target)
    # The deciding fact has named so many of them already.
    if len(shot.in_the_way) > (
        3 if shot.visibility == "blocked" and not shot.woods_measured else 2
    ):
        yield Detail(f"The lines are stopped by {named(shot.in_the_way)}.")
    elif shot.blockers and not shot.in_the_way:
        yield Detail(
            f"Some lines are stopped by {named(shot.blockers)}, but others get to every part."
        )
    for wood in shot.woods_measured:
        yield Detail(_say_depth(shot, wood))
        if abs(wood.see_into - depth_between(wood, *ends)) <= NEAR_MISS + TOLERANCE:
            yield Doubt(
                f"The depth into {named(wood.pieces, most=3)} is close: check it with a tape."
            )
    for feature in dict.fromkeys(features[p.id] for p in shot.in_the_way if p.id in features):
        name = named(feature.pieces, most=3)
        if any(feature in hills_under(table, model) for model in ends):
            yield Detail(f"The line leaves {name} and meets it again, so it blocks.")
        elif feature.is_wood and feature not in shot.woods_measured:
            yield Detail(f"Neither model is in {name}, which can be seen into but not through.")
        if feature.ground:
            yield Assumption(f"a hill raises {name}, to a height of {feature.top:g}")
    if hills := named(piece for piece, why in shot.crossed if why == "hill"):
        yield Detail(f"The line crosses {hills}: a hill does not block for a model that is on it.")
    if lower := [piece for piece, why in shot.crossed if why == "seen-over"]:
        over = reversed(ends) if table.options.see_over == "either" else [shot.target]
        tallest = max(over, key=lambda model: height_of(table, model))
        names = listed(f"{the(piece.id)} (height {height_of(table, piece):g})" for piece in lower)
        on = named(piece for hill in hills_under(table, tallest) for piece in hill.pieces)
        stature = f"{the(tallest.id)} has height {height_of(table, tallest):g}{on and f' on {on}'}"
        yield Detail(f"The line passes over {names}: {stature}.")
    if clear := [p for p, why in shot.crossed if why == "clear" and isinstance(p, Model)]:
        does = "do" if len(clear) > 1 else "does"
        yield Detail(
            f"The line crosses {named(clear)}, which {does} not block sight for this pair."
        )


def _say_depth(shot: Shot, wood: Feature) -> str:
    say, depth = shot.table.units.say, depth_between(wood, shot.shooter, shot.target)
    inside = f"{say(depth, wood.see_into)} inside {named(wood.pieces, most=3)}"
    return f"The line runs {inside}, which can be seen into for {say(wood.see_into, depth)}."


def _say_range(shot: Shot, range: float) -> str:
    say, ranges, reaching = shot.table.units.say, shot.ranges, shot.weapons or ()
    if not ranges:
        return f"The range is {say(range)}."
    if range <= TOLERANCE:
        return "The bases touch, so every weapon reaches."
    missed = max((most for name, most in ranges.items() if name not in reaching), default=0.0)
    which = f"{listed(reaching)} weapons reach" if missed else "every weapon reaches"
    return f"The range is {say(range, missed)}: {which}."


def edge_of_range(shot: Shot, near: float, ending: str = "") -> Iterator[NearMiss]:
    range, ranges = shot.range, shot.ranges
    if range is None or not ranges or shot.visibility == "blocked":
        return
    most = min(ranges.values(), key=lambda most: abs(most - range))
    if abs(spare := most - range) <= near + TOLERANCE:
        by = f"{'in' if spare > 0 else 'out'} by {shot.table.units.say(abs(spare))}"
        names = listed(name for name in ranges if ranges[name] == most)
        by = "just in" if abs(spare) <= TOLERANCE else by
        yield NearMiss(f"It is at the edge of {names} range{ending}: {by}.")


def say_deciding(piece: Terrain, otherwise: Visibility, ending: str = "") -> Doubt:
    does = "blocks" if piece.blocks_sight else "does not block"
    does = "is high enough to block" if piece.hill and piece.blocks_sight else does
    return Doubt(f"It is assumed that {the(piece.id)} {does} sight: {otherwise} otherwise{ending}.")


def _other_spreads(dispute: ShotDispute) -> Iterator[Finding]:
    table, shot, spreads = dispute.table, dispute.shot, dispute.other_spreads
    if spreads is None or shot.position is None or not is_edge(table, shot.position):
        return
    if not spreads:
        yield Detail(f"No spread of the arc from 0° to {WIDEST_SPREAD:g}° changes this.")
        return
    option = spread_option(shot.position)
    present: float = getattr(table.options, option)
    changes = ", ".join(
        f"{each.verdict} if it {'widens' if each.value > present else 'narrows'} to {each.value:g}°"
        for each in spreads
    )
    yield Detail(f"The arc spreads by {present:g}° ({option}): {changes}.")
    nearest = min(spreads, key=lambda other: abs(other.value - present))
    change = nearest.value - present
    is_likely = abs(change) <= _LIKELY_LEAN or is_between_arcs(table, shot.shooter, shot.target)
    if is_likely and table.is_assumed(option) and not dispute.is_moot:
        way = f"{abs(change):.2g}° {'wider' if change > 0 else 'narrower'}"
        yield Doubt(f"The arc is assumed: {nearest.verdict} if it is {way} each side.")


def _assumed_of(shot: Shot) -> Iterator[Assumption]:
    def is_part(share: float) -> bool:
        return shot.visibility != "blocked" and SHARE_TOLERANCE < share < 1.0 - SHARE_TOLERANCE

    leans = {
        "half-by-area": is_part(shot.shares.counted) or is_part(shot.shares.in_arc),
        "range-in-arc": is_part(shot.shares.in_arc),
        "inside-blocker": any(is_inside_any(m, shot.blockers) for m in (shot.shooter, shot.target)),
        "depth-seen": bool(shot.woods_measured),
    }
    yield from assumed_of_arcs(shot.table, [shot.position] if shot.position else [])
    yield from assumed(shot.table, *compress(leans, leans.values()))


def explain_view(
    table: Table, viewer: Model, position: str | None, area: float, field: Shape | None
) -> Iterator[Finding]:
    """Explain a view of `area`, within the `field` of the table that the arc covers."""
    units, options = table.units, table.options
    source = the(viewer.id) + (f"'s {say_position(table, position)}" if position else "")
    if field is None:
        yield Headline(f"Nothing in view: {source} looks off the table.")
    else:
        share, within = percent(min(1.0, area / field.area)), " inside its arc" if position else ""
        yield Headline(f"In view: {source} sees {share} of the table{within}.")
        yield Fact(f"That is {float(f'{units.area(area):.4g}'):,.12g} {units.name}².")
    yield line_rule(table, position)
    if position:
        yield arc_rule(table, position)
        yield from assumed_of_arcs(table, [position])
    if position and is_edge(table, position) and options.lines_from == "whole-base":
        yield Detail("Lines may start anywhere on its base.")
    if options.viewpoint == "single":
        yield Detail("This is what all of its viewpoints see together; a single one may see less.")
    if any(height_of(table, piece) not in (USUAL_HEIGHT, math.inf) for piece in table.pieces):
        yield Detail("This is where a tiny model of height 1 would be seen.")
    end = end_of(table, viewer)
    underfoot = {id for ground in end.woods + end.hills for id in ground.ids}
    near = [piece for piece in pieces_in(table, viewer.bounds) if piece.id not in underfoot]
    is_inside = is_inside_any(viewer, blockers_for(table, viewer, near))
    yield from assumed_anywhere(table, *(["inside-blocker"] if is_inside else []))


def explain_cover(
    table: Table, model: Model, hidden_from: str, step: float, here: str, places: Mapping[str, int]
) -> Iterator[Finding]:
    """Explain a map of cover, which has so many `places` of each visibility."""
    meanings, tried = MEANINGS[hidden_from], sum(places.values())
    positions = table.pack.positions if hidden_from == "shots" else ()
    yield Headline(f"Where it stands, {the(model.id)} {meanings[here]}.")
    yield from (line_rule(table, *positions), seen_rule(table))
    if not tried:
        yield Fact("It cannot stand at any point of this grid. Try a smaller step.")
        return
    hidden, partly, fully = (percent(places[name] / tried) for name in VISIBILITIES)
    yield Fact(f"At {hidden} of the places tried, it {meanings['blocked']}.")
    yield Detail(f"It is partly visible at {partly} of them, and fully visible at {fully}.")
    yield Detail(
        f"It was tried at {counted(tried, 'place')}, {table.units.say(step)} apart, "
        f"at its present facing of {model.facing % 360.0:.4g}°."
    )
    enemies = [each for each in table.models if each.side != model.side]
    if not any(positions_of(table, enemy) if positions else enemy for enemy in enemies):
        yield Detail(f"There is no enemy{' that can shoot' if positions else ''}.")
    elif positions:
        yield Detail("Each place shows the best shot that any enemy has, in arc and in range.")
        yield from assumed_of_arcs(table, positions)
        yield from assumed_anywhere(table, "half-by-area", "range-in-arc")
    else:
        yield Detail("Each place shows the best view from any enemy's base.")
        yield from assumed_anywhere(table, "half-by-area")


def seen_rule(table: Table) -> Rule:
    needed = _needed("more than", table.options.seen_needed)
    rule = f"A target is fully visible only if {needed} of its base can be seen"
    if table.options.viewpoint == "single":
        return cited(table, f"{rule} from one point", "seen_needed", "viewpoint")
    return cited(table, rule, "seen_needed")


def line_rule(table: Table, *positions: str | None) -> Rule:
    """State the rule for shots from any of `positions`, or without one for a look."""
    options, firing = table.options, list(filter(None, positions))
    if not firing:
        rule = "A model sees whatever a clear line from its base can reach"
        return cited(table, rule, "viewpoint")
    edges = [position for position in firing if is_edge(table, position)]
    sources = [_say_eye(table, each, "the shooter") for each in firing if each not in edges]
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


def arc_rule(table: Table, position: str) -> Rule:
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


def range_rule(table: Table, shooter: Model, weapon: str | None = None) -> Rule:
    ranges = table.pack.weapons
    own = any(each.range is not None for each in shooter.weapons or ())
    if own or (shooter.weapons is not None and not (weapon and shooter.weapons)):
        return Rule("A model has only the weapons that it lists, where it lists them (this table).")
    name = weapon or max(ranges, key=ranges.__getitem__)
    rule = f"The {'' if weapon else 'longest '}range is {table.units.say(ranges[name])}"
    return cited(table, f"{rule}, for {name} weapons", ("weapons", name))


def _depth_rule(table: Table, wood: Feature) -> Rule:
    most, piece = table.units.say(wood.see_into), wood.pieces[0]
    rule = f"A line to or from a model in {named(wood.pieces, most=3)} may run {most} inside it"
    if piece.kind and "see_into" not in piece.given:
        return cited(table, rule, ("terrain", piece.kind))
    return Rule(f"{rule} (this table).")


def assumed_anywhere(table: Table, *keys: str) -> list[Assumption]:
    """Give the assumptions `keys`, and that on woods if the table has any."""
    woods = any(ground.is_wood for ground in grounds_of(table))
    return assumed(table, *keys, *(["depth-seen"] if woods else []))


def assumed_of_arcs(table: Table, positions: Sequence[str]) -> Iterator[Assumption]:
    guesses: dict[tuple[str, str, str], list[str]] = {}
    for position in positions:
        if not is_edge(table, position):
            if table.pack.is_assumed("arcs", position, "width"):
                width = f"{table.pack.arcs[position].width:g}° wide"
                guesses.setdefault(("is", "are", width), []).append(position)
            elif table.pack.is_assumed("arcs", position, "from"):
                apex = f"at the base's {table.pack.arcs[position].apex}"
                guesses.setdefault(("starts", "start", apex), []).append(position)
        elif table.is_assumed(option := spread_option(position)):
            spread = f"by {getattr(table.options, option):g}°"
            guesses.setdefault(("spreads", "spread", spread), []).append(position)
    for (one, many, size), names in guesses.items():
        yield Assumption(
            f"the {listed(names)} {f'arcs {many}' if names[1:] else f'arc {one}'} {size}"
        )
    yield from assumed(table, "arc-shape") if any(is_edge(table, p) for p in positions) else []


def say_position(table: Table, position: str) -> str:
    return f"{position} {'position' if is_edge(table, position) else 'arc'}"


def say_from(table: Table, position: str | None, whose: str = "the") -> str:
    return (
        f"from {whose} {position}"
        if position not in table.pack.arcs
        else f"in {whose} {position} arc"
    )


def _say_eye(table: Table, position: str, owner: str) -> str:
    """Say where a position's own lines start, such as `the frigate's left edge`."""
    if is_edge(table, position):
        return f"{owner}'s {position} edge"
    arc = table.pack.arcs[position]
    if arc.eye == "base":
        return f"{owner}'s base"
    return f"{owner}'s centre" if arc.apex == "centre" else f"the middle of {owner}'s front"
