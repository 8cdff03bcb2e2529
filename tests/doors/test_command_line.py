import csv
import json
import signal
import subprocess
import sys
from importlib.util import find_spec

import pytest
from support.command import run

import tablejudge
from tablejudge.examples import example_file, example_files
from tablejudge.questions import QUESTIONS

SHOT = ("sight", "example-a", "monolith", "boomboat")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answer(*words):
    code, out, _ = run(*words, "--json")
    assert code == 0
    return json.loads(out)


def test_doubts_are_asked_for_unless_brief():
    assert answer(*SHOT, "--position", "starboard")["close_call"] is False
    brief = answer(*SHOT, "--position", "right", "--brief")
    assert (brief["visibility"], brief["close_call"], brief["other_readings"]) == (
        "partial",
        None,
        None,
    )


def test_an_option_overrides_the_table():
    dash = ("move", "valley", "second", "530,440")
    assert answer(*dash)["legal"] is False
    assert answer(*dash, "--option", "on_entry=free-shot")["free_shots"] == ["marine"]


@pytest.mark.parametrize(
    "path",
    [
        "470,500",
        "47cm,50 cm",
        "470;500,0",
        "470 500",
        "47 centimetres 500 millimetres 0 degrees",
        "[[470, 500]]",
    ],
)
def test_ways_to_write_a_waypoint(path):
    assert answer("move", "valley", "tank", path, "--brief")["length"] == 250


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (("sight", "example-a", "monolth", "boomboat"), "Did you mean 'monolith'?"),
        ((*SHOT, "--position", "rigt"), "Did you mean 'right'?"),
        ((*SHOT, "--option", "viewpiont=single"), "Did you mean 'viewpoint'?"),
        ((*SHOT, "--option", "viewpoint"), "has no value"),
        ((*SHOT, "--slack", "wide"), "slack: expected a length"),
        ((*SHOT, "--picture", "shot.gif"), ".svg or .png"),
        ((*SHOT, "--picture", "nowhere/shot.svg"), "Make its folder first"),
        (("draw", "missing.yaml"), "missing.yaml: there is no such file"),
        (("draw", "vally"), "Did you mean 'valley'?"),
        (("draw", "../"), "folder"),
        (("move", "valley", "tank", "470"), "[x, y]"),
        (("move", "valley", "tank", "470,500", "--orders", "chrage"), "Did you mean 'charge'?"),
        (("targets", "example-a"), "--side"),
        (("schema", "tabel"), "Did you mean 'table'?"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(words, says):
    code, out, err = run(*words)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert says in err


def test_examples_are_listed_and_written_but_not_over_an_edit(tmp_path):
    listed = [line.split()[0] for line in run("examples").out.splitlines() if line]
    assert set(example_files()) <= set(listed)
    assert run("examples", "valley").code == 0
    assert (tmp_path / "valley.yaml").read_text() == example_file("valley").read_text()
    (tmp_path / "valley.yaml").write_text("# edited")
    assert run("examples", "valley").code == 2
    assert (tmp_path / "valley.yaml").read_text() == "# edited"


def test_pictures(tmp_path):
    assert run("draw", "valley").code == run(*SHOT, "--picture", "shot.PNG").code == 0
    assert "<svg" in (tmp_path / "valley.svg").read_text(encoding="utf-8")
    assert (tmp_path / "shot.PNG").read_bytes().startswith(b"\x89PNG")


def test_a_plan_goes_into_a_phase_and_out_as_a_table():
    run("breakthrough", "skirmish-line", "runner", "--to", "160,470", "--output", "plan.yaml")
    assert answer("phase", "skirmish-line", "plan.yaml", "--output", "after.yaml")["legal"]
    assert tablejudge.load("after.yaml").model("runner").at == (160, 470)
    assert run("phase", "skirmish-line", "plan.yaml", "--output", "plan.yaml").code == 2


def test_a_flaw_in_a_list_of_moves_is_found_by_its_line():
    moves = b"- {model: tank, path: []}\n- {model: frist, path: []}\n"
    code, _, err = run("phase", "valley", "-", stdin=moves)
    assert code == 2
    assert "line 2" in err
    assert "Did you mean 'first'?" in err


def test_names_stay_text_in_a_terminal_and_a_spreadsheet(tmp_path):
    data = tablejudge.example("example-b").to_dict()
    data["models"][0]["id"] = "\x1b[2J[bold]a\nb"
    data["models"][1]["id"] = "=1+1;=2"
    (tmp_path / "odd.json").write_text(json.dumps(data))
    listing = run("targets", "odd.json", "--side", "dust").out
    assert "\\x1b[2J[bold]a\\nb" in listing
    assert "\x1b" not in listing
    (row,) = csv.DictReader(run("targets", "odd.json", "--side", "dust", "--csv").out.splitlines())
    assert (row["target"], row["range"]) == ("'=1+1;=2", "270.0")


@pytest.mark.parametrize(
    "words", [(*SHOT, "--position", "right"), ("move", "valley", "second", "530,440")]
)
def test_one_ruling_imports_no_heavy_library_and_no_other_question(words):
    listing = "atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    done = subprocess.run(after(listing, *words), capture_output=True, text=True, check=True)
    imported = set(done.stderr.split())
    assert imported.isdisjoint({"numpy", "shapely", "numba", "fastapi"})
    assert [name for name in QUESTIONS if f"tablejudge.questions.{name}" in imported] == [words[0]]


def after(preparation, *words):
    """A process that runs a line of Python and then the command."""
    script = f"import atexit, sys; {preparation}; from tablejudge.cli import main; main()"
    return [sys.executable, "-c", script, *words]


def test_warm_up_says_what_happened(monkeypatch):
    without_numba = after("sys.modules['numba'] = None", "warm-up")
    assert "Numba is not installed" in subprocess.check_output(without_numba, text=True)
    monkeypatch.setattr(tablejudge, "warm_up", lambda: True)
    assert run("warm-up") == (0, "The geometry is compiled.\n", "")


@pytest.mark.skipif(sys.platform != "linux" or not find_spec("numba"), reason="needs both")
def test_ctrl_c_while_compiling_skips_pythons_shutdown(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    # A shell makes its background jobs deaf to Ctrl-C.
    hearing = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    command = after(f"{hearing}; atexit.register(print, 'shut down')", "warm-up")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        assert "compiling" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[0], process.returncode) == ("", 130)
