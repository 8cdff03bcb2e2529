"""Change, add and remove pieces by their files' keys, under no rule. Each raises `Flaw`."""

from collections.abc import Mapping
from dataclasses import replace

from tablejudge.errors import quoted
from tablejudge.table import limits
from tablejudge.table.flaws import Flaw
from tablejudge.table.pieces import Model, Piece, Terrain
from tablejudge.table.reading import build_model, build_terrain
from tablejudge.table.spelling import find_name
from tablejudge.table.table import Table
from tablejudge.table.table_file import ModelEntry, TapedPlace, TerrainEntry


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
    """A key of None is taken away."""
    merged = dict(table[piece.id])
    merged |= {find_name(str(key), merged) or key: value for key, value in keys.items()}
    changed = read_piece(table, type(piece), merged)
    if changed.id == piece.id and isinstance(changed, Model):
        return table.with_piece(changed)
    if changed.id != piece.id:
        _check_free(table, changed.id)
        table = _with_mentions(table, piece.id, changed.id)
    return _within_limits(table.with_only(changed if p is piece else p for p in table.pieces))


def with_added(table: Table, piece: Piece) -> Table:
    _check_free(table, piece.id)
    return _within_limits(table.with_only([*table.pieces, piece]))


def without(table: Table, piece: Piece) -> Table:
    table = _with_mentions(table, piece.id, None)
    return table.with_only(each for each in table.pieces if each is not piece)


def _with_mentions(table: Table, old: str, new: str | None) -> Table:
    """Tapes and the question follow a piece to its new id, or go with it."""
    tracing, question = table.tracing, table.question
    if tracing:
        tapes = []
        for tape in tracing.tapes:
            one, other = (new if id == old else id for id in tape.between)
            if one and other:
                tapes.append(tape._replace(between=(one, other)))
        tracing = tracing._replace(tapes=tuple(tapes))
    if question and (keys := [key for key in ("model", "target") if question.get(key) == old]):
        question = question | dict.fromkeys(keys, new) if new else None
    return replace(table, tracing=tracing, question=question)


def _check_free(table: Table, id: str) -> None:
    if id in table:
        raise Flaw(f"the id {quoted(id)} is taken. Give each thing its own id.", ("id",))


def _within_limits(table: Table) -> Table:
    """Or it could not be read back once it was saved."""
    corners = sum(len(chain) for piece in table.terrain for chain in piece.outline.chains)
    for what, count, most in (
        ("models", len(table.models), limits.MODELS),
        ("pieces of terrain", len(table.terrain), limits.TERRAIN),
        ("corners", corners, limits.CORNERS),
    ):
        if count > most:
            raise Flaw(f"there would be more {what} than the limit of {most:,}.", code="too-large")
    return table
