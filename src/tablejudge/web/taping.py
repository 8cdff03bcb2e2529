"""The job behind the ruler's number: slide a model until the table agrees with a tape measure."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from tablejudge.errors import BadInput
from tablejudge.geometry.core.rims import Tether, nearest_place
from tablejudge.geometry.core.shapes import ORIGIN
from tablejudge.model.entries import Entry, Millimetres, Name
from tablejudge.model.marks import Tape
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.rules.solids import table_edges
from tablejudge.uncertainty.photo import is_traced
from tablejudge.web.bodies import load_table, read_request
from tablejudge.web.jobs import Reply, json_reply


class _TapeEntry(Entry):
    """To the piece `id`, or else to an `edge`. A bare `gap` is in millimetres."""

    id: Name | None = None
    edge: Literal["left", "right", "bottom", "top"] | None = None
    gap: Millimetres


class _SlideRequest(Entry):
    table: Any
    model: Name
    tapes: list[_TapeEntry] = Field(min_length=1, max_length=2)


def slide_to_tapes(body: bytes) -> Reply:
    """The `table` afterwards; or null, and the `problem`."""
    request = read_request(body, _SlideRequest)
    table = load_table(request.table)
    model, tapes = table.model(request.model), request.tapes
    tethers = [_tether(table, model, tape) for tape in tapes]
    base = model.base.placed(ORIGIN, model.facing)
    at = nearest_place(base, tethers, model.at, table.top.bounds)
    if at is None:
        return json_reply({"table": None, "problem": _problem(table, model, tapes)})
    table = table.with_piece(replace(model, at=at))
    for tape in tapes:
        table = _noted(table, model, tape)
    return json_reply({"table": table.to_dict(), "problem": None})


def _tether(table: Table, model: Model, tape: _TapeEntry) -> Tether:
    if tape.edge:
        return Tether(table_edges(table)[tape.edge], tape.gap)
    if tape.id is None or table.piece(tape.id) is model:
        raise BadInput("bad-question", f"Measure from {model.id} to another piece or to an edge.")
    return Tether(table.piece(tape.id).shape, tape.gap)


def _problem(table: Table, model: Model, tapes: list[_TapeEntry]) -> str:
    wishes = " and ".join(
        f"{table.units.say(tape.gap)} from {tape.id or f'the {tape.edge} edge'}" for tape in tapes
    )
    lead = "These cannot both hold: no" if len(tapes) > 1 else "No"
    return f"{lead} place on the table puts {model.id} {wishes}. Nothing has moved."


def _noted(table: Table, model: Model, tape: _TapeEntry) -> Table:
    """A tracing keeps the measurement, which takes some of the photo's doubt away."""
    other = table.piece(tape.id) if tape.id and not tape.edge else None
    if not (table.tracing and other and is_traced(model) and is_traced(other)):
        return table
    pair = other.id, model.id
    kept = (old for old in table.tracing.tapes if set(old.between) != set(pair))
    return replace(table, tracing=table.tracing._replace(tapes=(*kept, Tape(pair, tape.gap))))
