"""A comparison's results: as plain data, as sentences and tables, as a page, and as files."""

import json
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from tablejudge.draw import picture
from tablejudge.draw.reports import Html, bullets, grid, illustration, join, page, tag
from tablejudge.errors import BadInput
from tablejudge.explain.findings import counted
from tablejudge.files.documents import write_file
from tablejudge.files.saving import yaml_text
from tablejudge.model.options import Options, spoken_value
from tablejudge.model.validation import Data
from tablejudge.study.compare import UNCHANGED, Comparison, Position
from tablejudge.study.tally import Estimate, Key, Sums

#: These say what each kind of ruling is, what its actor is doing, and what its opponent is.
_KINDS = {
    "shot": ("shots that either pack allows", "shooting", "being shot at"),
    "no-shot": ("shots that both packs block", "", ""),
    "look": ("looks (a whole base at an enemy)", "looking", "being looked at"),
    "reach": ("reach", "reach", ""),
    "charge": ("enemies within a charge", "charging", "being charged"),
    "screen": ("ways behind an enemy", "getting through", ""),
    "move": ("moves", "moving", ""),
    "coherency": ("units' coherency", "keeping coherency", ""),
    "barrage": ("best barrages", "being shelled", ""),
}
METHOD = (
    "Brackets hold 95% confidence intervals. They treat each table, not each ruling, as one draw, "
    "since the rulings on a table are not independent."
)

_RANDOM = (
    "The random tables are our own picture of a game in progress, not records of real games, so "
    "the intervals cover chance alone. Compare over your own tables for your club's figures."
)


def to_dict(comparison: Comparison) -> Data:
    sums = comparison.tally.sums

    def counting(what: str) -> list[Key]:
        return sorted(key[1:] for key in sums if key[0] == what)

    changes = sorted(counting("change"), key=lambda key: -sums["change", key[0]].part)
    return {
        "packs": [comparison.rivals.first.name, comparison.rivals.second.name],
        "tables": comparison.tally.tables,
        "seed": comparison.seed,
        **_counts(sums.get(("all",), Sums())),
        "kinds": [{"kind": kind, **_counts(sums["kind", kind])} for (kind,) in counting("kind")],
        "changes": [
            change._asdict() | _counts(sums["change", change].against(sums["kind", change.kind]))
            for (change,) in changes
        ],
        "gains": [
            {"kind": kind, "role": role, "group": group, "rulings": gain.whole}
            | _rate(gain.balance(), "net_gain")
            for kind, role, group in counting("gain")
            if (gain := sums["gain", kind, role, group])
        ],
        "reach": [
            {"group": group, **_rate(sums["reach", group].ratio(), "area_change")}
            for (group,) in counting("reach")
        ],
        "positions": [_position_data(position) for position in comparison.positions],
    }


def headline(comparison: Comparison) -> list[str]:
    data, rivals = to_dict(comparison), comparison.rivals
    tables = counted(data["tables"], "table" if data["seed"] is None else "random table")
    seed = "" if data["seed"] is None else f" (seed {data['seed']})"
    lines = [
        f"From {rivals.first.name} to {rivals.second.name}, on {tables}{seed}: {data['changed']:,} "
        f"of {data['rulings']:,} rulings change, {_percent(data, 'share')}."
    ]
    for name in rivals.disputed_options:
        was, now = (
            spoken_value(name, pack.options.get(name, getattr(Options(), name)), pack.units)
            for pack in (rivals.first, rivals.second)
        )
        lines.append(f"{name}: {was} becomes {now}.")
    return lines


def sections(comparison: Comparison) -> Iterator[tuple[str, list[list[str]]]]:
    """Yield each section's title, with a row of headings and then its rows."""
    data = to_dict(comparison)
    changed = {row["kind"] for row in data["kinds"] if row["changed"]}
    tables = {
        ("How often", "ruling", "asked", "changed", "share"): [
            [_words(r["kind"])[0], f"{r['rulings']:,}", f"{r['changed']:,}", _percent(r, "share")]
            for r in data["kinds"]
        ],
        ("Which way", "ruling", "from", "to", "count", "share of its kind"): [
            [r["kind"], r["before"], r["after"], f"{r['changed']:,}", _percent(r, "share")]
            for r in data["changes"]
        ],
        ("Who gains", "when", "who", "rulings", "better less worse"): [
            [doing, r["group"], f"{r['rulings']:,}", _percent(r, "net_gain")]
            for r in data["gains"]
            if r["kind"] in changed
            and (doing := _words(r["kind"])[1 if r["role"] == "actor" else 2])
        ],
        ("Ground within reach", "who", "change in area"): [
            [r["group"], _percent(r, "area_change")] for r in data["reach"] if "reach" in changed
        ],
    }
    for (title, *headings), rows in tables.items():
        if rows:
            yield title, [headings, *rows]


def report_page(comparison: Comparison) -> str:
    first, second = comparison.rivals.first.name, comparison.rivals.second.name
    verdict, *options = headline(comparison)
    parts = [tag("p", verdict, class_="verdict"), bullets(options)]
    for title, (headings, *rows) in sections(comparison):
        parts += [tag("h2", title), grid(headings, rows)]
    parts.append(tag("p", METHOD, class_="aside"))
    if comparison.seed is not None:
        parts.append(tag("p", _RANDOM, class_="aside"))
    if comparison.positions:
        parts.append(tag("h2", "The simplest positions that differ"))
        parts += [_article(*numbered) for numbered in enumerate(comparison.positions, 1)]
    return page(f"From {first} to {second}", *parts)


def write_positions(comparison: Comparison, folder: Path) -> list[Path]:
    """Write a table file for each position, and its picture under each pack."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(
            "bad-file", f"{folder}: cannot be made a folder ({error.strerror})."
        ) from None
    files = {}
    for number, position in enumerate(comparison.positions, 1):
        files[folder / f"position-{number}.yaml"] = _table_file(position)
        for when, answer in zip(("before", "after"), position.answers(), strict=True):
            files[folder / f"position-{number}-{when}.svg"] = picture(answer)
    for path, content in files.items():
        write_file(path, content)
    return list(files)


def _words(kind: str) -> tuple[str, str, str]:
    return _KINDS.get(kind, (kind, kind, ""))


def _rate(estimate: Estimate, name: str) -> Data:
    value, low, high = estimate
    return {name: value, "interval": None if low is None else [low, high]}


def _counts(sums: Sums) -> Data:
    return {"rulings": sums.whole, "changed": sums.part, **_rate(sums.share(), "share")}


def _position_data(position: Position) -> Data:
    asked = {"question": dict(position.question), "table": position.table_data()}
    return position.change._asdict() | asked


def _describe(position: Position) -> str:
    kind, before, after = position.change
    how = f"{after} than it was" if before == UNCHANGED else f"from {before} to {after}"
    return f"{kind.capitalize()}: {how}, with {counted(position.pieces, 'piece')} on the table"


def _percent(row: Data, name: str) -> str:
    sign = "" if name == "share" else "+"
    decimals = 2 if abs(row[name]) < 0.1 else 1
    value = f"{row[name]:{sign}.{decimals}%}"
    if row["interval"] in (None, [0, 0]):
        return value if row[name] else "none"
    low, high = (f"{100 * end:{sign}.{decimals}f}" for end in row["interval"])
    return f"{value} ({low} to {high})"


def _article(number: int, position: Position) -> Html:
    def halves() -> Iterator[Html]:
        for side, answer in enumerate(position.answers()):
            name = tag("h4", f"Under {answer.judged.pack.name}")
            yield tag("div", name, illustration(answer, f"{number}-{side}"))

    text = _table_file(position)
    link = tag(
        "a",
        "Save this table file",
        href=f"data:application/yaml;charset=utf-8,{quote(text)}",
        download=f"position-{number}.yaml",
    )
    heading = tag("h3", f"{number}. {_describe(position)}")
    return tag(
        "article", heading, tag("div", join(halves()), class_="pair"), tag("pre", text), link
    )


def _table_file(position: Position) -> str:
    """Write the table under the first pack, with the question in a comment."""
    comment = f"# The question: {json.dumps(position.question)}\n"
    return comment + yaml_text(position.table_data())
