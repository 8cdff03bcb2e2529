"""Plain data: the dicts, lists and scalars that JSON and YAML hold."""

from typing import Any

#: A group of keys on its way out. Whoever reads one knows what each key holds.
Data = dict[str, Any]
