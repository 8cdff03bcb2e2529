"""Cover, formations and units in pictures."""

import pytest
from support.pictures import texts

import tablejudge
from tablejudge.draw import picture, styles
from tablejudge.draw.scene import Marker
from tablejudge.draw.scenes import scene_of

WOOD = {"id": "copse", "kind": "woods", "circle": {"at": [400, 300], "diameter": 100}}
TANK = {"id": "tank", "side": "blue", "base": "stand", "class": "vehicle", "at": [420, 300]}


def stand(id, side, x, y, **more):
    return {"id": id, "side": side, "unit": side, "base": "stand", "at": [x, y], **more}


def field(*models, terrain=()):
    data = {"rules": "netea", "size": [600, 600], "models": [*models], "terrain": [*terrain]}
    return tablejudge.load(data)


@pytest.mark.parametrize(
    ("keys", "others", "terrain", "notes"),
    [
        ({}, [], [WOOD], ["in cover: copse"]),
        ({}, [TANK], [], ["in cover: tank"]),
        ({"orders": "overwatch"}, [], [], ["in cover: overwatch orders"]),
        ({}, [], [], []),
    ],
)
def test_a_shot_shows_why_its_target_is_in_cover(keys, others, terrain, notes):
    pair = stand("a", "red", 100, 300), stand("b", "blue", 400, 300, **keys)
    answer = tablejudge.sight(
        field(*pair, *others, terrain=terrain), "a", "b", position="all-round"
    )
    words = texts(picture(answer))
    assert [each for each in words if each.startswith("in cover")] == notes
    assert ("gives it cover" in words) == bool(others or terrain)


def test_a_formation_marks_each_model_by_its_part():
    reds = stand("a", "red", 100, 300), stand("lost", "red", 100, 100)
    blues = stand("hid", "blue", 400, 300), stand("bare", "blue", 300, 500)
    pit = {"id": "pit", "line": [[0, 150], [600, 150]]}
    answer = tablejudge.targets(field(*reds, *blues, terrain=[WOOD, pit]), unit="red")
    marks = scene_of(answer).over
    assert {m.at: m.style.label for m in marks if isinstance(m, Marker)} == {
        (100, 300): "can shoot",
        (100, 100): "has no shot",
        (400, 300): "in cover",
        (300, 500): "exposed",
    }
    assert "fire arc" not in texts(picture(answer))


@pytest.mark.parametrize(
    ("kind", "pattern"),
    [
        *((kind, "masonry-cover") for kind in ("ruins", "building", "fortification")),
        *((kind, "trees-cover") for kind in ("woods", "jungle")),
        ("scrub", "open-cover"),
        ("cliffs", "solid"),
    ],
)
def test_terrain_looks_like_its_kind_and_shows_its_cover(kind, pattern):
    piece = field(terrain=[WOOD | {"kind": kind}]).terrain[0]
    assert styles.terrain_style(piece).fill.name == pattern


def test_a_measure_between_units_names_the_two_nearest():
    models = [stand(f"{side}-{y}", side, x, y) for side, x, y in (
        ("red", 100, 100), ("red", 150, 300), ("blue", 400, 500), ("blue", 350, 300),
    )]  # fmt: skip
    answer = tablejudge.measure(field(*models), "red", "blue", within=200)
    assert [*scene_of(answer).involved] == ["red-300", "blue-300"]
    assert "180 mm" in texts(picture(answer))
