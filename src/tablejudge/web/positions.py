"""What the page is told about a position, so that it holds no rule and parses no length."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

from tablejudge.draw.styles import terrain_look
from tablejudge.errors import BadInput
from tablejudge.explain.findings import sentence
from tablejudge.geometry.core.shapes import bearing
from tablejudge.model.pieces import Terrain
from tablejudge.model.table import Table, self_contained
from tablejudge.model.units import UNITS, Units, degrees, plain_number, tidy
from tablejudge.model.validation import Data, Entry, FileUnits, yes_or_no
from tablejudge.questions.asking import ask
from tablejudge.rules.arcs import arc_of, can_use, positions_of, range_in_arc
from tablejudge.rules.blockers import own_height
from tablejudge.rules.sight import VISIBILITIES
from tablejudge.web.messages import Reply, json_reply, load_table, read_request

_NAMES = ("ask", "model", "target", "position", "unit", "side", "weapon", "orders", "speed")
#: The page has these as well, for the questions that are its own.
_PAGE_NAMES = ("hidden_from", "edge", "adding")


class _PositionRequest(Entry):
    table: Any


def position(body: bytes) -> Reply:
    return json_reply(describe(load_table(read_request(body, _PositionRequest).table)))


def for_page(table: Table) -> Data:
    """Write a table with its pack inside, and without its question, which the page holds apart."""
    return self_contained(replace(table, question=None))


def describe(table: Table) -> Data:
    """Give a table with all that follows from its pack."""
    known = {
        "sides": list(table.colours.items()),
        "terrain": {piece.id: _traits(table, piece) for piece in table.terrain},
        "heights": {m.id: tall for m in table.models if (tall := own_height(table, m)) != 1},
    }
    return {"table": for_page(table), "known": known}


def _traits(table: Table, piece: Terrain) -> Data:
    def classes(trait: bool | tuple[str, ...]) -> bool | list[str]:
        if isinstance(trait, bool):
            return trait
        return [name for name in table.pack.classes if table.holds_for_class(trait, name)]

    return {
        "look": terrain_look(piece),
        "blocks_sight": piece.blocks_sight,
        "blocks_movement": classes(piece.blocks_movement),
        "cover": classes(piece.cover),
        "see_into": piece.see_into and table.units.write(piece.see_into),
        "height": piece.height,
        "hill": piece.hill,
    }


def best_position(table: Table, question: Data) -> str | None:
    """Choose the position with the best shot, or else the one that comes nearest to having one."""
    model = table.model(str(question.get("model")))
    target = table.model(str(question.get("target")))
    way = bearing(model.at, target.at)
    usable = [each for each in table.pack.positions if can_use(table, model, each)]
    arcs = {each: arc_of(table, model, each) for each in positions_of(table, model) or usable}
    # Any position that has the target in its arc beats all that do not.
    rivals = [each for each in arcs if range_in_arc(arcs[each], target) is not None] or list(arcs)

    def merit(position: str) -> tuple[float, ...]:
        shot: Any = ask(table, question | {"position": position, "readings": False, "slack": None})
        seen = VISIBILITIES.index(shot.visibility)
        reaches = bool(seen) and shot.in_range is not False
        off = (way - arcs[position].direction + 180.0) % 360.0 - 180.0
        return reaches, seen, shot.modifier or 0, shot.arc_share or 0.0, -abs(off)

    return rivals[0] if len(rivals) == 1 else max(rivals, key=merit, default=None)


def read_view(view: Data, units: Units) -> Data:
    """Keep the well-formed parts of what a file or a link says to show, with bare lengths."""

    def length(value: Any) -> float:
        return units.write(units.read(value))

    def point(value: Any) -> list[float]:
        x, y, *facing = value.split(",") if isinstance(value, str) else value
        return [length(x), length(y), *map(degrees, facing[:1])]

    def name(value: Any) -> str | None:
        return None if value is None else str(value)

    def each(read: Callable[[Any], object]) -> Callable[[Any], object]:
        return lambda values: [read(v) for v in ([values] if isinstance(values, str) else values)]

    def picture(value: Any) -> Data:
        left, bottom, right, top = map(plain_number, value["box"])
        return {"url": str(value["url"]), "box": [left, bottom, right, top]}

    fields: dict[str, Callable[[Any], object]] = {
        **dict.fromkeys((*_NAMES, *_PAGE_NAMES), name),
        **dict.fromkeys(("to", "at", "from"), point),
        **dict.fromkeys(("within", "step"), length),
        **dict.fromkeys(("factors", "between"), each(name)),
        "turning": yes_or_no,
        "path": each(point),
        "turns": each(degrees),
        "action": lambda value: int(plain_number(value)),
    }
    parts: dict[str, Callable[[Any], object]] = {
        "question": lambda question: _well_formed(question, fields),
        "slack": lambda value: abs(plain_number(value)),
        "picture": picture,
    }
    return _well_formed(view, parts)


def _well_formed(given: Any, readers: dict[str, Callable[[Any], object]]) -> Data:
    kept = {}
    for key, read in readers.items():
        with suppress(ValueError, TypeError, LookupError, BadInput):
            kept[key] = read(given[key])
    return kept


class _NumberRequest(Entry):
    text: str
    kind: Literal["length", "angle", "number"]
    units: FileUnits = UNITS["mm"]


def read_number(body: bytes) -> Reply:
    """Read what a player typed, as a file's value would be read, or say what is wrong with it."""
    typed = read_request(body, _NumberRequest)
    try:
        if typed.kind == "length":
            return json_reply({"number": typed.units.write(typed.units.read(typed.text))})
        read = degrees if typed.kind == "angle" else plain_number
        return json_reply({"number": tidy(read(typed.text.removesuffix("%")))})
    except ValueError as error:
        return json_reply({"problem": sentence(str(error).removesuffix("."))})
