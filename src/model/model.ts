/**
 * A problem with the chess taken out. Pieces, walls, wrapping, armies and regions all end here, so no engine
 * has to know of them. A model has only the choices that the fixed pieces leave free, numbered from 0 in order.
 */

import { range } from '../numbers/arithmetic.js';
import { secondsFor } from '../work/costs.js';
import { lazily, memoise } from '../work/memoise.js';
import { spendOnPlanning } from '../work/planning-effort.js';
import { attackedSquares, rivalSquares } from './attack.js';
import { cliquesOf } from './cliques.js';
import { type Covers, coversByConflicts, dominationCovers } from './covers.js';
import { directionsOf } from './directions.js';
import { ordersOf } from './orders.js';
import {
  type Choice,
  choiceOf,
  kindCount,
  kindOfChoice,
  kindsOf,
  piecesInAll,
  squareOfChoice,
} from './placement.js';
import type { PieceCount, Problem } from './problem.js';
import { groupingsOf, shortfalls } from './quotas.js';
import { mapChoice, symmetriesOf } from './symmetry.js';

/** Exactly `count` of the members are taken. One that is listed twice counts twice. */
export interface Quota {
  readonly members: readonly number[];
  readonly count: number;
}

/** Its placements are the sets of choices without a conflict that meet `k` and the quotas, and cover every target. */
export interface Model {
  /** The number of choices. */
  readonly size: number;
  /** How many pieces to take. */
  readonly k: PieceCount;
  readonly quotas: readonly Quota[];
  /** Absent where nothing has to be covered. */
  readonly covers?: Covers;
  /** The pieces that each choice stands for, where that is not always one. */
  readonly weights?: readonly number[];
  /** Only where the covers are the conflicts: choices that may not be taken, and are there as targets alone. */
  readonly barred?: ReadonlySet<number>;
  /**
   * Set where two choices conflict exactly if they share a line: for each direction, the number of a choice's line.
   * Lines are numbered from 0 in the order in which they lie, and two of them share one choice at most.
   */
  readonly directions?: readonly ((choice: number) => number)[];
  /** The choices that cannot go with this one, ascending. The relation is symmetric. Each call works them out anew. */
  conflicts(choice: number): readonly number[];
  /** Sets of choices that all conflict, such as lines and 2×2 cells. They need not cover every conflict. */
  cliques(): readonly (readonly number[])[];
  /** A group of permutations that map placements to placements. The identity comes first, and some may be equal. */
  symmetries(): readonly (readonly number[])[];
  /** Orders of all the choices, in which those that conflict tend to lie close together. The first is ascending. */
  orders(): readonly (readonly number[])[];
}

export interface ProblemModel extends Model {
  /** What each of the model's choices is on the board. */
  readonly choices: readonly Choice[];
}

export const MAX_CHOICES = 2 ** 22;
/** The limit on choices times symmetries. Past it the model of a wrapped board has only the identity, unless `unique` needs more. */
const MOST_IMAGES = 2 ** 22;

const CLOSED = -1;

export function choiceCount(problem: Problem): number {
  return problem.rows * problem.cols * kindCount(problem);
}

/** The choices that cannot go with this one, some perhaps twice. */
function rivalsOf(problem: Problem, choice: Choice): Choice[] {
  if (problem.dominate) return [choice];
  const kinds = kindsOf(problem);
  const square = squareOfChoice(problem, choice);
  if (!problem.army) {
    const rivals = [square, ...rivalSquares(problem.piece, problem, square)];
    if (!problem.sides) return rivals;
    return kinds.flatMap((_, colour) =>
      colour === kindOfChoice(problem, choice) ? choice : rivals.map((at) => choiceOf(problem, at, colour)),
    );
  }
  const attacked = attackedSquares(kinds[kindOfChoice(problem, choice)], problem, square);
  return kinds.flatMap((piece, kind) =>
    [square, ...attacked, ...attackedSquares(piece, problem, square, true)].map((at) =>
      choiceOf(problem, at, kind),
    ),
  );
}

/** The model's number for each choice on the board, or `CLOSED`. */
function numberChoices(problem: Problem): { numbers: Int32Array; choices: Choice[] } {
  const numbers = new Int32Array(choiceCount(problem));
  for (const square of [...problem.blocked, ...(problem.walls ?? [])]) {
    numbers.fill(CLOSED, choiceOf(problem, square, 0), choiceOf(problem, square + 1, 0));
  }
  for (const choice of problem.fixed) for (const rival of rivalsOf(problem, choice)) numbers[rival] = CLOSED;
  const choices: Choice[] = [];
  for (let choice = 0; choice < numbers.length; choice++) {
    if (numbers[choice] !== CLOSED) numbers[choice] = choices.push(choice) - 1;
  }
  return { numbers, choices };
}

function quotasOf(problem: Problem, choices: readonly Choice[]): Quota[] {
  return groupingsOf(problem).flatMap((grouping) => {
    const quotas = shortfalls(grouping, problem.fixed).map((count) => ({ members: [] as number[], count }));
    for (const [number, choice] of choices.entries()) quotas[grouping.groupOf(choice)].members.push(number);
    return quotas;
  });
}

/** The fixed pieces must be non-attacking, and `choiceCount` at most `MAX_CHOICES`. `unique` plays no part, and `orbitModelOf` adds `symmetry`. */
export const modelOf = memoise((problem: Problem): ProblemModel => {
  const { k, fixed } = problem;
  spendOnPlanning(secondsFor({ modelChoice: 3 * choiceCount(problem) }));
  const { numbers, choices } = numberChoices(problem);
  const numbered = (list: Iterable<Choice>): number[] =>
    Array.from(list, (choice) => numbers[choice]).filter((number) => number !== CLOSED);
  const isGroupSmall =
    !problem.wrap || problem.unique || 8 * choices.length * problem.rows * problem.cols <= MOST_IMAGES;
  function conflicts(number: number): number[] {
    const found: number[] = [];
    const rivals = new Int32Array(rivalsOf(problem, choices[number])).sort();
    for (let i = 0; i < rivals.length; i++) {
      const other = numbers[rivals[i]];
      if (other !== CLOSED && other !== number && (i === 0 || rivals[i] !== rivals[i - 1])) found.push(other);
    }
    spendOnPlanning(secondsFor({ modelConflict: found.length }));
    return found;
  }
  function counted(list: readonly Choice[]): number[] {
    spendOnPlanning(secondsFor({ modelConflict: list.length }));
    return numbered(list);
  }
  return {
    size: choices.length,
    choices,
    k: typeof k === 'number' ? piecesInAll(problem, k) - fixed.length : k,
    quotas: quotasOf(problem, choices),
    ...(problem.maximal && { covers: coversByConflicts(choices.length, conflicts) }),
    ...(problem.dominate && { covers: dominationCovers(problem, choices, counted) }),
    directions: directionsOf(problem)?.map((lineOf) => (number) => lineOf(choices[number])),
    conflicts,
    cliques: lazily(() =>
      cliquesOf(problem)
        .map(numbered)
        .filter((clique) => clique.length > 1),
    ),
    symmetries: lazily(() => {
      if (!isGroupSmall) return [range(choices.length)];
      const group = symmetriesOf(problem);
      spendOnPlanning(secondsFor({ mapStep: group.length * choices.length }));
      return group.map((symmetry) => choices.map((choice) => numbers[mapChoice(symmetry, problem, choice)]));
    }),
    orders: lazily(() => ordersOf(problem, choices)),
  };
});
