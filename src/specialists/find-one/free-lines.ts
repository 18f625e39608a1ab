/**
 * What the fixed pieces and blocked squares leave of a board, for a piece that has the rook's move. It is kept by
 * lines, so that the area of the board does not matter.
 */

import { type LineNumbers, linesAlong } from '../../model/directions.js';
import { axesOf, ringOf } from '../../model/lines.js';
import type { Problem } from '../../model/problem.js';
import { colOf, rowOf, type Square, squareAt } from '../../model/square.js';
import { gcd, modulo } from '../../numbers/arithmetic.js';
import type { Checkpoint } from '../../work/work.js';
import { freeLines } from '../rooks-bishops/unmarked-rooks.js';

type BlockedTest = (row: number, col: number) => boolean;

/** Up to this many squares each gets a flag, which is far quicker to read than a set. */
const MOST_FLAGS = 2 ** 20;

function blockedTest(problem: Problem): BlockedTest {
  const { rows, cols, blocked } = problem;
  if (rows * cols <= MOST_FLAGS) {
    const flags = new Uint8Array(rows * cols);
    for (const square of blocked) flags[square] = 1;
    return (row, col) => flags[row * cols + col] === 1;
  }
  // By row, since squares outgrow the small integers that a set looks up quickly.
  const byRow = new Map<number, Set<number>>();
  for (const square of blocked) {
    const row = rowOf(problem, square);
    byRow.set(row, (byRow.get(row) ?? new Set<number>()).add(colOf(problem, square)));
  }
  return (row, col) => byRow.get(row)?.has(col) === true;
}

const NONE = -1;
/** Past this many lines of one direction, some share a counter. That can only make a free square look attacked. */
const MOST_LINES = 2 ** 24;

/** The pieces on each line of one slanting direction. */
class Slant {
  private readonly pieces: Int32Array;
  private readonly lineAt: LineNumbers;
  /** A move that jumps over squares splits a straight line into this many lines, whose squares alternate. */
  private readonly strands: number = 1;
  private readonly mask: number = 0;
  /** On a wrapped board, lines are told apart modulo this. That too may give some the same counter. */
  private readonly ring: number = 0;

  constructor(
    problem: Problem,
    private readonly down: number,
    right: number,
  ) {
    const { rows, cols, wrap } = problem;
    if (wrap) this.ring = ringOf(problem);
    const lines = Math.min(down * cols + Math.abs(right) * rows, MOST_LINES);
    this.pieces = new Int32Array(2 ** Math.ceil(Math.log2(lines)));
    this.lineAt = linesAlong(problem, down, right);
    this.mask = this.pieces.length - 1;
    this.strands = gcd(down, Math.abs(right));
  }

  on(row: number, col: number): number {
    return this.pieces[this.lineOf(row, col)];
  }

  add(row: number, col: number, pieces: number): void {
    this.pieces[this.lineOf(row, col)] += pieces;
  }

  private lineOf(row: number, col: number): number {
    const { down, strands, ring } = this;
    if (ring > 0) return this.lineAt(row, col) % ring;
    const strand = strands === 1 ? 0 : Math.floor((row * strands) / down) % strands;
    return (this.lineAt(row, col) + strand) & this.mask;
  }
}

/** Tracks what the pieces attack outside their own rows and columns. It starts with the fixed ones. */
export class Attacks {
  private readonly slants: Slant[] = [];
  private readonly leaps: (readonly [down: number, right: number])[] = [];
  /** The column of each row's piece. Only leaps need it. */
  private readonly colIn: Int32Array;

  constructor(
    private readonly problem: Problem,
    private readonly isBlocked: BlockedTest,
  ) {
    for (const { down, right, forwards } of axesOf([problem.piece])) {
      const [reach] = forwards;
      if (down === 0 || right === 0) continue;
      if (reach === Infinity) this.slants.push(new Slant(problem, down, right));
      else
        for (let steps = 1; steps <= reach; steps++)
          this.leaps.push([steps * down, steps * right], [-steps * down, -steps * right]);
    }
    this.colIn = new Int32Array(this.leaps.length > 0 ? problem.rows : 0).fill(NONE);
    for (const square of problem.fixed) this.add(rowOf(problem, square), colOf(problem, square), 1);
  }

  add(row: number, col: number, pieces: 1 | -1): void {
    if (this.leaps.length > 0) this.colIn[row] = pieces > 0 ? col : NONE;
    for (let i = 0; i < this.slants.length; i++) this.slants[i].add(row, col, pieces);
  }

  /** The same as `conflictsAt(row, col) === 0`, but most squares of a large board fail at the first look. */
  isFree(row: number, col: number): boolean {
    return !(this.slants.length > 0 && this.slants[0].on(row, col) > 0) && this.conflictsAt(row, col) === 0;
  }

  /** The pieces that would attack a new one here, and one more if the square is blocked. */
  conflictsAt(row: number, col: number): number {
    const { slants, leaps } = this;
    const { rows, cols, wrap } = this.problem;
    let conflicts = this.isBlocked(row, col) ? 1 : 0;
    for (let i = 0; i < slants.length; i++) conflicts += slants[i].on(row, col);
    for (let i = 0; i < leaps.length; i++) {
      const [down, right] = leaps[i];
      const to = wrap ? modulo(col + right, cols) : col + right;
      if (to >= 0 && this.colIn[wrap === 'torus' ? modulo(row + down, rows) : row + down] === to) conflicts++;
    }
    return conflicts;
  }
}

export class FreeLines {
  /** The rows and the columns that still have a free square. */
  readonly rows: readonly number[];
  readonly cols: readonly number[];
  private readonly isBlocked: BlockedTest;

  constructor(
    readonly problem: Problem,
    checkpoint: Checkpoint,
  ) {
    this.isBlocked = blockedTest(problem);
    const attacks = this.attacks();
    const { rows, cols } = freeLines(problem);
    this.rows = rows.filter((row) => {
      checkpoint();
      return cols.some((col) => attacks.conflictsAt(row, col) === 0);
    });
    this.cols = cols.filter((col) => {
      checkpoint();
      return this.rows.some((row) => attacks.conflictsAt(row, col) === 0);
    });
  }

  attacks(): Attacks {
    return new Attacks(this.problem, this.isBlocked);
  }

  /** The free squares, ascending, or `undefined` where there are more than `limit`. */
  squares(limit: number, checkpoint: Checkpoint): Square[] | undefined {
    const attacks = this.attacks();
    const squares: Square[] = [];
    for (const row of this.rows) {
      checkpoint();
      for (const col of this.cols) {
        if (attacks.conflictsAt(row, col) === 0) squares.push(squareAt(this.problem, row, col));
      }
      if (squares.length > limit) return undefined;
    }
    return squares;
  }
}
