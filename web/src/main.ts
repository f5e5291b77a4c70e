import { type Link, readAddress, writeAddress } from "./address";
import { byId, make } from "./dom";
import { Form } from "./form";
import { openings, presetList, presets } from "./presets";
import { same, type Setup } from "./protocol";
import { Result } from "./result";
import { recall, remember } from "./visit";

/** Browsers open no address past 1 or 2 MB, which a judge's input can reach. */
const longestFragment = 1_000_000;

const picker = byId("preset", HTMLSelectElement);
const share = byId("share", HTMLButtonElement);

const form = new Form({
  onEdit: keep,
  onSolve: () => void present(false, true),
  onSwitch: (setup) => {
    visit(setup, false);
  },
});
const result = new Result({
  onChange: keep,
  onMistake: (setup, mistake) => {
    if (same(setup, form.read())) form.mark(mistake);
  },
});

/** The address is that of the result, or else bare. Whatever else the user has done is remembered. */
function keep(): void {
  const draft = form.read();
  const { setup, playing } = result;
  const stale = !!setup && !same(setup, draft);
  const whole = setup ? writeAddress({ setup, play: playing }) : location.hash;
  const fragment = whole.length > longestFragment ? "" : whole;
  if (fragment !== location.hash) history.replaceState(history.state, "", fragment || "#");
  remember({ draft: stale || !setup || !fragment ? draft : undefined, made: result.made });
  byId("stale", HTMLElement).hidden = !stale;
  picker.value = presetList.find(([, preset]) => same(preset, draft))?.[0] ?? "";
}

function present(play: boolean, reveal: boolean): Promise<void> {
  return result.open({ setup: form.read(), play }, { reveal });
}

/** Another puzzle takes a new entry of the history, so that Back undoes it. */
function visit(setup: Setup, reveal: boolean): void {
  history.pushState(null, "");
  form.write(setup);
  void present(false, reveal);
}

function openAddress(): void {
  const { draft, made } = recall();
  let link: Link = { setup: draft ?? openings.jugs, play: false };
  try {
    if (location.hash) link = readAddress(location.hash);
  } catch (error) {
    form.write(link.setup);
    result.refuse(error instanceof Error ? error.message : String(error));
    return;
  }
  // The form has its own way to write a setup, such as no start for empty jugs.
  form.write(link.setup);
  const setup = form.read();
  if (draft) form.write(draft);
  void result.open({ setup, play: link.play }, { reveal: !!location.hash && !draft, made });
}

/** Gives the words for the button. */
async function copyLink(): Promise<string> {
  if (!result.setup || !same(result.setup, form.read())) void present(result.playing, false);
  if (!location.hash) return "Too long for a link";
  try {
    await navigator.clipboard.writeText(location.href);
    return "Copied";
  } catch {
    return "Copy the address bar";
  }
}

for (const [label, group] of Object.entries(presets)) {
  const options = Object.keys(group).map((name) => make("option", {}, name));
  picker.append(make("optgroup", { label }, ...options));
}
picker.onchange = () => {
  const setup = presetList.find(([name]) => name === picker.value)?.[1];
  if (setup) visit(setup, true);
};
share.onclick = async () => {
  share.textContent = await copyLink();
  setTimeout(() => (share.textContent = "Copy link"), 2000);
};
byId("refresh", HTMLButtonElement).onclick = () => void present(result.playing, true);
history.scrollRestoration = "manual";
addEventListener("popstate", openAddress);
openAddress();
