import { expect, test } from 'vitest';
import { TooLargeError } from '../../src/errors.js';
import { check } from '../../src/index.js';
import { replyHere } from '../../src/questions/computations/reply-here.js';
import { count } from '../../src/questions/count.js';
import { reasonForNone } from '../../src/questions/reasons/no-placement.js';
import { withSeveral } from '../../src/questions/reasons/several.js';
import { solve } from '../../src/questions/solve.js';
import { bruteForce } from '../support/brute-force.js';
import { wideProblems } from '../support/wide-problems.js';
import { read } from './support.js';

const ask = (type, input) => replyHere(type, type.read(input), () => {});
const stripes = (side) => Array.from({ length: side }, (_, row) => 'ABCDEFGHIJ'[row].repeat(side));

test.each([
  [{ n: 4, fixed: '1:1,2:2', origin: 1 }, 'The fixed pieces on 1:1 and 2:2 attack each other.'],
  [{ regions: 'AABB/AABB/CCCC/CCCC' }, '4 for 4 rows with 1 each, but 3 for 3 regions with 1 each'],
  [{ n: 4, k: 5 }, 'no more than 4 can fit'],
  [{ board: '....\nxxxx\n....\n....' }, 'Row 1 needs 1 piece, but has no room: no square is open.'],
  [{ regions: 'zyyy/xxxx/wwww/wwww', fixed: '1:1' }, 'Region z needs 1 piece, but has no room'],
  [{ regions: stripes(5), fixed: '0:0,0:3' }, 'Row 0 needs 1 piece, but has 2 fixed.'],
  [
    { regions: stripes(8).with(0, 'AABBBBBB'), stars: 2 },
    'Region A needs 2 pieces, but has no room: they would attack',
  ],
])('%j has no placement: %s', (input, reason) => {
  const expected = { reason: expect.stringContaining(reason) };
  expect(ask(count, input)).toMatchObject({ count: '0', ...expected });
  expect(ask(solve, input)).toMatchObject({ solvable: false, ...expected });
});

test('there is no reason where it takes a search, or where only the remainder is 0', () => {
  expect(ask(count, { n: 4, fixed: 'a1' })).not.toHaveProperty('reason');
  expect(ask(count, { n: 4, mod: 2 })).not.toHaveProperty('reason');
});

test('a problem with a reason has no placement', () => {
  const explained = wideProblems(5, 300).filter((problem) => reasonForNone({ problem }).reason);
  expect(explained.length).toBeGreaterThan(10);
  for (const problem of explained)
    expect(bruteForce(problem).placements, JSON.stringify(problem)).toEqual([]);
});

test('a check lists overfull units first', () => {
  const { units, reasons } = check({ n: 8, stars: 1, squares: '8:1,8:5', origin: 1 });
  expect(units.slice(0, 2)).toEqual([
    { kind: 'row', index: 7, has: 2, needs: 1 },
    { kind: 'row', index: 0, has: 0, needs: 1 },
  ]);
  expect(units).toHaveLength(8 + 6);
  expect(reasons.find(({ code }) => code === 'row-quota').message).toContain(': row 8 has 2, row 1 has 0');
});

test('the refusal of a count says if the puzzle has several solutions', () => {
  const detail = (input) => withSeveral(new TooLargeError('Too long.'), read(input)).document.detail;
  expect(detail({ regions: stripes(10), stars: 2 })).toMatch(/several solutions.* Too long\.$/);
  expect(detail({ regions: 'ABBB/ABBB/CCDD/CCDD' })).toBe('Too long.');
});
