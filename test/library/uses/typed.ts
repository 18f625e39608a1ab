// Compiled as a user's program, as a module and as CommonJS, and then run in Node and in a browser.

import { check, count, flip, type Item, NchessError, type Puzzle, placements, sample, solve } from 'nchess';

const total: bigint = count({ n: 14 });
const kings = placements({ n: 20, piece: 'king' });
const item: Item | undefined = kings.at(10n ** 15n);
const [[row]] = solve({ n: 1000 })?.squares ?? [];

let code = '';
try {
  // @ts-expect-error: the types know the values of k.
  count({ n: 8, k: 'several' });
} catch (error) {
  if (error instanceof NchessError) code = error.code;
}

export const solutionsOf = ({ problem }: Puzzle): bigint => count(problem);
// @ts-expect-error: the types know which route has which fields.
export const misspelt = (): bigint => count({ n: 8, precision: 0.1 });

const drawn = sample({ n: 12, seed: 1 })[0];
console.log(
  [
    total,
    item && kings.indexOf(item),
    row,
    check({ n: 12, item: drawn }).valid,
    flip({ n: 8 }).minimum,
    code,
  ].join(),
);
