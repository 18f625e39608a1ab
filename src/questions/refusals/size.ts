/** The size of a reply, estimated before its items are made. */

import { NchessError } from '../../errors.js';
import { capacity, piecesAtMost } from '../../model/capacity.js';
import { piecesInAll } from '../../model/placement.js';
import type { Problem } from '../../model/problem.js';
import type { Field } from '../../schemas/words.js';
import { isClassic } from '../../specialists/gate.js';
import { defaultFields, type WithItems } from '../pages/item.js';
import type { ProblemQuestion } from '../question.js';
import { QUESTION_LIMITS } from './limits.js';

const MIB = 2 ** 20;

/** The mean number of digits of 0, 1, …, `bound - 1`. */
function meanDigits(bound: number): number {
  let digits = bound;
  for (let power = 10; power < bound; power *= 10) digits += bound - power;
  return digits / bound;
}

function fieldBytes(field: Field, { rows, cols }: Problem, pieces: number): number {
  switch (field) {
    case 'squares':
      return pieces * (meanDigits(rows) + meanDigits(cols) + 4);
    case 'columns':
      return pieces === rows ? rows * (meanDigits(cols) + 1) : 0;
    case 'board':
      return rows * (2 * cols + 2);
    case 'ascii':
      return rows * (cols + 3);
    case 'fen':
      return rows + pieces + (rows + pieces) * meanDigits(Math.ceil((rows * cols) / (rows + pieces)));
  }
}

/** About how many pieces a placement has: an estimate from below, and 0 where `k` cannot fit. */
export function piecesAtLeast(problem: Problem): number {
  if (!isClassic(problem))
    return typeof problem.k === 'number' && problem.k <= piecesAtMost(problem)
      ? piecesInAll(problem, problem.k)
      : 0;
  const most = capacity(problem.piece, problem);
  if (problem.k !== 'max') return problem.k <= most ? problem.k : 0;
  // A fixed piece displaces at most the eight that it attacks.
  return Math.max(most - problem.blocked.length - 8 * problem.fixed.length, 0);
}

/** Refuses, before any work, a question of which not even one placement can be shown. */
export function assertOneFits(
  question: ProblemQuestion<string> & WithItems & { readonly shape?: string },
): void {
  const { problem, fields } = question;
  const pieces = piecesAtLeast(problem);
  if (pieces > QUESTION_LIMITS.piecesPerItem) {
    throw new NchessError(
      'too-large',
      `A placement would have about ${pieces} pieces, and the limit for showing one is ${QUESTION_LIMITS.piecesPerItem}. ` +
        'Ask for a smaller k or board.',
    );
  }
  if (pieces > 0 && question.shape !== 'picture') assertItemsFit(problem, pieces, fields, 1);
}

export function assertItemsFit(
  problem: Problem,
  pieces: number,
  fields: readonly Field[] | undefined,
  items: number,
  indexDigits = 1,
): void {
  const asked = fields ?? defaultFields(problem);
  // `squares` stands in where `columns` alone cannot show a placement.
  const shown: readonly Field[] = asked.join() === 'columns' && pieces !== problem.rows ? ['squares'] : asked;
  const itemBytes = shown.reduce(
    (sum, field) => sum + 12 + fieldBytes(field, problem, pieces),
    14 +
      indexDigits +
      (problem.sides ? 2 * pieces : 0) +
      (problem.army?.reduce((sum, { piece, count }) => sum + count * (piece.length + 3), 0) ?? 0),
  );
  assertReplyFits(items * itemBytes, items, shown);
}

export function assertReplyFits(bytes: number, items = 1, fields: readonly Field[] = []): void {
  if (bytes <= QUESTION_LIMITS.replyBytes) return;
  const fitting = Math.floor((items * QUESTION_LIMITS.replyBytes) / bytes);
  const hasLargeFields = fields.some((field) => field !== 'fen');
  const advice = [
    fitting > 0 && `lower limit to ${fitting}`,
    hasLargeFields && 'choose smaller fields, such as fields=columns or fields=fen',
    fitting === 0 && 'ask about a smaller board',
  ];
  throw new NchessError(
    'too-large',
    `The reply would take about ${Math.ceil(bytes / MIB)} MiB, and the limit is ${QUESTION_LIMITS.replyBytes / MIB} MiB: ` +
      `${advice.filter(Boolean).join(', or ')}.`,
  );
}
