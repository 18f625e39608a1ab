/**
 * Rooks among few blocked squares, by inclusion and exclusion: the count is the sum over j of (−1)^j times the
 * ways to put j rooks on blocked squares, times the ways to put the other k − j on the unmarked board that they leave.
 * So only the blocked squares need a rook polynomial, and those often fall into many small parts.
 */

import type { ClassicProblem } from '../../model/problem.js';
import { coordinatesOf, type Size, squareAt } from '../../model/square.js';
import type { Polynomial } from '../../numbers/polynomial.js';
import { EXACT } from '../../numbers/residues.js';
import type { Choose } from '../../sets/descent.js';
import type { Checkpoint } from '../../work/work.js';
import { type Crossing, planMatchings } from './graph-count.js';
import { freeLines, rookCount } from './unmarked-rooks.js';

/** The blocked squares that no fixed rook attacks. */
export function holesOf(problem: ClassicProblem): Crossing[] {
  const fixed = problem.fixed.map((square) => coordinatesOf(problem, square));
  const [rows, cols] = [0, 1].map((axis) => new Set(fixed.map((rook) => rook[axis])));
  return problem.blocked
    .map((square) => coordinatesOf(problem, square))
    .filter(([row, col]) => !rows.has(row) && !cols.has(col));
}

/** `open` is the count of `k` rooks with nothing blocked. */
export function countAroundHoles(
  size: Size,
  onHoles: Polynomial,
  k: number,
  open: bigint,
  arithmetic = EXACT,
): bigint {
  let [sum, others] = [open, open];
  for (let j = 1; j <= k && j < onHoles.length; j++) {
    const [rows, cols] = [size.rows - j, size.cols - j];
    // Each term follows from the last by a division, which a residue does not allow.
    others = arithmetic.modulus
      ? rookCount({ rows, cols }, k - j, arithmetic)
      : (others * BigInt(k - j + 1)) / BigInt((rows + 1) * (cols + 1));
    sum += (j % 2 === 0 ? onHoles[j] : -onHoles[j]) * others;
  }
  return sum;
}

/** For each square of a row, counts the ways to fill the rows below. One count serves all the columns that have no hole below. */
export function descendAroundHoles(
  problem: ClassicProblem,
  wanted: number,
  choose: Choose,
  checkpoint: Checkpoint,
): void {
  const { rows, cols } = freeLines(problem);
  const unused = new Set(cols);
  const blocked = new Set(problem.blocked);
  let holes = holesOf(problem);
  for (let at = 0, missing = wanted; missing > 0; at++) {
    holes = holes.filter(([row, col]) => row > rows[at] && unused.has(col));
    const holed = new Set(holes.map(([, col]) => col));
    const below = { rows: rows.length - at - 1, cols: unused.size - 1 };
    const open = rookCount(below, missing - 1);
    const waysWithout = (taken: number): bigint => {
      checkpoint();
      const others = holes.filter(([, col]) => col !== taken);
      const onHoles = planMatchings(others, false, missing - 1).run(checkpoint);
      return countAroundHoles(below, onHoles, missing - 1, open);
    };
    let withoutHole: bigint | undefined;
    for (const col of unused) {
      const square = squareAt(problem, rows[at], col);
      if (blocked.has(square)) continue;
      if (!holed.has(col)) withoutHole ??= waysWithout(col);
      if (!choose(square, withoutHole === undefined || holed.has(col) ? waysWithout(col) : withoutHole))
        continue;
      unused.delete(col);
      missing--;
      break;
    }
  }
}
