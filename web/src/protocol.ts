// What the page and the C++ core (bridge/) say to each other. Numbers travel as text, since they
// can be too large for JavaScript.

export const kinds = ["jugs", "stones", "rules"] as const;
export const asks = ["plan", "count", "explore", "values"] as const;
export type Kind = (typeof kinds)[number];

/** A puzzle and a question, as the user typed them. Only the core judges them. */
export interface Setup {
  kind: Kind;
  /** The jugs' capacities, or the heaps. */
  sizes: string[];
  start: string[];
  tap: boolean;
  drain: boolean;
  leastWater: boolean;
  rules: string;
  params: string[];
  goal: string;
  ask: (typeof asks)[number];
  values: string;
  where: string;
}

/** A state. */
export interface Scene {
  /** The move that led here; empty at the start. */
  move: string;
  state: string[];
  /** Each slot as it is printed. */
  shown: string[];
}

export interface Variable {
  name: string;
  boolean: boolean;
  /** Slot numbers. */
  rows: number[][];
}

export interface Solution {
  title: string;
  goal: string;
  summary: string;
  result: "solved" | "impossible" | "unknown";
  /** What the command line would print. */
  text: string;
  /** SVG: the figures alone at the width that was asked for, if any, and with their heading. */
  figures: string;
  picture: string;
  capacities: string[];
  variables: Variable[];
  /** The start, then the plan's first steps. Empty where there is no goal to play for. */
  scenes: Scene[];
  /** The plan's full length, if there is a plan. */
  moves?: string;
}

export interface Position {
  atGoal: boolean;
  next: Scene[];
}

export interface Distance {
  result: Solution["result"];
  moves?: string;
  /** The first move of a best plan from here. */
  hint?: string;
  /** Whether that plan is the cheapest, which need not be the shortest. */
  weighted: boolean;
}

export interface Progress {
  depth: number;
  states: number;
  bytes: number;
  seconds: number;
  done?: number;
}

/** Both count from 1, the column in Unicode characters. */
export interface Place {
  line: number;
  column: number;
}

export interface Mistake {
  message: string;
  /** Where the mistake is in the rules. */
  mark?: { from: Place; to: Place; cause: string };
}

export interface Calls {
  solve: { request: { setup: Setup; width: number }; reply: Solution };
  position: { request: { setup: Setup; state: string[] }; reply: Position };
  distance: { request: { setup: Setup; state: string[] }; reply: Distance };
  /** Only loads the rules. */
  lint: { request: { setup: Setup }; reply: null };
}

export interface Call {
  name: keyof Calls;
  request: Calls[keyof Calls]["request"];
}

export type Reply =
  { value: Calls[keyof Calls]["reply"] } | { mistake: Mistake } | { crash: string };
export type Message = Reply | { progress: Progress };
