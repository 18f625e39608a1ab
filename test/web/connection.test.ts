/** The page when the network, a proxy or the server fails, and the jobs that must outlive that. */

import { afterEach, describe, expect, test } from 'vitest';
import { newGate } from '../support/gate.js';
import { startServer, temporaryFolder } from '../support/processes.js';
import {
  button,
  count,
  enter,
  eventually,
  follow,
  press,
  region,
  savedBy,
  text,
  useExplorer,
  violations,
} from './browser.js';

const { open, openAnother, api, proxy, stopServer, restartServer } = useExplorer(newGate(0).environment);

const TOKEN = { authorization: 'Bearer secret' };
const unfinishedJobs = async () =>
  (await (await api('jobs?limit=100', { headers: TOKEN })).json()).items.filter(
    ({ endedAt }) => endedAt === null,
  );
const running = () =>
  eventually(async () =>
    (await unfinishedJobs())
      .filter(({ kind }) => kind === 'count')
      .map(({ request }) => request.n ?? request.rows),
  );
const sent = (start) => proxy().log.filter(({ line }) => line.startsWith(start));
/** The largest board of queens that a plain request may count: minutes of work. One more needs a job. */
async function slowSide() {
  let n = 18;
  while ((await api(`count?n=${n + 1}`, { headers: { prefer: 'dry-run' } })).ok) n++;
  return n;
}

async function startJob() {
  const n = (await slowSide()) + 1;
  const page = await open(`n=${n}`);
  const panel = region(page, 'Count');
  await press(panel, 'Start the job');
  await text(panel).toMatch(/goes on if you leave.*"kind":"count"/s);
  return { n, page, panel };
}

/** The second half of a double click, once the page has answered the first. */
async function clickAgain(page) {
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

describe('a bad connection', () => {
  test('says that the server hangs, lets Cancel work, and shows no late reply', async () => {
    const page = await open();
    await page.clock.install();
    await count(page).toEqual(['92']);
    let release: (value?: unknown) => void;
    const hang = new Promise((resolve) => (release = resolve));
    proxy().faultFor = (line) => line.includes('n=7') && hang;
    await press(page, 'Decrease Rows');
    await eventually(() => sent('GET /count?n=7').length).toBe(1);
    await page.clock.fastForward(4000);
    await text(region(page, 'Count')).toContain('not answering');
    await press(region(page, 'Count'), 'Cancel');
    await text(region(page, 'Count')).toContain('Cancelled.');
    await press(page, 'Decrease Rows');
    await count(page).toEqual(['4']);
    release();
    await eventually(() => proxy().log.every(({ status }) => status !== undefined)).toBe(true);
    await count(page).toEqual(['4']);
  });

  test('saves a slow export when it is ready, in whatever view, and never one that was cut short', async () => {
    const problem = 'piece=knight&n=8&k=30';
    const page = await open(problem);
    await text(region(page, 'Gallery')).toContain('1 to 12');
    await restartServer({ DATA_DIR: temporaryFolder() });
    let release: (fault: string) => void;
    const faults = [new Promise((resolve) => (release = resolve)), undefined];
    proxy().faultFor = (line, request) => {
      if (!line.includes('/export')) return undefined;
      // With nothing saved and no time to wait, the first export is slow work, and becomes a job.
      if (sent('GET /export').length > 1) return faults.shift();
      request.headers.prefer = 'wait=0';
      return undefined;
    };
    await press(page, 'CSV');
    await follow(page, 'Jobs');
    await text(region(page, 'Downloads')).toMatch(/Saving knights-8x8.csv.*Cancel/s);
    expect(await violations(page)).toEqual([]);
    await eventually(() => sent('GET /export').length).toBe(2);
    const file = await savedBy(page, () => release('cut-short'));
    await eventually(() => region(page, 'Downloads').count()).toBe(0);
    await eventually(() => sent('GET /export').map(({ status }) => status)).toEqual([202, 200, 200]);
    expect(file).toBe(await (await api(`export?${problem}&format=csv`)).text());
  });
});

describe('jobs', () => {
  afterEach(async () => {
    await open('view=jobs');
    for (const { id } of await unfinishedJobs())
      await api(`jobs/${id}`, { method: 'DELETE', headers: TOKEN });
  });

  test('go on through a 502, a reload and another view, and are listed and cancelled there for good', async () => {
    proxy().faultFor = (line) => line.startsWith('GET /jobs/') && sent('GET /jobs/').length === 1 && 502;
    const { n, page, panel } = await startJob();
    await eventually(() => sent('GET /jobs/').length).toBeGreaterThan(1);
    await page.reload();
    await text(panel).toMatch(/(% done|Waiting for a free).*It goes on if you leave/);
    await follow(page, 'Jobs');
    const line = page.locator('li', { hasText: `Count: ${n} queens` });
    await line.locator('progress').waitFor();
    await running().toEqual([n]);
    expect(sent('DELETE')).toEqual([]);
    await press(line, 'Cancel');
    await text(line).toContain('Cancelled.');
    await clickAgain(page);
    await line.getByRole('link').click();
    await text(panel).toContain('Cancelled.');
    await page.reload();
    await text(panel).toContain('Cancelled.');
    await running().toEqual([]);
    await press(panel, 'Resume');
    await running().toEqual([n]);
    await text(panel).toContain('It goes on if you leave');
    await press(panel, 'Cancel');
    await button(panel, 'Resume').hover();
    await clickAgain(page);
    await text(panel).toContain('Cancelled.');
    await running().toEqual([]);
  });

  test('are cancelled once a stopped server is back, and a page that says it has stopped recovers by itself', async () => {
    const other = await openAnother('');
    await count(other).toEqual(['92']);
    const { panel } = await startJob();
    await stopServer();
    await press(other, 'Decrease Rows');
    await text(region(other, 'Count')).toContain('cannot be reached');
    await text(panel).toContain('cannot be reached');
    await press(panel, 'Cancel');
    await text(panel).toContain('Cancelling');
    await restartServer();
    await text(panel).toContain('Cancelled.');
    await running().toEqual([]);
    await count(other).toEqual(['40']);
    await text(region(other, 'Gallery')).toContain('1 to 12 of 40');
  });

  test('show again at once after a cut in the network, and are cancelled across one, with a true word on what is kept', async () => {
    const page = await open('view=distribution&piece=king&n=24');
    const panel = region(page, 'Distribution');
    await panel.getByRole('button', { name: /Go on if I leave|Start the job/ }).click();
    await text(panel).toContain('goes on if you leave');
    const [{ id }] = await unfinishedJobs();
    const cut = async () => {
      proxy().faultFor = () => 'drop';
      proxy().cut();
      await text(panel).toContain('cannot be reached');
    };
    await cut();
    Object.assign(proxy(), { faultFor: () => undefined, log: [] });
    await text(panel).toContain('goes on if you leave');
    // A long poll would keep the notice up until its end.
    expect(sent('GET /jobs/')[0].prefer).toBe('wait=0');
    await cut();
    await press(panel, 'Cancel');
    await eventually(() => sent('DELETE').length).toBeGreaterThan(0);
    proxy().faultFor = () => undefined;
    await text(panel).toContain('Cancelled.');
    const { state, resumable, progress } = await (await api(`jobs/${id}`)).json();
    expect(state).toBe('cancelled');
    const words = await panel.innerText();
    expect([/is kept/.test(words), /start afresh/.test(words)]).toEqual([
      resumable && progress > 0,
      !resumable,
    ]);
  });

  test('go on for one browser when another leaves, and both hear of a Cancel', async () => {
    const n = await slowSide();
    const page = await open(`n=${n}`);
    const other = await openAnother(`n=${n}`);
    for (const each of [page, other]) await text(region(each, 'Count')).toContain('Go on if I leave');
    await enter(page, 'Rows', '8');
    await count(page).toEqual(['92']);
    await running().toEqual([n]);
    await page.goBack();
    await text(region(page, 'Count')).toContain('Go on if I leave');
    await press(region(page, 'Count'), 'Cancel');
    await text(region(other, 'Count')).toContain('cancelled from elsewhere');
    await page.reload();
    await text(region(page, 'Count')).toContain('Cancelled.');
    await running().toEqual([]);
  });

  test('that the page walked away from give way when a client may have no more, but not while somebody else watches', async () => {
    const n = await slowSide();
    for (const question of [{ n: n + 1 }, { n: n + 1, unique: true }, { n: n + 2 }]) {
      const body = JSON.stringify({ kind: 'count', ...question });
      await api('jobs', { method: 'POST', body, headers: { 'content-type': 'application/json' } });
    }
    proxy().retryAfter = 0.5;
    proxy().faultFor = (line) => /examples|sample/.test(line) && 'drop';
    const page = await open(`n=${n}`);
    await text(region(page, 'Count')).toContain('Go on if I leave');
    const [{ id }] = await unfinishedJobs();
    const watcher = new AbortController();
    api(`jobs/${id}`, { headers: { prefer: 'wait=300' }, signal: watcher.signal }).catch(() => {});
    await page.getByLabel('Up to symmetry').check();
    await eventually(() => sent('DELETE').filter(({ status }) => status === 200).length).toBeGreaterThan(1);
    await text(region(page, 'Count')).toContain('as much work under way');
    expect((await unfinishedJobs())[0].id).toBe(id);
    watcher.abort();
    await text(region(page, 'Count')).toMatch(/Go on if I leave.*unique=true/s);
    await running().toEqual([n, n + 2, n + 1, n + 1]);
  });

  test('need the token where there is one, and under a rate limit are watched by long polls', async () => {
    const n = (await slowSide()) + 1;
    const page = await open('view=jobs');
    await restartServer({ API_TOKEN: 'secret', RATE_LIMIT: 1000 });
    await page.evaluate((hash) => location.assign(hash), `#n=${n}`);
    const panel = region(page, 'Count');
    await press(panel, 'Start the job');
    await text(panel).toContain('needs its token');
    await enter(page, 'API token', 'guess');
    await text(panel).toContain('wrong token');
    await enter(page, 'API token', 'secret');
    await text(panel).toMatch(/goes on if you leave.*Bearer \$API_TOKEN/s);
    await eventually(() => sent('GET /jobs/').at(-1)?.prefer).toBe('wait=30');
    await press(panel, 'Cancel');
    await text(panel).toContain('Cancelled.');
    expect(page.url()).not.toContain('secret');
  });
});

test('past the rate limit, sends nothing more before Retry-After', async () => {
  const page = await open();
  await count(page).toEqual(['92']);
  await page.clock.install();
  const [usual, limited] = [proxy().target, await startServer({ WORKERS: 1, RATE_LIMIT: 1 })];
  await fetch(`${limited.url}/count?n=1`);
  proxy().target = limited.url;
  await press(page, 'Decrease Rows');
  for (const name of ['Count', 'Gallery']) await text(region(page, name)).toContain('only so many requests');
  await page.clock.runFor(1000);
  proxy().log.length = 0;
  await press(page, 'Decrease Rows');
  await page.clock.runFor(20_000);
  proxy().target = usual;
  await limited.stop('SIGKILL');
  expect(proxy().log).toEqual([]);
  await page.clock.runFor(45_000);
  await count(page).toEqual(['4']);
});
