/**
 * Counts a bipartite model, as of leapers that always move to the other colour of square. Its choices fall into two
 * independent sets. Once the pieces in one of them stand, the rest may go on any choices of the other that they leave
 * free, and a binomial counts those ways. One of the two has at most half of the pieces, so no more are ever placed.
 */

import type { Model } from '../model/model.js';
import { binomial, bitCount, choiceBits, falling, range } from '../numbers/arithmetic.js';
import type { Engine } from '../sets/solver.js';
import { secondsFor } from '../work/costs.js';
import { exceeds, LONGEST_JOB_SECONDS } from '../work/limit.js';
import { spendOnPlanning } from '../work/planning-effort.js';
import { type Checkpoint, unitsFor } from '../work/work.js';
import { bipartitionOf, conflictsIn, rivalsIn } from './graph.js';

const MOST_CHOICES = 4096;
const MOST_DEGREE = 32;

/** With fewer sets than this, the symmetries would take longer to list than they save. */
const SYMMETRIC_SETS = 2 ** 17;

/** The placements with 1 to `most` pieces on `choices`, and the rest on `others`. */
interface Half {
  /** Listed orbit by orbit, under the symmetries that map them onto themselves. */
  readonly choices: readonly number[];
  readonly others: readonly number[];
  readonly most: number;
  /**
   * The first two choices of the sets to visit. By symmetry, it is enough to visit sets that hold the first choice of
   * their earliest orbit. Each then counts `orbit` times, divided by the number of its pieces in that orbit.
   */
  readonly starts: readonly { readonly first: number; readonly orbit: number; readonly second: number }[];
}

function halfOf(
  own: number[],
  others: number[],
  most: number,
  symmetries: readonly (readonly number[])[],
): Half {
  const members = new Set(own);
  const keeping = symmetries.filter((symmetry) => own.every((choice) => members.has(symmetry[choice])));
  const ordered = new Set<number>();
  const starts = own.flatMap((choice) => {
    const first = ordered.size;
    for (const symmetry of keeping) ordered.add(symmetry[choice]);
    const orbit = ordered.size - first;
    // Where `second` equals `first`, the set has only that one choice.
    const seconds = orbit === 0 || most === 0 ? 0 : most === 1 ? 1 : own.length - first;
    return range(seconds).map((more) => ({ first, orbit, second: first + more }));
  });
  return { choices: [...ordered], others, most, starts };
}

const wordsOf = ({ others }: Half): number => Math.ceil(others.length / 32);

function setsOf({ choices, most, starts }: Half): number {
  return starts.reduce(
    (sum, { second }) => sum + 2 ** choiceBits(choices.length - second - 1, Math.max(most - 2, 0)),
    0,
  );
}

/** The state of the inner loop, which is a third slower as a closure. */
interface Enumeration {
  readonly choices: number;
  /**
   * Bit sets of the `others`, `words` long: what each choice rules out, and what the first so many pieces do
   * together.
   */
  readonly hits: Int32Array;
  readonly unions: Int32Array;
  readonly words: number;
  /**
   * The sets found, by their pieces (up to `most`), those in the first orbit, and the choices ruled out (below
   * `width`).
   */
  readonly sets: Float64Array;
  readonly most: number;
  readonly width: number;
  orbitEnd: number;
  readonly checkpoint: Checkpoint;
}

/** Tries the choices `from` up to `to` for the piece numbered `pieces`, and all later ones for the rest. */
function extend(enumeration: Enumeration, from: number, to: number, pieces: number, inOrbit: number): void {
  const { hits, unions, words, sets, most, width, orbitEnd } = enumeration;
  if (pieces + 2 === most) enumeration.checkpoint();
  for (let i = from; i < to; i++) {
    let ruledOut = 0;
    for (let w = 0; w < words; w++) {
      const union = unions[(pieces - 1) * words + w] | hits[i * words + w];
      unions[pieces * words + w] = union;
      ruledOut += bitCount(union);
    }
    const own = i < orbitEnd ? inOrbit + 1 : inOrbit;
    sets[(pieces * (most + 1) + own) * width + ruledOut]++;
    if (pieces < most) extend(enumeration, i + 1, enumeration.choices, pieces + 1, own);
  }
}

/** The placements of `k` pieces that begin with these starts, times `scale`, which keeps the quotients whole. */
function countHalf(
  model: Model,
  half: Half,
  starts: Half['starts'],
  k: number,
  scale: bigint,
  checkpoint: Checkpoint,
): bigint {
  const { choices, others, most } = half;
  const words = wordsOf(half);
  const bitOf = new Map(others.map((choice, bit) => [choice, bit]));
  const hits = new Int32Array(choices.length * words);
  for (const [i, choice] of choices.entries()) {
    for (const bit of rivalsIn(model)[choice].map((rival) => bitOf.get(rival) as number))
      hits[i * words + (bit >> 5)] |= 1 << bit;
  }
  const width = others.length + 1;
  const unions = new Int32Array((most + 1) * words);
  const sets = new Float64Array((most + 1) ** 2 * width);
  const enumeration: Enumeration = {
    choices: choices.length,
    hits,
    words,
    unions,
    sets,
    width,
    most,
    orbitEnd: 0,
    checkpoint,
  };

  let total = 0n;
  for (const [i, { first, orbit, second }] of starts.entries()) {
    checkpoint();
    enumeration.orbitEnd = first + orbit;
    unions.set(hits.subarray(first * words, (first + 1) * words), words);
    if (second === first) sets[(most + 2) * width + rivalsIn(model)[choices[first]].length]++;
    else extend(enumeration, second, second + 1, 2, 1);
    if (starts[i + 1]?.orbit === orbit) continue;
    for (const [at, count] of sets.entries()) {
      if (count === 0) continue;
      const row = Math.floor(at / width);
      const rest = binomial(others.length - (at % width), k - Math.floor(row / (most + 1)));
      total += (BigInt(count) * BigInt(orbit) * rest * scale) / BigInt(row % (most + 1));
    }
    sets.fill(0);
  }
  return total;
}

export const bipartiteEngine: Engine = {
  name: 'bipartite',
  count(model) {
    const { size, k, quotas, covers, weights } = model;
    if (typeof k !== 'number' || k < 4 || quotas.length > 0 || covers || weights || size > MOST_CHOICES)
      return undefined;
    const roughly = 2 ** choiceBits(size >> 1, k >> 1);
    if (
      secondsFor({ bipartiteWord: roughly }) > 100 * LONGEST_JOB_SECONDS ||
      conflictsIn(model) > MOST_DEGREE * size
    )
      return undefined;
    const bipartition = bipartitionOf(model);
    if (!bipartition) return undefined;
    const symmetries = roughly > SYMMETRIC_SETS ? model.symmetries() : [range(size)];
    const [a, b] = bipartition;
    spendOnPlanning(secondsFor({ mapStep: (2 * (a.length ** 2 + b.length ** 2)) / symmetries.length }));
    const halves = [halfOf(a, b, k >> 1, symmetries), halfOf(b, a, (k - 1) >> 1, symmetries)];
    const words = halves.reduce((sum, half) => sum + setsOf(half) * (wordsOf(half) + 1), 0);
    const seconds = secondsFor({ bipartiteWord: words, sweepLevel: size + 10 * k * k });
    if (exceeds('time', seconds, LONGEST_JOB_SECONDS)) return undefined;
    const units = unitsFor(seconds, Math.max(halves[0].starts.length, 1));
    const scale = falling(k >> 1, k >> 1);
    return {
      method: 'two-sides',
      version: `1 in ${units} units`,
      units,
      seconds,
      run(unit, checkpoint) {
        const own = (half: Half): Half['starts'] => half.starts.filter((_, i) => i % units === unit);
        return halves
          .reduce((sum, half) => sum + countHalf(model, half, own(half), k, scale, checkpoint), 0n)
          .toString(16);
      },
      combine(parts) {
        const onBoth = parts.reduce((sum: bigint, part) => sum + BigInt(`0x${part}`), 0n) / scale;
        return { pieces: k, count: onBoth + binomial(a.length, k) + binomial(b.length, k) };
      },
    };
  },
};
