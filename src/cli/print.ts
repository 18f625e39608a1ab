/** Replies as a person at a terminal wants them. */

import { pluralOf } from '../model/piece.js';
import { regionCount, starsOf } from '../model/problem.js';
import { printGrid } from '../notation/grid.js';
import { printRegions } from '../notation/regions.js';
import { fileName, hasChessNames, rankName } from '../notation/squares.js';
import { counted } from '../notation/text.js';
import type { Explanation, Hint } from '../puzzles/logic/explain.js';
import { placementOf, type WithItems } from '../questions/pages/item.js';
import type { HintQuestion } from '../questions/puzzles/read.js';
import type { Question } from '../questions/question.js';
import { PARAMETERS } from '../schemas/parameters.js';
import { readParameters } from '../schemas/read-parameters.js';
import { readStyledProblem, type StyledProblem } from '../schemas/read-problem.js';
import type * as replies from '../schemas/replies.js';
import { KEY_TO_BOARDS, printExplanation, printHint } from './puzzles.js';
import { printRecurrence } from './recurrence.js';

export interface Printed {
  /** For standard output. */
  readonly text: string;
  /** For standard error, so that pipes get only the answer. */
  readonly remark?: string;
}

const LARGEST_DRAWING = 40;

type ItemsQuestion = StyledProblem & WithItems;

/** For each kind whose reply is JSON. The kind settles the types of the reply and the question. */
const PRINTERS: Readonly<Record<string, (reply: never, question: never, wantsMoves: boolean) => Printed>> = {
  count: ({ count }: replies.CountReply) => ({ text: count }),
  estimate: printEstimate,
  distribution: ({ counts }: replies.DistributionReply) => ({
    text: counts.map((count, k) => `${k} ${count}`).join('\n'),
  }),
  recurrence: (reply: replies.RecurrenceReply) => ({ text: reply.count ?? printRecurrence(reply) }),
  heatmap: printHeatmap,
  examples: printPage,
  sample: ({ items, seed }: replies.SampleReply, question: ItemsQuestion) => ({
    text: printItems(question, items),
    remark: `Seed ${seed}.`,
  }),
  solve: ({ item }: replies.SolveReply, question: ItemsQuestion) => ({
    text: item ? printItems(question, [item]) : 'no solution',
  }),
  check: ({ valid, reasons }: replies.CheckReply) => ({
    text: [valid ? 'valid' : 'invalid', ...reasons.map(({ message }) => message)].join('\n'),
  }),
  puzzle: printPuzzle,
  hint: (reply: Hint, question: HintQuestion) => ({ text: printHint(question, reply) }),
  explain: (reply: Explanation, question: StyledProblem) => ({
    text: printExplanation(question, reply),
    remark: KEY_TO_BOARDS,
  }),
  flip: printFlip,
};

export function printReply(question: Question, body: string, wantsMoves: boolean): Printed {
  return PRINTERS[question.kind](JSON.parse(body) as never, question as never, wantsMoves);
}

function printItems(question: ItemsQuestion, items: readonly replies.Item[]): string {
  return question.fields
    ? items.map(listItem).join('\n')
    : items.map((item) => drawItem(question, item)).join('\n\n');
}

function printPage(
  { items, total, offset, nextCursor }: replies.PageReply,
  question: ItemsQuestion,
): Printed {
  const more = nextCursor && ` For more, add --offset ${BigInt(offset) + BigInt(items.length)} or --all.`;
  return {
    text: printItems(question, items),
    remark: `${items.length}${total ? ` of ${total}` : ''} shown.${more ?? ''}`,
  };
}

function printEstimate({ estimate, low, high, exact, seed, reason }: replies.EstimateReply): Printed {
  const interval = estimate && `An estimate, with a 95% interval from ${low} to ${high}.`;
  const sentences = exact ? ['This is exact.', reason] : [interval, reason, `Seed ${seed}.`];
  return { text: estimate ?? 'none found', remark: sentences.filter(Boolean).join(' ') };
}

function printHeatmap({ count, counts, forced, impossible }: replies.HeatmapReply): Printed {
  const width = counts.flat().reduce((widest, { length }) => Math.max(widest, length), 0);
  return {
    text: counts.map((row) => row.map((tally) => tally.padStart(width)).join(' ')).join('\n'),
    remark: `Placements: ${count}. Forced squares: ${forced.length}. Impossible squares: ${impossible.length}.`,
  };
}

/** The clues alone, as the other commands read them. The solution is kept back, unless `--fields` asks for it. */
function printPuzzle(
  { clues, seed, grade, problem: body, solution }: replies.PuzzleReply,
  { fields }: WithItems,
): Printed {
  const { problem, style } = readStyledProblem(readParameters(PARAMETERS.count, body));
  const rows =
    clues === 'regions'
      ? printRegions(problem, style).map((row) => (typeof row === 'string' ? row : row.join(' ')))
      : printGrid(problem, problem.fixed);
  return {
    text: [...rows, ...(fields ? ['', listItem(solution)] : [])].join('\n'),
    remark: `Seed ${seed}.${grade ? ` Grade: ${grade}.` : ''}`,
  };
}

function printFlip(
  { minimum, lowerBound, upperBound, moves = [] }: replies.FlipReply,
  _question: Question,
  wantsMoves: boolean,
): Printed {
  const lines = [minimum ?? 'unknown', ...(wantsMoves ? moves.map((move) => move.join(' ')) : [])];
  const bounds = `The minimum is not proved: it is at least ${lowerBound}${upperBound ? ` and at most ${upperBound}` : ''}.`;
  return { text: lines.join('\n'), remark: minimum === null ? bounds : undefined };
}

/** How a grid or the regions were understood, so that a misread shows. */
export function printReading({ problem, echo }: Question): string | undefined {
  if (!problem || !(echo?.marks || problem.regions)) return undefined;
  const { piece, army, rows, cols, regions } = problem;
  const { open = 0, blocked = 0, walls = 0, fixed = 0 } = echo?.marks ?? {};
  const stars = starsOf(problem);
  const pieces = army
    ? army.map((troop) => counted(troop.count, troop.piece, pluralOf(troop.piece))).join(', ')
    : pluralOf(piece);
  const parts = [
    echo?.marks && `${open} open, ${blocked} blocked, ${counted(walls, 'wall')}, ${fixed} fixed`,
    regions && counted(regionCount(problem), 'region'),
  ];
  return `Read a ${rows}×${cols} board for ${stars ? counted(stars, 'star') : pieces}: ${parts.filter(Boolean).join(', ')}.`;
}

function drawItem({ problem, style }: StyledProblem, item: replies.Item): string {
  const { index, orbit, squares = [], kinds, sides, columns } = item;
  const heading = index === null ? [] : [`#${index}${orbit === undefined ? '' : ` (class of ${orbit})`}`];
  if (Math.max(problem.rows, problem.cols) > LARGEST_DRAWING) {
    return [
      ...heading,
      listItem(columns && !kinds && !sides ? { index, columns } : { index, squares, kinds, sides }),
    ].join('\n');
  }
  const files = Array.from({ length: problem.cols }, (_, col) => fileName(problem, col, style));
  const line = (label: string, cells: readonly string[]): string =>
    `${label.padStart(2)}  ${cells.map((cell) => cell.padStart(hasChessNames(problem) ? 1 : 2)).join(' ')}`;
  const drawn = printGrid(problem, placementOf(problem, item, style)).map((cells, row) =>
    line(rankName(problem, row, style), [...cells]),
  );
  return [...heading, ...drawn, line('', files)].join('\n');
}

export function listSquares({
  squares,
  sides,
  kinds = sides?.map(String),
}: replies.Item): string | undefined {
  return squares?.map((square, i) => `${kinds ? `${kinds[i]}@` : ''}${square.join(':')}`).join();
}

function listItem(item: replies.Item): string {
  const { squares, sides, kinds = sides, columns, fen, board, ascii } = item;
  const lines = [
    listSquares(item),
    (squares ?? fen ?? ascii) === undefined ? kinds?.join(' ') : undefined,
    columns?.join(' '),
    fen,
    board && `${board.map((row) => row.join(' ')).join('\n')}\n`,
    ascii && `${ascii.join('\n')}\n`,
  ];
  return lines.filter((line) => line !== undefined).join('\n');
}
