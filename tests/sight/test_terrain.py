"""Woods, heights, hills and models that do not block: `sight` to an oracle, the rest to `sight`."""

import itertools
import math
from dataclasses import replace
from random import Random

import pytest
import shapely
from support import terrain_oracle as oracle

import tablejudge
from tablejudge.geometry.core.shapes import disc, turned
from tablejudge.geometry.sight.depths import depths_possible
from tablejudge.model.pieces import Base, Model

LEVELS = ["blocked", "partial", "full"]
WOOD = {"id": "wood", "polygon": [[400, 100], [700, 100], [700, 700], [400, 700]], "kind": "woods"}
WALL = {"id": "wall", "line": [[400, 100], [400, 700]], "height": 2}
HILL = {"id": "hill", "circle": {"at": [200, 400], "diameter": 200}, "hill": True, "height": 2}


def field(terrain, a, b, rules="netepic", **of_a):
    base = {"length": 20, "width": 20}
    models = [
        {"id": "a", "side": "red", "base": base, "at": [a, 400], **of_a},
        {"id": "b", "side": "blue", "base": base, "at": [b, 400]},
    ]
    terrain = [piece | {"blocks_movement": False} for piece in terrain]
    table = {"rules": rules, "units": "mm", "size": [1200, 900]}
    return tablejudge.load(table | {"terrain": terrain, "models": models})


@pytest.mark.parametrize("seed", range(10))
def test_sight_agrees_with_the_oracle(seed):
    data = oracle.random_table(seed)
    table = tablejudge.load(data)
    for number, (a, b) in enumerate(itertools.permutations(data["models"], 2)):
        answer = tablejudge.sight(table, a["id"], b["id"])
        ruling, crosses = oracle.ruling(data, a, b)
        assert (set(answer.blockers), set(answer.crosses)) == (ruling.blockers(), crosses)
        if number == seed and seed % 4 == 1:
            assert answer.seen_share == pytest.approx(ruling.shares()[0], abs=1e-4)


@pytest.mark.parametrize("seed", range(8))
def test_the_matrix_and_targets_agree_with_sight(seed):
    table = tablejudge.load(oracle.random_table(seed))
    for position in (None, "left"):
        matrix = tablejudge.sight_matrix(table, position)
        for (row, a), (column, b) in itertools.permutations(enumerate(table.models), 2):
            if position and a.base.round:
                continue
            answer = tablejudge.sight(table, a.id, b.id, position=position)
            assert LEVELS[matrix.visibility[row, column]] == answer.visibility
            assert matrix.seen_share[row, column] == pytest.approx(answer.seen_share, abs=1e-7)
            if position and a.side != b.side:
                shots = tablejudge.targets(table, a.id).targets
                rows = [s for s in shots if (s.position, s.target) == (position, b.id)]
                shot = [(answer.visibility, answer.crosses)] * (answer.visibility != "blocked")
                assert [(s.visibility, s.crosses) for s in rows] == shot


@pytest.mark.parametrize("seed", range(8))
def test_cover_agrees_with_sight(seed):
    table = tablejudge.load(oracle.random_table(seed, models=5))
    answer = tablejudge.cover(table, "m0", 57, hidden_from="sight")
    for y, row in zip(answer.ys, answer.grid, strict=True):
        for x, found in zip(answer.xs, row, strict=True):
            if found:
                there = table.with_piece(replace(table.model("m0"), at=(x, y)))
                looks = (tablejudge.sight(there, id, "m0").visibility for id in ("m1", "m3"))
                assert found == max(looks, key=LEVELS.index)


@pytest.mark.parametrize("seed", range(12))
def test_view_shows_where_a_tiny_model_is_seen(seed):
    table, random = tablejudge.load(oracle.random_table(seed, models=5)), Random(seed)
    position = None if seed % 3 or table.model("m0").base.round else "front"
    region = shapely.geometry.shape(tablejudge.view(table, "m0", position=position).region)
    for _ in range(120):
        at = random.uniform(1, 399), random.uniform(1, 399)
        if region.is_empty or region.boundary.distance(shapely.Point(at)) > 1:
            tiny = Model("tiny", "green", Base(0.02, 0.02, round=True), at, class_="foot")
            answer = tablejudge.sight(
                table.with_only([*table.pieces, tiny]), "m0", "tiny", position=position
            )
            assert region.contains(shapely.Point(at)) == (answer.visibility != "blocked"), at


def rulings(data):
    table = tablejudge.load(data)
    matrix = tablejudge.sight_matrix(table)
    ends = [model["at"] for model in data["models"]]
    return {
        "verdicts": matrix.visibility.tolist(),
        "shares": pytest.approx(matrix.seen_share.ravel().tolist(), abs=1e-6, nan_ok=True),
        "one by one": [tablejudge.sight(table, "m0", m.id).visibility for m in table.models[1:]],
        "view": pytest.approx(tablejudge.view(table, "m0").area, rel=5e-3, abs=20),
        "moves": [tablejudge.move(table, "m0", [(x + 40, y)]).legal for x, y in ends],
    }


@pytest.mark.parametrize("seed", range(16))
def test_cutting_terrain_in_two_changes_no_ruling_and_nor_does_a_plateau(seed):
    data = oracle.random_table(seed, models=5)
    for piece in data["terrain"][: seed % 3]:
        piece["blocks_movement"] = True
    whole = {key: getattr(value, "expected", value) for key, value in rulings(data).items()}
    assert rulings(oracle.cut_in_two(data, seed)) == whole
    assert rulings(oracle.on_a_plateau(data)) == whole


@pytest.mark.parametrize("seed", range(30))
def test_cutting_solid_terrain_changes_no_move_even_from_on_top_of_it(seed):
    data, random = oracle.random_table(seed, models=1), Random(seed)
    data["terrain"] = [data["terrain"][0] | {"blocks_movement": True}]
    x, y = oracle.shape_of(data["terrain"][0]).exterior.coords[0]
    data["models"][0]["at"] = [x + random.uniform(-10, 10), y + random.uniform(-10, 10)]
    tables = tablejudge.load(data), tablejudge.load(oracle.cut_in_two(data, seed))
    for _ in range(20):
        path = [(x + random.uniform(-60, 60), y + random.uniform(-60, 60))]
        whole, cut = (tablejudge.move(table, "m0", path).legal for table in tables)
        assert whole == cut


def wood(id, left, bottom, right, top, **keys):
    corners = [[left, bottom], [right, bottom], [right, top], [left, top]]
    return {"id": id, "kind": "woods", "polygon": corners, **keys}


def test_a_line_along_the_seam_of_a_wood_is_inside_it():
    halves = [wood("south", 400, 100, 700, 400), wood("north", 400, 400, 700, 700)]
    answer = tablejudge.sight(field(halves, 200, 600), "a", "b", slack=2)
    assert (answer.visibility, answer.close_call) == ("blocked", False)
    assert "190 mm inside the south and the north" in answer.fact


def test_a_wood_in_two_pieces_does_not_come_apart_by_its_error():
    halves = [wood("west", 400, 100, 480, 700, error=2), wood("east", 480, 100, 700, 700, error=2)]
    assert tablejudge.sight(field(halves, 200, 490), "a", "b").confidence > 0.99


@pytest.mark.parametrize(("right", "verdict"), [(449, "blocked"), (451, "full")])
def test_terrain_is_raised_only_if_more_than_half_of_it_is_on_the_hill(right, verdict):
    hill = wood("hill", 100, 100, 400, 700, kind=None, hill=True, height=2)
    hedge = wood("hedge", 350, 100, right, 700, kind=None, height=1)
    assert tablejudge.sight(field([hill, hedge], 200, 600), "a", "b").visibility == verdict


def test_the_view_from_a_hill_ends_where_the_hill_comes_round_again():
    rim = [[250, 200], [600, 200], [600, 700], [500, 700], [500, 210], [350, 210], [350, 700]]
    horseshoe = {"id": "u", "hill": True, "height": 2, "polygon": [*rim, [250, 700]]}
    view = tablejudge.view(field([horseshoe], 300, 1100), "a", options={"see_over": "target"})
    region = shapely.geometry.shape(view.region)
    seen = [region.contains(shapely.Point(x, 400)) for x in (100, 450, 550, 610, 800)]
    assert seen == [True, True, True, False, False]


def test_the_view_from_deep_in_a_wood_is_the_base_grown_by_the_depth():
    area = tablejudge.view(field([WOOD], 550, 1000), "a").area
    assert area == pytest.approx(20 * 20 + 4 * 20 * 100 + math.pi * 100**2, rel=2e-3)


@pytest.mark.parametrize(("b", "now", "then"), [(509, "full", "blocked"), (511, "blocked", "full")])
def test_a_nudge_changes_what_is_seen_into(b, now, then):
    table = field([WOOD], 200, b)
    answer = tablejudge.sight(table, "a", "b", slack=2)
    assert (answer.visibility, answer.nudge.verdict) == (now, then)
    assert tablejudge.sight(table.with_piece(answer.nudge.moved), "a", "b").visibility == then
    assert not tablejudge.sight(table, "a", "b", slack=0.5).close_call


def test_a_nudge_takes_a_model_off_its_hill():
    answer = tablejudge.sight(field([HILL, WALL], 299, 600), "a", "b", slack=2)
    assert (answer.visibility, answer.nudge.verdict) == ("full", "blocked")


def test_the_other_reading_of_seeing_over():
    table = field([WALL], 200, 600, height=3)
    (reading,) = tablejudge.sight(table, "a", "b", readings=True).other_readings
    assert (reading.option, reading.value, reading.verdict) == ("see_over", "target", "blocked")


def test_confidence_in_a_depth_is_the_chance_of_the_error():
    """The shooter's near edge is 98 mm in: one standard deviation short of the limit."""
    answer = tablejudge.sight(field([WOOD], 508, 200, error=2, base={"diameter": 20}), "a", "b")
    assert answer.confidence == pytest.approx(0.841, abs=0.04)


def test_the_words_say_how_deep_and_what_is_assumed():
    answer = tablejudge.sight(field([WOOD], 200, 530), "a", "b")
    assert "120" in answer.fact
    assert "100" in answer.rule
    assert "shortest line" in answer.reasons[-1]
    over = tablejudge.sight(field([HILL, WALL], 200, 600), "a", "b")
    assert "The line passes over the wall (height 2): a has height 3 on the hill." in over.reasons


def test_a_picture_marks_what_is_crossed():
    assert "crossed" in tablejudge.picture(tablejudge.sight(field([WOOD], 200, 450), "a", "b"))
    assert "crossed" not in tablejudge.picture(tablejudge.sight(field([WOOD], 200, 300), "a", "b"))


def test_no_line_between_two_discs_is_outside_the_bounds_on_its_depth():
    chance, decided = Random(0), 0
    for seed in range(200):
        file = oracle.random_table(seed, models=2)
        if not (woods := [piece for piece in file["terrain"][:2] if "polygon" in piece]):
            continue
        table, ground = (
            tablejudge.load(file),
            shapely.union_all([*map(oracle.shape_of, woods)]),
        )
        discs = [disc(model.at, chance.uniform(1, 20)) for model in table.models]
        least, most = depths_possible([table.piece(wood["id"]).outline for wood in woods], *discs)
        decided += least > 0
        for _ in range(20):
            ends = [turned((x + r, y), (x, y), chance.uniform(0, 360)) for [(x, y)], r in discs]
            assert least - 1e-9 <= shapely.LineString(ends).intersection(ground).length <= most
    assert decided > 20
