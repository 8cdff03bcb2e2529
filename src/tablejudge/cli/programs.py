"""Commands for bots, other languages and editors."""

import json
from importlib.util import find_spec
from typing import Annotated

import typer

import tablejudge
from tablejudge.cli.inputs import standard_input
from tablejudge.cli.output import say
from tablejudge.errors import BadInput, quoted, suggest


def ask() -> None:
    """For programs: read one JSON question a line, and write one answer a line."""
    from tablejudge.questions.asking import replies

    for reply in replies(standard_input()):
        print(reply, flush=True)


def schema(
    kind: Annotated[
        str, typer.Argument(metavar="KIND", help="table, pack, cases, game, questions or answers.")
    ] = "table",
) -> None:
    """Print a JSON Schema, so that an editor can complete and check files."""
    from tablejudge.questions.schemas import SCHEMAS

    if kind not in SCHEMAS:
        message = f"There is no schema called {quoted(kind)}. {suggest(kind, SCHEMAS)}"
        raise BadInput("bad-question", message)
    print(json.dumps(SCHEMAS[kind](), indent=2))


def warm_up() -> None:
    """Compile the geometry now, so that no long job has to wait for it."""
    if tablejudge.warm_up():
        say("The geometry is compiled.")
        return
    why = "could not compile it all" if find_spec("numba") else "is not installed"
    say(f"The geometry runs as plain Python, since Numba {why}. Long jobs are slower.")
