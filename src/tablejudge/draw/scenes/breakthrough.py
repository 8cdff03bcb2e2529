"""A plan to break through, as a phase of numbered moves."""

from tablejudge.draw.scene import Scene, Tone
from tablejudge.draw.scenes import marks
from tablejudge.draw.scenes.phase import show_phase
from tablejudge.questions.breakthrough import BreakthroughAnswer
from tablejudge.rules.zones import zones_binding


def scene_for(answer: BreakthroughAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    subject = f"Can {evidence.mover.id} break through to {table.units.say_point(evidence.goal)}?"
    tone: Tone = "yes" if answer.found else "no" if answer.proven else "partly"
    scene = Scene(table, subject, tone)
    scene.involve(evidence.mover)
    if evidence.phase:
        show_phase(scene, evidence.phase)
    else:
        marks.show_zones(scene, zones_binding(table, evidence.mover))
    marks.show_goal(scene, evidence.goal)
    return scene
