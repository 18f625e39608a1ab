import { badInput } from '../../notation/text.js';
import type { ProblemParameters } from '../../schemas/problem-parameters.js';
import { readStyledProblem } from '../../schemas/read-problem.js';
import type { ProblemQuestion } from '../question.js';

/** The fields that every question about a problem begins with. */
export function problemQuestion<Name extends string>(
  kind: Name,
  given: ProblemParameters,
): ProblemQuestion<Name> {
  return { kind, ...readStyledProblem(given) };
}

/** The same, for a question to which classes mean nothing. */
export function plainProblemQuestion<Name extends string>(
  kind: Name,
  given: ProblemParameters,
  why: string,
): ProblemQuestion<Name> {
  if (given.unique) badInput('unique', `${why} Leave unique out.`);
  return problemQuestion(kind, given);
}
