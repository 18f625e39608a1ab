/**
 * Predicts the size of a search tree by following a small, evenly spread sample of its nodes from row to row.
 * It is Knuth's method, without random numbers. The results decide the join's units, and so the keys
 * of saved counts: they must not change.
 */

import { bitCount } from '../../numbers/arithmetic.js';
import { childOf, movesAt, ROOT, type RowNode, type RowTree } from './tree.js';

/** The nodes followed on each level. */
const SAMPLE = 128;

/** Multiples of the golden ratio vary the gaps between the picks, so that those follow no period of the tree. */
const GOLDEN = 0.6180339887;

/** About one child out of every `stride`. */
function pickChildren(tree: RowTree, row: number, parents: readonly RowNode[], stride: number): RowNode[] {
  const picked: RowNode[] = [];
  let child = 0;
  let wanted = 0;
  for (const parent of parents) {
    for (let rest = movesAt(tree, row, parent); rest !== 0; rest &= rest - 1) {
      if (child++ < wanted) continue;
      const picks = picked.push(childOf(parent, rest & -rest));
      wanted = Math.floor((picks + ((picks * GOLDEN) % 1)) * stride);
    }
  }
  return picked;
}

/** For each i, about how many ways there are to decide the first i rows. A number above 0 proves that there is one. */
export function levelSizes(tree: RowTree): number[] {
  const levels = [1];
  let sample = [ROOT];
  for (let row = 0; row < tree.rows; row++) {
    const children = sample.reduce((sum, node) => sum + bitCount(movesAt(tree, row, node)), 0);
    levels.push(children && (levels[row] * children) / sample.length);
    sample = pickChildren(tree, row, sample, Math.max(children / SAMPLE, 1));
  }
  return levels;
}

export function nodesOf(levels: readonly number[]): number {
  return levels.reduce((sum, level) => sum + level, 0);
}
