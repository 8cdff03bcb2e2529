"""The tables that a comparison is played over: random ones, or the user's tables and cases."""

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
from tablejudge.model.options import OPTIONS, Options
from tablejudge.model.pack import Pack
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.model.validation import find_name, under
from tablejudge.questions.answers import to_plain
from tablejudge.questions.asking import find_question
from tablejudge.questions.cases import Case, open_cases
from tablejudge.rules.orders import can_move
from tablejudge.study.random_tables import land_battle, sea_battle
from tablejudge.study.verdicts import Tables

#: Of a random table's models, how many have their moves worked out.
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
        """Sight is left out between movement packs that agree on it."""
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
        """A table's own options stand, except where they would hide the packs' difference."""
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
            declared.put(table, question)  # So that a question that a pack refuses is blamed here.
    return Sample(tables, question={"ask": declared.name, **question})
