"""Tables from other programs' files."""

from dataclasses import dataclass

from tablejudge.table.table import Table


@dataclass(frozen=True)
class Imported:
    """A table, and sentences on what went into it and what was skipped."""

    table: Table
    notes: tuple[str, ...]
    #: The image file that a map carries. It covers the whole table.
    picture: bytes | None = None
