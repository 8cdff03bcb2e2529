"""What each question's picture shows: a module named as the question's is, with a `scene_for`."""

from importlib import import_module

from tablejudge.draw.scene import Scene
from tablejudge.draw.scenes.whole_table import table_scene
from tablejudge.explain.doubts import is_unsure
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer


def scene_of(subject: Table | Answer) -> Scene:
    if isinstance(subject, Table):
        return table_scene(subject)
    if not isinstance(subject, Answer):
        raise TypeError(f"only a table or an answer can be drawn, not a {type(subject).__name__}")
    # Imported on use, so that one picture does not wait for the rules of every other question.
    question = type(subject).__module__.rpartition(".")[2]
    scene: Scene = import_module(f"{__name__}.{question}").scene_for(subject)
    if is_unsure(getattr(subject, "confidence", None)):
        scene.tone = "unsure"
    return scene


def sentences_of(subject: Table | Answer) -> list[str]:
    """The caption: a headline or a table's title, a fact that may be empty, and any doubts."""
    if isinstance(subject, Answer):
        words = [subject.headline, subject.fact or "", *filter(None, [subject.doubt])]
    else:
        words = [subject.title or "The table", ""]
    return [*words, *(f"Warning: {warning}" for warning in subject.warnings)]
