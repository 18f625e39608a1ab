/**
 * Sets of a puzzle's squares, as bits. The clues of a large puzzle close most of its squares, so only the others get a
 * bit of their own, which makes every set many times shorter.
 */

import { rivalSquares } from '../../model/attack.js';
import type { Problem } from '../../model/problem.js';
import { closedFlags } from '../../model/rules.js';
import type { Square } from '../../model/square.js';
import { range } from '../../numbers/arithmetic.js';
import { memoise } from '../../work/memoise.js';

export interface SquareSets {
  /** The square of each bit, ascending: the free squares, and those of the fixed pieces. */
  readonly squares: readonly Square[];
  /** By square. All squares without a bit of their own share the one after the last. */
  readonly bitOf: Int32Array;
  /** The length of a set, in words of 32 bits. */
  readonly words: number;
  /** For each bit a set: its square, and those that a piece on it clashes with. */
  readonly closedBy: Int32Array;
}

export function addTo(sets: Int32Array, start: number, bit: number): void {
  sets[start + (bit >> 5)] |= 1 << bit;
}

export const squareSetsOf = memoise((problem: Problem): SquareSets => {
  const { piece, rows, cols, fixed } = problem;
  const isClosed = closedFlags(problem, fixed);
  // A fixed piece keeps its bit whatever attacks it, so that putting the pieces down shows their clashes.
  for (const square of fixed) isClosed[square] = 0;
  const squares = range(rows * cols).filter((square) => isClosed[square] === 0);
  const bitOf = new Int32Array(rows * cols).fill(squares.length);
  for (const [bit, square] of squares.entries()) bitOf[square] = bit;
  const words = (squares.length >> 5) + 1;
  const closedBy = new Int32Array(squares.length * words);
  for (const [bit, square] of squares.entries())
    for (const other of [square, ...rivalSquares(piece, problem, square)])
      addTo(closedBy, bit * words, bitOf[other]);
  return { squares, bitOf, words, closedBy };
});
