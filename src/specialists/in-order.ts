/**
 * Placements in order, of a piece that has the queen's moves, with one in each row. The first of a large board lies past
 * dead ends that backtracking takes days to leave, so kernel/in-order cuts them off with a linear relaxation.
 */

import { backtrack, type PartialPlacement } from '../engines/backtracking.js';
import { rivalSquares } from '../model/attack.js';
import { hasMovesOf } from '../model/piece.js';
import type { Placement } from '../model/placement.js';
import type { Problem } from '../model/problem.js';
import { colOf, rowOf, squareAt } from '../model/square.js';
import type { Solver } from '../sets/solver.js';
import { hasSimd, lazyKernel } from '../work/kernel.js';
import { IN_ORDER } from '../work/kernels.generated.js';
import { memoise } from '../work/memoise.js';
import type { Checkpoint } from '../work/work.js';
import { behind, type Gate } from './gate.js';

const LONGEST_SIDE = 64;

const QUEEN_LIKE: Gate = {
  piece: (piece) => piece !== 'mixed' && hasMovesOf(piece, 'queen'),
  k: (k) => typeof k === 'number',
  perRow: (each) => each === undefined || each === 1,
  unique: (unique) => !unique,
};

interface Kernel extends Record<'RIVALS' | 'START' | 'FOUND', WebAssembly.Global> {
  readonly memory: WebAssembly.Memory;
  findFirst(rows: number, cols: number): number;
}

const kernel = lazyKernel<Kernel>(IN_ORDER, 'This search does not fit in the memory of one thread.');

const bitOf = (problem: Problem, square: number): bigint => 1n << BigInt(colOf(problem, square));

/** Sets of columns: for each row those that are open, and for each square and row those that it closes. */
const masksOf = memoise((problem: Problem) => {
  const { piece, rows, cols, fixed, blocked } = problem;
  const open = new BigUint64Array(rows).fill((1n << BigInt(cols)) - 1n);
  for (const square of blocked) open[rowOf(problem, square)] &= ~bitOf(problem, square);
  for (const square of fixed) open[rowOf(problem, square)] &= bitOf(problem, square);
  const rivals = new Uint8Array(8 * rows * rows * cols);
  for (let square = 0; square < rows * cols; square++) {
    for (const rival of rivalSquares(piece, problem, square)) {
      const col = colOf(problem, rival);
      rivals[8 * (square * rows + rowOf(problem, rival)) + (col >> 3)] |= 1 << (col & 7);
    }
  }
  return { open, rivals };
});

/** The kernel keeps nothing between calls, so that several walks can take turns on one thread. */
function firstOn(problem: Problem, free: BigUint64Array, checkpoint: Checkpoint): Placement | null {
  const { memory, RIVALS, START, FOUND, findFirst } = kernel(checkpoint);
  new Uint8Array(memory.buffer, RIVALS.value).set(masksOf(problem).rivals);
  new BigUint64Array(memory.buffer, START.value).set(free);
  if (!findFirst(problem.rows, problem.cols)) return null;
  return Array.from(new Uint8Array(memory.buffer, FOUND.value, problem.rows), (col, row) =>
    squareAt(problem, row, col),
  );
}

/** A queen that is taken leaves her row only her own column, and one that is taken back only the later ones. */
function partialPlacement(problem: Problem, checkpoint: Checkpoint): PartialPlacement {
  const { open } = masksOf(problem);
  const free = open.slice();
  const take = (square: number): void => {
    free[rowOf(problem, square)] = bitOf(problem, square);
  };
  return {
    take,
    takeBack(square) {
      const row = rowOf(problem, square);
      free.set(open.subarray(row), row);
      free[row] &= -2n * bitOf(problem, square);
    },
    complete(taken) {
      const found = free[taken.length] !== 0n && firstOn(problem, free, checkpoint);
      if (!found) return false;
      for (const square of found.slice(taken.length)) {
        take(square);
        taken.push(square);
      }
      return true;
    },
  };
}

/** The first placement can take a hundred times as long as on the next larger board. This spreads a rough mean over a page. */
const secondsPerItem = (side: number): number => 1e-4 + 0.01 * 1.8 ** (side - 30);

export const inOrderSolver: Solver = behind(QUEEN_LIKE, {
  name: 'branch and bound',

  walk(problem: Problem) {
    const { rows, cols, k, fixed } = problem;
    if (k !== rows || rows > cols || cols > LONGEST_SIDE || !hasSimd()) return undefined;
    return {
      pieces: rows,
      // A fixed piece or a spare column makes a board about as easy as one with a side less.
      secondsPerItem: secondsPerItem(rows - fixed.length - (cols - rows)),
      mayStall: true,
      after: (last, checkpoint) => backtrack(partialPlacement(problem, checkpoint), last),
    };
  },
});
