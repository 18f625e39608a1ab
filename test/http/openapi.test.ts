import { spawnSync } from 'node:child_process';
import { copyFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { generateSource } from 'oazapfts';
import { generateApi } from 'swagger-typescript-api';
import { expect, test } from 'vitest';
import { buildApp } from '../../src/server.js';
import { startApi } from '../support/api.js';
import { document as committed, requestFaults } from '../support/openapi.js';
import { temporaryFolder } from '../support/processes.js';

const api = await startApi();

test('openapi/openapi.json is current; if not, run `npm run openapi`', async () => {
  const app = await buildApp({ DATA_DIR: temporaryFolder(), WORKERS: 1, LOG_LEVEL: 'silent' });
  await app.ready();
  const made = app.swagger();
  await app.close();
  expect(committed).toEqual(made);
  for (const path of ['/openapi.json', '/docs/json', '/docs/yaml'])
    expect(JSON.parse(await api.ask(path))).toEqual(made);
});

test('every operation and parameter is described, and every reference leads somewhere', () => {
  const operations = Object.values(committed.paths).flatMap(Object.values);
  const described = [...operations, ...operations.flatMap(({ parameters = [] }) => parameters)];
  expect(described.filter(({ description }) => !description)).toEqual([]);
  const named = [...JSON.stringify(committed).matchAll(/"#\/components\/schemas\/(\w+)"/g)].map(
    ([, name]) => name,
  );
  expect(new Set(named)).toEqual(new Set(Object.keys(committed.components.schemas)));
});

test("the document's example requests work", async () => {
  for (const [path, { get, post }] of Object.entries(committed.paths)) {
    if (path.startsWith('/jobs')) continue;
    const url = path.replace('{index}', '0');
    const examples = (get?.parameters ?? []).filter((each) => each.in === 'query' && 'example' in each);
    if (get?.parameters)
      await api.ask(`${url}?${examples.map(({ name, example }) => `${name}=${example}`).join('&')}`);
    if (post) await api.ask(url, post.requestBody.content['application/json'].example);
  }
});

test('what a reply holds may be sent back, by the document and in fact', async () => {
  const { problem, solution } = await api.ask(
    '/puzzle?n=5&stars=1&seed=1&origin=1&fields=squares,board,ascii',
  );
  const { item, army, walls } = await api.ask('/solve?n=4&army=KKR&walls=b2&fields=squares,board,fen,ascii');
  for (const value of [
    { ...problem, item: solution },
    { n: 4, army, walls, item },
    { army, board: item.ascii },
    { ...problem, board: solution.board },
  ]) {
    expect(requestFaults('POST', '/check', { type: 'application/json', value })).toEqual([]);
    expect((await api.ask('/check', value)).valid).toBe(true);
  }
});

test('a parameter in a query is never an object or an array, which the service would refuse', () => {
  const operations = Object.values(committed.paths).flatMap(Object.values);
  const schemas = operations.flatMap(({ parameters = [] }) => parameters.map(({ schema }) => schema));
  expect(JSON.stringify(schemas)).not.toMatch(/"(object|array)"/);
});

test('/docs shows it', async () => {
  expect(await api.ask('/docs')).toContain('swagger-ui');
  expect(JSON.parse(await api.ask('/docs/json')).openapi).toBe('3.1.0');
});

test('it passes the recommended rules of Redocly, without a warning', () => {
  const env = { ...process.env, REDOCLY_TELEMETRY: 'off', REDOCLY_SUPPRESS_UPDATE_NOTICE: 'true' };
  const { stdout, status } = spawnSync('node_modules/.bin/redocly', ['lint', '--format=json'], {
    encoding: 'utf8',
    env,
  });
  expect([JSON.parse(stdout).problems, status]).toEqual([[], 0]);
});

test('no schema is a bare true or false where generators expect an object', () => {
  expect(JSON.stringify(committed)).not.toMatch(/"items":(true|false)/);
});

const GENERATORS = {
  'swagger-typescript-api': (spec, output) =>
    generateApi({ spec, output, fileName: 'client.ts', silent: true }),
  oazapfts: async (spec, output) => writeFileSync(join(output, 'client.ts'), await generateSource(spec)),
};

test.each(Object.keys(GENERATORS))(
  'a client from %s compiles strictly, and calls the service',
  async (name) => {
    const output = temporaryFolder();
    symlinkSync(resolve('node_modules'), join(output, 'node_modules'));
    await GENERATORS[name](structuredClone(committed), output);
    copyFileSync(`test/http/clients/${name}.ts`, join(output, 'calls.ts'));
    const flags = '--ignoreConfig --strict --target es2023 --module nodenext --lib es2023,dom'.split(' ');
    const compiled = spawnSync(
      'node_modules/.bin/tsc',
      [...flags, '--skipDefaultLibCheck', '--checkers', '1', join(output, 'calls.ts')],
      { encoding: 'utf8' },
    );
    expect([compiled.stdout, compiled.status]).toEqual(['', 0]);

    const { call } = await import(join(output, 'calls.js'));
    expect(await call(api.url)).toEqual({
      count: '65',
      columns: [0, 4, 7, 5, 2, 6, 1, 3],
      valid: true,
      minimum: 12,
      state: 'done',
      refusal: 'too-large',
    });
  },
);
