/** Placements in order, from a table or by a walk. Every choice between the two is made here. */

import type { NchessError } from '../../errors.js';
import { capacity } from '../../model/capacity.js';
import type { Placement } from '../../model/placement.js';
import type { Problem } from '../../model/problem.js';
import { streamSeconds, streamWalk } from '../../planner/stream.js';
import type { Walk } from '../../sets/solver.js';
import { isClassic } from '../../specialists/gate.js';
import type { Checkpoint, Work } from '../../work/work.js';
import { type ComputationTopic, pilotRunOrCheapest } from '../computations/computation.js';
import type { Computations } from '../computations/plan.js';
import { openTable, type Results, readResult, tableOffer } from '../computations/results.js';
import type { Needs, Plannable, ProblemQuestion } from '../question.js';
import { QUESTION_LIMITS } from '../refusals/limits.js';
import { pastReach } from '../refusals/refusals.js';
import { assertItemsFit, assertOneFits } from '../refusals/size.js';
import type { WithItems } from './item.js';
import { walkSeconds } from './seek.js';

/** A place in the order. `after` is the placement just before it, which spares a table or a walk from the start. */
export interface Position {
  readonly offset: string;
  readonly after?: Placement;
}

export interface ListingQuestion extends ProblemQuestion<'examples'>, WithItems, Position {
  readonly limit: number;
  /** A page, or the one placement at `offset` as an item or a picture. */
  readonly shape: 'page' | 'item' | 'picture';
}

/** A page waits this long for a table or a count that it could do without. */
export const WORTH_WAITING_SECONDS = 0.8;

function isWorthWaitingFor(work: Work<unknown> | undefined): boolean {
  return work !== undefined && work.seconds <= WORTH_WAITING_SECONDS && !work.openEnded;
}

/** How a page is planned. The library and the refusals use this without the rest of the question `examples`. */
export const LISTING: Plannable<ListingQuestion> = {
  computations: ({ problem, offset }) => [
    { topic: 'indexing', problem },
    { topic: 'count', problem },
    { topic: 'seek', problem, offset: Number(offset) },
  ],

  needs(question, computations) {
    assertOneFits(question);
    const needs = tableOrWalk(question, computations);
    assertFitsBeforeLongWait(question, needs.topics, computations);
    return needs;
  },
};

/** Takes whichever reaches the page sooner, but prefers a table that is worth waiting for, since it serves every later page too. */
function tableOrWalk(question: ListingQuestion, computations: Computations): Needs {
  const table = computations.work('indexing');
  // Only the first placement of a page is unranked. The others follow it at next to no cost.
  const writeSeconds = computations.secondsPerItem();
  const byTable: Needs = { topics: ['indexing'], writeSeconds };
  // Some tables are soon made but costly to read. A walk is then weighed too, if a count that is worth waiting for can supply its `total`.
  const isCostlyToRead =
    writeSeconds > WORTH_WAITING_SECONDS && isWorthWaitingFor(computations.work('count'));
  const isSoonReady = isWorthWaitingFor(table) || (table && computations.isKnown('indexing'));
  if (isSoonReady && !isCostlyToRead) return byTable;

  const walk = pilotRunOrCheapest('walk', question.problem);
  const secondsByWalk = walk ? walkSeconds(walk, skippedBy(question) + question.limit + 1) : Infinity;
  if (!walk || secondsByWalk > QUESTION_LIMITS.listingSeconds) {
    // No walk reaches the page in time, so it takes the table however long that is, or is refused.
    const refuse = (): NchessError =>
      pastReach(question, walk && skippedBy(question) > 0 ? 'indexing' : 'walk');
    return { topics: [computations.require('indexing', refuse)], writeSeconds };
  }
  const secondsByTable = table ? table.seconds + (isCostlyToRead ? writeSeconds : 0) : Infinity;
  return secondsByTable <= secondsByWalk ? byTable : walkingNeeds(question, walk, computations);
}

/** How many placements a walk has to pass before the page begins. */
function skippedBy({ after, offset }: Position): number {
  return after ? 0 : Number(offset);
}

/** A walked page has a `total` only if the count is known or worth waiting for. */
function walkingNeeds(question: ListingQuestion, walk: Walk, computations: Computations): Needs {
  const count = question.shape === 'page' ? computations.work('count') : undefined;
  const hasTotal = count && (isWorthWaitingFor(count) || computations.isKnown('count'));
  const topics: ComputationTopic[] = hasTotal ? ['count'] : [];
  if (skippedBy(question) > 0)
    topics.push(computations.require('seek', () => pastReach(question, 'indexing')));
  return {
    topics,
    optional: count && !hasTotal ? ['count'] : [],
    writeSeconds: walkSeconds(walk, question.limit + 1),
    isGuess: walk.mayStall,
  };
}

/** Unless the table is soon made again, a cursor carries the page's last placement, from which any server can walk on. */
export function cursorNeedsPlacement(problem: Problem, results: Results): boolean {
  return (
    !isWorthWaitingFor(tableOffer(problem, results)?.work) &&
    pilotRunOrCheapest('walk', problem) !== undefined
  );
}

/** The walk by which a long stream had better go on, though it may have begun in a table. */
export function walkToStream(problem: Problem, results: Results): Walk | undefined {
  const walk = streamWalk(problem);
  const tableSeconds = tableOffer(problem, results)?.secondsPerItem ?? Number.POSITIVE_INFINITY;
  return walk && !walk.mayStall && streamSeconds(walk) < tableSeconds ? walk : undefined;
}

/**
 * Refuses too many items before the client has had a long wait. After a short one the reply decides instead, since it knows
 * the count: a problem may have fewer placements than `limit`, and those few may fit.
 */
export function assertFitsBeforeLongWait(
  { problem, fields, limit }: ProblemQuestion<string> & WithItems & { readonly limit: number },
  topics: readonly ComputationTopic[],
  computations: Computations,
): void {
  if (
    limit === 1 ||
    !topics.some((topic) => (computations.work(topic)?.seconds ?? 0) > WORTH_WAITING_SECONDS)
  )
    return;
  const most = isClassic(problem) ? capacity(problem.piece, problem) : problem.rows * problem.cols;
  if (typeof problem.k === 'number') assertItemsFit(problem, Math.min(problem.k, most), fields, limit);
  else if (isClassic(problem)) assertItemsFit(problem, most, fields, limit);
}

/** The placements from a position on, by table or by walk. */
export interface Listing {
  readonly pieces: number | null;
  readonly placements: Iterable<Placement>;
  /** `null` while unknown. A walk from the start learns it on reaching the end. */
  total(): bigint | null;
  /** Whether a plain request for this offset would be taken. */
  reaches(offset: bigint): boolean;
}

export function openListing(
  problem: Problem,
  position: Position,
  results: Results,
  checkpoint: Checkpoint,
): Listing {
  const offset = BigInt(position.offset);
  if (results.indexing) {
    const set = openTable(problem, results, checkpoint);
    return {
      pieces: set.pieces,
      placements: offset < set.count ? set.from(offset) : [],
      total: () => set.count,
      reaches: () => true,
    };
  }
  const walk = pilotRunOrCheapest('walk', problem);
  if (!walk) throw new Error('The plan has neither a table nor a walk.');
  let total = results.count ? BigInt(readResult(results, 'count').result.count) : null;

  const seek = results.seek ? readResult(results, 'seek').result : undefined;
  if (seek && !position.after && seek.passed < offset) total = BigInt(seek.passed);
  const last = position.after ?? seek?.last ?? null;

  function* countOn(placements: Iterable<Placement>): Iterable<Placement> {
    let seen = 0;
    for (const placement of placements) {
      seen++;
      yield placement;
    }
    total = offset + BigInt(seen);
  }

  const walked = total !== null && offset >= total ? [] : walk.after(last, checkpoint);
  // A cursor's offset is the client's word, so no total is drawn from it.
  const placements = position.after || total !== null ? walked : countOn(walked);
  const reaches = (start: bigint): boolean =>
    walkSeconds(walk, Number(start)) <= QUESTION_LIMITS.requestSeconds;
  return { pieces: walk.pieces, placements, total: () => total, reaches };
}
