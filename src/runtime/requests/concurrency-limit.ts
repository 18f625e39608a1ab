import { busy, rateLimited } from '../../errors.js';
import { LIMITS } from '../settings/limits.js';

/** The limits that hold for the whole service, and have a lower one for each client. */
type Limited = 'questions' | 'slowQuestions' | 'largeBodies' | 'batches' | 'exports';

/** Counts the requests or streams of one sort that are under way, and turns away those past the limit: with 429 for a client's, and 503 for the service's. */
export class ConcurrencyLimit {
  readonly #byClient = new Map<string, number>();
  #total = 0;

  constructor(
    private readonly limit: Limited,
    private readonly what: string = limit,
  ) {}

  /** Counts one more, and returns the function to call when it has ended. */
  acquire(client: string): () => void {
    const [perClient, overall] = [LIMITS[`${this.limit}PerClient`], LIMITS[this.limit]];
    if ((this.#byClient.get(client) ?? 0) >= perClient)
      throw rateLimited(`One client may have ${perClient} ${this.what} at a time. Wait for one to end.`, 1);
    if (this.#total >= overall)
      throw busy(`The service is at its limit of ${overall} ${this.what}. Ask again in a moment.`);
    this.#add(client, 1);
    return () => this.#add(client, -1);
  }

  #add(client: string, change: number): void {
    const count = (this.#byClient.get(client) ?? 0) + change;
    if (count === 0) this.#byClient.delete(client);
    else this.#byClient.set(client, count);
    this.#total += change;
  }
}
