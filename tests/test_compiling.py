"""One kernel, plain or compiled."""

import json
import os
import subprocess
import sys

import pytest
from support.sight_tables import random_question, random_table

import tablejudge
from tablejudge.geometry import compiling

PILE_KERNEL = """
from tablejudge.geometry.compiling import Runner, pile, release, sort_numbers

def sum_of_least(count, kept):
    numbers = pile(0.0)
    for number in range(count):
        numbers.append(float(number * 7919 % count))
    sort_numbers(numbers)
    total = 0.0
    for index in range(kept):
        total += numbers[index]
    release((numbers,))
    return total

runner = Runner("test", patience=0)
print(runner.entry(sum_of_least, runner.use())(1000, 10), runner.compiled)
"""


def run_python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, check=True, env=os.environ | environment
    )


def test_plain_and_compiled_agree(monkeypatch):
    def answers():
        for seed in range(7000, 7120):
            data = random_table(seed, snapped=seed % 2 == 0, blockers=6)
            question = random_question(seed, data)
            question["options"] = question.get("options", {}) | {"unmasked_needed": 0.5}
            yield tablejudge.sight(tablejudge.load(data), "a", "b", **question)

    with compiling.compile_at_once():
        compiled = list(answers())
    battle = tablejudge.example("armada-battle")
    compiled_matrix = tablejudge.sight_matrix(battle, "left")
    assert RUNNER.compiled
    monkeypatch.setattr(RUNNER, "use", lambda work: False)
    for plain, fast in zip(answers(), compiled, strict=True):
        assert (plain.reasons, plain.blockers) == (fast.reasons, fast.blockers)
        assert plain.seen_share == pytest.approx(fast.seen_share, abs=1e-12)
        assert plain.unmasked_share == pytest.approx(fast.unmasked_share, abs=1e-12)
    for name, array in vars(tablejudge.sight_matrix(battle, "left")).items():
        assert array == pytest.approx(getattr(compiled_matrix, name), abs=1e-12, nan_ok=True)


def test_a_few_dozen_questions_load_no_heavy_library():
    script = """
import json, sys, tablejudge
table = tablejudge.example("example-a")
for _ in range(60):
    tablejudge.sight(table, "monolith", "boomboat", position="right")
print(json.dumps(sorted({"numba", "numpy", "shapely"} & set(sys.modules))))
"""
    assert json.loads(run_python("-c", script).stdout) == []


def test_a_runner_changes_over_when_its_patience_ends():
    runner = compiling.Runner("test", patience=3)
    with compiling.stay_plain():
        assert not runner.use(100)
    assert [runner.use(), runner.use(), runner.use()] == [False, False, True]


def test_compiling_is_announced_and_happens_once(tmp_path):
    script = tmp_path / "kernel.py"
    script.write_text(PILE_KERNEL)
    first, second = (run_python(script, NUMBA_CACHE_DIR=str(tmp_path / "cache")) for _ in range(2))
    assert first.stdout == second.stdout == "45.0 True\n"
    assert "happens once" in first.stderr and second.stderr == ""
    assert not (tmp_path / "__pycache__").exists()


def test_compiling_needs_no_writable_folder(tmp_path):
    script = tmp_path / "kernel.py"
    script.write_text(PILE_KERNEL)
    # Nobody can make a folder inside a file.
    nowhere = dict.fromkeys(["NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"], str(script / "cache"))
    done = run_python(script, **nowhere)
    assert done.stdout == "45.0 True\n"
    assert "no folder is writable" in done.stderr
