/**
 * The solvers for queens on boards of up to 31 squares a side. docs/internals/queens.md explains the methods.
 *
 * The join counts n queens on n×n, and makes the table for their pages. A count goes through these files:
 *
 *   join-count.ts   adds up the counts of the units
 *   join-units.ts   splits the board into cases (cases.ts), and the column sets of each (column-sets.ts) into units
 *   cut.ts          cuts the board into quarters, and gives the diagonals their bits
 *   join.ts         counts the solutions on one column set, with the lists of quarters.ts and the loops of kernel.ts
 *
 * A page goes through join-indexing.ts, which has the same join count the solutions by prefix. prefix-table.ts keeps those
 * counts, and has lister.ts list the placements below a prefix. On a board too large for that, the walk has lister.ts
 * list them with no count.
 */

import { capacity } from '../../model/capacity.js';
import { type ClassicProblem, isUnmarked } from '../../model/problem.js';
import { symmetriesOf, transposed } from '../../model/symmetry.js';
import { bitCount } from '../../numbers/arithmetic.js';
import type { ClassicSolver } from '../../sets/solver.js';
import { exceeds, LONGEST_JOB_SECONDS } from '../../work/limit.js';
import { memoise } from '../../work/memoise.js';
import { mapWork, type Work } from '../../work/work.js';
import { boardOf, LONGEST_SIDE, type QueenBoard } from './board.js';
import { joinCount } from './join-count.js';
import { joinHeat } from './join-heat.js';
import { joinIndexing } from './join-indexing.js';
import { hasKernel } from './kernel.js';
import { levelSizes } from './levels.js';
import { treeOf } from './tree.js';
import { walkOf } from './walk.js';

/** Lists of half boards fit in memory up to this many rows without a fixed queen. */
const MOST_JOINED_ROWS = 23;
/** Where the table takes longer than this to make, the search below one of its prefixes would be too slow for a page. */
const LONGEST_TABLE_SECONDS = 3600;

/**
 * The number of queens to place. It is `undefined` for a problem that these solvers do not take, for more queens
 * than fit, and for a maximum that only a full search would tell.
 */
const piecesOf = memoise((problem: ClassicProblem): number | undefined => {
  const { piece, rows, cols, k, unique } = problem;
  if (piece !== 'queen' || unique || Math.max(rows, cols) > LONGEST_SIDE) return undefined;
  if (k !== 'max') return k <= Math.min(rows, cols) ? k : undefined;
  const most = capacity('queen', problem);
  if (isUnmarked(problem)) return most;
  // The few paths that `levelSizes` follows are likeliest to reach a placement along the short side, where no row stays empty.
  const board = boardOf(rows > cols ? transposed(problem) : problem);
  return levelSizes(treeOf(board, most)).at(-1) !== 0 ? most : undefined;
});

/** The board of a problem of n queens on n×n squares, where the kernel can run. */
function joinableBoard(problem: ClassicProblem): QueenBoard | undefined {
  const { rows, cols } = problem;
  if (!hasKernel() || rows !== cols || piecesOf(problem) !== rows) return undefined;
  const board = boardOf(problem);
  return rows - bitCount(board.fixedRows) <= MOST_JOINED_ROWS ? board : undefined;
}

/**
 * The engines can beat the join only where many squares are blocked. Elsewhere they are not asked, and the join's own
 * `MOST_JOINED_ROWS` is the limit, though its largest boards take a little longer than other jobs may.
 */
function withPlannerFlags<Result>(work: Work<Result>, { rows, blocked }: ClassicProblem): Work<Result> {
  const hasFewBlocked = blocked.length <= rows;
  return { ...work, beatsEngines: hasFewBlocked, hasOwnTimeLimit: hasFewBlocked };
}

const joinSolver: ClassicSolver = {
  name: 'half-board join',

  count: memoise((problem: ClassicProblem) => {
    const board = joinableBoard(problem);
    if (!board) return undefined;
    const work = joinCount(board, symmetriesOf(problem));
    return work && mapWork(withPlannerFlags(work, problem), (count) => ({ pieces: board.cols, count }));
  }),

  indexing: memoise((problem: ClassicProblem) => {
    const board = joinableBoard(problem);
    const indexing = board && joinIndexing(board, symmetriesOf(problem));
    if (!indexing || exceeds('time', indexing.work.seconds, LONGEST_TABLE_SECONDS)) return undefined;
    return { ...indexing, work: withPlannerFlags(indexing.work, problem) };
  }),

  heatmap: memoise((problem: ClassicProblem) => {
    const board = joinableBoard(problem);
    const work = board && joinHeat(board, symmetriesOf(problem));
    if (!work || exceeds('time', work.seconds, LONGEST_JOB_SECONDS)) return undefined;
    return withPlannerFlags(work, problem);
  }),
};

const walkSolver: ClassicSolver = {
  name: 'queens in order',

  walk: memoise((problem: ClassicProblem) => {
    const pieces = piecesOf(problem);
    return pieces === undefined ? undefined : walkOf(treeOf(boardOf(problem), pieces));
  }),
};

export const queenSolvers: readonly ClassicSolver[] = [joinSolver, walkSolver];
