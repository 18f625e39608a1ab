/** Rooks or bishops on any board, as the matchings of the graph of its free squares. */

import { maximumMatching } from '../../engines/matching.js';
import { type ClassicProblem, isUnmarked } from '../../model/problem.js';
import { colOf, rowOf } from '../../model/square.js';
import { addTo, productOf, productTerm } from '../../numbers/polynomial.js';
import type { Choose } from '../../sets/descent.js';
import type { ClassicSolver, Tally } from '../../sets/solver.js';
import { productSeconds, secondsFor } from '../../work/costs.js';
import { exceeds, UNIT_MEMORY_BYTES, workWithinReach } from '../../work/limit.js';
import { memoise } from '../../work/memoise.js';
import { type Checkpoint, noCheckpoint, type Work } from '../../work/work.js';
import { allFreeSquares, fewFreeSquares } from '../free-squares.js';
import { lineGraph, mayHavePlacements } from './graph.js';
import { type Crossing, planMatchings } from './graph-count.js';
import { matchingSet, walkMatchings } from './matching-walk.js';
import {
  distributionFrom,
  indexingWithinReach,
  OUT_OF_REACH,
  type PolynomialPlan,
  piecesIfUnmarked,
} from './offers.js';
import { subsetSeconds } from './subset-count.js';
import { planTwins, STATE_BYTES } from './twin-count.js';
import { freeSize } from './unmarked-rooks.js';

export const MAX_WALK_AREA = 2 ** 20;

/** With nearly the most bishops, a walk must rule out almost every square, each by a search for an augmenting path. */
const MAX_BISHOP_WALK_AREA = 40_000;

/** Splitting a graph into parts has no checkpoint, so it must stay short. */
const MAX_COUNT_AREA = 2 ** 16;
const MAX_TWIN_AREA = 2 ** 20;
/** The most by which the sides of a board of bishops may differ for the count by twins. Each line more doubles its states. */
const MOST_UNEVEN = 30;

/** Planning must be quick, so it sizes up a count on at most this many free squares, and finds a maximum on at most this area. */
const PLANNED_SQUARES = 700;
const PLANNED_MAXIMUM_AREA = 2 ** 16;

function applies(problem: ClassicProblem): boolean {
  return (
    (problem.piece === 'rook' || problem.piece === 'bishop') && !problem.unique && mayHavePlacements(problem)
  );
}

function mostAdded({ k, fixed }: ClassicProblem): number {
  return k === 'max' ? Infinity : k - fixed.length;
}

/** The number of free squares; only a bound where they are many. */
function freeCount(problem: ClassicProblem): number {
  return fewFreeSquares(problem)?.length ?? problem.rows * problem.cols - problem.blocked.length;
}

const mostPieces = memoise((problem: ClassicProblem) => {
  const graph = lineGraph(problem, allFreeSquares(problem, noCheckpoint), noCheckpoint);
  return problem.fixed.length + maximumMatching(graph, noCheckpoint).edges.length;
});

/** The number of pieces in each placement; `undefined` where that is a maximum too slow to find while planning. */
export function knownPieces(problem: ClassicProblem): number | undefined {
  if (problem.k !== 'max' || isUnmarked(problem)) return piecesIfUnmarked(problem);
  // By Hall's theorem, as many rooks fit as on the unmarked board while the holes are fewer than the squares of its longest line.
  const { rows, cols } = freeSize(problem);
  if (problem.piece === 'rook' && problem.blocked.length < Math.max(rows, cols))
    return piecesIfUnmarked(problem);
  return problem.rows * problem.cols <= PLANNED_MAXIMUM_AREA ? mostPieces(problem) : undefined;
}

function crossingsOf(problem: ClassicProblem, squares: Float64Array): Crossing[] {
  const { left, right } = lineGraph(problem, squares, noCheckpoint);
  return Array.from(left, (line, edge) => [line, right[edge]]);
}

/** The time to count on a board with too many free squares to look at, from its shape alone. */
function secondsByShape(problem: ClassicProblem, onlyMaximum: boolean): number {
  const { piece, rows, cols } = problem;
  if (piece === 'rook') {
    const [rights, lefts] = [rows, cols].map((side) => side - problem.fixed.length).sort((a, b) => a - b);
    return subsetSeconds({ lefts, rights, edges: freeCount(problem) });
  }
  // On each colour, a diagonal meets a window of antidiagonals no wider than the board's short side.
  const [width, lines] = [Math.min(rows, cols), (rows + cols) / 2];
  const states = 2 ** (width - 1) * (onlyMaximum && isUnmarked(problem) ? 1 / Math.sqrt(width) : lines / 2);
  if (exceeds('memory', states * STATE_BYTES, UNIT_MEMORY_BYTES / 2)) return Infinity;
  const steps = states * ((rows * cols) / 2 + 2 * lines);
  return steps * secondsFor({ mapStep: 0.5, bigStepBit: lines * Math.log2(width + 1) });
}

/** The count by twins, for each colour of bishops apart. It is planned in typed arrays, so large boards can afford it. */
function planColoursByTwins(problem: ClassicProblem, most: number): PolynomialPlan {
  const squares = allFreeSquares(problem, noCheckpoint);
  const colourOf = (square: number): number =>
    problem.piece === 'bishop' ? (rowOf(problem, square) + colOf(problem, square)) % 2 : 0;
  const plans = [0, 1]
    .map((colour) => squares.filter((square) => colourOf(square) === colour))
    .map((own) => planTwins(lineGraph(problem, own, noCheckpoint), most));
  const pieces = Math.min(most, Math.max(problem.rows, problem.cols));
  const product =
    problem.piece === 'bishop' ? pieces ** 2 * productSeconds(pieces * Math.log2(squares.length)) : 0;
  return {
    seconds: plans[0].seconds + plans[1].seconds + product,
    run: (checkpoint) =>
      productOf(
        plans.map(({ run }) => run(checkpoint)),
        checkpoint,
        most,
      ),
  };
}

/** Whether to try the count by twins on a large board: it may be nearly a Ferrers board, and no formula covers it. */
function mayHaveTwins({ piece, rows, cols, blocked }: ClassicProblem): boolean {
  if (piece === 'rook') return 50 * blocked.length > rows * cols;
  return Math.abs(rows - cols) <= MOST_UNEVEN && (rows !== cols || blocked.length > 0);
}

/** The polynomial is right up to `most` pieces besides the fixed ones. */
function planFreeSquares(problem: ClassicProblem, onlyMaximum: boolean, most = Infinity): PolynomialPlan {
  if (!applies(problem)) return OUT_OF_REACH;
  const planExactly = (): PolynomialPlan =>
    planMatchings(crossingsOf(problem, allFreeSquares(problem, noCheckpoint)), onlyMaximum, most);
  if (freeCount(problem) <= PLANNED_SQUARES) return planExactly();
  const area = problem.rows * problem.cols;
  const isSmall = area <= MAX_COUNT_AREA;
  const byShape = isSmall ? secondsByShape(problem, onlyMaximum) + secondsFor({ setUp: 2 * area }) : Infinity;
  if (mayHaveTwins(problem) && !exceeds('squares', area, MAX_TWIN_AREA)) {
    const byTwins = planColoursByTwins(problem, most);
    if (byTwins.seconds < byShape) return byTwins;
  }
  return { seconds: byShape, run: (checkpoint) => planExactly().run(checkpoint) };
}

/**
 * Keeps the rook polynomial of the squares still free, for each colour of bishops apart. Only the placements that
 * take a candidate square are counted afresh: those that leave it are the difference.
 */
function descend(problem: ClassicProblem, wanted: number, choose: Choose, checkpoint: Checkpoint): void {
  const squares = allFreeSquares(problem, checkpoint);
  const crossings = crossingsOf(problem, squares);
  const colourOf = (edge: number): number => (problem.piece === 'bishop' ? crossings[edge][0] % 2 : 0);
  // Where the problem is a maximum, each colour is full, so only leading coefficients are ever read.
  const count = (edges: readonly number[]): bigint[] => {
    const left = edges.map((edge) => crossings[edge]);
    return [...planMatchings(left, problem.k === 'max', mostAdded(problem)).run(checkpoint)];
  };
  const free = [0, 1].map((colour) => [...squares.keys()].filter((edge) => colourOf(edge) === colour));
  const counts = free.map(count);
  for (let edge = 0, missing = wanted; missing > 0; edge++) {
    const colour = colourOf(edge);
    if (free[colour][0] !== edge) continue;
    free[colour].shift();
    const [left, right] = crossings[edge];
    const rest = free[colour].filter(
      (other) => crossings[other][0] !== left && crossings[other][1] !== right,
    );
    const taking = count(rest);
    if (choose(squares[edge], productTerm(taking, counts[1 - colour], missing - 1))) {
      [free[colour], counts[colour]] = [rest, taking];
      missing--;
    } else {
      addTo(counts[colour], taking, -1n, 1);
    }
  }
}

function countMatchings(problem: ClassicProblem): Work<Tally> | undefined {
  const { k, fixed } = problem;
  const plan = planFreeSquares(problem, k === 'max', mostAdded(problem));
  return workWithinReach('rook-polynomial', plan.seconds, (checkpoint) => {
    const counts = plan.run(checkpoint);
    const pieces = k === 'max' ? fixed.length + counts.length - 1 : k;
    return { pieces, count: counts[pieces - fixed.length] ?? 0n };
  });
}

/** The time of a descent's slowest count. It leaves ever fewer rows, and bishops are hardest on half as many rows as columns. */
function secondsHalfway(problem: ClassicProblem): number {
  const rows = Math.min(problem.rows, problem.cols >> 1);
  if (problem.piece !== 'bishop' || freeCount(problem) < rows * problem.cols || rows === 0) return 0;
  return secondsByShape({ ...problem, rows, fixed: [], blocked: [] }, problem.k === 'max') * (rows / 4);
}

function walkSeconds({ piece, rows, cols }: ClassicProblem, pieces: number, isTight: boolean): number {
  const area = rows * cols;
  const proofs = isTight ? (area * Math.min(rows, cols) ** 2) / 60 : 0;
  // On a wide board one step may lift a row of bishops, and each repair looks at every line.
  const repairs = piece === 'bishop' ? Math.min(pieces, cols) ** 2 : 0;
  return secondsFor({ setUp: 2, typedStep: 7 * area + proofs + repairs });
}

export const lineMatchings: ClassicSolver = {
  name: 'line matchings',

  count: countMatchings,

  distribution(problem) {
    const plan = planFreeSquares(problem, false);
    return workWithinReach('rook-polynomial', plan.seconds, (checkpoint) =>
      distributionFrom(problem, plan.run(checkpoint)),
    );
  },

  indexing(problem) {
    const work = countMatchings(problem);
    if (!work) return undefined;
    const free = freeCount(problem);
    // Each candidate square costs a count. The wider the board, the sooner the pieces make those cheap.
    const share = 4 / Math.max(Math.min(problem.rows, problem.cols) ** 2, 16);
    // Along an oblong board of bishops, such a count has one colour and on average half the length.
    const recount = work.seconds / (problem.piece === 'bishop' && problem.rows !== problem.cols ? 3.5 : 1);
    const secondsPerItem =
      free * Math.max(recount, secondsHalfway(problem)) * share +
      secondsFor({ setUp: 10 * free, mapStep: 1.7 * free ** 2, listItem: problem.rows + problem.cols });
    return indexingWithinReach(work, secondsPerItem, (tally, checkpoint) =>
      matchingSet(problem, tally, descend, checkpoint),
    );
  },

  walk(problem) {
    const area = problem.rows * problem.cols;
    const isTight = problem.piece === 'bishop' && piecesIfUnmarked(problem) > problem.cols;
    if (!applies(problem) || area > (isTight ? MAX_BISHOP_WALK_AREA : MAX_WALK_AREA)) return undefined;
    const pieces = knownPieces(problem);
    if (pieces === undefined) return undefined;
    return {
      pieces,
      secondsPerItem: walkSeconds(problem, pieces, isTight),
      after: (last, checkpoint) => walkMatchings(problem, pieces, last, checkpoint),
    };
  },
};
