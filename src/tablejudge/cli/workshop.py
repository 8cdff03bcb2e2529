"""Commands for judges and rules writers."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from tablejudge.cli.destinations import check_page, refuse_to_replace
from tablejudge.cli.inputs import JsonFlag
from tablejudge.cli.output import say, say_json, say_rows

_PACK_HELP = "A built-in pack or a pack file."


def rules(
    pack: Annotated[str | None, typer.Argument(metavar="[PACK]", help=_PACK_HELP)] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show every value of a rule pack, where it comes from and whether it is assumed."""
    from tablejudge.files.packs import built_in_packs, list_pack, load_pack

    if pack is None:
        titles = {name: load_pack(name).title for name in built_in_packs()}
        say_json(titles) if as_json else say_rows(titles.items())
        return
    found = load_pack(pack)
    listed = list_pack(found)
    if as_json:
        values = [{**row._asdict(), "origin": row.origin._asdict()} for row in listed]
        about = {"name": found.name, "title": found.title, "extends": found.ancestors}
        say_json(about | {"values": values, "assumptions": dict(found.assumptions)})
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
        from tablejudge.files.documents import write_file
        from tablejudge.study.book import book_page

        write_file(book, book_page(outcomes, cases[0].book_title))
        say(f"Wrote {book}.")
    if failed:
        raise typer.Exit(1)
