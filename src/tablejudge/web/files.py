"""Jobs that open the files which a player drops on the page, and write the ones they save."""

import base64
import json
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from pydantic import PlainValidator

from tablejudge.errors import BadInput, quoted
from tablejudge.examples import example, example_file
from tablejudge.explain.moves import say_now_illegal
from tablejudge.files.documents import Document, decode, parse_document, refuse_foreign
from tablejudge.files.games import game_content, holds_game
from tablejudge.files.maps import MAP_ENDINGS, import_map
from tablejudge.files.packs import PackFile, open_pack
from tablejudge.files.saving import checked, table_to_yaml
from tablejudge.files.spreadsheets import SHEET_ENDINGS, import_models
from tablejudge.files.table_file import TableFile
from tablejudge.files.tables import Imported, build_table, open_table
from tablejudge.model.pack import Pack
from tablejudge.model.table import Table, self_contained
from tablejudge.model.validation import Data, Entry, Name, Text, ValidationError, key_in, under
from tablejudge.questions.cases import CaseFile, case_to_yaml, open_cases
from tablejudge.questions.games import Game, open_game
from tablejudge.questions.play import Actions, replayed
from tablejudge.web.messages import Reply, json_reply, load_table, read_request, split_request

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
    """Describe a table for the page, with its pack inline, as no later request may name a file."""
    # A question that no longer fits must not shut the table out.
    with suppress(BadInput, ValidationError):
        table = _as_asked(table, table.question) if table.question else table
    return {
        "name": name,
        "table": self_contained(table),
        "source": table.text or None,
        "notes": [],
        "picture": None,
    }


def describe_game(game: Game, name: str) -> Data:
    return describe_opened(game.table, name) | {
        "kind": "game",
        # The table is just as the record leaves it, whatever its question says.
        "table": self_contained(game.table),
        "source": None,
        "notes": list(game.warnings),
        "game": {"start": self_contained(game.start), "actions": game.actions},
    }


def open_example(name: str) -> Reply:
    return json_reply(describe_opened(example(name), example_file(name).name))


def table_file(body: bytes) -> Reply:
    request = read_request(body, _SaveRequest)
    table = replace(load_table(request.table), text=request.source)
    return Reply(table_to_yaml(table), "application/yaml")


def case_file(body: bytes) -> Reply:
    request = read_request(body, _CaseRequest)
    text = case_to_yaml(*split_request(request.question), request.name, request.why)
    content = checked(text, "The case", lambda data: open_cases(Document(data), Path()))
    return Reply(content, "application/yaml")


def open_upload(body: bytes) -> Reply:
    """Open a table, game, case, pack, map or sheet of models, and give the table that results."""
    request = read_request(body, _OpenRequest)
    name, content = request.name, request.data
    if name.lower().endswith(MAP_ENDINGS):
        return _reply("map", _open_map(request), name)
    if _is_sheet(request):
        return _reply("models", import_models(content, name, load_table(request.table)), name)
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
    return _reply("pack", _under_pack(load_table(request.table), _open_pack(request), name), name)


def _reply(kind: str, imported: Imported, name: str, **more: object) -> Reply:
    details = {"kind": kind, "notes": imported.notes, "picture": _picture(imported), **more}
    return json_reply(describe_opened(imported.table, name) | details)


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
        if not cases:
            raise ValidationError("there are no cases. Add one.", ("cases",))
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
            table = _as_asked(replace(table, question=None), case.question)
    notes = (f"Case 1 of {len(cases)}: {case.name}",)
    name = f"{PureWindowsPath(document.name).name.partition('.')[0]}-table.yaml"
    return _reply("table", Imported(table, notes), name, question=case.question)


def _as_asked(table: Table, question: Data) -> Table:
    """Move a question's options and orders into the table, where the page keeps them."""
    table = table.with_options(question.get("options"))
    if not question.get("orders"):
        return table
    model = table.model(str(question.get("model")))
    orders = table.orders_of(model, str(question["orders"]))
    if orders == table.orders_of(model):
        return table
    return table.with_piece(replace(model, orders=orders.name))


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
            return {"url": url, "box": [0, 0, *table.units.point(table.size)]}
    return None


class _Record(Entry):
    start: Any
    actions: Actions = ()


def game_file(body: bytes) -> Reply:
    """Write a game's record. Nothing is judged again, since a recorded action stands."""
    record = read_request(body, _Record)
    content = game_content(load_table(record.start), record.actions, "The game")
    return Reply(content, "application/yaml")


def positions(body: bytes) -> Reply:
    """List the table after each action, without its rules.

    The tables share most of their pieces, so each gives its pieces as places in one list.
    """
    record = read_request(body, _Record)
    places: dict[str, int] = {}
    tables, warnings = [], []
    with Document(None).locating("bad-question"):
        steps = replayed(load_table(record.start), record.actions)
        for number, (answer, table) in enumerate(steps, 1):
            if not answer.legal:
                warnings.append(say_now_illegal(number, answer.reasons))
            plain = table.to_dict()
            del plain["rules"]
            for key in plain.keys() & {"models", "terrain"}:
                plain[key] = [places.setdefault(json.dumps(p), len(places)) for p in plain[key]]
            tables.append(plain)
    pieces = list(map(json.loads, places))
    return json_reply({"tables": tables, "pieces": pieces, "warnings": warnings})


def game_report(body: bytes) -> Reply:
    # A phone saves and replays without the code for pictures.
    from tablejudge.draw.reports import battle_report

    record = read_request(body, _Record)
    with Document(None).locating("bad-question"):
        page = battle_report(load_table(record.start), record.actions)
    return Reply(page.encode(), "text/html")
