import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLASSIC_PIECES } from '../../src/model/piece.js';
import { cheapestOffer } from '../../src/planner/planner.js';
import { REACH } from '../../src/questions/refusals/reach-table.js';
import { probe, promisedSeconds, QUESTIONS, SECONDS } from '../../tools/reach/probes.js';

test.each(CLASSIC_PIECES)('the planner keeps what /limits promises for the %s', (piece) => {
  for (const [name, [need, variant]] of Object.entries(QUESTIONS)) {
    const secondsAt = (side) => promisedSeconds(need, probe(piece, need, variant, side));
    for (const [tier, side] of Object.entries(REACH[piece][name])) {
      const seconds = Math.max(secondsAt(side), secondsAt(side - 1));
      expect(seconds, `${name}, ${tier}: run "npm run reach"`).toBeLessThanOrEqual(SECONDS[tier]);
    }
  }
});

// It takes 11 to 17 s, in a count along a band whose states are nearly all reached.
test('25 rooks among holes are not promised to be quick', () => {
  const [topic, variant] = QUESTIONS.countConstrained;
  expect(promisedSeconds(topic, probe('rook', topic, variant, 25))).toBeGreaterThan(SECONDS.quick);
});

const releasedLimits = readFileSync(new URL('../released/d21d675/replies.ndjson', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .find(({ request }) => request?.path === '/limits').body.pieces;

/** The release named a larger side for these, but its work there ended in a refusal. */
const TRULY_SERVED = { queen: { offsetUnique: 18 }, king: { countConstrained: 40 } };

test.each(CLASSIC_PIECES)('every job of the %s that the release took on is still taken on', (piece) => {
  for (const [name, [need, variant]] of Object.entries(QUESTIONS)) {
    const side = TRULY_SERVED[piece]?.[name] ?? releasedLimits[piece][name].job;
    expect(cheapestOffer(need, probe(piece, need, variant, side)), `${name} on side ${side}`).toBeDefined();
  }
});
