"""Jobs that put a question: for its answer, its picture or its case file."""

from typing import Any

from tablejudge import draw
from tablejudge.errors import BadInput
from tablejudge.questions.asking import ask, take_id, take_key
from tablejudge.questions.cases import case_to_yaml
from tablejudge.rulings.answer import Answer
from tablejudge.table.document import Document
from tablejudge.table.entries import Entry, Name, Text
from tablejudge.table.table import Table
from tablejudge.web.bodies import load_table, read_json, read_request
from tablejudge.web.jobs import Reply, json_reply, refusal


class _CaseRequest(Entry):
    question: Any
    name: Name
    why: Text = ""


def _split(request: object) -> tuple[Table, dict[str, Any]]:
    """A request's table, and the question about it."""
    with Document(request).blamed("bad-question"):
        sent, question = take_key(request, "table")
    return load_table(sent), question


def _answer_to(request: object) -> Answer:
    return ask(*_split(request))


def answer(body: bytes) -> Reply:
    """The promised route: the answer or the error, with the request's `id` echoed."""
    with Document(None).blamed("bad-question"):
        echo, request = take_id(read_json(body))
    try:
        return json_reply(echo | _answer_to(request).to_dict())
    except BadInput as error:
        return refusal(error, **echo)


def answer_with_overlay(body: bytes, drawn: bool) -> Reply:
    ruling = _answer_to(read_json(body))
    overlay = draw.overlay(ruling) if drawn else None
    return json_reply({"answer": ruling.to_dict(), "overlay": overlay})


def picture_of(body: bytes, format: str) -> Reply:
    """The picture of a question's answer, or of the table if nothing is asked."""
    table, question = _split(read_json(body))
    subject = ask(table, question) if question else table
    if format == "png":
        return Reply(draw.png(subject), "image/png")
    return Reply(draw.picture(subject).encode(), "image/svg+xml")


def case_file(body: bytes) -> Reply:
    request = read_request(body, _CaseRequest)
    text = case_to_yaml(*_split(request.question), request.name, request.why)
    return Reply(text.encode(), "application/yaml")
