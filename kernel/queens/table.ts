/**
 * Tabulates a block of 256 masks.
 *
 * A mask is read one octet, or byte, at a time. For each value of each octet, the table holds the survivors: one bit for each
 * mask of the block that has none of those diagonals. The masks compatible with a query are then the AND of one entry
 * for each octet.
 */

import { ITEM_BYTES, stride } from './planes';

export const BLOCK_BYTES: usize = 256 * ITEM_BYTES;
export const SET_BYTES = 32;
export const TABLE_BYTES = 256 * SET_BYTES;
const MOST_OCTETS = 6;

/** For each line, the set of the block's masks that use it. Mask 8v + l of each 128 is bit v of lane l. */
const USERS = memory.data(MOST_OCTETS * 8 * SET_BYTES, 64);
export const SURVIVORS = memory.data(MOST_OCTETS * TABLE_BYTES, 64);
/** For each set of vectors' worth of masks, from 0 to 16, a lane with that many bits. */
const MEMBERS = memory.data(SET_BYTES, 16);

export function tabulate(block: usize, bytes: usize, planes: usize, live: u64): void {
  if (bytes === BLOCK_BYTES) {
    v128.store(MEMBERS, i8x16.splat(-1));
    v128.store(MEMBERS, i8x16.splat(-1), 16);
  } else markMembers(i32(bytes / ITEM_BYTES));
  for (let plane: usize = 0; plane < planes; plane++, block += stride, live >>= 16) {
    const users = USERS + plane * 16 * SET_BYTES;
    transpose(block, users);
    transpose(block + BLOCK_BYTES / 2, users + 16);
    const table = SURVIVORS + plane * 2 * TABLE_BYTES;
    fillOctet(table, users, u32(live) & 255);
    fillOctet(table + TABLE_BYTES, users + 8 * SET_BYTES, (u32(live) >> 8) & 255);
  }
}

function markMembers(size: i32): void {
  for (let lane = 0; lane < 16; lane++) {
    const members = (size - (lane >> 3) * 128 - (lane & 7) + 7) >> 3;
    store<u16>(MEMBERS + 2 * lane, (i32(1) << min(max(members, 0), 16)) - 1);
  }
}

/** Transposes the 16×16 bits that 16 vectors have in each lane, by exchanging ever smaller squares of them. */
function transpose(from: usize, to: usize): void {
  const bytes = i16x8.splat(0x00ff);
  const nibbles = i8x16.splat(0x0f);
  exchange(from, 64, to, 4 * SET_BYTES, 4, bytes, nibbles);
  exchange(from + 16, 64, to + SET_BYTES, 4 * SET_BYTES, 4, bytes, nibbles);
  exchange(from + 32, 64, to + 2 * SET_BYTES, 4 * SET_BYTES, 4, bytes, nibbles);
  exchange(from + 48, 64, to + 3 * SET_BYTES, 4 * SET_BYTES, 4, bytes, nibbles);
  const pairs = i8x16.splat(0x33);
  const bits = i8x16.splat(0x55);
  for (let at = to; at < to + 16 * SET_BYTES; at += 4 * SET_BYTES) {
    exchange(at, SET_BYTES, at, SET_BYTES, 1, pairs, bits);
  }
}

/** Two rounds of the transposition on four vectors: by twice `shift` bits under `wide`, then by `shift`. @inline */
function exchange(
  from: usize,
  gap: usize,
  to: usize,
  toGap: usize,
  shift: i32,
  wide: v128,
  narrow: v128,
): void {
  let a = v128.load(from);
  let b = v128.load(from + gap);
  let c = v128.load(from + 2 * gap);
  let d = v128.load(from + 3 * gap);
  const ac = difference(a, c, 2 * shift, wide);
  const bd = difference(b, d, 2 * shift, wide);
  a = v128.xor(a, i16x8.shl(ac, 2 * shift));
  b = v128.xor(b, i16x8.shl(bd, 2 * shift));
  c = v128.xor(c, ac);
  d = v128.xor(d, bd);
  const ab = difference(a, b, shift, narrow);
  const cd = difference(c, d, shift, narrow);
  v128.store(to, v128.xor(a, i16x8.shl(ab, shift)));
  v128.store(to + toGap, v128.xor(b, ab));
  v128.store(to + 2 * toGap, v128.xor(c, i16x8.shl(cd, shift)));
  v128.store(to + 3 * toGap, v128.xor(d, cd));
}

/** @inline */
function difference(first: v128, second: v128, shift: i32, under: v128): v128 {
  return v128.and(v128.xor(i16x8.shr_u(first, shift), second), under);
}

/** Fills in the entries that a query can ask for, in runs of eight. Each run starts from an earlier one. */
function fillOctet(table: usize, users: usize, live: u32): void {
  const a = v128.not(v128.load(users));
  const b = v128.not(v128.load(users, SET_BYTES));
  const c = v128.not(v128.load(users, 2 * SET_BYTES));
  const highA = v128.not(v128.load(users, 16));
  const highB = v128.not(v128.load(users, SET_BYTES + 16));
  const highC = v128.not(v128.load(users, 2 * SET_BYTES + 16));
  fillRun(table, v128.load(MEMBERS), a, b, c);
  fillRun(table + 16, v128.load(MEMBERS, 16), highA, highB, highC);
  const upper = live & ~7;
  for (let run = upper & -upper; run !== 0; run = (run - upper) & upper) {
    const earlier = table + (run & (run - 1)) * SET_BYTES;
    const added = users + ctz(run) * SET_BYTES;
    const out = table + run * SET_BYTES;
    fillRun(out, v128.andnot(v128.load(earlier), v128.load(added)), a, b, c);
    fillRun(out + 16, v128.andnot(v128.load(earlier, 16), v128.load(added, 16)), highA, highB, highC);
  }
}

/** @inline */
function fillRun(out: usize, survivors: v128, a: v128, b: v128, c: v128): void {
  const ofB = v128.and(survivors, b);
  const ofC = v128.and(survivors, c);
  const ofBoth = v128.and(ofB, c);
  v128.store(out, survivors);
  v128.store(out, v128.and(survivors, a), SET_BYTES);
  v128.store(out, ofB, 2 * SET_BYTES);
  v128.store(out, v128.and(ofB, a), 3 * SET_BYTES);
  v128.store(out, ofC, 4 * SET_BYTES);
  v128.store(out, v128.and(ofC, a), 5 * SET_BYTES);
  v128.store(out, ofBoth, 6 * SET_BYTES);
  v128.store(out, v128.and(ofBoth, a), 7 * SET_BYTES);
}
