"""Commands for judges and rules writers: showing a pack, checking cases, and trying rules out."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tablejudge.cli.console import (
    JsonFlag,
    OptionFlags,
    check_page,
    complain,
    progress_bar,
    read_option_flags,
    refuse_to_replace,
    say,
    say_json,
    say_rows,
)
from tablejudge.errors import BadInput
from tablejudge.files.documents import write_file

if TYPE_CHECKING:
    from tablejudge.study.compare import Comparison

_PACK_HELP = "A built-in pack or a pack file."

_USUAL_TABLES = 100


def rules(
    pack: Annotated[str | None, typer.Argument(metavar="[PACK]", help=_PACK_HELP)] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show every value of a rule pack, where it comes from and whether it is assumed."""
    from tablejudge.files.pack_data import list_pack, pack_data, pack_titles
    from tablejudge.files.packs import load_pack

    if pack is None:
        titles = pack_titles()
        say_json(titles) if as_json else say_rows(titles.items())
        return
    found = load_pack(pack)
    listed = list_pack(found)
    if as_json:
        values = [{**row._asdict(), "origin": row.origin._asdict()} for row in listed]
        say_json(pack_data(found, found.units) | {"values": values})
        return
    say(" extends ".join([found.name, *found.ancestors]))
    if found.title != found.name:
        say(found.title)
    for section, rows in groupby(listed, lambda row: row.section):
        say()
        say_rows(
            [(section, "value", "from", "source")]
            + [
                (f"  {name}", value, by, ": ".join(filter(None, ["assumed" * assumed, source])))
                for _, name, value, (by, source, assumed) in rows
            ]
        )
    if found.assumptions:
        say()
        say("also assumed")
        for clause in found.assumptions.values():
            say(f"  {clause}")


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Case files.")],
    book: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also write them as a printable FAQ.")
    ] = None,
) -> None:
    """Run case files, and print what differs from the expected rulings."""
    from tablejudge.explain.findings import counted
    from tablejudge.questions.cases import read_cases, run_case

    check_page(book)
    cases = [case for file in files for case in read_cases(file)]
    refuse_to_replace([book])
    outcomes = [run_case(case) for case in cases]
    failed = [outcome for outcome in outcomes if not outcome.holds]
    for outcome in failed:
        say(f"{outcome.case.document.name}: {outcome.case.name} does not hold.")
        for difference in outcome.differences:
            say(f"  {difference}")
    say(f"{counted(len(cases), 'case')}: {len(cases) - len(failed)} passed, {len(failed)} failed.")
    if book:
        from tablejudge.study.book import book_page

        write_file(book, book_page(outcomes, cases[0].book_title))
        say(f"Wrote {book}.")
    if failed:
        raise typer.Exit(1)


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
    from tablejudge.files.packs import load_pack
    from tablejudge.study.compare import compare_packs
    from tablejudge.study.report import report_page, write_positions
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
        comparison = compare_packs(rivals, samples, jobs or -1)
    _show_comparison(comparison, as_json)
    if report:
        write_file(report, report_page(comparison))
        complain(f"Wrote {report}.")
    if positions:
        complain(f"Wrote {len(write_positions(comparison, positions))} files in {positions}.")


def _show_comparison(comparison: "Comparison", as_json: bool) -> None:
    from tablejudge.study.report import METHOD, headline, sections, to_dict

    if as_json:
        say_json(to_dict(comparison))
        return
    for line in headline(comparison):
        say(line)
    for title, rows in sections(comparison):
        say()
        say(title)
        say_rows(["", *row] for row in rows)
    say()
    say(METHOD)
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
    from tablejudge.files.table_file import length_by_width
    from tablejudge.files.tables import load
    from tablejudge.study.skirmish import sections, study_skirmish, to_dict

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
        say_json(to_dict(study, table.units))
        return
    for number, (title, rows) in enumerate(sections(study, table.units)):
        if number:
            say()
        say(title)
        say_rows(["", *row] for row in rows)
