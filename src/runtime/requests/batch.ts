/**
 * A batch, in order. Its small questions go to the threads in slices, which share the long lane with other work as
 * one job would. Each of the others is asked as a plain request of the same client, with its limits and its wait.
 */

import { toNchessError } from '../../errors.js';
import type { Service } from '../service.js';
import { newAccount } from '../threads/scheduled-task.js';
import { answerLine, batchLine, errorLine } from './batch-lines.js';
import type { Client } from './requests.js';

const SLICE = 100;

export async function* batchLines(
  texts: readonly string[],
  { runtime, requests }: Service,
  client: Client,
  onFailure: (cause: unknown) => void,
): AsyncGenerator<string, void> {
  const { pool } = runtime.resources;
  const options = { signal: client.hangUp, account: newAccount() };
  const slices: Promise<(string | undefined)[]>[] = [];
  let sent = 0;

  const askSingly = async (text: string): Promise<string> => {
    try {
      const body = { format: 'json', bytes: Buffer.from(text) } as const;
      const response = await requests.ask(
        await requests.read('batched', { query: {}, body }, client),
        client,
      );
      return 'job' in response ? batchLine(202, response.job.body) : answerLine(response.answer);
    } catch (error) {
      client.hangUp.throwIfAborted();
      if (toNchessError(error).code === 'internal-error') onFailure(error);
      return errorLine(error);
    }
  };

  for (let first = 0; first < texts.length; first += SLICE) {
    for (; sent < texts.length && slices.length <= pool.workers; sent += SLICE) {
      // Where a slice fails as a whole, each of its questions gets its own verdict.
      slices.push(pool.run('batch', texts.slice(sent, sent + SLICE), options).catch(() => []));
    }
    const quick = (await slices.shift()) ?? [];
    let ready = '';
    for (const [i, text] of texts.slice(first, first + SLICE).entries()) {
      if (quick[i] === undefined && ready !== '') yield ready;
      ready = quick[i] === undefined ? await askSingly(text) : ready + quick[i];
    }
    yield ready;
  }
}
