"""What a player reads aloud: its length, its words, its rule and its doubt."""

import pickle
import re
import sys
from dataclasses import FrozenInstanceError, replace
from pathlib import Path
from random import Random

import pytest
from support.command import run
from support.move_tables import block, netepic, stand

import tablejudge
from tablejudge import explain
from tablejudge.model.options import OPTIONS
from tablejudge.questions import QUESTIONS, declaration
from tablejudge.questions.answers import shown_fields
from tablejudge.questions.schemas import answer_schema
from tablejudge.study.samples import land_battle, sea_battle

JARGON = re.compile(r"spread|nudg|reading|_", re.IGNORECASE)
COORDINATES = re.compile(r"[(\[]-?[\d.]+, ?-?[\d.]+")
#: A key of one word is also plain English, so it counts only where it is given a value.
OPTION_KEYS = re.compile(
    "|".join(rf"\b{key}\b" if "_" in key else rf"`{key}`|set {key}:" for key in OPTIONS)
)
VERDICTS = {
    declaration(question).answer.__name__: schema.get("enum") or [schema.get("const")]
    for question in QUESTIONS
    for schema in [answer_schema(question)["properties"]["verdict"]]
}
DOUBTS = {"readings": True, "slack": "2 mm"}
WORDS = {"headline", "fact", "doubt", "rule", "reasons", "warnings"}
SHOT = {"ask": "sight", "model": "ship", "target": "prey", "position": "right"}


def words(*sentences):
    return len(" ".join(filter(None, sentences)).split())


def sentences(*lines):
    return [each for line in lines for each in re.split(r"(?<=\.) ", line)]


def check(answer):
    assert 0 < words(answer.headline) <= 20
    assert not answer.headline.endswith("\u2026")
    short = " ".join(filter(None, [answer.headline, answer.fact, answer.doubt]))
    for unwanted in (JARGON, COORDINATES, OPTION_KEYS):
        assert not unwanted.search(short), short
    for said in sentences(short, *answer.reasons):
        assert said[0].isupper() or said[0].isdigit(), said
    # Two moves of a phase may each earn the same words, so a numbered line counts as a whole.
    numbered = [line for line in answer.in_full() if re.match(r"(Move|Action) \d+\. ", line)]
    others = sentences(*(line for line in answer.in_full() if line not in numbered))
    assert len({*numbered, *others}) == len(numbered) + len(others), answer.in_full()
    assert re.fullmatch(r"[a-z]+(-[a-z]+){0,2}", answer.verdict)
    assert answer.to_dict()["verdict"] == answer.verdict
    assert answer.verdict in VERDICTS[type(answer).__name__]
    assert re.search(r"\(.+(\)\.|\.\))$", answer.rule)


def broadside(gap, up=0, **prey):
    """Two small ships side by side, `gap` mm apart, with the prey `up` mm ahead."""
    ship = {"id": "ship", "side": "red", "base": "small", "at": [100, 300]}
    other = ship | {"id": "prey", "side": "blue", "at": [130 + gap, 300 + up]} | prey
    table = {"rules": "armada", "units": "mm", "size": [900, 600], "models": [ship, other]}
    return tablejudge.load(table)


@pytest.mark.parametrize("letter", "abcd")
def test_the_examples_take_at_most_55_words(letter):
    shot = ("boomboat", "monolith", "left") if letter == "d" else ("monolith", "boomboat", "right")
    code, out, _ = run("sight", f"example-{letter}", *shot[:2], "--position", shot[2])
    assert code == 0
    assert words(out) <= 55
    assert not JARGON.search(out)
    why = run("sight", f"example-{letter}", *shot[:2], "--position", shot[2], "--why").out
    assert why.startswith(out)
    assert "(rulebook, page 23)" in why
    assert "The range is" in why


def with_long_names(table):
    models = (replace(m, id=f"the very old and much patched {m.id}") for m in table.models)
    return replace(table, models=tuple(models))


@pytest.mark.parametrize("seed", range(4))
def test_every_question_on_random_tables(seed):
    random = Random(seed)
    sea = sea_battle([tablejudge.example("example-a").pack], random)
    land = land_battle([tablejudge.example("valley").pack], random)
    if seed % 2:
        sea, land = with_long_names(sea), with_long_names(land)
    answers = [*answers_at_sea(sea), *answers_on_land(land, random)]
    assert {type(answer).__name__ for answer in answers} == {
        declaration(question).answer.__name__ for question in QUESTIONS
    }
    for answer in answers:
        check(answer)


def answers_at_sea(sea):
    for ship in sea.models[:3]:
        for prey in sea.models[-3:]:
            for position in (None, "left", "front"):
                yield tablejudge.sight(sea, ship.id, prey.id, position=position, **DOUBTS)
        yield tablejudge.targets(sea, ship.id)
    yield tablejudge.view(sea, ship.id, position="left")
    yield tablejudge.cover(sea, ship.id, 400)
    yield tablejudge.measure(sea, ship.id, prey.id, within=200)
    yield tablejudge.passage(sea, ship.id, [prey.id, None])
    under_way = sea.with_piece(replace(ship, move=50))
    for turn in (20, 80):
        yield tablejudge.sail(under_way, ship.id, speed="steady", turns=[turn])
    yield tablejudge.sail(under_way, ship.id, speed="steady", target=prey.id)


def answers_on_land(land, random):
    mover, enemy = land.models[-1], land.models[0]
    for _ in range(10):
        to = [mover.at[0] + random.uniform(-80, 80), mover.at[1] + random.uniform(0, 160)]
        yield tablejudge.move(land, mover.id, [to], **DOUBTS)
    move, back = {"model": mover.id, "path": [to]}, [mover.at[0], mover.at[1] - 30]
    phase = tablejudge.phase(land, [move] * 2)
    yield from (phase, *phase.moves)
    yield tablejudge.route(land, mover.id, to)
    yield tablejudge.route(land, mover.id, target=enemy.id)
    yield tablejudge.reach(land, mover.id)
    yield tablejudge.screen(land, mover.id, to)
    yield tablejudge.passage(land, mover.id, [enemy.id, land.models[1].id])
    yield tablejudge.breakthrough(land, mover.id, back)
    yield tablejudge.unit_move(land, mover.unit, to=back)
    yield tablejudge.coherency(land, mover.unit)
    yield tablejudge.barrage(land, enemy.side)
    yield tablejudge.status(land)
    yield tablejudge.play(land, [{"do": "move", **move}])


def test_the_manual_lists_every_verdict():
    page = (Path(__file__).parents[2] / "docs" / "questions.md").read_text(encoding="utf-8")
    table = page.split("| question | `verdict` |")[1].split("\n\n")[0]
    listed = {
        declaration(question).answer.__name__: set(re.findall(r"`(.+?)`", verdicts))
        for questions, verdicts in re.findall(r"^\| (`.*`) \| (.*) \|$", table, re.MULTILINE)
        for question in re.findall(r"`(.+?)`", questions)
    }
    assert listed == {answer: set(verdicts) for answer, verdicts in VERDICTS.items()}


def one_of_each():
    """Ask every question at least once, on the same tables each time."""
    random = Random(0)
    sea = sea_battle([tablejudge.example("example-a").pack], random)
    land = land_battle([tablejudge.example("valley").pack], random)
    answers = [*answers_at_sea(sea), *answers_on_land(land, random)]
    return list({type(answer): answer for answer in answers}.values())


def test_an_answer_is_frozen_pickles_and_equals_the_same_answer_asked_again():
    answers = one_of_each()
    assert len(answers) == len(QUESTIONS)
    for answer, again in zip(answers, one_of_each(), strict=True):
        unread = pickle.dumps(answer)
        assert answer == again and hash(answer) == hash(again)
        assert pickle.loads(unread) == pickle.loads(pickle.dumps(answer)) == answer
        assert sum(answer == other for other in answers) == 1
        for name in answer.to_dict():
            with pytest.raises(FrozenInstanceError):
                setattr(answer, name, None)


def test_a_bot_pays_for_no_words():
    folder, called = str(Path(explain.__file__).parent), set()

    def note(frame, event, _):
        if event == "call" and frame.f_code.co_filename.startswith(folder):
            called.add(frame.f_code.co_name)

    one_of_each()  # This compiles what it must, which would be slow to watch.
    before = sys.getprofile()
    sys.setprofile(note)
    try:
        for answer in (answers := one_of_each()):
            for name in shown_fields(type(answer)).keys() - WORDS:
                getattr(answer, name)
        assert not called
        assert answers[0].headline and called
    finally:
        sys.setprofile(before)


@pytest.mark.parametrize(
    ("kind", "legal", "does"), [("fog", True, "does not stop"), ("sandbank", False, "stops")]
)
def test_a_move_owns_up_to_what_is_assumed_of_terrain(kind, legal, does):
    def table(**keys):
        across = block(kind, 50, 400, 150, 420) | {"kind": kind} | keys
        return tablejudge.load(broadside(400).to_dict() | {"terrain": [across]})

    move = {"model": "ship", "path": [[100, 500]]}
    answer = tablejudge.move(table(), **move)
    assert (answer.legal, answer.doubt) == (legal, f"It is assumed that the {kind} {does} it.")
    phase = tablejudge.phase(table(), [move])
    assert phase.doubt == f"Move 1: it is assumed that the {kind} {does} it."
    assert tablejudge.move(table(blocks_movement=not legal), **move).doubt is None


def test_a_phase_says_each_thing_once():
    walls = [block("west", 400, 300, 490.5, 340), block("east", 509.5, 300, 600, 340)]
    table = tablejudge.load(netepic([stand("m1", "red", 500, 270, move=200, error=3)], walls))
    moves = [{"model": "m1", "path": [[x, y]]} for x, y in [(500, 400), (450, 400)]]
    said = " ".join(tablejudge.phase(table, moves).in_full())
    for once in ("there is 19 mm", "takes the table as exact", "Assumed:", "are solid"):
        assert said.count(once) == 1, once


@pytest.mark.parametrize(
    ("gap", "said"),
    [(507, "heavy range: in by 1 mm"), (559.8, "indirect range: out by 1 mm"), (400, None)],
)
def test_the_edge_of_a_weapons_range(gap, said):
    # 20 in is 508 mm, and 22 in is 558.8 mm.
    answer = tablejudge.ask(broadside(gap), SHOT | DOUBTS | {"options": {"broadside_spread": 45}})
    assert answer.doubt == (said and f"It is at the edge of {said}.")
    assert ("Not a close call" in str(answer)) == (said is None)


def test_the_rule_follows_the_options_and_owns_up_to_assumptions():
    table = broadside(200, up=40)  # A fifth of the prey is in the arc.
    rule = tablejudge.ask(table, SHOT).rule
    assert "at least half of the target's base in the arc (rulebook, page 23)" in rule
    assert "run straight out from the base (assumed)" in rule
    options = {"arc_needed": 0.9, "broadside_spread": 1}
    rule = tablejudge.ask(table, SHOT | {"options": options}).rule
    assert "at least 90%" in rule
    assert "lean out by 1° (an option set for this table)" in rule


def test_an_unsure_shot_is_too_close_to_call_in_every_door(tmp_path):
    table = broadside(200, up=24.5, error=5)  # 51% is in the arc.
    answer = tablejudge.ask(table, SHOT | DOUBTS)
    assert re.fullmatch(
        r"Too close to call: full as measured, but only \d+% likely.", answer.headline
    )
    assert answer.reasons[0] == answer.headline
    assert "Not a close call" not in str(answer)
    assert "Too close to call" in tablejudge.picture(answer)
    assert tablejudge.targets(table, "ship").headline.startswith("Too close to call")
    assert "takes the table as exact" in tablejudge.view(table, "ship").doubt

    file, drawn = tmp_path / "shot.yaml", tmp_path / "shot.svg"
    tablejudge.save(replace(table, question=SHOT), file)
    assert run("sight", str(file)).out.splitlines() == answer.short_form()
    assert "Too close to call" in run("targets", str(file), "--side", "red").out
    assert run("draw", str(file), "--picture", str(drawn)).code == 0
    assert answer.headline in drawn.read_text(encoding="utf-8")
    assert run("view", str(file)).code == 2


def test_targets_owns_up_to_a_shot_that_only_looks_blocked():
    answer = tablejudge.targets(broadside(200, up=50.5, error=5), "ship")
    assert not answer.targets
    assert answer.headline == "Too close to call: the ship has no sure shot, and 1 in doubt."


def test_a_firm_verdict_says_how_sure_only_in_the_long_form():
    answer = tablejudge.ask(broadside(250, error=1), SHOT | DOUBTS)
    assert answer.headline.startswith("Full")
    assert answer.doubt is None
    assert any(reason.startswith("Firm: it held in 100%") for reason in answer.reasons)


@pytest.mark.parametrize(
    ("models", "terrain"),
    [
        ([], [block("west", 400, 300, 490.5, 340), block("east", 509.5, 300, 600, 340)]),
        # Half a base and a zone reach 40 mm from each centre.
        ([stand("west", "blue", 450.5, 320), stand("east", "blue", 549.5, 320)], []),
    ],
)
def test_a_gap_one_millimetre_too_narrow(models, terrain):
    table = tablejudge.load(netepic([stand("ork", "red", 500, 270, move=200), *models], terrain))
    answer = tablejudge.move(table, "ork", [[500, 400]], **DOUBTS)
    assert answer.headline == "Illegal: the gap is 1 mm too narrow for the ork."
    assert "there is 19 mm, and it needs 20 mm" in answer.fact
    assert answer.doubt
    assert "Not a close call" not in str(answer)
