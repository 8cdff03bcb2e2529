"""What a judge says about a distance, a gap, a unit's coherency and a barrage."""

import math
from collections.abc import Iterator, Sequence

from tablejudge.explain.findings import (
    CHECK_IT,
    NEAR_MISS,
    Assumption,
    Caveat,
    Detail,
    Doubt,
    Fact,
    Finding,
    Headline,
    Notice,
    Rule,
    assumed,
    cited,
    counted,
    listed,
    named,
    named_units,
    the,
)
from tablejudge.explain.movement import (
    assumed_of_base,
    assumed_of_coherency,
    assumed_of_what_it_meets,
    say_side,
)
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.rules.gaps import End, Gap, Measurement, sides_across
from tablejudge.rules.solids import bars_the_way
from tablejudge.rules.units import Link, coherency_of, has_coherency, under_template
from tablejudge.rules.zones import gives_free_shots

_MOST_BREAKS_TOLD = 8
_CAUGHT_WHEN = {
    "touched": "the template touches any part of its base",
    "centre": "its centre is under the template",
    "half": "at least half of its base is under the template",
}


def _say_end(end: End) -> str:
    return named_units([end.unit]) if end.unit else named(end.pieces) or "that point"


def explain_measure(
    table: Table, found: Measurement, bearing: float | None, error: float | None
) -> Iterator[Finding]:
    width, limit, is_point = found.line.width, found.limit, found.target.point is not None
    say, origin, name = table.units.say, _say_end(found.origin), _say_end(found.target)
    has_unit = bool(found.origin.unit or found.target.unit)
    start, end, *_ = [*(the(piece.id) for piece in found.nearest), name]
    away = f"from {start} to {end}" if has_unit else "away"
    yield Rule(
        "Distance runs between the nearest points of two things"
        f"{', and a unit is measured from its nearest model' * has_unit}. A target is within a "
        "length if any of it is, and wholly within if all of it is. Exactly that far counts "
        "(tablejudge's own rule)."
    )
    if limit is None:
        yield Headline(f"It is {say(width)} from {origin} to {name}.")
        if has_unit:
            touch = ", which touch or overlap" * (width <= TOLERANCE)
            yield Fact(f"That is measured {away}{touch}.")
        elif width <= TOLERANCE:
            yield Fact("They touch or overlap.")
    elif found.verdict == "not-within":
        is_not = "that point is not" if is_point else f"no part of {name} is"
        yield Headline(f"Not within: {is_not} within {say(limit, width)} of {origin}.")
        yield Fact(f"It is {say(width, limit)} {away}: {say(width - limit)} too far.")
    else:
        within = f"is within {say(limit, found.farthest)} of {origin}"
        if found.verdict == "within":
            yield Headline(f"Within: part of {name} {within}, but not all.")
        else:
            yield Headline(f"Wholly within: {'' if is_point else 'all of '}{name} {within}.")
        point = f"the farthest point of {name}" if has_unit else "its farthest point"
        far = "" if is_point else f", and {point} is {say(found.farthest, limit)} away"
        yield Fact(f"It is {say(width, limit)} {away}{far}.")
    if error:
        rank = Caveat if limit is None else Detail
        yield rank(f"Give or take {say(2 * error)}, for errors in measuring.")
    if bearing is not None and found.origin.centre and found.target.centre:
        apart = say(math.dist(found.origin.centre, found.target.centre))
        centre = "That point" if is_point else f"The centre of {name}"
        angle = f"{round(bearing, 1) % 360:g}° clockwise from straight ahead"
        yield Detail(f"{centre} is {apart} from the centre of {origin}, {angle}.")


def explain_passage(table: Table, mover: Model, gap: Gap) -> Iterator[Finding]:
    say, base, name, sides = table.units.say, mover.base, the(mover.id), (gap.one, gap.other)
    between = " and ".join(say_side(side._replace(zone=None)) for side in sides)
    spare, fits, zones = gap.clearance(base), gap.admits(base), [s.zone for s in sides if s.zone]
    must_turn = fits and gap.clearance(base, mover.facing) < 0.0
    if fits:
        lead, by = (
            "Fits, but must turn" if must_turn else "Fits",
            say(spare) if spare else "nothing",
        )
        yield Headline(f"{lead}: {name} passes between {between} with {by} to spare.")
    elif spare:
        yield Headline(
            f"Does not fit: the gap between {between} is {say(-spare)} too narrow for {name}."
        )
    else:
        yield Headline(
            f"Does not fit: {name} cannot pass between {between} without touching a zone."
        )
    which = ("The gap", "The gap beside the zone", "The gap between their zones")[len(zones)]
    needs = say(base.narrowest, gap.width)
    if must_turn:
        needs += (
            f" once turned, but {say(gap.needed_by(base, mover.facing), gap.width)} at this facing"
        )
    yield Fact(f"{which} is {say(gap.width, base.narrowest)}, and the base needs {needs}.")
    yield Rule(
        "A base fits a gap that is at least as wide as the base at its narrowest. A side includes "
        "its zone if that binds the mover. An exact fit passes, unless a zone's edge counts as "
        "inside (tablejudge's own rule)."
    )
    for zone in zones:
        shrunken = f", which is as near as {name} starts" if zone.shrunken else ""
        extends = f"extends {say(zone.radius)}{shrunken}"
        yield Detail(f"The zone of {the(zone.owner.id)} binds {name}, and {extends}.")
    if zones and not fits and gives_free_shots(table):
        yield Detail("These rules let it cross a zone, at the price of a free shot.")
    yield Detail("Only this gap is judged, and not the way to it.")
    pieces = [table.piece(side.id) for side in sides if side.id]
    met = [side.zone or table.piece(side.id) for side in sides if side.id]
    yield from (*assumed_of_what_it_meets(table, mover, met), *assumed_of_base(table, mover))
    for piece in (piece for piece in pieces if not bars_the_way(table, piece, mover)):
        yield Notice(f"Although {name} may pass over {the(piece.id)}, it is taken as a side.")
    if across := sides_across(table, mover, gap):
        yield Notice(f"Also across this gap, and not counted: {listed(map(say_side, across))}.")


def explain_coherency(
    table: Table, models: Sequence[Model], groups: Sequence[Sequence[str]], chain: Sequence[Link]
) -> Iterator[Finding]:
    say, unit, limit = table.units.say, models[0].unit or "", table.options.coherency
    ends = "centres" if table.options.coherency_from == "centre" else "bases"
    breaks = sorted((link for link in chain if not link.holds), key=lambda link: link.excess)
    if not chain:
        yield Headline(f"Coherent: the unit {unit} has only one model.")
    elif len(groups) == 1:
        length, one, other, most = max(chain, key=lambda link: link.excess)
        which = "longest" if all(link.limit == most for link in chain) else "tautest"
        yield Headline(f"Coherent: the {len(models)} models of the unit {unit} form one chain.")
        yield Fact(
            f"Its {which} link, from {the(one.id)} to {the(other.id)}, is {say(length, most)} "
            f"between {ends}; {say(most, length)} is allowed."
        )
    else:
        yield Headline(f"Not coherent: the unit {unit} falls into {len(groups)} groups.")
        yield Detail(f"The groups are {listed(f'({listed(group)})' for group in groups)}.")
    for length, one, other, most in breaks[:_MOST_BREAKS_TOLD]:
        yield Fact(
            f"From {the(one.id)} to {the(other.id)} is {say(length, most)} between {ends}, "
            f"{say(length - most)} more than the {say(most, length)} allowed."
        )
    if chain and abs(max(link.excess for link in chain)) <= NEAR_MISS:
        yield CHECK_IT
    by_class = [model for model in models if model.coherency is None]
    own = {table.class_of(model).name: coherency_of(table, model) for model in by_class}
    own = {name: length for name, length in own.items() if length != limit}
    rule = f"A unit must form one chain, with at most {say(limit)} between {ends}"
    rule += "".join(f", or {say(length)} for the class {name}" for name, length in own.items())
    rule += ", or a model's own length" if len(by_class) < len(models) else ""
    yield cited(table, rule, "coherency", "coherency_from", *(("classes", name) for name in own))
    yield from assumed_of_coherency(table, models) if chain else ()
    if not has_coherency(table, models):
        none = f"The {table.pack.name} rules set no coherency distance."
        yield Notice(f"{none} Set the option `coherency`.")
    if len(sides := sorted({model.side for model in models})) > 1:
        yield Notice(f"The unit {unit} has models of more than one side: {listed(sides)}.")


def explain_barrage(table: Table, side: str, at: Point, doubt: float | None) -> Iterator[Finding]:
    """Explain a barrage. If its centre was searched for, another may do better within `doubt`."""
    units, reading, under = table.units, table.options.under_template, under_template(table, at)
    caught = [model for model in under if model.side == side]
    count = counted(len(caught), "model") if caught else "no model"
    others = f", and {len(under) - len(caught)} of another side" if caught != under else ""
    lead, (x, y) = "The" if doubt is None else "At best the", units.point(at)
    yield Headline(f"{lead} barrage catches {count} of {side}{others}.")
    if under:
        yield Fact(f"It catches {named(sorted(under, key=lambda m: m.side != side), most=5)}.")
    for each in dict.fromkeys(m.side for m in under) if caught != under or under[5:] else ():
        yield Detail(
            f"Of {each}, it catches {named((m for m in under if m.side == each), most=40)}."
        )
    yield Detail(
        f"The {units.say(table.options.template)} template is centred on ({x:.12g}, {y:.12g})."
    )
    if doubt is not None:
        unless = f", unless with less than {units.length(doubt):.2g} {units.name} to spare"
        yield Detail(f"No other centre catches more{unless if doubt else ''}.")
    clause = f"a model is caught when {_CAUGHT_WHEN[reading]}"
    yield cited(table, clause.capitalize(), "under_template")
    if table.is_assumed("under_template"):
        tables = (table.with_overrides(under_template=other) for other in _CAUGHT_WHEN)
        decides = any(under_template(other, at) != under for other in tables)
        yield Doubt(f"It is assumed that {clause}.") if decides else Assumption(clause)
    yield from assumed(table, "half-by-area") if reading == "half" else []
    if not (0.0 <= at[0] <= table.size[0] and 0.0 <= at[1] <= table.size[1]):
        yield Notice("That centre is off the table.")
