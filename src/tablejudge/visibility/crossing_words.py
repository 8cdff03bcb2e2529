"""Why a piece between two models does not block, or why a wood does."""

from collections.abc import Iterator

from tablejudge.rulings.sources import cited
from tablejudge.rulings.words import listed, the
from tablejudge.table.features import Feature, features_of
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table
from tablejudge.visibility.blockers import (
    depth_between,
    height_of,
    hills_under,
    is_seen_into,
    woods_at,
)
from tablejudge.visibility.sight_evidence import SightEvidence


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
