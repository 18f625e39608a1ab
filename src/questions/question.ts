/**
 * A question is a checked request, as plain data. Each kind is written once, in a file of its own, and the routes,
 * the jobs, the command and the library all use that.
 */

import type { z } from 'zod';
import type { Placement } from '../model/placement.js';
import type { Problem } from '../model/problem.js';
import type { Style } from '../notation/squares.js';
import { type RawParameters, readParameters } from '../schemas/read-parameters.js';
import type { Echo } from '../schemas/read-problem.js';
import { writePlacement, writeProblem } from '../schemas/write-problem.js';
import type { Checkpoint } from '../work/work.js';
import type { Computation, ComputationTopic } from './computations/computation.js';
import type { Computations } from './computations/plan.js';
import type { Results } from './computations/results.js';

/** Its JSON is hashed into job ids, so the fields of a released kind keep their order, and new ones are absent by default. */
export interface Question {
  readonly kind: string;
  readonly problem?: Problem;
  /** How the request wrote its squares, where that is not the default. */
  readonly style?: Style;
  /** How a grid was understood. It is added to the reply last, and is no part of any key. */
  readonly echo?: Echo;
  /** The service chose the seed, so the answer is not to be reused. */
  readonly unseeded?: boolean;
}

/** A question about a problem. All are, but for the flip puzzle, a recurrence and a sequence. */
export interface ProblemQuestion<Name extends string> extends Question {
  readonly kind: Name;
  readonly problem: Problem;
}

/** What a question needs for its reply. `planQuestion` makes this a plan, by finding the work for each computation. */
export interface Needs {
  /** The computations that the reply is made from. */
  readonly topics: readonly ComputationTopic[];
  /** Slow computations that the reply does without, but would use if their results were saved. */
  readonly optional?: readonly ComputationTopic[];
  /** The predicted time to write the reply, where that is not next to nothing. */
  readonly writeSeconds?: number;
  /** Set where that time is only a guess. */
  readonly isGuess?: boolean;
}

/** A route's parameters, and the way from those to its question. */
export interface Route<Asked extends Question = Question, Schema extends z.ZodObject = z.ZodObject> {
  readonly parameters: Schema;
  read(raw: RawParameters): Asked;
}

export function route<Schema extends z.ZodObject, const Asked extends Question>(
  parameters: Schema,
  questionOf: (given: z.output<Schema>) => Asked,
): Route<Asked, Schema> {
  return { parameters, read: (raw) => questionOf(readParameters(parameters, raw)) };
}

/** The part of a question's type that planning uses. */
export interface Plannable<Asked extends Question> {
  /** Every computation that could help, at most one for each topic. Takes no time: nothing is planned yet. */
  computations(question: Asked): Computation[];
  /** Chooses among those computations, or refuses the question. */
  needs(question: Asked, computations: Computations): Needs;
}

export interface QuestionType<
  Asked extends Question = Question,
  Reply extends object | string = object | string,
> extends Route<Asked>,
    Plannable<Asked> {
  /** Writes the reply from the results of the computations that it needs. */
  reply(question: Asked, results: Results, checkpoint: Checkpoint): Reply;
  /** `false` where a later reply to the same question may say more, so that clients must not keep this one. */
  isSettled?(reply: Reply): boolean;
  /** Where `reply` gives text that is no SVG picture. */
  readonly mediaType?: string;
}

/** The body that asks this question of `POST /jobs`. A question's own fields are named as its parameters are. */
export function requestOf(question: Question): { kind: string } & Record<string, unknown> {
  const { kind, problem, style, ...own } = question as Question & Record<string, unknown>;
  const {
    echo: _echo,
    unseeded: _unseeded,
    after: _after,
    shape: _shape,
    mostSeconds: _most,
    given,
    ...rest
  } = own;
  if (!problem) return { kind, ...(given as object), ...rest };
  const written = writeProblem(problem, style);
  if (kind === 'distribution') delete written.k;
  // A job makes one puzzle. These belong to the route of the sheet.
  if (kind === 'puzzle') for (const name of ['limit', 'solutions']) delete rest[name];
  for (const name of ['squares', 'placed', 'crossed'])
    if (name in rest) rest[name] = writePlacement(problem, rest[name] as Placement, style);
  return { kind, ...written, ...rest };
}
