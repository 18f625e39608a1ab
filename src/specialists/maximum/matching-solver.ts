/**
 * Pieces for which a maximum matching tells how many fit, among any marks.
 *
 * A piece with two lines, as a rook or a bishop, is an edge between two segments of line, so a placement is a
 * matching. A leaper that always changes colour makes a bipartite graph of the squares, to which König's theorem
 * applies. Both get one placement here, and the leapers also get a walk.
 */

import { backtrack } from '../../engines/backtracking.js';
import {
  type BipartiteGraph,
  type Graph,
  matesIn,
  maximumMatching,
  numbered,
} from '../../engines/matching.js';
import { rivalSquares } from '../../model/attack.js';
import { axesOf, segmentNumbers } from '../../model/lines.js';
import { twoWayLeapsOf } from '../../model/piece.js';
import type { Problem } from '../../model/problem.js';
import { fixedAreCompatible } from '../../model/rules.js';
import { colOf, rowOf, type Square } from '../../model/square.js';
import { gcd } from '../../numbers/arithmetic.js';
import { withFixed, withoutFixed } from '../../sets/sets.js';
import type { Solver, Walk } from '../../sets/solver.js';
import { secondsFor } from '../../work/costs.js';
import { exceeds } from '../../work/limit.js';
import { type Checkpoint, noCheckpoint, singleUnit } from '../../work/work.js';
import { allFreeSquares } from '../free-squares.js';
import { behind, isClassic, ONE_KIND } from '../gate.js';
import { lineGraph } from '../rooks-bishops/graph.js';
import { independentSets, ShrinkingGraph } from './shrinking-graph.js';

type Colouring = (square: Square) => number;

/** A way to find the most pieces that fit on the free squares. */
interface Method {
  readonly mostSquares: number;
  readonly secondsEach: number;
  most(free: Float64Array, checkpoint: Checkpoint): Square[];
}

function byLines(problem: Problem): Method | undefined {
  const axes = axesOf([problem.piece]);
  if (axes.length !== 2 || axes.some(({ forwards }) => forwards[0] < Infinity)) return undefined;
  const linesOf = (free: Float64Array, checkpoint: Checkpoint): Graph => {
    if (isClassic(problem)) return lineGraph(problem, free, checkpoint);
    const [left, right] = axes.map((axis) => {
      checkpoint();
      return free.map(segmentNumbers(problem, axis));
    });
    return numbered(left, right);
  };
  return {
    mostSquares: isClassic(problem) ? 2 ** 24 : 2 ** 22,
    secondsEach: secondsFor({ mapStep: isClassic(problem) ? 1.5 : 15 }),
    most: (free, checkpoint) =>
      Array.from(maximumMatching(linesOf(free, checkpoint), checkpoint).edges, (edge) => free[edge]),
  };
}

/**
 * Two colours, in chequers or stripes, such that every leap changes colour. It is read off the moves, with no look at
 * the squares, so that a board of any size can be planned.
 */
function colouringOf(problem: Problem): Colouring | undefined {
  const { piece, rows, cols, wrap } = problem;
  const leaps = twoWayLeapsOf(piece);
  const unit = leaps.reduce(
    (divisor, { down, right }) => gcd(gcd(divisor, Math.abs(down)), Math.abs(right)),
    0,
  );
  const closes = (length: number): boolean => length % (2 * unit) === 0;
  const across = [1, 0].find(
    (weight) =>
      leaps.every(({ down, right, range }) => range === 1 && (down + weight * right) % (2 * unit) !== 0) &&
      (wrap !== 'torus' || closes(rows)) &&
      (!wrap || weight === 0 || closes(cols)),
  );
  if (across === undefined) return undefined;
  return (square) =>
    (Math.floor(rowOf(problem, square) / unit) + across * Math.floor(colOf(problem, square) / unit)) % 2;
}

/** Of the free squares, under their own numbers. */
function graphOf(problem: Problem, free: Float64Array, colourOf: Colouring): BipartiteGraph {
  const { piece, rows, cols } = problem;
  const isFree = new Uint8Array(rows * cols);
  for (const square of free) isFree[square] = 1;
  return {
    size: rows * cols,
    degree: degreeOf(problem),
    lefts: free.filter((square) => colourOf(square) === 0),
    rivalsOf: (square) => rivalSquares(piece, problem, square).filter((rival) => isFree[rival]),
  };
}

function degreeOf({ piece }: Problem): number {
  return twoWayLeapsOf(piece).length;
}

function byColours(problem: Problem): Method | undefined {
  const { rows, cols } = problem;
  const colourOf = colouringOf(problem);
  if (!colourOf) return undefined;
  const degree = degreeOf(problem);
  const most = (free: Float64Array, checkpoint: Checkpoint): Square[] => {
    const { isLeftOut } = matesIn(graphOf(problem, free, colourOf), checkpoint);
    return Array.from(free.filter((square) => !isLeftOut[square]));
  };
  // Augmenting paths, and so the phases, grow with the side.
  const side = Math.min(rows, cols, Math.sqrt(rows * cols - problem.blocked.length));
  return {
    most,
    mostSquares: 2 ** 25 / degree,
    secondsEach: degree * secondsFor({ mapStep: 1.25, typedStep: 0.6 * side }),
  };
}

/** A walk keeps nothing between pages, so each page builds its graph again. These bound that work. */
const MOST_WALKED_CONFLICTS = 2 ** 23;
const LONGEST_START_SECONDS = 60;

/** On a nearly full board that is at most four wide, each square may need an alternating path as far as the next hole. */
function secondsAlongStrip({ rows, cols, k, fixed, blocked }: Problem): number {
  const width = Math.min(rows, cols);
  if (width < 2 || width > 4 || (k !== 'max' && Number(k) < 0.475 * rows * cols)) return 0;
  const stretch = Math.max(rows, cols) / Math.max((blocked.length + fixed.length) / 4, 1);
  return secondsFor({ typedStep: 4 * rows * cols * stretch });
}

function walkByColours(problem: Problem): Walk | undefined {
  const { rows, cols, k, fixed, blocked, walls = [], unique, maximal } = problem;
  const colourOf = unique || (maximal && k !== 'max') ? undefined : colouringOf(problem);
  if (!colourOf || !fixedAreCompatible(problem)) return undefined;
  const squares = rows * cols;
  // Holes leave squares of both colours unmatched, and then a search may have to cross the whole board.
  const searched = Math.min(squares, 10 * (blocked.length + walls.length + 9 * fixed.length));
  const start = squares * secondsFor({ setUp: 2, typedStep: searched / 4 });
  if (
    exceeds('squares', squares, MOST_WALKED_CONFLICTS / degreeOf(problem)) ||
    exceeds('time', start, LONGEST_START_SECONDS)
  )
    return undefined;
  let most: number | undefined;
  const newGraph = (checkpoint: Checkpoint): ShrinkingGraph => {
    const free = allFreeSquares(problem, checkpoint);
    const graph = new ShrinkingGraph(graphOf(problem, free, colourOf), free, checkpoint);
    most = graph.most;
    return graph;
  };
  return {
    // The maximum takes a matching, which is too slow for planning, so it is found only when it is read.
    get pieces() {
      return k === 'max' ? fixed.length + (most ?? newGraph(noCheckpoint).most) : Number(k);
    },
    secondsPerItem: secondsFor({ setUp: 20 }) + (start + secondsAlongStrip(problem)) / 20,
    *after(last, checkpoint) {
      const graph = newGraph(checkpoint);
      const wanted = k === 'max' ? graph.most : Number(k) - fixed.length;
      const partial = independentSets(graph, wanted);
      yield* backtrack(partial, last && withoutFixed(fixed, last), (added) => withFixed(fixed, added));
    },
  };
}

export const matchingSolver: Solver = behind(ONE_KIND, {
  name: 'maximum-matching',
  walk: walkByColours,

  solve(problem: Problem) {
    const { rows, cols, k, fixed, blocked, maximal } = problem;
    // A maximum placement is maximal, but a part of it is not.
    const method = maximal && k !== 'max' ? undefined : (byLines(problem) ?? byColours(problem));
    if (!method || exceeds('squares', rows * cols, method.mostSquares) || !fixedAreCompatible(problem))
      return undefined;
    const seconds =
      secondsFor({ typedStep: 8 * rows * cols }) + (rows * cols - blocked.length) * method.secondsEach;
    return singleUnit({ method: 'maximum-matching', version: '1', seconds }, (checkpoint) => {
      const added = method.most(allFreeSquares(problem, checkpoint), checkpoint);
      const pieces = k === 'max' ? fixed.length + added.length : Number(k);
      const fits = pieces >= fixed.length && pieces <= fixed.length + added.length;
      return { pieces, placement: fits ? withFixed(fixed, added.slice(0, pieces - fixed.length)) : null };
    });
  },
});
