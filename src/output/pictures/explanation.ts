/** The steps of an explanation as one picture: for each a board, with its sentence below. */

import type { Problem } from '../../model/problem.js';
import type { Square } from '../../model/square.js';
import { range } from '../../numbers/arithmetic.js';
import { defineShapes, placeShapes } from './board.js';
import { fillSquares, strokesAt } from './dots.js';
import { drawGround, drawLines, drawMarks, gridLines } from './ground.js';
import { FONT, svgOf } from './svg.js';
import { drawText, wrapped } from './text.js';

export interface Panel {
  readonly heading: string;
  readonly text: string;
  /** The pieces, and the squares that are known to be empty, before the step. */
  readonly pieces: readonly Square[];
  readonly empty: readonly Square[];
  /** The squares of its units. All others are paler. */
  readonly lit: readonly Square[];
  readonly place: readonly Square[];
  readonly cross: readonly Square[];
  /** In a trial: the supposed piece, and those that it forces, in their order. */
  readonly supposed: readonly Square[];
}

const ACROSS = 3;
const [BOARD, GUTTER, GAP] = [300, 20, 24];
const [LETTERS, LINE, LINE_LENGTH] = [13, 17, 48];
const DETAIL = 40;
const [NEW_PIECE, NEW_CROSS] = ['#2b8a3e', '#c92a2a'];

/** What all panels share: the board with the labels of its regions, in units of one square. */
function drawPuzzle(problem: Problem, labels: readonly string[]): string {
  const { rows, cols, regions = [] } = problem;
  const names = labels.map((label, region) => {
    const first = regions.indexOf(region);
    return drawText(label, (first % cols) + 0.09, Math.floor(first / cols) + 0.36, 0.3);
  });
  return [
    drawGround(problem, DETAIL),
    drawMarks(problem, DETAIL),
    `<path stroke="#999" stroke-width=".02" d="${gridLines(problem)}"/>`,
    `<rect width="${cols}" height="${rows}" fill="none" stroke="#000" stroke-width=".06"/>`,
    drawLines(problem, DETAIL),
    ...names,
    ...range(rows).map((row) => drawText(String(row + 1), -0.15, row + 0.65, 0.4, ' text-anchor="end"')),
    ...range(cols).map((col) => drawText(String(col + 1), col + 0.5, -0.15, 0.4, ' text-anchor="middle"')),
  ].join('');
}

function drawMarksOf(problem: Problem, { pieces, empty, lit, place, cross, supposed }: Panel): string {
  const { rows, cols } = problem;
  const strokes = (squares: readonly Square[], path: string, paint: string): string =>
    squares.length > 0
      ? `<path fill="none" stroke-linecap="round" ${paint} d="${strokesAt(problem, squares, path)}"/>`
      : '';
  const isLit = new Set([...lit, ...place, ...cross]);
  const pale = range(rows * cols).filter((square) => !isLit.has(square));
  const order = supposed.map((square, i) =>
    drawText(
      i === 0 ? '?' : String(i),
      (square % cols) + 0.95,
      Math.floor(square / cols) + 0.95,
      0.38,
      ' text-anchor="end" font-weight="bold"',
    ),
  );
  return [
    `<g opacity=".6">${fillSquares(problem, pale, '#fff', 'pale')}</g>`,
    strokes(empty, 'm.5.5h.001', 'stroke="#555" stroke-width=".16"'),
    placeShapes(problem, [...pieces, ...place]),
    `<g opacity=".35">${placeShapes(problem, supposed)}</g>`,
    ...order,
    strokes(place, 'm.08.08h.84v.84h-.84z', `stroke="${NEW_PIECE}" stroke-width=".1"`),
    strokes(cross, 'm.27.27.46.46m0-.46-.46.46', `stroke="${NEW_CROSS}" stroke-width=".12"`),
  ].join('');
}

export function drawExplanation(
  problem: Problem,
  labels: readonly string[],
  title: string,
  panels: readonly Panel[],
): string {
  const { rows, cols } = problem;
  const cell = Number((BOARD / Math.max(rows, cols)).toFixed(3));
  const gutter = Math.max(GUTTER, Math.ceil(0.7 * cell));
  const pitch = gutter + BOARD + GAP;
  const width = GAP + ACROSS * pitch;
  const parts: string[] = [];
  let top = 2 * GAP + LINE;
  for (let first = 0; first < panels.length; first += ACROSS) {
    const texts = panels.slice(first, first + ACROSS).map(({ text }) => wrapped(text, LINE_LENGTH));
    const below = top + LINE + gutter + rows * cell + LINE + 4;
    for (const [i, lines] of texts.entries()) {
      const panel = panels[first + i];
      const left = GAP + i * pitch;
      parts.push(
        `<g class="step">${drawText(panel.heading, left, top + LETTERS, LETTERS + 1, ' font-weight="bold"')}`,
        `<g transform="translate(${left + gutter} ${top + LINE + gutter}) scale(${cell})"><use href="#puzzle"/>${drawMarksOf(problem, panel)}</g>`,
        ...lines.map((line, row) => drawText(line, left, below + row * LINE, LETTERS)),
        '</g>',
      );
    }
    top = Math.ceil(below + LINE * Math.max(...texts.map(({ length }) => length)) + GAP / 2);
  }
  return svgOf({ width, height: top, attributes: FONT }, title, [
    defineShapes(problem),
    `<defs><g id="puzzle">${drawPuzzle(problem, labels)}</g></defs>`,
    `<rect width="${width}" height="${top}" fill="#fff"/>`,
    drawText(title, GAP, GAP + LINE, 20, ' font-weight="bold"'),
    ...parts,
  ]);
}
