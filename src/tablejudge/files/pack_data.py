"""A pack's values as plain data for programs, and the listing that is made from them."""

import json
import os
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, get_args

from tablejudge.files.packs import built_in_packs, load_pack
from tablejudge.model.options import OPTIONS, Options, OptionValue, spoken_value, written_value
from tablejudge.model.pack import Origin, Pack
from tablejudge.model.pieces import Base
from tablejudge.model.table import Table
from tablejudge.model.units import UNITS, Units, written
from tablejudge.model.validation import Data, Millimetres, keys_of, to_keys

#: Each of these is a field of `Pack` that maps names to values.
_SECTIONS = ("arcs", "classes", "orders", "speeds", "bases", "weapons", "terrain", "modifiers")
#: A pack's file has other names for these fields.
_KEYS = {"apex": "from"}
_UNSET = Origin("", "no pack sets it")
_OVERRIDDEN = Origin("", "an option set for this table")


def pack(rules: str | os.PathLike[str] | Mapping[str, object] | Table) -> Data:
    """Give the values of a built-in pack, a pack file, a pack's keys or a table's pack.

    Lengths are in the pack's units. For a table they are in its own, and its options are in force.

    >>> import tablejudge
    >>> armada = tablejudge.pack("armada")
    >>> armada["units"], armada["weapons"]["heavy"], armada["speeds"]["battle"]["steps"]
    ('in', 20, 2)
    >>> armada["sources"]["options"]["end_spread"]["assumed"]
    True
    """
    if isinstance(rules, Table):
        return pack_data(rules.pack, rules.units, dict(rules.overrides))
    found = load_pack(os.fspath(rules) if isinstance(rules, os.PathLike) else rules)
    return pack_data(found, found.units)


def pack_titles() -> dict[str, str]:
    return {name: load_pack(name).title for name in built_in_packs()}


def pack_data(pack: Pack, units: Units, overrides: Mapping[str, OptionValue] = {}) -> Data:
    sections = _sections(pack, overrides)
    values = {
        section: {name: _plain(section, name, each, units) for name, each in entries.items()}
        for section, entries in sections.items()
    }
    sources: Data = {section: {} for section in sections}
    for section, entries in sections.items():
        for name in entries:
            is_own = section == "options" and name in overrides
            origin = _OVERRIDDEN if is_own else pack.origins.get((section, name), _UNSET)
            keys = pack.assumed_keys.get((section, name), ())
            sources[section][name] = {**origin._asdict(), "assumed_keys": keys}
    data = {
        "name": pack.name,
        "title": pack.title,
        "extends": pack.ancestors,
        "units": units.name,
        "positions": pack.positions,
        "usual_orders": pack.usual_orders,
        "usual_turn": written(pack.usual_turn),
        "die": values["die"].get("die"),
        "sizes": pack.sizes,
        "factors": pack.factors,
        **{section: values[section] for section in ("options", *_SECTIONS)},
        "assumptions": dict(pack.assumptions),
        "sources": {
            "usual_turn": sources.pop("turning").get("usual_turn"),
            "die": sources.pop("die").get("die"),
            **sources,
        },
    }
    # The round trip makes lists of tuples, and leaves nothing shared with the pack.
    return dict(json.loads(json.dumps(data)))


def _sections(pack: Pack, overrides: Mapping[str, OptionValue]) -> dict[str, Mapping[str, Any]]:
    """Gather every value by section and name, as the pack keeps their origins."""
    options: Data = {name: getattr(Options, name) for name in OPTIONS}
    options |= {**pack.options, **overrides}
    return {
        "options": options,
        **{section: getattr(pack, section) for section in _SECTIONS},
        "modifiers": {
            name: each._replace(value=options["partial_to_hit"]) if each.by == "partial" else each
            for name, each in pack.modifiers.items()
        },
        "die": {"die": pack.die} if pack.die else {},
        "turning": {"usual_turn": pack.usual_turn} if pack.speeds else {},
    }


def _plain(section: str, name: str, value: Any, units: Units) -> Any:
    if section == "options":
        return written_value(name, value, units)
    if isinstance(value, int | float):
        return units.write(value) if section == "weapons" else written(value)
    if isinstance(value, Base):
        return value.to_dict(units)
    kind: type = type(value)
    keys = dict.fromkeys(key.name for key in keys_of(kind)) | to_keys(value, units)
    own_name = {"name": value.name} if hasattr(value, "name") else {}
    return own_name | {_KEYS.get(key, key): each for key, each in keys.items()}


class Listed(NamedTuple):
    section: str
    name: str
    value: str
    origin: Origin


def list_pack(pack: Pack) -> list[Listed]:
    """List every value, but for the options of topics on which the pack is silent."""
    topics = {"sight", *(OPTIONS[name].topic for name in pack.options)}
    return [
        Listed(section, name, _spoken(section, name, value, pack), _origin(pack, section, name))
        for section, entries in _sections(pack, {}).items()
        for name, value in entries.items()
        if section != "options" or OPTIONS[name].topic in topics
    ]


def _spoken(section: str, name: str, value: Any, pack: Pack) -> str:
    if section == "options":
        return spoken_value(name, value, pack.units)
    if isinstance(value, int | float):
        return pack.units.say(value) if section == "weapons" else f"{value:g}°"
    if isinstance(value, Base):
        return ", ".join(f"{key}: {mm:g} mm" for key, mm in value.to_dict(UNITS["mm"]).items())
    if getattr(value, "name", name) != name:
        return f"same as {value.name}"
    is_usual = (section, name) == ("orders", pack.usual_orders)
    return ", ".join(_keys_worth_listing(value, pack.units)) + " (the usual)" * is_usual


def _keys_worth_listing(entry: object, units: Units) -> Iterator[str]:
    """Write keys as a file would, but for those that are off or empty by default."""
    kind: type = type(entry)
    for key in keys_of(kind):
        if (value := getattr(entry, key.field)) or value != key.default:
            is_length = key.written in get_args(Millimetres)
            text = units.say(value) if is_length else _as_typed(value)
            yield f"{_KEYS.get(key.name, key.name)}: {text}"


def _as_typed(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{key}: {_as_typed(each)}' for key, each in value.items())}}}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_as_typed, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else str(value)


def _origin(pack: Pack, section: str, name: str) -> Origin:
    origin = pack.origins.get((section, name), _UNSET)
    if keys := pack.assumed_keys.get((section, name)):
        rest = origin.source and f"; the rest is from {origin.source}"
        return origin._replace(source=f"only `{'`, `'.join(keys)}`{rest}")
    return origin
