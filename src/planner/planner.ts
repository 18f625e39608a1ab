/** Asks the solvers for offers, takes the cheapest, and keeps the reasons of those that declined. */

import { choiceCount, type Model } from '../model/model.js';
import { isUnmarked, type Problem } from '../model/problem.js';
import { cheapestOf, type Offer, unlessStruckOff, workIn } from '../sets/offers.js';
import type { Offers, Planner, Solver, Topic } from '../sets/solver.js';
import { isClassic } from '../specialists/gate.js';
import {
  decisionOf,
  type Excess,
  LONGEST_JOB_SECONDS,
  REQUEST_SECONDS,
  recordExcesses,
  tooSlow,
} from '../work/limit.js';
import { memoiseAll } from '../work/memoise.js';
import { collectOffers } from './collect-offers.js';
import { asPilotRun } from './pilot-run.js';
import { derivedSolvers, ENGINES, generalSolvers, SPECIALISTS } from './solvers.js';

/** Plans for a model, which only the engines can take. The methods in `without` have been struck off. */
export function modelPlanner(without: readonly string[]): Planner<Model> {
  return function planModel(topic, model) {
    const offers = collectOffers(ENGINES, model, model.size, (engine) =>
      unlessStruckOff(engine[topic]?.(model, planModel), without),
    );
    return cheapestOf(offers) as Offers[typeof topic] | undefined;
  };
}

export const planModel = modelPlanner([]);

const laterSolvers = (planner: Planner<Model>): Solver[][] => [
  generalSolvers(planner),
  derivedSolvers(planner),
];
const LATER_SOLVERS = laterSolvers(planModel);

export const SOLVERS: readonly Solver[] = [...SPECIALISTS, ...LATER_SOLVERS.flat()];

/** A solver may build on other problems, so it is handed a planner that leaves out the same methods. */
export function askSolver<S extends Topic>(
  solver: Solver,
  topic: S,
  problem: Problem,
  without: readonly string[] = [],
): Offers[S] | undefined {
  const planner: Planner = (other, subject, items) => cheapestHoweverLong(other, subject, without, items);
  return solver[topic]?.(problem, planner) as Offers[S] | undefined;
}

/** All the offers for one topic of one problem. Solvers and questions ask for the same ones often, so they are remembered. */
const decide = memoiseAll((problem: Problem, topic: Topic, without: readonly string[]) =>
  decisionOf(() => {
    const ask = (solver: Solver): Offer | undefined =>
      unlessStruckOff(askSolver(solver, topic, problem, without), without);
    // A specialist reads no model, so it is asked as if the model had 0 choices. Only work of next to no time then ends the asking.
    let offers = collectOffers(SPECIALISTS, problem, 0, ask);
    if (offers.some((offer) => workIn(offer)?.beatsEngines)) return offers;
    for (const solvers of without.length > 0 ? laterSolvers(modelPlanner(without)) : LATER_SOLVERS)
      offers = collectOffers(solvers, problem, choiceCount(problem), ask, offers);
    return offers;
  }),
);

/** The cheapest offer however long it takes, for a solver that builds on it. */
function cheapestHoweverLong<S extends Topic>(
  topic: S,
  problem: Problem,
  without: readonly string[],
  items?: number,
): Offers[S] | undefined {
  const { offers, excesses } = decide(problem, topic, without);
  // Whatever kept this problem from an offer also keeps the problem that builds on it from one.
  if (offers.length === 0) recordExcesses(excesses);
  return cheapestOf(offers, items) as Offers[S] | undefined;
}

const workSeconds = (offer: Offer): number => workIn(offer)?.seconds ?? 0;

/** The cheapest offer, unless it is too long for a job. The methods in `without` have been struck off. */
export function cheapestOffer<S extends Topic>(
  topic: S,
  problem: Problem,
  without: readonly string[] = [],
): Offers[S] | undefined {
  const offer = cheapestHoweverLong(topic, problem, without);
  const fitsAJob = offer && (workSeconds(offer) <= LONGEST_JOB_SECONDS || workIn(offer)?.hasOwnTimeLimit);
  return fitsAJob ? offer : undefined;
}

/** Where the work is too long for a request, but some of that is guesswork: a pilot run of the likeliest guess. */
export function pilotRunOffer<S extends Topic>(
  topic: S,
  problem: Problem,
  without: readonly string[] = [],
): Offers[S] | undefined {
  const { offers } = decide(problem, topic, without);
  // The times for the classic pieces on unmarked boards are well known.
  if (
    (isClassic(problem) && isUnmarked(problem)) ||
    offers.some((offer) => workSeconds(offer) <= REQUEST_SECONDS)
  )
    return undefined;
  const guess = cheapestOf(offers.filter((offer) => workIn(offer)?.openEnded));
  return guess && unlessStruckOff(asPilotRun(guess as Offers[S]), without);
}

/** The limits that stand in the way, where there is no plan. */
export function excessesFor(topic: Topic, problem: Problem): Excess[] {
  const { offers, excesses } = decide(problem, topic, []);
  return [...offers.flatMap((offer) => workIn(offer) ?? []).map(tooSlow), ...excesses];
}
