/**
 * Asks for the terms of a sequence one after another, each as the count or distribution that it is. A quick count is not worth saving
 * by itself, but thousands of them are, so the terms are saved as the units of the sequence.
 */

import type { Question } from '../../questions/question.js';
import type { SequenceQuestion } from '../../questions/sequence.js';
import { Terms } from '../../questions/sequences/terms.js';
import { QUICK_SECONDS } from '../../work/limit.js';
import { hasLongList, pack } from '../packed-lists.js';
import { SMALL_BODY_BYTES } from '../settings/limits.js';
import { answerKey } from '../store/keys.js';
import { type Answer, type AnswerOptions, toAnswer } from './answer.js';
import type { PlanSummary } from './plan-summary.js';
import type { Forecast } from './progress.js';
import type { Resources } from './units.js';

/** What a sequence needs of the runtime. */
interface TermSource {
  readonly resources: Resources;
  answer(question: Question, options: AnswerOptions): Promise<Answer>;
  newSeconds(plan: PlanSummary): number;
  forecast(plan: PlanSummary): Forecast;
}

export class SequenceRun {
  readonly #terms: Terms;
  readonly #key: string;
  /** Of the term that is being counted, if it is slow. */
  #plan: PlanSummary | undefined;
  #secondsLeft: number;
  #hasStarted = false;

  constructor(
    private readonly question: SequenceQuestion,
    private readonly source: TermSource,
  ) {
    this.#terms = new Terms(question);
    // A plain request and a job have the same terms, whatever their limits.
    const unlimited: SequenceQuestion = { ...question, mostSeconds: undefined };
    this.#key = answerKey(pack(unlimited), []);
    this.#secondsLeft = question.mostSeconds ?? Infinity;
  }

  finish(signal: AbortSignal): Promise<Answer> {
    return this.source.resources.archive.protectingUnits(this.#key, () => this.#collect(signal));
  }

  async #collect(signal: AbortSignal): Promise<Answer> {
    const { archive, pool } = this.source.resources;
    const terms = this.#terms;
    const saved = await archive.units(this.#key);
    const startedAt = performance.now();
    const unsaved: [unit: number, reply: string][] = [];
    let bytes = 0;
    while (!terms.isDone) {
      const unit = terms.list.length;
      const found = saved.get(String(unit));
      try {
        const reply = found ?? (await this.#countNext(signal));
        // A reply repeats its walls and regions, which may be too many to parse on the event loop.
        terms.add(
          reply.length > SMALL_BODY_BYTES
            ? await pool.run('parseTerm', reply, { signal })
            : JSON.parse(reply),
        );
        bytes += reply.length;
        if (!found) unsaved.push([unit, reply]);
      } catch (error) {
        terms.stop(error);
      }
      const elapsed = (performance.now() - startedAt) / 1000;
      if (elapsed <= QUICK_SECONDS) continue;
      // The terms of an earlier run are taken to have cost as much as those of this one.
      const seconds = (elapsed * terms.list.length) / Math.max(terms.list.length - saved.size, 1);
      for (const [each, reply] of unsaved.splice(0))
        void archive.keepUnit(this.#key, each, reply, { bytes, seconds });
    }
    const { question } = this;
    const reply = terms.text() ?? terms.reply();
    const answer =
      typeof reply !== 'string' && hasLongList(reply)
        ? await pool.run('printReply', { question, reply }, { signal })
        : toAnswer(question, reply, question.given.format === 'csv' ? 'text/csv' : 'text/plain');
    return { ...answer, settled: !terms.stoppedBy };
  }

  forecast(): Forecast {
    const { list, length } = this.#terms;
    const term = this.#plan && this.source.forecast(this.#plan);
    return {
      progress: (list.length + (term?.progress ?? 0)) / length,
      etaSeconds: list.length === length - 1 ? (term?.etaSeconds ?? null) : null,
      started: this.#hasStarted,
    };
  }

  async #countNext(signal: AbortSignal): Promise<string> {
    const { source } = this;
    this.#hasStarted = true;
    // Each term reads all the marks anew, which would hold up the event loop.
    const input = { question: this.question, index: this.#terms.nextIndex };
    const term = await source.resources.pool.run('readTerm', input, { signal });
    const onPlan = (plan: PlanSummary): void => {
      this.#plan = plan;
      this.#secondsLeft -= source.newSeconds(plan);
    };
    try {
      return (await source.answer(term, { signal, mostSeconds: this.#secondsLeft, onPlan })).body;
    } finally {
      this.#plan = undefined;
    }
  }
}
