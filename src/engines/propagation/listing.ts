/** Placements from a search: all of them in any order, or one after another in a given order. */

import type { Placement } from '../../model/placement.js';
import { range } from '../../numbers/arithmetic.js';
import { backtrack, type PartialPlacement } from '../backtracking.js';
import { type Literal, not, taken, untaken } from './literals.js';
import type { LearningSearch } from './search.js';

/** Visits each placement once. After each, the latest decision not yet reversed is reversed, so none is stored. */
export function* everyPlacement(search: LearningSearch): Generator<Placement> {
  const reversals: { depth: number; literal: Literal }[] = [];
  for (;;) {
    const placement = search.find();
    if (placement) {
      for (const decision of search.decisions) {
        reversals.push({ depth: search.depth, literal: not(decision) });
        search.assume(decision);
      }
      yield placement;
    }
    const next = reversals.pop();
    if (!next) return;
    search.retract(next.depth);
    search.assume(next.literal);
  }
}

/**
 * The placement that takes each choice of `order` if it can, given those before. It depends on the formula
 * alone, and not on how the search goes. One assumption for each choice is left standing.
 */
export function firstPlacement(search: LearningSearch, order: readonly number[]): Placement | null {
  let placement = search.find();
  if (!placement) return null;
  let held = new Set(placement);
  for (const choice of order) {
    const other = held.has(choice) ? null : search.find(taken(choice));
    if (other) [placement, held] = [other, new Set(other)];
    search.assume(held.has(choice) ? taken(choice) : untaken(choice));
  }
  return placement;
}

/** The placements after `last`, in their documented order. Assumption number `i` says whether choice `i` is taken. */
export function placementsAfter(search: LearningSearch, last: Placement | null): Generator<Placement> {
  const order = range(search.choices);
  const partial: PartialPlacement = {
    take(choice) {
      while (search.depth < choice) search.assume(untaken(search.depth));
      search.assume(taken(choice));
    },
    takeBack(choice) {
      search.retract(choice);
      search.assume(untaken(choice));
    },
    complete(chosen, first) {
      const placement = firstPlacement(search, order.slice(first));
      if (placement) chosen.push(...placement.slice(chosen.length));
      return placement !== null;
    },
  };
  return backtrack(partial, last);
}
