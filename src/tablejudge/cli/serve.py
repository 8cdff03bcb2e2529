"""The command that opens the table in a browser."""

import os
from pathlib import Path
from typing import Annotated

import typer

from tablejudge.cli.inputs import open_named_table
from tablejudge.cli.output import complain, say

_TABLE_HELP = "A table file, a game file or a bundled example to start on."
_HOST_HELP = "Listen on this address, not on this computer alone. 0.0.0.0 lets phones in."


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

    from tablejudge.web import addresses
    from tablejudge.web.server import run_server

    opened = None if table is None else _open(table)
    listener = addresses.listen(host or addresses.LOOPBACK, port)
    address, port = listener.getsockname()[:2]
    url, *other_urls = addresses.urls_for(address, port)

    def announce() -> None:
        say(f"The table is at {url}")
        for other in other_urls:
            say(f"     and also at {other}")
        if host:
            _invite_phones(url, addresses.is_loopback(address))
        say("Press Ctrl-C to stop.")
        if not no_open:
            # A browser in the terminal would hold up the server that it is waiting for.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    hosts = addresses.hosts_for(host or address, address)
    run_server(listener, hosts, opened, time_limit, announce)


def _open(name: str) -> dict[str, object]:
    from tablejudge.files.documents import read_bytes
    from tablejudge.questions.games import holds_game, open_game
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
