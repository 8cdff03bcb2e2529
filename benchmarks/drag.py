"""From a pointer's move to the new verdict, in Chromium, on the two battle examples."""

import math
import statistics

from support.browser import (
    DESKTOP,
    find_chromium,
    on_screen,
    open_example,
    press,
    running_chromium,
    saved_model,
    settle,
    visit,
)
from support.server import running_server

MOVES = 200

# The clock starts at the browser's own stamp on the event, so it counts any wait to be handled.
WATCH = """() => {
  const card = document.getElementById("verdict");
  const timings = [];
  let stamp = 0;
  let wake = () => {};
  for (const kind of ["pointerrawupdate", "pointermove"]) {
    addEventListener(kind, (event) => (stamp = event.timeStamp), { capture: true });
  }
  new MutationObserver(([{ oldValue }]) => {
    if (oldValue !== "true" || card.ariaBusy === "true") return;
    timings.push(performance.now() - stamp);
    wake();
  }).observe(card, { attributeFilter: ["aria-busy"], attributeOldValue: true });
  window.forgetTimings = () => (timings.length = 0);
  window.timing = async (move) => {
    if (timings.length <= move) await new Promise((resolve) => (wake = resolve));
    return timings[move];
  };
}"""


def time_drag(page, id: str, across: float, along: float) -> list[float]:
    """Time each move of a drag round an ellipse that starts on a model, in milliseconds."""
    x, y = saved_model(page, id)["at"]
    angles = [math.tau * (step + 10) / (MOVES + 20) for step in range(MOVES)]
    loop = [(x + across * math.sin(a), y + along * (math.cos(a) - 1)) for a in angles]
    start, *pixels = on_screen(page, (x, y), *loop)
    settle(page)
    page.mouse.move(*start)
    page.mouse.down()
    page.evaluate("forgetTimings()")
    timings = []
    for number, pixel in enumerate(pixels):
        page.mouse.move(*pixel)
        timings.append(page.evaluate(f"timing({number})"))
    page.keyboard.press("Escape")
    page.mouse.up()
    return timings


def row(name: str, timings: list[float]) -> str:
    slow = statistics.quantiles(timings, n=20)[-1]
    return f"| {name} | {statistics.median(timings):.1f} ms | {slow:.1f} ms |"


def drag_rows(page) -> list[str]:
    """Time three drags, on a page that shows the Armada battle."""
    page.evaluate(WATCH)
    press(page, "Placing by hand", "Show the whole table")
    rows = [
        row("armada-battle: the target, behind an island", time_drag(page, "smasher", 2, 3)),
        row("armada-battle: the shooter", time_drag(page, "monolith", 2, 2)),
    ]
    open_example(page, "Orks storm the line")
    settle(page)
    press(page, "Show the whole table")
    rows.append(row("netepic-battle: a stand's route", time_drag(page, "reserve-3", 8, 4)))
    return ["| drag | median | 95th percentile |", "| --- | --- | --- |", *rows]


def run() -> list[str]:
    if not find_chromium():
        return ["Not measured: it needs chromium on PATH."]
    with running_server() as server, running_chromium() as browser:
        server.wait_until_compiled()
        page = browser.new_page(**DESKTOP)
        visit(page, server.url)
        return drag_rows(page)
