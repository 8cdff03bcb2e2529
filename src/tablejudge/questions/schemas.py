"""JSON Schemas of the files, the questions and the answers, made from their declarations."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from tablejudge.files.packs import PackFile
from tablejudge.files.table_file import TableFile
from tablejudge.model.validation import Data, Entry
from tablejudge.questions import QUESTIONS, declaration
from tablejudge.questions.cases import CaseFile
from tablejudge.questions.games import GameFile

Schema = Data

_FILES: dict[str, type[Entry]] = {
    "table": TableFile,
    "pack": PackFile,
    "cases": CaseFile,
    "game": GameFile,
}
_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def _written_out(schema: Any, definitions: Schema) -> Any:
    """Remove references and made-up titles from a schema, so that it can sit inside another."""
    if isinstance(schema, list):
        return [_written_out(item, definitions) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if isinstance(schema.get("$ref"), str):
        return _written_out(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if (places := schema.get("prefixItems")) and all(place == places[0] for place in places):
        # More tools can read a pair of like things in this form.
        schema = {key: schema[key] for key in schema if key != "prefixItems"} | {"items": places[0]}
    return {
        key: _written_out(value, definitions)
        for key, value in schema.items()
        if not (key == "title" and isinstance(value, str))
    }


def _schema_of(kind: type, mode: JsonSchemaMode = "validation") -> Schema:
    schema = TypeAdapter(kind).json_schema(mode=mode)
    written: Schema = _written_out(schema, schema.pop("$defs", {}))
    return written


def file_schema(kind: str) -> Schema:
    """Describe one kind of file in its usual spelling, for editors."""
    return {**_DIALECT, "title": f"tablejudge {kind} file", **_schema_of(_FILES[kind])}


def request_schema(name: str) -> Schema:
    """Describe one question as the stream and HTTP take it. `table` is left loose."""
    declared = declaration(name)
    schema = _schema_of(declared.fields)
    envelope = {
        "ask": {"const": name},
        "table": {"type": "object", "description": "The keys of a table file."},
        "id": {"description": "Echoed in the answer."},
    }
    return schema | {
        "title": name,
        "description": declared.summary,
        "properties": envelope | schema["properties"],
        "required": ["ask", *schema.get("required", ())],
    }


def answer_schema(name: str) -> Schema:
    """Describe one answer. Later releases may add fields, so others are allowed."""
    return {"title": f"{name} answer", **_schema_of(declaration(name).answer, "serialization")}


#: Each published schema's name maps to the function that makes it.
SCHEMAS: dict[str, Callable[[], Schema]] = {
    **{kind: partial(file_schema, kind) for kind in _FILES},
    "questions": lambda: {**_DIALECT, "oneOf": [request_schema(name) for name in QUESTIONS]},
    "answers": lambda: {**_DIALECT, "anyOf": [answer_schema(name) for name in QUESTIONS]},
}
