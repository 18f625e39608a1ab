/** A count or a distribution comes from the exact computation, or with `mod` from one that works modulo it. */

import { NEGLIGIBLE_SECONDS } from '../../planner/residues.js';
import type { CountingTopic } from '../../sets/spectrum.js';
import { QUICK_SECONDS } from '../../work/limit.js';
import type { Needs, ProblemQuestion } from '../question.js';
import type { Modular } from '../reading/modulus.js';
import type { Computation } from './computation.js';
import type { Computations } from './plan.js';

/** An exact result serves every modulus and the question without one, so it is worth this many times the work. */
const WORTH_OF_EXACT = 1.5;

export function countingComputations({
  kind,
  problem,
  mod,
}: ProblemQuestion<CountingTopic | 'heatmap'> & Modular): Computation[] {
  const exact = { topic: kind, problem };
  return mod ? [exact, { topic: 'residue', of: kind, problem, mod }] : [exact];
}

export function countingNeeds(
  { kind, mod }: ProblemQuestion<CountingTopic> & Modular,
  computations: Computations,
): Needs {
  if (mod && !computations.isKnown(kind)) {
    if (computations.isKnown('residue')) return { topics: ['residue'] };
    const seconds = computations.work('residue')?.seconds ?? Infinity;
    if (seconds <= NEGLIGIBLE_SECONDS) return { topics: ['residue'] };
    const exact = computations.work(kind)?.seconds ?? Infinity;
    const mayBeSaved = exact > QUICK_SECONDS && exact < Infinity;
    if (WORTH_OF_EXACT * seconds < exact) return { topics: ['residue'], optional: mayBeSaved ? [kind] : [] };
  }
  return { topics: [computations.require(kind)] };
}
