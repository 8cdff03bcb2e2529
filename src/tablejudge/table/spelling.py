"""Match a name however it was typed: in any letter case, with spaces, dashes or underscores."""

import re
import unicodedata
from collections.abc import Collection, Mapping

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
