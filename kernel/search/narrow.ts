/**
 * The search once at most 64 choices are open. They are numbered anew, so that a set is one word in a register.
 * Pieces are numbered by how many are left: piece 1 is the last.
 */

import { add, at, bitOf, heatAt, put, rivalsOf, spend, stopsAtFirst, triplesAmong, words } from './state';

const CHOICES = memory.data(8 * 64, 16);
const RIVALS = memory.data(8 * 64, 16);
const HEAT = memory.data(8 * 64, 16);
/** For each piece: the choices of its kind, and how many of the kind are left, itself included. */
export const KINDS = memory.data(8 * 65, 16);
export const NEEDS = memory.data(8 * 65, 16);

/** Numbers the choices of a set from `firstWord` on. */
export function narrowTo(set: usize, firstWord: i32): void {
  let size = 0;
  for (let word = firstWord; word < words; word++) {
    for (let rest = at(set, word); rest; rest &= rest - 1) put(CHOICES, size++, 64 * word + ctz(rest));
  }
  for (let i = 0; i < size; i++) {
    const rivals = rivalsOf(i32(at(CHOICES, i)));
    let row: u64 = 1;
    const own: u64 = u64(1) << i;
    for (let j = i - 1; j >= 0; j--) {
      const clash = u64(bitOf(rivals, i32(at(CHOICES, j))));
      row = 2 * row + clash;
      put(RIVALS, j, at(RIVALS, j) | (own & -clash));
    }
    put(RIVALS, i, row);
    put(HEAT, i, 0);
  }
  spend((size * size) >> 3);
}

export function handBackHeat(size: i32): void {
  for (let i = 0; i < size; i++) add(heatAt, i32(at(CHOICES, i)), at(HEAT, i));
}

/** @inline */
function rivalsOfLowest(set: u64): u64 {
  return at(RIVALS, i32(ctz(set)));
}

/** @inline */
function pairs(open: u64): u64 {
  let last = open & at(KINDS, 1);
  let total: u64 = 0;
  for (let rest = open & at(KINDS, 2); rest; ) {
    const rivals = rivalsOfLowest(rest);
    last &= ~(rest & -rest);
    rest &= rest - 1;
    total += popcnt(last & ~rivals);
  }
  return total;
}

/** Three of one kind. This goes over the conflicts, which are fewer than the non-attacking pairs. @inline */
function triples(open: u64): u64 {
  let ends: u64 = 0;
  let forks: u64 = 0;
  let triangles: u64 = 0;
  for (let rest = open; rest; ) {
    const rivals = rivalsOfLowest(rest);
    rest &= rest - 1;
    const degree = popcnt(rivals & open) - 1;
    ends += degree;
    forks += degree * (degree - 1);
    for (let later = rivals & rest; later & (later - 1); ) {
      const others = rivalsOfLowest(later);
      later &= later - 1;
      triangles += popcnt(later & others);
    }
  }
  return triplesAmong(popcnt(open), ends >> 1, forks >> 1, triangles);
}

/** What is left of a set without so many cliques. @inline */
function beyondCliques(set: u64, cliques: u64): u64 {
  let rest = set;
  for (let made: u64 = 0; made < cliques && rest; made++) {
    for (let common = rest; common; ) {
      const rivals = rivalsOfLowest(common);
      rest ^= common & -common;
      common &= (common - 1) & rivals;
    }
  }
  return rest;
}

export function countNarrow(set: u64, piece: i32): u64 {
  let open = set;
  const need = at(NEEDS, piece);
  let forks = open & at(KINDS, piece);
  if (piece === 3 && !heatAt) {
    if (need === 3) return popcnt(forks) < 3 ? 0 : triples(forks);
    let total: u64 = 0;
    for (; forks; forks &= forks - 1) {
      total += pairs(open & ~rivalsOfLowest(forks));
      open ^= forks & -forks;
    }
    return total;
  }
  if (piece === 2) return warmPairs(open);
  // A large kind, as with sides, runs short of choices long before it has none.
  for (let each = piece - i32(need); each > 0; each -= i32(at(NEEDS, each)))
    if (popcnt(open & at(KINDS, each)) < at(NEEDS, each)) return 0;
  if (need > 2) forks = beyondCliques(forks, need - 1);
  spend(4 * i32(popcnt(forks)));
  let total: u64 = 0;
  for (; forks; forks &= forks - 1) {
    const next = open & ~rivalsOfLowest(forks);
    open ^= forks & -forks;
    if (!(next & at(KINDS, 1))) continue;
    const found = countNarrow(next, piece - 1);
    add(HEAT, i32(ctz(forks)), found);
    total += found;
    if (stopsAtFirst && total) break;
  }
  return total;
}

/** The last two pieces of a heat map: each open choice is held by as many placements as it has partners. */
function warmPairs(open: u64): u64 {
  const first = open & at(KINDS, 2);
  const second = open & at(KINDS, 1);
  let ends: u64 = 0;
  for (let rest = first | second; rest; rest &= rest - 1) {
    const partners = popcnt((rest & -rest & first ? second : first) & ~rivalsOfLowest(rest));
    add(HEAT, i32(ctz(rest)), partners);
    ends += partners;
  }
  return ends >> 1;
}

/** The placements of one piece or more. `bySize` counts those of one piece, and the next entries those of more. */
export function countAnyNarrow(open: u64, bySize: usize): u64 {
  let total = popcnt(open);
  add(bySize, 0, total);
  spend(i32(total));
  for (let rest = open; rest; ) {
    const choice = i32(ctz(rest));
    rest &= rest - 1;
    const next = rest & ~at(RIVALS, choice);
    let found = popcnt(next);
    if (found > 2 || (heatAt && found)) found = countAnyNarrow(next, bySize + 8);
    else {
      const pair = u64((next & ~at(RIVALS, i32(ctz(next)) & 63)) !== 0);
      add(bySize, 1, found);
      add(bySize, 2, pair);
      found += pair;
    }
    add(HEAT, choice, found + 1);
    total += found;
  }
  return total;
}
