"""The list of commands.

Each command imports what it needs when it runs, so that one ruling does not wait for the rest.
"""

from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from tablejudge import __version__
from tablejudge.cli import files, games, programs, serve, site, studies, workshop
from tablejudge.cli.questions import command_for
from tablejudge.questions.catalogue import QUESTIONS


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"tablejudge {__version__}")
        raise typer.Exit


def tablejudge(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """An exact referee for tabletop miniature wargames.

    \b
    Start with one of these:
      tablejudge serve
      tablejudge sight example-a monolith boomboat --position right
    """


#: In the order of `--help`. None stands for the command that a question's declaration makes.
_COMMANDS: dict[str, Callable[..., None] | None] = {
    "serve": serve.serve,
    "site": site.site,
    "examples": files.examples,
    **dict.fromkeys(QUESTIONS),
    "play": games.play,
    "draw": files.draw,
    "import": files.import_,
    "rules": workshop.rules,
    "check": workshop.check,
    "compare": studies.compare,
    "skirmish": studies.skirmish,
    "ask": programs.ask,
    "schema": programs.schema,
    "warm_up": programs.warm_up,
}


def app_for(words: Sequence[str]) -> typer.Typer:
    """Just the command that `words` name; or all of them, to list or to suggest from."""
    app = typer.Typer(
        callback=tablejudge,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    first = words[0] if words else ""
    spellings = {name: name.replace("_", "-") for name in _COMMANDS}
    if (named := first.replace("-", "_")) in _COMMANDS:
        spellings = {named: first}
    elif first == "--version":
        return app
    for name, spelled in spellings.items():
        command = _COMMANDS[name] or command_for(name)
        app.command(spelled, short_help=command.__doc__)(command)
    return app
