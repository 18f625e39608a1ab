/**
 * A stage is a chain of levels, each a weighted set of the walker's states, that leads from a set whose size is known
 * to the one that is wanted. The sizes of two neighbouring levels differ by the mean of `factor` over the first.
 */

import { type Lists, lengthOf } from '../numbers/lists.js';
import type { RandomStream } from '../numbers/random-stream.js';
import type { CoverLists } from './flat-model.js';
import type { Walker } from './walker.js';

export interface Stage {
  /** The last level. */
  readonly levels: number;
  /** Whether the walker's state is one of those that the stage counts. */
  isGoal(level: number): boolean;
  /** What the walker's weight is multiplied by on its way to the next level; 0 at a dead end. */
  factor(level: number): number;
  /** Takes the walker to the next level, and gives a last correction to its weight, which is mostly 1. */
  advance(): number;
  /** One move of a Markov chain that keeps the level's distribution. */
  move(level: number): void;
}

/** Level j has the sets of j choices, all of equal weight. */
export class Growth implements Stage {
  readonly levels: number;
  /** With sides, how far one colour may run ahead of another. Without a bound, one colour would soon fill the board. */
  private readonly lead: number;

  constructor(
    private readonly walker: Walker,
    private readonly random: RandomStream,
  ) {
    const { size, total, buckets, fixedOfColour } = walker.flat;
    this.levels = Math.min(size, total);
    this.lead = fixedOfColour
      ? Math.max(spreadOf(fixedOfColour), ...buckets.map(({ weight }) => weight))
      : Infinity;
  }

  isGoal(): boolean {
    const { weight, weightOfKind, flat } = this.walker;
    if (flat.total < Infinity) return weight === flat.total;
    return (
      !flat.fixedOfColour || spreadOf(flat.fixedOfColour.map((n, colour) => n + weightOfKind[colour])) === 0
    );
  }

  /** A set is reached once from each of its subsets on the level before. */
  factor(level: number): number {
    return this.openCount() / (level + 1);
  }

  private openCount(): number {
    let open = 0;
    for (let bucket = 0; bucket < this.walker.openInBucket.length; bucket++) open += this.openIn(bucket);
    return open;
  }

  /** With sides, the subsets in which a colour is too far ahead are not on the level before. */
  advance(): number {
    const { walker } = this;
    this.add();
    if (this.lead === Infinity) return 1;
    const subsets = walker.flat.buckets.reduce(
      (sum, { kind, weight }, bucket) =>
        sum + (this.staysLevel(kind, -weight) ? walker.takenInBucket[bucket] : 0),
      0,
    );
    return walker.count / subsets;
  }

  /** Lifts a piece, and puts it down on any open choice. That is symmetric, so it is never turned down. */
  move(): void {
    const { walker } = this;
    walker.drop(walker.taken[this.random.below(walker.count)]);
    this.add();
  }

  private add(): void {
    let [bucket, index] = [0, this.random.below(this.openCount())];
    while (index >= this.openIn(bucket)) index -= this.openIn(bucket++);
    this.walker.take(this.walker.openAt(bucket, index));
  }

  private openIn(bucket: number): number {
    const { flat, weight: taken, weightOfKind, openInBucket } = this.walker;
    const { kind, weight } = flat.buckets[bucket];
    const fits = taken + weight <= flat.total && weightOfKind[kind] + weight <= flat.mostOfKind[kind];
    return fits && (this.lead === Infinity || this.staysLevel(kind, weight)) ? openInBucket[bucket] : 0;
  }

  private staysLevel(colour: number, change: number): boolean {
    const { weightOfKind } = this.walker;
    weightOfKind[colour] += change;
    const spread = spreadOf(weightOfKind);
    weightOfKind[colour] -= change;
    this.walker.operations += 4 * weightOfKind.length;
    return spread <= this.lead;
  }
}

function spreadOf(numbers: ArrayLike<number>): number {
  let [least, most] = [numbers[0], numbers[0]];
  for (let i = 1; i < numbers.length; i++) {
    least = Math.min(least, numbers[i]);
    most = Math.max(most, numbers[i]);
  }
  return most - least;
}

const FEWEST_TEMPERATURES = 32;
/** The operations of a move's random numbers and its test. */
const MOVE_OPERATIONS = 40;

/**
 * Anneals the goals of `Growth` until they cover every target. A state has the weight x to the power of its uncovered
 * targets, and x falls from 1 to 0. It falls as a square, which gives all levels about the same variance.
 */
export class Annealing implements Stage {
  readonly levels: number;

  constructor(
    private readonly walker: Walker,
    private readonly random: RandomStream,
    private readonly covers: CoverLists,
  ) {
    this.levels = Math.max(covers.targets, FEWEST_TEMPERATURES);
  }

  isGoal(level: number): boolean {
    return level === this.levels;
  }

  factor(level: number): number {
    const { uncovered } = this.walker;
    return uncovered === 0 ? 1 : Math.exp(uncovered * (this.logX(level + 1) - this.logX(level)));
  }

  advance(): number {
    return 1;
  }

  move(level: number): void {
    const { walker, random } = this;
    walker.operations += MOVE_OPERATIONS;
    const sort = random.below(walker.flat.total < Infinity ? 4 : 8);
    if (sort >= 6) this.add(level);
    else if (walker.count === 0) return;
    else if (sort >= 4) this.remove(level);
    else this.relocate(level, sort > 0);
  }

  private logX(level: number): number {
    return 2 * Math.log(1 - level / this.levels);
  }

  /** The test of Metropolis and Hastings. `odds` is the chance of the way back over that of the way here. */
  private accepts(level: number, uncoveredBefore: number, odds: number): boolean {
    const more = this.walker.uncovered - uncoveredBefore;
    return this.random.next() < odds * (more === 0 ? 1 : Math.exp(more * this.logX(level)));
  }

  private openCount(): number {
    return this.walker.openInBucket.reduce((sum, open) => sum + open, 0);
  }

  private add(level: number): void {
    const { walker } = this;
    const [{ uncovered, openInBucket }, open] = [walker, this.openCount()];
    if (open === 0) return;
    let [bucket, index] = [0, this.random.below(open)];
    while (index >= openInBucket[bucket]) index -= openInBucket[bucket++];
    const choice = walker.openAt(bucket, index);
    walker.take(choice);
    if (!this.accepts(level, uncovered, open / walker.count)) walker.drop(choice);
  }

  private remove(level: number): void {
    const { walker } = this;
    const { uncovered, count } = walker;
    const choice = walker.taken[this.random.below(count)];
    walker.drop(choice);
    if (!this.accepts(level, uncovered, count / this.openCount())) walker.take(choice);
  }

  /** When few targets are uncovered, a piece can seldom go far. So most moves go to a choice that shares a target with it. */
  private relocate(level: number, isNear: boolean): void {
    const { walker, random } = this;
    const { bucketOf } = walker.flat;
    const { targetsOf, coverersOf } = this.covers;
    const { uncovered } = walker;
    const from = walker.taken[random.below(walker.count)];
    if (isNear && lengthOf(targetsOf, from) === 0) return;
    walker.drop(from);
    const to = isNear
      ? this.pick(coverersOf, this.pick(targetsOf, from))
      : walker.openAt(bucketOf[from], random.below(walker.openInBucket[bucketOf[from]]));
    if (walker.isOpen(to) && bucketOf[to] === bucketOf[from]) {
      walker.take(to);
      if (this.accepts(level, uncovered, isNear ? lengthOf(targetsOf, from) / lengthOf(targetsOf, to) : 1))
        return;
      walker.drop(to);
    }
    walker.take(from);
  }

  private pick(lists: Lists, list: number): number {
    return lists.items[lists.starts[list] + this.random.below(lengthOf(lists, list))];
  }
}
