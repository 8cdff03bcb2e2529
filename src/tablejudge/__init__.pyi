# The one list of public names. Type checkers and editors read it, and so does `__init__.py`.
# isort: skip_file

# The questions, each with its answer.
from .questions.sight import sight as sight, SightAnswer as SightAnswer
from .questions.targets import targets as targets, TargetsAnswer as TargetsAnswer
from .questions.view import view as view, ViewAnswer as ViewAnswer
from .questions.cover import cover as cover, CoverAnswer as CoverAnswer
from .questions.measure import measure as measure, MeasureAnswer as MeasureAnswer
from .questions.passage import passage as passage, PassageAnswer as PassageAnswer
from .questions.move import move as move, MoveAnswer as MoveAnswer
from .questions.phase import phase as phase, PhaseAnswer as PhaseAnswer
from .questions.route import route as route, RouteAnswer as RouteAnswer
from .questions.reach import reach as reach, ReachAnswer as ReachAnswer
from .questions.screen import screen as screen, ScreenAnswer as ScreenAnswer
from .questions.breakthrough import (
    breakthrough as breakthrough,
    BreakthroughAnswer as BreakthroughAnswer,
)
from .questions.unit_move import unit_move as unit_move, UnitMoveAnswer as UnitMoveAnswer
from .questions.coherency import coherency as coherency, CoherencyAnswer as CoherencyAnswer
from .questions.barrage import barrage as barrage, BarrageAnswer as BarrageAnswer
from .questions.sail import sail as sail, SailAnswer as SailAnswer
from .questions.status import status as status, StatusAnswer as StatusAnswer
from .questions.play import play as play, PlayAnswer as PlayAnswer

# The rest.
from .draw import picture as picture, png as png
from .errors import BadInput as BadInput
from .examples import example as example
from .questions.actions import ChangeAnswer as ChangeAnswer
from .questions.games import load_game as load_game, save as save
from .questions.games import Game as Game
from .geometry.compiling import warm_up as warm_up
from .questions.asking import ask as ask
from .questions.answers import Answer as Answer
from .questions.declaring import DeclaredMove as DeclaredMove
from .files.tables import load as load
from .files.pack_data import pack as pack
from .model.table import Table as Table
from .questions.matrix import sight_matrix as sight_matrix, SightMatrix as SightMatrix

__version__: str
