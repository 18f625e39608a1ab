/** Chooses the diagonal to split on, from a sample of each list. */

#pragma once

#include "vectors.h"

enum { NO_LINE = 63, MOST_SAMPLED_VECTORS = 15 };

/** A split reads every query once, which costs this share of looking them all up in one block. */
#define LEAST_SPARED 0.06f

/** For each line, the share of a list's masks that use it. */
typedef struct {
  float of[MOST_LINES];
} Census;

/** Samples the list evenly. It must fill a vector. */
OUTLINE void takeCensus(const u16 *start, const u16 *end, int planes, Census *census) {
  int vectors = MIN((end - start) / LANES, MOST_SAMPLED_VECTORS);
  ptrdiff_t gap = (u32)(end - start) / vectors;
  float each = 1.0f / (vectors * LANES);
  for (int plane = 0; plane < planes; plane++) {
    u16 counts[16];
    countLines(start + plane * STRIDE + (gap - LANES) / 2, gap, vectors, counts);
    for (int line = 0; line < 16; line++) census->of[16 * plane + line] = counts[line] * each;
  }
}

/**
 * A line spares the look-ups of the queries that use it, in whole blocks of the masks that use it too. Of the lines
 * that pay for the split, those with many queries come first, since they also shorten every later split.
 */
OUTLINE u32 bestLine(const Census *ofQueries, const Census *ofTabulated, float blocks, u64 untried, int planes) {
  int best = 0;
  for (int first = 0; first < 16 * planes; first += 16, untried >>= 16) {
    _Pragma("GCC unroll 1") for (int i = 0; i < 16; i++) {
      float queries = ofQueries->of[first + i], spared = (int)(blocks * ofTabulated->of[first + i]) * queries;
      float score = spared * queries;
      // Positive floats sort as their bits do, and the lowest of those make room for the line.
      int key;
      memcpy(&key, &score, sizeof key);
      key = ((key & ~63) | (first + i)) & -((spared > LEAST_SPARED) & ((u32)untried >> i));
      best = MAX(best, key);
    }
  }
  return best == 0 ? NO_LINE : best & 63;
}
