"""The offline site in Chromium: its start, its size, dragging, memory and each question.

`python -m benchmarks.site TABLE...` measures only some of the `TABLES`.
"""

import gzip
import json
import statistics
import sys
import tempfile
import threading
import time
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import expect
from support.browser import DESKTOP, find_chromium, running_chromium, visit
from support.disputes import random_dispute
from support.site import SUB_PATH, hosting, version_of

import tablejudge
from benchmarks.drag import drag_rows
from benchmarks.sizes import ASKED, battle
from tablejudge.site.archives import untarred, write_folder
from tablejudge.site.building import build_site
from tablejudge.site.parts import PYODIDE, fetch

STARTS, RULINGS, SLOWED, PHOTOS = 7, 2000, 4, 30
LINKED = "From a link"
TABLES = ("start", "drags", "slowed", "memory", "photos", "waits")

BARE = """<script type="module">
  new Worker("bare.js", { type: "module" }).onmessage = () => (window.ready = performance.now());
</script>"""
BARE_WORKER = """import { loadPyodide } from "./stock/pyodide.mjs";
loadPyodide().then((pyodide) => postMessage(pyodide.runPython("1")));"""
FIRST_VERDICT = """new MutationObserver(() => {
  const isRuled = document.getElementById("verdict")?.ariaBusy === "false";
  const isOpen = document.title.startsWith(window.awaited ?? "");
  if (isRuled && isOpen) window.ready ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });"""
#: Each ruling is on a new table, and drawn, as in a drag.
RULE = """async ([version, text, count]) => {
  const { request } = await import(`./${version}/runtime/client.js`);
  const questions = JSON.parse(text);
  for (let number = 0; number < count; number += 1) {
    const question = questions[number % questions.length];
    question.table.models.find(({ id }) => id === question.model).at[0] += 0.0001;
    const reply = await request("/app/ask?overlay=true", question);
    if (!reply.ok) throw new Error(await reply.text());
    await reply.arrayBuffer();
  }
}"""
TIME = """async ([version, question]) => {
  const { request } = await import(`./${version}/runtime/client.js`);
  const times = [];
  for (let number = 0; number < 4; number += 1) {
    question.table.size[0] += 0.001;
    const start = performance.now();
    const reply = await request("/app/ask?overlay=true", question);
    if (!reply.ok) throw new Error(await reply.text());
    await reply.arrayBuffer();
    times.push(performance.now() - start);
  }
  return times;
}"""
TRACE = """async ([version, drafts]) => {
  const { request } = await import(`./${version}/runtime/client.js`);
  const times = [];
  for (const draft of drafts) {
    const start = performance.now();
    const { table } = await (await request("/app/trace", { table: draft, mesh: true })).json();
    const fitted = performance.now();
    const question = { ask: "sight", table, model: "a", target: "b", position: "right" };
    const reply = await request("/app/ask?overlay=true", { ...question, readings: true, slack: 2 });
    if (!reply.ok) throw new Error(await reply.text());
    times.push([fitted - start, performance.now() - fitted]);
  }
  return times;
}"""


def link() -> str:
    """Write the end of a link to a shot in the Armada battle, whose title shows when it is open."""
    table = tablejudge.example("armada-battle").to_dict()
    shot = {"ask": "sight", "model": "monolith", "target": "smasher"}
    game = {"view": {"question": shot}, "actions": []}
    packed = zlib.compress(json.dumps(game | {"start": table | {"title": LINKED}}).encode())
    return "#position=" + urlsafe_b64encode(packed).decode().rstrip("=")


def seconds_until_ready(browser, url: str) -> float:
    """Time a first visit. The service worker only starts its work afterwards."""
    with browser.new_context(service_workers="block") as context:
        context.add_init_script(f"window.awaited = '{LINKED}'; {FIRST_VERDICT}")
        page = context.new_page()
        page.goto(url)
        return page.wait_for_function("window.ready", polling=200, timeout=0).json_value() / 1e3


def start(browser, host, folder: Path) -> Iterator[str]:
    (folder / "bare.html").write_text(BARE)
    (folder / "bare.js").write_text(BARE_WORKER)
    write_folder(folder / "stock", untarred(fetch(PYODIDE)))
    bare, ours = [], []
    for _ in range(STARTS):
        bare.append(seconds_until_ready(browser, host.url + "bare.html"))
        host.requests.clear()
        ours.append(seconds_until_ready(browser, host.url + link()))
    files = {folder / (path.removeprefix(SUB_PATH) or "index.html") for path in host.requests}
    size = sum(len(gzip.compress(file.read_bytes())) for file in files if file.is_file())
    bare_s, ours_s = statistics.median(bare), statistics.median(ours)
    yield "| stock Pyodide alone | a link's verdict | ratio | fetched by then, with gzip |"
    yield "| --- | --- | --- | --- |"
    yield f"| {bare_s:.2f} s | {ours_s:.2f} s | {ours_s / bare_s:.2f} | {size / 1e6:.1f} MB |"


def drags(browser, url: str, slowed: int) -> list[str]:
    with browser.new_context(**DESKTOP, service_workers="block") as context:
        context.add_init_script(FIRST_VERDICT)
        page = context.new_page()
        visit(page, url)
        page.wait_for_function("window.ready", timeout=0)
        with slowing(slowed):
            return drag_rows(page)


@contextmanager
def slowing(times: int) -> Iterator[None]:
    """Pause the page's process for all but a share of every 4 ms.

    Chromium's own switch slows the page but not its worker, where the referee runs.
    """
    processes, done = renderers() if times > 1 else [], threading.Event()

    def throttle() -> None:
        while processes and not done.is_set():
            for act, share in (("suspend", 1 - 1 / times), ("resume", 1 / times)):
                for process in processes:
                    with suppress(psutil.Error):
                        getattr(process, act)()
                time.sleep(0.004 * share)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def renderers() -> list[psutil.Process]:
    children = psutil.Process().children(recursive=True)
    return [
        p
        for p in children
        if "--type=renderer" in " ".join(p.as_dict(["cmdline"])["cmdline"] or ())
    ]


def renderer_megabytes() -> float:
    """Measure the page's process, which holds the worker too, less Chromium's shared files."""
    sizes = [0]
    with suppress(psutil.Error):
        sizes += (info.rss - info.shared for info in (p.memory_info() for p in renderers()))
    return max(sizes) / 1e6


@contextmanager
def sampling_memory() -> Iterator[list[float]]:
    samples, done = [0.0], threading.Event()

    def sample() -> None:
        while not done.wait(0.2):
            samples.append(renderer_megabytes())

    threading.Thread(target=sample, daemon=True).start()
    yield samples
    done.set()


def memory(page, url: str, folder: Path) -> Iterator[str]:
    fleet, army = (tablejudge.example(f"{game}-battle").to_dict() for game in ("armada", "netepic"))
    x, y = next(model["at"] for model in army["models"] if model["id"] == "reserve-3")
    questions = [
        {"ask": "sight", "table": fleet, "model": "monolith", "target": "smasher"},
        {"ask": "route", "table": army, "model": "reserve-3", "to": [x + 8, y - 4]},
    ]
    sizes = []
    with sampling_memory() as samples:
        page.goto(url)
        for _ in range(4):
            page.evaluate(RULE, [version_of(folder), json.dumps(questions), RULINGS // 4])
            sizes.append(renderer_megabytes())
    yield "| peak memory | after 500 rulings | 1,000 | 1,500 | 2,000 |"
    yield "| --- | --- | --- | --- | --- |"
    yield f"| {' | '.join(f'{size:.0f} MB' for size in (max(*samples, *sizes), *sizes))} |"


def waits(page, url: str, folder: Path) -> Iterator[str]:
    """Time each question with its drawing, on a table that the referee has not seen."""
    page.goto(url)
    yield "| question | first time | afterwards |"
    yield "| --- | --- | --- |"
    page.evaluate(TIME, [version_of(folder), {"ask": "status", "table": battle("armada")}])
    for name, (game, fields) in ASKED.items():
        question = {"ask": name, "table": battle(game), **fields}
        first, *later = page.evaluate(TIME, [version_of(folder), question])
        yield f"| `{name}` | {first:,.0f} ms | {statistics.median(later):,.0f} ms |"


def photos(page, url: str, folder: Path) -> Iterator[str]:
    """Time the fit to close photos, and then each verdict with its confidence and its drawing."""
    page.goto(url)
    drafts = [random_dispute(seed, assumed=True, lens_known=True).draft for seed in range(PHOTOS)]
    page.evaluate(TIME, [version_of(folder), {"ask": "status", "table": battle("armada")}])
    times = zip(*page.evaluate(TRACE, [version_of(folder), drafts]), strict=True)
    yield "| of a photo | median | slowest |"
    yield "| --- | --- | --- |"
    for name, each in zip(("the fit", "the verdict"), times, strict=True):
        yield f"| {name} | {statistics.median(each):,.0f} ms | {max(each):,.0f} ms |"


def run(wanted: Collection[str] = TABLES) -> Iterator[str]:
    if not find_chromium():
        yield "Not measured: it needs chromium on PATH."
        return
    expect.set_options(timeout=120_000)
    with tempfile.TemporaryDirectory() as name:
        build_site(folder := Path(name, "site"))
        with hosting(folder) as host, running_chromium() as browser:
            if "start" in wanted:
                yield from start(browser, host, folder)
            for table, slowed in (("drags", 1), ("slowed", SLOWED)):
                if table in wanted:
                    yield from ("", f"With the processor slowed {slowed} times:", "")
                    yield from drags(browser, host.url, slowed)
            for measure in (memory, photos, waits):
                if measure.__name__ in wanted:
                    with browser.new_context(**DESKTOP, service_workers="block") as context:
                        yield from ("", *measure(context.new_page(), host.url, folder))


if __name__ == "__main__":
    if set(sys.argv[1:]) - set(TABLES):
        sys.exit(f"Choose from: {', '.join(TABLES)}.")
    for line in run(sys.argv[1:] or TABLES):
        print(line, flush=True)
