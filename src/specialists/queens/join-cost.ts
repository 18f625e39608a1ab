/**
 * The nominal time of a join, by constants that were once fitted to the sides 15 to 23. It decides the split into units,
 * which is part of the key of every saved count, so these constants must not change. `joinSecond` in work/costs.ts turns
 * it into today's time.
 */

import type { Symmetry } from '../../model/symmetry.js';
import { binomial, bitCount } from '../../numbers/arithmetic.js';
import { withoutTransposes } from './column-sets.js';
import { type Band, type Cut, freeColumns } from './cut.js';
import { levelSizes } from './levels.js';
import { treeOf } from './tree.js';

const SET_UP_SECONDS = 1e-3;
const SECONDS_PER_ROW_SUBSET = 5e-8;
const SECONDS_PER_FILLING = 1.6e-8;
/** The kernel skips most pairs of fillings that clash, so its time grows only with this power of the number of pairs. */
const PAIR_EXPONENT = 0.78;
const SECONDS_PER_PAIR = 1.9e-10;

/** The share of each list that is left once the transposes are put to use. */
const KEPT_WITH_TRANSPOSES = 0.78;

function choose(from: number, chosen: number): number {
  return chosen < 0 || chosen > from ? 0 : Number(binomial(from, chosen));
}

/** The mean number of ways to fill these rows on one set of columns. */
function fillingsPerSet({ board }: Cut, rows: Band): number {
  const free = rows.length > 0 ? board.free.slice(Math.min(...rows), Math.max(...rows) + 1) : [];
  const fillings = levelSizes(treeOf({ ...board, free, fixedRows: 0 }, free.length))[free.length];
  return fillings && fillings / choose(bitCount(freeColumns(board, rows)), rows.length);
}

/** The number of column sets. A column that has free squares in one half only must go to that half. */
function usableSets({ board, rows }: Cut): number {
  const [top, bottom] = rows.map((half) => freeColumns(board, half));
  return choose(bitCount(top & bottom), rows[0].length - bitCount(top & ~bottom));
}

export function nominalSeconds(cut: Cut, group: readonly Symmetry[]): number {
  const kept = cut.usesTransposes ? KEPT_WITH_TRANSPOSES : 1;
  const [tops, bottoms] = cut.rows.map((half) => kept * fillingsPerSet(cut, half));
  const height = cut.rows[1].length;
  const perSet =
    SECONDS_PER_ROW_SUBSET * choose(height, height >> 1) +
    SECONDS_PER_FILLING * (tops + bottoms) +
    SECONDS_PER_PAIR * (tops * bottoms) ** PAIR_EXPONENT;
  return SET_UP_SECONDS + (perSet * usableSets(cut)) / withoutTransposes(group).length;
}
