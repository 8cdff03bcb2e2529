# The one list of public names. Type checkers and editors read it, and so does `public.py`.
# isort: skip_file

# The questions, each with its answer, in the order that `--help` and the API's page show them.
from .visibility.sight import sight as sight, SightAnswer as SightAnswer
from .visibility.targets import targets as targets, TargetsAnswer as TargetsAnswer
from .visibility.view import view as view, ViewAnswer as ViewAnswer
from .visibility.cover import cover as cover, CoverAnswer as CoverAnswer
from .movement.judging.measure import measure as measure, MeasureAnswer as MeasureAnswer
from .movement.screening.passage import passage as passage, PassageAnswer as PassageAnswer
from .movement.judging.move import move as move, MoveAnswer as MoveAnswer
from .movement.judging.phase import phase as phase, PhaseAnswer as PhaseAnswer
from .movement.routing.route import route as route, RouteAnswer as RouteAnswer
from .movement.routing.reach import reach as reach, ReachAnswer as ReachAnswer
from .movement.screening.screen import screen as screen, ScreenAnswer as ScreenAnswer
from .movement.breakthrough.breakthrough import (
    breakthrough as breakthrough,
    BreakthroughAnswer as BreakthroughAnswer,
)
from .movement.unit_moving.unit_move import unit_move as unit_move, UnitMoveAnswer as UnitMoveAnswer
from .movement.judging.coherency import coherency as coherency, CoherencyAnswer as CoherencyAnswer
from .movement.judging.barrage import barrage as barrage, BarrageAnswer as BarrageAnswer
from .game.sailing.sail import sail as sail, SailAnswer as SailAnswer
from .game.status import status as status, StatusAnswer as StatusAnswer
from .game.play import play as play, PlayAnswer as PlayAnswer

# The rest.
from .draw import picture as picture, png as png
from .errors import BadInput as BadInput
from .examples import example as example
from .game.change import ChangeAnswer as ChangeAnswer
from .game.files import load_game as load_game, save as save
from .game.record import Game as Game
from .geometry.compiling import warm_up as warm_up
from .questions.asking import ask as ask
from .rulings.answer import Answer as Answer
from .rulings.fields import DeclaredMove as DeclaredMove
from .table.reading import load as load
from .table.table import Table as Table
from .visibility.matrix import sight_matrix as sight_matrix, SightMatrix as SightMatrix

__version__: str
