"""Jobs that help the page set up a table: what there is to choose from, and changes of units."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tablejudge import draw
from tablejudge.examples import example, example_files
from tablejudge.files.packs import built_in_packs, load_pack
from tablejudge.model.entries import Entry, FileUnits
from tablejudge.model.options import OPTIONS, Options, written_value
from tablejudge.model.pack import Pack
from tablejudge.model.units import UNITS, Units, tidy
from tablejudge.model.validation import Data
from tablejudge.model.writing import base_to_plain, traits_to_dict
from tablejudge.web.bodies import load_table, read_request
from tablejudge.web.jobs import Reply, json_reply


class _PackRequest(Entry):
    rules: Any
    units: FileUnits = UNITS["mm"]


class _TableRequest(Entry):
    table: Any
    units: FileUnits | None = None


def starting_point(opened: Mapping[str, object] | None) -> Reply:
    """What the page needs first. `opened` is the table named on the command line."""
    examples = [
        {"name": name, "title": table.title or name, "rules": table.pack.name}
        for name, table in ((name, example(name)) for name in example_files())
    ]
    packs = [{"name": name, "title": load_pack(name).title} for name in built_in_packs()]
    start = {"opened": opened, "examples": examples, "packs": packs, "theme": draw.theme()}
    return json_reply(start)


def normalise_table(body: bytes) -> Reply:
    request = read_request(body, _TableRequest)
    table = load_table(request.table)
    table = replace(table, units=request.units or table.units)
    return json_reply({"table": table.to_dict(), "warnings": table.warnings})


def describe_pack(body: bytes) -> Reply:
    request = read_request(body, _PackRequest)
    pack, units = load_pack(request.rules, None), request.units

    def length(mm: float | None) -> float | None:
        return None if mm is None else tidy(units.length(mm))

    description = {
        "name": pack.name,
        "title": pack.title,
        "units": units.name,
        "positions": pack.positions,
        "arcs": {name: arc._asdict() for name, arc in pack.arcs.items()},
        "usual_orders": pack.usual_orders,
        "options": [_describe_option(name, pack, units) for name in OPTIONS],
        "bases": {name: base_to_plain(base, units) for name, base in pack.bases.items()},
        "classes": {
            name: {
                "rank": kind.rank,
                "zone": length(kind.zone),
                "name": kind.name,
                "height": kind.height,
                "terrain_as": kind.terrain_as,
            }
            for name, kind in pack.classes.items()
        },
        "orders": {name: orders._asdict() for name, orders in pack.orders.items()},
        "speeds": {name: speed._asdict() for name, speed in pack.speeds.items()},
        "usual_turn": pack.usual_turn,
        "weapons": {name: length(reach) for name, reach in pack.weapons.items()},
        "terrain": {name: traits_to_dict(kind, units) for name, kind in pack.terrain.items()},
        "assumptions": dict(pack.assumptions),
    }
    return json_reply(description)


def _describe_option(name: str, pack: Pack, units: Units) -> Data:
    value = pack.options.get(name, getattr(Options, name))
    origin = pack.origins.get(("options", name))
    return {
        "name": name,
        **OPTIONS[name]._asdict(),
        "value": written_value(name, value, units),
        "assumed": pack.is_assumed("options", name),
        "source": origin.source if origin else "",
    }
