/**
 * Finishes dist after `tsc`. The command and the threads are bundled, since loading some hundred modules one by one
 * would take most of a quick question's time. `require` gets a folder of its own, for the sake of the types.
 */

import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import type { z } from 'zod';

/** The packages that nearly every question loads. All others stay dependencies. */
const BUNDLED = ['zod', 'commander', 'papaparse', '@noble/hashes', 'env-paths'];

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** zod would bring its messages in sixty languages. */
const onlyEnglish: Plugin = {
  name: 'only English',
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

const BUNDLING: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  minifyWhitespace: true,
  lineLimit: 200,
  plugins: [onlyEnglish],
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  // The CommonJS packages among the bundled ones call `require`.
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
};

// Piscina loads a thread's code with `require`, and a thread may be ended at any moment. Node aborts the whole process
// if that moment falls within the `require` of an ES module, so this bundle has to be CommonJS.
await build({
  ...BUNDLING,
  entryPoints: ['src/runtime/threads/thread.ts'],
  outfile: 'dist/runtime/thread.cjs',
  format: 'cjs',
  define: { 'import.meta.url': 'bundleUrl' },
  banner: { js: "'use strict'; const bundleUrl = require('node:url').pathToFileURL(__filename).href;" },
});

// What the command imports on demand, such as the server, goes to chunks that a quick question never reads.
rmSync('dist/chunks', { recursive: true, force: true });
await build({
  ...BUNDLING,
  entryPoints: [{ in: 'src/cli/main.ts', out: 'cli/main' }],
  outdir: 'dist',
  splitting: true,
  chunkNames: 'chunks/[name]-[hash]',
});
chmodSync('dist/cli/main.js', 0o755);

// Not every bundler imports JSON without a plug-in, so the library gets the flip certificates as JavaScript.
await build({
  entryPoints: ['src/flip/certificates.ts'],
  outfile: 'dist/flip/certificates.js',
  bundle: true,
  format: 'esm',
});
rmSync('dist/flip/certificates.json', { force: true });

// An editor shows each parameter's description from its schema: see src/library/descriptions.ts.
const { ROUTES }: typeof import('../src/questions/index.js') = await import(
  pathToFileURL('dist/questions/index.js').href
);
const described = Object.entries(ROUTES).map(([route, { parameters }]) => {
  const fields = Object.entries<z.ZodType>(parameters.shape).map(
    ([name, { description }]) => `    /** ${description} */\n    ${name}?: unknown;\n`,
  );
  return `  ${route}: {\n${fields.join('')}  };\n`;
});
writeFileSync('dist/library/descriptions.d.ts', `export interface Descriptions {\n${described.join('')}}\n`);

const licences = BUNDLED.map((name) => {
  const file = readdirSync(`node_modules/${name}`).find((each) => /^licen[cs]e/i.test(each));
  return `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}`;
});
writeFileSync('dist/LICENSES.txt', licences.join('\n\n'));

rmSync('dist/cjs', { recursive: true, force: true });
for (const name of readdirSync('dist').filter(
  (each) => !['web', 'cli', 'chunks', 'runtime', 'http'].includes(each),
)) {
  const isTypes = (path: string): boolean => path.endsWith('.d.ts') || statSync(path).isDirectory();
  cpSync(`dist/${name}`, `dist/cjs/${name}`, { recursive: true, filter: isTypes });
}
writeFileSync('dist/cjs/package.json', '{ "type": "commonjs" }\n');
for (const entry of ['index', 'puzzles', 'server'])
  writeFileSync(`dist/cjs/${entry}.js`, `module.exports = require('../${entry}.js');\n`);
