"""Write YAML that means the same to readers of version 1.1, such as PyYAML, as to those of 1.2."""

import re

from ruamel.yaml import YAML
from ruamel.yaml.emitter import RoundTripEmitter
from ruamel.yaml.representer import RoundTripRepresenter
from yaml import ScalarNode
from yaml.resolver import Resolver

from tablejudge.table.document import ODD_SPACES
from tablejudge.table.yaml_data import plain_scalar

_TEXT = "tag:yaml.org,2002:str"
_OLD_RESOLVER = Resolver()
#: Flags to other readers of 1.1, and marks that end a word between its brackets.
_RISKY = re.compile(r"^[yYnN]$|[:?]")
_DECIMAL = re.compile(r"-?(0|[1-9][0-9]*)\.[0-9]+")


class _Representer(RoundTripRepresenter):
    def text(self, text: str) -> object:
        is_safe = (
            _OLD_RESOLVER.resolve(ScalarNode, text, (True, False)) == _TEXT
            and isinstance(plain_scalar(text), str)
            and not _RISKY.search(text)
        )
        quote = '"' if "'" in text or not text.isprintable() else "'"
        return self.represent_scalar(_TEXT, text, None if is_safe and text.isprintable() else quote)

    def number(self, number: float) -> object:
        """As it was typed, if it was: `3.10` may be the section of a rulebook, and `007` a name."""
        typed = getattr(number, "text", "")
        if typed.isdigit():
            return self.text(typed)
        node = self.represent_float(float(number))
        node.value = (
            typed if _DECIMAL.fullmatch(typed) else re.sub(r"^(-?\d+)e", r"\1.0e", node.value)
        )
        return node


_Representer.add_representer(str, _Representer.text)
_Representer.add_representer(float, _Representer.number)
_Representer.add_multi_representer(float, _Representer.number)


class _Emitter(RoundTripEmitter):
    def write_double_quoted(self, text: str, split: bool = True) -> None:
        """A space that the reader would take for a plain one is escaped."""
        self.allow_unicode = "".join(ODD_SPACES.findall(text)).isascii()
        super().write_double_quoted(text, split)
        self.allow_unicode = True


def writer(dash_indent: int = 2) -> YAML:
    """A reader and writer that keeps comments."""
    yaml = YAML()
    yaml.Representer = _Representer
    yaml.Emitter = _Emitter
    yaml.width = 100_000
    yaml.preserve_quotes = True
    yaml.indent(mapping=2, sequence=dash_indent + 2, offset=dash_indent)
    return yaml
