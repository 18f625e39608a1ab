/**
 * A placement as a self-contained SVG picture, with no font, script or style sheet.
 *
 * The board is drawn in units of one square. The chequer is one path, as is each kind of mark, so
 * the text grows with the pieces and not with the area. Detail is dropped as squares shrink: pieces become
 * dots, and then the chequer becomes one colour.
 */

import { lettersOf } from '../../model/piece.js';
import {
  kindCount,
  kindOfChoice,
  kindsOf,
  type Placement,
  squareOfChoice,
  squaresOf,
} from '../../model/placement.js';
import { type Problem, regionCount, starsOf } from '../../model/problem.js';
import { colOf, rowOf, type Size, type Square } from '../../model/square.js';
import { nounFor } from '../../notation/army.js';
import { counted } from '../../notation/text.js';
import { centres, dotSize } from './dots.js';
import { drawLabel } from './glyphs.js';
import { drawGround, drawLines, drawMarks } from './ground.js';
import { type Layout, labelsOf, layoutOf, type PictureOptions } from './layout.js';
import { COLOURS, SHAPE_CELL, SIDE_COLOURS } from './palette.js';
import { hasShape, PIECE_BOX, piecePath, STAR_PATH } from './piece-paths.js';
import { svgOf } from './svg.js';

const RIM = 2;
/** Dots are too small for shapes, so the kinds of an army differ in colour. */
const DOT_COLOURS = [
  COLOURS.piece,
  '#c92a2a',
  '#1864ab',
  '#2b8a3e',
  '#862e9c',
  '#d9730d',
  '#0b8599',
  '#8a6d3b',
];

export function drawBoard(problem: Problem, placement: Placement, options: PictureOptions = {}): string {
  return drawPicture(problem, describeBoard(problem, placement), options, (cell) =>
    [
      drawGround(problem, cell, options.tinted),
      drawMarks(problem, cell),
      drawLines(problem, cell),
      drawPieces(problem, placement, cell),
    ].join(''),
  );
}

/** A whole picture around what `draw` gives in units of one square. `cell` is the side of a square in pixels. */
export function drawPicture(
  size: Size,
  title: string,
  options: PictureOptions,
  draw: (cell: number) => string,
): string {
  const layout = layoutOf(size, options);
  const { cell, margin } = layout;
  return svgOf(layout, title, [
    margin > 0 ? drawFrame(size, layout, options) : '',
    `<g transform="translate(${margin} ${margin}) scale(${cell})">${draw(cell)}</g>`,
  ]);
}

/** The squares that each kind of piece stands on. */
function squaresByKind(problem: Problem, placement: Placement): (readonly Square[])[] {
  if (kindCount(problem) === 1) return [placement];
  return kindsOf(problem).map((_, kind) =>
    squaresOf(
      problem,
      placement.filter((choice) => kindOfChoice(problem, choice) === kind),
    ),
  );
}

export function describeBoard(problem: Problem, placement: Placement): string {
  const { army, sides, rows, cols, fixed, blocked, walls, wrap, regions } = problem;
  const kinds = kindsOf(problem);
  const letters = lettersOf(kinds);
  const members = squaresByKind(problem, placement).map(({ length }, kind) => {
    const some = starsOf(problem) ? counted(length, 'star') : `${length} ${nounFor(kinds[kind], length)}`;
    return some + (army ? ` (${letters[kind]})` : sides ? ` (${SIDE_COLOURS[kind].name})` : '');
  });
  const parts = [
    `${members.join(', ')} on a ${wrap ?? 'board'} of ${rows} by ${cols}`,
    fixed.length > 0 && `${fixed.length} fixed`,
    blocked.length > 0 && counted(blocked.length, 'blocked square'),
    walls && counted(walls.length, 'wall'),
    regions && counted(regionCount(problem), 'region'),
  ];
  return parts.filter(Boolean).join(', ');
}

function drawFrame(size: Size, layout: Layout, options: PictureOptions): string {
  const { cell, margin, width, height } = layout;
  const labels = labelsOf(size, layout, options).map(({ text, x, y }) => drawLabel(text, x, y));
  // Without it, dots on the edge of the board would merge with the frame.
  const inset = margin - RIM;
  const rim = `<rect x="${inset}" y="${inset}" width="${width - 2 * inset}" height="${height - 2 * inset}" fill="${COLOURS.light}"/>`;
  return (
    `<rect width="${width}" height="${height}" rx="10" fill="${COLOURS.frame}"/>` +
    (cell < SHAPE_CELL ? rim : '') +
    `<g fill="none" stroke="${COLOURS.label}" stroke-width="1.3" stroke-linecap="round" stroke-linejoin="round">${labels.join('')}</g>`
  );
}

/** Shapes or, on small squares, dots. The kings of a Star Battle are stars. */
export function drawPieces(problem: Problem, placement: Placement, cell: number): string {
  return cell >= SHAPE_CELL
    ? defineShapes(problem) + placeShapes(problem, placement)
    : drawDots(problem, placement, cell);
}

function shapesOf(problem: Problem): { id: string; path: string }[] {
  const kinds = problem.sides ? [problem.piece] : kindsOf(problem);
  return lettersOf(kinds).map((letter, kind) => {
    if (starsOf(problem)) return { id: 'star', path: STAR_PATH };
    // One page may show several pictures, so an id always stands for the same shape.
    return {
      id: hasShape(kinds[kind]) ? kinds[kind] : `piece-${letter}`,
      path: piecePath(kinds[kind], letter),
    };
  });
}

/** Once in a picture, however many boards it has. */
export function defineShapes(problem: Problem): string {
  const paths = shapesOf(problem).map(
    ({ id, path }) => `<path id="${id}" transform="scale(${1 / PIECE_BOX})" d="${path}"/>`,
  );
  return `<defs>${paths.join('')}</defs>`;
}

export function placeShapes(problem: Problem, placement: Placement): string {
  const shapes = shapesOf(problem);
  const uses = placement.map((choice) => {
    const at = squareOfChoice(problem, choice);
    const kind = kindOfChoice(problem, choice);
    const [{ id }, fill] = problem.sides
      ? [shapes[0], ` fill="${SIDE_COLOURS[kind].fill}"`]
      : [shapes[kind], ''];
    return `<use href="#${id}" x="${colOf(problem, at)}" y="${rowOf(problem, at)}"${fill}/>`;
  });
  // White would not show on a light square without an outline.
  const outline = problem.sides
    ? ` stroke="${COLOURS.piece}" stroke-width="2.5" stroke-linejoin="round"`
    : '';
  return `<g class="pieces" fill="${COLOURS.piece}"${outline}>${uses.join('')}</g>`;
}

function drawDots(problem: Problem, placement: Placement, cell: number): string {
  const diameter = dotSize(problem, placement.length, cell);
  const paths = squaresByKind(problem, placement).map((squares, kind) => {
    const dots = (colour: string, width: number): string =>
      `<path class="pieces" stroke="${colour}" stroke-width="${width}" stroke-linecap="round" d="${centres(problem, squares)}"/>`;
    if (!problem.sides) return dots(DOT_COLOURS[kind], diameter);
    return dots(COLOURS.piece, diameter) + dots(SIDE_COLOURS[kind].fill, Number((0.7 * diameter).toFixed(2)));
  });
  return paths.join('');
}
