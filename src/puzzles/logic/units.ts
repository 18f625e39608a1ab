/** The rows, columns and regions that must each hold so many pieces. Hints reason about nothing else. */

import { rangeOf } from '../../model/piece.js';
import { defaultK, type Problem } from '../../model/problem.js';
import { hasSquareQuotas } from '../../model/quotas.js';
import { colOf, rowOf, type Square } from '../../model/square.js';
import { range } from '../../numbers/arithmetic.js';

export interface Unit {
  readonly kind: 'row' | 'col' | 'region';
  readonly index: number;
}

/** The pieces in each unit of a kind; `undefined` where that is not fixed. */
export type Quotas = Readonly<Record<Unit['kind'], number | undefined>>;

/** Besides the stated quotas, n queens have some by implication: a line holds one at most, and there are as many lines as pieces. */
export function quotasOf(problem: Problem): Quotas {
  const { piece, rows, cols, walls, perRow, perCol, perRegion } = problem;
  const pieces = statedPieces(problem);
  const isImplied = (lines: number, down: number, right: number): boolean =>
    pieces === lines &&
    !walls &&
    Math.max(rangeOf(piece, down, right), rangeOf(piece, -down, -right)) === Infinity;
  return {
    row: perRow ?? (isImplied(rows, 0, 1) ? 1 : undefined),
    col: perCol ?? (isImplied(cols, 1, 0) ? 1 : undefined),
    region: perRegion,
  };
}

/** The number of pieces, where `k` or a quota states it. */
export function statedPieces(problem: Problem): number | undefined {
  const k = typeof problem.k === 'number' ? problem.k : defaultK(problem);
  return typeof k === 'number' && (hasSquareQuotas(problem) || k === problem.k) ? k : undefined;
}

export function squaresOfUnits(problem: Problem, units: readonly Unit[]): Square[] {
  return range(problem.rows * problem.cols).filter((square) => {
    const own = {
      row: rowOf(problem, square),
      col: colOf(problem, square),
      region: problem.regions?.[square],
    };
    return units.some(({ kind, index }) => own[kind] === index);
  });
}
