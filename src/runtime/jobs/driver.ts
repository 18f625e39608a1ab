/**
 * Runs this process's jobs, saves their progress twice a second, and takes over any job that has gone unsaved for
 * five seconds, since its process has died. If two processes run one job for a moment, they only repeat some units.
 */

import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { ERRORS, type ProblemDocument, toNchessError } from '../../errors.js';
import type { Question } from '../../questions/question.js';
import type { Answer } from '../answering/answer.js';
import { type PlanSummary, totalSeconds } from '../answering/plan-summary.js';
import { isResumable } from '../answering/progress.js';
import type { Runtime } from '../answering/runtime.js';
import { pause } from '../event-loop.js';
import { LIMITS } from '../settings/limits.js';
import { REPLY_VERSION } from '../store/keys.js';
import { ending, isUnfinished, type JobRecord, type JobRecords } from './records.js';

const HEARTBEAT_MS = 500;
const ORPHAN_MS = 5000;

/** A job that this process runs. */
interface LocalJob {
  readonly controller: AbortController;
  /** As last seen in the store. */
  record: JobRecord;
  question?: Question;
  plan?: PlanSummary;
  ended?: Promise<void>;
}

export interface DriverParts {
  readonly records: JobRecords;
  readonly runtime: Runtime;
  readonly log: Logger;
  readonly unwatchedMs: number;
}

export class Driver {
  readonly owner = randomUUID();
  /** The unfinished jobs of all processes, at the last heartbeat. */
  unfinished = 0;
  readonly #local = new Map<string, LocalJob>();
  readonly #stopping = new AbortController();
  #heartbeats: Promise<void> | undefined;

  constructor(private readonly parts: DriverParts) {}

  /** With `adoptAll`, unfinished jobs resume at once, without the wait that shows their owner to be dead. */
  async start(adoptAll: boolean): Promise<void> {
    const heartbeat = (all: boolean): Promise<void> =>
      this.#heartbeat(all).catch((error: unknown) =>
        this.parts.log.debug({ err: error }, 'jobs could not be read'),
      );
    await heartbeat(adoptAll);
    this.#heartbeats = (async () => {
      while (await pause(HEARTBEAT_MS, this.#stopping.signal)) await heartbeat(false);
    })();
  }

  /** Jobs stay unfinished in the store, for the next process to resume. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#heartbeats;
    const ended = [...this.#local.values()].map((job) => job.ended);
    for (const id of this.#local.keys()) this.release(id);
    await Promise.all(ended);
  }

  drive(record: JobRecord, question?: Question, plan?: PlanSummary): void {
    const { id } = record;
    const current = this.#local.get(id);
    if (current) current.record = record;
    if (current || this.#stopping.signal.aborted) return;
    const job: LocalJob = { controller: new AbortController(), record, question, plan };
    this.#local.set(id, job);
    job.ended = this.#run(id, job).finally(() => {
      if (this.#local.get(id) === job) this.#local.delete(id);
    });
  }

  release(id: string): void {
    this.#local.get(id)?.controller.abort();
    this.#local.delete(id);
  }

  /** Resolves when this process stops driving the job. */
  ended(id: string): Promise<void> | undefined {
    return this.#local.get(id)?.ended;
  }

  /** The record with the progress of this very moment, where this process knows it. */
  current(record: JobRecord): JobRecord {
    const plan = this.#local.get(record.id)?.plan;
    if (!plan || !isUnfinished(record)) return record;
    const { progress, etaSeconds, started } = this.parts.runtime.forecast(plan);
    const { archive } = this.parts.runtime.resources;
    return {
      ...record,
      state: started ? 'running' : record.state,
      // Until its saved units are read, resumed work seems to be at its start.
      progress: Math.max(Math.floor(progress * 1e6) / 1e6, started ? 0 : record.progress),
      etaSeconds: etaSeconds === null ? null : Math.ceil(etaSeconds * 10) / 10,
      resumable: archive.savesUnits && (record.kind === 'sequence' || isResumable(plan)),
    };
  }

  async #run(id: string, job: LocalJob): Promise<void> {
    const { runtime, log } = this.parts;
    const { signal } = job.controller;
    const startedAt = performance.now();
    let finish: () => Promise<void>;
    try {
      // Work that a request has begun is joined with no `await` before it, or the request would leave and so stop it.
      job.question ??= await this.#storedQuestion(id);
      const { question, plan, record } = job;
      const answer = await runtime.answer(question, {
        signal,
        plan,
        mostSeconds: record.askedAt === null ? undefined : LIMITS.requestSeconds,
        onPlan: (latest) => {
          job.plan = latest;
        },
      });
      // The plan's time is the better measure for a job that was resumed, or whose units ran side by side.
      const seconds = Math.max((performance.now() - startedAt) / 1000, job.plan ? totalSeconds(job.plan) : 0);
      finish = () => this.#succeed(id, question, answer, seconds);
    } catch (thrown) {
      const { document, cause } = toNchessError(thrown);
      // After `busy` the job is still unfinished, and a later heartbeat takes it up again.
      if (signal.aborted || document.code === 'busy') return;
      const level = document.status >= 500 ? ERRORS[document.code].level : 'info';
      log[level]({ job: id, err: cause }, document.detail);
      finish = () => this.#fail(id, document);
    }
    // While the store is away, no route can show the job, so its end waits for the store to come back.
    do {
      try {
        await this.#restore(job);
        return await finish();
      } catch (error) {
        log.debug({ job: id, err: error }, 'the end of a job could not be saved');
      }
    } while (await pause(2 * HEARTBEAT_MS, signal));
  }

  /** A Redis that was killed can come back without its last writes, and so without a job that it had accepted. */
  async #restore({ record, question }: LocalJob): Promise<void> {
    const { records } = this.parts;
    if (!question || (await records.get(record.id))) return;
    await records.prepare(record.id, question);
    await records.change(record.id, (stored) => (stored ? undefined : record));
  }

  async #storedQuestion(id: string): Promise<Question> {
    const question = await this.parts.records.question(id);
    if (!question) throw new Error(`The question of job ${id} is missing from the store.`);
    return question;
  }

  async #succeed(id: string, question: Question, answer: Answer, seconds: number): Promise<void> {
    const { records, log } = this.parts;
    const provenance = { replyVersion: REPLY_VERSION };
    await records.keepResult(id, question, answer, seconds);
    await records.change(id, (record) =>
      ending(record && this.current(record), { state: 'done', progress: 1, etaSeconds: 0, provenance }),
    );
    log.info({ job: id }, 'job done');
  }

  async #fail(id: string, error: ProblemDocument): Promise<void> {
    const { records, runtime } = this.parts;
    await records.change(id, (record) => ending(record, { state: 'failed', error }));
    runtime.resources.metrics.jobsFailed.inc();
  }

  async #heartbeat(adoptAll: boolean): Promise<void> {
    const driven = [...this.#local.keys()];
    const unfinished = await this.parts.records.unfinished();
    this.unfinished = unfinished.length;
    const ids = new Set([...driven, ...unfinished.map(({ id }) => id)]);
    await Promise.all([...ids].map((id) => this.#refresh(id, adoptAll)));
  }

  /** Saves a job's progress. Stops it here if it has ended or passed to another process, or if nobody asks about it. */
  async #refresh(id: string, adopt: boolean): Promise<void> {
    const job = this.#local.get(id);
    if (job) await this.#restore(job);
    const now = Date.now();
    const record = await this.parts.records.change(id, (stored) => {
      if (!isUnfinished(stored)) return undefined;
      if (stored.owner !== this.owner && !adopt && now - stored.ownedAt < ORPHAN_MS) return undefined;
      const refreshed = { ...this.current(stored), owner: this.owner, ownedAt: now };
      const isUnwatched = stored.askedAt !== null && now - stored.askedAt > this.parts.unwatchedMs;
      return isUnwatched ? ending(refreshed, { state: 'cancelled' }) : refreshed;
    });
    if (isUnfinished(record) && record.owner === this.owner) this.drive(record);
    else this.release(id);
  }
}
