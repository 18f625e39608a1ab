/** Walking to a far offset. It is a computation of its own, so that pages, items, exports and jobs share it. */

import type { Placement } from '../../model/placement.js';
import type { Problem } from '../../model/problem.js';
import type { Walk } from '../../sets/solver.js';
import { singleUnit, type Work } from '../../work/work.js';
import { pilotRunOrCheapest } from '../computations/computation.js';

export interface Seek {
  /** `offset`, or the count where that is less. */
  readonly passed: number;
  readonly last: Placement | null;
}

export function walkSeconds(walk: Walk, placements: number): number {
  return placements * Math.max(walk.secondsPerItem, 1e-8);
}

/** `offset` is above 0. */
export function planSeek(problem: Problem, offset: number): Work<Seek> | undefined {
  const walk = pilotRunOrCheapest('walk', problem);
  if (!walk) return undefined;
  const label = { method: 'walk', version: '1', seconds: walkSeconds(walk, offset) };
  return singleUnit(label, (checkpoint) => {
    let passed = 0;
    let last: Placement | null = null;
    for (last of walk.after(null, () => checkpoint())) {
      if (++passed === offset) break;
      if (passed % 256 === 0) checkpoint(passed / offset);
    }
    return { passed, last };
  });
}
