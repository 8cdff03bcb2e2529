"""The rules of sight and shooting in our words, as the options in force have them."""

from tablejudge.rulings.sources import cited
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table
from tablejudge.visibility.arc_words import say_eye
from tablejudge.visibility.arcs import is_edge
from tablejudge.visibility.blockers import grounds_of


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
