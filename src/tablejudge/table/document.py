"""A YAML or JSON file as plain data, which can say on what line a flaw lies."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tablejudge.errors import BadInput, ErrorCode, quoted
from tablejudge.table import limits
from tablejudge.table.flaws import Flaw, spell_keys
from tablejudge.table.text_files import check_size, decode, read_bytes
from tablejudge.table.yaml_data import YamlTrouble, line_of, parse_yaml, spelled

# Text copied from a web page or a chat is indented with spaces that only look plain.
ODD_SPACES = re.compile(r"(?:^|(?<=[-:,\[{]))[ \u00a0\u2007\u202f\u3000]+", re.MULTILINE)
# It may also come with the marks that fenced it there.
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_SLASH_COMMENT = re.compile(r"^[ \t]*//.*$", re.MULTILINE)


@dataclass(frozen=True)
class Document:
    """`data`, and the `text` and `name` of its file if it came from one."""

    data: Any
    name: str = ""
    text: str = ""

    def blame(self, flaw: Flaw, code: ErrorCode) -> BadInput:
        """An error for `flaw` that names this file, the line and the field."""
        line = self.text and line_of(flaw.keys, self.text.replace("\t", " "))
        parts = (self.name, line and f"line {line}", spell_keys(flaw.keys, self.data))
        place, problem = ", ".join(part for part in parts if part), flaw.problem
        message = f"{place}: {problem}" if place else problem[:1].upper() + problem[1:]
        return BadInput(flaw.own_code or code, message)

    @contextmanager
    def blamed(self, code: ErrorCode) -> Iterator[None]:
        """Blame this file for any `Flaw` raised inside."""
        try:
            yield
        except Flaw as flaw:
            raise self.blame(flaw, code) from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise Flaw(f"the key {quoted(key)} is given twice. Keep one.")
        found[key] = value
    return found


def check_extent(data: object, most: int = limits.VALUES) -> None:
    """Refuse data that is nested too deeply, or has too many values, before anything walks it."""
    level, count = [data], 0
    for _ in range(limits.NESTING):
        groups = [item for item in level if isinstance(item, (dict, list, tuple))]
        count += sum(map(len, groups))
        if count > most:
            raise Flaw(f"there are more values than the limit of {most:,}.", code="too-large")
        level = [
            v for group in groups for v in (group.values() if isinstance(group, dict) else group)
        ]
        if not level:
            return
    problem = f"the nesting is deeper than the limit of {limits.NESTING} levels."
    raise Flaw(problem, code="too-large")


def parse_json(text: str, most: int = limits.VALUES) -> Any:
    """Strict JSON within the limits. Raises `Flaw`, or `json.JSONDecodeError` for bad syntax."""
    try:
        data = json.loads(
            text,
            object_pairs_hook=_without_repeats,
            parse_int=lambda digits: int(digits) if len(digits) < 100 else spelled(digits),
        )
    except RecursionError:
        data = []
        data.append(data)  # Nested without end, so refused just below.
    check_extent(data, most)
    return data


def parse_document(content: bytes | str, name: str, code: ErrorCode) -> Document:
    """Read a file's content as JSON or YAML. `code` is the error code if it is neither."""
    check_size(len(content), name, limits.FILE_BYTES)
    raw = content.encode(errors="replace") if isinstance(content, str) else content
    text = _FENCE.sub("", decode(raw, name, code))
    if text.lstrip().startswith(("{", "[", "//")):
        try:
            return Document(parse_json(text), name, text)
        except Flaw as flaw:
            if flaw.own_code:
                raise BadInput(flaw.own_code, f"{name}: {flaw}") from None
        except json.JSONDecodeError:
            pass
        # As YAML it may still be sound, and if not, that parser knows the line.
        text = _SLASH_COMMENT.sub("", text).replace("\t", " ")
    text = ODD_SPACES.sub(lambda found: " " * len(found[0]), text)
    try:
        return Document(parse_yaml(text), name, text)
    except YamlTrouble as trouble:
        message = f"{name}, line {trouble.line}: {trouble}"
        raise BadInput("too-large" if trouble.too_large else code, message) from None


def read_document(path: Path, code: ErrorCode) -> Document:
    return parse_document(read_bytes(path, code), str(path), code)
