/**
 * Counts the pairs, one mask from each of two lists, that share no diagonal.
 *
 * One list is cut into blocks and tabulated; the masks of the other, the queries, are looked up in each table.
 * Before that, the tabulated masks that use the busiest diagonal are set apart, since they can only fit the queries
 * that avoid it; and so on within each part.
 *
 * A diagonal is live while both lists may use it. Masks are narrow when the live ones lie in their lowest 32 bits,
 * and every step then has a third less to do. So the bit of a dead diagonal is handed on to one from above those.
 */

import { checkpoint } from '../host';
import { release, stackTop } from '../stack';
import { setWeight, weight } from './bins';
import { meetBlock } from './block';
import { bestLine, CENSUS_BYTES, NO_LINE, takeCensus } from './census';
import { clearLines, copyAvoiders, copyLine, copyList, moveUsers, unionOf } from './lists';
import { allPlanes, makeRoom, nextList } from './planes';
import { BLOCK_BYTES } from './table';

/** A part of the join with this many blocks is worth a checkpoint. */
const CHECKPOINT_BYTES: usize = 64 * BLOCK_BYTES;

/** About how many queries must reach each block before it pays to split the queries. */
const MANY_QUERIES_BYTES: u64 = 2 * 2000;

const MOST_LINES = 48;
/** One for the queries at each depth, since each split kills a line, and one for the tabulated list. */
const CENSUSES = memory.data((MOST_LINES + 2) * CENSUS_BYTES, 16);

/**
 * Compares the lowest `lines` bits of the masks, and uses up both lists. Unless `binWeight` is 0, each pair also
 * adds that much to the bins of its query's payload.
 */
export function join(
  queries: usize,
  queriesEnd: usize,
  start: usize,
  end: usize,
  lines: u32,
  binWeight: u32,
): f64 {
  if (queries === queriesEnd || start === end) return 0;
  setWeight(binWeight);
  const queried = unionOf(queries, queriesEnd);
  const live = queried & unionOf(start, end) & ((u64(1) << lines) - 1);
  clearLines(queries, queriesEnd, queried ^ live);
  return f64(split(queries, queriesEnd, start, end, live, CENSUSES + CENSUS_BYTES));
}

/** @inline */
function planesOf(live: u64): usize {
  return live >> 32 === 0 ? 2 : 3;
}

/** Moves live lines down to dead bits while there are both, and returns the bits that are then live. */
function narrow(queries: usize, queriesEnd: usize, start: usize, end: usize, live: u64): u64 {
  while (live >> 32 !== 0 && ~u32(live) !== 0) {
    const from = u32(63 - clz(live));
    const to = ctz(~u32(live));
    copyLine(queries, queriesEnd, from, to);
    copyLine(start, end, from, to);
    live ^= (u64(1) << from) | (u64(1) << to);
    if (live >> 32 !== 0) clearLines(queries, queriesEnd, u64(1) << from);
  }
  return live;
}

/** Splitting the queries spares more look-ups where they are many, at the price of tabulating some masks twice. */
function hasManyQueries(queryBytes: u64, bytes: u64): bool {
  // Each split that halves the blocks leaves about seven queries in ten, so they fall with the root of the blocks.
  return (
    bytes > 2 * BLOCK_BYTES &&
    queryBytes * queryBytes * BLOCK_BYTES > bytes * MANY_QUERIES_BYTES * MANY_QUERIES_BYTES
  );
}

/** The queries have no dead bit in the planes that are still compared. */
function split(queries: usize, queriesEnd: usize, start: usize, end: usize, live: u64, census: usize): u64 {
  if (queries === queriesEnd || start === end) return 0;
  if (end - start > CHECKPOINT_BYTES) checkpoint();
  live = narrow(queries, queriesEnd, start, end, live);
  const planes = planesOf(live);
  if (end - start > BLOCK_BYTES) takeCensus(queries, queriesEnd, planes, census);
  const mark = stackTop();
  let pairs: u64 = 0;
  for (let untried = live; end - start > BLOCK_BYTES; ) {
    takeCensus(start, end, planes, CENSUSES);
    const line = bestLine(census, CENSUSES, end - start, untried);
    if (line === NO_LINE) break;
    const bit = u64(1) << line;
    untried ^= bit;

    const users = nextList();
    makeRoom(users, end - start + (queriesEnd - queries));
    if (weight === 0 && hasManyQueries(queriesEnd - queries, end - start)) {
      const usersEnd = moveUsers(queries, queriesEnd, line, users, planes);
      release(usersEnd);
      clearLines(users, usersEnd, bit);
      const avoiders = nextList();
      release(copyAvoiders(start, end, line, avoiders, planes));
      pairs += split(users, usersEnd, avoiders, stackTop(), live ^ bit, census + CENSUS_BYTES);
      release(mark);
      return pairs + split(queries, queriesEnd - (usersEnd - users), start, end, live ^ bit, census);
    }
    const used = moveUsers(start, end, line, users, planes) - users;
    // Users short of a whole block go back, so that blocks are full. Wide masks gain more if the line dies here too.
    const usersEnd = users + (planes === 2 ? used & ~(BLOCK_BYTES - 1) : used);
    copyList(usersEnd, users + used, end - used, planes);
    end -= usersEnd - users;
    if (usersEnd === users) continue;

    release(usersEnd);
    const avoiders = nextList();
    release(copyAvoiders(queries, queriesEnd, line, avoiders, weight === 0 ? planes : allPlanes));
    pairs += split(avoiders, stackTop(), users, usersEnd, live ^ bit, census + CENSUS_BYTES);
    release(mark);
    if (planes === 2) continue;
    clearLines(queries, queriesEnd, bit);
    return pairs + split(queries, queriesEnd, start, end, live ^ bit, census);
  }
  for (; start < end; start += BLOCK_BYTES) {
    pairs += meetBlock(queries, queriesEnd, start, min(end - start, BLOCK_BYTES), live);
  }
  return pairs;
}
