/** A solver needs time to make an offer, so asking all of them could take longer than the work. This decides when to stop. */

import { costOf, type Offer, workIn } from '../sets/offers.js';
import type { Solver } from '../sets/solver.js';
import { secondsFor } from '../work/costs.js';

/** To make an offer, any solver takes about this many small operations, and reads this many conflicts of each choice. */
const PLANNING_OPERATIONS = 200;
const PLANNING_CONFLICTS = 50;
/** An engine that predicts by sampling takes this long for each pair of choices in a new thread, up to a limit. */
const SAMPLING = { secondsEach: 1e-6, mostSeconds: 0.1 };
/** Work that takes longer than this is always worth a look for something better. */
const GOOD_ENOUGH_SECONDS = 1;

const isGuess = (offer: Offer): boolean => workIn(offer)?.openEnded === true;

/** Whether the offer's work would be done before one more solver could make an offer for a model of this size. */
function beatsAskingOn(offer: Offer, choices: number): boolean {
  const reading = secondsFor({ setUp: PLANNING_OPERATIONS, modelConflict: PLANNING_CONFLICTS * choices });
  const sampling = isGuess(offer) ? 0 : Math.min(SAMPLING.secondsEach * choices ** 2, SAMPLING.mostSeconds);
  return costOf(offer) <= Math.min(Math.max(reading, sampling), GOOD_ENOUGH_SECONDS);
}

/** Asks the solvers in their order, until an offer is good enough. Gives the `earlier` offers and the new ones. */
export function collectOffers<Subject, Planned>(
  solvers: readonly Solver<Subject, Planned>[],
  subject: Subject,
  choices: number,
  offerOf: (solver: Solver<Subject, Planned>) => Offer | undefined,
  earlier: readonly Offer[] = [],
): Offer[] {
  const offers = [...earlier];
  const ask = (solver: Solver<Subject, Planned>): void => {
    const offer = offerOf(solver);
    if (offer) offers.push(offer);
  };
  const putOff: Solver<Subject, Planned>[] = [];
  for (const solver of solvers) {
    if (offers.some((offer) => beatsAskingOn(offer, choices))) return offers;
    if (solver.looksSlow?.(subject)) putOff.push(solver);
    else ask(solver);
  }
  // The solvers that were put off take long to make an offer, and seldom a good one. They are asked only while no offer is good enough.
  const isGoodEnough = (offer: Offer): boolean =>
    isGuess(offer) ? beatsAskingOn(offer, choices) : costOf(offer) <= GOOD_ENOUGH_SECONDS;
  for (const solver of putOff) if (!offers.some(isGoodEnough)) ask(solver);
  return offers;
}
