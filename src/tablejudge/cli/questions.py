"""Make a question's command from its declaration."""

import inspect
from collections.abc import Callable
from inspect import Parameter
from typing import Annotated

import typer

from tablejudge.cli.asking import Asker
from tablejudge.cli.extras import EXTRAS, with_doubts
from tablejudge.cli.inputs import (
    JsonFlag,
    OptionFlags,
    PictureFile,
    TableName,
    WhyFlag,
    read_path,
    read_point,
)
from tablejudge.model.annotations import Usage, parts_of
from tablejudge.questions.catalogue import declaration

_MANY_WORDS = ("names", "path")


def command_for(name: str) -> Callable[..., None]:
    """It takes the table, the question's fields, any extras, and the flags that all take."""
    declared = declaration(name)
    has_doubts = {"readings", "slack"} <= declared.hints.keys()
    finish = EXTRAS.get(name, with_doubts if has_doubts else _without_extras)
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


def _without_extras(asker: Asker) -> None:
    asker.ask()


def _usage(hint: object) -> Usage:
    """All that a field's notes say. A later one overrides an earlier one."""
    notes = (vars(part) for part in parts_of(hint) if isinstance(part, Usage))
    return Usage(**{key: said for note in notes for key, said in note.items() if said})


def _is_argument(field: Parameter, usage: Usage) -> bool:
    return (usage.default or field.default) is field.empty and usage.form in (
        None,
        "name",
        *_MANY_WORDS,
    )


def _spelled(field: Parameter, usage: Usage) -> str:
    if not _is_argument(field, usage):
        return f"option '--{field.name.replace('_', '-')}'"
    return f"argument '{usage.metavar if usage.form in _MANY_WORDS else field.name.upper()}'"


def _parameter(field: Parameter, usage: Usage) -> Parameter:
    default, flag = usage.default or field.default, field.name.replace("_", "-")
    if not isinstance(default, str | bool):
        default = None  # The question's own default, or the table's saved question, stands in.
    kind: object = list[str] | None if usage.form in _MANY_WORDS else str | None
    if isinstance(default, bool):
        spelled = f"--{flag}/--no-{flag}" if default else f"--{flag}"
        kind, how = bool, typer.Option(spelled, help=usage.help)
    elif _is_argument(field, usage):
        metavar = usage.metavar if usage.form in _MANY_WORDS else field.name.upper()
        how = typer.Argument(metavar=metavar, help=usage.help)
    else:
        how = typer.Option(f"--{flag}", metavar=usage.metavar or "NAME", help=usage.help)
    return field.replace(annotation=Annotated[kind, how], default=default)


def _read(typed: object, usage: Usage) -> object:
    if isinstance(typed, list):
        return read_path(typed) if usage.form == "path" else typed
    return read_point(typed) if isinstance(typed, str) and usage.form == "parts" else typed
