"""Jobs on the record of the page's game: its file, its positions and its report."""

import json
from typing import Any

from tablejudge.files.documents import Document
from tablejudge.model.entries import Entry
from tablejudge.questions.games import game_content
from tablejudge.questions.play import Actions, replayed, say_now_illegal
from tablejudge.web.bodies import load_table, read_request
from tablejudge.web.jobs import Reply, json_reply


class _Record(Entry):
    start: Any
    actions: Actions = ()


def game_file(body: bytes) -> Reply:
    """Nothing is judged again, since a recorded action stands."""
    record = read_request(body, _Record)
    content = game_content(load_table(record.start), record.actions, "The game")
    return Reply(content, "application/yaml")


def positions(body: bytes) -> Reply:
    """The table after each action, without its rules. Tables share most of their pieces, so each
    gives its pieces as places in one list."""
    record = read_request(body, _Record)
    places: dict[str, int] = {}
    tables, warnings = [], []
    with Document(None).locating("bad-question"):
        steps = replayed(load_table(record.start), record.actions)
        for number, (answer, table) in enumerate(steps, 1):
            if not answer.legal:
                warnings.append(say_now_illegal(number, answer))
            plain = table.to_dict()
            del plain["rules"]
            for key in plain.keys() & {"models", "terrain"}:
                plain[key] = [places.setdefault(json.dumps(p), len(places)) for p in plain[key]]
            tables.append(plain)
    pieces = list(map(json.loads, places))
    return json_reply({"tables": tables, "pieces": pieces, "warnings": warnings})


def report(body: bytes) -> Reply:
    # A phone saves and replays without the code for pictures.
    from tablejudge.draw.battle_report import battle_report

    record = read_request(body, _Record)
    with Document(None).locating("bad-question"):
        page = battle_report(load_table(record.start), record.actions)
    return Reply(page.encode(), "text/html")
