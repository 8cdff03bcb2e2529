"""Every look and every shot between enemies on one table, under two packs."""

from collections import Counter

import numpy as np

from tablejudge.questions.matrix import visibility_matrix
from tablejudge.rules.arcs import is_armed
from tablejudge.rules.sight import BLOCKED, VISIBILITIES
from tablejudge.study.tally import Change, Findings, Ruling
from tablejudge.study.verdicts import Tables, group_of


def play_sight(tables: Tables, findings: Findings) -> None:
    first, second = tables
    models = first.models
    if len(models) < 2:
        return
    groups, group = np.unique([group_of(first, model) for model in models], return_inverse=True)
    sides = np.array([model.side for model in models])
    enemies = sides[:, None] != sides
    places = np.array([model.at for model in models])
    positions = [position for position in first.pack.positions if position in second.pack.positions]
    for position in (None, *positions):
        kind = "shot" if position else "look"
        before, after = (visibility_matrix(table, position) for table in tables)
        armed = np.array([position is None or is_armed(model, position) for model in models])
        looker, target = np.nonzero(enemies & armed[:, None] & (before >= 0) & (after >= 0))
        was, now = before[looker, target], after[looker, target]
        columns = (was.tolist(), now.tolist(), group[looker].tolist(), group[target].tolist())
        for (old, new, actor, opponent), count in Counter(zip(*columns, strict=True)).items():
            # Most positions face away from any one enemy, and would drown the shots that matter.
            idle = position and old == new == BLOCKED
            change = Change("no-shot" if idle else kind, VISIBILITIES[old], VISIBILITIES[new])
            gain = (new > old) - (new < old)
            findings.rulings[Ruling(change, str(groups[actor]), str(groups[opponent]), gain)] += (
                count
            )
        spans = np.hypot(*(places[looker] - places[target]).T)
        for pair in np.flatnonzero(was != now):
            question = {
                "ask": "sight",
                "model": models[looker[pair]].id,
                "target": models[target[pair]].id,
            }
            change = Change(kind, VISIBILITIES[was[pair]], VISIBILITIES[now[pair]])
            findings.note(
                change, float(spans[pair]), question | ({"position": position} if position else {})
            )
