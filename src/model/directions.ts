/** Where a piece only rides along straight lines, two squares conflict exactly if they share one of those lines. */

import { areCoprime } from '../numbers/arithmetic.js';
import { axesOf } from './lines.js';
import type { ClassicPiece } from './piece.js';
import type { Problem } from './problem.js';
import { colOf, rowOf, type Size, type Square } from './square.js';

/** Gives the number of a square's line. The lines of a direction are numbered in the order in which they lie, and none below 0. */
export type LineNumbers = (row: number, col: number) => number;

/** Those of the straight lines along a leap. The reverse leap numbers them from the other end. */
export function linesAlong({ rows, cols }: Size, down: number, right: number): LineNumbers {
  const offset = Math.max(right, 0) * rows + Math.max(-down, 0) * (cols - 1);
  return (row, col) => down * col - right * row + offset;
}

// biome-ignore format: a table
const [ROWS, COLUMNS, DIAGONALS, ANTIDIAGONALS] = [[0, -1], [1, 0], [-1, -1], [1, -1]];

const CLASSIC_LEAPS: Readonly<Record<ClassicPiece, readonly (readonly number[])[]>> = {
  queen: [ROWS, COLUMNS, DIAGONALS, ANTIDIAGONALS],
  rook: [ROWS, COLUMNS],
  bishop: [DIAGONALS, ANTIDIAGONALS],
  king: [],
  knight: [],
};

/** The directions in which a classic piece rides. Their lines have numbers below `rows + cols`. */
export function classicLines(piece: ClassicPiece, size: Size): LineNumbers[] {
  return CLASSIC_LEAPS[piece].map(([down, right]) => linesAlong(size, down, right));
}

export function bySquare(size: Size, lineAt: LineNumbers): (square: Square) => number {
  return (square) => lineAt(rowOf(size, square), colOf(size, square));
}

/** Longer leaps would leave too many of the lines' numbers unused. */
const LONGEST_LEAP = 3;

/** For each direction, the number of a square's line; `undefined` where such lines do not tell all the conflicts. */
export function directionsOf(problem: Problem): ((square: Square) => number)[] | undefined {
  if (problem.dominate || problem.army || problem.sides || problem.walls || problem.wrap) return undefined;
  const axes = axesOf([problem.piece]);
  const areStraightLines = axes.every(
    ({ down, right, forwards }) =>
      forwards[0] === Infinity &&
      areCoprime(down, Math.abs(right)) &&
      Math.max(down, Math.abs(right)) <= LONGEST_LEAP,
  );
  if (!areStraightLines) return undefined;
  return axes.map(({ down, right }) => bySquare(problem, linesAlong(problem, down, right)));
}
