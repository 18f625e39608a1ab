/** Answers in this process. Threads and the store are loaded only for a question that turns out to need them. */

import { nothingKnown } from '../questions/computations/results.js';
import { isSequence } from '../questions/index.js';
import type { Question } from '../questions/question.js';
import { type Answer, withEcho } from '../runtime/answering/answer.js';
import { answerIfQuick } from '../runtime/answering/answer-if-quick.js';
import type { PlanSummary } from '../runtime/answering/plan-summary.js';
import type { Runtime } from '../runtime/answering/runtime.js';
import { chooseKernel, useKernel } from '../runtime/threads/kernels.js';
import { QUICK_SECONDS } from '../work/limit.js';
import { noCheckpoint } from '../work/work.js';
import { withProgressBar } from './progress-bar.js';

export class Answerer {
  readonly #interrupted = new AbortController();
  #opened: Promise<Runtime> | undefined;

  get signal(): AbortSignal {
    return this.#interrupted.signal;
  }

  async answer(question: Question): Promise<Answer> {
    this.signal.throwIfAborted();
    const quick = isSequence(question)
      ? undefined
      : answerIfQuick(question, nothingKnown(), QUICK_SECONDS, noCheckpoint);
    if (quick?.answer) return withEcho(quick.answer, question);
    const runtime = await this.runtime();
    let plan: PlanSummary | undefined;
    const onPlan = (latest: PlanSummary): void => {
      plan = latest;
    };
    const answering = runtime.answer(question, {
      signal: this.signal,
      // Planning again lets the runtime look in the store for an optional result.
      plan: quick?.plan.optional.length ? undefined : quick?.plan,
      onPlan,
    });
    return withEcho(await withProgressBar(() => plan && runtime.forecast(plan), answering), question);
  }

  runtime(): Promise<Runtime> {
    this.#opened ??= this.#open();
    return this.#opened;
  }

  /** From now on Ctrl-C fires `signal`. Until then, and the second time, it ends the process at once. */
  catchSignals(): void {
    process
      .once('SIGINT', () => this.#interrupted.abort(130))
      .once('SIGTERM', () => this.#interrupted.abort(143));
  }

  /** On Ctrl-C the finished units are saved before the process ends. */
  static async use(work: (answerer: Answerer) => Promise<void>): Promise<void> {
    useKernel(chooseKernel(process.env.KERNEL));
    const answerer = new Answerer();
    try {
      await work(answerer);
    } catch (error) {
      if (!answerer.signal.aborted) throw error;
      process.stderr.write('nchess: Stopped. The same command goes on from the finished units.\n');
      process.exitCode = answerer.signal.reason;
    } finally {
      await (await answerer.#opened?.catch(() => undefined))?.close();
    }
  }

  async #open(): Promise<Runtime> {
    this.catchSignals();
    const [{ pino }, { readSettings }, { openRuntime }] = await Promise.all([
      import('pino'),
      import('../runtime/settings/settings.js'),
      import('../runtime/open-runtime.js'),
    ]);
    // Other programs set PORT and the like for ends of their own.
    const { DATA_DIR, WORKERS, REDIS_URL, CACHE_MB, STORE_MB, MEMORY_MB, KERNEL } = process.env;
    const settings = readSettings({ DATA_DIR, WORKERS, REDIS_URL, CACHE_MB, STORE_MB, MEMORY_MB, KERNEL });
    const write = (line: string): unknown => process.stderr.write(`nchess: ${JSON.parse(line).msg}\n`);
    return openRuntime(settings, pino({ level: 'warn' }, { write }), 0);
  }
}
