"""One kernel, plain or compiled, and who decides."""

import os
import signal
import subprocess
import sys
from importlib.util import find_spec

import pytest
from support.sight_tables import random_question, random_table

import tablejudge
from tablejudge.geometry.compiling import set_mode

needs_numba = pytest.mark.skipif(not find_spec("numba"), reason="Numba is not installed")

# A family that compiles in a second. It loads for 10 calls, and compiles for 200.
TOY = """
import sys
from tablejudge.geometry.compiling import Family, first_of
from tablejudge.geometry.compiling.dialect import vector, release

def sum_below(count: int) -> float:
    numbers = vector(0.0)
    for number in range(count):
        numbers.append(float(number))
    total = 0.0
    for number in numbers:
        total += number
    release((numbers,))
    return total

family = Family("toy", worth_loading=10)
entry = family.entry(sum_below)
calls, parts = map(int, sys.argv[1].split("x"))
with first_of(parts):
    for _ in range(calls):
        entry(10)
total = entry(20_000)
print(total, family.is_compiled)
"""
#: Each job is the calls of its first part, and how many such parts there are said to be.
TINY, SHORT, ENDLESS, MANY_SMALL = "2x3", "2x50", "2x1000", "300x1"
SUM = float(20_000 * 19_999 // 2)


def run_python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, check=True, env=os.environ | environment
    )


@pytest.fixture
def toy(tmp_path):
    def run(steps, before="", folder="", **environment):
        script = tmp_path / folder / "toy.py"
        script.parent.mkdir(exist_ok=True)
        if not script.exists():
            script.write_text(before + TOY)
        done = run_python(
            script, steps, **{"NUMBA_CACHE_DIR": str(tmp_path / "kept")} | environment
        )
        total, compiled = done.stdout.split()
        assert float(total) == SUM
        return compiled == "True", done.stderr

    return run


@pytest.mark.compiled
def test_obstacles_prepared_plain_serve_compiled_searches():
    set_mode("plain")
    valley = tablejudge.example("valley")
    plain = tablejudge.route(valley, "second", to=(420, 200)).length
    set_mode("cached")
    assert tablejudge.route(valley, "second", to=(420, 200)).length == pytest.approx(plain)


@pytest.mark.compiled
def test_plain_and_compiled_agree():
    def answers():
        for seed in range(7000, 7120):
            data = random_table(seed, snapped=seed % 2 == 0, blockers=6)
            question = random_question(seed, data)
            question["options"] = question.get("options", {}) | {"unmasked_needed": 0.5}
            # As plain data, so that nothing is left to be worked out after the switch.
            yield tablejudge.sight(tablejudge.load(data), "a", "b", **question).to_dict()
            if seed % 10 == 0:
                yield tablejudge.view(tablejudge.load(data), "a").to_dict()
        valley = tablejudge.example("valley")
        yield tablejudge.route(valley, "second", to=(420, 200)).to_dict()
        yield tablejudge.route(valley, "first", target="marine").to_dict()

    battle = tablejudge.example("armada-battle")
    compiled, compiled_matrix = list(answers()), tablejudge.sight_matrix(battle, "left")
    set_mode("plain")
    for plain, fast in zip(answers(), compiled, strict=True):
        assert (plain["reasons"], plain.get("blockers")) == (fast["reasons"], fast.get("blockers"))
        for name in ("seen_share", "unmasked_share", "area", "length"):
            assert (plain.get(name) or 0) == pytest.approx(fast.get(name) or 0, rel=1e-9, abs=1e-12)
    for name, array in vars(tablejudge.sight_matrix(battle, "left")).items():
        assert array == pytest.approx(getattr(compiled_matrix, name), abs=1e-12, nan_ok=True)


def test_small_jobs_wait_for_no_compiler_and_no_heavy_library(tmp_path):
    script = """
import sys, tablejudge
def loaded(): print(*sorted({"numba", "numpy", "shapely"} & set(sys.modules)))
for _ in range(60):
    tablejudge.sight(tablejudge.example("example-a"), "monolith", "boomboat", position="right")
loaded()
tablejudge.sight_matrix(tablejudge.example("armada-battle"))
valley = tablejudge.example("valley")
for step in range(40):
    tablejudge.route(valley, "first", to=(500 + step, 300))
print("numba" in sys.modules)
"""
    done = run_python("-c", script, NUMBA_CACHE_DIR=str(tmp_path))
    assert (done.stdout, done.stderr) == ("\nFalse\n", "")


@needs_numba
@pytest.mark.long
def test_only_a_long_job_compiles_and_it_says_so_once_and_heals_damage(toy, tmp_path):
    assert toy(SHORT) == (False, "")
    announced = True, "tablejudge: compiling the toy code for speed; this happens once.\n"
    assert toy(ENDLESS) == announced
    assert toy(SHORT) == (True, "")
    assert toy(TINY) == (False, "")
    assert not (tmp_path / "__pycache__").exists()
    (code,) = tmp_path.rglob("*.nbc")
    code.write_bytes(code.read_bytes()[:100])
    assert toy(MANY_SMALL) == announced
    # Another copy of the same source finds the same code.
    assert toy(ENDLESS, folder="elsewhere") == (True, "")


@needs_numba
def test_compiling_needs_no_writable_folder(toy, tmp_path):
    # Nobody can make a folder inside a file.
    compiled, said = toy(ENDLESS, NUMBA_CACHE_DIR=str(tmp_path / "toy.py" / "kept"))
    assert compiled and "no folder can keep it" in said


def test_without_numba_a_long_job_just_runs_plain(toy):
    assert toy(ENDLESS, before="import sys; sys.modules['numba'] = None") == (False, "")


@needs_numba
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_stops_the_compiler(tmp_path):
    command = [sys.executable, "-m", "tablejudge", "warm-up"]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        env=environment,
        # A shell makes its background jobs deaf to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert "compiling" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert not list(tmp_path.glob("sight-*"))
