/** The heat map by the half-board join: each half carries its queens as a payload, and pairs are binned by payload. */

import { mapSquare, type Symmetry } from '../../model/symmetry.js';
import { range, sumOf } from '../../numbers/arithmetic.js';
import type { Heat } from '../../sets/solver.js';
import type { Checkpoint, Work } from '../../work/work.js';
import type { QueenBoard } from './board.js';
import { HALVES, Joiner } from './join.js';
import { type JoinUnit, sumOverSets, unitsOf } from './join-units.js';
import { freshKernel } from './kernel.js';
import { columnBits, payloadsOf } from './payloads.js';
import { bitIndexOf } from './tree.js';

/** Each half is binned in a join of its own, and a join that fills bins is the slower. */
const SLOWDOWN = 3.5;
/** Every unit's part has a count for every square. */
const MOST_UNITS = 2000;
/** More rows would make fewer sums, but bins too large for the cache. */
const ROWS_PER_FIELD = 2;

/** For each square, the weight of the unit's solutions that have a queen there. */
function heatOfUnit(unit: JoinUnit, checkpoint: Checkpoint): number[] {
  const { board, rows } = unit.cut;
  const width = columnBits(board);
  const fieldBits = ROWS_PER_FIELD * width;
  const fields = Math.ceil(rows[1].length / ROWS_PER_FIELD);
  const kernel = freshKernel(checkpoint);
  const addresses = HALVES.map(() => kernel.allocate((8 * fields) << fieldBits));
  const joiner = new Joiner(kernel, unit.cut, payloadsOf(board, rows));
  const count = sumOverSets(unit, checkpoint, (set) => {
    const [solutions] = HALVES.map((half) => {
      kernel.setBins(addresses[half], fields, fieldBits);
      return joiner.count(set, half);
    });
    return solutions;
  });

  const heat: number[] = new Array(board.cols ** 2).fill(0);
  board.free.forEach((columns, row) => {
    if (count > 0 && board.fixedRows & (1 << row)) heat[row * board.cols + bitIndexOf(columns)] = count;
  });
  for (const half of HALVES) {
    const bins = new BigUint64Array(kernel.memory.buffer, addresses[half], fields << fieldBits);
    rows[half].forEach((row, i) => {
      const field = Math.floor(i / ROWS_PER_FIELD);
      for (let value = 0; value < 1 << fieldBits; value++) {
        const pairs = bins[(field << fieldBits) | value];
        const col = (value >> ((i % ROWS_PER_FIELD) * width)) & ((1 << width) - 1);
        if (pairs > 0n) heat[row * board.cols + col] += Number(pairs);
      }
    });
  }
  return heat;
}

/** A solution that is counted stands for its images too, so a square's count is the mean over its own images. */
export function joinHeat(board: QueenBoard, group: readonly Symmetry[]): Work<Heat, number[]> | undefined {
  const split = unitsOf(board, group, SLOWDOWN, MOST_UNITS);
  const size = { rows: board.cols, cols: board.cols };
  return (
    split && {
      ...split.label,
      run: (unit, checkpoint) => heatOfUnit(split.at(unit), checkpoint),
      combine(parts) {
        const weights = range(board.cols ** 2).map((square) =>
          sumOf(parts.map((heat) => BigInt(heat[square]))),
        );
        const counts = weights.map(
          (_, square) =>
            group.reduce((sum, symmetry) => sum + weights[mapSquare(symmetry, size, square)], 0n) /
            BigInt(group.length),
        );
        return {
          pieces: board.cols,
          count: sumOf(counts.slice(0, board.cols)),
          counts,
        };
      },
    }
  );
}
