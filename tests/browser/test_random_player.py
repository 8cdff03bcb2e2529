"""A seeded player presses whatever is on a phone's screen, and the game never comes apart."""

import json
import math
import os
import random
from collections import Counter
from functools import lru_cache

import pytest
from playwright.sync_api import expect
from support.browser import (
    PHONE,
    choose_entry,
    download,
    drop_file,
    open_example,
    open_table,
    press,
    pressing,
    saved_question,
    settle,
    swipe,
)
from support.browser_tables import broadside
from support.site import needs_server

import tablejudge
from tablejudge.model.table import self_contained

# It knows that a press has been answered by counting requests.
pytestmark = needs_server

GAMES = {
    "armada": "A fleet action among islands",
    "netepic": "Orks storm the line",
    "netea": "Assault into the wood",
}
SEED = int(os.environ.get("TABLEJUDGE_SEED", "1"))
TYPED = ["0", "3", "7", "12.5", "20", "45", "-10", '10 1/2"', "1½", "9 cm", "", "red", "no", "Ås 2"]

COUNT_REQUESTS = """() => {
  const send = fetch;
  window.pending = 0;
  window.fetch = (...request) => {
    pending += 1;
    const reply = send(...request);
    reply.then((each) => each.clone().blob()).catch(() => {}).then(() => (pending -= 1));
    return reply;
  };
}"""
AT_REST = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const isBusy = () => pending > 0 || document.getElementById("verdict").ariaBusy === "true";
  const end = Date.now() + 60_000;
  for (let calm = 0; calm < 3; calm = isBusy() ? 0 : calm + 1) {
    if (Date.now() > end) throw new Error("The page is still busy.");
    await frame();
  }
}"""
LOOK = """async () => {
  const { state, shown } = await import("./state/store.js");
  const dialog = document.querySelector("dialog[open]");
  const all = (selector) => [...(dialog ?? document).querySelectorAll(selector)];
  const inSight = (selector) => all(selector).flatMap((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    const at = [x + width / 2, y + height / 2];
    return document.elementFromPoint(...at)?.closest("#board") ? [at] : [];
  });
  window.controls = all(":is(button, input, select, summary):not(:disabled, [readonly])")
    .filter((node) => node.checkVisibility());
  return JSON.stringify({
    game: state.game,
    table: state.table,
    question: state.question,
    verdict: document.getElementById("verdict").textContent,
    isRuling: Boolean(shown.scene.verdict.ruling),
    dialog: state.dialog?.title ?? null,
    board: document.getElementById("board").getBoundingClientRect(),
    models: inSight("#models .base"),
    others: inSight("#terrain [role=img], #handles > *"),
    controls: controls.map((node) => ({
      name: node.ariaLabel ?? (node.labels?.[0] ?? node).textContent,
      type: node.type,
      options: node.length,
      isMain: node.matches(".primary"),
      area: node.closest("#turn, #menu, #on-board, #controls, #acts, #verbs, dialog")?.id,
    })),
  });
}"""
BRING_INTO_SIGHT = """(place) => {
  controls[place].scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = controls[place].getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""

#: These would leave the game, or open a window of the browser's own.
AVOIDED = {
    *("New table", "Examples", "Open a file", "Help and lessons", "From a photo"),
    *("Load a pack file", "Copy the link", "Battle report"),
}
#: All the controls of an area share its weight, unless they have one of their own.
AREAS = {
    "turn": 1.5,
    "menu": 2,
    "on-board": 1,
    "controls": 20,
    "acts": 3,
    "verbs": 7,
    "dialog": 10,
    None: 2,
}
FAVOURITES = {"Undo": 1.5, "Redo": 15, "Edit": 2, "Close": 2, "Reasons and controls": 4}
MAIN_WEIGHT = 25


def assert_close(found, wanted, path="it"):
    if isinstance(wanted, dict):
        assert found.keys() == wanted.keys(), path
        for key in wanted:
            assert_close(found[key], wanted[key], f"{path}.{key}")
    elif isinstance(wanted, list | tuple):
        assert len(found) == len(wanted), path
        for place, pair in enumerate(zip(found, wanted, strict=True)):
            assert_close(*pair, f"{path}[{place}]")
    elif isinstance(wanted, float):
        assert abs(found - wanted) <= 1e-6, path
    else:
        assert found == wanted, path


@lru_cache(maxsize=8)
def replayed(record):
    start, actions = json.loads(record)
    game = tablejudge.Game(tablejudge.load(start))
    for action in actions:
        assert game.play(action).legal, action
    return self_contained(game.table)


def look(page):
    page.evaluate(AT_REST)
    return json.loads(page.evaluate(LOOK))


class Player:
    def __init__(self, page, other_phone, seed):
        self.page, self.other_phone = page, other_phone
        self.random = random.Random(seed)
        #: It counts the sorts of press, and the sorts of action that they added to the record.
        self.tally = Counter()
        self.seen = look(page)

    def play(self):
        choices = [*self.on_the_board(), *self.controls(), (0.3, self.reload)]
        [(_, act, *details)] = self.random.choices(choices, [each[0] for each in choices])
        print(act.__name__, *details, "in", self.seen["dialog"] or self.seen["question"])
        before = self.seen["game"]["actions"]
        act(*details)
        self.seen = look(self.page)
        self.tally[act.__name__] += 1
        self.tally.update(action["do"] for action in self.seen["game"]["actions"][len(before) :])

    def on_the_board(self):
        if self.seen["dialog"]:
            return
        box = self.seen["board"]
        ground = [
            self.random.uniform(box["left"] + 5, box["right"] - 5),
            self.random.uniform(box["top"] + 55, box["bottom"] - 5),
        ]
        for weight, places in ((5, self.seen["models"]), (1, self.seen["others"]), (1, [ground])):
            if places:
                place = self.random.choice(places)
                yield from [(weight, self.tap, place), (1.5 * weight, self.drag, place)]
                yield weight / 8, self.double_tap, place

    def controls(self):
        controls = self.seen["controls"]
        crowds = Counter(control.get("area") for control in controls)
        for place, control in enumerate(controls):
            name, area = control["name"], control.get("area")
            act = {"text": self.type, "select-one": self.pick}.get(control.get("type"), self.press)
            share = AREAS[area] / crowds[area] * (1 if act == self.press else 3)
            weight = (MAIN_WEIGHT if control["isMain"] else FAVOURITES.get(name)) or share
            if name not in AVOIDED:
                yield weight, act, place, name

    def tap(self, pixel):
        with pressing(self.page, pixel):
            self.page.touchscreen.tap(*pixel)

    def double_tap(self, pixel):
        with pressing(self.page, pixel):
            self.page.touchscreen.tap(*pixel)
            self.page.touchscreen.tap(*pixel)

    def drag(self, start):
        way, far = self.random.uniform(0, math.tau), self.random.uniform(12, 70)
        end = [start[0] + far * math.cos(way), start[1] + far * math.sin(way)]
        if self.seen["models"] and self.random.random() < 0.2:
            end = self.random.choice(self.seen["models"])
        with pressing(self.page, start):
            swipe(self.page, (start, end))

    def press(self, place, name):
        tap = self.double_tap if self.random.random() < 0.15 else self.tap
        tap(self.page.evaluate(BRING_INTO_SIGHT, place))
        self.tally.update([name, tap.__name__])

    def type(self, place, _name):
        self.tap(self.page.evaluate(BRING_INTO_SIGHT, place))
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.press("Backspace")
        self.page.keyboard.type(self.random.choice(TYPED))
        self.page.keyboard.press(self.random.choice(["Enter", "Tab"]))

    def pick(self, place, _name):
        self.tap(self.page.evaluate(BRING_INTO_SIGHT, place))
        expect(self.page.locator("select:open")).to_be_visible()
        downs = self.random.randrange(self.seen["controls"][place]["options"])
        for key in ["Home", *["ArrowDown"] * downs, "Enter"]:
            self.page.keyboard.press(key)

    def reload(self):
        self.page.reload()
        self.assert_same(self.page, "a reload")

    def assert_same(self, page, way):
        settle(page)
        copy = look(page)
        # A prompt speaks of what is in the player's hand, which stays with the player.
        for key in ("table", "question", *["verdict"] * self.seen["isRuling"]):
            assert_close(copy[key], self.seen[key], f"After {way}, the {key}")

    def check_the_record(self):
        game, question = self.seen["game"], self.seen["question"]
        count = question.get("action") if question["ask"] == "replay" else None
        table = replayed(json.dumps([game["start"], game["actions"][:count]]))
        assert_close(self.seen["table"], table, "The table on show")

    def check_the_copies(self):
        page, other = self.page, self.other_phone
        self.reload()
        press(page, "Menu", "Share")
        choose_entry(page, "Link")
        link = page.get_by_label("Link", exact=True).input_value()
        press(page, "Close")
        name, content = download(page, "Menu", "Save")
        # Each copy replaces an empty table, so that one which fails to open is noticed.
        for way in ("a link", "a save"):
            drop_file(other, "empty.yaml", b"{rules: armada, size: [100, 100]}")
            expect(other.get_by_text("Opened empty.yaml.")).to_be_visible()
            if way == "a link":
                other.goto(link)
            else:
                drop_file(other, name, content)
            expect(other.get_by_text("Opened empty.yaml.")).to_be_hidden()
            self.assert_same(other, way)
        self.seen = look(page)


@pytest.fixture
def play(new_page, console, expected_errors):
    # Chromium itself logs a request that the referee refuses, such as a Move of -10.
    expected_errors.append("status of 422")

    def new_phone():
        page = new_page(device=PHONE)
        page.add_init_script(f"({COUNT_REQUESTS})()")
        page.evaluate(COUNT_REQUESTS)
        return page

    def play_game(game, presses, copy_every, wanted):
        """It plays on, up to twice as long, if luck has left out something that is wanted."""
        page = new_phone()
        open_example(page, GAMES[game])
        look(page)
        page.reload()  # Or Undo would lead back to the example that the page opened on.
        settle(page)
        player = Player(page, new_phone(), f"{game} {SEED}")
        for number in range(1, 2 * presses + 1):
            player.play()
            player.check_the_record()
            if number % copy_every == 0:
                player.check_the_copies()
            assert [text for text in console if "status of 422" not in text] == []
            if number >= presses and player.tally >= Counter(wanted):
                return
        pytest.fail(f"The player did too little. It still lacks {Counter(wanted) - player.tally}.")

    return play_game


def test_a_short_game_holds_together(play):
    play("armada", presses=25, copy_every=25, wanted={"sail": 1})


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_a_long_game_holds_together(play, game):
    """`TABLEJUDGE_SEED` gives another player, and a failure lists the presses that led to it."""
    actions = {"sail" if game == "armada" else "move": 10, "set": 5, "next-turn": 2}
    presses = dict.fromkeys(("Undo", "Redo", "type", "pick", "double_tap", "drag"), 2)
    play(game, presses=300, copy_every=10, wanted=actions | presses)


def test_a_named_weapon_can_be_let_go_when_there_is_no_shot(phone):
    """The random player came upon this: with no range, the referee lists no weapons."""
    table = broadside(target_y=550)
    table["models"][0]["weapons"] = {"right": ["heavy"]}
    shot = {"model": "galleon", "target": "sloop", "position": "right", "weapon": "heavy"}
    open_table(phone, table | {"question": {"ask": "sight", **shot}})
    settle(phone)
    press(phone, "Reasons and controls", "Best")
    assert "weapon" not in saved_question(phone)
