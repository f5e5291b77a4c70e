import { make } from "./dom";
import { rectangles, type Spot } from "./gestures";
import type { Blocks, Board, Piece } from "./protocol";

function setNumbers(element: HTMLElement, numbers: Record<string, number>): void {
  for (const [name, number] of Object.entries(numbers)) {
    element.style.setProperty(`--${name}`, String(number));
  }
}

function blockElements(blocks: Blocks, origin: Spot = { row: 0, column: 0 }): HTMLElement[] {
  return Array.from(rectangles(blocks), ({ row, column, height, width }) => {
    const block = make("i");
    setNumbers(block, {
      y: row - origin.row,
      x: column - origin.column,
      down: height,
      across: width,
    });
    return block;
  });
}

function svg<Tag extends "svg" | "path">(tag: Tag): SVGElementTagNameMap[Tag] {
  return document.createElementNS("http://www.w3.org/2000/svg", tag);
}

function outlineOf(blocks: Blocks): string {
  return Array.from(
    rectangles(blocks),
    ({ row, column, height, width }) => `M${column} ${row}h${width}v${height}h${-width}z`,
  ).join("");
}

export function cornerOf({ blocks: [row = 0, column = 0] }: Piece): Spot {
  return { row, column };
}

/** The same for a piece wherever it stands. */
function likeness({ mark, blocks }: Piece): string {
  return [
    mark,
    ...blocks.map((number, at) => (at % 4 < 2 ? number - (blocks[at % 4] ?? 0) : number)),
  ].join();
}

const placing = ({ mark, blocks }: Piece): string => [mark, ...blocks].join();

/** Draws boards. A piece that moves keeps its element, and so it glides and keeps the focus. */
export class BoardView {
  readonly element = make("div", { className: "board", role: "group", ariaLabel: "Board" });
  elements = new Map<Piece, HTMLElement>();
  private readonly layers = {
    floor: make("div", { className: "floor" }),
    walls: svg("svg"),
    targets: make("div", { className: "targets" }),
  };
  /** One path, since a maze has tens of thousands of walls. */
  private readonly walls = this.layers.walls.appendChild(svg("path"));
  private readonly drawn = new Map<HTMLElement, string>();
  private size = { rows: 1, columns: 1, aspect: 0 };

  constructor() {
    this.layers.walls.setAttribute("preserveAspectRatio", "none");
    this.element.append(...Object.values(this.layers));
  }

  draw(board: Board, before?: Board): void {
    for (const key of ["rows", "columns", "aspect"] as const) {
      this.size[key] = Math.max(this.size[key], board[key]);
    }
    setNumbers(this.element, this.size);
    this.fill(this.layers.floor, board.floor);
    this.layers.walls.setAttribute("viewBox", `0 0 ${this.size.columns} ${this.size.rows}`);
    this.walls.setAttribute("d", outlineOf(board.walls));

    const placed = new Set(board.pieces.map(placing));
    const old = new Map([...this.elements].map(([piece, element]) => [placing(piece), element]));
    const spare = [...this.elements].filter(([piece]) => !placed.has(placing(piece)));
    const takeLike = (piece: Piece): HTMLElement | undefined => {
      const at = spare.findIndex(([other]) => likeness(other) === likeness(piece));
      return at < 0 ? undefined : spare.splice(at, 1)[0]?.[1];
    };
    const stood = new Set((before ?? board).pieces.map(placing));
    this.elements = new Map();
    for (const piece of board.pieces) {
      const element = old.get(placing(piece)) ?? takeLike(piece) ?? this.add(piece);
      const { row, column } = cornerOf(piece);
      setNumbers(element, { y: row, x: column });
      element.ariaLabel = `${piece.mark} in row ${row + 1}, column ${column + 1}`;
      element.classList.toggle("changed", !stood.has(placing(piece)));
      this.elements.set(piece, element);
    }
    for (const [, element] of spare) element.remove();
    this.point([]);
  }

  /** Puts a dot on each cell. */
  point(cells: Spot[]): void {
    this.fill(
      this.layers.targets,
      cells.flatMap(({ row, column }) => [row, column, 1, 1]),
    );
  }

  /** In cells and parts of cells. */
  spotOf({ clientX, clientY }: MouseEvent): Spot {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const { rows, columns } = this.size;
    return { row: ((clientY - top) / height) * rows, column: ((clientX - left) / width) * columns };
  }

  private fill(layer: HTMLElement, blocks: Blocks): void {
    if (this.drawn.get(layer) === blocks.join()) return;
    this.drawn.set(layer, blocks.join());
    layer.replaceChildren(...blockElements(blocks));
  }

  private add(piece: Piece): HTMLElement {
    const blocks = blockElements(piece.blocks, cornerOf(piece));
    blocks[0]?.append(piece.label);
    const element = make("div", { className: "piece", role: "img" }, ...blocks);
    setNumbers(element, {
      letters: Array.from(piece.label).length || 1,
      span: piece.blocks[3] ?? 1,
    });
    element.style.setProperty("--fill", piece.fill);
    element.style.color = piece.ink;
    this.element.append(element);
    return element;
  }
}
