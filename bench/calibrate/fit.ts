/** The factors for the costs that bring the predictions closest to the measured times, as ratios. */

import type { Operation } from '../../src/work/costs.js';
import type { Sample } from './samples.js';

/** Pulls each factor towards 1, so that a cost with a small share in every sample stays as it is. */
const INERTIA = 0.3;
const [ROUNDS, STEP] = [5000, 0.05];

export type Factors = ReadonlyMap<Operation, number>;

export function refitted({ prediction, shares }: Sample, factors: Factors): number {
  let ratio = 1;
  for (const [cost, share] of shares) ratio += share * ((factors.get(cost) ?? 1) - 1);
  return prediction * ratio;
}

/** Least squares on the logarithms, by descent along the gradient. */
export function fitFactors(samples: readonly Sample[]): Factors {
  const factors = new Map(samples.flatMap(({ shares }) => [...shares.keys()]).map((cost) => [cost, 1]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [cost, factor] of factors) {
      let slope = INERTIA * Math.log(factor);
      for (const sample of samples) {
        const seconds = refitted(sample, factors);
        const share = ((sample.shares.get(cost) ?? 0) * factor * sample.prediction) / seconds;
        slope += share * Math.log(seconds / sample.seconds);
      }
      factors.set(cost, factor * Math.exp(-STEP * slope));
    }
  }
  return factors;
}
