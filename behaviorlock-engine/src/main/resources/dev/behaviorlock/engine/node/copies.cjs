'use strict';
// Makes reads from a copy of the environment visible. Nothing tells a program of the object that `{...process.env}` is
// filling, so copies are looked for in the heap, just before the last variable is copied, and are given getters.
const { isMap, isProxy } = require('node:util').types;
const { context } = require('./notes.cjs');

/** Each search collects the garbage first, so in a large heap it is slow. This is processor time. */
const SEARCH_MILLIS = 1500;
const MOST_SEARCHES = 24;
/** Each read takes a stack trace. */
const MOST_READS = 5000;
/** Listed last, since each copy of a copy is found before its last variable and so has one getter less. */
const LAST = ['PATH', 'NODE_OPTIONS', 'TZ', 'LANG', 'USER'];
const HAND_OVER = 'behaviorlock.copies';

const real = process.env;
const { cpuUsage } = process;
const { getOwnPropertyDescriptor, defineProperty } = Reflect;
const { isArray } = Array;
let searches = 0;
let searchedMillis = 0;

/**
 * Hears of a read, and says whether package code made it.
 * @typedef {(name: string, getter: Function, isLast: boolean) => boolean} Listener
 */

/** @returns {string[]} the variables in the order in which they are listed, which begins and ends with no secret */
function order() {
  const names = Object.keys(real);
  const rank = (/** @type {string} */ name) => (name === 'HOME' ? -2 : LAST.indexOf(name));
  return names.sort((one, other) => rank(one) - rank(other));
}

/**
 * @param {object} object
 * @param {string} key
 * @returns {unknown} its value, unless reading that would run code
 */
function plainValue(object, key) {
  return getOwnPropertyDescriptor(object, key)?.value;
}

/** @returns {any[]} every live object that has the usual prototype in its chain */
function allObjects() {
  const session = new (require('node:inspector').Session)();
  /** @type {any} */
  let answer;
  /** @type {(method: string, parameters: object) => any} A session in the same thread answers at once. */
  const ask = (method, parameters) => {
    session.post(method, parameters, (_, result) => (answer = result));
    return answer;
  };
  session.connect();
  try {
    const prototypeObjectId = ask('Runtime.evaluate', { expression: '({}).__proto__' }).result.objectId;
    const { objectId } = ask('Runtime.queryObjects', { prototypeObjectId }).objects;
    ask('Runtime.callFunctionOn', { objectId, functionDeclaration: `function () { globalThis['${HAND_OVER}'] = this; }` });
    return Reflect.get(globalThis, HAND_OVER);
  } finally {
    Reflect.deleteProperty(globalThis, HAND_OVER);
    session.disconnect();
  }
}

/**
 * @param {Listener} listener
 * @param {string[]} names the variables that have been copied, in order
 */
function watcher(listener, names) {
  let reads = 0;

  /** @type {(object: object, key: string, name: string) => void} */
  function watchProperty(object, key, name) {
    const value = real[name];
    if (plainValue(object, key) !== value) return;
    defineProperty(object, key, {
      get: function getter() {
        if (reads < MOST_READS && listener(name, getter, name === names.at(-1))) reads++;
        return value;
      },
      set(other) {
        defineProperty(this, key, { value: other, writable: true, enumerable: true, configurable: true });
      },
    });
  }

  /** @param {Map<string, unknown>} map */
  function watchMap(map) {
    /** @param {string} name */
    function get(name) {
      if (reads < MOST_READS && names.includes(name) && listener(name, get, false)) reads++;
      return Map.prototype.get.call(map, name);
    }
    if (names.some((name) => Map.prototype.get.call(map, name) === real[name])) {
      defineProperty(map, 'get', { value: get, writable: true, configurable: true });
    }
  }

  const samples = [names[0], names[names.length >> 1]].map((name) => [name, real[name]]);

  /** @param {any} object */
  function watch(object) {
    if (typeof object !== 'object' || object === null || isProxy(object)) return;
    if (isArray(object)) {
      const name = object.length === 2 && !samples.includes(object) ? plainValue(object, '0') : null;
      if (typeof name === 'string' && names.includes(name)) watchProperty(object, '1', name);
    } else if (isMap(object)) {
      watchMap(/** @type {Map<string, unknown>} */ (object));
    } else if (samples.some(([name, value]) => name !== undefined && plainValue(object, name) === value)) {
      names.forEach((name) => watchProperty(object, name, name));
    }
  }

  return (/** @type {unknown} */ object) => {
    try {
      watch(object);
    } catch {
      // The real environment refuses getters, and a module's namespace may refuse to be read.
    }
  };
}

/**
 * Watches the objects, maps and pairs that hold the variables before one that is about to be copied.
 * @param {string} next
 * @param {Listener} listener
 */
function watchUnfinished(next, listener) {
  if (searches++ >= MOST_SEARCHES || searchedMillis >= SEARCH_MILLIS) return;
  const start = cpuUsage();
  try {
    const names = order();
    context.offTheClock(() => allObjects().forEach(watcher(listener, names.slice(0, names.indexOf(next)))));
  } catch {
    // A Node that was built without the inspector shows the listing alone.
  }
  searchedMillis += cpuUsage(start).user / 1000;
}

/**
 * Watches what a function returns, if that is a copy. A search would be too early for it, or would pass it over.
 * @param {any} owner
 * @param {string} name
 * @param {(args: any[]) => boolean} mayCopy
 * @param {Listener} listener
 */
function watchResults(owner, name, mayCopy, listener) {
  owner[name] = new Proxy(owner[name], {
    apply(target, self, args) {
      const result = Reflect.apply(target, self, args);
      if (mayCopy(args)) watcher(listener, order())(result);
      return result;
    },
  });
}

module.exports = { FILE: __filename, order, watchResults, watchUnfinished };
