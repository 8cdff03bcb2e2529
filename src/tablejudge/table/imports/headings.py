"""What the headings of a sheet of models stand for."""

import re
from typing import NamedTuple

from tablejudge.table.spelling import folded
from tablejudge.table.units import MM_IN

SIZES = ("length", "width", "diameter")
ANGLES = ("facing", "turn")
NUMBERS = ("x", "y", "move", "zone", "coherency", *SIZES, *ANGLES)
KEYS = (
    "id",
    "side",
    "base",
    "at",
    "class",
    "orders",
    "unit",
    "speed",
    "pinned",
    "moving",
    "moved",
    *NUMBERS,
)
#: A heading that is only close to one of these, such as "weight", is not taken for a slip.
_SIGHT_KEYS = ("height", "blocks-sight", "weapons")
_ALSO_CALLED = {
    "name": "id",
    **{f"base-{size}": size for size in SIZES},
    **dict.fromkeys(("blocks-los", "blocks-line-of-sight", "block-sight"), "blocks-sight"),
    **dict.fromkeys(("weapon", "guns", "armament"), "weapons"),
}
_BATTERY = re.compile(r"(.+)-(?:weapons?|guns?)|(?:weapons?|guns?)-(.+)")
_WITH_UNIT = re.compile(r"(.+?)\s*(?:[(\[]\s*(.+?)\s*[)\]]|[ _/](mm|cm|in|deg))")


class Column(NamedTuple):
    key: str
    unit: str
    #: Of a column such as `Port guns`.
    position: str = ""


def column_headed(heading: str) -> Column | None:
    """What a heading such as `Move (cm)` stands for."""
    heading = heading[:100].lstrip("# ").rstrip(":*? ").lower()
    found = _WITH_UNIT.fullmatch(heading)
    word, unit = (found[1], found[2] or found[3]) if found else (heading, "")
    key = _ALSO_CALLED.get(folded(word), folded(word))
    if battery := _BATTERY.fullmatch(key):
        return Column("weapons", unit, battery[1] or battery[2])
    if key == "weapons" and unit not in MM_IN:
        return Column(key, "", unit)
    return Column(key, unit) if key in (*KEYS, *_SIGHT_KEYS) else None
