import { make, setUsable } from "./dom";
import type { Scene, Setup, Solution } from "./protocol";
import type { Offer, Stage } from "./stage";

const mostCountedStones = 400;
const mostNotches = 24;

interface Vessel {
  name: string;
  button: HTMLButtonElement;
  contents: HTMLElement;
  amount: HTMLElement;
  /** The buttons for moves of this vessel alone, by the move's name. */
  actions: Map<string, HTMLButtonElement>;
  /** The amount that reaches the top. */
  full: number;
  column: HTMLElement;
}

/** Jugs or heaps. Clicking two in turn picks the move that names both. */
export class Vessels implements Stage {
  readonly element = make("div", { className: "vessels" });
  private readonly vessels: Vessel[];
  private readonly jugs: boolean;
  private offered: Offer | null = null;
  private held: Vessel | null = null;

  constructor(setup: Setup, solution: Solution) {
    this.jugs = setup.kind === "jugs";
    const stones = solution.scenes[0]?.state.reduce((sum, heap) => sum + Number(heap), 0) ?? 0;
    const largest = Math.max(1, ...solution.capacities.map(Number));
    const verbs = this.jugs ? [setup.tap && "fill", setup.drain && "empty"] : [];
    this.vessels = solution.variables.map(({ name }, index) => {
      const capacity = solution.capacities[index];
      const vessel = this.build(name, capacity, Number(capacity ?? stones));
      const { style } = vessel.column;
      style.setProperty("--height", String(this.jugs ? vessel.full / largest : 1));
      style.setProperty("--across", String(Math.max(3, Math.ceil(Math.sqrt(stones / 2)))));
      if (vessel.full <= mostNotches) style.setProperty("--notches", String(vessel.full || 1));
      for (const verb of verbs) if (verb) this.addAction(vessel, verb);
      return vessel;
    });
    this.element.append(...this.vessels.map(({ column }) => column));
    this.element.onkeydown = ({ key }) => {
      if (key === "Escape") this.hold(null);
    };
  }

  show(scene: Scene, before?: Scene): void {
    for (const [index, vessel] of this.vessels.entries()) {
      const amount = scene.state[index] ?? "0";
      vessel.amount.textContent = amount;
      vessel.button.ariaLabel = `${this.jugs ? "Jug" : "Heap"} ${vessel.name}, holding ${amount}`;
      vessel.column.classList.toggle("changed", !!before && before.state[index] !== amount);
      if (this.jugs || vessel.full > mostCountedStones) {
        vessel.contents.style.height = `${(100 * Number(amount)) / (vessel.full || 1)}%`;
      } else {
        const pile = vessel.contents;
        while (pile.childElementCount > Number(amount)) pile.lastElementChild?.remove();
        while (pile.childElementCount < Number(amount)) pile.append(make("i"));
      }
    }
    if (before) this.tilt(scene.move);
  }

  offer(offer: Offer | null): void {
    this.offered = offer;
    for (const { button, actions } of this.vessels) {
      button.disabled = !offer;
      for (const [move, action] of actions) {
        action.hidden = !offer;
        setUsable(action, !!this.find(move));
      }
    }
    this.hold(null);
  }

  private build(name: string, capacity: string | undefined, full: number): Vessel {
    const kind = this.jugs ? "water" : full > mostCountedStones ? "mound" : "pile";
    const contents = make("span", { className: kind });
    const body = make("span", { className: this.jugs ? "jug" : "heap" }, contents);
    const button = make("button", { type: "button", className: "vessel" }, body);
    const amount = make("b", { className: "amount" });
    const label = make("span", { className: "name" }, capacity ? `${name} / ${capacity}` : name);
    const column = make("div", { className: "column" }, button, amount, label);
    const vessel: Vessel = { name, button, contents, amount, actions: new Map(), full, column };
    button.onclick = () => {
      const move = this.held && this.between(this.held, vessel);
      if (move) this.offered?.pick(move);
      else this.hold(this.held === vessel ? null : vessel);
    };
    return vessel;
  }

  private addAction(vessel: Vessel, verb: string): void {
    const move = `${verb} ${vessel.name}`;
    const action = make("button", { type: "button", className: "action", ariaLabel: move }, verb);
    action.onclick = () => {
      const scene = this.find(move);
      if (scene) this.offered?.pick(scene);
    };
    vessel.actions.set(move, action);
    vessel.column.append(action);
  }

  private find(move: string): Scene | undefined {
    return this.offered?.next.find((scene) => scene.move === move);
  }

  private between(first: Vessel, second: Vessel): Scene | undefined {
    if (this.jugs) return this.find(`pour ${first.name} ${second.name}`);
    return (
      this.find(`double ${first.name} ${second.name}`) ??
      this.find(`double ${second.name} ${first.name}`)
    );
  }

  private hold(held: Vessel | null): void {
    this.held = held;
    for (const vessel of this.vessels) {
      vessel.button.ariaPressed = this.offered ? String(vessel === held) : null;
      vessel.button.classList.toggle("target", !!held && !!this.between(held, vessel));
    }
  }

  private tilt(move: string): void {
    const [verb, ...names] = move.split(" ");
    if (verb === "fill" || !this.jugs || matchMedia("(prefers-reduced-motion)").matches) return;
    const [from = 0, to = -1] = names.map((name) => this.vessels.findIndex((v) => v.name === name));
    const tipped = { transform: `translateY(-12px) rotate(${to > from ? 14 : -14}deg)` };
    this.vessels[from]?.button.firstElementChild?.animate([{}, tipped, tipped, {}], 550);
  }
}
