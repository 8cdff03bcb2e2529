"""The colour of each side, which it keeps for the whole of a game."""

import re
from collections.abc import Iterable, Mapping
from itertools import cycle

#: These are dealt in turn.
_DEALT = ("blue", "orange", "green", "pink", "purple", "teal")
COLOURS = (*_DEALT, "red", "yellow", "black", "white", "grey")


def colours_of(sides: Iterable[str], stated: Mapping[str, str]) -> dict[str, str]:
    """Give each side its stated colour, or the one that it is called by, or the next that is free.

    >>> colours_of(["orcs", "Blue fleet", "elves"], {})
    {'orcs': 'orange', 'Blue fleet': 'blue', 'elves': 'green'}
    """
    sides, given = list(dict.fromkeys(sides)), dict(stated)
    for side in (side for side in sides if side not in given):
        words = re.findall("[a-z]+", side.lower().replace("gray", "grey"))
        if called := [word for word in words if word in COLOURS and word not in given.values()]:
            given[side] = called[0]
    free = cycle([colour for colour in _DEALT if colour not in given.values()] or _DEALT)
    return {side: given.get(side) or next(free) for side in sides}
