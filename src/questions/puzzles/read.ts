/** From checked parameters to the questions about puzzles. `nchess/puzzles` shares this, so it needs no zod. */

import { TooLargeError } from '../../errors.js';
import { ascending } from '../../model/placement.js';
import { type Problem, starsOf } from '../../model/problem.js';
import type { Square } from '../../model/square.js';
import { labelsOf } from '../../notation/regions.js';
import { parseSquare, printSquare } from '../../notation/squares.js';
import { badInput, blame } from '../../notation/text.js';
import type { PlayerMarks } from '../../puzzles/logic/explain.js';
import { assertHasHints } from '../../puzzles/logic/limits.js';
import { splitRegion } from '../../puzzles/regions/map.js';
import { isWithinLimit, mostSquares, type PuzzleRequest } from '../../puzzles/request.js';
import type { ParametersOf } from '../../schemas/parameters.js';
import type { StyledProblem } from '../../schemas/read-problem.js';
import { starsAsked } from '../../schemas/read-rules.js';
import { randomSeed } from '../../schemas/seed.js';
import { readFields, type WithItems } from '../pages/item.js';
import type { ProblemQuestion } from '../question.js';
import { problemQuestion } from '../reading/problem-question.js';

export type HintQuestion = ProblemQuestion<'hint'> & PlayerMarks;

export function readHint(given: ParametersOf<'hint'>): HintQuestion {
  const styled = problemQuestion('hint', given);
  const { problem, style } = styled;
  assertHasHints(problem);
  const squaresIn = (name: keyof PlayerMarks): Square[] =>
    blame(name, () => ascending(new Set(given[name]?.map((square) => parseSquare(problem, square, style)))));
  const [placed, crossed] = [squaresIn('placed'), squaresIn('crossed')];
  const both = placed.find((square) => crossed.includes(square));
  if (both !== undefined)
    badInput(
      'crossed',
      `The square ${printSquare(problem, both, style)} is both placed and crossed. Keep it in one list.`,
    );
  return { ...styled, placed, crossed };
}

export type ExplainQuestion = ProblemQuestion<'explain'> & { readonly shape?: 'picture' };

export function readExplain(given: ParametersOf<'count'>): ExplainQuestion {
  const styled = problemQuestion('explain', given);
  assertHasHints(styled.problem);
  return styled;
}

export interface PuzzleQuestion extends ProblemQuestion<'puzzle'>, WithItems, Omit<PuzzleRequest, 'limit'> {
  /** These three are only set for a sheet. */
  readonly shape?: 'picture';
  readonly limit?: number;
  readonly solutions?: boolean | 'only';
}

export function readPuzzle(given: ParametersOf<'puzzle'>): PuzzleQuestion {
  if (given.sides)
    badInput(
      'sides',
      'The puzzle maker gives clues for pieces that all clash, and knows no colours. Leave sides out.',
    );
  const hasStars = starsAsked(given) !== undefined;
  const { clues = hasStars ? 'regions' : 'fixed', seed, difficulty } = given;
  // Here `perRegion` may speak of regions that are yet to be made.
  const areNew = clues === 'regions' && given.regions === undefined;
  const styled = problemQuestion('puzzle', areNew ? { ...given, perRegion: undefined } : given);
  assertMayDominate(styled, clues);
  // Regions that are yet to be made are units too.
  const toBeMade = (): Problem => ({
    ...styled.problem,
    regions: [],
    perRegion: readPerRegion(styled, given),
  });
  if (difficulty) assertHasHints(areNew ? toBeMade() : styled.problem);
  return {
    ...styled,
    clues,
    ...(clues === 'regions' && { perRegion: readPerRegion(styled, given) }),
    seed: seed ?? randomSeed(),
    unseeded: seed === undefined,
    ...(difficulty && { difficulty }),
    fields: readFields(given),
  };
}

function assertMayDominate({ problem }: StyledProblem, clues: PuzzleRequest['clues']): void {
  const { dominate, k, perRow, perCol, perRegion } = problem;
  if (dominate && clues === 'regions')
    badInput(
      'clues',
      'Regions are made only for pieces that may not attack each other. With dominate, give clues=fixed or clues=blocked.',
    );
  if (dominate && k === 'any' && (perRow ?? perCol ?? perRegion) === undefined)
    badInput(
      'k',
      'One more piece leaves a placement dominating, so a puzzle has to say how many there are. Give a number, or k=min.',
    );
}

function readPerRegion(
  { problem, style }: StyledProblem,
  given: Pick<ParametersOf<'puzzle'>, 'stars' | 'perRegion'>,
): number {
  const stars = starsOf(problem);
  const each = problem.perRegion ?? given.perRegion ?? stars ?? 1;
  if (problem.symmetry)
    badInput(
      'clues',
      'A symmetry must keep the regions, and those that the maker draws have none. Give clues=fixed or clues=blocked.',
    );
  if (problem.maximal)
    badInput('clues', 'Regions leave no room for one more piece, so they do not go with maximal or k=min.');
  if (given.stars !== undefined && each !== stars)
    badInput(
      'perRegion',
      `stars=${stars} means perRegion=${stars}. For other quotas, give piece=king in place of stars.`,
    );
  if (each === 0) badInput('perRegion', 'Regions without pieces are no clues. Give 1 or more.');
  if (problem.regions && isWithinLimit({ problem, clues: 'regions', perRegion: each })) {
    const split = splitRegion(problem, problem.regions);
    if (split !== undefined)
      badInput(
        'regions',
        `Region ${labelsOf(problem, style)[split]} is in several parts, and only connected regions can be mended. Join them, or give clues=fixed or clues=blocked.`,
      );
  }
  return each;
}

export function pastLimit(question: PuzzleQuestion): TooLargeError {
  const { problem, clues, difficulty } = question;
  return new TooLargeError(
    `Making this puzzle would take too much time. With clues=${clues}${difficulty ? `, difficulty=${difficulty}` : ''} and these rules, the limit is ${mostSquares(question)} squares, and this board has ${problem.rows * problem.cols}.`,
  );
}
