"""Take the screenshots of the page: `python -m docs.take_screenshots`, from the top folder."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    PHONE,
    drag,
    press,
    running_chromium,
    settle,
    verdict,
    visit,
)
from tests.support.server import running_server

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


def main() -> None:
    expect.set_options(timeout=60_000)
    with running_server() as server, running_chromium() as browser:
        for device, name in ((DESKTOP, "browser.png"), (PHONE, "browser-phone.png")):
            page = browser.new_page(**device)
            visit(page, server.url)
            take(page, name)


if __name__ == "__main__":
    main()
