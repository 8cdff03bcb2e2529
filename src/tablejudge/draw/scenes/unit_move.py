"""A unit's move, as a phase of numbered moves."""

from tablejudge.draw.scene import Scene, Tone
from tablejudge.draw.scenes import marks
from tablejudge.draw.scenes.phase import show_phase
from tablejudge.questions.unit_move import UnitMoveAnswer


def scene_for(answer: UnitMoveAnswer) -> Scene:
    task, played = answer.evidence.task, answer.evidence.phase
    tone: Tone = "partly" if not answer.proven else "yes" if answer.found else "no"
    scene = Scene(answer.judged, f"How can {task.unit} {task.deed}?", tone)
    for model in (*task.start.members, *task.targets):
        scene.involve(model)
    if played:
        show_phase(scene, played)
    if task.goal:
        marks.show_goal(scene, task.goal)
    return scene
