"""Every value of a pack, with where it comes from."""

from collections.abc import Iterator
from typing import NamedTuple

from tablejudge.table.option_values import spoken_value
from tablejudge.table.options import OPTIONS, Options
from tablejudge.table.pack import Origin, Pack
from tablejudge.table.units import Units

_UNSET = Origin("", "no pack sets it")


class Listed(NamedTuple):
    section: str
    name: str
    value: str
    origin: Origin


def _values(pack: Pack, units: Units) -> Iterator[tuple[str, str, str]]:
    topics = {"sight", *(OPTIONS[name].topic for name in pack.options)}
    for name, option in OPTIONS.items():
        if option.topic in topics:
            value = pack.options.get(name, getattr(Options(), name))
            yield "options", name, spoken_value(name, value, units)
    for name, (rank, zone, *_) in pack.classes.items():
        own_zone = "" if zone is None else f", zone {units.say(zone)}"
        yield "classes", name, f"rank {rank:g}{own_zone}"
    for name, orders in pack.orders.items():
        notes = {", may charge": orders.charge, ", the usual": name == pack.usual_orders}
        yield "orders", name, f"{orders.allowance:g} x move" + "".join(filter(notes.get, notes))
    for name, base in pack.bases.items():
        size = f"{base.length:g} mm round" if base.round else f"{base.length:g} x {base.width:g} mm"
        yield "bases", name, size
    for name, reach in pack.weapons.items():
        yield "weapons", name, units.say(reach)
    for name, kind in pack.terrain.items():
        blocked = [what for what, flag in zip(("sight", "movement"), kind, strict=False) if flag]
        yield "terrain", name, f"blocks {' and '.join(blocked) or 'nothing'}"


def list_pack(pack: Pack) -> list[Listed]:
    return [
        Listed(section, name, value, pack.origins.get((section, name), _UNSET))
        for section, name, value in _values(pack, pack.units)
    ]
