"""The tables that a comparison is played over: random ones, or the user's tables and cases.

The random tables are our own picture of a game in progress, not records of real games. Positions
are whole millimetres and fleets keep formation, because ties that random decimals never meet are
common at a real table.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from pathlib import Path
from random import Random
from typing import Any

from tablejudge.errors import BadInput
from tablejudge.files.documents import Document, read_document
from tablejudge.files.editing import under_pack
from tablejudge.files.tables import open_table
from tablejudge.geometry.core.distance import is_within, signed_distance
from tablejudge.geometry.core.shapes import Outline, Point, Shape, boxes_meet, heading, rectangle
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.options import OPTIONS, Options
from tablejudge.model.pack import Pack
from tablejudge.model.pieces import Base, Model, Terrain
from tablejudge.model.table import Table
from tablejudge.model.units import UNITS
from tablejudge.model.validation import find_name, under
from tablejudge.questions.answers import to_plain
from tablejudge.questions.asking import find_question
from tablejudge.questions.cases import Case, open_cases
from tablejudge.rules.orders import can_move

#: These are used where the packs share no named base.
_PLAIN_SHIP, _PLAIN_STAND = Base(75, 30), Base(20, 20)
_SEA = 1220
_SHIPS_A_SIDE = 8

#: These tables hold one position, under the first and the second pack.
Tables = tuple[Table, Table]

#: This many of a random table's models have their moves worked out.
_MOVERS = 4


@dataclass(frozen=True)
class Sample:
    """One position under both packs. A case has its own `question`; a table is asked them all."""

    tables: Tables
    movers: Sequence[Model] = ()
    question: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Rivals:
    """The two packs, and what there is to compare between them."""

    first: Pack
    second: Pack

    @property
    def shoot(self) -> bool:
        first, second = self.first, self.second
        return bool((first.edges and second.edges) or (first.arcs and second.arcs))

    @property
    def move(self) -> bool:
        return bool(self.first.orders and self.second.orders)

    @property
    def look(self) -> bool:
        """Say whether to compare sight, which movement packs that agree on it leave out."""
        return (
            self.shoot
            or not self.move
            or any(OPTIONS[name].topic == "sight" for name in self.disputed_options)
            or self._differ("terrain", "blocks_sight", "see_into", "height", "hill")
            or self._differ("classes", "blocks_sight", "height")
        )

    def _differ(self, section: str, *traits: str) -> bool:
        first, second = getattr(self.first, section), getattr(self.second, section)
        of = attrgetter(*traits)
        return any(of(first[name]) != of(second[name]) for name in first.keys() & second.keys())

    @property
    def disputed_options(self) -> list[str]:
        first, second = ({**vars(Options()), **pack.options} for pack in (self.first, self.second))
        return [name for name in OPTIONS if first[name] != second[name]]

    def check_same_game(self) -> None:
        plays = [(bool(pack.positions), bool(pack.orders)) for pack in (self.first, self.second)]
        if not (self.shoot or self.move or plays[0] == plays[1]):
            names = f"{self.first.name} and {self.second.name}"
            raise BadInput(
                "bad-pack", f"{names} are different games. Compare a pack with one that extends it."
            )

    def both(self, table: Table) -> Tables:
        """Put a table under each pack. Its own options stand, unless they hide a difference."""
        kept = tuple(pair for pair in table.overrides if pair[0] not in self.disputed_options)
        table = replace(table, overrides=kept)
        return under_pack(table, self.first), under_pack(table, self.second)


@dataclass(frozen=True)
class RandomSamples:
    """`count` tables, each of which follows from the seed and its own number alone."""

    rivals: Rivals
    count: int
    seed: int

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, number: int) -> Sample:
        random = Random(f"{self.seed}/{number}")
        at_sea = self.rivals.first.edges and self.rivals.second.edges
        lay_out = land_battle if self.rivals.move and not at_sea else sea_battle
        tables = self.rivals.both(lay_out([self.rivals.first, self.rivals.second], random))
        models = tables[0].models
        return Sample(tables, random.sample(models, min(_MOVERS, len(models))))


def read_samples(rivals: Rivals, paths: Sequence[Path]) -> list[Sample]:
    return [sample for path in paths for sample in _samples_in(rivals, path)]


def _samples_in(rivals: Rivals, path: Path) -> Iterator[Sample]:
    document = read_document(path, "bad-table")
    if isinstance(document.data, dict) and find_name("cases", document.data):
        for case in open_cases(document, path.parent):
            with document.locating("bad-case"), under("cases", case.number):
                yield _case_sample(rivals, case)
        return
    table = open_table(document, path.parent)
    with Document(None, document.name).locating("bad-table"):
        tables = rivals.both(table)
    yield Sample(tables, [model for model in tables[0].models if can_move(tables[0], model)])


def _case_sample(rivals: Rivals, case: Case) -> Sample:
    with under("question"):
        declared, given = find_question(case.question)
        fields = declared.fields.read(given, case.table.units)
        question = {
            key: value for key, value in to_plain(vars(fields)).items() if value is not None
        }
        options = question.pop("options", None)
        for costly in ("readings", "slack"):
            question.pop(costly, None)
        tables = rivals.both(case.table.with_options(options))
        for table in tables:
            declared.put(table, question)  # If a pack refuses it, the error names this case.
    return Sample(tables, question={"ask": declared.name, **question})


class _Layout:
    """A table being set up, using only the names that every one of `packs` knows."""

    def __init__(self, packs: Sequence[Pack], size: Point, random: Random) -> None:
        self.packs, self.size, self.random = packs, size, random
        self.terrain: list[Terrain] = []
        self.models: list[Model] = []
        self._taken: list[Shape] = []

    def shared(self, section: str) -> list[str]:
        return sorted(set.intersection(*(set(getattr(pack, section)) for pack in self.packs)))

    def scatter_terrain(self, count: int, smallest: float, largest: float) -> None:
        kinds = self.shared("terrain")
        for number in range(1, count + 1):
            at = self.random.uniform(0, self.size[0]), self.random.uniform(0, self.size[1])
            outline = _blob(self.random, at, self.random.uniform(smallest, largest))
            kind = self.random.choice(kinds) if kinds else None
            if not any(boxes_meet(outline.bounds, piece.bounds) for piece in self.terrain):
                self.terrain.append(Terrain(f"{kind or 'terrain'}-{number}", outline, kind))

    def place(self, model: Model) -> bool:
        """Add `model` at the nearest whole millimetre, if it fits there under every pack."""
        model = replace(model, at=(round(model.at[0]), round(model.at[1])))
        bases = [pack.bases.get(model.base.name or "", model.base) for pack in self.packs]
        length, width = max(b.length for b in bases), max(b.width for b in bases)
        room = rectangle(model.at, length + 2, width + 2, model.facing)
        left, bottom, right, top = box = room.bounds
        fits = (
            min(left, bottom, self.size[0] - right, self.size[1] - top) >= 0
            and all(signed_distance(room, s) > 0 for s in self._taken if boxes_meet(box, s.bounds))
            and all(
                not is_within(room, t.outline, TOLERANCE)
                for t in self.terrain
                if boxes_meet(box, t.bounds) and not self._is_stood_on(t)
            )
        )
        if fits:
            self.models.append(model)
            self._taken.append(room)
        return fits

    def _is_stood_on(self, piece: Terrain) -> bool:
        """Say whether models may stand in a piece, to show how the packs differ on it."""
        kinds = [pack.terrain[piece.kind] for pack in self.packs] if piece.kind else []
        return (
            len({replace(kind, blocks_movement=False) for kind in kinds}) > 1
            and any(kind.hill or kind.see_into is not None for kind in kinds)
            and not any(kind.blocks_movement for kind in kinds)
        )

    def table(self) -> Table:
        return Table(self.packs[0], UNITS["mm"], self.size, tuple(self.terrain), tuple(self.models))


def sea_battle(packs: Sequence[Pack], random: Random) -> Table:
    """Lay out two fleets that close among islands, in squadrons that sail in line ahead."""
    layout = _Layout(packs, (_SEA, _SEA), random)
    layout.scatter_terrain(random.randint(4, 8), 35, 110)
    bases = [packs[0].bases[name] for name in layout.shared("bases")] or [_PLAIN_SHIP]
    course, apart = random.randrange(0, 360, 15), random.uniform(150, 500)
    for side, bearing in (("red", course - 90), ("blue", course + 90)):
        station = _ahead((_SEA / 2, _SEA / 2), bearing, apart / 2)
        ships = _squadrons(random, station, course, bases)
        afloat = 0
        for _ in range(20 * _SHIPS_A_SIDE):
            afloat += layout.place(Model(f"{side}-{afloat + 1}", side, *next(ships)))
            if afloat == _SHIPS_A_SIDE:
                break
    return layout.table()


def _squadrons(
    random: Random, station: Point, course: float, bases: Sequence[Base]
) -> Iterator[tuple[Base, Point, float]]:
    while True:
        # Half of them run along the enemy's line, broadside on. The rest are manoeuvring.
        off_course = (
            random.choice((0, 180)) if random.random() < 0.5 else random.randrange(0, 360, 5)
        )
        facing = (course + off_course) % 360
        at = _ahead(_ahead(station, course, random.gauss(0, 170)), course + 90, random.gauss(0, 80))
        for base in random.choices(bases, k=random.randint(1, 3)):
            at = _ahead(at, facing, -base.length / 2)
            yield base, at, facing
            at = _ahead(at, facing, -base.length / 2 - random.uniform(10, 60))


def land_battle(packs: Sequence[Pack], random: Random) -> Table:
    """Lay out a line of defenders across the table, and attackers a move or two away."""
    width, depth = random.randrange(300, 601, 50), 600
    layout = _Layout(packs, (width, depth), random)
    layout.scatter_terrain(random.randint(1, 4), 25, 70)
    for side, y, facing in (("blue", 360, 180), ("red", 360 - random.uniform(80, 220), 0)):
        x, number = random.uniform(10, 50), 0
        while x < width:
            number += 1
            x = _deploy_unit(layout, f"{side}-{number}", side, (x, y + random.gauss(0, 12)), facing)
    return layout.table()


def _deploy_unit(layout: _Layout, unit: str, side: str, at: Point, facing: float) -> float:
    """Line a unit up to the right of `at`, and say where the next one starts."""
    random = layout.random
    classes = layout.shared("classes")
    ranks = {name: min(pack.classes[name].rank for pack in layout.packs) for name in classes}
    weights = [1 / max(ranks[name], 1) ** 2 for name in classes]  # The heavier, the rarer.
    class_ = random.choices(classes, weights)[0] if classes else None
    grade = sum(rank < ranks[class_] for rank in set(ranks.values())) if class_ else 0
    base = Base(10 + 10 * min(grade + 1, 5), 15 + 5 * min(grade + 1, 5)) if grade else _PLAIN_STAND
    move, spacing = (
        random.choice((150, 200, 250) if grade else (100, 150)),
        random.randrange(15, 71, 5),
    )
    x, y = at
    for number in range(1, random.randint(3, 5) + 1):
        place = x + base.width / 2, y + random.choice((0, 0, random.gauss(0, 8)))
        layout.place(Model(f"{unit}-{number}", side, base, place, facing, class_, move, unit=unit))
        x += base.width + spacing
    return x + random.uniform(0, 30)


def _blob(random: Random, at: Point, radius: float) -> Outline:
    count, start = random.randint(5, 10), random.uniform(0, math.tau)
    corners = []
    for number in range(count):
        angle = start + math.tau * (number + random.uniform(-0.25, 0.25)) / count
        out = radius * random.uniform(0.75, 1)
        corners.append((round(at[0] + out * math.cos(angle)), round(at[1] + out * math.sin(angle))))
    return Outline((tuple(corners),), filled=True)


def _ahead(point: Point, facing: float, distance: float) -> Point:
    x, y = heading(facing)
    return point[0] + x * distance, point[1] + y * distance
