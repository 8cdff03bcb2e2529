"""Commands about who sees whom."""

from typing import Annotated

import typer

from tablejudge.cli.asking import Asker
from tablejudge.cli.inputs import (
    BriefFlag,
    JsonFlag,
    ModelId,
    OptionFlags,
    PictureFile,
    Slack,
    TableName,
    doubts,
)
from tablejudge.cli.output import complain, progress_bar, say, say_csv, say_json, say_rows
from tablejudge.errors import BadInput

Position = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="front, right, rear or left (bow, starboard, stern, port)."),
]


def sight(
    table: TableName,
    model: ModelId,
    target: Annotated[str, typer.Argument(metavar="TARGET", help="The model that is looked at.")],
    position: Position = None,
    slack: Slack = None,
    brief: BriefFlag = False,
    option: OptionFlags = None,
    as_json: JsonFlag = False,
    picture: PictureFile = None,
) -> None:
    """Can this model see that one? Give --position for a shot."""

    Asker(table, option, as_json, picture).ask(
        "sight", model=model, target=target, position=position, **doubts(brief, slack)
    )


def targets(
    table: TableName,
    model: Annotated[str | None, typer.Argument(metavar="[MODEL]", help="A model's id.")] = None,
    side: Annotated[str | None, typer.Option(help="List every model of this side instead.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV for a spreadsheet.")] = False,
    option: OptionFlags = None,
    as_json: JsonFlag = False,
    picture: PictureFile = None,
) -> None:
    """What can this model, or a whole side, shoot at?"""
    asker = Asker(table, option, as_json, picture)
    if (model is None) == (side is None):
        raise BadInput("bad-question", "Name either a model or, with --side, a side.")
    if as_csv and as_json:
        raise BadInput("bad-question", "Give --csv or --json, not both.")
    if picture and (side or as_csv):
        raise BadInput(
            "bad-question", "--picture draws one model's targets, without --side or --csv."
        )
    if model is not None and not as_csv:
        asker.ask("targets", model=model)
    else:
        _list_targets(asker, model, side, as_csv)


def _list_targets(asker: Asker, model: str | None, side: str | None, as_csv: bool) -> None:
    from tablejudge.rulings.answer import to_plain
    from tablejudge.visibility.targets import INDIRECT_FIRE, targets_of_side

    table = asker.table()
    if side is None:
        shots = [(str(model), shot) for shot in asker.put("targets", model=model).targets]
    else:
        shots = targets_of_side(table, side)
    notes = [INDIRECT_FIRE, *(f"Warning: {warning}" for warning in table.warnings)]
    if asker.as_json:
        listed = [{"model": shooter, **to_plain(shot)} for shooter, shot in shots]
        say_json({"targets": listed, "reasons": [INDIRECT_FIRE], "warnings": table.warnings})
        return
    heading = ["model", "position", "target", "visibility", "to_hit", "range", "weapons"]
    rows: list[list[object]] = []
    for shooter, shot in shots:
        verdict, range, weapons = shot.visibility, shot.range, shot.weapons
        reach: list[object] = [round(range, 6), " ".join(weapons), shot.in_range is not False]
        if not as_csv:
            verdict = "out of range" if shot.in_range is False else verdict
            reach = [table.units.say(range * table.units.mm), ", ".join(weapons) or "none"]
        rows.append([shooter, shot.position, shot.target, verdict, shot.to_hit, *reach])
    if as_csv:
        say_csv([[*heading, "in_range"], *rows])
    else:
        say_rows([heading, *rows])
    for note in notes:
        (complain if as_csv else say)(note)


def view(
    table: TableName,
    model: ModelId,
    position: Position = None,
    option: OptionFlags = None,
    as_json: JsonFlag = False,
    picture: PictureFile = None,
) -> None:
    """How much of the table does this model, or one weapon position, see?"""
    Asker(table, option, as_json, picture).ask("view", model=model, position=position)


def cover(
    table: TableName,
    model: ModelId,
    step: Annotated[str, typer.Option(metavar="LENGTH", help="The grid's spacing.")] = "25 mm",
    hidden_from: Annotated[str, typer.Option(metavar="WHAT", help="shots or sight.")] = "shots",
    option: OptionFlags = None,
    as_json: JsonFlag = False,
    picture: PictureFile = None,
) -> None:
    """Where could this model not be shot, or not be seen?"""
    asker = Asker(table, option, as_json, picture)
    with progress_bar("Mapping cover"):
        answer = asker.put("cover", model=model, step=step, hidden_from=hidden_from)
    asker.show(answer)
