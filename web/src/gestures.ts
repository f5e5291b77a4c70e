// Which move a gesture means. That is read from the pictures before and after each move, so no
// rule of any puzzle is here.
import type { Blocks, Board, Piece, Scene } from "./protocol";

/** A cell, or a step from one to another. */
export interface Spot {
  row: number;
  column: number;
}

/** How a move takes a piece elsewhere. */
export interface Travel {
  scene: Scene;
  piece: Piece;
  targets: Spot[];
  shift: Spot;
  /** How many cells the move changes. */
  size: number;
  /** False where the piece only may have become another mark, as a box does on its goal. */
  certain: boolean;
}

interface Change {
  scene: Scene;
  cells: Spot[];
  after: Occupants;
}

export const arrows: Record<string, Spot> = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
};

const minus = (a: Spot, b: Spot): Spot => ({ row: a.row - b.row, column: a.column - b.column });
const dot = (a: Spot, b: Spot): number => a.row * b.row + a.column * b.column;
const length = (step: Spot): number => Math.hypot(step.row, step.column);
const equal = (a: Spot, b: Spot): boolean => a.row === b.row && a.column === b.column;
const keyOf = ({ row, column }: Spot): string => `${row},${column}`;

function sum(spots: Spot[], divisor: number): Spot {
  const total = (key: keyof Spot): number => spots.reduce((all, spot) => all + spot[key], 0);
  return { row: total("row") / divisor, column: total("column") / divisor };
}

const centre = (spots: Spot[]): Spot => sum(spots, spots.length);

function least<Item>(items: Item[], measure: (item: Item) => number): Item | undefined {
  return items.toSorted((a, b) => measure(a) - measure(b))[0];
}

/** The shortest, and of those the one that changes least. */
const nearest = (travels: Travel[]): Scene | undefined =>
  least(travels, ({ shift, size }) => length(shift) + size / 1e6)?.scene;

export function* rectangles(blocks: Blocks): Generator<Spot & { height: number; width: number }> {
  for (let at = 0; at < blocks.length; at += 4) {
    const [row = 0, column = 0, height = 0, width = 0] = blocks.slice(at, at + 4);
    yield { row, column, height, width };
  }
}

function cellsOf({ blocks }: Piece): Spot[] {
  const cells = new Map<string, Spot>();
  for (const { row, column, height, width } of rectangles(blocks)) {
    for (let at = 0; at < height * width; at += 1) {
      const cell = { row: row + Math.floor(at / width), column: column + (at % width) };
      cells.set(keyOf(cell), cell);
    }
  }
  return [...cells.values()];
}

class Occupants {
  readonly cells = new Map<string, { cell: Spot; piece: Piece }>();

  constructor(board?: Board) {
    for (const piece of board?.pieces ?? []) {
      for (const cell of cellsOf(piece)) this.cells.set(keyOf(cell), { cell, piece });
    }
  }

  at(cell: Spot): Piece | undefined {
    return this.cells.get(keyOf(cell))?.piece;
  }
}

export class Gestures {
  readonly travels: Travel[];
  private readonly now: Occupants;
  private readonly changes: Change[];

  constructor(
    private readonly board: Board,
    next: Scene[],
  ) {
    this.now = new Occupants(board);
    this.changes = next.map((scene) => {
      const after = new Occupants(scene.board);
      const cells = [...new Map([...this.now.cells, ...after.cells]).values()]
        .map(({ cell }) => cell)
        .filter((cell) => this.now.at(cell)?.mark !== after.at(cell)?.mark);
      return { scene, cells, after };
    });
    this.travels = this.presses() ? [] : this.changes.flatMap((change) => this.travelsOf(change));
  }

  pieceAt(cell: Spot): Piece | undefined {
    return this.now.at(cell);
  }

  of(piece?: Piece): Travel[] {
    return this.travels.filter((travel) => travel.piece === piece);
  }

  changedBy(move: string): Spot[] {
    return this.changes.find(({ scene }) => scene.move === move)?.cells ?? [];
  }

  /** The move that a tap makes, or the piece that it picks up. */
  tap(cell: Spot, held?: Piece): Scene | Piece | undefined {
    const placed = held && this.place(held, cell);
    if (placed) return placed;
    const presses = this.presses();
    if (presses) return presses.get(keyOf(cell));
    const piece = this.now.at(cell);
    const [first, second] = this.of(piece);
    if (first) return second ? piece : first.scene;
    const changing = this.changes.filter(({ cells }) => cells.some((each) => equal(each, cell)));
    if (changing.length === 1) return changing[0]?.scene;
    if (piece) return this.movableLike(piece, cell);
    // The room above a stack stands for its top.
    for (let { row } = cell; row < this.board.rows; row += 1) {
      const below = this.now.at({ row, column: cell.column });
      if (below) return this.of(below).length > 0 ? below : undefined;
    }
    return undefined;
  }

  /** The move that ends nearest to where the piece was dropped, unless its own place is nearer. */
  drop(piece: Piece, shift: Spot): Scene | undefined {
    const miss = (travel: Travel): number => length(minus(travel.shift, shift));
    const best = least(this.of(piece), (travel) => miss(travel) + travel.size / 1e6);
    return best && miss(best) < length(shift) ? best.scene : undefined;
  }

  /** With no piece held, an arrow needs there to be just one that can go that way. */
  arrow(direction: Spot, held?: Piece): Scene | "many" | undefined {
    const goes = ({ shift }: Travel): boolean => dot(shift, direction) > 0.9 * length(shift);
    const travels = (held ? this.of(held) : this.movers()).filter(goes);
    return new Set(travels.map(({ piece }) => piece)).size > 1 ? "many" : nearest(travels);
  }

  /** One of a line of like pieces stands for the one among them that can move. */
  private movableLike({ mark }: Piece, cell: Spot): Piece | undefined {
    for (const step of Object.values(arrows)) {
      for (let at = cell; this.now.at(at)?.mark === mark; at = minus(at, step)) {
        if (this.of(this.now.at(at)).length > 0) return this.now.at(at);
      }
    }
    return undefined;
  }

  private place(held: Piece, cell: Spot): Scene | undefined {
    const travels = this.of(held);
    const other = this.now.at(cell);
    const onto = ({ targets }: Travel): boolean => targets.some((target) => equal(target, cell));
    const together = (travel: Travel): boolean =>
      other !== held &&
      this.of(other).some(
        ({ scene, shift }) => scene === travel.scene && dot(shift, travel.shift) > 0,
      );
    const underOrOver = ({ targets, shift }: Travel): boolean =>
      other !== held &&
      (other?.mark ?? held.mark) === held.mark &&
      Math.abs(shift.column) >= 1 &&
      targets.some(({ column }) => column === cell.column);
    for (const suits of [onto, together, underOrOver]) {
      const scene = nearest(travels.filter(suits));
      if (scene) return scene;
    }
    return undefined;
  }

  /** Of the pieces that travel in a move, the one with the rarest mark is taken to make it. */
  private movers(): Travel[] {
    const rarity = ({ piece, certain }: Travel): number =>
      this.board.pieces.filter(({ mark }) => mark === piece.mark).length + (certain ? 0 : 1e6);
    return this.changes.flatMap(
      ({ scene }) =>
        least(
          this.travels.filter((travel) => travel.scene === scene),
          rarity,
        ) ?? [],
    );
  }

  /** The moves by cell, where each cell that can change is in the middle of one move's changes. */
  private presses(): Map<string, Scene> | undefined {
    const touched = new Set(this.changes.flatMap(({ cells }) => cells.map(keyOf)));
    if (touched.size !== this.changes.length) return undefined;
    const presses = new Map<string, Scene>();
    for (const { scene, cells } of this.changes) {
      const distances = (cell: Spot): number =>
        cells.reduce((all, other) => all + length(minus(other, cell)), 0);
      const middle = least(cells, distances);
      if (middle) presses.set(keyOf(middle), scene);
    }
    return presses.size === touched.size ? presses : undefined;
  }

  private travelsOf({ scene, cells, after }: Change): Travel[] {
    const pieces = new Set(cells.flatMap((cell) => this.now.at(cell) ?? []));
    return [...pieces].flatMap((piece) => {
      const lost = cells.filter((cell) => this.now.at(cell) === piece);
      const gained = cells.filter((cell) => after.at(cell)?.mark === piece.mark);
      const certain = gained.length > 0;
      const targets = certain
        ? gained
        : cells.filter((cell) => after.at(cell) && this.now.at(cell) !== piece);
      if (targets.length === 0) return [];
      // Where a mark leaves more cells than it enters, the farthest has jumped over the others.
      const left = cells.filter((cell) => this.now.at(cell)?.mark === piece.mark);
      const farthest = least(left, (cell) => -length(minus(cell, centre(targets))));
      if (left.length > targets.length && farthest && this.now.at(farthest) !== piece) return [];

      const whole = cellsOf(piece);
      const slide = minus(sum(targets, whole.length), sum(lost, whole.length));
      const back = { row: -Math.round(slide.row), column: -Math.round(slide.column) };
      const slides =
        length(back) > 0 && whole.every((cell) => after.at(minus(cell, back))?.mark === piece.mark);
      const shift = slides ? slide : minus(centre(targets), centre(lost));
      return [{ scene, piece, targets, shift, size: cells.length, certain }];
    });
  }
}
