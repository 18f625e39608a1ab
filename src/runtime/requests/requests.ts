/**
 * A plain request: its answer if that comes in time, and otherwise the job that goes on working. A quick question
 * needs only `read`, `answerWithinLimits` and the first half of `ask`. All the rest of this file is for slow ones.
 */

import { once } from 'node:events';
import { NchessError } from '../../errors.js';
import { isSequence, type RouteName, readQuestion } from '../../questions/index.js';
import { limitOf } from '../../questions/pages/item.js';
import type { Question } from '../../questions/question.js';
import { type Message, parametersOf } from '../../questions/reading/message.js';
import { QUICK_SECONDS } from '../../work/limit.js';
import { type Answer, type AnswerOrPlan, withEcho } from '../answering/answer.js';
import type { PlanSummary } from '../answering/plan-summary.js';
import type { Runtime } from '../answering/runtime.js';
import type { Jobs, PrintedJob } from '../jobs/jobs.js';
import type { JobRecord } from '../jobs/records.js';
import { LIMITS, SMALL_BODY_BYTES } from '../settings/limits.js';
import { ConcurrencyLimit } from './concurrency-limit.js';

/** Longer work is a job from its start: it is saved, and counts toward its client's jobs. */
const JOB_SECONDS = 8;
/** A body that is being read takes this many times its size. */
const READING_COPIES = 10;

export interface Client {
  readonly address: string;
  readonly waitSeconds: number;
  /** Fires when it hangs up. */
  readonly hangUp: AbortSignal;
}

export type AnswerOrJob =
  { readonly answer: Answer; readonly cached: boolean } | { readonly job: PrintedJob };

type AnswerOrRecord = { readonly answer: Answer } | { readonly answer?: undefined; readonly job: JobRecord };

export class Requests {
  readonly #questions = new ConcurrencyLimit('questions', 'questions under way');
  readonly #slowQuestions = new ConcurrencyLimit('slowQuestions', 'slow questions');
  readonly #largeBodies = new ConcurrencyLimit('largeBodies', 'large bodies being read');
  readonly #waits = new Set<AbortController>();

  constructor(
    private readonly runtime: Runtime,
    private readonly jobs: Jobs,
  ) {}

  /** Large bodies go to a thread, where they delay nobody and meet its memory limit. */
  async read(route: RouteName, message: Message, { address, hangUp }: Client): Promise<Question> {
    const length = message.body?.bytes.length ?? 0;
    if (length <= SMALL_BODY_BYTES) return readQuestion(route, parametersOf(message));
    const release = this.#largeBodies.acquire(address);
    return this.runtime.resources.pool
      .run('read', { route, message }, { signal: hangUp, bytes: READING_COPIES * length })
      .finally(release);
  }

  /** Has a quick question answered, and a slow one planned. Throws where either is past the limits of a plain request. */
  async answerWithinLimits(
    question: Question,
    { address, hangUp }: Client,
    plansOnly: boolean,
  ): Promise<AnswerOrPlan> {
    const release = this.#questions.acquire(address);
    const answerOrPlan = await this.runtime.answerOrPlan(question, hangUp, plansOnly).finally(release);
    const { plan } = answerOrPlan;
    const isTooLong = plan && this.runtime.newSeconds(plan) > LIMITS.requestSeconds;
    if (isTooLong && !(await this.jobs.canServe(question))) throw this.runtime.needsJob(question, plan);
    return answerOrPlan;
  }

  async ask(asked: Question, client: Client): Promise<AnswerOrJob> {
    const question = isSequence(asked) ? { ...asked, mostSeconds: LIMITS.requestSeconds } : asked;
    const {
      answer,
      plan,
      wasKept = false,
    } = await this.answerWithinLimits(question, client, client.waitSeconds === 0);
    // An answer is a cache hit if it was kept. A plan counts as one if all its results are cached, and it lists no placements.
    const cached = answer
      ? wasKept
      : plan.computations.length > 0 && this.runtime.seconds(plan) === 0 && !limitOf(question);
    this.runtime.resources.metrics[cached ? 'cacheHits' : 'cacheMisses'].inc();
    if (answer) return { answer: withEcho(answer, question), cached };

    return this.waiting(client, async (until) => {
      const begun: AnswerOrRecord =
        this.runtime.seconds(plan) > JOB_SECONDS
          ? { job: await this.#watchedJob(question, plan, client) }
          : await this.#workBriefly(question, plan, client, cached ? client.hangUp : until);
      if (begun.answer) return { answer: withEcho(begun.answer, question), cached };
      const record = await this.jobs.wait(begun.job.id, until);
      if (record.error) throw NchessError.from(record.error);
      const ofJob = record.state === 'done' ? await this.jobs.answer(record) : undefined;
      return ofJob
        ? { answer: withEcho(ofJob, question), cached: begun.job.state === 'done' }
        : { job: await this.jobs.print(record) };
    });
  }

  /** Runs `wait` with a signal that fires when the time is up, the client leaves, or the service shuts down. */
  async waiting<Value>(
    { waitSeconds, hangUp }: Client,
    wait: (until: AbortSignal) => Promise<Value>,
  ): Promise<Value> {
    const controller = new AbortController();
    const end = (): void => controller.abort();
    const timer = setTimeout(end, hangUp.aborted ? 0 : 1000 * waitSeconds);
    hangUp.addEventListener('abort', end);
    this.#waits.add(controller);
    try {
      return await wait(controller.signal);
    } finally {
      clearTimeout(timer);
      hangUp.removeEventListener('abort', end);
      this.#waits.delete(controller);
    }
  }

  /** Every waiting request gets its 202 now. */
  endWaits(): void {
    for (const controller of this.#waits) controller.abort();
  }

  #watchedJob(question: Question, plan: PlanSummary, { address }: Client): Promise<JobRecord> {
    return this.jobs.open(question, plan, address, true);
  }

  /** Work that should be short runs without a job, and so without the store. It gets one if it outlasts the wait. */
  async #workBriefly(
    question: Question,
    plan: PlanSummary,
    client: Client,
    until: AbortSignal,
  ): Promise<AnswerOrRecord> {
    const { runtime } = this;
    const seconds = runtime.newSeconds(plan);
    const isSlow =
      seconds > QUICK_SECONDS || isSequence(question) || plan.computations.some(({ openEnded }) => openEnded);
    // Work that is sure to outlast the wait needs a job, so a client with no room for one hears of it now.
    if (seconds > QUICK_SECONDS && seconds > 2 * client.waitSeconds * runtime.resources.pool.workers) {
      return { job: await this.#watchedJob(question, plan, client) };
    }
    const concurrency = isSlow ? this.#slowQuestions : this.#questions;
    const release = runtime.isUnderWay(plan) ? undefined : concurrency.acquire(client.address);
    const interest = new AbortController();
    let latest = plan;
    try {
      const answering = runtime.answer(question, {
        signal: interest.signal,
        plan,
        mostSeconds: LIMITS.requestSeconds,
        onPlan: (next) => {
          latest = next;
        },
      });
      const timeUp = once(until, 'abort').then(() => undefined);
      const answer = await Promise.race([answering, timeUp]);
      if (!answer) client.hangUp.throwIfAborted();
      return answer ? { answer } : { job: await this.#watchedJob(question, latest, client) };
    } finally {
      interest.abort();
      release?.();
    }
  }
}
