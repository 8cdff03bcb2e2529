"""What some questions' commands do besides asking.

Each function here takes the `Asker` and then its own flags, which join those made from the
question's fields. One with a field's name takes that field's place.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from tablejudge.cli.asking import Asker
from tablejudge.cli.destinations import check_data, check_picture, refuse_to_replace
from tablejudge.cli.inputs import open_named_table, read_option_flags, standard_input
from tablejudge.cli.output import complain, progress_bar, say, say_csv, say_json, say_rows
from tablejudge.errors import BadInput

if TYPE_CHECKING:
    from tablejudge.questions.breakthrough import BreakthroughAnswer
    from tablejudge.questions.targets import TargetsAnswer
    from tablejudge.questions.unit_move import UnitMoveAnswer

USUAL_SLACK = "2 mm"
_SLACK_HELP = f"How far off a piece may be, for close calls.  [default: {USUAL_SLACK}]"
_MOVES_HELP = (
    "A file with a list of moves, each with model, path and perhaps orders; - reads it from "
    "standard input."
)


def with_doubts(
    asker: Asker,
    slack: Annotated[str | None, typer.Option(metavar="LENGTH", help=_SLACK_HELP)] = None,
    brief: Annotated[
        bool, typer.Option("--brief", help="Skip other readings and close calls.")
    ] = False,
) -> None:
    """For any question with `readings` and `slack`: its command asks for both."""
    asker.ask(readings=not brief, slack=slack or (None if brief else USUAL_SLACK))


def _targets(
    asker: Asker,
    model: Annotated[str | None, typer.Argument(metavar="[MODEL]", help="A model's id.")] = None,
    side: Annotated[str | None, typer.Option(help="List every model of this side instead.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV for a spreadsheet.")] = False,
) -> None:
    if model is None and side is None:
        model = cast("str | None", asker.saved(asker.table()).get("model"))
    if (model is None) == (side is None):
        raise BadInput("bad-question", "Name either a model or, with --side, a side.")
    if as_csv and asker.as_json:
        raise BadInput("bad-question", "Give --csv or --json, not both.")
    if asker.picture and (side or as_csv):
        raise BadInput(
            "bad-question", "--picture draws one model's targets, without --side or --csv."
        )
    if model is not None and not as_csv:
        asker.ask(model=model)
    else:
        _list_targets(asker, model, side, as_csv)


def _list_targets(asker: Asker, model: str | None, side: str | None, as_csv: bool) -> None:
    from tablejudge.explain.doubts import is_unsure
    from tablejudge.explain.targets import INDIRECT_FIRE
    from tablejudge.questions.answers import to_plain
    from tablejudge.questions.targets import targets_of_side

    table = asker.table()
    if side is None:
        answer = cast("TargetsAnswer", asker.put(table, model=model))
        shots = [(str(model), shot) for shot in answer.targets]
    else:
        shots = targets_of_side(table, side)
    notes = [INDIRECT_FIRE, *(f"Warning: {warning}" for warning in table.warnings)]
    if asker.as_json:
        listed = [{"model": shooter, **to_plain(shot)} for shooter, shot in shots]
        say_json({"targets": listed, "reasons": [INDIRECT_FIRE], "warnings": table.warnings})
        return
    heading = ["model", "position", "target", "visibility", "to_hit", "range", "weapons"]
    weighed = ["confidence"] if any(shot.confidence is not None for _, shot in shots) else []
    rows: list[list[object]] = []
    for shooter, shot in shots:
        verdict, range, weapons = str(shot.visibility), shot.range, shot.weapons
        reach: list[object] = [round(range, 6), " ".join(weapons), shot.in_range is not False]
        if not as_csv:
            verdict = "too close to call" if is_unsure(shot.confidence) else shot.verdict
            reach = [table.units.say(range * table.units.mm), ", ".join(weapons) or "none"]
        if weighed:
            reach.append(shot.confidence)
        rows.append([shooter, shot.position, shot.target, verdict, shot.to_hit, *reach])
    if as_csv:
        say_csv([[*heading, "in_range", *weighed], *rows])
    else:
        say_rows([[*heading, *weighed], *rows])
    for note in notes:
        (complain if as_csv else say)(note)


def _cover(asker: Asker) -> None:
    with progress_bar("Mapping cover"):
        answer = asker.put(asker.table())
    asker.show(answer)


def _phase(
    asker: Asker,
    moves: Annotated[str, typer.Argument(metavar="MOVES", help=_MOVES_HELP)],
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the table as it stands afterwards.")
    ] = None,
) -> None:
    from tablejudge.files.documents import parse_document, read_document
    from tablejudge.model.limits import FILE_BYTES
    from tablejudge.questions.games import save
    from tablejudge.questions.phase import judge_move_list

    check_picture(asker.picture)
    check_data(output)
    before = open_named_table(asker.table_name)
    if moves == "-":
        content = standard_input().read(FILE_BYTES + 1)
        document = parse_document(content, "standard input", "bad-question")
    else:
        document = read_document(Path(moves), "bad-question")
    refuse_to_replace([asker.picture])
    refuse_to_replace([asker.picture, output], asker.table_name)
    answer = judge_move_list(before, document, read_option_flags(asker.options))
    asker.show(answer)
    if output:  # Last, so that a command that failed can be given again.
        save(answer.table, output)
        complain(f"Wrote {output}.")


def _plan(
    asker: Asker,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the plan as moves for `phase`.")
    ] = None,
) -> None:
    from tablejudge.questions.phase import save_move_list

    answer = cast("BreakthroughAnswer | UnitMoveAnswer", asker.put(asker.table(output)))
    if output and answer.found:
        save_move_list(answer.moves, output)
    asker.show(answer)
    if output:
        complain(f"Wrote {output}." if answer.found else f"There is no plan to write to {output}.")


EXTRAS: dict[str, Callable[..., None]] = {
    "targets": _targets,
    "cover": _cover,
    "phase": _phase,
    "breakthrough": _plan,
    "unit_move": _plan,
}
