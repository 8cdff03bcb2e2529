"""The arguments and flags that commands share, and what they mean."""

import json
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from tablejudge.errors import BadInput, quoted

if TYPE_CHECKING:
    from tablejudge.model.table import Table

TableName = Annotated[
    str, typer.Argument(metavar="TABLE", help="A table file, or the name of a bundled example.")
]
OptionFlags = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="Override a rule option. May be repeated."),
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")]
WhyFlag = Annotated[bool, typer.Option("--why", help="Give the rule and all the reasons too.")]
PictureFile = Annotated[
    Path | None, typer.Option("--picture", metavar="FILE", help="Draw it, as .svg or .png.")
]
ForceFlag = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


def open_named_table(name: str) -> "Table":
    from tablejudge.examples import open_named

    return open_named(name)


def standard_input() -> IO[bytes]:
    if sys.stdin is None:
        raise BadInput("bad-question", "Standard input is closed. Pipe the text into this command.")
    return sys.stdin.buffer


def read_option_flags(flags: list[str] | None) -> dict[str, str] | None:
    options = {}
    for flag in flags or ():
        key, equals, value = flag.partition("=")
        if not equals:
            message = f"--option {quoted(flag)} has no value. Write it as zone_from=centre."
            raise BadInput("bad-question", message)
        options[key.strip()] = value.strip()
    return options or None


def read_point(text: str) -> list[str]:
    """The parts of `470,500`, `[47cm, 50cm]`, `47,5;50` or `4 feet 3 feet`."""
    bare = text.strip("[]() ")
    separator = next((mark for mark in ";," if mark in bare), r"\s+(?=[-+.\d])")
    return [part.strip() for part in re.split(separator, bare)]


def read_path(words: list[str]) -> object:
    """Waypoints from one word each, or from a single JSON list of them."""
    if len(words) == 1 and words[0].replace(" ", "").startswith(("[[", "[]")):
        with suppress(ValueError, RecursionError):
            return json.loads(words[0])
    return [read_point(word) for word in words]
