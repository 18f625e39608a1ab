/** The lines of a batch's reply, and the part of a batch that one thread does by itself. */

import { NchessError, toNchessError } from '../../errors.js';
import { nothingKnown } from '../../questions/computations/results.js';
import { isSequence } from '../../questions/index.js';
import { readBatchQuestion } from '../../questions/reading/batch.js';
import type { Checkpoint } from '../../work/work.js';
import { type Answer, asJson, withEcho } from '../answering/answer.js';
import { answerIfQuick } from '../answering/answer-if-quick.js';

/** Longer work is worth the cache, and is asked as any single question is. */
const MOST_SECONDS = 0.02;
const MOST_BYTES = 4 * 2 ** 20;

export function batchLine(status: number, json: string): string {
  return `{"status":${status},"body":${json}}\n`;
}

export function answerLine(answer: Answer): string {
  return batchLine(200, asJson(answer));
}

export function errorLine(error: unknown): string {
  const { document } = toNchessError(error);
  return batchLine(document.status, JSON.stringify(document));
}

/** The line of each small or bad question, and `undefined` for the others. */
export function quickLines(texts: readonly string[], checkpoint: Checkpoint): (string | undefined)[] {
  let bytes = 0;
  return texts.map((text) => {
    checkpoint();
    if (bytes > MOST_BYTES) return undefined;
    try {
      const question = readBatchQuestion(text);
      if (isSequence(question)) return undefined;
      const { answer } = answerIfQuick(question, nothingKnown(), MOST_SECONDS, checkpoint);
      if (!answer) return undefined;
      bytes += answer.body.length;
      return answerLine(withEcho(answer, question));
    } catch (error) {
      // Asked singly, an unforeseen error is logged.
      return error instanceof NchessError ? errorLine(error) : undefined;
    }
  });
}
