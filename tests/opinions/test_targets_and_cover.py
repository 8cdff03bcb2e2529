import itertools

import pytest
import shapely
from support.opinions import base_of, model, random_file, table_file

import tablejudge
from tablejudge import progress
from tablejudge.questions.answers import shown_fields
from tablejudge.questions.targets import Target

pytestmark = pytest.mark.compiled

POSITIONS = ("front", "right", "rear", "left")
LEVELS = ("blocked", "partial", "full")
OPTION_SETS = [
    {},
    {"lines_from": "whole-base", "half_in_arc": "partial"},
    {"line_in_arc": False, "broadside_spread": 20},
    {"filled_arc_counts": True, "unmasked_needed": 0.5},
]


def scene(seed, **more):
    file = random_file(seed, terrain=3, snap=10 * (seed % 2), **more)
    return {**file, "options": OPTION_SETS[seed // 2 % len(OPTION_SETS)]}


def rulings_on(table, shooter, target):
    positions = () if shooter.base.round else POSITIONS
    return {p: tablejudge.sight(table, shooter.id, target.id, position=p) for p in positions}


@pytest.mark.parametrize("seed", [1, 2, 5, 6, 7])
def test_targets_and_the_matrix_agree_with_sight(seed):
    table = tablejudge.load(scene(seed, models=5))
    matrices = {position: tablejudge.sight_matrix(table, position) for position in POSITIONS}
    expected = []
    for (row, shooter), (column, target) in itertools.permutations(enumerate(table.models), 2):
        for position, ruling in rulings_on(table, shooter, target).items():
            matrix = matrices[position]
            assert LEVELS[matrix.visibility[row, column]] == ruling.visibility
            assert matrix.seen_share[row, column] == pytest.approx(ruling.seen_share, abs=1e-9)
            if shooter.side != target.side and ruling.visibility != "blocked":
                own = {"model": shooter.id, "position": position, "target": target.id}
                facts = ruling.to_dict() | own
                expected.append({name: facts[name] for name in shown_fields(Target)})
    sides = [tablejudge.targets(table, side=side) for side in ("red", "blue")]
    rows = [row for answer in sides for row in answer.to_dict()["targets"]]
    assert sorted(rows, key=str) == sorted(expected, key=str)
    listed = [shot for answer in sides for shot in answer.targets]
    for shooter in table.models:
        shots = tablejudge.targets(table, shooter.id).targets
        assert list(shots) == [shot for shot in listed if shot.model == shooter.id]
        assert all(a.range <= b.range + 1e-6 for a, b in itertools.pairwise(shots))


def test_targets_says_what_it_does_not_judge():
    answer = tablejudge.targets(tablejudge.example("example-a"), "monolith")
    assert "Indirect fire over blockers is not judged." in answer.reasons


def solid_ground(piece):
    if "circle" in piece:
        return base_of({"at": piece["circle"]["at"], "base": piece["circle"]})
    if "line" in piece:
        return shapely.LineString(piece["line"])
    return (
        base_of(piece) if "base" in piece else shapely.Polygon(piece["polygon"], piece.get("holes"))
    )


@pytest.mark.parametrize("seed", [0, 3, 5, 6])
def test_cover_agrees_with_sight_wherever_the_ship_can_stand(seed):
    file = scene(seed)
    ship, *others = file["models"]
    solids = [solid_ground(piece) for piece in others + file["terrain"]]
    answer = tablejudge.cover(tablejudge.load(file), "m0", 20 if seed % 2 else 31)
    for (y, row), (column, x) in itertools.product(
        zip(answer.ys, answer.grid, strict=True), enumerate(answer.xs)
    ):
        placed = {**ship, "at": [x, y]}
        base = base_of(placed).buffer(-1e-4)
        if (
            not shapely.box(0, 0, *file["size"]).contains(base)
            or shapely.intersects(base, solids).any()
        ):
            assert row[column] is None
            continue
        table = tablejudge.load({**file, "models": [placed, *others]})
        enemies = [each for each in table.models if each.side == "blue"]
        seen = [
            r.visibility for e in enemies for r in rulings_on(table, e, table.models[0]).values()
        ]
        assert row[column] == max(seen, key=LEVELS.index, default="blocked")
    cells = [cell for row in answer.grid for cell in row if cell]
    assert answer.shares == {level: cells.count(level) / len(cells) for level in LEVELS}


def test_without_weapon_positions_cover_is_from_whole_bases():
    woods = {
        "id": "woods",
        "kind": "woods",
        "polygon": [[200, -1], [300, -1], [300, 101], [200, 101]],
    }
    stands = [model("a", (350, 20)), model("b", (50, 50), side="blue")]
    table = tablejudge.load(table_file(stands, [woods], size=(400, 100), rules="netepic"))
    # It is seen in the woods, and not beyond them.
    assert tablejudge.cover(table, "a", 100).grid == ((None, "full", "full", "blocked"),)


@pytest.mark.parametrize(
    ("step", "code"), [(0, "bad-question"), (0.01, "too-large"), (1e-320, "too-large")]
)
def test_cover_refuses_a_step_that_is_too_fine(step, code):
    with pytest.raises(tablejudge.BadInput) as refusal:
        tablejudge.cover(tablejudge.example("example-a"), "boomboat", step)
    assert refusal.value.code == code


def test_cover_reports_its_progress_and_stops_when_interrupted():
    table, reports = tablejudge.example("example-a"), []
    with progress.watching(lambda done, total: reports.append(done / total)):
        tablejudge.cover(table, "boomboat", 20)
    assert (reports[0], reports[-1]) == (0, 1) and len(reports) > 4

    def interrupt(done, total):
        raise KeyboardInterrupt

    with progress.watching(interrupt), pytest.raises(KeyboardInterrupt):
        tablejudge.cover(table, "boomboat", 5)
