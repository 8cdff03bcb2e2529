"""Jobs on the record of the page's game: its file, its positions and its report."""

import json
from typing import Any

from tablejudge.game.files import record_text
from tablejudge.game.play import Actions, replayed
from tablejudge.table.document import Document
from tablejudge.table.entries import Entry
from tablejudge.web.bodies import load_table, read_request
from tablejudge.web.jobs import Reply, json_reply


class _Record(Entry):
    start: Any
    actions: Actions = ()


def game_file(body: bytes) -> Reply:
    """Nothing is judged again, so that a record can always be saved."""
    record = read_request(body, _Record)
    text = record_text(load_table(record.start), record.actions)
    return Reply(text.encode(), "application/yaml")


def positions(body: bytes) -> Reply:
    """The table after each action, without its rules. Tables share most of their pieces, so each
    gives its pieces as places in one list."""
    record = read_request(body, _Record)
    places: dict[str, int] = {}
    tables = []
    with Document(None).blamed("bad-question"):
        for _, table in replayed(load_table(record.start), record.actions):
            plain = table.to_dict()
            del plain["rules"]
            for key in plain.keys() & {"models", "terrain"}:
                plain[key] = [places.setdefault(json.dumps(p), len(places)) for p in plain[key]]
            tables.append(plain)
    return json_reply({"tables": tables, "pieces": list(map(json.loads, places))})


def report(body: bytes) -> Reply:
    # A phone saves and replays without the code for pictures.
    from tablejudge.draw.battle_report import battle_report

    record = read_request(body, _Record)
    with Document(None).blamed("bad-question"):
        page = battle_report(load_table(record.start), record.actions)
    return Reply(page.encode(), "text/html")
