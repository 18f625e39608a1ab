/**
 * The table for pages of queens. It has the number of placements before each prefix, so to find an index only those
 * that begin with one prefix are listed.
 */

import { comparePlacements, type Placement } from '../../model/placement.js';
import { firstPassing } from '../../numbers/arithmetic.js';
import type { Indexing, PlacementSet } from '../../sets/solver.js';
import { type Checkpoint, mapWork, type Work } from '../../work/work.js';
import { levelSizes, nodesOf } from './levels.js';
import { Lister } from './lister.js';
import { forEachPrefix, pathOf, type RowTree } from './tree.js';
import { SECONDS_PER_LISTED_NODE, SECONDS_PER_PLACEMENT } from './walk.js';

/** Only the prefixes that lead to a placement are kept. */
export interface PrefixTable {
  /** The paths of the prefixes, end to end. */
  readonly paths: Uint8Array;
  /** The placements before each of them, and then the total. */
  readonly before: Float64Array;
}

function tableOf(tree: RowTree, depth: number, counts: readonly number[]): PrefixTable {
  const paths: number[] = [];
  const before = [0];
  forEachPrefix(tree, depth, (path, index) => {
    if (counts[index] === 0) return;
    paths.push(...path);
    before.push(before[before.length - 1] + counts[index]);
  });
  return { paths: Uint8Array.from(paths), before: Float64Array.from(before) };
}

function setOf(
  tree: RowTree,
  depth: number,
  { paths, before }: PrefixTable,
  checkpoint: Checkpoint,
): PlacementSet {
  const prefixes = before.length - 1;
  const pathAt = (prefix: number): Uint8Array => paths.subarray(prefix * depth, (prefix + 1) * depth);

  function* from(first: bigint): Generator<Placement> {
    const start = Number(first);
    const lister = new Lister(tree, checkpoint);
    for (let prefix = firstPassing(0, prefixes, (i) => before[i + 1] > start); prefix < prefixes; prefix++) {
      lister.startBelow(pathAt(prefix));
      for (let index = before[prefix]; index < before[prefix + 1]; index++) {
        const placement = lister.next();
        if (!placement) throw new Error('The table counts more placements than the search finds.');
        if (index >= start) yield placement;
      }
    }
  }

  return {
    pieces: tree.queens,
    count: BigInt(before[prefixes]),
    from,
    unrank: (index) => from(index).next().value,
    rank(placement) {
      const path = [...pathOf(tree, placement).subarray(0, depth)];
      let index = before[firstPassing(0, prefixes, (i) => comparePlacements([...pathAt(i)], path) >= 0)];
      for (const member of from(BigInt(index))) {
        if (comparePlacements(member, placement) >= 0) break;
        index++;
      }
      return BigInt(index);
    },
  };
}

/** `counts` has the count below each node at `depth`, in order; `depth` stops short of the last row. */
export function prefixIndexing(
  tree: RowTree,
  depth: number,
  counts: Work<readonly number[]>,
): Indexing<PrefixTable> {
  const levels = levelSizes(tree);
  const secondsToListAll =
    nodesOf(levels.slice(depth)) * SECONDS_PER_LISTED_NODE + levels[tree.rows] * SECONDS_PER_PLACEMENT;
  return {
    work: mapWork({ ...counts, version: `${counts.version} to row ${depth}` }, (below) =>
      tableOf(tree, depth, below),
    ),
    // An item is found by listing the placements below its prefix, half of them on average.
    secondsPerItem: 2e-5 + secondsToListAll / Math.max(levels[depth], 1) / 2,
    open: (table, checkpoint) => setOf(tree, depth, table, checkpoint),
  };
}
