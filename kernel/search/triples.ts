/** Counts the last three pieces of one kind without placing them, in sets of several words. */

import { add, at, heatAt, put, rivalsOf, spend, triplesAmong, words } from './state';

/** @inline */
export function sizeOf(set: usize, from: i32, to: i32): i32 {
  let size: u64 = 0;
  for (let word = from; word < to; word++) size += popcnt(at(set, word));
  return i32(size);
}

/** @inline */
export function compatibleIn(set: usize, from: i32, to: i32, choice: i32): u64 {
  const rivals = rivalsOf(choice);
  let size: u64 = 0;
  for (let word = from; word < to; word++) size += popcnt(at(set, word) & ~at(rivals, word));
  return size;
}

/** The conflicts within a set. @inline */
function conflictsWithin(set: usize, from: i32, to: i32): u64 {
  let conflicts: u64 = 0;
  for (let word = from; word < to; word++) {
    for (let rest = at(set, word); rest; ) {
      const rivals = rivalsOf(64 * word + i32(ctz(rest)));
      rest &= rest - 1;
      conflicts += popcnt(rest & at(rivals, word));
      for (let i = word + 1; i < to; i++) conflicts += popcnt(at(set, i) & at(rivals, i));
    }
  }
  return conflicts;
}

/** As in the narrow search. */
export function triples(open: usize, from: i32, to: i32): u64 {
  const size = u64(sizeOf(open, from, to));
  const later = open + usize(8 * words);
  let ends: u64 = 0;
  let forks: u64 = 0;
  let triangles: u64 = 0;
  for (let word = from; word < to; word++) {
    for (let rest = at(open, word); rest; ) {
      const choice = 64 * word + i32(ctz(rest));
      const rivals = rivalsOf(choice);
      rest &= rest - 1;
      const degree = size - 1 - compatibleIn(open, from, to, choice);
      ends += degree;
      forks += degree * (degree - 1);
      spend((i32(degree + 2) * (to - from)) >> 3);
      put(later, word, rest & at(rivals, word));
      for (let i = word + 1; i < to; i++) put(later, i, at(open, i) & at(rivals, i));
      triangles += conflictsWithin(later, word, to);
    }
  }
  return triplesAmong(size, ends >> 1, forks >> 1, triangles);
}

/**
 * The triples that hold a choice are the pairs compatible with it, less the conflicts among those: all conflicts but
 * the ones that touch it or a rival. Sums may pass below 0 on the way, and wrap back.
 */
export function triplesWithHeat(open: usize, from: i32, to: i32): u64 {
  const size = u64(sizeOf(open, from, to));
  const near = open + usize(8 * words);
  let ends: u64 = 0;
  let total: u64 = 0;
  for (let word = from; word < to; word++) {
    for (let rest = at(open, word); rest; rest &= rest - 1) {
      const choice = 64 * word + i32(ctz(rest));
      for (let i = from; i < to; i++) put(near, i, at(open, i) & at(rivalsOf(choice), i));
      put(near, word, at(near, word) ^ (rest & -rest));
      const degree = u64(sizeOf(near, from, to));
      const others = size - 1 - degree;
      const own = ((others * (others - 1)) >> 1) - conflictsWithin(near, from, to);
      spend((i32(degree + 2) * (to - from)) >> 2);
      add(heatAt, choice, own);
      addHeatToAll(near, from, to, degree);
      ends += degree;
      total += own + degree * degree;
    }
  }
  addHeatToAll(open, from, to, -(ends >> 1));
  return (total - size * (ends >> 1)) / 3;
}

/** @inline */
function addHeatToAll(set: usize, from: i32, to: i32, heat: u64): void {
  for (let word = from; word < to; word++) {
    for (let rest = at(set, word); rest; rest &= rest - 1) add(heatAt, 64 * word + i32(ctz(rest)), heat);
  }
}
