"""A template, and the models under it."""

from tablejudge.draw import styles
from tablejudge.draw.scene import Marker, Scene, figure
from tablejudge.geometry.core.shapes import disc
from tablejudge.questions.barrage import BarrageAnswer


def scene_for(answer: BarrageAnswer) -> Scene:
    evidence = answer.evidence
    scene = Scene(answer.judged, f"What does the barrage catch of {answer.side}?")
    template = disc(evidence.at, evidence.radius)
    scene.involve(*evidence.caught, *evidence.bystanders)
    scene.focus.append(template.grown(evidence.radius).bounds)
    scene.over += [figure(styles.TEMPLATE, [template]), Marker(styles.CENTRE, evidence.at)]
    scene.over += [Marker(styles.CAUGHT, model.at) for model in evidence.caught]
    scene.over += [Marker(styles.ALSO_CAUGHT, model.at) for model in evidence.bystanders]
    return scene
