/**
 * One placement of queens among fixed and blocked squares. The question is NP-complete, so two searches take turns
 * with growing budgets: a local one, which is quick where solutions abound, and an exhaustive one, which alone
 * may say that there is none. Both are seeded, so a problem always gets the same answer.
 */

import { TooLargeError } from '../../errors.js';
import { ascending } from '../../model/placement.js';
import type { ClassicProblem } from '../../model/problem.js';
import { fixedAreCompatible } from '../../model/rules.js';
import type { Square } from '../../model/square.js';
import { seededRandom } from '../../numbers/random.js';
import { withFixed } from '../../sets/sets.js';
import type { ClassicSolver, Solution } from '../../sets/solver.js';
import { secondsFor } from '../../work/costs.js';
import { type Checkpoint, singleUnit } from '../../work/work.js';
import { FreeLines } from './free-lines.js';
import { searchLocally } from './local-search.js';
import { matchingBound, queenLines } from './queen-lines.js';
import { QueenSearch } from './queen-search.js';

const MOST_SEARCHED_SQUARES = 2 ** 22;
const SWAPS_PER_FAILURE = 5;

/** Short runs with restarts teach the search which lines cause failures. After them a restart throws real work away, so it is rare. */
function* turns(): Generator<{ failures: number; restarts: boolean }, never> {
  for (let run = 0; run < 20; run++) yield { failures: 100, restarts: true };
  for (let turn = 1; ; turn++) yield { failures: 2000 * 2 ** turn, restarts: turn % 4 === 0 };
}

/** The budget of the first local search. A second gets `LAST_SWAPS` where the board is too large to search in full. */
const firstSwaps = (queens: number): number => 200 * Math.min(queens, 10_000);
const LAST_SWAPS = 5e7;

/** The most queens that fit on the free lines, from `most` down to `fewest`; `null` when not even those do. */
function addQueens(free: FreeLines, fewest: number, most: number, checkpoint: Checkpoint): Square[] | null {
  const random = seededRandom(1);
  const repair = (wanted: number, swaps: number): Square[] | undefined =>
    searchLocally(free, wanted, swaps, random, checkpoint);
  const easy = repair(most, firstSwaps(most));
  if (easy) return easy;

  const squares = free.squares(MOST_SEARCHED_SQUARES, checkpoint);
  if (!squares) {
    const late = repair(most, LAST_SWAPS);
    if (late) return late;
    throw new TooLargeError(
      `A local search found no placement, and one is ruled out only on boards with at most ${MOST_SEARCHED_SQUARES} free squares.`,
    );
  }
  const lines = queenLines(free.problem, squares, checkpoint);
  const decide = (wanted: number): Square[] | null => {
    const search = new QueenSearch(lines, wanted, random);
    for (const schedule = turns(); ; ) {
      const { failures, restarts } = schedule.next().value;
      const cells = search.run(failures, checkpoint);
      if (cells !== undefined) return cells && ascending(cells.map((cell) => squares[cell]));
      if (restarts) search.restart();
      const repaired = repair(wanted, SWAPS_PER_FAILURE * failures * Math.ceil(wanted / 50));
      if (repaired) return repaired;
    }
  };
  for (let wanted = Math.min(most, matchingBound(lines, checkpoint)); wanted >= fewest; wanted--) {
    const added = decide(wanted);
    if (added) return added;
  }
  return null;
}

function solve(problem: ClassicProblem, checkpoint: Checkpoint): Solution {
  const { k, fixed } = problem;
  const free = new FreeLines(problem, checkpoint);
  const room = Math.min(free.rows.length, free.cols.length);
  const [fewest, most] = k === 'max' ? [0, room] : [k - fixed.length, k - fixed.length];
  const added = most <= room ? addQueens(free, fewest, most, checkpoint) : null;
  const placement = added && withFixed(fixed, added);
  return { pieces: k === 'max' ? (placement?.length ?? null) : k, placement };
}

/** Solutions abound until about half of the squares are gone; from there on a search may be long. */
function guessSeconds({ rows, cols, fixed, blocked }: ClassicProblem): number {
  const side = Math.min(rows, cols);
  const isCrowded = blocked.length > (rows * cols) / 2 || fixed.length > side / 3;
  const searching = isCrowded ? Math.min(side ** 3.4, 1.5e5) : 100;
  return secondsFor({ setUp: searching + 0.7 * (rows + cols + fixed.length), mapStep: 2 * blocked.length });
}

export const queensBySearch: ClassicSolver = {
  name: 'queens by search',

  solve(problem) {
    const { piece, k, fixed } = problem;
    if (piece !== 'queen' || (k !== 'max' && k < fixed.length) || !fixedAreCompatible(problem))
      return undefined;
    const label = {
      method: 'repair-and-search',
      version: '1',
      seconds: guessSeconds(problem),
      openEnded: true,
      beatsEngines: true,
    };
    return singleUnit(label, (checkpoint) => solve(problem, checkpoint));
  },
};
