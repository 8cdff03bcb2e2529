"""Take the page's screenshots: `PYTHONPATH=tests python -m docs.take_screenshots`."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect
from support.browser import (
    DESKTOP,
    PHONE,
    drag,
    press,
    running_chromium,
    settle,
    verdict,
    visit,
)
from support.photographs import FLEET, ISLE
from support.server import running_server
from support.tracing import Tracer

FOLDER = Path(__file__).with_name("pictures")
BEHIND_THE_ISLE = (27.5, 18.4), (27.2, 16.55)


def take(page, name: str) -> None:
    """Put the smasher partly behind the island, and shoot at it."""
    press(page, "Placing by hand")
    drag(page, *BEHIND_THE_ISLE)
    press(page, "Placing by hand")
    expect(verdict(page)).to_contain_text("Partial")
    settle(page)
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)  # The glow of a tap fades.
    page.screenshot(path=FOLDER / name)


def trace(page, name: str) -> None:
    """Put four moments of tracing a generated photo side by side."""
    tracer, (shooter, target), shots = Tracer(page), FLEET[:2], []
    tracer.load(fineness=2)
    shots.append(page.screenshot())
    tracer.swipe(shooter)
    tracer.tap(*map(shooter.corner, ("front right", "rear right", "rear left")))
    shots.append(page.screenshot())
    tracer.press("Extra large")
    tracer.mark_ship(target)
    tracer.tap(*ISLE)
    tracer.settle()
    shots.append(page.screenshot())
    tracer.finish()
    settle(page)
    shots.append(page.screenshot())
    (width, height), gap = PHONE["viewport"].values(), 16
    strip = Image.new("RGB", (len(shots) * (width + gap) - gap, height), "white")
    for place, shot in enumerate(shots):
        strip.paste(Image.open(io.BytesIO(shot)), (place * (width + gap), 0))
    strip.save(FOLDER / name, optimize=True)


def main() -> None:
    expect.set_options(timeout=60_000)
    with running_server() as server, running_chromium() as browser:
        for device, name in ((DESKTOP, "browser.png"), (PHONE, "browser-phone.png")):
            page = browser.new_page(**device)
            visit(page, server.url)
            take(page, name)
        trace(page, "photo.png")


if __name__ == "__main__":
    main()
