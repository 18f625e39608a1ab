/** Counts the non-attacking pairs between a list of queries and one block, by looking each query up in its table. */

import { addToBins, weight } from './bins';
import { ITEM_BYTES, stride } from './planes';
import { SET_BYTES, SURVIVORS, TABLE_BYTES, tabulate } from './table';

/** Queries between two readings of the counters: few enough that these seldom carry. */
const BATCH_BYTES: usize = 64 * ITEM_BYTES;

const HIGH = SURVIVORS + 16;

/** What the counters carried at each query of a batch. */
const FOURS = memory.data(i32(BATCH_BYTES) * 8, 64);

export function meetBlock(queries: usize, end: usize, block: usize, bytes: usize, live: u64): u64 {
  const isWide = live >> 32 !== 0;
  tabulate(block, bytes, isWide ? 3 : 2, live);
  return isWide || weight !== 0 ? countOneByOne(queries, end, isWide) : countInBatches(queries, end);
}

/** @inline */
function countBits(bits: v128): u64 {
  return popcnt(i64x2.extract_lane(bits, 0)) + popcnt(i64x2.extract_lane(bits, 1));
}

/** @inline */
function entryAt(octet: usize): usize {
  return usize(load<u8>(octet)) * SET_BYTES;
}

/** The survivors of the first four octets, among the first 128 masks. @inline */
function lowSurvivors(a: usize, b: usize, c: usize, d: usize): v128 {
  const ab = v128.and(v128.load(a, SURVIVORS), v128.load(b, SURVIVORS + TABLE_BYTES));
  return v128.and(
    ab,
    v128.and(v128.load(c, SURVIVORS + 2 * TABLE_BYTES), v128.load(d, SURVIVORS + 3 * TABLE_BYTES)),
  );
}

/** The same among the rest. Offsets must be constants to be folded into the loads. @inline */
function highSurvivors(a: usize, b: usize, c: usize, d: usize): v128 {
  const ab = v128.and(v128.load(a, HIGH), v128.load(b, HIGH + TABLE_BYTES));
  return v128.and(ab, v128.and(v128.load(c, HIGH + 2 * TABLE_BYTES), v128.load(d, HIGH + 3 * TABLE_BYTES)));
}

function countOneByOne(query: usize, end: usize, isWide: bool): u64 {
  const step = stride;
  let pairs: u64 = 0;
  for (; query < end; query += ITEM_BYTES) {
    const a = entryAt(query);
    const b = entryAt(query + 1);
    const c = entryAt(query + step);
    const d = entryAt(query + step + 1);
    let low = lowSurvivors(a, b, c, d);
    let high = highSurvivors(a, b, c, d);
    if (isWide) {
      const e = SURVIVORS + 4 * TABLE_BYTES + entryAt(query + 2 * step);
      const f = SURVIVORS + 5 * TABLE_BYTES + entryAt(query + 2 * step + 1);
      low = v128.and(low, v128.and(v128.load(e), v128.load(f)));
      high = v128.and(high, v128.and(v128.load(e, 16), v128.load(f, 16)));
    }
    if (!v128.any_true(v128.or(low, high))) continue;
    const found = countBits(low) + countBits(high);
    if (weight !== 0) addToBins(query, found);
    pairs += found;
  }
  return pairs;
}

/**
 * The hot loop. Survivors are rare, so they are summed in two-bit counters, one in each bit position (`ones` and
 * `twos`), and bits are counted only at the end of a batch. What the counters carry is rarer still.
 */
function countInBatches(query: usize, end: usize): u64 {
  const step = stride;
  let pairs: u64 = 0;
  while (query < end) {
    let ones = i64x2.splat(0);
    let twos = ones;
    let carried = ones;
    const size = min(end - query, BATCH_BYTES);
    let at: usize = 0;
    do {
      const first = query + at;
      const a = entryAt(first);
      const b = usize(load<u8>(first, 1)) * SET_BYTES;
      const c = entryAt(first + step);
      const d = usize(load<u8>(first + step, 1)) * SET_BYTES;
      const low = lowSurvivors(a, b, c, d);
      const high = highSurvivors(a, b, c, d);
      const odd = v128.xor(low, high);
      const carry = v128.or(v128.and(low, high), v128.and(ones, odd));
      const fours = v128.and(twos, carry);
      v128.store(at << 3, fours, FOURS);
      ones = v128.xor(ones, odd);
      twos = v128.xor(twos, carry);
      carried = v128.or(carried, fours);
      at += ITEM_BYTES;
    } while (at < size);
    query += size;
    pairs += countBits(ones) + 2 * countBits(twos);
    if (!v128.any_true(carried)) continue;
    for (at = 0; at < size; at += ITEM_BYTES) pairs += 4 * countBits(v128.load(at << 3, FOURS));
  }
  return pairs;
}
