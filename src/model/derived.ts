/** What all the models that are made from another one have in common. */

import { range } from '../numbers/arithmetic.js';
import { lazily } from '../work/memoise.js';
import type { Model } from './model.js';
import { ascending } from './placement.js';

type Derived = Pick<Model, 'size' | 'quotas' | 'cliques' | 'symmetries' | 'orders'>;

/**
 * The parts of a model that follow from new numbers for its choices. `renumber` gives those numbers for a list: it leaves
 * out the choices that have none, and repeats a number that several share. The symmetries are not carried over.
 */
export function derivedFrom(
  { quotas, cliques, orders }: Model,
  size: number,
  renumber: (choices: readonly number[]) => number[],
): Derived {
  return {
    size,
    quotas: quotas.map(({ members, count }) => ({ members: ascending(renumber(members)), count })),
    cliques: lazily(() =>
      cliques()
        .map((clique) => ascending(new Set(renumber(clique))))
        .filter(({ length }) => length > 1),
    ),
    symmetries: () => [range(size)],
    orders: lazily(() => orders().map((order) => [...new Set(renumber(order))])),
  };
}
