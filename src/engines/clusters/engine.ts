/** A few pieces with few conflicts each, on a model of any width: counts, and placements by index. */

import type { Model } from '../../model/model.js';
import type { Placement } from '../../model/placement.js';
import { firstPassing, range } from '../../numbers/arithmetic.js';
import { searchedSet } from '../../sets/descent.js';
import type { Engine, Indexing, PlacementSet } from '../../sets/solver.js';
import { secondsFor } from '../../work/costs.js';
import { exceeds, LONGEST_UNIT_SECONDS, TABLE_BYTES } from '../../work/limit.js';
import { memoise } from '../../work/memoise.js';
import { type Checkpoint, singleUnit, type WorkLabel } from '../../work/work.js';
import { backtrack, fewPieces } from '../backtracking.js';
import { rivalsIn } from '../graph.js';
import { Clusters, clusterSteps, EXACT_BITS, termBits } from './clusters.js';
import { addLogarithm, emptyLogarithm, lastCountOf } from './series.js';

export const CLUSTER_EXPANSION = { method: 'cluster-expansion', version: '2' } as const;

const SAMPLED_CHOICES = 4;
const SURVEYED_CHOICES = 1024;

interface Expansion {
  readonly pieces: number;
  /** The most conflicts among a few choices: enough for a prediction, and no bound. */
  readonly degree: number;
  /** The most conflicts of all, where the model is small enough to look at every choice. */
  readonly busiest: number;
  readonly label: WorkLabel;
}

const expansionOf = memoise((model: Model): Expansion | undefined => {
  const { k, size } = model;
  if (typeof k !== 'number' || k === 0 || size === 0 || model.covers || model.quotas.length > 0)
    return undefined;
  if (termBits(1, k) > EXACT_BITS) return undefined;
  const sampled = range(SAMPLED_CHOICES).map((i) => Math.floor(size * ((0.3 + 0.618 * i) % 1)));
  const degree = Math.max(...sampled.map((choice) => model.conflicts(choice).length));
  if (termBits(degree, k) > EXACT_BITS) return undefined;
  const levels = Math.ceil(k / (model.weights?.[sampled[0]] ?? 1));
  const seconds = secondsFor({
    modelConflict: 2 * size * degree,
    clusterStep: size * clusterSteps(degree, levels),
  });
  if (exceeds('time', seconds, LONGEST_UNIT_SECONDS)) return undefined;
  // The sample may miss the busiest choice, at which the expansion would give up.
  const busiest =
    size <= SURVEYED_CHOICES
      ? rivalsIn(model).reduce((most, { length }) => Math.max(most, length), 0)
      : degree;
  if (termBits(busiest, k) > EXACT_BITS) return undefined;
  return { pieces: k, degree, busiest, label: { ...CLUSTER_EXPANSION, seconds } };
});

/** Row `first` is the logarithm of the choices from `first` on. */
type Suffixes = Float64Array;

function clustersOf(model: Model, pieces: number, checkpoint: Checkpoint, summed?: number): Clusters {
  const graph = { conflicts: model.conflicts, weight: (choice: number) => model.weights?.[choice] ?? 1 };
  return new Clusters(graph, pieces, checkpoint, summed);
}

/** What each choice adds to the logarithm of the later ones, from the last choice to the first. */
function* termsBackwards(
  model: Model,
  pieces: number,
  checkpoint: Checkpoint,
  summed?: number,
): Generator<number[]> {
  const report = (): void => checkpoint(1 - clusters.first / model.size);
  const clusters: Clusters = clustersOf(model, pieces, report, summed);
  for (clusters.first = model.size - 1; clusters.first >= 0; clusters.first--)
    yield clusters.termsOf(clusters.first, pieces);
}

function suffixesOf(model: Model, pieces: number, checkpoint: Checkpoint): Suffixes {
  const width = pieces + 1;
  const suffixes = new Float64Array((model.size + 1) * width);
  let row = model.size * width;
  for (const terms of termsBackwards(model, pieces, checkpoint, model.size)) {
    row -= width;
    for (let j = 0; j < width; j++) suffixes[row + j] = suffixes[row + width + j] + terms[j];
  }
  return suffixes;
}

function suffixSet(model: Model, pieces: number, suffixes: Suffixes, checkpoint: Checkpoint): PlacementSet {
  const clusters = clustersOf(model, pieces, checkpoint);

  /** The ways to add the missing pieces to `taken`, on the choices from `first` on. */
  const waysFrom = (first: number, taken: Placement): bigint => {
    const missing = pieces - taken.length;
    const sum = emptyLogarithm(missing);
    addLogarithm(sum, suffixes.subarray(first * (pieces + 1)));
    clusters.restoreAll();
    clusters.first = first;
    for (const rival of new Set(taken.flatMap((choice) => model.conflicts(choice)))) {
      if (rival < first) continue;
      addLogarithm(sum, clusters.termsOf(rival, missing), -1n);
      clusters.remove(rival);
    }
    return lastCountOf(sum);
  };

  const unrank = (index: bigint): Placement => {
    const taken: number[] = [];
    for (let first = 0, rest = index; taken.length < pieces; first = taken[taken.length - 1] + 1) {
      const fromHere = waysFrom(first, taken) - rest;
      const choice = firstPassing(first, model.size - 1, (at) => waysFrom(at + 1, taken) < fromHere);
      rest = waysFrom(choice, taken) - fromHere;
      taken.push(choice);
    }
    return taken;
  };

  const rank = (placement: Placement): bigint =>
    placement.reduce((index, choice, i) => {
      const taken = placement.slice(0, i);
      return index + waysFrom(i === 0 ? 0 : taken[i - 1] + 1, taken) - waysFrom(choice, taken);
    }, 0n);
  return searchedSet({ pieces, count: waysFrom(0, []) }, { unrank, rank }, (last) =>
    backtrack(fewPieces(model, pieces, checkpoint), last),
  );
}

export const clusterEngine: Engine = {
  name: 'clusters',

  count(model) {
    const expansion = expansionOf(model);
    if (!expansion) return undefined;
    const { pieces, label } = expansion;
    return singleUnit(label, (checkpoint) => {
      const sum = emptyLogarithm(pieces);
      for (const terms of termsBackwards(model, pieces, checkpoint)) addLogarithm(sum, terms);
      return { pieces, count: lastCountOf(sum) };
    });
  },

  indexing(model): Indexing<Suffixes> | undefined {
    const expansion = model.weights ? undefined : expansionOf(model);
    if (!expansion) return undefined;
    const { pieces, degree, busiest, label } = expansion;
    const sumBits = termBits(busiest, pieces) + Math.log2(model.size);
    if (sumBits > EXACT_BITS || exceeds('memory', 8 * model.size * (pieces + 1), TABLE_BYTES))
      return undefined;
    const counts = pieces * Math.log2(model.size + 1);
    return {
      work: singleUnit(label, (checkpoint) => suffixesOf(model, pieces, checkpoint)),
      secondsPerItem: secondsFor({
        modelConflict: counts * pieces * degree,
        clusterStep: degree * 3 * clusterSteps(degree, pieces - 1),
        bigStep: counts * pieces ** 2,
      }),
      open: (suffixes, checkpoint) => suffixSet(model, pieces, suffixes, checkpoint),
    };
  },
};
