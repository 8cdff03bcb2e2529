"""What is beyond the limits is refused, under a cap on memory and processor time."""

import json

import pytest
from support.command import run_apart

import tablejudge

resource = pytest.importorskip("resource", reason="caps on a process need a Unix")

START = "rules: netepic\nsize: [900, 900]\n"
STAND = {"side": "a", "base": "stand", "at": [10, 10]}
ALIASES = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(20))
NESTED_ALIASES = "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(900))


def table(**keys):
    return json.dumps({"rules": "netepic", "size": [900, 900], **keys})


TOO_LARGE = {
    "file size": lambda: START + "#" * 6_000_000,
    "yaml nesting": lambda: START + "models: " + "[" * 100_000,
    "json nesting": lambda: "[" * 100_000,
    "aliases": lambda: START + "a0: &a0 x\n" + ALIASES,
    "nested aliases": lambda: START + "a0: &a0 x\n" + NESTED_ALIASES,
    "models": lambda: table(models=[STAND | {"id": n} for n in range(5001)]),
    "corners": lambda: table(terrain=[{"id": "a", "line": [[n % 7, 1] for n in range(50_001)]}]),
    "coordinates": lambda: table(models=[STAND | {"id": "a", "at": [1e12, 0]}]),
    "name": lambda: table(models=[STAND | {"id": "a" * 201}]),
}


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (600 << 20, 600 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def test_files_beyond_the_limits(tmp_path):
    requests = ""
    for what, text in TOO_LARGE.items():
        (tmp_path / f"{what}.yaml").write_text(text())
        requests += json.dumps({"table": f"{what}.yaml", "ask": "coherency", "unit": "a"}) + "\n"
    replies = run_apart("ask", input=requests, preexec_fn=capped, cwd=tmp_path).out.splitlines()
    for what, reply in zip(TOO_LARGE, map(json.loads, replies), strict=True):
        assert reply["error"]["code"] == "too-large", what
        assert reply["error"]["message"].startswith(f"{what}.yaml")
        assert "limit" in reply["error"]["message"]


def test_an_endless_file():
    code, _, err = run_apart("draw", "/dev/zero", preexec_fn=capped)
    assert code == 2
    assert "limit" in err


@pytest.mark.parametrize(
    "question",
    [
        {"ask": "move", "model": "tank", "path": [[1, 1]] * 10_001},
        {"ask": "move", "model": "tank", "path": [[1e300, 1]]},
        {"ask": "phase", "moves": [{"model": "tank", "path": []}] * 5001},
        {"ask": "cover", "model": "tank", "step": 0.001},
    ],
    ids=["waypoints", "coordinates", "moves", "grid points"],
)
def test_a_question_beyond_a_limit(question):
    with pytest.raises(tablejudge.BadInput, match="limit") as caught:
        tablejudge.ask(tablejudge.example("valley"), question)
    assert caught.value.code == "too-large"


def test_a_long_list_is_refused_before_the_rest_is_read(tmp_path):
    (tmp_path / "horde.yaml").write_text(START + "models:\n" + "  - {}\n" * 5001 + "  - *nothing")
    with pytest.raises(tablejudge.BadInput, match=r"line 4: models has more .* limit of 5,000"):
        tablejudge.load(tmp_path / "horde.yaml")
