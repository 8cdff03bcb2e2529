"""An action that no rule judges: the table, with the pieces concerned outlined."""

from collections.abc import Sequence

from tablejudge.draw import styles
from tablejudge.draw.scene import Scene, figure
from tablejudge.draw.scenes.whole_table import table_scene
from tablejudge.model.pieces import Piece
from tablejudge.model.table import Table
from tablejudge.questions.actions import ChangeAnswer


def scene_for(answer: ChangeAnswer) -> Scene:
    return changes_scene(answer.judged, answer.pieces)


def changes_scene(table: Table, pieces: Sequence[Piece]) -> Scene:
    """A piece that is no longer on the table leaves its outline."""
    scene = table_scene(table)
    scene.subject = f"Turn {table.turn}"
    scene.involve(*(piece for piece in pieces if piece.id in table))
    scene.over.append(figure(styles.INVOLVED, [piece.shape for piece in pieces]))
    return scene
