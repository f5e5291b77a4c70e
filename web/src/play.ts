import { Core } from "./core";
import { byId, counted, setUsable } from "./dom";
import type { Distance, Scene, Setup } from "./protocol";
import type { Stage } from "./stage";

const undo = byId("undo", HTMLButtonElement);
const restart = byId("restart", HTMLButtonElement);
const hint = byId("hint", HTMLButtonElement);
const caption = byId("caption", HTMLElement);
const standing = byId("standing", HTMLElement);

// A worker of its own, so that moves can be made while a distance is still being searched for.
const referee = new Core();

function describe({ result, moves, weighted }: Distance): string {
  if (result === "impossible") return "The goal cannot be reached from here.";
  if (moves === undefined) return "The goal is too far to tell how many moves are left.";
  return `${counted(moves, "move")} from the goal${weighted ? ", by the cheapest plan" : ""}.`;
}

/** Lets the user make moves from `start`, until the function that it returns is called. */
export function play(stage: Stage, setup: Setup, start: Scene, solver: Core): () => void {
  const made: Scene[] = [];
  /** Replies to an earlier turn are dropped. */
  let turn = 0;

  async function judge(state: string[]): Promise<void> {
    const mine = turn;
    const position = await referee.call("position", { setup, state });
    if (!position || mine !== turn) return;
    stage.element.classList.toggle("won", position.atGoal);
    stage.offer({
      next: position.next,
      pick(scene) {
        if (mine === turn) rewind(made.length, scene);
      },
    });
    if (position.atGoal) {
      standing.textContent = `You reached the goal in ${counted(made.length, "move")}.`;
      return;
    }
    const distance = await solver.call("distance", { setup, state }, () => {
      standing.textContent = "Searching for the goal…";
    });
    if (!distance || mine !== turn) return;
    standing.textContent = describe(distance);
    const best = distance.hint;
    if (best === undefined) return;
    setUsable(hint, true);
    hint.onclick = () => {
      standing.textContent = `${describe(distance)} Try ${best}.`;
    };
  }

  /** Keeps the first `kept` moves, then makes `next`. */
  function rewind(kept: number, next?: Scene): void {
    turn += 1;
    made.length = kept;
    if (next) made.push(next);
    const scene = made.at(-1) ?? start;
    stage.show(scene, made.length > 0 ? (made.at(-2) ?? start) : undefined);
    caption.textContent = made.length > 0 ? `Move ${made.length}: ${scene.move}` : "Start";
    setUsable(undo, made.length > 0);
    setUsable(restart, made.length > 0);
    setUsable(hint, false);
    hint.onclick = null;
    judge(scene.state).catch((error: unknown) => {
      standing.textContent = error instanceof Error ? error.message : String(error);
    });
  }

  undo.onclick = () => {
    if (made.length > 0) rewind(made.length - 1);
  };
  restart.onclick = () => {
    if (made.length > 0) rewind(0);
  };
  standing.textContent = "";
  rewind(0);
  return () => {
    turn += 1;
  };
}
