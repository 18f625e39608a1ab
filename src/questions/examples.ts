import { NchessError } from '../errors.js';
import type { Placement } from '../model/placement.js';
import { badInput } from '../notation/text.js';
import { drawBoard } from '../output/pictures/board.js';
import { PARAMETERS } from '../schemas/parameters.js';
import { type RawParameters, readParameters } from '../schemas/read-parameters.js';
import type { ExampleReply, Item, PageReply } from '../schemas/replies.js';
import { repeatProblem, writeQuery } from '../schemas/write-problem.js';
import type { Checkpoint } from '../work/work.js';
import { parseCursor, printCursor } from './pages/cursor.js';
import { itemMaker, readFields } from './pages/item.js';
import {
  cursorNeedsPlacement,
  LISTING,
  type Listing,
  type ListingQuestion,
  openListing,
} from './pages/listing.js';
import { type QuestionType, type Route, route } from './question.js';
import { problemQuestion } from './reading/problem-question.js';
import { assertItemsFit } from './refusals/size.js';

/** What common proxies let through. */
const LONGEST_LINK = 8000;

export const examples = {
  ...route(PARAMETERS.examples, (given): ListingQuestion => {
    const { offset, cursor, limit = 20 } = given;
    if (offset !== undefined && cursor !== undefined)
      badInput('cursor', 'Give offset or cursor, but not both.');
    const asked = problemQuestion('examples', given);
    const position = cursor === undefined ? { offset: offset ?? '0' } : parseCursor(asked.problem, cursor);
    return { ...asked, ...position, limit, shape: 'page', fields: readFields(given) };
  }),

  ...LISTING,

  reply(question, results, checkpoint): PageReply | ExampleReply | string {
    const { problem, fields, shape } = question;
    const listing = openListing(problem, question, results, checkpoint);
    if (shape === 'page')
      return pageReply(question, listing, cursorNeedsPlacement(problem, results), checkpoint);
    const placement = firstPlacement(listing);
    if (shape === 'picture') return drawBoard(problem, placement, question.style);
    assertItemsFit(problem, placement.length, fields, 1);
    const item = itemMaker(question)(question.offset, placement);
    return { ...repeatProblem(question, listing.pieces), item };
  },

  // A page that did not wait for the count gets its `total` once that is done.
  isSettled: (reply) => (reply as PageReply).total !== null,
} satisfies QuestionType<ListingQuestion, PageReply | ExampleReply | string>;

/** The one placement at an index. */
export function exampleAs(shape: 'item' | 'picture'): Route<ListingQuestion> {
  const parameters = shape === 'item' ? PARAMETERS.example : PARAMETERS.count;
  const read = ({ index, ...raw }: RawParameters): ListingQuestion => {
    const ending = /^\d+(\.[a-z]{1,5})$/i.exec(String(index))?.[1];
    if (ending)
      badInput(
        'url',
        `There is no ${ending}: a picture comes only as .svg, and the item as JSON with no ending.`,
      );
    const offset = readParameters(PARAMETERS.index, { index }).index;
    const given = readParameters(parameters, raw);
    return { ...problemQuestion('examples', given), offset, limit: 1, shape, fields: readFields(given) };
  };
  return { parameters, read };
}

function pageReply(
  question: ListingQuestion,
  listing: Listing,
  cursorHasPlacement: boolean,
  checkpoint: Checkpoint,
): PageReply {
  const { problem, limit, fields } = question;
  const offset = BigInt(question.offset);
  const total = listing.total();
  const expected = total === null ? limit : Math.min(limit, Number(total - offset));
  const countShowsMore = total !== null && offset + BigInt(limit) < total;
  const makeItem = itemMaker(question);
  const items: Item[] = [];
  let last: Placement = [];
  let hasMore = false;
  for (const placement of listing.placements) {
    if (items.length === 0)
      assertItemsFit(problem, placement.length, fields, expected, question.offset.length);
    // Without a count, only finding one more placement shows that this page is not the last.
    hasMore = items.length === limit;
    if (hasMore) break;
    items.push(makeItem(String(offset + BigInt(items.length)), placement));
    last = placement;
    checkpoint();
    // With a count, a full page is spared the search for that placement.
    hasMore = items.length === limit && countShowsMore;
    if (hasMore) break;
  }
  const next = {
    offset: String(offset + BigInt(limit)),
    after: cursorHasPlacement ? last : undefined,
  };
  const nextCursor = hasMore ? printCursor(problem, next) : null;
  return {
    ...repeatProblem(question, listing.pieces),
    total: listing.total()?.toString() ?? null,
    offset: question.offset,
    limit,
    items,
    nextCursor,
    next: nextCursor && linkTo(question, `cursor=${nextCursor}`),
    previous: previousLink(question, listing),
  };
}

/** Cursors only lead forwards, so the way back is an offset. From past the end it leads to the last items. */
function previousLink(question: ListingQuestion, listing: Listing): string | null {
  const [offset, limit, total] = [BigInt(question.offset), BigInt(question.limit), listing.total()];
  const end = total !== null && total < offset ? total : offset;
  const start = end > limit ? end - limit : 0n;
  return end > 0n && listing.reaches(start) ? linkTo(question, `offset=${start}`) : null;
}

function firstPlacement(listing: Listing): Placement {
  for (const placement of listing.placements) return placement;
  const total = listing.total() ?? 0n;
  const range =
    total === 0n ? 'This problem has no placements.' : `Valid indexes run from 0 to ${total - 1n}.`;
  throw new NchessError('not-found', `The index is past the end. ${range}`);
}

function linkTo({ problem, style, limit, fields }: ListingQuestion, position: string): string | null {
  const shown = fields ? `&fields=${fields.join()}` : '';
  const link = `/examples?${writeQuery(problem, style)}${shown}&limit=${limit}&${position}`;
  return link.length <= LONGEST_LINK ? link : null;
}
