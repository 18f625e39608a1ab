// A thread of the pool whose tasks wait at the gate. To the pool such a task is a slow one, which it can pause or end.

const { readFileSync } = require('node:fs');
const { default: runTask, wake } = require('../../dist/runtime/thread.cjs');

const POLL_MS = 20;
const neverWoken = new Int32Array(new SharedArrayBuffer(4));

/** On a busy machine a small count can be done in units too, and it must pass. */
const isLong = ({ topic, problem }) =>
  ['count', 'indexing'].includes(topic) && problem.piece === 'queen' && problem.rows >= 17;

function isHeld({ name, input }) {
  const meetsGate = name === 'readTerm' || (name === 'unit' && isLong(input.computation));
  return meetsGate && (input.unit ?? input.index) >= Number(readFileSync(process.env.GATE_FILE, 'utf8'));
}

async function runAfterGate(call) {
  let checkpoint;
  while (isHeld(call)) {
    checkpoint ??= (await import('../../dist/runtime/threads/control.js')).checkpointOn(call.control);
    checkpoint();
    Atomics.wait(neverWoken, 0, 0, POLL_MS);
  }
  return runTask(call);
}

module.exports = { __esModule: true, default: runAfterGate, wake };
