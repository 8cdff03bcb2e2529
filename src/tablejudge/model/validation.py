"""Errors in plain data that know their place, and names matched however they were typed."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from tablejudge.errors import BadInput, ErrorCode, quoted, suggest

_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015]+")
_YES = {"true", "yes", "y", "on", "1"}
_NO = {"false", "no", "n", "off", "0"}


def folded(word: str) -> str:
    """The form that all spellings of one name share. A phone adds full stops and curls quotes."""
    plain = unicodedata.normalize("NFKC", word).casefold().strip().rstrip(".")
    return _SEPARATORS.sub("-", plain).replace("center", "centre").replace("\u2019", "'")


def find_name(word: str, known: Collection[str]) -> str | None:
    """The one name in `known` that `word` spells, if there is just one."""
    if word in known:
        return word
    wanted = folded(word)
    matches = [name for name in known if folded(str(name)) == wanted]
    return matches[0] if len(matches) == 1 else None


def key_in(data: object, *keys: str) -> str | None:
    """A group of keys' own spelling of the first of `keys` that it has."""
    own = data if isinstance(data, Mapping) else {}
    return next(filter(None, (find_name(key, own) for key in keys)), None)


def value_in(data: Mapping[str, object], key: str, default: object = None) -> object:
    return data.get(find_name(key, data) or key, default)


def look_up(word: str, known: Collection[str], what: str, code: ErrorCode = "unknown-id") -> str:
    """The name in `known` that a question's `word` spells. Raises `BadInput` with the mend."""
    if (name := find_name(str(word), known)) is None:
        raise BadInput(code, f"There is no {what} called {quoted(word)}. {suggest(word, known)}")
    return name


def choose(word: object, known: Collection[str], what: str) -> str:
    """The name in `known` that `word` spells; a ValueError with the mend if there is none."""
    name = find_name(word, known) if isinstance(word, str) else None
    if name is None:
        raise ValueError(f"unknown {what} {quoted(word)}. {suggest(word, known)}")
    return name


def yes_or_no(value: object) -> bool:
    word = str(value).strip().lower() if isinstance(value, bool | str) or value in (0, 1) else ""
    if word not in _YES | _NO:
        raise ValueError(f"expected true or false, not {quoted(value)}.")
    return word in _YES


Keys = tuple[str | int, ...]


class ValidationError(BadInput):
    """Bad input whose file is not yet known. A `Document` adds the file, the line and the code."""

    def __init__(self, problem: str, keys: Keys = (), code: ErrorCode | None = None) -> None:
        place = spell_keys(keys, None)
        super().__init__(code or "bad-question", f"{place}: {problem}" if place else problem)
        self.problem = problem
        self.keys = keys
        #: Its code wherever it is found. Most flaws take their document's.
        self.own_code = code

    @classmethod
    def of(cls, error: Exception, keys: Keys) -> "ValidationError":
        """`error`, found in the value at `keys`."""
        if isinstance(error, ValidationError):
            return cls(error.problem, keys + error.keys, error.own_code)
        return cls(str(error), keys, error.code if isinstance(error, BadInput) else None)


@contextmanager
def under(*keys: str | int) -> Iterator[None]:
    """Place any ValueError raised inside at `keys`."""
    try:
        yield
    except ValueError as error:
        raise ValidationError.of(error, keys) from None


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


#: A group of keys on its way out. Whoever reads one knows what each key holds.
Data = dict[str, Any]
