"""Terrain and bases as marks."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from tablejudge.draw import styles
from tablejudge.draw.scene import Figure, Mark, Marker, figure
from tablejudge.draw.styles import Livery, Style
from tablejudge.geometry.core.shapes import Bounds, Point, Shape, heading
from tablejudge.model.pieces import Model, Piece, Terrain
from tablejudge.model.table import Table
from tablejudge.rules.blockers import USUAL_HEIGHT, own_height
from tablejudge.rules.zones import is_held

#: Pixels. A base smaller than this is drawn as a dot this wide.
DOT = 7.0


def liveries(table: Table) -> dict[str, Livery]:
    """Each side's look. Sides go in order of their first models, so a new one changes none."""
    dressed = {}
    for number, side in enumerate(dict.fromkeys(model.side for model in table.models)):
        livery = styles.LIVERIES[number % len(styles.LIVERIES)]
        dressed[side] = livery._replace(base=livery.base.called(side))
    return dressed


def terrain_marks(terrain: Iterable[Terrain]) -> list[Mark]:
    """Hills lie lowest, and what blocks most on top."""
    ordered = sorted(terrain, key=lambda p: (not p.hill, bool(p.blocks_movement), p.blocks_sight))
    return [figure(styles.terrain_style(piece), [piece.outline]) for piece in ordered]


def height_note(table: Table, piece: Piece) -> str:
    """What follows the name of terrain that has a height, or of a model of an unusual one."""
    height = own_height(table, piece) if isinstance(piece, Model) else piece.height
    is_usual = isinstance(piece, Model) and height == USUAL_HEIGHT
    return "" if height is None or is_usual else f" ({height:g} high)"


def named(table: Table, ids: Iterable[str | None]) -> list[Piece]:
    wanted = set(ids)
    every: list[Piece] = [*table.models, *table.terrain]
    return [piece for piece in every if piece.id in wanted]


def is_dot(model: Model, scale: float) -> bool:
    return max(model.base.length, model.base.width) * scale < DOT


def base_marks(models: Iterable[Model], sides: dict[str, Livery], scale: float) -> list[Mark]:
    bases: dict[Style, list[Shape]] = defaultdict(list)
    dots: list[Mark] = []
    for model in models:
        style = sides[model.side].base
        if is_dot(model, scale):
            dots.append(Marker(replace(style, symbol=styles.circle_symbol(DOT / 2)), model.at))
        else:
            bases[style].append(model.shape)
    return [*(figure(style, shapes) for style, shapes in bases.items()), *dots]


def pinned_marks(table: Table, bounds: Bounds) -> list[Mark]:
    """A pin towards the rear of each pinned base, clear of any path that starts at its centre."""
    return [
        Marker(styles.PINNED, on_base(model, -0.25 * model.base.length))
        for model in table.models_near(bounds)
        if is_held(table, model)
    ]


def bow_mark(model: Model, style: Style) -> Figure:
    """A triangle whose tip is at the middle of the front edge."""
    depth = min(0.3 * model.base.width, 0.25 * model.base.length)
    tip = model.base.length / 2
    corners = (on_base(model, tip), *(on_base(model, tip - depth, s) for s in (-depth, depth)))
    return figure(style, [Shape(corners)])


def placed(model: Model, at: Point, facing: float) -> Model:
    return replace(model, at=at, facing=facing)


def on_base(model: Model, ahead: float, right: float = 0.0) -> Point:
    sin, cos = heading(model.facing)
    return model.at[0] + sin * ahead + cos * right, model.at[1] + cos * ahead - sin * right
