/**
 * A specialist would give wrong answers under a rule that it does not know. So it stands behind a gate, which tests each
 * field of a problem and lets through only those that the specialist understands.
 */

import { isClassicPiece } from '../model/piece.js';
import type { ClassicProblem, Problem } from '../model/problem.js';
import type { Solver } from '../sets/solver.js';
import { memoise } from '../work/memoise.js';

type Tests = { readonly [Field in keyof Required<Problem>]: (value: Problem[Field]) => boolean };

/** A gate names only the fields that it tests in its own way. All others get the test in `CLASSIC`. */
export type Gate = Partial<Tests>;

export const anything = (): boolean => true;
const absent = (value: unknown): boolean => value === undefined;

/**
 * The tests for a classic problem. There is one for every field, so that a field cannot be added to `Problem` until it
 * has been decided on here.
 */
const CLASSIC: Tests = {
  piece: isClassicPiece,
  rows: anything,
  cols: anything,
  k: (k) => k !== 'any' && k !== 'min',
  fixed: anything,
  blocked: anything,
  unique: anything,
  army: absent,
  sides: absent,
  walls: absent,
  wrap: absent,
  maximal: absent,
  dominate: absent,
  regions: absent,
  perRow: absent,
  perCol: absent,
  perRegion: absent,
  symmetry: absent,
};

/** One kind of piece on any board, without quotas. A maximum placement is maximal, so `maximal` may be set. */
export const ONE_KIND: Gate = {
  piece: (piece) => piece !== 'mixed',
  walls: anything,
  wrap: anything,
  maximal: anything,
};

/** Whether a problem passes the gate. */
export function testOf(gate: Gate): (problem: Problem) => boolean {
  const tests = Object.entries({ ...CLASSIC, ...gate });
  return (problem) => tests.every(([field, test]) => test(problem[field as keyof Problem] as never));
}

/** Most solvers ask this of the same problem, one after another, so the answer is remembered. */
export const isClassic = memoise(testOf({})) as (problem: Problem) => problem is ClassicProblem;

/** Wraps each topic of a solver, so that it is only asked about the problems that it understands. */
function guarded<Understood extends Problem>(
  isUnderstood: (problem: Problem) => boolean,
  { name, ...topics }: Solver<Understood>,
): Solver {
  const offers = Object.entries(topics).map(([topic, offer]) => [
    topic,
    (problem: Problem, plan: never) =>
      isUnderstood(problem) ? offer(problem as Understood, plan) : undefined,
  ]);
  return { name, ...Object.fromEntries(offers) };
}

/** The solver, with no offer for a problem that the gate stops. */
export const behind = (gate: Gate, solver: Solver): Solver => guarded(testOf(gate), solver);

/** The same for a solver that takes only classic problems. */
export const classic = (solver: Solver<ClassicProblem>): Solver => guarded(isClassic, solver);
