"""Jobs that put a question: for its answer or its picture."""

from tablejudge import draw
from tablejudge.errors import BadInput
from tablejudge.files.documents import Document
from tablejudge.model.table import Table
from tablejudge.model.validation import Data
from tablejudge.questions.answers import Answer
from tablejudge.questions.asking import ask, take_id, take_key
from tablejudge.web.bodies import load_table, read_json
from tablejudge.web.jobs import Reply, json_reply, refusal


def split_request(request: object) -> tuple[Table, Data]:
    """A request's table, and the question about it."""
    with Document(request).locating("bad-question"):
        sent, question = take_key(request, "table")
    return load_table(sent), question


def _answer_to(request: object) -> Answer:
    return ask(*split_request(request))


def answer(body: bytes) -> Reply:
    """The promised route: the answer or the error, with the request's `id` echoed."""
    with Document(None).locating("bad-question"):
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
    table, question = split_request(read_json(body))
    subject = ask(table, question) if question else table
    if format == "png":
        return Reply(draw.png(subject), "image/png")
    return Reply(draw.picture(subject).encode(), "image/svg+xml")
