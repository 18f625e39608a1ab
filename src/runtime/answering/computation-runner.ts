/** Gives the result of a computation: from the cache, from the store, from equal work under way, or by doing it. */

import type { Computation } from '../../questions/computations/computation.js';
import {
  type Known,
  nothingKnown,
  type Result,
  strikeOffOrThrow,
} from '../../questions/computations/results.js';
import type { Cache } from '../store/cache.js';
import { computationKey } from '../store/keys.js';
import type { NewlyKnown } from '../threads/tasks.js';
import type { ComputationSummary } from './plan-summary.js';
import { type Forecast, Progress } from './progress.js';
import { type SharedCall, SingleFlight } from './single-flight.js';
import { isSaved, type Resources, runComputation } from './units.js';

export class ComputationRunner {
  readonly #running = new SingleFlight();

  constructor(
    private readonly cache: Cache,
    private readonly resources: Resources,
  ) {}

  /** `undefined` means that the method gave up. It is then struck off, and the question has to be planned again. */
  async result(summary: ComputationSummary, signal: AbortSignal): Promise<Result | undefined> {
    const find = async (call: SharedCall): Promise<Result | undefined> =>
      (await this.saved(summary)) ?? this.#run(summary, call);
    return this.cached(summary) ?? this.#running.join(summary.key, signal, find);
  }

  cached({ computation }: ComputationSummary): Result | undefined {
    return this.cache.get(computationKey(computation))?.result;
  }

  /** Looks in the store, and caches what it finds. */
  async saved(summary: ComputationSummary): Promise<Result | undefined> {
    const result = isSaved(summary) ? await this.resources.archive.result(summary.key) : undefined;
    if (result !== undefined) this.cache.set(computationKey(summary.computation), { result }, result.length);
    return result;
  }

  isUnderWay({ key }: ComputationSummary): boolean {
    return this.#running.has(key);
  }

  forecast(summary: ComputationSummary): Forecast {
    if (this.cached(summary)) return { progress: 1, etaSeconds: 0, started: true };
    return this.#running.forecast(summary.key) ?? new Progress(summary, this.resources.pool).forecast();
  }

  /** What the cache has, for a thread to plan with. */
  known(computations: readonly Computation[]): Known {
    const known = nothingKnown();
    for (const computation of computations) {
      const { result, failure } = this.cache.get(computationKey(computation)) ?? {};
      if (result) known.results[computation.topic] = result;
      if (failure) known.failures[computation.topic] = failure;
    }
    return known;
  }

  /** Caches what a thread found out while it tried for a quick answer. */
  remember(computations: readonly Computation[], { results, failures }: NewlyKnown): void {
    for (const computation of computations) {
      const [done, failure] = [results[computation.topic], failures[computation.topic]];
      if (done) this.cache.set(computationKey(computation), { result: done.result }, done.bytes);
      else if (failure) this.cache.set(computationKey(computation), { failure });
    }
    const finished = Object.keys(results).length;
    this.resources.metrics.computations.inc(finished);
    this.resources.metrics.unitsDone.inc(finished);
  }

  async #run(summary: ComputationSummary, call: SharedCall): Promise<Result | undefined> {
    const { computation, method } = summary;
    const progress = new Progress(summary, this.resources.pool);
    call.forecast = () => progress.forecast();
    try {
      const { result, bytes } = await runComputation(summary, progress, this.resources, call.signal);
      this.cache.set(computationKey(computation), { result }, bytes);
      return result;
    } catch (error) {
      this.cache.set(computationKey(computation), { failure: strikeOffOrThrow(computation, method, error) });
      return undefined;
    }
  }
}
