/**
 * Choices that no chain of conflicts or shared targets joins are taken independently, as with bishops on the two colours. So each
 * component is counted by whichever engine suits it, equal ones once, and the counts are multiplied.
 */

import type { Model } from '../model/model.js';
import { productOf } from '../numbers/polynomial.js';
import { joinedWork } from '../sets/joined-work.js';
import type { Engine, Planner } from '../sets/solver.js';
import {
  type CountingTopic,
  distributionOf,
  planSpectrum,
  type Spectrum,
  spectrumOf,
  spectrumOffers,
} from '../sets/spectrum.js';
import { secondsFor } from '../work/costs.js';
import { memoise } from '../work/memoise.js';
import { MAX_UNITS, mapWork, type Work } from '../work/work.js';
import { componentsOf, coversIn, isUncoverable, partOf, rivalsIn } from './graph.js';

interface Part {
  readonly model: Model;
  times: number;
}

/**
 * A model this small is counted in less time than its parts take to plan. Components this small are merged into one
 * part.
 */
const SMALL = 6;
const MOST_PARTS = 64;

const partsOf = memoise((model: Model): Part[] | undefined => {
  const components = model.size > SMALL && model.quotas.length === 0 ? componentsOf(model) : undefined;
  if (!components || isUncoverable(model)) return undefined;
  const small = components.filter(({ length }) => length <= SMALL).flat();
  const groups = [
    ...components.filter(({ length }) => length > SMALL),
    ...(small.length > 0 ? [small.sort((a, b) => a - b)] : []),
  ];
  if (groups.length < 2) return undefined;
  const parts = new Map<string, Part>();
  for (const choices of groups) {
    const part = partOf(model, choices, { k: typeof model.k === 'number' ? 'max' : model.k });
    const key = JSON.stringify([
      part.covers ? coversIn(part).coverers : rivalsIn(part),
      part.weights,
      choices.map((choice) => model.barred?.has(choice)),
    ]);
    const equal = parts.get(key);
    if (equal) equal.times++;
    else if (parts.set(key, { model: part, times: 1 }).size > MOST_PARTS) return undefined;
  }
  return [...parts.values()];
});

function multiplied(model: Model, topic: CountingTopic, plan: Planner<Model>): Work<Spectrum> | undefined {
  // A given number of pieces may be shared out in any way, so it needs each part's distribution up to that number.
  const hasNumber = typeof model.k === 'number';
  const most = topic === 'distribution' ? Infinity : hasNumber ? Number(model.k) : 0;
  const parts = partsOf(model);
  const works = parts?.map((part) => planSpectrum(plan, hasNumber ? 'distribution' : topic, part.model));
  if (!parts || !works?.every((work) => work !== undefined)) return undefined;
  const slowest = works.reduce((a, b) => (b.seconds > a.seconds ? b : a));
  const joined = joinedWork(`components+${slowest.method}`, works);
  const terms = Math.min(most, model.size / 2);
  const seconds = joined.seconds + secondsFor({ sweepProduct: ((terms * terms) / 2) * (1 + terms / 64) });
  const work = mapWork({ ...joined, seconds }, (spectra, checkpoint) => {
    const factors = spectra.flatMap((spectrum, i) =>
      new Array(parts[i].times).fill(distributionOf({ ...spectrum, first: 0 })),
    );
    const first = spectra.reduce((sum, spectrum, i) => sum + spectrum.first * parts[i].times, 0);
    const counts = productOf(factors, checkpoint, most);
    return spectrumOf(counts.length > 0 ? first : 0, counts);
  });
  return work.units <= MAX_UNITS ? work : undefined;
}

export const componentEngine: Engine = { name: 'components', ...spectrumOffers(multiplied) };
