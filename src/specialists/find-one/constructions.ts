/** One placement on an unmarked board, written down from a pattern. Part of a placement is a placement too. */

import { capacity } from '../../model/capacity.js';
import type { ClassicPiece } from '../../model/piece.js';
import { type ClassicProblem, isUnmarked } from '../../model/problem.js';
import { type Size, type Square, squareAt } from '../../model/square.js';
import type { ClassicSolver } from '../../sets/solver.js';
import { construction, MOST_PIECES } from './offers.js';

/** Where piece number `i` of `pieces` stands, on a board with no more rows than columns. */
type Pattern = (i: number, size: Size, pieces: number) => readonly [row: number, col: number];

/** Fewer than four queens need a spare column, which a board that holds them has. */
const FEW_QUEENS: readonly (readonly number[])[] = [[], [0], [0, 2], [1, 3, 0]];

/**
 * Two runs of knight's moves, which leave the long diagonal empty for a last queen when `n` is odd.
 * Where the plain runs would share a diagonal, they start near the middle and wrap round.
 */
function queenColumn(row: number, n: number): number {
  if (n < FEW_QUEENS.length) return FEW_QUEENS[n][row];
  const even = n - (n % 2);
  const half = even / 2;
  if (row === even) return row;
  if (even % 6 !== 2) return row < half ? 2 * row + 1 : 2 * (row - half);
  const wrapped = (step: number): number => (2 * step + half - 1) % even;
  return row < half ? wrapped(row) : even - 1 - wrapped(even - 1 - row);
}

/** Both short edges, then the middle row, or every other square of the two middle rows, between their attacks. */
const bishop: Pattern = (i, { rows, cols }) => {
  if (i < rows) return [i, 0];
  if (i < 2 * rows) return [i - rows + (rows === cols ? 1 : 0), cols - 1];
  const [along, middle] = [i - 2 * rows, rows >> 1];
  const above = rows % 2 === 0 ? along % 2 : 0;
  return [middle - above, middle + 1 + along - above];
};

const king: Pattern = (i, { cols }) => {
  const perRow = Math.ceil(cols / 2);
  return [2 * Math.floor(i / perRow), 2 * (i % perRow)];
};

/** The squares of the corner's colour, except that one row is all safe and two rows take 2×2 blocks. */
const knight: Pattern = (i, { rows, cols }) => {
  if (rows === 1) return [0, i];
  if (rows === 2) return [i % 2, i - (i % 4) + ((i >> 1) % 2)];
  const row = Math.floor((2 * i) / cols);
  return [row, ((2 * i) % cols) + (cols % 2 === 0 ? row % 2 : 0)];
};

const PATTERNS: Readonly<Record<ClassicPiece, Pattern>> = {
  queen: (i, _size, pieces) => [i, queenColumn(i, pieces)],
  rook: (i) => [i, i],
  bishop,
  king,
  knight,
};

function construct(problem: ClassicProblem, pieces: number): Square[] {
  const { piece, rows, cols } = problem;
  const lying = { rows: Math.min(rows, cols), cols: Math.max(rows, cols) };
  const squares = new Float64Array(pieces);
  for (let i = 0; i < pieces; i++) {
    const [row, col] = PATTERNS[piece](i, lying, pieces);
    squares[i] = rows <= cols ? squareAt(problem, row, col) : squareAt(problem, col, row);
  }
  return Array.from(squares.sort());
}

export const constructions: ClassicSolver = {
  name: 'constructions',

  solve(problem) {
    const most = capacity(problem.piece, problem);
    const pieces = problem.k === 'max' ? most : problem.k;
    if (!isUnmarked(problem) || pieces > Math.min(most, MOST_PIECES)) return undefined;
    return construction(problem, pieces, () => construct(problem, pieces));
  },
};
