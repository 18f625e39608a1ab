/** Counts the non-attacking pairs between a list of queries and one block, by looking each query up in its table. */

#pragma once

#include "lists.h"
#include "table.h"

/** The planes of four queries, without their dead lines. */
typedef struct {
  u64 planes[MOST_LINES / 16];
} Four;

INLINE Four fourAt(const u16 *at, u64 live, int octets) {
  Four four;
  UNROLLED for (int plane = 0; 2 * plane < octets; plane++) {
    memcpy(four.planes + plane, at + plane * STRIDE, sizeof(u64));
    four.planes[plane] &= (u16)(live >> 16 * plane) * 0x0001000100010001ull;
  }
  return four;
}

INLINE Vector survivorsOf(const Octet *table, Four four, int query, int octets) {
  Vector survivors = splat(UINT16_MAX);
  UNROLLED for (int octet = 0; octet < octets; octet++) {
    // One rotation brings the byte to where it is the offset of its entry.
    u32 by = (16 * query + octet % 2 * 8 - LOWEST_BIT(sizeof(Vector))) & 63;
    u64 word = four.planes[octet / 2], rotated = word >> by | word << (64 - by);
    __asm__("" : "+r"(rotated));
    survivors &= *(const Vector *)((const u8 *)table[octet] + (rotated & 255 * sizeof(Vector)));
  }
  return settled(survivors);
}

INLINE u64 countPairsIn(const Octet *table, const u16 *at, const u16 *end, u64 live, int octets) {
  BitCounter counter = {0};
  for (; at + 8 <= end; at += 8) {
    Vector survivors[8];
    UNROLLED for (int i = 0; i < 8; i++) {
      survivors[i] = survivorsOf(table, fourAt(at + (i & 4), live, octets), i % 4, octets);
    }
    countEight(&counter, survivors);
  }
  Sums sums = sumsOf(counter);
  for (; at < end; at++) sums += countBits(survivorsOf(table, fourAt(at, live, octets), 0, octets));
  return totalOf(sums);
}

OUTLINE u64 countPairs(const Octet *table, const u16 *queries, const u16 *end, u64 live, int octets) {
  if (octets == 4) return countPairsIn(table, queries, end, live, 4);
  return octets == 5 ? countPairsIn(table, queries, end, live, 5) : countPairsIn(table, queries, end, live, 6);
}

/** Binning goes in batches, which first gather the queries that have a partner, since a branch on that is often
 * mispredicted. */
enum { BATCH = 256 };

INLINE u64 binPairsIn(Kernel *kernel, const u16 *start, const u16 *end, u64 live, int octets) {
  const Octet *table = (const Octet *)kernel->table;
  const Planes payloads = {kernel->payloadPlanes, 0};
  const u64 fieldBits = kernel->fieldBits, fieldSize = 1 << fieldBits, weight = kernel->weight;
  u64 *bins = kernel->bins, *binsEnd = bins + kernel->fields * fieldSize;
  u64 pairs = 0;
  for (; start < end; start += BATCH) {
    int size = MIN(end - start, BATCH), hits = 0;
    Vector survivors[BATCH + 4];
    u16 queries[BATCH + 4];
    for (int at = 0; at < size; at += 4) {
      Four four = fourAt(start + at, live, octets);
      UNROLLED for (int i = 0; i < 4; i++) {
        Vector found = survivorsOf(table, four, i, octets);
        survivors[hits] = found;
        queries[hits] = at + i;
        hits += disjointLanes(found, found) != ALL_LANES;
      }
    }
    for (int hit = 0; hit < hits && queries[hit] < size; hit++) {
      u64 found = totalOf(countBits(survivors[hit])), payload = 0;
      EACH_PLANE (plane, payloads) payload |= (u64)start[queries[hit] + plane * STRIDE] << 16 * (-1 - plane);
      u64 added = found * weight;
      for (u64 *field = bins; field < binsEnd; field += fieldSize, payload >>= fieldBits)
        field[payload & (fieldSize - 1)] += added;
      pairs += found;
    }
  }
  return pairs;
}

/** Also adds each pair to the bins of its query's payload. */
OUTLINE u64 binPairs(Kernel *kernel, const u16 *queries, const u16 *end, u64 live, int octets) {
  return octets == 4 ? binPairsIn(kernel, queries, end, live, 4) : binPairsIn(kernel, queries, end, live, octets);
}

INLINE u64 meetBlock(Kernel *kernel, const u16 *queries, const u16 *end, const u16 *block, int size, u64 live) {
  int octets = live >> 40 ? 6 : live >> 32 ? 5 : 4;
  tabulate((Octet *)kernel->table, block, size, octets, live);
  if (kernel->weight != 0) return binPairs(kernel, queries, end, live, octets);
  return countPairs((const Octet *)kernel->table, queries, end, live, octets);
}
