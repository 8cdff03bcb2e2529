// The page's pure logic, under Node. Run it with `npm test`.

import assert from "node:assert/strict";
import { test } from "node:test";

const page = (path) => import(`../../src/tablejudge/web/page/${path}.js`);
const { firstQuestion, following, scaled, settled } = await page("state/questions");
const { recorded, sharing } = await page("state/record");
const { migrateLink, migrateStep } = await page("state/migrations");
const { adding, boxOfPieces, previewed, turnedAbout } = await page("table/pieces");
const { findFreeGround, inRanks, shiftIntoContact, unplayed } = await page("table/placing");
const { modelShape, separation } = await page("table/shapes");
const { percent } = await page("ui/words");

const pack = { bases: { stand: { length: 20, width: 20 } }, classes: {}, orders: {} };
const stand = (id, side, x, y, more) => ({ id, side, base: "stand", at: [x, y], ...more });
const [a, b, c] = [stand("a", "x", 50, 50), stand("b", "y", 150, 50), stand("c", "x", 50, 150)];
const tableOf = (...models) => ({ rules: "netepic", size: [200, 200], models });
const gap = (one, other) => separation(modelShape(one, pack), modelShape(other, pack)).gap;
const near = (value, wanted) => assert.ok(Math.abs(value - wanted) < 1e-9, `${value} ≠ ${wanted}`);

test("no other piece takes the place of one that has left the question", () => {
  const held = { question: { ask: "sight", model: "a", target: "b" }, selected: ["b"] };
  assert.equal(settled(held, tableOf(a, b, c)).question, held.question);
  assert.deepEqual(settled(held, tableOf(a, c)), {
    question: { ask: "status" },
    selected: [],
  });
  assert.deepEqual(settled(held, tableOf(b, c)).question, { ask: "status" });
});

test("with nothing asked, no model but the selected one is held to shoot", () => {
  const held = { question: { ask: "status", model: "a" }, table: tableOf(a, b) };
  assert.equal(following({ ...held, selected: ["a"] }), held.question);
  assert.deepEqual(following({ ...held, selected: ["b"] }), { ask: "status", model: "b" });
  assert.deepEqual(following({ ...held, selected: [] }), { ask: "status" });
});

test("a table that asks nothing opens on a shot at an enemy, or on setting up", () => {
  assert.deepEqual(firstQuestion(tableOf(a, c, b), pack), {
    ask: "sight",
    model: "a",
    target: "b",
  });
  assert.deepEqual(firstQuestion(tableOf(), pack), { ask: "add" });
});

test("other units scale a question's lengths, but not its facings or turns", () => {
  const question = { ask: "move", path: [[10, 20, 90]], within: 5, turns: [30] };
  assert.deepEqual(scaled(question, 0.1), { ...question, path: [[1, 2, 90]], within: 0.5 });
});

test("only nudges of one piece in a row become one action", () => {
  const set = (id, keys) => ({ do: "set", id, keys });
  const after = (...actions) =>
    actions.reduce((game, action) => recorded(game, [action]), { actions: [] }).actions;
  assert.deepEqual(
    after(set("a", { at: [1, 1] }), set("a", { facing: 5 }), set("a", { at: [2, 2] })),
    [set("a", { at: [2, 2], facing: 5 })],
  );
  assert.equal(after(set("a", { at: [1, 1] }), set("b", { at: [1, 1] })).length, 2);
  assert.equal(after(set("a", { at: [1, 1] }), set("a", { id: "z" })).length, 2);
});

test("a new position shares the pieces that did not change, and only those", () => {
  const before = { table: tableOf(a, b), known: {}, pack };
  const after = structuredClone({ ...before, table: tableOf(a, { ...b, moved: true }) });
  const { table } = sharing(after, before);
  assert.deepEqual(table, after.table);
  assert.equal(table.models[0], a);
});

test("a preview leaves the table as it was", () => {
  const table = tableOf(a, b);
  const shown = previewed(table, [{ do: "set", id: "b", keys: { at: [9, 9] } }]);
  assert.deepEqual(
    [shown.models[1].at, table.models[1].at],
    [
      [9, 9],
      [150, 50],
    ],
  );
});

test("added pieces get names that differ by more than their case", () => {
  const ids = adding(tableOf(a), [{ ...a, id: "A" }, a]).map(({ model }) => model.id);
  assert.deepEqual(ids, ["A-2", "a-3"]);
});

test("a square turned by 45° spans its diagonal", () => {
  const [left, , right] = boxOfPieces([turnedAbout(a, a.at, 45)], pack);
  near(right - left, 20 * Math.SQRT2);
});

test("a base snaps into contact only from within reach", () => {
  const close = stand("d", "y", 73, 50);
  shiftIntoContact(close, [a], pack, 4).forEach((by, axis) => near(by, [-3, 0][axis]));
  assert.equal(shiftIntoContact(close, [a], pack, 2), null);
});

test("new models stay where they are put if that is free, and else land clear", () => {
  const terrain = [{ id: "rock", circle: { at: [120, 120], diameter: 60 } }];
  const known = { terrain: { rock: { blocks_movement: true } } };
  const position = { table: { ...tableOf(a), terrain }, known, pack };
  const landed = (x, y) => {
    const [dx, dy] = findFreeGround([stand("n", "x", x, y)], position);
    return stand("n", "x", x + dx, y + dy);
  };
  assert.deepEqual(landed(71, 50).at, [71, 50]);
  assert.ok(gap(landed(55, 50), a) > 0);
  assert.ok(Math.hypot(...landed(120, 120).at.map((value) => value - 120)) >= 40);
  assert.equal(findFreeGround([{ ...a, base: { diameter: 300 } }], position), null);
});

test("a unit is drawn up within its coherency, with no two bases touching", () => {
  const unit = Array.from({ length: 14 }, (_, n) => stand(`s${n}`, "x", 0, 0, { unit: "u" }));
  const ranks = inRanks(unit, pack, 8);
  for (const one of ranks) {
    const gaps = ranks.filter((other) => other !== one).map((other) => gap(one, other));
    near(Math.min(...gaps), 4);
  }
});

test("a kept model has its card in other units, and nothing of the last game", () => {
  const weapons = { left: ["heavy", { name: "gun", range: 50 }] };
  const played = {
    ...a,
    base: { diameter: 30 },
    move: 100,
    weapons,
    moved: true,
    orders: "charge",
  };
  assert.deepEqual(unplayed(played, 0.1), {
    ...stand("a", "x", 0, 0, { base: { diameter: 3 }, move: 10 }),
    weapons: { left: ["heavy", { name: "gun", range: 5 }] },
  });
});

test("an earlier release's tool and choices become a question", () => {
  const choice = {
    model: "a",
    target: "b",
    goal: null,
    charge: "b",
    waypoints: [],
    turning: false,
  };
  const { view } = migrateLink({ table: tableOf(a, b), choice, tool: "move", slack: { mm: 3 } });
  assert.deepEqual(view, { question: { ask: "route", model: "a", target: "b" }, slack: 3 });
  const step = migrateStep(
    { table: tableOf(a), choice, slack: { mm: 8, fromPhoto: true } },
    "sight",
  );
  assert.deepEqual([step.game.start.models[0].error, step.slack], [4, 2]);
});

test("a share never looks equal to its mark unless it is", () => {
  assert.deepEqual(
    [0.2717, 0.5004, 0.5].map((share) => percent(share, 0.5)),
    ["27%", "50.04%", "50%"],
  );
});
