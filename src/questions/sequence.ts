/** The counts over a range. Each term is an ordinary count or distribution, and shares its cache. */

import * as z from 'zod';
import { TooLargeError } from '../errors.js';
import { evaluate, tidyExpression } from '../notation/expression.js';
import { badInput, blame, quote, tidy } from '../notation/text.js';
import { type RawParameters, readParameters } from '../schemas/read-parameters.js';
import { oneOf, optional } from '../schemas/values.js';
import { count } from './count.js';
import { distribution } from './distribution.js';
import type { ProblemQuestion, Question } from './question.js';
import { QUESTION_LIMITS } from './refusals/limits.js';

/** The parameters that may be an expression. `n` comes before `k`, which may be written in it. */
const DEPENDENT = ['n', 'rows', 'cols', 'k'] as const;
const VARIABLES = ['i', ...DEPENDENT] as const;
type Variable = (typeof VARIABLES)[number];

/** Word processors turn dots into an ellipsis, which `tidy` turns back into three. */
const RANGE = /^(\d+) *\.{2,3} *(\d+)$/;
/** The letter i or n, where it is no part of a word such as `min`. */
const LETTER = /(?<![a-z])[in](?![a-z])/g;

export interface SequenceQuestion extends Question {
  readonly kind: 'sequence';
  /** The parameters. Each term reads them anew, since the names of squares depend on the size. */
  readonly given: RawParameters & {
    readonly format?: 'json' | 'bfile' | 'csv';
    readonly of?: 'count' | 'pieces';
  };
  /** In a plain request, the most work that all the terms together may start. */
  readonly mostSeconds?: number;
}

const varying = z.union(
  [z.string(), z.number()],
  'Must be a number, a range such as "1..20", or an expression such as "2i".',
);

const OR_VARYING = 'a range such as `1..20`, or an expression in `i` such as `2i-1`';

const parameters = count.parameters.extend({
  n: optional(varying, `The side of a square board, ${OR_VARYING}.`, '1..8'),
  rows: optional(varying, `The height, ${OR_VARYING}.`),
  cols: optional(varying, `The width, ${OR_VARYING}.`),
  k: optional(
    varying,
    'A number of pieces, `max`, `min`, `any`, a range, an expression in `i` or `n`, or `all` for a triangle with the count for every k.',
  ),
  i: optional(varying, 'A range such as `1..20`, in which `n`, `rows`, `cols` and `k` may be written.'),
  format: optional(oneOf(['json', 'bfile', 'csv']), '`json` (the default), `bfile` or `csv`.'),
  of: optional(oneOf(['count', 'pieces']), "The b-file's value: `count` (the default) or `pieces`."),
});

export interface Range {
  readonly over: Variable;
  readonly first: number;
  readonly last: number;
}

export function rangeOf({ given }: SequenceQuestion): Range {
  const ranges = VARIABLES.flatMap((over) => {
    const [, first, last] = RANGE.exec(String(given[over])) ?? [];
    return first === undefined ? [] : [{ over, first: Number(first), last: Number(last) }];
  });
  if (given.i !== undefined && ranges[0]?.over !== 'i')
    badInput('i', `Must be a range of whole numbers, with two dots, as in i=1..20, not ${quote(given.i)}.`);
  if (ranges.length === 1) return ranges[0];
  const unread = VARIABLES.find((name) => /\d\D+\d/.test(String(given[name])));
  return badInput(
    ranges[1]?.over ?? unread ?? 'n',
    'Give exactly one of n, rows, cols, k and i as a range, with two dots, as in n=1..20.',
  );
}

function lettersIn(value: unknown): string[] {
  return String(value).match(LETTER) ?? [];
}

/** The parameters that are written in `i` or `n`. */
export function expressionsOf({ given }: SequenceQuestion): [name: Variable, text: string][] {
  return DEPENDENT.filter((name) => lettersIn(given[name]).length > 0).map((name) => [
    name,
    `${given[name]}`,
  ]);
}

function termQuestion(question: SequenceQuestion, index: number): ProblemQuestion<'count' | 'distribution'> {
  const { format: _format, of: _of, ...given } = question.given;
  const { i, ...raw }: Record<string, unknown> = { ...given, [rangeOf(question).over]: index };
  for (const [name, text] of expressionsOf(question)) {
    const letters = Object.entries({ i, n: name === 'k' ? raw.n : undefined })
      .filter(([, value]) => /^\d+$/.test(String(value)))
      .map(([letter, value]) => [letter, BigInt(String(value))]);
    // With no letter to use, `n` is no number, and the term's own reader says so.
    if (letters.length > 0)
      raw[name] = blame(name, () => evaluate(text, Object.fromEntries(letters), name === 'k' ? 0n : 1n));
  }
  const { k, ...withoutK } = raw;
  return k === 'all' ? distribution.read(withoutK) : count.read(raw);
}

/** How a grid was understood is said once, by the sequence, and not by each term. */
export function readTerm(
  question: SequenceQuestion,
  index: number,
): ProblemQuestion<'count' | 'distribution'> {
  return { ...termQuestion(question, index), echo: undefined };
}

function tidyVariable(name: Variable, given: string): number | string {
  const text = tidy(given);
  if (/^\d{1,15}$/.test(text)) return Number(text);
  if (name === 'i' || lettersIn(text).length === 0) return text.replace(RANGE, '$1..$2');
  if (text.includes('..'))
    badInput(name, `The ends of a range are numbers.${name === 'k' ? ' For every k, give k=all.' : ''}`);
  return blame(name, () => tidyExpression(given));
}

/** Each letter that an expression uses must have a value. */
function assertLettersKnown(question: SequenceQuestion): void {
  const { given } = question;
  for (const [name, text] of expressionsOf(question)) {
    const letters = lettersIn(text);
    if (letters.includes('i') && given.i === undefined)
      badInput(name, `${name}=${text} needs a range for i, as in i=1..20.`);
    if (letters.includes('n') && name !== 'k') badInput(name, 'Only k may be written in n. Write this in i.');
    if (letters.includes('n') && given.n === undefined)
      badInput(name, `k=${text} goes with n, the side of a square board.`);
  }
}

export const sequence = {
  parameters,

  read(raw: RawParameters): SequenceQuestion {
    const parsed = readParameters(parameters, raw);
    const tidied = VARIABLES.filter((name) => parsed[name] !== undefined).map((name) => [
      name,
      tidyVariable(name, String(parsed[name])),
    ]);
    // What the schemas have read is not always text that they can read again.
    const names = Object.keys(parameters.shape).filter((name) => raw[name] !== undefined);
    const kept = names.map((name) => [name, typeof raw[name] === 'bigint' ? String(raw[name]) : raw[name]]);
    const given = { ...Object.fromEntries([...kept, ...tidied]), format: parsed.format, of: parsed.of };
    const question = { kind: 'sequence', given } as const;
    assertLettersKnown(question);
    const { over, first, last } = rangeOf(question);
    if (first > last) badInput(over, 'A range goes upwards, as in 1..20.');
    if (last - first >= QUESTION_LIMITS.sequenceTerms || !Number.isSafeInteger(last)) {
      throw new TooLargeError(
        `The limit for a sequence is ${QUESTION_LIMITS.sequenceTerms} terms. Give a shorter range.`,
      );
    }
    const { problem, echo } = termQuestion(question, first);
    const isUsed = DEPENDENT.some((name) => lettersIn(given[name]).includes('i'));
    if (given.i !== undefined && !isUsed)
      badInput('i', 'Nothing depends on it. Write n, rows, cols or k in i, as in n=2i.');
    if (given.of === 'pieces' && (problem.k === 'any' || given.k === 'all'))
      badInput('of', `With k=${given.k} there is no one number of pieces.`);
    return { ...question, echo };
  },
};
