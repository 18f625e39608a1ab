/** The size of the board and what stands on it, from lists of squares, a grid and the regions together. */

import { invalidRequest } from '../errors.js';
import type { Size, Square } from '../model/square.js';
import { assertFewMarks, assertSides, type Context, type Drawing } from '../notation/drawing.js';
import { parseFen } from '../notation/fen.js';
import { parseGrid } from '../notation/grid.js';
import { defaultLegend, type Legend, parseLegend } from '../notation/legend.js';
import { type Placed, parsePlaced, parseSquare } from '../notation/squares.js';
import { badInput, blame } from '../notation/text.js';
import type { ProblemParameters } from './problem-parameters.js';

export interface BoardLayout extends Size {
  readonly fixed: readonly Placed[];
  readonly blocked: readonly Square[];
  readonly walls: readonly Square[];
  readonly drawing?: Drawing;
}

interface Options extends Pick<Context, 'kinds' | 'hasStars' | 'isCheck'> {
  /** The pieces that are drawn are a placement, and are not fixed. */
  readonly drawsPlacement?: boolean;
}

export function readLayout(
  given: ProblemParameters,
  regions: Size | undefined,
  options: Options,
): BoardLayout {
  const { fixed = [], blocked = [], walls = [] } = given;
  assertFewMarks(fixed.length + blocked.length + walls.length);
  const drawing = readDrawing(given, options);
  const size = readSize(given, drawing, regions);
  assertSides(size);
  const style = { origin: given.origin || undefined };
  const squaresIn = (name: 'blocked' | 'walls'): Square[] =>
    blame(name, () => (given[name] ?? []).map((square) => parseSquare(size, square, style))).concat(
      drawing?.[name] ?? [],
    );
  const drawn = drawing && !options.drawsPlacement ? drawing.pieces : [];
  // The fields are named one by one, since V8 is slow to add fields to an object that began as a copy.
  const layout = {
    rows: size.rows,
    cols: size.cols,
    fixed: blame('fixed', () => parsePlaced(size, fixed, style)).concat(drawn),
    blocked: squaresIn('blocked'),
    walls: squaresIn('walls'),
    drawing,
  };
  assertFewMarks(layout.fixed.length + layout.blocked.length + layout.walls.length);
  return layout;
}

/** Only the marks that the request names. */
export function readLegend({ legend }: ProblemParameters): Legend {
  return legend === undefined ? new Map() : blame('legend', () => parseLegend(legend));
}

function readDrawing(given: ProblemParameters, { kinds, hasStars, isCheck }: Options): Drawing | undefined {
  const { board, fen, regions, n, rows = n, cols = n } = given;
  const named = readLegend(given);
  if (board === undefined && fen === undefined) {
    if ([...named.values()].some(({ role }) => regions === undefined || role !== 'blocked'))
      badInput(
        'legend',
        'A legend says what the marks of a grid mean, and there is no grid. Regions take only blocked:MARK.',
      );
    return undefined;
  }
  if (board !== undefined && fen !== undefined) badInput('fen', 'Give the grid once: as board, or as fen.');
  const legend = new Map([...defaultLegend(kinds, hasStars, given.sides), ...named]);
  const context = { legend, kinds, hasStars, isCheck, rows, cols };
  return board === undefined
    ? blame('fen', () => parseFen(fen as string, context))
    : blame('board', () => parseGrid(board, context));
}

function readSize({ n, rows, cols }: ProblemParameters, drawing?: Size, regions?: Size): Size {
  if (n !== undefined && (rows !== undefined || cols !== undefined))
    badInput('n', 'Give n, or rows and cols, but not both.');
  const shown = drawing ?? regions;
  if (shown) {
    const found = `${drawing ? 'The grid has' : 'The regions have'} ${shown.rows} rows and ${shown.cols} columns`;
    const stated = [
      ['n', n, shown.rows],
      ['n', n, shown.cols],
      ['rows', rows, shown.rows],
      ['cols', cols, shown.cols],
    ] as const;
    for (const [name, value, actual] of stated) {
      if (value !== undefined && value !== actual) badInput(name, `${found}, but ${name} is ${value}.`);
    }
    if (regions && (regions.rows !== shown.rows || regions.cols !== shown.cols))
      badInput('regions', `${found}, but the regions have ${regions.rows} and ${regions.cols}.`);
    return { rows: shown.rows, cols: shown.cols };
  }
  if (n !== undefined) return { rows: n, cols: n };
  if (rows !== undefined && cols !== undefined) return { rows, cols };
  const noSize = { parameter: 'n', message: 'Give the size of the board: n, or both rows and cols.' };
  if (rows === undefined && cols === undefined) throw invalidRequest(noSize);
  throw invalidRequest({ parameter: rows === undefined ? 'rows' : 'cols', message: 'Missing.' }, noSize);
}
