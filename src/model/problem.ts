import { memoise } from '../work/memoise.js';
import { type ClassicPiece, movesAsRook } from './piece.js';
import { ascending, type PieceKinds, type Placement } from './placement.js';
import type { Board, Size, Square } from './square.js';

export const MAX_SIDE = 1_000_000;
/** Fixed squares, blocked squares and walls together: all of a 1000×1000 board. */
export const MAX_MARKS = 1_000_000;
export const MAX_KINDS = 8;

/** In `regions`, for a square that is in none. Such a square is always blocked. */
export const NO_REGION = -1;

export const SYMMETRY_NAMES = [
  'half-turn',
  'quarter-turn',
  'mirror',
  'flip',
  'diagonal',
  'antidiagonal',
] as const;

export type SymmetryName = (typeof SYMMETRY_NAMES)[number];

/** How many pieces a placement has: a number, the most or the fewest that the rules allow, or any number. */
export type PieceCount = number | 'max' | 'min' | 'any';

/**
 * Plain data, so that it crosses threads and machines as it is. Its JSON is hashed into cursors, job ids and
 * saved answers, so an optional field is absent while it has its default.
 */
export interface Problem extends Board, PieceKinds {
  /** With an army, its size. With sides, the pieces of one colour. */
  readonly k: PieceCount;
  /** Without repeats, and on no wall or blocked square. The pieces may attack each other. */
  readonly fixed: Placement;
  /** Ascending, without repeats. Attacks pass through these squares. */
  readonly blocked: readonly Square[];
  /** Only the first placement of each class. */
  readonly unique: boolean;
  /** Only placements to which no piece can be added. Always set with `k: 'min'`, unless `dominate` is. */
  readonly maximal?: true;
  /** Pieces may attack each other, and every square but a wall is filled or attacked; with `total`, attacked. */
  readonly dominate?: true | 'total';
  /** The region of each square, numbered from 0 in the order of their first squares, or `NO_REGION`. */
  readonly regions?: readonly number[];
  readonly perRow?: number;
  readonly perCol?: number;
  /** Set wherever `regions` is. */
  readonly perRegion?: number;
  /**
   * Only placements that these map onto themselves. Each maps the problem onto itself too, and they are in the order of
   * `SYMMETRY_NAMES`.
   */
  readonly symmetry?: readonly SymmetryName[];
}

/** One of the five classic pieces on a flat board: all that most specialists understand. */
export interface ClassicProblem extends Size {
  readonly piece: ClassicPiece;
  readonly k: number | 'max';
  readonly fixed: readonly Square[];
  readonly blocked: readonly Square[];
  readonly unique: boolean;
}

export function regionCount({ regions }: Pick<Problem, 'regions'>): number {
  return regions?.reduce((count, region) => Math.max(count, region + 1), 0) ?? 0;
}

/** The `k` of a problem that states none. docs/api.md has the same rules. */
export function defaultK(problem: Omit<Problem, 'k'>): PieceCount {
  const { piece, army, rows, cols, walls, maximal, perRow, perCol, perRegion } = problem;
  if (army) return army.reduce((sum, { count }) => sum + count, 0);
  if (problem.dominate) return 'min';
  if (problem.sides) return 'max';
  if (perRow !== undefined) return perRow * rows;
  if (perCol !== undefined) return perCol * cols;
  if (perRegion !== undefined) return perRegion * regionCount(problem);
  if (maximal) return 'any';
  return !walls && movesAsRook(piece) ? Math.min(rows, cols) : 'max';
}

/**
 * Fills in the defaults, and gives equal problems equal fields in an equal order.
 * An army must already be as `PieceKinds` describes it, since the numbers in `fixed` depend on it.
 */
export function makeProblem(given: Size & Partial<Problem>): Problem {
  const { rows, cols, army, walls = [], wrap, regions, perRow, perCol, perRegion = 1 } = given;
  const piece = army ? 'mixed' : (given.piece ?? 'queen');
  const holes = regions?.flatMap((region, square) => (region === NO_REGION ? square : [])) ?? [];
  const symmetry = SYMMETRY_NAMES.filter((name) => given.symmetry?.includes(name));
  const rest = {
    fixed: ascending(new Set(given.fixed)),
    blocked: ascending(new Set([...(given.blocked ?? []), ...holes])),
    unique: given.unique ?? false,
    ...(army && { army }),
    ...(given.sides && { sides: given.sides }),
    ...(walls.length > 0 && { walls: ascending(new Set(walls)) }),
    ...(wrap && { wrap }),
    ...((given.maximal || (given.k === 'min' && !given.dominate)) && { maximal: true as const }),
    ...(given.dominate && { dominate: given.dominate }),
    ...(regions && { regions: renumbered(regions), perRegion }),
    ...(perRow !== undefined && { perRow }),
    ...(perCol !== undefined && { perCol }),
    ...(symmetry.length > 0 && { symmetry }),
  };
  return { piece, rows, cols, k: given.k ?? defaultK({ piece, rows, cols, ...rest }), ...rest };
}

/** Regions in the order of their first squares, so that equal problems have equal numbers. */
function renumbered(labels: readonly number[]): number[] {
  const numbers = new Map(
    [...new Set(labels)].filter((label) => label !== NO_REGION).map((label, number) => [label, number]),
  );
  return labels.map((label) => numbers.get(label) ?? NO_REGION);
}

/** The squares that are neither blocked nor walls. */
export function openSquares({ rows, cols, blocked, walls = [] }: Problem): number {
  return rows * cols - blocked.length - walls.length;
}

/** No square is fixed, blocked or a wall. */
export function isUnmarked(problem: Problem): boolean {
  return problem.fixed.length === 0 && problem.blocked.length === 0 && !problem.walls;
}

/** The plain problem: the same one, with every placement and not just one for each class. */
export const withoutUnique = memoise(
  (problem: Problem): Problem => (problem.unique ? { ...problem, unique: false } : problem),
);

/** How many kings each row, column and region has, where the problem is a Star Battle. */
export function starsOf({ piece, perRow, perCol, perRegion = perRow }: Problem): number | undefined {
  return piece === 'king' && perRow && perRow === perCol && perRow === perRegion ? perRow : undefined;
}
