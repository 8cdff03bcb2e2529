"""How a turn stands: the whole table, with those in contact named boldly."""

from tablejudge.draw.scene import Scene
from tablejudge.draw.scenes.whole_table import table_scene
from tablejudge.questions.status import StatusAnswer


def scene_for(answer: StatusAnswer) -> Scene:
    scene = table_scene(answer.judged)
    scene.subject = f"How does turn {answer.turn} stand?"
    scene.involve(*(answer.judged.model(id) for pair in answer.engaged for id in pair))
    return scene
