/** Pairs the placements of a left quarter with those of a right one. */

#pragma once

#include "lists.h"

/** A vector of placements, or one placement in every lane. */
typedef struct {
  Vector planes[MOST_PAYLOAD_PLANES + MOST_DRAFT_PLANES];
} Placements;

#define PLANE_OF(placements, plane) (placements).planes[MOST_PAYLOAD_PLANES + (plane)]

/**
 * Appends `one` together with each of these lanes of `many` that it does not attack, and returns the new end. Of the
 * mask, so many planes are `kept`.
 */
INLINE u16 *appendPairs(u16 *out, const Placements *one, const Placements *many, Lanes lanes, int kept, Planes planes) {
  Vector clashes = {0};
  EACH_PLANE (plane, ((Planes){0, planes.masks})) clashes |= PLANE_OF(*one, plane) & PLANE_OF(*many, plane);
  lanes &= disjointLanes(clashes, clashes);
  Packing packing = packingOf(lanes);
  EACH_PLANE (plane, ((Planes){planes.payloads, kept}))
    storePacked(out + plane * STRIDE, PLANE_OF(*one, plane) | PLANE_OF(*many, plane), packing);
  return out + POPCOUNT(lanes);
}

INLINE u16 *addPairs(u16 *out, const u16 *bottom, Span few, Span many, u16 tags, int kept, Planes planes) {
  for (const u16 *at = bottom + many.start, *end = bottom + many.end; at < end; at += LANES) {
    Placements some = {0}, one = {0};
    EACH_PLANE (plane, planes) PLANE_OF(some, plane) = load(at + plane * STRIDE);
    PLANE_OF(some, 0) |= tags;
    Lanes present = firstLanes(end - at);
    for (const u16 *each = bottom + few.start; each < bottom + few.end; each++) {
      EACH_PLANE (plane, planes) PLANE_OF(one, plane) = splat(each[plane * STRIDE]);
      out = appendPairs(out, &one, &some, present, kept, planes);
    }
  }
  return out;
}

INLINE void prefetchList(const u16 *start, Planes planes) {
  EACH_PLANE (plane, planes) {
    __builtin_prefetch(start + plane * STRIDE);
    __builtin_prefetch(start + plane * STRIDE + 31);
  }
}

INLINE u16 *addHalvesIn(Kernel *kernel, const Span *left, const Span *right, const u32 *rows, const u32 *end,
                        u32 allRows, u16 tags, int kept, Planes planes) {
  const u16 *bottom = kernel->bottom;
  u16 *out = kernel->top;
  for (; rows < end; rows++) {
    // The lists are short and far apart, so the processor cannot foresee them.
    if (rows + 4 < end) {
      __builtin_prefetch(left + rows[4]);
      __builtin_prefetch(right + (allRows ^ rows[4]));
      prefetchList(bottom + left[rows[2]].start, planes);
      prefetchList(bottom + right[allRows ^ rows[2]].start, planes);
    }
    Span a = left[*rows], b = right[allRows ^ *rows];
    u64 ofA = a.end - a.start, ofB = b.end - b.start;
    if (ofA * ofB == 0) continue;
    makeRoom(kernel, out, ofA * ofB);
    bool isAFew = ofA * ((ofB + LANES - 1) / LANES) <= ofB * ((ofA + LANES - 1) / LANES);
    out = addPairs(out, bottom, isAFew ? a : b, isAFew ? b : a, tags, kept, planes);
  }
  return out;
}

/**
 * Pushes every half whose left quarter uses one of these sets of rows, and whose right quarter uses the rest of
 * `allRows`. Each also gets the bits of `tags`, which no square may have.
 */
static void addHalves(Kernel *kernel, const Span *left, const Span *right, const u32 *subsets, const u32 *end,
                      u32 allRows, u16 tags, bool withPayloads) {
  int payloads = withPayloads ? kernel->payloadPlanes : 0;
#define ADD_HALVES(kept, masks)                                                                                        \
  WITH_PLANES(payloads, masks, addHalvesIn, kernel, left, right, subsets, end, allRows, tags, kept)
  if (kernel->maskPlanes == 4) kernel->top = ADD_HALVES(3, 4);
  else kernel->top = kernel->halfPlanes == 2 ? ADD_HALVES(2, 3) : ADD_HALVES(3, 3);
}
