"""The site holds only part of Python's standard library, and nothing asks for the rest."""

import ast
import json
from base64 import b64encode
from pathlib import Path

import pytest
from support.site import built_site, run_in_pyodide, version_of

import tablejudge
from tablejudge.questions import QUESTIONS
from tablejudge.questions.cases import read_cases
from tablejudge.site.archives import untarred, unzipped
from tablejudge.site.parts import PYODIDE, fetch
from tablejudge.site.standard_library import needed

ROOT = Path(__file__).parents[2]
TABLE = "rules: netepic\nsize: [600, 400]\ntitle: Café\n"
FILES = {
    **{f"{code}.yaml": TABLE.encode(code) for code in ("cp1252", "utf-8-sig", "utf-16", "utf-32")},
    "army.csv": "id,side,x,y,base\ncafé,orks,50,50,20mm\n".encode("cp1252"),
    "map.uvtt": b'{"resolution": {"map_size": {"x": 9, "y": 9}}, "line_of_sight": []}',
    "game.yaml": (ROOT / "tests/files/format-1/game.yaml").read_bytes(),
}


@pytest.fixture(scope="module")
def runtime(tmp_path_factory):
    site = built_site(tmp_path_factory)
    return site / version_of(site) / "runtime"


@pytest.fixture(scope="module")
def stock():
    """Pyodide's own zip of the library."""
    return untarred(fetch(PYODIDE))["python_stdlib.zip"]


def modules_in(archive, unpacked=unzipped):
    paths = (path.rpartition(".") for path in unpacked(archive))
    stems = (stem for stem, _, ending in paths if ending in ("py", "pyc"))
    return {stem.removesuffix("/__init__").replace("/", ".") for stem in stems}


@pytest.fixture(scope="module")
def left_out(runtime, stock):
    return modules_in(stock) - modules_in((runtime / "python_stdlib.zip").read_bytes())


def requests():
    """A picture of each kind of question, and files that come and go."""
    cases = (case for book in sorted(ROOT.glob("casebook/*.yaml")) for case in read_cases(book))
    cover = {"ask": "cover", "model": "boomboat", "step": "6 in"}
    asked = {"cover": cover | {"table": tablejudge.example("example-a").to_dict()}}
    for case in cases:
        table = case.table.to_dict() | {"rules": case.table.pack.inline}
        asked[case.question["ask"].replace("-", "_")] = {**case.question, "table": table}
    yield from (("POST", "/app/picture", asked[name]) for name in QUESTIONS)
    table = tablejudge.example("valley").to_dict()
    for name, content in FILES.items():
        upload = {"name": name, "data": b64encode(content).decode(), "table": table}
        yield "POST", "/app/open", upload
    yield "POST", "/app/save", {"table": table, "source": TABLE}
    for route in ("game", "replay", "report"):
        yield "POST", f"/app/{route}", {"start": table, "actions": [{"do": "next-turn"}]}
    yield "POST", "/app/link", {"start": table, "actions": []}
    yield "POST", "/app/position", {"table": table}
    yield "POST", "/app/qr", {"link": "http://club.test/#position=eJw"}
    yield "GET", "/app/start", None


def test_imports_are_followed_through_packages_and_circles():
    imports = {"a/__init__": b"c", "a/b": b"d d.member", "a/unused": b"e", "c": b"a", "d": b""}
    imports |= {"e": b"", "pdb": b"e"}
    library = {f"{stem}.imports": names for stem, names in imports.items()}
    library |= {f"{stem}.pyc": stem.encode() for stem in imports}
    kept = needed(library, {"ours.imports": b"a.b sys pdb"})
    assert kept == {f"{stem}.pyc": stem.encode() for stem in ("a/__init__", "a/b", "c", "d")}


def test_the_library_is_compiled_and_no_larger_than_its_source(runtime, stock):
    library = (runtime / "python_stdlib.zip").read_bytes()
    assert {Path(path).suffix for path in unzipped(library)} == {".pyc"}
    assert len(library) <= len(stock)


def test_no_import_in_our_source_names_what_was_left_out(runtime, left_out):
    named = set()
    for path in untarred((runtime / "core.bin").read_bytes()):
        if path.startswith("tablejudge/") and path.endswith(".pyc"):
            for node in ast.walk(ast.parse((ROOT / "src" / path[:-1]).read_bytes())):
                if isinstance(node, ast.Import):
                    named |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom):
                    named |= {node.module, *(f"{node.module}.{it.name}" for it in node.names)}
    assert "json" in named and "smtplib" in left_out
    assert named & left_out == set()


@pytest.mark.long
def test_no_module_question_or_file_asks_for_what_was_left_out(runtime, left_out):
    core = modules_in((runtime / "core.bin").read_bytes(), untarred)
    ours = sorted(name for name in core if name.startswith("tablejudge"))
    job = json.dumps({"modules": ours, "requests": list(requests())})
    found = run_in_pyodide(runtime, "site/in_pyodide.py", job)
    assert sorted(left_out.intersection(found["missed"])) == []
    assert found["refused"] == []
    assert found["failed"] == {}
