"""The keys of a pack file, and how a pack is found and extended."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    Field,
    GetJsonSchemaHandler,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import CoreSchema

from tablejudge.errors import quoted, suggest
from tablejudge.files.documents import Document, FileEntry, read_document
from tablejudge.files.modifiers import checked_modifiers, fold_modifier
from tablejudge.files.table_file import BaseEntry, PackReference, traits_of
from tablejudge.model import limits
from tablejudge.model.options import OPTIONS, options_schema, read_options
from tablejudge.model.pack import (
    POSITIONS,
    Arc,
    Die,
    ModelClass,
    Modifier,
    Orders,
    Origin,
    Pack,
    Speed,
)
from tablejudge.model.pieces import MostTurn, TerrainKind
from tablejudge.model.units import UNITS
from tablejudge.model.validation import (
    LENGTH_SCHEMA,
    Angle,
    Data,
    Entry,
    FileUnits,
    FlagOrNames,
    Millimetres,
    Name,
    Number,
    Text,
    ValidationError,
    check_extent,
    choose,
    entry_for,
    find_name,
    keys_of,
    one_of,
    under,
)

_BUILT_IN = Path(__file__).parents[1] / "packs"
_NO_RULES = Pack("", "", UNITS["mm"], (), {}, (), {}, {}, {}, None, {}, {}, {}, {}, {}, inline="")
_Value = TypeVar("_Value")
_Named = TypeVar("_Named", ModelClass, Orders)
#: A trail lists the files of the packs that led to this one, with None for an inline pack.
_Trail = tuple[Path | None, ...]


class Sourced(Entry):
    """A value of a pack, with where it comes from."""

    source: Text = Field("", description="The text or the report that the value comes from.")
    assumed: FlagOrNames = Field(False, description="It is a guess, or the keys listed are.")
    #: A bare value stands for this key.
    short_for: ClassVar[str | None] = None

    @classmethod
    def expand(cls, data: object) -> object:
        if cls.short_for and not isinstance(data, Mapping):
            return {cls.short_for: data}
        return super().expand(data)

    @model_validator(mode="after")
    def _assumes_its_own_keys(self) -> Self:
        if isinstance(self.assumed, tuple):
            keys = [key.rstrip("_") for key in type(self).model_fields]
            own = [key for key in keys if key not in Sourced.model_fields]
            with under("assumed"):
                self.assumed = tuple(choose(word, own, "key") for word in self.assumed)
        return self

    @classmethod
    def has_short_form(cls) -> bool:
        return cls.short_for is not None or issubclass(cls, BaseEntry)

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core_schema: CoreSchema, handler: GetJsonSchemaHandler, /
    ) -> Data:
        schema = handler(core_schema)
        return {"anyOf": [schema, LENGTH_SCHEMA]} if cls.has_short_form() else schema


class OptionEntry(Sourced):
    short_for = "value"
    value: Any
    other_reading: Millimetres | None = None


class Renamable(Sourced):
    """Something that may be just another name for one of its fellows."""

    same_as: Name | None = Field(None, description="The one that this is another name for.")

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        own = sorted(self.given - {"same_as", "source", "assumed"})
        if self.same_as and own:
            raise ValidationError(
                "another name has no values of its own. Remove this, or same_as.", (own[0],)
            )
        if not self.same_as and self.short_for not in own:
            raise ValidationError(f"{self.short_for!r} is missing. Add it.")
        return self

    def built(self, kind: type["_Named"], name: str) -> "_Named":
        return kind(name=self.same_as or name, **self.values_for(kind))


class ClassEntry(entry_for(ModelClass), Renamable):  # type: ignore[misc]
    short_for: ClassVar[str] = "rank"


class OrdersEntry(entry_for(Orders), Renamable):  # type: ignore[misc]
    short_for: ClassVar[str] = "allowance"


def _few_steps(steps: float) -> float:
    if steps not in range(limits.STEPS + 1):
        raise ValueError(f"expected a whole number from 0 to {limits.STEPS}, not {steps:g}.")
    return steps


_Steps = Annotated[Number, AfterValidator(_few_steps)]


class SpeedEntry(Sourced):
    short_for = "steps"
    steps: _Steps = Field(description="How many times a ship goes its move, straight ahead.")
    slowing: _Steps | None = Field(None, description="Its steps as it slows to this, if others.")

    def built(self) -> Speed:
        return Speed(int(self.steps), int(self.steps if self.slowing is None else self.slowing))


class TurnEntry(Sourced):
    short_for = "value"
    value: MostTurn


def _is_a_wedge(width: float) -> float:
    if not (0 < width <= 180 or width == 360):
        hint = "Make two arcs of it." if 180 < width < 360 else "Change it."
        raise ValueError(
            f"an arc is more than 0° and up to 180° wide, or 360°, not {width:g}°. {hint}"
        )
    return width


class ArcEntry(Sourced):
    """A wedge that is a weapon position on any base."""

    direction: Angle = Field(0.0, description="Of its middle, clockwise from the facing.")
    width: Annotated[Angle, AfterValidator(_is_a_wedge)]
    from_: Annotated[Literal["centre", "front"], one_of("centre", "front")] = Field(
        "centre",
        alias="from",
        description="Its apex: the base's centre, or the middle of its front.",
    )
    eye: Annotated[Literal["base", "apex"], one_of("base", "apex")] = Field(
        "base", description="Whether lines start from the whole base, or from the apex alone."
    )

    def built(self, name: str) -> Arc:
        return Arc(self.direction, self.width, self.from_, self.eye)


class NamedBaseEntry(Sourced, BaseEntry):
    """A base that tables can use by name."""


class WeaponEntry(Sourced):
    short_for = "range"
    range: Millimetres


class KindEntry(Sourced, entry_for(TerrainKind, inherited=keys_of(TerrainKind))):  # type: ignore[misc]
    """A kind of terrain. Unless told, it blocks sight, and movement if not a hill."""


class ModifierEntry(Sourced, entry_for(Modifier, inherited=keys_of(Modifier))):  # type: ignore[misc]
    """One term of the sum. A house rule need give only the keys that it changes."""

    short_for: ClassVar[str] = "value"


class DieEntry(Sourced, entry_for(Die)):  # type: ignore[misc]
    def built(self) -> Die:
        if not 1 <= self.hits_on <= self.sides:
            raise ValidationError(
                "the die has no such face. Lower this, or add sides.", ("hits_on",)
            )
        return Die(self.sides, self.hits_on)


def _sourced_options_schema() -> Data:
    schema = options_schema()
    notes = {"source": {"type": "string"}, "assumed": {"type": "boolean"}}
    for name, value in schema["properties"].items():
        keys = {"value": value, **notes}
        if OPTIONS[name].kind == "length":
            keys["other_reading"] = LENGTH_SCHEMA
        noted = {"type": "object", "properties": keys, "additionalProperties": False}
        schema["properties"][name] = {"description": value["description"], "anyOf": [value, noted]}
    return schema


class PackFile(FileEntry):
    """A game's rules, or house rules that extend them."""

    extends: PackReference = Field(None, description="A built-in pack or a pack file.")
    # This comes before any length, since it says what a bare number means.
    units: FileUnits = Field(default_factory=lambda: UNITS["mm"])
    options: Annotated[dict[str, OptionEntry], WithJsonSchema(_sourced_options_schema())] = Field(
        {}
    )
    name: Name | None = Field(None, description="The file's name if left out.")
    title: Text | None = None
    source: Text = Field("", description="The source of each value that names none.")
    positions: list[Name] | None = Field(None, description="The edges that are weapon positions.")
    arcs: dict[Name, ArcEntry] = Field({})
    classes: dict[Name, ClassEntry] = Field({})
    orders: dict[Name, OrdersEntry] = Field({})
    usual_orders: Name | None = Field(None, description="What a model without orders moves on.")
    speeds: dict[Name, SpeedEntry] = Field({})
    usual_turn: TurnEntry | None = Field(None, description="For a ship with no turn of its own.")
    bases: dict[Name, NamedBaseEntry] = Field({})
    weapons: dict[Name, WeaponEntry] = Field({})
    terrain: dict[Name, KindEntry] = Field({})
    die: DieEntry | None = Field(
        None, description="Leave it out if weapons have their own numbers."
    )
    modifiers: dict[Name, ModifierEntry] = Field({})
    assumptions: dict[Name, Text] = Field({}, description="Clauses that follow 'Assumed: '.")


_Entry = TypeVar("_Entry", bound=Sourced)


@cache
def built_in_packs() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _BUILT_IN.glob("*.yaml")))


def load_pack(reference: str | Mapping[str, object], folder: Path | None = Path()) -> Pack:
    """Load a built-in pack, a pack file or a pack's keys, or raise `BadInput`."""
    with Document(reference).locating("bad-pack"):
        return read_pack(reference, folder)


def read_pack(reference: object, folder: Path | None, trail: _Trail = ()) -> Pack:
    """Read a pack that is a value inside something else. With no `folder`, no file is read."""
    if len(trail) >= limits.PACK_CHAIN:
        problem = f"packs extend one another more than the limit of {limits.PACK_CHAIN} deep."
        raise ValidationError(problem, code="too-large")
    if isinstance(reference, Mapping):
        check_extent(reference)
        return _build(reference, "house-rules", folder, (*trail, None))
    if not isinstance(reference, str):
        raise ValidationError(f"expected a pack's name or file, not {quoted(reference)}.")
    if name := find_name(reference, built_in_packs()):
        return _built_in(name)
    path = None if folder is None else _find_file(reference, folder)
    if path is None:
        nor = "and no file is read here" if folder is None else "nor a file"
        hint = suggest(reference, built_in_packs())
        raise ValidationError(f"{quoted(reference, 120)} is not a built-in pack, {nor}. {hint}")
    if path.resolve() in trail:
        circle = " extends ".join(file.name for file in (*trail, path) if file)
        raise ValidationError(f"the packs form a cycle: {circle}. Remove one of those links.")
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
    """Read the pack in `document`, which is named after its file unless it names itself."""
    with document.locating("bad-pack"):
        return _build(document.data, Path(document.name).stem or "house-rules", folder, trail)


@cache
def _built_in(name: str) -> Pack:
    return replace(_read_file(_BUILT_IN / f"{name}.yaml", ()), inline=name)


def _resolved(section: str, values: dict[str, _Named]) -> dict[str, _Named]:
    """Give each entry that has `same_as` the values of the one that it names."""
    resolved: dict[str, _Named] = {}
    for key in values:
        trail: list[str] = [key]
        with under(section, key, "same_as"):
            while (name := choose(values[trail[-1]].name, values, "name")) != trail[-1]:
                if name in trail:
                    raise ValidationError(
                        f"{' is '.join([*trail, name])}. Give one of them values of its own."
                    )
                trail.append(name)
        resolved[key] = values[name]
    return resolved


def _other_readings(parent: Pack, entries: Mapping[str, OptionEntry]) -> dict[str, float]:
    """Gather the doubtful lengths. A pack that sets one settles it, unless it doubts it anew."""
    lengths = {name: mm for name, mm in parent.other_readings.items() if name not in entries}
    for name, entry in entries.items():
        if entry.other_reading is not None:
            if OPTIONS[name].kind != "length":
                problem = "only a length takes another reading. Remove this."
                raise ValidationError(problem, ("options", name, "other_reading"))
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
                raise ValidationError(f"{quoted(key)} is given twice. Keep one.", (section, word))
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
                raise ValidationError(problem, (section, word, "same_as"))
    orders = _resolved(
        "orders", folded_in("orders", file.orders, lambda key, e: e.built(Orders, key))
    )
    classes = folded_in("classes", file.classes, lambda key, e: e.built(ModelClass, key))
    for key, kind in classes.items():
        with under("classes", key):
            classes[key] = _with_known_names(kind, classes, orders)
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
    pack = Pack(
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
        terrain=folded_in("terrain", file.terrain, lambda _, e: traits_of(e, None, classes)),
        assumptions={k: v for k, v in {**parent.assumptions, **file.assumptions}.items() if v},
        origins=origins,
        assumed_keys=assumed_keys,
        other_readings=_other_readings(parent, option_entries),
        speeds=dict(sorted(speeds.items(), key=lambda each: each[1].steps)),
        usual_turn=file.usual_turn.value if file.usual_turn else parent.usual_turn,
        inline={"name": name, **({"extends": parent.inline} if parent.name else {}), **own_keys},
    )

    def modifier(key: str, entry: ModifierEntry) -> Modifier:
        said = entry.values_for(Modifier)
        found = fold_modifier(said, parent.modifiers.get(key), pack)
        if found.is_for_partial and "value" in said:
            # The option and the modifier are one number, so either may be the one that is changed.
            if options.get("partial_to_hit", found.value) == found.value:
                partial.update(partial_to_hit=found.value)
                origins["options", "partial_to_hit"] = origin_of(entry)
            elif found.by == "partial":
                raise ValidationError(
                    "the option partial_to_hit says otherwise. Remove one of them."
                )
        return found

    partial: dict[str, int] = {}
    modifiers = folded_in("modifiers", file.modifiers, modifier)
    with under("modifiers"):
        modifiers = checked_modifiers(modifiers, file.modifiers)
    with under("die"):
        die = file.die.built() if file.die else parent.die
    origins |= {("die", "die"): origin_of(file.die)} if file.die else {}
    return replace(pack, options={**pack.options, **partial}, modifiers=modifiers, die=die)


def _with_known_names(
    kind: ModelClass, classes: Collection[str], orders: Collection[str]
) -> ModelClass:
    with under("terrain_as"):
        terrain_as = kind.terrain_as and choose(kind.terrain_as, classes, "class")
    with under("cover_beside"):
        beside = tuple(choose(word, classes, "class") for word in kind.cover_beside)
    with under("cover_on"):
        on = tuple(choose(word, orders, "orders") for word in kind.cover_on)
    return kind._replace(terrain_as=terrain_as, cover_beside=beside, cover_on=on)
