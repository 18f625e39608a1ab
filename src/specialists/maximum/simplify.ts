/** From a problem that asks for the most pieces to the model of its core, and back. */

import { derivedFrom } from '../../model/derived.js';
import { type Model, modelOf } from '../../model/model.js';
import { ascending, type Placement } from '../../model/placement.js';
import type { Problem } from '../../model/problem.js';
import type { Square } from '../../model/square.js';
import { IDENTITY, mapSquare, symmetriesOf } from '../../model/symmetry.js';
import { countBelow, range } from '../../numbers/arithmetic.js';
import { type Embedding, withFixed } from '../../sets/sets.js';
import { memoise } from '../../work/memoise.js';
import type { Checkpoint } from '../../work/work.js';
import { coreOfKings } from '../kings/cell-grid.js';
import { coreOfBipartite } from './bipartite-core.js';
import type { Core } from './core.js';

export interface Simplified extends Embedding {
  readonly pieces: number;
  readonly model: Model;
  /** The squares that every placement fills, and those that each choice of the model fills. */
  readonly standing: Placement;
  readonly groups: readonly Placement[];
  /** How each symmetry permutes the model's choices. Without `unique`, there is only the identity. */
  readonly permutations: readonly (readonly number[])[];
}

/** The core as a model, with one choice for each group. `groupOf` is negative for a choice in no group. */
function modelOfCore(model: Model, { groups, taken }: Core, groupOf: Int32Array): Model {
  const groupsOf = (choices: readonly number[]): number[] =>
    [...new Set(choices.map((choice) => groupOf[choice]))].filter((group) => group >= 0);
  return {
    ...derivedFrom(model, groups.length, groupsOf),
    k: taken,
    conflicts: (group) => ascending(groupsOf(groups[group].flatMap((choice) => model.conflicts(choice)))),
    // A large board is slow to put in order, and two choices need none.
    ...(groups.length <= 2 && { orders: () => [range(groups.length)] }),
  };
}

/** For a `k` above the maximum: a core with one piece to place and no choices, which has no placement. */
const OVERFULL: Core = { most: 0, forced: [], groups: [], taken: 1 };

/** `undefined` where `k` is below the maximum, no core is found, or the core is no smaller than the whole model. */
export const simplify = memoise((problem: Problem, checkpoint: Checkpoint): Simplified | undefined => {
  const { k, fixed, unique } = problem;
  const whole = modelOf(problem);
  const { choices } = whole;
  const group = unique ? symmetriesOf(problem) : [IDENTITY];
  const imagesOf = (square: Square): Square[] =>
    group.map((symmetry) => mapSquare(symmetry, problem, square));
  const found =
    problem.piece === 'king'
      ? coreOfKings(problem, choices, whole.conflicts, imagesOf, checkpoint)
      : coreOfBipartite(whole, checkpoint);
  if (!found) return undefined;
  const most = found.most + fixed.length;
  const pieces = k === 'max' ? most : Number(k);
  const core = pieces > most ? OVERFULL : found;
  if (pieces < most || core.groups.length === whole.size) return undefined;

  const squaresOf = (numbers: readonly number[]): number[] =>
    ascending(numbers).map((number) => choices[number]);
  const standing = withFixed(fixed, squaresOf(core.forced));
  const groups = core.groups.map(squaresOf);
  const groupOf = new Int32Array(whole.size).fill(-1);
  for (const [each, members] of core.groups.entries()) for (const choice of members) groupOf[choice] = each;
  const images = core.groups.map(([first]) => imagesOf(choices[first]));
  return {
    pieces,
    standing,
    groups,
    model: modelOfCore(whole, core, groupOf),
    permutations: group.map((_, i) => images.map((each) => groupOf[countBelow(choices, each[i])])),
    onBoard: (taken) => withFixed(standing, ascending(taken.flatMap((each) => groups[each]))),
    inModel(placement) {
      const held = new Set(placement);
      return range(groups.length).filter((each) => held.has(groups[each][0]));
    },
  };
});
