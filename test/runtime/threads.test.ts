import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { pino } from 'pino';
import { describe, expect, test } from 'vitest';
import { workOf } from '../../src/questions/computations/work-of.js';
import { summariseComputation } from '../../src/runtime/answering/plan-summary.js';
import { Progress } from '../../src/runtime/answering/progress.js';
import { UnitRun } from '../../src/runtime/answering/units.js';
import { Pool, THREAD_BUNDLE } from '../../src/runtime/threads/pool.js';
import { square } from '../support/problems.js';

const planned = (computation) => summariseComputation({ computation, work: workOf(computation) });
const log = pino({ level: 'silent' });

describe('the pool', () => {
  const whole = (pool, topic, problem, seconds = 0) => {
    const { computation, key } = planned({ topic, problem });
    return pool.run('whole', { computation, key }, { seconds });
  };

  test.each([
    ['memory', { heapBytes: 24 * 2 ** 20 }, 'solve', square(4000, { piece: 'king' }), /memory limit/],
    ['time', { taskSeconds: 1 }, 'count', square(21), /time limit/],
  ])('fails a task that runs out of %s, and only that one', async (_name, limit, topic, problem, detail) => {
    // As NODE_OPTIONS would set it.
    setFlagsFromString('--max-old-space-size=4096');
    const pool = new Pool({ workers: 1, warmThreads: 0, kernel: 'wasm', log, ...limit });
    await expect(whole(pool, topic, problem)).rejects.toMatchObject({
      document: { code: 'too-large', detail: expect.stringMatching(detail) },
    });
    // A long estimate lifts the time limit, which a cold thread on a busy machine could pass.
    expect((await whole(pool, 'count', square(8), 60)).result).toContain('"count":"92"');
    await pool.close();
  });

  // Node aborts the process when a thread is ended within such a `require`, which is too brief a moment for a test to hit.
  test('has its threads require no ES module', () => {
    const script = 'typeof require(process.argv[1]).default';
    const flags = ['--no-experimental-require-module', '--print', script, fileURLToPath(THREAD_BUNDLE)];
    const { stdout, stderr } = spawnSync(process.execPath, flags, { encoding: 'utf8' });
    expect([stdout, stderr]).toEqual(['function\n', '']);
  });
});

test('a unit that arrives twice is counted and saved once', () => {
  const computation = planned({ topic: 'count', problem: square(18) });
  const saved = [];
  const resources = {
    archive: { keepUnit: (_key, unit) => saved.push(unit) },
    metrics: { unitsDone: { inc() {} } },
  };
  const progress = new Progress(computation, { workers: 1, kernel: 'wasm' });
  const run = new UnitRun(computation, progress, resources, new AbortController().signal);
  run.accept(1, 'first');
  const once = progress.forecast().progress;
  run.accept(1, 'second');
  expect([run.parts[1], saved, progress.forecast().progress]).toEqual(['first', [1], once]);
  expect(run.missing.size).toBe(computation.shares.length - 1);
});
