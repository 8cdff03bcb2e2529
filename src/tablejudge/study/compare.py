"""Play two packs over many tables, count the rulings that change, and find the simplest cases."""

import math
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass
from itertools import islice, zip_longest

import numpy as np

from tablejudge import progress
from tablejudge.errors import BadInput
from tablejudge.geometry import compiling
from tablejudge.geometry.core.distance import distance, is_within
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table, self_contained
from tablejudge.model.validation import Data
from tablejudge.planning.routes import can_charge, reached_by
from tablejudge.processes import usable_cores, worker_pool
from tablejudge.questions.answers import Answer, Standing
from tablejudge.questions.asking import Asked, ask
from tablejudge.questions.matrix import visibility_matrix
from tablejudge.questions.screen import screen_standing
from tablejudge.rules.arcs import is_armed
from tablejudge.rules.moves import judge_move
from tablejudge.rules.orders import cap_of
from tablejudge.rules.paths import read_path
from tablejudge.rules.sight import BLOCKED, VISIBILITIES
from tablejudge.rules.units import units_of
from tablejudge.rules.zones import zone_radius
from tablejudge.study.samples import RandomSamples, Rivals, Sample, Tables
from tablejudge.study.tally import Change, Lead, Ruling, TableTally, Tally

#: This is the first verdict of a question that measures an amount. The second may be more or less.
UNCHANGED = "as it was"
#: Areas are good to 0.1% each, so a smaller difference than this may be none.
_SAME_AREA = 0.003

#: The places tried for a goal behind the enemy are this many millimetres apart.
_STRIDE = 10.0

_MOST_SHOWN = 6

Samples = RandomSamples | Sequence[Sample]
#: A worker is sent a recipe for random tables or its share of the user's, and their numbers.
_Chunk = tuple[Samples | dict[int, Sample], range]

#: A chunk of this many tables is about a second's work.
_SIGHT_CHUNK, _MOVEMENT_CHUNK = 50, 2
#: Each worker has this many chunks waiting, so that one slow chunk leaves none idle.
_CHUNKS_AHEAD = 16


@dataclass(frozen=True)
class Position:
    """A table on which the packs answer `question` differently."""

    change: Change
    tables: Tables
    question: Asked

    @property
    def pieces(self) -> int:
        return len(self.tables[0].pieces)

    def table_data(self) -> Data:
        """Write out the table under the first pack, so that it needs no other file."""
        return self_contained(self.tables[0])

    def answers(self) -> list[Answer]:
        return [ask(table, self.question) for table in self.tables]


@dataclass(frozen=True)
class Comparison:
    rivals: Rivals
    #: The seed is None for a comparison over the user's own tables.
    seed: int | None
    tally: Tally
    positions: list[Position]


def compare_packs(rivals: Rivals, samples: Samples, jobs: int = -1) -> Comparison:
    """Compare the packs in `jobs` processes, or -1 for one a core. The result does not vary."""
    size = _MOVEMENT_CHUNK if rivals.move else _SIGHT_CHUNK
    tally, starts = Tally(), range(0, len(samples), size)
    workers = min(jobs if jobs > 0 else usable_cores(), (len(starts) - 1) // 2)
    chunks = (_chunk(samples, start, size) for start in starts)
    with closing(_play_all(rivals, chunks, len(starts), workers)) as parts:
        for _, part in zip(progress.in_steps(starts), parts, strict=True):
            tally.add(part)
    commonest = sorted(tally.leads, key=lambda change: (-tally.sums["change", change].part, change))
    leads = {change: tally.leads[change] for change in commonest}
    positions = _simplest_positions(leads, lambda number: samples[number].tables)
    seed = samples.seed if isinstance(samples, RandomSamples) else None
    return Comparison(rivals, seed, tally, positions)


def _play_all(
    rivals: Rivals, chunks: Iterator[_Chunk], count: int, workers: int
) -> Generator[Tally, None, None]:
    """Yield each chunk's tally, in order."""
    # The first chunk is played here, so that workers find the kernels compiled if that pays.
    with compiling.first_of(count):
        first = [_play(rivals, *chunk) for chunk in islice(chunks, 1)]
    yield from first
    if workers <= 1:
        yield from (_play(rivals, *chunk) for chunk in chunks)
    else:
        with worker_pool(workers, _prepare_worker) as pool:
            ahead: deque[Future[Tally]] = deque()
            for chunk in chunks:
                ahead.append(pool.schedule(_play, (rivals, *chunk)))
                if len(ahead) > _CHUNKS_AHEAD * workers:
                    yield ahead.popleft().result()
            yield from (part.result() for part in ahead)


def _prepare_worker() -> None:
    compiling.set_mode("cached")


def _chunk(samples: Samples, start: int, size: int) -> _Chunk:
    numbers = range(start, min(start + size, len(samples)))
    if isinstance(samples, RandomSamples):
        return samples, numbers
    return {number: samples[number] for number in numbers}, numbers


def _play(rivals: Rivals, samples: Samples | dict[int, Sample], numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        sample, counts = samples[number], TableTally(number)
        first = sample.tables[0]
        if sample.question is not None:
            asker = sample.question.get("model")
            actor = _group_of(first, first.model(asker)) if asker else "any"
            _record(sample.tables, sample.question, actor, len(first.models), counts)
        else:
            if rivals.look:
                play_sight(sample.tables, counts)
            if rivals.move:
                _play_movement(sample.tables, sample.movers, counts)
        tally.add_table(counts)
    return tally


def play_sight(tables: Tables, counts: TableTally) -> None:
    """Count every look and every shot between enemies on one table."""
    first, second = tables
    models = first.models
    if len(models) < 2:
        return
    groups, group = np.unique([_group_of(first, model) for model in models], return_inverse=True)
    sides = np.array([model.side for model in models])
    enemies = sides[:, None] != sides
    places = np.array([model.at for model in models])
    positions = [position for position in first.pack.positions if position in second.pack.positions]
    for position in (None, *positions):
        kind = "shot" if position else "look"
        before, after = (visibility_matrix(table, position) for table in tables)
        armed = np.array([position is None or is_armed(model, position) for model in models])
        looker, target = np.nonzero(enemies & armed[:, None] & (before >= 0) & (after >= 0))
        was, now = before[looker, target], after[looker, target]
        columns = (was.tolist(), now.tolist(), group[looker].tolist(), group[target].tolist())
        for (old, new, actor, opponent), count in Counter(zip(*columns, strict=True)).items():
            # Most positions face away from any one enemy, and would drown the shots that matter.
            idle = position and old == new == BLOCKED
            change = Change("no-shot" if idle else kind, VISIBILITIES[old], VISIBILITIES[new])
            gain = (new > old) - (new < old)
            ruling = Ruling(change, str(groups[actor]), str(groups[opponent]), gain)
            counts.rulings[ruling] += count
        spans = np.hypot(*(places[looker] - places[target]).T)
        for pair in np.flatnonzero(was != now):
            one, other = models[looker[pair]], models[target[pair]]
            question = {"ask": "sight", "model": one.id, "target": other.id}
            if position:
                question["position"] = position
            change = Change(kind, VISIBILITIES[was[pair]], VISIBILITIES[now[pair]])
            counts.note(change, float(spans[pair]), question)


def _play_movement(tables: Tables, movers: Iterable[Model], counts: TableTally) -> None:
    """Count what some models of one table can do in a movement phase."""
    first = tables[0]
    for mover in movers:
        enemies = [model for model in first.models if model.side != mover.side]
        nearest = min(enemies, key=lambda enemy: math.dist(enemy.at, mover.at), default=None)
        span = math.dist(nearest.at, mover.at) if nearest else 0.0
        _play_reach(tables, mover, span, counts)
        _play_charges(tables, mover, enemies, counts)
        for question in _ways_past(tables, mover, nearest) if nearest else ():
            _record(tables, question, _group_of(first, mover), span, counts)
    for unit, models in units_of(first).items():
        question = {"ask": "coherency", "unit": unit}
        _record(tables, question, _group_of(first, models[0]), len(models), counts)
    templates = {(table.options.template, table.options.under_template) for table in tables}
    if len(templates) > 1 and all(size for size, _ in templates):
        for side in dict.fromkeys(model.side for model in first.models):
            _record(tables, {"ask": "barrage", "side": side}, "any", len(first.models), counts)


def _record(tables: Tables, question: Asked, actor: str, span: float, counts: TableTally) -> None:
    """Put one question under both packs, and count its ruling."""
    change, gain = judge_both(tables, question)
    counts.count(Ruling(change, actor, None, gain), span, question)


def _play_reach(tables: Tables, mover: Model, span: float, counts: TableTally) -> None:
    question = {"ask": "reach", "model": mover.id}
    first, second = (_standing_of(table, question) for table in tables)
    change, gain = _compare_standings(question, first, second)
    group = _group_of(tables[0], mover)
    counts.count(Ruling(change, group, None, gain), span, question)
    before, after = (round(each.worth * tables[0].units.mm ** 2) for each in (first, second))
    counts.reach_before[group] += before
    counts.reach_gained[group] += after - before


def _play_charges(tables: Tables, mover: Model, enemies: list[Model], counts: TableTally) -> None:
    """Count a ruling for each enemy that is within a charge as the crow flies."""
    first, second = tables
    shared = (name for name in first.pack.orders if name in second.pack.orders)
    orders = next((name for name in shared if first.pack.orders[name].charge), None)
    if orders is None:
        return
    furthest = max(
        cap_of(mover, table.orders_of(mover, orders)) + table.options.contact_gap
        for table in tables
    )
    for enemy in enemies:
        if (apart := distance(mover.shape, enemy.shape)) <= furthest:
            question = {"ask": "route", "model": mover.id, "target": enemy.id, "orders": orders}
            change, gain = judge_both(tables, question, "charge")
            ruling = Ruling(change, _group_of(first, mover), _group_of(first, enemy), gain)
            counts.count(ruling, apart, question)


def _ways_past(tables: Tables, mover: Model, enemy: Model) -> Iterator[Asked]:
    """Ask whether `mover` can get behind `enemy`, and whether it may dash past on either side."""
    units = tables[0].units
    bearing = math.atan2(enemy.at[1] - mover.at[1], enemy.at[0] - mover.at[0])
    apart = math.dist(mover.at, enemy.at)

    def towards(angle: float, length: float) -> Point:
        x, y = mover.at[0] + length * math.cos(angle), mover.at[1] + length * math.sin(angle)
        return math.trunc(x - mover.at[0]) + mover.at[0], math.trunc(y - mover.at[1]) + mover.at[1]

    beyond = (towards(bearing, apart + _STRIDE * step) for step in range(1, 40))
    if goal := next((at for at in beyond if all(_is_free(t, mover, at) for t in tables)), None):
        yield {"ask": "screen", "model": mover.id, "to": list(units.point(goal))}
    dash = min(2 * apart, max(cap_of(mover, table.orders_of(mover)) for table in tables))
    for swerve in (-0.4, 0.4):
        end = towards(bearing + swerve, dash)
        yield {"ask": "move", "model": mover.id, "path": [list(units.point(end))]}


def _is_free(table: Table, mover: Model, at: Point) -> bool:
    """Say whether `mover` could stand at `at`, clear of every zone whomever it binds."""
    base = mover.base.placed(at, mover.facing)
    left, bottom, right, top = base.bounds
    return (
        min(left, bottom, table.size[0] - right, table.size[1] - top) >= 0
        and all(not is_within(base, t.outline, TOLERANCE) for t in table.terrain_near(base.bounds))
        and all(
            distance(base, model.shape) > 1 + (model.side != mover.side) * zone_radius(table, model)
            for model in table.models
        )
    )


def judge_both(tables: Tables, question: Asked, kind: str = "") -> tuple[Change, int]:
    """Put a question under both packs, and give the change and the asker's gain.

    For the `kind` "charge", a `route` asks only whether its target is within the allowance.
    """
    if kind != "charge":
        was, now = (_standing_of(table, question) for table in tables)
        return _compare_standings(question, was, now)
    before, after = (_can_charge(table, question) for table in tables)
    words = ("cannot be charged", "can be charged")
    return Change("charge", words[before], words[after]), after - before


def _standing_of(table: Table, question: Asked) -> Standing:
    """Find how a question stands. A study's own skip the proofs and words that it never reads."""
    match question:
        case {"ask": "screen", "model": str(name), "to": list(goal), **rest} if not rest:
            return screen_standing(table, table.model(name), table.units.read_point(goal))
        case {"ask": "reach", "model": str(name), **rest} if not rest:
            mover = table.model(name)
            region = reached_by(table, mover, table.orders_of(mover)).region
            return Standing(table.units.area(region.area))
        case {"ask": "move", "model": str(name), "path": [list(end)], **rest} if not rest:
            mover, path = table.model(name), read_path([end], table.units)
            legal = judge_move(table, mover, path, table.orders_of(mover)).legal
            return Standing(legal, "legal" if legal else "illegal")
    return ask(table, question).standing()


def _can_charge(table: Table, question: Asked) -> bool:
    mover, enemy = table.model(str(question["model"])), table.model(str(question["target"]))
    return can_charge(table, mover, table.orders_of(mover, str(question["orders"])), enemy)


def _compare_standings(question: Asked, was: Standing, now: Standing) -> tuple[Change, int]:
    """Give the two verdicts, with 1 if the second is better for the asker, or -1 if worse."""
    kind = str(question["ask"])
    if kind == "sight":
        kind = "shot" if question.get("position") else "look"
    gain = (now.worth > was.worth) - (now.worth < was.worth)
    if was.verdict and now.verdict:
        return Change(kind, was.verdict, now.verdict), gain
    if abs(now.worth - was.worth) <= _SAME_AREA * max(was.worth, now.worth):
        gain = 0
    return Change(kind, UNCHANGED, (UNCHANGED, "more", "less")[gain]), gain


def _group_of(table: Table, model: Model) -> str:
    """Name a model's class, or its base size in a game without classes."""
    if table.pack.classes:
        return model.class_ or next(iter(table.pack.classes))
    base = model.base
    size = f"{base.length:g} mm round" if base.round else f"{base.length:g} x {base.width:g} mm"
    return base.name or size


def _simplest_positions(
    leads: Mapping[Change, list[Lead]], tables_of: Callable[[int], Tables]
) -> list[Position]:
    """Choose a few positions: the simplest for each of `leads`, then the next simplest."""
    changes = list(leads)[:_MOST_SHOWN]
    ranked = [
        sorted(
            (_stripped(change, lead, tables_of(lead.table_number)) for lead in leads[change]),
            key=lambda position: position.pieces,
        )
        for change in changes
    ]
    in_turn = [position for rank in zip_longest(*ranked) for position in rank if position]
    return in_turn[: max(len(changes), 3)]


def _stripped(change: Change, lead: Lead, tables: Tables) -> Position:
    """Take pieces away by delta debugging, many and then fewer, while the change stays."""
    named = {lead.question.get("model"), lead.question.get("target")}
    spare = [id for id in tables[0] if id not in named]
    count = len(spare)
    while count:
        for start in range(0, len(spare), count):
            gone = set(spare[start : start + count])
            fewer = _without(tables[0], gone), _without(tables[1], gone)
            try:
                if judge_both(fewer, lead.question, change.kind)[0] == change:
                    tables = fewer
            except BadInput:
                continue  # The question names one of them.
        left = set(tables[0])
        spare = [name for name in spare if name in left]
        count = min(count // 2, len(spare))
    return Position(change, tables, lead.question)


def _without(table: Table, ids: set[str]) -> Table:
    return table.with_only(piece for piece in table.pieces if piece.id not in ids)
