import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { startApi } from '../support/api.js';
import oeis from '../support/oeis.json';

const api = await startApi();

const blamed = ({ status, body }) => [status, body.code, body.errors?.[0].parameter];

describe('what people ordinarily type', () => {
  test.each([
    ['n=８&piece=ＱＵＥＥＮ', '92'],
    ['N= 8 &Piece= Queens ', '92'],
    ['n=8&piece=クイーン', '92'],
    ['n=8&piece=ﾋﾞｼｮｯﾌﾟ', '256'],
    ['n=4&piece=キング&k=MAX', '79'],
    ['n=8&unique=TRUE', '12'],
    ['n=8&fixed=A8', '4'],
    ['n=8&blocked=2:2, 5:5 ,5：6，6:3', '65'],
  ])('%s', async (query, count) => {
    expect((await api.ask(`/count?${query}`)).count).toBe(count);
  });

  test('a body may give squares as pairs, names or a grid', async () => {
    const grid = ['Q...x', '.....', '.....', '.....', '.....'];
    const replies = await Promise.all([
      api.ask('/count?n=5&fixed=0:0&blocked=0:4'),
      api.ask('/count', { n: 5, fixed: [[0, 0]], blocked: ['e5'] }),
      api.ask('/count', { board: grid }),
      api.ask('/count?piece=queen', `\ufeff5\r\n${grid.join('\r\n')}\r\n\r\n`),
    ]);
    expect(replies.map(({ count }) => count)).toEqual(['2', '2', '2', '2']);
    expect((await api.ask('/count', { n: 5, fixed: [], blocked: [] })).count).toBe('10');
  });
});

describe('bad input names its parameter', () => {
  test.each([
    ...['', '0', '-1', '1e3', '0x10', '8.5', 'Infinity', 'NaN', 'eight'].map((n) => [`/count?n=${n}`, 'n']),
    ['/count', 'n'],
    ['/count?n=8&rows=8&cols=8', 'n'],
    ['/count?n=8&n=9', 'n'],
    ['/count?rows=8', 'cols'],
    ['/count?n=8&k=', 'k'],
    ['/count?n=8&unique=perhaps', 'unique'],
    ['/count?n=8&colour=white', 'colour'],
    ['/count?n=8&__proto__=1', '__proto__'],
    ['/count?n=8&fixed=', 'fixed'],
    ['/count?n=8&fixed=8:0', 'fixed'],
    ['/count?n=8&blocked=i1', 'blocked'],
    ['/count?n=30&blocked=a1', 'blocked'],
    ['/count?n=8&fixed=a1&blocked=7:0', 'blocked'],
    ['/distribution?n=8&k=3', 'k'],
    ['/examples?n=8&limit=1001', 'limit'],
    ['/examples?n=8&offset=-1', 'offset'],
    ['/examples?n=8&cursor=nonsense', 'cursor'],
    ['/examples?n=8&fields=pgn', 'fields'],
    ['/examples/first?n=8', 'index'],
    ['/sample?n=8&seed=18446744073709551616', 'seed'],
    ['/export?n=8&format=xml', 'format'],
    ['/flip', 'n'],
    ['/jobs?cursor=x', 'cursor'],
    ['/examples/%zz?n=8', 'url'],
  ])('%s', async (path, parameter) => {
    expect(blamed(await api.get(path))).toEqual([400, 'invalid-request', parameter]);
  });

  test.each([
    ['/examples', { n: 30, piece: 'rook', offset: 2 ** 60 }, 'offset'],
    ['/count', { n: 4, board: ['..', '..'] }, 'n'],
    ['/count?n=8', { n: 8 }, 'n'],
    ['/count', [8], 'body'],
    ['/count', '...\n..\n...', 'board'],
    ['/check', { n: 4 }, 'squares'],
    ['/check', { n: 4, columns: [0, 4] }, 'columns'],
    ['/jobs', { kind: 'export', n: 8 }, 'kind'],
  ])('POST %s %j', async (path, body, parameter) => {
    expect(blamed(await api.post(path, body))).toEqual([400, 'invalid-request', parameter]);
  });

  test('a bad piece lists the names', async () => {
    expect((await api.get('/count?n=8&piece=prawn')).body.detail).toContain(
      'queen, rook, bishop, king, knight',
    );
  });
});

describe('failures of HTTP have the same shape', () => {
  const json = { 'content-type': 'application/json' };

  test.each([
    ['not-found', 'GET', '/nowhere'],
    ['not-found', 'GET', '/jobs/0123456789abcdef01234567'],
    ['method-not-allowed', 'DELETE', '/count'],
    ['method-not-allowed', 'GET', '/check'],
    ['invalid-request', 'POST', '/count', json, '{"n": 8'],
    ['unsupported-media-type', 'POST', '/count', { 'content-type': 'application/xml' }, '<n>8</n>'],
    ['uri-too-long', 'GET', `/count?n=8&blocked=${'a1,'.repeat(6000)}a1`],
    ['uri-too-long', 'GET', `/count?n=8&blocked=${'a1,'.repeat(15_000)}a1`],
    ['request-header-fields-too-large', 'GET', '/health', { cookie: 'x'.repeat(40_000) }],
  ])('%s (%#)', async (code, ...request) => {
    expect((await api.send(...request)).body.code).toBe(code);
  });

  test.each([
    ['a million bad squares', { n: 8, blocked: Array(1_000_000).fill({}) }, 'blocked'],
    ['one bad square among many', { n: 8, blocked: [...Array(30_000).fill('a1'), 7] }, 'blocked'],
    ['a million bad rows', { board: Array(1_000_000).fill(0) }, 'board'],
  ])('a large body with %s', async (_name, body, parameter) => {
    expect(blamed(await api.post('/count', body))).toEqual([400, 'invalid-request', parameter]);
  });

  // A list that ends in a broken member is judged by its length only if it has not been parsed.
  test.each([
    ['/check', 'columns', '0', 1_000_001, 'at most 1000000 rows'],
    ['/check', 'columns', '0', 20_000, 'the board has 8 rows'],
    ['/check', 'squares', '[0,0]', 200_000, 'the board has 64'],
    ['/count', 'Walls', '"]\\",["', 1_000_001, '1000000 fixed and'],
    ['/count', 'colour', '0', 4_000_001, '"colour" has more'],
  ])('%s refuses too many %s by their number', async (path, name, member, length, cause) => {
    const body = `{"${name}":[${`${member},`.repeat(length - 1)}broken],"n":8}`;
    expect((await api.send('POST', path, json, body)).body.detail).toContain(cause);
  });

  test('a value nested without end', async () => {
    const body = `{"n":${'['.repeat(30_000)}${']'.repeat(30_000)}}`;
    const reply = await api.send('POST', '/count', { 'content-type': 'application/json' }, body);
    expect(blamed(reply)).toEqual([400, 'invalid-request', 'n']);
  });

  test('more than a million blocked squares are past the limit', async () => {
    const { body } = await api.post('/count', `${'x'.repeat(1001)}\n`.repeat(1000));
    expect([body.code, body.detail]).toEqual(['too-large', expect.stringContaining('1000000 fixed and')]);
  });

  test('an oversized body is refused by its stated length', async () => {
    const socket = connect(Number(new URL(api.url).port), '127.0.0.1');
    const head = [
      'POST /count HTTP/1.1',
      'Host: x',
      'Content-Type: text/plain',
      `Content-Length: ${2 ** 30}`,
    ];
    socket.write(`${head.join('\r\n')}\r\n\r\n`);
    expect(await text(socket)).toMatch(/^HTTP\/1.1 413 .*"code":"payload-too-large"/s);
  });
});

describe('questions past a limit', () => {
  test('the published answer is quoted, and never given as a count', async () => {
    const { status, body } = await api.get('/count?n=27');
    expect([status, body.code, body.published.value]).toEqual([422, 'too-large', oeis.A000170.terms[27]]);
    expect(body).not.toHaveProperty('count');
  });

  test('every quoted value is the published one', async () => {
    for (let n = 22; n <= 27; n++) {
      const quoted = async (unique) => (await api.get(`/count?n=${n}&unique=${unique}`)).body.published.value;
      expect(await quoted(false)).toBe(oeis.A000170.terms[n]);
      expect(await quoted(true)).toBe(oeis.A002562.terms[n - 1]);
    }
  });

  test('long work names the job to start', async () => {
    const { body } = await api.get('/count?n=22');
    expect(body).toMatchObject({ code: 'needs-job', job: { kind: 'count', n: 22 } });
    expect(body.estimatedSeconds).toBeGreaterThan(600);
  });

  test('a job whose time is that of a walk that may stall is told as a guess', async () => {
    const { largest } = (await api.get('/examples?n=60&limit=1')).body;
    const { body } = await api.get(`/examples?n=${largest.n}&limit=1`);
    expect(body.code).toBe('needs-job');
    expect(body.detail).toContain('on one thread, at a guess');
  });

  test('/limits says where refusals begin', async () => {
    const { job, request } = (await api.ask('/limits')).pieces.queen.count;
    expect((await api.get(`/count?n=${request + 1}`)).body.code).toBe('needs-job');
    expect((await api.get(`/count?n=${job}`)).body.code).toBe('needs-job');
    expect((await api.get(`/count?n=${job + 1}`)).body.detail).toContain(`n=${job}.`);
  });

  test.each([
    '/count?n=1000001',
    `/count?n=${'9'.repeat(30)}`,
    '/flip?n=1001',
    '/sample?n=40',
    '/count?n=60&piece=knight&k=900',
  ])('%s', async (path) => {
    expect((await api.get(path)).body.code).toBe('too-large');
  });

  test('a refusal names the limit for its own shape and k', async () => {
    const { detail, largest } = (await api.get('/count?rows=80&cols=100&piece=bishop')).body;
    const { rows, cols } = largest;
    expect(detail).toContain(`up to ${rows}×${cols}`);
    expect(rows).toBeLessThan(cols);
    expect(cols).toBeLessThan(100);
  });

  test.each([
    '/solve?n=6000&piece=knight&fields=fen',
    '/examples/0.svg?n=5000&piece=knight',
    '/solve?n=2500&piece=knight',
  ])('%s is refused before any work', async (path) => {
    const before = await api.metric('computations_total');
    expect((await api.get(path)).body.code).toBe('too-large');
    expect(await api.metric('computations_total')).toBe(before);
  });

  test('the job that a far item names lets its request through', async () => {
    const path = '/examples/5000000?n=26';
    const { id } = await api.startJob((await api.get(path)).body.job);
    const { status, body } = await api.get(path, { prefer: 'wait=0' });
    expect(status).toBe(202);
    for (const each of [id, body.id]) await api.send('DELETE', `/jobs/${each}`);
  });

  test('an oversized reply is refused with advice', async () => {
    const { body } = await api.get('/examples?n=1000&piece=rook&limit=1000&fields=board');
    expect([body.code, body.detail]).toEqual(['too-large', expect.stringMatching(/limit to 16.*fields/)]);
  });
});
