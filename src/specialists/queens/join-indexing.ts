/**
 * Makes the table for pages of n queens, which needs the number of solutions that begin with each prefix. One join gives
 * them all: each filling of the top half carries the columns of its first rows as a payload, and the kernel counts the pairs by payload.
 */

import type { Symmetry } from '../../model/symmetry.js';
import type { Indexing } from '../../sets/solver.js';
import type { Checkpoint } from '../../work/work.js';
import type { QueenBoard } from './board.js';
import { bandsOf } from './cut.js';
import { Joiner, TOP } from './join.js';
import { type JoinUnit, sumOverSets, unitsOf } from './join-units.js';
import { freshKernel } from './kernel.js';
import { columnBits, payloadsOf } from './payloads.js';
import { type PrefixTable, prefixIndexing } from './prefix-table.js';
import { forEachPrefix, type Path, treeOf } from './tree.js';

const MOST_PAYLOAD_ROWS = 4;
/** Every unit's part has a count for every prefix, so the units are kept few and long. */
const MOST_UNITS = 128;
const SHORTEST_SECONDS = 0.2;
/** A join with payloads takes this many times as long as a count. */
const SLOWDOWN = 2;

/** The solutions of a unit, as one bin for each payload of these rows. The result lies in the kernel until its next use. */
function binsOf(unit: JoinUnit, rows: readonly number[], checkpoint: Checkpoint): BigUint64Array {
  const payloads = payloadsOf(unit.cut.board, [rows]);
  const kernel = freshKernel(checkpoint);
  const bins = kernel.allocate(8 << payloads.bits);
  kernel.setBins(bins, 1, payloads.bits);
  const joiner = new Joiner(kernel, unit.cut, payloads);
  sumOverSets(unit, checkpoint, (set) => joiner.count(set, TOP));
  return new BigUint64Array(kernel.memory.buffer, bins, 1 << payloads.bits);
}

export function joinIndexing(
  board: QueenBoard,
  symmetries: readonly Symmetry[],
): Indexing<PrefixTable> | undefined {
  const [top, bottom] = bandsOf(board.cols, board.fixedRows);
  // A band runs from the cut outwards, so the board's first rows are at its end.
  const rows = top.toReversed().slice(0, MOST_PAYLOAD_ROWS);
  // Only the mirror maps prefixes to prefixes. With an odd number of rows even that goes unused,
  // since cases.ts would then fix queens to use it, and a table has to be of the board as it is.
  const group = symmetries.filter(
    ({ flipsRows, flipsCols, transposes }) =>
      !flipsRows && !transposes && (!flipsCols || top.length === bottom.length),
  );
  const joinUnits = unitsOf(board, group, SLOWDOWN, MOST_UNITS, SHORTEST_SECONDS);
  if (!joinUnits || rows.length === 0) return undefined;

  const tree = treeOf(board, board.cols);
  const depth = Math.max(...rows) + 1;
  const bitsPerColumn = columnBits(board);
  const payloadOf = (path: Path): number =>
    rows.reduce((payload, row, i) => payload | (path[row] << (i * bitsPerColumn)), 0);
  // The mirror turns each column c into cols - 1 - c, so a payload and that of its image add up to this.
  const lastPayload = payloadOf(new Array(depth).fill(board.cols - 1));
  return prefixIndexing(tree, depth, {
    ...joinUnits.label,
    run(unit, checkpoint) {
      const bins = binsOf(joinUnits.at(unit), rows, checkpoint);
      const counts: number[] = [];
      forEachPrefix(tree, depth, (path) => {
        const payload = payloadOf(path);
        // Of two mirrored sets of columns only one was joined, at double weight. So the bins of a prefix and of its
        // image add up to exactly twice the count of either.
        counts.push(
          Number(group.length > 1 ? (bins[payload] + bins[lastPayload - payload]) / 2n : bins[payload]),
        );
      });
      return counts;
    },
    combine: (parts: readonly number[][]) =>
      parts[0].map((_, prefix) => parts.reduce((sum, counts) => sum + counts[prefix], 0)),
  });
}
