/** Keeps the bodies of open requests within their share of memory. One that does not fit yet is left unread. */

import { EventEmitter, once } from 'node:events';
import { Transform } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { busy } from '../errors.js';
import { ConcurrencyLimit } from '../runtime/requests/concurrency-limit.js';
import { LIMITS, SMALL_BODY_BYTES } from '../runtime/settings/limits.js';
import { addressOf } from './client.js';

/** A body is held as it arrived, and once more in one piece. */
const COPIES = 2;

export function admitLargeBodies(app: FastifyInstance, budgetBytes: number): void {
  const concurrency = new ConcurrencyLimit('largeBodies', 'large bodies');
  const held = new Set<{ readonly address: string; readonly bytes: number }>();
  const changes = new EventEmitter().setMaxListeners(LIMITS.largeBodies);

  const fits = (address: string, bytes: number): boolean => {
    const own = [...held].filter((other) => other.address === address);
    const fitsAmong = (others: typeof own, limit: number): boolean =>
      others.length === 0 || others.reduce((sum, other) => sum + other.bytes, bytes) <= limit;
    return fitsAmong([...held], budgetBytes) && fitsAmong(own, budgetBytes / 2);
  };

  const admit = async (request: FastifyRequest, { raw }: FastifyReply): Promise<void> => {
    const length = Number(request.headers['content-length'] ?? LIMITS.bodyBytes);
    const claim = { address: addressOf(request), bytes: COPIES * length };
    const release = concurrency.acquire(claim.address);
    const signal = AbortSignal.timeout(1000 * LIMITS.defaultWaitSeconds);
    try {
      while (!raw.destroyed && !fits(claim.address, claim.bytes)) await once(changes, 'freed', { signal });
    } catch {
      throw busy('The service holds as many large bodies as its memory allows. Ask again in a moment.');
    } finally {
      release();
    }
    if (raw.destroyed) return;
    held.add(claim);
    raw.once('close', () => held.delete(claim) && changes.emit('freed'));
  };

  app.addHook('preParsing', (request, reply, payload, done) => {
    const { 'content-length': length, 'transfer-encoding': encoding } = request.headers;
    const mayBeLarge = encoding !== undefined || Number(length) > SMALL_BODY_BYTES;
    if (!mayBeLarge || Number(length) > LIMITS.bodyBytes) return done(null, payload);
    let received = 0;
    const gate = new Transform({
      transform(chunk: Buffer, _encoding, pass): void {
        const wasSmall = received <= SMALL_BODY_BYTES;
        received += chunk.length;
        if (wasSmall && received > SMALL_BODY_BYTES)
          admit(request, reply).then(() => pass(null, chunk), pass);
        else pass(null, chunk);
      },
    });
    // A body that nothing reads, as on an unknown route, must still leave the connection.
    reply.raw.once('close', () => payload.unpipe(gate).resume());
    done(null, payload.pipe(gate.on('error', () => {})));
  });
}
