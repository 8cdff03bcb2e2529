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
    from tablejudge.geometry.compiling import stay_plain

    with stay_plain():
        Asker(table, option, as_json, picture).ask(
            "sight", model=model, target=target, position=position, **doubts(brief, slack)
        )


def targets(
    table: TableName,
    model: Annotated[str | None, typer.Argument(metavar="[MODEL]", help="A ship's id.")] = None,
    side: Annotated[str | None, typer.Option(help="List every ship of this side instead.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV for a spreadsheet.")] = False,
    option: OptionFlags = None,
    as_json: JsonFlag = False,
    picture: PictureFile = None,
) -> None:
    """What can this ship, or a whole side, shoot at?"""
    asker = Asker(table, option, as_json, picture)
    if (model is None) == (side is None):
        raise BadInput("bad-question", "Name either a ship or, with --side, a side.")
    if as_csv and as_json:
        raise BadInput("bad-question", "Give --csv or --json, not both.")
    if picture and (side or as_csv):
        raise BadInput(
            "bad-question", "--picture draws one ship's targets, without --side or --csv."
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
    rows = [
        [shooter, shot.position, shot.target, shot.visibility, shot.to_hit, *reach]
        for shooter, shot in shots
        for reach in [
            (round(shot.range, 6), " ".join(shot.weapons))
            if as_csv
            else (table.units.say(shot.range * table.units.mm), ", ".join(shot.weapons) or "none")
        ]
    ]
    (say_csv if as_csv else say_rows)([heading, *rows])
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
    option: OptionFlags = None,
    as_json: JsonFlag = False,
    picture: PictureFile = None,
) -> None:
    """Where would this ship be hidden from the enemy's guns?"""
    asker = Asker(table, option, as_json, picture)
    with progress_bar("Mapping cover"):
        answer = asker.put("cover", model=model, step=step)
    asker.show(answer)
