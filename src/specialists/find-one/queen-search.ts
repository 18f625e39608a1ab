/**
 * Decides whether some number of queens fits on a list of squares, by exhaustive search.
 *
 * Each queen needs a line of its own in every direction, so a branch fails once a direction has fewer lines with
 * a free square than there are queens to place. The search branches on a line of the tightest direction: the one
 * with the fewest free squares, divided by how often it has caused a failure. Those weights outlive a restart,
 * which lets the hard part of a board rise to the top of the tree.
 */

import { NONE } from '../../engines/matching.js';
import type { Random } from '../../numbers/random.js';
import type { Checkpoint } from '../../work/work.js';
import { DIRECTIONS, type QueenLines } from './queen-lines.js';

export class QueenSearch {
  private readonly isFree: Uint8Array;
  private readonly freeOn: Int32Array;
  private readonly weight: Float64Array;
  /** For each direction, the lines that have a free square. */
  private readonly usable = new Int32Array(DIRECTIONS);
  /** The cells that are no longer free, in the order of their loss. */
  private readonly trail: Int32Array;
  private lost = 0;
  /** For each queen: its cell, `lost` before it came, and whether it had no alternative that is worth trying. */
  private readonly cellOf: Int32Array;
  private readonly lostBefore: Int32Array;
  private readonly isForced: Uint8Array;
  private placed = 0;

  constructor(
    private readonly lines: QueenLines,
    private readonly wanted: number,
    private readonly random: Random,
  ) {
    const { first, through, cells } = lines;
    this.isFree = new Uint8Array(through.length / DIRECTIONS).fill(1);
    this.trail = new Int32Array(this.isFree.length);
    this.freeOn = cells.starts.subarray(1).map((end, line) => end - cells.starts[line]);
    this.weight = new Float64Array(this.freeOn.length).fill(1);
    this.usable.set(first.slice(1).map((end, direction) => end - first[direction]));
    this.cellOf = new Int32Array(wanted);
    this.lostBefore = new Int32Array(wanted);
    this.isForced = new Uint8Array(wanted);
  }

  /** The cells of a placement; `null` when there is none; `undefined` for a pause after `failures`. */
  run(failures: number, checkpoint: Checkpoint): number[] | null | undefined {
    const { usable } = this;
    for (let step = 0, failed = 0, since = this.lost; this.placed < this.wanted; step++) {
      if (step % 64 === 0) checkpoint();
      const fewest = Math.min(usable[0], usable[1], usable[2], usable[3]);
      const spare = fewest - (this.wanted - this.placed);
      if (spare >= 0) {
        since = this.lost;
        this.branchOn(this.tightestLine(fewest), spare);
        continue;
      }
      this.blame(since);
      if (!this.backtrack()) return null;
      since = this.lost - 1;
      if (++failed >= failures) return undefined;
    }
    return Array.from(this.cellOf);
  }

  /** Keeps the weights, and the squares that were ruled out with no queen placed. */
  restart(): void {
    if (this.placed > 0) this.takeBack(0);
  }

  private tightestLine(fewest: number): number {
    const { freeOn, weight, usable } = this;
    const { first } = this.lines;
    let best = 0;
    let bestScore = Infinity;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      if (usable[direction] !== fewest) continue;
      for (let line = first[direction], end = first[direction + 1]; line < end; line++) {
        const free = freeOn[line];
        if (free === 1) return line;
        if (free === 0 || free >= bestScore * weight[line]) continue;
        best = line;
        bestScore = free / weight[line];
      }
    }
    return best;
  }

  /** Tries the square of the line that attacks the fewest others, with a little noise to break ties. */
  private branchOn(line: number, spare: number): void {
    const { isFree, freeOn } = this;
    const { starts, items } = this.lines.cells;
    let best = 0;
    let bestScore = Infinity;
    for (let at = starts[line]; at < starts[line + 1]; at++) {
      if (!isFree[items[at]]) continue;
      const score = this.victimsOf(items[at]) + 2 * this.random();
      if (score >= bestScore) continue;
      best = items[at];
      bestScore = score;
    }
    // A square that attacks along one line only is as good as any other on that line.
    const isForced = spare === 0 ? freeOn[line] === 1 : this.attacksOneWay(best);
    this.isForced[this.placed] = isForced ? 1 : 0;
    this.place(best);
  }

  private victimsOf(cell: number): number {
    let victims = 0;
    for (let at = DIRECTIONS * cell; at < DIRECTIONS * (cell + 1); at++) {
      victims += this.freeOn[this.lines.through[at]] - 1;
    }
    return victims;
  }

  private attacksOneWay(cell: number): boolean {
    let ways = 0;
    for (let at = DIRECTIONS * cell; at < DIRECTIONS * (cell + 1); at++) {
      if (this.freeOn[this.lines.through[at]] > 1) ways++;
    }
    return ways <= 1;
  }

  private place(cell: number): void {
    const { through, cells } = this.lines;
    const { starts, items } = cells;
    this.cellOf[this.placed] = cell;
    this.lostBefore[this.placed++] = this.lost;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const line = through[DIRECTIONS * cell + direction];
      for (let at = starts[line]; this.freeOn[line] > 0; at++) {
        if (this.isFree[items[at]]) this.lose(items[at]);
      }
    }
  }

  private lose(cell: number): void {
    const { freeOn, usable } = this;
    const { through } = this.lines;
    this.isFree[cell] = 0;
    this.trail[this.lost++] = cell;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      usable[direction] -= Number(--freeOn[through[DIRECTIONS * cell + direction]] === 0);
    }
  }

  /** Removes this queen and all later ones. */
  private takeBack(queen: number): void {
    const { freeOn, usable, trail, isFree } = this;
    const { through } = this.lines;
    for (let at = this.lostBefore[queen]; at < this.lost; at++) {
      const cell = trail[at];
      isFree[cell] = 1;
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        usable[direction] += Number(freeOn[through[DIRECTIONS * cell + direction]]++ === 0);
      }
    }
    this.lost = this.lostBefore[queen];
    this.placed = queen;
  }

  /** Rules out the latest free choice, if there is one. */
  private backtrack(): boolean {
    let queen = this.placed - 1;
    while (queen >= 0 && this.isForced[queen]) queen--;
    if (queen < 0) return false;
    this.takeBack(queen);
    this.lose(this.cellOf[queen]);
    return true;
  }

  /** Adds weight to the lines that the last step emptied, other than by giving them a queen. */
  private blame(since: number): void {
    const { through } = this.lines;
    const latest = this.placed - 1;
    const hasQueen = latest >= 0 && this.lostBefore[latest] === since;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      if (this.usable[direction] >= this.wanted - this.placed) continue;
      const filled = hasQueen ? through[DIRECTIONS * this.cellOf[latest] + direction] : NONE;
      for (let at = since; at < this.lost; at++) {
        const line = through[DIRECTIONS * this.trail[at] + direction];
        if (this.freeOn[line] === 0 && line !== filled) this.weight[line]++;
      }
    }
  }
}
