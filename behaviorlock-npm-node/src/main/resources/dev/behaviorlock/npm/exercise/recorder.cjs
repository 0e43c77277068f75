'use strict';
// The global `$bl` that rewritten copies call; see code/rewrite.cjs. Without an aim every call gives what the published code
// would have had. With one, it steers towards the aim's marks, which are offsets that run through all files.
const { isPromise } = require('node:util').types;

/** @typedef {import('../code/copy.cjs').Spot} Spot */
/** @typedef {(() => any) | null} Later An expression that is yet to be evaluated; null if it was skipped. */
/**
 * @typedef {object} Aim
 * @property {{mark: number, id?: number}[]} targets one with an id is a branch, and is done with once it has run
 * @property {Set<number>} skipped the spots at which earlier attempts got stuck
 * @property {boolean} isBlunt whether all that comes before a mark is skipped, if it cannot act or keeps coming back
 */

/** Ignoring throws can make a recursion endless, so an aim lasts for this many steps, or throws at one spot. */
const STEPS = 100_000;
const THROWS_PER_SPOT = 200;
const TURNS_PER_SPOT = 8;
/** A loop ends after this many rounds, or sooner if it only throws. */
const ROUNDS_PER_LOOP = 5000;
const THROWS_IN_LOOPS = 40;
const MOST_ITEMS = 20;
const SKIP = Symbol('skip');
const OUT_OF_STEPS = new RangeError('the call did not end');
const CHOSEN = Symbol('chosen');
const NEW_SCOPE = /\/\*\$bl:(\d*)\*\//;

const { toString } = Function.prototype;
const { apply, defineProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;

/** The driver replaces these. In a child process or a worker only the first two matter. */
const hooks = {
  /** @type {(id: number) => void} */ hit() {},
  /** @type {(file: number) => void} */ opened() {},
  /** @type {(id: number, fn: Function, holder?: () => unknown) => void} */ made() {},
  /** @type {(object: object) => void} */ instance() {},
  /** Lets the stand-in be used again after a loop has used it up. */ refuel() {},
  /** @type {Spot[]} */ spots: [],
  /** @type {any} */ standIn: undefined,
};
/** @type {Set<number>} */
const ran = new Set();
/** @type {(Aim & {open: Aim['targets'], counts: Map<number | string, number>}) | null} */
let aim = null;
/**
 * What the latest aim did: the conditions that it turned, the throws that it ignored, the steps that it took, and the last
 * spot before a mark, with the outermost one around that.
 */
const course = { turned: /** @type {number[]} */ ([]), ignored: /** @type {number[]} */ ([]), steps: 0, last: -1, outer: -1 };

/** How many steps the call at hand may still take, and the spot of its latest one. */
const fuel = { left: Infinity, spot: -1 };
/** How often a call had to be stopped at each spot. @type {Map<number, number>} */
const hangs = new Map();

/** Notes that a call hung in code that has no steps, so that later aims go around the spot that led there. */
function hung() {
  hangs.set(fuel.spot, (hangs.get(fuel.spot) ?? 0) + 1);
}

/** @param {Aim | null} next */
function setAim(next) {
  aim = next && { ...next, open: next.targets, counts: new Map() };
  Object.assign(course, { turned: [], ignored: [], steps: 0, last: -1, outer: -1 });
}

/** @type {(targets: Aim['targets'] | undefined, range: number[] | undefined) => boolean} */
const anyIn = (targets, range) => range !== undefined && targets !== undefined && targets.some(({ mark }) => range[0] <= mark && mark < range[1]);
/** @param {number | string} event the index of a spot that was turned, or what else happened at one */
const count = (event) => aim?.counts.set(event, (aim.counts.get(event) ?? 0) + 1).get(event) ?? 0;

/**
 * @param {number} index of a spot
 * @param {number[] | undefined} range
 * @returns {boolean} whether to leave the natural way there, since a mark waits in the range
 */
function turns(index, range) {
  if (!anyIn(aim?.open, range) || count(index) > TURNS_PER_SPOT) return false;
  course.turned.push(index);
  return true;
}

/** @param {number} index */
function skips(index) {
  if (aim !== null && ++course.steps > STEPS) aim = null;
  if (--fuel.left < 0) throw OUT_OF_STEPS;
  fuel.spot = index;
  if (aim === null) return false;
  const { at, owner, kind, acts } = hooks.spots[index];
  // What could act gets a second try, with other arguments.
  const isTrap = (hangs.get(index) ?? 0) > (acts ? 1 : 0);
  if ((!isTrap && !anyIn(aim.open, [at[1], owner[1]])) || anyIn(aim.open, at)) return false;
  if (!isTrap && !aim.skipped.has(index) && kind !== 'return' && (!aim.isBlunt || (acts && count(`entered ${index}`) <= TURNS_PER_SPOT))) {
    const around = hooks.spots[course.outer]?.at;
    if (!around || at[0] < around[0] || around[1] < at[1]) course.outer = index;
    course.last = index;
    return false;
  }
  course.ignored.push(index);
  return true;
}

/**
 * The package's own `catch` still gets what is thrown beside the way.
 * @param {number} index
 * @param {unknown} error
 */
function threw(index, error) {
  if (error === SKIP) return;
  if (aim === null || !anyIn(aim.targets, hooks.spots[index].tried ?? hooks.spots[index].owner)) throw error;
  course.ignored.push(index);
  if (count(`threw ${index}`) > THROWS_PER_SPOT) aim = null;
}

/** The stand-in has only one item, which is too few for a pattern such as `[name, { version }]`. */
const tuple = () => Array(MOST_ITEMS).fill(hooks.standIn);
const standInAt = (/** @type {number} */ index) => (hooks.spots[index]?.kind === 'tuple' ? tuple() : hooks.standIn);

/** @type {(index: number, error: unknown) => any} What an expression gives that threw, or whose promise was rejected. */
function insteadOf(index, error) {
  threw(index, error);
  return standInAt(index);
}

/** @type {(index: number, later: Later) => any} */
function value(index, later) {
  if (later === null || skips(index)) return standInAt(index);
  if (aim === null) return later();
  try {
    const [result, { kind, owner }] = [later(), hooks.spots[index]];
    if (!kind || !anyIn(aim?.targets, owner)) return result;
    if (kind === 'awaited' && isPromise(result)) return result.catch((error) => insteadOf(index, error));
    const isMissing = result === undefined || result === null || result === hooks.standIn;
    return isMissing && (kind === 'pattern' || kind === 'tuple') ? standInAt(index) : result;
  } catch (error) {
    return insteadOf(index, error);
  }
}

/** @type {(index: number, later: Later) => any} A condition, or an operand that decides whether the rest is evaluated. */
function turn(index, later) {
  const result = value(index, later);
  if (aim === null) return result;
  const { yes, no, leaves, at } = hooks.spots[index];
  // For `??`, zero and empty text are on the way past the rest too.
  const isYes = yes ? Boolean(result) : result !== undefined && result !== null;
  if (anyIn(aim.open, isYes ? yes : no)) return result;
  const skippedUntil = leaves?.[isYes ? 0 : 1];
  if (turns(index, isYes ? no : yes) || (skippedUntil && turns(index, [at[1], skippedUntil]))) return isYes ? undefined : hooks.standIn;
  return result;
}

/** @type {(index: number, later: Later) => any} What a loop goes through, with a stand-in at its end if a mark waits inside. */
function items(index, later) {
  const given = value(index, later);
  if (aim === null || !turns(index, hooks.spots[index].yes)) return given;
  if (hooks.spots[index].kind === 'keys') return { ...given, [hooks.standIn]: hooks.standIn };
  const taken = [];
  if (given !== hooks.standIn && typeof given?.[Symbol.iterator] === 'function') for (const item of given) if (taken.push(item) === MOST_ITEMS) break;
  if (taken.length > 0 || given === hooks.standIn) course.turned.pop();
  return [...taken, hooks.spots[index].kind === 'tuples' ? tuple() : hooks.standIn];
}

/** @param {any} owner an object, or a class */
function holder(owner) {
  const idOf = (/** @type {unknown} */ fn) => (typeof fn === 'function' ? NEW_SCOPE.exec(apply(toString, fn, []))?.[1] : '');
  for (const object of typeof owner === 'function' ? [owner, owner.prototype] : [owner]) {
    for (const { value, get, set } of ownKeys(object).map((key) => getOwnPropertyDescriptor(object, key) ?? {})) {
      for (const fn of [value, get, set]) if (idOf(fn)) hooks.made(Number(idOf(fn)), fn, () => object);
    }
  }
  return owner;
}

const enters = (/** @type {number} */ index) => aim !== null && turns(index, hooks.spots[index].yes);

const api = {
  enters, holder, items, skips, threw, turn, value,
  get standIn() { return hooks.standIn; },
  held: (/** @type {unknown} */ result) => () => result,
  second: (/** @type {unknown} */ _, /** @type {unknown} */ result) => result,
  either: (/** @type {number} */ index, /** @type {unknown} */ given) => (enters(index) ? hooks.standIn : given),
  opened: (/** @type {number} */ file) => hooks.opened(file),
  instance: (/** @type {object} */ object) => hooks.instance(object),
  /** @param {number} index of a loop */
  ends(index) {
    if (--fuel.left < 0) throw OUT_OF_STEPS;
    const isAimed = aim !== null && anyIn(aim.targets, hooks.spots[index].owner);
    if (!isAimed || count(index) <= (course.ignored.length > THROWS_IN_LOOPS ? 2 : ROUNDS_PER_LOOP)) return false;
    hooks.refuel();
    return true;
  },
  /** @param {number} index */
  at(index) {
    if (skips(index)) throw SKIP;
  },
  /** @param {number} index of a `try` block */
  raise(index) {
    if (enters(index)) throw new Error(String(hooks.standIn));
  },
  /** @type {(index: number, later: Later) => unknown} The subject of a switch and the wanted case get the same value. */
  pick(index, later) {
    const result = value(index, later);
    return enters(index) ? CHOSEN : result;
  },
  /** @param {number} id of a branch */
  hit(id) {
    if (ran.has(id) && aim === null) return;
    if (aim?.open.some((target) => target.id === id)) aim.open = aim.open.filter((target) => target.id !== id);
    if (!ran.has(id) && ran.add(id)) hooks.hit(id);
  },
  /** @type {(id: number, fn: Function, name?: string, owner?: () => unknown) => Function} */
  made(id, fn, name, owner) {
    if (name && fn.name === '') defineProperty(fn, 'name', { value: name });
    hooks.made(id, fn, owner);
    return fn;
  },
};

module.exports = { api, course, fuel, hooks, hung, ran, setAim };
