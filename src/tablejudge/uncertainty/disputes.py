"""Other readings: what the verdict would be if one disputed rule were read the other way."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated

from tablejudge.files.packs import built_in_packs, load_pack
from tablejudge.model.annotations import InCases
from tablejudge.model.options import OPTIONS
from tablejudge.model.table import Table
from tablejudge.questions.answers import VerdictName

#: The plain rule of one game. It is no reading of another's, and has none itself.
_OWN_RULE = ("charge_through", "nearest")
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


@dataclass(frozen=True)
class Reading:
    """With `option` set to `value` and all else the same, the ruling is `verdict`."""

    option: Annotated[str, InCases.NAMED]
    value: Annotated[str | bool, InCases.NAMED]
    verdict: VerdictName


def other_values(table: Table, option: str) -> list[str | bool]:
    """The readings of an option that are not in force. A length is written with its unit."""
    now, pack = getattr(table.options, option), table.pack
    if option in pack.other_readings:
        lengths = float(pack.options[option]), pack.other_readings[option]
        return [f"{pack.units.length(mm):.10g} {pack.units.name}" for mm in lengths if mm != now]
    if not OPTIONS[option].reading or (option, now) == _OWN_RULE:
        return []
    return [v for v in OPTIONS[option].choices if v != now and (option, v) != _OWN_RULE]


def clause_for(option: str, value: str | bool) -> str:
    if OPTIONS[option].kind == "length":
        return f"{option.replace('_', ' ')} is {value}"
    return _CLAUSES[option, value]


def other_readings(
    table: Table, options: Iterable[str], verdict: str, judge: Callable[[Table], VerdictName]
) -> tuple[Reading, ...]:
    """Each single change to one of `options` under which `judge` departs from `verdict`."""
    tried = (
        Reading(option, value, judge(table.with_options({option: value})))
        for option in options
        for value in other_values(table, option)
    )
    return tuple(reading for reading in tried if reading.verdict != verdict)


def readings_together(
    table: Table, options: Iterable[str], verdict: str, judge: Callable[[Table], VerdictName]
) -> tuple[Reading, ...]:
    """Find the fewest changes to two or more `options` that depart from `verdict` together."""
    changes = [(option, value) for option in options for value in other_values(table, option)]
    for count in range(2, len(changes) + 1):
        for chosen in combinations(changes, count):
            if (found := judge(table.with_options(dict(chosen)))) != verdict:
                return tuple(Reading(option, value, found) for option, value in chosen)
    return ()


def say_together(table: Table, together: tuple[Reading, ...]) -> str:
    """Say what several readings make of a ruling, and which built-in pack has them all."""
    clauses = " and ".join(clause_for(each.option, each.value) for each in together)
    mine = {table.pack.name, *table.pack.ancestors}
    packs = (
        f", as {pack.name} does"
        for pack in map(load_pack, built_in_packs())
        if mine & {pack.name, *pack.ancestors}
        and all(pack.options.get(each.option) == each.value for each in together)
    )
    return f"It is {together[0].verdict} if you play that {clauses}{next(packs, '')}."


def say_readings(verdict: str, readings: tuple[Reading, ...]) -> str:
    if not readings:
        return "No other reading of the rules changes this."
    others = [
        f"{r.verdict} if {clause_for(r.option, r.value)} ({r.option}: {str(r.value).lower()})"
        for r in readings
    ]
    return "; ".join([f"{verdict.capitalize()} by the rules in force", *others]) + "."


def say_other_way(reading: Reading) -> str:
    """One reading, for the short form."""
    return f"It is {reading.verdict} if you play that {clause_for(reading.option, reading.value)}."
