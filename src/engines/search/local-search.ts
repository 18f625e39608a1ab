/**
 * Looks for a small placement of a model that has covers, and no conflicts or quotas. It swaps one choice at a time,
 * and a target counts for more the longer it stays uncovered, which leads the search out of local minima. What it finds
 * bounds the exact search for the fewest, and is an answer where the number of pieces is given.
 */

import type { Model } from '../../model/model.js';
import { ascending } from '../../model/placement.js';
import { type Random, randomBelow, seededRandom } from '../../numbers/random.js';
import type { Solution } from '../../sets/solver.js';
import { SECONDS_EACH, secondsFor } from '../../work/costs.js';
import { spendOnPlanning } from '../../work/planning-effort.js';
import { singleUnit, type Work } from '../../work/work.js';
import { coversIn, edgesIn, isUncoverable, separateCovers } from '../graph.js';

interface SmallCover {
  readonly pieces: number;
  readonly taken: readonly number[];
}

/** Even with no time to spend, the search makes so many swaps for each piece that it holds. */
const FEWEST_SWAPS = 8;
export const LONGEST_LOCAL_SECONDS = 0.2;
/** Past these sizes, even the first placement would make planning slow. */
const MOST_TARGETS = 10_000;
const MOST_EDGES = 1e6;

/**
 * The smallest placement that was found with fewer than `bound` pieces. The search ends once it is down to `enough`.
 * Its effort is counted, and not timed.
 */
export function coverBelow(
  model: Model,
  bound: number,
  seconds: number,
  random: Random,
  enough = 0,
): SmallCover | undefined {
  const { coverers, targets } = coversIn(model);
  const weightOf = (choice: number): number => model.weights?.[choice] ?? 1;
  const urgency = new Int32Array(coverers.length).fill(1);
  const timesCovered = new Int32Array(coverers.length);
  const lastMoved = new Int32Array(model.size);
  const taken: number[] = [];
  let found: SmallCover | undefined;
  let uncovered = [...coverers.keys()];
  let [pieces, steps, best] = [0, 0, bound];

  /** The urgency of the targets that the choice would cover first (`times` 0), or covers alone (`times` 1). */
  function worth(choice: number, times: number): number {
    const own = targets[choice];
    let sum = 0;
    for (let i = 0; i < own.length; i++) if (timesCovered[own[i]] === times) sum += urgency[own[i]];
    steps += own.length + 4;
    return sum / weightOf(choice);
  }

  /** The best to add or to remove. One that has just moved comes last, and of equals the longest unmoved first. */
  function pick(choices: readonly number[], isRemoval: boolean, swap: number): number {
    let [picked, highest] = [choices[0], -Infinity];
    for (const choice of choices) {
      if (lastMoved[choice] >= swap - 1) continue;
      const score = isRemoval ? -worth(choice, 1) : worth(choice, 0);
      if (score > highest || (score === highest && lastMoved[choice] < lastMoved[picked]))
        [picked, highest] = [choice, score];
    }
    lastMoved[picked] = swap;
    return picked;
  }

  for (
    let swap = 2;
    (!found || best > enough) &&
    (swap < FEWEST_SWAPS * (taken.length + 2) || secondsFor({ searchStep: 2 * steps }) < seconds);
    swap++
  ) {
    const before = steps;
    if (uncovered.length > 0) {
      const choice = pick(coverers[uncovered[randomBelow(uncovered.length, random)]], false, swap);
      taken.push(choice);
      pieces += weightOf(choice);
      for (const target of targets[choice]) timesCovered[target]++;
      uncovered = uncovered.filter((target) => timesCovered[target] === 0);
    }
    if (uncovered.length === 0 && pieces < best) [best, found] = [pieces, { pieces, taken: taken.slice() }];
    while (pieces >= best && taken.length > 0) {
      const choice = pick(taken, true, swap);
      taken.splice(taken.indexOf(choice), 1);
      pieces -= weightOf(choice);
      for (const target of targets[choice]) if (--timesCovered[target] === 0) uncovered.push(target);
    }
    for (const target of uncovered) urgency[target]++;
    steps += 50 + uncovered.length;
    spendOnPlanning(2 * (steps - before) * SECONDS_EACH.searchStep);
  }
  return found;
}

/** One placement of a given size, where planning finds one that is no larger: more pieces never uncover a target. */
export function solveLocally(model: Model): Work<Solution> | undefined {
  const { k, size, quotas, weights } = model;
  if (!separateCovers(model) || typeof k !== 'number' || quotas.length > 0 || weights) return undefined;
  if (k > size || Math.max(size, model.covers?.targets ?? 0) > MOST_TARGETS) return undefined;
  if (edgesIn(model) > MOST_EDGES || isUncoverable(model)) return undefined;
  const seconds = Math.min(secondsFor({ searchStep: 50 * size * edgesIn(model) }), LONGEST_LOCAL_SECONDS);
  const found = coverBelow(model, k + 1, seconds, seededRandom(1), k)?.taken;
  if (!found) return undefined;
  const taken = new Set(found);
  for (let choice = 0; taken.size < k; choice++) taken.add(choice);
  const label = { method: 'local-search', version: '1', seconds: secondsFor({ listItem: size }) };
  return singleUnit(label, () => ({ pieces: k, placement: ascending(taken) }));
}
