"""The list of commands.

Each command imports what it needs when it runs, so that one ruling does not wait for the rest.
"""

from typing import Annotated

import typer

from tablejudge import __version__
from tablejudge.cli import files, movement, programs, serve, studies, visibility, workshop

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"tablejudge {__version__}")
        raise typer.Exit


@app.callback()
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


for command in (
    serve.serve,
    files.examples,
    visibility.sight,
    visibility.targets,
    visibility.view,
    visibility.cover,
    movement.move,
    movement.phase,
    movement.route,
    movement.reach,
    movement.screen,
    movement.breakthrough,
    movement.coherency,
    movement.barrage,
    files.draw,
    files.import_,
    workshop.rules,
    workshop.check,
    studies.compare,
    studies.skirmish,
    programs.ask,
    programs.schema,
):
    app.command(command.__name__.rstrip("_"), short_help=command.__doc__)(command)
