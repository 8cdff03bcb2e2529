"""Every control answers a real press. They are found on the page, so a new one is covered too."""

import re
from pathlib import Path

import pytest
from support.browser import DESKTOP, PHONE, drop_file, open_table
from support.browser_tables import broadside, open_ground
from support.site import needs_server

# It knows that a press is answered by counting requests.
pytestmark = [needs_server, pytest.mark.long]

FINDER = Path(__file__).with_name("every_control.js").read_text()
ARMADAS_WORDS = re.compile(r"\b(ships?|broadsides?|weapon positions?)\b", re.IGNORECASE)


def press_all(page, finder, press, depth=0):
    """Press each control on show, and each that it brings up. Gives their names."""
    names, restore = [], False
    while found := finder.evaluate("(finder, asked) => finder.next(...asked)", [depth, restore]):
        name, kind, x, y = found
        press(x, y)
        assert finder.evaluate("finder => finder.answered()"), name
        names.append(name)
        if kind == "select-one":
            page.keyboard.press("Escape")
        restore = kind not in ("text", "select-one", "file")
        if restore:
            names += press_all(page, finder, press, depth + 1)
    return names


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
def test_every_control_of_every_dialog_and_panel_answers_a_press(new_page, expected_errors, device):
    page = new_page(device=device)
    page.on("filechooser", lambda _: None)
    expected_errors.append("status of 422")
    press = page.touchscreen.tap if device is PHONE else page.mouse.click
    finder = page.evaluate_handle(FINDER)
    stands = open_ground()
    stands["models"][0]["unit"] = "mob"
    names = []
    ships = broadside()
    ships["models"][0]["move"] = 40
    for table in (stands, ships):
        open_table(page, table)
        names += press_all(page, finder, press)
    for file, title in [("a.uvtt", "Open a map"), ("a.yaml", "This table has house rules")]:
        drop_file(page, file, b"rules: club.yaml")
        page.get_by_role("dialog", name=title).wait_for()
        names += press_all(page, finder, press)
        page.keyboard.press("Escape")

    assert {
        *("Rules: Zone radius", "Rules: Half in arc", "New table: Game", "Name and size: Title"),
        *("Save as a case: Name", "Open a map: Size of a square", "Share a link: Link"),
        *("models: Centre x", "terrain: Diameter", "units: Stands", "sight: Shooter"),
        *("Table: From a photo", "sail: Find the best shot"),
    } <= set(names)
    words = finder.evaluate("finder => finder.words")
    del words["Table"]  # It lists every game's examples.
    assert [place for place, text in words.items() if ARMADAS_WORDS.search(text)] == []
