"""What every answer has, and how it becomes JSON.

An answer's fields are those of its dataclass and its public cached properties. A property is worked
out when it is first read, so a bot pays for no words and no doubts.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass, make_dataclass
from functools import cache, cached_property
from typing import (
    Annotated,
    Any,
    NamedTuple,
    TypeVar,
    cast,
    dataclass_transform,
    get_type_hints,
)

from pydantic import ConfigDict, GetCoreSchemaHandler, WithJsonSchema
from pydantic_core import CoreSchema

from tablejudge.explain.doubts import TAKEN_AS_EXACT, spoken, with_doubts
from tablejudge.explain.findings import Explanation, Finding, Notice
from tablejudge.geometry.regions import Region
from tablejudge.model.annotations import InCases, hidden
from tablejudge.model.table import Drawn, Table
from tablejudge.model.units import Units
from tablejudge.model.validation import Data
from tablejudge.uncertainty.close_calls import Nudge
from tablejudge.uncertainty.confidence import Remedy
from tablejudge.uncertainty.disputes import Dispute, Reading
from tablejudge.uncertainty.sampling import states_error

_Class = TypeVar("_Class", bound=type)
#: A region is GeoJSON geometry in table coordinates.
GeoJSON = Annotated[Data, InCases.LEFT_OUT]


#: `move` accepts these waypoints. Others may be as good.
Waypoints = Annotated[tuple[tuple[float, ...], ...], InCases.LEFT_OUT]


#: In JSON, the table that a question leaves is its file's keys.
TableAfter = Annotated[Table, WithJsonSchema({"type": "object"}), InCases.LEFT_OUT]


_Sentences = Annotated[tuple[str, ...], InCases.LEFT_OUT, InCases.IN_ORDER]


_Words = Annotated[str, InCases.LEFT_OUT]


class Standing(NamedTuple):
    """An answer boiled down, to compare it with the same question's under other rules."""

    #: More is better for the asker.
    worth: float
    #: It is None if the question only measures an amount.
    verdict: str | None = None


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(hidden,))
def answer_class(kind: _Class) -> _Class:
    """Make a frozen dataclass that is compared and shown by all of its fields, as `Answer` is."""
    return cast(_Class, dataclass(frozen=True, kw_only=True, eq=False, repr=False)(kind))


@answer_class
class Answer(Drawn):
    """A ruling. Its lengths and points are in the table's units."""

    #: This is the table as it was judged, with the question's options.
    judged: Table = hidden()

    def explain(self) -> Iterable[Finding]:
        """Put the ruling's facts to its function in `explain`."""
        raise NotImplementedError

    def findings(self) -> Iterator[Finding]:
        """Give those findings, with the ones that any answer may have."""
        yield from map(Notice, self._table_warnings())
        yield from self._weighed(self.explain())
        if states_error(self.judged) and not self._is_weighed():
            yield TAKEN_AS_EXACT

    def _is_weighed(self) -> bool:
        return getattr(self, "confidence", None) is not None

    def _table_warnings(self) -> tuple[str, ...]:
        return self.judged.warnings

    def _weighed(self, findings: Iterable[Finding]) -> Iterable[Finding]:
        return findings

    @cached_property
    def _explanation(self) -> Explanation:
        return Explanation(self.findings(), self.judged)

    @cached_property
    def headline(self) -> _Words:
        """The verdict, in at most 20 words."""
        return self._explanation.headline

    @cached_property
    def fact(self) -> _Words | None:
        """The one fact that decided it."""
        return self._explanation.fact

    @cached_property
    def doubt(self) -> _Words | None:
        """Why it might be otherwise, if it might."""
        return self._explanation.doubt

    @cached_property
    def rule(self) -> _Words:
        """The rule that decided it, in our words, with its source."""
        return self._explanation.rule

    @cached_property
    def verdict(self) -> str:
        """A short name for the outcome."""
        raise NotImplementedError

    @cached_property
    def reasons(self) -> _Sentences:
        """The long form, whose first sentence is the headline."""
        return self._explanation.reasons

    @cached_property
    def warnings(self) -> _Sentences:
        """Anything odd about the table or the question."""
        return self._explanation.warnings

    def standing(self) -> Standing:
        return Standing(self.verdict == "legal", spoken(self.verdict))

    def to_dict(self) -> Data:
        """Give the answer as plain data, the same as in the stream and over HTTP."""
        plain: Data = to_plain(self)
        return plain

    def short_form(self) -> list[str]:
        """List what to read aloud, and then the warnings."""
        return [*filter(None, (self.headline, self.fact, self.doubt)), *self._warned()]

    def in_full(self) -> list[str]:
        """List the short form, the rule, the other reasons and the warnings."""
        said = filter(None, (self.headline, self.fact, self.doubt))
        return [*said, f"Rule: {self.rule}", *self._explanation.rest, *self._warned()]

    def _warned(self) -> list[str]:
        return [f"Warning: {warning}" for warning in self.warnings]

    def __str__(self) -> str:
        return "\n".join([*self.reasons, *self._warned()])

    def __repr__(self) -> str:
        names = (name for name in shown_fields(type(self)) if name not in vars(Answer))
        shown = (f"{name}={getattr(self, name)!r}" for name in ("verdict", *names))
        return f"{type(self).__name__}({', '.join(shown)})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(self.verdict)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        plain = make_dataclass(cls.__name__, shown_fields(cls).items(), namespace=_FOR_SCHEMAS)
        plain.__doc__ = cls.__doc__
        return handler.generate_schema(plain)


_FOR_SCHEMAS = {
    "__pydantic_config__": ConfigDict(
        arbitrary_types_allowed=True, json_schema_serialization_defaults_required=True
    )
}


@answer_class
class WeighedAnswer(Answer):
    """An answer that allows for the errors that its table states."""

    dispute: Dispute = hidden()

    def _weighed(self, findings: Iterable[Finding]) -> Iterable[Finding]:
        return with_doubts(self.dispute, self.verdict, findings)

    @cached_property
    def confidence(self) -> float | None:
        """The chance that the verdict is right, or None if the table states no error."""
        return sure.share if (sure := self.dispute.confidence) else None

    def remedies(self) -> tuple[Remedy, ...]:
        """List what could be measured to be surer, with what tells most first."""
        return sure.remedies if (sure := self.dispute.confidence) else ()

    @cached_property
    def remedy(self) -> Annotated[Remedy | None, InCases.LEFT_OUT]:
        """What to measure, if that chance is under 0.95."""
        return sure.remedy if (sure := self.dispute.confidence) else None


@answer_class
class DisputedAnswer(WeighedAnswer):
    """An answer that can also be asked for `readings`, and for close calls within a `slack`."""

    @cached_property
    def other_readings(self) -> tuple[Reading, ...] | None:
        """Each single change of an option that changes the verdict."""
        return self.dispute.readings

    @cached_property
    def close_call(self) -> bool | None:
        """Whether so small a move of one piece changes the verdict."""
        return None if self.dispute.slack is None else self.nudge is not None

    @cached_property
    def nudge(self) -> Annotated[Nudge | None, InCases.LEFT_OUT]:
        """One such move."""
        return self.dispute.close_call[0]


def shown_fields(kind: type) -> dict[str, Any]:
    """Give the type of each field that the JSON of an answer, or of a part of one, has."""
    return _shown_fields(kind)


@cache
def _shown_fields(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    own = {part.name: hints[part.name] for part in fields(kind) if not part.metadata.get("exclude")}
    lazy = {
        name: get_type_hints(member.func, include_extras=True)["return"]
        for base in reversed(kind.__mro__)
        for name, member in vars(base).items()
        if isinstance(member, cached_property) and not name.startswith("_")
    }
    first = {name: lazy[name] for name in vars(Answer) if name in lazy}
    last = {name: first.pop(name) for name in ("reasons", "warnings") if name in first}
    return first | own | {name: lazy[name] for name in lazy if name not in last} | last


def to_plain(value: object) -> Any:
    """Turn a value into the dicts, lists and scalars of JSON."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [to_plain(item) for item in value]
    if isinstance(value, Table):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {key: to_plain(item) for key, item in value.items()}
    if is_dataclass(value):
        return {name: to_plain(getattr(value, name)) for name in shown_fields(type(value))}
    raise TypeError(f"an answer cannot hold a {type(value).__name__}")


def to_geojson(region: Region, units: Units) -> GeoJSON:
    """Write a region in the table's units: as a Polygon, or a MultiPolygon if it is not just one.

    Rims run anticlockwise and holes clockwise, as GeoJSON asks. Lines and points are dropped.
    """
    if units.mm != 1.0:
        region = region.mapped(units.point)
        # Rounding in the change of units can make two rings that nearly touch cross.
        region = region.repaired() if region.fault else region
    polygons = [
        [[list(point) for point in (*ring, ring[0])] for ring in outline.chains]
        for outline in region.outlines
    ]
    if len(polygons) == 1:
        return {"type": "Polygon", "coordinates": polygons[0]}
    return {"type": "MultiPolygon", "coordinates": polygons}
