// What the page and the C++ core (bridge/) say to each other. Numbers travel as text, since they
// can be too large for JavaScript.

export const kinds = ["jugs", "stones", "rules"] as const;
export const asks = ["plan", "count", "hardest", "explore", "values", "print"] as const;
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
  /** For a problem file. */
  input: string;
  goal: string;
  ask: (typeof asks)[number];
  values: string;
  where: string;
}

export function same(one: Setup, other: Setup): boolean {
  const keys = Object.keys(one) as (keyof Setup)[];
  return keys.every((key) => JSON.stringify(one[key]) === JSON.stringify(other[key]));
}

/** Rectangles of cells, each as four numbers: row, column, height and width. */
export type Blocks = number[];

export interface Piece {
  mark: string;
  label: string;
  fill: string;
  ink: string;
  blocks: Blocks;
}

export interface Board {
  rows: number;
  columns: number;
  /** A cell's width over its height. */
  aspect: number;
  floor: Blocks;
  walls: Blocks;
  pieces: Piece[];
}

/** A state. */
export interface Scene {
  /** The move that led here; empty at the start. */
  move: string;
  cost?: string;
  state: string[];
  board?: Board;
  /** Where there is no board, each slot that is not a number, as it is printed. */
  shown?: string[];
}

export interface Variable {
  name: string;
  boolean: boolean;
  /** Slot numbers. */
  rows: number[][];
}

/** What is the same in every scene. */
export interface Setting {
  title: string;
  goal: string;
  capacities: string[];
  variables: Variable[];
}

export interface Solution extends Setting {
  summary: string;
  result: "solved" | "impossible" | "unknown";
  /** What the command line would print. */
  text: string;
  /** SVG: the figures alone at the width that was asked for, if any, and with their heading. */
  figures: string;
  picture: string;
  /** The start, then the plan's first steps. Empty where there is no plan. */
  scenes: Scene[];
  /** The plan's full length, if there is a plan. */
  moves?: string;
}

export interface Opening extends Setting {
  start: string[];
  hasGoal: boolean;
  /** Whether moves have costs of their own. */
  weighted: boolean;
}

export interface Position {
  here: Scene;
  atGoal: boolean;
  next: Scene[];
  /** Of jugs and heaps, every other move; of rules, those that run into an error. */
  refused: { move: string; why: string }[];
  /** There are too many moves to offer them all. */
  abridged?: boolean;
}

/** A best plan from some state. */
export interface Outlook {
  result: Solution["result"];
  moves?: string;
  cost?: string;
  /** Its first moves. */
  plan: string[];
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
  /** The line of the mistake, over a mark at its place. */
  excerpt?: string;
  /** The id of the form's field, such as "goal" or "size-1", or "start" for that whole column. */
  field?: string;
  /** Where the mistake is in the rules. */
  mark?: { from: Place; to: Place; cause: string };
}

export interface Calls {
  solve: { request: { setup: Setup; width: number }; reply: Solution };
  opening: { request: { setup: Setup }; reply: Opening };
  position: { request: { setup: Setup; state: string[] }; reply: Position };
  outlook: { request: { setup: Setup; state: string[] }; reply: Outlook };
  /** Only loads the rules. */
  lint: { request: { setup: Setup }; reply: null };
}

export interface Call {
  name: keyof Calls;
  request: Calls[keyof Calls]["request"];
}

export type Reply =
  { value: Calls[keyof Calls]["reply"] } | { mistake: Mistake } | { crash: string };
export type Message = Reply | { progress: Progress } | { unloaded: true };
