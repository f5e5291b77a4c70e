import { readAddress, writeAddress } from "./address";
import { Core, Refusal } from "./core";
import { byId, counted, make } from "./dom";
import { Form } from "./form";
import { openings, presets } from "./presets";
import type { Progress } from "./protocol";
import { Result } from "./result";

/** A quicker answer shows no progress. */
const patienceMs = 200;

const solver = new Core();
const result = new Result(solver, keepAddress);
const form = new Form(solveAndReveal, () => void solve());
const picker = byId("preset", HTMLSelectElement);

function keepAddress(): void {
  const fragment = writeAddress({ setup: form.read(), play: result.playing });
  if (fragment !== location.hash) history.replaceState(null, "", fragment);
}

function solveAndReveal(): void {
  // Twice, since the page can only scroll all the way once the answer has made it longer.
  result.reveal();
  void solve().then(() => {
    result.reveal();
  });
}

async function solve(): Promise<void> {
  const setup = form.read();
  let latest: Progress | undefined;
  let slow = false;
  const solving = solver.call("solve", { setup, width: result.width }, (progress) => {
    latest = progress;
    if (slow) result.showProgress(progress);
  });
  keepAddress();
  result.freeze();
  const timer = setTimeout(() => {
    slow = true;
    result.showProgress(latest);
  }, patienceMs);
  byId("cancel", HTMLButtonElement).onclick = () => {
    solver.cancel();
    const work = latest
      ? ` after ${counted(latest.states, "state")}, at depth ${latest.depth.toLocaleString("en")}`
      : "";
    result.showMessage(`Cancelled${work}.`, "note");
    byId("solve", HTMLButtonElement).focus({ preventScroll: true });
  };
  try {
    const solution = await solving;
    if (!solution) return;
    if (setup.rules === form.read().rules) form.mark();
    result.showSolution(setup, solution);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    form.mark(error.mistake.mark);
    result.showMessage(error.message, "error");
  } finally {
    clearTimeout(timer);
  }
}

function openAddress(): void {
  try {
    const link = location.hash ? readAddress(location.hash) : { setup: openings.jugs, play: false };
    form.write(link.setup);
    result.playing = link.play;
    if (location.hash) solveAndReveal();
    else void solve();
  } catch (error) {
    solver.cancel();
    form.write(openings.jugs);
    result.freeze();
    result.showMessage(error instanceof Error ? error.message : String(error), "error");
  }
}

async function copyLink(button: HTMLButtonElement): Promise<void> {
  keepAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Copy the address bar";
  }
  setTimeout(() => (button.textContent = "Copy link"), 2000);
}

for (const [label, group] of Object.entries(presets)) {
  const options = Object.keys(group).map((name) => make("option", {}, name));
  picker.append(make("optgroup", { label }, ...options));
}
picker.onchange = () => {
  const setup = Object.values(presets).find((group) => picker.value in group)?.[picker.value];
  if (!setup) return;
  form.write(setup);
  solveAndReveal();
};
byId("setup", HTMLFormElement).addEventListener("input", () => (picker.value = ""));

const share = byId("share", HTMLButtonElement);
share.onclick = () => void copyLink(share);
addEventListener("hashchange", openAddress);
openAddress();
