/**
 * Plans a count or a distribution that is wanted only modulo a number.
 *
 * The solvers here give numbers that are only congruent to the counts. The reductions merely add and multiply what
 * they build on, so they serve unchanged when they are handed these planners, and each part of their work may be exact
 * or modular, whichever is quicker.
 */

import { burnsideSolver } from '../classes/burnside.js';
import { componentEngine } from '../engines/components.js';
import { sweepModulo } from '../engines/sweep/solver.js';
import type { Model } from '../model/model.js';
import type { Problem } from '../model/problem.js';
import { groupOrder } from '../model/symmetry.js';
import { gcd } from '../numbers/arithmetic.js';
import { positiveResidue, residueOf } from '../numbers/residues.js';
import { anySizeSolver } from '../reductions/any-size.js';
import { onModel } from '../reductions/on-model.js';
import { noSymmetrySolver, redundantRulesSolver } from '../reductions/redundant-rules.js';
import { cheapestOf, unlessStruckOff } from '../sets/offers.js';
import type { Heat, Offers, Planner, Solver, Tally } from '../sets/solver.js';
import type { CountingTopic } from '../sets/spectrum.js';
import { classic } from '../specialists/gate.js';
import { kingLinesModulo } from '../specialists/kings/index.js';
import { rookFormulasModulo, symmetricRooksModulo } from '../specialists/rooks-bishops/rook-solvers.js';
import { staircaseModulo } from '../specialists/rooks-bishops/staircase-bishops.js';
import { stripsModulo } from '../specialists/strips/solver.js';
import { decisionOf, type Excess, LONGEST_JOB_SECONDS, tooSlow } from '../work/limit.js';
import { memoiseAll } from '../work/memoise.js';
import { mapWork, type Work } from '../work/work.js';
import { cheapestOffer, modelPlanner } from './planner.js';

type Counting = Work<Tally | readonly bigint[]>;

/** After an offer that is this short, planning another would take longer than it could save. */
export const NEGLIGIBLE_SECONDS = 0.05;

/** Those who build on a count take 0 to mean no placement, so a multiple of the modulus becomes the modulus itself. */
function withResidues(work: Counting, { k }: Problem | Model, modulus: bigint): Counting {
  return mapWork(work, (result) => {
    if (!('count' in result)) return result.map((count) => residueOf(count, modulus));
    const isEmpty = result.pieces === null && k !== 'any';
    return isEmpty ? result : { ...result, count: positiveResidue(result.count, modulus) };
  });
}

/**
 * A heat map is counted exactly, and shortened before it is written down. A tally is still 0 only on an impossible
 * square, and equal to the count only on a forced one.
 */
export function withShortTallies(work: Work<Heat>, modulus: bigint): Work<Heat> {
  return mapWork(work, ({ pieces, count, counts }, checkpoint) => {
    const shortened = (tally: bigint): bigint => {
      checkpoint();
      return tally && positiveResidue(tally, modulus) + (tally === count ? 0n : modulus);
    };
    return { pieces, count: shortened(count), counts: counts.map(shortened) };
  });
}

function modularOffers(
  modulus: bigint,
  without: readonly string[],
): (topic: CountingTopic, problem: Problem) => Counting[] {
  const offersOf = <Subject extends Problem | Model>(
    solvers: readonly Solver<Subject, Subject>[],
    topic: CountingTopic,
    subject: Subject,
    planner: Planner<Subject>,
  ): Counting[] =>
    solvers.flatMap((solver) => {
      const work = unlessStruckOff<Counting>(solver[topic]?.(subject, planner), without);
      return work ? withResidues(work, subject, modulus) : [];
    });

  const engines = [sweepModulo(modulus), componentEngine];
  const planModel = ((topic: CountingTopic, model: Model) => {
    const exact = modelPlanner(without)(topic, model);
    return isNegligible(exact) ? exact : cheapest([exact, ...offersOf(engines, topic, model, planModel)]);
  }) as Planner<Model>;

  const specialists = [
    ...[rookFormulasModulo, staircaseModulo, kingLinesModulo].map((solver) => classic(solver(modulus))),
    symmetricRooksModulo(modulus),
    stripsModulo(modulus, (topic, problem) => cheapestOffer(topic, problem, without)),
  ];
  const general = [
    redundantRulesSolver,
    anySizeSolver,
    ...engines.map((engine) => onModel(engine, planModel)),
    noSymmetrySolver,
    burnsideSolver(planModel),
  ];
  const planProblem = ((topic: CountingTopic, problem: Problem) =>
    cheapest([cheapestOffer(topic, problem, without), ...offersFor(topic, problem)])) as Planner;

  function offersFor(topic: CountingTopic, problem: Problem): Counting[] {
    const offers = offersOf(specialists, topic, problem, planProblem);
    if (offers.some(({ seconds }) => seconds < 1)) return offers;
    const exact = cheapestOffer(topic, problem, without);
    return isNegligible(exact) || exact?.beatsEngines
      ? offers
      : [...offers, ...offersOf(general, topic, problem, planProblem)];
  }
  return offersFor;
}

function isNegligible(work: Counting | undefined): boolean {
  return work !== undefined && work.seconds <= NEGLIGIBLE_SECONDS;
}

function cheapest(offers: readonly (Counting | undefined)[]): Counting | undefined {
  return cheapestOf(offers as (Offers['count'] | undefined)[]);
}

/**
 * Burnside's lemma divides by the order of the group, and its formulas for a square by 8. A sum that is known modulo
 * that many times `mod` can still be divided, and is then right modulo `mod`.
 */
function workingModulus(problem: Problem, mod: string): bigint {
  const order = problem.unique ? groupOrder(problem) : undefined;
  return BigInt(mod) * BigInt(order ? (8 * order) / gcd(8, order) : 1);
}

interface ResiduePlan {
  /** Absent where there is none within the limits, or where the exact count is so short that none was looked for. */
  readonly work?: Counting;
  /** The limits that stand in the way. */
  readonly excesses: readonly Excess[];
}

const decide = memoiseAll((problem: Problem, topic: CountingTopic, mod: string, without: readonly string[]) =>
  decisionOf(() => modularOffers(workingModulus(problem, mod), without)(topic, problem)),
);

export function planResidue(
  topic: CountingTopic,
  problem: Problem,
  mod: string,
  without: readonly string[] = [],
): ResiduePlan {
  const { offers, excesses } = decide(problem, topic, mod, without);
  const work = cheapest(offers.filter(({ seconds }) => seconds <= LONGEST_JOB_SECONDS));
  return { work, excesses: [...offers.map(tooSlow), ...excesses] };
}
