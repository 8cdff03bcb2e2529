"""Everything that one model sees."""

from tablejudge.draw import styles
from tablejudge.draw.scene import Scene, figure
from tablejudge.explain.sight import say_from
from tablejudge.geometry.regions import region_of
from tablejudge.questions.view import ViewAnswer


def scene_for(answer: ViewAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    source = f" {say_from(table, evidence.position, 'its')}" if evidence.position else ""
    scene = Scene(table, f"What does {evidence.model.id} see{source}?")
    scene.involve(evidence.model)
    if not evidence.region:
        scene.show_whole_table()
    else:
        scene.focus.append(evidence.region.bounds)
    unseen = region_of(table.top) - evidence.region
    scene.under.append(figure(styles.OUT_OF_VIEW, unseen.outlines))
    scene.under.append(figure(styles.IN_VIEW, evidence.region.outlines))
    return scene
