"""A flaw in some data, and the keys that lead to it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from tablejudge.errors import BadInput, ErrorCode
from tablejudge.table.spelling import value_in

Keys = tuple[str | int, ...]


class Flaw(BadInput):
    """Bad input whose file is not yet known. A `Document` adds the file, the line and the code."""

    def __init__(self, problem: str, keys: Keys = (), code: ErrorCode | None = None) -> None:
        place = spell_keys(keys, None)
        super().__init__(code or "bad-question", f"{place}: {problem}" if place else problem)
        self.problem = problem
        self.keys = keys
        #: Its code wherever it is found. Most flaws take their document's.
        self.own_code = code

    @classmethod
    def of(cls, error: Exception, keys: Keys) -> "Flaw":
        """`error`, found in the value at `keys`."""
        if isinstance(error, Flaw):
            return cls(error.problem, keys + error.keys, error.own_code)
        return cls(str(error), keys, error.code if isinstance(error, BadInput) else None)


@contextmanager
def under(*keys: str | int) -> Iterator[None]:
    """Place any ValueError raised inside at `keys`."""
    try:
        yield
    except ValueError as error:
        raise Flaw.of(error, keys) from None


def _child(data: object, key: str | int) -> object:
    if isinstance(data, Mapping):
        return value_in(data, str(key))
    if isinstance(data, Sequence) and isinstance(key, int) and key < len(data):
        return data[key]
    return None


def spell_keys(keys: Keys, data: object) -> str:
    """`models[boomboat].base`: an entry of a list goes by its id, or else is counted from #1."""
    place = ""
    for key in keys:
        data = _child(data, key)
        if isinstance(key, int):
            # An action's `id` is that of its piece, which many actions may share.
            name = not _child(data, "do") and (_child(data, "id") or _child(data, "name"))
            place += f"[{name[:40]}]" if isinstance(name, str) else f"[#{key + 1}]"
        else:
            place += f".{key[:40]}" if place else key[:40]
    return place
