// What the result's side of the page shows: progress, a message or a puzzle.
import { byId, counted, make } from "./dom";
import { presetList } from "./presets";
import type { Mistake, Progress, Setting, Setup, Solution } from "./protocol";

const panel = byId("result", HTMLElement);

function write(id: string, text: string): void {
  byId(id, HTMLElement).textContent = text;
}

// As an image, a picture can run no script whatever it holds.
function svgAddress(svg: string, old: string): string {
  URL.revokeObjectURL(old);
  return URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

/** What is on show stays in sight meanwhile, so that nothing flashes. */
export function setBusy(busy: boolean): void {
  panel.ariaBusy = String(busy);
  byId("solution", HTMLElement).inert = busy;
}

/** Scrolls until the part that matters most is in view, and as much of the rest as fits. */
export function reveal(): void {
  const { view, mode } = panel.dataset;
  const part = view === "working" ? "working" : view === "message" ? "notice" : "";
  if (part) {
    byId(part, HTMLElement).scrollIntoView({ block: "nearest" });
    return;
  }
  const { top } = panel.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) panel.scrollIntoView();
  const inPlay = mode === "play" ? ["hint", "stage", "standing"] : [];
  for (const id of mode === "watch" ? ["run", "summary"] : inPlay) {
    byId(id, HTMLElement).scrollIntoView({ block: "nearest" });
  }
}

export function showProgress(progress?: Progress): void {
  panel.dataset.view = "working";
  const bar = byId("bar", HTMLProgressElement);
  if (progress?.done === undefined) bar.removeAttribute("value");
  else bar.value = progress.done;
  // No states are counted while the rules are loaded.
  const facts = progress?.states && [
    `Depth ${progress.depth.toLocaleString("en")}`,
    counted(progress.states, "state"),
    `${Math.ceil(progress.bytes / 1e6)} MB`,
    `${progress.seconds.toFixed(1)} s`,
  ];
  write("progress", facts ? facts.join(" · ") : "Starting…");
}

export function showMessage(
  { message, excerpt }: Mistake,
  tone: "error" | "note",
  retry?: () => void,
): void {
  panel.dataset.view = "message";
  setBusy(false);
  const box = byId("message", HTMLElement);
  box.className = tone;
  box.replaceChildren(message, excerpt ? make("pre", {}, excerpt) : "");
  Object.assign(byId("retry", HTMLButtonElement), { hidden: !retry, onclick: retry });
}

export function showSetting(
  setup: Setup,
  { title, goal }: Setting,
  mode: "watch" | "play" | "still",
): void {
  Object.assign(panel.dataset, { view: "solution", ask: setup.ask, mode });
  setBusy(false);
  const example = presetList.find(([, { rules }]) => rules === setup.rules)?.[0];
  const comment = /^(#.+\n)+/.exec(setup.rules)?.[0].replace(/^#/gm, "") ?? "";
  write("title", setup.kind === "rules" ? (example ?? "Rule file") : title);
  write("aim", [comment.replace(/\s+/g, " ").trim(), goal].filter(Boolean).join("\n"));
}

export function showRecord(solution: Solution): void {
  panel.dataset.result = solution.result;
  write("summary", solution.summary);
  write("text", solution.text);
  const figures = byId("figures", HTMLImageElement);
  const download = byId("download", HTMLAnchorElement);
  figures.hidden = !solution.figures;
  if (solution.figures) figures.src = svgAddress(solution.figures, figures.src);
  download.href = svgAddress(solution.picture, download.href);
}
