/** Chooses the diagonal to split on, from a sample of each list. */

import { stride } from './planes';
import { BLOCK_BYTES } from './table';

/** A census holds a byte for each line: how many of the sampled masks have it. */
export const CENSUS_BYTES: u32 = 48;
export const NO_LINE: u32 = 64;

/** As many vectors as a counter of four bits can take. */
const VECTORS: u32 = 15;
const SAMPLE: u32 = 8 * VECTORS;

/** A split reads every query once, which costs this share of looking them all up in one block. */
const LEAST_SPARED: u32 = SAMPLE / 8;

/** Samples the list evenly. */
export function takeCensus(start: usize, end: usize, planes: usize, census: usize): void {
  const gap = ((end - start) / SAMPLE) & ~1;
  // What the even gaps leave out is spread between the vectors.
  const leap = ((end - start) / VECTORS) & ~1;
  for (let plane: usize = 0; plane < planes; plane++) {
    countPlane(start + plane * stride, gap, leap, census + 16 * plane);
  }
}

/** Each of the four counters takes one bit of every nibble. */
function countPlane(at: usize, gap: usize, leap: usize, census: usize): void {
  const one = i8x16.splat(0x11);
  let a = i8x16.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let i: u32 = 0; i < VECTORS; i++, at += leap) {
    const bits = i64x2(gather(at, gap), gather(at + 4 * gap, gap));
    a = i8x16.add(a, v128.and(bits, one));
    b = i8x16.add(b, v128.and(i16x8.shr_u(bits, 1), one));
    c = i8x16.add(c, v128.and(i16x8.shr_u(bits, 2), one));
    d = i8x16.add(d, v128.and(i16x8.shr_u(bits, 3), one));
  }
  storeSums(a, census);
  storeSums(b, census + 1);
  storeSums(c, census + 2);
  storeSums(d, census + 3);
}

/** @inline */
function gather(at: usize, gap: usize): u64 {
  const low = u32(load<u16>(at)) | (u32(load<u16>(at + gap)) << 16);
  return u64(low) | (u64(u32(load<u16>(at + 2 * gap)) | (u32(load<u16>(at + 3 * gap)) << 16)) << 32);
}

/** @inline */
function storeSums(nibbles: v128, census: usize): void {
  const even = sumOfLanes(v128.and(nibbles, i8x16.splat(15)));
  const odd = sumOfLanes(v128.and(i16x8.shr_u(nibbles, 4), i8x16.splat(15)));
  store<u8>(census, even);
  store<u8>(census, odd, 4);
  store<u8>(census, even >> 8, 8);
  store<u8>(census, odd >> 8, 12);
}

/** @inline */
function sumOfLanes(lanes: v128): u32 {
  return u32(
    (u64(i64x2.extract_lane(lanes, 0) + i64x2.extract_lane(lanes, 1)) * 0x0001_0001_0001_0001) >> 48,
  );
}

/**
 * The line that spares the most look-ups: whole blocks of its users, times the queries that use it too.
 * `NO_LINE` if none would pay for the split.
 */
export function bestLine(ofQueries: usize, ofTabulated: usize, tabulatedBytes: usize, untried: u64): u32 {
  let best = (LEAST_SPARED << 7) | NO_LINE;
  for (; untried !== 0; untried &= untried - 1) {
    const line = u32(ctz(untried));
    const userBytes = u32((u64(tabulatedBytes) * load<u8>(ofTabulated + line)) / SAMPLE);
    const spared = (userBytes / u32(BLOCK_BYTES)) * load<u8>(ofQueries + line);
    best = max(best, (spared << 7) | line);
  }
  return best & 127;
}
