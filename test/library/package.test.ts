// The packed tarball, unpacked outside the checkout beside nothing but its declared dependencies.

import { execFile } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { hasChromium, launchChromium } from '../support/chromium.js';
import { temporaryFolder } from '../support/processes.js';

const PRINTED = '365596,1000000000000000,0,true,12,invalid-request';

const home = temporaryFolder();
const installed = join(home, 'node_modules/nchess');
const tool = (name) => resolve('node_modules/.bin', name);
let tarball = '';

async function run(program, words, cwd = home) {
  const { stdout, stderr } = await promisify(execFile)(program, words, { cwd }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return `${stdout}${stderr}`.trim();
}

beforeAll(async () => {
  await run('npm', ['pack', '--silent', '--ignore-scripts', '--pack-destination', home], '.');
  tarball = readdirSync(home)[0];
  mkdirSync(installed, { recursive: true });
  await run('tar', ['-xzf', tarball, '-C', installed, '--strip-components=1']);
  for (const name of [
    ...Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies),
    '@types/node',
  ]) {
    mkdirSync(dirname(join(home, 'node_modules', name)), { recursive: true });
    symlinkSync(resolve('node_modules', name), join(home, 'node_modules', name));
  }
  for (const name of ['use.mts', 'use.cts']) copyFileSync('test/library/uses/typed.ts', join(home, name));
});

test('compiles under tsc --strict, and runs by import and by require', async () => {
  const flags = ['--strict', '--module', 'node16', '--target', 'es2022', '--types', 'node'];
  await run(tool('tsc'), [...flags, '--skipDefaultLibCheck', '--checkers', '1', 'use.mts', 'use.cts']);
  expect(readFileSync(join(home, 'use.cjs'), 'utf8')).toContain('require("nchess")');
  for (const program of ['use.mjs', 'use.cjs']) expect(await run(process.execPath, [program])).toBe(PRINTED);
  writeFileSync(join(home, 'server.cjs'), "console.log(typeof require('nchess/server').buildApp);");
  expect(await run(process.execPath, ['server.cjs'])).toBe('function');
});

test.skipIf(!hasChromium)(
  'runs in a browser from a plain bundle, which has nothing of the server',
  async () => {
    const { outputFiles, metafile } = await build({
      entryPoints: [join(home, 'use.mts')],
      bundle: true,
      write: false,
      metafile: true,
    });
    expect(
      Object.keys(metafile.inputs).filter((path) => /dist.(runtime|http|cli)|fastify|pino/.test(path)),
    ).toEqual([]);
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      const printed = new Promise((done, fail) =>
        page.on('console', (line) => done(line.text())).on('pageerror', fail),
      );
      await page.addScriptTag({ content: outputFiles[0].text });
      expect(await printed).toBe(PRINTED);
    } finally {
      await browser.close();
    }
  },
);

test("its types have each field's description, for an editor to show", () => {
  for (const folder of ['dist', 'dist/cjs']) {
    const declared = readFileSync(join(installed, folder, 'library/descriptions.d.ts'), 'utf8');
    expect(declared).toMatch(/\/\*\* Half the width .* \*\/\s+precision\?/);
    expect(declared).not.toContain('/** undefined');
  }
});

test('passes publint and attw', async () => {
  expect(await run(tool('publint'), ['run', '--strict', tarball])).toContain('All good');
  expect(
    await run(tool('attw'), [tarball, '--entrypoints', '.', 'puzzles', 'server', '--no-definitely-typed']),
  ).toContain('No problems found');
});

test('has no dead link in its docs', () => {
  const pages = readdirSync(installed, { recursive: true }).filter((path) => path.endsWith('.md'));
  const textOf = (path) => readFileSync(path, 'utf8').replace(/```.*?```/gs, '');
  const anchorsOf = (path) =>
    [...textOf(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = pages.flatMap((page) =>
    [...textOf(join(installed, page)).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(
      ([link, path, anchor]) => {
        const target = path ? join(installed, dirname(page), path) : join(installed, page);
        return {
          where: `${page} ${link}`,
          isAlive: existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)),
        };
      },
    ),
  );
  expect(links.length).toBeGreaterThan(20);
  expect(links.filter(({ isAlive }) => !isAlive).map(({ where }) => where)).toEqual([]);
});

test.skipIf(!hasChromium)(
  'the recipe for a Web Worker makes a puzzle, hears of progress, and cancels',
  async () => {
    const files = [...readFileSync('docs/recipes.md', 'utf8').matchAll(/```js\n\/\/ (\w+\.js)\n(.*?)```/gs)];
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      await page.route('**/', (route) =>
        route.fulfill({ contentType: 'text/html', body: '<title>Game</title>' }),
      );
      for (const [, name, contents] of files) {
        const { outputFiles } = await build({
          stdin: { contents, resolveDir: home },
          bundle: true,
          format: 'esm',
          write: false,
        });
        await page
          .context()
          .route(`**/${name}`, (route) =>
            route.fulfill({ contentType: 'text/javascript', body: outputFiles[0].text }),
          );
      }
      await page.goto('http://localhost/');
      const played = await page.evaluate(`import('/game.js').then(async ({ make }) => {
      const cancel = new AbortController();
      const input = { n: 8, stars: 1, seed: 1 };
      const cancelled = make({ ...input, difficulty: 'expert' }, { onProgress: () => cancel.abort(), signal: cancel.signal });
      const made = make({ ...input, difficulty: 'easy' }, { onProgress() {}, signal: new AbortController().signal });
      return [await cancelled.catch((error) => error.name), (await made).grade];
    })`);
      expect(played).toEqual(['AbortError', 'easy']);
    } finally {
      await browser.close();
    }
  },
);
