/**
 * A bipartite graph from which vertices are removed and put back, and which always knows how many pieces fit on it.
 * It keeps a maximum matching. When a matched vertex goes, any augmenting path must start at its mate, so one search
 * repairs the matching.
 */

import type { PartialPlacement } from '../../engines/backtracking.js';
import { type BipartiteGraph, matesIn, NONE } from '../../engines/matching.js';
import type { Checkpoint } from '../../work/work.js';

const REMOVED = -2;

export class ShrinkingGraph {
  private readonly degree: number;
  /** `degree` places for each vertex. Those to spare name an extra vertex, which is always `REMOVED`. */
  private readonly rivals: Int32Array;
  /** 1 for a left vertex, and 0 for a right one. The counters below come in pairs, by this number. */
  private readonly isLeft: Uint8Array;
  /** For each vertex its mate, `NONE` or `REMOVED`. */
  private readonly mates: Int32Array;
  private readonly unmatched = [0, 0];
  private matched = 0;
  /** Every change so far: a vertex, followed by its mate before. */
  private readonly trail: number[] = [];

  private readonly queue: Int32Array;
  private readonly parents: Int32Array;
  /**
   * A search from a left vertex stamps the left ones that it visits, and likewise for the right. No augmenting path passes through those of a failed
   * search, so they stay stamped and later searches skip them, until one of them is removed or a change is undone.
   */
  private readonly stamps: Float64Array;
  private readonly currentStamp = [1, 1];

  constructor(
    graph: BipartiteGraph,
    vertices: Iterable<number>,
    private readonly checkpoint: Checkpoint,
  ) {
    const { size, degree, lefts, rivalsOf } = graph;
    this.degree = degree;
    this.rivals = new Int32Array(size * degree).fill(size);
    this.isLeft = new Uint8Array(size);
    this.mates = new Int32Array(size + 1).fill(REMOVED);
    this.queue = new Int32Array(size);
    this.parents = new Int32Array(size);
    this.stamps = new Float64Array(size);
    for (let i = 0; i < lefts.length; i++) this.isLeft[lefts[i]] = 1;
    const { mates } = matesIn(graph, checkpoint);
    for (const vertex of vertices) {
      checkpoint();
      this.rivals.set(rivalsOf(vertex), vertex * degree);
      this.write(vertex, mates[vertex]);
    }
  }

  /** How many pieces fit on the vertices that are left. */
  get most(): number {
    return this.unmatched[0] + this.unmatched[1] + this.matched / 2;
  }

  /** A point to which `undoTo` can return. */
  get savepoint(): number {
    return this.trail.length;
  }

  has(vertex: number): boolean {
    return this.mates[vertex] !== REMOVED;
  }

  remove(vertex: number): void {
    const mate = this.mates[vertex];
    if (mate === REMOVED) return;
    this.set(vertex, REMOVED);
    if (mate === NONE) return;
    const isLeft = this.isLeft[vertex];
    if (this.stamps[vertex] === this.currentStamp[isLeft]) this.currentStamp[isLeft]++;
    this.set(mate, NONE);
    this.augmentFrom(mate);
  }

  removeWithRivals(vertex: number): void {
    const mate = this.mates[vertex];
    // The mate is one of the rivals, and a matching stays maximum when both ends of an edge go.
    if (mate >= 0) this.set(mate, REMOVED);
    this.set(vertex, REMOVED);
    for (let i = 0; i < this.degree; i++) this.remove(this.rivals[vertex * this.degree + i]);
  }

  undoTo(savepoint: number): void {
    const { trail, currentStamp } = this;
    for (let at = trail.length - 2; at >= savepoint; at -= 2) this.write(trail[at], trail[at + 1]);
    trail.length = savepoint;
    currentStamp[0]++;
    currentStamp[1]++;
  }

  /** Searches breadth first for an alternating path to an unmatched vertex, and flips it. */
  private augmentFrom(root: number): void {
    const { mates, rivals, degree, queue, parents, stamps } = this;
    const isLeft = this.isLeft[root];
    const stamp = this.currentStamp[isLeft];
    this.checkpoint();
    if (this.unmatched[1 - isLeft] === 0 || stamps[root] === stamp) return;
    stamps[root] = stamp;
    queue[0] = root;
    for (let head = 0, end = 1; head < end; head++) {
      const vertex = queue[head];
      for (let i = vertex * degree; i < (vertex + 1) * degree; i++) {
        const reached = mates[rivals[i]];
        if (reached === NONE) {
          this.flip(vertex, rivals[i]);
          for (let at = 0; at < end; at++) stamps[queue[at]] = 0;
          return;
        }
        if (reached === REMOVED || stamps[reached] === stamp) continue;
        stamps[reached] = stamp;
        parents[reached] = vertex;
        queue[end++] = reached;
      }
    }
  }

  private flip(last: number, end: number): void {
    for (let [vertex, mate] = [last, end]; mate !== NONE; vertex = this.parents[vertex]) {
      const released = this.mates[vertex];
      this.set(vertex, mate);
      this.set(mate, vertex);
      mate = released;
    }
  }

  private set(vertex: number, mate: number): void {
    this.trail.push(vertex, this.mates[vertex]);
    this.write(vertex, mate);
  }

  private write(vertex: number, mate: number): void {
    const before = this.mates[vertex];
    this.unmatched[this.isLeft[vertex]] += +(mate === NONE) - +(before === NONE);
    this.matched += +(mate >= 0) - +(before >= 0);
    this.mates[vertex] = mate;
  }
}

/** For backtracking to `wanted` vertices. The graph knows exactly how many more fit, so no branch is a dead end. */
export function independentSets(graph: ShrinkingGraph, wanted: number): PartialPlacement {
  const savepoints: number[] = [];
  const restFit = (): boolean => savepoints.length + graph.most >= wanted;
  /** The vertices below this one are decided. Those that were passed over are removed, so that `most` leaves them out. */
  let decided = 0;

  function take(vertex: number): void {
    while (decided < vertex) graph.remove(decided++);
    savepoints.push(graph.savepoint);
    graph.removeWithRivals(vertex);
  }

  function takeBack(vertex: number): void {
    graph.undoTo(savepoints.pop() as number);
    graph.remove(vertex);
    decided = vertex;
  }

  function complete(taken: number[], first: number): boolean {
    if (wanted < 0 || !restFit()) return false;
    for (let vertex = first; taken.length < wanted; vertex++) {
      if (!graph.has(vertex)) continue;
      take(vertex);
      if (restFit()) taken.push(vertex);
      else takeBack(vertex);
    }
    return true;
  }

  return { take, takeBack, complete };
}
