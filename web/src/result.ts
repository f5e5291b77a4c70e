import type { Link } from "./address";
import { Core, Refusal } from "./core";
import { byId, counted } from "./dom";
import { Game, type Made } from "./game";
import { reveal, setBusy, showMessage, showProgress, showRecord, showSetting } from "./panel";
import { Play } from "./play";
import { type Mistake, type Progress, same, type Setup, type Solution } from "./protocol";
import { setStage } from "./stages";
import { watch } from "./watch";

/** A quicker answer shows no progress. */
const patienceMs = 200;

export interface ResultEvents {
  /** The setup, the mode or the moves made have changed. */
  onChange: () => void;
  /** With no mistake, the setup has been found good. */
  onMistake: (setup: Setup, mistake?: Mistake) => void;
}

type OnProgress = (progress: Progress) => void;

/** One puzzle, solved or played. Playing does not wait for a solution. */
export class Result {
  setup: Setup | undefined;
  made: Made[] = [];
  private readonly solver = new Core();
  /** A worker of its own, so that moves can be made during a search. */
  private readonly referee = new Core();
  private readonly byHand = byId("mode-play", HTMLInputElement);
  private readonly byWatching = byId("mode-watch", HTMLInputElement);
  private solution: Solution | undefined;
  private game: Game | undefined;
  private leaveMode: (() => void) | undefined;

  constructor(private readonly events: ResultEvents) {
    this.byHand.onchange = this.byWatching.onchange = () => void this.enter(true);
  }

  get playing(): boolean {
    return this.byHand.checked;
  }

  /** The game goes on if the puzzle is the same, unless `made` gives other moves. */
  open({ setup, play }: Link, options: { reveal: boolean; made?: Made[] }): Promise<void> {
    if (options.made || !this.setup || !same(setup, this.setup)) {
      this.made = options.made ?? [];
      this.game = undefined;
    }
    this.setup = setup;
    this.solution = undefined;
    const playable = setup.ask !== "explore" && setup.ask !== "values";
    byId("modes", HTMLElement).hidden = !playable;
    (play && playable ? this.byHand : this.byWatching).checked = true;
    return this.enter(options.reveal);
  }

  /** Shows why there is no puzzle. */
  refuse(message: string): void {
    this.leave();
    this.setup = undefined;
    byId("modes", HTMLElement).hidden = byId("stale", HTMLElement).hidden = true;
    showMessage({ message }, "error");
    reveal();
  }

  private leave(): void {
    this.leaveMode?.();
    this.leaveMode = undefined;
    this.solver.cancel();
    this.referee.cancel();
  }

  private async enter(revealing: boolean): Promise<void> {
    const { setup } = this;
    if (!setup) return;
    this.leave();
    this.events.onChange();
    setBusy(true);
    const retry = (): void => void this.enter(true);
    let latest: Progress | undefined;
    let slow = false;
    const timer = setTimeout(() => {
      slow = true;
      showProgress(latest);
      if (revealing) reveal();
    }, patienceMs);
    const onProgress: OnProgress = (progress) => {
      latest = progress;
      if (slow) showProgress(progress);
    };
    byId("cancel", HTMLButtonElement).onclick = () => {
      this.leave();
      const work = latest?.states
        ? ` after ${counted(latest.states, "state")}, at depth ${latest.depth.toLocaleString("en")}`
        : "";
      showMessage({ message: `Cancelled${work}.` }, "note", retry);
      byId("retry", HTMLButtonElement).focus({ preventScroll: true });
    };
    try {
      if (!(await (this.playing ? this.play(setup, onProgress) : this.solve(setup, onProgress))))
        return;
      this.events.onMistake(setup);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.events.onMistake(setup, error.mistake);
      showMessage(error.mistake, "error", error.mishap ? retry : undefined);
    } finally {
      clearTimeout(timer);
    }
    if (revealing) reveal();
  }

  /** False if it is cancelled, as is play(). */
  private async solve(setup: Setup, onProgress: OnProgress): Promise<boolean> {
    const width = byId("ruler", HTMLElement).clientWidth;
    const solution =
      this.solution ?? (await this.solver.call("solve", { setup, width }, onProgress));
    if (!solution) return false;
    this.solution = solution;
    const [start] = solution.scenes;
    showSetting(setup, solution, start ? "watch" : "still");
    showRecord(solution);
    if (start) this.leaveMode = watch(setStage(setup, solution, start), solution);
    return true;
  }

  private async play(setup: Setup, onProgress: OnProgress): Promise<boolean> {
    const opening =
      this.game?.opening ?? (await this.referee.call("opening", { setup }, onProgress));
    if (!opening) return false;
    const game = (this.game ??= new Game(setup, opening, this.made, this.solver));
    const position = await this.referee.call("position", { setup, state: game.latest.state });
    if (!position) return false;
    showSetting(setup, opening, "play");
    const play = new Play(game, position, this.referee, this.events.onChange);
    this.leaveMode = () => {
      play.leave();
    };
    // So that the arrow keys move pieces at once.
    if (!byId("setup", HTMLElement).contains(document.activeElement)) {
      document.querySelector<HTMLElement>(".board")?.focus({ preventScroll: true });
    }
    return true;
  }
}
