"""Take the screenshots of the page: `python -m docs.take_screenshots`, from the top folder."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    PHONE,
    drag,
    on_screen,
    press,
    running_chromium,
    swipe,
    verdict,
    visit,
)
from tests.support.server import running_server

FOLDER = Path(__file__).with_name("pictures")
BEHIND_THE_ISLE = (27.5, 18.4), (27, 17)


def take(page, name: str, word: str) -> None:
    expect(verdict(page)).to_have_text(word)
    # The last thing to arrive is whether it is a close call.
    press(page, "Why")
    expect(page.get_by_role("region", name="Why")).to_contain_text("close call")
    press(page, "Why")
    page.wait_for_timeout(1000)  # The glow of a tap fades.
    page.screenshot(path=FOLDER / name)


def main() -> None:
    expect.set_options(timeout=60_000)
    with running_server() as server, running_chromium() as browser:
        page = browser.new_page(**DESKTOP)
        visit(page, server.url)
        drag(page, *BEHIND_THE_ISLE)
        take(page, "browser.png", "Partial")

        phone = browser.new_page(**PHONE)
        visit(phone, server.url)
        swipe(phone, on_screen(phone, *BEHIND_THE_ISLE))
        take(phone, "browser-phone.png", "Partial")


if __name__ == "__main__":
    main()
