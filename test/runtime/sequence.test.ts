import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { QUICK_SECONDS } from '../../src/work/limit.js';
import { startApi } from '../support/api.js';
import { newGate } from '../support/gate.js';
import { partWay, unitsSaved } from '../support/long-work.js';
import { temporaryFolder } from '../support/processes.js';

test('a sequence of quick terms goes on from its saved terms after kill -9', async () => {
  const environment = { DATA_DIR: temporaryFolder(), WORKERS: 1 };
  const gate = newGate(100);
  const first = await startApi({ ...environment, ...gate.environment });
  const { id } = await first.startJob({ kind: 'sequence', piece: 'king', rows: 6, cols: '1..160', k: 'any' });
  expect(await partWay(first, id, 0.6)).toMatchObject({ resumable: true });
  // Terms are saved only once the sequence has taken more than a moment.
  await sleep(1000 * QUICK_SECONDS);
  gate.holdFrom(121);
  await unitsSaved(environment.DATA_DIR, 120);
  await first.stop('SIGKILL');

  const second = await startApi(environment);
  const { result } = await second.jobWhen(id);
  expect(await second.metric('computations_total')).toBe(40);
  expect(result.terms.map(({ index }) => index)).toEqual(Array.from({ length: 160 }, (_, i) => i + 1));
  for (const { index, count } of [result.terms[5], result.terms[159]])
    expect((await second.ask(`/count?piece=king&rows=6&cols=${index}&k=any`)).count).toBe(count);
});

test('a sequence that stopped short for want of memory runs again where there is more', async () => {
  const DATA_DIR = temporaryFolder();
  const request = { kind: 'sequence', piece: 'king', n: '44..44' };
  const small = await startApi({ DATA_DIR, WORKERS: 1, MEMORY_MB: 384 });
  const { id } = await small.startJob(request);
  expect(await small.jobWhen(id)).toMatchObject({
    state: 'done',
    result: { complete: false, stoppedBy: { detail: expect.stringMatching(/memory/i) } },
  });
  await small.stop();

  const large = await startApi({ DATA_DIR, WORKERS: 1, MEMORY_MB: 4096 });
  expect((await large.get(`/jobs/${id}`)).body.state).toBe('done');
  expect(await large.startJob(request)).toMatchObject({ id, endedAt: null });
  await large.stop('SIGKILL');
});
