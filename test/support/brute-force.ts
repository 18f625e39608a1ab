// The oracle for every solver. It shares no code with the product, and is as plain as it can be.

const FAR = 1000;
const rook = [0, 1, FAR];
const bishop = [1, 1, FAR];
const knight = [1, 2, 1];

// biome-ignore format: a table
const ARROWS = { '↑': [-1, 0], '↓': [1, 0], '←': [0, -1], '→': [0, 1], '↖': [-1, -1], '↗': [-1, 1], '↙': [1, -1], '↘': [1, 1] };
const only = (range, ways) => [
  0,
  0,
  range,
  typeof ways === 'string' ? [...ways].map((way) => ARROWS[way]) : ways,
];

/** Each move is [a, b, range], in every direction unless `only` lists its [down, right]. Pieces without a name go by the spelling that the product gives them. */
// biome-ignore format: a table
export const MOVES = {
  queen: [rook, bishop], rook: [rook], bishop: [bishop], king: [[0, 1, 1], [1, 1, 1]], knight: [knight],
  amazon: [rook, bishop, knight], empress: [rook, knight], princess: [bishop, knight], pawn: [only(1, '↖↗')],
  wazir: [[0, 1, 1]], ferz: [[1, 1, 1]], dabbaba: [[0, 2, 1]], alfil: [[2, 2, 1]], camel: [[1, 3, 1]],
  zebra: [[2, 3, 1]], giraffe: [[1, 4, 1]], nightrider: [[1, 2, FAR]],
  R2: [[0, 1, 2]], Q2: [[0, 1, 2], [1, 1, 2]], QN0: [rook, bishop, [1, 2, FAR]], RD: [rook, [0, 2, 1]],
  WN: [[0, 1, 1], knight], D0: [[0, 2, FAR]], RF: [rook, [1, 1, 1]], 'R(1,4)0': [rook, [1, 4, FAR]],
  semiqueen: [rook, only(FAR, '↗↙')], gold: [only(1, '↖↑↗←→↓')], silver: [only(1, '↖↑↗↙↘')], lance: [only(FAR, '↑')],
  'dragon-king': [rook, [1, 1, 1]], 'dragon-horse': [bishop, [0, 1, 1]],
  sR: [only(FAR, '←→')], rR: [only(FAR, '→')], lRbB: [only(FAR, '←↙↘')], brR: [only(FAR, '↓→')], rWbrF: [only(1, '→↘')],
  WbR2: [[0, 1, 1], only(2, '↓')], fN: [only(1, [[-2, -1], [-2, 1]])], lD0: [only(FAR, [[0, -2]])],
  hrN: [only(1, [[-2, 1], [1, 2], [2, -1], [-1, -2]])], RblN0: [rook, only(FAR, [[1, -2]])],
};

/** Each as [down, right, range]. */
function leapsIn(piece) {
  // biome-ignore format: a table
  return MOVES[piece].flatMap(([a, b, range, ways = [[a, b], [a, -b], [-a, b], [-a, -b], [b, a], [b, -a], [-b, a], [-b, -a]]]) =>
    ways.map(([down, right]) => [down, right, range]));
}

const LEAPS = Object.fromEntries(Object.keys(MOVES).map((piece) => [piece, leapsIn(piece)]));

const kindsIn = ({ piece, army, sides = 1 }) =>
  army?.map((troop) => troop.piece) ?? new Array(sides).fill(piece);
const round = (value, length) => ((value % length) + length) % length;

function attackedFrom({ rows, cols, wrap, walls = [] }, piece, from) {
  const attacked = new Set();
  for (const [down, right, range] of LEAPS[piece]) {
    let [r, c] = [Math.floor(from / cols), from % cols];
    for (let step = 0; step < range; step++) {
      r = wrap === 'torus' ? round(r + down, rows) : r + down;
      c = wrap ? round(c + right, cols) : c + right;
      const at = r * cols + c;
      if (r < 0 || r >= rows || c < 0 || c >= cols || at === from || walls.includes(at)) break;
      attacked.add(at);
    }
  }
  return attacked;
}

const attacksOf = new WeakMap();

function hits(problem, piece, from, to) {
  if (!attacksOf.has(problem)) attacksOf.set(problem, {});
  const byPiece = attacksOf.get(problem);
  byPiece[piece] ??= [];
  byPiece[piece][from] ??= attackedFrom(problem, piece, from);
  return byPiece[piece][from].has(to);
}

/** `a` and `b` are `square * kinds + kind`. */
export function clash(problem, a, b) {
  const kinds = kindsIn(problem);
  const [from, to] = [Math.floor(a / kinds.length), Math.floor(b / kinds.length)];
  if (problem.sides && a % kinds.length === b % kinds.length) return a === b;
  return (
    from === to ||
    hits(problem, kinds[a % kinds.length], from, to) ||
    hits(problem, kinds[b % kinds.length], to, from)
  );
}

/** By insertion, which on lists this short is several times as fast as `sort`. */
function sorted(numbers) {
  for (let i = 1; i < numbers.length; i++) {
    const number = numbers[i];
    let at = i;
    for (; at > 0 && numbers[at - 1] > number; at--) numbers[at] = numbers[at - 1];
    numbers[at] = number;
  }
  return numbers;
}

/** Every order of the colours; without sides, only that of the kinds as they are. */
function recolourings(problem) {
  const orders = (list) =>
    list.length < 2
      ? [list]
      : list.flatMap((first, i) => orders(list.toSpliced(i, 1)).map((rest) => [first, ...rest]));
  const kinds = [...kindsIn(problem).keys()];
  return problem.sides ? orders(kinds) : [kinds];
}

/** What `symmetry` names, as maps of a row and a column. */
function requiredTurns({ rows, cols, symmetry = [] }) {
  const [bottom, right] = [rows - 1, cols - 1];
  // biome-ignore format: a table
  const turns = {
    'half-turn': (r, c) => [bottom - r, right - c], 'quarter-turn': (r, c) => [c, bottom - r], mirror: (r, c) => [r, right - c],
    flip: (r, c) => [bottom - r, c], diagonal: (r, c) => [c, r], antidiagonal: (r, c) => [right - c, bottom - r],
  };
  return symmetry.map((name) => turns[name]);
}

/** The same as the image of each square. */
export function requiredMaps(problem) {
  const { rows, cols } = problem;
  return requiredTurns(problem).map((turn) =>
    Array.from({ length: rows * cols }, (_, at) => {
      const [r, c] = turn(Math.floor(at / cols), at % cols);
      return r * cols + c;
    }),
  );
}

/** Whether the problem allows its `symmetry`. */
export function keepsItsSymmetry(problem) {
  const corner = (turn) => `${[turn(0, 0), turn(0, 1), turn(1, 0)]}`;
  const group = imageMaps({ ...problem, symmetry: undefined }, false).map(({ turn }) => corner(turn));
  return requiredTurns(problem).every((turn) => group.includes(corner(turn)));
}

/** The group of the problem, each member as a map of placements. Unless `isWhole`, nothing is shifted or recoloured. */
export function imageMaps(problem, isWhole = true) {
  const { rows, cols, wrap, fixed, blocked, walls = [], regions = [], perRow, perCol } = problem;
  const kinds = kindsIn(problem);
  const mayTranspose = rows === cols && wrap !== 'cylinder' && perRow === perCol;
  const keepsMoves = (turn) =>
    kinds.every((piece) => {
      const [top, left] = turn(0, 0);
      const moves = LEAPS[piece].map(String);
      return LEAPS[piece].every(([down, right, range]) => {
        const [r, c] = turn(down, right);
        return moves.includes(`${[r - top, c - left, range]}`);
      });
    });
  let turns = [(r, c) => [r, c], (r, c) => [r, cols - 1 - c]];
  turns.push(...turns.map((turn) => (r, c) => turn(rows - 1 - r, c)));
  if (mayTranspose) turns.push(...turns.map((turn) => (r, c) => turn(c, r)));
  turns = turns.filter(keepsMoves);
  const required = requiredMaps(problem);
  const products = new Map([[`${[...Array(rows * cols).keys()]}`, [...Array(rows * cols).keys()]]]);
  for (const product of products.values())
    for (const next of required.map((map) => product.map((at) => map[at]))) products.set(`${next}`, next);
  // The image of a symmetric placement must be symmetric in the same way.
  const keepsRequired = (moved) =>
    required.every((map) => products.has(`${moved.map((_, at) => moved[map[moved.indexOf(at)]])}`));
  const maps = [];
  for (const turn of turns) {
    for (let down = 0; down < (isWhole && wrap === 'torus' ? rows : 1); down++) {
      for (let right = 0; right < (isWhole && wrap ? cols : 1); right++) {
        const moved = Array.from({ length: rows * cols }, (_, at) => {
          const [r, c] = turn(Math.floor(at / cols), at % cols);
          return ((r + down) % rows) * cols + ((c + right) % cols);
        });
        const keepsRegions = regions.every((_, a) =>
          regions.every((_, b) => (regions[a] === regions[b]) === (regions[moved[a]] === regions[moved[b]])),
        );
        const keepsSquares = [blocked, walls].every(
          (list) => `${sorted(list.map((at) => moved[at]))}` === `${list}`,
        );
        for (const colours of keepsRegions && keepsSquares && keepsRequired(moved)
          ? recolourings(problem).slice(0, isWhole ? undefined : 1)
          : []) {
          const each = kinds.length;
          const image = (list) =>
            sorted(list.map((x) => moved[Math.floor(x / each)] * each + colours[x % each]));
          if (`${image(fixed)}` === `${fixed}`) maps.push(Object.assign(image, { turn }));
        }
      }
    }
  }
  return maps;
}

function isBefore(a, b) {
  const at = a.findIndex((square, i) => square !== b[i]);
  return at >= 0 && a[at] < b[at];
}

/** Each quota as a test of a choice, and the number of choices that must pass it. */
function quotasIn({ rows, cols, army, regions, perRow, perCol, perRegion }) {
  const each = army?.length ?? 1;
  const square = (choice) => Math.floor(choice / each);
  const several = (length, wanted, groupOf) =>
    wanted === undefined
      ? []
      : Array.from({ length }, (_, group) => [(choice) => groupOf(square(choice)) === group, wanted]);
  return [
    ...(army ?? []).map(({ count }, kind) => [(choice) => choice % each === kind, count]),
    ...several(rows, perRow, (at) => Math.floor(at / cols)),
    ...several(cols, perCol, (at) => at % cols),
    ...several(new Set(regions).size, perRegion, (at) => regions[at]),
  ];
}

const remembered = new Map();
const sortedBySize = new WeakMap();

/** The placements with any number of pieces, in order. */
function everyPlacement(problem) {
  const key = JSON.stringify({ ...problem, k: 0 });
  if (remembered.has(key)) return remembered.get(key);
  const found = problem.unique ? firstOfEachClass(problem) : search(problem);
  if (remembered.size >= 8) remembered.clear();
  remembered.set(key, found);
  return found;
}

function firstOfEachClass(problem) {
  const images = imageMaps(problem);
  return everyPlacement({ ...problem, unique: false }).filter(
    (placement) => !images.some((image) => isBefore(image(placement), placement)),
  );
}

function search(problem) {
  const each = kindsIn(problem).length;
  const closed = [...problem.blocked, ...(problem.walls ?? [])];
  const all = Array.from({ length: problem.rows * problem.cols * each }, (_, choice) => choice);
  const open = all.filter((choice) => !closed.includes(Math.floor(choice / each)));
  const clashes = all.map((a) => all.map((b) => !problem.dominate && clash(problem, a, b)));
  const dominators = (problem.dominate ? all : [])
    .filter((square) => !problem.walls?.includes(square))
    .map((square) =>
      open.filter((from) =>
        from === square ? problem.dominate !== 'total' : hits(problem, problem.piece, from, square),
      ),
    );
  const quotas = quotasIn(problem);
  const byColour = (list) =>
    problem.sides ? kindsIn(problem).map((_, side) => list.filter((x) => x % each === side).length) : [];
  const required = requiredMaps(problem);
  const found = [];
  const extend = (chosen, candidates) => {
    if (!problem.fixed.every((choice) => chosen.includes(choice) || candidates.includes(choice))) return;
    const excess = quotas.map(([isMember, wanted]) => chosen.filter(isMember).length - wanted);
    if (excess.some((more) => more > 0)) return;
    const has = byColour(chosen);
    const mayGet = byColour(candidates);
    if (has.some((pieces, side) => pieces + mayGet[side] < Math.max(...has))) return;
    candidates.forEach((choice, i) => {
      extend(
        [...chosen, choice],
        candidates.filter((later, j) => j > i && !clashes[choice][later]),
      );
    });
    if (
      excess.every((more) => more === 0) &&
      has.every((pieces) => pieces === has[0]) &&
      problem.fixed.every((choice) => chosen.includes(choice)) &&
      required.every((map) =>
        chosen.every((x) => chosen.includes(map[Math.floor(x / each)] * each + (x % each))),
      ) &&
      !(problem.maximal && open.some((choice) => chosen.every((taken) => !clashes[choice][taken]))) &&
      dominators.every((list) => list.some((from) => chosen.includes(from)))
    ) {
      found.push(chosen);
    }
  };
  extend([], open);
  return found;
}

/** The placements of each size, in order: `bySize(problem)[k]`. */
export function bySize(problem) {
  const placements = everyPlacement(problem);
  if (sortedBySize.has(placements)) return sortedBySize.get(placements);
  const sizes = [];
  sortedBySize.set(placements, sizes);
  for (const placement of placements) {
    const pieces = placement.length / (problem.sides ?? 1);
    while (sizes.length <= pieces) sizes.push([]);
    sizes[pieces].push(placement);
  }
  return sizes;
}

export function bruteForce(problem) {
  const { k } = problem;
  if (k === 'any') return { pieces: null, placements: everyPlacement(problem) };
  const sizes = bySize(problem);
  if (typeof k === 'number') return { pieces: k, placements: sizes[k] ?? [] };
  const pieces = k === 'max' ? sizes.length - 1 : sizes.findIndex((list) => list.length > 0);
  return pieces < 0 ? { pieces: null, placements: [] } : { pieces, placements: sizes[pieces] };
}
