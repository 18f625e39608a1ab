/**
 * Jobs as they lie in the store. Any process may change one, so every change is a compare-and-swap.
 * When the store is full, a job that it has accepted goes on in memory, and is written back once there is room.
 */

import { busy, NchessError, type ProblemDocument } from '../../errors.js';
import type { Question } from '../../questions/question.js';
import type { Job } from '../../schemas/replies.js';
import { QUICK_SECONDS } from '../../work/limit.js';
import { type Answer, storedText } from '../answering/answer.js';
import { yieldIfLarge } from '../event-loop.js';
import { unpackedJson } from '../packed-lists.js';
import type { Archive } from '../store/archive.js';
import type { Write } from '../store/backlog.js';
import { REPLY_VERSION } from '../store/keys.js';
import { isFull, readShelf, type Shelf, type Store } from '../store/store.js';

export interface JobRecord {
  readonly id: string;
  readonly kind: Job['kind'];
  readonly state: Job['state'];
  readonly progress: number;
  readonly etaSeconds: number | null;
  readonly resumable?: boolean;
  /** Times are milliseconds since 1970. */
  readonly createdAt: number;
  readonly endedAt: number | null;
  readonly client: string;
  /** When somebody last asked about a job that a plain request started; `null` for one that runs unwatched. */
  readonly askedAt: number | null;
  /** The process that drives the job, and when it last said so. */
  readonly owner: string;
  readonly ownedAt: number;
  /** With `done`. */
  readonly provenance?: { readonly replyVersion: number };
  readonly error?: ProblemDocument;
}

/** What the store lacks of a job. It is never changed, but replaced. */
interface UnsavedJob {
  readonly record: JobRecord;
  readonly result?: Write & { readonly answer: Answer };
}

/** Returning `undefined` leaves the record as it is. */
type Change = (record: JobRecord | undefined) => JobRecord | undefined;

/** A result from before a correction is never served: its job runs again. */
export function hasResult(record: JobRecord | undefined): boolean {
  return record?.state === 'done' && record.provenance?.replyVersion === REPLY_VERSION;
}

export function isUnfinished(
  record: JobRecord | undefined,
): record is JobRecord & { state: 'queued' | 'running' } {
  return record?.state === 'queued' || record?.state === 'running';
}

/** The record once it has ended; `undefined` if it had ended already. */
export function ending(record: JobRecord | undefined, end: Partial<JobRecord>): JobRecord | undefined {
  return isUnfinished(record) ? { ...record, etaSeconds: null, endedAt: Date.now(), ...end } : undefined;
}

export class JobRecords {
  readonly #unsaved = new Map<string, UnsavedJob>();

  constructor(private readonly archive: Archive) {}

  async get(id: string): Promise<JobRecord | undefined> {
    return this.#unsaved.get(id)?.record ?? this.#read('jobs', id);
  }

  question(id: string): Promise<Question | undefined> {
    return this.#read('job-questions', id);
  }

  questionJson(id: string): Promise<string | undefined> {
    return this.#using((store) => store.get('job-questions', id));
  }

  async result(id: string): Promise<Answer | undefined> {
    return this.#unsaved.get(id)?.result?.answer ?? this.#read('job-results', id);
  }

  all(): Promise<JobRecord[]> {
    return this.#using(async (store) => {
      const records = new Map<string, JobRecord>();
      for await (const [id, text] of store.entries('jobs')) records.set(id, JSON.parse(text));
      for (const [id, { record }] of this.#unsaved) records.set(id, record);
      return [...records.values()];
    });
  }

  unfinished(): Promise<JobRecord[]> {
    return this.#using(async (store) => {
      const marks = [...(await readShelf(store, 'unfinished'))];
      const records = await Promise.all(marks.map(([id]) => this.get(id)));
      // A crash can leave a mark behind. A fresh one may still be waiting for its record.
      const stale = marks.filter(
        ([id, at], i) =>
          !isUnfinished(records[i]) && !this.#unsaved.has(id) && Date.now() - Number(at) > 60_000,
      );
      await Promise.allSettled(stale.map(([id]) => store.remove('unfinished', id)));
      return records.filter(isUnfinished);
    });
  }

  /** Everything that a job needs before its record may say that it is unfinished. */
  prepare(id: string, question: Question): Promise<void> {
    const text = unpackedJson(question);
    const run = (store: Store): Promise<unknown> =>
      Promise.all([
        store.put('unfinished', id, String(Date.now())),
        store.put('job-questions', id, text),
        this.archive.enter(store, 'job', id, { bytes: text.length, seconds: 0 }),
      ]);
    return this.#using((store) =>
      this.archive.withRoom(store, { bytes: text.length, seconds: QUICK_SECONDS, run }),
    );
  }

  /** Everything that a job needs before its record may say that it is done. `seconds` is the work that it took. */
  keepResult(id: string, question: Question, answer: Answer, seconds: number): Promise<void> {
    const bytes = answer.body.length + unpackedJson(question).length;
    const run = async (store: Store): Promise<void> => {
      const text = await storedText(answer);
      const worth = { bytes: bytes - answer.body.length + text.length, seconds };
      return this.archive.putEntered(store, 'job', id, text, worth);
    };
    return this.#using(async (store) => {
      try {
        await this.archive.withRoom(store, { bytes, seconds, run });
      } catch (error) {
        const record = isFull(error) && (await this.get(id));
        if (!record) throw error;
        this.archive.noteFailure(error);
        this.#saveLater(id, { record, result: { bytes, seconds, run, answer } });
      }
    });
  }

  /** Resolves to the record as it then stands. */
  change(id: string, change: Change): Promise<JobRecord | undefined> {
    return this.#using(async (store) => {
      for (;;) {
        const text = this.#unsaved.has(id) ? undefined : await store.get('jobs', id);
        const unsaved = this.#unsaved.get(id);
        if (unsaved) {
          const record = change(unsaved.record);
          if (record) this.#saveLater(id, { ...unsaved, record });
          return record ?? unsaved.record;
        }
        const before: JobRecord | undefined = text === undefined ? undefined : JSON.parse(text);
        const after = change(before);
        if (!after) return before;
        try {
          if (await store.swap('jobs', id, text, JSON.stringify(after))) return after;
        } catch (error) {
          // A job that is new, or starts again, is refused instead: what was accepted must survive a crash.
          if (!isFull(error) || !isUnfinished(before)) throw error;
          this.archive.noteFailure(error);
          if (!this.#unsaved.has(id)) this.#saveLater(id, { record: before });
        }
      }
    });
  }

  #saveLater(id: string, job: UnsavedJob): void {
    this.#unsaved.set(id, job);
    this.archive.backlog.add(`job/${id}`, {
      bytes: job.result?.bytes ?? 0,
      seconds: job.result?.seconds ?? Infinity,
      run: (store) => this.#writeBack(store, id),
      onDropped: () => {
        const error = noRoomFor(job.result?.bytes ?? 0).document;
        const endedAt = Date.now();
        this.#saveLater(id, { record: { ...job.record, state: 'failed', etaSeconds: null, endedAt, error } });
      },
    });
  }

  /** The result goes first, so that no record in the store is done without one. */
  async #writeBack(store: Store, id: string): Promise<void> {
    let written: Write | undefined;
    for (let job = this.#unsaved.get(id); job; job = this.#unsaved.get(id)) {
      if (job.result !== written) await job.result?.run(store);
      written = job.result;
      const text = await store.get('jobs', id);
      // Another process may have ended the job meanwhile. Only a result is better than that end.
      const isSettled = text !== undefined && !isUnfinished(JSON.parse(text)) && !hasResult(job.record);
      const isSaved = isSettled || (await store.swap('jobs', id, text, JSON.stringify(job.record)));
      if (isSaved && this.#unsaved.get(id) === job) this.#unsaved.delete(id);
    }
  }

  #read<Value>(shelf: Shelf, id: string): Promise<Value | undefined> {
    return this.#using(async (store) => {
      const text = await store.get(shelf, id);
      await yieldIfLarge(text);
      return text === undefined ? undefined : JSON.parse(text);
    });
  }

  async #using<Result>(use: (store: Store) => Promise<Result>): Promise<Result> {
    try {
      return await use(await this.archive.store());
    } catch (error) {
      if (error instanceof NchessError) throw error;
      this.archive.noteFailure(error);
      const trouble = isFull(error) ? 'is full' : 'is not available';
      throw busy(`The store that holds jobs ${trouble}. Quick questions still work; ask again later.`, error);
    }
  }
}

function noRoomFor(bytes: number): NchessError {
  return busy(
    `Neither the store nor the memory has room for the result, of ${Math.ceil(bytes / 1024)} KiB. ` +
      'The store needs more disk, or in Redis more maxmemory.',
  );
}
