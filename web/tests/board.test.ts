// The page knows no rules: each gesture finds its move from the pictures alone.
import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { readExamples } from "../tools/examples";
import { link, open, press, rules, sees } from "./page";

const examples = await readExamples();

async function openGame(t: TestContext, text: string, ...params: string[]): Promise<Page> {
  const page = await open(t, link(rules(examples[text]?.rules ?? text, { params }), true));
  await sees(page, "#standing", /goal/);
  return page;
}

/** Where the middle of a cell is. Rows and columns count from 1. */
async function middle(page: Page, row: number, column: number): Promise<[number, number]> {
  const { x, y, wide, tall } = await page.locator(".board").evaluate((board) => {
    const { x, y, width, height } = board.getBoundingClientRect();
    const [columns = 1, rows = 1] = ["--columns", "--rows"].map((name) =>
      Number(board.style.getPropertyValue(name)),
    );
    return { x, y, wide: width / columns, tall: height / rows };
  });
  return [x + (column - 0.5) * wide, y + (row - 0.5) * tall];
}

async function tap(page: Page, ...cells: [number, number][]): Promise<void> {
  for (const cell of cells) await page.mouse.click(...(await middle(page, ...cell)));
}

async function drag(page: Page, from: [number, number], to: [number, number]): Promise<void> {
  await page.mouse.move(...(await middle(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await middle(page, ...to)), { steps: 3 });
  await page.mouse.up();
}

const made = (page: Page, move: string): Promise<void> => sees(page, "#caption", move);

test("cars are dragged, tapped twice, or picked and moved by arrows", async (t) => {
  const page = await openGame(t, "rush-hour", "board=AA.B...B.CC.....");
  await drag(page, [2, 4], [4, 4]);
  await made(page, "Move 1: slide(B, row, 3)");
  await tap(page, [1, 1], [1, 3]);
  await made(page, "Move 2: slide(A, column, 2)");
  await drag(page, [3, 2], [1, 2]);
  await sees(page, "#remark", "C cannot go there");
  await page.keyboard.press("ArrowLeft");
  await sees(page, "#remark", "pick one first");
  await page.getByRole("button", { name: /^A in row 1/ }).focus();
  await page.keyboard.press("ArrowRight");
  await sees(page, "#standing", "You reached the goal in 3 moves. The fewest is 2.");
});

test("a tile slides when it is tapped, or by an arrow", async (t) => {
  const page = await openGame(t, "tiles", "board=[[1,2,3],[0,4,5]]");
  await tap(page, [1, 3]);
  await sees(page, "#remark", "3 cannot move now");
  await tap(page, [2, 2]);
  await made(page, "Move 1: slide(2, 2, left)");
  await page.keyboard.press("ArrowLeft");
  await sees(page, "#standing", "in 2 moves, the fewest possible");
});

test("a light is pressed where it is tapped", async (t) => {
  const page = await openGame(t, "lights-out", "n=3");
  await tap(page, [1, 1], [2, 2], [3, 1], [1, 3], [3, 3]);
  await made(page, "Move 5: press(3, 3)");
  await sees(page, "#standing", "You reached the goal");
});

test("tubes, pegs, pancakes and parties are picked as one expects", async (t) => {
  const tubes = await openGame(t, "water-sort");
  await tap(tubes, [1, 1], [1, 9]);
  await made(tubes, "Move 1: pour(1, 5)");
  const pegs = await openGame(t, "hanoi", "discs=2", "pegs=3");
  await tap(pegs, [2, 3], [2, 15]);
  await made(pegs, "Move 1: lift(A, 3)");
  const stack = await openGame(t, "pancakes", "n=4");
  await drag(stack, [3, 4], [1, 4]);
  await made(stack, "Move 1: flip(3)");
  const bridge = await openGame(t, "bridge");
  await tap(bridge, [2, 1], [5, 1]);
  await made(bridge, "Move 1: cross([A, D]), which costs 10");
});

test("a peg jumps, and the keeper pushes a box onto its target", async (t) => {
  const pegs = await openGame(t, "peg-solitaire", "french=true");
  await tap(pegs, [2, 4]);
  await made(pegs, "Move 1: jump(1, 3, down)");
  const boxes = await openGame(t, "sokoban", 'level=["######","# @$.#","######"]');
  for (const way of ["Left", "Right", "Right"]) await boxes.keyboard.press(`Arrow${way}`);
  await sees(boxes, "#standing", "You reached the goal in 3 moves");
});

test("arrows lead a walker over other marks, however fast they come", async (t) => {
  const page = await openGame(
    t,
    `const g = ["1121", "1#11", "211E"]
var r: 0..2 = 0; var c: 0..3 = 0
move go((dr, dc) in [(0, 1), (1, 0), (0, -1), (-1, 0)]) {
  r += dr; c += dc; require 0 <= r < 3 and 0 <= c < 4 and g[r][c] != '#'
}
goal g[r][c] == 'E'
show [['@' if [y, x] == [r, c] else g[y][x] for x in 0..3] for y in 0..2]`,
  );
  const isWall = (row: number, column: number): Promise<boolean> =>
    middle(page, row, column).then((point) =>
      page.evaluate(([x, y]) => document.elementFromPoint(x, y)?.tagName === "path", point),
    );
  assert.deepEqual([await isWall(2, 2), await isWall(1, 2)], [true, false]);
  await press(page, "Hint");
  assert.equal(await page.locator(".targets i").count(), 2);
  await page.locator(".board").focus();
  for (const way of ["Right", "Down", "Right", "Down", "Down", "Right"]) {
    await page.keyboard.press(`Arrow${way}`);
  }
  await sees(page, "#standing", "in 5 moves, the fewest possible");
});
