import type { Core } from "./core";
import { counted } from "./dom";
import type { Opening, Outlook, Setup } from "./protocol";

/** A move that was made. */
export interface Made {
  move: string;
  /** Only where moves have costs of their own. */
  cost?: string;
  state: string[];
}

/** What is known of the way on, or why the search for it failed. */
type Prospect = Outlook & { trouble?: string };

function less(number = "0", amount = "1"): string {
  return String(BigInt(number) - BigInt(amount));
}

/** The moves made by hand so far, and how far the goal is. It outlasts a look at the solution. */
export class Game {
  private readonly start: Made;
  private readonly prospects = new WeakMap<Made, Prospect>();
  private searching: Made | undefined;

  constructor(
    readonly setup: Setup,
    readonly opening: Opening,
    readonly made: Made[],
    private readonly solver: Core,
  ) {
    this.start = { move: "", state: opening.start };
  }

  get latest(): Made {
    return this.made.at(-1) ?? this.start;
  }

  get prospect(): Prospect | undefined {
    return this.prospects.get(this.latest);
  }

  /** Finds the prospects of the start and of the latest state. `slow` is true while it searches. */
  async survey(report: (slow: boolean) => void): Promise<void> {
    this.followPlans();
    report(false);
    const wanted = [this.start, this.latest].find((turn) => !this.prospects.has(turn));
    if (!this.opening.hasGoal || wanted === this.searching) return;
    this.pause();
    if (!wanted) return;
    this.searching = wanted;
    const prospect = await this.solver
      .call("outlook", { setup: this.setup, state: wanted.state }, () => {
        report(true);
      })
      .catch((error: unknown): Prospect => {
        return {
          result: "unknown",
          plan: [],
          trouble: error instanceof Error ? error.message : "",
        };
      });
    if (!prospect) return;
    this.prospects.set(wanted, prospect);
    await this.survey(report);
  }

  pause(): void {
    if (this.searching) this.solver.cancel();
    this.searching = undefined;
  }

  /** In words. Nothing while the prospect is not known. */
  standing(atGoal: boolean): string | undefined {
    const { weighted, hasGoal } = this.opening;
    const spent = this.made.reduce((sum, { cost }) => sum + BigInt(cost ?? 1), 0n);
    const soFar = weighted && this.made.length > 0 ? `Cost so far: ${String(spent)}. ` : "";
    if (atGoal) return this.verdict(String(spent));
    if (!hasGoal) return `${soFar}There is no goal, so move as you like.`;
    if (!this.prospect) return undefined;
    const { result, moves, cost = "", trouble } = this.prospect;
    if (trouble) return `${soFar}How far the goal is cannot be told. ${trouble}`;
    if (result === "impossible") return `${soFar}The goal cannot be reached from here.`;
    if (!moves) return `${soFar}The goal is too far to tell how many moves are left.`;
    return `${soFar}${counted(moves, "move")} from the goal${weighted ? `, at a cost of ${cost}` : ""}.`;
  }

  private verdict(spent: string): string {
    const { weighted } = this.opening;
    const won = `You reached the goal in ${counted(this.made.length, "move")}${weighted ? `, at a cost of ${spent}` : ""}`;
    const best = this.prospects.get(this.start)?.cost;
    const word = weighted ? "least" : "fewest";
    if (best === undefined) return `${won}.`;
    return best === spent ? `${won}, the ${word} possible.` : `${won}. The ${word} is ${best}.`;
  }

  /** The rest of a best plan is a best plan, so following one needs no search. */
  private followPlans(): void {
    let before = this.prospects.get(this.start);
    for (const turn of this.made) {
      const [next, ...plan] = before?.plan ?? [];
      if (before && next === turn.move && (plan.length > 0 || before.moves === "1")) {
        const [moves, cost] = [less(before.moves), less(before.cost, turn.cost)];
        this.prospects.set(turn, { result: "solved", moves, cost, plan });
      }
      before = this.prospects.get(turn);
    }
  }
}
