"""The command that writes the page as a static site."""

from pathlib import Path
from typing import Annotated

import typer

from tablejudge.cli.output import say

_FOLDER_HELP = "A new or empty folder, or one that holds an earlier site."


def site(folder: Annotated[Path, typer.Argument(metavar="FOLDER", help=_FOLDER_HELP)]) -> None:
    """Write a static site that runs the referee in the browser, offline too."""
    from tablejudge.site.building.writing import build_site

    say("Building the site. The first build needs the network, and takes longer.")
    files = build_site(folder)
    megabytes = sum(map(len, files.values())) / 1e6
    say(f"Wrote {folder}: {len(files)} files, {megabytes:.0f} MB. Put them on any static host.")
