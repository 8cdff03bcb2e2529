"""A comparison as one HTML page, and its simplest positions as files."""

import json
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from tablejudge.draw import picture
from tablejudge.draw.report_page import Html, bullets, grid, illustration, join, page, tag
from tablejudge.errors import BadInput
from tablejudge.files.documents import write_file
from tablejudge.files.saving import yaml_text
from tablejudge.study import summary
from tablejudge.study.compare import Comparison
from tablejudge.study.simplest import Position

_RANDOM = (
    "The random tables are our own picture of a game in progress, not records of real games, so "
    "the intervals cover chance alone. Compare over your own tables for your club's figures."
)


def report(comparison: Comparison) -> str:
    first, second = comparison.rivals.first.name, comparison.rivals.second.name
    verdict, *options = summary.headline(comparison)
    parts = [tag("p", verdict, class_="verdict"), bullets(options)]
    for title, (headings, *rows) in summary.sections(comparison):
        parts += [tag("h2", title), grid(headings, rows)]
    parts.append(tag("p", summary.METHOD, class_="aside"))
    if comparison.seed is not None:
        parts.append(tag("p", _RANDOM, class_="aside"))
    if comparison.positions:
        parts.append(tag("h2", "The simplest positions that differ"))
        parts += [_article(*numbered) for numbered in enumerate(comparison.positions, 1)]
    return page(f"From {first} to {second}", *parts)


def _article(number: int, position: Position) -> Html:
    def halves() -> Iterator[Html]:
        for side, answer in enumerate(position.answers()):
            name = tag("h4", f"Under {answer.judged.pack.name}")
            yield tag("div", name, illustration(answer, f"{number}-{side}"))

    text = table_file(position)
    link = tag(
        "a",
        "Save this table file",
        href=f"data:application/yaml;charset=utf-8,{quote(text)}",
        download=f"position-{number}.yaml",
    )
    heading = tag("h3", f"{number}. {summary.describe(position)}")
    return tag(
        "article", heading, tag("div", join(halves()), class_="pair"), tag("pre", text), link
    )


def table_file(position: Position) -> str:
    """The table under the first pack, with the question in a comment."""
    comment = f"# The question: {json.dumps(position.question)}\n"
    return comment + yaml_text(position.table_data())


def write_positions(comparison: Comparison, folder: Path) -> list[Path]:
    """For each position a table file, and a picture under each pack."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(
            "bad-file", f"{folder}: cannot be made a folder ({error.strerror})."
        ) from None
    files = {}
    for number, position in enumerate(comparison.positions, 1):
        files[folder / f"position-{number}.yaml"] = table_file(position)
        for when, answer in zip(("before", "after"), position.answers(), strict=True):
            files[folder / f"position-{number}-{when}.svg"] = picture(answer)
    for path, content in files.items():
        write_file(path, content)
    return list(files)
