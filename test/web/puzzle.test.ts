/** The wider problem, the heat map and puzzles; and every view by touch, by keyboard and on a phone. */

import AxeBuilder from '@axe-core/playwright';
import { describe, expect, test } from 'vitest';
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
} from './browser.js';

const { open, openAnother, api, proxy } = useExplorer();

const json = async (path) => (await api(path)).json();
const verdict = (page) =>
  eventually(() => page.locator('[aria-busy=false] .judgement .headline').allTextContents());
const labelsOf = (page, selector) =>
  eventually(() =>
    page
      .locator(`.editor ${selector}, .game ${selector}`)
      .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel.split(',')[0])),
  );
const centreOf = async (page, name) => {
  const { x, y, width, height } = await square(page, name).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
};

/** One jump of the mouse, so the page must fill in the squares between. */
async function drag(page, from, to) {
  await square(page, from).hover();
  await page.mouse.down();
  const { x, y } = await centreOf(page, to);
  await page.mouse.move(x, y);
  await page.mouse.up();
}

/** The pictures that "Print a sheet" gives the printer, one for each page. */
async function printed(page) {
  await page.evaluate(() => {
    document.body.removeAttribute('data-printed');
    window.print = () => document.body.setAttribute('data-printed', '');
  });
  await press(page, 'Print a sheet');
  await page.locator('[data-printed]').waitFor();
  return page
    .locator('.printed img')
    .evaluateAll((all) => all.map(({ src }) => decodeURIComponent(src.replace(/^.*?,/, ''))));
}

/** Four stars fit 4×4 in two ways, and both have one in each quarter. */
const QUARTERS = 'AABB/AABB/CCDD/CCDD';
/** Only b4 d3 a2 c1 has one in each of these. */
const PROPER = 'AAAB/AABB/CCDD/CCDD';

describe('the wider problem', () => {
  test('is folded at first, and takes any piece, wrapping, walls and counts', async () => {
    const page = await open('n=5');
    expect(await page.locator('#army').isVisible()).toBe(false);
    await page.getByText('More pieces and rules').click();
    await page.getByLabel('Edges').selectOption('Torus');
    await text(region(page, 'Count')).toContain('torus');
    await page.getByLabel('Edges').selectOption('Flat');
    await page.getByLabel('Any number').check();
    await count(page).toEqual(['462']);
    await page.getByLabel('As few as leave no room').check();
    await text(region(page, 'Count')).toMatch(/16\sways to place 3 queens/);
    await enter(page, 'Other piece', 'amazon');
    await choose(page, 'Wall');
    await drag(page, 'b3', 'd3');
    await address(page).toBe('piece=amazon&n=5&k=min&walls=b3,c3,d3');
    await count(page).toEqual([(await json('count?piece=amazon&n=5&k=min&walls=b3,c3,d3')).count]);
  });

  test('keeps the board in its place while walls are drawn', async () => {
    const page = await open('n=4');
    await choose(page, 'Wall');
    await drag(page, 'a4', 'b4');
    await address(page).toBe('n=4&walls=a4,b4');
    expect(await page.locator('details[open]').count()).toBe(0);
  });

  test.each([
    ['n=13&wrap=torus', '4524'],
    ['n=8&stars=1', '5242'],
    ['n=4&army=RRNNNN', '8'],
  ])('opens at #%s, with the fields that say so', async (hash, exact) => {
    const page = await open(hash);
    await count(page).toEqual([exact]);
    expect(await page.locator('#army').isVisible()).toBe(true);
  });

  test('fixes the pieces of an army by kind', async () => {
    const page = await open('n=3&army=KKR');
    await count(page).toEqual(['4']);
    await choose(page.getByRole('radiogroup', { name: 'Piece', exact: true }), 'rook');
    await address(page).toBe('piece=rook&n=3');
    await page.goBack();
    await choose(page.getByRole('radiogroup', { name: 'The piece to fix' }), 'rook');
    await square(page, 'b1').click();
    await address(page).toBe('army=KKR&n=3&fixed=R@b1');
    await count(page).toEqual(['1']);
    // The gallery has a request of its own, which may end after the count's.
    const shown = () =>
      page.locator('.gallery img').evaluateAll((pictures) => pictures.map(({ alt }) => alt));
    await expect.poll(shown).toEqual(['K@a3 K@c3 R@b1']);
  });

  test('reads a pasted grid, FEN or set of regions, or says why not', async () => {
    const page = await open();
    await page.getByText('Paste a board').click();
    const paste = async (board) => {
      await page.getByLabel('The board as text').fill(board);
      await press(page, 'Use this board');
    };
    await page.getByLabel('The board as text').fill('..\n...');
    await text(page.locator('#pasted-error')).toContain('Line 2');
    await paste('R\t.\tx\r\n.\tW\t.\r\n');
    await address(page).toBe('piece=rook&rows=2&cols=3&fixed=a2&blocked=c2&walls=b1');
    await paste('1Q2/4/4/4 w - - 0 1');
    await address(page).toBe('piece=queen&n=4&fixed=b4');
    await page.getByLabel('It shows').selectOption('Regions');
    await paste('4 1\n1 1 1 2\n1 1 2 2\n3 3 4 4\n3 3 4 4');
    await address(page).toBe(`n=4&stars=1&regions=${PROPER}`);
    await count(page).toEqual(['1']);
  });

  test('maps the heat, with forced and impossible squares in words', async () => {
    const page = await open('n=4');
    await page.getByLabel('Heat map').check();
    await labelsOf(page, '.squares .impossible').toEqual(['a4', 'd4', 'b3', 'c3', 'b2', 'c2', 'a1', 'd1']);
    await text(square(page, 'b4')).toBe('50');
    await square(page, 'c4').click({ button: 'right' });
    await labelsOf(page, '[aria-label$=forced]').toEqual(['b4', 'd3', 'a2', 'c1']);
    expect(await saved(page, 'Save SVG of the map')).toBe(
      await (await api('heatmap.svg?n=4&blocked=c4')).text(),
    );
  });
});

describe('puzzles', () => {
  test('are judged as they are painted, with two solutions side by side', async () => {
    const page = await open(`view=puzzle&regions=${QUARTERS}`);
    await verdict(page).toEqual(['2 solutions']);
    const solutions = () =>
      page.locator('.solutions .squares').evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
    await eventually(solutions).toEqual(['Solution 1: b4 d3 a2 c1', 'Solution 2: c4 a3 d2 b1']);
    await drag(page, 'a4', 'c4');
    await address(page).toContain(`regions=${PROPER}`);
    await verdict(page).toEqual(['Exactly one solution']);
    await choose(page, 'C');
    await drag(page, 'd1', 'a1');
    await verdict(page).toEqual(['No solution']);
    await page.goBack();
    await address(page).toContain(`regions=${PROPER}`);
    await page.goBack();
    await press(page, 'Add clues');
    await verdict(page).toEqual(['Exactly one solution']);
    await address(page).toContain(`regions=${QUARTERS}`);
    await press(page, 'Undo');
    await verdict(page).toEqual(['2 solutions']);
    await press(page, 'Mend the regions');
    await verdict(page).toEqual(['Exactly one solution']);
    await eventually(() => page.url()).not.toContain(QUARTERS);
    expect(page.url()).not.toContain('fixed');
    const mended = /regions=([A-D/]+)/.exec(page.url())[1];
    const moved = [...mended].flatMap((label, i) =>
      label === QUARTERS[i] ? [] : `${'abcd'[i % 5]}${4 - Math.floor(i / 5)}`,
    );
    await labelsOf(page, '.changed').toEqual(moved);
  });

  test('are made from a typed seed and to a grade, with no spoiler, and go to puzz.link', async () => {
    const page = await open('view=puzzle&n=6&stars=1&heat=true');
    await page.getByLabel('Difficulty').selectOption('Medium');
    await page.getByLabel('Seed').fill('7');
    await press(page, 'New puzzle');
    const { problem, link, score } = await json('puzzle?n=6&stars=1&seed=7&difficulty=medium');
    await address(page).toBe(
      `view=puzzle&n=6&stars=1&regions=${problem.regions.join('/')}&difficulty=medium&seed=7`,
    );
    await text(page.locator('.grade')).toMatch(new RegExp(`^Medium: .* score of ${score}\\.`));
    await press(page, 'Copy for puzz.link');
    await clipboard(page).toBe(link);
    await press(page, 'Walk through it');
    await press(page, 'Next step');
    const { steps } = await json(`explain?regions=${problem.regions.join('/')}`);
    await text(page.locator('.standing')).toContain(steps[1].text);
    await page.getByLabel('Puzzles on a sheet').selectOption('2');
    const sheet = 'puzzle.svg?n=6&stars=1&seed=7&difficulty=medium&limit=2';
    const pages = [sheet, `${sheet}&solutions=only`].map(async (path) => (await api(path)).text());
    expect(await printed(page)).toEqual(await Promise.all(pages));
  });

  test('that were painted outlast Play, a reload and the other kind, and are what is printed', async () => {
    const page = await open(`view=puzzle&regions=${QUARTERS}`);
    await text(region(page, 'Share')).toContain('more than one solution. It is not ready to share');
    await drag(page, 'a4', 'c4');
    await verdict(page).toEqual(['Exactly one solution']);
    await page.getByText('Walk through it').waitFor();
    const pages = await printed(page);
    expect(pages.map((svg) => svg.match(/class="(puzzle|solution)"/g))).toEqual([
      ['class="puzzle"'],
      ['class="solution"'],
    ]);
    await follow(page, 'Play it');
    await page.reload();
    await follow(page, 'Puzzles');
    await page.getByText('Walk through it').waitFor();
    expect(await printed(page)).toEqual(pages);
    await press(page, 'Undo');
    await address(page).toBe(`view=puzzle&n=4&regions=${QUARTERS}`);
    await eventually(() => button(page, 'Undo').isEnabled()).toBe(false);
    await page.keyboard.press('Control+Shift+Z');
    await choose(page, 'Chess pieces');
    await address(page).toMatch(/^view=puzzle&n=8&fixed=[a-h]\d/);
    await choose(page, 'Stars in regions');
    await address(page).toBe(`view=puzzle&n=4&regions=${PROPER}`);
  });

  test('have an Undo that reaches past the 50 entries of the browser’s history', async () => {
    const page = await open(`view=puzzle&regions=${QUARTERS}`);
    await square(page, 'c4').evaluate(async (target) => {
      const hit = async (key, ctrlKey) => {
        target.dispatchEvent(new KeyboardEvent('keydown', { key, ctrlKey, bubbles: true }));
        await Promise.resolve();
      };
      for (let i = 0; i < 57; i++) await hit('ac'[i % 2], false);
      for (let i = 0; i < 56; i++) await hit('z', true);
    });
    await address(page).toContain('regions=AAAB/');
    await page.keyboard.press('Control+z');
    await address(page).toContain(QUARTERS);
  });

  test('with the wrong number of stars offer the right one, and say why they cannot be mended', async () => {
    const page = await open(`view=puzzle&stars=2&regions=${PROPER}`);
    await text(region(page, 'Verdict')).toContain('needs at least one to keep');
    await press(page, 'Use 1 star');
    await verdict(page).toEqual(['Exactly one solution']);
    await page.evaluate(() => location.assign('#view=puzzle&regions=AABB/AABB/CCDD/CCDA'));
    await text(region(page, 'Verdict')).toContain('Join up A first');
    await page.evaluate(() => location.assign('#view=puzzle&wrap=cylinder&regions=AABB/AABB/CDDC/CDDC'));
    await text(region(page, 'Verdict')).toContain('Join up C first');
  });

  test('that cannot be made say why, and offer a board that will do', async () => {
    const page = await open('view=puzzle&n=3&stars=1&seed=1');
    await text(region(page, 'Verdict')).toContain('No puzzle with exactly one solution');
    await enter(page, 'Size', '200');
    await text(region(page, 'Verdict')).toMatch(/past the limit.*Try \d+\s×\s\d+/s);
  });

  test('of an army are played by kind, and a new one has the same kind of clues', async () => {
    const page = await open('view=play&n=3&army=KKR&fixed=K@a3&blocked=a1,c1,c2');
    for (const [kind, name] of [
      ['king', 'c3'],
      ['rook', 'b1'],
    ]) {
      await choose(page, kind);
      await square(page, name).click({ button: 'right' });
    }
    await text(page.locator('.standing')).toMatch(/^Solved/);
    await press(page, 'New puzzle');
    await address(page).toMatch(/blocked=.*clues=blocked/);
  });

  test('are shared by a link and played, with clashes, through a reload, to a finish', async () => {
    const page = await open(`view=puzzle&regions=${PROPER}`);
    await press(page, 'Copy a link to play');
    await clipboard(page).toContain(`#view=play&n=4&regions=${PROPER}`);
    await follow(page, 'Play it');
    const status = page.locator('.standing');
    await status.waitFor();
    expect(await page.locator('a[href*="view=puzzle"]:not(nav a)').count()).toBe(0);
    for (const name of ['r1c2', 'r2c3']) await square(page, name).dblclick();
    await text(status).toBe('r1c2 and r2c3 touch.');
    await square(page, 'r2c3').click();
    await square(page, 'r4c2').click({ button: 'right' });
    await text(status).toBe('r1c2 and r4c2 are too many for one column.');
    await labelsOf(page, '.clashing').toEqual(['r1c2', 'r4c2']);
    await press(page, 'Undo');
    await drag(page, 'r2c1', 'r2c3');
    await page.reload();
    await labelsOf(page, '.crossed').toEqual(['r2c1', 'r2c2', 'r2c3']);
    for (const name of ['r2c4', 'r3c1', 'r4c3']) await square(page, name).dblclick();
    await text(status).toMatch(/^Solved in \d:\d\d/);
  });
});

describe('access', () => {
  test('by keyboard alone', async () => {
    const page = await open('n=5');
    const type = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const tabTo = async (selector, key = 'Tab') => {
      for (let stops = 0; stops < 40; stops++) {
        await type(key);
        if (await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)) return;
      }
      expect.unreachable(`${key} does not reach ${selector}`);
    };
    await tabTo('[name=Piece]');
    await type('ArrowRight', 'Tab', 'ArrowUp');
    await tabTo('.squares button');
    await type('Space', 'ArrowDown', 'ArrowRight', 'b');
    await count(page).toEqual(['96']);
    await tabTo('[title="Next page"]');
    await type('Enter');
    await text(region(page, 'Gallery')).toContain('13 to 24 of 96');
    await open(`view=puzzle&regions=${QUARTERS}`);
    await tabTo('.squares button');
    await type('Shift+ArrowRight', 'Shift+ArrowRight');
    await address(page).toContain(PROPER);
    await type('b');
    await address(page).toContain(QUARTERS);
  });

  test('by touch, on a phone, which every view and the API reference fit', async () => {
    const viewport = { width: 360, height: 640 };
    const page = await openAnother('n=8', { viewport, hasTouch: true, isMobile: true, colorScheme: 'dark' });
    await count(page).toEqual(['92']);
    await square(page, 'a8').tap();
    await count(page).toEqual(['4']);
    const [tools, board] = await Promise.all(
      ['.editor .choice', '.board'].map((each) => page.locator(each).boundingBox()),
    );
    expect(board.y + board.height - tools.y).toBeLessThan(viewport.height);

    await page.evaluate((regions) => location.assign(`#view=puzzle&regions=${regions}`), QUARTERS);
    await verdict(page).toEqual(['2 solutions']);
    await square(page, 'a2').scrollIntoViewIfNeeded();
    const finger = await page.context().newCDPSession(page);
    const swipe = async (from, to) => {
      const [start, end] = [await centreOf(page, from), await centreOf(page, to)];
      for (const [type, ...touchPoints] of [['touchStart', start], ['touchMove', end], ['touchEnd']])
        await finger.send('Input.dispatchTouchEvent', { type, touchPoints });
    };
    const scrolled = await page.evaluate(() => scrollY);
    await swipe('a2', 'a4');
    await eventually(() => page.evaluate(() => scrollY)).toBeGreaterThan(scrolled);
    expect(page.url()).toContain(QUARTERS);
    await page.getByLabel('Draw with a finger').check();
    await square(page, 'a4').hover();
    await swipe('a4', 'c4');
    await text(page.locator('.glance')).toContain('Exactly one solution');
    await verdict(page).toEqual(['Exactly one solution']);

    const width = () => page.evaluate(() => Math.max(innerWidth, document.documentElement.scrollWidth));
    for (const hash of [
      '#piece=rook&n=30&wrap=torus&k=1',
      '#view=distribution&piece=king&n=6',
      '#view=flip&stones=7',
    ]) {
      expect(await width()).toBe(viewport.width);
      await page.evaluate((next) => location.assign(next), hash);
      await page.locator('[aria-busy=false] > .answer').last().waitFor();
    }
    expect(await width()).toBe(viewport.width);
    await follow(page, 'API reference');
    await page.locator('.opblock').first().waitFor();
    expect(await width()).toBe(viewport.width);
    await eventually(() => page.locator('a#explorer').getAttribute('href')).toBe(`${proxy().url}/`);
  });

  test.each([
    ['light', 'n=4&walls=a1&fixed=b4&heat=true', '.legend'],
    ['dark', `view=puzzle&regions=${QUARTERS}`, '.solutions'],
    ['light', `view=play&regions=${PROPER}`, '.standing'],
    ['dark', 'view=distribution&n=4&colour=red', '.chart'],
    ['light', 'view=flip&stones=5', 'canvas'],
    ['dark', 'view=jobs', '.token'],
    ['dark', 'n=4&army=KKR&wrap=cylinder&fixed=K@a1', '.gallery'],
  ])('axe finds nothing serious: %s, %s', async (colorScheme, hash, landmark) => {
    const page = await open(hash);
    await page.emulateMedia({ colorScheme });
    await page.locator(landmark).waitFor();
    await eventually(() => page.locator('[aria-busy=true]').count()).toBe(0);
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  });
});
