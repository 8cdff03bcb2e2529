"""No command loses a file, or writes what its name does not promise."""

import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest
from support.command import COMMAND, run

import tablejudge

MODELS = """
size: [300, 300]
models:
  - {id: a, side: red, base: stand, at: [50, 50]}
  - {id: b, side: blue, base: stand, at: [250, 250]}
"""
QUESTION = "question: {ask: move, model: a, path: []}, expect: {legal: true}"
FILES = {
    "league.yaml": "extends: netepic",
    "club.yaml": "extends: league.yaml",
    "t.yaml": "rules: club.yaml" + MODELS,
    "inline.yaml": "rules: {extends: club.yaml}" + MODELS,
    "position-1.yaml": "rules: netepic" + MODELS,
    "m.yaml": "- {model: a, path: [[60, 50]]}",
    "cases.yaml": f"cases: [{{name: one, table: t.yaml, {QUESTION}}}]",
    "earlier.yaml": f"cases: [{{name: one, table: position-1.yaml, {QUESTION}}}]",
    "army.txt": "id,side,base,x,y\nc,red,stand,99,99",
    "map.json": '{"resolution": {"map_size": {"x": 9, "y": 9}}}',
}
LINKS = {"league.svg": "league.yaml", "league.html": "league.yaml", "m.svg": "m.yaml"}
LINKS |= {"t.svg": "t.yaml"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    for link, name in LINKS.items():
        Path(link).hardlink_to(name)


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("phase t.yaml m.yaml --output club.yaml", "reads that file"),
        ("phase t.yaml m.yaml --output league.yaml", "reads that file"),
        ("phase inline.yaml m.yaml --output league.yaml", "reads that file"),
        ("phase t.yaml m.yaml --picture m.svg", "reads that file"),
        ("phase t.yaml m.yaml --picture t.svg", "reads that file"),
        ("breakthrough t.yaml a --to 60,50 --output league.yaml", "reads that file"),
        ("breakthrough t.yaml a --to 60,50 --output t.yaml", "reads that file"),
        ("move t.yaml a 60,50 --picture league.svg", "reads that file"),
        ("draw t.yaml", "reads that file"),
        ("check cases.yaml --book league.html", "reads that file"),
        ("compare netepic club.yaml --report league.html", "reads that file"),
        ("compare netepic club.yaml earlier.yaml --positions .", "reads that file"),
        ("import army.txt --table t.yaml --output league.yaml --force", "reads that file"),
        ("import army.txt --table t.yaml --output army.txt --force", "reads that file"),
        ("import map.json --rules club.yaml --output league.yaml --force", "reads that file"),
        ("import map.json --rules netepic --output map.json --force", "reads that file"),
        ("compare netepic club.yaml --report out --positions ./out", "two outputs"),
        ("phase t.yaml m.yaml --output x.svg --picture x.svg", "Name it .yaml"),
        ("breakthrough t.yaml a --to 60,50 --output x.png --picture x.png", "Name it .yaml"),
        ("examples valley --output valley.pdf", "Name it .yaml"),
        ("import army.txt --table t.yaml --output army.csv", "Name it .yaml"),
        ("check cases.yaml --book x.pdf", "Name it .html"),
        ("compare netepic club.yaml --report x.pdf", "Name it .html"),
        ("phase t.yaml m.yaml --output t.yaml --picture no/x.svg", "Make its folder"),
        ("phase t.yaml m.yaml --output no/t.yaml --picture x.svg", "Make its folder"),
    ],
)
def test_a_refused_command_writes_nothing(command, says):
    code, _, err = run(*command.split())
    assert (code, says in err) == (2, True), err
    assert {path.name for path in Path().iterdir()} == {*FILES, *LINKS}
    assert {name: Path(name).read_text() for name in FILES} == FILES


def test_a_passing_option_rules_the_phase_and_is_not_saved():
    phase = ("phase", "t.yaml", "m.yaml", "--output", "t.yaml", "--option")
    assert run(*phase, "zone_radius=26cm").out.startswith("Illegal")
    assert run(*phase, "zone_radius=1cm").out.startswith("Legal")
    after = tablejudge.load("t.yaml")
    assert (after.model("a").at, after.overrides) == ((60, 50), ())


def test_a_plan_named_json_is_json():
    run("breakthrough", "t.yaml", "a", "--to", "60,50", "--output", "plan.json")
    assert json.loads(Path("plan.json").read_text())["moves"][-1]["path"][-1][:2] == [60, 50]


def test_csv_is_utf_8_with_a_mark_on_any_console():
    data = tablejudge.example("example-b").to_dict()
    data["models"][1]["id"] = "戦艦"
    Path("fleet.json").write_text(json.dumps(data))
    words = [*COMMAND, "targets", "fleet.json", "--side", "dust", "--csv"]
    out = subprocess.check_output(words, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert out.startswith(b'\xef\xbb\xbf"model"')
    assert "戦艦".encode() in out


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's full device")
@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("rules >/dev/full", "No space left"),
        ("ask <&-", "Standard input is closed"),
        ("phase t.yaml - --output m.yaml <m.yaml", "reads that file"),
    ],
)
def test_trouble_with_a_stream_is_one_line_and_exit_2(words, says):
    done = subprocess.run(f"{shlex.join(COMMAND)} {words}", shell=True, capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert says in done.stderr.decode()


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as a bad argument")
def test_a_reader_that_leaves_is_no_failed_case():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run([*COMMAND, "--help"], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")
