/** Hands nodes to the WebAssembly kernel, whose source is in kernel/search. */

import { range } from '../../numbers/arithmetic.js';
import { lazyKernel } from '../../work/kernel.js';
import { SEARCH } from '../../work/kernels.generated.js';
import { UNIT_MEMORY_BYTES } from '../../work/limit.js';
import type { Checkpoint } from '../../work/work.js';
import { separateCovers } from '../graph.js';
import { type Bits, isWithin, membersOf, sizeOf } from './bits.js';
import type { Node, Pieces, Tree } from './tree.js';

interface Exports {
  readonly memory: WebAssembly.Memory;
  reset(memoryLimit: number): void;
  allocate(bytes: number): number;
  allocateRivals(words: number): number;
  setAim(heat: number, firstOnly: boolean): void;
  countKinds(open: number, pieces: number, left: number): number;
  countAny(open: number, bySize: number): number;
  setCovers(targets: number, coverers: number): void;
  countCovers(open: number, left: number, bySize: number): number;
  frameRows(cells: number, size: number): void;
  countRows(board: number, rows: number): number;
  listRows(board: number, rows: number, cells: number, size: number, list: number, taken: number): number;
}

/** What a count records besides its total. It adds to the entries that are there. */
export interface Tallies {
  /** Only for any number of pieces. */
  readonly bySize?: Float64Array;
  readonly heat?: Float64Array;
  /** The count may stop once it is above 0. */
  readonly firstOnly?: boolean;
}

export const MOST_KERNEL_ROWS = 16;
/** As in kernel/search/rows.ts. */
const MOST_LISTED = 4096;

const kernelWith = lazyKernel<Exports>(
  SEARCH,
  'The conflicts of this problem do not fit in the memory of one thread.',
);

export function fitsKernel({ model, kinds }: Tree): boolean {
  return !model.weights && (kinds !== undefined || model.quotas.length === 0);
}

/** A tree's conflicts in the kernel's memory, where each kind starts a new word. */
class Loaded {
  private readonly places: Int32Array;
  /** The first word of each kind, and the end of the last. */
  private readonly starts = [0];
  private readonly at: Readonly<Record<'open' | 'list' | 'bySize' | 'heat' | 'placements', number>>;
  private readonly numbers: Int32Array;
  private readonly counts: BigUint64Array;
  /** With rows and columns: the choices that have a cell in the kernel, and those cells. */
  private framed?: Bits;
  private readonly cells: Uint8Array;

  constructor(
    readonly tree: Tree,
    private readonly kernel: Exports,
    checkpoint: Checkpoint,
  ) {
    const { size } = tree.model;
    this.places = new Int32Array(size);
    this.cells = new Uint8Array(size);
    let words = 0;
    for (const members of tree.kinds?.map((kind) => kind.members) ?? [range(size)]) {
      for (const [i, choice] of members.entries()) this.places[choice] = 64 * words + i;
      words += Math.ceil(members.length / 64);
      this.starts.push(words);
    }
    const covers = separateCovers(tree.model);
    // Sets of targets take as many words as sets of choices.
    if (covers) words = this.starts[1] = Math.max(words, Math.ceil(covers.targets / 64));
    kernel.reset(UNIT_MEMORY_BYTES);
    const rivals = kernel.allocateRivals(words);
    const [targets, coverers] = [0, 1].map(() => (covers ? kernel.allocate(512 * words * words) : rivals));
    if (tree.model.covers) kernel.setCovers(targets, coverers);
    this.at = {
      // Three sets for each piece.
      open: kernel.allocate(24 * words * (tree.mostPieces(tree.root) + 2)),
      list: kernel.allocate(12 * (size + 1)),
      bySize: kernel.allocate(8 * (size + 3)),
      heat: kernel.allocate(512 * words),
      placements: kernel.allocate(4 * MOST_LISTED * (tree.grid?.[0].length ?? 0)),
    };
    this.numbers = new Int32Array(kernel.memory.buffer);
    this.counts = new BigUint64Array(kernel.memory.buffer);
    for (let choice = 0; choice < size; choice++) {
      checkpoint();
      this.write(rivals + 8 * words * this.places[choice], tree.rivals(choice));
      if (covers) this.write(targets + 8 * words * choice, tree.targetsOf(choice));
    }
    for (let target = 0; covers && target < covers.targets; target++) {
      checkpoint();
      this.write(coverers + 8 * words * target, tree.coverersOf(target));
    }
  }

  /** At least two pieces must be left to place, and no more than there are open choices. */
  count(node: Node, left: Pieces, { bySize, heat, firstOnly = false }: Tallies): number {
    const { kernel, at, counts, places } = this;
    if (heat) for (const place of places) counts[at.heat / 8 + place] = 0n;
    kernel.setAim(heat ? at.heat : 0, firstOnly);
    const total = this.countByShape(node, left, bySize);
    if (heat)
      for (const [choice, place] of places.entries()) heat[choice] += Number(counts[at.heat / 8 + place]);
    return total;
  }

  /**
   * The placements in order, end to end, which lie in the kernel until its next use; `undefined` where they are too many,
   * or slow to find. The taken choices must fill the first rows, and each row's choices must come before the next row's.
   */
  list(node: Node, left: number): Int32Array | undefined {
    const { kernel, numbers, at } = this;
    const { taken } = node;
    const open = this.writeBoard(node, left);
    const first = at.placements / 4;
    this.writeCells(open);
    numbers.set(taken, first);
    kernel.setAim(0, false);
    const length = kernel.listRows(at.open, left, at.list, open.length, at.placements, taken.length);
    return length < 0 ? undefined : numbers.subarray(first, first + length * (taken.length + left));
  }

  private countByShape(node: Node, left: Pieces, bySize: Float64Array | undefined): number {
    const { model, grid } = this.tree;
    if (model.covers) return this.countCovers(node, left, bySize);
    if (left === null) return this.countAny(node, bySize);
    if (!grid) return this.countKinds(node, left);
    this.writeBoard(node, left);
    return this.kernel.countRows(this.at.open, left);
  }

  private write(address: number, set: readonly number[]): void {
    const { numbers, places, starts } = this;
    const first = address / 4;
    numbers.fill(0, first, first + 2 * starts[starts.length - 1]);
    if (!this.tree.kinds) numbers.set(set, first);
    else for (const choice of membersOf(set)) numbers[first + (places[choice] >> 5)] |= 1 << places[choice];
  }

  private countAny({ open, pieces }: Node, bySize: Float64Array | undefined): number {
    const counts = this.counts.subarray(this.at.bySize / 8, this.at.bySize / 8 + sizeOf(open) + 3).fill(0n);
    this.write(this.at.open, open);
    const total = this.kernel.countAny(this.at.open, this.at.bySize);
    if (bySize) {
      bySize[pieces]++;
      for (let more = 0; counts[more] > 0n; more++) bySize[pieces + 1 + more] += Number(counts[more]);
    }
    return total + 1;
  }

  private countCovers(
    { open, uncovered, pieces }: Node,
    left: Pieces,
    bySize: Float64Array | undefined,
  ): number {
    const { at, starts } = this;
    const counts = this.counts.subarray(at.bySize / 8, at.bySize / 8 + sizeOf(open) + 1).fill(0n);
    this.write(at.open, open);
    this.write(at.open + 8 * starts[1], uncovered);
    const total = this.kernel.countCovers(at.open, left ?? -1, bySize ? at.bySize : 0);
    if (bySize) for (const [more, count] of counts.entries()) bySize[pieces + more] += Number(count);
    return total;
  }

  private countKinds(node: Node, left: number): number {
    const { numbers, starts, at } = this;
    const needs = this.tree.kinds ? node.needs : [left];
    let entry = at.list / 4 + 3;
    for (let kind = needs.length - 1; kind >= 0; kind--) {
      for (let need = 1; need <= needs[kind]; need++) {
        numbers[entry++] = starts[kind];
        numbers[entry++] = starts[kind + 1];
        numbers[entry++] = need;
      }
    }
    this.write(at.open, node.open);
    return this.kernel.countKinds(at.open, at.list, left);
  }

  /** Gives a cell to each open choice, in the rows and columns that still lack a piece. */
  private frame({ open, needs }: Node): void {
    const lines = needs.filter((need) => need > 0).length / 2;
    let lacking = 0;
    const lanes = needs.map((need) => (need > 0 ? lacking++ % lines : 0));
    const choices = membersOf(open);
    for (const choice of choices) {
      const [row, column] = this.tree.quotasOf[choice];
      this.cells[choice] = MOST_KERNEL_ROWS * lanes[row] + lanes[column];
    }
    this.writeCells(choices);
    // A checkpoint may end the framing halfway.
    this.framed = undefined;
    this.kernel.frameRows(this.at.list, choices.length);
    this.framed = open;
  }

  private writeCells(choices: readonly number[]): void {
    let entry = this.at.list / 4;
    for (const choice of choices) {
      this.numbers[entry++] = this.cells[choice];
      this.numbers[entry++] = choice;
    }
  }

  /**
   * Returns the open choices. Giving out the cells is slow, so they are used again for every node below the one that they
   * were made for.
   */
  private writeBoard(node: Node, left: number): number[] {
    const { tree, framed, numbers, cells, at } = this;
    if (!framed || !isWithin(node.open, framed))
      this.frame(node.pieces + left > MOST_KERNEL_ROWS ? node : tree.root);
    numbers.fill(0, at.open / 4, at.open / 4 + 8);
    const open = membersOf(node.open);
    for (const choice of open) numbers[at.open / 4 + (cells[choice] >> 5)] |= 1 << cells[choice];
    return open;
  }
}

let loaded: Loaded | undefined;

/** The kernel holds one tree at a time, and searches may take turns. */
export function kernelFor(tree: Tree, checkpoint: Checkpoint): Pick<Loaded, 'count' | 'list'> {
  const kernel = kernelWith(checkpoint);
  if (loaded?.tree !== tree) {
    // A checkpoint may end the loading halfway.
    loaded = undefined;
    loaded = new Loaded(tree, kernel, checkpoint);
  }
  return loaded;
}
