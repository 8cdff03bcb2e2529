"""`measure`, `passage` and placing by tape, against Shapely, closed forms and `move`."""

import json
import math
import random

import pytest
import shapely
from pytest import approx
from shapely import affinity

import tablejudge
from tablejudge.web.routes import respond

#: Shapely's circles are polygons, which fall short of these radii by less than this.
FLAT = 2e-3


def model(id, at, base="20x20", side="red", **more):
    return {"id": id, "side": side, "base": base, "at": at, **more}


def table_of(*models, terrain=(), rules="armada", **more):
    return {"rules": rules, "size": [900, 900], "models": [*models], "terrain": [*terrain], **more}


def any_model(chance, id, at, **more):
    length, width = chance.uniform(10, 90), chance.uniform(10, 60)
    base = chance.choice([{"diameter": width}, {"length": length, "width": width}])
    return model(id, at, base, facing=chance.choice([0, 90, chance.uniform(-400, 400)]), **more)


def any_terrain(chance, id, at):
    def ring(least, most):
        spokes = [(n * math.tau / 9, chance.uniform(least, most)) for n in range(9)]
        return [
            [at[0] + far * math.cos(turn), at[1] + far * math.sin(turn)] for turn, far in spokes
        ]

    shapes = [
        {"circle": {"at": at, "diameter": chance.uniform(5, 120)}},
        {"line": ring(20, 120)[:5]},
        {"polygon": ring(10, 120)},
        {"polygon": ring(90, 140), "holes": [ring(50, 80)]},
    ]
    return {"id": id, **chance.choice(shapes)}


def drawn(piece):
    if "polygon" in piece:
        return shapely.Polygon(piece["polygon"], piece.get("holes"))
    if "line" in piece:
        return shapely.LineString(piece["line"])
    size = piece.get("circle") or {"at": piece["at"], **piece["base"]}
    if "diameter" in size:
        return shapely.Point(size["at"]).buffer(size["diameter"] / 2, quad_segs=256)
    across, along = size["width"] / 2, size["length"] / 2
    box = affinity.rotate(shapely.box(-across, -along, across, along), -piece["facing"])
    return affinity.translate(box, *size["at"])


def any_pair(chance, spread):
    at = [450 + chance.uniform(-spread, spread) for _ in "xy"]
    a, b = (
        any_model(chance, "a", at),
        chance.choice([any_model, any_terrain])(chance, "b", [450, 450]),
    )
    return a, b, table_of(a, b) if "base" in b else table_of(a, terrain=[b])


def test_distance_and_wholly_within_agree_with_shapely():
    for seed in range(200):
        chance = random.Random(seed)
        a, b, data = any_pair(chance, chance.choice([15, 60, 250]))
        table, base, target = tablejudge.load(data), drawn(a), drawn(b)
        answer = tablejudge.measure(table, "a", "b")
        assert answer.distance == approx(base.distance(target), abs=FLAT), seed
        assert math.dist(*answer.line) == approx(answer.distance), seed
        shapely.prepare(base)
        rim = shapely.points(shapely.get_coordinates(shapely.segmentize(target, 5)))
        farthest = shapely.distance(base, rim[:: 4 if len(rim) > 1000 else 1]).max()
        assert tablejudge.measure(table, "a", "b", within=farthest + 0.02).wholly_within, seed
        if farthest > 0.02:
            assert not tablejudge.measure(table, "a", "b", within=farthest - 0.02).wholly_within


def test_a_passage_fits_just_when_a_move_through_it_is_legal():
    verdicts = []
    for seed in range(200):
        chance = random.Random(seed)
        options = {"zone_from": chance.choice(["edge", "centre"])}
        place = {"from": "one", "gap": chance.uniform(5, 130), "bearing": chance.uniform(0, 360)}
        sides = [
            any_model(chance, id, at, side=chance.choice(["red", "blue"]))
            for id, at in (("one", [450, 450]), ("two", place))
        ]
        mover = any_model(chance, "a", [60, 60]) | {"class": chance.choice(["infantry", "vehicle"])}
        table = tablejudge.load(table_of(mover, *sides, rules="netepic", options=options))
        answer = tablejudge.passage(table, "a", ["one", "two"])
        _, (x, y), (far_x, far_y) = answer.gap.line
        if not answer.width:
            assert not answer.fits
            continue
        dx, dy = (far_y - y) / answer.width * 250, (x - far_x) / answer.width * 250
        x, y = (x + far_x) / 2, (y + far_y) / 2
        base = table.model("a").base
        facing = math.degrees(math.atan2(dx, dy)) + 90 * (base.width > base.length)
        mover |= {"at": [x - dx, y - dy], "facing": facing}
        lined_up = table_of(mover, *sides, rules="netepic", options=options)
        move = tablejudge.move(tablejudge.load(lined_up), "a", [[x + dx, y + dy]])
        # A base that sticks out of a zone round its centre makes a side that is not convex.
        if options["zone_from"] == "edge" or not answer.fits:
            assert move.legal == answer.fits, seed
            verdicts.append(answer.fits)
    assert 30 < sum(verdicts) < len(verdicts) - 30


GATE = [model("m1", [100, 400], side="blue"), model("m2", [200, 400], side="blue")]


@pytest.mark.parametrize(("edge", "fits"), [("outside", True), ("inside", False)])
def test_an_exact_fit_depends_on_a_zones_edge(edge, fits):
    data = table_of(model("a", [150, 300]), *GATE, rules="netepic", options={"zone_edge": edge})
    table = tablejudge.load(data)
    assert tablejudge.passage(table, "a", ["m1", "m2"]).fits is fits
    assert tablejudge.move(table, "a", [[150, 500]]).legal is fits


def test_a_third_piece_anywhere_across_a_corridor_is_named():
    walls = [{"id": id, "line": [[x, 100], [x, 800]]} for id, x in (("west", 100), ("east", 160))]
    rocks = [
        {"id": id, "circle": {"at": [x, 700], "diameter": 9}}
        for id, x in (("in", 130), ("out", 170))
    ]
    table = tablejudge.load(table_of(model("a", [130, 50]), terrain=walls + rocks))
    answer = tablejudge.passage(table, "a", ["west", "east"])
    assert (answer.width, answer.warnings) == (60, ("Also across this gap, and not counted: in.",))


def test_one_deviation_to_spare_is_too_close_to_call():
    posts = [
        {"id": "west", "circle": {"at": [100, 400], "diameter": 40}, "error": 2},
        {"id": "east", "circle": {"at": [162, 400], "diameter": 40}},
    ]
    table = tablejudge.load(table_of(model("a", [100, 100], {"diameter": 20}), terrain=posts))
    for answer, tape in [
        (tablejudge.passage(table, "a", ["west", "east"]), ("west", "east")),
        (tablejudge.measure(table, "a", "west", within=272), ("a", "west")),
    ]:
        assert answer.confidence == approx(0.841, abs=0.05)
        assert answer.remedy.tape == tape
        assert answer.headline.startswith("Too close to call")


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"ask": "measure"}, "either a target or a point"),
        ({"ask": "measure", "target": "a"}, "both ends"),
        ({"ask": "measure", "target": "m3"}, "no model, unit or terrain called 'm3'"),
        ({"ask": "passage", "between": ["m1"]}, "name two sides"),
        ({"ask": "passage", "between": [None, "Edge"]}, "Only one side"),
        ({"ask": "passage", "between": ["m1", "M1"]}, "both sides"),
        ({"ask": "passage", "between": ["m1", "a"]}, "is the mover"),
    ],
)
def test_a_senseless_question_is_refused(question, words):
    table = tablejudge.load(table_of(model("a", [150, 300]), *GATE))
    with pytest.raises(tablejudge.BadInput, match=words):
        tablejudge.ask(table, {"model": "a", **question})


def test_a_chain_of_taped_places_has_its_gaps_and_bearings():
    chance = random.Random(1)
    models = [any_model(chance, "m0", [450, 450])]
    for number in range(150):
        gap, bearing = chance.choice([0, chance.uniform(0, 200)]), chance.uniform(-360, 360)
        at = {"from": f"m{number}", "gap": gap, "bearing": chance.choice([bearing, 90])}
        models.append(any_model(chance, f"m{number + 1}", at))
    placed = tablejudge.load(table_of(*models)).to_dict()["models"]
    for one, other, asked in zip(placed, placed[1:], models[1:], strict=False):
        assert drawn(one).distance(drawn(other)) == approx(asked["at"]["gap"], abs=FLAT)
        assert drawn(one).intersection(drawn(other)).area < 1e-6
        turn = math.radians(one["facing"] + asked["at"]["bearing"])
        far = math.dist(one["at"], other["at"])
        assert other["at"] == approx(
            [one["at"][0] + far * math.sin(turn), one["at"][1] + far * math.cos(turn)]
        )


def post(route, **body):
    reply = respond("POST", route, {}, json.dumps(body).encode())
    return json.loads(reply.content)


def test_a_taped_model_follows_the_one_it_is_placed_from_between_requests():
    b = model("b", None) | {"At": {"From": "a", "gap": 50, "bearing": 90}}
    del b["at"]
    for x in (100, 200):
        table = post("/app/position", table=table_of(model("a", [x, 100]), b))["table"]
        assert table["models"][1]["at"] == [x + 70, 100]


def any_end(chance, name, data):
    """Put a unit, a model or terrain near the middle of a table, and draw it."""
    places = [[450 + chance.uniform(-110, 110) for _ in "xy"] for _ in range(5)]
    key, pieces = chance.choice(
        [
            ("models", [any_model(chance, f"{name}{n}", places[n], unit=name) for n in range(5)]),
            ("models", [any_model(chance, name, places[0])]),
            *(("terrain", [any_terrain(chance, name, at)]) for at in places[:2]),
        ]
    )
    data[key] += pieces
    return {piece["id"]: drawn(piece) for piece in pieces}


def test_every_mix_of_ends_agrees_with_shapely():
    for seed in range(120):
        chance, data = random.Random(seed), table_of()
        ends = [any_end(chance, name, data) for name in "ab"]
        origin, target = (shapely.union_all([*end.values()]) for end in ends)
        table = tablejudge.load(data)
        answer = tablejudge.measure(table, "a", "b")
        assert answer.distance == approx(origin.distance(target), abs=FLAT), seed
        one, other = (end[p.id] for end, p in zip(ends, answer.evidence.nearest, strict=True))
        assert one.distance(other) == approx(answer.distance, abs=FLAT), seed
        are_models = {"a", "b"} <= {model["id"] for model in data["models"]}
        assert (answer.centres is not None, answer.bearing is not None) == (are_models,) * 2
        farthest = answer.evidence.farthest
        for length in (farthest + 0.05, max(farthest - 0.05, 0.01), chance.uniform(1, 200)):
            is_covered = origin.buffer(length, quad_segs=128).covers(target)
            assert is_covered == (length > farthest), seed
            assert tablejudge.measure(table, "a", "b", within=length).wholly_within == is_covered


BAY = [
    [100, 100],
    [400, 100],
    [400, 800],
    [300, 800],
    [300, 200],
    [200, 200],
    [200, 800],
    [100, 800],
]
POSTS = [model(f"p{x}", [x, 400], {"diameter": 20}, unit="posts") for x in (500, 700)]


@pytest.mark.parametrize(
    ("origin", "shape", "farthest"),
    [
        # The middle of the bay is 50 from both shores, all along it.
        ("bay", {"polygon": [[210, 300], [283, 300], [283, 700], [210, 700]]}, 50),
        ("bay", {"circle": {"at": [243, 500], "diameter": 60}}, 50),
        ("bay", {"polygon": [[110, 110], [390, 110], [390, 200], [110, 200]]}, 0),
        ("posts", {"line": [[520, 400], [690, 400]]}, 90),
        ("posts", {"circle": {"at": [600, 400], "diameter": 150}}, 125 - 10),
        ("posts", {"circle": {"at": [500, 400], "diameter": 150}}, 75 - 10),
    ],
)
def test_the_farthest_point_need_not_be_a_corner(origin, shape, farthest):
    terrain = [{"id": "bay", "polygon": BAY}, {"id": "it", **shape}]
    table = tablejudge.load(table_of(*POSTS, terrain=terrain))
    exactly = tablejudge.measure(table, origin, "it", within=farthest)
    assert exactly.wholly_within
    assert exactly.evidence.farthest == approx(farthest, abs=1e-6)
    if farthest:
        assert tablejudge.measure(table, origin, "it", within=farthest - 1e-4).verdict == "within"


def test_a_unit_is_measured_from_its_nearest_model_unless_a_piece_has_its_name():
    mob = [model(f"m{x}", [x, 100], {"diameter": 20}, unit="mob", error=2) for x in (100, 500)]
    table = tablejudge.load(table_of(*POSTS, *mob))
    answer = tablejudge.measure(table, "Posts", "mob", within=280)
    assert (answer.distance, answer.wholly_within) == (280, False)
    assert "from p500 to m500" in answer.fact
    assert answer.confidence == approx(0.5, abs=0.08)
    assert tablejudge.measure(table, "posts", to=[760, 400]).distance == 50
    with pytest.raises(tablejudge.BadInput, match="p700 is at both ends"):
        tablejudge.measure(table, "posts", "p700")
    rock = {"id": "mob", "circle": {"at": [500, 500], "diameter": 20}}
    table = tablejudge.load(table_of(*POSTS, *mob, terrain=[rock]))
    assert tablejudge.measure(table, "posts", "mob").distance == 80
