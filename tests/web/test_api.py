"""`POST /api/ask`, as another program uses it."""

import copy
import json

import jsonschema
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import checks

import tablejudge
from tablejudge.questions import QUESTIONS
from tablejudge.web.openapi import sample_requests

SAMPLES = sample_requests()
DUEL = {
    "rules": "armada",
    "size": [500, 500],
    "models": [
        {"id": "a", "side": "red", "base": {"diameter": 20}, "at": [100, 100]},
        {"id": "b", "side": "blue", "base": {"diameter": 20}, "at": [130, 140]},
    ],
}
LOOK = {"table": DUEL, "ask": "sight", "model": "a", "target": "b"}


@pytest.fixture(scope="module")
def api(client):
    return client.get("/openapi.json").json()


def refusal(response):
    assert 400 <= response.status_code < 500
    assert response.json()["error"]["message"]
    return response.json()["error"]["code"]


def test_an_answer_echoes_its_id(client):
    answer = client.post("/api/ask", json=LOOK | {"id": 7}).json()
    assert (answer["id"], answer["visibility"]) == (7, "full")
    assert answer["distance"] == pytest.approx(50 - 20)


@pytest.mark.parametrize("name", QUESTIONS)
def test_each_question_is_documented_and_answered_as_in_python(client, api, name):
    body = api["paths"]["/api/ask"]["post"]["requestBody"]["content"]["application/json"]
    request = body["examples"][name]["value"]
    answer = client.post("/api/ask", json=request).json()

    for part, value in (("Question", request), ("Answer", answer)):
        schema = name.title().replace("_", "") + part
        jsonschema.validate(value, {"$ref": f"#/components/schemas/{schema}", **api})
    table = tablejudge.load(request.pop("table"))
    assert answer["reasons"] == list(tablejudge.ask(table, request).reasons)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"", "bad-question"),
        (b'{"ask": ', "bad-question"),
        (b"\xff\x00\xfe", "bad-question"),
        (b"[1, 2]", "bad-question"),
        (b'{"id": NaN}', "bad-question"),
        (b'{"ask": "move", "ask": "sight"}', "bad-question"),
        (b"[" * 100_000, "too-large"),
        (b" " * 5_000_001, "too-large"),
        (LOOK | {"table": None}, "bad-question"),
        (LOOK | {"ask": "sigth"}, "bad-question"),
        (LOOK | {"model": "\ud800"}, "bad-question"),
        (LOOK | {"target": "nobody"}, "unknown-id"),
        (LOOK | {"table": DUEL | {"size": [1, float("inf")]}}, "bad-table"),
        (LOOK | {"table": [DUEL]}, "bad-table"),
    ],
    ids=lambda value: repr(value)[-24:],
)
def test_bad_input_is_refused_with_its_code(client, body, code):
    content = body if isinstance(body, bytes) else json.dumps(body)
    assert refusal(client.post("/api/ask", content=content)) == code


def test_a_body_of_unstated_length_has_the_same_limit(client):
    chunks = (b" " * 1_000_000 for _ in range(6))
    assert refusal(client.post("/api/ask", content=chunks)) == "too-large"


def test_the_server_starts_the_page_on_its_table(client):
    assert client.get("/app/start").json()["opened"]["name"] == "table.yaml"


def test_a_routes_name_and_query_reach_the_worker(client):
    assert client.get("/app/examples/valley").json()["name"] == "valley.yaml"
    assert client.post("/app/picture?format=png", json=LOOK).headers["content-type"] == "image/png"


def test_a_wrong_route_gets_the_same_form_of_error(client):
    assert refusal(client.get("/api/nothing")) == "bad-route"
    assert client.get("/api/ask").headers["allow"] == "POST"


@pytest.mark.parametrize("absolute", [False, True])
def test_no_path_in_a_request_is_read(client, club_folder, absolute):
    """Both files exist and are sound, so reading either would give a ruling."""
    prefix = f"{club_folder}/" if absolute else ""
    pack = f"{prefix}house.yaml"
    tables = [f"{prefix}table.yaml", DUEL | {"rules": pack}, DUEL | {"rules": {"extends": pack}}]
    for table in tables:
        for route in ("/api/ask", "/app/ask"):
            assert "no file is read" in client.post(route, json=LOOK | {"table": table}).text
        for route in ("/app/position", "/app/play", "/app/save"):
            assert "no file is read" in client.post(route, json={"table": table}).text
        drawn = client.post("/app/picture", json={"table": table})
        assert "no file is read" in drawn.text
    action = {"do": "table", "keys": {"rules": pack}}
    played = client.post("/api/ask", json={"ask": "play", "table": DUEL, "actions": [action]})
    assert "no file is read" in played.text
    assert "no file is read" in client.post("/app/pack", json={"rules": pack}).text


def test_a_reused_table_follows_every_change(client):
    def look_with(**changes):
        table = copy.deepcopy(DUEL)
        table["models"][1] |= changes
        return client.post("/api/ask", json=LOOK | {"table": table})

    assert look_with(at=[100, 1]).json()["distance"] == pytest.approx(99 - 20)
    assert refusal(look_with(at=[100, True])) == "bad-table"
    assert look_with(at=[100, 300]).json()["distance"] == pytest.approx(200 - 20)
    assert refusal(look_with(id="a")) == "bad-table"
    assert refusal(look_with(id="c")) == "unknown-id"
    assert look_with().json()["distance"] == pytest.approx(50 - 20)


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode), ids=lambda mode: mode.value)
def test_generated_requests_get_documented_replies(club_server, api, mode):
    operation = schemathesis.openapi.from_dict(api)["/api/ask"]["POST"]
    wanted = [
        checks.not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]

    @settings(max_examples=8, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(operation.as_strategy(generation_mode=mode), st.booleans())
    def check(case, on_a_real_table):
        # A made-up table is nearly always refused, which would leave the questions untried.
        if on_a_real_table and isinstance(case.body, dict):
            sample = SAMPLES.get(str(case.body.get("ask")), {})
            named = ("table", "model", "target", "unit", "side")
            case.body |= {key: sample[key] for key in named if key in sample}
        case.call_and_validate(base_url=club_server.url, checks=wanted, timeout=180)

    check()


def test_each_built_in_pack_is_served_as_in_python(client, api):
    titles = client.get("/api/packs").json()
    assert api["paths"]["/api/packs/{name}"]["get"]["parameters"][0]["schema"]["enum"] == [*titles]
    schema = api["components"]["schemas"]["Pack"]
    for name, title in titles.items():
        pack = client.get(f"/api/packs/{name}").json()
        assert (pack, pack["title"]) == (tablejudge.pack(name), title)
        assert pack.keys() == schema["properties"].keys()
        jsonschema.validate(pack, schema)
    assert refusal(client.get("/api/packs/armada.yaml")) == "bad-pack"
