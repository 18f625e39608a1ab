/** The two sorts of work that find one placement without an exhaustive search. */

import { TooLargeError } from '../../errors.js';
import type { Placement } from '../../model/placement.js';
import type { Problem } from '../../model/problem.js';
import { type Random, seededRandom } from '../../numbers/random.js';
import type { Solution } from '../../sets/solver.js';
import { secondsFor } from '../../work/costs.js';
import { type Checkpoint, MAY_GIVE_UP, singleUnit, type Work, type WorkLabel } from '../../work/work.js';

/** More than a reply can carry. */
export const MOST_PIECES = 4_000_000;

function solutionOf({ k }: Problem, pieces: number, placement: Placement | null): Solution {
  return { pieces: k === 'any' ? null : pieces, placement };
}

/** A placement of so many pieces that is written down from a pattern, or `null` where the pattern shows that there is none. */
export function construction(
  problem: Problem,
  pieces: number,
  write: () => Placement | null,
): Work<Solution> {
  const label = { method: 'construction', version: '1', seconds: secondsFor({ listItem: 5 * pieces }) };
  return singleUnit(label, () => solutionOf(problem, pieces, write()));
}

/** It gives up where the search finds nothing, since that is no proof. */
export function localSearch(
  problem: Problem,
  { version, seconds }: Pick<WorkLabel, 'version' | 'seconds'>,
  pieces: number,
  search: (random: Random, checkpoint: Checkpoint) => Placement | undefined,
): Work<Solution> {
  return singleUnit({ method: 'local-search', version, seconds, ...MAY_GIVE_UP }, (checkpoint) => {
    const placement = search(seededRandom(1), checkpoint);
    if (placement) return solutionOf(problem, pieces, placement);
    throw new TooLargeError('A local search found no placement in its time, which does not rule one out.');
  });
}
