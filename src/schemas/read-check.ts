/** A problem and a placement to check: as squares, as columns, as an item, or drawn in the grid. */

import { OffBoardError } from '../errors.js';
import type { Piece } from '../model/piece.js';
import type { Choice } from '../model/placement.js';
import { NO_REGION, type Problem } from '../model/problem.js';
import type { Size } from '../model/square.js';
import type { Drawing } from '../notation/drawing.js';
import { parseFen } from '../notation/fen.js';
import { parseGrid } from '../notation/grid.js';
import { defaultLegend } from '../notation/legend.js';
import {
  type GivenSquare,
  hasChessNames,
  type Placed,
  parseNamedPiece,
  parsePlaced,
  type Style,
} from '../notation/squares.js';
import { badInput, blame, counted, quote } from '../notation/text.js';
import type { CheckParameters } from './problem-parameters.js';
import { type BoardLayout, readLayout } from './read-layout.js';
import { assemble, choicesOf, readRegions, type StyledProblem, styleUsed } from './read-problem.js';
import { readRules } from './read-rules.js';

export interface CheckReading extends StyledProblem {
  /** Ascending. Two pieces may share a square. */
  readonly placement: readonly Choice[];
}

type Item = NonNullable<CheckParameters['item']>;

const WAYS = ['squares', 'columns', 'item'] as const;

export function readCheck(given: CheckParameters): CheckReading {
  const [way, second] = WAYS.filter((name) => given[name] !== undefined);
  const isDrawn = given.board !== undefined || given.fen !== undefined;
  if (second || (!way && !isDrawn))
    badInput('squares', 'Give the placement once: as squares, columns or item, or drawn in a grid or a fen.');
  const regions = readRegions(given);
  const rules = readRules(given, regions);
  const item = given.item ?? { squares: given.squares, columns: given.columns };
  const kinds = rules.kinds ?? kindsIn(item);
  const pictures = blame('item', () => picturesIn(item, kinds, rules.hasStars, given.sides));
  const isSized = isDrawn || regions || [given.n, given.rows, given.cols].some((side) => side !== undefined);
  const size = !isSized && pictures.length > 0 && { rows: pictures[0].rows, cols: pictures[0].cols };
  const layout = readLayout({ ...given, ...size }, regions, {
    ...rules,
    isCheck: true,
    drawsPlacement: !way,
  });
  const parameter = way ?? (given.fen === undefined ? 'board' : 'fen');
  const placed = way
    ? blame(way, () => readItem(way, item, pictures, layout, { origin: given.origin || undefined }))
    : (layout.drawing as Drawing).pieces;
  const styled = assemble(given, regions, rules, layout, placed);
  if (!way && placed.length === 0) assertNoPiecesMissed(given, styled.problem, layout);
  const placement = choicesOf(parameter, styled.problem, layout, placed, given);
  const squares = formUsed(given, layout);
  return { ...styled, ...(squares && { style: { ...styled.style, squares } }), placement };
}

/** Many programs draw their pieces as `x`, `*` or `#`, which here are blocked squares. */
function assertNoPiecesMissed(given: CheckParameters, { k, regions }: Problem, layout: BoardLayout): void {
  const { blocked, blockedMark } = layout.drawing as Drawing;
  if (given.legend !== undefined || k === 0 || k === 'any') return;
  const listed = new Set(layout.blocked.slice(0, given.blocked?.length ?? 0));
  if (blocked.every((square) => listed.has(square) || regions?.[square] === NO_REGION)) return;
  badInput(
    'legend',
    `The drawing has no piece, and ${quote(blockedMark)} is a blocked square. If it is the piece, set legend=piece:${blockedMark}; if not, legend=blocked:${blockedMark}.`,
  );
}

function formUsed(given: CheckParameters, layout: BoardLayout): Style['squares'] {
  const { squares, fixed, blocked, walls, origin } = given;
  if ([squares, fixed, blocked, walls].some((list) => list?.length)) return styleUsed(given).squares;
  return layout.drawing?.hasNames && hasChessNames(layout) && !origin ? 'name' : undefined;
}

function kindsIn({ kinds }: Item): Piece[] | undefined {
  return kinds && blame('item', () => [...new Set([...new Set(kinds)].map(parseNamedPiece))].sort());
}

/** The fields of an item that show the whole board. */
function picturesIn(
  { fen, ascii, board }: Item,
  kinds: readonly Piece[] | undefined,
  hasStars: boolean,
  sides?: number,
): Drawing[] {
  const context = { legend: defaultLegend(kinds, hasStars, sides), kinds, hasStars, isCheck: true };
  const grids = [ascii, board].flatMap((rows) => (rows === undefined ? [] : parseGrid(rows, context)));
  return fen === undefined ? grids : [parseFen(fen, context), ...grids];
}

/** An item may show its placement in several fields, and then they must agree. */
function readItem(way: string, item: Item, pictures: readonly Drawing[], size: Size, style: Style): Placed[] {
  const { squares, columns, kinds, sides } = item;
  const misfit = pictures.find(({ rows, cols }) => rows !== size.rows || cols !== size.cols);
  if (misfit)
    badInput(
      way,
      `It shows a ${misfit.rows}×${misfit.cols} board, but the problem's is ${size.rows}×${size.cols}.`,
    );
  if (columns && columns.length > size.rows)
    throw new OffBoardError(
      `There are ${counted(columns.length, 'column')}, but the board has ${counted(size.rows, 'row')}.`,
    );
  const byRow = columns?.map((col, row): GivenSquare => [row + (style.origin ?? 0), col]);
  const views = [squares, byRow]
    .flatMap((list) => (list ? [parsePlaced(size, list, style)] : []))
    .concat(pictures.map(({ pieces }) => pieces));
  if (views.length === 0)
    badInput(way, 'It shows no placement. An item has squares, columns, board, fen or ascii.');
  const [placed] = views;
  const assertOneEach = (list: readonly unknown[] | undefined, noun: string, field: string): void => {
    if (list && list.length !== placed.length)
      badInput(
        'item',
        `It has ${counted(placed.length, 'piece')}, but ${counted(list.length, noun)} in ${field}.`,
      );
  };
  assertOneEach(kinds, 'name', 'kinds');
  assertOneEach(sides, 'colour', 'sides');
  const pieces = new Map([...new Set(kinds)].map((name) => [name, parseNamedPiece(name)]));
  // The lists `kinds` and `sides` go with the squares of the first view, and so are one more view.
  if (kinds || sides)
    views.push(
      placed.map(({ square }, i) => ({ square, piece: kinds && pieces.get(kinds[i]), colour: sides?.[i] })),
    );
  return views.reduce(agreed);
}

function agreed(one: readonly Placed[], other: readonly Placed[]): Placed[] {
  const [a, b] = [one, other].map((list) => list.toSorted((x, y) => x.square - y.square));
  const differs = ({ square, piece, colour }: Placed, i: number): boolean =>
    square !== b[i].square ||
    (piece ?? b[i].piece) !== (b[i].piece ?? piece) ||
    (colour ?? b[i].colour) !== (b[i].colour ?? colour);
  if (a.length !== b.length || a.some(differs))
    badInput(
      'item',
      'Its fields show different placements. Send it as it came, with the same origin, or keep one field.',
    );
  return a.map(({ square, piece, colour }, i) => ({
    square,
    piece: piece ?? b[i].piece,
    colour: colour ?? b[i].colour,
  }));
}
