/**
 * Counts the ways to take so many choices from each of some kinds. A set is a row of words, in which each kind
 * has words of its own. Kinds are filled in order, so the words of earlier ones are left behind.
 * The set for the next piece lies two rows further on, and the row between is for the choices to branch on.
 */

import { countAnyNarrow, countNarrow, handBackHeat, KINDS, NEEDS, narrowTo } from './narrow';
import { add, at, heatAt, put, rivalsOf, spend, stopsAtFirst, words } from './state';
import { compatibleIn, sizeOf, triples, triplesWithHeat } from './triples';

/** Numbering anew pays only with this many pieces left, or choices open. */
const FEWEST_NARROW_PIECES = 4;
const FEWEST_NARROW_CHOICES = 12;

/** For each piece, by how many are left: its kind's first word and end, and how many of the kind are left. */
let piecesAt: usize = 0;

/** @inline */
function field(piece: i32, offset: i32): i32 {
  return load<i32>(piecesAt + usize(12 * piece + 4 * offset));
}

/** The non-attacking pairs of a choice from one piece's kind and one from the other's. */
function partners(open: usize, piece: i32, other: i32): u64 {
  const from = field(other, 0);
  const to = field(other, 1);
  let total: u64 = 0;
  for (let word = field(piece, 0); word < field(piece, 1); word++) {
    spend(8 * (to - from));
    for (let rest = at(open, word); rest; rest &= rest - 1) {
      const choice = 64 * word + i32(ctz(rest));
      const found = compatibleIn(open, from, to, choice);
      if (heatAt) add(heatAt, choice, found);
      total += found;
    }
  }
  return total;
}

/** Takes so many cliques out of a set. They hold one piece each, so a further piece is among what is left. */
export function dropCliques(set: usize, from: i32, to: i32, cliques: i32): void {
  const common = set + usize(8 * words);
  for (let made = 0; made < cliques; made++) {
    for (let word = from; word < to; word++) put(common, word, at(set, word));
    for (let word = from; word < to; word++) {
      for (let rest = at(common, word); rest; ) {
        const rivals = rivalsOf(64 * word + i32(ctz(rest)));
        put(set, word, at(set, word) ^ (rest & -rest));
        rest &= (rest - 1) & at(rivals, word);
        for (let i = word + 1; i < to; i++) put(common, i, at(common, i) & at(rivals, i));
      }
    }
  }
}

/** @inline */
function lowBits(count: i32): u64 {
  return count === 64 ? ~u64(0) : (u64(1) << count) - 1;
}

function countNarrowed(open: usize, piece: i32, size: i32): u64 {
  const from = field(piece, 0);
  for (let each = piece; each > 0; each--) {
    put(
      KINDS,
      each,
      lowBits(sizeOf(open, from, field(each, 1))) ^ lowBits(sizeOf(open, from, field(each, 0))),
    );
    put(NEEDS, each, field(each, 2));
  }
  narrowTo(open, from);
  const total = countNarrow(lowBits(size), piece);
  if (heatAt) handBackHeat(size);
  return total;
}

function countWide(open: usize, piece: i32): u64 {
  const from = field(piece, 0);
  const to = field(piece, 1);
  const need = field(piece, 2);
  for (let each = piece; each > 0; each -= field(each, 2)) {
    if (sizeOf(open, field(each, 0), field(each, 1)) < field(each, 2)) return 0;
  }
  if (piece === 2) {
    if (need === 1 && heatAt) partners(open, 1, 2);
    return partners(open, 2, 1) >> u64(need - 1);
  }
  if (piece === 3 && need === 3 && !stopsAtFirst)
    return heatAt ? triplesWithHeat(open, from, to) : triples(open, from, to);

  const forks = open + usize(8 * words);
  const next = forks + usize(8 * words);
  for (let word = from; word < to; word++) put(forks, word, at(open, word));
  if (need > 2) dropCliques(forks, from, to, need - 1);
  const size = sizeOf(open, from, words);
  spend(size);
  if (size <= 64 && piece >= FEWEST_NARROW_PIECES && sizeOf(forks, from, to) > 2) {
    return countNarrowed(open, piece, size);
  }
  let total: u64 = 0;
  for (let word = from; word < to; word++) {
    for (let rest = at(forks, word); rest; rest &= rest - 1) {
      const choice = 64 * word + i32(ctz(rest));
      const rivals = rivalsOf(choice);
      for (let i = from; i < words; i++) put(next, i, at(open, i) & ~at(rivals, i));
      put(open, word, at(open, word) ^ (rest & -rest));
      const found = countWide(next, piece - 1);
      if (heatAt) add(heatAt, choice, found);
      total += found;
      if (stopsAtFirst && total) return total;
    }
  }
  return total;
}

/** For two pieces or more. Uses up the set. */
export function countKinds(open: usize, pieces: usize, left: i32): f64 {
  piecesAt = pieces;
  return f64(countWide(open, left));
}

function countAnyWide(open: usize, bySize: usize): u64 {
  const size = sizeOf(open, 0, words);
  spend(size * words);
  if (size <= 64 && size >= FEWEST_NARROW_CHOICES) {
    narrowTo(open, 0);
    const total = countAnyNarrow(lowBits(size), bySize);
    if (heatAt) handBackHeat(size);
    return total;
  }
  const next = open + usize(8 * words);
  let total = u64(size);
  add(bySize, 0, total);
  for (let word = 0; word < words; word++) {
    for (let rest = at(open, word); rest; rest &= rest - 1) {
      const choice = 64 * word + i32(ctz(rest));
      const rivals = rivalsOf(choice);
      for (let i = 0; i < words; i++) put(next, i, at(open, i) & ~at(rivals, i));
      put(open, word, rest & (rest - 1));
      const found = countAnyWide(next, bySize + 8);
      if (heatAt) add(heatAt, choice, found + 1);
      total += found;
    }
  }
  return total;
}

/** The placements of one piece or more, which are also added to `bySize`, from one piece on. Uses up the set. */
export function countAny(open: usize, bySize: usize): f64 {
  return f64(countAnyWide(open, bySize));
}
