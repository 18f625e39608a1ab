/** A set of choices with no conflict and no overfull quota, which knows at all times what could be added to it. */

import { type Lists, packed } from '../numbers/lists.js';
import type { FlatModel } from './flat-model.js';

/** Taking or dropping a choice costs this many operations, besides one for each item of its lists. */
const OVERHEAD = 24;
/** Opening or closing a choice costs this many more. */
const FLIP = 4;

export class Walker {
  /** The first `count` are taken. */
  readonly taken: Int32Array;
  count = 0;
  weight = 0;
  readonly weightOfKind: Int32Array;
  readonly takenInBucket: Int32Array;
  readonly openInBucket: Int32Array;
  uncovered: number;
  /** A measure of the work so far, which unlike the clock is the same on every machine. */
  operations = 0;

  /** How many reasons there are against each choice. One with none is open. The last entry stands for "no choice" in `LineWalker`. */
  protected readonly closedBy: Uint16Array;
  /** The open choices, bucket by bucket, each bucket from its `firstOfBucket`. */
  private readonly open: Int32Array;
  private readonly firstOfBucket: Int32Array;
  /** Where each choice stands in `open`, or in `taken`. */
  private readonly places: Int32Array;
  private readonly room: Int32Array;
  private readonly coveredBy: Int32Array;
  private readonly isWanted: Uint8Array;

  constructor(readonly flat: FlatModel) {
    const { size, buckets, capacities, widest, covers } = flat;
    this.taken = new Int32Array(size);
    this.weightOfKind = new Int32Array(flat.mostOfKind.length);
    this.takenInBucket = new Int32Array(buckets.length);
    this.openInBucket = Int32Array.from(buckets, ({ members }) => members.length);
    this.uncovered = covers?.targets ?? 0;
    this.closedBy = new Uint16Array(size + 1);
    this.open = new Int32Array(size);
    this.firstOfBucket = new Int32Array(buckets.length);
    this.places = new Int32Array(size);
    this.room = capacities.slice();
    this.coveredBy = new Int32Array(this.uncovered);
    this.isWanted = new Uint8Array(size);
    let place = 0;
    for (const [bucket, { members }] of buckets.entries()) {
      this.firstOfBucket[bucket] = place;
      for (const choice of members) {
        this.open[place] = choice;
        this.places[choice] = place++;
      }
    }
    const { barred, tooWide } = flat;
    this.close(packed(Int32Array, [barred]), 0);
    for (const [group, capacity] of capacities.entries())
      for (let room = capacity; room < widest; room++) this.close(tooWide, widest * group + room);
  }

  isOpen(choice: number): boolean {
    return this.closedBy[choice] === 0;
  }

  openAt(bucket: number, index: number): number {
    return this.open[this.firstOfBucket[bucket] + index];
  }

  /** The choice must be open. */
  take(choice: number): void {
    const { groupsOf, widest, tooWide } = this.flat;
    this.closeRivals(choice);
    for (let at = groupsOf.starts[choice]; at < groupsOf.starts[choice + 1]; at++) {
      const group = groupsOf.items[at];
      if (--this.room[group] < widest) this.close(tooWide, widest * group + this.room[group]);
    }
    this.places[choice] = this.count;
    this.taken[this.count] = choice;
    this.tally(choice, 1);
  }

  drop(choice: number): void {
    const { groupsOf, widest, tooWide } = this.flat;
    this.tally(choice, -1);
    const last = this.taken[this.count];
    this.taken[this.places[choice]] = last;
    this.places[last] = this.places[choice];
    for (let at = groupsOf.starts[choice]; at < groupsOf.starts[choice + 1]; at++) {
      const group = groupsOf.items[at];
      const room = this.room[group]++;
      if (room < widest) this.reopen(tooWide, widest * group + room);
    }
    this.reopenRivals(choice);
  }

  snapshot(): Int32Array {
    this.operations += 4 * OVERHEAD + (this.count >> 3);
    return this.taken.slice(0, this.count);
  }

  /** Changes only the choices that differ. */
  restore(snapshot: Int32Array): void {
    const { isWanted, taken } = this;
    for (let at = 0; at < snapshot.length; at++) isWanted[snapshot[at]] = 1;
    for (let at = this.count - 1; at >= 0; at--) if (isWanted[taken[at]] === 0) this.drop(taken[at]);
    for (let at = 0; at < snapshot.length; at++) {
      const choice = snapshot[at];
      isWanted[choice] = 0;
      if (this.isOpen(choice)) this.take(choice);
    }
    this.operations += 3 * snapshot.length;
  }

  private tally(choice: number, sign: number): void {
    const { buckets, bucketOf, covers } = this.flat;
    const { kind, weight } = buckets[bucketOf[choice]];
    this.count += sign;
    this.weight += sign * weight;
    this.weightOfKind[kind] += sign * weight;
    this.takenInBucket[bucketOf[choice]] += sign;
    this.operations += OVERHEAD;
    if (!covers) return;
    const { coveredBy } = this;
    const { starts, items } = covers.targetsOf;
    const end = starts[choice + 1];
    let changed = 0;
    if (sign > 0) for (let at = starts[choice]; at < end; at++) changed += +(coveredBy[items[at]]++ === 0);
    else for (let at = starts[choice]; at < end; at++) changed += +(--coveredBy[items[at]] === 0);
    this.uncovered -= sign * changed;
    this.operations += end - starts[choice];
  }

  protected closeRivals(taken: number): void {
    this.close(this.flat.closes, taken);
  }

  protected reopenRivals(dropped: number): void {
    this.reopen(this.flat.closes, dropped);
  }

  private close({ starts, items }: Lists, list: number): void {
    const { closedBy } = this;
    const end = starts[list + 1];
    for (let at = starts[list]; at < end; at++) if (closedBy[items[at]]++ === 0) this.unlist(items[at]);
    this.operations += end - starts[list];
  }

  private reopen({ starts, items }: Lists, list: number): void {
    const { closedBy } = this;
    const end = starts[list + 1];
    for (let at = starts[list]; at < end; at++) if (--closedBy[items[at]] === 0) this.list(items[at]);
    this.operations += end - starts[list];
  }

  protected list(choice: number): void {
    const bucket = this.flat.bucketOf[choice];
    const place = this.firstOfBucket[bucket] + this.openInBucket[bucket]++;
    this.open[place] = choice;
    this.places[choice] = place;
    this.operations += FLIP;
  }

  protected unlist(choice: number): void {
    const { open, places } = this;
    const bucket = this.flat.bucketOf[choice];
    const last = open[this.firstOfBucket[bucket] + --this.openInBucket[bucket]];
    open[places[choice]] = last;
    places[last] = places[choice];
    this.operations += FLIP;
  }
}
