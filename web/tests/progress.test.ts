import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { link, open, press, rules, sees } from "./page";

/** Waits until the progress counts more states than that. */
async function progressPast(page: Page, least: number): Promise<{ depth: number; states: number }> {
  for (;;) {
    const words = (await page.locator("#progress").innerText()).replaceAll(",", "");
    const [, depth = 0, states = 0] = /^Depth (\d+) · (\d+) state/.exec(words)?.map(Number) ?? [];
    if (states > least) return { depth, states };
    assert.equal(await page.locator("#result").getAttribute("aria-busy"), "true", words);
    await page.waitForTimeout(50);
  }
}

test("the progress counts the states down to its depth", async (t) => {
  const quadrant = `
    var x: 0..10**9 = 0; var y: 0..10**8 = 0
    move right { require x < 10**9; x += 1 }
    move up { require y < 10**8; y += 1 }`;
  const within = (depth: number): number => ((depth + 1) * (depth + 2)) / 2;
  const page = await open(t, link(rules(quadrant)));
  const first = await progressPast(page, 0);
  for (const { depth, states } of [first, await progressPast(page, first.states)]) {
    assert.ok(within(depth - 1) <= states && states <= within(depth), `${states} at ${depth}`);
  }
});

test("the count rises within one wide level", async (t) => {
  const everyStart = `
    var x: 0..<2**24
    move mix(k in 1..100) { x = (x * (2 * k + 1) + k) % 2**24 }`;
  const { depth, states } = await progressPast(await open(t, link(rules(everyStart))), 1);
  assert.equal(depth, 0);
  assert.ok(states < 2 ** 24, String(states));
});

test("a search can be cancelled, and the page goes on working", async (t) => {
  const far = "var x: 0..10**15 = 0\nmove up { x += 1 }\ngoal x == 10**15";
  const page = await open(t, link(rules(far, { ask: "explore" })));
  await sees(page, "#progress", /Depth [1-9]/);
  await press(page, "Cancel");
  await sees(page, "#message", /^Cancelled after [\d,]+ states/);

  await page.getByLabel("Question").selectOption("plan");
  await page.getByLabel("Goal").fill("x == 7");
  await press(page, "Solve");
  await sees(page, "#summary", /^7 moves/);
});
