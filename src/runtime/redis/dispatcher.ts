/**
 * The server's side of work on many machines. It keeps a short window of units in the queue, so that jobs
 * take turns, and it trusts nothing to arrive: a unit that is still missing is simply ordered again.
 * While there is no Redis, or no worker that answers, it does the units itself.
 */

import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Logger } from 'pino';
import { NchessError, TooLargeError } from '../../errors.js';
import type { Dispatcher, UnitRun } from '../answering/units.js';
import { unpackedJson } from '../packed-lists.js';
import type { Store } from '../store/store.js';
import { connect, transfer } from './connection.js';
import { KEYS, PREFIX, QUEUE, redisNow, type UnitNews, type UnitOrder } from './protocol.js';
import { RedisStore } from './redis-store.js';

const POLL_MS = 50;
const REORDER_MS = 2000;
/** Workers go on for this long after a server dies, by when another has adopted its jobs. */
const WANTED_MS = 10_000;
/** How long the server works by itself before it looks for workers again. */
const ALONE_MS = 500;
/** Workers report twice a second, so after this long they are stuck or fully taken up with other work. */
const SILENCE_MS = 15_000;
/** Short work waits for them no longer than this share of its own time. */
const SILENT_SHARE = 0.5;

const TAKE_NEWS = `
local news = redis.call('HGETALL', KEYS[1])
redis.call('DEL', KEYS[1])
return news`;

/** What the server knows of the units that it has ordered for one computation. */
interface Orders {
  readonly open: Set<number>;
  orderedAt: number;
  heardAt: number;
  declined: boolean;
}

export async function openDispatcher(url: string, log: Logger): Promise<RedisDispatcher> {
  return new RedisDispatcher(await connect(url, log), log);
}

export class RedisDispatcher implements Dispatcher {
  readonly store: Store;
  #queue: Queue<UnitOrder> | undefined;

  constructor(
    private readonly redis: Redis,
    private readonly log: Logger,
  ) {
    this.store = new RedisStore(redis);
  }

  async complete(run: UnitRun): Promise<void> {
    const orders: Orders = { open: new Set(), orderedAt: 0, heardAt: performance.now(), declined: false };
    const withdraw = (): void => void this.redis.del(KEYS.wanted(run.summary.key)).catch(() => {});
    run.signal.addEventListener('abort', withdraw);
    while (run.missing.size > 0) {
      run.signal.throwIfAborted();
      const isShared = await this.#exchange(run, orders).catch((error: unknown) => {
        if (error instanceof NchessError) throw error;
        this.log.debug({ err: error }, 'units could not be queued');
        return false;
      });
      if (isShared) await sleep(run.missing.size > 0 ? POLL_MS : 0);
      else {
        const until = performance.now() + ALONE_MS;
        await run.runHere(() => performance.now() < until);
        orders.declined = false;
      }
    }
    withdraw();
  }

  async close(): Promise<void> {
    await this.#queue?.close().catch(() => {});
    this.redis.disconnect();
  }

  /** Collects what workers have done and orders more. Resolves to whether workers can be relied on. */
  async #exchange(run: UnitRun, orders: Orders): Promise<boolean> {
    const { key, computation } = run.summary;
    const arrived = await this.#collect(run, orders);
    const threads = await this.#workerThreads();
    if (threads === 0 || orders.declined) return false;
    if ((await this.redis.pexpire(KEYS.wanted(key), WANTED_MS)) === 0 && !run.signal.aborted) {
      const text = unpackedJson(computation);
      await transfer(this.redis, text.length, (redis) => redis.set(KEYS.wanted(key), text, 'PX', WANTED_MS));
    }

    for (const unit of orders.open) if (!run.missing.has(unit)) orders.open.delete(unit);
    const isDue = performance.now() - orders.orderedAt > REORDER_MS;
    const units = isDue ? [...orders.open] : [];
    if (isDue) {
      orders.orderedAt = performance.now();
      await this.#assertNoneFailed(key);
    }
    for (const unit of run.missing) {
      if (orders.open.size >= 3 * threads + 2 * arrived) break;
      if (!orders.open.has(unit)) units.push(unit);
      orders.open.add(unit);
    }
    // The queue ignores an id that it already holds.
    const entries = units.map((unit) => ({
      name: 'unit',
      data: { key, unit },
      opts: { jobId: `u${key}-${unit}` },
    }));
    if (entries.length > 0) await this.#units().addBulk(entries);
    return performance.now() - orders.heardAt < patienceMs(run.summary.seconds);
  }

  /** Resolves to the number of finished units. */
  async #collect(run: UnitRun, orders: Orders): Promise<number> {
    const flat = (await this.redis.eval(TAKE_NEWS, 1, KEYS.news(run.summary.key))) as string[];
    const missing = run.missing.size;
    if (flat.length > 0) orders.heardAt = performance.now();
    let failure: NchessError | undefined;
    for (let i = 0; i < flat.length; i += 2) {
      const news: UnitNews = JSON.parse(flat[i + 1]);
      if ('part' in news) run.accept(Number(flat[i]), news.part);
      else if ('progress' in news) run.started(Number(flat[i]), news.progress);
      else if ('error' in news) failure = NchessError.from(news.error);
      else orders.declined = true;
    }
    if (failure) throw failure;
    return missing - run.missing.size;
  }

  async #workerThreads(): Promise<number> {
    const workers = await this.redis.zrangebyscore(KEYS.workers, await redisNow(this.redis), '+inf');
    return workers.reduce((threads, worker) => threads + Number.parseInt(worker, 10), 0);
  }

  /** The queue gives up on a unit that has taken several worker processes down with it. */
  async #assertNoneFailed(key: string): Promise<void> {
    const failed = (await this.#units().getFailed()).filter((entry) => entry?.data.key === key);
    if (failed.length === 0) return;
    await Promise.all(failed.map((entry) => entry.remove()));
    throw new TooLargeError('Workers died again and again on one unit of this work, likely out of memory.');
  }

  /** Made on first use, when Redis is known to be there: a queue that starts without it waits for it. */
  #units(): Queue<UnitOrder> {
    this.#queue ??= new Queue<UnitOrder>(QUEUE, {
      connection: this.redis,
      prefix: PREFIX,
      skipVersionCheck: true,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: { age: 3600 } },
      streams: { events: { maxLen: 100 } },
    }).on('error', () => {});
    return this.#queue;
  }
}

function patienceMs(seconds: number): number {
  return Math.min(Math.max(1000 * seconds * SILENT_SHARE, 1000), SILENCE_MS);
}
