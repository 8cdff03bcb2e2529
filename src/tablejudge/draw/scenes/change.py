"""An action that no rule judges: the table, with the pieces concerned outlined."""

from tablejudge.draw import styles
from tablejudge.draw.scene import Scene, figure
from tablejudge.draw.scenes.whole_table import table_scene
from tablejudge.game.change import ChangeAnswer


def scene_for(answer: ChangeAnswer) -> Scene:
    scene = table_scene(answer.judged)
    scene.subject = f"Turn {answer.judged.turn}"
    scene.involve(*answer.pieces)
    scene.over.append(figure(styles.INVOLVED, [piece.shape for piece in answer.pieces]))
    return scene
