/** Pairs the placements of a left quarter with those of a right one, eight candidates at a time. */

import { release, stackTop } from '../stack';
import {
  allPlanes,
  emptyLanes,
  halfPlanes,
  ITEM_BYTES,
  lanesBefore,
  makeRoom,
  maskPlanes,
  nextList,
  packingOf,
  storePacked,
  stride,
  VECTOR_BYTES,
} from './planes';
import { endOf, startOf } from './quarter';

/** Returns the address of a list that is empty, and that `addHalves` adds to. */
export function beginList(): usize {
  release(nextList());
  return stackTop();
}

/**
 * Pushes every half whose left quarter uses one of the sets of rows from `subsets` to `end`, a u32 each, and whose
 * right quarter uses the rest of `allRows`. Each also gets the bits of `tags`, which lie in plane 0 and which no
 * square may have. Returns the end of the list.
 */
export function addHalves(
  left: usize,
  right: usize,
  subsets: usize,
  end: usize,
  allRows: u32,
  tags: u32,
  withPayloads: bool,
): usize {
  const planes = withPayloads ? allPlanes : maskPlanes;
  for (; subsets < end; subsets += 4) {
    const rows = load<u32>(subsets);
    const leftStart = startOf(left, rows);
    const leftEnd = endOf(left, rows);
    const rightStart = startOf(right, allRows ^ rows);
    const rightEnd = endOf(right, allRows ^ rows);
    // The longer list fills the vectors.
    if (leftEnd - leftStart < rightEnd - rightStart)
      addPairs(leftStart, leftEnd, rightStart, rightEnd, tags, planes);
    else addPairs(rightStart, rightEnd, leftStart, leftEnd, tags, planes);
  }
  return stackTop();
}

function addPairs(few: usize, fewEnd: usize, many: usize, manyEnd: usize, tags: u32, planes: usize): void {
  if (few === fewEnd) return;
  makeRoom(stackTop(), u64((fewEnd - few) / ITEM_BYTES) * u64(manyEnd - many));
  release(
    planes === 3
      ? pairUp(few, fewEnd, many, manyEnd, tags, 3)
      : pairUp(few, fewEnd, many, manyEnd, tags, planes),
  );
}

/** Compiled once for the usual three planes, and once for more. @inline */
function pairUp(few: usize, fewEnd: usize, many: usize, manyEnd: usize, tags: u32, planes: usize): usize {
  const step = stride;
  const isWide = halfPlanes > 2;
  let out = stackTop();
  for (; many < manyEnd; many += VECTOR_BYTES) {
    const a = v128.or(v128.load(many), i16x8.splat(i16(tags)));
    const b = v128.load(many + step);
    const c = v128.load(many + 2 * step);
    const present = lanesBefore(many, manyEnd);
    let one = few;
    do {
      const oneA = v128.load16_splat(one);
      const oneB = v128.load16_splat(one + step);
      const oneC = v128.load16_splat(one + 2 * step);
      let clashes = v128.or(v128.or(v128.and(a, oneA), v128.and(b, oneB)), v128.and(c, oneC));
      // The payloads of two quarters share no bit, so it does no harm if this plane is one of theirs.
      if (planes > 3)
        clashes = v128.or(clashes, v128.and(v128.load(many + 3 * step), v128.load16_splat(one + 3 * step)));
      const lanes = emptyLanes(clashes) & present;
      const packing = packingOf(lanes);
      storePacked(out, v128.or(a, oneA), packing);
      storePacked(out + step, v128.or(b, oneB), packing);
      if (isWide) storePacked(out + 2 * step, v128.or(c, oneC), packing);
      if (planes > 3) {
        for (let plane = step * 3; plane < planes * step; plane += step) {
          storePacked(out + plane, v128.or(v128.load(many + plane), v128.load16_splat(one + plane)), packing);
        }
      }
      out += usize(popcnt(lanes)) * ITEM_BYTES;
      one += ITEM_BYTES;
    } while (one < fewEnd);
  }
  return out;
}
