"""What every answer has, and how it becomes JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

from tablejudge.table.table import Table

#: GeoJSON geometry in table coordinates.
GeoJSON = dict[str, Any]


def hidden() -> Any:
    """A field for pictures and other rules to use: in millimetres, and in no JSON or promise."""
    return field(repr=False, compare=False, metadata={"hidden": True})


@dataclass(frozen=True, kw_only=True)
class Answer:
    """A ruling. Its lengths and points are in the table's units."""

    #: Sentences for a player. The first gives the verdict.
    reasons: tuple[str, ...]
    warnings: tuple[str, ...]
    #: The table as it was judged, with the question's options.
    judged: Table = hidden()

    def to_dict(self) -> dict[str, Any]:
        """The answer as plain data, the same as in the stream and over HTTP."""
        plain: dict[str, Any] = to_plain(self)
        words = {name: plain.pop(name) for name in ("reasons", "warnings")}
        return plain | words

    def sentences(self) -> list[str]:
        """The reasons and then the warnings, as the command line prints them."""
        return [*self.reasons, *(f"Warning: {warning}" for warning in self.warnings)]

    def __str__(self) -> str:
        return "\n".join(self.sentences())

    def _repr_svg_(self) -> str:
        from tablejudge.draw import picture

        return picture(self)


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
        shown = (part.name for part in fields(value) if not part.metadata.get("hidden"))
        return {name: to_plain(getattr(value, name)) for name in shown}
    raise TypeError(f"an answer cannot hold a {type(value).__name__}")
