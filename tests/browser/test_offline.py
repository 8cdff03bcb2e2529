"""The built site with no network, a broken one, and a new version on the host."""

import re
import shutil
from collections import Counter
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from support.browser import (
    PHONE,
    download,
    hit,
    launch_options,
    on_screen,
    open_table,
    press,
    saved_model,
    settle,
    swipe,
    tap_at,
    tap_piece,
    verdict,
    visit,
)
from support.browser_games import share, shared_file
from support.browser_tables import broadside, open_ground
from support.site import SUB_PATH, built_site, hosting, version_of

from tablejudge.site.archives import chosen, read_folder
from tablejudge.site.building import laid_out, write_site

pytestmark = pytest.mark.long

#: Starting Pyodide takes seconds, and more beside other tests.
SLOW = {"timeout": 180_000}
KEPT_SIZES = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  const entry = async ({ url }) =>
    [new URL(url).pathname, (await (await cache.match(url)).blob()).size];
  return Object.fromEntries(await Promise.all((await cache.keys()).map(entry)));
}"""


@pytest.fixture(scope="module")
def built(browser, tmp_path_factory):
    return built_site(tmp_path_factory)


@contextmanager
def profile(browser, folder):
    """A phone with a cache on disk. A private window's is too small for the runtime."""
    with browser.browser_type.launch_persistent_context(
        folder, **launch_options(), **PHONE, reduced_motion="reduce"
    ) as context:
        errors = []
        context.on("weberror", lambda error: errors.append(error.error.message))
        yield context
        assert [
            error for error in errors if not re.search("Failed to fetch|network error", error)
        ] == []


def opened(context, url):
    page = context.new_page()
    visit(page, url)
    return page


def says(page, words):
    expect(page.locator("#offline")).to_contain_text(words, **SLOW)


def regain_signal(context):
    context.set_offline(True)
    context.set_offline(False)


def running_version(page):
    return page.locator("script[src$='main.js']").get_attribute("src").partition("/")[0]


def kept_versions(page):
    """Each cache, as its site's path and its version."""
    names = page.evaluate("caches.keys()")
    return {tuple(name.split(page.evaluate("location.origin"))[1].split()) for name in names}


def wait_until(page, holds):
    for _ in range(1800):
        if holds():
            return
        page.wait_for_timeout(100)
    pytest.fail("it never came true")


def use_every_tool(page, id):
    def assert_rules():
        expect(page.locator("#verdict")).to_have_attribute("aria-busy", "false", **SLOW)
        expect(verdict(page)).not_to_have_text("No ruling")
        expect(page.get_by_role("alert")).to_be_hidden()

    def tap_the_ground():
        assert_rules()
        press(page, "Show the whole table")
        tap_at(page, (300, 330))
        assert_rules()
        for _ in range(2):
            page.locator("#board").press("Escape")
        tap_piece(page, id)

    tap_piece(page, id)
    press(page, "Plan")
    plans = page.locator("dialog button.entry").count()
    press(page, "Close")
    for number in range(plans):
        press(page, "Plan")
        hit(page.locator("dialog button.entry").nth(number))
        tap_the_ground()
    for verb in ("Shoot", re.compile("^(Sail|Move)$"), "Measure"):
        hit(page.locator("#verbs").get_by_role("button", name=verb))
        tap_the_ground()


def publish(built, folder, changes):
    """The site with some files of its version's folder changed. Returns the new version."""
    inside = read_folder(built / version_of(built)) | changes
    beside = chosen(read_folder(built), ["*.png", "*.webmanifest", "licences/*"])
    write_site(folder, laid_out(inside, beside))
    return version_of(folder)


def test_a_first_visit_that_is_cut_off_twice_still_ends_ready_for_offline_use(
    browser, built, tmp_path
):
    with hosting(built) as host, profile(browser, tmp_path) as phone:
        phone.add_init_script(
            "if (isSecureContext) navigator.storage.persist = () => (self.asked = true)"
        )
        host.cut_off = ("core.bin", "pictures.bin")
        page = opened(phone, host.url)
        expect(page.get_by_role("alert")).to_contain_text("could not be fetched", **SLOW)
        assert not [path for path in host.requests if path.endswith(("sw.js", "files.bin"))]

        host.cut_off = ("pictures.bin",)
        expect(page.get_by_role("alert")).to_be_hidden(**SLOW)
        wait_until(page, lambda: any(path.endswith("pictures.bin") for path in host.requests))
        wait_until(
            page,
            lambda: page.evaluate(
                "async () => !(await navigator.serviceWorker.getRegistration())?.installing"
            ),
        )
        expect(page.locator("#offline")).to_be_empty()

        arrived = page.evaluate(KEPT_SIZES)
        phone.new_cdp_session(page).send("Network.clearBrowserCache")
        host.cut_off, host.requests = (), []
        regain_signal(phone)
        says(page, "Ready for offline use.")
        assert page.evaluate("self.asked")
        assert arrived and set(arrived).isdisjoint(host.requests)
        devtools = phone.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        kept, folder = page.evaluate(KEPT_SIZES), version_of(built)
        for name, content in read_folder(built / folder).items():
            if name != "index.html":
                assert kept[f"{SUB_PATH}{folder}/{name}"] == len(content), name


def test_an_update_is_offered_to_each_tab_keeps_the_game_and_works_offline(
    browser, built, tmp_path
):
    folder, first = shutil.copytree(built, tmp_path / "site"), version_of(built)
    with hosting(folder) as host, profile(browser, tmp_path / "profile") as phone:
        page = opened(phone, host.url)
        says(page, "Ready for offline use.")
        fetched = Counter(path for path in host.requests if "/runtime/" in path)
        assert set(fetched.values()) == {1}
        open_table(page, broadside())
        press(page, "Placing by hand")
        swipe(page, on_screen(page, (525, 300), (525, 365)))
        expect(verdict(page)).to_contain_text("Partial")
        settle(page)
        sloop = saved_model(page, "sloop")
        neighbour = f"tablejudge {host.url}juniors/ {first}"
        page.evaluate("name => caches.open(name)", neighbour)

        change = (built / first / "style/frame.css").read_bytes() + b"h1 { color: red }"
        second = publish(built, folder, {"style/frame.css": change})
        host.requests.clear()
        other = opened(phone, host.url + "?from=a-friend")
        says(other, "A new version is ready.")
        says(page, "A new version is ready.")
        assert running_version(other) == first
        assert {path for path in host.requests if second in path} == {
            f"{SUB_PATH}{second}/style/frame.css"
        }

        host.down = True
        phone.new_cdp_session(page).send("Network.clearBrowserCache")
        page.bring_to_front()
        with page.expect_navigation():
            press(page, "Update")
        expect(verdict(page)).to_contain_text("Partial", **SLOW)
        assert running_version(page) == second
        assert saved_model(page, "sloop") == sloop
        expect(page.locator("h1")).to_have_css("color", "rgb(255, 0, 0)")
        expect(page.locator("#offline")).to_be_empty()

        # The other tab has not needed the code for saving yet, and the host no longer has it.
        other.bring_to_front()
        phone.new_cdp_session(other).send("Network.clearBrowserCache")
        says(other, "A new version is ready.")
        press(other, "Later")
        assert running_version(other) == first
        assert b"sloop" in download(other, "Menu", "Save")[1]
        other.close()

        press(page, "Placing by hand")
        use_every_tool(page, "sloop")
        open_table(page, open_ground())
        use_every_tool(page, "ork")
        assert shared_file(page, "Picture")[1].startswith(b"\x89PNG")
        share(page, "QR code")
        expect(page.get_by_role("img", name="QR code")).to_be_visible()

        regain_signal(phone)
        left = {(SUB_PATH, second), (f"{SUB_PATH}juniors/", first)}
        wait_until(page, lambda: kept_versions(page) == left)


def test_the_served_page_registers_no_service_worker(laptop):
    settle(laptop)
    assert laptop.evaluate("navigator.serviceWorker.getRegistrations()") == []
