"""The referee inside the browser: `tablejudge.js`, and the whole casebook through it."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import tablejudge
from tablejudge.questions import declaration
from tablejudge.questions.cases import Matcher, read_cases
from tablejudge.web.routes import respond

pytestmark = pytest.mark.long

ROOT = Path(__file__).parents[2]
SHOT = {"ask": "sight", "model": "monolith", "target": "boomboat", "position": "right"}
SHOT["table"] = tablejudge.example("example-a").to_dict()
#: Minutes of work for the browser.
ENDLESS = {"ask": "cover", "model": "smasher", "step": "5 mm"}
ENDLESS["table"] = tablejudge.example("armada-battle").to_dict()


@pytest.fixture(scope="module")
def embedder(browser, site):
    """A page of the host's that runs the manual's example, and keeps `ask` at hand."""
    manual = (ROOT / "docs/embedding.md").read_text(encoding="utf-8")
    example = re.search(r"^```html\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)[1]
    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/own.html", lambda it: it.fulfill(body=example, content_type="text/html"))
        page.goto(site.url + "own.html")
        page.evaluate("import('./tablejudge.js').then(({ ask }) => void (window.ask = ask))")
        yield page


def asked(page, question):
    """Through JSON text, since Playwright is slow with large objects."""
    call = "async (text) => JSON.stringify(await ask(JSON.parse(text)))"
    return json.loads(page.evaluate(call, json.dumps(question)))


def test_the_manuals_example_needs_no_lazy_part(embedder, site):
    # The centres are 200 apart, and each base is 30 wide.
    expect(embedder.locator("output")).to_have_text("full, at 170 mm", timeout=180_000)
    fetched = embedder.workers[0].evaluate("performance.getEntries().map(({ name }) => name)")
    assert any("core.bin" in name for name in fetched)
    assert not [name for name in fetched if re.search("geos|files|pictures", name)]
    assert all(name.startswith((site.url, "blob:")) for name in fetched if ":" in name)


@pytest.mark.parametrize("book", sorted((ROOT / "casebook").glob("*.yaml")), ids=lambda p: p.stem)
def test_the_casebook_holds(embedder, book):
    for case in read_cases(book):
        table = case.table.to_dict() | {"rules": case.table.pack.inline}
        answer = asked(embedder, {**case.question, "table": table})
        kind = declaration(case.question["ask"]).answer
        matcher = Matcher(case.tolerance, case.table.units, kind)
        assert list(matcher.differences(case.expect, answer)) == [], case.name


@pytest.mark.parametrize(
    "question",
    [
        None,
        [],
        "text",
        {"ask": "sigth", "id": 7},
        SHOT | {"target": "\ud800"},
        SHOT | {"table": "a"},
    ],
    ids=["null", "list", "text", "misspelt", "half-a-character", "file"],
)
def test_bad_questions_get_the_servers_errors(embedder, question):
    served = respond("POST", "/api/ask", {}, json.dumps(question).encode())
    assert served.status == 422
    assert asked(embedder, question) == json.loads(served.content)


def test_newer_questions_pass_a_long_one_and_stopping_it_keeps_the_worker(embedder):
    asked(embedder, SHOT)
    workers = embedder.workers
    shares, ending = embedder.evaluate(
        """async ([endless, shot]) => {
          const aborter = new AbortController();
          const long = ask(endless, aborter).then(() => "answered", ({ name }) => name);
          await new Promise((resolve) => setTimeout(resolve, 500));
          const answers = await Promise.all([shot, shot, shot].map((each) => ask(each)));
          aborter.abort();
          answers.push(await ask(shot));
          return [answers.map(({ seen_share }) => seen_share), await long];
        }""",
        [ENDLESS, SHOT],
    )
    assert (shares, ending) == ([pytest.approx(72 / 265)] * 4, "AbortError")
    assert embedder.workers == workers


def test_a_search_that_gave_way_is_still_answered_rightly(embedder):
    search = ENDLESS | {"step": "3 in"}
    grid = embedder.evaluate(
        """async ([search, shot]) => {
          const long = ask(search);
          for (const _ of "123") await ask(shot);
          return (await long).grid;
        }""",
        [search, SHOT],
    )
    assert (
        grid == json.loads(respond("POST", "/api/ask", {}, json.dumps(search).encode())[0])["grid"]
    )
