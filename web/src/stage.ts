import type { Scene } from "./protocol";

/** Shows one state at a time, and takes moves by hand. It knows only the moves that it is offered. */
export interface Stage {
  readonly element: HTMLElement;
  /** Marks what differs from `before`. */
  show(scene: Scene, before?: Scene): void;
  /** Lets the user pick one of the next scenes; with `null`, the stage is only to be watched. */
  offer(offer: Offer | null): void;
}

export interface Offer {
  next: Scene[];
  pick(scene: Scene): void;
}
