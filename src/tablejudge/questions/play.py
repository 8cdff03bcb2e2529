"""Several actions in order, each on the table that the ones before it leave."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from tablejudge import progress
from tablejudge.explain.findings import Short, counted, listed, short
from tablejudge.model import limits
from tablejudge.model.annotations import hidden
from tablejudge.model.table import Table
from tablejudge.model.validation import under
from tablejudge.questions.actions import ACTIONS, ActionAnswer, Step, take_action
from tablejudge.questions.answers import Answer, Standing, TableAfter, legality
from tablejudge.questions.declaring import OptionValues, in_the_pass, question, read_as

_SCHEMA = {"type": "object", "properties": {"do": {"enum": list(ACTIONS)}}, "required": ["do"]}
_Action = Annotated[Any, WithJsonSchema(_SCHEMA)]
#: Each is checked in its turn, against the table as it then stands.
Actions = Annotated[
    Sequence[Mapping[str, object]],
    read_as(Annotated[tuple[_Action, ...], Field(max_length=limits.ACTIONS)]),
]


@dataclass(frozen=True, kw_only=True)
class PlayAnswer(Answer):
    """The rulings on some actions, and the table that they leave."""

    #: Whether every action was.
    legal: bool
    actions: tuple[ActionAnswer, ...]
    table: TableAfter
    #: Whether the illegal actions were made too.
    recorded: bool = hidden()

    def standing(self) -> Standing:
        return legality(self.legal)


@question(
    "Play a game's actions in order, and give the table that they leave.",
    in_the_pass(
        actions=[
            {"do": "move", "model": "scout", "path": [[50, 130]], "orders": "charge"},
            {"do": "remove", "id": "guard"},
            {"do": "next-turn"},
        ]
    ),
)
def play(table: Table, actions: Actions, *, options: OptionValues | None = None) -> PlayAnswer:
    """Make each action that is legal. If one is malformed, that is bad input and none is made.

    >>> import tablejudge
    >>> actions = [{"do": "remove", "id": "marine"}, {"do": "next-turn"}]
    >>> after = tablejudge.play(tablejudge.example("valley"), actions).table
    >>> "marine" in after, after.turn
    (False, 2)
    """
    answer = judge_actions(table.with_options(options), actions)
    if not options:
        return answer
    # A question's options are no part of the position that it leaves.
    return replace(answer, table=replace(answer.table, overrides=table.overrides))


def judge_actions(table: Table, actions: Actions, *, recorded: bool = False) -> PlayAnswer:
    """Actions that were `recorded` are all made, legal or not."""
    now, answers = table, []
    for number, action in enumerate(progress.in_steps(actions)):
        with under("actions", number):
            answer, after = take_action(now, action)
        now = after if answer.legal or recorded else now
        # A copy keeps nothing that was worked out, which a long game would pile up.
        answers.append(replace(answer, judged=copy(answer.judged)))
    verdict = _verdict(answers, recorded)
    return PlayAnswer(
        legal=all(answer.legal for answer in answers),
        actions=tuple(answers),
        table=now,
        **_in_short(answers, verdict, recorded),
        reasons=(verdict, *_reasons(answers)),
        warnings=tuple(dict.fromkeys([*now.warnings, *(answers[-1].warnings if answers else ())])),
        judged=table,
        recorded=recorded,
    )


def replayed(table: Table, actions: Actions) -> Iterator[Step]:
    """Each step of a record, legal or not. Raises an error at an action that is malformed."""
    for number, action in enumerate(progress.in_steps(actions)):
        with under("actions", number):
            answer, table = take_action(table, action)
        yield Step(answer, table)


def say_now_illegal(number: int, answer: ActionAnswer) -> str:
    """The warning about a recorded action, counted from 1, that the rules refuse."""
    return f"The rules now refuse action {number}, but it stands as played. {answer.reasons[0]}"


def _verdict(answers: Sequence[ActionAnswer], recorded: bool) -> str:
    illegal = [str(number) for number, answer in enumerate(answers, 1) if not answer.legal]
    if illegal and recorded:
        return f"As played: {counted(len(answers), 'action')} made, {len(illegal)} now illegal."
    if len(illegal) > 1:
        return f"Illegal: actions {listed(illegal, most=5)} break the rules, and are not made."
    if illegal:
        return f"Illegal: action {illegal[0]} breaks the rules, and is not made."
    return f"Legal: {counted(len(answers), 'action')} made."


def _in_short(answers: Sequence[ActionAnswer], verdict: str, recorded: bool) -> Short:
    if recorded and not all(answer.legal for answer in answers):
        return short(verdict, None, rule="An action that was recorded stands, as it was made.")
    if len(answers) == 1:
        (only,) = answers
        return short(only.headline, only.fact, [only.doubt], rule=only.rule)
    for answer in answers:
        if not answer.legal:
            return short(verdict, answer.headline, [answer.doubt], rule=answer.rule)
    rule = "Each action is judged on the table that the ones before it leave."
    return short(verdict, answers[-1].headline if answers else None, rule=rule)


def _reasons(answers: Sequence[ActionAnswer]) -> Iterator[str]:
    for number, answer in enumerate(answers, 1):
        yield f"Action {number}. {' '.join(answer.reasons)}"
