"""Why a piece between two models does not block, or why a wood does."""

from collections.abc import Iterator

from tablejudge.rulings.sources import cited
from tablejudge.rulings.words import listed, the
from tablejudge.table.pieces import Model, Terrain
from tablejudge.table.table import Table
from tablejudge.visibility.blockers import depth_between, height_of, is_wood, stance_of, woods_at
from tablejudge.visibility.sight_evidence import SightEvidence


def woods_measured(table: Table, shot: SightEvidence) -> list[Terrain]:
    """The woods that block, or do not, by how far the line runs inside them."""
    woods = {w.id: w for model in (shot.shooter, shot.target) for w in woods_at(table, model)}
    seen_into = (piece for piece, why in shot.crossed if why == "seen-into")
    return [woods[piece.id] for piece in (*shot.blockers, *seen_into) if piece.id in woods]


def say_depth(table: Table, shot: SightEvidence, wood: Terrain) -> str:
    say, most = table.units.say, wood.see_into or 0.0
    depth = depth_between(wood, shot.shooter, shot.target)
    return (
        f"the line runs {say(depth, most)} inside {the(wood.id)}, "
        f"which can be seen into for {say(most, depth)}"
    )


def depth_rule(table: Table, wood: Terrain) -> str:
    most = table.units.say(wood.see_into or 0.0)
    rule = f"A line to or from a model in {the(wood.id)} may run {most} inside it"
    if wood.kind and "see_into" not in wood.given:
        return cited(table, rule, ("terrain", wood.kind))
    return f"{rule}."


def crossing_reasons(table: Table, shot: SightEvidence) -> Iterator[str]:
    """Terrain that never blocks sight needs no word."""
    measured = woods_measured(table, shot)
    for wood in measured:
        lead = "Too deep" if wood in shot.blockers else "Seen into"
        yield f"{lead}: {say_depth(table, shot, wood)}."
    for piece in shot.in_the_way:
        if isinstance(piece, Terrain) and is_wood(piece) and piece not in measured:
            yield f"Neither model is in {the(piece.id)}, which can be seen into but not through."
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
    stance = stance_of(table, model)
    on = f" on {listed(map(the, sorted(stance.hills)))}" if stance.hills else ""
    return f"{the(model.id)} has height {stance.height:g}{on}"
