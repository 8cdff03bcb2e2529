"""Every shot that one ship has."""

from dataclasses import replace

from tablejudge.draw import styles
from tablejudge.draw.scene import Marker, Scene, figure, line
from tablejudge.draw.scenes.sight import show_arc
from tablejudge.visibility.arcs import arc_of, positions_of
from tablejudge.visibility.targets import TargetsAnswer

_SHOT_LINES = {"full": styles.CLEAR_LINE.called("full"), "partial": styles.PARTIAL_LINE}


def scene_for(answer: TargetsAnswer) -> Scene:
    table, shooter = answer.judged, answer.evidence.model
    scene = Scene(table, f"What can {shooter.id} shoot at?")
    scene.involve(shooter, *(table.model(shot.target) for shot in answer.targets))
    if not answer.targets:
        scene.show_whole_table()
    for position in positions_of(table, shooter):
        show_arc(scene, arc_of(shooter, position, table.options))
    for shot, (start, end) in zip(answer.targets, answer.evidence.lines, strict=True):
        style = _SHOT_LINES[shot.visibility] if shot.weapons else styles.TOO_FAR_LINE
        scene.over.append(figure(style, [line(start, end)]))
        scene.over.append(Marker(replace(styles.LINE_END, fill=style.stroke), end))
    for shot in reversed(answer.targets):  # The nearest shot at a ship has the last word.
        scene.involved[shot.target] = f", {table.units.say(shot.range * table.units.mm)}"
    return scene
