'use strict';
// Finds the object that a method is best called on: one that the package made, or else a new instance of its class.
const { isProxy } = require('node:util').types;

const MOST_PER_WALK = 1500;
const DEPTH = 3;

/**
 * @param {ReturnType<import('./shapes.cjs').create>} decoys
 * @param {(fn: Function) => void} recognize is told of each function that is found
 */
function create(decoys, recognize) {
  /** @type {WeakMap<Function, object>} The object that has a function as its own method, getter or setter. */
  const holders = new WeakMap();
  /** @type {WeakMap<object, object>} By prototype. */
  const instances = new WeakMap();
  const walked = new WeakSet([globalThis, process, Object.prototype, Function.prototype, Array.prototype]);
  /** @type {WeakMap<object, object>} By prototype, an object whose constructor has begun and may have thrown. */
  const unfinished = new WeakMap();

  /**
   * @param {object} holder
   * @returns {unknown[]} the values of its properties, read without running a getter
   */
  function index(holder) {
    const values = [];
    for (const key of Reflect.ownKeys(holder).slice(0, MOST_PER_WALK)) {
      const { value, get, set } = Reflect.getOwnPropertyDescriptor(holder, key) ?? {};
      for (const fn of [value, get, set]) {
        if (typeof fn !== 'function') continue;
        recognize(fn);
        if (key !== 'constructor' && !holders.has(fn)) holders.set(fn, holder);
      }
      values.push(value);
    }
    return values;
  }

  /** @param {unknown} root an export or a result */
  function remember(root) {
    let level = [root];
    for (let depth = 0, left = MOST_PER_WALK; depth <= DEPTH; depth++) {
      const objects = /** @type {object[]} */ (level.filter((value) => Object(value) === value));
      level = [];
      for (const value of objects) {
        if (isProxy(value) || ArrayBuffer.isView(value) || walked.has(value) || left-- <= 0) continue;
        walked.add(value);
        if (typeof value === 'function') recognize(value);
        try {
          level.push(...index(value));
        } catch {
          // A module's export that is not yet initialized.
        }
        // A subclass's prototype inherits the methods too, but is no instance.
        if (Object.hasOwn(value, 'constructor')) continue;
        for (let above = Object.getPrototypeOf(value); above && !isProxy(above); above = Object.getPrototypeOf(above)) {
          if (!instances.has(above)) instances.set(above, value);
          level.push(above);
        }
      }
    }
  }

  /**
   * @param {any} prototype
   * @returns {object | undefined}
   */
  function construct(prototype) {
    for (const shape of decoys.shapes) {
      try {
        decoys.refuel();
        const instance = Reflect.construct(prototype.constructor, shape());
        remember(instance);
        return instance;
      } catch {
        // Another shape may suit it.
      }
    }
    return undefined;
  }

  /**
   * It may run a constructor, so it belongs inside a task.
   * @param {Function} fn
   * @param {(() => unknown) | undefined} declaredHolder where a copy says that it was stored
   * @returns {unknown}
   */
  function receiverOf(fn, declaredHolder) {
    let holder;
    try {
      holder = holders.get(fn) ?? /** @type {any} */ (declaredHolder?.());
    } catch {
      // The variable that named it has no value.
    }
    if (!holder) return decoys.anything;
    if (typeof holder === 'function' || !Object.hasOwn(holder, 'constructor')) return holder;
    if (!instances.has(holder)) {
      // Set first, so that a constructor that never ends is tried once.
      const makeshift = new Proxy(Object.create(holder), {
        get: (target, name, self) => (name in target ? Reflect.get(target, name, self) : decoys.anything[name]),
      });
      instances.set(holder, makeshift);
      instances.set(holder, construct(holder) ?? unfinished.get(holder) ?? makeshift);
    }
    return instances.get(holder);
  }

  /** @param {object} instance of a class with private methods, for which no makeshift will do */
  function keepUnfinished(instance) {
    for (let above = Object.getPrototypeOf(instance); above; above = Object.getPrototypeOf(above)) unfinished.set(above, instance);
  }

  return { keepUnfinished, receiverOf, remember };
}

module.exports = { create };
