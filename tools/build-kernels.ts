/**
 * Compiles the kernels into a TypeScript module, so that the library reads no file and runs from any bundle.
 * It is not run by tsx, which would spend a gigabyte on transforming the compiler.
 */

import { writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';

// The optimiser is itself megabytes of WebAssembly, and V8 would spend longer on optimising that than it runs.
setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
const { default: asc } = await import('assemblyscript/asc');

/** The name that each kernel's bytes are exported under, and its entry file. */
const KERNELS: Readonly<Record<string, string>> = {
  FLIP: 'kernel/flip/index.ts',
  IN_ORDER: 'kernel/in-order/index.ts',
  QUEENS: 'kernel/queens/index.ts',
  SEARCH: 'kernel/search/index.ts',
  SWEEP: 'kernel/sweep/index.ts',
};

const OUTPUT = 'src/work/kernels.generated.ts';
const OPTIONS = '--enable simd --runtime stub -O3 --shrinkLevel 0 --transform ./kernel/inline.js'.split(' ');

async function compile(entry: string): Promise<string> {
  let base64 = '';
  const { error } = await asc.main([entry, '--outFile', 'kernel.wasm', ...OPTIONS], {
    stderr: process.stderr,
    writeFile(_name, contents) {
      base64 = Buffer.from(contents).toString('base64');
    },
  });
  if (error) throw error;
  return base64;
}

const lines = ['// Written by `npm run build:kernel` from the sources in kernel/.'];
for (const [name, entry] of Object.entries(KERNELS)) {
  lines.push(`export const ${name}: string = '${await compile(entry)}';`);
}
writeFileSync(OUTPUT, `${lines.join('\n')}\n`);
