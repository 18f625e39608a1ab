/**
 * Lists the placements in order. They are the leaves of the tree in tree.ts, and are found by backtracking on batches of nodes.
 *
 * Plain backtracking spends most of its time on branches that the processor cannot predict. Here each level holds
 * a batch of nodes, and one loop with no such branch fills the next level with their children: it always writes
 * the child, and keeps it only if it has a move. The deepest level with a move left goes first, which keeps the order.
 */

import type { Placement } from '../../model/placement.js';
import type { Checkpoint } from '../../work/work.js';
import { lowBits } from './board.js';
import { bitIndexOf, COLUMNS, childOf, movesAt, type Path, ROOT, type RowTree } from './tree.js';

// A node is five numbers in `nodes`: `cols`, `rising` and `falling` as in `RowNode`, the moves that it has yet to try,
// and a link, which is `parentAddress << 5 | placed`.
const COLS = 0;
const RISING = 1;
const FALLING = 2;
const MOVES = 3;
const LINK = 4;
const NODE = 5;

/** The room for one level's batch. */
const LEVEL = 128 * NODE;
const BATCHES_PER_CHECKPOINT = 4096;

/**
 * Where every column needs a queen: for each row, the columns that must have one by then, since no later row has them
 * free.
 */
function neededColumns({ board, queens }: RowTree): number[] {
  const all = queens === board.cols ? lowBits(board.cols) : 0;
  return board.free.map((_, row) => board.free.slice(row).reduce((needed, free) => needed & ~free, all));
}

export class Lister {
  private readonly nodes: Int32Array;
  /** For each level, the addresses of the first node that has a move left, and of the end of the batch. */
  private readonly firsts: Int32Array;
  private readonly ends: Int32Array;
  private readonly needed: readonly number[];
  private row = -1;
  private batches = 0;

  constructor(
    private readonly tree: RowTree,
    private readonly checkpoint: Checkpoint,
  ) {
    this.nodes = new Int32Array(tree.rows * LEVEL);
    this.firsts = new Int32Array(tree.rows);
    this.ends = new Int32Array(tree.rows);
    this.needed = neededColumns(tree);
  }

  /** Goes to the leaves below a path that stops short of the last row. */
  startBelow(path: Path): void {
    this.follow(path, path.length, (row) => (row < path.length ? 0 : -1));
  }

  /** Goes to the leaves after the one at the end of this path. */
  startAfter(path: Path): void {
    this.follow(path, path.length - 1, (row) => -2 << path[row]);
  }

  /** `null` at the end. */
  next(): Placement | null {
    while (this.row >= 0) {
      if (this.firsts[this.row] === this.ends[this.row]) this.row--;
      else if (this.row === this.tree.rows - 1) return this.takeLeaf();
      else this.descend();
    }
    return null;
  }

  /** Makes each batch down to `depth` hold just the path's node, with those of its moves that are `wanted`. */
  private follow(path: Path, depth: number, wanted: (row: number) => number): void {
    for (let row = 0, node = ROOT; row <= depth; node = childOf(node, 1 << path[row++])) {
      const at = row * LEVEL;
      const moves = movesAt(this.tree, row, node) & wanted(row);
      this.nodes.set([node.cols, node.rising, node.falling, moves, ((at - LEVEL) << 5) | node.placed], at);
      this.firsts[row] = at;
      this.ends[row] = moves === 0 ? at : at + NODE;
    }
    this.row = depth;
  }

  private descend(): void {
    this.expand(this.row++);
    if (this.needed[this.row] !== 0) this.dropDeadEnds(this.row);
    if (++this.batches % BATCHES_PER_CHECKPOINT === 0) this.checkpoint();
  }

  /** Fills the next level's batch with the children of this one's, until it is full or they run out. */
  private expand(row: number): void {
    const { nodes } = this;
    const { moves } = this.tree;
    const end = this.ends[row];
    const start = (row + 1) * LEVEL;
    const full = start + LEVEL;
    const nextRow = 32 * (row + 1);
    let at = this.firsts[row];
    let out = start;
    while (at < end && out < full) {
      const untried = nodes[at + MOVES];
      const rest = untried & (untried - 1);
      const queen = (untried ^ rest) & COLUMNS;
      const cols = nodes[at + COLS] | queen;
      const rising = (nodes[at + RISING] | queen) << 1;
      const falling = (nodes[at + FALLING] | queen) >> 1;
      const placed = (nodes[at + LINK] & 31) + ((0 - queen) >>> 31);
      const childMoves = moves[nextRow + placed] & ~((cols | rising | falling) & COLUMNS);
      nodes[at + MOVES] = rest;
      nodes[out + COLS] = cols;
      nodes[out + RISING] = rising;
      nodes[out + FALLING] = falling;
      nodes[out + MOVES] = childMoves;
      nodes[out + LINK] = (at << 5) | placed;
      // `(x | -x) >> 31` is all ones unless x is 0. So `out` passes a child that has moves, and `at` a parent without.
      out += NODE & ((childMoves | (0 - childMoves)) >> 31);
      at += NODE & ~((rest | (0 - rest)) >> 31);
    }
    this.firsts[row] = at;
    this.firsts[row + 1] = start;
    this.ends[row + 1] = out;
  }

  /** Drops the nodes that lack a column which is needed by now. */
  private dropDeadEnds(row: number): void {
    let out = this.firsts[row];
    for (let at = out; at < this.ends[row]; at += NODE) {
      if ((this.needed[row] & ~this.nodes[at + COLS]) !== 0) continue;
      this.nodes.copyWithin(out, at, at + NODE);
      out += NODE;
    }
    this.ends[row] = out;
  }

  /** Makes the next move in the last row, and reads the queens off the chain of parents. */
  private takeLeaf(): Placement {
    const { nodes, tree } = this;
    let at = this.firsts[this.row];
    const untried = nodes[at + MOVES];
    nodes[at + MOVES] = untried & (untried - 1);
    if (nodes[at + MOVES] === 0) this.firsts[this.row] += NODE;

    const placement: number[] = new Array(tree.queens);
    let cols = nodes[at + COLS] | (untried & -untried & COLUMNS);
    for (let row = this.row, missing = tree.queens; missing > 0; row--, at = nodes[at + LINK] >> 5) {
      const queen = cols ^ nodes[at + COLS];
      if (queen !== 0) placement[--missing] = row * tree.board.cols + bitIndexOf(queen);
      cols ^= queen;
    }
    return placement;
  }
}
