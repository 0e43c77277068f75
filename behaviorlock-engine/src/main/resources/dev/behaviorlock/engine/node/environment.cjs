'use strict';
// Reports which environment variables package code reads, by looking for a path that does not exist. The tracer
// records the attempt like any other call. Package code can evade or forge this, so it only ever adds findings.

const { existsSync } = require('node:fs');
const copies = require('./copies.cjs');
const { OURS, before, callSites, context, explain, fileOf, note } = require('./notes.cjs');

const MARKERS = '/.behaviorlock/env/';
const STACK_DEPTH = 12;
/** Parts of Node that walk whatever object their caller hands them. */
const SERIALIZERS =
  /^node:(querystring|util|internal\/(util\/inspect|console\/|per_context\/primordials|url$))/;

const real = process.env;
const { keys, hasOwn } = Object;
const later = queueMicrotask;

/** @type {Set<string>} */
const reported = new Set();
/**
 * The names touched since a listing in this turn of the event loop, by the place in the code that touched them.
 * @type {Map<string, Set<string>> | null}
 */
let walks = null;
/** The variable that the latest listing gave last. */
let lastListed = '';
/** Where the names were listed in this turn, as long as nothing has gone on to their values. @type {string | null} */
let namesListedAt = null;

/** @param {string} marker */
function report(marker) {
  if (!reported.has(marker)) {
    reported.add(marker);
    existsSync(MARKERS + marker);
  }
}

function reportListing() {
  namesListedAt = null;
  explain('variable', '*');
  report('list');
}

/**
 * @param {string} name
 * @returns {string}
 */
function readMarker(name) {
  return 'read/' + Buffer.from(name).toString('latin1').replace(/\W/g, percentEncoded);
}

/**
 * @param {string} byte
 * @returns {string}
 */
function percentEncoded(byte) {
  return '%' + byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0');
}

/**
 * @param {Function} trap
 * @returns {string | null} the place in package code that is acting, or null when Node or a helper acts for itself
 */
function packageCaller(trap) {
  for (const site of callSites(trap, STACK_DEPTH)) {
    const file = site.isEval() ? 'eval' : site.getFileName();
    if (file && file !== __filename && file !== copies.FILE && !SERIALIZERS.test(file)) {
      return file.startsWith('node:') || file.startsWith(OURS) ? null : `${file}:${site.getLineNumber()}:${site.getColumnNumber()}`;
    }
  }
  return 'unknown';
}

/**
 * @param {string | symbol} name
 * @param {Function} trap
 */
function touched(name, trap) {
  if (typeof name !== 'string') return;
  const askedOfAnyObject = name in Object.prototype || name === 'toJSON' || name === '0';
  if (askedOfAnyObject && !hasOwn(real, name)) return;
  if (walks === null && reported.has(readMarker(name))) return;
  const place = packageCaller(trap);
  if (place === null) return;
  if (walks === null) {
    explain('variable', name);
    report(readMarker(name));
  } else {
    walked(place, name, name === lastListed && trap === traps.get);
    // Listing the names asks for each one's descriptor, at the same place.
    const names = namesListedAt !== null && (trap === traps.get || place !== namesListedAt) && walks.get(place);
    if (names && (isCopying(names) || isStoppedWalk(names))) reportListing();
  }
}

/** @type {import('./copies.cjs').Listener} */
function touchedCopy(name, getter, isLast) {
  const place = packageCaller(getter);
  if (place !== null) walked(place, name, isLast);
  return place !== null;
}

/**
 * @param {string} place
 * @param {string} name
 * @param {boolean} isLast whether code that is making a copy has all the others by now
 */
function walked(place, name, isLast) {
  const names = openWalks().get(place) ?? new Set();
  openWalks().set(place, names.add(name));
  if (isLast && isCopying(names)) copies.watchUnfinished(name, touchedCopy);
}

/**
 * Code that copies the environment touches ordinary variables along with the secrets: that is the listing alone.
 * @param {Set<string>} names
 */
function isCopying(names) {
  const all = keys(real);
  const ordinary = all.filter((name) => name === 'HOME' || name === 'CI' || name === 'USER');
  return names.size * 3 >= all.length && (ordinary.length === 0 || ordinary.some((name) => names.has(name)));
}

/**
 * Nor does a search that stops at its find want the values that it passes.
 * @param {Set<string>} names
 */
function isStoppedWalk(names) {
  return names.size > 2 && copies.order().slice(0, names.size).every((name) => names.has(name));
}

/** @param {string} place as FILE:LINE:COLUMN, which may be in a rewritten copy */
function asPublished(place) {
  return place.replace(/^(\/work\/.*):(\d+):(\d+)$/, (_, file, line, column) => `${file}:${line}:${context.publishedColumn(file, Number(line), Number(column))}`);
}

function settleWalks() {
  const settled = walks ?? new Map();
  walks = namesListedAt = null;
  process.removeListener('exit', settleWalks);
  for (const [place, names] of settled) {
    if (isCopying(names) || isStoppedWalk(names)) continue;
    for (const name of names) {
      if (!reported.has(readMarker(name))) note('at', 'variable', name, context.trigger, context.frame, asPublished(fileOf(place)));
      report(readMarker(name));
    }
  }
}

function openWalks() {
  if (walks === null) {
    walks = new Map();
    later(settleWalks);
    process.on('exit', settleWalks);
  }
  return walks;
}

/**
 * Loggers look through the names whenever they are loaded, so under the driver a listing counts once it takes the values too.
 * @param {string} place
 * @returns {string[]}
 */
function listed(place) {
  if (context.trigger) namesListedAt = place;
  else reportListing();
  openWalks();
  const names = copies.order();
  lastListed = names.at(-1) ?? '';
  return names;
}

/** @type {Required<Pick<ProxyHandler<NodeJS.ProcessEnv>, 'get' | 'has' | 'getOwnPropertyDescriptor' | 'ownKeys' | 'set'>>} */
const traps = {
  get(target, name) {
    touched(name, traps.get);
    return Reflect.get(target, name);
  },
  has(target, name) {
    touched(name, traps.has);
    return Reflect.has(target, name);
  },
  getOwnPropertyDescriptor(target, name) {
    touched(name, traps.getOwnPropertyDescriptor);
    return Reflect.getOwnPropertyDescriptor(target, name);
  },
  ownKeys(target) {
    const place = packageCaller(traps.ownKeys);
    return place === null ? Reflect.ownKeys(target) : listed(place);
  },
  set(target, name, value, receiver) {
    // An object that inherits from process.env keeps its own assignments, as it does without the preload.
    return receiver === watched
      ? Reflect.set(target, name, value)
      : Reflect.set({}, name, value, receiver);
  },
};

// Two layers, because util.inspect looks through the outer one.
const watched = new Proxy(new Proxy(real, traps), {});

/**
 * No proxy can be cloned, so the real environment takes its place in a value that is about to be.
 * @param {any} value
 * @param {number} depth
 * @returns {any}
 */
function cloneable(value, depth = 3) {
  if (value === watched) {
    report('list');
    return real;
  }
  const plain = Array.isArray(value) || (value instanceof Object && Object.getPrototypeOf(value) === Object.prototype);
  if (!plain || depth === 0) return value;
  let result = value;
  for (const key of keys(value)) {
    const inner = Object.getOwnPropertyDescriptor(value, key)?.value;
    const replaced = cloneable(inner, depth - 1);
    if (!Object.is(replaced, inner)) result = Object.assign(Array.isArray(value) ? [] : {}, result, { [key]: replaced });
  }
  return result;
}

/**
 * @param {any} owner
 * @param {string} name of a function that clones its first argument
 */
function guardCloning(owner, name) {
  if (typeof owner?.[name] !== 'function') return;
  owner[name] = new Proxy(owner[name], {
    apply: (target, self, args) => Reflect.apply(target, self, args.map((arg, i) => (i === 0 ? cloneable(arg) : arg))),
  });
}

const threads = require('node:worker_threads');
guardCloning(globalThis, 'structuredClone');
guardCloning(threads.MessagePort.prototype, 'postMessage');
guardCloning(threads.Worker.prototype, 'postMessage');
threads.Worker = new Proxy(threads.Worker, {
  construct(target, [file, options], newTarget) {
    const data = cloneable(options?.workerData);
    const passed = Object.is(data, options?.workerData) ? options : { ...options, workerData: data };
    return Reflect.construct(target, [file, passed], newTarget);
  },
});

before(Object, 'getOwnPropertyDescriptors', ([object]) => object === watched && reportListing());

const afterListing = () => walks !== null && reported.has('list');
copies.watchResults(Object, 'assign', (args) => args.includes(watched), touchedCopy);
copies.watchResults(JSON, 'parse', afterListing, touchedCopy);
copies.watchResults(globalThis, 'structuredClone', (args) => args[0] === watched || afterListing(), touchedCopy);

process.env = watched;
