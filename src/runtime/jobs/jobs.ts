/** What clients do with jobs: start, read, wait for, list and cancel them. */

import { busy, NchessError, rateLimited } from '../../errors.js';
import { badInput } from '../../notation/text.js';
import type { Question } from '../../questions/question.js';
import type { Answer } from '../answering/answer.js';
import type { PlanSummary } from '../answering/plan-summary.js';
import { pause, yieldIfLarge, yieldToRequests } from '../event-loop.js';
import { hasLongList } from '../packed-lists.js';
import { LIMITS, SMALL_BODY_BYTES } from '../settings/limits.js';
import { jobIdOf } from '../store/keys.js';
import { Driver, type DriverParts } from './driver.js';
import { printJob } from './print.js';
import { ending, hasResult, isUnfinished, type JobRecord } from './records.js';

const POLL_MS = 200;
const ABANDONED_MS = 5000;

export interface PrintedJob {
  readonly id: string;
  readonly etaSeconds: number | null;
  /** The job as JSON. */
  readonly body: string;
}

export class Jobs {
  readonly driver: Driver;
  /** Starts take turns, or a burst of them would all pass the same count of unfinished jobs. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly parts: DriverParts) {
    this.driver = new Driver(parts);
  }

  /** Finds the job for a question, or saves and starts a new one. A `watched` job stops when nobody asks about it. */
  open(
    question: Question,
    plan: PlanSummary | undefined,
    client: string,
    watched: boolean,
  ): Promise<JobRecord> {
    const opened = this.#turn.then(() => this.#open(question, plan, client, watched));
    this.#turn = opened.catch(() => {});
    return opened;
  }

  /** Whether a plain request can be served by a job, without starting any work. */
  async canServe(question: Question): Promise<boolean> {
    const record = await this.parts.records.get(jobIdOf(question)).catch(() => undefined);
    return isUnfinished(record) || hasResult(record);
  }

  async read(id: string): Promise<JobRecord> {
    const record = await this.#touch(id);
    const outdated = record.state === 'done' && !hasResult(record) && (await this.parts.records.question(id));
    return outdated ? this.open(outdated, undefined, record.client, false) : record;
  }

  /** The record once the job has ended, or when `until` fires. */
  async wait(id: string, until: AbortSignal): Promise<JobRecord> {
    let record = await this.read(id);
    let ended = this.driver.ended(id)?.then(() => {
      ended = undefined;
    });
    while (isUnfinished(record) && !until.aborted) {
      await Promise.race([pause(POLL_MS, until), ...(ended ? [ended] : [])]);
      record = await this.#touch(id);
    }
    return record;
  }

  answer({ id }: JobRecord): Promise<Answer | undefined> {
    return this.parts.records.result(id);
  }

  async cancel(id: string): Promise<JobRecord> {
    const cancel = (stored: JobRecord | undefined): JobRecord | undefined =>
      ending(stored && this.driver.current(stored), { state: 'cancelled' });
    const record = found(await this.parts.records.change(id, cancel));
    this.driver.release(id);
    return record;
  }

  /** Cancels only if nobody has asked lately, since a client that loses interest cannot know whether others still wait. */
  async cancelIfAbandoned(id: string): Promise<JobRecord> {
    const record = found(await this.parts.records.get(id));
    return record.askedAt !== null && Date.now() - record.askedAt > ABANDONED_MS ? this.cancel(id) : record;
  }

  async print(stored: JobRecord, largestPart: number = Number.POSITIVE_INFINITY): Promise<PrintedJob> {
    const record = this.driver.current(stored);
    const questionJson = await this.parts.records.questionJson(record.id);
    await yieldIfLarge(questionJson);
    const answer = hasResult(record) ? await this.answer(record) : undefined;
    await yieldIfLarge(answer?.body);
    const parts = { record, questionJson, answer, largestPart };
    // Writing a large question back as a request would hold up the event loop.
    const isLarge = (questionJson?.length ?? 0) > SMALL_BODY_BYTES;
    const body = isLarge ? await this.parts.runtime.resources.pool.run('printJob', parts) : printJob(parts);
    return { id: record.id, etaSeconds: record.etaSeconds, body };
  }

  /** A page of jobs as JSON, the newest first. */
  async list(limit: number, cursor?: string): Promise<string> {
    if (cursor !== undefined && !/^\d{15}-[0-9a-f]+$/.test(cursor)) {
      badInput('cursor', 'This is not a cursor from a list of jobs.');
    }
    const older = (await this.parts.records.all())
      .map((record) => ({ record, place: `${String(record.createdAt).padStart(15, '0')}-${record.id}` }))
      .filter(({ place }) => cursor === undefined || place < cursor)
      .sort((a, b) => (a.place < b.place ? 1 : -1));
    const items: string[] = [];
    for (const { record } of older.slice(0, limit)) items.push((await this.print(record, LISTED_BYTES)).body);
    const nextCursor = older.length > limit ? older[limit - 1].place : null;
    return `{"items":[${items.join()}],"limit":${limit},"nextCursor":${JSON.stringify(nextCursor)}}`;
  }

  /** Reads a record, and notes the time, so that a watched job goes on. */
  async #touch(id: string): Promise<JobRecord> {
    const now = Date.now();
    const touch = (stored: JobRecord | undefined): JobRecord | undefined =>
      isUnfinished(stored) && stored.askedAt !== null && now - stored.askedAt > POLL_MS
        ? { ...stored, askedAt: now }
        : undefined;
    return found(await this.parts.records.change(id, touch));
  }

  async #open(
    question: Question,
    plan: PlanSummary | undefined,
    client: string,
    watched: boolean,
  ): Promise<JobRecord> {
    const { records } = this.parts;
    const id = jobIdOf(question);
    const askedAt = watched ? Date.now() : null;
    // Starting a job that a plain request has finished makes it a started one, which the store keeps for longer.
    const join = (stored: JobRecord | undefined): JobRecord | undefined =>
      stored && stored.askedAt !== null && (isUnfinished(stored) || (!watched && hasResult(stored)))
        ? { ...stored, askedAt }
        : undefined;
    const existing = await records.change(id, join);
    if (existing && (await this.#canServe(existing, question, watched))) return existing;

    if (hasLongList(question)) await yieldToRequests();
    await this.#assertRoom(client);
    await records.prepare(id, question);
    const now = Date.now();
    const fresh: JobRecord = {
      ...{ id, kind: question.kind as JobRecord['kind'], state: 'queued', etaSeconds: null },
      progress: existing?.state === 'cancelled' ? existing.progress : 0,
      ...{ createdAt: now, endedAt: null, client, askedAt, owner: this.driver.owner, ownedAt: now },
    };
    const record = found(await records.change(id, (stored) => (isUnfinished(stored) ? join(stored) : fresh)));
    if (record.owner === this.driver.owner) this.driver.drive(record, question, plan);
    return record;
  }

  /** Whether the existing job answers the request, so that it need not start again. */
  async #canServe(record: JobRecord, question: Question, watched: boolean): Promise<boolean> {
    const isRecent = Date.now() - (record.endedAt ?? 0) < this.parts.unwatchedMs;
    // What stopped a sequence short may be gone by now, as may the cause of a failure.
    const isShort = record.kind === 'sequence' && hasResult(record) && !(await this.answer(record))?.settled;
    switch (isShort ? 'failed' : record.state) {
      case 'done':
        return hasResult(record) && (isRecent || !question.unseeded);
      // A client that polls by repeating its request must get to see the failure.
      case 'failed':
        return watched && isRecent;
      default:
        return record.state !== 'cancelled';
    }
  }

  async #assertRoom(client: string): Promise<void> {
    const unfinished = await this.parts.records.unfinished();
    const own = unfinished.filter((record) => record.client === client);
    if (own.length >= LIMITS.jobsPerClient) {
      throw rateLimited(
        `One client may have ${LIMITS.jobsPerClient} unfinished jobs. ` +
          `Wait for one, or cancel it with DELETE /jobs/{id}: ${own.map(({ id }) => id).join(', ')}.`,
      );
    }
    if (unfinished.length >= LIMITS.unfinishedJobs) {
      throw busy(`The queue is at its limit of ${LIMITS.unfinishedJobs} jobs. Ask again later.`);
    }
  }
}

/** A list shows a job's request and result up to this size. */
const LISTED_BYTES = 64 * 1024;

function found(record: JobRecord | undefined): JobRecord {
  if (record) return record;
  throw new NchessError(
    'not-found',
    `There is no such job. Ended jobs are kept for up to ${LIMITS.endedJobDays} days.`,
  );
}
