"""Where a model can go, and whom it can charge."""

from tablejudge.draw import styles
from tablejudge.draw.scene import Marker, Scene, figure
from tablejudge.draw.scenes import marks
from tablejudge.questions.reach import ReachAnswer
from tablejudge.rules.zones import zones_binding


def scene_for(answer: ReachAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    scene = Scene(table, f"Where can {evidence.mover.id} go?")
    charged = [table.model(id) for id in answer.charges]
    scene.involve(evidence.mover, *charged)
    if evidence.region:
        scene.focus.append(evidence.region.bounds)
    marks.show_zones(scene, zones_binding(table, evidence.mover))
    scene.under.append(figure(styles.REACH, evidence.region.outlines))
    scene.over += [Marker(styles.TARGET, enemy.at) for enemy in charged]
    return scene
