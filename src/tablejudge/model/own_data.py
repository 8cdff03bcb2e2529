"""The `data` key: any JSON value of the user's, which is kept and never read."""

import json
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field, PlainValidator, WithJsonSchema

from tablejudge.errors import quoted
from tablejudge.files.documents import check_extent


def as_json(value: object) -> str:
    check_extent(value)
    try:
        text = json.dumps(value, allow_nan=False, ensure_ascii=False, default=_plain)
        text.encode()
    except (TypeError, ValueError) as error:
        wanted = "text, finite numbers, true, false, null, lists and groups of keys"
        raise ValueError(f"only {wanted} can be kept ({quoted(error, 80)}).") from None
    return text


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers.
        return value.tolist()
    raise TypeError(f"this is a {type(value).__name__}")


def from_json(text: str | None) -> object:
    return None if text is None else json.loads(text)


OwnData = Annotated[
    str | None,
    PlainValidator(as_json),
    WithJsonSchema({}),
    Field(description="Anything of your own, such as wounds. It is kept and never read."),
]
