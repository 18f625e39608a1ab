import { piecesAtMost } from '../../model/capacity.js';
import { kindCount, kindOfChoice, type Placement, piecesInAll, squaresOf } from '../../model/placement.js';
import type { Problem } from '../../model/problem.js';
import { range } from '../../numbers/arithmetic.js';
import { placementIn } from '../../sets/sets.js';
import type { Run } from '../../sets/solver.js';
import { lazily } from '../../work/memoise.js';

const ZERO = 48;
const NINE = 57;
const COMMA = 44;
const NEWLINE = 10;
/** A comma and the digits of the last square of the largest board. */
const CELL_BYTES = 14;

/**
 * The cells of a row, or with sides those of one colour. With `k=any` the rows differ in length, so each is filled up
 * with empty cells to a length that none can pass.
 */
function widthOf(problem: Problem, pieces: number | null): number {
  if (problem.k === 'any') return piecesAtMost(problem);
  // A `k` that cannot fit has no rows, and may be far too large to spell out.
  return pieces === null || pieces > problem.rows * problem.cols ? 0 : pieces;
}

export function csvHeader(problem: Problem, pieces: number | null): string {
  const width = widthOf(problem, pieces);
  const { army, sides } = problem;
  const colours = sides && range(sides).map((colour) => ({ piece: `side${colour}_`, count: width }));
  const members = colours || (army && width > 0 ? army : [{ piece: 'p', count: width }]);
  const numbered = (gap: string): string[] =>
    members.flatMap(({ piece, count }) => range(count).map((i) => `${piece}${gap}${i + 1}`));
  const joined = numbered('');
  // A piece's name may end in a digit: the 11th R2 and the first R21 would both be R211.
  const names = members.length > 1 && new Set(joined).size < joined.length ? numbered('_') : joined;
  return `${['index', ...names.map((name) => (name.includes(',') ? `"${name}"` : name))].join()}\n`;
}

/** A number below this has a cell of four bytes at most, with its comma. */
const SHORT = 1000;

/** Up to four characters as a little-endian word, which is written in one go. */
function wordOf(text: string): number {
  return [...text].reduceRight((word, character) => (word << 8) | character.charCodeAt(0), 0);
}

const shortCells = lazily(() => Int32Array.from(range(SHORT), (square) => wordOf(`,${square}`)));

/** Numbered CSV rows, written as bytes: going through strings would cost more than finding the boards. */
export class CsvRows {
  readonly #view: DataView;
  readonly #cells = shortCells();
  /** The digits of the next row's index, which are copied four at a time. */
  readonly #index: DataView;
  #digits: number;
  readonly #problem: Problem;
  readonly #hasKinds: boolean;
  readonly #width: number;
  length = 0;

  /** There is room for one more row as long as `length` is below `targetBytes`. */
  constructor(problem: Problem, firstIndex: string, pieces: number, targetBytes: number) {
    this.#problem = problem;
    this.#hasKinds = kindCount(problem) > 1;
    this.#width = widthOf(problem, pieces / (problem.sides ?? 1));
    this.#index = new DataView(new TextEncoder().encode(firstIndex + '0'.repeat(CELL_BYTES)).buffer);
    this.#digits = firstIndex.length;
    const bytes = targetBytes + firstIndex.length + (piecesInAll(problem, this.#width) + 2) * CELL_BYTES;
    this.#view = new DataView(new ArrayBuffer(bytes));
  }

  add(run: Run, start: number, end: number): void {
    const view = this.#view;
    for (let place = 0; place < this.#digits; place += 4)
      view.setInt32(this.length + place, this.#index.getInt32(place, true), true);
    let at = this.length + this.#digits;
    if (this.#hasKinds) {
      const squares = byKind(this.#problem, placementIn(run, start, end));
      const { sides = 1 } = this.#problem;
      const each = squares.length / sides;
      for (let colour = 0; colour < sides; colour++)
        at = this.#writeCells(at, squares, colour * each, (colour + 1) * each);
    } else at = this.#writeCells(at, run, start, end);
    view.setUint8(at, NEWLINE);
    this.length = at + 1;
    this.#countUp();
  }

  finish(): Uint8Array {
    return new Uint8Array(this.#view.buffer, 0, this.length);
  }

  /** Returns where they end. */
  #writeCells(first: number, squares: Run, start: number, end: number): number {
    const view = this.#view;
    const cells = this.#cells;
    let at = first;
    for (let i = start; i < end; i++) {
      const square = squares[i];
      if (square < SHORT) {
        const word = cells[square];
        view.setInt32(at, word, true);
        at += 4 - (Math.clz32(word) >> 3);
      } else for (const character of `,${square}`) view.setUint8(at++, character.charCodeAt(0));
    }
    for (let cell = end - start; cell < this.#width; cell++) view.setUint8(at++, COMMA);
    return at;
  }

  #countUp(): void {
    const index = this.#index;
    let place = this.#digits - 1;
    while (place >= 0 && index.getUint8(place) === NINE) index.setUint8(place--, ZERO);
    // After all nines, the first digit becomes a one, and a zero of the padding is taken on.
    if (place < 0) this.#digits++;
    index.setUint8(Math.max(place, 0), index.getUint8(Math.max(place, 0)) + 1);
  }
}

function byKind(problem: Problem, placement: Placement): readonly number[] {
  return squaresOf(
    problem,
    placement.toSorted((a, b) => kindOfChoice(problem, a) - kindOfChoice(problem, b)),
  );
}
