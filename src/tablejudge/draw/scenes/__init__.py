"""The scene for each kind of answer, and the scenes that show the whole table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from tablejudge.draw import styles
from tablejudge.draw.scene import Marker, Note, Scene, figure, show_arrow
from tablejudge.draw.scenes import sight
from tablejudge.explain.findings import counted
from tablejudge.geometry.core.shapes import heading
from tablejudge.geometry.regions import region_of, union
from tablejudge.model.pieces import Piece
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer
from tablejudge.rules.zones import zone_of
from tablejudge.uncertainty.confidence import is_unsure

if TYPE_CHECKING:
    from tablejudge.questions.actions import ChangeAnswer
    from tablejudge.questions.play import PlayAnswer
    from tablejudge.questions.status import StatusAnswer

#: The wind's arrow lies this share of the table's size from its middle.
_WIND_OUT = 0.45


def scene_of(subject: Table | Answer) -> Scene:
    if isinstance(subject, Table):
        return _table_scene(subject)
    if not isinstance(subject, Answer):
        raise TypeError(f"only a table or an answer can be drawn, not a {type(subject).__name__}")
    scene = _SCENES[type(subject).__name__](subject)
    if is_unsure(getattr(subject, "confidence", None)):
        scene.tone = "unsure"
    return scene


def sentences_of(subject: Table | Answer) -> list[str]:
    """Give the caption: a headline or a title, a fact that may be empty, and any doubts."""
    if isinstance(subject, Answer):
        words = [subject.headline, subject.fact or "", *filter(None, [subject.doubt])]
    else:
        words = [subject.title or "The table", ""]
    return [*words, *(f"Warning: {warning}" for warning in subject.warnings)]


def _table_scene(table: Table) -> Scene:
    units = table.units
    size = f"{units.figure(table.size[0])} \u00d7 {units.say(table.size[1])}"
    models = counted(len(table.models), "model")
    scene = Scene(table, f"{table.pack.name} rules, {size}, {models}")
    scene.show_whole_table()
    scene.focus += [model.bounds for model in table.models]
    # One outline round each side's zones shows where a line holds and where it leaks.
    for side in sorted({model.side for model in table.models}):
        zones = (zone_of(table, model) for model in table.models if model.side == side)
        held = union([region_of(zone) for zone in zones if zone])
        scene.under.append(figure(styles.FAINT_ZONE, held.outlines))
    if table.wind is not None:
        _show_wind(scene, table.wind)
    return scene


def _show_wind(scene: Scene, wind: float) -> None:
    """Draw an arrow that points downwind, just inside the edge that the wind comes over."""
    (dx, dy), (width, depth) = heading(wind), scene.table.size
    out = _WIND_OUT / max(abs(dx), abs(dy))
    at = width * (0.5 + dx * out), depth * (0.5 + dy * out)
    scene.over.append(Marker(styles.WIND, at, wind + 180.0))
    scene.notes.append(Note(at, "wind", styles.INK))


def _status_scene(answer: StatusAnswer) -> Scene:
    scene = _table_scene(answer.judged)
    scene.subject = f"How does turn {answer.turn} stand?"
    scene.involve(*(answer.judged.model(id) for pair in answer.engaged for id in pair))
    waiting = set(answer.yet_to_move)
    for number, id in enumerate((id for id in answer.wind_order or () if id in waiting), 1):
        style = styles.STEP.called("order by the wind")
        scene.over.append(Marker(style, answer.judged.model(id).at, text=str(number)))
    return scene


def _change_scene(answer: ChangeAnswer) -> Scene:
    return changes_scene(answer.judged, answer.pieces)


def changes_scene(table: Table, pieces: Sequence[Piece]) -> Scene:
    """Outline the pieces that changed, even those that are no longer on the table."""
    scene = _table_scene(table)
    scene.subject = f"Turn {table.turn}"
    scene.involve(*(piece for piece in pieces if piece.id in table))
    scene.over.append(figure(styles.INVOLVED, [piece.shape for piece in pieces]))
    return scene


def _play_scene(answer: PlayAnswer) -> Scene:
    from tablejudge.questions.actions import ChangeAnswer

    if len(answer.actions) == 1:
        return scene_of(answer.actions[0])
    scene = _table_scene(answer.table)
    scene.subject = f"Turn {answer.table.turn}, after {counted(len(answer.actions), 'action')}"
    scene.tone = "yes" if answer.legal else "no"
    for action in answer.actions:
        if not isinstance(action, ChangeAnswer) and action.judged.turn == answer.table.turn:
            refused = styles.PATH_PAST_FAULT.called("illegal" if answer.recorded else "not made")
            style = styles.PATH if action.legal else refused
            show_arrow(scene, style, [pose.at for pose in action.evidence.poses])
    return scene


def _moves() -> ModuleType:
    """Load the scenes of moves when one is wanted, since they bring in the planners."""
    return import_module(f"{__name__}.moves")


#: The keys are names, since importing the classes would load the rules of every question.
_SCENES: dict[str, Callable[[Any], Scene]] = {
    "SightAnswer": sight.sight_scene,
    "TargetsAnswer": sight.targets_scene,
    "ViewAnswer": sight.view_scene,
    "CoverAnswer": sight.cover_scene,
    "BarrageAnswer": sight.barrage_scene,
    "MeasureAnswer": sight.measure_scene,
    "MoveAnswer": lambda answer: _moves().move_scene(answer),
    "PhaseAnswer": lambda answer: _moves().phase_scene(answer),
    "UnitMoveAnswer": lambda answer: _moves().unit_move_scene(answer),
    "BreakthroughAnswer": lambda answer: _moves().breakthrough_scene(answer),
    "RouteAnswer": lambda answer: _moves().route_scene(answer),
    "ReachAnswer": lambda answer: _moves().reach_scene(answer),
    "ScreenAnswer": lambda answer: _moves().screen_scene(answer),
    "PassageAnswer": lambda answer: _moves().passage_scene(answer),
    "CoherencyAnswer": lambda answer: _moves().coherency_scene(answer),
    "SailAnswer": lambda answer: _moves().sail_scene(answer),
    "StatusAnswer": _status_scene,
    "ChangeAnswer": _change_scene,
    "PlayAnswer": _play_scene,
}
