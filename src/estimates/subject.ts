/** From a problem to what its tours count. */

import { colouringsOf, firstColouring } from '../model/colours.js';
import type { ProblemModel } from '../model/model.js';
import { orbitModelOf } from '../model/orbits.js';
import { ascending, comparePlacements, squaresOf } from '../model/placement.js';
import { type Problem, withoutUnique } from '../model/problem.js';
import { firstImage, hasClasses, mapSquare, symmetriesOf } from '../model/symmetry.js';
import { logSum } from '../numbers/arithmetic.js';
import { onBoard } from '../reductions/on-model.js';
import type { Checkpoint } from '../work/work.js';
import { flatModelOf } from './flat-model.js';
import { crossingsOf } from './line-walker.js';
import type { Subject } from './tours.js';

/** A class of n placements is counted once if each of them counts 1/n. */
function classShare(problem: Problem, model: ProblemModel): Subject['classShare'] {
  const group = symmetriesOf(problem);
  return {
    operations: 50 * group.length,
    of(taken) {
      const placement = firstColouring(problem, onBoard(problem, model, ascending(taken)));
      const squares = squaresOf(problem, placement);
      const filled = new Set(squares);
      const keeping = group.filter(
        (symmetry) =>
          squares.every((square) => filled.has(mapSquare(symmetry, problem, square))) &&
          comparePlacements(firstImage(symmetry, problem, placement), placement) === 0,
      );
      return keeping.length / group.length / (placement.length > 0 ? colouringsOf(problem) : 1);
    },
  };
}

/** The problem's `k` must be a number, or `any` where it has no quotas. */
export function subjectOf(problem: Problem, checkpoint: Checkpoint): Subject {
  const model = orbitModelOf(withoutUnique(problem));
  const crossings = crossingsOf(model);
  return {
    flat: flatModelOf(problem, model, crossings !== undefined, checkpoint),
    crossings,
    classShare: hasClasses(problem) ? classShare(problem, model) : undefined,
  };
}

/** The logarithm of a bound on the count: all the sets of choices that are not too large. */
export function logMostOf({ flat: { size, total } }: Subject): number {
  let [logSets, logAll] = [0, 0];
  for (let taken = 0; taken < Math.min(size, total); taken++) {
    logSets += Math.log((size - taken) / (taken + 1));
    logAll = logSum(logAll, logSets);
  }
  return logAll;
}
