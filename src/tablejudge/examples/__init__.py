"""The bundled example tables."""

import os
from pathlib import Path

from tablejudge.errors import BadInput
from tablejudge.files.tables import load
from tablejudge.model.table import Table
from tablejudge.model.validation import look_up


def example_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).parent.glob("*.yaml"))}


def example_file(name: str) -> Path:
    files = example_files()
    return files[look_up(name, files, "example", "bad-table")]


def example(name: str) -> Table:
    """Load a bundled example. `tablejudge examples` lists them.

    >>> example("valley").pack.name
    'netepic'
    """
    return load(example_file(name))


def open_named(name: str, folder: Path | None = Path()) -> Table:
    """Load the table in the file `name`, or else the bundled example of that name.

    With no `folder`, no file is read.
    """
    path = Path(name)
    if folder and (path.name != name or path.suffix or os.path.isfile(folder / name)):  # noqa: PTH113
        return load(folder / path)
    try:
        return example(name)
    except BadInput as error:
        lack = "there is no such file" if folder else "no file is read here"
        raise BadInput(error.code, f"{name[:200]}: {lack}. {error}") from None
