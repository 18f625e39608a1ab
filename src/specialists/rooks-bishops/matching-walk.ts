/**
 * Rooks or bishops in order, on any board, without counting and without dead ends.
 *
 * Beside the chosen pieces the walk keeps a witness: a matching of later squares that completes them. Choosing
 * a square or giving one up costs the witness at most one edge more than it can spare, so one search for an
 * augmenting path either repairs it or proves that no placement lies that way.
 */

import { backtrack, type PartialPlacement } from '../../engines/backtracking.js';
import type { Graph } from '../../engines/matching.js';
import { maximumMatching, NONE } from '../../engines/matching.js';
import type { Placement } from '../../model/placement.js';
import type { ClassicProblem } from '../../model/problem.js';
import { countBelow } from '../../numbers/arithmetic.js';
import { groupBy, type Lists } from '../../numbers/lists.js';
import { type Choose, descentSet } from '../../sets/descent.js';
import { withFixed, withoutFixed } from '../../sets/sets.js';
import type { PlacementSet, Tally } from '../../sets/solver.js';
import type { Checkpoint } from '../../work/work.js';
import { allFreeSquares } from '../free-squares.js';
import { lineGraph } from './graph.js';

/** What a line holds if a piece stands on it. Any other holds its edge of the witness, or `NONE`. */
const TAKEN = -2;

class Witness implements PartialPlacement {
  /** The edges that are taken, and those of the witness. */
  private size = 0;
  private readonly atLeft: Int32Array;
  private readonly atRight: Int32Array;
  private readonly byLeft: Lists;
  private readonly reachedBy: Int32Array;

  constructor(
    private readonly graph: Graph,
    private readonly wanted: number,
    private readonly checkpoint: Checkpoint,
  ) {
    this.atLeft = new Int32Array(graph.lefts).fill(NONE);
    this.atRight = new Int32Array(graph.rights).fill(NONE);
    this.byLeft = groupBy(graph.left, graph.lefts);
    this.reachedBy = new Int32Array(graph.rights);
  }

  add(edge: number): void {
    this.hold(edge, edge);
    this.size++;
  }

  take(edge: number): void {
    this.hold(edge, TAKEN);
    this.size++;
  }

  takeBack(edge: number): void {
    this.hold(edge, NONE);
    this.size--;
  }

  complete(taken: number[], first: number): boolean {
    if (!this.repair(first)) {
      // The edge that was just taken back still completes the shorter list, which is tried next.
      if (first > 0) this.add(first - 1);
      return false;
    }
    for (let edge = first; taken.length < this.wanted; edge++) if (this.tryToTake(edge)) taken.push(edge);
    return true;
  }

  private hold(edge: number, value: number): void {
    this.atLeft[this.graph.left[edge]] = value;
    this.atRight[this.graph.right[edge]] = value;
  }

  private tryToTake(edge: number): boolean {
    const first = this.atLeft[this.graph.left[edge]];
    const second = this.atRight[this.graph.right[edge]];
    if (first === TAKEN || second === TAKEN) return false;
    const displaced = (first === second ? [first] : [first, second]).filter((other) => other !== NONE);
    for (const other of displaced) this.takeBack(other);
    this.take(edge);
    if (this.repair(edge + 1)) return true;
    this.takeBack(edge);
    for (const other of displaced) this.add(other);
    return false;
  }

  /** Makes the witness large enough, with edges from `first` on, or leaves it as it is. */
  private repair(first: number): boolean {
    if (this.size >= this.wanted) return true;
    this.checkpoint();
    const { atLeft, atRight, reachedBy, graph } = this;
    const { starts, items } = this.byLeft;
    const queue: number[] = [];
    for (let line = 0; line < atLeft.length; line++) if (atLeft[line] === NONE) queue.push(line);
    reachedBy.fill(NONE);
    for (const line of queue) {
      for (let at = starts[line + 1] - 1; at >= starts[line] && items[at] >= first; at--) {
        const crossing = graph.right[items[at]];
        if (atRight[crossing] === TAKEN || reachedBy[crossing] !== NONE) continue;
        reachedBy[crossing] = items[at];
        if (atRight[crossing] === NONE) return this.flipPathTo(crossing);
        queue.push(graph.left[atRight[crossing]]);
      }
    }
    return false;
  }

  private flipPathTo(end: number): true {
    for (let edge = this.reachedBy[end]; edge !== NONE; ) {
      const replaced = this.atLeft[this.graph.left[edge]];
      this.hold(edge, edge);
      edge = replaced === NONE ? NONE : this.reachedBy[this.graph.right[replaced]];
    }
    this.size++;
    return true;
  }
}

/** The placements of `pieces` pieces, the fixed ones included, that come after `last`. */
export function walkMatchings(
  problem: ClassicProblem,
  pieces: number,
  last: Placement | null,
  checkpoint: Checkpoint,
): Iterable<Placement> {
  const squares = allFreeSquares(problem, checkpoint);
  const graph = lineGraph(problem, squares, checkpoint);
  const wanted = pieces - problem.fixed.length;
  const witness = new Witness(graph, wanted, checkpoint);
  if (!last) {
    const { edges } = maximumMatching(graph, checkpoint);
    if (edges.length < wanted) return [];
    for (const edge of edges.subarray(0, wanted)) witness.add(edge);
  }
  const lastEdges = last && withoutFixed(problem.fixed, last).map((square) => countBelow(squares, square));
  const squareOf = (edge: number): number => squares[edge];
  return backtrack(witness, lastEdges, (edges) => withFixed(problem.fixed, edges.map(squareOf)));
}

/** The set of a problem with so many placements. `descend` is told how many pieces to add to the fixed ones. */
export function matchingSet(
  problem: ClassicProblem,
  tally: Tally,
  descend: (problem: ClassicProblem, wanted: number, choose: Choose, checkpoint: Checkpoint) => void,
  checkpoint: Checkpoint,
): PlacementSet {
  const pieces = tally.pieces ?? 0;
  return descentSet(
    tally,
    (choose) => descend(problem, pieces - problem.fixed.length, choose, checkpoint),
    (last) => walkMatchings(problem, pieces, last, checkpoint),
    problem.fixed,
  );
}
