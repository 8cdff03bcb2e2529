"""The list of questions."""

from importlib import import_module

from tablejudge.rulings.declare import Question

#: Each question, and the folder whose module of the same name declares it.
QUESTIONS = {
    "sight": "visibility",
    "targets": "visibility",
    "view": "visibility",
    "cover": "visibility",
    "move": "movement.judging",
    "phase": "movement.judging",
    "route": "movement.routing",
    "reach": "movement.routing",
    "screen": "movement.screening",
    "breakthrough": "movement.breakthrough",
    "coherency": "movement.judging",
    "barrage": "movement.judging",
}


def declaration(name: str) -> Question:
    module = import_module(f"tablejudge.{QUESTIONS[name]}.{name}")
    declared: Question = getattr(module, name).declared
    return declared
