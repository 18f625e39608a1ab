/** How long a search takes: from the density of conflicts where it is tiny or hopeless, else from seeded surveys. */

import type { Model } from '../../model/model.js';
import { type Random, seededRandom } from '../../numbers/random.js';
import { secondsFor } from '../../work/costs.js';
import { exceeds } from '../../work/limit.js';
import { spendOnPlanning } from '../../work/planning-effort.js';
import { conflictsIn, edgesIn, isUncoverable, separateCovers } from '../graph.js';
import { piecesByQuotas } from '../propagation/formula.js';
import { membersOf, sizeOf } from './bits.js';
import type { SearchSetup } from './counter.js';
import { coverBelow, LONGEST_LOCAL_SECONDS } from './local-search.js';
import { type Survey, surveyOf } from './survey.js';
import type { Node, Pieces, Tree } from './tree.js';

export interface SearchPrediction {
  /** The time of a count that uses no symmetry. */
  readonly seconds: number;
  /** The time to turn the conflicts into sets of bits. */
  readonly setUp: number;
  readonly placements: number;
  readonly unsure: boolean;
  /** `k`; or for `max` and `min` the size of a placement that was found, if one was. */
  readonly size: Pieces;
}

const MOST_CHOICES = 2 ** 14;
/** Without conflicts a tree is far deeper, and so fewer choices and targets fit. */
const MOST_COVERED = 2 ** 11;
/** A survey lists many of the conflicts, which past this takes too long for planning. */
const MOST_SURVEYED_CONFLICTS = 8e6;
const MOST_LINES = 32;
const FEW_NODES = 2000;
const HOPELESS_NODES = 1e24;
const FIRST_WIDTH = 6;
/** Surveys grow wider until they would cost this share of the search, or this long. */
const SURVEY_SHARE = 0.01;
const LONGEST_SURVEY_SECONDS = 0.015;
/** A local search for a smaller placement may cost this share of the search. */
const LOCAL_SHARE = 0.01;

const HOPELESS_SECONDS = 1e10;
/** The last two surveys may differ by this factor, and the prediction still counts as sure. */
const MOST_DISAGREEMENT = 10;

/** About how many non-attacking sets of up to `most` choices there are, if conflicts were spread evenly. */
export function roughSets(model: Model, open: number, most: number): number {
  const compatible = 1 - conflictsIn(model) / Math.max(model.size * (model.size - 1), 1);
  let [sets, total] = [1, 1];
  for (let taken = 0; taken < Math.min(most, open) && sets >= 1 && total <= HOPELESS_NODES; taken++) {
    sets *= ((open - taken) * compatible ** taken) / (taken + 1);
    total += sets;
  }
  return total;
}

/** A piece of a small dominating set covers about this share of its targets first. */
const FRESH_SHARE = 0.6;

/** About how many nodes it takes to cover so many targets with up to `most` of the open choices, where none conflict. */
export function roughCovers(model: Model, open: number, uncovered: number, most: number): number {
  const edges = Math.max(edgesIn(model), 1);
  const forks = 1 + (edges / Math.max(model.covers?.targets ?? 0, 1)) * (open / Math.max(model.size, 1));
  const depth = Math.min(most, open, (uncovered * model.size) / (FRESH_SHARE * edges));
  return Math.min(forks ** depth, 1e300);
}

function roughNodes(model: Model): number {
  const most = typeof model.k === 'number' ? model.k : Infinity;
  const covers = separateCovers(model);
  if (!covers) return roughSets(model, model.size, most);
  return model.k === 'max' && model.quotas.length === 0
    ? model.size
    : roughCovers(model, model.size, covers.targets, most);
}

/** Past this rough number of nodes, even the kernel and the symmetries seldom make a search quick. */
const SLOW_NODES = 1e12;

export function looksSlow(model: Model): boolean {
  return model.size > MOST_CHOICES || roughNodes(model) > SLOW_NODES;
}

export function isSearchable(model: Model): boolean {
  const covers = separateCovers(model);
  if (exceeds('squares', Math.max(model.size, covers?.targets ?? 0), covers ? MOST_COVERED : MOST_CHOICES))
    return false;
  // The rough count knows nothing of full lines, which end most branches early.
  if (typeof model.k === 'number' && model.k <= MOST_LINES && model.size <= model.k ** 2) return true;
  // Nor does it know of the bound on the fewest pieces that cover, which ends nearly all of them.
  const nodes = roughNodes(model) ** (covers && model.k !== 'any' ? 0.7 : 1);
  return !exceeds('time', secondsFor({ searchStep: nodes }), secondsFor({ searchStep: HOPELESS_NODES }));
}

/** The size of a placement made by always taking a choice that closes about the fewest, or the most. */
function greedySize(tree: Tree, sign: number, random: Random): number | undefined {
  let node: Node | undefined = tree.root;
  while (node && sizeOf(node.open) > 0) {
    spendOnPlanning(secondsFor({ searchWord: sizeOf(node.open) * (20 + node.open.length) }));
    let [best, lowest] = [0, Infinity];
    for (const choice of membersOf(node.open)) {
      const closed = sign * sizeOf(node.open, tree.rivals(choice)) * (1 + 0.3 * random());
      if (closed < lowest) [best, lowest] = [choice, closed];
    }
    node = tree.take(node, best);
  }
  return node && tree.isPlacement(node, null) ? node.pieces : undefined;
}

/** Without conflicts or quotas, all the choices together are a placement if anything is. */
function likelyCoverSize(model: Model, random: Random): Pieces {
  if (model.quotas.length > 0 || isUncoverable(model)) return null;
  const all = model.weights?.reduce((sum, weight) => sum + weight, 0) ?? model.size;
  return model.k === 'max' ? all : (coverBelow(model, all, 0, random)?.pieces ?? all);
}

function likelySize(tree: Tree, random: Random): Pieces {
  const { k, size } = tree.model;
  if (tree.kinds) return tree.kinds.reduce((sum, { count }) => sum + count, 0);
  if (k !== 'max' && k !== 'min') return k === 'any' ? null : k;
  if (separateCovers(tree.model)) return piecesByQuotas(tree.model) ?? likelyCoverSize(tree.model, random);
  const sign = k === 'max' ? 1 : -1;
  const tries = Math.min(Math.log2(roughNodes(tree.model)) ** 2 / 30, 3e6 / size ** 2);
  let best: Pieces = null;
  for (let tried = 0; tried < tries; tried++) {
    const found = greedySize(tree, sign, random);
    if (found !== undefined && (best === null || sign * found > sign * best)) best = found;
  }
  return best;
}

function isWorthWidening({ seconds, spent }: Survey): boolean {
  return seconds < HOPELESS_SECONDS && 4 * spent < Math.min(SURVEY_SHARE * seconds, LONGEST_SURVEY_SECONDS);
}

/** With `everySize`, the search is for all placements, whatever `k` is. */
export function predictionOf(model: Model, searchOf: () => SearchSetup, everySize = false): SearchPrediction {
  const { k } = model;
  const setUp = secondsFor({ searchNode: 100 + 5 * model.size, modelConflict: edgesIn(model) });
  const nodes = roughNodes(model);
  const unsurveyed = { setUp, placements: 1, size: typeof k === 'number' ? k : null };
  if ((separateCovers(model) ? 2 ** model.size : nodes) <= FEW_NODES)
    return { ...unsurveyed, seconds: secondsFor({ searchNode: nodes / 4 }), unsure: false };
  if (edgesIn(model) > MOST_SURVEYED_CONFLICTS)
    return { ...unsurveyed, seconds: secondsFor({ searchStep: nodes / 16 }), unsure: true };
  const search = searchOf();
  const { tree } = search;
  const random = seededRandom(1);
  let size = everySize && !tree.kinds ? null : likelySize(tree, random);
  // A search for the fewest grows many times longer with each piece, so a smaller placement is worth looking for.
  while (size && k === 'min' && separateCovers(model) && model.quotas.length === 0) {
    const { seconds } = surveyOf(search, size, FIRST_WIDTH, random);
    if (seconds > HOPELESS_SECONDS) break;
    const smaller = coverBelow(model, size, Math.min(LOCAL_SHARE * seconds, LONGEST_LOCAL_SECONDS), random);
    if (smaller === undefined) break;
    size = smaller.pieces;
  }
  let survey = surveyOf(search, size, FIRST_WIDTH, random);
  let isRough = false;
  for (let width = 4 * FIRST_WIDTH; width === 4 * FIRST_WIDTH || isWorthWidening(survey); width *= 4) {
    const earlier = survey.seconds;
    survey = surveyOf(search, size, width, random);
    isRough = Math.abs(Math.log(survey.seconds / earlier)) > Math.log(MOST_DISAGREEMENT);
  }
  const isExtreme = !everySize && !tree.kinds && (k === 'max' || k === 'min');
  return {
    seconds: survey.seconds,
    setUp,
    placements: survey.placements,
    unsure: isExtreme || isRough,
    size,
  };
}
