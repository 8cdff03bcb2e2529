"""Turn YAML 1.2 into plain data, within limits.

The data is built here from the parser's events. That stops a file at the first limit that it
breaks, runs no tag, and lets a name such as `007` keep its spelling.

PyYAML's parser, in C, goes first. It refuses a few things that YAML 1.2 allows, which ruamel.yaml's
then reads. Their events and nodes are alike, but share no classes.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import yaml

from tablejudge.errors import quoted
from tablejudge.table import limits
from tablejudge.table.flaws import Keys
from tablejudge.table.spelling import folded

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
#: Up to 128 bits, beyond which a whole number cannot serve as a name.
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,37}")
_NUMBER = re.compile(r"[-+]?(?:(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:e[-+]?[0-9]+)?|\.inf|\.nan)")
#: Letters. The parser in plain Python is too slow for a second opinion on more.
_SECOND_OPINION = 300_000
_QUICK = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_LONGEST_LISTS = {"models": limits.MODELS, "terrain": limits.TERRAIN, "moves": limits.MOVES}
_MENDS = {
    "\\t": "Indent with spaces, not tabs.",
    "mapping values are not allowed": "Check the indentation, and quote any text with a colon.",
    "',' or": "Look for a missing comma, bracket or quote on this line or just above.",
    "end of stream": "A quote or a bracket is left open.",
}


class Spelled(float):
    """A number that remembers how it was written, in case it is really a name."""

    text: str


class YamlTrouble(Exception):
    """What is wrong with the text, and on which line."""

    def __init__(self, problem: str, line: int, too_large: bool = False) -> None:
        super().__init__(problem)
        self.line = line
        self.too_large = too_large


def spelled(text: str) -> float:
    number = Spelled(text.lower().replace(".inf", "inf").replace(".nan", "nan"))
    number.text = text
    return number


def _is(event: object, kind: str) -> bool:
    return type(event).__name__.endswith(kind)


def plain_scalar(text: str) -> object:
    """What `text` means without quotes."""
    if _WHOLE.fullmatch(text):
        return int(text)
    lower = text.lower()
    return spelled(text) if _NUMBER.fullmatch(lower) else _WORDS.get(lower, text)


def _check_tag(event: Any, line: int) -> None:
    if event.tag and not re.fullmatch(r"tag:yaml.org,2002:(str|int|float|map|seq)", event.tag):
        problem = f"the tag {quoted(event.tag)} means nothing here."
        raise YamlTrouble(f"{problem} Remove it, or put the text in quotes.", line)


class _Builder:
    def __init__(self, stream: Iterator[Any]) -> None:
        self._stream = stream
        self._anchors: dict[str, tuple[object, int, int]] = {}
        self._count = 0
        self._deepest = 0

    def document(self) -> object:
        found = None
        for event in self._stream:
            if _is(event, "DocumentStartEvent"):
                data = self._value(next(self._stream), 1)
                if found is not None and data is not None:
                    problem = "a second document starts here. Keep one to a file."
                    raise YamlTrouble(problem, event.start_mark.line + 1)
                found = found if data is None else data
        return found

    def _admit(self, count: int, depth: int, line: int) -> None:
        self._count += count
        self._deepest = max(self._deepest, depth)
        if depth > limits.NESTING:
            problem = f"the nesting is deeper than the limit of {limits.NESTING} levels."
            raise YamlTrouble(problem, line, too_large=True)
        if self._count > limits.VALUES:
            problem = f"the file is over the limit of {limits.VALUES:,} values, aliases included."
            raise YamlTrouble(problem, line, too_large=True)

    def _value(self, event: Any, depth: int, key: str = "") -> object:
        line = event.start_mark.line + 1
        if _is(event, "AliasEvent"):
            if event.anchor not in self._anchors:
                problem = f"the alias *{event.anchor[:40]} needs a finished anchor above it."
                raise YamlTrouble(f"{problem} If it is text, put it in quotes.", line)
            value, count, height = self._anchors[event.anchor]
            self._admit(count, depth + height, line)
            return value
        _check_tag(event, line)
        before, deepest_before, self._deepest = self._count, self._deepest, depth
        self._admit(1, depth, line)
        if _is(event, "ScalarEvent"):
            is_text = event.style or str(event.tag).endswith(":str")
            value = event.value if is_text else plain_scalar(event.value)
        elif _is(event, "SequenceStartEvent"):
            value = self._list(depth, key.lower(), line)
        else:
            value = self._mapping(depth)
        if event.anchor:
            self._anchors[event.anchor] = value, self._count - before, self._deepest - depth
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _children(self) -> Iterator[Any]:
        while not _is(event := next(self._stream), "EndEvent"):
            yield event

    def _list(self, depth: int, key: str, line: int) -> list[object]:
        most = _LONGEST_LISTS.get(key, limits.VALUES)
        items = [self._value(item, depth + 1) for item in islice(self._children(), most + 1)]
        if len(items) > most:
            problem = f"{key} has more entries than the limit of {most:,}."
            raise YamlTrouble(problem, line, too_large=True)
        return items

    def _mapping(self, depth: int) -> dict[str, object]:
        own: dict[str, object] = {}
        inherited = None
        for event in self._children():
            line = event.start_mark.line + 1
            if not _is(event, "ScalarEvent"):
                raise YamlTrouble("a key must be a word. Look for a stray bracket or colon.", line)
            _check_tag(event, line)
            if event.value in own:
                raise YamlTrouble(f"the key {quoted(event.value)} is given twice. Keep one.", line)
            own[event.value] = value = self._value(next(self._stream), depth + 1, event.value)
            if event.value == "<<" and not event.style:
                inherited = _merged(value, line)
        if inherited is None:
            return own
        del own["<<"]
        return {**inherited, **own}


def _merged(sources: object, line: int) -> dict[str, object]:
    merged: dict[str, object] = {}
    for source in reversed(sources) if isinstance(sources, list) else [sources]:
        if not isinstance(source, dict):
            raise YamlTrouble("'<<' takes the alias of a group of keys, such as *stand.", line)
        merged.update(source)
    return merged


def parse_yaml(text: str) -> object:
    try:
        return _Builder(yaml.parse(text, _QUICK)).document()
    except (yaml.YAMLError, ValueError) as error:
        if len(text) >= _SECOND_OPINION:
            raise _explained(error, text) from None
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        return _Builder(iter(YAML(typ="safe", pure=True).parse(text))).document()
    except (YAMLError, ValueError, AssertionError, OverflowError) as error:
        raise _explained(error, text) from None


def line_of(keys: Keys, text: str) -> int | None:
    """The line of the last of `keys` that `text` has."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    with suppress(yaml.YAMLError, ValueError):
        return _line_in(yaml.compose(text, _QUICK), keys)
    with suppress(YAMLError, ValueError):
        if len(text) < _SECOND_OPINION:
            return _line_in(YAML(typ="safe", pure=True).compose(text), keys)
    return None


def _line_in(node: Any, keys: Keys) -> int:
    line: int = node.start_mark.line if node else 0
    for key in keys:
        if _is(node, "SequenceNode") and isinstance(key, int) and key < len(node.value):
            marked = node = node.value[key]
        elif _is(node, "MappingNode"):
            pairs = [pair for pair in node.value if folded(str(pair[0].value)) == folded(str(key))]
            if not pairs:
                break
            marked, node = pairs[-1]
        else:
            break
        line = marked.start_mark.line
    return line + 1


def _explained(error: Exception, text: str) -> YamlTrouble:
    problem = str(getattr(error, "problem", None) or getattr(error, "reason", "it is malformed"))
    mark = getattr(error, "problem_mark", None)
    line = mark.line + 1 if mark else text.count("\n", 0, getattr(error, "position", 0)) + 1
    opened = getattr(error, "context_mark", None)
    mend = next((mend for sign, mend in _MENDS.items() if sign in problem), None)
    if opened and mend and opened.line + 1 != line:
        mend += f" This part opens on line {opened.line + 1}."
    mend = mend or "Check the indentation, brackets and quotes."
    return YamlTrouble(f"this is not valid YAML or JSON ({problem[:120]}). {mend}", line)
