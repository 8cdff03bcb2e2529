import math
import random

import pytest
from support.move_tables import SIZE, Dice, block, netepic, stand, transformed

import tablejudge

pytestmark = pytest.mark.compiled


def crowd(seed):
    """A line of enemies across the table, among some terrain, with the mover below it."""
    dice = Dice(random.Random(seed), snapped=seed % 2)
    table = dice.table(models=0, terrain=2)
    line = [dice.model(f"m{n}", "blue") for n in range(4)]
    for n, model in enumerate(line):
        model["at"] = [40 + 70 * n + dice.length(-10, 10), 150 + dice.length(-20, 20)]
    base = dice.rng.choice([{"diameter": 20}, {"length": 20, "width": 20}, {"diameter": 0.001}])
    mover = stand("mover", "red", dice.length(20, 280), 15, base=base)
    return table | {"models": [mover, *line]}, [dice.length(20, 280), 280]


def screen(table, goal):
    return tablejudge.screen(tablejudge.load(table), "mover", goal)


def only(table, names):
    keep = {*names, "mover"}
    return table | {
        key: [p for p in table[key] if p["id"] in keep] for key in ("models", "terrain")
    }


def test_every_answer_carries_its_proof():
    verdicts = []
    for seed in range(24):
        table, goal = crowd(seed)
        answer = screen(table, goal)
        verdicts.append(answer.sealed)
        if not answer.sealed:
            move = tablejudge.move(tablejudge.load(table), "mover", answer.path)
            assert move.legal and not move.free_shots, f"seed {seed}"
            continue
        chain = only(table, answer.chain)
        assert not tablejudge.route(tablejudge.load(chain), "mover", goal).found, f"seed {seed}"
        for spared in answer.chain:
            assert screen(only(table, {*answer.chain} - {spared}), goal).sealed is False
    assert min(verdicts.count(True), verdicts.count(False)) >= 6


def test_mirroring_and_reordering_change_nothing():
    for seed in range(100, 116):
        table, (x, y) = crowd(seed)
        mirrored = transformed(table, lambda p: [SIZE - p[0], p[1]], lambda facing: -facing)
        mirrored["models"].reverse()
        one, other = screen(table, [x, y]), screen(mirrored, [SIZE - x, y])
        assert one.sealed == other.sealed
        closing = [sum(gap.close_by for gap in answer.gaps) for answer in (one, other)]
        assert closing[0] == pytest.approx(closing[1]), f"seed {seed}"


@pytest.mark.parametrize(("more", "sealed"), [(-0.01, False), (0, False), (0.01, True)])
def test_closing_up_by_what_it_says_shuts_the_gap(more, sealed):
    def line(closed):
        places = [40, 120, 235 - closed, 310]
        models = [stand(f"m{n}", "blue", x, 400) for n, x in enumerate(places)]
        return netepic([*models, stand("mover", "red", 100, 300, facing=20)], size=(350, 900))

    answer = screen(line(0), [100, 500])
    assert "must close up by over 15 mm" in str(answer)
    assert screen(line(answer.gaps[0].close_by + more), [100, 500]).sealed is sealed


def test_the_door_of_one_piece_is_a_gap_in_it():
    pen = {
        "id": "pen",
        "line": [[215, 100], [300, 100], [300, 300], [100, 300], [100, 100], [185, 100]],
    }
    answer = screen(netepic([stand("mover", "red", 200, 200)], [pen]), [600, 600])
    assert [(gap.between, gap.width) for gap in answer.gaps] == [(("pen", "pen"), 30)]


@pytest.mark.parametrize(("spare", "sealed"), [(-3, True), (3, False)])
def test_a_long_base_rounds_a_corner_as_the_closed_form_says(spare, sealed):
    lane, width = 35, 15
    base = {"length": 2 * (lane * math.sqrt(2) - width) - spare, "width": width}
    mover = stand("mover", "red", lane / 2, 50, base=base)
    table = netepic([mover], [block("house", lane, 0, 200, 200 - lane)], size=(200, 200))
    answer = screen(table, [150, 200 - lane / 2])
    assert (answer.sealed, answer.chain) == (sealed, ("house",) * sealed)
    assert sealed or tablejudge.move(tablejudge.load(table), "mover", answer.path).legal


@pytest.mark.parametrize(
    ("facing", "goal", "judged"),
    [
        (0, [20, 20], (20, 30)),
        (0, [200, -50], (200, 15)),  # Turned, it stands half its width from the edge.
        (33, [200, 3], (200, 15)),
        (33, [200, 16], (200, 16)),
    ],
)
def test_the_nearest_place_to_stand_is_judged_in_place_of_the_goal(facing, goal, judged):
    tank = stand("mover", "red", 200, 200, base={"length": 60, "width": 30}, facing=facing)
    table = netepic([tank])
    answer = screen(table, goal)
    assert answer.sealed is False and answer.to == pytest.approx(judged)
    assert answer.path[-1][:2] == answer.to
    assert tablejudge.move(tablejudge.load(table), "mover", answer.path).legal
    assert ("cannot stand at" in str(answer)) == (tuple(goal) != judged)


def test_of_two_places_as_near_the_one_behind_the_defender_is_judged():
    models = [stand("mover", "red", 40, 100), stand("guard", "blue", 40, 300)]
    answer = screen(netepic(models, size=(80, 600)), [40, 300])
    assert (answer.sealed, answer.to) == (True, pytest.approx((40, 350)))


@pytest.mark.parametrize("walled", [False, True])
def test_a_line_that_only_gives_free_shots_is_open_at_a_price(walled):
    models = [stand("mover", "red", 40, 100), stand("guard", "blue", 40, 300)]
    table = netepic(models, [block("wall", 0, 400, 80, 410)] * walled, size=(80, 600))
    answer = screen(table | {"options": {"on_entry": "free-shot"}}, [40, 500])
    assert (answer.sealed, answer.at_a_price) == (True, not walled)
    assert answer.verdict == ("sealed" if walled else "at-a-price")
