"""Where each public name lives, read from `__init__.pyi` so that nothing has to be imported."""

import ast
from pathlib import Path

_LIST = ast.parse(Path(__file__).with_name("__init__.pyi").read_bytes())

#: Each public name and its module, in the list's order.
HOMES = {
    imported.name: f"tablejudge.{line.module}"
    for line in _LIST.body
    if isinstance(line, ast.ImportFrom)
    for imported in line.names
}
