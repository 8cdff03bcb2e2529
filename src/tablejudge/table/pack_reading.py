"""Find a rule pack, and fold in the packs that it extends."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from tablejudge.errors import quoted, suggest
from tablejudge.table import limits
from tablejudge.table.document import Document, check_extent, read_document
from tablejudge.table.flaws import Flaw, under
from tablejudge.table.option_values import read_options
from tablejudge.table.options import OPTIONS
from tablejudge.table.pack import POSITIONS, ModelClass, Orders, Origin, Pack
from tablejudge.table.pack_file import OptionEntry, PackFile, Sourced
from tablejudge.table.spelling import choose, find_name
from tablejudge.table.units import UNITS

_BUILT_IN = Path(__file__).with_name("packs")
_NO_RULES = Pack("", "", UNITS["mm"], (), {}, (), {}, {}, {}, None, {}, {}, {}, {}, {}, inline="")
_Entry = TypeVar("_Entry", bound=Sourced)
_Value = TypeVar("_Value")
_Named = TypeVar("_Named", ModelClass, Orders)
#: The packs that led to this one: each file, or None for a pack written inside another file.
_Trail = tuple[Path | None, ...]


@cache
def built_in_packs() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _BUILT_IN.glob("*.yaml")))


def load_pack(reference: str | Mapping[str, object], folder: Path | None = Path()) -> Pack:
    """A built-in pack, a pack file, or a pack's keys. Raises `BadInput`."""
    with Document(reference).blamed("bad-pack"):
        return read_pack(reference, folder)


def read_pack(reference: object, folder: Path | None, trail: _Trail = ()) -> Pack:
    """As `load_pack`, for a value inside something else. With no `folder`, no file is read."""
    if len(trail) >= limits.PACK_CHAIN:
        problem = f"packs extend one another more than the limit of {limits.PACK_CHAIN} deep."
        raise Flaw(problem, code="too-large")
    if isinstance(reference, Mapping):
        check_extent(reference)
        return _build(reference, "house-rules", folder, (*trail, None))
    if not isinstance(reference, str):
        raise Flaw(f"expected a pack's name or file, not {quoted(reference)}.")
    if name := find_name(reference, built_in_packs()):
        return _built_in(name)
    path = None if folder is None else _find_file(reference, folder)
    if path is None:
        nor = "and no file is read here" if folder is None else "nor a file"
        mend = suggest(reference, built_in_packs())
        raise Flaw(f"{quoted(reference, 120)} is not a built-in pack, {nor}. {mend}")
    if path.resolve() in trail:
        circle = " extends ".join(file.name for file in (*trail, path) if file)
        raise Flaw(f"the packs form a cycle: {circle}. Remove one of those links.")
    return replace(_read_file(path, trail), path=path.resolve())


def _find_file(reference: str, folder: Path) -> Path | None:
    # A file written on Windows names its pack with backslashes.
    for spelling in (reference, reference.replace("\\", "/")):
        try:
            if (path := folder / spelling).is_file():
                return path
        except (OSError, ValueError):
            continue
    return None


def _read_file(path: Path, trail: _Trail) -> Pack:
    return open_pack(read_document(path, "bad-pack"), path.parent, (*trail, path.resolve()))


def open_pack(document: Document, folder: Path | None, trail: _Trail = ()) -> Pack:
    """The pack in `document`, named after its file unless it names itself."""
    with document.blamed("bad-pack"):
        return _build(document.data, Path(document.name).stem or "house-rules", folder, trail)


@cache
def _built_in(name: str) -> Pack:
    return replace(_read_file(_BUILT_IN / f"{name}.yaml", ()), inline=name)


def _resolved(section: str, values: dict[str, _Named]) -> dict[str, _Named]:
    """Each other name gets the values of the one that it names."""
    resolved: dict[str, _Named] = {}
    for key in values:
        trail: list[str] = [key]
        with under(section, key, "same_as"):
            while (name := choose(values[trail[-1]].name, values, "name")) != trail[-1]:
                if name in trail:
                    raise Flaw(
                        f"{' is '.join([*trail, name])}. Give one of them values of its own."
                    )
                trail.append(name)
        resolved[key] = values[name]
    return resolved


def _other_readings(parent: Pack, entries: Mapping[str, OptionEntry]) -> dict[str, float]:
    """A pack that sets an option settles it, unless it gives another reading of its own."""
    lengths = {name: mm for name, mm in parent.other_readings.items() if name not in entries}
    for name, entry in entries.items():
        if entry.other_reading is not None:
            if OPTIONS[name].kind != "length":
                problem = "only a length takes another reading. Remove this."
                raise Flaw(problem, ("options", name, "other_reading"))
            lengths[name] = entry.other_reading
    return lengths


def _build(data: Any, name: str, folder: Path | None, trail: _Trail) -> Pack:
    file = PackFile.read(data)
    name = file.name or name
    with under("extends"):
        parent = _NO_RULES if file.extends is None else read_pack(file.extends, folder, trail)
    origins, assumed_keys = dict(parent.origins), dict(parent.assumed_keys)

    def origin_of(entry: Sourced) -> Origin:
        source = entry.source or ("" if entry.assumed is True else file.source)
        return Origin(name, source, bool(entry.assumed))

    def folded_in(
        section: str, entries: Mapping[str, _Entry], value_of: Callable[[str, _Entry], _Value]
    ) -> dict[str, _Value]:
        values = dict(getattr(parent, section))
        own: set[str] = set()
        for word, entry in entries.items():
            key = find_name(word, values) or word
            if key in own:
                raise Flaw(f"{quoted(key)} is given twice. Keep one.", (section, word))
            own.add(key)
            with under(section, word):
                values[key] = value_of(key, entry)
            origins[section, key] = origin_of(entry)
            assumed_keys.pop((section, key), None)
            if entry.assumed and isinstance(entry.assumed, tuple):
                assumed_keys[section, key] = entry.assumed
        return values

    with under("options"):
        options = read_options({word: e.value for word, e in file.options.items()}, file.units)
    option_entries = dict(zip(options, file.options.values(), strict=True))
    for section, entries in (("classes", file.classes), ("orders", file.orders)):
        for word, entry in entries.items():
            if entry.same_as and find_name(entry.same_as, [word]):
                problem = f"{word} is {word}. Name another, or give it values of its own."
                raise Flaw(problem, (section, word, "same_as"))
    orders = _resolved("orders", folded_in("orders", file.orders, lambda key, e: e.built(key)))
    classes = folded_in("classes", file.classes, lambda key, e: e.built(key))
    for key, kind in classes.items():
        if kind.terrain_as:
            with under("classes", key, "terrain_as"):
                classes[key] = kind._replace(terrain_as=choose(kind.terrain_as, classes, "class"))
    classes = _resolved("classes", classes)
    with under("usual_orders"):
        usual = file.usual_orders and choose(file.usual_orders, orders, "orders")
    with under("positions"):
        named = {choose(word, POSITIONS, "position") for word in file.positions or ()}
    positions = tuple(position for position in POSITIONS if position in named)
    speeds = folded_in("speeds", file.speeds, lambda _, e: e.built())
    if file.usual_turn:
        origins["turning", "usual_turn"] = origin_of(file.usual_turn)
    own_keys = {k: v for k, v in data.items() if not find_name(k, ("name", "extends"))}
    return Pack(
        name=name,
        title=file.title or name,
        units=file.units if "units" in file.given else parent.units,
        ancestors=(parent.name, *parent.ancestors) if parent.name else (),
        options=folded_in("options", option_entries, lambda key, _: options[key]),
        edges=parent.edges if file.positions is None else positions,
        arcs=folded_in("arcs", file.arcs, lambda key, e: e.built(key)),
        classes=classes,
        orders=orders,
        usual_orders=usual or parent.usual_orders or next(iter(orders), None),
        bases=folded_in("bases", file.bases, lambda key, e: replace(e.base, name=key)),
        weapons=folded_in("weapons", file.weapons, lambda _, e: e.range),
        terrain=folded_in("terrain", file.terrain, lambda _, e: e.over(None, classes)),
        assumptions={k: v for k, v in {**parent.assumptions, **file.assumptions}.items() if v},
        origins=origins,
        assumed_keys=assumed_keys,
        other_readings=_other_readings(parent, option_entries),
        speeds=dict(sorted(speeds.items(), key=lambda each: each[1].steps)),
        usual_turn=file.usual_turn.value if file.usual_turn else parent.usual_turn,
        inline={"name": name, **({"extends": parent.inline} if parent.name else {}), **own_keys},
    )
