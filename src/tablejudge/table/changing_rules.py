"""Put a position under another pack."""

from dataclasses import replace

from tablejudge.errors import quoted
from tablejudge.table.flaws import Flaw
from tablejudge.table.pack import Pack
from tablejudge.table.pieces import Model, Terrain
from tablejudge.table.table import Table


def under_pack(table: Table, pack: Pack) -> Table:
    """`table` with its named bases and kinds of terrain as `pack` has them.

    One that `pack` lacks stays as it is, without the name. A class, orders or weapon that it
    lacks cannot be guessed at, and raises `Flaw`.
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
    ):
        if name and known and name not in known:
            raise Flaw(f"{model.id} has the {what} {quoted(name)}, which {pack.name} lacks.")
    for position, name, range in model.weapons or ():
        if position not in pack.positions or (range is None and name not in pack.weapons):
            weapon = f"the weapon {quoted(name)} at its {position} position"
            raise Flaw(f"{model.id} has {weapon}, which {pack.name} lacks.")
    if model.base.name is None:
        return model
    base = pack.bases.get(model.base.name) or replace(model.base, name=None)
    return model if base == model.base else replace(model, base=base)


def _terrain(piece: Terrain, pack: Pack) -> Terrain:
    kind = pack.terrain.get(piece.kind or "")
    if kind is None:
        piece = replace(piece, kind=None)
    else:
        flags = {flag: value for flag, value in kind._asdict().items() if flag not in piece.given}
        piece = replace(piece, **flags)
    for name in () if isinstance(piece.blocks_movement, bool) else piece.blocks_movement:
        if name not in pack.classes:
            raise Flaw(f"{piece.id} stops the class {quoted(name)}, which {pack.name} lacks.")
    return piece
