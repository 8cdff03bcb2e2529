"""Commands that read and write whole files: examples, pictures, imports and games."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import tablejudge
from tablejudge.cli.console import (
    ForceFlag,
    JsonFlag,
    OptionFlags,
    PictureFile,
    TableName,
    WhyFlag,
    check_data,
    check_page,
    check_picture,
    complain,
    open_named_table,
    progress_bar,
    refuse_to_replace,
    say,
    say_rows,
    write_picture,
)
from tablejudge.cli.questions import USUAL_SLACK, Asker
from tablejudge.errors import BadInput
from tablejudge.files.documents import read_bytes, write_file
from tablejudge.model.limits import MAP_BYTES

if TYPE_CHECKING:
    from tablejudge.files.tables import Imported
    from tablejudge.model.table import Table
    from tablejudge.questions.answers import Answer


def examples(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="The one to write.")] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to write it.  [default: NAME.yaml]")
    ] = None,
    force: ForceFlag = False,
) -> None:
    """List the bundled examples, or write one out to edit."""
    from tablejudge.examples import example, example_file, example_files

    if name is None:
        tables = {name: example(name) for name in example_files()}
        say_rows([name, table.pack.name, table.title] for name, table in tables.items())
        say()
        say("Use a name in place of a table file, or write one out: tablejudge examples NAME")
        return
    path = output or Path(example_file(name).name)
    check_data(path)
    _refuse_if_there(path, force)
    table = example(name)
    refuse_to_replace([path])
    tablejudge.save(table, path)
    say(f"Wrote {path}.")


def draw(
    table: TableName,
    picture: Annotated[
        Path | None,
        typer.Option(
            "--picture",
            "--output",
            metavar="FILE",
            help="A .svg or .png file.  [default: the table's name with .svg, in this folder]",
        ),
    ] = None,
    option: OptionFlags = None,
    whole: Annotated[bool, typer.Option("--whole", help="Leave out any saved question.")] = False,
) -> None:
    """Draw a whole table, or the ruling on the question saved with it."""
    path = picture or Path(f"{Path(table).stem}.svg")
    asker = Asker(table, option, False, path)
    position = asker.table()
    write_picture(position if whole or not position.question else _ruling(asker, position), path)
    say(f"Wrote {path}.")
    for warning in position.warnings:
        say(f"Warning: {warning}")


def _ruling(asker: Asker, table: "Table") -> "Answer":
    """Put the table's saved question, with the doubts that its own command would look for."""
    saved = table.question or {}
    doubts = (
        {"readings": True, "slack": USUAL_SLACK} if saved.get("ask") in ("sight", "move") else {}
    )
    return asker.put(table, **{**doubts, **saved})


def import_(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A map (.dd2vtt, .uvtt, .df2vtt) or a CSV file.")
    ],
    output: Annotated[Path, typer.Option(metavar="TABLE", help="The table file to write.")],
    rules: Annotated[
        str | None, typer.Option(metavar="PACK", help="The rules. A map needs them.")
    ] = None,
    square: Annotated[
        str, typer.Option(metavar="LENGTH", help="The size of a map's grid square.")
    ] = "25 mm",
    table: Annotated[
        str | None,
        typer.Option("--table", metavar="TABLE", help="Add the models to this, not to --output."),
    ] = None,
    windows: Annotated[
        bool, typer.Option("--windows", help="A map's open portals are windows: none may pass.")
    ] = False,
    force: ForceFlag = False,
) -> None:
    """Make a table from a Universal VTT map, or add a spreadsheet's models to one."""
    from tablejudge.files.maps import MAP_ENDINGS
    from tablejudge.files.spreadsheets import SHEET_ENDINGS

    check_data(output)
    if file.suffix.lower() in SHEET_ENDINGS:
        if table is not None and Path(table).resolve() != output.resolve():
            _refuse_if_there(output, force)
        imported = _import_models(file, table, output, rules)
        refuse_to_replace([output], table or str(output))
    elif file.suffix.lower() in (*MAP_ENDINGS, ".json"):
        if table is not None:
            raise BadInput("bad-file", "--table is for a CSV file. A map makes a new table.")
        _refuse_if_there(output, force)
        imported = _import_map(file, rules, square, windows)
        refuse_to_replace([output])
    elif file.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods", ".numbers"):
        raise BadInput("bad-file", f"{file}: save the sheet as CSV, and import that file.")
    else:
        kinds = f"a map ({', '.join(MAP_ENDINGS)}) or a spreadsheet saved as .csv"
        raise BadInput("bad-file", f"{file}: only {kinds} can be imported.")
    tablejudge.save(imported.table, output)
    for note in (*imported.notes, *(f"Warning: {w}" for w in imported.table.warnings)):
        say(note)
    if imported.picture:
        say("Skipped the map's picture. Drop the map on the browser page to see it.")
    say(f"Wrote {output}.")


def _import_map(file: Path, rules: str | None, square: str, windows: bool) -> "Imported":
    from tablejudge.files.maps import import_map

    content = read_bytes(file, "bad-file", MAP_BYTES)
    return import_map(content, str(file), rules, square, Path(), windows=windows)


def _import_models(file: Path, table: str | None, output: Path, rules: str | None) -> "Imported":
    from tablejudge.files.packs import load_pack
    from tablejudge.files.spreadsheets import import_models

    content = read_bytes(file, "bad-file")
    if table is None and not output.exists():
        hint = "Name one that exists, or give the table to start from with --table."
        raise BadInput("bad-file", f"{output}: models are added to a table. {hint}")
    start = open_named_table(table or str(output))
    if rules is not None and load_pack(rules) != start.pack:
        message = f"{table or output}: this table's rules are {start.pack.name}. Leave out --rules."
        raise BadInput("bad-file", message)
    return import_models(content, str(file), start)


def _refuse_if_there(path: Path, force: bool) -> None:
    if os.path.isfile(path) and not force:  # noqa: PTH113 (never raises)
        message = f"{path}: this file exists. Choose another name, or give --force to replace it."
        raise BadInput("bad-file", message)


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
    from tablejudge.explain.moves import explain_record
    from tablejudge.questions.play import judge_actions

    check_picture(picture)
    check_data(output)
    check_page(report)
    played = tablejudge.load_game(game)
    refuse_to_replace([picture, output, report])
    answer = judge_actions(played.start, played.actions, recorded=True)
    remarks = list(explain_record(len(answer.actions), played.stops_early, played.warnings))
    answer = replace(answer, legal=answer.legal and not played.stops_early, of_the_file=remarks)
    Asker(str(game), None, as_json, picture, why=why).show(answer)
    if output:
        tablejudge.save(answer.table, output)
        complain(f"Wrote {output}.")
    if report:
        from tablejudge.draw.reports import battle_report

        with progress_bar("Drawing"):
            write_file(report, battle_report(played.start, played.actions, played.warnings))
        complain(f"Wrote {report}.")
    if played.stops_early:
        raise typer.Exit(1)
