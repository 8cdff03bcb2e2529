"""An exact referee for tabletop miniature wargames.

>>> import tablejudge
>>> table = tablejudge.example("example-a")
>>> tablejudge.sight(table, "monolith", "boomboat", position="right").visibility
'partial'

Only the names here are public. Each is imported on first use, so that one ruling from the command
line does not wait for the code of the others.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from tablejudge.draw import picture as picture
    from tablejudge.draw import png as png
    from tablejudge.errors import BadInput as BadInput
    from tablejudge.examples import example as example
    from tablejudge.geometry.compiling import warm_up as warm_up
    from tablejudge.movement.breakthrough.breakthrough import (
        BreakthroughAnswer as BreakthroughAnswer,
    )
    from tablejudge.movement.breakthrough.breakthrough import breakthrough as breakthrough
    from tablejudge.movement.judging.barrage import BarrageAnswer as BarrageAnswer
    from tablejudge.movement.judging.barrage import barrage as barrage
    from tablejudge.movement.judging.coherency import CoherencyAnswer as CoherencyAnswer
    from tablejudge.movement.judging.coherency import coherency as coherency
    from tablejudge.movement.judging.move import MoveAnswer as MoveAnswer
    from tablejudge.movement.judging.move import move as move
    from tablejudge.movement.judging.phase import PhaseAnswer as PhaseAnswer
    from tablejudge.movement.judging.phase import phase as phase
    from tablejudge.movement.routing.reach import ReachAnswer as ReachAnswer
    from tablejudge.movement.routing.reach import reach as reach
    from tablejudge.movement.routing.route import RouteAnswer as RouteAnswer
    from tablejudge.movement.routing.route import route as route
    from tablejudge.movement.screening.screen import ScreenAnswer as ScreenAnswer
    from tablejudge.movement.screening.screen import screen as screen
    from tablejudge.questions.asking import ask as ask
    from tablejudge.rulings.answer import Answer as Answer
    from tablejudge.rulings.fields import DeclaredMove as DeclaredMove
    from tablejudge.table.reading import load as load
    from tablejudge.table.saving import save as save
    from tablejudge.table.table import Table as Table
    from tablejudge.visibility.cover import CoverAnswer as CoverAnswer
    from tablejudge.visibility.cover import cover as cover
    from tablejudge.visibility.matrix import SightMatrix as SightMatrix
    from tablejudge.visibility.matrix import sight_matrix as sight_matrix
    from tablejudge.visibility.sight import SightAnswer as SightAnswer
    from tablejudge.visibility.sight import sight as sight
    from tablejudge.visibility.targets import TargetsAnswer as TargetsAnswer
    from tablejudge.visibility.targets import targets as targets
    from tablejudge.visibility.view import ViewAnswer as ViewAnswer
    from tablejudge.visibility.view import view as view
else:
    _NAMES_IN = {
        "draw": ("picture", "png"),
        "geometry.compiling": ("warm_up",),
        "errors": ("BadInput",),
        "examples": ("example",),
        "movement.judging.barrage": ("barrage", "BarrageAnswer"),
        "movement.breakthrough.breakthrough": ("breakthrough", "BreakthroughAnswer"),
        "movement.judging.coherency": ("coherency", "CoherencyAnswer"),
        "movement.judging.move": ("move", "MoveAnswer"),
        "movement.judging.phase": ("phase", "PhaseAnswer"),
        "movement.routing.reach": ("reach", "ReachAnswer"),
        "movement.routing.route": ("route", "RouteAnswer"),
        "movement.screening.screen": ("screen", "ScreenAnswer"),
        "questions.asking": ("ask",),
        "rulings.answer": ("Answer",),
        "rulings.fields": ("DeclaredMove",),
        "table.reading": ("load",),
        "table.saving": ("save",),
        "table.table": ("Table",),
        "visibility.cover": ("cover", "CoverAnswer"),
        "visibility.matrix": ("sight_matrix", "SightMatrix"),
        "visibility.sight": ("sight", "SightAnswer"),
        "visibility.targets": ("targets", "TargetsAnswer"),
        "visibility.view": ("view", "ViewAnswer"),
    }
    _HOMES = {name: module for module, names in _NAMES_IN.items() for name in names}
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'tablejudge' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"tablejudge.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
