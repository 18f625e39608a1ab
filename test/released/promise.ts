/** What it means for a reply to keep the promise of a recorded one. */

import { expect } from 'vitest';
import { clash } from '../support/brute-force.js';

/** Prose, the clock, and what may be spelt anew as long as it still works. */
const ANY_TEXT = new Set(['method', 'detail', 'title', 'message', 'version', 'next', 'nextCursor']);
const MAY_BECOME_KNOWN = new Set(['total', 'index', 'pieces']);

const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** Every recorded field keeps its value; fields may be added. */
export function expectKept(actual, recorded, place: string, name = ''): void {
  if (typeof recorded === 'string' && ANY_TEXT.has(name)) {
    expect(actual, place).toBeTypeOf('string');
  } else if (name === 'estimatedSeconds') {
    expect(actual, place).toBeGreaterThan(0);
  } else if (recorded === null && MAY_BECOME_KNOWN.has(name)) {
    expect(String(actual), place).toMatch(/^(null|\d+)$/);
  } else if (Array.isArray(recorded)) {
    expect(actual, place).toHaveLength(recorded.length);
    for (const [i, member] of recorded.entries()) expectKept(actual[i], member, `${place}[${i}]`);
  } else if (isRecord(recorded)) {
    expect(isRecord(actual), place).toBe(true);
    const isFree = (key) => (key === 'item' && recorded.solvable) || (key === 'moves' && recorded.possible);
    for (const [key, value] of Object.entries(recorded)) {
      if (!isFree(key)) expectKept(actual[key], value, `${place}.${key}`, key);
      else if (key === 'item') expectSolution(actual.item, recorded, place);
      else expectFlipped(actual.moves, recorded, place);
    }
  } else {
    expect(actual, place).toBe(recorded);
  }
}

export function expectSameKeys(actual, recorded, place: string): void {
  for (const [key, value] of Object.entries(recorded)) {
    expect(actual, place).toHaveProperty([key]);
    if (isRecord(value)) expectSameKeys(actual[key], value, `${place}.${key}`);
  }
}

function expectPeaceful(squares, { piece, rows, cols }, place: string): void {
  const board = { piece, rows, cols };
  const numbers = squares.map(([row, col]) => row * cols + col);
  const faults = squares.filter(
    ([row, col], i) =>
      !(row >= 0 && row < rows && col >= 0 && col < cols) ||
      numbers.slice(0, i).some((other) => other === numbers[i] || clash(board, other, numbers[i])),
  );
  expect(faults, place).toEqual([]);
}

/** Any valid placement will do, shown in the recorded fields. */
function expectSolution(item, recorded, place: string): void {
  const { rows, cols, pieces } = recorded;
  expectSameKeys(item, recorded.item, place);
  expect(item.squares, place).toHaveLength(pieces);
  expectPeaceful(item.squares, recorded, place);
  if (item.columns) expect([...item.columns.entries()], place).toEqual(item.squares);
  if (!item.board) return;
  const board = Array.from({ length: rows }, () => Array(cols).fill(0));
  for (const [row, col] of item.squares) board[row][col] = 1;
  expect(item.board, place).toEqual(board);
}

/** A reply does not repeat its fixed and blocked squares, so they are recorded beside it. */
export function expectMarksKept({ squares }, { fixed, blocked }, place: string): void {
  for (const square of fixed) expect(squares, place).toContainEqual(square);
  for (const square of blocked) expect(squares, place).not.toContainEqual(square);
}

/** Any moves of the recorded length will do, if they turn every stone. */
function expectFlipped(moves, recorded, place: string): void {
  const { n } = recorded;
  expect(moves, place).toHaveLength(recorded.moves.length);
  const stones = Array(n * n).fill(0);
  for (const columns of moves) {
    expectPeaceful([...columns.entries()], { piece: 'queen', rows: n, cols: n }, place);
    expect(columns, place).toHaveLength(n);
    for (const [row, col] of columns.entries()) stones[row * n + col] ^= 1;
  }
  expect(stones, place).not.toContain(0);
}
