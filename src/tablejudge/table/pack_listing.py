"""Every value of a pack, with where it comes from."""

from collections.abc import Iterator
from typing import NamedTuple

from tablejudge.table.option_values import spoken_value
from tablejudge.table.options import OPTIONS, Options
from tablejudge.table.pack import Arc, ModelClass, Origin, Pack, TerrainKind
from tablejudge.table.units import Units

_UNSET = Origin("", "no pack sets it")


class Listed(NamedTuple):
    section: str
    name: str
    value: str
    origin: Origin


def _class(kind: ModelClass, units: Units) -> Iterator[str]:
    yield f"rank {kind.rank:g}"
    for name, length in (("zone", kind.zone), ("coherency", kind.coherency)):
        if length is not None:
            yield f"{name} {units.say(length)}"
    if kind.height is not None:
        yield f"height {kind.height:g}"
    if kind.blocks_sight is not None:
        yield "blocks sight" if kind.blocks_sight else "does not block sight"
    if kind.passable:
        yield "passable"
    if kind.open_to_charges:
        yield "open to charges"
    if kind.terrain_as:
        yield f"as {kind.terrain_as} for terrain"


def _arc(arc: Arc) -> str:
    eye = ", seen from the apex" if arc.eye == "apex" else ""
    return f"{arc.width:g}° wide at {arc.direction:g}°, from the {arc.apex}{eye}"


def _terrain(kind: TerrainKind, units: Units) -> Iterator[str]:
    blocked = {"sight": kind.blocks_sight, "movement": kind.blocks_movement is True}
    stopped = () if isinstance(kind.blocks_movement, bool) else kind.blocks_movement
    if any(blocked.values()) or not stopped:
        yield f"blocks {' and '.join(filter(blocked.get, blocked)) or 'nothing'}"
    if stopped:
        yield f"stops {' and '.join(stopped)}"
    if kind.see_into is not None:
        yield f"seen into {units.say(kind.see_into)}"
    if kind.height is not None:
        yield f"{'a hill of ' if kind.hill else ''}height {kind.height:g}"


def _values(pack: Pack, units: Units) -> Iterator[tuple[str, str, str]]:
    topics = {"sight", *(OPTIONS[name].topic for name in pack.options)}
    for name, option in OPTIONS.items():
        if option.topic in topics:
            value = pack.options.get(name, getattr(Options(), name))
            yield "options", name, spoken_value(name, value, units)
    for name, arc in pack.arcs.items():
        yield "arcs", name, _arc(arc)
    for name, class_ in pack.classes.items():
        own = ", ".join(_class(class_, units))
        yield "classes", name, own if class_.name == name else f"same as {class_.name}"
    for name, orders in pack.orders.items():
        notes = {", may charge": orders.charge, ", the usual": name == pack.usual_orders}
        own = f"{orders.allowance:g} x move" + "".join(filter(notes.get, notes))
        yield "orders", name, own if orders.name == name else f"same as {orders.name}"
    for name, (steps, slowing) in pack.speeds.items():
        as_it_slows = "" if slowing == steps else f", {slowing} as it slows"
        yield "speeds", name, f"{steps} x move{as_it_slows}"
    if pack.speeds:
        yield "turning", "usual_turn", f"{pack.usual_turn:g}°"
    for name, base in pack.bases.items():
        size = f"{base.length:g} mm round" if base.round else f"{base.length:g} x {base.width:g} mm"
        yield "bases", name, size
    for name, reach in pack.weapons.items():
        yield "weapons", name, units.say(reach)
    for name, kind in pack.terrain.items():
        yield "terrain", name, ", ".join(_terrain(kind, units))


def _origin(pack: Pack, section: str, name: str) -> Origin:
    origin = pack.origins.get((section, name), _UNSET)
    if keys := pack.assumed_keys.get((section, name)):
        rest = origin.source and f"; the rest is from {origin.source}"
        return origin._replace(source=f"only `{'`, `'.join(keys)}`{rest}")
    return origin


def list_pack(pack: Pack) -> list[Listed]:
    return [
        Listed(section, name, value, _origin(pack, section, name))
        for section, name, value in _values(pack, pack.units)
    ]
