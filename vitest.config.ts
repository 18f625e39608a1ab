import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { builtCode } from './test/support/built-code.js';
import { noSkips } from './test/support/no-skips.js';
import { SlowFirst } from './test/support/slow-first.js';

const { CI, NCHESS_SKIP_BUILD } = process.env;

export default defineConfig({
  // Where the build is skipped outside CI, dist may be older than src.
  plugins: CI || !NCHESS_SKIP_BUILD ? [builtCode] : [],
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    setupFiles: 'test/support/setup.ts',
    reporters: CI ? ['default', noSkips] : ['default'],
    server: { deps: { external: [/\/dist\//] } },
    sequence: { sequencer: SlowFirst },
    // Many tests wait for a server's timers, and the one worker more uses that time.
    maxWorkers: availableParallelism() + 1,
    // A worker keeps its modules from file to file, and with them the machine code that V8 has made of the solvers.
    isolate: false,
    execArgv: [
      // Brute force and the solvers make much short-lived garbage, and no core is idle to help collect it.
      '--max-semi-space-size=64',
      '--single-threaded-gc',
      // Most of the code runs briefly, so V8's usual optimising would take a quarter of the time.
      '--max-inlined-bytecode-size-cumulative=150',
      // Later versions of Node refuse this flag.
      ...(process.version.startsWith('v20.') ? ['--interrupt-budget=1000000'] : []),
    ],
    // Generous on purpose: a time-out here catches a hang. Speed belongs to the benchmark.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 60 } },
  },
});
