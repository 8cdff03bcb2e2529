"""The figures that the page is held to on a phone: sizes, gestures and accessibility."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import (
    PHONE,
    choose_entry,
    drop_file,
    hit,
    middle_of,
    on_screen,
    open_table,
    pick,
    press,
    saved_game,
    saved_question,
    saved_table,
    settle,
    swipe,
    tap_at,
    tap_piece,
    verdict,
)
from support.browser_tables import broadside, stand
from support.photographs import FLEET, ISLE
from support.tracing import Tracer

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SCREEN = PHONE["viewport"]
NARROW = {"width": 320, "height": 568}
#: Each name has 40 of the widest letters, and no place to break.
OURS, THEIRS, FRIEND, UNIT, SIDE, ISLAND = (letter + "W" * 39 for letter in "ABCDEF")

FAULTS = """() => {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const all = (selector) => [...root.querySelectorAll(selector)].filter((n) => n.checkVisibility());
  const faults = [];
  const note = (node, fault) => faults.push(`${node.ariaLabel ?? node.textContent} ${fault}`);
  for (const control of all("button, input, select, summary, a[href]")) {
    const target = control.type === "checkbox" ? control.labels[0] : control;
    const { width, height, left, right } = target.getBoundingClientRect();
    if (Math.min(width, height) < 43.99) note(target, `is ${width} by ${height}`);
    if (left < 0 || right > innerWidth + 0.01) note(target, "runs off the side");
  }
  for (const main of all(".primary")) {
    const { left, right, top, bottom } = main.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [[left + 1, y], [right - 1, y], [x, top + 1], [x, bottom - 1]];
    if (!edges.every((at) => main.contains(document.elementFromPoint(...at))))
      note(main, "is partly out of sight");
    if (main.scrollWidth > main.clientWidth || main.scrollHeight > main.clientHeight)
      note(main, "is cut short");
  }
  return faults;
}"""
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""
COUNT_GESTURES = """() => {
  window.gestures = 0;
  addEventListener("pointerdown", () => gestures++, true);
  // To reach a control that was out of sight, a player would have had to scroll.
  addEventListener("scrollend", ({ target }) => target.scrollTop && gestures++, true);
}"""


def long(value):
    return pytest.param(value, marks=pytest.mark.long)


def long_named_ships():
    table = broadside(title=SIDE, wind=0)
    table["terrain"] = [
        {"id": ISLAND, "kind": "island", "circle": {"at": [350, 520], "diameter": 90}}
    ]
    for model, id in zip(table["models"], (OURS, THEIRS), strict=True):
        model |= {"id": id, "move": 40, "weapons": {"right": ["heavy", "light"]}}
    table["models"][0]["side"] = SIDE
    return table


def long_named_stands():
    ours = {"unit": UNIT, "move": 100}
    models = [stand(OURS, SIDE, 200, 200, **ours), stand(FRIEND, SIDE, 200, 240, **ours)]
    models.append(stand(THEIRS, "red", 330, 200, move=100))
    return {"rules": "netepic", "size": [600, 400], "models": models}


def with_its_sheet(page, name):
    yield name
    press(page, "Reasons and controls")
    yield f"{name}, pulled up"
    press(page, "Reasons and controls")


def in_a_dialog(page, *buttons):
    press(page, *buttons)
    expect(page.get_by_role("dialog")).to_be_visible()
    yield buttons[-1]
    press(page, "Close")


def planning(page, *titles):
    for title in titles:
        press(page, "Plan")
        choose_entry(page, title)
        yield from with_its_sheet(page, title)


def take_up(page, id):
    page.locator("#board").press("Escape")
    page.locator("#board").press("Escape")
    press(page, "Show the whole table")
    tap_piece(page, id)


def ships(page):
    open_table(page, long_named_ships())
    yield from with_its_sheet(page, "A shot")
    take_up(page, OURS)
    yield "A ship"
    for verb in ("Shoot", "Measure", "Sail"):
        press(page, verb)
        yield from with_its_sheet(page, verb)
    press(page, "Make the move")
    yield "After a move"
    yield from in_a_dialog(page, "Plan")
    yield from planning(page, "View", "Cover")
    hit(page.locator("#turn"))
    yield "The turn"
    press(page, "Next turn")
    yield "A new turn"
    press(page, "Replay")
    yield from with_its_sheet(page, "Replay")
    press(page, "Back to the game")
    for id in (ISLAND, OURS):
        take_up(page, id)
        press(page, "Edit")
        yield "Edit"
        press(page, "Reasons and controls")


def stands(page):
    open_table(page, long_named_stands())
    take_up(page, OURS)
    press(page, "Move")
    yield from with_its_sheet(page, "Reach")
    yield from in_a_dialog(page, "Orders")
    tap_at(page, (230, 150))
    yield from with_its_sheet(page, "A legal move")
    tap_at(page, (480, 100))
    yield "A move that is too long"
    press(page, "Cancel", "Orders", "First fire")
    tap_piece(page, THEIRS)
    yield "A charge on the wrong orders"
    press(page, "Change to Charge")
    yield from with_its_sheet(page, "A charge")
    take_up(page, OURS)
    yield from planning(page, "Screen", "Breakthrough", "Coherency", "Barrage")
    take_up(page, OURS)
    press(page, "Whole unit", "Move")
    tap_at(page, (230, 150))
    yield "A unit's move"
    press(page, "Shoot")
    yield from with_its_sheet(page, "A unit's shots")
    press(page, "Measure")
    tap_piece(page, THEIRS)
    yield from with_its_sheet(page, "A distance")
    press(page, "Does it fit?")
    yield from with_its_sheet(page, "A gap")
    press(page, "Menu", "Add pieces")
    for sort in ("Model", "Unit", "Army", "Terrain", "Draw"):
        press(page, sort)
        yield from with_its_sheet(page, f"Add: {sort}")
    tap_at(page, (100, 100))
    yield "Half-drawn terrain"
    press(page, "Cancel")


def dialogs(page):
    open_table(page, long_named_stands() | {"title": SIDE})
    open_table(page, long_named_ships())
    yield from in_a_dialog(page, "Menu")
    for name in ("Rules", "Mat, wind and units", "New table", "Examples", "Share"):
        yield from in_a_dialog(page, "Menu", name)
    yield from in_a_dialog(page, "Menu", "Share", "A case")
    for title, heading in (("Link", "Share a link"), ("QR code", "QR code")):
        press(page, "Menu", "Share")
        choose_entry(page, title)
        expect(page.get_by_role("dialog", name=heading)).to_be_visible()
        yield title
        press(page, "Close")
    press(page, "Menu", "My games")
    expect(page.get_by_role("dialog", name="My games")).to_be_visible()
    yield "My games"
    hit(page.get_by_role("button", name="Delete", disabled=False).first)
    yield "Deleting a game"
    press(page, "Close")
    for file in (f"{SIDE}.uvtt", f"{SIDE}.yaml"):
        drop_file(page, file, b"rules: club.yaml")
        expect(page.get_by_role("dialog")).to_be_visible()
        yield file
        press(page, "Close")
    drop_file(page, f"{SIDE}.yaml", b"size: wide")
    expect(page.get_by_role("alert")).to_be_visible()
    yield "A refusal"
    press(page, "Menu", "Help and lessons")
    yield "Help"
    choose_entry(page, "1. Hidden by an island")
    expect(page.get_by_role("dialog")).to_be_hidden()
    yield "A lesson"


def photo(page):
    tracer = Tracer(page).lay()
    press(page, "From a photo")
    yield "What is in dispute"
    press(page, "Close")
    tracer.load()
    yield "The swipe"
    tracer.swipe(FLEET[0])
    tracer.tap(*map(FLEET[0].corner, FLEET[0].shown))
    yield "The size"
    press(page, "Measure it…")
    yield "Measuring a base"
    tracer.measure(125, 30)
    tracer.mark_ship(FLEET[1])
    yield "What lies between"
    press(page, "Add a ruler", "Mat")
    yield "A ruler"
    press(page, "No ruler")
    tracer.tap(*ISLE)
    tracer.settle()
    yield "An island"
    press(page, "Verdict")
    tracer.traced()
    yield from with_its_sheet(page, "A ruling from a photo")


@pytest.fixture(params=[ships, *map(long, (stands, dialogs, photo))])
def screens(request, expected_errors):
    """It leads a page from screen to screen, and names each when it has come to rest."""
    expected_errors.append("status of 422")

    def tour(page):
        for name in request.param(page):
            settle(page)
            yield name

    return tour


@pytest.mark.parametrize("size", [long(SCREEN), NARROW], ids=["390", "320"])
def test_controls_are_44_px_and_the_main_button_is_in_sight(new_page, screens, size):
    page = new_page(device=PHONE | {"viewport": size})
    faults = [(name, page.evaluate(FAULTS)) for name in screens(page)]
    assert [(name, found) for name, found in faults if found] == []


@pytest.mark.long
def test_axe_finds_nothing_serious_in_either_theme(new_page, screens):
    assert AXE.exists(), "run `npm ci` first"
    page = new_page(device=PHONE)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    faults, papers = [], set()
    for name in screens(page):
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            faults += [(name, theme, fault) for fault in page.evaluate(SERIOUS)]
            papers.add(page.locator("#panel").evaluate("n => getComputedStyle(n).backgroundColor"))
    assert faults == []
    assert len(papers) == 2


def counted(page):
    """It gives the number of gestures since it was last called."""
    settle(page)
    return page.evaluate("() => [gestures, (gestures = 0)][0]")


def choose(page, label, value):
    pick(page, label, value)
    # The test chooses by keys in the browser's own list, where a player taps once more.
    page.evaluate("gestures++")


def place(page, *points):
    for point in points:
        settle(page)
        tap_at(page, point)
    settle(page)


def new_table(page):
    press(page, "Menu")
    counted(page)
    press(page, "New table", "Lay the table")
    expect(verdict(page)).to_have_text("Add a ship")


def add_terrain_and_start(page):
    press(page, "Terrain")
    place(page, (16, 18))
    choose(page, "Kind", "fog")
    place(page, (32, 18))
    press(page, "Start playing")
    table = saved_table(page)
    assert [model["side"] for model in table["models"]] == ["blue"] * 3 + ["red"] * 3
    assert [model.get("facing", 0) for model in table["models"]] == [0] * 3 + [180] * 3
    assert [piece["kind"] for piece in table["terrain"]] == ["island", "fog"]


def test_setting_up_and_playing_take_few_gestures(new_page):
    page = new_page(device=PHONE)
    page.evaluate(COUNT_GESTURES)
    new_table(page)
    place(page, (14, 5), (24, 5), (34, 5))
    choose(page, "Side", "red")
    place(page, (14, 31), (24, 31), (34, 31))
    add_terrain_and_start(page)
    assert counted(page) <= 25

    press(page, "Add", "Details", "Keep the blue fleet", "Keep the red fleet")
    new_table(page)
    press(page, "Fleet")
    place(page, (24, 5), (24, 31))
    add_terrain_and_start(page)
    assert counted(page) <= 12

    tap_piece(page, "blue-1", "red-1")
    assert counted(page) == 2
    assert saved_question(page) == {"ask": "sight", "model": "blue-1", "target": "red-1"}
    expect(verdict(page)).to_have_text(re.compile("Full|Partial|Blocked|No shot|Out of"))
    board = page.locator("#board").bounding_box()
    share = board["width"] * board["height"] / (SCREEN["width"] * SCREEN["height"])
    assert share >= 0.6

    swipe(page, (middle_of(page, "blue-2"), *on_screen(page, (24, 13))))
    press(page, "Make the move")
    assert counted(page) == 2
    assert saved_game(page)["actions"][-1]["do"] == "sail"
