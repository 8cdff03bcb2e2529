"""What every answer has, and how it becomes JSON."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, Self

from pydantic import ConfigDict, WithJsonSchema

from tablejudge.explain.findings import TAKEN_AS_EXACT, fitted
from tablejudge.geometry.regions import Region
from tablejudge.model.annotations import InCases, hidden
from tablejudge.model.table import Drawn, Table
from tablejudge.model.units import Units
from tablejudge.model.validation import Data
from tablejudge.uncertainty.confidence import states_error

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

#: What a reading or a nudge can make of a ruling.
VerdictName = Literal["blocked", "partial", "full", "legal", "illegal", "coherent", "broken"]
#: GeoJSON geometry in table coordinates.
GeoJSON = Annotated[Data, InCases.LEFT_OUT]
#: Waypoints that `move` accepts. Others may be as good.
Waypoints = Annotated[tuple[tuple[float, ...], ...], InCases.LEFT_OUT]
#: The table that a question leaves. In JSON it is its file's keys.
TableAfter = Annotated[Table, WithJsonSchema({"type": "object"}), InCases.LEFT_OUT]
_Sentences = Annotated[tuple[str, ...], InCases.LEFT_OUT, InCases.IN_ORDER]


class Standing(NamedTuple):
    """An answer boiled down, to compare it with the same question's under other rules."""

    #: More is better for the asker.
    worth: float
    #: None if the question only measures an amount.
    verdict: str | None = None


def legality(legal: bool) -> Standing:
    return Standing(legal, "legal" if legal else "illegal")


def _usually(value: object) -> Any:
    """A default that leaves nothing on the class, where it would hide a field that is put off."""
    return field(default_factory=lambda: value)


@dataclass(frozen=True, kw_only=True)
class Answer(Drawn):
    """A ruling. Its lengths and points are in the table's units."""

    __pydantic_config__ = ConfigDict(
        arbitrary_types_allowed=True, json_schema_serialization_defaults_required=True
    )

    #: The verdict, in at most 20 words. A question that gives none gets its first reason.
    headline: Annotated[str, InCases.LEFT_OUT] = _usually("")
    #: The one fact that decided it.
    fact: Annotated[str | None, InCases.LEFT_OUT] = _usually(None)
    #: Why it might be otherwise, if it might.
    doubt: Annotated[str | None, InCases.LEFT_OUT] = _usually(None)
    #: The rule that decided it, in our words, with its source.
    rule: Annotated[str, InCases.LEFT_OUT] = _usually("")
    #: The long form. The first sentence gives the verdict.
    reasons: _Sentences
    warnings: _Sentences
    #: The table as it was judged, with the question's options.
    judged: Table = hidden()

    def __post_init__(self) -> None:
        object.__setattr__(self, "headline", fitted(self.headline or self.reasons[0], self.judged))
        doubt, weighed = self.doubt or "", getattr(self, "confidence", None) is not None
        if not weighed and TAKEN_AS_EXACT not in doubt and states_error(self.judged):
            object.__setattr__(self, "doubt", f"{doubt} {TAKEN_AS_EXACT}".lstrip())

    @classmethod
    def put_off(cls, whole: Callable[[], Self], **known: object) -> Self:
        """An answer with the fields that are `known`. The rest are worked out when first read."""
        answer = object.__new__(cls)
        vars(answer).update(known, _whole=whole)
        return answer

    def __getstate__(self) -> dict[str, object]:
        return {part.name: getattr(self, part.name) for part in fields(self)}

    if not TYPE_CHECKING:  # Or a type checker would take any misspelt field.

        def __getattr__(self, name: str) -> object:
            if name in self.__dataclass_fields__ and (whole := vars(self).get("_whole")):
                vars(self).update(vars(whole()))
                vars(self).pop("_whole", None)
            return object.__getattribute__(self, name)

    def to_dict(self) -> Data:
        """The answer as plain data, the same as in the stream and over HTTP."""
        plain: Data = to_plain(self)
        words = {name: plain.pop(name) for name in ("reasons", "warnings")}
        return plain | words

    def short_form(self) -> list[str]:
        """What to read aloud, and then the warnings."""
        return [*filter(None, (self.headline, self.fact, self.doubt)), *self._warned()]

    def in_full(self) -> list[str]:
        """The short form, the rule, the reasons that add to them, and the warnings."""
        said = list(filter(None, (self.headline, self.fact, self.doubt)))
        rule = [f"Rule: {self.rule}"] if self.rule else []
        return [*said, *rule, *(line for line in self.sentences() if line not in said)]

    def sentences(self) -> list[str]:
        """The reasons and then the warnings."""
        return [*self.reasons, *self._warned()]

    def _warned(self) -> list[str]:
        return [f"Warning: {warning}" for warning in self.warnings]

    def __str__(self) -> str:
        return "\n".join(self.sentences())

    def standing(self) -> Standing:
        return Standing(0, self.reasons[0])


def shown_fields(kind: "DataclassInstance | type[DataclassInstance]") -> list[str]:
    return [part.name for part in fields(kind) if not part.metadata.get("exclude")]


def to_plain(value: object) -> Any:
    """`value` as the dicts, lists and scalars of JSON."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [to_plain(item) for item in value]
    if isinstance(value, Table):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {key: to_plain(item) for key, item in value.items()}
    if is_dataclass(value):
        return {name: to_plain(getattr(value, name)) for name in shown_fields(value)}
    raise TypeError(f"an answer cannot hold a {type(value).__name__}")


def to_geojson(region: Region, units: Units) -> GeoJSON:
    """The area of `region` (mm) as a Polygon, or as a MultiPolygon if it has none or several.

    Rims run anticlockwise and holes clockwise, as GeoJSON asks. Lines and points are dropped.
    """
    if units.mm != 1.0:
        region = region.mapped(units.point)
        # Rounding in the change of units can make two rings that nearly touch cross.
        region = region.mended() if region.fault else region
    polygons = [
        [[list(point) for point in (*ring, ring[0])] for ring in outline.chains]
        for outline in region.outlines
    ]
    if len(polygons) == 1:
        return {"type": "Polygon", "coordinates": polygons[0]}
    return {"type": "MultiPolygon", "coordinates": polygons}
