/**
 * Random access on even boards that are too wide for a table of strips, such as 20×100.
 *
 * Counts then run across the columns of cells while the order still runs along the rows, so each row is counted
 * afresh: once from the right, for the part of the board that is still undecided, and once from the left while its
 * squares are chosen.
 */

import { type Choose, descentSet } from '../../../sets/descent.js';
import type { Indexing } from '../../../sets/solver.js';
import { secondsFor } from '../../../work/costs.js';
import { exceeds } from '../../../work/limit.js';
import { type Checkpoint, singleUnit } from '../../../work/work.js';
import { boundBits, type Cells, fillingsOf, LOW, leavesOpen, RIGHT, SEATS, squareOf } from '../cells.js';
import { placementsAfter } from './walk.js';
import { edgeWays, nextWays, secondsPerStrip, totalOf, type Ways } from './ways.js';

/** The counts from the right stay on the heap while a row is chosen. */
const MOST_HEAP_BYTES = 200 * 2 ** 20;

/** For each cell of the uppermost undecided strip, the seats that its king may still take. */
type Options = number[][];

/** The seat of a column's top king. Its turning point is the number of kings that sit high. */
function topSeat(turn: number, sitsRight: number): number {
  return (turn === 0 ? LOW : 0) + (sitsRight & 1) * RIGHT;
}

/** Drops the fillings whose top king sits elsewhere. Seen from the right, sets hold the kings that sit left. */
function restrict(ways: Ways, seats: readonly number[], seenFrom: 'left' | 'right'): Ways {
  const flip = seenFrom === 'left' ? 0 : 1;
  return ways.map((values, turn) => {
    const kept = [0, 1].map((bit) => seats.includes(topSeat(turn, bit ^ flip)));
    return values.map((value, set) => (kept[set & 1] ? value : 0n));
  });
}

function waysFromRight(height: number, options: Options, checkpoint: Checkpoint): Ways[] {
  const ways = [edgeWays(height)];
  for (let cell = options.length - 1; cell > 0; cell--) {
    ways.push(nextWays(restrict(ways[ways.length - 1], options[cell], 'right'), checkpoint));
  }
  return ways.reverse();
}

function placementsWith(seat: number, fromLeft: Ways, fromRight: Ways): bigint {
  const all = fromLeft[0].length - 1;
  let total = 0n;
  fromLeft.forEach((values, turn) => {
    if (topSeat(turn, seat) !== seat) return;
    for (let set = seat & RIGHT; set <= all; set += 2) total += values[set] * fromRight[turn][all - set];
  });
  return total;
}

/** Chooses the upper (`level` 0) or the lower (`LOW`) row of a strip, and narrows `options` to match. */
function descendRow(
  cells: Cells,
  strip: number,
  level: number,
  options: Options,
  choose: Choose,
  checkpoint: Checkpoint,
): void {
  const height = cells.down - strip;
  const fromRight = waysFromRight(height, options, checkpoint);
  let fromLeft = edgeWays(height);
  for (let cell = 0; cell < cells.across; cell++) {
    const taken = options[cell].find(
      (seat) =>
        (seat & LOW) === level &&
        choose(squareOf(cells, strip, cell, seat), placementsWith(seat, fromLeft, fromRight[cell])),
    );
    options[cell] = taken === undefined ? options[cell].filter((seat) => (seat & LOW) !== level) : [taken];
    fromLeft = nextWays(restrict(fromLeft, options[cell], 'left'), checkpoint);
  }
}

function descend(cells: Cells, choose: Choose, checkpoint: Checkpoint): void {
  let above: number[] | undefined;
  for (let strip = 0; strip < cells.down; strip++) {
    const options: Options = Array.from({ length: cells.across }, (_, cell) =>
      SEATS.filter((seat) => seat & LOW || leavesOpen(above, cell, seat)),
    );
    for (const level of [0, LOW]) descendRow(cells, strip, level, options, choose, checkpoint);
    above = options.flat();
  }
}

function countByColumns({ down, across }: Cells, checkpoint: Checkpoint): bigint {
  let ways = edgeWays(down);
  for (let cell = 1; cell < across; cell++) ways = nextWays(ways, () => checkpoint(cell / across));
  return totalOf(ways);
}

export function indexingByColumns(cells: Cells): Indexing<{ readonly count: bigint }> | undefined {
  const { down, across } = cells;
  const meanBits = boundBits(down, across) / 2;
  if (down >= across || exceeds('memory', across * fillingsOf(down) * (32 + meanBits / 8), MOST_HEAP_BYTES))
    return undefined;
  const seconds = across * secondsPerStrip(down, meanBits);
  const products = (across * fillingsOf(down) * meanBits ** 2) / 50;
  return {
    work: singleUnit({ method: 'column-transfer', version: '1', seconds }, (checkpoint) => ({
      count: countByColumns(cells, checkpoint),
    })),
    secondsPerItem: 4.5 * seconds + secondsFor({ bigStepBit: products, setUp: 20 * cells.kings }),
    open: ({ count }, checkpoint) =>
      descentSet(
        { pieces: cells.kings, count },
        (choose) => descend(cells, choose, checkpoint),
        (last) => placementsAfter(cells, last, checkpoint),
      ),
  };
}
