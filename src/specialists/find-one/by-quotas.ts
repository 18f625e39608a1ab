/** One placement of a short-range piece under quotas for rows or columns, as in a Star Battle without regions. */

import { rivalSquares } from '../../model/attack.js';
import { closedPerPiece } from '../../model/capacity.js';
import { hasMovesOf, slides } from '../../model/piece.js';
import type { Placement } from '../../model/placement.js';
import type { Problem } from '../../model/problem.js';
import { groupingsOf, overfillsAQuota, shortfalls } from '../../model/quotas.js';
import { fixedAreCompatible } from '../../model/rules.js';
import { colOf, rowOf, type Square, squareAt } from '../../model/square.js';
import { modulo, range } from '../../numbers/arithmetic.js';
import { type Random, randomBelow, seededRandom } from '../../numbers/random.js';
import { withFixed } from '../../sets/sets.js';
import type { Solution, Solver } from '../../sets/solver.js';
import { secondsFor } from '../../work/costs.js';
import type { Checkpoint, Work } from '../../work/work.js';
import { anything, testOf } from '../gate.js';
import { type AttackCounts, searchLocally } from './local-search.js';
import { construction, localSearch, MOST_PIECES } from './offers.js';

const understands = testOf({
  piece: (piece) => piece !== 'mixed' && !slides(piece),
  k: anything,
  wrap: anything,
  perRow: anything,
  perCol: anything,
});

const MOST_SHIFTS = 200;
/** The local search keeps a counter for each square. On a small board there may well be no placement, and the exact searches are quick. */
const SQUARES = { fewest: 200, most: 2 ** 25 };
const SWAPS = { spare: 50_000, perPiece: 20 };
const UPHILL_SHARE = 0.002;

/** The number of pieces on which the quotas and `k` agree. */
function piecesOf(problem: Problem): number | undefined {
  const { rows, cols, k, perRow, perCol } = problem;
  const totals = [perRow && perRow * rows, perCol && perCol * cols].filter((total) => total !== undefined);
  const [pieces] = totals;
  const agree = totals.every((total) => total === pieces) && (k === pieces || k === 'max' || k === 'any');
  return agree && pieces <= MOST_PIECES && understands(problem) ? pieces : undefined;
}

/**
 * Each row has a run of pieces two columns apart, half the board away from the runs beside it. On a side of more than
 * four times the run, each column starts one of them, so they can all be shifted round to suit the marks. On just four
 * times, the top half has the odd columns. Gives a function that writes the placement down.
 */
export function starPattern(problem: Problem, random: Random): (() => Placement) | undefined {
  const { piece, rows: side, cols, wrap, perRow: stars = 0, perCol, fixed, blocked } = problem;
  if (piecesOf(problem) === undefined) return undefined;
  const isStarBattle = side === cols && !wrap && stars === perCol && hasMovesOf('king', piece);
  if (!isStarBattle || side < 4 * stars) return undefined;
  const half = Math.ceil(side / 2);
  const isTight = side === 4 * stars;
  const startOf = (row: number): number => (row % 2) * half + (isTight ? Number(row < half) : row >> 1);
  const firstShift = isTight ? 0 : randomBelow(side, random);
  for (let tries = 0; tries < (isTight ? 1 : Math.min(side, MOST_SHIFTS)); tries++) {
    const shift = firstShift + tries;
    const isFilled = (square: Square): boolean => {
      const along = modulo(colOf(problem, square) - startOf(rowOf(problem, square)) - shift, side);
      return along % 2 === 0 && along < 2 * stars;
    };
    const squareOf = (row: number, star: number): Square =>
      squareAt(problem, row, (startOf(row) + shift + 2 * star) % side);
    if (fixed.every(isFilled) && !blocked.some(isFilled))
      return () =>
        Array.from(
          new Float64Array(side * stars).map((_, i) => squareOf(Math.floor(i / stars), i % stars)).sort(),
        );
  }
  return undefined;
}

function conflictsBySquare(problem: Problem): AttackCounts {
  const counts = new Int16Array(problem.rows * problem.cols);
  const add = (square: number, pieces: number): void => {
    counts[square] += pieces;
    for (const rival of rivalSquares(problem.piece, problem, square)) counts[rival] += pieces;
  };
  for (const square of problem.blocked) counts[square]++;
  for (const square of problem.fixed) add(square, 1);
  return {
    add: (row, col, pieces) => add(squareAt(problem, row, col), pieces),
    conflictsAt: (row, col) => counts[squareAt(problem, row, col)],
    isFree: (row, col) => counts[squareAt(problem, row, col)] === 0,
  };
}

function canSearch(problem: Problem): boolean {
  const squares = problem.rows * problem.cols;
  return (
    squares >= SQUARES.fewest &&
    squares <= SQUARES.most &&
    !overfillsAQuota(problem) &&
    fixedAreCompatible(problem)
  );
}

/** Each line is listed once for each piece that it lacks, so swaps keep the quotas. `undefined` where nothing is found. */
export function searchByQuotas(
  problem: Problem,
  random: Random,
  checkpoint: Checkpoint,
): Placement | undefined {
  const pieces = piecesOf(problem);
  if (pieces === undefined || !canSearch(problem)) return undefined;
  const wanted = pieces - problem.fixed.length;
  const linesOf = (by: 'row' | 'column', lines: number): number[] => {
    const grouping = groupingsOf(problem).find((each) => each.by === by);
    const lacking = grouping
      ? shortfalls(grouping, problem.fixed)
      : range(lines).fill(Math.ceil((2 * wanted) / lines));
    return lacking.flatMap((count, line) => new Array(count).fill(line));
  };
  const [rows, cols] = [linesOf('row', problem.rows), linesOf('column', problem.cols)];
  const free = { problem, rows, cols, attacks: () => conflictsBySquare(problem) };
  const swaps = SWAPS.spare + SWAPS.perPiece * wanted;
  const added = searchLocally(free, wanted, swaps, random, checkpoint, UPHILL_SHARE);
  return added && withFixed(problem.fixed, added);
}

function workFor(problem: Problem): Work<Solution> | undefined {
  const pieces = piecesOf(problem);
  if (pieces === undefined) return undefined;
  const write = starPattern(problem, seededRandom(1));
  if (write) return construction(problem, pieces, write);
  if (!canSearch(problem)) return undefined;
  const seconds = secondsFor({ listItem: closedPerPiece(problem) * (2000 + 4 * pieces) });
  return localSearch(problem, { version: '1', seconds }, pieces, (random, checkpoint) =>
    searchByQuotas(problem, random, checkpoint),
  );
}

export const byQuotasSolver: Solver = { name: 'rows and columns with quotas', solve: workFor };
