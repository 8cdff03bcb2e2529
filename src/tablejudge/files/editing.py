"""Change a table and its pieces by their files' keys, under no rule of the game."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from tablejudge.errors import quoted
from tablejudge.files.table_file import ModelEntry, TapedPlace, TerrainEntry
from tablejudge.files.tables import build_model, build_table, build_terrain
from tablejudge.model import limits
from tablejudge.model.options import OPTIONS
from tablejudge.model.pack import Pack
from tablejudge.model.pieces import BY_CLASS, Model, Piece, Terrain
from tablejudge.model.table import Table, self_contained
from tablejudge.model.tracing import Tape
from tablejudge.model.validation import Entry, FileUnits, ValidationError, choose, find_name, under

OWN_KEYS = ("options", "rules", "title", "size", "wind", "units", "tracing", "tapes")
_HOLD_LENGTHS = {"to", "at", "path", "within", "step", "slack", "moves", "actions", "options"}


def read_piece(table: Table, kind: type[Piece], keys: object) -> Piece:
    if kind is Terrain:
        piece: Piece = build_terrain(TerrainEntry.read(keys, table.units), table.pack, table.units)
    else:
        entry = ModelEntry.read(keys, table.units)
        others = table.models if isinstance(entry.at, TapedPlace) else ()
        piece = build_model(entry, table.pack, {m.id: m for m in others if m.id != entry.id})
    if table.tracing:
        table.tracing.points(piece.marks)
    return piece


def with_keys(table: Table, piece: Piece, keys: Mapping[str, object]) -> Table:
    """Change some keys of a piece. A key that is set to None is taken away."""
    merged = dict(table[piece.id])
    merged |= {find_name(str(key), merged) or key: value for key, value in keys.items()}
    if find_name("base", keys) and not find_name("nominal", keys):
        merged.pop("nominal", None)  # A size that the player states is no guess.
    changed = read_piece(table, type(piece), merged)
    if changed.id == piece.id and isinstance(changed, Model):
        after = table.with_piece(changed)
        return after if changed.side == table.model(piece.id).side else _in_colours(after, table)
    if changed.id != piece.id:
        _check_free(table, changed.id)
        table = _with_mentions(table, piece.id, changed.id)
    after = table.with_only(changed if p is piece else p for p in table.pieces)
    return _in_colours(_within_limits(after), table)


def with_added(table: Table, piece: Piece) -> Table:
    _check_free(table, piece.id)
    return _in_colours(_within_limits(table.with_only([*table.pieces, piece])), table)


def without(table: Table, piece: Piece) -> Table:
    table = _with_mentions(table, piece.id, None)
    return _in_colours(table.with_only(each for each in table.pieces if each is not piece), table)


def _in_colours(after: Table, before: Table) -> Table:
    """State the sides' colours, if an edit would otherwise change one."""
    old = before.colours
    if all(old.get(side, colour) == colour for side, colour in after.colours.items()):
        return after
    return replace(after, stated_colours=tuple((dict(after.stated_colours) | old).items()))


def with_own_keys(table: Table, keys: Mapping[str, object]) -> Table:
    """Change the table's own keys. Bare lengths are in the units that it ends with."""
    wanted = {}
    for key, value in keys.items():
        with under(str(key)):
            wanted[choose(key, OWN_KEYS, "key of a table")] = value
    for key in ("rules", "size"):
        if wanted.get(key, True) is None:
            raise ValidationError(f"a table cannot do without its {key}. Give another.", (key,))
    if "units" in wanted:
        table = _in_units(table, wanted.pop("units"))
    plain = self_contained(table)
    if isinstance(options := wanted.get("options"), Mapping):
        merged = plain.get("options", {})
        for name, value in options.items():
            with under("options", str(name)):
                merged[choose(name, OPTIONS, "option")] = value
        wanted["options"] = {name: value for name, value in merged.items() if value is not None}
    plain = {key: value for key, value in (plain | wanted).items() if value not in (None, {})}
    built = build_table(plain, None, table.text)
    if "rules" in wanted:
        return built
    # Whatever was not named keeps its last digit.
    fields = ("overrides" if key == "options" else key for key in wanted)
    return replace(table, given=built.given, **{name: getattr(built, name) for name in fields})


class _InUnits(Entry):
    units: FileUnits


def _in_units(table: Table, name: object) -> Table:
    units = _InUnits.read({"units": name or "mm"}).units
    # The question that a table opens on may have bare lengths.
    is_void = units != table.units and _HOLD_LENGTHS & (table.question or {}).keys()
    return replace(table, units=units, question=None if is_void else table.question)


def _with_mentions(table: Table, old: str, new: str | None) -> Table:
    """Make tapes and the question follow a piece to its new id, or go with it."""

    def followed(tapes: Sequence[Tape]) -> tuple[Tape, ...]:
        ends = ([new if id == old else id for id in tape.between] for tape in tapes)
        pairs = zip(ends, tapes, strict=True)
        return tuple(Tape((one, other), tape.gap) for (one, other), tape in pairs if one and other)

    tracing = table.tracing and table.tracing._replace(tapes=followed(table.tracing.tapes))
    question = table.question
    if question and (keys := [key for key in ("model", "target") if question.get(key) == old]):
        question = question | dict.fromkeys(keys, new) if new else None
    return replace(table, tracing=tracing, tapes=followed(table.tapes), question=question)


def _check_free(table: Table, id: str) -> None:
    if id in table:
        raise ValidationError(f"the id {quoted(id)} is taken. Give each thing its own id.", ("id",))


def _within_limits(table: Table) -> Table:
    """Refuse a table that is too large to be read back once it is saved."""
    corners = sum(len(chain) for piece in table.terrain for chain in piece.outline.chains)
    for what, count, most in (
        ("models", len(table.models), limits.MODELS),
        ("pieces of terrain", len(table.terrain), limits.TERRAIN),
        ("corners", corners, limits.CORNERS),
    ):
        if count > most:
            raise ValidationError(
                f"there would be more {what} than the limit of {most:,}.", code="too-large"
            )
    return table


def under_pack(table: Table, pack: Pack) -> Table:
    """Give a table's named bases and kinds of terrain the values that `pack` has for them.

    One that `pack` lacks stays as it is, without the name. A class, orders or weapon that it
    lacks cannot be guessed at, and raises `ValidationError`.
    """
    return replace(
        table,
        pack=pack,
        models=tuple(_model(model, pack) for model in table.models),
        terrain=tuple(_terrain(piece, pack) for piece in table.terrain),
        text="",
    )


def _model(model: Model, pack: Pack) -> Model:
    for what, name, known in (
        ("class", model.class_, pack.classes),
        ("orders", model.orders, pack.orders),
        ("size", model.size, pack.sizes),
    ):
        if name and known and name not in known:
            raise ValidationError(
                f"{model.id} has the {what} {quoted(name)}, which {pack.name} lacks."
            )
    for position, name, range in model.weapons or ():
        if position not in pack.positions or (range is None and name not in pack.weapons):
            weapon = f"the weapon {quoted(name)} at its {position} position"
            raise ValidationError(f"{model.id} has {weapon}, which {pack.name} lacks.")
    if model.base.name is None:
        return model
    base = pack.bases.get(model.base.name) or replace(model.base, name=None)
    return model if base == model.base else replace(model, base=base)


def _terrain(piece: Terrain, pack: Pack) -> Terrain:
    kind = pack.terrain.get(piece.kind or "")
    if kind is None:
        piece = replace(piece, kind=None)
    else:
        flags = {flag: value for flag, value in vars(kind).items() if flag not in piece.given}
        piece = replace(piece, **flags)
    lists = (trait for key in BY_CLASS if isinstance(trait := getattr(piece, key), tuple))
    for name in chain.from_iterable(lists):
        if name not in pack.classes:
            raise ValidationError(
                f"{piece.id} names the class {quoted(name)}, which {pack.name} lacks."
            )
    return piece
