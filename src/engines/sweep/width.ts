import { coversIn, rivalsIn, separateCovers } from '../graph.js';
import { counterWidth } from './layout.js';
import { lastCoverers, lastRivals, type VariableOrder } from './variable-order.js';

/**
 * How wide the frontier of a variable order is. The cut after a level parts the decided choices from the later ones:
 * `behind` and `ahead` count, for each cut, the choices on either side that have a rival on the other. With separate
 * covers, `ahead` counts the targets that have a coverer on both sides, and `behind` the decided choices that cover one.
 */
export interface Widths {
  readonly ahead: Int32Array;
  readonly behind: Int32Array;
  readonly last: Int32Array;
  /** The cut at which the smaller of the two is largest, and that number. */
  readonly cut: number;
  readonly widest: number;
  /** A bound on the states of all layers together: each cut has at most 2 to the power of its smaller side. */
  readonly bound: number;
  /** The bits of the choices in a state, and of its counters. */
  readonly bits: number;
  readonly counterBits: number;
  readonly conflicts: number;
}

function mostOpenQuotas({ model, levelOf }: Omit<VariableOrder, 'capacity'>): number {
  const changes = new Int32Array(model.size + 1);
  for (const { members } of model.quotas.filter(({ members }) => members.length > 0)) {
    changes[members.reduce((first, member) => Math.min(first, levelOf[member]), model.size)]++;
    changes[members.reduce((last, member) => Math.max(last, levelOf[member]), 0) + 1]--;
  }
  let [open, most] = [0, 0];
  for (const change of changes) {
    open += change;
    most = Math.max(most, open);
  }
  return most;
}

export function widthsOf(ordering: Omit<VariableOrder, 'capacity'>): Widths {
  const { model, order, levelOf } = ordering;
  const isSeparate = separateCovers(model) !== undefined;
  // What a choice affects, its rivals or its targets, and the level at which each of those is settled.
  const [affected, ends] = isSeparate
    ? [coversIn(model).targets, lastCoverers(ordering)]
    : [rivalsIn(model), levelOf];
  const last = lastRivals(ordering);
  const [ahead, behind, retiring, settled] = [0, 0, 0, 0].map(() => new Int32Array(order.length));
  const isMet = new Uint8Array(ends.length);
  let [cut, widest, bound, bits, conflicts] = [0, 0, 0, 1, 0];
  for (let level = 0, before = 0, after = 0; level < order.length; level++) {
    after -= settled[level];
    for (const other of affected[order[level]]) {
      if (ends[other] <= level || isMet[other] === 1) continue;
      isMet[other] = 1;
      settled[ends[other]]++;
      after++;
    }
    retiring[last[level]]++;
    before += 1 - retiring[level];
    ahead[level] = after;
    behind[level] = before;
    if (Math.min(after, before) > widest) [cut, widest] = [level, Math.min(after, before)];
    bound += 2 ** Math.min(after, before);
    bits = Math.max(bits, model.covers?.areConflicts ? after + before : after);
    conflicts += affected[order[level]].length;
  }
  const counterBits = mostOpenQuotas(ordering) * counterWidth(model);
  return { ahead, behind, last, cut, widest, bound, bits, counterBits, conflicts };
}
