/** A few pieces whose conflicts all lie along lines, on a model of any size: counts, and placements by index. */

import type { Model } from '../../model/model.js';
import { binomial, choiceBits, factorialBits, sumOf } from '../../numbers/arithmetic.js';
import { type Descent, rankingByStretches, searchedSet } from '../../sets/descent.js';
import type { Engine, Indexing, PlacementSet } from '../../sets/solver.js';
import { secondsFor } from '../../work/costs.js';
import { exceeds } from '../../work/limit.js';
import { type Checkpoint, singleUnit, type Work } from '../../work/work.js';
import { backtrack, fewPieces } from '../backtracking.js';
import { conflictsIn } from '../graph.js';
import { ChoicePool } from './pool.js';

const PAIR_COUNTING = { method: 'pair-counting', version: '2' } as const;

const MOST_PIECES = 6;
const LONGEST_SECONDS = 3600;

function piecesOf({ k, directions, quotas, covers }: Model, most = MOST_PIECES): number | undefined {
  const isFew = typeof k === 'number' && k >= 1 && k <= most;
  return isFew && directions && quotas.length === 0 && !covers ? k : undefined;
}

function secondsToFill({ size }: Model): number {
  return secondsFor({ setUp: 50, poolChange: size });
}

/** The time of `ChoicePool.count` on all the choices. */
function secondsToCount(model: Model, pieces: number): number {
  if (pieces !== 3) return pieces < 3 ? 0 : secondsToEmpty(model, pieces);
  const { size, directions = [] } = model;
  const triples = Number(binomial(directions.length, 3));
  return secondsFor({ setUp: 2, poolChoice: size * (1 + triples), poolWord: (triples * size ** 1.5) / 32 });
}

/** The time of `ChoicePool.remove` for each choice in turn. */
function secondsToEmpty(model: Model, pieces: number): number {
  const { size } = model;
  if (pieces <= 2) return secondsFor({ poolChange: size });
  const rivals = conflictsIn(model) / Math.max(size, 1);
  const each = secondsFor({ poolChange: rivals }) + (pieces > 3 ? secondsToCount(model, 3) / 2 : 0);
  const tried = Math.max(pieces - 3, 1);
  return (each * size ** tried) / 2 ** factorialBits(tried);
}

/** For each choice, the index of the first placement that begins with it or a later one; and then the count. */
type Table = BigUint64Array;

/** For each choice in turn, how many placements begin with it. */
function* countsByFirst(model: Model, pieces: number, checkpoint: Checkpoint): Generator<bigint> {
  const pool = new ChoicePool(model, () => true, checkpoint);
  for (let choice = 0; choice < model.size; choice++) {
    checkpoint(1 - (1 - choice / model.size) ** Math.max(pieces - 3, 1));
    yield pool.remove(choice, pieces);
  }
}

function setOf(model: Model, pieces: number, firsts: Table, checkpoint: Checkpoint): PlacementSet {
  const beginningWith =
    (first: number): Descent =>
    (choose) => {
      choose(first, 'all');
      const pool = new ChoicePool(model, (choice) => choice > first, checkpoint);
      pool.removeRivals(first);
      for (let choice = first + 1, missing = pieces - 1; missing > 0; choice++) {
        if (!pool.has(choice) || !choose(choice, pool.remove(choice, missing))) continue;
        pool.removeRivals(choice);
        missing--;
      }
    };
  const ranking = rankingByStretches(firsts, (member) => member[0], beginningWith);
  return searchedSet({ pieces, count: firsts[model.size] }, ranking, (last) =>
    backtrack(fewPieces(model, pieces, checkpoint), last),
  );
}

export const pairCountingEngine: Engine = {
  name: 'pair counting',

  count(model) {
    const pieces = piecesOf(model);
    if (!pieces) return undefined;
    const seconds = secondsToFill(model) + secondsToCount(model, pieces);
    if (exceeds('time', seconds, LONGEST_SECONDS)) return undefined;
    return singleUnit({ ...PAIR_COUNTING, seconds }, (checkpoint) => {
      if (pieces <= 3) return { pieces, count: new ChoicePool(model, () => true, checkpoint).count(pieces) };
      return { pieces, count: sumOf([...countsByFirst(model, pieces, checkpoint)]) };
    });
  },

  indexing(model): Indexing<Table> | undefined {
    const pieces = piecesOf(model);
    if (!pieces || choiceBits(model.size, pieces) >= 64) return undefined;
    const seconds = secondsToFill(model) + secondsToEmpty(model, pieces);
    if (exceeds('time', seconds, LONGEST_SECONDS)) return undefined;
    return {
      work: singleUnit({ ...PAIR_COUNTING, seconds }, (checkpoint) => {
        const firsts = new BigUint64Array(model.size + 1);
        let choice = 0;
        for (const count of countsByFirst(model, pieces, checkpoint))
          firsts[++choice] = firsts[choice - 1] + count;
        return firsts;
      }),
      secondsPerItem: (secondsToFill(model) + secondsToEmpty(model, pieces - 1)) / 2,
      open: (firsts, checkpoint) => setOf(model, pieces, firsts, checkpoint),
    };
  },
};

/**
 * Counts the placements of up to three pieces that a symmetry maps onto themselves, for Burnside's lemma. Their
 * pieces stand on choices that it leaves in place, except perhaps for two that it exchanges.
 */
export function countInvariantByPairs(
  model: Model,
  symmetryOf: () => readonly number[],
): Work<bigint> | undefined {
  const pieces = piecesOf(model, 3);
  if (!pieces) return undefined;
  return singleUnit({ ...PAIR_COUNTING, seconds: pieces * secondsToFill(model) }, (checkpoint) => {
    const images = symmetryOf();
    const isInPlace = (choice: number): boolean => images[choice] === choice;
    // A choice that stays in place shares every line with its image, so it is not among these.
    const isExchanged = (choice: number): boolean =>
      images[images[choice]] === choice &&
      !model.directions?.some((lineOf) => lineOf(choice) === lineOf(images[choice]));
    const inPlace = new ChoicePool(model, isInPlace, checkpoint).count(pieces);
    if (pieces === 1) return inPlace;
    const exchanged = new ChoicePool(model, isExchanged, checkpoint);
    const choices = Number(exchanged.count(1));
    if (pieces === 2) return inPlace + BigInt(choices / 2);
    return images
      .filter((image, choice) => image === choice)
      .reduce((sum, choice) => sum + BigInt((choices - exchanged.degreeOf(choice)) / 2), inPlace);
  });
}
