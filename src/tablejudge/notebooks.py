"""Tables and answers show as pictures in a notebook, without knowing who draws them."""

from collections.abc import Callable
from typing import ClassVar


class Drawn:
    #: Gives the SVG. The top of the package sets it, since drawing needs every layer below.
    painter: ClassVar[Callable[["Drawn"], str]]

    def _repr_svg_(self) -> str:
        return Drawn.painter(self)
