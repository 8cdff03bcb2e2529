"""The routes that the page sets up, opens and saves with, asked with no server."""

import base64
import json
import subprocess
import sys

import httpx
import pytest

import tablejudge
from tablejudge.model.options import OPTIONS
from tablejudge.questions.cases import read_cases, run_case
from tablejudge.web import routes
from tablejudge.web.files import describe_opened
from tablejudge.web.openapi import sample_requests
from tablejudge.web.routes import respond

SIGHT = sample_requests()["sight"]
EMPTY = {"rules": "netepic", "size": [600, 400]}
EVERY_FIELD = {
    "format": 1,
    "title": "Ørsted <b>",
    "rules": "netepic",
    "options": {"zone_radius": 4, "zone_from": "centre"},
    "units": "cm",
    "size": [127, 90],
    "terrain": [
        {"id": "pond", "circle": {"at": [9, 9], "diameter": 4}, "blocks_sight": False},
        {"id": "hedge", "kind": "woods", "line": [[1, 20], [9, 20]], "blocks_movement": True},
        {
            "id": "yard",
            "polygon": [[20, 20], [20, 40], [40, 20]],
            "holes": [[[22, 22], [26, 22], [22, 26]]],
        },
    ],
    "models": [
        {"id": "007", "side": "no", "base": {"diameter": 2}, "at": [60, 60], "facing": 0}
        | {"class": "walker", "move": 10, "zone": 5, "orders": "charge", "unit": "u"}
        | {"pinned": False, "moving": True, "moved": True}
    ],
}


@pytest.fixture(scope="module")
def client(club_folder):
    opened = describe_opened(tablejudge.load(club_folder / "table.yaml"), "table.yaml")

    def handle(request):
        url = request.url
        reply = respond(request.method, url.path, dict(url.params), request.content, opened)
        return httpx.Response(reply.status, content=reply.content)

    return httpx.Client(base_url="http://localhost", transport=httpx.MockTransport(handle))


def upload(name, content):
    content = content if isinstance(content, bytes) else content.encode()
    return {"name": name, "data": base64.b64encode(content).decode()}


def to_save(opened):
    return {"table": opened["position"]["table"], "source": opened["source"]}


def played(client, table, *actions, **more):
    return client.post("/app/play", json={"table": table, "actions": actions, **more}).json()


def scouts_allowed_run(client, table):
    path = [[50, 50]]
    question = {"table": table, "ask": "move", "model": "scout", "path": path}
    return client.post("/app/ask", json=question).json()["answer"]["violations"][0]["after"]


def test_the_routes_import_no_server_no_pool_and_no_rules_of_moving():
    script = "import sys, tablejudge.web.routes; print(*sys.modules)"
    imported = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "tablejudge.web.routes" in imported
    assert imported.isdisjoint({"starlette", "uvicorn", "pebble", "multiprocessing"})
    assert imported.isdisjoint({"tablejudge.rules.moves", "tablejudge.planning"})


@pytest.mark.parametrize(
    ("method", "path", "size", "status", "code"),
    [
        ("GET", "/app/examples", 0, 404, "bad-route"),
        ("GET", "/app/ask", 0, 405, "bad-route"),
        ("POST", "/app/ask", 5_000_001, 413, "too-large"),
    ],
)
def test_a_request_that_suits_no_route_is_refused(client, method, path, size, status, code):
    response = client.request(method, path, content=b" " * size)
    assert (response.status_code, response.json()["error"]["code"]) == (status, code)


def test_a_fault_becomes_a_reply_and_a_traceback(client, monkeypatch, capsys):
    monkeypatch.setattr(routes, "_answer", lambda body: 1 / 0)
    response = client.post("/api/ask")
    assert (response.status_code, response.json()["error"]["code"]) == (500, "internal")
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_the_starting_table_carries_its_pack_file_inline(client):
    opened = client.get("/app/start").json()["opened"]
    assert opened["name"] == "table.yaml"
    # 20 cm between centres, less two radii and the house rule's zone.
    assert scouts_allowed_run(client, opened["position"]["table"]) == pytest.approx(20 - 2 - 5)


def test_every_example_opens_and_saves_unchanged(client):
    examples = client.get("/app/start").json()["examples"]
    assert "valley" in [example["name"] for example in examples]
    for example in examples:
        opened = client.get(f"/app/examples/{example['name']}").json()
        saved = client.post("/app/save", json=to_save(opened))
        assert saved.text == opened["source"]


def test_a_pack_is_described_in_the_units_asked_for(client):
    pack = client.post("/app/pack", json={"rules": "netepic", "units": "cm"}).json()
    options = {option["name"]: option for option in pack["options"]}
    assert options.keys() == OPTIONS.keys()
    assert all(option["help"] for option in options.values())
    assert (options["zone_radius"]["value"], options["coherency"]["value"]) == (3, 6)
    assert {"length": 2, "width": 2} in pack["bases"].values()
    assert (
        pack["orders"]["charge"].items()
        >= {"name": "charge", "allowance": 2, "charge": True}.items()
    )


def test_a_file_opened_and_saved_loses_no_field(client, tmp_path):
    content = json.dumps(EVERY_FIELD, ensure_ascii=False).encode("utf-16")
    opened = client.post("/app/open", json=upload("all.json", content)).json()
    assert (opened["kind"], opened["position"]["table"]) == ("table", EVERY_FIELD)
    saved = client.post("/app/save", json={"table": opened["position"]["table"]})
    (tmp_path / "all.yaml").write_bytes(saved.content)
    assert tablejudge.load(tmp_path / "all.yaml").to_dict() == EVERY_FIELD


def test_saving_a_changed_table_keeps_its_comments(client):
    opened = client.get("/app/start").json()["opened"]
    opened["position"]["table"]["models"][1]["at"] = [51, 33]
    saved = client.post("/app/save", json=to_save(opened)).text
    assert "# Thursday's game." in saved
    assert "[51, 33]" in saved


def test_changing_units_converts_every_length(client):
    table = played(client, EVERY_FIELD, {"do": "table", "keys": {"units": "in"}})["position"][
        "table"
    ]
    assert (table["units"], table["size"][0]) == ("in", 50)
    assert table["options"]["zone_radius"] == pytest.approx(4 / 2.54)
    assert table["models"][0]["move"] == pytest.approx(10 / 2.54)


@pytest.mark.parametrize("rules", ["night.yaml", "{extends: night.yaml}"])
def test_a_table_needs_each_pack_file_in_its_chain(client, club_folder, rules):
    text = (club_folder / "table.yaml").read_text().replace("house.yaml", rules)
    table = upload("table.yaml", text)
    night = upload("night.yaml", "extends: house.yaml\ntitle: Night")
    house = upload("house.yaml", (club_folder / "house.yaml").read_bytes())
    for sent, wanted in [(table, "'night.yaml'"), (table | {"pack": night}, "'house.yaml'")]:
        error = client.post("/app/open", json=sent).json()["error"]
        assert (error["code"], wanted in error["message"]) == ("needs-pack", True)
    opened = client.post("/app/open", json=table | {"pack": night | {"pack": house}}).json()
    assert scouts_allowed_run(client, opened["position"]["table"]) == pytest.approx(20 - 2 - 5)


def test_a_pack_file_becomes_the_tables_rules(client):
    table = client.get("/app/start").json()["opened"]["position"]["table"]
    pack = upload("wide.yaml", "Extends: netepic\noptions: {zone_radius: 8 cm}")
    opened = client.post("/app/open", json=pack | {"table": table}).json()
    assert opened["kind"] == "pack"
    [action] = opened["actions"]
    ruled = played(client, table, action)["position"]["table"]
    assert scouts_allowed_run(client, ruled) == pytest.approx(20 - 2 - 8)

    unsuited = client.post("/app/open", json=pack | {"table": SIGHT["table"]})
    assert "Open a table of its game first" in unsuited.json()["error"]["message"]


@pytest.mark.parametrize(("image", "shown"), [(b"\x89PNG...", True), (b"<svg/>", False)])
def test_a_map_brings_its_walls_and_only_a_bitmap(client, image, shown):
    map_file = {
        "resolution": {"map_size": {"x": 4, "y": 2}},
        "line_of_sight": [[{"x": 1, "y": 0}, {"x": 1, "y": 1}]],
        "image": base64.b64encode(image).decode(),
    }
    request = upload("cave.DD2VTT", json.dumps(map_file)) | {"table": EMPTY, "square": "1 cm"}
    opened = client.post("/app/open", json=request).json()
    assert opened["position"]["table"]["terrain"][0]["line"] == [[10, 20], [10, 10]]
    assert (opened["picture"] or {}).get("box") == ([0, 0, 40, 20] if shown else None)


@pytest.mark.parametrize("windows", [False, True])
def test_a_map_keeps_the_tables_units_and_options_and_may_have_windows(client, windows):
    portal = {"bounds": [{"x": 1, "y": 0}, {"x": 1, "y": 1}], "closed": False}
    map_file = {"resolution": {"map_size": {"x": 4, "y": 2}}, "portals": [portal]}
    request = upload("hall.uvtt", json.dumps(map_file)) | {"square": "2 in", "windows": windows}
    table = client.post("/app/open", json=request | {"table": EVERY_FIELD}).json()["position"][
        "table"
    ]
    assert (table["units"], table["size"]) == ("cm", [20.32, 10.16])
    assert table["options"] == EVERY_FIELD["options"]
    assert table["terrain"][0].get("blocks_movement", True) is windows


@pytest.mark.parametrize("name", ["army.csv", "army.TXT"])
def test_a_spreadsheet_adds_models(client, name):
    sheet = upload(name, "id;side;base;x;y\nork;green;20x20mm;12,5;40\n")
    opened = client.post("/app/open", json=sheet | {"table": EMPTY}).json()
    [action] = opened["actions"]
    assert (action["do"], action["model"]["id"], action["model"]["at"]) == (
        "add",
        "ork",
        [12.5, 40],
    )


@pytest.mark.parametrize("text", [json.dumps(EMPTY), "# Ours\nrules: netepic\nsize: [600, 400]"])
def test_a_table_named_txt_is_still_a_table(client, text):
    opened = client.post("/app/open", json=upload("ours.yaml.txt", text)).json()
    assert (opened["kind"], opened["position"]["table"]["size"]) == ("table", [600, 400])


def test_a_workbook_is_told_to_become_csv(client):
    request = upload("army.xlsx", b"PK\x03\x04\x14\x00") | {"table": EMPTY}
    assert "CSV" in client.post("/app/open", json=request).json()["error"]["message"]


def test_a_case_opens_as_its_table_and_question_and_names_no_file(client):
    question = sample_requests()["reach"] | {"options": {"zone_radius": 10}}
    case = {"name": "far", "table": question.pop("table"), "question": question, "expect": {"a": 1}}
    opened = client.post("/app/open", json=upload("c.yaml", json.dumps({"cases": [case]}))).json()
    del question["options"]
    assert (opened["question"], opened["source"]) == (question, None)
    assert opened["position"]["table"]["options"] == {"zone_radius": 10}
    assert [model.get("orders") for model in opened["position"]["table"]["models"]] == [None] * 3

    naming = json.dumps({"cases": [case | {"table": "table.yaml"}]})
    refused = client.post("/app/open", json=upload("c.yaml", naming)).json()
    assert "Open that file" in refused["error"]["message"]


def test_an_answer_comes_with_its_overlay_unless_declined(client):
    assert "<path" in client.post("/app/ask", json=SIGHT).json()["overlay"]["under"]
    assert client.post("/app/ask?overlay=false", json=SIGHT).json()["overlay"] is None


def test_a_ruling_or_a_table_exports_as_a_picture(client):
    assert client.post("/app/picture?format=png", json=SIGHT).content.startswith(b"\x89PNG")
    assert "frigate" in client.post("/app/picture", json={"table": SIGHT["table"]}).text


def test_a_side_keeps_its_colour_and_has_the_one_that_it_is_called(client):
    models = [
        {"id": id, "side": side, "base": "small", "at": [100 * n + 50, 50]}
        for n, (id, side) in enumerate([("a", "orcs"), ("b", "elves"), ("c", "orcs"), ("d", "Red")])
    ]
    table = {"rules": "armada", "size": [600, 400], "models": models}
    colours = [["orcs", "blue"], ["elves", "orange"], ["Red", "red"]]
    after = played(client, table, {"do": "remove", "id": "a"})["position"]
    assert dict(after["known"]["sides"]) == dict(colours)
    late = models[0] | {"id": "e", "side": "blue"}
    last = played(client, after["table"], {"do": "add", "model": late})["position"]
    assert dict(last["known"]["sides"]) == dict(colours) | {"blue": "green"}


def test_a_refused_action_is_told_without_a_files_keys(client):
    knot = {"id": "isle", "polygon": [[0, 0], [9, 9], [9, 0], [0, 9]]}
    message = played(client, EMPTY, {"do": "add", "terrain": knot})["error"]["message"]
    assert "cross" in message
    assert message[0].isupper()
    assert "terrain." not in message
    unsuited = played(client, SIGHT["table"], {"do": "table", "keys": {"rules": "netepic"}})
    assert "start a new one" in unsuited["error"]["message"]


@pytest.mark.parametrize(
    ("text", "kind", "number"),
    [
        ('10 1/2"', "length", 26.67),
        ('1½"', "length", 3.81),
        ("2,5", "length", 2.5),
        ("4 feet", "length", 121.92),
        ("−30 degrees", "angle", -30),  # noqa: RUF001
        ("50%", "number", 50),
        ("1,200", "length", None),
        ("far", "length", None),
    ],
)
def test_typed_numbers_are_read_as_in_files(client, text, kind, number):
    read = client.post("/app/number", json={"text": text, "kind": kind, "units": "cm"}).json()
    assert read == ({"number": pytest.approx(number)} if number else {"problem": read["problem"]})


def test_a_link_keeps_only_what_is_well_formed(client):
    question = {"ask": "route", "to": ["1 in", "2 cm"], "path": 7, "turns": ["x"], "other": 1}
    view = {"question": question, "slack": "wide", "picture": {"url": 1}}
    opened = client.post("/app/link", json={"start": EMPTY, "view": view}).json()
    assert opened["question"] == {"ask": "route", "to": [25.4, 20]}
    assert opened.keys().isdisjoint({"slack", "picture"})


@pytest.mark.parametrize(("at", "position"), [([500, 300], "right"), ([100, 300], "left")])
def test_a_shot_with_no_position_takes_the_one_that_bears(client, at, position):
    ships = [
        {"id": "a", "side": "blue", "base": "large", "at": [300, 300]},
        {"id": "b", "side": "red", "base": "small", "at": at},
    ]
    table = {"rules": "armada", "size": [600, 600], "models": ships}
    reply = client.post(
        "/app/ask", json={"table": table, "ask": "sight", "model": "a", "target": "b"}
    )
    assert (reply.json()["chosen"], reply.json()["answer"]["word"]) == (
        {"position": position},
        "Full",
    )


def test_a_ruling_saves_as_a_case_that_holds(client, tmp_path):
    saved = client.post("/app/case", json={"question": SIGHT, "name": "round the rock"})
    (tmp_path / "case.yaml").write_bytes(saved.content)
    [case] = read_cases(tmp_path / "case.yaml")
    assert (case.name, "visibility" in case.expect) == ("round the rock", True)
    assert run_case(case).holds


@pytest.mark.parametrize(
    "route",
    [
        "ask",
        "ask?overlay=perhaps",
        "pack",
        "position",
        "play",
        "replay",
        "link",
        "number",
        "open",
        "save",
        "picture",
        "case",
    ],
)
def test_nonsense_is_refused_on_every_route(client, route):
    bodies = [
        [],
        {},
        {"table": 3, "units": []},
        {"rules": [1]},
        {"question": 1, "name": "x"},
        {"name": "a.yaml", "data": "é"},
        upload("a.yaml", "- 1"),
        upload("a.yaml", ""),
        upload("a.yaml", "cases: []"),
        upload("a.yaml", "cases: [{name: a, table: 1, question: {}, expect: {a: 1}}]"),
        upload("a.csv", "id"),
        upload("a.uvtt", "[]") | {"table": EMPTY, "square": {}},
    ]
    for body in bodies:
        response = client.post(f"/app/{route}", json=body)
        assert response.is_client_error, body
        assert response.json()["error"]["code"], body
