"""JSON Schemas of the files, the questions and the answers, made from their declarations."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import partial
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from tablejudge.questions.cases import CaseFile
from tablejudge.questions.catalogue import QUESTIONS, declaration
from tablejudge.table.entries import Entry
from tablejudge.table.pack_file import PackFile
from tablejudge.table.table import Table
from tablejudge.table.table_file import TableFile

Schema = dict[str, Any]

_FILES: dict[str, type[Entry]] = {"table": TableFile, "pack": PackFile, "cases": CaseFile}
_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string", NoneType: "null"}


def _written_out(schema: Any, definitions: Schema) -> Any:
    """`schema` without references or made-up titles, so that it can sit inside another."""
    if isinstance(schema, list):
        return [_written_out(item, definitions) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if isinstance(schema.get("$ref"), str):
        return _written_out(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    return {
        key: _written_out(value, definitions)
        for key, value in schema.items()
        if not (key == "title" and isinstance(value, str))
    }


def _schema_of(entry: type[Entry]) -> Schema:
    schema = entry.model_json_schema()
    written: Schema = _written_out(schema, schema.pop("$defs", {}))
    return written


def file_schema(kind: str) -> Schema:
    """The schema of a `table`, `pack` or `cases` file in its usual spelling, for editors."""
    return {**_DIALECT, "title": f"tablejudge {kind} file", **_schema_of(_FILES[kind])}


def request_schema(name: str) -> Schema:
    """One question as the stream and the HTTP route take it. `table` is left loose."""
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
    """Later releases may add fields, so others are allowed."""
    return {"title": f"{name} answer", **_schema_of_type(declaration(name).answer)}


#: Each published schema, and how to make it.
SCHEMAS: dict[str, Callable[[], Schema]] = {
    **{kind: partial(file_schema, kind) for kind in _FILES},
    "questions": lambda: {**_DIALECT, "oneOf": [request_schema(name) for name in QUESTIONS]},
    "answers": lambda: {**_DIALECT, "anyOf": [answer_schema(name) for name in QUESTIONS]},
}


def _schema_of_type(hint: Any) -> Schema:
    origin, parts = get_origin(hint), get_args(hint)
    if hint in _SCALARS:
        return {"type": _SCALARS[hint]}
    if origin is Literal:
        return {"enum": list(parts)}
    if origin in (Union, UnionType):
        return {"anyOf": [_schema_of_type(part) for part in parts]}
    if hint is Table or origin is dict:
        return {"type": "object"}
    if origin is not None:
        kinds = [_schema_of_type(part) for part in dict.fromkeys(parts) if part is not Ellipsis]
        return {"type": "array", "items": kinds[0] if len(kinds) == 1 else {"anyOf": kinds}}
    if not is_dataclass(hint):
        return {}
    shown = {part.name: part.type for part in fields(hint) if not part.metadata.get("hidden")}
    if any(isinstance(kind, str) for kind in shown.values()):
        shown = {name: kind for name, kind in get_type_hints(hint).items() if name in shown}
    properties = {name: _schema_of_type(kind) for name, kind in shown.items()}
    return {"type": "object", "properties": properties, "required": list(shown)}
