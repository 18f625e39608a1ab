/** Tests of a placement against single rules: no two pieces conflict, no piece can be added, every square is dominated. */

import { TooLargeError } from '../errors.js';
import { memoise } from '../work/memoise.js';
import { noCheckpoint } from '../work/work.js';
import { attackedSquares, rivalSquares } from './attack.js';
import { closedPerPiece } from './capacity.js';
import { isNonAttacking } from './conflicts.js';
import type { Placement } from './placement.js';
import type { Problem } from './problem.js';
import type { Square } from './square.js';

/** Whether no two of the choices conflict. With `dominate`, only two on one square do. */
export function areCompatible(problem: Problem, placement: Placement): boolean {
  return problem.dominate
    ? placement.every((square, i) => square !== placement[i - 1])
    : isNonAttacking(problem, placement);
}

export const fixedAreCompatible = memoise((problem: Problem) => areCompatible(problem, problem.fixed));

const MAX_COVERED_SQUARES = 25_000_000;
const MAX_ATTACKS = 100_000_000;

function assertCoverable({ rows, cols }: Problem, rule: string): void {
  if (rows * cols > MAX_COVERED_SQUARES)
    throw new TooLargeError(
      `The limit for a ${rule} placement is a board of ${MAX_COVERED_SQUARES} squares.`,
    );
}

/** For one kind of piece: a 1 on each square where none can stand beside those of the placement. */
export function closedFlags(problem: Problem, placement: Placement, checkpoint = noCheckpoint): Uint8Array {
  const { piece, rows, cols, blocked, walls = [], dominate } = problem;
  const isClosed = new Uint8Array(rows * cols);
  for (const squares of [placement, blocked, walls]) for (const square of squares) isClosed[square] = 1;
  for (const square of dominate ? [] : placement) {
    checkpoint();
    for (const rival of rivalSquares(piece, problem, square)) isClosed[rival] = 1;
  }
  return isClosed;
}

/** The first `most` of the squares that `dominate` wants attacked, and the placement does not attack. */
export function undominatedSquares(problem: Problem, placement: Placement, most = Infinity): Square[] {
  assertCoverable(problem, 'dominating');
  const isDone = new Uint8Array(problem.rows * problem.cols);
  if (placement.length * closedPerPiece(problem) > MAX_ATTACKS)
    throw new TooLargeError(`The limit for a dominating placement is ${MAX_ATTACKS} attacks on squares.`);
  for (const wall of problem.walls ?? []) isDone[wall] = 1;
  for (const square of placement) {
    if (problem.dominate !== 'total') isDone[square] = 1;
    for (const attacked of attackedSquares(problem.piece, problem, square)) isDone[attacked] = 1;
  }
  const squares: Square[] = [];
  for (let at = isDone.indexOf(0); at >= 0 && squares.length < most; at = isDone.indexOf(0, at + 1))
    squares.push(at);
  return squares;
}

/** The first square on which one more piece could stand. Not for an army. */
export function firstVacancy(problem: Problem, placement: Placement): Square | undefined {
  assertCoverable(problem, 'maximal');
  const vacancy = closedFlags(problem, placement).indexOf(0);
  return vacancy < 0 ? undefined : vacancy;
}
