// Nothing that was typed or played is lost, and a link is the puzzle on show.
import assert from "node:assert/strict";
import { test } from "node:test";
import { amounts, copyLink, link, open, press, rules, sees, type } from "./page";

const counter = "var x: 0..200 clip = 0\nmove up { x += 1 }\ngoal x == 127";

test("typed rules outlast a reload, Back, and an example", async (t) => {
  const page = await open(t);
  await page.getByLabel("Rule file").check();
  assert.equal(await page.getByLabel("Examples").inputValue(), "wolf-goat-cabbage");
  await type(page, counter);
  const kept = (): Promise<void> => sees(page, ".cm-content", "goal x == 127");
  await sees(page, "#stale", "before your last change");
  assert.equal(await page.getByLabel("Examples").inputValue(), "");
  await page.reload();
  await kept();

  await page.evaluate("history.back()");
  await sees(page, "#title", "Jugs of 3 and 5");
  await page.evaluate("history.forward()");
  await kept();

  await page.getByLabel("Examples").selectOption("hanoi");
  await sees(page, "#summary", /^17 moves/);
  await page.evaluate("history.back()");
  await kept();
});

test("a position outlasts a look at the solution, and a reload", async (t) => {
  const page = await open(t, link({ sizes: ["3", "5"], goal: "4" }, true));
  await press(page, "fill B");
  await sees(page, "#standing", "5 moves from the goal");
  await page.getByLabel("Solution").check();
  await sees(page, "#caption", "Start");
  await page.getByLabel("Play it yourself").check();
  await sees(page, "#caption", "Move 1: fill B");
  await page.reload();
  await sees(page, "#standing", "5 moves from the goal");
  assert.deepEqual(await amounts(page), ["0", "5"]);
  await press(page, "Undo");
  await sees(page, "#standing", "6 moves from the goal");
});

test("a link that lacks its last character is refused, and one with no check opens", async (t) => {
  const page = await open(t, link(rules(counter)).slice(0, -1));
  await sees(page, "#message", "This link is incomplete");
  const released = await open(t, "#v=1&kind=jugs&size=3&size=5&goal=4&play=1");
  await sees(released, "#standing", "6 moves from the goal");
});

test("an edit marks the answer as old, and a copied link agrees with the board", async (t) => {
  const page = await open(t);
  await sees(page, "#summary", /^6 moves/);
  const tone = (): Promise<string> =>
    page.locator("#summary").evaluate((box) => getComputedStyle(box).borderLeftColor);
  const green = await tone();
  await page.getByLabel("B holds").fill("7");
  await sees(page, "#stale", "before your last change");
  assert.notEqual(await tone(), green);

  await page.getByLabel("Play it yourself").check();
  const pupil = await open(t, await copyLink(page));
  for (const each of [page, pupil]) {
    await sees(each, "#title", "Jugs of 3 and 7");
    await sees(each, "#standing", "2 moves from the goal");
  }
  assert.ok(await page.locator("#stale").isHidden());
});

test("a puzzle that is too long for an address is solved and kept, but gets no link", async (t) => {
  const page = await open(t, link(rules("var x: 0..1 = 0")));
  await page.getByRole("textbox", { name: "Rules" }).press("Control+a");
  await page.keyboard.insertText(`${counter}\n# ${"물".repeat(120_000)}`);
  await press(page, "Copy link");
  await sees(page, "#share", "Too long for a link");
  await sees(page, "#summary", /^127 moves/);
  await page.reload();
  await sees(page, "#summary", /^127 moves/);
});
