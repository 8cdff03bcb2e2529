"""Files as bytes, as text, and as plain data that can say on which line an error lies."""

import json
import math
import os
import re
import stat
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field, WithJsonSchema
from ruamel.yaml import YAML, events, nodes
from ruamel.yaml.error import YAMLError

from tablejudge.errors import BadInput, ErrorCode, quoted, suggest
from tablejudge.model import limits
from tablejudge.model.units import plain_number
from tablejudge.model.validation import (
    FORMAT,
    Entry,
    Keys,
    ValidationError,
    check_extent,
    find_name,
    folded,
    key_in,
    spell_keys,
)

_WIDE_ENCODINGS = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_READ: ContextVar[list[Path]] = ContextVar("files read")
#: After this many seconds, no save is still at work on its draft.
_STALE = 600
_AS_CSV = "Save a sheet of models as CSV, and anything else as plain text (UTF-8)."
_AS_SHEET = "List the models in a sheet, and save that as CSV."
_AS_TEXT = "Save it as plain text (UTF-8)."
_NOT_TEXT = {
    b"PK\x03\x04": f"a spreadsheet, a document or a zip file. {_AS_CSV}",
    b"\xd0\xcf\x11\xe0": f"a spreadsheet or a document. {_AS_CSV}",
    b"{\\rtf": f"rich text. {_AS_TEXT}",
    b"<?xml": f"XML, such as an army roster, which cannot be read. {_AS_SHEET}",
    b"%PDF": f"a PDF. {_AS_TEXT}",
    b"\x89PNG": "a picture. Trace it on the browser page.",
    b"\xff\xd8\xff": "a picture. Trace it on the browser page.",
    b"\x1f\x8b": "compressed. Unpack it first.",
}
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
#: A whole number of over 128 bits cannot serve as a name.
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,37}")
_NUMBER = re.compile(r"[-+]?(?:(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:e[-+]?[0-9]+)?|\.inf|\.nan)")
_Read = TypeVar("_Read")
#: The parser in plain Python is too slow for more letters than this.
_LONGEST_IN_PYTHON = 300_000
_LONGEST_LISTS = {"models": limits.MODELS, "terrain": limits.TERRAIN, "moves": limits.MOVES}
_HINTS = {
    "\\t": "Indent with spaces, not tabs.",
    "mapping values are not allowed": "Check the indentation, and quote any text with a colon.",
    "',' or": "Look for a missing comma, bracket or quote on this line or just above.",
    "end of stream": "A quote or a bracket is left open.",
}
# Text copied from a web page or a chat is indented with spaces that only look plain.
ODD_SPACES = re.compile(r"(?:^|(?<=[-:,\[{]))[ \u00a0\u2007\u202f\u3000]+", re.MULTILINE)
# It may also come with the marks that fenced it there.
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_SLASH_COMMENT = re.compile(r"^[ \t]*//.*$", re.MULTILINE)
READABLE = (
    "tablejudge reads its own files, Universal VTT maps (.dd2vtt, .uvtt, .df2vtt) "
    "and sheets of models (.csv)."
)
_LIST_THEM = "List the models in a sheet, with id, side, base, x and y."
#: None of our files has these keys at its top, so they mark another program's file.
_SIGNS = {
    ("roster", "forces"): ("an army roster", _LIST_THEM),
    ("ObjectStates", "SaveName"): ("a Tabletop Simulator save", _LIST_THEM),
    ("walls", "tokens", "tiles", "_stats", "navName", "gridType"): (
        "a Foundry scene",
        "Export its map as Universal VTT.",
    ),
}


@dataclass(frozen=True)
class Document:
    """`data`, and the `text` and `name` of its file if it came from one."""

    data: Any
    name: str = ""
    text: str = ""

    def locate(self, error: ValidationError, code: ErrorCode) -> BadInput:
        """Make an error that also names this file, the line and the field."""
        line = self.text and _line_of(error.keys, self.text.replace("\t", " "))
        parts = (self.name, line and f"line {line}", spell_keys(error.keys, self.data))
        place, problem = ", ".join(part for part in parts if part), error.problem
        message = f"{place}: {problem}" if place else problem[:1].upper() + problem[1:]
        return BadInput(error.own_code or code, message)

    @contextmanager
    def locating(self, code: ErrorCode) -> Iterator[None]:
        """Locate in this file any `ValidationError` that is raised inside."""
        try:
            yield
        except ValidationError as error:
            raise self.locate(error, code) from None


def parse_document(content: bytes | str, name: str, code: ErrorCode) -> Document:
    """Read a file's content as JSON or YAML. `code` is the error code if it is neither."""
    check_size(len(content), name, limits.FILE_BYTES)
    raw = content.encode(errors="replace") if isinstance(content, str) else content
    text = _FENCE.sub("", decode(raw, name, code))
    if text.lstrip().startswith(("{", "[", "//")):
        try:
            return Document(parse_json(text), name, text)
        except ValidationError as error:
            if error.own_code:
                raise BadInput(error.own_code, f"{name}: {error}") from None
        except json.JSONDecodeError:
            pass
        # As YAML it may still be sound, and if not, that parser knows the line.
        text = _SLASH_COMMENT.sub("", text).replace("\t", " ")
    text = ODD_SPACES.sub(lambda found: " " * len(found[0]), text)
    try:
        data = _parsed(text, lambda yaml: _Builder(iter(yaml.parse(text))).document())
        return Document(data, name, text)
    except _YamlTrouble as trouble:
        message = f"{name}, line {trouble.line}: {trouble}"
        raise BadInput("too-large" if trouble.too_large else code, message) from None


def read_document(path: Path, code: ErrorCode) -> Document:
    return parse_document(read_bytes(path, code), str(path), code)


def check_size(size: int, name: str, most: int) -> None:
    if size > most:
        message = f"{name}: the file is larger than the limit of {most // 1_000_000} MB."
        raise BadInput("too-large", f"{message} Split it, or leave out what is not needed.")


@contextmanager
def noting_reads() -> Iterator[None]:
    """Have `files_read` list every file that is read inside, however it came to be named."""
    token = _READ.set([])
    try:
        yield
    finally:
        _READ.reset(token)


def files_read() -> list[Path]:
    return _READ.get([])


def read_bytes(path: Path, code: ErrorCode, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except FileNotFoundError:
        raise BadInput(code, f"{path}: there is no such file. {_nearest_file(path)}") from None
    except IsADirectoryError:
        raise BadInput(code, f"{path}: this is a folder. Name a file in it.") from None
    except (OSError, ValueError) as error:
        raise BadInput(code, f"{str(path)[:200]}: cannot be read ({_why(error)}).") from None
    check_size(len(content), str(path), most)
    files_read().append(path)
    return content


def _nearest_file(path: Path) -> str:
    with suppress(OSError):
        hint = suggest(path.name, (other.name for other in path.parent.iterdir()))
        if hint.startswith("Did"):
            return hint
    return "Check its name and folder."


def _why(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def decode(content: bytes, name: str, code: ErrorCode) -> str:
    """Turn UTF-8, UTF-16, UTF-32 or Windows-1252 into text with plain line ends."""
    for start, what in _NOT_TEXT.items():
        if content.startswith(start):
            raise BadInput(code, f"{name}: this is {what}")
    text = _text_in(content)
    if text is None or "\x00" in (text := text.lstrip("\ufeff").rstrip("\x00\x1a")):
        raise BadInput(code, f"{name}: this is not text that can be read. Save it as UTF-8.")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _text_in(content: bytes) -> str | None:
    is_wide = b"\x00" in content.rstrip(b"\x00\x1a")
    with suppress(UnicodeDecodeError):
        if not is_wide:
            return content.decode()  # Guessing would take most of the time of a ruling.
    from charset_normalizer import from_bytes

    encodings = _WIDE_ENCODINGS if is_wide else ["cp1252"]
    guess = from_bytes(content, cp_isolation=encodings, threshold=math.inf).best()
    return None if guess is None else str(guess)


def write_file(path: Path, content: str | bytes) -> None:
    """Write beside `path` and then rename, so that a failure leaves the old file as it was."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device must not be renamed over.
        else:
            _replace(path.resolve(), data)
    except (OSError, ValueError, RuntimeError) as error:
        missing = isinstance(error, FileNotFoundError)
        hint = "Make its folder first." if missing else "Choose another place."
        raise BadInput("bad-file", f"{path}: cannot be written ({_why(error)}). {hint}") from None


def _replace(path: Path, data: bytes) -> None:
    prefix = f".tablejudge-{zlib.crc32(os.fsencode(path.name)):08x}-"
    while True:
        draft = path.with_name(f"{prefix}{os.urandom(4).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            # Another save of the same file may have swept this draft away.
            with suppress(FileNotFoundError):
                if path.exists():
                    draft.chmod(stat.S_IMODE(path.stat().st_mode))
                draft.replace(path)
                break
        finally:
            draft.unlink(missing_ok=True)
    _sweep_drafts(path.parent, prefix)


def _sweep_drafts(folder: Path, prefix: str) -> None:
    """Remove what killed saves left: the drafts of the file just saved, and any that is old."""
    for draft in folder.glob(".tablejudge-*.tmp"):
        with suppress(OSError):
            if draft.name.startswith(prefix) or draft.stat().st_mtime < time.time() - _STALE:
                draft.unlink()


class Spelled(float):
    """A number that remembers how it was written, in case it is really a name."""

    text: str


class _YamlTrouble(Exception):
    """What is wrong with the text, and on which line."""

    def __init__(self, problem: str, line: int, too_large: bool = False) -> None:
        super().__init__(problem)
        self.line = line
        self.too_large = too_large


def spelled(text: str) -> float:
    number = Spelled(text.lower().replace(".inf", "inf").replace(".nan", "nan"))
    number.text = text
    return number


def plain_scalar(text: str) -> object:
    """Read what `text` means without quotes."""
    if _WHOLE.fullmatch(text):
        return int(text)
    lower = text.lower()
    return spelled(text) if _NUMBER.fullmatch(lower) else _WORDS.get(lower, text)


def _check_tag(event: Any, line: int) -> None:
    if event.tag and not re.fullmatch(r"tag:yaml.org,2002:(str|int|float|map|seq)", event.tag):
        problem = f"the tag {quoted(event.tag)} means nothing here."
        raise _YamlTrouble(f"{problem} Remove it, or put the text in quotes.", line)


class _Builder:
    """Plain data, built from a YAML parser's events.

    That stops a file at the first limit that it breaks, runs no tag, and lets a name such as `007`
    keep its spelling.
    """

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
                    raise _YamlTrouble(problem, event.start_mark.line + 1)
                found = found if data is None else data
        return found

    def _admit(self, count: int, depth: int, line: int) -> None:
        self._count += count
        self._deepest = max(self._deepest, depth)
        if depth > limits.NESTING:
            problem = f"the nesting is deeper than the limit of {limits.NESTING} levels."
            raise _YamlTrouble(problem, line, too_large=True)
        if self._count > limits.VALUES:
            problem = f"the file is over the limit of {limits.VALUES:,} values, aliases included."
            raise _YamlTrouble(problem, line, too_large=True)

    def _value(self, event: Any, depth: int, key: str = "") -> object:
        line = event.start_mark.line + 1
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                problem = f"the alias *{event.anchor[:40]} needs a finished anchor above it."
                raise _YamlTrouble(f"{problem} If it is text, put it in quotes.", line)
            value, count, height = self._anchors[event.anchor]
            self._admit(count, depth + height, line)
            return value
        _check_tag(event, line)
        before, deepest_before, self._deepest = self._count, self._deepest, depth
        self._admit(1, depth, line)
        if isinstance(event, events.ScalarEvent):
            is_text = event.style or str(event.tag).endswith(":str")
            value = event.value if is_text else plain_scalar(event.value)
        elif isinstance(event, events.SequenceStartEvent):
            value = self._list(depth, key.lower(), line)
        else:
            value = self._mapping(depth)
        if event.anchor:
            self._anchors[event.anchor] = value, self._count - before, self._deepest - depth
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._stream), events.CollectionEndEvent):
            yield event

    def _list(self, depth: int, key: str, line: int) -> list[object]:
        most = _LONGEST_LISTS.get(key, limits.VALUES)
        items = [self._value(item, depth + 1) for item in islice(self._children(), most + 1)]
        if len(items) > most:
            problem = f"{key} has more entries than the limit of {most:,}."
            raise _YamlTrouble(problem, line, too_large=True)
        return items

    def _mapping(self, depth: int) -> dict[str, object]:
        own: dict[str, object] = {}
        inherited = None
        for event in self._children():
            line = event.start_mark.line + 1
            if not isinstance(event, events.ScalarEvent):
                raise _YamlTrouble("a key must be a word. Look for a stray bracket or colon.", line)
            _check_tag(event, line)
            if event.value in own:
                raise _YamlTrouble(f"the key {quoted(event.value)} is given twice. Keep one.", line)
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
            raise _YamlTrouble("'<<' takes the alias of a group of keys, such as *stand.", line)
        merged.update(source)
    return merged


def _parsed(text: str, read: Callable[[YAML], _Read]) -> _Read:
    """Read with the parser's C core if it can. That refuses a few things that YAML 1.2 allows."""
    try:
        try:
            return read(YAML(typ="base"))
        except (YAMLError, ValueError):
            if len(text) >= _LONGEST_IN_PYTHON:
                raise
            return read(YAML(typ="base", pure=True))
    except (YAMLError, ValueError, AssertionError, OverflowError) as error:
        raise _explained(error, text) from None


def _line_of(keys: Keys, text: str) -> int | None:
    """Find the line of the last of `keys` that `text` has."""
    with suppress(_YamlTrouble):
        return _line_in(_parsed(text, lambda yaml: yaml.compose(text)), keys)
    return None


def _line_in(node: Any, keys: Keys) -> int:
    line: int = node.start_mark.line if node else 0
    for key in keys:
        if isinstance(node, nodes.SequenceNode) and isinstance(key, int) and key < len(node.value):
            marked = node = node.value[key]
        elif isinstance(node, nodes.MappingNode):
            pairs = [pair for pair in node.value if folded(str(pair[0].value)) == folded(str(key))]
            if not pairs:
                break
            marked, node = pairs[-1]
        else:
            break
        line = marked.start_mark.line
    return line + 1


def _explained(error: Exception, text: str) -> _YamlTrouble:
    problem = str(getattr(error, "problem", None) or getattr(error, "reason", "it is malformed"))
    mark = getattr(error, "problem_mark", None)
    line = mark.line + 1 if mark else text.count("\n", 0, getattr(error, "position", 0)) + 1
    opened = getattr(error, "context_mark", None)
    hint = next((hint for sign, hint in _HINTS.items() if sign in problem), None)
    if opened and hint and opened.line + 1 != line:
        hint += f" This part opens on line {opened.line + 1}."
    hint = hint or "Check the indentation, brackets and quotes."
    return _YamlTrouble(f"this is not valid YAML or JSON ({problem[:120]}). {hint}", line)


class FileEntry(Entry):
    """The top of a file."""

    format: Annotated[int, WithJsonSchema({"const": FORMAT})] = FORMAT
    #: This lets an editor find the JSON Schema.
    schema_: str | None = Field(None, alias="$schema")

    @classmethod
    def expand(cls, data: object) -> object:
        if data is None:
            raise ValidationError("the file is empty.")
        # A newer file may have keys that are unknown here, so its number is looked at first.
        if isinstance(data, Mapping):
            for key, value in data.items():
                if find_name(str(key), ["format"]) and value is not None:
                    _check_format(value)
        return data


def _check_format(value: object) -> None:
    try:
        number = plain_number(value)
    except ValueError:
        number = 0
    if number > FORMAT:
        problem = f"format {quoted(value)} is newer than this tablejudge reads ({FORMAT})."
        raise ValidationError(f"{problem} Upgrade tablejudge.", ("format",))
    if number != FORMAT:
        raise ValidationError(f"expected {FORMAT}, not {quoted(value)}.", ("format",))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise ValidationError(f"the key {quoted(key)} is given twice. Keep one.")
        found[key] = value
    return found


def parse_json(text: str, most: int = limits.VALUES) -> Any:
    """Read strict JSON within the limits. Bad syntax raises `json.JSONDecodeError`."""
    try:
        data = json.loads(
            text,
            object_pairs_hook=_without_repeats,
            parse_int=lambda digits: int(digits) if len(digits) < 100 else spelled(digits),
        )
    except RecursionError:
        data = []
        data.append(data)  # It is nested without end, and so is refused just below.
    check_extent(data, most)
    return data


def refuse_foreign(data: object) -> None:
    """Refuse a file that is plainly another program's."""
    if key_in(data, "rules", "size", "resolution"):
        return
    for keys, (what, hint) in _SIGNS.items():
        if key_in(data, *keys):
            raise ValidationError(
                f"this looks like {what}, which cannot be read. {READABLE} {hint}"
            )
