"""The table that some actions leave, with the moves of its last turn. One action has its own."""

from tablejudge.draw import styles
from tablejudge.draw.scene import Scene
from tablejudge.draw.scenes import marks, scene_of
from tablejudge.draw.scenes.whole_table import table_scene
from tablejudge.explain.findings import counted
from tablejudge.questions.actions import ChangeAnswer
from tablejudge.questions.play import PlayAnswer


def scene_for(answer: PlayAnswer) -> Scene:
    if len(answer.actions) == 1:
        return scene_of(answer.actions[0])
    scene = table_scene(answer.table)
    scene.subject = f"Turn {answer.table.turn}, after {counted(len(answer.actions), 'action')}"
    scene.tone = "yes" if answer.legal else "no"
    for action in answer.actions:
        if not isinstance(action, ChangeAnswer) and action.judged.turn == answer.table.turn:
            refused = styles.PATH_PAST_FAULT.called("illegal" if answer.recorded else "not made")
            style = styles.PATH if action.legal else refused
            marks.show_arrow(scene, style, [pose.at for pose in action.evidence.poses])
    return scene
