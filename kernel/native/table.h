/**
 * Tabulates a block of masks. It reads them by octets, or bytes. For each value of each octet, the table holds the
 * survivors: one bit for each mask of the block that has none of those diagonals.
 *
 * Mask number LANES·v + l of the block is bit v of lane l.
 */

#pragma once

#include "vectors.h"

typedef Vector Octet[256];

/** The set of the first `size` masks. */
INLINE Vector firstMasks(int size) {
  Vector lanes;
  UNROLLED for (int lane = 0; lane < LANES; lane++) lanes[lane] = lane;
  u16 next = 1 << size / LANES;
  return splat(next - 1) | ((Vector)(lanes < splat(size % LANES)) & next);
}

/** Exchanges the bits of `a` that lie `shift` above the set `low` with those of `b` in it. */
INLINE void exchange(Vector *a, Vector *b, int shift, u16 low) {
  Vector difference = ((*a >> shift) ^ *b) & low;
  *a ^= difference << shift;
  *b ^= difference;
}

/** For each of a plane's lines, the masks that use it. Each lane is a square of bits, transposed by ever smaller ones.
 */
INLINE void transpose(const u16 *block, Vector users[16]) {
  UNROLLED for (int first = 0; first < 4; first++) {
    Vector v[4];
    UNROLLED for (int i = 0; i < 4; i++) v[i] = load(block + (first + 4 * i) * LANES);
    UNROLLED for (int i = 0; i < 2; i++) exchange(v + i, v + i + 2, 8, 0x00ff);
    UNROLLED for (int i = 0; i < 4; i += 2) exchange(v + i, v + i + 1, 4, 0x0f0f);
    UNROLLED for (int i = 0; i < 4; i++) users[first + 4 * i] = v[i];
  }
  UNROLLED for (Vector *v = users; v < users + 16; v += 4) {
    UNROLLED for (int i = 0; i < 2; i++) exchange(v + i, v + i + 2, 2, 0x3333);
    UNROLLED for (int i = 0; i < 4; i += 2) exchange(v + i, v + i + 1, 1, 0x5555);
  }
}

/** Fills in the entries that a query can ask for: a run of eight for the lowest three live lines, and so on from each.
 */
INLINE void fillOctet(Octet octet, const Vector users[8], Vector members, u32 live) {
  Vector survivors[8] = {members};
  size_t entries[8] = {0};
  UNROLLED for (int line = 0; line < 3; line++, live &= live - 1) {
    const int size = 1 << line;
    // Where no live line is left, the entries so far are merely written again.
    Vector avoiders = live == 0 ? members : ~users[LOWEST_BIT(live)];
    UNROLLED for (int i = 0; i < size; i++) {
      survivors[size + i] = survivors[i] & avoiders;
      entries[size + i] = entries[i] | (live & -live);
    }
  }
  UNROLLED for (int i = 0; i < 8; i++) octet[entries[i]] = survivors[i];
  for (u32 run = live & -live; run != 0; run = (run - live) & live) {
    Vector first = octet[run & (run - 1)] & ~users[LOWEST_BIT(run)];
    octet[run] = first;
    UNROLLED for (int i = 1; i < 8; i++) octet[run + entries[i]] = first & survivors[i];
  }
}

OUTLINE void tabulate(Octet *table, const u16 *block, int size, int octets, u64 live) {
  Vector members = firstMasks(size), users[16];
  for (int octet = 0; octet < octets; octet++, live >>= 8) {
    if (octet % 2 == 0) transpose(block + octet / 2 * STRIDE, users);
    fillOctet(table[octet], users + octet % 2 * 8, members, live & 255);
  }
}
