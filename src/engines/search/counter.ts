/** Counts the placements below a node. The kernel takes over wherever it can. */

import { TooLargeError } from '../../errors.js';
import { memoise } from '../../work/memoise.js';
import type { Checkpoint } from '../../work/work.js';
import { sizeOf } from './bits.js';
import { fitsKernel, kernelFor, MOST_KERNEL_ROWS, type Tallies } from './kernel.js';
import type { Node, Pieces, Tree } from './tree.js';

const NODES_PER_CHECKPOINT = 2000;

/** A tree, and whether the kernel may help with it. */
export interface SearchSetup {
  readonly tree: Tree;
  readonly inKernel: boolean;
}

/** Whether the kernel can list the last rows: it needs a grid whose rows follow each other in the order of the choices. */
export function listsInKernel({ tree: { grid }, inKernel }: SearchSetup): boolean {
  const isUnbroken = (row: readonly number[]): boolean => Math.max(...row) - Math.min(...row) < row.length;
  return inKernel && grid?.[0].every(isUnbroken) === true;
}

/** The most rows that the kernel is asked to list. A listing that gives up is work lost, so this only ever falls. */
const listedRowsOf = memoise((_tree: Tree) => ({ most: MOST_KERNEL_ROWS }));

export class PlacementCounter {
  readonly tree: Tree;
  private readonly inKernel: boolean;
  /** Whether any open choice will do as the last piece. */
  private readonly isAnyLastPieceValid: boolean;
  private readonly listedRows: { most: number };
  private nodes = 0;

  constructor(
    { tree, inKernel }: SearchSetup,
    private readonly checkpoint: Checkpoint,
  ) {
    this.tree = tree;
    this.inKernel = inKernel;
    this.isAnyLastPieceValid = fitsKernel(tree) && !tree.model.covers;
    this.listedRows = listsInKernel({ tree, inKernel }) ? listedRowsOf(tree) : { most: 0 };
  }

  /** Adds to the tallies too. The heat of the choices that the node has taken is left to the caller. */
  count(node: Node, size: Pieces, tallies: Tallies = {}): number {
    const needed = this.tree.kinds && node.needs.reduce((sum, need) => sum + need, node.pieces);
    if (needed !== undefined && needed !== (size ?? needed)) return 0;
    const total = this.below(node, needed ?? size, tallies);
    if (!tallies.firstOnly && !Number.isSafeInteger(total))
      throw new TooLargeError('One branch of the search has too many placements to count exactly.');
    if (needed !== undefined && total > 0 && tallies.bySize) tallies.bySize[needed] += total;
    return total;
  }

  /** Whether the node lacks one piece, and any open choice completes it. */
  needsOneMore({ pieces, needs }: Node, size: Pieces): boolean {
    const isLast = !this.tree.kinds || needs.reduce((sum, need) => sum + need, 0) === 1;
    return this.isAnyLastPieceValid && pieces + 1 === size && isLast;
  }

  hasPlacement(node: Node, size: Pieces): boolean {
    return this.tree.isPlacement(node, size) || this.count(node, size, { firstOnly: true }) > 0;
  }

  /** The placements below a node whose taken choices fill the first rows, as one run, if the kernel can list them at once. */
  list(node: Node, size: Pieces): Int32Array | undefined {
    const left = (size ?? Infinity) - node.pieces;
    if (left < 2 || left > this.listedRows.most) return undefined;
    const run = kernelFor(this.tree, this.checkpoint).list(node, left);
    if (!run) this.listedRows.most = left - 1;
    return run;
  }

  private below(node: Node, size: Pieces, tallies: Tallies): number {
    const { tree } = this;
    const { heat, bySize, firstOnly } = tallies;
    if (++this.nodes % NODES_PER_CHECKPOINT === 0) this.checkpoint();
    const left = size === null ? null : size - node.pieces;
    if (this.isAnyLastPieceValid && left !== null && left > 0) {
      const open = sizeOf(node.open);
      if (open < left) return 0;
      if (left === 1 && !heat) return open;
    }
    if (this.inKernel && (left === null || (left > 1 && !(tree.grid && left > MOST_KERNEL_ROWS)))) {
      return kernelFor(tree, this.checkpoint).count(node, left, tallies);
    }
    let total = Number(tree.isPlacement(node, size));
    if (total > 0 && size === null && bySize) bySize[node.pieces]++;
    for (const child of tree.children(node, tree.forks(node, size))) {
      const found = this.below(child, size, tallies);
      if (heat) heat[child.taken[node.taken.length]] += found;
      total += found;
      if (firstOnly && total > 0) break;
    }
    return total;
  }
}
