"""Everything that one model sees."""

import shapely

from tablejudge.draw import styles
from tablejudge.draw.areas import outlines_of
from tablejudge.draw.scene import Scene, figure
from tablejudge.visibility.view import ViewAnswer


def scene_for(answer: ViewAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    source = f" from its {evidence.position}" if evidence.position else ""
    scene = Scene(table, f"What does {evidence.model.id} see{source}?")
    scene.involve(evidence.model)
    if evidence.region.is_empty:
        scene.show_whole_table()
    else:
        scene.focus.append(evidence.region.bounds)
    unseen = shapely.box(0.0, 0.0, *table.size) - evidence.region
    scene.under.append(figure(styles.OUT_OF_VIEW, outlines_of(unseen)))
    scene.under.append(figure(styles.IN_VIEW, outlines_of(evidence.region)))
    return scene
