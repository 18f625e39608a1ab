/** From a problem back to parameters: those that would give it, and those that a reply repeats. */

import { kindOfChoice, kindsOf, type Placement, squareOfChoice } from '../model/placement.js';
import { defaultK, type PieceCount, type Problem, starsOf } from '../model/problem.js';
import { printArmy } from '../notation/army.js';
import { holeOf, printRegions } from '../notation/regions.js';
import { type Pair, pairAt, type Style } from '../notation/squares.js';
import type { StyledProblem } from './read-problem.js';
import type { RepeatedProblem } from './replies.js';

/** The parameters that a reply repeats as the request would give them. Each is absent at its default. */
type OptionalParameters = Omit<
  RepeatedProblem,
  'piece' | 'rows' | 'cols' | 'unique' | 'pieces' | 'k' | 'marks'
>;

/** A JSON body. */
export type WrittenProblem = OptionalParameters & {
  piece?: string;
  rows?: number;
  cols?: number;
  k?: PieceCount;
  fixed?: (number | string)[][];
  blocked?: Pair[];
  unique?: true;
};

function optionalParameters(problem: Problem, style: Style = {}): OptionalParameters {
  const { army, walls, wrap, regions, perRow, perCol, perRegion, maximal } = problem;
  const hole = holeOf(problem, style);
  return {
    ...(army && { army: printArmy(army) }),
    ...(problem.sides && { sides: problem.sides }),
    ...(walls && { walls: walls.map((square) => pairAt(problem, square, style)) }),
    ...(wrap && { wrap }),
    ...(regions && { regions: printRegions(problem, style) }),
    ...(hole && { legend: `blocked:${hole}` }),
    ...(perRow !== undefined && { perRow }),
    ...(perCol !== undefined && { perCol }),
    ...(perRegion !== undefined && { perRegion }),
    ...(maximal && { maximal }),
    ...(problem.dominate && { dominate: problem.dominate }),
    ...(problem.symmetry && { symmetry: [...problem.symmetry] }),
    ...(style.origin && { origin: style.origin }),
  };
}

/** As `fixed` and `squares` take them: `[row, col]`, in an army `[row, col, piece]`, and with sides `[row, col, colour]`. */
export function writePlacement(problem: Problem, placement: Placement, style?: Style): (number | string)[][] {
  const kinds = kindsOf(problem);
  return placement.map((choice) => {
    const pair = pairAt(problem, squareOfChoice(problem, choice), style);
    if (problem.sides) return [...pair, kindOfChoice(problem, choice)];
    return problem.army ? [...pair, kinds[kindOfChoice(problem, choice)]] : pair;
  });
}

/** The body that `readProblem` reads as this problem. */
export function writeProblem(problem: Problem, style?: Style): WrittenProblem {
  const { piece, army, rows, cols, k, fixed, blocked, unique } = problem;
  return {
    ...(!army && { piece }),
    ...(rows === cols ? { n: rows } : { rows, cols }),
    ...(!army && { k }),
    ...(fixed.length > 0 && { fixed: writePlacement(problem, fixed, style) }),
    ...(blocked.length > 0 && { blocked: blocked.map((square) => pairAt(problem, square, style)) }),
    ...(unique && { unique }),
    ...optionalParameters(problem, style),
  };
}

/** The same as the query of a URL, without its `?`. */
export function writeQuery(problem: Problem, style?: Style): string {
  const { n, rows, cols, piece, k, fixed, blocked, unique, army, walls, regions, ...rest } = writeProblem(
    problem,
    // A request's own labels may be anything, a slash included.
    { origin: style?.origin },
  );
  const list = (squares?: (number | string)[][]): string | undefined =>
    squares?.map(([row, col, kind]) => `${kind === undefined ? '' : `${kind}@`}${row}:${col}`).join();
  const parameters = {
    ...{ n, rows, cols, piece },
    k: k === defaultK(problem) ? undefined : k,
    ...{ fixed: list(fixed), blocked: list(blocked), unique, walls: list(walls) },
    army: army && Object.entries(army).map((troop) => troop.join(':')),
    // A last comma shows that a row of one long label is not several short ones.
    regions: regions?.map((row) => (typeof row === 'string' ? row : `${row.join()},`)).join('/'),
    ...rest,
  };
  const encoded = (value: unknown): string => String(value).replace(/[^\w:,@/()]+/g, encodeURIComponent);
  return Object.entries(parameters)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}=${encoded(value)}`))
    .join('&');
}

/** What every reply about a problem begins with. */
export function repeatProblem({ problem, style }: StyledProblem, pieces: number | null): RepeatedProblem {
  const { piece, rows, cols, k, unique } = problem;
  const stars = starsOf(problem);
  return {
    piece,
    ...(rows === cols && { n: rows }),
    rows,
    cols,
    unique,
    pieces: k === 'any' ? null : pieces,
    ...((k === 'any' || k === 'min') && { k }),
    ...optionalParameters(problem, style),
    ...(stars && { stars }),
  };
}
