/** Everything that a thread can be asked to do. */

import { decodeText } from '../../notation/text.js';
import type { Computation, ComputationTopic } from '../../questions/computations/computation.js';
import { type Known, type Results, resultOf } from '../../questions/computations/results.js';
import { workOf } from '../../questions/computations/work-of.js';
import { type RouteName, readQuestion } from '../../questions/index.js';
import type { Question } from '../../questions/question.js';
import { splitBatch } from '../../questions/reading/batch.js';
import { type Body, type Message, parametersOf } from '../../questions/reading/message.js';
import { readTerm, type SequenceQuestion } from '../../questions/sequence.js';
import type { CountReply, DistributionReply } from '../../schemas/replies.js';
import { type Checkpoint, runWork, type Work } from '../../work/work.js';
import { type Answer, type AnswerOrPlan, toAnswer } from '../answering/answer.js';
import { answerIfQuick, writeAnswer } from '../answering/answer-if-quick.js';
import { printJob } from '../jobs/print.js';
import { pack } from '../packed-lists.js';
import { quickLines } from '../requests/batch-lines.js';
import { LIMITS } from '../settings/limits.js';
import { workKey } from '../store/keys.js';
import { type SharedResult, toShared } from './shared-memory.js';
import { forgetStream, streamChunk } from './stream-chunk.js';

interface OfWork {
  readonly computation: Computation;
  readonly key: string;
}

/** Kept between tasks, because the next unit of a work can reuse what the last one prepared. */
let latest: { readonly key: string; readonly work: Work<unknown> } | undefined;

function sameWork({ computation, key }: OfWork): Work<unknown> {
  if (latest?.key === key) return latest.work;
  const work = workOf(computation);
  if (!work || workKey(computation, work) !== key)
    throw new Error('This thread plans other work for the same computation.');
  latest = { key, work };
  return work;
}

export function forgetWork(): void {
  latest = undefined;
  forgetStream();
}

/** The computations that a thread finished while it tried for a quick answer, and those on which a method gave up. */
export interface NewlyKnown {
  readonly results: Partial<Record<ComputationTopic, SharedResult>>;
  readonly failures: Known['failures'];
}

export const TASKS = {
  read: ({ route, message }: { route: RouteName; message: Message }): Question =>
    pack(readQuestion(route, parametersOf(message))),

  readTerm: ({ question, index }: { question: SequenceQuestion; index: number }): Question =>
    pack(readTerm(question, index)),

  parseTerm: (json: string): CountReply | DistributionReply => pack(JSON.parse(json)),

  printReply: ({ question, reply }: { question: Question; reply: object }): Answer =>
    toAnswer(question, reply),

  /** Every question starts here. The results go back with the answer or the plan, for the cache. */
  question(
    { question, known, seconds }: { question: Question; known: Known; seconds: number },
    checkpoint: Checkpoint,
  ): AnswerOrPlan & { newlyKnown: NewlyKnown } {
    const before = new Set(Object.keys(known.results));
    const answerOrPlan = answerIfQuick(question, known, seconds, checkpoint);
    const isNew = ([topic]: [string, unknown]): boolean => !before.has(topic);
    const results = Object.entries(known.results)
      .filter(isNew)
      .map(([topic, result]) => [topic, toShared(result)]);
    const failures = Object.entries(known.failures).filter(isNew);
    return {
      ...answerOrPlan,
      newlyKnown: { results: Object.fromEntries(results), failures: Object.fromEntries(failures) },
    };
  },

  /** All the units of a computation. */
  whole(input: OfWork, checkpoint: Checkpoint): SharedResult {
    const work = sameWork(input);
    forgetWork();
    return toShared(resultOf(input.computation, work, runWork(work, checkpoint)));
  },

  /** One unit's part, as JSON. Work of a single unit gives its result instead, since its part need not be JSON. */
  unit(input: OfWork & { unit: number }, checkpoint: Checkpoint): string {
    const work = sameWork(input);
    if (work.units === 1) return TASKS.whole(input, checkpoint).result as string;
    return JSON.stringify(work.run(input.unit, checkpoint) ?? null);
  },

  combine(input: OfWork & { parts: readonly string[] }, checkpoint: Checkpoint): SharedResult {
    const work = sameWork(input);
    forgetWork();
    const parts = input.parts.map((part): unknown => JSON.parse(part));
    return toShared(resultOf(input.computation, work, work.combine(parts, checkpoint)));
  },

  write: ({ question, results }: { question: Question; results: Results }, checkpoint: Checkpoint): Answer =>
    writeAnswer(question, results, checkpoint),

  chunk: streamChunk,

  splitBatch: ({ bytes, charset }: Body): string[] =>
    splitBatch(decodeText(bytes, charset), LIMITS.batchQuestions),

  batch: quickLines,

  printJob,
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
