/** A heat map as an SVG picture: each square in the colour of its share, above the scale. */

import { pluralOf } from '../../model/piece.js';
import type { Problem } from '../../model/problem.js';
import { colOf, rowOf, type Square } from '../../model/square.js';
import { range } from '../../numbers/arithmetic.js';
import { drawPicture } from './board.js';
import { centres, fillSquares, strokesAt } from './dots.js';
import { drawLines, drawMarks } from './ground.js';
import { layoutOf, type PictureOptions } from './layout.js';
import { COLOURS, SHAPE_CELL } from './palette.js';
import { svgOf } from './svg.js';

/** From pale to dark, so that the scale survives grey print and colour blindness. */
// biome-ignore format: a table
const RAMP = [[255, 245, 214], [250, 199, 108], [232, 119, 62], [172, 47, 76], [84, 22, 84]];
const SHADES = 32;
/** In pixels: the smallest square that shows its figure. */
const FIGURE_CELL = 30;
const SCALE = { width: 340, height: 104, left: 26, bar: 288 };
const TEXT = `font-family="sans-serif" fill="${COLOURS.piece}"`;

function colourOf(shade: number): string {
  const along = (shade / (SHADES - 1)) * (RAMP.length - 1);
  const from = Math.min(Math.floor(along), RAMP.length - 2);
  const mixed = RAMP[from].map((level, i) =>
    Math.round(level + (RAMP[from + 1][i] - level) * (along - from)),
  );
  return `rgb(${mixed.join()})`;
}

/** The quotient of two numbers that may be far too large for a double. */
function ratio(part: bigint, whole: bigint): number {
  return Number((part << 64n) / whole) / 2 ** 64;
}

const percent = (share: number): string => String(Number((100 * share).toPrecision(3)));

/** Rounding must not make a square look forced or impossible. */
function figureOf(share: number): string {
  if (share < 0.0005) return '&lt;0.1';
  return share > 0.995 ? '&gt;99' : (100 * share).toFixed(share < 0.0995 ? 1 : 0);
}

function brief(count: bigint): string {
  const digits = String(count);
  return digits.length <= 12
    ? count.toLocaleString('en')
    : `${digits[0]}.${digits.slice(1, 3)}e${digits.length - 1}`;
}

function drawScale(caption: string, top: number | undefined): string {
  const { left, bar } = SCALE;
  const step = bar / SHADES;
  const shades = range(SHADES).map(
    (shade) => `<path fill="${colourOf(shade)}" d="M${left + shade * step} 30h${step}v16h-${step}z"/>`,
  );
  const ticks = [0, 0.25, 0.5, 0.75, 1].map(
    (along) =>
      `<text x="${left + along * bar}" y="62" text-anchor="middle" font-size="11">${percent(along * (top ?? 0))}%</text>`,
  );
  return (
    `<g ${TEXT} font-size="13"><text x="${SCALE.width / 2}" y="21" text-anchor="middle">${caption}</text>` +
    (top === undefined ? '' : `<g shape-rendering="crispEdges">${shades.join('')}</g>${ticks.join('')}`) +
    `<path fill="${COLOURS.piece}" d="M70 76h18v18H70z"/><circle cx="79" cy="85" r="4" fill="#fff"/><text x="94" y="90">Forced</text>` +
    `<path fill="#fff" stroke="${COLOURS.blocked}" d="M170 76h18v18h-18zm6 9h6"/><text x="194" y="90">Impossible</text></g>`
  );
}

export function drawHeat(
  problem: Problem,
  count: bigint,
  counts: readonly bigint[],
  options: PictureOptions = {},
): string {
  const { rows, cols, army, piece } = problem;
  const squaresWhere = (test: (tally: bigint) => boolean): Square[] =>
    count === 0n ? [] : range(counts.length).filter((square) => test(counts[square]));
  const forced = squaresWhere((tally) => tally === count);
  const impossible = squaresWhere((tally) => tally === 0n);
  const doubtful = squaresWhere((tally) => tally > 0n && tally < count);
  // The scale leaves out the forced squares, since one of them would make all the others pale.
  let hottest = 0n;
  for (const square of doubtful) if (counts[square] > hottest) hottest = counts[square];
  const byShade = range(SHADES).map((): Square[] => []);
  for (const square of doubtful)
    byShade[Math.round((SHADES - 1) * ratio(counts[square], hottest))].push(square);

  const drawFigures = (): string =>
    byShade
      .flatMap((squares, shade) =>
        squares.map(
          (at) =>
            `<text x="${100 * colOf(problem, at) + 50}" y="${100 * rowOf(problem, at) + 61}"${shade > 0.58 * SHADES ? ' fill="#fff"' : ''}>${figureOf(ratio(counts[at], count))}</text>`,
        ),
      )
      .join('');
  const title = `Heat map of ${army ? 'an army' : pluralOf(piece)} on a board of ${rows} by ${cols}: ${forced.length} forced, ${impossible.length} impossible`;
  const board = drawPicture(problem, title, options, (cell) =>
    [
      `<rect width="${cols}" height="${rows}" fill="#fff"/><g shape-rendering="crispEdges">`,
      ...byShade.map((squares, shade) => fillSquares(problem, squares, colourOf(shade), 'heat')),
      '</g>',
      cell < SHAPE_CELL
        ? ''
        : `<path stroke="${COLOURS.blocked}" stroke-width=".05" d="${strokesAt(problem, impossible, 'm.38.5h.24')}"/>`,
      drawMarks(problem, cell),
      fillSquares(problem, forced, COLOURS.piece, 'forced'),
      cell < SHAPE_CELL
        ? ''
        : `<path stroke="#fff" stroke-width=".4" stroke-linecap="round" d="${centres(problem, forced)}"/>`,
      drawLines(problem, cell),
      cell < FIGURE_CELL
        ? ''
        : `<g ${TEXT} font-size="32" text-anchor="middle" transform="scale(.01)">${drawFigures()}</g>`,
    ].join(''),
  );

  const layout = layoutOf(problem, options);
  const [width, height] = [Math.max(layout.width, SCALE.width), layout.height + SCALE.height];
  const caption =
    count === 0n ? 'There is no placement' : `Share of ${brief(count)} placement${count === 1n ? '' : 's'}`;
  const centred = (part: string, partWidth: number, y: number): string =>
    `<g transform="translate(${Math.floor((width - partWidth) / 2)} ${y})">${part}</g>`;
  return svgOf({ width, height }, title, [
    `<rect width="${width}" height="${height}" rx="10" fill="#fff"/>`,
    centred(board, layout.width, 0),
    centred(drawScale(caption, hottest > 0n ? ratio(hottest, count) : undefined), SCALE.width, layout.height),
  ]);
}
