"""Names, sizes and positions that a picture has to survive."""

import io
import re

import pytest
import resvg_py
from PIL import Image
from support.pictures import elements, paths, text_boxes, texts

import tablejudge
from tablejudge.draw import picture, png, styles
from tablejudge.draw.svg import escaped


def pair(first="a", second="b", base=20, apart=100, size=(600, 400), **more):
    models = [
        {"id": id, "side": id, "base": {"length": base, "width": base}, "at": [x, 200]}
        for id, x in ((first, 200), (second, 200 + apart))
    ]
    return tablejudge.load({"rules": "armada", "size": list(size), "models": models} | more)


@pytest.mark.parametrize(
    "name", ["<script>x</script>", 'a&b "c" ]]>', "url(#x) {0} %s", "Крейсер", "戦艦大和", "سفينة"]
)
def test_a_name_stays_text(name):
    svg = picture(tablejudge.sight(pair(name, title=name), name, "b", position="right"))
    assert name in texts(svg)
    assert elements(svg, "script") == []


def test_what_xml_forbids_or_would_reverse_a_line_is_replaced():
    assert escaped("a\0b\x1b[1m\ud800\u202e\tc") == "a\ufffdb\ufffd[1m\ufffd\ufffd c"


def test_long_names_fit_and_can_still_be_told_apart():
    first, second = "W" * 190 + "one", "W" * 190 + "two"
    svg = picture(tablejudge.sight(pair(first, second), first, second))
    width = float(elements(svg, "svg")[0].get("width"))
    assert all(0 < box.bounds[0] < box.bounds[2] < width for _, box in text_boxes(svg))
    labels = [text for text in texts(svg) if len(text) < 20 and "\u2026" in text]
    assert {label[-3:] for label in labels} == {"one", "two"}


@pytest.mark.parametrize("apart", [0.002, 300])
def test_bases_that_stand_for_points_are_drawn_and_named(apart):
    svg = picture(tablejudge.sight(pair(base=0.001, apart=apart), "a", "b", position="right"))
    assert {"a", "b"} <= set(texts(svg))
    dot = paths(svg, fill=styles.LIVERIES["blue"].base.fill)[0]
    assert "A3.5 3.5" in dot.get("d")


def test_nothing_is_drawn_far_outside_the_frame():
    wall = {"id": "wall", "line": [[0, 215], [900_000, 215]], "blocks_movement": False}
    lake = {"id": "lake", "circle": {"at": [200, -399_820], "diameter": 800_000}}
    table = pair(size=(900_000, 900_000), terrain=[wall, lake])
    svg = picture(tablejudge.sight(table, "a", "b", position="right"))
    numbers = re.findall(r"[\d.]+", " ".join(path.get("d") for path in elements(svg, "path")))
    assert max(map(float, numbers)) < 1000
    assert "wall that blocks sight" in texts(svg)


def test_an_empty_table_has_a_picture():
    svg = picture(tablejudge.load({"rules": "netepic", "size": ["6 ft", "4 ft"], "units": "in"}))
    assert "netepic rules, 72 \u00d7 48 in, 0 models" in texts(svg)


def test_a_png_has_its_words_without_the_machines_fonts(monkeypatch):
    render, asked = resvg_py.svg_to_bytes, []

    def watched(svg, **settings):
        asked.append(settings["skip_system_fonts"])
        return render(svg, **settings)

    monkeypatch.setattr(resvg_py, "svg_to_bytes", watched)
    image = Image.open(io.BytesIO(png(pair(title="Ωμέγα Ёж", size=(600, 220))))).convert("L")
    assert asked == [True]
    title = image.crop((0, 45, 300, 85))
    assert sum(title.histogram()[:80]) > 500
