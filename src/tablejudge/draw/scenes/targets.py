"""Every shot that one model has."""

from tablejudge.draw import styles
from tablejudge.draw.scene import Scene, figure
from tablejudge.draw.scenes.sight import show_arc, show_shot
from tablejudge.explain.doubts import is_unsure
from tablejudge.questions.targets import TargetsAnswer
from tablejudge.rules.arcs import arc_of, positions_of

_SHOT_LINES = {"full": styles.CLEAR_LINE.called("full"), "partial": styles.PARTIAL_LINE}


def scene_for(answer: TargetsAnswer) -> Scene:
    table, shooter = answer.judged, answer.evidence.model
    scene = Scene(table, f"What can {shooter.id} shoot at?")
    scene.involve(shooter, *(table.model(shot.target) for shot in answer.targets))
    if not answer.targets:
        scene.show_whole_table()
    for position in positions_of(table, shooter):
        show_arc(scene, arc_of(table, shooter, position))
    crossed = dict.fromkeys(id for shot in answer.targets for id in shot.crosses)
    scene.over.append(figure(styles.CROSSED, [table.piece(id).shape for id in crossed]))
    for shot, clear_line in zip(answer.targets, answer.evidence.lines, strict=True):
        show_shot(scene, _SHOT_LINES[shot.visibility], clear_line, shot.in_range)
    for shot in reversed(answer.targets):  # The nearest shot at a model has the last word.
        range = table.units.say(shot.range * table.units.mm)
        scene.involved[shot.target] = f", {'unsure' if is_unsure(shot.confidence) else range}"
    return scene
