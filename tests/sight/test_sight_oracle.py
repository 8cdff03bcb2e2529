"""The product against a brute-force oracle, on seeded tables."""

import random

import numpy as np
import pytest
import shapely
from support.sight_oracle import Ruling, View, middle_and_size
from support.sight_tables import random_question, random_table, turned

import tablejudge
from tablejudge.geometry.sight.looks import Blockers
from tablejudge.geometry.sight.viewpoint import seen_and_hidden


def ruling_for(data, question, **more):
    spread = question.get("options", {}).get("end_spread", 0)
    return Ruling(data, "a", "b", question.get("position"), spread, **more)


def ask(data, question, **options):
    options |= question.get("options", {})
    position = question.get("position")
    return tablejudge.sight(tablejudge.load(data), "a", "b", position=position, options=options)


def drawn_parts(answer):
    """What a picture shows as seen and as hidden."""
    blockers = Blockers(piece.shape for piece in answer.evidence.nearby)
    return [
        shapely.MultiPolygon([(each.chains[0], each.chains[1:]) for each in region.outlines])
        for region in seen_and_hidden(blockers, *answer.evidence.sites)
    ]


@pytest.mark.parametrize("seed", range(200))
def test_every_figure_agrees(seed):
    """Three tables in four are on a grid. Turned, their touching is only as good as rounding."""
    data = random_table(seed, snapped=seed % 4 != 0)
    question = random_question(seed, data)
    oracle = ruling_for(data, question)
    seen, in_arc, both = oracle.shares()
    odd = turned(data, random.Random(seed).uniform(0, 360), (300.1, 77.7))
    answers = [ask(table, question, unmasked_needed=0.5) for table in (data, odd)]
    unmasked, blockers = oracle.unmasked() if question else None, oracle.blockers()
    for answer in answers:
        assert answer.seen_share == pytest.approx(seen, abs=1e-6)
        assert answer.arc_share == (pytest.approx(in_arc, abs=1e-6) if question else None)
        assert answer.unmasked_share == pytest.approx(unmasked, abs=1e-6)
        assert (answer.visibility == "blocked") == (both < 1e-9) == (answer.line is None)
        assert set(answer.blockers) == blockers
        # The oracle measures lengths to a polygon drawn inside each circle.
        apart = oracle.base.geometry().distance(oracle.target.geometry())
        assert answer.distance == pytest.approx(apart, abs=1e-3)
        if question and in_arc > 0:
            nearest = oracle.part_in_arc().distance(oracle.edge.geometry())
            assert answer.range == pytest.approx(
                nearest, abs=0.01 if oracle.target.radius else 1e-6
            )
        else:
            assert answer.range is answer.weapons is None


@pytest.mark.parametrize("seed", range(1000, 1100))
def test_the_line_is_clear_and_in_the_arc(seed):
    data = random_table(seed, snapped=seed % 4 != 0, blockers=6)
    question = random_question(seed, data)
    lines_from, viewpoint = ("position", "whole-base")[seed % 2], ("any", "single")[seed % 7 == 0]
    answer = ask(data, question, lines_from=lines_from, viewpoint=viewpoint)
    assert (answer.line is None) == (answer.visibility == "blocked")
    if answer.line:
        oracle = ruling_for(data, question)
        assert oracle.is_clear(answer.line, oracle.source)
        assert oracle.part_in_arc().distance(shapely.Point(answer.line[1])) < 1e-3


@pytest.mark.parametrize("seed", range(2000, 2030))
def test_the_drawn_parts_are_the_share(seed):
    data = random_table(seed, snapped=seed % 2 == 0, blockers=5)
    answer = ask(data, random_question(seed, data))
    seen, hidden = drawn_parts(answer)
    area = answer.evidence.target.shape.area
    assert seen.is_valid and hidden.is_valid
    assert seen.area / area == pytest.approx(answer.seen_share, abs=2e-3)
    assert hidden.area / area == pytest.approx(1 - answer.seen_share, abs=2e-3)
    if answer.line:
        assert seen.intersects(shapely.Point(answer.line[1]))


@pytest.mark.parametrize("seed", range(8))
def test_a_coast_of_200_corners_agrees_point_by_point(seed):
    """Too many corners for the oracle's cells, so it judges scattered points of the target."""
    chance, data = np.random.default_rng(seed), random_table(seed, snapped=False, blockers=1)
    data["models"] = [data["models"][0], data["models"][1] | {"at": [620, 500]}]
    angles, radii = np.linspace(0, 2 * np.pi, 200, endpoint=False), chance.uniform(30, 45, 200)
    centre = chance.uniform((520, 510), (620, 540))
    coast = centre + radii[:, None] * np.stack([np.cos(angles), np.sin(angles)], axis=1)
    data["terrain"] = [{"id": "isle", "polygon": coast.tolist()}]
    oracle, seen = ruling_for(data, {}), drawn_parts(ask(data, {}))[0]
    middle, size = middle_and_size(oracle.target)
    points = middle + chance.uniform(-size, size, (120, 2))
    clear_cut = shapely.distance(seen.boundary, shapely.points(points)) > size / 1000
    points = points[oracle.target.covers(points) & (clear_cut | seen.is_empty)]
    expected = View(oracle.source, list(oracle.others.values())).sees(points)
    assert len(points) > 20
    assert (shapely.contains_xy(seen, points) == expected).all()


def points_of(source, count):
    """A lattice over an edge or a base, outline included."""
    shape = source.geometry()
    outline = shape.exterior if source.solid else shape
    along = shapely.line_interpolate_point(outline, np.linspace(0, 1, count), normalized=True)
    rim, middle = shapely.get_coordinates(along), shapely.get_coordinates(shape.centroid)
    return np.vstack([rim, (rim + middle) / 2]) if source.solid else rim


@pytest.mark.parametrize("seed", range(3000, 3030))
def test_no_sampled_point_beats_the_single_viewpoint(seed):
    data = random_table(seed, snapped=False)
    question = random_question(seed, data)
    answer, oracle = ask(data, question, viewpoint="single"), ruling_for(data, question)
    best_sampled = max(oracle.seen_from(point) for point in points_of(oracle.source, 25))
    assert best_sampled <= answer.seen_share + 0.001
    if answer.evidence.viewpoint:
        claimed = oracle.seen_from(np.array(answer.evidence.viewpoint.at))
        assert claimed == pytest.approx(answer.seen_share, abs=0.002)


def test_the_best_viewpoint_may_be_inside_the_base():
    """Two long, narrow channels cross at one point of the base, which alone sees down both."""

    def along(slope, x, side):
        return [507 + x, 504 + slope * x + side * 0.5]

    middle = [along(0.1, 100, -1), along(0.1, 300, -1), along(-0.1, 300, 1), along(-0.1, 100, 1)]
    upper = [along(0.1, 100, 1), along(0.1, 300, 1), [807, 900], [607, 900]]
    lower = [along(-0.1, 100, -1), along(-0.1, 300, -1), [807, 100], [607, 100]]
    data = {
        "rules": "armada",
        "size": [1200, 1000],
        "terrain": [{"id": f"t{n}", "polygon": p} for n, p in enumerate((middle, upper, lower))],
        "models": [
            {"id": "a", "side": "a", "base": {"length": 100, "width": 100}, "at": [500, 500]},
            {"id": "b", "side": "b", "base": {"length": 100, "width": 20}, "at": [907, 504]},
        ],
    }
    # Each channel shows a strip 400 / 300 mm wide, of a target 100 mm long.
    assert ask(data, {}, viewpoint="single").seen_share == pytest.approx(2 * 4 / 3 / 100, abs=0.001)
