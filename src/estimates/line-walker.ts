/**
 * A walker for models whose conflicts are lines. An open choice lies where free lines cross, so it looks only at those
 * crossings. Most moves are made when few lines are free, and for n queens this makes them several times as fast.
 */

import { type Direction, directionsIn } from '../engines/graph.js';
import type { Model } from '../model/model.js';
import { memoise } from '../work/memoise.js';
import type { FlatModel } from './flat-model.js';
import { Walker } from './walker.js';

/** On a long, thin board most diagonals never meet, and a table of all pairs would be nearly empty. */
const MOST_PAIRS_PER_CHOICE = 16;
const CROSSING_OPERATIONS = 2;

/** The directions with how many lines each has, the fewest first; `undefined` where this walker does not apply. */
export const linesIn = memoise((model: Model): Direction[] | undefined => {
  const { size, quotas } = model;
  const counted = directionsIn(model).toSorted((a, b) => a.lines - b.lines);
  const fits =
    counted.length > 1 &&
    counted.every(({ lines }) => lines * counted[0].lines <= MOST_PAIRS_PER_CHOICE * size);
  return fits && quotas.length === 0 ? counted : undefined;
});

/**
 * Where lines cross. The lines of all directions are numbered together. A line's choices are looked up by the lines of
 * the first direction that cross it or, if it is one of those, by the lines of the second.
 */
export interface Crossings {
  /** The first line of each direction, and then the number of all lines. */
  readonly firstLines: Int32Array;
  /** For each choice, its line in each direction. */
  readonly linesOf: Int32Array;
  /** `choices[bases[line] + other]` is the choice on both lines. Where there is none, it is one past the last, whose lines are never free. */
  readonly bases: Int32Array;
  readonly choices: Int32Array;
}

const crossedBy = (direction: number): number => (direction === 0 ? 1 : 0);

export function crossingsOf(model: Model): Crossings | undefined {
  const directions = linesIn(model);
  if (!directions) return undefined;
  const firstLines = new Int32Array(directions.length + 1);
  for (const [i, { lines }] of directions.entries()) firstLines[i + 1] = firstLines[i] + lines;
  const bases = new Int32Array(firstLines[directions.length]);
  let pairs = 0;
  for (const i of directions.keys()) {
    for (let line = firstLines[i]; line < firstLines[i + 1]; line++) {
      bases[line] = pairs - firstLines[crossedBy(i)];
      pairs += directions[crossedBy(i)].lines;
    }
  }
  const linesOf = new Int32Array((model.size + 1) * directions.length).fill(bases.length);
  const choices = new Int32Array(pairs).fill(model.size);
  for (let choice = 0; choice < model.size; choice++) {
    const lines = directions.map(({ lineOf }, i) => firstLines[i] + lineOf[choice]);
    linesOf.set(lines, choice * lines.length);
    for (const [i, line] of lines.entries()) choices[bases[line] + lines[crossedBy(i)]] = choice;
  }
  return { firstLines, linesOf, bases, choices };
}

export class LineWalker extends Walker {
  private readonly isUsed: Uint8Array;
  /** The free lines of each direction, from its first line's number up to its `freeEnds`. */
  private readonly free: Int32Array;
  private readonly freeEnds: Int32Array;
  private readonly placeOfLine: Int32Array;
  /** The choices of one line that change. They are gathered with no branch, since none could be predicted. */
  private readonly changed: Int32Array;

  constructor(
    flat: FlatModel,
    private readonly crossings: Crossings,
  ) {
    super(flat);
    this.closedBy[flat.size] = 1;
    this.isUsed = new Uint8Array(crossings.bases.length + 1).fill(1, crossings.bases.length);
    this.free = Int32Array.from(this.isUsed.keys());
    this.changed = this.free.slice();
    this.placeOfLine = this.free.slice();
    this.freeEnds = crossings.firstLines.slice(1);
  }

  protected override closeRivals(taken: number): void {
    const { closedBy, free, freeEnds, placeOfLine, changed } = this;
    const { firstLines, linesOf, bases, choices } = this.crossings;
    const directions = freeEnds.length;
    for (let i = 0; i < directions; i++) {
      const base = bases[linesOf[taken * directions + i]];
      const end = freeEnds[crossedBy(i)];
      let found = 0;
      for (let at = firstLines[crossedBy(i)]; at < end; at++) {
        const choice = choices[base + free[at]];
        changed[found] = choice;
        found += 1 - closedBy[choice];
        closedBy[choice] = 1;
      }
      for (let at = 0; at < found; at++) this.unlist(changed[at]);
      this.operations += CROSSING_OPERATIONS * (end - firstLines[crossedBy(i)]);
    }
    for (let i = 0; i < directions; i++) {
      const line = linesOf[taken * directions + i];
      const last = free[--freeEnds[i]];
      free[placeOfLine[line]] = last;
      placeOfLine[last] = placeOfLine[line];
      this.isUsed[line] = 1;
    }
  }

  protected override reopenRivals(dropped: number): void {
    const { closedBy, free, freeEnds, isUsed, changed } = this;
    const { firstLines, linesOf, bases, choices } = this.crossings;
    const directions = freeEnds.length;
    for (let i = 0; i < directions; i++) {
      const line = linesOf[dropped * directions + i];
      this.placeOfLine[line] = freeEnds[i];
      free[freeEnds[i]++] = line;
      isUsed[line] = 0;
    }
    for (let i = 0; i < directions; i++) {
      const base = bases[linesOf[dropped * directions + i]];
      const end = freeEnds[crossedBy(i)];
      let found = 0;
      for (let at = firstLines[crossedBy(i)]; at < end; at++) {
        const choice = choices[base + free[at]];
        let used = 0;
        for (let other = 1; other < directions; other++) used |= isUsed[linesOf[choice * directions + other]];
        changed[found] = choice;
        found += closedBy[choice] - used;
        closedBy[choice] = used;
      }
      for (let at = 0; at < found; at++) this.list(changed[at]);
      this.operations += CROSSING_OPERATIONS * (end - firstLines[crossedBy(i)]);
    }
  }
}
