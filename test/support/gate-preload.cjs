// Gives the pool's threads the entry point of gate-thread.cjs.
const { isMainThread } = require('node:worker_threads');

if (isMainThread && process.argv[1].endsWith('main.js')) {
  const piscina = require('piscina');
  const filename = require.resolve('./gate-thread.cjs');
  const { run } = piscina.prototype;
  piscina.prototype.run = function (task, options) {
    return run.call(this, task, { ...options, filename });
  };
}
