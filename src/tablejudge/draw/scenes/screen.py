"""A screen: the chain that seals the way, or the gaps in it and a way through."""

from tablejudge.draw import pieces, styles
from tablejudge.draw.scene import Marker, Scene, Tone
from tablejudge.draw.scenes import marks
from tablejudge.geometry.core.shapes import between
from tablejudge.questions.screen import ScreenAnswer
from tablejudge.rules.zones import zones_binding

#: As the mover would have it.
_TONES: dict[bool | None, Tone] = {False: "yes", None: "partly", True: "no"}


def scene_for(answer: ScreenAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    subject = f"Can {evidence.mover.id} get through to {table.units.say_point(evidence.goal)}?"
    scene = Scene(table, subject, _TONES[answer.sealed])
    scene.involve(evidence.mover)
    marks.show_zones(scene, zones_binding(table, evidence.mover))
    marks.show_barrier(scene, answer.chain, evidence.mover)
    for start, end in evidence.links:
        marks.show_line(scene, styles.SEAL.called(""), (start, end))
        scene.over.append(Marker(styles.SHUT, between(start, end)))
        scene.keep_in_frame(start, end)
    marks.show_travel(scene, evidence.mover, evidence.poses)
    marks.show_arrow(scene, styles.PATH, [pose.at for pose in evidence.poses])
    for gap in answer.gaps:
        scene.involve(*pieces.named(table, gap.between))
        width = table.units.say(gap.width * table.units.mm)
        marks.show_measure(scene, styles.GAP, *gap.ends, f"gap of {width}")
    marks.show_goal(scene, evidence.goal)
    return scene
