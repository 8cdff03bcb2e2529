"""Jobs that open the files which a player drops on the page, and write the ones they save."""

import base64
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from pydantic import PlainValidator

from tablejudge import progress
from tablejudge.errors import BadInput, quoted
from tablejudge.examples import example, example_file
from tablejudge.files.documents import Document, decode, parse_document, refuse_foreign
from tablejudge.files.games import game_content, holds_game
from tablejudge.files.maps import MAP_ENDINGS, import_map
from tablejudge.files.packs import PackFile, open_pack
from tablejudge.files.saving import checked_content, is_json, table_to_yaml
from tablejudge.files.spreadsheets import SHEET_ENDINGS, import_models
from tablejudge.files.table_file import TableFile
from tablejudge.files.tables import Imported, build_table, open_table
from tablejudge.model.pack import Pack
from tablejudge.model.table import Table
from tablejudge.model.validation import Data, Entry, Name, Text, ValidationError, key_in, under
from tablejudge.questions.cases import CaseFile, case_to_yaml, open_cases
from tablejudge.questions.games import Game, open_game
from tablejudge.web.messages import Reply, json_reply, load_table, read_request, split_request
from tablejudge.web.playing import Record, actions_between
from tablejudge.web.positions import describe, for_page, read_view

_PACK_KEYS = PackFile.model_fields.keys() - TableFile.model_fields.keys()
#: A table, a pack, a game or a case file has one of these keys, and no sheet of models does.
_OWN_KEY = re.compile(
    r"^\W*(format|rules|size|extends|options|cases|actions)\W?:|\A\s*\{", re.I | re.M
)
_PICTURE_TYPES = {b"\x89PNG": "png", b"\xff\xd8": "jpeg", b"RIFF": "webp", b"GIF8": "gif"}


def _from_base64(text: Any) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except (TypeError, ValueError):
        raise ValueError("expected a file's bytes in base 64.") from None


class _File(Entry):
    name: Text
    data: Annotated[bytes, PlainValidator(_from_base64)]
    #: This file names this pack file.
    pack: "_File | None" = None


class _OpenRequest(_File):
    #: The page has this table open now.
    table: Any = None
    #: A map's grid square has this size.
    square: Any = "25 mm"
    #: If true, a map's open portals are windows.
    windows: bool = False


class _SaveRequest(Entry):
    table: Any
    #: The table was opened from a file with this text.
    source: Text = ""


class _CaseRequest(Entry):
    question: Any
    name: Name
    why: Text = ""


def describe_opened(table: Table, name: str) -> Data:
    """Describe a table as a new game, which opens on the table's question."""
    question = table.question or {}
    # The page keeps options in the table. A question that no longer fits must not shut it out.
    with suppress(BadInput):
        table = table.with_options(question.get("options"))
    # The page takes a shot with no position to ask for the best one.
    whole_base = {"position": None} if question.get("ask") in ("sight", "view") else {}
    view: Data = {"question": whole_base | question}
    with suppress(ValueError, TypeError, KeyError):
        view["slack"] = table.units.read(question["slack"])
    return _described(Game(table), view, name) | {"source": table.text or None}


def describe_game(game: Game, name: str) -> Data:
    view = game.view or {"question": game.table.question}
    return _described(game, view, name) | {"kind": "game", "notes": list(game.warnings)}


def _described(game: Game, view: Data, name: str) -> Data:
    return {
        "kind": "table",
        "name": name,
        "source": None,
        "notes": [],
        "game": {"start": for_page(game.start), "actions": game.actions},
        "position": describe(game.table),
        **read_view(view, game.table.units),
    }


class _Link(Record):
    view: dict[str, Any] = {}  # noqa: RUF012


def open_link(body: bytes) -> Reply:
    link = read_request(body, _Link)
    game = Game(load_table(link.start))
    with Document(None).locating("bad-question"):
        for action in progress.in_steps(link.actions):
            game.take(action, recorded=True)
    return json_reply(_described(game, link.view, "shared-game"))


class _QrRequest(Entry):
    link: str


def qr_code(body: bytes) -> Reply:
    import segno

    try:
        code = segno.make_qr(read_request(body, _QrRequest).link, error="L")
    except segno.DataOverflowError:
        message = "This table is too large for a QR code. Share the link instead."
        raise BadInput("too-large", message) from None
    return json_reply({"rows": [list(row) for row in code.matrix_iter()]})


def open_example(name: str) -> Reply:
    return json_reply(describe_opened(example(name), example_file(name).name))


def table_file(body: bytes) -> Reply:
    request = read_request(body, _SaveRequest)
    table = replace(load_table(request.table), text=request.source)
    return Reply(table_to_yaml(table), "application/yaml")


def case_file(body: bytes) -> Reply:
    request = read_request(body, _CaseRequest)
    text = case_to_yaml(*split_request(request.question), request.name, request.why)
    content = checked_content(text, "The case", lambda data: open_cases(Document(data), Path()))
    return Reply(content, "application/yaml")


def open_upload(body: bytes) -> Reply:
    """Open a table, game, case, pack, map or sheet of models, and give the table that results."""
    request = read_request(body, _OpenRequest)
    name, content = request.name, request.data
    if name.lower().endswith(MAP_ENDINGS):
        return _reply("map", _open_map(request), name)
    if _is_sheet(request):
        present = load_table(request.table)
        return _as_changes("models", present, import_models(content, name, present))
    if holds_game(content, name):
        return json_reply(describe_game(open_game(content, name, None), name))
    document = parse_document(content, name, "bad-table")
    with document.locating("bad-file"):
        refuse_foreign(document.data)
    if key_in(document.data, "cases"):
        return _open_case(document, request)
    if key_in(document.data, "size", "rules") or not key_in(document.data, "options", *_PACK_KEYS):
        whole = replace(document, data=_with_packs(document.data, "rules", request))
        return _reply("table", Imported(open_table(whole, None), ()), name)
    present = load_table(request.table)
    return _as_changes("pack", present, _under_pack(present, _open_pack(request), name))


def _reply(kind: str, imported: Imported, name: str) -> Reply:
    details = {"kind": kind, "notes": imported.notes, "picture": _picture(imported)}
    return json_reply(describe_opened(imported.table, name) | details)


def _as_changes(kind: str, present: Table, imported: Imported) -> Reply:
    actions = actions_between(present, imported.table)
    return json_reply({"kind": kind, "notes": imported.notes, "actions": actions})


def _is_sheet(file: _File) -> bool:
    name = file.name.lower()
    if name.endswith(".txt"):
        return not _OWN_KEY.search(decode(file.data, file.name, "bad-file"))
    return name.endswith((*SHEET_ENDINGS, ".xlsx", ".xls", ".ods", ".numbers"))


def _open_map(request: _OpenRequest) -> Imported:
    """Open a map under the present table's rules, since a map has none of its own."""
    present = load_table(request.table)
    rules, windows = present.pack.inline, request.windows
    imported = import_map(request.data, request.name, rules, request.square, windows=windows)
    table = replace(imported.table, units=present.units, overrides=present.overrides)
    return replace(imported, table=table)


def _open_case(document: Document, request: _File) -> Reply:
    """Open the first case's table, with its question and that question's options and orders."""
    with document.locating("bad-case"):
        cases = CaseFile.read(document.data).cases
        case = cases[0]
        with under("cases", 0, "table"):
            if isinstance(case.table, str):
                raise ValidationError(
                    f"the table is in the file {quoted(case.table, 120)}. Open that file."
                )
        plain = _with_packs(case.table, "rules", request)
        with under("cases", 0, "table"):
            table = build_table(plain, None)
        with under("cases", 0, "question"):
            question: Data = case.question
            table = replace(table.with_options(question.get("options")), question=question)
    notes = (f"Case 1 of {len(cases)}: {case.name}",)
    name = f"{PureWindowsPath(document.name).name.partition('.')[0]}-table.yaml"
    return _reply("table", Imported(table, notes), name)


def _with_packs(data: Any, key: str, file: _File) -> Any:
    """Put the uploaded packs in place of any pack file that `key` leads to in `data`."""
    spelled = key_in(data, key)
    named = spelled and data[spelled]
    if isinstance(named, dict):
        return data | {spelled: _with_packs(named, "extends", file)}
    if not isinstance(named, str) or PureWindowsPath(named).stem == named:
        return data
    if file.pack is None:
        message = f"{file.name} takes its rules from the file {quoted(named, 120)}."
        raise BadInput("needs-pack", f"{message} Choose that file too.")
    return data | {spelled: _open_pack(file.pack).inline}


def _open_pack(file: _File) -> Pack:
    document = parse_document(file.data, file.name, "bad-pack")
    return open_pack(replace(document, data=_with_packs(document.data, "extends", file)), None)


def _under_pack(table: Table, pack: Pack, name: str) -> Imported:
    try:
        ruled = load_table(table.to_dict() | {"rules": pack.inline})
    except BadInput as error:
        message = f"{name} does not suit the pieces on this table. Open a table of its game first."
        raise BadInput("bad-pack", f"{message}\n{error.message}") from None
    notes = [f"The table now follows {pack.title}."]
    if kept := [key for key, value in table.overrides if pack.options.get(key, value) != value]:
        notes.append(f"The table's own options still come first: {', '.join(kept)}.")
    return Imported(ruled, tuple(notes))


def _picture(imported: Imported) -> Data | None:
    """Pass a map's picture on only if it is a bitmap, which can hold no markup."""
    content, table = imported.picture or b"", imported.table
    for start, kind in _PICTURE_TYPES.items():
        if content.startswith(start):
            url = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
            return {"url": url, "box": [0, 0, *table.size]}
    return None


class _GameRequest(Record):
    view: dict[str, Any] | None = None
    name: Text = "The game"


def game_file(body: bytes) -> Reply:
    """Write a game's record. Nothing is judged again, since a recorded action stands."""
    game = read_request(body, _GameRequest)
    content = game_content(load_table(game.start), game.actions, game.view, game.name)
    return Reply(content, "application/json" if is_json(game.name) else "application/yaml")


def game_report(body: bytes) -> Reply:
    # A phone saves and replays without the code for pictures.
    from tablejudge.draw.reports import battle_report

    record = read_request(body, Record)
    with Document(None).locating("bad-question"):
        page = battle_report(load_table(record.start), record.actions)
    return Reply(page.encode(), "text/html")
