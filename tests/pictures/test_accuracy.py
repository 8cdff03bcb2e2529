"""What is drawn is where the rules put it."""

import io
import math

import pytest
import shapely
from PIL import Image
from support.pictures import as_svg, elements, paths, rings, text_boxes, texts

import tablejudge
from tablejudge.draw import overlay, picture, png, styles

# In example A the limit of sight runs from the bow end of the broadside, (315, 362.5), over the
# island's corner, (580, 315). Halfway across the boomboat it is at this height.
LIMIT_AT_600 = 362.5 - 47.5 * 285 / 265
SEEN_SHARE = (325 - LIMIT_AT_600) / 50


@pytest.fixture(scope="module")
def shot():
    table = tablejudge.example("example-a")
    return tablejudge.sight(table, "monolith", "boomboat", position="right")


def markers(fragment):
    return [
        tuple(map(float, group.get("transform")[len("translate(") : -1].split()))
        for group in elements(as_svg(fragment), "g")
        if group.get("transform").startswith("translate")
    ]


def test_the_seen_part_has_its_true_area(shot):
    (seen,) = paths(as_svg(overlay(shot)["over"]), fill=styles.SEEN.fill)
    assert sum(shapely.Polygon(ring).area for ring in rings(seen)) == pytest.approx(
        SEEN_SHARE * 50 * 30, abs=0.05
    )


def test_the_limit_of_sight_starts_at_the_bow_and_grazes_the_island(shot):
    dashes = {"stroke-dasharray": styles.SIGHT_LIMIT.dashes}
    (limit,) = paths(as_svg(overlay(shot)["over"]), **dashes)
    (ends,) = rings(limit)
    assert ends[0] == pytest.approx((315, 362.5), abs=0.5)
    assert shapely.LineString(ends).distance(shapely.Point(580, 315)) < 0.01


def test_the_png_shows_that_share_even_in_grey(shot):
    grey = Image.open(io.BytesIO(png(shot))).convert("L")
    svg = picture(shot)
    zoom = grey.width / float(elements(svg, "svg")[0].get("width"))
    close_up = paths(svg, **{"stroke-width": "2.4", "fill": "none", "stroke": styles.INK})[-1]
    left, top, right, bottom = shapely.Polygon(rings(close_up)[0]).bounds
    pixels = grey.crop([round(edge * zoom) for edge in (left + 2, top, right - 2, bottom)])
    light = sum(pixels.histogram()[160:]) / (pixels.width * pixels.height)
    assert light == pytest.approx(SEEN_SHARE, abs=0.04)


def test_the_fault_is_marked_where_the_base_meets_the_zone():
    # The corners are 10 mm apart sideways, and so 30 mm apart when sqrt(800) apart along the path.
    answer = tablejudge.move(tablejudge.example("valley"), "second", [(530, 440)])
    corner = 520, 390 - math.sqrt(800)
    assert min(math.dist(corner, at) for at in markers(overlay(answer)["over"])) < 0.2


def test_a_turn_sweeps_the_ground_that_its_corners_cross():
    tank = {"id": "tank", "side": "a", "base": {"length": 40, "width": 30}, "at": [100, 100]}
    table = tablejudge.load({"rules": "netepic", "size": [300, 300], "models": [tank]})
    answer = tablejudge.move(table, "tank", [(100, 100, 170), (100, 100, 340)])
    (swept,) = paths(as_svg(overlay(answer)["under"]), stroke=styles.SWEPT.stroke)
    assert shapely.Polygon(rings(swept)[0]).area == pytest.approx(math.pi * 25**2, rel=0.002)


@pytest.mark.parametrize("units", ["mm", "cm", "in"])
def test_the_scale_bar_measures_true_in_the_tables_units(units):
    ship = {"id": "ship", "side": "a", "base": {"length": 8, "width": 3}, "at": [20, 20]}
    svg = picture(
        tablejudge.load({"rules": "armada", "units": units, "size": [60, 40], "models": [ship]})
    )
    (base, _swatch) = paths(svg, fill=styles.LIVERIES["blue"].base.fill)
    _, top, _, bottom = shapely.Polygon(rings(base)[0]).bounds
    (says,) = [text for text in texts(svg) if text.split()[1:] == [units]]
    bar = next(rect for rect in elements(svg, "rect") if rect.get("stroke") == styles.INK)
    assert float(bar.get("width")) / float(says.split()[0]) == pytest.approx(
        (bottom - top) / 8, rel=1e-3
    )


@pytest.mark.parametrize("name", ["armada-battle", "netepic-battle"])
def test_a_battle_names_every_model_and_hides_none(name):
    table = tablejudge.example(name)
    svg = picture(table)
    bases = [
        shapely.Polygon(ring)
        for livery in (styles.LIVERIES["blue"], styles.LIVERIES["orange"])
        for ring in rings(paths(svg, fill=livery.base.fill)[0])
    ]
    assert len(bases) == len(table.models)
    labels = [(text, box) for text, box in text_boxes(svg) if not text.isdigit()]
    assert [text for text, box in labels if any(box.intersects(base) for base in bases)] == []
    written = {text for text, _ in labels}
    for model in table.models:
        assert model.id in written or any(
            text.startswith(f"{model.unit}-1\u2026") for text in written
        )
