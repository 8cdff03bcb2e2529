"""Jobs that play the page's game. Every change on the page is one of the referee's actions."""

import json
from collections.abc import Iterator
from typing import Any

from tablejudge.errors import BadInput
from tablejudge.explain.findings import Notice, sentence
from tablejudge.explain.moves import say_now_illegal
from tablejudge.files.documents import Document
from tablejudge.files.editing import OWN_KEYS
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table, self_contained
from tablejudge.model.validation import Data, Entry, ValidationError
from tablejudge.questions.actions import take_action
from tablejudge.questions.play import Actions, replayed
from tablejudge.uncertainty.taping import with_new_fit
from tablejudge.web.messages import Reply, json_reply, load_table, read_request
from tablejudge.web.positions import describe


class Record(Entry):
    start: Any
    actions: Actions = ()


class _PlayRequest(Entry):
    table: Any
    actions: Actions = ()
    #: This is the table with its photo's marks or tapes changed.
    fitted: Any = None


def play(body: bytes) -> Reply:
    """Make all of the actions, or else refuse in words that need no file to be understood."""
    request = read_request(body, _PlayRequest)
    table, actions, said = load_table(request.table), request.actions, []
    if request.fitted:
        actions = actions_between(table, with_new_fit(table, load_table(request.fitted)))
    for action in actions:
        try:
            answer, table = take_action(table, action)
        except ValidationError as error:
            raise BadInput(error.code, _in_plain_words(error)) from None
        if not answer.legal:
            raise BadInput("bad-question", " ".join(answer.reasons[:2]))
        warnings = [each for each in answer.explain() if isinstance(each, Notice)]
        pins = getattr(answer, "pins", ())
        said.append({"headline": answer.headline, "warnings": warnings, "pins": pins})
    return json_reply({"position": describe(table), "actions": actions, "said": said})


def _in_plain_words(error: ValidationError) -> str:
    problem = sentence(error.problem.removesuffix("."))
    if error.keys[1:2] in (("models",), ("terrain",)):
        return f"Those rules do not suit this table. For another game, start a new one. {problem}"
    return problem


def replay(body: bytes) -> Reply:
    """List the position at the start and after each action.

    They share nearly everything, so each gives its rules, pieces and what is known of them as
    places in one list.
    """
    record = read_request(body, Record)
    start = load_table(record.start)
    places: dict[str, int] = {}

    def place(value: object) -> int:
        return places.setdefault(json.dumps(value), len(places))

    def step(table: Table, headline: str | None) -> Data:
        position = describe(table)
        plain = position["table"]
        shared = {key: list(map(place, plain.get(key, ()))) for key in ("models", "terrain")}
        plain |= shared | {"rules": place(plain["rules"])}
        return {"table": plain, "known": place(position["known"]), "headline": headline}

    steps, warnings = [step(start, None)], []
    with Document(None).locating("bad-question"):
        for number, (answer, table) in enumerate(replayed(start, record.actions), 1):
            if not answer.legal:
                warnings.append(say_now_illegal(number, answer.reasons))
            steps.append(step(table, answer.headline))
    shared = list(map(json.loads, places))
    return json_reply({"steps": steps, "shared": shared, "warnings": warnings})


def actions_between(before: Table, after: Table) -> list[Data]:
    """Put what a fit or an import did to a table as actions, which a record can hold."""
    return list(_changes(before, after))


def _changes(before: Table, after: Table) -> Iterator[Data]:
    yield from ({"do": "remove", "id": p.id} for p in before.pieces if p.id not in after)
    for piece in after.pieces:
        if piece.id not in before:
            kind = "model" if isinstance(piece, Model) else "terrain"
            yield {"do": "add", kind: dict(after[piece.id])}
        elif keys := _keys_between(dict(before[piece.id]), dict(after[piece.id])):
            # A base that is set alone counts as stated, so one that is still a guess must say so.
            if "base" in keys and isinstance(piece, Model) and piece.nominal:
                keys["nominal"] = piece.nominal
            yield {"do": "set", "id": piece.id, "keys": keys}
    old, new = self_contained(before), self_contained(after)
    keys = {key: value for key, value in _keys_between(old, new).items() if key in OWN_KEYS}
    if keys.get("options"):
        keys["options"] = _keys_between(old.get("options", {}), keys["options"])
    if after.tapes and after.pieces != before.pieces:
        keys["tapes"] = new["tapes"]  # They lapse while the pieces are set one by one.
    if keys:
        yield {"do": "table", "keys": keys}


def _keys_between(old: Data, new: Data) -> Data:
    return {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
