/** Describes the quarters of a board to the kernel, and keeps the lists of their fillings that it makes. */

import { type Band, type Cut, diagonalsOf } from './cut.js';
import type { Kernel } from './kernel.js';
import { NO_PAYLOADS, type Payloads } from './payloads.js';

/** The kernel stores a list as planes, each of which has this many bits of every mask. */
const PLANE_BITS = 16;
const FEWEST_MASK_PLANES = 3;

/** Past this many bytes the lists are dropped, and made again as needed. */
const KEPT_BYTES = 48 * 2 ** 20;

interface Quarter {
  /** The addresses of its squares, column by column, and of the free rows of each column. */
  readonly squares: number;
  readonly free: number;
  /** Its number of rows. */
  readonly height: number;
  /** For each subset of its columns that has been asked for, the address of the fillings that use it. */
  readonly lists: Map<number, number>;
}

/** Writes three 64-bit words for each square: its mask, its diagonals that stay in the quarter, and its payload. */
function describe(kernel: Kernel, cut: Cut, half: number, cols: Band, payloads: Payloads): Quarter {
  const rows = cut.rows[half];
  const squares = kernel.allocate(24 * rows.length * cols.length);
  const free = kernel.allocate(4 * cols.length);
  const words = new BigUint64Array(kernel.memory.buffer, squares, 3 * rows.length * cols.length);
  const freeRows = new Uint32Array(kernel.memory.buffer, free, cols.length);
  const ofQuarter: number[] = [];
  cols.forEach((col, x) => {
    rows.forEach((row, y) => {
      if (!(cut.board.free[row] & (1 << col))) return;
      freeRows[x] |= 1 << y;
      const at = 3 * (x * rows.length + y);
      words[at + 2] = payloads.of(row, col);
      for (const diagonal of diagonalsOf(cut.board.cols, row, col)) {
        const bit = cut.bits[half].get(diagonal);
        if (bit === undefined && !ofQuarter.includes(diagonal)) ofQuarter.push(diagonal);
        if (bit === undefined) words[at + 1] |= 1n << BigInt(ofQuarter.indexOf(diagonal));
        else words[at] |= 1n << BigInt(bit);
      }
    });
  });
  if (ofQuarter.length > 64) throw new Error('A quarter has more diagonals of its own than fit in a word.');
  return { squares, free, height: rows.length, lists: new Map() };
}

export class Quarters {
  private readonly quarters: Quarter[][];
  private readonly planes: number;
  private readonly base: number;

  constructor(
    private readonly kernel: Kernel,
    cut: Cut,
    payloads: Payloads = NO_PAYLOADS,
  ) {
    this.quarters = [0, 1].map((half) => cut.cols.map((cols) => describe(kernel, cut, half, cols, payloads)));
    const ofMask = Math.max(FEWEST_MASK_PLANES, Math.ceil(cut.usedBits / PLANE_BITS));
    const ofPayload = Math.ceil(payloads.bits / PLANE_BITS);
    kernel.layPlanes(ofMask, ofPayload, Math.ceil(cut.sharedBits / PLANE_BITS));
    this.planes = ofMask + ofPayload;
    this.base = kernel.stackTop();
  }

  /** The address of a quarter's fillings on these columns, listed by the rows that they use. They last until `trim`. */
  listsOf(half: number, colBand: number, columns: number): number {
    const { squares, free, height, lists } = this.quarters[half][colBand];
    const address = lists.get(columns) ?? this.kernel.listQuarter(squares, free, height, columns);
    lists.set(columns, address);
    return address;
  }

  /** Drops all the lists if they have grown too large. */
  trim(): void {
    if (this.planes * (this.kernel.stackTop() - this.base) < KEPT_BYTES) return;
    for (const { lists } of this.quarters.flat()) lists.clear();
    this.kernel.release(this.base);
  }
}
