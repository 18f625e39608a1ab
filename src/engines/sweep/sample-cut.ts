/**
 * Predicts the number of states at one cut of a variable order, without sweeping up to it.
 *
 * A state is a set of later choices that some non-attacking earlier ones rule out. So this predicts, by Knuth's
 * random descents, the non-attacking sets of earlier choices in which each member rules out something that the others
 * do not. It then divides by how many such sets typically rule out the same choices. With separate covers, the
 * targets that are still open stand in for the later choices.
 */

import type { Quota } from '../../model/model.js';
import { range } from '../../numbers/arithmetic.js';
import { type Random, seededRandom } from '../../numbers/random.js';
import { secondsFor } from '../../work/costs.js';
import { spendOnPlanning } from '../../work/planning-effort.js';
import { coversIn, rivalsIn, separateCovers } from '../graph.js';
import { lastCoverers, type VariableOrder } from './variable-order.js';

/**
 * A choice before the cut with a rival after it. `self` and `rivals` are sets of choices before it, `hits` of those
 * after.
 */
interface Attacker {
  readonly self: bigint;
  readonly rivals: bigint;
  readonly hits: bigint;
  readonly quotas: readonly Quota[];
}

/** No sweep holds more states than this. */
const MOST_SETS = 2 ** 44;
const MOST_TRIES = 150;

function attackersAt(ordering: VariableOrder, cut: number, last: Int32Array): Attacker[] {
  const { model, order, levelOf } = ordering;
  const isSeparate = separateCovers(model) !== undefined;
  const [affected, ends] = isSeparate
    ? [coversIn(model).targets, lastCoverers(ordering)]
    : [rivalsIn(model), levelOf];
  const choices = order.filter((_, level) => level <= cut && last[level] > cut);
  const behind = new Map(choices.map((choice, i) => [choice, 1n << BigInt(i)]));
  const ahead = new Map<number, bigint>();
  const quotasOf = new Map(choices.map((choice): [number, Quota[]] => [choice, []]));
  for (const quota of model.quotas) for (const member of quota.members) quotasOf.get(member)?.push(quota);
  return choices.map((choice) => {
    const quotas = quotasOf.get(choice) as Quota[];
    const attacker = { self: behind.get(choice) as bigint, rivals: 0n, hits: 0n, quotas };
    for (const rival of affected[choice]) {
      if (ends[rival] > cut && !ahead.has(rival)) ahead.set(rival, 1n << BigInt(ahead.size));
      if (ends[rival] > cut) attacker.hits |= ahead.get(rival) as bigint;
      else if (!isSeparate) attacker.rivals |= behind.get(rival) ?? 0n;
    }
    return attacker;
  });
}

/** About how many small non-attacking sets rule out just `hits`. */
function waysToHit(attackers: readonly Attacker[], hits: bigint): number {
  const within = attackers.filter((attacker) => (attacker.hits & hits) === attacker.hits);
  let tries = 0;
  const ways = (missing: bigint, excluded: bigint): number => {
    if (missing === 0n) return 1;
    const first = missing & -missing;
    let [found, closed] = [0, excluded];
    for (const attacker of within) {
      if ((attacker.hits & first) === 0n || (attacker.self & closed) !== 0n || ++tries > MOST_TRIES) continue;
      closed |= attacker.self;
      found += ways(missing & ~attacker.hits, closed | attacker.rivals);
    }
    return found;
  };
  const found = ways(hits, 0n);
  spendOnPlanning(
    secondsFor({ bigStep: attackers.length + 2 * Math.min(tries, MOST_TRIES) * within.length }),
  );
  return Math.max(found, 1);
}

function descend(attackers: readonly Attacker[], most: number, random: Random): number[] {
  const sets = [1];
  let open = attackers;
  let owned: bigint[] = [];
  let [hits, typical] = [0n, 0n];
  const met = new Map<Quota, number>();
  while (open.length > 0 && sets.length <= most && sets[sets.length - 1] < MOST_SETS) {
    const taken = open[Math.floor(random() * open.length)];
    const isGrowing = open.length >= sets.length;
    sets.push((sets[sets.length - 1] * open.length) / sets.length);
    owned = [...owned.map((own) => own & ~taken.hits), taken.hits & ~hits];
    hits |= taken.hits;
    if (isGrowing) typical = hits;
    for (const quota of taken.quotas) met.set(quota, (met.get(quota) ?? 0) + 1);
    spendOnPlanning(secondsFor({ bigStep: open.length * (2 + owned.length) }));
    open = open.filter(
      (other) =>
        (other.self & taken.rivals) === 0n &&
        (other.hits & hits) !== other.hits &&
        other.quotas.every((quota) => (met.get(quota) ?? 0) < quota.count) &&
        owned.every((own) => (own & other.hits) !== own),
    );
  }
  // `waysToHit` also counts sets with a needless member, which the descent never makes, so the power discounts it.
  const repeats = waysToHit(attackers, typical) ** 0.75;
  return sets.map((count, pieces) => (pieces < 2 ? count : count / repeats));
}

/** The states after the level `cut`, listed by how many pieces it takes to reach them, up to `most`. */
export function statesAt(
  ordering: VariableOrder,
  cut: number,
  last: Int32Array,
  most: number,
  descents: number,
): number[] {
  const attackers = attackersAt(ordering, cut, last);
  const random = seededRandom(cut);
  const samples = range(descents).map(() => descend(attackers, most, random));
  return range(Math.max(...samples.map((sets) => sets.length))).map(
    (pieces) => samples.reduce((sum, sets) => sum + (sets[pieces] ?? 0), 0) / descents,
  );
}
