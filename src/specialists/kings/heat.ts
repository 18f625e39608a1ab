/** How often each square holds one of the most kings: for each filling of a strip, the ways above times those below. */

import { range } from '../../numbers/arithmetic.js';
import type { Heat } from '../../sets/solver.js';
import { secondsFor } from '../../work/costs.js';
import { exceeds, LONGEST_UNIT_SECONDS, TABLE_BYTES } from '../../work/limit.js';
import { type Checkpoint, singleUnit, type Work } from '../../work/work.js';
import { boundBits, type Cells, fillingsOf, LOW, RIGHT } from './cells.js';
import { edgeWays, nextWays, secondsPerStrip, type Ways } from './order/ways.js';

/**
 * For each cell of a strip, the placements by the seat of its king. `above` is indexed by the set of low kings and
 * `below` by the set of high ones, which is its complement.
 */
function seatsBetween(above: Ways, below: Ways, checkpoint: Checkpoint): bigint[][] {
  const width = above.length - 1;
  const seats = range(width).map(() => [0n, 0n, 0n, 0n]);
  for (const [turn, ways] of above.entries()) {
    checkpoint();
    const sums = ways.map((count, low) => count * below[turn][ways.length - 1 - low]);
    // Each round sums over the last cell that is left, and so halves the list.
    for (let cell = width - 1; cell >= 0; cell--) {
      const right = cell >= turn ? RIGHT : 0;
      for (let set = 0, half = 2 ** cell; set < half; set++) {
        seats[cell][right] += sums[set];
        seats[cell][right + LOW] += sums[set + half];
        sums[set] += sums[set + half];
      }
    }
  }
  return seats;
}

function heatOf({ down, across, cols, kings }: Cells, checkpoint: Checkpoint): Heat {
  const [width, strips] = [Math.min(down, across), Math.max(down, across)];
  const counts = new Array<bigint>(4 * kings);
  const near: Ways[] = [];
  let ways = edgeWays(width);
  for (let strip = 0; strip < strips; strip++) {
    const report = (): void => checkpoint(strip / strips);
    if (strip > 0) ways = nextWays(ways, report);
    if (2 * strip < strips) near.push(ways);
    if (2 * strip + 1 < strips) continue;
    for (const [cell, seats] of seatsBetween(ways, near.pop() as Ways, report).entries()) {
      for (const [seat, count] of seats.entries()) {
        const [line, place] = [2 * strip + (seat & LOW ? 1 : 0), 2 * cell + (seat & RIGHT)];
        for (const at of [line, 2 * strips - 1 - line])
          counts[down >= across ? at * cols + place : place * cols + at] = count;
      }
    }
  }
  return { pieces: kings, count: counts[0] + counts[1] + counts[cols] + counts[cols + 1], counts };
}

/** For even sides. Half of the strips are kept, as big numbers on the heap. */
export function evenSidesHeat(cells: Cells): Work<Heat> | undefined {
  const [width, strips] = [Math.min(cells.down, cells.across), Math.max(cells.down, cells.across)];
  const bits = boundBits(strips, width);
  const bytes = (strips + 10) * fillingsOf(width) * (32 + bits / 24) + cells.kings * (32 + bits / 4);
  const products = secondsFor({ bigProduct: (strips / 2) * fillingsOf(width) * bits ** 1.5 });
  const seconds = 1.3 * strips * secondsPerStrip(width, bits / 2) + products;
  if (exceeds('memory', bytes, TABLE_BYTES) || exceeds('time', seconds, LONGEST_UNIT_SECONDS))
    return undefined;
  return singleUnit({ method: 'strip-table', version: '1', seconds }, (checkpoint) =>
    heatOf(cells, checkpoint),
  );
}
