import { make } from "./dom";
import type { Scene, Variable } from "./protocol";
import type { Offer, Stage } from "./stage";

interface Cell {
  slot: number;
  boolean: boolean;
  element: HTMLElement;
}

/** The variables of a rule file, with a button for each move. */
export class Grids implements Stage {
  readonly element: HTMLElement;
  private readonly cells: Cell[] = [];
  private readonly moves = make("div", { className: "moves", role: "group", ariaLabel: "Moves" });

  constructor(variables: Variable[]) {
    const tables = variables.map(({ name, boolean, rows }) => {
      const lines = rows.map((slots) => {
        const cells = slots.map((slot) => ({ slot, boolean, element: make("td") }));
        this.cells.push(...cells);
        return make("tr", {}, ...cells.map(({ element }) => element));
      });
      return make("table", {}, make("caption", {}, name), ...lines);
    });
    this.element = make("div", {}, make("div", { className: "grids" }, ...tables), this.moves);
  }

  show(scene: Scene, before?: Scene): void {
    for (const { slot, boolean, element } of this.cells) {
      const shown = scene.shown[slot] ?? "";
      element.textContent = boolean ? (shown === "true" ? "●" : "") : shown;
      element.ariaLabel = boolean ? shown : null;
      element.classList.toggle("changed", !!before && before.state[slot] !== scene.state[slot]);
    }
  }

  offer(offer: Offer | null): void {
    const focused = this.moves.contains(document.activeElement);
    const buttons = (offer?.next ?? []).map((scene) =>
      make("button", { type: "button", onclick: () => offer?.pick(scene) }, scene.move),
    );
    this.moves.replaceChildren(...buttons);
    if (focused) buttons[0]?.focus();
  }
}
