"""Commands for bots, other languages and editors."""

import json
from typing import Annotated

import typer

from tablejudge.cli.inputs import standard_input
from tablejudge.errors import BadInput, quoted, suggest


def ask() -> None:
    """For programs: read one JSON question a line, and write one answer a line."""
    from tablejudge.questions.stream import replies

    for reply in replies(standard_input()):
        print(reply, flush=True)


def schema(
    kind: Annotated[
        str, typer.Argument(metavar="KIND", help="table, pack, cases, questions or answers.")
    ] = "table",
) -> None:
    """Print a JSON Schema, so that an editor can complete and check files."""
    from tablejudge.questions.schemas import SCHEMAS

    if kind not in SCHEMAS:
        message = f"There is no schema called {quoted(kind)}. {suggest(kind, SCHEMAS)}"
        raise BadInput("bad-question", message)
    print(json.dumps(SCHEMAS[kind](), indent=2))
