/** Rooks by formula, with inclusion and exclusion over the blocked squares where there are any. */

import { type ClassicProblem, isUnmarked, type Problem } from '../../model/problem.js';
import { range } from '../../numbers/arithmetic.js';
import { trimmed } from '../../numbers/polynomial.js';
import { arithmeticModulo } from '../../numbers/residues.js';
import { walkedSet } from '../../sets/descent.js';
import type { ClassicSolver, Indexing, Solver, Tally } from '../../sets/solver.js';
import { additionSeconds, productSeconds, secondsFor } from '../../work/costs.js';
import { exceeds, workWithinReach } from '../../work/limit.js';
import { memoise } from '../../work/memoise.js';
import type { Checkpoint, Work } from '../../work/work.js';
import { behind, type Gate } from '../gate.js';
import { mayHavePlacements } from './graph.js';
import { planMatchings } from './graph-count.js';
import { knownPieces, MAX_WALK_AREA } from './matching-solvers.js';
import { matchingSet } from './matching-walk.js';
import { distributionFrom, indexingWithinReach, type PolynomialPlan, piecesIfUnmarked } from './offers.js';
import { rookClasses, symmetricRooks } from './rook-classes.js';
import { countAroundHoles, descendAroundHoles, holesOf } from './rooks-around-holes.js';
import {
  freeSize,
  rankUnmarkedRooks,
  rookBits,
  rookCount,
  rookPolynomial,
  walkUnmarkedRooks,
} from './unmarked-rooks.js';

/** Counts are kept to about a million digits, and distributions to about what a reply can carry. */
const MAX_COUNT_BITS = 2 ** 22;
const MAX_DISTRIBUTION_BITS = 2 ** 27;

/** More holes would take too long even to plan for. */
const MAX_HOLES = 10_000;

function hasTooManyDigits(bits: number, mostBits: number): boolean {
  return exceeds('digits', bits * Math.log10(2), mostBits * Math.log10(2));
}

type RookProblem = ClassicProblem & Pick<Problem, 'symmetry'>;

interface RookBoard {
  /** How many rooks are added to the fixed ones: at most as many as would fit if no square were blocked. */
  readonly added: number;
  /** About the size of the count. */
  readonly bits: number;
  /** The time of `rookCount`. */
  readonly seconds: number;
  /** The rook polynomial of the holes: the blocked squares that no fixed rook attacks. */
  readonly onHoles: PolynomialPlan;
  /** The time of one `countAroundHoles`. */
  readonly sumSeconds: number;
}

const rookBoardOf = memoise((problem: ClassicProblem): RookBoard | undefined => {
  const { piece, rows, cols, fixed, blocked, unique } = problem;
  if (piece !== 'rook' || blocked.length > MAX_HOLES || (unique && !isUnmarked(problem))) return undefined;
  if (!mayHavePlacements(problem)) return undefined;
  const added = Math.min(piecesIfUnmarked(problem), rows, cols) - fixed.length;
  const bits = rookBits(problem, added);
  const holes = blocked.length > 0 ? holesOf(problem) : [];
  const perTerm = 3 * additionSeconds(bits) + productSeconds(Math.min(bits, 2 * holes.length));
  return {
    added,
    bits,
    seconds: secondsFor({ bigStep: 2.5 * added, bigStepBit: 100 * bits ** 1.2 }),
    onHoles: planMatchings(holes, false, added),
    sumSeconds: Math.min(holes.length, added) * perTerm,
  };
});

function methodOf({ unique, blocked }: ClassicProblem): string {
  return blocked.length > 0 ? 'inclusion-exclusion' : `${unique ? 'burnside+' : ''}rook-formula`;
}

/** The tables of factorials, and so many counts on an unmarked board. Each small prime of the modulus adds a power to those. */
function residueSeconds(problem: ClassicProblem, board: RookBoard, counts: number, modulus: bigint): number {
  const { rows, cols, blocked, unique } = problem;
  const terms = counts * (unique ? 3 : 1 + Math.min(blocked.length, board.added));
  const primes = [2n, 3n, 5n, 7n].filter((prime) => modulus % prime === 0n).length;
  return secondsFor({ bigStep: 6 * Math.max(rows, cols) + terms * (20 + 50 * primes) });
}

/** Gives the count for each number of rooks beside the fixed ones. `open` is that count with nothing blocked, where it is known. */
function rookCounter(
  problem: RookProblem,
  board: RookBoard,
  modulus: bigint | undefined,
  checkpoint: Checkpoint,
): (added: number, open?: bigint) => bigint {
  const size = freeSize(problem);
  const arithmetic = arithmeticModulo(modulus, Math.max(problem.rows, problem.cols), checkpoint);
  const onHoles = board.onHoles.run(checkpoint).map(arithmetic.reduce);
  return (added, open) => {
    checkpoint();
    if (problem.symmetry) return symmetricRooks(size, added, problem.symmetry[0], checkpoint, arithmetic);
    if (problem.unique) return rookClasses(size, added, checkpoint, arithmetic);
    return countAroundHoles(size, onHoles, added, open ?? rookCount(size, added, arithmetic), arithmetic);
  };
}

function countRooks(problem: RookProblem, modulus?: bigint): Work<Tally> | undefined {
  const { k, fixed, blocked, unique, symmetry } = problem;
  const board = rookBoardOf(problem);
  if (!board || (!modulus && hasTooManyDigits(board.bits / (symmetry ? 2 : 1), MAX_COUNT_BITS)))
    return undefined;
  // Among holes a residue cannot show that rooks do not fit, so their number must be known beforehand.
  const mustBeKnown = modulus !== undefined && blocked.length > 0;
  const most = mustBeKnown ? knownPieces(problem) : piecesIfUnmarked(problem);
  if (most === undefined) return undefined;
  const seconds = modulus
    ? residueSeconds(problem, board, 1, modulus)
    : (unique ? 4 : 1) * board.seconds + board.sumSeconds;
  return workWithinReach(methodOf(problem), board.onHoles.seconds + seconds, (checkpoint) => {
    const countOf = rookCounter(problem, board, modulus, checkpoint);
    for (let pieces = most; ; pieces--) {
      const count = countOf(pieces - fixed.length);
      if (count > 0n || k !== 'max' || mustBeKnown) return { pieces, count };
    }
  });
}

function indexAroundHoles(problem: ClassicProblem): Indexing<Tally> | undefined {
  const { rows, cols, blocked } = problem;
  const board = rows * cols <= MAX_WALK_AREA ? rookBoardOf(problem) : undefined;
  if (!board) return undefined;
  const recounts = 1 + Math.min(blocked.length, cols) / 8;
  // Ever fewer holes lie below the row, so on average their polynomial takes a third of its first time or less.
  const perRow =
    recounts * (board.onHoles.seconds / 3 + board.sumSeconds) +
    (board.seconds + cols * additionSeconds(board.bits)) / 2;
  return indexingWithinReach(countRooks(problem), rows * perRow, (tally, checkpoint) =>
    matchingSet(problem, tally, descendAroundHoles, checkpoint),
  );
}

/** The board, where its placements can be written down with no search. */
function boardWithoutHoles(problem: ClassicProblem): RookBoard | undefined {
  return problem.blocked.length > 0 || problem.unique ? undefined : rookBoardOf(problem);
}

const ONE_SYMMETRY: Gate = {
  piece: (piece) => piece === 'rook',
  fixed: (fixed) => fixed.length === 0,
  blocked: (blocked) => blocked.length === 0,
  unique: (unique) => !unique,
  symmetry: (names) => names?.length === 1,
};

/** Exact where there is no modulus. */
export const symmetricRooksModulo = (modulus?: bigint): Solver =>
  behind(ONE_SYMMETRY, {
    name: 'symmetric rooks',
    count: (problem) => countRooks(problem as RookProblem, modulus),
  });

export const rookFormulasModulo = (modulus: bigint): ClassicSolver => ({
  name: 'rook formulas',
  count: (problem) => countRooks(problem, modulus),
  distribution(problem) {
    const board = rookBoardOf(problem);
    const most = board && knownPieces(problem);
    if (!board || most === undefined) return undefined;
    const sizes = most - problem.fixed.length + 1;
    const seconds = board.onHoles.seconds + residueSeconds(problem, board, sizes, modulus);
    return workWithinReach(methodOf(problem), seconds, (checkpoint) => {
      const countOf = rookCounter(problem, board, modulus, checkpoint);
      return distributionFrom(
        problem,
        range(sizes).map((added) => countOf(added)),
      );
    });
  },
});

export const rookFormulas: ClassicSolver = {
  name: 'rook formulas',
  count: (problem) => countRooks(problem),

  distribution(problem) {
    const board = rookBoardOf(problem);
    if (!board || hasTooManyDigits(board.added * board.bits, MAX_DISTRIBUTION_BITS)) return undefined;
    const each = problem.unique
      ? 2 * board.seconds + board.added * additionSeconds(board.bits / 4)
      : 3 * additionSeconds(board.bits) + board.sumSeconds / 2;
    return workWithinReach(methodOf(problem), board.onHoles.seconds + board.added * each, (checkpoint) => {
      const countOf = rookCounter(problem, board, undefined, checkpoint);
      const counts = rookPolynomial(freeSize(problem)).map((open, added) => countOf(added, open));
      return distributionFrom(problem, trimmed(counts));
    });
  },

  indexing(problem) {
    const board = boardWithoutHoles(problem);
    if (!board) return problem.blocked.length > 0 ? indexAroundHoles(problem) : undefined;
    const pieces = piecesIfUnmarked(problem);
    const perItem = problem.rows * 20 * additionSeconds(board.bits) + secondsFor({ listItem: problem.cols });
    return indexingWithinReach(countRooks(problem), perItem, (tally, checkpoint) =>
      walkedSet(tally, rankUnmarkedRooks(problem, pieces, tally.count, checkpoint), (last) =>
        walkUnmarkedRooks(problem, pieces, last),
      ),
    );
  },

  walk(problem) {
    const board = boardWithoutHoles(problem);
    if (!board) return undefined;
    const pieces = piecesIfUnmarked(problem);
    return {
      pieces,
      secondsPerItem: secondsFor({ listItem: 7, typedStep: 4 * board.added + problem.cols }),
      after: (last) => walkUnmarkedRooks(problem, pieces, last),
    };
  },

  solve(problem) {
    if (!boardWithoutHoles(problem)) return undefined;
    const pieces = piecesIfUnmarked(problem);
    return workWithinReach('first-free-lines', secondsFor({ mapStep: problem.rows + problem.cols }), () => {
      const [placement = null] = walkUnmarkedRooks(problem, pieces, null);
      return { pieces, placement };
    });
  },
};
