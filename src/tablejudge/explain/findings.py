"""Findings, which are the sentences of a ruling, and the phrases that they are made of.

Each question has one function that yields its findings, in any order. The class of a finding is its
rank, and an `Explanation` sorts them into what a player reads aloud and what a judge may ask for.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.model.options import OPTIONS
from tablejudge.model.pieces import Piece
from tablejudge.model.table import Table

HEADLINE_WORDS, SHORT_FORM_WORDS, _LEAD_WORDS = 20, 55, 4
#: A miss by no more than this many millimetres is worth a word, unless the question has a `slack`.
NEAR_MISS = 2.0


class Finding(str):
    """One sentence of a ruling."""


class Headline(Finding):
    """The verdict. It begins with a word of ours, since an id cannot be given a capital."""


def split_headline(headline: str) -> tuple[str | None, str]:
    """Part a headline into the few words before its colon, if it has them, and a sentence.

    >>> split_headline("Partial, -1: the sloop is seen.")
    ('Partial, -1', 'The sloop is seen.')
    """
    lead, colon, rest = headline.partition(": ")
    if not colon or len(lead.split()) > _LEAD_WORDS:
        return None, headline
    # Any other first word may be an id, which keeps its case.
    ours = r"^(the|all of|part of|no|it|about|[a-z ]+ as measured,) "
    return lead, re.sub(ours, lambda m: m[0].capitalize(), rest)


class Fact(Finding):
    """What decided the verdict. Only the first is in the short form."""


class Sum(Fact):
    """The sum behind the number to roll, which the short form has after the fact."""


class Doubt(Finding):
    """Why it might be otherwise. The short form has the first, and others while there is room."""


class Caveat(Doubt):
    """A doubt that the short form always has."""


class NearMiss(Caveat):
    """A length that is so close to a limit that the ruling is never called clear."""


class Rule(Finding):
    """The rule that decided it, with its source. Make one with `cited`."""


class Detail(Finding):
    """Something for the long form alone."""


class Assumption(Finding):
    """A clause of the last reason, which begins with "Assumed:"."""


class Notice(Finding):
    """A warning about the table or the question."""


CHECK_IT = NearMiss("That is close: check it with a tape.")


class Explanation:
    """The findings of one ruling by rank, with nothing said twice."""

    def __init__(self, findings: Iterable[Finding], table: Table) -> None:
        self._findings = list(dict.fromkeys(findings))
        headline, *_ = self._of(Headline)
        facts, doubts, assumptions = self._of(Fact), self._of(Doubt), self._of(Assumption)
        self.headline = _shortened(headline, table)
        in_short = dict.fromkeys([*facts[:1], *self._of(Sum)])
        self.fact = " ".join(in_short) or None
        told = self._doubts_told()
        self.doubt = " ".join(told) or None
        self.rule = " ".join(self._of(Rule))
        self.assumptions = assumptions
        self.warnings = tuple(self._of(Notice))
        last = [f"Assumed: {'; '.join(assumptions)}."] if assumptions else []
        self.reasons = self.headline, *facts, *doubts, *self._of(Detail), *last
        #: These are the reasons that the short form leaves out.
        self.rest = [each for each in self.reasons[1:] if each not in [*in_short, *told]]

    def _of(self, rank: type[Finding]) -> list[str]:
        return [str(finding) for finding in self._findings if isinstance(finding, rank)]

    def _doubts_told(self) -> list[str]:
        doubts = self._of(Doubt)
        told = {*doubts[:1], *self._of(Caveat)}
        for doubt in doubts:
            said = " ".join([self.headline, self.fact or "", *told, doubt])
            if len(said.split()) <= SHORT_FORM_WORDS:
                told.add(doubt)
        return [doubt for doubt in doubts if doubt in told]


def _shortened(headline: str, table: Table) -> str:
    """Bring a headline within its limit, by cutting the names of most words first."""
    if len(headline.split()) <= HEADLINE_WORDS:
        return headline
    names = {piece.id for piece in table.pieces}
    names |= {name for model in table.models for name in (model.side, model.unit) if name}
    names |= {*table.pack.orders, *table.pack.weapons, *table.pack.arcs}
    for name in sorted(names, key=lambda name: (-len(name.split()), name)):
        if len(parts := name.split()) > 1:
            headline = headline.replace(name, f"{parts[0]}\u2026{parts[-1]}")
        if len(headline.split()) <= HEADLINE_WORDS:
            return headline
    return " ".join(headline.split()[:HEADLINE_WORDS]) + "\u2026"


#: A rule rests on an option, an assumption's key, or a pack's entry such as `("weapons", "heavy")`.
Basis = str | tuple[str, str]


def cited(table: Table, rule: str, *bases: Basis) -> Rule:
    """End a rule with the sources of all that it rests on.

    >>> import tablejudge
    >>> cited(tablejudge.example("example-a"), "Arcs are strips", "broadside_spread")
    'Arcs are strips (assumed).'
    """
    found = dict.fromkeys(source for basis in bases for source in _source(table, basis))
    if "assumed" in found and len(found) > 1:
        del found["assumed"]
        found["partly assumed"] = None
    return Rule(f"{rule} ({'; '.join(found) or f'the {table.pack.name} rules give no source'}).")


def _source(table: Table, basis: Basis) -> Iterator[str]:
    if isinstance(basis, str) and basis not in OPTIONS:
        yield from ["assumed"] if basis in table.pack.assumptions else []
    elif basis in dict(table.overrides):
        yield "an option set for this table"
    elif origin := table.pack.origins.get(("options", basis) if isinstance(basis, str) else basis):
        if basis in table.pack.assumed_keys and origin.source:
            yield origin.source
        yield "assumed" if origin.assumed else origin.source or f"the {origin.pack} rules"


def assumed(table: Table, *keys: str) -> list[Assumption]:
    """Give those of the assumptions called `keys` that the pack makes."""
    return [
        Assumption(table.pack.assumptions[key]) for key in keys if key in table.pack.assumptions
    ]


def the(id: str) -> str:
    """Name a piece as a player would.

    >>> the("isle"), the("Monolith"), the("orc-2")
    ('the isle', 'Monolith', 'orc-2')
    """
    is_plain_noun = len(id) > 2 and id.isalpha() and id.islower()
    return f"the {id}" if is_plain_noun else id


def named(pieces: Iterable[Piece | str], last: str = "and", most: int = 8) -> str:
    """List pieces, or their ids, as a player would."""
    return listed((the(each if isinstance(each, str) else each.id) for each in pieces), last, most)


def named_units(units: Sequence[str], most: int = 8) -> str:
    return f"the {'units' if units[1:] else 'unit'} {listed(units, most=most)}"


def listed(names: Iterable[str], last: str = "and", most: int = 8) -> str:
    """Join names as in `a, b and c`. A long list ends in a count."""
    items = list(names)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def sentence(clause: str) -> str:
    """Make a sentence of a clause, which must not start with an id."""
    return f"{clause[:1].upper()}{clause[1:]}."


def percent(share: float, *thresholds: float) -> str:
    """Write a share so that it never looks equal to 0%, 100% or a threshold unless it is.

    >>> percent(0.2717, 0.5), percent(0.5004, 0.5), percent(0.5, 0.5)
    ('27%', '50.04%', '50%')
    """
    marks = [mark * 100 for mark in (0.0, 1.0, *thresholds)]
    # Rounding noise must not decide whether five eighths reads as 62% or 63%.
    value = round(share, 11) * 100
    for mark in marks:
        if abs(value - mark) <= SHARE_TOLERANCE * 100:
            return f"{mark:.10g}%"
    decimals = 0
    while any(
        (round(value, decimals) - mark) * (value - mark) <= SHARE_TOLERANCE**2 / 100
        for mark in marks
    ):
        decimals += 1
    return f"{value:.{decimals}f}%"
