"""Deciding what to call the pieces in a picture."""

import re
from collections import defaultdict
from collections.abc import Sequence

from tablejudge.table.pieces import Model

#: More models than this would drown in their names.
CROWD = 24
#: Pixels. The least base that has room for a number.
_ROOMY = 14
_NUMBERED = re.compile(r"(.*\D)(\d{1,2})")


def numbered_series(models: Sequence[Model], scale: float) -> dict[str, list[Model]]:
    """In a crowd, the models whose ids differ only in a final number, by what they share.

    Each can carry its number on its base, so that one label serves them all.
    """
    series: dict[tuple[str, str], list[Model]] = defaultdict(list)
    if len(models) > CROWD:
        for model in models:
            match = _NUMBERED.fullmatch(model.id)
            if match and min(model.base.length, model.base.width) * scale >= _ROOMY:
                series[model.side, match[1]].append(model)
    stems = [stem for _, stem in series]
    return {
        stem: members
        for (_, stem), members in series.items()
        if len(members) > 1 and stems.count(stem) == 1
    }


def series_name(stem: str, members: Sequence[Model]) -> str:
    """Such as `boy-1…8`."""
    numbers = sorted((model.id.removeprefix(stem) for model in members), key=int)
    return f"{stem}{numbers[0]}\u2026{numbers[-1]}"
