import { blank } from "./address";
import { Core, Refusal } from "./core";
import { byId, make, setUsable } from "./dom";
import { Editor } from "./editor";
import { openings } from "./presets";
import { asks, type Kind, kinds, type Mistake, same, type Setup } from "./protocol";

const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const lintDelayMs = 300;

function input(id: string): HTMLInputElement {
  return byId(id, HTMLInputElement);
}

/** Whether an `input` or `print` line is declared. The core does the real reading. */
function isProblem(rules: string): boolean {
  const innermost = /[([{][^()[\]{}]*[)\]}]/g;
  let outline = rules.replace(/"""[^]*?"""|(["'])(\\.|[^\\\n])*?\1|#.*|\\\n/g, "");
  while (innermost.test(outline)) outline = outline.replace(innermost, "");
  return /(^|;)[ \t]*(input|print)\b/m.test(outline);
}

export interface FormEvents {
  onEdit: () => void;
  onSolve: () => void;
  /** Another kind of puzzle is wanted, as it was last seen. */
  onSwitch: (setup: Setup) => void;
}

/** The controls that set a puzzle up. */
export class Form {
  private readonly element = byId("setup", HTMLFormElement);
  private readonly vessels = byId("vessels", HTMLElement);
  private readonly add = byId("add-vessel", HTMLButtonElement);
  private readonly ask = byId("ask", HTMLSelectElement);
  private readonly given = byId("input", HTMLTextAreaElement);
  private readonly linter = new Core();
  private readonly editor: Editor;
  /** What was last typed for each kind of puzzle. */
  private readonly drafts = { ...openings };
  private kind: Kind = "jugs";
  private problem = false;
  private lintTimer = 0;
  private writing = false;

  constructor(private readonly events: FormEvents) {
    const { onSolve, onSwitch } = events;
    const edited = (): void => {
      this.edited();
    };
    this.editor = new Editor(byId("editor", HTMLElement), edited, onSolve);
    this.element.oninput = ({ target }) => {
      const isKind = target instanceof HTMLInputElement && target.name === "kind";
      if (!isKind) edited();
    };
    this.element.onsubmit = (event) => {
      event.preventDefault();
      onSolve();
    };
    this.add.onclick = () => {
      const { sizes, start } = this.read();
      if (sizes.length >= letters.length) return;
      this.writeVessels([...sizes, ""], start);
      this.vessels.lastElementChild?.querySelector("input")?.focus();
      edited();
    };
    for (const kind of kinds) {
      input(`kind-${kind}`).onchange = () => {
        onSwitch(this.drafts[kind]);
      };
    }
  }

  /** Leaves out whatever is hidden, but for the goal, which the next question may want. */
  read(): Setup {
    const ask = asks.find((each) => each === this.ask.value) ?? blank.ask;
    const setup = { ...blank, kind: this.kind, ask, goal: input("goal").value.trim() };
    if (ask === "values") {
      setup.values = input("values").value.trim();
      setup.where = input("where").value.trim();
    }
    if (this.kind === "rules") {
      const params = input("params").value.split(";");
      setup.params = params.map((param) => param.trim()).filter(Boolean);
      setup.rules = this.editor.text;
      if (this.problem) setup.input = this.given.value;
    } else {
      setup.sizes = this.column("size");
    }
    if (this.kind === "jugs") {
      const start = this.column("start").map((amount) => amount || "0");
      if (start.some((amount) => amount !== "0")) setup.start = start;
      setup.tap = input("tap").checked;
      setup.drain = input("drain").checked;
      setup.leastWater = input("least-water").checked;
    }
    return setup;
  }

  write(setup: Setup): void {
    this.drafts[setup.kind] = setup;
    this.writing = true;
    this.kind = this.element.dataset.kind = setup.kind;
    this.problem = setup.kind === "rules" && isProblem(setup.rules);
    this.offerQuestions(setup.ask);
    input(`kind-${setup.kind}`).checked = true;
    input("tap").checked = setup.tap;
    input("drain").checked = setup.drain;
    input("least-water").checked = setup.leastWater;
    input("params").value = setup.params.join("; ");
    for (const key of ["goal", "values", "where"] as const) input(key).value = setup[key];
    this.given.value = setup.input;
    this.writeVessels(setup.sizes, setup.start);
    if (setup.kind === "rules") this.editor.text = setup.rules;
    this.writing = false;
    this.mark();
  }

  /** Shows where a mistake is, or with none clears the last one. */
  mark(mistake?: Mistake): void {
    clearTimeout(this.lintTimer);
    for (const field of this.element.querySelectorAll("input, textarea")) {
      const blamed = [field.id, field.getAttribute("name")].includes(mistake?.field ?? "none");
      field.ariaInvalid = blamed ? "true" : null;
    }
    if (this.kind !== "rules") return;
    this.editor.mark(mistake?.mark);
    byId("lint", HTMLElement).textContent = mistake?.mark ? mistake.message : "";
  }

  /** Picks the wanted question, if it suits the puzzle. */
  private offerQuestions(wanted: string): void {
    // Jugs and heaps have one start, so none is the hardest.
    const unsuited = [!this.problem && "print", this.kind !== "rules" && "hardest"];
    for (const option of this.ask.options) {
      option.hidden = option.disabled = unsuited.includes(option.value);
    }
    this.ask.value = this.element.dataset.ask = unsuited.includes(wanted) ? blank.ask : wanted;
    this.element.classList.toggle("problem", this.problem);
  }

  private edited(): void {
    if (this.writing) return;
    const wasProblem = this.problem;
    this.problem = this.kind === "rules" && isProblem(this.editor.text);
    this.offerQuestions(this.problem && !wasProblem ? "print" : this.ask.value);
    this.drafts[this.kind] = this.read();
    clearTimeout(this.lintTimer);
    this.lintTimer = window.setTimeout(() => void this.lint(), lintDelayMs);
    this.events.onEdit();
  }

  private async lint(): Promise<void> {
    const setup = this.read();
    if (setup.kind !== "rules") return;
    let mistake: Mistake | undefined;
    this.linter.cancel();
    try {
      if ((await this.linter.call("lint", { setup })) === undefined) return;
    } catch (error) {
      // An input that is still to be typed is no mistake yet.
      if (error instanceof Refusal && error.mistake.field !== "input") mistake = error.mistake;
    }
    if (same(setup, this.read())) this.mark(mistake);
  }

  private column(name: string): string[] {
    const fields = this.vessels.querySelectorAll<HTMLInputElement>(`input[name=${name}]`);
    return Array.from(fields, (field) => field.value.trim());
  }

  private writeVessels(sizes: string[], start: string[]): void {
    const jugs = this.kind === "jugs";
    const rows = sizes.map((size, index) => {
      const name = letters[index] ?? String(index + 1);
      const field = (key: string, label: string, value: string): HTMLInputElement =>
        make("input", {
          id: `${key}-${index}`,
          name: key,
          ariaLabel: label,
          value,
          inputMode: "numeric",
        });
      const remove = make("button", { type: "button", ariaLabel: `Remove ${name}` }, "×");
      setUsable(remove, sizes.length > 1);
      remove.onclick = () => {
        if (sizes.length === 1) return;
        const others = (column: string): string[] =>
          this.column(column).filter((_, each) => each !== index);
        this.writeVessels(others("size"), others("start"));
        this.add.focus();
        this.edited();
      };
      const fields = jugs
        ? [
            field("size", `${name} holds`, size),
            field("start", `${name} starts with`, start[index] ?? "0"),
          ]
        : [field("size", `Stones in ${name}`, size)];
      return make("div", { className: "vessel-row" }, make("b", {}, name), ...fields, remove);
    });
    this.vessels.replaceChildren(...rows);
    setUsable(this.add, sizes.length < letters.length);
  }
}
