/**
 * The inner loops of the half-board join, in AssemblyScript. docs/internals/queens.md has the whole method.
 *
 * A solution is a top half on some set of columns and a bottom half on the others, with no diagonal in common.
 * So for each set, list both kinds of halves and count the non-attacking pairs, without ever forming a whole board.
 *
 * The kernel knows no geometry. Its caller describes each square by a 64-bit mask of the diagonals through it,
 * and a set of queens is the OR of their masks: two sets are non-attacking when their masks share no bit.
 *
 *   planes.ts   lays lists of masks out for vectors, and lists.ts has the passes over them
 *   quarter.ts  lists the placements in a quarter of the board
 *   halves.ts   pairs two quarters into halves
 *   join.ts     counts the non-attacking pairs from two lists of halves, by splitting the lists into blocks
 *   census.ts   picks the diagonal to split on
 *   table.ts    tabulates one block, so that block.ts compares a half with all of it in a few look-ups
 *   bins.ts     sums the pairs by where one half has its queens
 *
 * test/support/queens-reference.ts computes the same in plain TypeScript, and is the place to start reading.
 */

export { allocate, release, reset, stackTop } from '../stack';
export { setBins } from './bins';
export { addHalves, beginList } from './halves';
export { join } from './join';
export { layPlanes } from './planes';
export { listQuarter } from './quarter';
