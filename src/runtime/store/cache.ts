import { LRUCache } from 'lru-cache';
import type { ProblemDocument } from '../../errors.js';
import type { Failure, Result } from '../../questions/computations/results.js';
import type { Answer } from '../answering/answer.js';

/** Under a computation's key lies its result or its failure, and under a question's its answer or its refusal. */
export interface CacheEntry {
  readonly result?: Result;
  readonly failure?: Failure;
  readonly answer?: Answer;
  readonly refusal?: ProblemDocument;
  /** Under a URL: the key of its question, which spares a repeated request all parsing. */
  readonly alias?: string;
}

const ENTRY_BYTES = 400;
/** What ran out of time or memory on a busy machine may yet succeed. */
const FAILURE_MS = 600_000;

/** All that is kept in memory, bounded in bytes. */
export class Cache {
  readonly #others: LRUCache<string, CacheEntry>;
  /** Apart from all other entries, so that pages cannot flush tables. */
  readonly #results: LRUCache<string, CacheEntry>;
  /** The latest result that is too large for the cache, or each page would make its table anew. */
  readonly #oversized: LRUCache<string, CacheEntry>;

  constructor(bytes: number, tableBytes: number) {
    // A table's own count of its bytes leaves out the objects around its arrays.
    this.#oversized = new LRUCache({ max: 1, maxSize: Math.ceil(1.1 * tableBytes) });
    this.#others = new LRUCache({ maxSize: Math.ceil(0.3 * bytes) });
    this.#results = new LRUCache({ maxSize: Math.ceil(0.7 * bytes) });
  }

  get bytes(): number {
    return this.#others.calculatedSize + this.#results.calculatedSize + this.#oversized.calculatedSize;
  }

  get(key: string): CacheEntry | undefined {
    return this.#others.get(key) ?? this.#results.get(key) ?? this.#oversized.get(key);
  }

  set(key: string, entry: CacheEntry, bytes = entry.answer?.body.length ?? 0): void {
    const size = key.length + bytes + ENTRY_BYTES;
    if (entry.result === undefined) {
      this.#others.set(key, entry, { size, ttl: entry.failure || entry.refusal ? FAILURE_MS : undefined });
      return;
    }
    this.#others.delete(key);
    (size > this.#results.maxSize ? this.#oversized : this.#results).set(key, entry, { size });
  }
}
