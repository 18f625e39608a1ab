/** Subsets of the rows or columns of a band. Each is a number, with bit i for the band's line i. */

import { bitCount } from '../../numbers/arithmetic.js';
import { lowBits } from './board.js';

/** The subsets of a band, by their number of members. */
export function subsetsBySize(width: number): number[][] {
  const subsets: number[][] = Array.from({ length: width + 1 }, () => []);
  for (let subset = 0; subset < 1 << width; subset++) subsets[bitCount(subset)].push(subset);
  return subsets;
}

/**
 * For each subset a score, by which join.ts chooses between a solution and its transpose. Turning the board upside
 * down exchanges the halves, so the top half's subset becomes its complement. That must not change the choice, so the two have the same score.
 */
export function scoresOf(width: number): Int32Array {
  const all = lowBits(width);
  return Int32Array.from({ length: all + 1 }, (_, subset) => Math.min(subset, all - subset));
}
