/** A problem is an ordered set of placements. These are the ways in which a solver can offer that set. */

import type { Model } from '../model/model.js';
import type { Placement } from '../model/placement.js';
import type { ClassicProblem, Problem } from '../model/problem.js';
import type { Checkpoint, Work } from '../work/work.js';

export interface Tally {
  /** `k`, or the most or the fewest; `null` for `any`, and for `max` or `min` where there is no placement. */
  readonly pieces: number | null;
  readonly count: bigint;
}

export interface Solution {
  readonly pieces: Tally['pieces'];
  /** `null` is a proof that there is none, never a time-out. */
  readonly placement: Placement | null;
}

/** Indexes run from 0 to `count - 1` in the order of docs/api.md. Placements handed out are never reused. */
export interface PlacementSet extends Tally {
  unrank(index: bigint): Placement;
  /** Defined only for members: with `unique`, for the first of each class. */
  rank(placement: Placement): bigint;
  /** Every placement from `index` on; nothing when that is past the end. */
  from(index: bigint): Iterable<Placement>;
}

/** Random access: slow work makes a table once, and any thread can then open it at next to no cost. */
export interface Indexing<Table = unknown> {
  /**
   * A table is plain data of at most `TABLE_BYTES`: objects and arrays of typed arrays and a few scalars.
   * Typed arrays move to shared memory and must not be written again; all else is copied for each page.
   */
  readonly work: Work<Table>;
  /** Predicted time of one `unrank` or `rank`. */
  readonly secondsPerItem: number;
  open(table: Table, checkpoint: Checkpoint): PlacementSet;
}

/** One placement; or as a typed array one or more, end to end, which must be read before any other work is done. */
export type Run = Placement | Int32Array;

/** Placements in order with no count and no table, for problems where they are easy to find. */
export interface Walk {
  readonly pieces: Tally['pieces'];
  /** Predicted time from one placement to the next. */
  readonly secondsPerItem: number;
  /** The same far into a long stream, for a walk that is slow to start. */
  readonly secondsPerLaterItem?: () => number;
  /** Set where only the first placements are known to be easy, and later ones may lie past long dead ends. */
  readonly mayStall?: boolean;
  /** The placements after `last`, which is a member; from the start when it is `null`. */
  after(last: Placement | null, checkpoint: Checkpoint): Iterable<Placement>;
  /** The same, for a walk that finds placements faster than each could be given an array. */
  readonly runsAfter?: (last: Placement | null, checkpoint: Checkpoint) => Iterable<Run>;
}

export interface Heat extends Tally {
  /** For each square of a problem, or each choice of a model: the placements that have it. */
  readonly counts: readonly bigint[];
}

export interface Offers {
  count: Work<Tally>;
  /** The count for each number of pieces from 0 to the maximum; empty where there is no placement. */
  distribution: Work<readonly bigint[]>;
  indexing: Indexing;
  walk: Walk;
  /** Any one placement. */
  solve: Work<Solution>;
  heatmap: Work<Heat>;
}

/** What a solver can be asked to offer. */
export type Topic = keyof Offers;

/** The cheapest offer of all, for solvers that build on other problems or models and will read so many `items`. */
export type Planner<Subject = Problem> = <S extends Topic>(
  topic: S,
  subject: Subject,
  items?: number,
) => Offers[S] | undefined;

/**
 * Each function returns `undefined` for a problem that it does not know or that lies past its reach. Every question
 * is planned, on sides up to `MAX_SIDE`, so a function takes time in proportion to the marks or the model at most,
 * and far less than the work it offers. It gives the same offer on every thread and machine: no clock decides.
 * `distribution` is asked with `k: 'max'`, and `solve` and `heatmap` with `unique: false`.
 */
export type Solver<Subject = Problem, Planned = Problem> = {
  readonly name: string;
  /** For a solver whose predictions are slow to make: a rough test that lets the planner ask the others of its list first. */
  readonly looksSlow?: (subject: Subject) => boolean;
} & {
  readonly [S in Topic]?: (subject: Subject, plan: Planner<Planned>) => Offers[S] | undefined;
};

export type ClassicSolver = Solver<ClassicProblem>;

/**
 * A solver that knows no chess. Its placements are the model's own numbers, and it never hears of the fixed
 * pieces. `k` and the counts of quotas are never negative. Numbers of pieces are sums of `weights`.
 */
export type Engine = Solver<Model, Model>;
