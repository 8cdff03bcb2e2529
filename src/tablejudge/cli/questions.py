"""The questions' commands, each made from its question's declaration.

Some commands do more than ask, and `_EXTRAS` lists the functions that finish them. Each takes the
`Asker` and then its own flags, which join those made from the question's fields. A flag with a
field's name takes that field's place.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from inspect import Parameter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

import tablejudge
from tablejudge.cli.console import (
    JsonFlag,
    OptionFlags,
    PictureFile,
    TableName,
    WhyFlag,
    check_data,
    check_picture,
    complain,
    open_named_table,
    progress_bar,
    read_option_flags,
    read_path,
    read_point,
    refuse_to_replace,
    say,
    say_csv,
    say_json,
    standard_input,
    write_picture,
)
from tablejudge.errors import BadInput
from tablejudge.files.documents import parse_document, read_document
from tablejudge.model.annotations import Usage, parts_of
from tablejudge.model.limits import FILE_BYTES
from tablejudge.questions import declaration

if TYPE_CHECKING:
    from tablejudge.model.table import Table
    from tablejudge.questions.answers import Answer
    from tablejudge.questions.breakthrough import BreakthroughAnswer
    from tablejudge.questions.targets import Target, TargetsAnswer
    from tablejudge.questions.unit_move import UnitMoveAnswer


USUAL_SLACK = "2 mm"
_SLACK_HELP = f"How far off a piece may be, for close calls.  [default: {USUAL_SLACK}]"
_MOVES_HELP = (
    "A file with a list of moves, each with model, path and perhaps orders; - reads it from "
    "standard input."
)

_MANY_WORDS = ("names", "path")


def command_for(name: str) -> Callable[..., None]:
    """Make a command that takes a table, the question's fields, any extras and the usual flags."""
    declared = declaration(name)
    has_doubts = {"readings", "slack"} <= declared.hints.keys()
    finish = _EXTRAS.get(name, _with_doubts if has_doubts else _without_extras)
    extras = dict(list(inspect.signature(finish).parameters.items())[1:])
    by_other_flags = {*extras, "options", *(["readings"] if "brief" in extras else [])}
    fields = [field for field in declared.parameters if field.name not in by_other_flags]
    usages = {field.name: _usage(declared.hints[field.name]) for field in fields}
    needed = {
        field.name: _spelled(field, usages[field.name])
        for field in fields
        if field.default is field.empty and not usages[field.name].default
    }

    def command(
        table: TableName,
        option: OptionFlags = None,
        why: WhyFlag = False,
        as_json: JsonFlag = False,
        picture: PictureFile = None,
        **typed: object,
    ) -> None:
        asked = {key: _read(typed.pop(key), usage) for key, usage in usages.items()}
        missing = {key: spelled for key, spelled in needed.items() if asked[key] is None}
        finish(
            Asker(table, option, as_json, picture, {"ask": name, **asked}, why, missing), **typed
        )

    table, *flags, _ = inspect.signature(command).parameters.values()
    own = [_parameter(field, usages[field.name]) for field in fields]
    vars(command)["__signature__"] = inspect.Signature(
        [p.replace(kind=p.KEYWORD_ONLY) for p in (table, *own, *extras.values(), *flags)]
    )
    command.__annotations__ = {}
    command.__doc__ = declared.asks
    return command


@dataclass
class Asker:
    """A question as it was typed, with the flags that every question takes."""

    table_name: str
    options: list[str] | None
    as_json: bool
    picture: Path | None
    #: This is the question as `tablejudge.ask` takes it.
    question: dict[str, object] = field(default_factory=dict)
    why: bool = False
    #: Each needed field that was not typed maps to its spelling in `--help`.
    missing: dict[str, str] = field(default_factory=dict)

    def table(self, output: Path | None = None) -> "Table":
        """Open the table, unless the picture or `output` could not be written afterwards."""
        check_picture(self.picture)
        check_data(output)
        table = open_named_table(self.table_name)
        refuse_to_replace([self.picture, output])
        return table.with_options(read_option_flags(self.options))

    def saved(self, table: "Table") -> dict[str, object]:
        """Give the question that is saved with the table, if it is of this kind."""
        saved = {str(key).lower(): value for key, value in (table.question or {}).items()}
        return saved if saved.get("ask") == self.question.get("ask") else {}

    def put(self, table: "Table", **more: object) -> "Answer":
        from tablejudge.questions.asking import ask

        question = self.question | more
        if self.missing:
            typed = {key: value for key, value in question.items() if value not in (None, False)}
            question = self.saved(table) | typed
        for key, spelled in self.missing.items():
            if key not in question:
                raise BadInput("bad-question", f"Missing {spelled}. Try --help.")
        try:
            return ask(table, question)
        except BadInput as error:
            raise BadInput(error.code, f"{self.table_name}: {error}") from None

    def show(self, answer: "Answer") -> None:
        if self.picture:
            write_picture(answer, self.picture)
        if self.as_json:
            say_json(answer.to_dict())
            return
        for line in answer.in_full() if self.why else answer.short_form():
            say(line)

    def ask(self, **more: object) -> None:
        self.show(self.put(self.table(), **more))


def _without_extras(asker: Asker) -> None:
    asker.ask()


def _with_doubts(
    asker: Asker,
    slack: Annotated[str | None, typer.Option(metavar="LENGTH", help=_SLACK_HELP)] = None,
    brief: Annotated[
        bool, typer.Option("--brief", help="Skip other readings and close calls.")
    ] = False,
) -> None:
    """Ask for other readings and close calls, as does every command whose question has them."""
    asker.ask(readings=not brief, slack=slack or (None if brief else USUAL_SLACK))


def _targets(
    asker: Asker,
    model: Annotated[str | None, typer.Argument(metavar="[MODEL]", help="A model's id.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV for a spreadsheet.")] = False,
) -> None:
    if as_csv and asker.as_json:
        raise BadInput("bad-question", "Give --csv or --json, not both.")
    table, typed = asker.table(), {key: value for key, value in asker.question.items() if value}
    is_named = model or typed.keys() & {"unit", "side"}
    fields = {"model": model} if is_named else asker.saved(table) | typed
    with progress_bar("Listing targets"):
        answer = cast("TargetsAnswer", asker.put(table, **fields))
    if not as_csv:
        asker.show(answer)
        return
    from tablejudge.explain.targets import INDIRECT_FIRE

    if asker.picture:
        write_picture(answer, asker.picture)
    heading = [
        "model",
        "position",
        "target",
        "visibility",
        "to_hit",
        "range",
        "weapons",
        "in_range",
    ]
    heading += ["confidence"] * any(row.confidence is not None for row in answer.targets)
    say_csv([heading, *(_csv_row(row, heading) for row in answer.targets)])
    for note in (INDIRECT_FIRE, *(f"Warning: {warning}" for warning in answer.warnings)):
        complain(note)


def _csv_row(row: "Target", heading: Sequence[str]) -> list[object]:
    cells = {
        "range": round(row.range, 6),
        "weapons": " ".join(row.weapons),
        "in_range": row.in_range is not False,
    }
    return [cells.get(name, getattr(row, name)) for name in heading]


def _cover(asker: Asker) -> None:
    with progress_bar("Mapping cover"):
        answer = asker.put(asker.table())
    asker.show(answer)


def _phase(
    asker: Asker,
    moves: Annotated[str, typer.Argument(metavar="MOVES", help=_MOVES_HELP)],
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the table as it stands afterwards.")
    ] = None,
) -> None:
    from tablejudge.questions.phase import judge_move_list

    check_picture(asker.picture)
    check_data(output)
    before = open_named_table(asker.table_name)
    if moves == "-":
        content = standard_input().read(FILE_BYTES + 1)
        document = parse_document(content, "standard input", "bad-question")
    else:
        document = read_document(Path(moves), "bad-question")
    refuse_to_replace([asker.picture])
    refuse_to_replace([asker.picture, output], asker.table_name)
    answer = judge_move_list(before, document, read_option_flags(asker.options))
    asker.show(answer)
    if output:  # This comes last, so that a command that failed can be given again.
        tablejudge.save(answer.table, output)
        complain(f"Wrote {output}.")


def _plan(
    asker: Asker,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the plan as moves for `phase`.")
    ] = None,
) -> None:
    from tablejudge.questions.phase import save_move_list

    answer = cast("BreakthroughAnswer | UnitMoveAnswer", asker.put(asker.table(output)))
    if output and answer.found:
        save_move_list(answer.moves, output)
    asker.show(answer)
    if output:
        complain(f"Wrote {output}." if answer.found else f"There is no plan to write to {output}.")


_EXTRAS: dict[str, Callable[..., None]] = {
    "targets": _targets,
    "cover": _cover,
    "phase": _phase,
    "breakthrough": _plan,
    "unit_move": _plan,
}


def _usage(hint: object) -> Usage:
    """Merge all that a field's notes say. A later note overrides an earlier one."""
    notes = (vars(part) for part in parts_of(hint) if isinstance(part, Usage))
    return Usage(**{key: said for note in notes for key, said in note.items() if said})


def _is_argument(field: Parameter, usage: Usage) -> bool:
    is_needed = (usage.default or field.default) is field.empty
    return is_needed and usage.form in (None, "name", *_MANY_WORDS)


def _spelled(field: Parameter, usage: Usage) -> str:
    if not _is_argument(field, usage):
        return f"option '--{field.name.replace('_', '-')}'"
    return f"argument '{_metavar(field, usage)}'"


def _metavar(field: Parameter, usage: Usage) -> str | None:
    return usage.metavar if usage.form in _MANY_WORDS else field.name.upper()


def _parameter(field: Parameter, usage: Usage) -> Parameter:
    default, flag = usage.default or field.default, field.name.replace("_", "-")
    if not isinstance(default, str | bool):
        default = None  # The question's own default, or the table's saved question, stands in.
    kind: object = list[str] | None if usage.form in _MANY_WORDS else str | None
    if isinstance(default, bool):
        spelled = f"--{flag}/--no-{flag}" if default else f"--{flag}"
        kind, how = bool, typer.Option(spelled, help=usage.help)
    elif _is_argument(field, usage):
        how = typer.Argument(metavar=_metavar(field, usage), help=usage.help)
    else:
        how = typer.Option(f"--{flag}", metavar=usage.metavar or "NAME", help=usage.help)
    return field.replace(annotation=Annotated[kind, how], default=default)


def _read(typed: object, usage: Usage) -> object:
    if isinstance(typed, list):
        return read_path(typed) if usage.form == "path" else typed
    return read_point(typed) if isinstance(typed, str) and usage.form == "parts" else typed
