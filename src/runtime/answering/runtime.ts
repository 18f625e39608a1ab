/**
 * Turns questions into answers: from the cache, from the store, from an equal question under way, or else by way of
 * the threads. Nothing here plans or computes, so the event loop stays free.
 */

import { NchessError } from '../../errors.js';
import type { Known, Results } from '../../questions/computations/results.js';
import { isSequence, typeOf } from '../../questions/index.js';
import { WORTH_WAITING_SECONDS } from '../../questions/pages/listing.js';
import type { Question } from '../../questions/question.js';
import { needsJob } from '../../questions/refusals/refusals.js';
import { QUICK_SECONDS } from '../../work/limit.js';
import { yieldIfLarge } from '../event-loop.js';
import { hasLongList } from '../packed-lists.js';
import type { Cache } from '../store/cache.js';
import { questionKey } from '../store/keys.js';
import { type Answer, type AnswerOptions, type AnswerOrPlan, storedText } from './answer.js';
import { ComputationRunner } from './computation-runner.js';
import { type PlanSummary, totalSeconds } from './plan-summary.js';
import { combineForecasts, type Forecast } from './progress.js';
import { SequenceRun } from './sequence.js';
import { type SharedCall, SingleFlight } from './single-flight.js';
import type { Resources } from './units.js';

export class Runtime {
  readonly #questions = new SingleFlight();
  readonly #computations: ComputationRunner;

  constructor(
    readonly cache: Cache,
    readonly resources: Resources,
  ) {
    this.#computations = new ComputationRunner(cache, resources);
  }

  /** The answer where it is at hand or quick, and else a plan. With `plansOnly`, no work is done. */
  async answerOrPlan(question: Question, signal: AbortSignal, plansOnly = false): Promise<AnswerOrPlan> {
    const key = questionKey(question);
    const { answer, refusal } = this.cache.get(key) ?? {};
    if (refusal) throw NchessError.from(refusal);
    if (answer) return { answer, wasKept: true };
    if (isSequence(question))
      return { plan: { key, computations: [], optional: [], writeSeconds: 0, isGuess: false } };
    // The more tasks wait for a thread, the less work one question may do before it has to give the thread back.
    const seconds = plansOnly ? 0 : QUICK_SECONDS / (1 + this.resources.pool.scheduler.waiting / 4);
    return this.#questions.join(`${key}/${plansOnly}`, signal, (call) =>
      this.#rememberingRefusal(
        question,
        this.#askThread(question, this.#known(question), seconds, call.signal),
      ),
    );
  }

  /** The answer, however long it takes. Where a method gives up, a thread goes on with `planAndRun` from there. */
  async answer(question: Question, options: AnswerOptions): Promise<Answer> {
    const { signal, mostSeconds = Infinity, onPlan } = options;
    const { answer, plan }: AnswerOrPlan = options.plan
      ? { plan: options.plan }
      : await this.answerOrPlan(question, signal);
    if (answer) return answer;
    if (this.newSeconds(plan) > mostSeconds) throw this.needsJob(question, plan);
    onPlan?.(plan);
    const finished = await this.#questions.join(plan.key, signal, (call) =>
      this.#finish(question, plan, call),
    );
    return finished ?? this.answer(question, { ...options, plan: undefined });
  }

  needsJob(question: Question, plan: PlanSummary): NchessError {
    return needsJob(question, { seconds: this.seconds(plan), isGuess: plan.isGuess }, hasLongList(question));
  }

  /** The results that an answer would be made from, for a caller that writes something else from them. */
  async results(question: Question, signal: AbortSignal): Promise<{ results: Results; plan: PlanSummary }> {
    const input = { question, known: this.#known(question), seconds: 0 };
    const plan = (await this.resources.pool.run('question', input, { signal })).plan as PlanSummary;
    const results = await this.#compute(plan, signal);
    return results ? { results, plan } : this.results(question, signal);
  }

  /** The predicted time on one thread for the computations that are not cached, and for writing the reply. */
  seconds(plan: PlanSummary): number {
    const computations = plan.computations.filter((summary) => !this.#computations.cached(summary));
    return totalSeconds({ ...plan, computations });
  }

  /** The part of `seconds` that is not already under way. */
  newSeconds(plan: PlanSummary): number {
    const computations = plan.computations.filter((summary) => !this.#computations.isUnderWay(summary));
    return this.isUnderWay(plan) ? 0 : this.seconds({ ...plan, computations });
  }

  isUnderWay({ key }: PlanSummary): boolean {
    return this.#questions.has(key);
  }

  forecast({ key, computations, writeSeconds }: PlanSummary): Forecast {
    const notBegun = { progress: 0, etaSeconds: writeSeconds, started: false };
    const ofWriting = this.#questions.forecast(key) ?? notBegun;
    return combineForecasts([
      ...computations.map((summary) => ({
        ...this.#computations.forecast(summary),
        seconds: summary.seconds + 1e-3,
      })),
      { ...ofWriting, seconds: writeSeconds + 1e-6 },
    ]);
  }

  async close(): Promise<void> {
    const { pool, archive, dispatcher } = this.resources;
    for (const resource of [pool, archive, dispatcher]) await resource?.close();
  }

  #known(question: Question): Known {
    return this.#computations.known(typeOf(question).computations(question));
  }

  /** Has a thread answer the question if that takes less than `seconds`. Otherwise looks for saved work. */
  async #askThread(
    question: Question,
    known: Known,
    seconds: number,
    signal: AbortSignal,
  ): Promise<AnswerOrPlan> {
    const { pool, archive } = this.resources;
    const input = { question, known, seconds };
    const { answer, plan, newlyKnown } = await pool.run('question', input, { signal });
    this.#computations.remember(typeOf(question).computations(question), newlyKnown);
    if (answer) return { answer: this.#keep(question, answer) };

    // A saved result of an optional computation makes for a better answer, so the question is planned again with it.
    for (const optional of plan.optional) {
      const result = await this.#computations.saved(optional);
      if (!result) continue;
      const { results, failures } = this.#known(question);
      const more = { ...known.results, ...results, [optional.computation.topic]: result };
      return this.#askThread(question, { results: more, failures }, seconds, signal);
    }
    // Saved results go into the cache now, so that they do not count toward the time of the plan.
    await Promise.all(
      plan.computations.map(
        (summary) => this.#computations.cached(summary) ?? this.#computations.saved(summary),
      ),
    );
    const cached = this.cache.get(plan.key)?.answer;
    if (cached) return { answer: cached, wasKept: true };
    const saved = isWorthSaving(question, plan) ? await archive.result(plan.key) : undefined;
    return saved === undefined
      ? { plan }
      : { answer: this.#keep(question, JSON.parse(saved), plan), wasKept: true };
  }

  /** `undefined` where a method gave up. */
  async #compute({ computations }: PlanSummary, signal: AbortSignal): Promise<Results | undefined> {
    const results = await Promise.all(
      computations.map((summary) => this.#computations.result(summary, signal)),
    );
    if (results.includes(undefined)) return undefined;
    return Object.fromEntries(computations.map(({ computation }, i) => [computation.topic, results[i]]));
  }

  /** Does a plan's computations, and has a thread write the answer. `undefined` where a method gave up. */
  async #finish(question: Question, plan: PlanSummary, call: SharedCall): Promise<Answer | undefined> {
    const { signal } = call;
    const { key, writeSeconds: seconds } = plan;
    if (isSequence(question)) {
      const sequence = new SequenceRun(question, this);
      call.forecast = () => sequence.forecast();
      const answer = await sequence.finish(signal);
      // A short list may be longer next time, once a job has counted the term that stopped it.
      return answer.settled ? this.#keep(question, answer) : answer;
    }
    const results = await this.#compute(plan, signal);
    if (!results) return undefined;
    let progress = 0;
    const onProgress = (share: number): void => {
      progress = share;
    };
    const writing = this.resources.pool.run('write', { question, results }, { signal, seconds, onProgress });
    call.forecast = () => ({ progress, etaSeconds: seconds * (1 - progress), started: true });
    const answer = await this.#rememberingRefusal(question, writing);
    await yieldIfLarge(answer.body);
    if (isWorthSaving(question, plan))
      await this.resources.archive.keepResult(key, await storedText(answer), totalSeconds(plan));
    return this.#keep(question, answer, plan);
  }

  /**
   * An answer that did without an optional result, such as a page without its total, is cached under its plan's key.
   * A later request is then planned again, and can find that result.
   */
  #keep(question: Question, answer: Answer, plan?: PlanSummary): Answer {
    const key = plan?.optional.length ? plan.key : questionKey(question);
    if (!question.unseeded) this.cache.set(key, { answer });
    return answer;
  }

  async #rememberingRefusal<Value>(question: Question, work: Promise<Value>): Promise<Value> {
    try {
      return await work;
    } catch (error) {
      if (error instanceof NchessError && error.code === 'too-large') {
        const refusal = error.document;
        this.cache.set(questionKey(question), { refusal }, JSON.stringify(refusal).length);
      }
      throw error;
    }
  }
}

/** An answer is saved only if it had a long wait for its table, or was slow to write. Others are soon made from saved results. */
function isWorthSaving({ unseeded }: Question, { computations, writeSeconds }: PlanSummary): boolean {
  const waitsForTable = computations.some(
    ({ computation, seconds }) => computation.topic === 'indexing' && seconds > WORTH_WAITING_SECONDS,
  );
  return !unseeded && (waitsForTable || writeSeconds > QUICK_SECONDS);
}
