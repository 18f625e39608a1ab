/**
 * The core of a bipartite model, as of any piece with one leap, by the decomposition of Dulmage and Mendelsohn.
 *
 * By König's theorem, a maximum placement takes every choice that a maximum matching leaves unmatched, and exactly one
 * end of each matched edge. Taking a choice rules out its rivals, and so implies taking their mates. Whatever the
 * unmatched choices imply is forced. Among the rest, choices that imply each other form a group: a strongly connected
 * component of the implications, found by Kosaraju's algorithm.
 */

import { bipartitionOf, rivalsIn } from '../../engines/graph.js';
import { matesIn, NONE } from '../../engines/matching.js';
import type { Model } from '../../model/model.js';
import { range } from '../../numbers/arithmetic.js';
import type { Checkpoint } from '../../work/work.js';
import type { Core } from './core.js';

type Rivals = readonly (readonly number[])[];

/**
 * Kosaraju's first pass: the open choices, in the order in which a depth-first search of the implications finishes
 * them.
 */
function finishingOrder(rivals: Rivals, mates: Int32Array, isOpen: Uint8Array): number[] {
  const isNew = isOpen.slice();
  const tried = new Int32Array(rivals.length);
  const order: number[] = [];
  for (let first = 0; first < rivals.length; first++) {
    const path = isNew[first] ? [first] : [];
    while (path.length > 0) {
      const choice = path[path.length - 1];
      isNew[choice] = 0;
      if (tried[choice] === rivals[choice].length) {
        order.push(choice);
        path.pop();
      } else {
        const taken = mates[rivals[choice][tried[choice]++]];
        if (isNew[taken]) path.push(taken);
      }
    }
  }
  return order;
}

/** `undefined` unless the conflicts are bipartite. */
export function coreOfBipartite(model: Model, checkpoint: Checkpoint): Core | undefined {
  const rivals = rivalsIn(model, checkpoint);
  const lefts = bipartitionOf(model)?.[0];
  if (!lefts) return undefined;
  const degree = rivals.reduce((most, { length }) => Math.max(most, length), 0);
  const { mates } = matesIn(
    { size: model.size, degree, lefts, rivalsOf: (choice) => rivals[choice] },
    checkpoint,
  );
  const isOpen = Uint8Array.from(mates, (mate) => Number(mate !== NONE));
  const forced = range(rivals.length).filter((choice) => mates[choice] === NONE);
  const most = (rivals.length + forced.length) / 2;
  for (const choice of forced) {
    for (const rival of rivals[choice]) {
      if (!isOpen[rival]) continue;
      isOpen[rival] = isOpen[mates[rival]] = 0;
      forced.push(mates[rival]);
    }
  }
  checkpoint();

  // The second pass follows the implications backwards: a choice is implied by the rivals of its mate.
  const groups: number[][] = [];
  for (const last of finishingOrder(rivals, mates, isOpen).reverse()) {
    if (!isOpen[last]) continue;
    isOpen[last] = 0;
    const group = [last];
    for (const choice of group) {
      for (const taker of rivals[mates[choice]]) {
        if (isOpen[taker]) group.push(taker);
        isOpen[taker] = 0;
      }
    }
    groups.push(group.sort((a, b) => a - b));
  }
  return { most, forced, groups: groups.sort((a, b) => a[0] - b[0]), taken: groups.length / 2 };
}
