import assert from "node:assert/strict";
import { test } from "node:test";
import { amounts, link, open, press, sees } from "./page";

test("plays jugs by hand, with the distance, undo and a hint", async (t) => {
  const page = await open(t);
  await page.getByLabel("Play it yourself").check();
  const stands = (text: string): Promise<void> => sees(page, "#standing", text);
  await stands("6 moves from the goal");
  assert.ok(await page.locator("#figures").isHidden(), "the solution is out of sight");

  await press(page, "fill A");
  await stands("7 moves from the goal");
  await press(page, "Undo");
  await stands("6 moves from the goal");
  await press(page, "Hint");
  await stands("Try fill B");

  const pour = [/^Jug B/, /^Jug A/];
  for (const [made, clicks] of [["fill B"], pour, ["empty A"], pour, ["fill B"], pour].entries()) {
    await stands(`${6 - made} move`);
    for (const name of clicks) await press(page, name);
  }
  await stands("You reached the goal in 6 moves");
  assert.deepEqual(await amounts(page), ["3", "4"]);
});

test("plays heaps with the keyboard alone, picked in either order", async (t) => {
  const page = await open(t, link({ kind: "stones", sizes: ["1", "3"] }, true));
  await sees(page, "#standing", "1 move from the goal");
  await page.getByLabel("Play it yourself").focus();
  for (const key of ["Tab", "Tab", "Enter", "Shift+Tab", "Space"]) await page.keyboard.press(key);
  await sees(page, "#standing", "You reached the goal in 1 move");
  assert.deepEqual(await amounts(page), ["2", "2"]);
});

test("plays a rule file, and tells when the goal is lost", async (t) => {
  const rules =
    "var x: 0..9 = 0\nmove add(n in [2, 3]) { require x + n <= 9; x += n }\ngoal x == 4";
  const page = await open(t, link({ kind: "rules", rules }, true));
  await sees(page, "#standing", "2 moves from the goal");
  await press(page, "add(3)");
  await sees(page, "#standing", "cannot be reached from here");
  await sees(page, "td.changed", "3");
  await press(page, "Start again");
  await sees(page, "#standing", "2 moves from the goal");
});
