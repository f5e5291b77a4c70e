import assert from "node:assert/strict";
import { test } from "node:test";
import { compressedSize } from "../tools/site";
import { amounts, copyLink, link, open, press, rules, sees, type } from "./page";

test("solves a jug puzzle, and steps, scrubs and plays through its plan", async (t) => {
  const page = await open(t);
  await page.getByLabel("A holds").fill("4");
  await page.getByLabel("B holds").fill("9");
  await page.getByLabel("Goal").fill("6");
  await press(page, "Solve");
  await sees(page, "#summary", "8 moves, the fewest possible");

  await press(page, "Step forward");
  await sees(page, "#caption", "Move 1: fill B");
  assert.deepEqual(await amounts(page), ["0", "9"]);
  await page.getByRole("slider").fill("6");
  assert.deepEqual(await amounts(page), ["1", "0"]);
  await press(page, "Play");
  await sees(page, "#caption", "Move 8: pour B A");
  assert.deepEqual(await amounts(page), ["4", "6"]);
  assert.ok(
    await page.locator("#figures").evaluate((image: HTMLImageElement) => image.naturalWidth),
  );
});

test("says why a puzzle is impossible, and what is wrong with a number", async (t) => {
  const page = await open(t, link({ sizes: ["6", "9"], goal: "5" }));
  await sees(page, "#summary", /^impossible.*multiples of 3/);
  await page.getByLabel("B holds").fill("9.5");
  await press(page, "Solve");
  await sees(page, "#message", /capacity of jug B.*'9.5'/);
});

test("keeps numbers past 2^53 exact", async (t) => {
  const sizes = ["999999999999999999", "1000000000000000000"];
  const page = await open(t, link({ sizes, goal: "1" }));
  await sees(page, "#summary", /^2 moves/);
  await page.getByRole("slider").fill("2");
  assert.deepEqual(await amounts(page), ["999999999999999999", "1"]);
});

test("answers the founding problems and the examples' own questions from the presets", async (t) => {
  const page = await open(t);
  const answers = {
    "2251: what can the third jug hold?": /^1 2 8 9 10\n$/,
    "14867: fewest moves to given amounts": /^9 moves/,
    "12886: make three heaps equal": /^\d moves/,
    bridge: /^cost 17/,
    tiles: /^21 moves/,
    "empty-a-heap": /^7 moves from the hardest start/,
    "three-jugs": /^1 2 8 9 10\n$/,
    pancakes: /^8 moves/,
    "pocket-cube": /^6 moves/,
    "rush-hour": /^60 moves/,
  };
  for (const [preset, answer] of Object.entries(answers)) {
    await page.getByLabel("Examples").selectOption(preset);
    await page.locator("#result[aria-busy=false]").waitFor();
    assert.match((await page.locator("#text").textContent()) ?? "", answer, preset);
  }
});

test("marks a mistake in the rules as it is typed, until it is mended", async (t) => {
  const page = await open(t);
  await page.getByLabel("Rule file").check();
  const editor = page.getByRole("textbox", { name: "Rules" });
  const misspelt = "var steps: 0..3 = 0\nmove up { require '😀' != 'é' and stesp < 3; steps += 1 }";
  await type(page, misspelt);
  await sees(page, "#lint", /^Line 2: .*steps/);
  assert.deepEqual(await page.locator(".cm-lintRange-error").allTextContents(), ["stesp"]);

  await type(page, misspelt.replace("stesp", "steps"));
  await page.locator(".cm-lintRange-error").waitFor({ state: "detached" });
  await editor.press("Control+Enter");
  await sees(page, "#summary", /^4 states/);
});

test("refuses rules that nest too deeply, without a crash", async (t) => {
  const nested = (depth: number): string =>
    `var x: 0..1 = ${"(".repeat(depth)}0${")".repeat(depth)}\nmove m { x = 1 }`;
  const page = await open(t, link(rules(nested(5000))));
  await sees(page, "#message", /^Line 1:.*nest/);
  await page.goto(page.url().replace(/#.*/, link(rules(nested(300)))));
  await sees(page, "#summary", /^2 states/);
});

test("opens a link that it made", async (t) => {
  const page = await open(t);
  await press(page, "+ Add a jug");
  await page.getByLabel("C holds").fill("8");
  await page.getByLabel("C starts with").fill("8");
  await page.getByLabel("A tap").uncheck();
  await page.getByLabel("A drain").uncheck();
  await page.getByLabel("Goal").fill("0,4,4");

  const other = await open(t, await copyLink(page));
  await sees(other, "#title", "Jugs of 3, 5 and 8, pouring only");
  await sees(other, "#summary", /^7 moves/);
  assert.equal(await other.getByLabel("C starts with").inputValue(), "8");
});

test("markup in a link or a name stays text", async (t) => {
  const markup = "<img id=planted src=x>";
  const marked = `# ${markup}\nvar c: "<>&" = '<'\nmove to(s in ["${markup}"]) { c = '&' }\ngoal c == '&'`;
  const shownAsText: [string, string, string][] = [
    [link({ sizes: [markup] }), "#message", markup],
    [link({ sizes: ["3"], goal: markup }), "#message", markup],
    [`#v=1&kind=${encodeURIComponent(markup)}`, "#message", markup],
    [link(rules(marked), true), ".moves button", "<"],
    [link(rules(marked, { goal: `c == '&' # ${markup}` })), "#aim", markup],
  ];
  for (const [fragment, selector, text] of shownAsText) {
    const page = await open(t, fragment);
    await sees(page, selector, text);
    assert.equal(await page.locator("#planted").count(), 0);
    // A picture with unescaped markup would not be well-formed, and so would not decode.
    if (selector === "#aim") {
      await page.locator("#download").evaluate(async ({ href }: HTMLAnchorElement) => {
        await Object.assign(new Image(), { src: href }).decode();
      });
    }
  }
});

test("fits a phone with six jugs", async (t) => {
  const setup = { sizes: ["3", "5", "8", "13", "21", "34"], goal: "1,2,_,_,_,_" };
  const page = await open(t, link(setup, true), { viewport: { width: 360, height: 700 } });
  await sees(page, "#standing", /moves from the goal/);
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
});

test("is under 1 MB compressed", () => {
  assert.ok(compressedSize() < 1_000_000, `${compressedSize()} bytes`);
});

test("a problem file gets a box for its input, and its first case can be played", async (t) => {
  const page = await open(t, link(rules("var x: 0..1 = 0")));
  const box = page.getByRole("textbox", { name: "Input" });
  assert.ok(await box.isHidden());
  await type(
    page,
    "repeat; input n: 0..9; var x: 0..9 clip = 0; move up { x += 2 }; goal x == n; print answer.solved",
  );
  await box.fill("4\n12");
  await press(page, "Solve");
  await sees(page, "#message", /^“Input”, line 2: n can be at most 9/);
  assert.equal(await box.getAttribute("aria-invalid"), "true");
  await box.fill("4\n3");
  await press(page, "Solve");
  await sees(page, "#summary", /^true\sfalse\s*$/);
  await page.getByLabel("Play it yourself").check();
  await sees(await open(t, await copyLink(page)), "#standing", "2 moves from the goal");
});

test("the words `input` and `print` make a problem file only as declarations", async (t) => {
  const page = await open(t, link(rules("var x: 0..1 = 0")));
  await type(
    page,
    `# Two moves; print them both
const words = ['\\'', "; input"]
var input: 0..3 = 3; var print: 0..3 = 0
move swap {
input, print = print, input; print //= 2
}
goal print == 1`,
  );
  await press(page, "Solve");
  await sees(page, "#summary", /^1 move/);
  assert.ok(await page.getByRole("textbox", { name: "Input" }).isHidden());
});

test("only rules are asked for their hardest start", async (t) => {
  const page = await open(t, link({ kind: "stones", sizes: ["10", "15", "35"], ask: "hardest" }));
  await sees(page, "#summary", "2 moves, the fewest possible");
  assert.equal(await page.locator("#ask [value=hardest]").getAttribute("disabled"), "");
});

test("a plan shows its costs where a move that it passes by runs into a fault", async (t) => {
  const passing = `
    var x: 0..2 = 0
    move stray { require x == 1; x = 5 }
    move up { require x < 2; cost 2 - 2 * x; x += 1 }
    goal x == 2`;
  const page = await open(t, link(rules(passing)));
  for (const caption of ["Move 1: up, which costs 2", "Move 2: up, which costs 0"]) {
    await press(page, "Step forward");
    await sees(page, "#caption", caption);
  }
});
