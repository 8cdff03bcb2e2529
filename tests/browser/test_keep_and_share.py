"""Files, reloads, links, pictures and cases."""

import base64
import io
import json
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect
from ruamel.yaml import YAML
from support.browser import (
    choose_file,
    download,
    drag,
    drop_file,
    pick,
    press,
    saved_model,
    saved_table,
    settle,
    type_into,
    verdict,
    visit,
)
from support.browser_tables import broadside, corridor, open_ground

from tablejudge.questions.cases import read_cases, run_case

EVERY_FIELD = """\
# Friday's game
format: 1
title: Every field
rules: netepic
options: {zone_from: centre, zone_radius: 4}
units: cm
size: [120, 90]
wind: 0
terrain:
  - id: yard
    polygon: [[10, 10], [40, 10], [40, 40], [10, 40]]
    holes: [[[20, 20], [30, 20], [30, 30]]]
    blocks_sight: false
  - {id: silo, kind: building, circle: {at: [80, 70], diameter: 6}, blocks_movement: true}
  - {id: fence, line: [[50, 80], [60, 80]]}
models:
  - {id: scout, side: 'no', base: {diameter: 2}, at: [60, 30], facing: -30, class: cavalry,
     move: 15, zone: 5, orders: charge, unit: eyes, pinned: false, moving: true, moved: true}
  - {id: 蛮族, side: orks, base: stand, at: [90, 30]}
"""
STRICT_PACK = b"extends: armada\ntitle: Strict arcs\noptions: {half_in_arc: partial}\n"


def read_yaml(text):
    return YAML(typ="safe").load(text)


def test_a_file_opened_and_saved_loses_no_field_or_comment(lay):
    page = lay(broadside())
    press(page, "Table")
    choose_file(page, "Open a file", "friday.yaml", EVERY_FIELD.encode("utf-16"))
    expect(page.get_by_text("Opened friday.yaml.")).to_be_visible()
    press(page, "Models")
    drag(page, (90, 30), (95, 30))
    name, saved = download(page, "Table", "Save the table")
    wanted = read_yaml(EVERY_FIELD)
    wanted["models"][1]["at"] = [95, 30]
    assert name == "friday.yaml"
    assert read_yaml(saved) == wanted
    assert b"# Friday's game" in saved


def test_a_reload_and_a_link_keep_the_position_and_the_question(lay, new_page):
    page = lay(broadside())
    drag(page, (500, 300), (500, 365))
    press(page, "Swap shooter and target")
    table = saved_table(page)
    page.reload()
    expect(page.get_by_role("combobox", name="Shooter")).to_have_value("sloop")
    assert saved_table(page) == table
    press(page, "Table", "Share a link")
    link = page.get_by_role("textbox", name="Link").input_value()
    press(page, "Close", "Undo")
    assert saved_model(page, "sloop")["at"] == [500, 300]

    friend = new_page(link)
    expect(verdict(friend)).to_have_text("Partial")
    expect(friend.get_by_role("combobox", name="Shooter")).to_have_value("sloop")
    assert saved_table(friend) == table
    assert "#" not in friend.url

    own = saved_table(page)
    visit(page, link)
    expect(page.get_by_text("Undo brings back the table that you had.")).to_be_visible()
    press(page, "Undo")
    expect(page.locator("#notice")).to_be_empty()
    assert saved_table(page) == own

    visit(friend, link[:-30])
    expect(friend.get_by_role("alert")).to_contain_text("This link is damaged")
    assert saved_table(friend) == table


def test_a_ruling_is_exported_as_pictures_and_as_a_case_that_holds(lay, tmp_path):
    page = lay(broadside(target_y=365))
    settle(page)
    _, drawing = download(page, "Table", "Export SVG")
    assert "Partial" in "".join(ElementTree.fromstring(drawing).itertext())
    name, picture = download(page, "Table", "Export PNG")
    assert (name, Image.open(io.BytesIO(picture)).format) == ("table.png", "PNG")

    press(page, "Table", "Save as a case")
    type_into(page, "Name", "a fifth in the arc")
    name, text = download(page, "Save the case")
    [case] = read_yaml(text)["cases"]
    assert (case["name"], case["expect"]["visibility"]) == ("a fifth in the arc", "partial")
    (tmp_path / name).write_bytes(text)
    assert run_case(read_cases(tmp_path / name)[0]).holds

    lay(open_ground())
    drop_file(page, name, text)
    expect(page.get_by_text("Case 1 of 1: a fifth in the arc")).to_be_visible()
    expect(verdict(page)).to_have_text("Partial")


@pytest.mark.parametrize(
    ("table", "question", "word"),
    [
        (
            broadside(),
            {"ask": "cover", "model": "sloop", "step": 150, "hidden_from": "sight"},
            "Fully seen",
        ),
        (corridor(), {"ask": "breakthrough", "model": "runner", "to": [80, 250]}, "A way through"),
        (open_ground(), {"ask": "route", "model": "ork", "target": "marine"}, "Legal"),
        (open_ground(), {"ask": "barrage", "side": "orks", "at": [500, 50]}, "0 caught"),
    ],
    ids=["cover", "breakthrough", "route", "barrage"],
)
def test_a_case_opens_on_its_own_question(laptop, table, question, word):
    case = {
        "name": "mine",
        "why": "So.",
        "table": table,
        "question": question,
        "expect": {"warnings": []},
    }
    drop_file(laptop, "case.json", json.dumps({"cases": [case]}).encode())
    expect(verdict(laptop)).to_have_text(word)
    if question["ask"] == "cover":
        _, text = download(laptop, "Table", "Save as a case", "Save the case")
        assert read_yaml(text)["cases"][0]["question"] == question | {"step": "150 mm"}


def test_an_insecure_page_saves_under_an_ending_that_chrome_lets_through(lay):
    page = lay(broadside())
    page.evaluate("Object.defineProperty(window, 'isSecureContext', {value: false})")
    name, text = download(page, "Table", "Save the table")
    drop_file(page, name, text)
    expect(page.get_by_text("Opened table.yaml.txt.")).to_be_visible()
    assert download(page, "Table", "Save the table") == ("table.yaml.txt", text)
    download(page, "Table", "Export SVG")
    expect(page.get_by_text("choose Keep")).to_be_visible()
    page.evaluate("Object.defineProperty(window, 'isSecureContext', {value: true})")


def test_a_pack_file_becomes_the_tables_rules(lay, expected_errors):
    page = lay(broadside(target_y=350))
    press(page, "Rules")
    choose_file(page, "Load a pack file", "strict.yaml", STRICT_PACK)
    expect(verdict(page)).to_have_text("Partial")
    assert saved_table(page)["rules"]["options"] == {"half_in_arc": "partial"}

    expected_errors.append("status of 4")
    naming_it = broadside(target_y=250, rules="night.yaml")
    drop_file(page, "club.json", json.dumps(naming_it).encode())
    choose_file(page, "Choose the pack file", "night.yaml", b"extends: strict.yaml")
    expect(page.get_by_text("night.yaml takes its rules from the file")).to_be_visible()
    choose_file(page, "Choose the pack file", "strict.yaml", STRICT_PACK)
    expect(page.get_by_text("Opened club.json.")).to_be_visible()
    expect(verdict(page)).to_have_text("Partial")


def test_a_dropped_map_and_spreadsheet_say_what_was_skipped(lay):
    page = lay(broadside())
    picture = io.BytesIO()
    Image.new("RGB", (100, 80), "green").save(picture, "PNG")
    wall, speck = [{"x": 1, "y": 1}, {"x": 4, "y": 1}], [{"x": 2, "y": 2}] * 2
    cellar = {
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": 10, "y": 8},
            "pixels_per_grid": 10,
        },
        "line_of_sight": [wall, speck],
        "image": base64.b64encode(picture.getvalue()).decode(),
    }
    drop_file(page, "cellar.dd2vtt", json.dumps(cellar).encode())
    type_into(page, "Size of a square", "wide")
    expect(page.locator("input:invalid")).to_have_value("wide")
    type_into(page, "Size of a square", "3 cm", then=None)
    press(page, "Open the map")
    skipped = page.locator("#notice").get_by_role("listitem")
    expect(skipped).to_contain_text(["Segments of no length skipped: 1."])
    table = saved_table(page)
    assert table["size"] == [300, 240]
    assert [piece["line"] for piece in table["terrain"]] == [[[30, 210], [120, 210]]]

    sheet = "id;side;base;x;y;paint\nsloop;red;small;100,5;60;teal\n"
    drop_file(page, "fleet.csv", sheet.encode())
    expect(page.get_by_text("Added 1 model from fleet.csv.")).to_be_visible()
    expect(skipped).to_contain_text(["paint"])
    assert saved_model(page, "sloop")["at"] == [100.5, 60]

    page.reload()
    underlay = page.get_by_role("img", name="The picture under the table")
    expect(underlay).to_have_attribute("width", "300")
    decoded = "async (node) => { await node.decode(); return node.getBBox().height; }"
    assert underlay.evaluate(decoded) == 240


def test_names_stay_text_and_a_bad_file_changes_nothing(lay, expected_errors):
    name = '<img src=x id="made"> & </text>'
    table = broadside(title=name)
    table["models"][1] |= {"id": name, "side": name}
    page = lay(table)
    press(page, "Why")
    expect(page.get_by_role("region", name="Why")).to_contain_text(name)
    press(page, "Why")
    press(page, "Targets")
    expect(page.get_by_role("list", name="Targets")).to_contain_text(name)
    expect(page.get_by_role("banner")).to_contain_text(name)
    expect(page.locator("#made")).to_have_count(0)

    expected_errors.append("status of 4")
    before = saved_table(page)
    drop_file(page, "typo.yaml", b"rules: armada\nsize: [100, wide]\n")
    expect(page.get_by_role("alert")).to_contain_text("typo.yaml")
    assert saved_table(page) == before
    press(page, "Measure")
    expect(page.get_by_role("alert")).to_be_hidden()

    press(page, "Rules")
    pick(page, "Rule pack", "netepic")
    expect(page.get_by_role("alert")).to_contain_text("Model “galleon”: ")
    press(page, "Close")
    expect(page.get_by_role("alert")).to_be_hidden()
