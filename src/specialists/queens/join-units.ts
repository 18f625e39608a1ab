/** Splits the join into units of work. Each has some of the column sets of one case. */

import type { Symmetry } from '../../model/symmetry.js';
import { areCoprime } from '../../numbers/arithmetic.js';
import { secondsFor } from '../../work/costs.js';
import type { Checkpoint } from '../../work/work.js';
import { unitsFor } from '../../work/work.js';
import { lowBits, type QueenBoard } from './board.js';
import { casesOf } from './cases.js';
import { type ColumnSet, type ColumnSets, columnSets } from './column-sets.js';
import { type Cut, cutOf } from './cut.js';
import { nominalSeconds } from './join-cost.js';

export interface JoinUnit {
  readonly cut: Cut;
  /** Each set's weight has been multiplied by that of the case. */
  readonly sets: readonly ColumnSet[];
}

export interface JoinUnits {
  readonly label: { method: string; version: string; units: number; seconds: number };
  at(unit: number): JoinUnit;
}

/**
 * Version 3 differs from 2 only by using the symmetries of a board that has marks. Any other board keeps the 2, so that
 * its saved counts are still found.
 */
function versionOf({ cols, free }: QueenBoard, group: readonly Symmetry[]): number {
  return group.length === 1 || free.every((columns) => columns === lowBits(cols)) ? 2 : 3;
}

/**
 * A permutation of the units that sends neighbours far apart. Neighbouring column sets take about as long as each other
 * and distant ones do not, so in this order the time so far is a fair guide to the time left.
 */
function spreadOut(unit: number, units: number): number {
  let step = Math.ceil(units * 0.618);
  while (!areCoprime(step, units)) step++;
  return (unit * step) % units;
}

/**
 * `slowdown` is how many times as long the work takes as a count. `undefined` where the diagonals of some case do not
 * fit in a mask.
 */
export function unitsOf(
  board: QueenBoard,
  group: readonly Symmetry[],
  slowdown: number,
  mostUnits: number,
  shortestUnitSeconds?: number,
): JoinUnits | undefined {
  const cases = casesOf(board, group);
  const cuts = cases.map((each) => cutOf(each.board, each.group));
  if (!cuts.every((cut) => cut !== undefined)) return undefined;
  const secondsOfCase = cuts.map((cut, i) => slowdown * nominalSeconds(cut, cases[i].group));
  const seconds = secondsOfCase.reduce((sum, each) => sum + each);
  const wanted = unitsFor(seconds, mostUnits, shortestUnitSeconds);
  const unitsOfCase = secondsOfCase.map((each) => Math.ceil((each / seconds) * wanted));
  const units = unitsOfCase.reduce((sum, count) => sum + count);
  const setsOfCase: ColumnSets[] = [];
  return {
    label: {
      method: 'half-board-join',
      version: `${versionOf(board, group)} in ${unitsOfCase.join('+')}`,
      units,
      seconds: secondsFor({ joinSecond: seconds }),
    },
    at(unit) {
      let unitInCase = spreadOut(unit, units);
      let i = 0;
      while (unitInCase >= unitsOfCase[i]) unitInCase -= unitsOfCase[i++];
      setsOfCase[i] ??= columnSets(cuts[i], cases[i].group);
      const sets = setsOfCase[i](unitInCase, unitsOfCase[i]);
      return { cut: cuts[i], sets: sets.map((set) => ({ ...set, weight: set.weight * cases[i].weight })) };
    },
  };
}

/** Adds up `count` over the unit's column sets, and reports its progress. */
export function sumOverSets(
  { sets }: JoinUnit,
  checkpoint: Checkpoint,
  count: (set: ColumnSet) => number,
): number {
  return sets.reduce((sum, set, done) => {
    checkpoint(done / sets.length);
    return sum + count(set);
  }, 0);
}
