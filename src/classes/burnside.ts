/**
 * Counts up to symmetry by Burnside's lemma: the number of classes is the mean, over the group, of the number of
 * placements that a symmetry maps onto themselves. The identity's term is the plain count, from whichever solver
 * is fastest; each of the others is the count of a far smaller model, whose choices are the symmetry's cycles.
 */

import { countInvariantByPairs } from '../engines/pair-counting/engine.js';
import { TooLargeError } from '../errors.js';
import { cyclesOf, invariantUnder } from '../model/invariant.js';
import type { Model, ProblemModel } from '../model/model.js';
import { clashOn, numberIn } from '../model/orbits.js';
import { openSquares, type Problem, withoutUnique } from '../model/problem.js';
import { hasClasses, mapChoice, requiredSymmetries, type Symmetry, symmetriesOf } from '../model/symmetry.js';
import { gcd } from '../numbers/arithmetic.js';
import { engineModel } from '../reductions/on-model.js';
import { joinedWork } from '../sets/joined-work.js';
import type { Planner, Solver } from '../sets/solver.js';
import {
  type CountingTopic,
  countFor,
  planSpectrum,
  type Spectrum,
  spectrumOf,
  spectrumOffers,
} from '../sets/spectrum.js';
import { secondsFor } from '../work/costs.js';
import { exceeds, LONGEST_JOB_SECONDS } from '../work/limit.js';
import { MAX_UNITS, mapWork, runWork, singleUnit, type Work } from '../work/work.js';
import { symmetryTypes, withExchanges } from './conjugacy.js';

/** The work to count the placements that are invariant under a symmetry: `null` where there plainly are none, `undefined` past the limits. */
type PlanTerm = (symmetry: Symmetry) => Work<Spectrum> | null | undefined;

/** A wrapped board has many types of symmetry. Planning looks at so many at most, and at fewer on a large board. */
const PLANNED_TYPES = 8;
const PLANNED_SQUARES = 4000;

/** A term that is planned only when it is run. Its time is guessed from the term before: the longer the period, the less. */
function deferred(
  problem: Problem,
  period: number,
  before: Work<unknown> | undefined,
  planTerm: () => ReturnType<PlanTerm>,
): Work<Spectrum> {
  const seconds =
    secondsFor({ modelConflict: 50 * problem.rows * problem.cols }) + (before?.seconds ?? 0) * (2 / period);
  return singleUnit({ method: 'deferred', version: '1', seconds, openEnded: true }, (checkpoint) => {
    const work = planTerm();
    if (work === undefined)
      throw new TooLargeError(
        'The placements that one of the symmetries keeps would take too much time and memory.',
      );
    return work ? runWork(work, checkpoint) : spectrumOf(0, []);
  });
}

/**
 * For n queens, the identity's term takes nearly all the time, so the others are counted when its units are combined.
 * The work then keeps that term's units and version, which are part of the key of every saved count of queens.
 */
function withSmallTerms(method: string, [identity, ...others]: readonly Work<Spectrum>[]): Work<Spectrum[]> {
  const seconds = others.reduce((sum, work) => sum + work.seconds, identity.seconds);
  return mapWork({ ...identity, method, seconds }, (spectrum, checkpoint) => [
    spectrum,
    ...others.map((work) => runWork(work, () => checkpoint())),
  ]);
}

/**
 * Burnside's mean, for each number of pieces in the identity's spectrum. With `max` or `min`, a symmetry whose own
 * extreme is another number so adds nothing.
 */
function meanOver(problem: Problem, identity: Work<Spectrum>, termFor: PlanTerm): Work<Spectrum> | undefined {
  if (exceeds('time', identity.seconds, LONGEST_JOB_SECONDS)) return undefined;
  const [, ...types] = withExchanges(symmetryTypes(symmetriesOf(problem), problem), problem);
  const order = types.reduce((sum, { members }) => sum + BigInt(members), 1n);
  const terms = [{ times: 1n, work: identity }];
  // A short period means a large model, so those terms are the ones to plan.
  const keeping = types.filter(({ keepsNone }) => !keepsNone);
  const byPeriod = problem.wrap ? keeping.toSorted((a, b) => a.period - b.period) : keeping;
  const planned = Math.max(2, Math.min(PLANNED_TYPES, PLANNED_SQUARES / (problem.rows * problem.cols)));
  for (const [i, { symmetry, members, period }] of byPeriod.entries()) {
    // A required symmetry keeps every placement, as the identity does.
    if (
      !problem.wrap &&
      !problem.sides &&
      requiredSymmetries(problem).some(({ name }) => name === symmetry.name)
    ) {
      terms[0].times += BigInt(members);
      continue;
    }
    const work =
      problem.wrap && i >= planned
        ? deferred(problem, period, terms.at(-1)?.work, () => termFor(symmetry))
        : termFor(symmetry);
    if (work === undefined) return undefined;
    if (work) terms.push({ times: BigInt(members), work });
  }
  const works = terms.map(({ work }) => work);
  const method = `burnside+${identity.method}`;
  const all = identity.beatsEngines ? withSmallTerms(method, works) : joinedWork(method, works);
  const mean = mapWork(all, (spectra) => {
    const { first, counts } = spectra[0];
    const total = (pieces: number): bigint =>
      terms.reduce((sum, { times }, i) => sum + times * countFor(spectra[i], pieces), 0n);
    return spectrumOf(
      first,
      counts.map((_, i) => total(first + i) / order),
    );
  });
  return mean.units <= MAX_UNITS ? mean : undefined;
}

/** Planning looks at every conflict of each term's model, and no engine counts one that is larger than this. */
const MOST_CHOICES = 2 ** 18;

function modelFor(problem: Problem): ProblemModel | undefined {
  const isSmall = openSquares(problem) <= MOST_CHOICES || problem.fixed.length > 0;
  const model = isSmall ? engineModel(withoutUnique(problem)) : undefined;
  return model && model.size <= MOST_CHOICES ? model : undefined;
}

function permutationOf(symmetry: Symmetry, problem: Problem, { choices }: ProblemModel): number[] {
  return choices.map((choice) => numberIn(problem, choices, mapChoice(symmetry, problem, choice)));
}

/** False where no cycles of the permutation can add up to so many pieces, as their lengths have a divisor that it lacks. */
function mayMakeUp(permutation: readonly number[], pieces: number): boolean {
  const lengths = cyclesOf(permutation).flatMap(({ length }) => (length <= pieces ? length : []));
  return pieces === 0 || pieces % lengths.reduce(gcd, 0) === 0;
}

/** Up to three pieces beside the fixed ones need no model of cycles, so their board may be far larger. */
function invariantAmongFew(problem: Problem, symmetry: Symmetry): Work<Spectrum> | undefined {
  const { k, fixed } = problem;
  if (typeof k !== 'number' || k - fixed.length > 3 || problem.sides) return undefined;
  const model = engineModel(withoutUnique(problem));
  const work = model && countInvariantByPairs(model, () => permutationOf(symmetry, problem, model));
  return mapWork(work, (count) => spectrumOf(k, [count]));
}

function invariantTerm(
  problem: Problem,
  topic: CountingTopic,
  symmetry: Symmetry,
  planModel: Planner<Model>,
): ReturnType<PlanTerm> {
  const few = topic === 'count' ? invariantAmongFew(problem, symmetry) : undefined;
  const model = few ? undefined : modelFor(problem);
  if (!model) return few;
  const permutation = permutationOf(symmetry, problem, model);
  const pieces = topic === 'count' && !model.weights ? model.k : undefined;
  if (typeof pieces === 'number' && !mayMakeUp(permutation, pieces)) return null;
  const cycles = invariantUnder(model, permutation, clashOn(problem, model));
  const work = planSpectrum(planModel, topic, cycles, problem.fixed.length);
  // The model counts the pieces of all colours, and a problem those of one.
  return problem.sides ? mapWork(work, ({ counts }) => ({ first: Number(problem.k), counts })) : work;
}

export function burnsideSolver(planModel: Planner<Model>): Solver {
  return {
    name: 'Burnside',
    ...spectrumOffers((problem: Problem, topic, plan) => {
      const plain = hasClasses(problem) ? planSpectrum(plan, topic, withoutUnique(problem)) : undefined;
      return (
        plain && meanOver(problem, plain, (symmetry) => invariantTerm(problem, topic, symmetry, planModel))
      );
    }),
  };
}
