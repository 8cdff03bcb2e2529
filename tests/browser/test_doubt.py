"""A table's doubt is the same wherever the page shows it, and is settled on the card."""

import base64
import json
import zlib

import pytest
import yaml
from playwright.sync_api import expect
from support.browser import (
    choose_entry,
    click_at,
    comes_to,
    download,
    drag,
    drop_file,
    open_table,
    press,
    saved_model,
    saved_table,
    settle,
    tap_piece,
    type_into,
    verdict,
    visit,
)
from support.browser_tables import broadside

TOO_CLOSE = "Too close to call"
SHOT = {"ask": "sight", "model": "galleon", "target": "sloop", "position": "right"}


def edge_of_arc(**sloop):
    """The arc ends at y = 350, so 52% of the sloop is in it, and 1 mm decides."""
    table = broadside(349, question=SHOT)
    table["models"][1] |= sloop
    return table


def edge_of_range():
    """No gun reaches past 22 in, which is 558.8 mm, and the sloop's side is 557 mm off."""
    table = broadside(300, question=SHOT)
    table["models"][0] |= {"at": [100, 300], "base": {"length": 100, "width": 40}}
    table["models"][1] |= {"at": [692, 300], "base": {"length": 50, "width": 30}, "error": 7}
    return table


def traced():
    """The same from straight above, a pixel a millimetre."""

    def marks(*points):
        return [[x + 100, 700 - y, 1.5, *corner] for x, y, *corner in points]

    table = edge_of_arc(marks=marks((515, 374, 0), (485, 374, 1), (485, 324, 2)))
    table["models"][0]["marks"] = marks((220, 350, 0), (180, 350, 1), (180, 250, 2))
    table["models"][0]["base"] = {"length": 100, "width": 40}
    table["models"][1]["base"] = {"length": 50, "width": 30}
    mat = marks((0, 0), (800, 0), (800, 600), (0, 600))
    return table | {"tracing": {"photo": [1000, 800], "rectangle": [800, 600], "marks": mat}}


def expect_too_close(page):
    expect(verdict(page)).to_have_text(TOO_CLOSE)
    expect(page.locator("#verdict")).to_have_class("plain")


def measure_it(page, gap):
    press(page, "Measure it")
    type_into(page, "From galleon to sloop (mm)", gap)
    expect(page.get_by_role("dialog")).to_be_hidden()


@pytest.mark.long
def test_doubt_and_question_reach_targets_pictures_and_the_saved_file(lay):
    page = lay(edge_of_arc(error=3))
    expect_too_close(page)
    assert TOO_CLOSE.encode() in download(page, "Menu", "Share", "SVG picture")[1]
    _, saved = download(page, "Menu", "Share", "Only the table")
    assert yaml.safe_load(saved)["question"] == SHOT

    tap_piece(page, "galleon")
    press(page, "Shoot")
    expect(page.get_by_role("list", name="Shots")).to_contain_text("Full?")
    expect_too_close(page)
    drop_file(page, "again.yaml", saved)
    expect(page.get_by_role("combobox", name="Weapon position")).to_have_value("right")
    expect_too_close(page)

    press(page, "Placing by hand")
    drag(page, (500, 349), (500, 300), release=False)
    expect(verdict(page)).to_have_text("Full?")
    expect(page.locator("#verdict")).to_contain_class("plain")
    page.mouse.up()
    expect(verdict(page)).to_have_text("Full")


def test_a_tape_slides_the_less_sure_piece(lay):
    page = lay(edge_of_range())
    expect_too_close(page)
    expect(page.locator(".tape")).to_be_attached()
    was = saved_model(page, "sloop")
    measure_it(page, "55 cm")
    sloop = saved_model(page, "sloop")
    expect(page.locator("#notice")).to_contain_text("do not fix the place")
    expect(verdict(page)).to_have_text("Full")
    assert sloop["at"] == pytest.approx([685, 300])
    press(page, "Undo")
    comes_to(lambda: saved_model(page, "sloop"), was)


@pytest.mark.long
def test_a_tape_refits_a_traced_table_which_edits_keep_sound(lay):
    page = lay(traced())
    expect_too_close(page)
    # The photo is not in this browser, and no tape would tell.
    expect(page.locator("#verdict")).to_contain_text("Judge it on the table.")
    press(page, "Measure")
    tap_piece(page, "sloop")
    type_into(page, "My tape (mm)", 268)
    expect(page.get_by_role("list", name="Tapes")).to_be_visible()
    table = saved_table(page)
    assert table["tracing"]["tapes"] == [{"between": ["galleon", "sloop"], "gap": 268}]
    galleon, sloop = (model["at"][0] for model in table["models"])
    assert 301 < sloop - galleon < 303.5  # The photo says 300, and the tape 303.

    press(page, "Menu", "Mat, wind and units", "cm", "Done", "Judge the shot", "Edit")
    type_into(page, "Name", "cutter")
    expect(verdict(page)).to_have_text("cutter")
    type_into(page, "Likely error (cm)", "2 mm")
    press(page, "Duplicate cutter")
    expect(verdict(page)).to_have_text("cutter-2")
    table = saved_table(page)
    assert table["tracing"]["tapes"] == [{"between": ["galleon", "cutter"], "gap": 26.8}]
    assert [(m.get("error"), "marks" in m) for m in table["models"][1:]] == [
        (0.2, True),
        (0.2, False),
    ]
    click_at(page, (20, 30))
    press(page, "Remove galleon")
    settle(page)
    assert not saved_table(page)["tracing"].get("tapes")


def test_a_first_release_link_keeps_its_photos_doubt(laptop):
    page = laptop
    shared = {"table": broadside(349), "choice": SHOT, "tool": "sight"}
    packed = zlib.compress(json.dumps(shared | {"slack": {"mm": 8, "fromPhoto": True}}).encode())
    visit(page, f"{page.url}#position={base64.urlsafe_b64encode(packed).decode().rstrip('=')}")
    expect_too_close(page)
    assert [model["error"] for model in saved_table(page)["models"]] == [4, 4]

    press(page, "Menu", "Share")
    choose_entry(page, "Link")
    link = page.get_by_label("Link", exact=True).input_value()
    press(page, "Close", "Undo")
    visit(page, link)
    expect_too_close(page)


@pytest.mark.long
def test_a_photo_that_was_saved_beside_a_table_goes_into_the_games_file(lay):
    page = lay(edge_of_arc(error=3))
    drop_file(page, "old-under-table.jpg", page.screenshot(type="jpeg", quality=1))
    expect(page.locator("#mat image")).to_be_attached()
    files = [download(page, "Menu", "Save")]
    open_table(page, broadside())
    expect(page.locator("#mat image")).not_to_be_attached()
    with page.expect_file_chooser() as chooser:
        press(page, "Menu", "Open a file")
    chooser.value.set_files([{"name": n, "mimeType": "", "buffer": data} for n, data in files])
    expect(page.locator("#mat image")).to_be_attached()
    expect_too_close(page)
