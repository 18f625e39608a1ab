/**
 * A computation is the slow part of an answer, which other answers can share: one table serves every page, sample and
 * check of its problem. It is plain data, from which any thread or machine plans the same work.
 */

import type { EstimateRequest } from '../../estimates/work.js';
import type { Problem } from '../../model/problem.js';
import { cheapestOffer, pilotRunOffer } from '../../planner/planner.js';
import type { PlayerMarks } from '../../puzzles/logic/explain.js';
import type { LogicRequest } from '../../puzzles/logic/work.js';
import type { PuzzleRequest } from '../../puzzles/request.js';
import type { Offers, Topic } from '../../sets/solver.js';
import type { CountingTopic } from '../../sets/spectrum.js';
import type { LongSide } from '../../specialists/strips/strip.js';

export type Computation = (
  | { readonly topic: Exclude<Topic, 'walk'>; readonly problem: Problem }
  | {
      readonly topic: 'residue';
      readonly of: CountingTopic | 'heatmap';
      readonly problem: Problem;
      readonly mod: string;
    }
  | { readonly topic: 'recurrence'; readonly problem: Problem; readonly longSide: LongSide }
  | { readonly topic: 'seek'; readonly problem: Problem; readonly offset: number }
  | { readonly topic: 'flip'; readonly n: number }
  | ({ readonly topic: 'estimate' } & EstimateRequest)
  | ({ readonly topic: 'puzzle' } & PuzzleRequest)
  | ({ readonly topic: 'hint' } & LogicRequest & PlayerMarks)
  | ({ readonly topic: 'explain' } & LogicRequest)
) & {
  /** The methods that have given up on it, and so are struck off. */
  readonly without?: readonly string[];
};

/** The solvers' topics, and those of work that needs no solver. */
export type ComputationTopic = Computation['topic'];

/**
 * The offer that a computation takes: a pilot run where one is due, and else the cheapest. The planner remembers the offers
 * for each problem, so asking again costs next to nothing.
 */
export function pilotRunOrCheapest<T extends Topic>(
  topic: T,
  problem: Problem,
  without?: readonly string[],
): Offers[T] | undefined {
  return pilotRunOffer(topic, problem, without) ?? cheapestOffer(topic, problem, without);
}
