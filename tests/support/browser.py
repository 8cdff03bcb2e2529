"""Drive the page in Chromium as a player would. Points are in the table's units."""

import json
import math
import shutil
import time
from contextlib import contextmanager
from pathlib import Path
from weakref import WeakKeyDictionary

from playwright.sync_api import Page, expect, sync_playwright

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}

#: On the offline site, the page's modules lie in a folder named for the version.
_STORE = """new URL("state/store.js", document.querySelector("script[src$='main.js']").src)"""
SAVED_TABLE = f"import({_STORE}).then(({{ state }}) => state.table)"
DROP_FILE = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.getElementById("board").dispatchEvent(drop);
}"""

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
#: Chromium builds its address bar as web pages for every new window, even unseen, which costs more
#: than loading ours. This list replaces Playwright's own, so the second line repeats part of that.
_UNUSED_FEATURES = (
    "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton,"
    "DialMediaRouteProvider,HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,Translate,"
    "AutofillServerCommunication,BackForwardCache,SpareRendererForSitePerProcess"
)

_last_presses = WeakKeyDictionary()


def find_chromium():
    return next(filter(None, map(shutil.which, _NAMES)), None)


def launch_options(*flags):
    usual = ["--disable-gpu", "--disable-quic", f"--disable-features={_UNUSED_FEATURES}"]
    return {"executable_path": find_chromium(), "args": [*usual, *flags]}


@contextmanager
def running_chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        try:
            yield browser
        finally:
            browser.close()


def visit(page, url):
    page.goto(url)
    expect(page.get_by_role("button", name="Menu", exact=True)).to_be_visible()


def verdict(page):
    """The large word, as a locator."""
    return page.get_by_role("status", name="Verdict").get_by_role("heading")


def settle(page):
    """Wait until the verdict is about the table as it now stands."""
    expect(page.locator("#verdict")).to_have_attribute("aria-busy", "false")


def saved_table(page):
    """The table as the page holds it, and would save it."""
    return page.evaluate(SAVED_TABLE)


def saved_game(page):
    """The page's record: its `start` and its `actions`."""
    return page.evaluate(f"import({_STORE}).then(({{ state }}) => state.game)")


def saved_model(page, id):
    return next(model for model in saved_table(page)["models"] if model["id"] == id)


def saved_question(page):
    return page.evaluate(f"import({_STORE}).then(({{ state }}) => state.question)")


def comes_to(read, wanted):
    """Wait for what the page holds, since the referee first has to read what was typed."""
    deadline = time.monotonic() + 20
    while read() != wanted and time.monotonic() < deadline:
        time.sleep(0.02)
    assert read() == wanted


def card(page):
    """The whole verdict bar, as a locator."""
    return page.get_by_role("status", name="Verdict")


def plan(page, question):
    press(page, "Plan")
    choose_entry(page, question)


def next_turn(page):
    hit(page.locator("#turn"))
    press(page, "Next turn")
    expect(page.locator("#notice")).to_contain_text("begins.")


def take_aim(page, pixel):
    """Wait, as a person would, until a press in this place is not half of a double tap."""
    place, when = _last_presses.get(page, (pixel, -math.inf))
    if math.dist(place, pixel) < 25:
        time.sleep(max(0.0, when + 0.4 - time.monotonic()))


@contextmanager
def pressing(page, pixel):
    take_aim(page, pixel)
    yield
    _last_presses[page] = pixel, time.monotonic()


def hit(control):
    """Tap it on a touch screen, and click it on any other."""
    control.wait_for()
    # This is one step, so that a redraw cannot take the control away half way through it.
    middle = control.evaluate(
        """(control) => {
          control.scrollIntoViewIfNeeded();
          const { x, y, width, height } = control.getBoundingClientRect();
          return [x + width / 2, y + height / 2];
        }"""
    )
    with pressing(control.page, middle):
        _hit(control)


def _hit(control):
    if control.page.evaluate("navigator.maxTouchPoints"):
        control.tap()
    else:
        control.click()


def press(page, *names):
    """Press the buttons with these names, in turn."""
    for name in names:
        # While a dialog is open, nothing behind it can be pressed.
        front = page.locator("dialog[open], body:not(:has(dialog[open]))")
        hit(
            (front if isinstance(page, Page) else page).get_by_role("button", name=name, exact=True)
        )


def choose_entry(page, title):
    """Press the wide button in a list that starts with these words."""
    hit(page.locator("button.entry").filter(has=page.get_by_text(title, exact=True)).first)


def type_into(page, label, text, then="Enter"):
    """Press a field and type over what it holds. `then=None` leaves the cursor in it."""
    field = page.get_by_label(label, exact=True)
    hit(field)
    expect(field).to_be_focused()
    keyboard = field.page.keyboard
    keyboard.press("ControlOrMeta+a")
    if text == "":
        keyboard.press("Backspace")
    keyboard.type(str(text))
    if then:
        keyboard.press(then)


def pick(page, label, value):
    """Press a drop-down open and go to an option, named by its value or its words."""
    menu = page.get_by_role("combobox", name=label, exact=True)
    hit(menu)
    expect(menu.and_(menu.page.locator(":open"))).to_be_visible()
    options = menu.evaluate("menu => [...menu.options].map(one => [one.value, one.label])")
    place = [value in names for names in options].index(True)
    # The open list is the browser's own window, which only keys can reach.
    for key in ["Home", *["ArrowDown"] * place, "Enter"]:
        menu.page.keyboard.press(key)


def choose_file(page, button, name, content):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def drop_file(page, name, content):
    page.evaluate(DROP_FILE, [name, list(content)])


def open_table(page, table):
    """Open a table given as plain data, and show the whole of it."""
    drop_file(page, "table.yaml", json.dumps(table).encode())
    expect(page.get_by_text("Opened table.yaml.")).to_be_visible()
    press(page, "Show the whole table")


def open_example(page, title):
    press(page, "Menu", "Examples")
    hit(page.get_by_role("button", name=title))
    expect(page.get_by_role("dialog")).to_be_hidden()


def download(page, *buttons):
    """The file that pressing these buttons saves, as its name and its bytes."""
    with page.expect_download() as saving:
        press(page, *buttons)
    return saving.value.suggested_filename, Path(saving.value.path()).read_bytes()


def let_it_draw(page):
    """The board follows a sheet that opens or shuts two frames later. An eye would wait too."""
    page.evaluate(
        """() => new Promise((drawn) =>
          requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(drawn))))"""
    )


def on_screen(page, *points):
    """Where points of the table are on the screen, going by the mat as it is drawn."""
    let_it_draw(page)
    width, height = saved_table(page)["size"]
    mat = page.get_by_role("img", name="The table", exact=True).evaluate(
        "mat => { const box = mat.getBBox(), to = mat.getScreenCTM();"
        " return [to.e, to.f, to.a * box.width, to.d * box.height]; }"
    )
    return [(mat[0] + mat[2] * x / width, mat[1] + mat[3] * y / height) for x, y in points]


def middle_of(page, name):
    """The middle of a piece or a handle, on the screen."""
    let_it_draw(page)
    box = page.get_by_role("img", name=name, exact=True).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click_at(page, *points):
    for pixel in on_screen(page, *points):
        with pressing(page, pixel):
            page.mouse.click(*pixel)


def tap_at(page, *points):
    for pixel in on_screen(page, *points):
        with pressing(page, pixel):
            page.touchscreen.tap(*pixel)


def tap_piece(page, *ids):
    for id in ids:
        pixel = middle_of(page, id)
        with pressing(page, pixel):
            is_phone = page.evaluate("navigator.maxTouchPoints")
            (page.touchscreen.tap if is_phone else page.mouse.click)(*pixel)


def drag(page, start, end, *, release=True):
    drag_pixels(page, *on_screen(page, start, end), release=release)


def drag_pixels(page, start, end, *, release=True):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    if release:
        page.mouse.up()


def swipe(page, *fingers, held=0):
    """Real touches: each finger is where it comes down and where it lifts, in pixels."""
    device = page.context.new_cdp_session(page)
    for kind, share in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)]:
        touches = [
            {"id": number, "x": x + share * (to_x - x), "y": y + share * (to_y - y)}
            for number, ((x, y), (to_x, to_y)) in enumerate(fingers)
        ]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        time.sleep(held * (share == 0))
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    device.detach()
