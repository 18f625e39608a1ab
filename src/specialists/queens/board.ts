/** A board for queens, as the free columns of each row. A set of rows or of columns is a number, with bit i for line i. */

import type { ClassicProblem } from '../../model/problem.js';
import { colOf, rowOf } from '../../model/square.js';
import { bitCount } from '../../numbers/arithmetic.js';

/** A set of columns is a 32-bit integer, and tree.ts needs one bit of it for an empty row. */
export const LONGEST_SIDE = 31;

export interface QueenBoard {
  readonly cols: number;
  /**
   * For each row, its free columns. A fixed queen's row keeps only her column, and the other rows lose all that she
   * attacks.
   */
  readonly free: readonly number[];
  /** The rows, and the columns, that have a fixed queen. */
  readonly fixedRows: number;
  readonly fixedCols: number;
}

/** The set of the first so many lines. */
export function lowBits(count: number): number {
  return ~(-1 << count);
}

/** The board with one more fixed queen. */
export function withQueen(board: QueenBoard, row: number, col: number): QueenBoard {
  const queen = 1 << col;
  const free = board.free.map((columns, other) => {
    const distance = Math.abs(other - row);
    return columns & (distance === 0 ? queen : ~(queen | (queen << distance) | (queen >>> distance)));
  });
  return { ...board, free, fixedRows: board.fixedRows | (1 << row), fixedCols: board.fixedCols | queen };
}

export function boardOf(problem: ClassicProblem): QueenBoard {
  const { rows, cols, fixed, blocked } = problem;
  const free = new Array<number>(rows).fill(lowBits(cols));
  for (const square of blocked) free[rowOf(problem, square)] &= ~(1 << colOf(problem, square));
  return fixed.reduce<QueenBoard>(
    (board, square) => withQueen(board, rowOf(problem, square), colOf(problem, square)),
    { cols, free, fixedRows: 0, fixedCols: 0 },
  );
}

/** Whether too few rows or columns have a free square for so many queens, or fixed queens attack each other. */
export function hasNoRoom({ free, fixedRows }: QueenBoard, pieces: number): boolean {
  const rows = free.reduce((usable, columns, row) => (columns === 0 ? usable : usable | (1 << row)), 0);
  const cols = free.reduce((usable, columns) => usable | columns, 0);
  return (fixedRows & ~rows) !== 0 || Math.min(bitCount(rows), bitCount(cols)) < pieces;
}
