"""Commands that try rules out over many tables."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tablejudge.cli.destinations import check_page, refuse_to_replace
from tablejudge.cli.inputs import JsonFlag, OptionFlags, read_option_flags
from tablejudge.cli.output import complain, progress_bar, say, say_json, say_rows
from tablejudge.errors import BadInput

if TYPE_CHECKING:
    from tablejudge.study.compare import Comparison

_USUAL_TABLES = 100


def compare(
    first: Annotated[str, typer.Argument(metavar="PACK", help="The rules as they are.")],
    second: Annotated[str, typer.Argument(metavar="PACK", help="The rules as they would be.")],
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Your own tables and case files, to play over."),
    ] = None,
    tables: Annotated[
        int | None,
        typer.Option(min=1, max=10**7, help=f"Random tables to play.  [default: {_USUAL_TABLES}]"),
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same tables.")] = 1,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Processes to use.  [default: one a core]")
    ] = None,
    as_json: JsonFlag = False,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write a report with pictures.")
    ] = None,
    positions: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Write the simplest differing positions as files."),
    ] = None,
) -> None:
    """Play two packs over many tables, and count the rulings that change."""
    from tablejudge.files.documents import write_file
    from tablejudge.files.packs import load_pack
    from tablejudge.study.compare import compare as play
    from tablejudge.study.report import report as report_page
    from tablejudge.study.report import write_positions
    from tablejudge.study.samples import RandomSamples, Rivals, read_samples

    if files and tables:
        raise BadInput("bad-question", "Give your own files or --tables, not both.")
    check_page(report)
    rivals = Rivals(load_pack(first), load_pack(second))
    rivals.check_same_game()
    random = RandomSamples(rivals, tables or _USUAL_TABLES, seed)
    samples = read_samples(rivals, files) if files else random
    refuse_to_replace([report, positions, *(positions.glob("position-*") if positions else ())])
    with progress_bar("Playing tables"):
        comparison = play(rivals, samples, jobs or -1)
    _show_comparison(comparison, as_json)
    if report:
        write_file(report, report_page(comparison))
        complain(f"Wrote {report}.")
    if positions:
        complain(f"Wrote {len(write_positions(comparison, positions))} files in {positions}.")


def _show_comparison(comparison: "Comparison", as_json: bool) -> None:
    from tablejudge.study import summary

    if as_json:
        say_json(summary.to_dict(comparison))
        return
    for line in summary.headline(comparison):
        say(line)
    for title, rows in summary.sections(comparison):
        say()
        say(title)
        say_rows(["", *row] for row in rows)
    say()
    say(summary.METHOD)
    if comparison.positions:
        say("--report or --positions shows the simplest positions that differ.")


def skirmish(
    rules: Annotated[str, typer.Option(metavar="PACK", help="The rules.")] = "netepic",
    stand: Annotated[
        str, typer.Option(metavar="BASE", help="The line's bases: 20x20mm, or a diameter.")
    ] = "20x20mm",
    mover: Annotated[str, typer.Option(metavar="BASE", help="The runner's base.")] = "20x20mm",
    stand_class: Annotated[str | None, typer.Option(metavar="CLASS", help="The line's.")] = None,
    mover_class: Annotated[str | None, typer.Option(metavar="CLASS", help="The runner's.")] = None,
    units: Annotated[str, typer.Option(help="mm, cm or in.")] = "mm",
    option: OptionFlags = None,
    as_json: JsonFlag = False,
) -> None:
    """How far apart can a skirmish line's stands be? Tests the zone proposal's three claims."""
    from tablejudge.files.tables import load
    from tablejudge.model.table_file import length_by_width
    from tablejudge.study import skirmish_words
    from tablejudge.study.skirmish import study_skirmish

    def model(name: str, base: str, class_: str | None) -> dict[str, object]:
        is_diameter = base[:1].isdigit() and length_by_width(base) is None
        shape = {"diameter": base} if is_diameter else base
        return {"id": name, "side": name, "base": shape, "at": [0, 0], "class": class_}

    models = [model("stand", stand, stand_class), model("mover", mover, mover_class)]
    table = load({"rules": rules, "units": units, "size": [1, 1], "models": models})
    table = table.with_options(read_option_flags(option))
    if not table.pack.orders:
        raise BadInput("bad-pack", f"{rules}: these rules have no zones or units. Try netepic.")
    study = study_skirmish(table, *table.models)
    if as_json:
        say_json(skirmish_words.to_dict(study, table.units))
        return
    for number, (title, rows) in enumerate(skirmish_words.sections(study, table.units)):
        if number:
            say()
        say(title)
        say_rows(["", *row] for row in rows)
