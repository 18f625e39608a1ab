/**
 * From one placement to the next, with no table. The order reads a strip's upper row first, where each cell offers
 * high left, then high right, then nothing; the lower row then only settles the turning point. No choice is a dead
 * end, because every king still to come can sit low (or, with an odd number of rows, repeat the strip above).
 */

import type { Placement } from '../../../model/placement.js';
import type { Square } from '../../../model/square.js';
import { secondsFor } from '../../../work/costs.js';
import type { Checkpoint } from '../../../work/work.js';
import { type Cells, LOW, leavesOpen, RIGHT, seatAt, squareOf } from '../cells.js';

/** From this length on, each copy of an array takes fresh pages of memory. */
const LARGE_ARRAY = 2 ** 14;

/** The seat of each king, strip by strip. */
type Seating = Uint8Array[];

function emptySeating({ down, across }: Cells): Seating {
  return Array.from({ length: down }, () => new Uint8Array(across));
}

function seatingOf(cells: Cells, placement: Placement): Seating {
  const seating = emptySeating(cells);
  for (const square of placement) {
    const row = Math.floor(square / cells.cols);
    const col = square - row * cells.cols;
    seating[row >> 1][col >> 1] = seatAt(row, col);
  }
  return seating;
}

/** Brings `squares` up to date from `firstStrip` down. */
function writeSquares(cells: Cells, seating: Seating, firstStrip: number, squares: Square[]): void {
  let king = firstStrip * cells.across;
  for (let strip = firstStrip; strip < cells.down; strip++) {
    const seats = seating[strip];
    for (let level = 0; level <= LOW; level += LOW) {
      for (let cell = 0; cell < cells.across; cell++) {
        if ((seats[cell] & LOW) === level) squares[king++] = squareOf(cells, strip, cell, seats[cell]);
      }
    }
  }
}

/** Gives a strip its first filling among those that keep the upper row of the first `kept` cells. */
function refill(cells: Cells, seats: Uint8Array, above: Uint8Array | undefined, kept: number): void {
  let right = 0;
  for (let cell = 0; cell < seats.length; cell++) {
    if (cell >= kept) {
      if (right === 0 && leavesOpen(above, cell, 0)) seats[cell] = 0;
      else seats[cell] = cells.maySitRight && leavesOpen(above, cell, RIGHT) ? RIGHT : LOW;
    }
    if (seats[cell] === RIGHT) right = RIGHT;
    else if (seats[cell] & LOW) seats[cell] = LOW + right;
  }
}

/** Gives a strip its next filling, if it has one. */
function advanceStrip(cells: Cells, seats: Uint8Array, above: Uint8Array | undefined): boolean {
  const lastLeft = seats.findLastIndex((seat) => !(seat & RIGHT));
  if (cells.maySitRight && lastLeft >= 0 && seats[lastLeft] === LOW) {
    seats[lastLeft] = LOW + RIGHT;
    return true;
  }
  for (let cell = seats.length - 1; cell >= 0; cell--) {
    if (seats[cell] === 0 && cells.maySitRight && leavesOpen(above, cell, RIGHT)) seats[cell] = RIGHT;
    else if (!(seats[cell] & LOW) && cells.maySitLow) seats[cell] = LOW;
    else continue;
    refill(cells, seats, above, cell + 1);
    return true;
  }
  return false;
}

/** Moves on to the next placement, and returns the first strip that changed; `undefined` after the last. */
function advance(cells: Cells, seating: Seating): number | undefined {
  let changed = cells.down - 1;
  while (changed >= 0 && !advanceStrip(cells, seating[changed], seating[changed - 1])) changed--;
  if (changed < 0) return undefined;
  for (let strip = changed + 1; strip < cells.down; strip++)
    refill(cells, seating[strip], seating[strip - 1], 0);
  return changed;
}

/** The placements after `last`, or all of them when it is `null`. */
export function* placementsAfter(
  cells: Cells,
  last: Placement | null,
  checkpoint: Checkpoint,
): Iterable<Placement> {
  const seating = last ? seatingOf(cells, last) : emptySeating(cells);
  const squares: Square[] = last ? last.slice() : [];
  if (!last) {
    writeSquares(cells, seating, 0, squares);
    yield squares.slice();
  }
  for (let changed = advance(cells, seating); changed !== undefined; changed = advance(cells, seating)) {
    checkpoint();
    writeSquares(cells, seating, changed, squares);
    yield squares.slice();
  }
}

/** Most steps rewrite the last strip, and copy the rest. */
export function secondsPerStep(cells: Cells): number {
  const stepsPerKing = cells.kings < LARGE_ARRAY ? 1.25 : 8;
  return secondsFor({ listItem: 13 + cells.across / 2, typedStep: stepsPerKing * cells.kings });
}
