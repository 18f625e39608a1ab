/**
 * Counts the triples of choices that all conflict without lying on one line. The edges of such a triangle run in
 * three directions. So at the corner where two of them meet, the triangles are the lines of the third direction that
 * cross both edges at a member, and sets of bits count those 32 at a time.
 */

import { bitCount } from '../../numbers/arithmetic.js';
import type { Checkpoint } from '../../work/work.js';
import type { Direction } from '../graph.js';

/** For each line of one direction, the set of the lines of another that cross it at a member. */
class Crossings {
  /** A line keeps only the words from its `first` to its `last`, since a long board has millions of short lines. */
  private readonly first: Int32Array;
  private readonly last: Int32Array;
  /** Where a line's word 0 would lie in `words`. */
  private readonly origin: Int32Array;
  private readonly words: Int32Array;

  constructor(
    private readonly own: Direction,
    private readonly crossing: Direction,
  ) {
    const first = new Int32Array(own.lines).fill(crossing.lines);
    const last = new Int32Array(own.lines).fill(-1);
    own.lineOf.forEach((line, choice) => {
      const word = crossing.lineOf[choice] >> 5;
      first[line] = Math.min(first[line], word);
      last[line] = Math.max(last[line], word);
    });
    let length = 0;
    this.origin = first.map((word, line) => {
      const origin = length - word;
      length += Math.max(last[line] + 1 - word, 0);
      return origin;
    });
    [this.first, this.last, this.words] = [first, last, new Int32Array(length)];
  }

  fill(members: Int32Array): void {
    const { own, crossing, origin, words } = this;
    words.fill(0);
    for (let i = 0; i < members.length; i++) {
      const line = crossing.lineOf[members[i]];
      words[origin[own.lineOf[members[i]]] + (line >> 5)] |= 1 << line;
    }
  }

  /** The triangles with a corner at a member, from which one edge runs in this direction and one in the other's. */
  trianglesWith(other: Crossings, members: Int32Array, checkpoint: Checkpoint): number {
    let crossings = 0;
    for (let i = 0; i < members.length; i++) {
      if ((i & 0xffff) === 0xffff) checkpoint();
      const a = this.own.lineOf[members[i]];
      const b = other.own.lineOf[members[i]];
      const last = Math.min(this.last[a], other.last[b]);
      const here = this.origin[a];
      const there = other.origin[b];
      for (let word = Math.max(this.first[a], other.first[b]); word <= last; word++)
        crossings += bitCount(this.words[here + word] & other.words[there + word]);
    }
    // The line through the corner itself crosses both edges, but makes no triangle.
    return crossings - members.length;
  }
}

export function triangleCounter(
  directions: readonly Direction[],
): (members: Int32Array, checkpoint: Checkpoint) => number {
  const byThirdEdge = directions
    .slice(0, -2)
    .map((third, i) => directions.slice(i + 1).map((direction) => new Crossings(direction, third)));
  return (members, checkpoint) => {
    let triangles = 0;
    for (const edges of byThirdEdge) {
      for (const [i, edge] of edges.entries()) {
        edge.fill(members);
        for (const other of edges.slice(0, i)) triangles += edge.trianglesWith(other, members, checkpoint);
      }
    }
    return triangles;
  };
}
