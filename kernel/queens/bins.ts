/** Sums the pairs by the payload of their query. A payload is cut into fields, and each field has bins of its own. */

import { allPlanes, maskPlanes, stride } from './planes';

let bins: usize = 0;
let fields: u32 = 0;
let fieldBits: u32 = 0;
/** What each pair adds; 0 while nothing is binned. */
export let weight: u64 = 0;

/** From `address` on there is a u64 for each value of the lowest field, then for each of the next. */
export function setBins(address: usize, count: u32, bitsEach: u32): void {
  bins = address;
  fields = count;
  fieldBits = bitsEach;
}

export function setWeight(each: u32): void {
  weight = each;
}

/** @inline */
export function addToBins(query: usize, pairs: u64): void {
  let payload: u64 = 0;
  for (let plane = allPlanes; plane > maskPlanes; )
    payload = (payload << 16) | load<u16>(query + --plane * stride);
  for (let field: u32 = 0; field < fields; field++, payload >>= fieldBits) {
    const at = bins + (((field << fieldBits) | (u32(payload) & ((1 << fieldBits) - 1))) << 3);
    store<u64>(at, load<u64>(at) + pairs * weight);
  }
}
