import type { Core } from "./core";
import { byId, counted } from "./dom";
import { Grids } from "./grids";
import { play } from "./play";
import type { Progress, Setup, Solution } from "./protocol";
import { Vessels } from "./vessels";
import { watch } from "./watch";

function write(id: string, text: string): void {
  byId(id, HTMLElement).textContent = text;
}

// As an image, a picture can run no script whatever it holds.
function svgAddress(svg: string, old: string): string {
  URL.revokeObjectURL(old);
  return URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

/** The side of the page that shows progress, a message or a solution. */
export class Result {
  private readonly element = byId("result", HTMLElement);
  private readonly byHand = byId("mode-play", HTMLInputElement);
  private readonly byWatching = byId("mode-watch", HTMLInputElement);
  private solved: { setup: Setup; solution: Solution } | null = null;
  private leaveMode: (() => void) | null = null;

  constructor(
    private readonly solver: Core,
    onMode: () => void,
  ) {
    this.byHand.onchange = this.byWatching.onchange = () => {
      this.enterMode();
      onMode();
    };
  }

  get playing(): boolean {
    return this.byHand.checked;
  }

  set playing(playing: boolean) {
    (playing ? this.byHand : this.byWatching).checked = true;
  }

  /** The room for a picture, in pixels. */
  get width(): number {
    return byId("ruler", HTMLElement).clientWidth;
  }

  /** Stops the solution on show from using the solver. It stays in sight, so that nothing flashes. */
  freeze(): void {
    this.leaveMode?.();
    this.element.ariaBusy = "true";
    byId("solution", HTMLElement).inert = true;
  }

  /** Scrolls here, on a screen so narrow that the result is below the form. */
  reveal(): void {
    if (this.element.getBoundingClientRect().top > innerHeight / 2) this.element.scrollIntoView();
  }

  showProgress(progress?: Progress): void {
    this.element.dataset.view = "working";
    const bar = byId("bar", HTMLProgressElement);
    if (progress?.done === undefined) bar.removeAttribute("value");
    else bar.value = progress.done;
    const facts = progress && [
      `Depth ${progress.depth.toLocaleString("en")}`,
      counted(progress.states, "state"),
      `${Math.ceil(progress.bytes / 1e6)} MB`,
      `${progress.seconds.toFixed(1)} s`,
    ];
    write("progress", facts?.join(" · ") ?? "Starting…");
  }

  showMessage(text: string, tone: "error" | "note"): void {
    this.element.dataset.view = "message";
    this.element.ariaBusy = "false";
    byId("message", HTMLElement).className = tone;
    write("message", text);
  }

  showSolution(setup: Setup, solution: Solution): void {
    this.solved = { setup, solution };
    Object.assign(this.element.dataset, {
      view: "solution",
      kind: setup.kind,
      result: solution.result,
    });
    this.element.ariaBusy = "false";
    byId("solution", HTMLElement).inert = false;
    write("title", setup.kind === "rules" ? "Rule file" : solution.title);
    write("aim", solution.goal || (/^#(.*)/.exec(setup.rules)?.[1] ?? ""));
    write("summary", solution.summary);
    write("text", solution.text);

    const figures = byId("figures", HTMLImageElement);
    const download = byId("download", HTMLAnchorElement);
    figures.hidden = !solution.figures;
    if (solution.figures) figures.src = svgAddress(solution.figures, figures.src);
    download.href = svgAddress(solution.picture, download.href);
    this.enterMode();
  }

  private enterMode(): void {
    this.leaveMode?.();
    if (!this.solved) return;
    const { setup, solution } = this.solved;
    const [start] = solution.scenes;
    this.element.dataset.mode = !start ? "still" : this.playing ? "play" : "watch";
    if (!start) return;
    const stage =
      setup.kind === "rules" ? new Grids(solution.variables) : new Vessels(setup, solution);
    byId("stage", HTMLElement).replaceChildren(stage.element);
    this.leaveMode = this.playing ? play(stage, setup, start, this.solver) : watch(stage, solution);
  }
}
