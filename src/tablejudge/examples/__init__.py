"""The bundled example tables."""

from pathlib import Path

from tablejudge.errors import BadInput, quoted, suggest
from tablejudge.table.reading import load
from tablejudge.table.spelling import find_name
from tablejudge.table.table import Table


def example_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).parent.glob("*.yaml"))}


def example_file(name: str) -> Path:
    files = example_files()
    known = find_name(name, files)
    if known is None:
        message = f"There is no example called {quoted(name)}. {suggest(name, files)}"
        raise BadInput("bad-table", message)
    return files[known]


def example(name: str) -> Table:
    """A bundled example, such as `example-a` or `valley`. `tablejudge examples` lists them."""
    return load(example_file(name))
