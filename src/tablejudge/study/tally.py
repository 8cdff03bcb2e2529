"""Count how rulings differ between two packs, in memory that does not grow with the tables."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tablejudge.questions.asking import Asked
from tablejudge.study.estimates import Sums

#: Positions kept for each way of changing, from which the simplest are chosen.
_KEPT = 4


class Change(NamedTuple):
    """A kind of ruling, such as `shot`, and its verdict under the first and the second pack."""

    kind: str
    before: str
    after: str


class Ruling(NamedTuple):
    """A `Change`, and whom it concerns: each by base size or class."""

    change: Change
    actor: str
    opponent: str | None
    #: 1 if the second pack is better for the actor, -1 if worse.
    gain: int


class Lead(NamedTuple):
    """Where a change was seen. Those that span less of their table are likely to be simpler."""

    span: float
    table_number: int
    question: Asked


@dataclass
class Findings:
    """All that one table gave."""

    number: int
    rulings: Counter[Ruling] = field(default_factory=Counter)
    leads: dict[Change, Lead] = field(default_factory=dict)
    #: By class, in whole square millimetres: the change in reach, and the reach before it.
    reach_gained: Counter[str] = field(default_factory=Counter)
    reach_before: Counter[str] = field(default_factory=Counter)

    def note(self, change: Change, span: float, question: Asked) -> None:
        known = self.leads.get(change)
        if change.before != change.after and (known is None or span < known.span):
            self.leads[change] = Lead(span, self.number, question)


#: What is counted, and then the names or the `Change` that single it out.
Key = tuple[Any, ...]


class Tally:
    """Sums by what they count: `("all",)`, `("kind", kind)`, `("change", Change)`,
    `("gain", kind, role, group)` and `("reach", class)`."""

    def __init__(self) -> None:
        self.tables = 0
        self.sums: defaultdict[Key, Sums] = defaultdict(Sums)
        self.leads: dict[Change, list[Lead]] = {}

    def add_table(self, findings: Findings) -> None:
        parts: Counter[Key] = Counter()
        wholes: Counter[Key] = Counter()
        for (change, actor, opponent, gain), count in findings.rulings.items():
            differs = change.before != change.after
            counted: dict[Key, int] = {
                ("all",): differs,
                ("kind", change.kind): differs,
                ("gain", change.kind, "actor", actor): gain,
            }
            if opponent is not None:
                counted["gain", change.kind, "opponent", opponent] = -gain
            for key, part in counted.items():
                parts[key] += part * count
                wholes[key] += count
            if differs:
                parts["change", change] += count
        for group, area in findings.reach_before.items():
            parts["reach", group], wholes["reach", group] = findings.reach_gained[group], area
        self.tables += 1
        for key, part in parts.items():
            whole = wholes["kind", key[1].kind] if key[0] == "change" else wholes[key]
            self.sums[key] += Sums.of_table(part, whole)
        for change, lead in findings.leads.items():
            self._keep(change, [lead])

    def add(self, other: "Tally") -> None:
        self.tables += other.tables
        for key, sums in other.sums.items():
            self.sums[key] += sums
        for change, leads in other.leads.items():
            self._keep(change, leads)

    def _keep(self, change: Change, leads: list[Lead]) -> None:
        known = self.leads.get(change, []) + leads
        self.leads[change] = sorted(known, key=lambda lead: (lead.span, lead.table_number))[:_KEPT]
