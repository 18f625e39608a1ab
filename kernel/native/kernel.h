/** What the addon and the kernel know of each other. */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;

/**
 * A list is stored as planes of 16 bits, as in kernel/queens/planes.ts, and its address is that of its plane 0.
 * The planes of a mask count up from there and those of a payload down, so that the ones in use are always neighbours.
 */
enum { MOST_PAYLOAD_PLANES = 4, MOST_MASK_PLANES = 4, MOST_DRAFT_PLANES = 8 };

/** The address space of a plane. Only the part in use is memory. */
#define PLANE_BYTES ((size_t)256 << 20)
/** Keeps the planes of a list out of each other's sets in the cache. */
#define SKEW_BYTES ((size_t)1344)
/** Items from one plane to the next. A constant costs the inner loops no register. */
#define STRIDE ((ptrdiff_t)((PLANE_BYTES + SKEW_BYTES) / sizeof(u16)))

enum { MOST_ROWS = 12, MOST_LINES = 48, MOST_VECTOR_BYTES = 64 };

/** Where a list starts and ends, in items from the bottom of the stack. */
typedef struct {
  u32 start, end;
} Span;

/** A square of a quarter: its diagonals with a bit in the mask, those that stay in the quarter, and its payload. */
typedef struct {
  u64 mask, local, payload;
} Square;

/** All the state of the kernel. Each thread has its own. */
typedef struct {
  /** The survivors of the block at hand, for each value of each byte of a mask. */
  _Alignas(MOST_VECTOR_BYTES) u8 table[MOST_LINES / 8 * 256 * MOST_VECTOR_BYTES];
  /** For each set of rows, the drafts of the quarter at hand. */
  Span drafts[1 << MOST_ROWS];

  /** The stack of lists. Up to `usable` it is memory, in the planes from `-payloadPlanes` and below `usablePlanes`. */
  u16 *bottom, *top, *usable;
  int maskPlanes, payloadPlanes, usablePlanes;
  /** Those planes of a mask that a half needs: the rest only keep its two quarters apart. */
  int halfPlanes;

  /** A sum for each value of the lowest field of a payload, then for each of the next. */
  u64 *bins;
  u32 fields, fieldBits;
  /** What each pair adds to them; 0 while nothing is binned. */
  u64 weight;
} Kernel;

/** The functions of kernel/queens/index.ts that depend on the processor's vectors. */
typedef struct {
  Span *(*listQuarter)(Kernel *, const Square *squares, const u32 *freeRows, u32 height, u32 columns);
  void (*addHalves)(Kernel *, const Span *left, const Span *right, const u32 *subsets, const u32 *end, u32 allRows,
                    u16 tags, bool withPayloads);
  u64 (*join)(Kernel *, u16 *queries, u16 *queriesEnd, u16 *start, u16 *end, u32 lines);
} Loops;

extern const Loops avx2, avx512;

/** Makes the stack usable up to `end` in so many planes, or leaves the kernel with a refusal. */
void grow(Kernel *, const u16 *end, int planes);

/** The checkpoint of the running unit. It may block, or leave the kernel. */
void checkpoint(Kernel *);
