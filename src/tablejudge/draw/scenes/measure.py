"""A tape between two things, and the ground that is within the length asked about."""

from tablejudge.draw import styles
from tablejudge.draw.scene import Scene, Tone, figure
from tablejudge.draw.scenes import marks
from tablejudge.questions.measure import MeasureAnswer, name_of

_TONES: tuple[Tone, ...] = ("no", "partly", "yes")


def scene_for(answer: MeasureAnswer) -> Scene:
    table, (model, target, gap, _, limit) = answer.judged, answer.evidence
    name, say = name_of(table, target), table.units.say
    scene = Scene(table, f"How far is {name} from {model.id}?")
    scene.involve(model, *([] if isinstance(target, tuple) else [target]))
    if limit is not None:
        scene.subject = f"Is {name} within {say(limit)} of {model.id}?"
        scene.tone = _TONES[answer.evidence.grade]
        style = styles.REACH.called(f"within {say(limit)}")
        scene.under.append(figure(style, [model.shape.grown(limit)]))
        if not isinstance(target, tuple):
            scene.focus.append(target.bounds)
    words = say(gap.width, limit or 0.0)
    marks.show_measure(scene, styles.GAP.called("distance"), gap.start, gap.end, words)
    return scene
