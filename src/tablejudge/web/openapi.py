"""The OpenAPI document of `POST /api/ask`, made from the questions' declarations."""

from functools import cache

from tablejudge import __version__
from tablejudge.model.validation import Data
from tablejudge.questions import QUESTIONS, declaration
from tablejudge.questions.schemas import Schema, answer_schema, file_schema, request_schema
from tablejudge.web.messages import Reply, json_reply

_DESCRIPTION = (
    "Send one question with its table, and get the ruling. Lengths are in the table's units. "
    "No file is read: rules is a built-in pack's name or a pack's own keys. "
    "Later releases may add fields to answers, and error codes."
)
_ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message"],
            "properties": {"code": {"type": "string"}, "message": {"type": "string"}},
        }
    },
}
_REFUSALS = {
    "403": "forbidden: the Host or Origin header names another site.",
    "413": "too-large: the request, or something in it, is over a limit.",
    "422": "bad-table, bad-question, unknown-id or too-slow. The message says what to mend.",
}


@cache
def describe_api() -> Reply:
    questions = {_class_name(name, "Question"): _request(name) for name in QUESTIONS}
    answers = {_class_name(name, "Answer"): answer_schema(name) for name in QUESTIONS}
    table = {key: value for key, value in file_schema("table").items() if key != "$schema"}
    examples = {name: {"value": request} for name, request in sample_requests().items()}
    body = _as_json({"oneOf": list(map(_named, questions))}, examples=examples)
    ruling = _as_json({"anyOf": list(map(_named, answers))})
    refusal = _as_json(_named("Error"))
    operation = {
        "operationId": "ask",
        "summary": "Ask the referee",
        "requestBody": {"required": True, **body},
        "responses": {
            "200": {"description": "The ruling, whichever way it goes.", **ruling},
            **{status: {"description": why, **refusal} for status, why in _REFUSALS.items()},
        },
    }
    document = {
        "openapi": "3.1.0",
        "info": {"title": "tablejudge", "version": __version__, "description": _DESCRIPTION},
        "paths": {"/api/ask": {"post": operation}},
        "components": {"schemas": {"Table": table, **questions, **answers, "Error": _ERROR}},
    }
    return json_reply(document)


def sample_requests() -> dict[str, Data]:
    """Make one request of each kind, as the API's examples and for the workers to warm up on."""
    return {name: {"ask": name, **declaration(name).sample} for name in QUESTIONS}


def _named(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _as_json(schema: Schema, **extras: object) -> Schema:
    return {"content": {"application/json": {"schema": schema, **extras}}}


def _request(name: str) -> Schema:
    """Give a question's schema with its table required, since HTTP remembers none."""
    schema = request_schema(name)
    properties = schema["properties"] | {"table": _named("Table")}
    return schema | {"properties": properties, "required": ["table", *schema["required"]]}


def _class_name(question: str, ending: str) -> str:
    return question.title().replace("_", "") + ending
