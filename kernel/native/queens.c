/**
 * The inner loops of the half-board join, in C. This file is compiled once for AVX2 and once for AVX-512. It has the
 * functions and the results of the WebAssembly kernel in kernel/queens, and docs/internals/queens.md has the method.
 *
 * The join itself is here: it counts the pairs, one mask from each of two lists, that share no diagonal. One list is
 * cut into blocks and tabulated; the masks of the other, the queries, are looked up in each table. Before that, the
 * masks of one list that use a busy diagonal are set apart, since they can only fit the masks of the other list that
 * avoid it; and so on within each part. A diagonal is live while both lists may use it.
 */

#include "block.h"
#include "census.h"
#include "halves.h"
#include "lists.h"
#include "quarter.h"

/** A part of the join with this many blocks is worth a checkpoint. */
enum { CHECKPOINT_BLOCKS = 256 };

/** Where the queries are this many times as many as the other list, it pays to split them, and to tabulate some masks
 * twice. */
enum { MANY_QUERIES = LANES == 16 ? 5 : 3 };

/** Masks are narrow when the live lines lie in two planes. Moves live lines down to dead bits while there are both. */
INLINE u64 narrow(u16 *queries, u16 *queriesEnd, u16 *start, u16 *end, u64 live) {
  while (live >> 32 != 0 && (u32)~live != 0) {
    u32 from = HIGHEST_BIT(live), to = LOWEST_BIT(~live);
    copyLine(queries, queriesEnd, from, to);
    copyLine(start, end, from, to);
    live ^= 1ull << from | 1ull << to;
  }
  return live;
}

/** Each call that it makes of itself has one live line fewer, which bounds the depth. */
static u64 split(Kernel *kernel, u16 *queries, u16 *queriesEnd, u16 *start, u16 *end, u64 live) {
  if (queries == queriesEnd || start == end) return 0;
  if (end - start > CHECKPOINT_BLOCKS * BLOCK) checkpoint(kernel);
  live = narrow(queries, queriesEnd, start, end, live);
  bool isWide = live >> 32 != 0;
  Planes ofBlocks = {0, isWide ? 3 : 2}, ofQueries = {kernel->weight == 0 ? 0 : kernel->payloadPlanes, ofBlocks.masks};
  u16 *mark = kernel->top, *users = nextList(kernel);
  u64 pairs = 0;
  if (end - start > BLOCK && queriesEnd - queries >= LANES) {
    makeRoom(kernel, users, (end - start) + (queriesEnd - queries));
    Census queried, tabulated;
    takeCensus(queries, queriesEnd, ofBlocks.masks, &queried);
    for (u64 untried = live; end - start > BLOCK;) {
      takeCensus(start, end, ofBlocks.masks, &tabulated);
      u32 line = bestLine(&queried, &tabulated, (float)(end - start) / BLOCK, untried, ofBlocks.masks);
      if (line == NO_LINE) break;
      u64 bit = 1ull << line;
      untried ^= bit;

      if (queriesEnd - queries > MANY_QUERIES * (end - start) && end - start > 2 * BLOCK) {
        u16 *usersEnd = kernel->top = moveUsers(queries, queriesEnd, line, users, ofQueries);
        u16 *avoiders = nextList(kernel);
        kernel->top = copyAvoiders(start, end, line, avoiders, ofBlocks);
        pairs += split(kernel, users, usersEnd, avoiders, kernel->top, live ^ bit);
        kernel->top = mark;
        return pairs + split(kernel, queries, queriesEnd - (usersEnd - users), start, end, live ^ bit);
      }

      ptrdiff_t used = moveUsers(start, end, line, users, ofBlocks) - users;
      // Users short of a whole block go back, so that blocks are full. Wide masks gain more if the line dies here too.
      u16 *usersEnd = users + (isWide ? used : used / BLOCK * BLOCK);
      copyList(usersEnd, users + used, end - used, ofBlocks);
      end -= usersEnd - users;
      if (usersEnd == users) continue;
      kernel->top = usersEnd;
      u16 *avoiders = nextList(kernel);
      kernel->top = copyAvoiders(queries, queriesEnd, line, avoiders, ofQueries);
      pairs += split(kernel, avoiders, kernel->top, users, usersEnd, live ^ bit);
      kernel->top = mark;
      if (isWide) return pairs + split(kernel, queries, queriesEnd, start, end, live ^ bit);
    }
  }
  for (; start < end; start += BLOCK)
    pairs += meetBlock(kernel, queries, queriesEnd, start, MIN(end - start, BLOCK), live);
  return pairs;
}

/** Compares the lowest `lines` bits of the masks, and uses up both lists. */
static u64 join(Kernel *kernel, u16 *queries, u16 *queriesEnd, u16 *start, u16 *end, u32 lines) {
  int planes = kernel->halfPlanes;
  u64 live = unionOf(queries, queriesEnd, planes) & unionOf(start, end, planes) & ((1ull << lines) - 1);
  return split(kernel, queries, queriesEnd, start, end, live);
}

const Loops LOOPS = {listQuarter, addHalves, join};
