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
import { compressedSize, root, serveSite } from "./site";

const runs = 3;
const cubeTurns = 7;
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

/** The fastest of several turns each, since other work on the machine only ever adds time. */
async function printCube(page: Page): Promise<void> {
  const file = join(root, "examples", "pocket-cube.dec");
  const rules = readFileSync(file, "utf8");
  const cube: Setup = { ...blank, kind: "rules", rules, ask: "explore" };
  let [native, first, again] = [Infinity, Infinity, Infinity];
  for (let turn = 0; turn < cubeTurns; turn += 1) {
    const began = performance.now();
    execFileSync(join(root, "build", "decant"), ["run", file, "--explore", "--threads", "1"]);
    native = Math.min(native, performance.now() - began);
    const [cold, warm] = await askWorker(page, [cube, cube]);
    if (!cold?.solution.summary.startsWith("3674160 states") || !warm)
      throw new Error("wrong count");
    first = Math.min(first, cold.ms);
    again = Math.min(again, warm.ms);
  }
  const against = (ms: number): string => `${ms.toFixed(0)} ms (${(ms / native).toFixed(1)}x)`;
  console.log(`pocket cube, native  ${native.toFixed(0)} ms on one thread`);
  console.log(`in a new worker      ${against(first)}`);
  console.log(`solved again there   ${against(again)}`);
}

async function printFigures(page: Page): Promise<void> {
  console.log(`size, gzip           ${Math.round(compressedSize() / 1000)} kB`);

  const delays: number[] = [];
  for (let click = 0; click < clicks; click += 1)
    delays.push(await timeClick(page, click % 2 ? 4 : 1));
  const [middle, worst] = [median(delays), Math.max(...delays)].map((ms) => ms.toFixed(0));
  console.log(`click to answer      ${middle} ms (slowest of ${clicks}: ${worst} ms)`);

  await printCube(page);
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
