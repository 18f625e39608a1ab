/** Real Chromium on a real server, behind the faulty proxy. */

import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { hasChromium, launchChromium } from '../support/chromium.js';
import {
  type Environment,
  hasEnded,
  type Server,
  startServer,
  temporaryFolder,
} from '../support/processes.js';
import { BLANK_PATH, type FaultyProxy, startProxy } from './proxy.js';

const PATIENCE_MS = 60_000;

export interface Explorer {
  proxy(): FaultyProxy;
  /** The test fails if the page throws, breaks its security policy or fetches from elsewhere. */
  open(address?: string): Promise<Page>;
  /** In a browser profile of its own, which closes with the test. */
  openAnother(address: string, options?: BrowserContextOptions): Promise<Page>;
  /** Asks the server, past the proxy. */
  api(path: string, init?: RequestInit): Promise<Response>;
  stopServer(): Promise<unknown>;
  /** With the same data as before, and these settings. */
  restartServer(settings?: Environment): Promise<void>;
}

/** The server always has the settings in `environment`. */
export function useExplorer(environment: Environment = {}): Explorer {
  let server: Server;
  let proxy: FaultyProxy;
  let browser: Browser;
  let page: Page;
  const others: Page[] = [];
  const faults: string[] = [];
  const usual = { WORKERS: 1, DATA_DIR: temporaryFolder(), ...environment };

  const newPage = async (options: BrowserContextOptions = {}): Promise<Page> => {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const context = await browser.newContext({ permissions, reducedMotion: 'reduce', ...options });
    const made = await context.newPage();
    made.setDefaultTimeout(PATIENCE_MS);
    made.on('pageerror', (error) => faults.push(String(error)));
    made.on('console', (said) => /Content.Security.Policy/i.test(said.text()) && faults.push(said.text()));
    made.on('request', (request) => {
      const url = request.url().replace(/^blob:/, '');
      if (!url.startsWith(proxy.url) && !url.startsWith('data:')) faults.push(url);
    });
    return made;
  };
  let visits = 0;
  const visit = async (tab: Page, address: string): Promise<Page> => {
    // A new query makes the browser load the page afresh, which a new fragment does not.
    await tab.goto(`${proxy.url}/?visit=${visits++}#${address}`);
    return tab;
  };

  beforeAll(async () => {
    if (!hasChromium) return;
    [server, browser] = await Promise.all([startServer(usual), launchChromium()]);
    proxy = await startProxy(server.url);
    page = await newPage();
  });
  beforeEach(({ skip }) => skip(!hasChromium, 'no Chromium'));
  afterEach(async () => {
    // A crash would otherwise show only as pages that do not load.
    if (server && hasEnded(server) && !server.child.killed)
      throw new Error(`The server has crashed:\n${server.output().slice(-4000)}`);
    for (const other of others.splice(0)) await other.context().close();
    if (page?.url().startsWith('http')) {
      // A page that stayed open would go on asking and storing, into the next test.
      await page.goto(proxy.url + BLANK_PATH);
      await page.evaluate(() => [localStorage.clear(), sessionStorage.clear()]);
    }
    if (proxy) Object.assign(proxy, { faultFor: () => undefined, log: [], retryAfter: undefined });
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    proxy?.close();
    await server?.stop('SIGKILL');
  });

  return {
    proxy: () => proxy,
    open: (address = '') => visit(page, address),
    async openAnother(address, options) {
      others.unshift(await newPage(options));
      return visit(others[0], address);
    },
    api: (path, init) => fetch(`${server.url}/${path}`, init),
    stopServer: () => server.stop('SIGKILL'),
    async restartServer(settings = {}) {
      await server.stop('SIGKILL');
      server = await startServer({ ...usual, ...settings });
      proxy.target = server.url;
    },
  };
}

export function eventually<Value>(read: () => Promise<Value> | Value) {
  return expect.poll(read);
}

export const region = (page: Page, name: string) => page.locator(`section[aria-label="${name}"]`);
export const button = (scope: Page | Locator, name: string) =>
  scope.getByRole('button', { name, exact: true });
export const press = (scope: Page | Locator, name: string) => button(scope, name).click();
export const choose = (scope: Page | Locator, name: string) =>
  scope.getByRole('radio', { name, exact: true }).check();
export const follow = (page: Page, name: string) => page.getByRole('link', { name, exact: true }).click();
export const square = (page: Page, name: string) =>
  page.locator(`.squares > button:is([aria-label="${name}"], [aria-label^="${name},"])`);
export const text = (locator: Locator) => eventually(() => locator.innerText());
export const count = (page: Page) =>
  eventually(() => page.locator('[aria-busy=false] #count').allTextContents());
export const address = (page: Page) => eventually(() => page.evaluate(() => location.hash.slice(1)));
export const clipboard = (page: Page) =>
  eventually(() => page.evaluate(() => navigator.clipboard.readText()));

export async function enter(page: Page, label: string, value: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press('Enter');
}

/** What axe finds on the page as it stands, once no answer is on its way. */
export async function violations(page: Page): Promise<unknown[]> {
  await eventually(() => page.locator('[aria-busy=true]').count()).toBe(0);
  const results = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  return results.violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]);
}

/** The text of the file that the button saves. */
export function saved(page: Page, name: string): Promise<string> {
  return savedBy(page, () => press(page, name));
}

export async function savedBy(page: Page, act: () => unknown): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return readFile(await download.path(), 'utf8');
}
