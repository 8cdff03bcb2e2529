"""The manual's examples run, and give the output and the exit status that it shows.

On each page, a YAML block that starts with `# NAME.yaml` (or a CSV block marked with its name) is
saved under that name for the console blocks after it. `...` stands for output left out.
"""

import doctest
import importlib
import re
import shlex
from pathlib import Path

import pytest
from support.command import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+) ?(.*?)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
SOURCES = [
    path
    for path in sorted((ROOT / "src").rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


def status_implied_by(shown):
    """2 for an error at a line of a file, 1 for a case that failed, and otherwise 0."""
    if re.match(r"\S+, line \d+", shown):
        return 2
    return 1 if re.search(r"\b[1-9]\d* failed", shown) else 0


def check_console(text):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        words = shlex.split(command, comments=True)
        stdin = b""
        if words[0] == "echo":
            stdin, words = words[1].encode(), words[3:]
        assert words[0] == "tablejudge", command
        code, out, err = run(*words[1:], stdin=stdin)
        same = doctest.OutputChecker().check_output(shown, out + err, LOOSELY)
        assert same, f"$ {command}\n{out}{err}"
        assert code == status_implied_by(shown), f"$ {command}"


@pytest.mark.compiled
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_examples_and_links(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    for language, label, block in BLOCK.findall(text):
        named = re.match(r"# (\S+\.yaml)\b", block)
        if named or label.endswith(".csv"):
            Path(named[1] if named else label).write_text(block, encoding="utf-8")
        elif language == "console":
            check_console(block)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            runner = doctest.DocTestRunner(optionflags=LOOSELY)
            assert not runner.run(example, clear_globs=False).failed
            names = example.globs
    for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", BLOCK.sub("", text)):
        assert (page.parent / link).exists(), link


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_modules_examples(path):
    parts = path.relative_to(ROOT / "src").with_suffix("").parts
    module = importlib.import_module(".".join(parts).removesuffix(".__init__"))
    failed, tried = doctest.testmod(module, optionflags=LOOSELY)
    assert tried
    assert not failed
