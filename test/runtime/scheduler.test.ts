// The scheduler on a simulated clock, with tasks that only pretend to run.

import { expect, test } from 'vitest';
import { newAccount } from '../../src/runtime/threads/scheduled-task.js';
import { Scheduler } from '../../src/runtime/threads/scheduler.js';
import { WorkMemory } from '../../src/runtime/threads/work-memory.js';

const MIB = 2 ** 20;
const TICK_MS = 25;

function simulate(workers, roomMib) {
  const scheduler = new Scheduler(workers, roomMib * MIB);
  const tasks = new Set();
  const world = { nowMs: 0, peakMib: 0, preemptions: 0, submit, runFor };

  /** Work of equal units, of which it keeps one more in line than can run, as a computation does. */
  function submit({ unitMs, mib = 10, units = Infinity, lane = 'long' }) {
    const work = { servedMs: 0, done: 0, tookMs: undefined };
    const [account, startedAt] = [newAccount(), world.nowMs];
    let ordered = 0;
    const order = () => {
      if (ordered++ >= units) return;
      const task = { work, account, seconds: lane === 'long' ? unitMs / 1000 : 0, bytes: 0, leftMs: unitMs };
      const becomes = (change) => () => Object.assign(task, change);
      task.run = becomes({ running: true });
      task.pause = becomes({ running: false });
      task.preempt = () => {
        world.preemptions++;
        Object.assign(task, { running: false, bytes: 0, leftMs: unitMs });
      };
      task.tick = () => {
        work.servedMs += TICK_MS;
        task.bytes = mib * MIB;
        task.leftMs -= TICK_MS;
      };
      task.finish = () => {
        if (++work.done === units) work.tookMs = world.nowMs - startedAt;
        tasks.delete(task);
        scheduler.remove(task);
        order();
      };
      tasks.add(task);
      scheduler.add(task, lane);
    };
    for (let i = 0; i <= workers; i++) order();
    return work;
  }

  function runFor(ms) {
    for (const end = world.nowMs + ms; world.nowMs < end; ) {
      world.nowMs += TICK_MS;
      for (const task of [...tasks].filter(({ running }) => running)) task.tick();
      scheduler.advance(TICK_MS);
      for (const task of [...tasks].filter(({ leftMs }) => leftMs <= 0)) task.finish();
      world.peakMib = Math.max(
        world.peakMib,
        [...tasks].reduce((sum, { bytes }) => sum + bytes / MIB, 0),
      );
    }
  }
  return world;
}

test('accounts share the workers equally, whatever their units and however late they come', () => {
  const world = simulate(2, 3072);
  const works = [world.submit({ unitMs: 100 }), world.submit({ unitMs: 1500 })];
  world.runFor(50_000);
  works.push(world.submit({ unitMs: 600_000 }));
  world.runFor(5000);
  const before = works.map(({ servedMs }) => servedMs);
  world.runFor(90_000);
  const served = works.map(({ servedMs }, i) => servedMs - before[i]);
  expect(served[0] + served[1] + served[2]).toBe(2 * 90_000);
  expect(Math.max(...served) - Math.min(...served)).toBeLessThan(4000);
});

test.each([
  [4, 1000, 3072],
  [4, 60, 200],
  [64, 10, 3072],
  [64, 10, 200],
])(
  'beside %i jobs of %i MiB in a room of %i, small work takes little more than its own time',
  (jobs, mib, room) => {
    const world = simulate(2, room);
    for (let job = 0; job < jobs; job++) world.submit({ unitMs: 300_000, mib });
    for (const pause of [3000, 40_000]) {
      world.runFor(pause);
      const small = [
        world.submit({ unitMs: 25, units: 1, lane: 'quick' }),
        world.submit({ unitMs: 350, units: 1, lane: 'quick' }),
        world.submit({ unitMs: 50, units: 14 }),
        world.submit({ unitMs: 25, units: 1 }),
      ];
      world.runFor(1000);
      expect(small.map(({ tookMs }) => tookMs <= 1000)).toEqual([true, true, true, true]);
    }
    expect(world.peakMib).toBeLessThanOrEqual(room);
  },
);

test('a stream goes on beside jobs that fill the room', () => {
  const world = simulate(2, 3072);
  for (let job = 0; job < 8; job++) world.submit({ unitMs: 300_000, mib: 850 });
  world.runFor(20_000);
  const stream = world.submit({ unitMs: 100 });
  world.runFor(30_000);
  expect(stream.servedMs).toBeGreaterThan(12_000);
});

test('large units take turns at the room, and each size is found out once', () => {
  const world = simulate(2, 2048);
  const works = [400, 400, 400, 1400].map((mib) => world.submit({ unitMs: 5000, mib }));
  world.runFor(200_000);
  expect(Math.min(...works.map(({ done }) => done))).toBeGreaterThan(8);
  expect(world.preemptions).toBeLessThanOrEqual(works.length + 1);
  expect(world.peakMib).toBeLessThanOrEqual(new WorkMemory(2048 * MIB).heavyBytes / MIB);
});

test('a quick task that overstays shares the workers with long work', () => {
  const world = simulate(1, 3072);
  const works = ['long', 'quick'].map((lane) => world.submit({ unitMs: 600_000, units: 1, lane }));
  world.runFor(20_000);
  expect(works[0].servedMs + works[1].servedMs).toBeLessThan(20_500);
  expect(Math.abs(works[0].servedMs - works[1].servedMs)).toBeLessThan(1000);
});
