// With no arguments, prints the page's size, its delay after a click, and the pocket cube against
// the command line. Otherwise times each argument, a rule file or a shared link, in the worker.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { blank, readAddress } from "../src/address";
import type { Setup } from "../src/protocol";
import { askWorker, type Timed } from "./ask";
import { launchBrowser } from "./browser";
import { root, serveSite } from "./site";
import { compressedSize } from "./size";

const runs = 3;
const clicks = 9;
const pauseMs = 200;

function median(times: number[]): number {
  return [...times].sort((a, b) => a - b)[Math.floor(times.length / 2)] ?? NaN;
}

function readQuestion(argument: string): Setup {
  if (argument.includes("#")) return readAddress(argument.slice(argument.indexOf("#"))).setup;
  const [file = "", ...params] = argument.split(" ");
  return { ...blank, kind: "rules", rules: readFileSync(file, "utf8"), params };
}

async function timeWorker(page: Page, setup: Setup): Promise<{ ms: number; summary: string }> {
  const timed: Timed[] = [];
  for (let run = 0; run < runs; run += 1) timed.push(...(await askWorker(page, [setup])));
  const summary = timed[0]?.solution.summary.split("\n")[0] ?? "";
  return { ms: median(timed.map(({ ms }) => ms)), summary };
}

/** From a click on Solve to the first frame drawn with the answer, for jugs of 3 and 5. */
async function timeClick(page: Page, goal: number): Promise<number> {
  await page.getByLabel("Goal").fill(String(goal));
  await page.waitForTimeout(pauseMs);
  return page.evaluate(async () => {
    const began = performance.now();
    document.getElementById("solve")?.click();
    while (document.getElementById("result")?.ariaBusy === "true") {
      await new Promise(requestAnimationFrame);
    }
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - began;
  });
}

function timeCommand(file: string): number {
  const times = Array.from({ length: runs }, () => {
    const began = performance.now();
    execFileSync(join(root, "build", "decant"), ["run", file, "--explore", "--threads", "1"]);
    return performance.now() - began;
  });
  return median(times);
}

async function printFigures(page: Page): Promise<void> {
  console.log(`size, gzip           ${Math.round(compressedSize() / 1000)} kB`);

  const delays: number[] = [];
  for (let click = 0; click < clicks; click += 1)
    delays.push(await timeClick(page, click % 2 ? 4 : 1));
  const [middle, worst] = [median(delays), Math.max(...delays)].map((ms) => ms.toFixed(0));
  console.log(`click to answer      ${middle} ms (slowest of ${clicks}: ${worst} ms)`);

  const cube = join(root, "examples", "pocket-cube.dec");
  const rules = readFileSync(cube, "utf8");
  const { ms, summary } = await timeWorker(page, {
    ...blank,
    kind: "rules",
    rules,
    ask: "explore",
  });
  const native = timeCommand(cube);
  console.log(`pocket cube, page    ${ms.toFixed(0)} ms (${summary})`);
  console.log(`pocket cube, native  ${native.toFixed(0)} ms on one thread`);
  console.log(`page / native        ${(ms / native).toFixed(2)}`);
}

const server = await serveSite(0);
const browser = await launchBrowser();
try {
  const page = await browser.newPage();
  await page.goto(server.address);
  await page.locator("#summary").waitFor();
  const questions = process.argv.slice(2);
  if (questions.length === 0) await printFigures(page);
  for (const question of questions) {
    const { ms, summary } = await timeWorker(page, readQuestion(question));
    console.log(`${ms.toFixed(1)} ms\t${question}\t${summary}`);
  }
} finally {
  await browser.close();
  await server.close();
}
