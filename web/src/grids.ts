import { make } from "./dom";
import type { Scene, Variable } from "./protocol";
import type { Stage } from "./stage";

interface Cell {
  slot: number;
  boolean: boolean;
  element: HTMLElement;
}

/** The variables of a rule file that has no board. */
export class Grids implements Stage {
  readonly element: HTMLElement;
  readonly help = "Pick a move.";
  private readonly cells: Cell[] = [];

  constructor(variables: Variable[]) {
    const tables = variables.map(({ name, boolean, rows }) => {
      const lines = rows.map((slots) => {
        const cells = slots.map((slot) => ({ slot, boolean, element: make("td") }));
        this.cells.push(...cells);
        return make("tr", {}, ...cells.map(({ element }) => element));
      });
      return make("table", {}, make("caption", {}, name), ...lines);
    });
    this.element = make("div", { className: "grids" }, ...tables);
  }

  show(scene: Scene, before?: Scene): void {
    for (const { slot, boolean, element } of this.cells) {
      const shown = scene.shown?.[slot] ?? scene.state[slot] ?? "";
      element.textContent = boolean ? (shown === "true" ? "●" : "") : shown;
      element.ariaLabel = boolean ? shown : null;
      element.classList.toggle("changed", !!before && before.state[slot] !== scene.state[slot]);
    }
  }
}
