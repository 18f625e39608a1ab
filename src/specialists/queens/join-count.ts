/** Counts the solutions of a square board by the half-board join. One unit's count stays far below 2^53. */

import type { Symmetry } from '../../model/symmetry.js';
import { sumOf } from '../../numbers/arithmetic.js';
import { MAX_UNITS, type Work } from '../../work/work.js';
import type { QueenBoard } from './board.js';
import { Joiner } from './join.js';
import { sumOverSets, unitsOf } from './join-units.js';
import { freshKernel } from './kernel.js';

/** Each case rounds its units up, and a count with `unique` adds some more, so a tenth is kept spare. */
const MOST_UNITS = 0.9 * MAX_UNITS;

export function joinCount(board: QueenBoard, group: readonly Symmetry[]): Work<bigint, number> | undefined {
  const joinUnits = unitsOf(board, group, 1, MOST_UNITS);
  return (
    joinUnits && {
      ...joinUnits.label,
      run(unit, checkpoint) {
        const own = joinUnits.at(unit);
        const joiner = new Joiner(freshKernel(checkpoint), own.cut);
        return sumOverSets(own, checkpoint, (set) => joiner.count(set));
      },
      combine: (parts) => sumOf(parts.map(BigInt)),
    }
  );
}
