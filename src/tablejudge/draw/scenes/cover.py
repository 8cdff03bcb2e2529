"""Where a model would be hidden from the enemy."""

from itertools import groupby

from tablejudge.draw import styles
from tablejudge.draw.scene import Scene, figure
from tablejudge.explain.findings import percent
from tablejudge.geometry.core.shapes import Shape, rectangle
from tablejudge.questions.cover import MEANINGS, CoverAnswer


def scene_for(answer: CoverAnswer) -> Scene:
    evidence = answer.evidence
    scene = Scene(answer.judged, f"Where could {evidence.model.id} hide?")
    scene.involve(evidence.model)
    scene.show_whole_table()
    strips: dict[str | None, list[Shape]] = {visibility: [] for visibility in styles.COVER}
    strips[None] = []
    for y, row in zip(evidence.ys, answer.grid, strict=True):
        for visibility, cells in groupby(zip(evidence.xs, row, strict=True), lambda cell: cell[1]):
            xs = [x for x, _ in cells]
            middle, width = ((xs[0] + xs[-1]) / 2, y), evidence.step * len(xs)
            strips[visibility].append(rectangle(middle, evidence.step, width, 0.0))
    for visibility, style in styles.COVER.items():
        label = (
            f"{MEANINGS[evidence.hidden_from][visibility]} ({percent(answer.shares[visibility])})"
        )
        scene.under.append(figure(style.called(label), strips[visibility]))
    scene.under.append(figure(styles.NO_ROOM, strips[None]))
    return scene
