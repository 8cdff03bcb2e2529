"""Jobs that open the files which a player drops on the page, and write the ones they save."""

import base64
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Annotated, Any

from pydantic import PlainValidator

from tablejudge.errors import BadInput, quoted
from tablejudge.examples import example, example_file
from tablejudge.table.document import Document, parse_document
from tablejudge.table.entries import Entry, Text
from tablejudge.table.imports import Imported
from tablejudge.table.imports.spreadsheet import import_models
from tablejudge.table.imports.vtt import MAP_ENDINGS, import_map
from tablejudge.table.pack import Pack
from tablejudge.table.pack_file import PackFile
from tablejudge.table.pack_reading import open_pack
from tablejudge.table.reading import open_table
from tablejudge.table.saving import table_to_yaml
from tablejudge.table.spelling import find_name
from tablejudge.table.table import Table
from tablejudge.table.table_file import TableFile
from tablejudge.web.bodies import load_table, read_request
from tablejudge.web.jobs import Reply, json_reply

_SHEET_ENDINGS = (".csv", ".tsv")
_PACK_KEYS = PackFile.model_fields.keys() - TableFile.model_fields.keys()
_PICTURE_TYPES = {b"\x89PNG": "png", b"\xff\xd8": "jpeg", b"RIFF": "webp", b"GIF8": "gif"}


def _from_base64(text: Any) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except (TypeError, ValueError):
        raise ValueError("expected a file's bytes in base 64.") from None


class _File(Entry):
    name: Text
    data: Annotated[bytes, PlainValidator(_from_base64)]


class _OpenRequest(_File):
    #: The page's present table.
    table: Any = None
    #: The size of a map's grid square.
    square: Any = "25 mm"
    #: The pack file that this file names.
    pack: _File | None = None


class _SaveRequest(Entry):
    table: Any
    #: The text of the file that the table was opened from.
    source: Text = ""


def describe_opened(table: Table, name: str) -> dict[str, Any]:
    """A table as the page takes it. Its pack goes inline, as no later request may name a file."""
    plain = table.to_dict() | {"rules": table.pack.inline}
    return {
        "name": name,
        "table": plain,
        "source": table.text or None,
        "notes": [],
        "picture": None,
    }


def open_example(name: str) -> Reply:
    return json_reply(describe_opened(example(name), example_file(name).name))


def table_file(body: bytes) -> Reply:
    request = read_request(body, _SaveRequest)
    table = replace(load_table(request.table), text=request.source)
    return Reply(table_to_yaml(table).encode(), "application/yaml")


def open_upload(body: bytes) -> Reply:
    """The table that results from opening a table, a pack, a map or a sheet of models."""
    request = read_request(body, _OpenRequest)
    kind, imported = _read_upload(request)
    details = {"kind": kind, "notes": imported.notes, "picture": _picture(imported)}
    return json_reply(describe_opened(imported.table, request.name) | details)


def _read_upload(request: _OpenRequest) -> tuple[str, Imported]:
    name, content = request.name, request.data
    if name.lower().endswith(MAP_ENDINGS):
        rules = load_table(request.table).pack.inline
        return "map", import_map(content, name, rules, request.square)
    if name.lower().endswith(_SHEET_ENDINGS):
        return "models", import_models(content, name, load_table(request.table))
    document = parse_document(content, name, "bad-table")
    if _key_in(document, "size", "rules") or not _key_in(document, "options", *_PACK_KEYS):
        return "table", Imported(open_table(_with_pack(document, "rules", request.pack), None), ())
    pack = open_pack(_with_pack(document, "extends", request.pack), None)
    return "pack", _under_pack(load_table(request.table), pack, name)


def _key_in(document: Document, *keys: str) -> str | None:
    """The file's own spelling of the first of `keys` that it has."""
    own = document.data if isinstance(document.data, dict) else {}
    return next(filter(None, (find_name(key, own) for key in keys)), None)


def _with_pack(document: Document, key: str, pack: _File | None) -> Document:
    """`document`, with the uploaded `pack` in place of any pack file that its `key` names."""
    spelled = _key_in(document, key)
    named = spelled and document.data[spelled]
    if not isinstance(named, str) or PureWindowsPath(named).stem == named:
        return document
    if pack is None:
        message = f"{document.name} takes its rules from the file {quoted(named, 120)}."
        raise BadInput("needs-pack", f"{message} Choose that file too.")
    inline = open_pack(parse_document(pack.data, pack.name, "bad-pack"), None).inline
    return replace(document, data=document.data | {spelled: inline})


def _under_pack(table: Table, pack: Pack, name: str) -> Imported:
    try:
        ruled = load_table(table.to_dict() | {"rules": pack.inline})
    except BadInput as error:
        message = f"{name} does not suit the pieces on this table. Open a table of its game first."
        raise BadInput("bad-pack", f"{message} ({error.message})") from None
    notes = [f"The table now follows {pack.title}."]
    if kept := [key for key, value in table.overrides if pack.options.get(key, value) != value]:
        notes.append(f"The table's own options still come first: {', '.join(kept)}.")
    return Imported(ruled, tuple(notes))


def _picture(imported: Imported) -> dict[str, Any] | None:
    """Only a bitmap is passed on: a map's picture is no place for markup."""
    content, table = imported.picture or b"", imported.table
    for start, kind in _PICTURE_TYPES.items():
        if content.startswith(start):
            url = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
            return {"url": url, "box": [0, 0, *table.units.point(table.size)]}
    return None
