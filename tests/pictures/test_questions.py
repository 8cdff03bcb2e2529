"""What every question's picture shows, in a file and in the page."""

import json
import re
from functools import cache
from itertools import combinations

import pytest
import shapely
from support.pictures import as_svg, elements, ids, references, text_boxes, texts

import tablejudge
from tablejudge.draw import overlay, picture, theme
from tablejudge.questions import QUESTIONS

CHARGE = {"model": "first", "path": [[500, 380]], "orders": "charge"}
FOLLOW = {"model": "second", "path": [[530, 440]]}
SHOT = {"ask": "sight", "model": "monolith", "target": "boomboat", "position": "right"}
RUN = {"model": "runner", "to": [160, 470]}

#: An example, a question, and words that its picture must and must not have.
PICTURES = {
    "partial": (
        "example-a",
        SHOT,
        {"fire arc", "seen", "hidden", "a clear line", "isle", "27%"},
        {"outside the arc"},
    ),
    "nudge": (
        "example-c",
        SHOT | {"slack": 12},
        {"outside the arc", "moved here: full", "30%"},
        {"hidden"},
    ),
    "targets": (
        "example-a",
        {"ask": "targets", "model": "monolith"},
        {"partial", "boomboat, 270 mm"},
        {"full"},
    ),
    "view": (
        "example-a",
        {"ask": "view", "model": "monolith"},
        {"in view", "out of view"},
        {"fire arc"},
    ),
    "cover": (
        "example-a",
        {"ask": "cover", "model": "boomboat", "step": 300},
        {"boomboat", "monolith"},
        {"fire arc"},
    ),
    "illegal": (
        "valley",
        {"ask": "move"} | FOLLOW,
        {"zone of control", "swept by the base", "fault", "zone after 11.7 mm"},
        set(),
    ),
    "legal": (
        "valley",
        {"ask": "move", "model": "tank", "path": [[470, 500]]},
        {"path", "where it ends"},
        {"fault", "zone of control"},
    ),
    "free shot": (
        "valley",
        {"ask": "move", "options": {"on_entry": "free-shot"}} | FOLLOW,
        {"free shot"},
        {"fault"},
    ),
    "status": ("valley", {"ask": "status"}, {"marine"}, {"fault"}),
    "play": (
        "valley",
        {"ask": "play", "actions": [{"do": "move"} | FOLLOW, {"do": "move"} | CHARGE]},
        {"path", "not made", "pinned"},
        {"fault"},
    ),
    "phase": (
        "valley",
        {"ask": "phase", "moves": [CHARGE, FOLLOW]},
        {"1", "2", "pinned", "zone lost"},
        {"fault"},
    ),
    "no moves": ("valley", {"ask": "phase", "moves": []}, {"marine", "tank"}, {"path"}),
    "long route": (
        "valley",
        {"ask": "route", "model": "first", "to": [700, 200]},
        {"goal", "beyond its allowance", "100 mm"},
        set(),
    ),
    "no route": (
        "valley",
        {"ask": "route", "model": "second", "to": [530, 600]},
        {"shuts the way", "goal"},
        {"path"},
    ),
    "reach": (
        "valley",
        {"ask": "reach", "model": "first", "orders": "charge"},
        {"where its centre can end", "can be charged"},
        set(),
    ),
    "sealed": (
        "skirmish-line",
        {"ask": "screen"} | RUN,
        {"shuts the way", "m1", "m4"},
        {"gap", "path"},
    ),
    "leaks": (
        "skirmish-line",
        {"ask": "screen", "options": {"zone_from": "centre"}} | RUN,
        {"gap of 20 mm", "path"},
        {"shuts the way"},
    ),
    "plan": (
        "skirmish-line",
        {"ask": "breakthrough"} | RUN,
        {"1", "2", "goal", "zone lost"},
        {"3"},
    ),
    "broken": (
        "netepic-battle",
        {"ask": "coherency", "unit": "scout"},
        {"coherency link", "too far apart", "8.4 cm"},
        set(),
    ),
    "measure": (
        "example-a",
        {"ask": "measure", "model": "monolith", "target": "boomboat", "within": 280},
        {"270 mm", "within 280 mm"},
        set(),
    ),
    "passage": (
        "example-a",
        {"ask": "passage", "model": "boomboat", "between": ["isle", None]},
        {"gap", "its base in the gap"},
        set(),
    ),
    "barrage": (
        "skirmish-line",
        {"ask": "barrage", "side": "imperium"},
        {"template", "caught"},
        set(),
    ),
    "sail": (
        "armada-battle",
        {"ask": "sail", "model": "hulk", "target": "jackal"},
        {"arcs of jackal", "a clear line", "path"},
        {"fault"},
    ),
    "unit": (
        "skirmish-line",
        {"ask": "unit_move", "unit": "line", "target": "boy"},
        {"1", "4", "pinned"},
        {"goal", "fault"},
    ),
    "crowd": (
        "netepic-battle",
        {"ask": "move", "model": "nob-2", "path": [[10, 40], [110, 60]]},
        {"nob-2", "fault"},
        set(),
    ),
}

every_picture = pytest.mark.parametrize("name", PICTURES)


@cache
def drawn(name):
    example, question, *_ = PICTURES[name]
    answer = tablejudge.ask(tablejudge.example(example), question)
    return answer, picture(answer)


def test_every_question_is_tried_here():
    assert {question["ask"] for _, question, *_ in PICTURES.values()} == set(QUESTIONS)


@every_picture
def test_it_shows_its_verdict_and_its_own_evidence(name):
    answer, svg = drawn(name)
    *_, wanted, unwanted = PICTURES[name]
    words = texts(svg)
    assert all(said in " ".join(words) for said in answer.short_form())
    assert wanted <= set(words)
    assert not unwanted & set(words)


@every_picture
def test_no_words_touch_or_leave_the_sheet(name):
    _, svg = drawn(name)
    boxes = text_boxes(svg)
    sheet = shapely.box(*map(float, elements(svg, "svg")[0].get("viewBox").split()))
    assert [text for text, box in boxes if not sheet.covers(box)] == []
    assert [
        (a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.intersects(other)
    ] == []


def test_pictures_can_share_a_page():
    pictures = [drawn(name)[1] for name in PICTURES]
    pictures.append(picture(drawn("partial")[0], salt="again"))
    every_id = [id for svg in pictures for id in ids(svg)]
    assert len(every_id) == len(set(every_id))
    for svg in pictures:
        assert references(svg) == set(ids(svg))
        assert "<style" not in svg


@every_picture
def test_its_overlay_needs_only_the_theme(name):
    drawing = json.loads(json.dumps(overlay(drawn(name)[0]), allow_nan=False))
    markup = drawing["under"] + drawing["over"]
    assert references(markup) <= set(ids(theme()["defs"]))
    assert ids(markup) == []
    assert not any(path.get("style") for path in elements(as_svg(markup), "path"))
    for entry in drawing["legend"]:
        assert references(entry["svg"]) == set(ids(entry["svg"]))


def test_tables_and_answers_draw_themselves_in_a_notebook():
    answer, svg = drawn("partial")
    assert answer._repr_svg_() == svg
    assert "One stand holds a valley" in texts(tablejudge.example("valley")._repr_svg_())


def test_nothing_else_can_be_drawn():
    with pytest.raises(TypeError, match="only a table or an answer"):
        picture("valley.yaml")


def test_a_plan_is_numbered_only_if_its_order_matters():
    def numbers(*places):
        stands = [
            {"id": f"s{n}", "side": "red", "unit": "u", "base": "stand", "move": 150, "at": at}
            for n, at in enumerate(places)
        ]
        table = tablejudge.load({"rules": "netepic", "size": [600, 600], "models": stands})
        middle = [sum(each) / 2 for each in zip(*places, strict=True)]
        plan = tablejudge.unit_move(table, "u", to=(middle[0], middle[1] + 40))
        return sorted(re.findall(r">(\d+)</text>", overlay(plan)["over"]))

    assert numbers([100, 100], [140, 100]) == []
    # The rear stand ends where the front one began.
    assert numbers([100, 100], [100, 140]) == ["1", "2"]
