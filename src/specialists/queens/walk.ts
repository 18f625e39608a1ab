/** Offers the lister as a walk, and predicts its time for one placement from the sizes of the tree's levels. */

import type { Walk } from '../../sets/solver.js';
import { hasNoRoom } from './board.js';
import { levelSizes, nodesOf } from './levels.js';
import { Lister } from './lister.js';
import { pathOf, type RowTree } from './tree.js';

export const SECONDS_PER_LISTED_NODE = 1.7e-8;
export const SECONDS_PER_PLACEMENT = 1e-7;

/** Where `levelSizes` reaches no placement, they are taken to be this much rarer than the last nodes that it reached. */
const UNSEEN_RARITY = 100;

/** Each row past `EVEN_START_ROWS` makes the first placements this much harder to find than the average one. */
const SLOW_START_PER_ROW = 1.5;
const EVEN_START_ROWS = 16;

export function walkOf(tree: RowTree): Walk {
  const levels = levelSizes(tree);
  const placements = levels[tree.rows] || (levels.findLast((level) => level > 0) ?? 0) / UNSEEN_RARITY;
  const slowStart = SLOW_START_PER_ROW ** Math.max(tree.rows - EVEN_START_ROWS, 0);
  const nodes = (slowStart * nodesOf(levels)) / Math.max(placements, 1);
  return {
    pieces: tree.queens,
    secondsPerItem: SECONDS_PER_PLACEMENT + nodes * SECONDS_PER_LISTED_NODE,
    *after(last, checkpoint) {
      if (hasNoRoom(tree.board, tree.queens)) return;
      const lister = new Lister(tree, checkpoint);
      if (last) lister.startAfter(pathOf(tree, last));
      else lister.startBelow([]);
      for (let placement = lister.next(); placement; placement = lister.next()) yield placement;
    },
  };
}
