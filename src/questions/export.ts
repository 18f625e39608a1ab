/** Every placement, in chunks. Each resumes from the last, so no thread waits on a slow reader. */

import { badInput } from '../notation/text.js';
import { PARAMETERS } from '../schemas/parameters.js';
import { placementIn } from '../sets/sets.js';
import type { Run } from '../sets/solver.js';
import type { Checkpoint } from '../work/work.js';
import type { Results } from './computations/results.js';
import { CsvRows, csvHeader } from './pages/csv.js';
import { itemMaker, readFields, type WithItems } from './pages/item.js';
import { type ListingQuestion, openListing, type Position, walkToStream } from './pages/listing.js';
import { type ProblemQuestion, route } from './question.js';
import { problemQuestion } from './reading/problem-question.js';

/** A stream is never cached or saved. */
export interface ExportRequest extends ProblemQuestion<'export'>, WithItems {
  readonly format: 'ndjson' | 'csv';
  readonly offset: string;
  readonly limit?: string;
}

export const stream = route(PARAMETERS.export, (given): ExportRequest => {
  const { format = 'ndjson', offset = '0', limit } = given;
  if (format === 'csv' && given.fields)
    badInput('fields', 'CSV has fixed columns. Leave out fields, or use ndjson.');
  return { ...problemQuestion('export', given), format, offset, limit, fields: readFields(given) };
});

/** Finding the first placement is the only part that can be slow, and is an ordinary question. */
export function firstPageOf({ problem, offset, format, fields }: ExportRequest): ListingQuestion {
  // A line of NDJSON must fit a reply. A row of CSV need not, so the page that is planned for it asks for the shortest field.
  return {
    kind: 'examples',
    problem,
    offset,
    limit: 1,
    shape: 'page',
    fields: format === 'csv' ? ['fen'] : fields,
  };
}

const CHUNK_BYTES = 2 ** 20;
const CHUNK_MILLISECONDS = 200;

export interface Chunk {
  readonly bytes: Uint8Array;
  /** `null` at the end. */
  readonly next: Position | null;
}

interface Rows {
  readonly length: number;
  /** Adds the placement from `start` to `end` of a run. */
  add(run: Run, start: number, end: number): void;
  finish(): Uint8Array;
}

export function writeChunk(
  request: ExportRequest,
  from: Position,
  results: Results,
  checkpoint: Checkpoint,
): Chunk {
  const walk = from.after && walkToStream(request.problem, results);
  const { pieces, placements } = walk
    ? {
        pieces: walk.pieces,
        placements: walk.runsAfter?.(from.after, checkpoint) ?? walk.after(from.after, checkpoint),
      }
    : openListing(request.problem, from, results, checkpoint);
  const offset = BigInt(from.offset);
  const wanted =
    request.limit === undefined
      ? Number.POSITIVE_INFINITY
      : Number(BigInt(request.offset) + BigInt(request.limit) - offset);
  const deadline = performance.now() + CHUNK_MILLISECONDS;

  let rows: Rows | undefined;
  let written = 0;
  let runs = 0;
  let next: Position | null = null;
  for (const run of wanted > 0 ? placements : []) {
    const size = run instanceof Int32Array ? Number(pieces) : run.length;
    rows ??=
      request.format === 'csv'
        ? new CsvRows(request.problem, from.offset, size, CHUNK_BYTES)
        : jsonRows(request, offset);
    let end = 0;
    do {
      rows.add(run, end, end + size);
      end += size;
    } while (++written < wanted && end < run.length && rows.length < CHUNK_BYTES);
    if (written === wanted) break;
    // The clock is read often while placements come slowly, and seldom once they pour in.
    if (rows.length >= CHUNK_BYTES || ((++runs < 256 || runs % 64 === 0) && performance.now() > deadline)) {
      next = { offset: String(offset + BigInt(written)), after: placementIn(run, end - size, end) };
      break;
    }
  }

  const bytes = rows?.finish() ?? new Uint8Array();
  if (request.format !== 'csv' || from.after) return { bytes, next };
  return {
    bytes: new Uint8Array(Buffer.concat([Buffer.from(csvHeader(request.problem, pieces)), bytes])),
    next,
  };
}

function jsonRows(request: ExportRequest, firstIndex: bigint): Rows {
  const makeItem = itemMaker(request);
  let index = firstIndex;
  let text = '';
  return {
    get length(): number {
      return text.length;
    },
    add(run, start, end): void {
      text += `${JSON.stringify(makeItem(String(index++), placementIn(run, start, end)))}\n`;
    },
    finish: () => new TextEncoder().encode(text),
  };
}
