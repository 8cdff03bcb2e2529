"""The values that a pack only assumes, as clauses for the rulings that they decide."""

from collections.abc import Iterable, Iterator

from tablejudge.movement.rules.units import members_of
from tablejudge.movement.rules.zones import Zone
from tablejudge.rulings.readings import clause_for
from tablejudge.rulings.words import assumed
from tablejudge.table.options import OPTIONS
from tablejudge.table.pieces import Model, Piece, Terrain
from tablejudge.table.solid import bars_the_way
from tablejudge.table.table import Table


def of_option(table: Table, option: str) -> Iterator[str]:
    if table.is_assumed(option):
        value = getattr(table.options, option)
        is_length = OPTIONS[option].kind == "length"
        yield clause_for(option, table.units.say(value) if is_length else value)


def of_base(table: Table, model: Model) -> Iterator[str]:
    base, say = model.base, table.units.say
    if base.name and table.pack.is_assumed("bases", base.name):
        size = "across" if base.round else f"by {say(base.width)}"
        yield f"the base called {base.name} is {say(base.length)} {size}"


def of_what_it_meets(table: Table, mover: Model, met: Iterable[Piece | Zone]) -> Iterator[str]:
    """`met` is what stops the mover, or what it goes round or crosses."""
    for each in met:
        if isinstance(each, Zone):
            yield from _of_zone(table, each.owner)
        elif isinstance(each, Terrain):
            yield from _of_terrain(table, mover, each)
        elif each.side == mover.side and bars_the_way(table, each, mover):
            yield from of_option(table, "pass_friends")


def _of_zone(table: Table, owner: Model) -> Iterator[str]:
    kind = table.class_of(owner)
    if owner.zone is None and kind.zone is None:
        yield from of_option(table, "zone_radius")
    elif owner.zone is None and kind.zone and table.pack.is_assumed("classes", kind.name, "zone"):
        yield f"the class {kind.name} has a zone of {table.units.say(kind.zone)}"
    yield from of_option(table, "zone_from")
    if owner.moved:
        yield from of_option(table, "moved_keeps_zone")


def _of_terrain(table: Table, mover: Model, piece: Terrain) -> Iterator[str]:
    by_kind = piece.kind and "blocks_movement" not in piece.given
    if by_kind and table.pack.is_assumed("terrain", piece.kind or "", "blocks_movement"):
        does = "stops" if table.stops(piece, mover) else "does not stop"
        yield f"terrain of the kind {piece.kind} {does} it"
    own, name = mover.class_ or "", table.class_of(mover).name
    by_class = not isinstance(piece.blocks_movement, bool)
    if by_class and own != name and table.pack.is_assumed("classes", own):
        yield f"the class {own} counts as {name}"


def of_coherency(table: Table, models: Iterable[Model]) -> Iterator[str]:
    for kind in (table.class_of(model) for model in models if model.coherency is None):
        if kind.coherency is None:
            yield from of_option(table, "coherency")
        elif table.pack.is_assumed("classes", kind.name, "coherency"):
            yield f"coherency is {table.units.say(kind.coherency)} for the class {kind.name}"
    yield from of_option(table, "coherency_from")


def assumed_of_units(table: Table, units: Iterable[str]) -> tuple[str, ...]:
    """The last reason of a ruling on the coherency of `units`."""
    members = (members_of(table, unit) for unit in units)
    return assumed(table, also=(each for unit in members for each in of_coherency(table, unit)))
