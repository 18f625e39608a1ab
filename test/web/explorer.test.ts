/** The views that count and browse, on a connection that works. */

import { describe, expect, test } from 'vitest';
import { CLASSIC_PIECES } from '../../src/model/piece.js';
import { layoutOf } from '../../src/output/pictures/layout.js';
import { COLOURS } from '../../src/output/pictures/palette.js';
import {
  address,
  button,
  choose,
  clipboard,
  count,
  enter,
  eventually,
  follow,
  press,
  region,
  saved,
  square,
  text,
  useExplorer,
  violations,
} from './browser.js';

const { open, api, proxy } = useExplorer();

const indexes = (page) =>
  eventually(() =>
    page
      .locator('[aria-busy=false] .gallery button')
      .evaluateAll((all) => all.map(({ title }) => title.slice(6))),
  );
const range = (from, length) => Array.from({ length }, (_, i) => String(BigInt(from) + BigInt(i)));
const queensIn = (svg) =>
  [...svg.matchAll(/<use href="#queen" x="(\d+)" y="(\d+)"/g)].map(([, x, y]) => `${y}:${x}`);

describe('the address', () => {
  test('follows the fields, as does the back button', async () => {
    const page = await open();
    await count(page).toEqual(['92']);
    await page.getByLabel('Up to symmetry').check();
    await count(page).toEqual(['12']);
    await page.getByLabel('Up to symmetry').uncheck();
    await choose(page, 'rook');
    await enter(page, 'Columns', '3');
    await count(page).toEqual(['336']);
    await press(page, 'Decrease Pieces (k)');
    await count(page).toEqual(['168']);
    await address(page).toBe('piece=rook&rows=8&cols=3&k=2');
    await page.goBack();
    await count(page).toEqual(['336']);
    await eventually(() => page.locator('#k').inputValue()).toBe('');
  });

  test('reads those of the first release', async () => {
    const page = await open('piece=king&rows=3&cols=4&unique=true&k=2&fixed=0:0&blocked=c2&offset=2');
    const { items } = await (
      await api('examples?piece=king&rows=3&cols=4&unique=true&k=2&fixed=0:0&blocked=c2&offset=2')
    ).json();
    await indexes(page).toEqual(items.map(({ index }) => index));
    await open('view=distribution&piece=king&n=4&scale=logarithmic&k=2&seed=5');
    await text(region(page, 'Distribution')).toContain('314 in all');
    await page.evaluate(() =>
      location.assign('#view=distribution&piece=king&n=4&wrap=torus&blocked=a1&unique=true'),
    );
    await text(page.locator('h2')).toMatch(
      /^Any number of kings on the 4\s×\s4 torus, with a1 blocked, up to symmetry$/,
    );
    await open('view=flip&piece=queen&n=8&stones=5&move=2');
    await text(region(page, 'Moves')).toContain('Move 2 of 5');
  });

  test('goes back past half-typed values', async () => {
    const page = await open('n=5');
    for (const half of ['', '1', '10']) {
      await page.locator('#rows').fill(half);
      await address(page).toBe(`n=${half}`);
    }
    await page.goBack();
    await count(page).toEqual(['10']);
    await page.locator('#fixed').fill('a');
    await page.goBack();
    await address(page).toBe('n=5');
    await eventually(async () => [await page.inputValue('#rows'), await page.inputValue('#fixed')]).toEqual([
      '5',
      '',
    ]);
  });

  test('tells of each bad value, as text and in the page’s own words', async () => {
    const page = await open(
      `view=chart&unique=perhaps&colour=red&piece=dragon&blocked=i9&fixed=${encodeURIComponent('<b>x</b>')}`,
    );
    await text(page.locator('.complaints')).toMatch(/view=chart.*unique=perhaps.*colour=red/);
    await text(page.locator('#piece-error')).toContain('“dragon” is not a piece');
    await text(page.locator('#fixed-error')).toContain('“<b>x</b>” is not a square');
    await text(page.locator('#blocked-error')).toContain('runs from a1 to h8');
    expect(await page.locator('main b').count()).toBe(0);
    await open('n=8&fixed=a8&blocked=0:0');
    await text(page.locator('#blocked-error')).toContain('a8 is both fixed and blocked');
    await enter(page, 'Blocked squares', '');
    await count(page).toEqual(['4']);
    expect(await page.locator('.error:not(:empty), [aria-invalid=true]').count()).toBe(0);
  });
});

describe('the gallery', () => {
  test('groups a count for reading, and copies it and its curl line exactly', async () => {
    const page = await open('piece=rook&n=25');
    const exact = String(range(1, 25).reduce((product, factor) => product * BigInt(factor), 1n));
    await count(page).toEqual([exact]);
    await page.locator('#count .digits').click();
    await page.keyboard.press('ControlOrMeta+c');
    await clipboard(page).toBe(exact);
    await press(region(page, 'Count'), 'Copy the curl line');
    await clipboard(page).toBe(`curl '${proxy().url}/count?piece=rook&n=25'`);
    await press(page, 'Copy the count');
    await clipboard(page).toBe(exact);
    await enter(page, 'Go to #', '9,007,199,254,740,994');
    await indexes(page).toEqual(range('9007199254740993', 6));
  });

  test('pages, comes back from past the end, and draws at random', async () => {
    const page = await open('piece=queen&n=8&offset=500');
    await text(page.locator('#offset-error')).toContain('past the end');
    await press(page, 'Previous page');
    await indexes(page).toEqual(range(84, 8));
    await text(region(page, 'Gallery')).toContain('85 to 92 of 92');
    await press(page, 'First page');
    await indexes(page).toEqual(range(0, 12));
    await expect
      .poll(() => page.locator('.gallery img').first().getAttribute('alt'))
      .toBe('a8 e7 h6 f5 c4 g3 b2 d1');
    await press(page, 'Next page');
    await indexes(page).toEqual(range(12, 12));
    await press(page, 'Last page');
    await indexes(page).toEqual(range(84, 8));
    await press(page, 'Draw at random');
    await eventually(() => page.url()).toContain('seed=');
    const { items } = await (
      await api(`sample?n=8&limit=12&seed=${/seed=(\d+)/.exec(page.url())[1]}`)
    ).json();
    await indexes(page).toEqual(items.map(({ index }) => index));
  });

  test('keeps the chosen board in the address, and never saves a stale one', async () => {
    const page = await open('n=4');
    await page.getByTitle('Index 1').click();
    await page.reload();
    await indexes(page).toEqual(range(0, 2));
    expect(queensIn(await saved(page, 'Save SVG'))).toEqual(['0:2', '1:0', '2:3', '3:1']);
    proxy().faultFor = (line) => line.includes('k=1') && new Promise(() => {});
    await enter(page, 'Pieces (k)', '1');
    expect(await button(page, 'Save SVG').isDisabled()).toBe(true);
  });

  test('saves no heat map before it has come, and shows a chosen board in its place', async () => {
    proxy().faultFor = (line) => line.includes('/heatmap') && new Promise(() => {});
    const page = await open('n=4&heat=true');
    await indexes(page).toEqual(range(0, 2));
    expect(await button(page, 'Save SVG of the map').isDisabled()).toBe(true);
    await page.getByTitle('Index 1').click();
    expect(queensIn(await saved(page, 'Save SVG'))).toEqual(['0:2', '1:0', '2:3', '3:1']);
  });

  test('counts a click that comes before the answer to a typed size', async () => {
    const page = await open('n=4');
    await indexes(page).toEqual(range(0, 2));
    let release: () => void;
    const held = new Promise<void>((resolve) => (release = resolve));
    proxy().faultFor = (line) => line.includes('n=7') && held;
    await page.locator('#rows').fill('7');
    await button(page, 'Next page').click({ force: true });
    release();
    await indexes(page).toEqual(range(12, 12));
  });

  test('saves the list, however many marks there are', async () => {
    const blocked = Array.from({ length: 900 }, (_, at) => `${Math.floor(at / 30)}:${at % 30}`).slice(2);
    const page = await open(`piece=rook&n=30&k=1&blocked=${blocked}`);
    expect((await saved(page, 'CSV')).trim().split(/\s+/)).toEqual(['index,p1', '0,0', '1,1']);
  });

  test('pages by cursor where the total is unknown, and offers nothing that would be refused', async () => {
    const page = await open('piece=knight&n=40&k=500');
    await indexes(page).toEqual(range(0, 6));
    for (const [name, offset] of [
      ['Next page', 6],
      ['Next page', 12],
      ['Previous page', 6],
    ]) {
      await press(page, name);
      await indexes(page).toEqual(range(offset, 6));
      await text(region(page, 'Gallery').locator('code')).toContain('cursor=');
    }
    await text(region(page, 'Gallery')).toMatch(
      /last page is out of reach.*random draw is past the limit.*the total is not known/s,
    );
    for (const name of ['Last page', 'Draw at random'])
      expect(await button(page, name).isDisabled()).toBe(true);
  });

  test('past a limit, quotes the literature and shows one placement', async () => {
    const page = await open('n=27');
    await text(region(page, 'Count')).toMatch(/past the limit.*published value is 234907967154122528/s);
    const { largest } = await (await api('count?n=27')).json();
    await text(region(page, 'Count')).toContain('a job of about');
    const [cost] = /about \d+ \w+ on one thread/.exec(await region(page, 'Count').innerText());
    await press(page, `Try ${largest.n} × ${largest.n}`);
    await text(region(page, 'Count')).toContain(`${cost}, so it runs as a job`);
    await enter(page, 'Rows', '500');
    await text(region(page, 'Gallery')).toContain('here is one of its placements');
    await eventually(() => page.locator('.picture').getAttribute('alt')).toBe(
      '500 queens on a board of 500 by 500',
    );
  });

  test('past a limit, offers an estimate, and does not show it as the count', async () => {
    const page = await open('n=60&piece=king&k=60');
    await text(region(page, 'Estimate')).toContain('An estimate to within about 5% takes');
    await press(page, 'Estimate the count');
    await text(region(page, 'Estimate')).toMatch(
      /About \d\.\d+\s×\s10¹²⁹.*An estimate, with a 95% interval/s,
    );
    await text(region(page, 'Count')).toContain('past the limit');
    expect([await page.locator('#count').count(), await violations(page)]).toEqual([0, []]);
    await enter(page, 'Rows', '4');
    await eventually(() => region(page, 'Estimate').count()).toBe(0);
  });
});

describe('the editor', () => {
  test('marks squares by mouse and by keyboard, and shades what is attacked', async () => {
    const page = await open();
    await square(page, 'a8').click();
    await count(page).toEqual(['4']);
    await eventually(() => page.locator('.squares .attacked').count()).toBe(21);
    for (const key of ['ArrowDown', 'ArrowRight', 'f']) await page.keyboard.press(key);
    await count(page).toEqual(['0']);
    await eventually(() => page.locator('.squares :focus').getAttribute('aria-label')).toBe(
      'b7, queen, fixed, attacked',
    );
    await page.keyboard.press('Enter');
    await square(page, 'e7').click({ button: 'right' });
    await count(page).toEqual(['3']);
    await address(page).toBe('n=8&fixed=a8&blocked=e7');
    await press(page, 'Clear');
    await count(page).toEqual(['92']);
  });

  test('counts every one of a burst of clicks, more than the browser lets the address change', async () => {
    const page = await open('piece=rook&n=15&k=1');
    await choose(page, 'Block');
    await page.locator('.squares > button').evaluateAll((all) => all.slice(1).map((each) => each.click()));
    await count(page).toEqual(['1']);
    await eventually(() => page.locator('.squares .blocked').count()).toBe(224);
  });

  test('has the answer in sight on a laptop, however far down the board is', async () => {
    const page = await open('n=8&wrap=cylinder&perRow=1');
    await page.getByText('Paste a board').click();
    await square(page, 'a1').click();
    await count(page).toEqual(['0']);
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    expect(await page.evaluate(() => scrollY)).toBeGreaterThan(400);
    expect((await region(page, 'Count').boundingBox()).y).toBeGreaterThanOrEqual(0);
  });

  test('takes pasted regions, in their field too, and carries them to Puzzles', async () => {
    const page = await open('n=8&perRow=1');
    await page.evaluate(() => navigator.clipboard.writeText('AABB\nAABB\nCCDD\nCCDD'));
    await page.locator('#regions').press('ControlOrMeta+v');
    await count(page).toEqual(['2']);
    await page.getByText('Paste a board').click();
    await page.getByLabel('The board as text').fill('AAAB\nAABB\nCCDD\nCCDD');
    await press(page, 'Use this board');
    await count(page).toEqual(['1']);
    await follow(page, 'Puzzles');
    await address(page).toBe('view=puzzle&n=4&stars=1&regions=AAAB/AABB/CCDD/CCDD');
  });

  test('keeps marks through every change of size', async () => {
    const page = await open('piece=rook&n=26&k=2&fixed=a1&blocked=z26');
    await press(page, 'Increase Rows');
    await address(page).toBe('piece=rook&n=27&k=2&fixed=26:0&blocked=1:25');
    await enter(page, 'Rows', '4');
    await text(page.locator('.editor')).toContain('1 mark off the edge');
    await count(page).toEqual(['9']);
    await enter(page, 'Rows', '26');
    await address(page).toBe('piece=rook&n=26&k=2&fixed=a1&blocked=z26');
  });
});

describe('further rules', () => {
  const piecesShown = (page) =>
    eventually(() =>
      page
        .locator('.editor .squares > [aria-label*=queen]')
        .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel)),
    );

  test('dominate, where pieces that attack each other all show and none is ringed', async () => {
    const page = await open('n=5&k=5');
    await page.getByText('More pieces and rules').click();
    await page.getByLabel('Dominate', { exact: true }).selectOption('Empty squares');
    await address(page).toBe('n=5&dominate=true');
    await text(region(page, 'Count')).toMatch(/186\sways to place 3 queens.*attacking every empty square/);
    for (const name of ['a5', 'c3']) await square(page, name).click();
    await piecesShown(page).toHaveLength(3);
    expect(await page.locator('.squares .fixed').count()).toBe(2);
    expect(await page.locator('.squares .fixed.attacked').count()).toBe(0);
    await page.evaluate(() => location.assign(`${location.hash}&view=puzzle`));
    await text(page.locator('.error:not(:empty)')).toContain('puzzles do not have this rule');
  });

  test('sides, whose pieces are drawn and fixed in their colours', async () => {
    const page = await open('n=3&fixed=a1');
    await page.getByText('More pieces and rules').click();
    await enter(page, 'Colours', '2');
    await address(page).toBe('n=3&sides=2&fixed=0@a1');
    await text(region(page, 'Count')).toMatch(/2\sways to place 1 queen in each of 2 colours/);
    await piecesShown(page).toEqual(['b3, black, queen', 'a1, white, queen, fixed']);
    await expect
      .poll(() => page.locator('.gallery img').first().getAttribute('alt'))
      .toBe('black b3 white a1');
    await choose(page, 'black');
    await square(page, 'c2').click();
    await address(page).toBe('n=3&sides=2&fixed=0@a1,1@c2');
    await count(page).toEqual(['1']);
    const fills = () =>
      page
        .locator('.editor .fixed path')
        .evaluateAll((all) => all.map((path) => getComputedStyle(path).fill));
    await eventually(fills).toEqual(['rgb(23, 37, 42)', 'rgb(255, 255, 255)']);
    expect(await violations(page)).toEqual([]);
    await enter(page, 'Colours', '');
    await address(page).toBe('n=3&fixed=a1,c2');
  });

  test('symmetry, which a mark follows', async () => {
    const page = await open('n=5&symmetry=half-turn');
    await count(page).toEqual(['2']);
    await page.getByLabel('a quarter turn').check();
    await square(page, 'b5').click();
    await address(page).toContain('n=5&symmetry=half-turn,quarter-turn&fixed=');
    expect((await page.inputValue('#fixed')).split(',').sort()).toEqual(['a2', 'b5', 'd1', 'e4']);
    await text(region(page, 'Count')).toMatch(/1\sway to.*kept by a half turn and a quarter turn/);
    await page.getByLabel('a top–bottom flip').check();
    await text(page.locator('.error:not(:empty)')).toContain('flip does not keep the fixed pieces');
  });
});

test('charts the distribution, and a bar leads to its placements', async () => {
  const page = await open('n=4&k=2');
  await follow(page, 'Distribution');
  await eventually(() => page.locator('td').allTextContents()).toEqual(['1', '16', '44', '24', '2']);
  /** In pixels of the bars' colour, up the middle of each. */
  const heights = () =>
    page.locator('.chart canvas').evaluate((canvas) => {
      const { offsetLeft, offsetWidth } = document.querySelector('.u-over');
      return [0, 1, 2, 3, 4].map((k) => {
        const { data } = canvas
          .getContext('2d')
          .getImageData(offsetLeft + (offsetWidth * (k + 0.6)) / 5.2, 0, 1, canvas.height);
        return data.filter((red, i) => i % 4 === 0 && red === 0x1d && data[i + 3] === 255).length;
      });
    });
  await eventually(() => heights().then((linear) => linear[2] / linear[1])).toBeCloseTo(44 / 16, 1);
  await page.evaluate(() => {
    window.drawn = [];
    CanvasRenderingContext2D.prototype.fillText = (words) => window.drawn.push(words);
  });
  await choose(page, 'Logarithmic');
  await eventually(() => page.evaluate(() => window.drawn)).toEqual(
    expect.arrayContaining(['Number of pieces (k)', 'Placements (logarithmic)', '10']),
  );
  await eventually(() =>
    heights().then(([one, sixteen, , , two]) => (sixteen - one) / (two - one)),
  ).toBeCloseTo(4, 0);
  const { width, height } = await page.locator('.u-over').boundingBox();
  await page.locator('.u-over').click({ position: { x: 0.7 * width, y: height - 9 } });
  await count(page).toEqual(['24']);
});

test('steps through and plays the flip puzzle', async () => {
  const page = await open('view=flip&stones=5');
  const darkStones = () =>
    page.locator('canvas').evaluate((canvas) => {
      const at = (line) => (canvas.width * line) / 5;
      // Left of centre, clear of the queen that marks the last move.
      const red = (i) =>
        canvas.getContext('2d').getImageData(at((i % 5) + 0.15), at(Math.floor(i / 5) + 0.5), 1, 1).data[0];
      return Array.from({ length: 25 }, (_, i) => i).filter((i) => red(i) < 50);
    });
  await text(region(page, 'Puzzle')).toMatch(/5 moves.*proved minimum/s);
  await eventually(darkStones).toEqual([]);
  await press(page, 'Next move');
  const { moves } = await (await api('flip?n=5')).json();
  await eventually(darkStones).toEqual(moves[0].map((col, row) => 5 * row + col));
  await address(page).toContain('move=1');
  await text(region(page, 'Moves').locator('code')).toBe(`curl '${proxy().url}/flip?n=5'`);
  await press(region(page, 'Sequence'), 'Move 2');
  await eventually(darkStones).toHaveLength(10);
  await page.getByLabel('Moves made').fill('3');
  await text(page.locator('.flip [aria-pressed=true]')).toBe('Move 3');
  await press(page, 'Play');
  await text(region(page, 'Moves')).toMatch(/Play.*Move 5 of 5: 25 of 25 stones black/s);
  await eventually(darkStones).toHaveLength(25);
  await enter(page, 'Board size (n)', '6');
  await text(region(page, 'Puzzle')).toContain('Impossible');
  await enter(page, 'Board size (n)', '57');
  await text(page.locator('.verdict')).toMatch(/57 moves.*proved minimum/s);
  await enter(page, 'Board size (n)', '102');
  const { upperBound } = await (await api('flip?n=102&moves=false')).json();
  await text(page.locator('.verdict')).toMatch(RegExp(`102 to ${upperBound} moves.*not proved`, 's'));
  await enter(page, 'Board size (n)', '0');
  await text(page.locator('#stones-error')).toContain('whole number');
});

test('turns a stone over by degrees, where motion is welcome', async () => {
  const page = await open('view=flip&stones=1');
  await text(region(page, 'Moves')).toContain('Move 0 of 1');
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  const isDark = (name) =>
    page.locator('canvas').evaluate(async (canvas, label) => {
      await document.querySelector(`[aria-label="${label}"]`)?.click();
      return canvas.getContext('2d').getImageData(canvas.width * 0.15, canvas.height / 2, 1, 1).data[0] < 50;
    }, name);
  // A canvas that is not drawn yet reads as dark.
  await eventually(isDark).toBe(false);
  expect(await isDark('Next move')).toBe(false);
  await eventually(isDark).toBe(true);
  await page.emulateMedia({ reducedMotion: 'reduce' });
});

test('draws a picture whose pieces and marks fall on their squares', async () => {
  const page = await open('n=1');
  const { cell, margin } = layoutOf({ rows: 2, cols: 3 });
  for (const piece of CLASSIC_PIECES) {
    const colours = await page.evaluate(
      async ([source, points]) => {
        const image = Object.assign(new Image(), { src: source });
        await image.decode();
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
        context.drawImage(image, 0, 0);
        const hex = (x, y) =>
          [...context.getImageData(x, y, 1, 1).data].map((byte) => (256 + byte).toString(16).slice(1));
        return points.map(([x, y]) => `#${hex(x, y).slice(0, 3).join('')}`);
      },
      [
        `examples/0.svg?piece=${piece}&rows=2&cols=3&k=1&fixed=b2&blocked=c1`,
        // The piece's foot, the corner of its square, the blocked square and a1.
        [
          [1.5, 0.82],
          [1.05, 0.05],
          [2.1, 1.5],
          [0.5, 1.5],
        ].map((point) => point.map((at) => margin + at * cell)),
      ],
    );
    expect(colours).toEqual([COLOURS.piece, COLOURS.fixed, COLOURS.blocked, COLOURS.dark]);
  }
});
