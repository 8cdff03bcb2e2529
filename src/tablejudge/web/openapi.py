"""The OpenAPI document of the routes under `/api`, made from the questions' declarations."""

from functools import cache

from tablejudge import __version__
from tablejudge.files.packs import built_in_packs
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
_PACK_FIELDS: dict[str, tuple[str | list[str], str]] = {
    "name": ("string", "What a table writes after rules."),
    "title": ("string", "The game's name."),
    "extends": ("array", "The packs that it extends, nearest first."),
    "units": ("string", "The unit of every length here."),
    "positions": ("array", "Every weapon position."),
    "usual_orders": (["string", "null"], "What a model without orders moves on."),
    "usual_turn": ("number", "The most degrees for a ship with no turn of its own."),
    "die": (["object", "null"], "Its sides, and the number that it hits on."),
    "sizes": ("array", "The sizes that a model may have."),
    "factors": ("array", "The modifiers that only the player knows."),
    "options": ("object", "The value in force of every option."),
    "weapons": ("object", "The range of each weapon."),
    **dict.fromkeys(
        ("arcs", "classes", "orders", "speeds", "bases", "terrain", "modifiers"),
        ("object", "Each by its name, with the keys that it has in a pack file."),
    ),
    "assumptions": ("object", "The rules that no source gives, each as a clause."),
    "sources": ("object", "In each value's place, its pack, source, assumed and assumed_keys."),
}
_PACK = {
    "type": "object",
    "required": list(_PACK_FIELDS),
    "properties": {
        name: {"type": kind, "description": what} for name, (kind, what) in _PACK_FIELDS.items()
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
        "paths": {"/api/ask": {"post": operation}, **_pack_paths()},
        "components": {
            "schemas": {"Table": table, **questions, **answers, "Pack": _PACK, "Error": _ERROR}
        },
    }
    return json_reply(document)


def _pack_paths() -> Data:
    refusal = _as_json(_named("Error"))
    forbidden = {"403": {"description": _REFUSALS["403"], **refusal}}
    titles = _as_json({"type": "object", "additionalProperties": {"type": "string"}})
    names = {"type": "string", "enum": list(built_in_packs())}
    every = {
        "operationId": "packs",
        "summary": "List the built-in packs",
        "responses": {"200": {"description": "Each one's title, by name.", **titles}, **forbidden},
    }
    one = {
        "operationId": "pack",
        "summary": "Get a built-in pack's values",
        "parameters": [{"name": "name", "in": "path", "required": True, "schema": names}],
        "responses": {
            "200": {"description": "Its values and their sources.", **_as_json(_named("Pack"))},
            **forbidden,
            "422": {"description": "bad-pack: no built-in pack has that name.", **refusal},
        },
    }
    return {"/api/packs": {"get": every}, "/api/packs/{name}": {"get": one}}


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
