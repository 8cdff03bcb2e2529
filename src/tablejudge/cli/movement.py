"""Commands about moves, zones of control and units."""

from pathlib import Path
from typing import Annotated

import typer

from tablejudge.cli.asking import Asker
from tablejudge.cli.destinations import check_data, check_picture, refuse_to_replace
from tablejudge.cli.inputs import (
    BriefFlag,
    JsonFlag,
    ModelId,
    OptionFlags,
    PictureFile,
    Slack,
    TableName,
    doubts,
    open_named_table,
    read_option_flags,
    read_path,
    read_point,
    standard_input,
)
from tablejudge.cli.output import complain

Orders = Annotated[
    str | None, typer.Option(metavar="NAME", help="Such as charge. The model's own if left out.")
]
Goal = Annotated[str, typer.Option("--to", metavar="X,Y", help="Where its centre should end.")]
Turning = Annotated[bool, typer.Option("--turning", help="Let the base turn to fit a gap.")]


def move(
    table: TableName,
    model: ModelId,
    path: Annotated[
        list[str],
        typer.Argument(metavar="X,Y[,FACING]...", help="The waypoints after the start."),
    ],
    orders: Orders = None,
    slack: Slack = None,
    brief: BriefFlag = False,
    option: OptionFlags = None,
    as_json: JsonFlag = False,
    picture: PictureFile = None,
) -> None:
    """Is this move legal?"""
    Asker(table, option, as_json, picture).ask(
        "move", model=model, path=read_path(path), orders=orders, **doubts(brief, slack)
    )


def phase(
    table: TableName,
    moves: Annotated[
        str,
        typer.Argument(
            metavar="MOVES",
            help="A file with a list of moves, each with model, path and perhaps orders; - reads it"
            " from standard input.",
        ),
    ],
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the table as it stands afterwards.")
    ] = None,
    option: OptionFlags = None,
    as_json: JsonFlag = False,
    picture: PictureFile = None,
) -> None:
    """Judge several moves in order, with pinning between them."""
    from tablejudge.questions.move_lists import judge_move_list
    from tablejudge.table.document import parse_document, read_document
    from tablejudge.table.limits import FILE_BYTES
    from tablejudge.table.saving import save

    check_picture(picture)
    check_data(output)
    before = open_named_table(table)
    if moves == "-":
        content = standard_input().read(FILE_BYTES + 1)
        document = parse_document(content, "standard input", "bad-question")
    else:
        document = read_document(Path(moves), "bad-question")
    refuse_to_replace([picture])
    refuse_to_replace([picture, output], table)
    answer = judge_move_list(before, document, read_option_flags(option))
    Asker(table, option, as_json, picture).show(answer)
    if output:  # Last, so that a command that failed can be given again.
        save(answer.table, output)
        complain(f"Wrote {output}.")


def route(
    table: TableName,
    model: ModelId,
    to: Annotated[
        str | None, typer.Option(metavar="X,Y", help="Where its centre should end.")
    ] = None,
    target: Annotated[str | None, typer.Option(metavar="ID", help="An enemy to charge.")] = None,
    orders: Orders = None,
    turning: Turning = False,
    option: OptionFlags = None,
    as_json: JsonFlag = False,
    picture: PictureFile = None,
) -> None:
    """What is the shortest legal way to a point, or into contact?"""
    Asker(table, option, as_json, picture).ask(
        "route", model=model, to=read_point(to), target=target, orders=orders, turning=turning
    )


def reach(
    table: TableName,
    model: ModelId,
    orders: Orders = None,
    turning: Turning = False,
    option: OptionFlags = None,
    as_json: JsonFlag = False,
    picture: PictureFile = None,
) -> None:
    """Where can this model go, and whom can it charge?"""
    Asker(table, option, as_json, picture).ask("reach", model=model, orders=orders, turning=turning)


def screen(
    table: TableName,
    model: ModelId,
    to: Goal,
    option: OptionFlags = None,
    as_json: JsonFlag = False,
    picture: PictureFile = None,
) -> None:
    """Is the way to a point sealed against this model?"""
    Asker(table, option, as_json, picture).ask("screen", model=model, to=read_point(to))


def breakthrough(
    table: TableName,
    model: ModelId,
    to: Goal,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the plan as moves for `phase`.")
    ] = None,
    option: OptionFlags = None,
    as_json: JsonFlag = False,
    picture: PictureFile = None,
) -> None:
    """Who must charge first, so that this model gets through?"""
    from tablejudge.questions.move_lists import save_move_list

    asker = Asker(table, option, as_json, picture, output)
    answer = asker.put("breakthrough", model=model, to=read_point(to))
    if output and answer.found:
        save_move_list(answer.moves, output)
    asker.show(answer)
    if output:
        complain(f"Wrote {output}." if answer.found else f"There is no plan to write to {output}.")


def coherency(
    table: TableName,
    unit: Annotated[str, typer.Argument(metavar="UNIT", help="A unit's name.")],
    option: OptionFlags = None,
    as_json: JsonFlag = False,
    picture: PictureFile = None,
) -> None:
    """Does this unit hold together?"""
    Asker(table, option, as_json, picture).ask("coherency", unit=unit)


def barrage(
    table: TableName,
    side: Annotated[str, typer.Argument(metavar="SIDE", help="The side that is shelled.")],
    at: Annotated[
        str | None, typer.Option(metavar="X,Y", help="The template's centre. The best if left out.")
    ] = None,
    option: OptionFlags = None,
    as_json: JsonFlag = False,
    picture: PictureFile = None,
) -> None:
    """Where does a barrage catch the most stands?"""
    Asker(table, option, as_json, picture).ask("barrage", side=side, at=read_point(at))
