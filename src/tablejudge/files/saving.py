"""Save a table, keeping the comments and the spelling of the file that it came from."""

import io
import json
import os
import re
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.emitter import RoundTripEmitter
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.representer import RoundTripRepresenter
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.tokens import CommentToken

from tablejudge.errors import BadInput
from tablejudge.files.documents import (
    ODD_SPACES,
    Document,
    parse_document,
    plain_scalar,
    read_document,
    write_file,
)
from tablejudge.files.packs import load_pack
from tablejudge.files.tables import build_table, open_table
from tablejudge.model.table import Table, self_contained
from tablejudge.model.validation import Data, find_name

_TEXT = "tag:yaml.org,2002:str"
_OLD_RESOLVER = VersionedResolver(version=(1, 1))
#: To readers of YAML 1.1, these marks end a word between brackets.
_RISKY = re.compile(r"[:?]")
_DECIMAL = re.compile(r"-?(0|[1-9][0-9]*)\.[0-9]+")
#: Each entry of these lists takes a line.
_LONG_LISTS = ("terrain", "models", "moves", "actions")
#: With more letters than this, the comment-keeping parser takes over ten seconds.
_LONGEST_KEPT = 1_000_000


def save_table(table: Table, path: str | os.PathLike[str]) -> None:
    """Write `table` as YAML, or as JSON if `path` ends in `.json`.

    The file is replaced whole or not at all, and only by one that opens. It keeps the comments of
    the file that the table was loaded from, or else those of the file that it replaces.
    """
    path, data, pack = Path(path), self_contained(table), table.pack.path
    folder = Path(os.path.realpath(path)).parent
    # If the pack's file has gone, the table takes its rules along.
    if pack and pack.is_file():
        data["rules"] = _path_from(folder, pack)
    old = "" if is_json(path) else table.text or _text_of(path)
    text = _updated(old, data, table) or text_for(data, path)
    write_file(path, checked_content(text, str(path), lambda data: build_table(data, folder)))


def table_to_yaml(table: Table) -> bytes:
    """Write a file that needs no other, or raise `BadInput` if it would not open."""
    data = self_contained(table)
    text = _updated(table.text, data, table) or yaml_text(data)
    return checked_content(text, "The table", lambda data: build_table(data, None))


def checked_content(
    text: str, name: str, read: Callable[[object], object], hint: str = ""
) -> bytes:
    """Give the bytes of a file that is to be saved, once `read` has accepted the data in them."""
    # Half of a character can only be inside quotes, where JSON and YAML both escape it so.
    content = text.encode(errors="backslashreplace")
    try:
        document = parse_document(content, name, "bad-file")
        with Document(document.data, name).locating("bad-file"):
            read(document.data)
    except BadInput as error:
        message = f"{error.message} Nothing is saved, since the file would not open. {hint}"
        raise BadInput(error.code, message.strip()) from None
    return content


class _Representer(RoundTripRepresenter):
    def text(self, text: str) -> object:
        is_safe = (
            _OLD_RESOLVER.resolve(ScalarNode, text, (True, False)) == _TEXT
            and isinstance(plain_scalar(text), str)
            and not _RISKY.search(text)
        )
        quote = '"' if "'" in text or not text.isprintable() else "'"
        return self.represent_scalar(_TEXT, text, None if is_safe and text.isprintable() else quote)

    def number(self, number: float) -> object:
        """Write a number as it was typed: `3.10` may be a rulebook's section, and `007` a name."""
        typed = getattr(number, "text", "")
        if typed.isdigit():
            return self.text(typed)
        node = self.represent_float(float(number))
        node.value = (
            typed if _DECIMAL.fullmatch(typed) else re.sub(r"^(-?\d+)e", r"\1.0e", node.value)
        )
        return node


_Representer.add_representer(str, _Representer.text)
_Representer.add_representer(float, _Representer.number)
_Representer.add_multi_representer(float, _Representer.number)


class _Emitter(RoundTripEmitter):
    def write_double_quoted(self, text: str, split: bool = True) -> None:
        """Escape any space that the reader would take for a plain one."""
        self.allow_unicode = "".join(ODD_SPACES.findall(text)).isascii()
        super().write_double_quoted(text, split)
        self.allow_unicode = True


def writer(dash_indent: int = 2) -> YAML:
    """Make a reader and writer that keeps comments."""
    yaml = YAML()
    yaml.Representer = _Representer
    yaml.Emitter = _Emitter
    yaml.width = 100_000
    yaml.preserve_quotes = True
    yaml.indent(mapping=2, sequence=dash_indent + 2, offset=dash_indent)
    return yaml


def is_json(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".json"


def text_for(data: Mapping[str, object], path: Path) -> str:
    """Write `data` as YAML, or as JSON if `path` ends in `.json`."""
    if is_json(path):
        return json.dumps(data, indent=2, ensure_ascii=False) + "\n"
    return yaml_text(data)


def _text_of(path: Path) -> str:
    with suppress(BadInput):
        if path.is_file():
            return read_document(path, "bad-table").text
    return ""


def _path_from(folder: Path, pack: Path) -> str:
    with suppress(ValueError):  # On Windows there is no way from one drive to another.
        pack = Path(os.path.relpath(pack, folder))
    # A bare word could be taken for a built-in pack.
    return pack.as_posix() if pack.suffix or pack.is_absolute() else f"./{pack.as_posix()}"


def _dumped(tree: object, yaml: YAML) -> str:
    stream = io.StringIO()
    yaml.dump(tree, stream)
    return stream.getvalue()


def yaml_text(data: Mapping[str, object]) -> str:
    """Write a table, a list of moves or a case file as YAML, with one piece or move to a line."""
    return _dumped(_styled(data, spread=True), writer())


def _styled(value: object, spread: bool = False) -> object:
    styled: CommentedMap | CommentedSeq
    if isinstance(value, Mapping):
        spreads = ("cases", "table", "rules", *_LONG_LISTS) if spread else ()
        styled = CommentedMap((k, _styled(v, k in spreads)) for k, v in value.items())
    elif isinstance(value, list | tuple):
        styled = CommentedSeq(
            _styled(item, spread and isinstance(item, Mapping) and "table" in item)
            for item in value
        )
    else:
        return value
    if not spread:
        styled.fa.set_flow_style()
    return styled


def _meaning(text: str, table: Table) -> Data:
    """Read `text` into what `to_dict` writes, under `table`'s rules so that no file is read."""
    document = parse_document(text, "", "bad-table")
    data = dict(document.data) if isinstance(document.data, dict) else {}
    rules = data.pop(find_name("rules", data) or "", None)
    meaning = open_table(Document({**data, "rules": table.pack.inline}), None).to_dict()
    with suppress(BadInput):
        rules = load_pack(rules or "", None).inline
    return meaning | {"rules": rules}


def _updated(text: str, wanted: Data, table: Table) -> str | None:
    """Change `text` just enough to mean `wanted`. Give None if it has nothing worth keeping."""
    if not text.strip() or text.lstrip().startswith("{") or len(text) > _LONGEST_KEPT:
        return None
    indent = re.search(r"(?m)^( *)- ", text)
    yaml = writer(len(indent[1]) if indent else 2)
    draft = text
    # A change to an anchored entry spreads to its aliases, which the next round puts right.
    with suppress(BadInput, YAMLError, ValueError), warnings.catch_warnings(action="ignore"):
        for _ in range(4):
            tree = yaml.load(draft)
            if not _patch(tree, _meaning(draft, table), wanted):
                return draft
            draft = _dumped(tree, yaml)
    comments = re.findall(r"(?m)(?:^|\s)(#.*)$", text)
    return "".join(f"{comment}\n" for comment in comments) + yaml_text(wanted)


def _patch(tree: CommentedMap, old: Data, new: Data) -> bool:
    """Change `tree`, which means `old`, to mean `new`. Say whether anything changed."""
    changed = False
    for key in {**old, **new}:
        spelled = find_name(key, [str(word) for word in tree]) or key
        before, after = old.get(key), new.get(key)
        if key in _LONG_LISTS and before and after:
            changed |= _patch_pieces(tree[spelled], before, after)
        elif key == "options" and before and after:
            changed |= _patch(tree[spelled], before, after)
        elif key == "at" and isinstance(tree.get(spelled), Mapping):
            _set_keeping_comments(tree, spelled, _styled(after))
            changed = True
        elif key in ("at", "polygon", "line") and after and spelled not in tree:
            # The piece had only marks, and a later release's fit must not move it.
            _set(tree, spelled, _styled(after))
            changed = True
        elif before != after and (after is not None or spelled in tree):
            _set(tree, spelled, _styled(after, spread=key in _LONG_LISTS))
            changed = True
    return changed


def _set(tree: CommentedMap, key: str, value: object) -> None:
    if value is None and not tree.merge:
        del tree[key]
    else:
        # An empty value counts as left out, and so undoes an inherited one.
        tree[key] = value


def _set_keeping_comments(tree: CommentedMap, key: str, value: object) -> None:
    """Replace a group of keys, and put the comments that were within it after `value`."""
    notes = tree[key].ca
    tokens = _tokens([tree.ca.items.pop(key, None), notes.comment, *notes.items.values()])
    tree[key] = value
    lines = {id(token): " " * token.column + token.value for token in tokens}  # Some come twice.
    if comments := "".join(lines.values()).strip():
        tree.yaml_add_eol_comment(comments, key, column=0)


def _tokens(comments: object) -> list[CommentToken]:
    if isinstance(comments, list):
        return [token for part in comments for token in _tokens(part)]
    return [comments] if isinstance(comments, CommentToken) else []


def _patch_pieces(entries: CommentedSeq, old: list[Data], new: list[Data]) -> bool:
    old_by_id = {piece["id"]: piece for piece in old}
    entry_by_id = dict(zip(old_by_id, entries, strict=True))
    new_ids = [piece["id"] for piece in new]
    changed = list(old_by_id) != new_ids
    removed = old_by_id.keys() - new_ids
    for number in reversed(range(len(old))):
        if old[number]["id"] in removed:
            del entries[number]
    for number, piece in enumerate(new):
        entry = entry_by_id.get(piece["id"])
        if entry is None:
            entries.insert(number, _styled(piece))
        else:
            changed |= _patch(entry, old_by_id[piece["id"]], piece)
            if entries[number] is not entry:
                entries[number] = entry
    return changed
