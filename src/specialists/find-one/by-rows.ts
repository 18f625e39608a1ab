/** One placement of any piece that has the rook's move, by local search alone. Queens on a flat board have a solver of their own. */

import { axesOf, ringOf } from '../../model/lines.js';
import { hasMovesOf, movesAsRook } from '../../model/piece.js';
import type { Problem } from '../../model/problem.js';
import { fixedAreCompatible } from '../../model/rules.js';
import type { Square } from '../../model/square.js';
import type { Random } from '../../numbers/random.js';
import { withFixed } from '../../sets/sets.js';
import type { Solver } from '../../sets/solver.js';
import { secondsFor } from '../../work/costs.js';
import type { Checkpoint } from '../../work/work.js';
import { anything, isClassic, testOf } from '../gate.js';
import { FreeLines } from './free-lines.js';
import { searchLocally } from './local-search.js';
import { localSearch } from './offers.js';

const understands = testOf({
  piece: (piece) => piece !== 'mixed' && movesAsRook(piece),
  k: anything,
  wrap: anything,
  maximal: anything,
  perRow: anything,
  perCol: anything,
});

/** Whether any so many pieces that do not attack each other are a placement, and each has a row and a column to itself. */
export function fitsByRows(problem: Problem, pieces: number): boolean {
  const { rows, cols, fixed, maximal, perRow, perCol } = problem;
  const most = Math.min(rows, cols);
  return (
    understands(problem) &&
    pieces >= (maximal ? most : fixed.length) &&
    pieces <= most &&
    (perRow === undefined || perRow * rows === pieces) &&
    (perCol === undefined || perCol * cols === pieces) &&
    fixedAreCompatible(problem)
  );
}

/** On a smaller board that is nearly full there may well be no placement, and the exact searches are quick. */
const FEWEST_LINES = 16;
const MOST_SPARE_SWAPS = 400_000;
/** A rare swap for the worse leads out of a dead end. */
const UPHILL_SHARE = 0.01;

/** Where no diagonal of a wrapped board is to spare, swaps never find the last few pieces. */
function hasNoRoom(problem: Problem, pieces: number): boolean {
  return !!problem.wrap && hasMovesOf(problem.piece, 'bishop') && pieces >= ringOf(problem);
}

/** `undefined` where the search does not apply, or finds nothing. */
export function searchByRows(
  problem: Problem,
  pieces: number,
  random: Random,
  checkpoint: Checkpoint,
): Square[] | undefined {
  if (!fitsByRows(problem, pieces) || hasNoRoom(problem, pieces)) return undefined;
  const free = new FreeLines(problem, checkpoint);
  const wanted = pieces - problem.fixed.length;
  const swaps = Math.min(MOST_SPARE_SWAPS, 200 * wanted ** 3) + 2 * wanted;
  const hasRoom = wanted <= Math.min(free.rows.length, free.cols.length);
  const added = hasRoom ? searchLocally(free, wanted, swaps, random, checkpoint, UPHILL_SHARE) : undefined;
  return added && withFixed(problem.fixed, added);
}

export const byRowsSolver: Solver = {
  name: 'local search by rows',
  solve(problem) {
    const { piece, rows, cols, k } = problem;
    const pieces = k === 'max' ? Math.min(rows, cols) : Number(k);
    if (
      (piece === 'queen' && isClassic(problem)) ||
      Math.max(rows, cols) < Math.min(FEWEST_LINES, 2 * pieces) ||
      !fitsByRows(problem, pieces) ||
      hasNoRoom(problem, pieces)
    )
      return undefined;
    const looks = axesOf([piece]).reduce(
      (sum, { forwards: [reach] }) => sum + (reach === Infinity ? 1 : reach / 4),
      0,
    );
    const seconds = secondsFor({ mapStep: looks * (5000 + 4 * pieces), listItem: 5 * (rows + cols) });
    return localSearch(problem, { version: '2', seconds }, pieces, (random, checkpoint) =>
      searchByRows(problem, pieces, random, checkpoint),
    );
  },
};
