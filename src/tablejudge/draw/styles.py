"""How everything looks, for files and the browser page alike.

Colour never carries a meaning alone: styles that meet in one picture also differ in pattern,
dashes, symbol or lightness. Lengths here are in pixels.
"""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from tablejudge.model.pieces import Terrain

INK = "#1c2430"
MUTED = "#566070"
RULE = "#c5cad1"
PAPER = "#ffffff"
GREEN = "#14733f"
AMBER = "#a86400"
RED = "#bb2020"
BLUE = "#1d62b4"
PURPLE = "#74399c"
TEAL = "#0b5f6b"


class Pattern(NamedTuple):
    """A square tile: `path` stroked in `ink` on a `ground`. Only even sizes leave no seams."""

    name: str
    size: int
    path: str
    ink: str
    ground: str
    opacity: float = 1.0
    width: float = 1.0
    #: If true, shields are strewn over it, which stand for cover.
    shields: bool = False


def _rising(size: int) -> str:
    return f"M-1 1L1 -1M0 {size}L{size} 0M{size - 1} {size + 1}L{size + 1} {size - 1}"


def _falling(size: int) -> str:
    return f"M-1 {size - 1}L1 {size + 1}M0 0L{size} {size}M{size - 1} -1L{size + 1} 1"


def _dots(size: int) -> str:
    return f"M{size / 4} {size / 4}h.01M{size * 0.75} {size * 0.75}h.01"


@dataclass(frozen=True)
class Style:
    """An area if it has a `fill`, even "none", a marker if it has a `symbol`, or else a line."""

    #: The legend calls the style this. An empty label stays out of the legend.
    label: str = ""
    fill: str | Pattern | None = None
    opacity: float | None = None
    stroke: str | None = None
    width: float = 1.0
    dashes: str | None = None
    #: The symbol is a path round the origin, pointing up.
    symbol: str | None = None
    #: If true, a pale rim sets the mark off from whatever lies below.
    rim: bool = False

    def called(self, label: str) -> "Style":
        return replace(self, label=label)


def circle_symbol(radius: float) -> str:
    arc = f"A{radius} {radius} 0 1 0"
    return f"M{radius} 0{arc} {-radius} 0{arc} {radius} 0Z"


SHIELD = "M0 -7L6 -5V0Q6 5 0 8Q-6 5 -6 0V-5Z"

# The table and its pieces.

TABLE = Style(fill="#f5f4ec", stroke=MUTED, width=2)
EDGE = replace(TABLE, fill=None)
OFF_TABLE = "#dfe2e6"
MOUNT = Style(fill=PAPER)
GRID = Style(stroke="#e2e1d5")

_TREE = "M5 2L2 8H8ZM5 8V10M15 11L12 17H18ZM15 17V19"
_BRICKS = "M0 3H16M0 11H16M4 3V11M12 11V16M12 0V3"
_SLOPES = "M1 7q4 -7 8 0M11 17q4 -7 8 0"
_HILL = Style("hill", Pattern("hill", 20, _SLOPES, "#b0763a", "#f0d5a8", 0.9, 1.3), None, "#b0763a")

_THICKET = Pattern("thicket", 12, "M1 3h4M7 9h4", "#7d8a55", "#d5dbb4", 0.9, 1.4)

#: Terrain looks like what it does. Only `MOTIFS` go by what it is called.
TERRAIN = {
    "both": Style(
        "blocks sight and movement",
        Pattern("solid", 8, _rising(8), "#8b8064", "#bdb398"),
        stroke="#584f3a",
        width=1.5,
    ),
    "sight": Style(
        "blocks sight",
        Pattern("screening", 12, _dots(12), "#6b8f78", "#cbdccf", 0.9, 2.6),
        stroke="#557a62",
        width=1.5,
    ),
    "movement": Style(
        "blocks movement",
        Pattern("barring", 10, "M0 5q2.5 -3 5 0t5 0", "#5b8ba3", "#cde2ea", 0.9),
        stroke="#47768e",
        width=1.5,
    ),
    "open": Style("blocks nothing", "#ece0b4", 0.7, "#a8955a", 1.2, "4 3"),
    "into": Style("seen into, not through", _THICKET, stroke="#66733f", width=1.5),
    "into-movement": Style("seen into, blocks movement", _THICKET, stroke="#66733f", width=3),
    "hill": _HILL,
    "hill-movement": replace(_HILL, label="hill that blocks movement", stroke="#6e4418", width=3),
}
WALLS = {
    "both": Style("wall", stroke="#584f3a", width=3),
    "sight": Style("wall that blocks sight", stroke="#557a62", width=3, dashes="1 5"),
    "movement": Style("wall that blocks movement", stroke="#47768e", width=3, dashes="8 6"),
    "open": Style("line that blocks nothing", stroke="#a8955a", width=1.2, dashes="4 3"),
}
#: The keys say whether a piece blocks sight, and whether it blocks movement.
_PLAIN_LOOKS = {
    (True, True): "both",
    (True, False): "sight",
    (False, True): "movement",
    (False, False): "open",
}


def _stopping_some(looks: dict[str, Style], labels: dict[str, str]) -> dict[str, Style]:
    return {
        f"{name}-some": replace(
            looks[name], label=f"{label}stops some classes", width=2.4, dashes="9 5 1 5"
        )
        for name, label in labels.items()
    }


TERRAIN |= _stopping_some(
    TERRAIN,
    {
        "both": "blocks sight, ",
        "movement": "",
        "into-movement": "seen into, ",
        "hill-movement": "hill that ",
    },
)
WALLS |= _stopping_some(WALLS, {"both": "wall that ", "movement": "line that "})

#: Terrain that is seen into is drawn as these, if its kind, or else its id, has such a word.
MOTIFS = {
    "masonry": "ruin|building|fort|bunker|house|rubble",
    "trees": "wood|forest|jungle|orchard|copse|grove|(^|[^a-z])tree",
}
TERRAIN |= {
    f"{name}-{fill.name}": replace(
        TERRAIN[name], label=f"{fill.name}, {does}", fill=fill, stroke=rim
    )
    for name, does in (
        ("into", "seen into"),
        ("into-movement", "blocks movement"),
        ("into-movement-some", "stops some classes"),
    )
    for fill, rim in (
        (Pattern("masonry", 16, _BRICKS, "#8a8594", "#d6d3dc", 0.9), "#5d5868"),
        (Pattern("trees", 20, _TREE, "#3f7d45", "#b4d8a2", 0.9, 1.2), "#3f7d45"),
    )
}


def _giving_cover(look: Style) -> Style:
    fill = look.fill
    if not isinstance(fill, Pattern):
        fill = Pattern("open", 20, "M0 0", PAPER, str(fill), look.opacity or 1.0)
    fill = fill._replace(name=f"{fill.name}-cover", shields=True)
    return replace(look, label=f"{look.label} (cover)", fill=fill, opacity=None)


TERRAIN |= {f"{name}-cover": _giving_cover(look) for name, look in TERRAIN.items()}


TERRAIN_LOOKS = {f"terrain-{name}": style for name, style in TERRAIN.items()}
TERRAIN_LOOKS |= {f"wall-{name}": style for name, style in WALLS.items()}


def terrain_style(piece: Terrain) -> Style:
    return TERRAIN_LOOKS[terrain_look(piece)]


def terrain_look(piece: Terrain) -> str:
    """Name how a piece of terrain looks, which follows from what it does."""
    stops = bool(piece.blocks_movement)
    name = _PLAIN_LOOKS[piece.blocks_sight, stops]
    if not piece.is_wall and (piece.hill or (piece.blocks_sight and piece.see_into)):
        name = ("hill" if piece.hill else "into") + ("-movement" if stops else "")
    if stops and piece.blocks_movement is not True:
        name += "-some"
    if name.startswith("into"):
        called = (piece.kind or piece.id).lower()
        name += next((f"-{each}" for each, words in MOTIFS.items() if re.search(words, called)), "")
    return f"wall-{name}" if piece.is_wall else f"terrain-{name}{'-cover' * bool(piece.cover)}"


class Livery(NamedTuple):
    """A side's bases, and the colour of what is painted on them."""

    base: Style
    paint: str

    @property
    def bow(self) -> Style:
        return Style(fill=self.paint)


LIVERIES = {
    colour: Livery(Style(fill=fill, stroke=INK, width=1.2), paint)
    for colour, fill, paint in (
        ("blue", "#27548f", PAPER),
        ("orange", "#f0a445", INK),
        ("green", Pattern("side-2", 6, "M0 3h6", "#5fb88a", "#1b6b45", width=1.4), PAPER),
        ("pink", Pattern("side-3", 8, _dots(8), "#a8447f", "#f3c6df", width=1.8), INK),
        ("purple", Pattern("side-4", 6, "M3 0v6", "#a98bd0", "#553183", width=1.4), PAPER),
        ("teal", Pattern("side-5", 6, _falling(6), "#3796a3", "#c5edf0"), INK),
        ("red", "#e2483d", PAPER),
        ("yellow", "#f4dc4e", INK),
        ("black", "#26282c", PAPER),
        ("white", "#ffffff", INK),
        ("grey", "#9aa0a6", INK),
    )
}


INVOLVED = Style(stroke=INK, width=2.4)
BOW_KEY = Style("front of a base", INK, symbol="M0 -4L6 3H-6Z")
BOW_OUTLINE = Style(stroke="#8d96a5", width=1.2)
PINNED = Style(
    "pinned", PAPER, stroke=INK, width=1.4, symbol=circle_symbol(5) + "M-5 0H5M0 -5V5", rim=True
)

# Seeing and shooting.

ARC = Style("fire arc", "#4d94e0", 0.16, BLUE, 1.3, "7 4")
THREAT = Style("enemy arc", "#e8574a", 0.08, RED, 1.0, "3 4")
SOURCE = Style("firing edge", stroke="#12a5d8", width=4.5)
SEEN = Style("seen", "#fff36b")
HIDDEN = Style("hidden", Pattern("hidden", 6, _falling(6), "#8d96a5", "#2c3340"))
OUT_OF_ARC = Style("outside the arc", Pattern("unaimed", 8, _dots(8), RED, PAPER, 0.25, 2.2))
CLEAR_LINE = Style("a clear line", stroke=GREEN, width=2.2, rim=True)
LINE_END = Style(fill=GREEN, symbol=circle_symbol(2.5), width=0, rim=True)
SIGHT_LIMIT = Style("limit of sight", stroke=INK, width=1, dashes="1 3")
PARTIAL_LINE = Style("partial", stroke=AMBER, width=2.2, dashes="7 5", rim=True)
TOO_FAR_LINE = Style("out of range", stroke=MUTED, width=1.6, dashes="1 5", rim=True)
BLOCKER = Style("in the way", "none", stroke=RED, width=2.6, dashes="1 5", rim=True)
CROSSED = Style("crossed", "none", stroke=GREEN, width=2.2, dashes="1 5", rim=True)
VIEWPOINT = Style("best viewpoint", PAPER, stroke=GREEN, width=2.5, symbol=circle_symbol(4))
NUDGE = Style("a nudge", "none", stroke=PURPLE, width=1.6, dashes="4 3", rim=True)
IN_VIEW = Style("in view", "#fff36b", 0.5, AMBER, 1.2)
OUT_OF_VIEW = Style("out of view", Pattern("unseen", 8, _falling(8), "#a3aab6", "#39445a", 0.2))
COVER = {
    "blocked": Style(fill="#2f7d62", opacity=0.72),
    "partial": Style(fill=Pattern("half", 6, _falling(6), AMBER, "#ffd966", 0.7)),
    "full": Style(fill=Pattern("exposed", 10, _dots(10), RED, "#ffd9d2", 0.6, 1.6)),
}
GIVES_COVER = Style("gives it cover", "none", stroke=TEAL, width=3.2, rim=True)
IN_COVER = Style("in cover", TEAL, symbol=SHIELD, rim=True)
EXPOSED = Style(
    "exposed", PAPER, stroke=RED, width=2, rim=True,
    symbol=circle_symbol(5) + "M0 -8V-2M0 8V2M-8 0H-2M8 0H2",
)  # fmt: skip
CAN_SHOOT = Style("can shoot", GREEN, symbol="M0 -7L7 0L0 7L-7 0Z", rim=True)
NO_SHOT = Style("has no shot", stroke=MUTED, width=2.2, symbol="M-4 -4L4 4M-4 4L4 -4", rim=True)
NEAREST_SHOT = Style("its nearest shot", stroke=GREEN, width=1.3, rim=True)
NO_ROOM = Style("cannot stand here", PAPER, 0.15)

# Moving.

ZONE = Style(
    "zone of control",
    Pattern("zone", 10, _falling(10), "#e3a19b", "#e8574a", 0.11),
    stroke=RED,
    width=1.1,
    dashes="5 3",
)
FAINT_ZONE = Style(ZONE.label, "#e8574a", 0.08, "#cf7a72", 1, "5 3")
LOST_ZONE = Style("zone lost", "none", stroke=MUTED, width=1.4, dashes="1 5")
SWEPT = Style("swept by the base", "#4d94e0", 0.22, "#79a6d8")
PATH = Style("path", stroke=BLUE, width=2.4, rim=True)
PATH_PAST_FAULT = Style("path past the fault", stroke=RED, width=2, dashes="2 5", rim=True)
ARROWHEAD = "M0 -1L5.5 11L0 8.5L-5.5 11Z"
END = Style("where it ends", PAPER, 0.55, INK, 1.5, "4 3")
END_BOW = Style(fill=MUTED)
STOP = Style("where it may stop", "none", stroke=GREEN, width=2, dashes="4 3")
AT_FAULT = Style("base at the fault", "none", stroke=RED, width=2)
FAULT = Style(
    "fault", RED, rim=True,
    symbol="M0 -3L4 -7L7 -4L3 0L7 4L4 7L0 3L-4 7L-7 4L-3 0L-7 -4L-4 -7Z",
)  # fmt: skip
FREE_SHOT = Style("free shot", AMBER, symbol="M0 -8L8 0L0 8L-8 0Z", rim=True)
GOAL = Style(
    "goal", GREEN, rim=True,
    symbol="M0 -9L2.4 -3.2L8.6 -2.8L3.8 1.2L5.3 7.3L0 4L-5.3 7.3L-3.8 1.2L-8.6 -2.8L-2.4 -3.2Z",
)  # fmt: skip
LIMIT = Style(fill=PAPER, stroke=RED, width=2.4, symbol=circle_symbol(4))
STEP = Style(fill=INK, symbol=circle_symbol(6.5), rim=True)
WIND = Style(fill=INK, rim=True, symbol="M0 -11L6 -2H1.5V11H-1.5V-2H-6Z")
REACH = Style("where its centre can end", "#3fb877", 0.3, GREEN, 1.8)
TARGET = Style(
    "can be charged", stroke=GREEN, width=2, rim=True,
    symbol=circle_symbol(5) + "M0 -8V-3M0 8V3M-8 0H-3M8 0H3",
)  # fmt: skip
SEAL = Style("shuts the way", "none", stroke=RED, width=3)
SHUT = replace(FAULT, label="no room to pass")
GAP = Style("gap", stroke=PURPLE, width=2.4, rim=True)
BAR = "M-5 0H5"
LINK = Style("coherency link", stroke=GREEN, width=3, rim=True)
BROKEN_LINK = Style("too far apart", stroke=RED, width=2.2, dashes="2 5", rim=True)
TEMPLATE = Style("template", Pattern("blast", 8, _dots(8), RED, "#ff8a5c", 0.2, 1.3), None, RED, 2)
CAUGHT = replace(FAULT, label="caught")
ALSO_CAUGHT = replace(FREE_SHOT, label="caught, of another side")
CENTRE = Style("its centre", stroke=INK, width=1.6, symbol="M-6 0H6M0 -6V6", rim=True)


def patterns() -> dict[str, Pattern]:
    """Collect every pattern above, by name."""
    every = [*TERRAIN.values(), *COVER.values(), *(livery.base for livery in LIVERIES.values())]
    every += [style for style in globals().values() if isinstance(style, Style)]
    return {style.fill.name: style.fill for style in every if isinstance(style.fill, Pattern)}
