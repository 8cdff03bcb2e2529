"""Files, reloads, links, pictures and cases."""

import base64
import io
import json
from unittest.mock import ANY
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect
from ruamel.yaml import YAML
from support.browser import (
    PHONE,
    choose_file,
    click_at,
    download,
    drag,
    drop_file,
    hit,
    open_table,
    pick,
    press,
    saved_model,
    saved_table,
    settle,
    tap_piece,
    type_into,
    verdict,
    visit,
)
from support.browser_games import (
    follow,
    link_of,
    on_show,
    picture_width,
    place,
    reload,
    reopen,
    share,
    shared_file,
)
from support.browser_tables import broadside, corridor, open_ground

import tablejudge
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
#: A share sheet that notes what it is `sent`, unless one of its `refusals` is left.
SHARE_SHEET = """() => {
  Object.assign(window, { sent: [], refusals: [] });
  navigator.canShare = () => true;
  navigator.share = async ({ url, files }) => {
    if (refusals.length) throw new DOMException("", refusals.pop());
    sent.push(url ?? [files[0].name, await files[0].text()]);
  };
}"""
STRICT_PACK = b"extends: armada\ntitle: Strict arcs\noptions: {half_in_arc: partial}\n"


def read_yaml(text):
    return YAML(typ="safe").load(text)


def test_a_file_opened_and_saved_loses_no_field_or_comment(lay):
    page = lay(broadside())
    press(page, "Menu")
    choose_file(page, "Open a file", "friday.yaml", EVERY_FIELD.encode("utf-16"))
    expect(page.get_by_text("Opened friday.yaml.")).to_be_visible()
    press(page, "Show the whole table")
    place(page, (90, 30), (95, 30))
    name, saved = download(page, "Menu", "Share", "Only the table")
    wanted = read_yaml(EVERY_FIELD)
    wanted["models"][1]["at"] = [95, 30]
    assert name == "friday.yaml"
    assert read_yaml(saved) == wanted | {"question": ANY}
    assert b"# Friday's game" in saved


def test_a_reload_and_a_link_keep_the_game_and_the_question(lay, new_page):
    page = lay(broadside())
    place(page, (500, 300), (500, 365))
    press(page, "Shoot back with sloop")
    shown = on_show(page)
    assert shown["question"]["model"] == "sloop"
    reload(page)
    assert on_show(page) == shown
    link = link_of(page)
    press(page, "Undo")
    settle(page)
    assert saved_model(page, "sloop")["at"] == [500, 300]

    friend = new_page(link)
    expect(verdict(friend)).to_contain_text("Partial")
    assert on_show(friend) == shown
    assert "#" not in friend.url

    own = on_show(page)
    follow(page, link)
    expect(page.get_by_text("The game that you had is under My games.")).to_be_visible()
    press(page, "Undo")
    expect(page.locator("#notice")).to_be_empty()
    assert on_show(page) == own

    visit(friend, link[:-30])
    expect(friend.get_by_role("alert")).to_contain_text("This link is damaged")
    assert on_show(friend) == shown


def assert_comes_back(page, *, as_table=True):
    """A reload, a link and the file each give what is on show. So does the table alone."""
    shown, link, file = on_show(page), link_of(page), download(page, "Menu", "Save")
    reload(page)
    assert on_show(page) == shown
    follow(page, link)
    assert on_show(page) == shown
    reopen(page, *file)
    assert on_show(page) == shown
    if as_table:
        reopen(page, *download(page, "Menu", "Share", "Only the table"))
        assert on_show(page) == shown | {"game": ANY, "question": ANY}


def test_changing_the_rules_the_units_or_the_mat_adds_to_the_record(lay):
    page = lay(broadside(target_y=350))
    for turn in range(2, 7):
        hit(page.locator("#turn"))
        press(page, "Next turn")
        expect(page.locator("#turn")).to_contain_text(f"Turn {turn}")
    tap_piece(page, "galleon", "sloop")
    settle(page)
    hit(page.get_by_role("button", name="Play it so").first)
    expect(verdict(page)).to_contain_text("Partial")
    press(page, "Menu", "Rules")
    type_into(page, "Seen needed (%)", 40)
    press(page, "Close", "Menu", "Mat, wind and units", "cm")
    expect(page.get_by_label("Width (cm)")).to_have_value("80")
    type_into(page, "Width (cm)", 90)
    press(page, "Done")
    drop_file(page, "club.yaml", b"extends: armada\ntitle: Club rules\n")
    expect(page.get_by_text("Playing by Club rules")).to_be_visible()
    shown = on_show(page)
    assert [action["do"] for action in shown["game"]["actions"]] == ["next-turn"] * 5 + [
        "table"
    ] * 5
    press(page, "Menu", "Replay")
    expect(verdict(page)).to_have_text("Turn 6 · 10 of 10")
    assert saved_table(page) == shown["table"]
    assert b"Turn 6" in shared_file(page, "Battle report")[1]


def test_a_stand_on_first_fire_that_is_dragged_onto_an_enemy_comes_back_on_first_fire(lay):
    page = lay(open_ground())
    tap_piece(page, "ork")
    press(page, "Orders", "First fire")
    settle(page)
    drag(page, (200, 200), (300, 200))
    expect(verdict(page)).to_have_text("Illegal")
    assert_comes_back(page)
    assert saved_model(page, "ork")["orders"] == "first-fire"


def test_a_route_comes_back_with_no_new_doubt(lay):
    page = lay(open_ground())
    drag(page, (200, 200), (400, 200))
    expect(verdict(page)).to_have_text("Legal")
    assert_comes_back(page)


@pytest.mark.parametrize("from_model", [True, False], ids=["from a model", "between points"])
@pytest.mark.long
def test_a_measurement_comes_back_in_place_of_an_older_one(lay, from_model):
    page = lay(broadside(question={"ask": "measure", "model": "sloop", "to": [700, 500]}))
    click_at(page, (200, 300 if from_model else 100), (400, 300))
    assert on_show(page)["question"]["to"] == pytest.approx([400, 300], abs=3)
    # A table's file holds only a question for the referee, which measures from a piece.
    assert_comes_back(page, as_table=from_model)


def test_a_maps_picture_and_the_slack_are_saved_and_python_keeps_them(lay, tmp_path):
    page = lay(broadside())
    picture = io.BytesIO()
    Image.new("RGB", (100, 80), "green").save(picture, "PNG")
    image = base64.b64encode(picture.getvalue()).decode()
    cellar = {"resolution": {"map_size": {"x": 10, "y": 8}}, "image": image}
    drop_file(page, "cellar.uvtt", json.dumps(cellar).encode())
    press(page, "Open the map")
    expect(page.get_by_text("Opened cellar.uvtt")).to_be_visible()
    click_at(page, (100, 100))
    press(page, "Start playing", "Menu", "Rules")
    type_into(page, "Slack (mm)", 7)
    press(page, "Close")
    shown = on_show(page)
    name, content = download(page, "Menu", "Save")
    (tmp_path / name).write_bytes(content)
    tablejudge.save(tablejudge.load_game(tmp_path / name), tmp_path / "again.yaml")
    again = (tmp_path / "again.yaml").read_bytes()
    assert read_yaml(again) == json.loads(content)

    for file in [(name, content), ("again.yaml", again)]:
        lay(broadside())
        reopen(page, *file)
        assert (on_show(page), picture_width(page)) == (shown, 100)
        press(page, "Menu", "Rules")
        expect(page.get_by_label("Slack (mm)")).to_have_value("7")
        press(page, "Close")


def test_a_phone_hands_files_and_links_to_its_share_sheet(new_page):
    phone = new_page(device=PHONE)
    downloads = []
    phone.on("download", lambda file: downloads.append(file))
    open_table(phone, broadside())
    phone.evaluate(SHARE_SHEET)
    press(phone, "Menu", "Save")
    expect(phone.get_by_role("dialog")).to_be_hidden()
    name, text = phone.evaluate("sent.pop()")
    assert name == "table-game.yaml"
    assert read_yaml(text)["table"]["models"] == broadside()["models"]

    share(phone, "Link")
    link = phone.get_by_role("textbox", name="Link").input_value()
    press(phone, "Send it")
    expect(phone.get_by_role("dialog")).to_be_hidden()
    assert phone.evaluate("sent.pop()") == link

    phone.evaluate("refusals.push('AbortError')")
    press(phone, "Menu", "Save")
    phone.wait_for_function("() => !refusals.length")
    # An iPhone refuses once the tap is too long ago, and its home screen has no downloads.
    phone.evaluate("navigator.standalone = true; refusals.push('NotAllowedError')")
    press(phone, "Save", "Save or send it")
    expect(phone.get_by_role("dialog")).to_be_hidden()
    assert phone.evaluate("sent") == [[name, text]]
    expect(phone.get_by_text("Saved")).to_be_hidden()
    assert downloads == []

    phone.evaluate("navigator.standalone = false; refusals.push('NotAllowedError')")
    assert download(phone, "Menu", "Save") == (name, text.encode())


@pytest.mark.long
def test_a_ruling_is_exported_as_pictures_and_as_a_case_that_holds(lay, tmp_path):
    page = lay(broadside(target_y=365))
    settle(page)
    _, drawing = download(page, "Menu", "Share", "SVG picture")
    assert "Partial" in "".join(ElementTree.fromstring(drawing).itertext())
    name, picture = shared_file(page, "Picture")
    assert (name, Image.open(io.BytesIO(picture)).format) == ("table.png", "PNG")

    press(page, "Menu", "Share", "A case")
    type_into(page, "Name", "a fifth in the arc")
    name, text = download(page, "Save the case")
    [case] = read_yaml(text)["cases"]
    assert (case["name"], case["expect"]["visibility"]) == ("a fifth in the arc", "partial")
    (tmp_path / name).write_bytes(text)
    assert run_case(read_cases(tmp_path / name)[0]).holds

    lay(open_ground())
    drop_file(page, name, text)
    expect(page.get_by_text("Case 1 of 1: a fifth in the arc")).to_be_visible()
    expect(verdict(page)).to_contain_text("Partial")


@pytest.mark.parametrize(
    ("table", "question", "word"),
    [
        (
            broadside(),
            {"ask": "cover", "model": "sloop", "step": 150, "hidden_from": "sight"},
            "Fully seen",
        ),
        (corridor(), {"ask": "breakthrough", "model": "runner", "to": [80, 250]}, "Breakthrough"),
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
        _, text = download(laptop, "Menu", "Share", "A case", "Save the case")
        assert read_yaml(text)["cases"][0]["question"] == question


@pytest.mark.long
def test_an_insecure_page_saves_under_an_ending_that_chrome_lets_through(lay):
    page = lay(broadside())
    page.evaluate("Object.defineProperty(window, 'isSecureContext', {value: false})")
    name, text = download(page, "Menu", "Share", "Only the table")
    drop_file(page, name, text)
    expect(page.get_by_text("Opened table.yaml.txt.")).to_be_visible()
    assert download(page, "Menu", "Share", "Only the table") == ("table.yaml.txt", text)
    download(page, "Menu", "Share", "SVG picture")
    expect(page.get_by_text("choose Keep")).to_be_visible()
    page.evaluate("Object.defineProperty(window, 'isSecureContext', {value: true})")


def test_a_pack_file_becomes_the_tables_rules(lay, expected_errors):
    page = lay(broadside(target_y=350))
    press(page, "Menu", "Rules")
    choose_file(page, "Load a pack file", "strict.yaml", STRICT_PACK)
    expect(verdict(page)).to_contain_text("Partial")
    assert saved_table(page)["rules"]["options"] == {"half_in_arc": "partial"}

    expected_errors.append("status of 4")
    naming_it = broadside(target_y=250, rules="night.yaml")
    drop_file(page, "club.json", json.dumps(naming_it).encode())
    choose_file(page, "Choose the pack file", "night.yaml", b"extends: strict.yaml")
    expect(page.get_by_text("night.yaml takes its rules from the file")).to_be_visible()
    choose_file(page, "Choose the pack file", "strict.yaml", STRICT_PACK)
    expect(page.get_by_text("Opened club.json.")).to_be_visible()
    expect(verdict(page)).to_contain_text("Partial")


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
    type_into(page, "Size of a square (mm)", "wide")
    expect(page.locator("input:invalid")).to_have_value("wide")
    type_into(page, "Size of a square (mm)", "3 cm", then=None)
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
    expect(page.locator("#verdict")).to_contain_text(name)
    tap_piece(page, "galleon")
    press(page, "Shoot")
    expect(page.get_by_role("list", name="Shots")).to_contain_text(name)
    press(page, "Menu", "My games")
    expect(page.get_by_role("list", name="Games")).to_contain_text(name)
    press(page, "Close")
    expect(page.locator("#made")).to_have_count(0)

    expected_errors.append("status of 4")
    before = saved_table(page)
    drop_file(page, "typo.yaml", b"rules: armada\nsize: [100, wide]\n")
    expect(page.get_by_role("alert")).to_contain_text("typo.yaml")
    assert saved_table(page) == before
    press(page, "Measure")
    expect(page.get_by_role("alert")).to_be_hidden()

    press(page, "Menu", "Rules")
    pick(page, "Rule pack", "netepic")
    expect(page.get_by_role("alert")).to_contain_text("Unknown base 'large'")
    press(page, "Close")
    expect(page.get_by_role("alert")).to_be_hidden()
