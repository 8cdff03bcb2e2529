"""Match a name however it was typed: in any letter case, with spaces, dashes or underscores."""

import re
import unicodedata
from collections.abc import Collection

from tablejudge.errors import quoted, suggest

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
