/** A symmetry must map the whole problem onto itself. This says which part it does not. */

import type { Problem } from '../model/problem.js';
import { brokenBy, NAMED_SYMMETRIES, type ProblemPart } from '../model/symmetry.js';
import { badInput } from '../notation/text.js';

export function assertKeptBySymmetry(problem: Problem): void {
  const { rows, cols, army, piece } = problem;
  const parts: Record<ProblemPart, string> = {
    size: `a board of ${rows} by ${cols}, which is not square`,
    wrap: 'a cylinder, whose joined edges are the left and the right',
    quotas: 'the quotas, since perRow and perCol differ',
    moves: `the moves of ${army ? 'every piece of the army' : `the piece ${piece}`}`,
    fixed: 'the fixed pieces. Fix their images too',
    blocked: 'the blocked squares. Block their images too',
    walls: 'the walls. Make their images walls too',
    regions: 'the regions',
  };
  for (const name of problem.symmetry ?? []) {
    const part = brokenBy(NAMED_SYMMETRIES[name], problem);
    if (part) badInput('symmetry', `symmetry=${name} does not keep ${parts[part]}.`);
  }
}
