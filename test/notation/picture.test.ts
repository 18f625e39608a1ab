import { describe, expect, test } from 'vitest';
import { CLASSIC_PIECES } from '../../src/model/piece.js';
import { makeProblem } from '../../src/model/problem.js';
import { drawBoard } from '../../src/output/pictures/board.js';
import { drawLabel, labelWidth } from '../../src/output/pictures/glyphs.js';
import { labelsOf, layoutOf } from '../../src/output/pictures/layout.js';
import { COLOURS } from '../../src/output/pictures/palette.js';
import { piecePath } from '../../src/output/pictures/piece-paths.js';

const square = (n, rest = {}) => makeProblem({ rows: n, cols: n, ...rest });

/** The squares at whose centres a path of this class stops. */
function marked(svg, name, cols) {
  const steps = new RegExp(`class="${name}"[^>]* d="([^"]*)"`).exec(svg)[1];
  // A move that no line follows would be drawn as a square by some renderers.
  expect(steps.split(/m/i).length).toBe(steps.split('h').length);
  let at = 0;
  return [...steps.matchAll(/m(-?\d+)(?:\.5)? (-?\d+)(?:\.5)?h(?:0|-?\.002)/gi)].map(([, right, down]) => {
    at += Number(down) * cols + Number(right);
    return at;
  });
}

describe('drawBoard', () => {
  test.each(['QN0', 'fN'])('calls the Betza notation %s a piece in the title', (piece) => {
    expect(drawBoard(square(3, { piece }), [0, 1])).toContain(`<title>2 ${piece} pieces on a board`);
  });

  test('puts each piece and mark on its square, and says so in the title', () => {
    const svg = drawBoard(makeProblem({ rows: 3, cols: 5, fixed: [7], blocked: [4, 10] }), [0, 7]);
    expect(svg).toMatch(/^<svg xmlns=.*<\/svg>$/);
    expect(svg).toContain('<title>2 queens on a board of 3 by 5, 1 fixed, 2 blocked squares</title>');
    expect(svg.match(/<use [^>]*>/g)).toEqual([
      '<use href="#queen" x="0" y="0"/>',
      '<use href="#queen" x="2" y="1"/>',
    ]);
    expect(marked(svg, 'fixed', 5)).toEqual([7]);
    expect(marked(svg, 'blocked', 5)).toEqual([4, 10]);
  });

  test.each(CLASSIC_PIECES)('draws the %s by a path of its own, with no font, style or script', (piece) => {
    const svg = drawBoard(square(1, { piece }), [0]);
    expect(CLASSIC_PIECES.filter((other) => svg.includes(piecePath(other)))).toEqual([piece]);
    expect(svg).not.toMatch(/<text|font|style|script/);
  });

  test('sets dots off from the frame and from the chequer', () => {
    const svg = drawBoard(square(100), [0]);
    const { margin } = layoutOf(square(100));
    const rim = new RegExp(`<rect x="(\\d+)"[^>]* fill="${COLOURS.light}"`).exec(svg);
    expect(Number(rim[1])).toBeLessThan(margin);
    expect(svg).not.toContain(COLOURS.dark);
  });

  test('keeps half a million pieces in their places, within a few bytes each', () => {
    const knights = Array.from({ length: 1e6 }, (_, at) => at).filter(
      (at) => (at + Math.floor(at / 1000)) % 2 === 0,
    );
    const svg = drawBoard(square(1000, { piece: 'knight' }), knights);
    expect(marked(svg, 'pieces', 1000).join()).toBe(knights.join());
    expect(svg.length).toBeLessThan(7 * knights.length);
  });

  test.each([
    [1, 1],
    [8, 8],
    [26, 26],
    [27, 27],
    [103, 103],
    [1000, 1000],
    [1, 1000],
    [1000, 2],
    [1_000_000, 1_000_000],
    [1, 1_000_000],
  ])('fits %i×%i on a screen, with coordinates that do not collide', (rows, cols) => {
    const problem = makeProblem({ rows, cols });
    const svg = drawBoard(problem, [rows * cols - 1]);
    expect(svg).not.toMatch(/NaN|undefined|Infinity/);
    expect(svg.length).toBeLessThan(40_000);
    const layout = layoutOf(problem);
    expect(Math.max(layout.width, layout.height)).toBeGreaterThan(100);
    expect(Math.max(layout.width, layout.height)).toBeLessThan(1200);
    const labels = labelsOf(problem, layout);
    expect(labels.length).toBeGreaterThan(1);
    const collide = (a, b) =>
      Math.abs(a.y - b.y) < 10 &&
      Math.abs(a.x - b.x) < (labelWidth(a.text.length) + labelWidth(b.text.length)) / 2;
    expect(labels.filter((a) => labels.some((b) => a !== b && collide(a, b)))).toEqual([]);
  });
});

describe('coordinates', () => {
  const texts = (rows, cols) => labelsOf({ rows, cols }, layoutOf({ rows, cols })).map(({ text }) => text);

  test('are chess names on up to 26 columns, and rows and columns from 0 beyond', () => {
    expect(texts(3, 4)).toEqual(['3', '2', '1', 'a', 'b', 'c', 'd']);
    expect(texts(2, 27).slice(0, 5)).toEqual(['0', '1', '0', '1', '2']);
    expect(texts(1003, 1).slice(0, 2)).toEqual(['1000', '950']);
  });

  test('have a different glyph for every digit and letter', () => {
    const glyphs = [...'0123456789abcdefghijklmnopqrstuvwxyz'].map((character) => drawLabel(character, 0, 0));
    expect(new Set(glyphs).size).toBe(36);
    expect(glyphs.join()).not.toContain('undefined');
  });
});
