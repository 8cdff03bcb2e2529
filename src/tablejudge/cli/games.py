"""Commands for whole games."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

import tablejudge
from tablejudge.cli.asking import Asker
from tablejudge.cli.destinations import check_data, check_page, check_picture, refuse_to_replace
from tablejudge.cli.inputs import JsonFlag, PictureFile, WhyFlag
from tablejudge.cli.output import complain, progress_bar


def play(
    game: Annotated[Path, typer.Argument(metavar="GAME", help="A file with table and actions.")],
    output: Annotated[
        Path | None, typer.Option(metavar="TABLE", help="Write the table as it stands afterwards.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a battle report, as one HTML file.")
    ] = None,
    why: WhyFlag = False,
    as_json: JsonFlag = False,
    picture: PictureFile = None,
) -> None:
    """Replay a game file, and give the table that it leaves."""
    from tablejudge.questions.play import judge_actions

    check_picture(picture)
    check_data(output)
    check_page(report)
    played = tablejudge.load_game(game)
    refuse_to_replace([picture, output, report])
    answer = judge_actions(played.start, played.actions, recorded=True)
    answer = replace(answer, warnings=(*played.warnings, *answer.warnings))
    if played.stops_early:
        headline = f"The game stops at action {len(answer.actions) + 1}."
        reasons = (headline, *answer.reasons[1:])
        answer = replace(answer, legal=False, headline=headline, reasons=reasons)
    Asker(str(game), None, as_json, picture, why=why).show(answer)
    if output:
        tablejudge.save(answer.table, output)
        complain(f"Wrote {output}.")
    if report:
        from tablejudge.draw.battle_report import battle_report
        from tablejudge.files.documents import write_file

        with progress_bar("Drawing"):
            write_file(report, battle_report(played.start, played.actions, played.warnings))
        complain(f"Wrote {report}.")
    if played.stops_early:
        raise typer.Exit(1)
