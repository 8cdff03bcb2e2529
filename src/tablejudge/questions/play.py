"""What do these actions make of the table? Each is judged on what the ones before it leave."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, WithJsonSchema

from tablejudge import progress
from tablejudge.explain.findings import Explanation, Fact, Finding, Notice
from tablejudge.explain.moves import earlier_not_sailed, explain_in_order
from tablejudge.model import limits
from tablejudge.model.annotations import hidden
from tablejudge.model.table import Table
from tablejudge.model.validation import under
from tablejudge.questions.actions import ACTIONS, ActionAnswer, Step, take_action
from tablejudge.questions.answers import Answer, TableAfter, answer_class
from tablejudge.questions.declaring import OptionValues, in_the_pass, question, read_as

_Item = TypeVar("_Item")
_SCHEMA = {"type": "object", "properties": {"do": {"enum": list(ACTIONS)}}, "required": ["do"]}
_Action = Annotated[Any, WithJsonSchema(_SCHEMA)]
#: Each is checked in its turn, against the table as it then stands.
Actions = Annotated[
    Sequence[Mapping[str, object]],
    read_as(Annotated[tuple[_Action, ...], Field(max_length=limits.ACTIONS)]),
]


@answer_class
class PlayAnswer(Answer):
    """The rulings on some actions, and the table that they leave."""

    #: Every action was legal.
    legal: bool
    actions: tuple[ActionAnswer, ...]
    table: TableAfter
    #: The actions are a game's record, so the illegal ones were made too.
    recorded: bool = hidden()
    #: These are findings about that game's file.
    of_the_file: Sequence[Finding] = hidden()

    @cached_property
    def verdict(self) -> Literal["legal", "illegal"]:
        return "legal" if self.legal else "illegal"

    def explain(self) -> Iterator[Finding]:
        yield from self.of_the_file
        if len(self.actions) == 1 and (self.legal or not self.recorded):
            yield from self.actions[0].findings()
            return
        yield from explain_in_order("action", explained(self.actions), recorded=self.recorded)
        if self.judged.pack.speeds:
            yield from earlier_not_sailed(action.explain() for action in self.actions[:-1])
        for last in self.actions[-1:]:
            yield from [Fact(last.headline)] if self.legal else []
            yield from map(Notice, last.warnings)

    def _table_warnings(self) -> tuple[str, ...]:
        return self.table.warnings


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
    return replace(answer, table=without_options(answer.table, answer.judged, table))


def judge_actions(table: Table, actions: Actions, *, recorded: bool = False) -> PlayAnswer:
    """Judge actions in order. Those that were `recorded` are all made, legal or not."""
    steps = list(played(table, actions, take_action, recorded=recorded))
    return PlayAnswer(
        legal=all(step.answer.legal for step in steps),
        actions=tuple(step.answer for step in steps),
        table=steps[-1].table if steps else table,
        judged=table,
        recorded=recorded,
        of_the_file=(),
    )


def played(
    table: Table,
    actions: Sequence[_Item],
    take: Callable[[Table, _Item], Step],
    *,
    recorded: bool = False,
) -> Iterator[Step]:
    """Give each action's answer and the table after it. One that is illegal changes nothing."""
    for number, action in enumerate(progress.in_steps(actions)):
        with under("actions", number):
            answer, after = take(table, action)
        table = after if answer.legal or recorded else table
        yield Step(answer, table)


def replayed(table: Table, actions: Actions) -> Iterator[Step]:
    """Make each action of a record, legal or not."""
    return played(table, actions, take_action, recorded=True)


def without_options(after: Table, judged: Table, before: Table) -> Table:
    """Take a question's options off the table that it leaves. Those that an action set stay."""
    asked, own = dict(judged.overrides), dict(before.overrides)
    overrides = tuple(
        (name, own[name] if value == asked.get(name) else value)
        for name, value in after.overrides
        if name in own or value != asked.get(name)
    )
    return after if overrides == after.overrides else replace(after, overrides=overrides)


def explained(answers: Iterable[ActionAnswer]) -> list[tuple[bool, Explanation]]:
    return [(answer.legal, Explanation(answer.findings(), answer.judged)) for answer in answers]
