"""Where a model can go, and whom it can charge."""

from tablejudge.draw import styles
from tablejudge.draw.areas import outlines_of
from tablejudge.draw.scene import Marker, Scene, figure
from tablejudge.draw.scenes import marks
from tablejudge.movement.reach import ReachAnswer


def scene_for(answer: ReachAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    scene = Scene(table, f"Where can {evidence.mover.id} go?")
    charged = [table.model(id) for id in answer.charges]
    scene.involve(evidence.mover, *charged)
    if not evidence.region.is_empty:
        scene.focus.append(evidence.region.bounds)
    marks.show_zones(scene, evidence.zones)
    scene.under.append(figure(styles.REACH, outlines_of(evidence.region)))
    scene.over += [Marker(styles.TARGET, enemy.at) for enemy in charged]
    return scene
