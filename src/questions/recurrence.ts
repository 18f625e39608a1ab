/** The generating function of a strip, and with `at` one far term of it. */

import * as z from 'zod';
import { TooLargeError } from '../errors.js';
import { badInput } from '../notation/text.js';
import { lastHolding } from '../numbers/arithmetic.js';
import { termModulo } from '../numbers/recurrences.js';
import { readParameters } from '../schemas/read-parameters.js';
import type { RecurrenceReply } from '../schemas/replies.js';
import { bigNumberIn, optional } from '../schemas/values.js';
import { repeatProblem, writeProblem } from '../schemas/write-problem.js';
import { MOST_WIDTH } from '../specialists/strips/transfer-matrix.js';
import { printDuration } from '../work/duration.js';
import { LONGEST_UNIT_SECONDS } from '../work/limit.js';
import type { Work } from '../work/work.js';
import type { Computation } from './computations/computation.js';
import { readResult } from './computations/results.js';
import { workOf } from './computations/work-of.js';
import { type Question, type QuestionType, requestOf } from './question.js';
import { type Modular, modParameter } from './reading/modulus.js';
import { assertOnlyStrip, readStrip, STRIP, type StripParameters } from './reading/strip.js';
import { alternativeOf, printCost } from './refusals/alternatives.js';

interface RecurrenceQuestion extends Question, Modular {
  readonly kind: 'recurrence';
  /** In one spelling, so that equal strips make equal questions. */
  readonly given: StripParameters;
  readonly at?: string;
}

const parameters = z.strictObject({
  ...STRIP,
  at: optional(
    bigNumberIn(0n, 10n ** 18n, 'Must be at most 10^18.'),
    'A length, up to 10^18. The reply then has its `count`, modulo `mod`.',
  ),
  mod: modParameter.mod.meta({ description: 'From 2 to 2^64. It goes with `at`.' }),
});

/** A far term is quick even for the longest recurrence, and takes far less than finding that did. */
const TERM_SECONDS = 0.02;

function computationOf({ given }: RecurrenceQuestion): Computation {
  const { problem, longSide } = readStrip(given);
  return { topic: 'recurrence', problem, longSide };
}

function pastLimit(question: RecurrenceQuestion): TooLargeError {
  const { width, longSide } = readStrip(question.given);
  const shortSide = longSide === 'cols' ? 'rows' : 'cols';
  const narrowed = (side: number): RecurrenceQuestion => ({
    ...question,
    given: { ...question.given, [shortSide]: side },
  });
  const works = new Map<number, Work<unknown> | undefined>();
  const isServed = (side: number): boolean =>
    works.set(side, workOf(computationOf(narrowed(side)))).get(side) !== undefined;
  const side = lastHolding(isServed, 1, Math.min(width - 1, MOST_WIDTH));
  const detail = `A strip with ${shortSide}=${width} is past the limit for this recurrence: it has too many states, or its terms would take more than ${printDuration(LONGEST_UNIT_SECONDS)} to count and check.`;
  const work = works.get(side);
  if (!work) return new TooLargeError(detail);
  const cost = { seconds: work.seconds, isGuess: work.openEnded === true };
  return new TooLargeError(`${detail} One with ${shortSide}=${side} takes ${printCost(cost)}.`, {
    largest: requestOf(narrowed(side)),
    alternatives: [alternativeOf('smaller-board', narrowed(side), cost)],
  });
}

export const recurrence = {
  parameters,

  read(raw): RecurrenceQuestion {
    assertOnlyStrip(raw);
    const { at, mod, ...given } = readParameters(parameters, raw);
    const { problem, longSide } = readStrip(given);
    if (at !== undefined && !mod)
      badInput('mod', 'Missing. The term at a length is given modulo a number. For an exact one, ask count.');
    if (mod && at === undefined)
      badInput('at', 'Missing. The generating function is always exact, so mod needs the length of a term.');
    const { n: _n, rows: _rows, cols: _cols, ...rules } = writeProblem(problem);
    const size = longSide === 'cols' ? { rows: problem.rows } : { cols: problem.cols };
    return { kind: 'recurrence', given: { ...size, ...rules }, at, mod };
  },

  computations: (question) => [computationOf(question)],

  needs: (question, computations) => ({
    topics: [computations.require('recurrence', () => pastLimit(question))],
    writeSeconds: question.at === undefined ? 0 : TERM_SECONDS,
  }),

  reply({ given, at, mod }, results, checkpoint): RecurrenceReply {
    const { problem } = readStrip(given);
    const { method, result } = readResult(results, 'recurrence');
    const { numerator, denominator } = result;
    const pieces = typeof problem.k === 'number' ? problem.k : null;
    const { piece, n: _n, rows: _rows, cols: _cols, ...rules } = repeatProblem({ problem }, pieces);
    const found = { numerator: numerator.map(BigInt), denominator: denominator.map(BigInt) };
    return {
      piece,
      ...(given.rows ? { rows: given.rows } : { cols: given.cols }),
      ...rules,
      numerator: numerator.length > 0 ? numerator : ['0'],
      denominator,
      order: denominator.length - 1,
      ...(at && mod && { at, mod, count: String(termModulo(found, BigInt(at), BigInt(mod), checkpoint)) }),
      method,
    };
  },
} satisfies QuestionType<RecurrenceQuestion, RecurrenceReply>;
