/**
 * Cuts a square board into quarters. Queens in different quarters can only clash on a diagonal that runs through both, so
 * each such diagonal gets a bit. The mask of some queens has the bits of their diagonals, and two groups of queens fit
 * together if their masks share no bit.
 */

import type { Symmetry } from '../../model/symmetry.js';
import { range } from '../../numbers/arithmetic.js';
import type { QueenBoard } from './board.js';

/** The kernel compares the masks of two halves on 32 bits, or more slowly on up to 48. */
const NARROW_BITS = 32;
const WIDE_BITS = 48;

/** The rows or columns without a fixed queen that lie on one side of the cut, from the cut outwards. */
export type Band = readonly number[];

export interface Cut {
  readonly board: QueenBoard;
  /** Top and bottom. */
  readonly rows: readonly [Band, Band];
  /** Left and right. */
  readonly cols: readonly [Band, Band];
  /** Whether the join uses the symmetries that exchange rows with columns. That takes two bits of a mask, the `TAGS`. */
  readonly usesTransposes: boolean;
  /** The diagonals that both halves share lie in this many of the lowest bits. */
  readonly sharedBits: number;
  /** The bits from here up to 64 are unused. */
  readonly usedBits: number;
  /** For each half, a map from a diagonal's number to its bit. A diagonal that stays in one quarter has none. */
  readonly bits: readonly ReadonlyMap<number, number>[];
}

/** The numbers of the two diagonals through a square. All are below `4 * side`. */
export function diagonalsOf(side: number, row: number, col: number): [number, number] {
  return [row + col, 3 * side + row - col];
}

/** The columns that have a free square in some of these rows. */
export function freeColumns(board: QueenBoard, rows: Band): number {
  return rows.reduce((columns, row) => columns | board.free[row], 0);
}

/**
 * Halves the lines that are not in `fixed`. If their number is odd the second band is the wider, or with `oddFirst` the
 * first.
 */
export function bandsOf(side: number, fixed: number, oddFirst = false): [Band, Band] {
  const lines = range(side).filter((line) => !(fixed & (1 << line)));
  const middle = (lines.length + Number(oddFirst)) >> 1;
  return [lines.slice(0, middle).reverse(), lines.slice(middle)];
}

/** How many free squares each diagonal has in a quarter. */
function lengthsIn(board: QueenBoard, rows: Band, cols: Band): number[] {
  const lengths: number[] = new Array(4 * board.cols).fill(0);
  for (const row of rows) {
    for (const col of cols) {
      if (board.free[row] & (1 << col))
        for (const diagonal of diagonalsOf(board.cols, row, col)) lengths[diagonal]++;
    }
  }
  return lengths;
}

/**
 * Any order of the bits gives the same counts. The kernel is fastest where the diagonals with the most conflicts have
 * the highest bits of each byte: 7, 15, 23, 31, 6, 14 and so on. It splits its lists on the first few of them and then
 * need not compare those, which shortens its tables, since they have an entry for each value of a byte.
 */
function nthBit(nth: number): number {
  return nth < NARROW_BITS ? 8 * (nth % 4) + 7 - (nth >> 2) : nth;
}

/**
 * Two spare bits of a mask, in a cut that `usesTransposes`. Two fillings that are given the same tag clash, and so their
 * pair is not counted.
 */
export const TAGS = [1 << nthBit(0), 1 << nthBit(1)] as const;

/**
 * `undefined` where the diagonals do not fit in a mask. The transposes go unused if the diagonals need the two bits of
 * their tags.
 */
export function cutOf(board: QueenBoard, group: readonly Symmetry[]): Cut | undefined {
  const transpose = group.find(({ transposes }) => transposes);
  // A transpose that also flips the rows maps the top band onto the right one, so those two must be as wide.
  return (transpose && cutWith(board, true, transpose.flipsRows)) || cutWith(board, false, false);
}

function cutWith(board: QueenBoard, usesTransposes: boolean, oddColumnLeft: boolean): Cut | undefined {
  const rows = bandsOf(board.cols, board.fixedRows);
  const cols = bandsOf(board.cols, board.fixedCols, oddColumnLeft);
  const halves = rows.map((half) => cols.map((band) => lengthsIn(board, half, band)));
  const diagonals = range(4 * board.cols);
  // For each diagonal: the pairs of a top square and a bottom square that clash on it.
  const conflicts = diagonals.map((diagonal) =>
    halves.reduce((product, [left, right]) => product * (left[diagonal] + right[diagonal]), 1),
  );
  const shared = diagonals
    .filter((diagonal) => conflicts[diagonal] > 0)
    .sort((a, b) => conflicts[b] - conflicts[a]);
  const tags = usesTransposes ? TAGS.length : 0;
  const sharedBits = Math.max(NARROW_BITS, tags + shared.length);
  // For each half: the diagonals that run through both its quarters, and have no free square in the other half.
  const ofOneHalf = halves.map(([left, right]) =>
    diagonals.filter((diagonal) => conflicts[diagonal] === 0 && left[diagonal] > 0 && right[diagonal] > 0),
  );
  const usedBits = sharedBits + Math.max(...ofOneHalf.map(({ length }) => length));
  if (sharedBits > WIDE_BITS || usedBits > 64) return undefined;
  const sharedWithBits = shared.map((diagonal, i) => [diagonal, nthBit(tags + i)] as const);
  const bits = ofOneHalf.map(
    (own) => new Map([...sharedWithBits, ...own.map((diagonal, i) => [diagonal, sharedBits + i] as const)]),
  );
  return { board, rows, cols, usesTransposes, sharedBits, usedBits, bits };
}
