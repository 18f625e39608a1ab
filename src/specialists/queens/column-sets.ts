/**
 * Lists the sets of columns that the top half can use. Of those that a symmetry maps onto each other, only the first
 * is listed.
 */

import type { Symmetry } from '../../model/symmetry.js';
import { hasNoRoom, lowBits } from './board.js';
import { type Band, type Cut, freeColumns } from './cut.js';
import { subsetsBySize } from './subsets.js';

export interface ColumnSet {
  /** Its columns in the left band and in the right band, as subsets of those. */
  readonly left: number;
  readonly right: number;
  /** How many sets this one stands for. */
  readonly weight: number;
}

/**
 * The list takes this many left subsets at a time, with every right one. Neighbouring sets then need the same quarters,
 * which quarters.ts keeps.
 */
const TILE = 16;

/** The symmetries that do not exchange rows with columns, the identity among them. */
export function withoutTransposes(group: readonly Symmetry[]): Symmetry[] {
  return group.filter(({ transposes }) => !transposes);
}

/** The number of a set's images if it is the first of them, and otherwise 0. */
function weightOf(left: number, right: number, width: number, symmetries: readonly Symmetry[]): number {
  const set = (left << width) | right;
  let keeping = 1;
  for (let i = 1; i < symmetries.length; i++) {
    const { flipsRows, flipsCols } = symmetries[i];
    // Turned upside down, the top half has the columns that the bottom half had.
    const image = (flipsCols ? (right << width) | left : set) ^ (flipsRows ? lowBits(2 * width) : 0);
    if (image < set) return 0;
    if (image === set) keeping++;
  }
  return symmetries.length / keeping;
}

/** The subsets of a band that the top half can fill, and whose complement the bottom half can fill, grouped by size. */
function usableSubsets({ board, rows }: Cut, band: Band): number[][] {
  const [top, bottom] = rows.map((half) => {
    const free = freeColumns(board, half);
    return band.reduce((subset, col, i) => subset | (((free >>> col) & 1) << i), 0);
  });
  const isUsable = (subset: number): boolean =>
    (subset & ~top) === 0 && (subset | bottom) === lowBits(band.length);
  return subsetsBySize(band.length).map((subsets) => subsets.filter(isUsable));
}

/** Gives the sets of one unit, where so many units share them out equally. */
export type ColumnSets = (unit: number, units: number) => ColumnSet[];

/** A cut has up to some hundred thousand sets, so each is kept as one number, with this many bits for a subset. */
const SUBSET_BITS = 12;

function unpack(set: number): ColumnSet {
  const subset = lowBits(SUBSET_BITS);
  return { left: (set >> SUBSET_BITS) & subset, right: set & subset, weight: set >> (2 * SUBSET_BITS) };
}

export function columnSets(cut: Cut, group: readonly Symmetry[]): ColumnSets {
  if (hasNoRoom(cut.board, cut.board.cols)) return () => [];
  const [lefts, rights] = cut.cols.map((band) => usableSubsets(cut, band));
  const symmetries = withoutTransposes(group);
  const width = cut.cols[0].length;
  const rightsFor = (size: number): number[] => rights[cut.rows[0].length - size] ?? [];
  const sets = new Uint32Array(
    lefts.reduce((sum, { length }, size) => sum + length * rightsFor(size).length, 0),
  );
  let count = 0;
  lefts.forEach((subsets, size) => {
    for (let tile = 0; tile < subsets.length; tile += TILE) {
      for (const right of rightsFor(size)) {
        for (let i = tile; i < Math.min(tile + TILE, subsets.length); i++) {
          const weight = weightOf(subsets[i], right, width, symmetries);
          if (weight > 0) sets[count++] = (((weight << SUBSET_BITS) | subsets[i]) << SUBSET_BITS) | right;
        }
      }
    }
  });
  return (unit, units) => {
    const [first, end] = [unit, unit + 1].map((boundary) => Math.floor((boundary * count) / units));
    return Array.from(sets.subarray(first, end), unpack);
  };
}
