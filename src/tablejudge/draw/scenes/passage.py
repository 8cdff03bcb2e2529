"""One gap, and the mover's base set in it at its narrowest."""

from tablejudge.draw import styles
from tablejudge.draw.scene import Scene, figure
from tablejudge.draw.scenes import marks
from tablejudge.geometry.core.shapes import bearing, between
from tablejudge.questions.passage import PassageAnswer


def scene_for(answer: PassageAnswer) -> Scene:
    table, (mover, one, other, gap) = answer.judged, answer.evidence
    subject = f"Does {mover.id} fit between {one.name} and {other.name}?"
    scene = Scene(table, subject, "yes" if answer.fits else "no")
    scene.involve(mover, *(side.piece for side in (one, other) if side.piece))
    marks.show_zones(scene, [side.zone for side in (one, other) if side.zone])
    base = mover.base
    facing = bearing(gap.start, gap.end) + (90.0 if base.width <= base.length else 0.0)
    tried = base.placed(between(gap.start, gap.end), facing)
    style = styles.END if answer.fits else styles.AT_FAULT
    scene.over.append(figure(style.called("its base in the gap"), [tried]))
    scene.focus.append(tried.bounds)
    words = f"gap of {table.units.say(gap.width, base.narrowest)}"
    marks.show_measure(scene, styles.GAP, gap.start, gap.end, words)
    return scene
