"""Turn YAML 1.2 into plain data, within limits.

The data is built here from the parser's events. That stops a file at the first limit that it
breaks, runs no tag, and lets a name such as `007` keep its spelling.
"""

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from tablejudge.errors import quoted
from tablejudge.table import limits

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,17}")
_NUMBER = re.compile(r"[-+]?(?:(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:e[-+]?[0-9]+)?|\.inf|\.nan)")
#: Letters. The parser in plain Python is too slow for a second opinion on more.
_SECOND_OPINION = 300_000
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


def _scalar(event: Any) -> object:
    text: str = event.value
    if event.style or str(event.tag).endswith(":str"):
        return text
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
            if isinstance(event, events.DocumentStartEvent):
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

    def _value(self, event: Any, depth: int) -> object:
        line = event.start_mark.line + 1
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                problem = f"the alias *{event.anchor[:40]} needs a finished anchor above it."
                raise YamlTrouble(f"{problem} If it is text, put it in quotes.", line)
            value, count, height = self._anchors[event.anchor]
            self._admit(count, depth + height, line)
            return value
        _check_tag(event, line)
        before, deepest_before, self._deepest = self._count, self._deepest, depth
        self._admit(1, depth, line)
        if isinstance(event, events.ScalarEvent):
            value = _scalar(event)
        elif isinstance(event, events.SequenceStartEvent):
            value = [self._value(item, depth + 1) for item in self._children()]
        else:
            value = self._mapping(depth)
        if event.anchor:
            self._anchors[event.anchor] = value, self._count - before, self._deepest - depth
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._stream), events.CollectionEndEvent):
            yield event

    def _mapping(self, depth: int) -> dict[str, object]:
        own: dict[str, object] = {}
        for event in self._children():
            line = event.start_mark.line + 1
            if not isinstance(event, events.ScalarEvent):
                raise YamlTrouble("a key must be a word. Look for a stray bracket or colon.", line)
            _check_tag(event, line)
            if event.value in own:
                raise YamlTrouble(f"the key {quoted(event.value)} is given twice. Keep one.", line)
            own[event.value] = value = self._value(next(self._stream), depth + 1)
            if event.value == "<<":
                own["<<"] = _merged(value, line)
        inherited: Any = own.pop("<<", {})
        return {**inherited, **own}


def _merged(sources: object, line: int) -> dict[str, object]:
    merged: dict[str, object] = {}
    for source in reversed(sources) if isinstance(sources, list) else [sources]:
        if not isinstance(source, dict):
            raise YamlTrouble("'<<' takes the alias of a group of keys, such as *stand.", line)
        merged.update(source)
    return merged


def parse_yaml(text: str, pure: bool = False) -> object:
    try:
        return _Builder(iter(YAML(typ="safe", pure=pure).parse(text))).document()
    except (YAMLError, ValueError, AssertionError, OverflowError) as error:
        # The quick parser, in C, refuses a few things that YAML 1.2 allows.
        if not pure and len(text) < _SECOND_OPINION:
            return parse_yaml(text, pure=True)
        raise _explained(error, text) from None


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
