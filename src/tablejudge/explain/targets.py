"""What a judge says about all the shots of a model, a unit or a side."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from tablejudge.explain.doubts import TOO_CLOSE, how_likely, say_firm, say_remedy, spoken
from tablejudge.explain.findings import (
    NEAR_MISS,
    Detail,
    Doubt,
    Fact,
    Finding,
    Headline,
    Sum,
    counted,
    listed,
    named,
    the,
)
from tablejudge.explain.rolls import (
    edge_of_band,
    explain_cover_of,
    explain_volley,
    no_shooting,
    say_roll,
    say_uncounted,
)
from tablejudge.explain.sight import (
    assumed_anywhere,
    assumed_of_arcs,
    edge_of_range,
    line_rule,
    range_rule,
    say_deciding,
    say_from,
)
from tablejudge.model.pieces import Terrain
from tablejudge.rules.arcs import positions_of
from tablejudge.rules.rolls import Roll, cover_of, roll_for
from tablejudge.rules.shots import Shot
from tablejudge.rules.sight import Visibility, to_hit
from tablejudge.uncertainty.shots import (
    Targets,
    deciding_terrain,
    is_between_arcs,
)

INDIRECT_FIRE = Detail("Indirect fire over blockers is not judged.")


def explain_targets(found: Targets) -> Iterator[Finding]:
    table, shooters, shots = found.table, found.shooters, found.shots
    taken = [shot for shot in shots if shot.can_be_taken]
    unsure = sorted(
        (each for each in found.weighed if not each[1].is_firm), key=lambda e: e[1].share
    )
    in_doubt = {shot.key for shot, _ in unsure}
    yield from _verdict(found, taken, in_doubt)
    yield line_rule(table, *table.pack.positions)
    if len(taken) < len(shots) or shooters[0].weapons is not None:
        yield range_rule(table, shooters[0], found.weapon)
    for number, (shot, sure) in enumerate(unsure):
        at = f"The {shot.position} shot{_by(found, shot)} at {the(shot.target.id)}"
        likely, remedy = f"{at} is {how_likely(shot.verdict, sure.share)}.", say_remedy(sure.remedy)
        yield from [Detail(f"{likely} {remedy}")] if number else [Fact(likely), remedy]
    if found.weighed and not unsure:
        yield say_firm(min(sure.share for _, sure in found.weighed))

    rolls = [roll_for(shot, found.factors) for shot in shots]
    if found.formation is None and taken:
        each = (
            f"{the(shot.target.id)} {say_from(table, shot.position)} "
            f"({', '.join(filter(None, [shot.visibility, say_roll(roll)]))})"
            for shot, roll in zip(shots, rolls, strict=True)
            if shot.can_be_taken
        )
        yield Fact(f"It can shoot at {listed(each, most=3)}.")
    elif taken:
        pairs = zip(shots, rolls, strict=True)
        yield from _shared_modifiers([roll for shot, roll in pairs if shot.can_be_taken])
        if any(cover_of(shot) and shot.target not in found.volley.in_cover for shot in taken):
            yield Sum("A model is exposed unless it has cover from every shooter.")
    yield from map(Sum, say_uncounted(table, (name for roll in rolls for name in roll.uncounted)))
    yield from _rows(found, rolls, in_doubt)
    close: list[Finding] = []
    for shot, roll in zip(shots, rolls, strict=True):
        ending = f"{_by(found, shot)} to {the(shot.target.id)}"
        close += edge_of_range(shot, NEAR_MISS, ending)
        if shot.can_be_taken:
            close += edge_of_band(shot, roll, NEAR_MISS, ending)
            yield from (it for it in explain_cover_of(shot, Detail) if not isinstance(it, Detail))
    # One near miss is always told. A fleet has too many for all of them to be.
    yield from (*close[:1], *map(Doubt, close[1:]))
    yield from _assumed_of(found)
    yield from no_shooting(table, found.volley.shooters)


def _shared_modifiers(rolls: Sequence[Roll]) -> Iterator[Sum]:
    """Give the modifiers that all of a formation's shots have, and name those of only some."""
    counts = Counter(term for roll in rolls for term in roll.modifiers.items())
    for lead, of_all in (("Every shot has", True), ("Some shots have", False)):
        terms = [term for term, count in counts.items() if (count == len(rolls)) == of_all]
        said = (f"{spoken(name)} {value:+d}" for name, value in terms)
        yield from [Sum(f"{lead} {listed(said, most=3)}.")] if terms else []


def say_shooters(found: Targets) -> str:
    if not found.formation:
        return the(found.shooters[0].id)
    return f"the unit {found.formation}" if found.is_unit else f"the {found.formation} side"


def _verdict(
    found: Targets, taken: Sequence[Shot], in_doubt: Collection[object]
) -> Iterator[Finding]:
    table, shots, first = found.table, found.shots, found.shooters[0]
    name = say_shooters(found)
    if not any(positions_of(table, model) for model in found.shooters):
        weapon = f"{found.weapon} weapon" if found.weapon else "weapon"
        why = f"carries no {weapon}" if first.weapons == () else "has a round base, with no arcs"
        yield Headline(f"No shot: {name} {why}.")
    elif in_doubt:
        firm = sum(shot.key not in in_doubt for shot in taken)
        sure = counted(firm, "sure shot") if firm else "no sure shot"
        yield Headline(f"{TOO_CLOSE}: {name} has {sure}, and {len(in_doubt)} in doubt.")
    elif not shots:
        arcs = "arcs" if first.weapons is None else "armed arcs"
        aim = "the target" if found.is_aimed else "an enemy"
        yield Headline(f"No shot: {name} has no clear line to {aim} in any of its {arcs}.")
    elif not taken:
        yield Headline(f"Out of range: no weapon of {name} reaches an enemy that it has a line to.")
    elif found.formation:
        yield from explain_volley(table, name, found.shooters, found.volley)
    else:
        beyond = f", and {len(shots) - len(taken)} more out of range" if taken != shots else ""
        lead = "In range" if taken[0].ranges else "In sight"
        enemies = len({shot.target.id for shot in taken})
        at = f" at {counted(enemies, 'enemy', 'enemies')}" if enemies < len(taken) else ""
        yield Headline(f"{lead}: {name} has {counted(len(taken), 'shot')}{at}{beyond}.")


def _by(found: Targets, shot: Shot) -> str:
    return f" from {the(shot.shooter.id)}" if found.formation else ""


def _rows(found: Targets, rolls: Sequence[Roll], in_doubt: Collection[object]) -> Iterator[Detail]:
    """List a model's shots one by one, and a formation's by shooter and target."""
    pairs: dict[tuple[str, str], dict[str, list[str]]] = {}
    for shot, roll in zip(found.shots, rolls, strict=True):
        said, position = _say_shot(shot, roll, shot.key in in_doubt), str(shot.position)
        if found.formation:
            ways = pairs.setdefault((shot.shooter.id, shot.target.id), {})
            ways.setdefault(said, []).append(position)
        else:
            yield Detail(f"{position.capitalize()}: {the(shot.target.id)}, {said}.")
    for (shooter, target), ways in pairs.items():
        each = "; ".join(f"{said} ({listed(positions)})" for said, positions in ways.items())
        yield Detail(f"From {the(shooter)} to {the(target)}: {each}.")


def _say_shot(shot: Shot, roll: Roll, is_unsure: bool) -> str:
    table, range, limits = shot.table, shot.range or 0.0, (shot.ranges or {}).values()
    at = table.units.say(range, min(limits, key=lambda most: abs(most - range), default=0.0))
    if is_unsure or not shot.can_be_taken:
        return f"{'too close to call' if is_unsure else 'out of range'}, at {at}"
    for_partial = to_hit(shot.visibility, table.options)
    said = [
        shot.visibility,
        "in cover" if cover_of(shot) else None,
        say_roll(roll) or (f"{for_partial:+d} to hit" if for_partial else None),
        f"at {at}",
        f"in range of {listed(shot.weapons)}" if shot.weapons else None,
    ]
    if crossed := [piece for piece, _ in shot.crossed if piece.blocks_sight is not False]:
        said.append(f"across {named(crossed, most=3)}")
    return ", ".join(filter(None, said))


def _assumed_of(found: Targets) -> Iterator[Finding]:
    table = found.table
    deciding: dict[Terrain, dict[Visibility, list[str]]] = {}
    for shooter, shots in zip(found.shooters, found.in_arc, strict=True):
        enemies = [model for model in found.targets if model.side != shooter.side]
        if between := [enemy for enemy in enemies if is_between_arcs(table, shooter, enemy)]:
            lie = "lies" if len(between) == 1 else "lie"
            whose = f" of {the(shooter.id)}'s" if found.formation else ""
            yield Doubt(
                f"The arcs are assumed, and {named(between, most=3)} {lie} between two{whose}."
            )
        for shot in sorted(shots, key=lambda shot: table.number_of(shot.target.id)):
            for piece, other in deciding_terrain(shot) if shot.in_range is not False else ():
                deciding.setdefault(piece, {}).setdefault(other, []).append(shot.target.id)
    for piece, changes in deciding.items():
        (first, whom), *rest = (
            (to, named(dict.fromkeys(ids), most=4)) for to, ids in changes.items()
        )
        others = "".join(f"; {otherwise} for {names}" for otherwise, names in rest)
        yield say_deciding(piece, first, f", for {whom}{others}")
    armed = dict.fromkeys(each for model in found.shooters for each in positions_of(table, model))
    if armed:
        yield INDIRECT_FIRE
        yield from assumed_of_arcs(table, list(armed))
        yield from assumed_anywhere(table, "half-by-area", "range-in-arc")
