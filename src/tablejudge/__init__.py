"""An exact referee for tabletop miniature wargames.

>>> import tablejudge
>>> table = tablejudge.example("example-a")
>>> tablejudge.sight(table, "monolith", "boomboat", position="right").visibility
'partial'

Only the names in `__init__.pyi` are public. Each is imported on first use, so that one ruling from
the command line does not wait for the code of the others.
"""

import ast
from importlib import import_module
from pathlib import Path

_HOMES = {
    imported.name: f"tablejudge.{line.module}"
    for line in ast.parse(Path(__file__).with_name("__init__.pyi").read_bytes()).body
    if isinstance(line, ast.ImportFrom)
    for imported in line.names
}

__version__ = "0.2.0"
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'tablejudge' has no attribute {name!r}")
    globals()[name] = getattr(import_module(_HOMES[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
