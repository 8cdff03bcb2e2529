"""The list of commands, and the ones that start a server, build the site or serve programs.

Each command imports what it needs when it runs, so that one ruling does not wait for the rest.
"""

import json
import os
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

import tablejudge
from tablejudge import __version__
from tablejudge.cli.console import complain, open_named_table, say, standard_input
from tablejudge.cli.files import draw, examples, import_, play
from tablejudge.cli.questions import command_for
from tablejudge.cli.studies import check, compare, rules, skirmish
from tablejudge.errors import BadInput, quoted, suggest
from tablejudge.files.documents import read_bytes
from tablejudge.questions import QUESTIONS

_TABLE_HELP = "A table file, a game file or a bundled example to start on."
_HOST_HELP = "Listen on this address, not on this computer alone. 0.0.0.0 lets phones in."

_FOLDER_HELP = "A new or empty folder, or one that holds an earlier site."


def app_for(words: Sequence[str]) -> typer.Typer:
    """Make just the command that `words` name, or else all of them, to list or suggest from."""
    app = typer.Typer(
        callback=_root,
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


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"tablejudge {__version__}")
        raise typer.Exit


def _root(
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


def serve(
    table: Annotated[str | None, typer.Argument(metavar="[TABLE]", help=_TABLE_HELP)] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8642,
    host: Annotated[str | None, typer.Option(metavar="ADDRESS", help=_HOST_HELP)] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", min=0.1, help="Stop a question after this long.")
    ] = 20,
) -> None:
    """Open the table in a browser, and answer questions over HTTP."""
    import threading
    import webbrowser

    from tablejudge.web.server import LOOPBACK, hosts_for, is_loopback, listen, run_server, urls_for

    opened = None if table is None else _open_for_page(table)
    listener = listen(host or LOOPBACK, port)
    address, port = listener.getsockname()[:2]
    url, *other_urls = urls_for(address, port)

    def announce() -> None:
        say(f"The table is at {url}")
        for other in other_urls:
            say(f"     and also at {other}")
        if host:
            _invite_phones(url, is_loopback(address))
        say("Press Ctrl-C to stop.")
        if not no_open:
            # A browser in the terminal would hold up the server that it is waiting for.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    hosts = hosts_for(host or address, address)
    run_server(listener, hosts, opened, time_limit, announce)


def _open_for_page(name: str) -> dict[str, object]:
    from tablejudge.files.games import holds_game
    from tablejudge.questions.games import open_game
    from tablejudge.web.files import describe_game, describe_opened

    path = Path(name)
    content = read_bytes(path, "bad-table") if os.path.isfile(path) else None  # noqa: PTH113
    if content is None or not holds_game(content, name):
        return describe_opened(open_named_table(name), path.name)
    game = open_game(content, str(path), path.parent)
    for warning in game.warnings:
        complain(f"Warning: {warning}")
    return describe_game(game, path.name)


def _invite_phones(url: str, is_loopback: bool) -> None:
    import segno

    segno.make_qr(url).terminal(compact=True, border=2)
    if is_loopback:
        say("Only this computer can reach that address. For a phone, use --host 0.0.0.0.")
    else:
        say("Scan this with a phone on the same network. Anyone on that network can use the page.")


def site(folder: Annotated[Path, typer.Argument(metavar="FOLDER", help=_FOLDER_HELP)]) -> None:
    """Write a static site that runs the referee in the browser, offline too."""
    from tablejudge.site.building import build_site

    say("Building the site. The first build needs the network, and takes longer.")
    files = build_site(folder)
    megabytes = sum(map(len, files.values())) / 1e6
    say(f"Wrote {folder}: {len(files)} files, {megabytes:.0f} MB. Put them on any static host.")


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


#: `--help` keeps this order. None stands for the command that a question's declaration makes.
_COMMANDS: dict[str, Callable[..., None] | None] = {
    "serve": serve,
    "site": site,
    "examples": examples,
    **dict.fromkeys(QUESTIONS),
    "play": play,
    "draw": draw,
    "import": import_,
    "rules": rules,
    "check": check,
    "compare": compare,
    "skirmish": skirmish,
    "ask": ask,
    "schema": schema,
    "warm_up": warm_up,
}
