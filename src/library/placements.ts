import { badInput } from '../notation/text.js';
import { check } from '../questions/check.js';
import { resultsHere } from '../questions/computations/reply-here.js';
import { type Known, nothingKnown, readResult } from '../questions/computations/results.js';
import { count } from '../questions/count.js';
import { type ExportRequest, stream } from '../questions/export.js';
import { itemMaker } from '../questions/pages/item.js';
import { LISTING, type Listing, type ListingQuestion, openListing } from '../questions/pages/listing.js';
import type { QuestionType } from '../questions/question.js';
import { type BigNumber, checkpointOf, type InputOf, type Item, type Options, toItem } from './types.js';

/** A loop over the placements starts at `offset`, and gives `limit` of them at most. */
export type PlacementsInput = Omit<InputOf<typeof stream, 'export'>, 'format'>;

/** The placements of a problem, in order. Nothing is worked out before it is asked for, nor twice. */
export class Placements implements Iterable<Item> {
  readonly #input: PlacementsInput;
  readonly #options: Options | undefined;
  readonly #request: ExportRequest;
  readonly #known: Known = nothingKnown();

  constructor(input: PlacementsInput, options?: Options) {
    this.#request = stream.read({ ...input });
    this.#input = structuredClone(input);
    this.#options = options;
  }

  get count(): bigint {
    return BigInt(this.#tally().count);
  }

  /** The number of pieces in each placement; `null` with `k: 'any'`, or for the most or fewest where none fit. */
  get pieces(): number | null {
    const { k } = this.#request.problem;
    if (typeof k === 'number' || k === 'any') return k === 'any' ? null : k;
    return (this.#known.results.count ? this.#tally() : this.#listing(0n)).pieces;
  }

  /** `undefined` past the end. A negative index counts from the end, as with an array. */
  at(index: BigNumber): Item | undefined {
    const given = wholeNumber(index);
    const first = given < 0n ? this.count + given : given;
    return first < 0n ? undefined : this.from(first).next().value;
  }

  /** -1n for what is none of the placements. With `unique`, any member of a class gives the index of the class. */
  indexOf(item: Partial<Omit<Item, 'index'>>): bigint {
    const { fields: _fields, offset: _offset, limit: _limit, ...problem } = this.#input;
    const question = { ...check.read({ ...problem, item }), problem: this.#request.problem };
    const needs: QuestionType['needs'] = (_question, computations) => ({
      topics: [computations.require('indexing')],
    });
    const checkpoint = checkpointOf(this.#options);
    const results = resultsHere(
      { computations: check.computations, needs },
      question,
      checkpoint,
      this.#known,
    );
    return BigInt(check.reply(question, results, checkpoint).index ?? -1);
  }

  /** The placements from an index on. */
  *from(index: BigNumber): Generator<Item, undefined> {
    let next = wholeNumber(index);
    if (next < 0n) badInput('index', 'Must be a whole number from 0.');
    const makeItem = itemMaker(this.#request);
    for (const placement of this.#listing(next).placements) yield toItem(makeItem(String(next++), placement));
  }

  *[Symbol.iterator](): Generator<Item, undefined> {
    const { offset, limit = Infinity } = this.#request;
    let left = Number(limit);
    for (const item of left > 0 ? this.from(offset) : []) {
      yield item;
      if (--left === 0) return;
    }
  }

  #tally(): { pieces: number | null; count: string } {
    const question = { kind: 'count', problem: this.#request.problem } as const;
    return readResult(resultsHere(count, question, checkpointOf(this.#options), this.#known), 'count').result;
  }

  #listing(offset: bigint): Listing {
    const question: ListingQuestion = {
      ...this.#request,
      kind: 'examples',
      offset: String(offset),
      limit: 1,
      shape: 'item',
    };
    const checkpoint = checkpointOf(this.#options);
    // A seek holds for its own offset only.
    delete this.#known.results.seek;
    return openListing(
      question.problem,
      question,
      resultsHere(LISTING, question, checkpoint, this.#known),
      checkpoint,
    );
  }
}

function wholeNumber(index: BigNumber): bigint {
  const isExact = typeof index === 'number' ? Number.isSafeInteger(index) : /^-?\d+$/.test(String(index));
  if (isExact) return BigInt(index);
  badInput('index', 'Must be a whole number, and past 2^53 a bigint or a string.');
}
