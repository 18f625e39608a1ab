/**
 * Kings around any marks, in the cells of cells.ts. A cell holds at most one king, so no placement is larger than one with a king in every
 * cell that has a free square. Looking for such a placement is a constraint problem with a variable for each cell:
 * a square that attacks all the open squares of another cell can be closed, which may close further squares in turn.
 */

import { rivalSquares } from '../../model/attack.js';
import type { Problem } from '../../model/problem.js';
import { colOf, rowOf, type Square } from '../../model/square.js';
import { bitCount, range } from '../../numbers/arithmetic.js';
import type { Checkpoint } from '../../work/work.js';
import type { Core } from '../maximum/core.js';
import { SEATS, seatAt, squareOf } from './cells.js';

type Images = (square: Square) => readonly Square[];

const itself: Images = (square) => [square];

class CellGrid {
  /** The cells that have a free square. */
  readonly cells: number[];
  private readonly width: number;
  /** For each cell its open squares, as a bit for each seat. */
  private readonly open: Uint8Array;
  /** What the last `restrict` changed: each cell, followed by its open squares before. */
  private trail: number[] = [];

  /** The grid starts `up` rows above the board and `left` columns before it. */
  constructor(
    private readonly problem: Problem,
    free: readonly Square[],
    private readonly up = 0,
    private readonly left = 0,
  ) {
    this.width = (problem.cols >> 1) + 1;
    this.open = new Uint8Array(((problem.rows >> 1) + 1) * this.width);
    for (const square of free) this.open[this.cellOf(square)] |= this.bitOf(square);
    this.cells = range(this.open.length).filter((cell) => this.open[cell] !== 0);
  }

  isOpen(square: Square): boolean {
    return (this.open[this.cellOf(square)] & this.bitOf(square)) !== 0;
  }

  /** Closes the squares that no placement with a king in every cell has. False if that leaves a cell empty. */
  propagate(imagesOf: Images, checkpoint: Checkpoint): boolean {
    let isPossible = true;
    for (const cell of this.cells) {
      checkpoint();
      if (!this.restrict(cell, this.open[cell], imagesOf)) isPossible = false;
    }
    return isPossible;
  }

  /** Puts a cell's king on the first square that leaves no other cell empty. Where there is none, it gets no king. */
  choose(cell: number): boolean {
    for (const seat of SEATS) {
      if ((this.open[cell] & (1 << seat)) === 0) continue;
      if (this.restrict(cell, 1 << seat, itself)) return true;
      for (let at = this.trail.length - 2; at >= 0; at -= 2) this.open[this.trail[at]] = this.trail[at + 1];
    }
    this.open[cell] = 0;
    return false;
  }

  /** Once all cells have chosen: whether the square has a king, after giving it one if none attacks it. */
  fillIfSafe(square: Square): boolean {
    const cell = this.cellOf(square);
    if (
      this.open[cell] === 0 &&
      !rivalSquares('king', this.problem, square).some((rival) => this.isOpen(rival))
    )
      this.open[cell] = this.bitOf(square);
    return this.isOpen(square);
  }

  /** Leaves a cell only the squares in `kept`, and follows the consequences. False if they empty another cell. */
  private restrict(cell: number, kept: number, imagesOf: Images): boolean {
    const { open } = this;
    const trail = [cell, open[cell]];
    this.trail = trail;
    open[cell] = kept;
    let isPossible = true;
    for (let next = 0; next < trail.length; next += 2) {
      for (const square of this.attackersOfAll(trail[next])) {
        for (const image of imagesOf(square)) {
          if (!this.isOpen(image)) continue;
          const other = this.cellOf(image);
          trail.push(other, open[other]);
          open[other] &= ~this.bitOf(image);
          if (open[other] === 0) isPossible = false;
        }
      }
    }
    return isPossible;
  }

  /** The open squares that attack every open square of a cell, in the order of their own cells. */
  private attackersOfAll(cell: number): Square[] {
    const { problem, width } = this;
    const own = this.open[cell];
    // On a flat board, a king outside a cell attacks at most two of its squares.
    if (own === 0 || (bitCount(own) > 2 && !problem.wrap)) return [];
    const shift = this.up * problem.cols + this.left;
    let common: Square[] | undefined;
    for (let seat = 0; seat < 4 && common?.length !== 0; seat++) {
      if ((own & (1 << seat)) === 0) continue;
      const rivals = rivalSquares(
        'king',
        problem,
        squareOf(problem, Math.floor(cell / width), cell % width, seat) - shift,
      );
      common =
        common?.filter((square) => rivals.includes(square)) ?? rivals.filter((square) => this.isOpen(square));
    }
    return common?.sort((a, b) => this.cellOf(a) - this.cellOf(b)) ?? [];
  }

  private cellOf(square: Square): number {
    const { problem, up, left, width } = this;
    return ((rowOf(problem, square) + up) >> 1) * width + ((colOf(problem, square) + left) >> 1);
  }

  private bitOf(square: Square): number {
    const { problem, up, left } = this;
    return 1 << seatAt(rowOf(problem, square) + up, colOf(problem, square) + left);
  }
}

/** Many kings on the free squares, found greedily, and a proved bound on how many fit there. */
export function packKings(
  problem: Problem,
  free: readonly Square[],
  checkpoint: Checkpoint,
): { kings: Square[]; most: number } {
  const grid = new CellGrid(problem, free);
  const most = grid.cells.length - (grid.propagate(itself, checkpoint) ? 0 : 1);
  for (const cell of grid.cells) {
    checkpoint();
    grid.choose(cell);
  }
  return { kings: free.filter((square) => grid.fillIfSafe(square)), most };
}

/**
 * The core of a model of kings, whose choices are the `free` squares; `undefined` unless a placement with a king in
 * every cell is found. A square is closed together with its images, so that the core keeps the board's symmetries.
 */
export function coreOfKings(
  problem: Problem,
  free: readonly Square[],
  rivalsOf: (choice: number) => readonly number[],
  imagesOf: Images,
  checkpoint: Checkpoint,
): Core | undefined {
  // Of the four ways to lay the grid, only one with the fewest cells can have them all filled.
  const grids = SEATS.map((shift) => new CellGrid(problem, free, shift >> 1, shift & 1));
  const [grid] = grids.sort((a, b) => a.cells.length - b.cells.length);
  if (!grid.propagate(imagesOf, checkpoint)) return undefined;
  const isOpen = free.map((square) => grid.isOpen(square));
  for (const cell of grid.cells) {
    checkpoint();
    if (!grid.choose(cell)) return undefined;
  }
  const open = range(free.length).filter((choice) => isOpen[choice]);
  const forced: number[] = [];
  const groups: number[][] = [];
  for (const choice of open) {
    checkpoint();
    if (rivalsOf(choice).some((rival) => isOpen[rival])) groups.push([choice]);
    else forced.push(choice);
  }
  return { most: grid.cells.length, forced, groups, taken: grid.cells.length - forced.length };
}
