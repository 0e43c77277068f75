'use strict';
// Finds the object that a method is best called on: one that the package made, or else a new instance of its class.
const { isProxy } = require('node:util').types;

const MOST_PER_WALK = 1500;
const DEPTH = 3;

/** @param {ReturnType<import('./shapes.cjs').create>} decoys */
function create(decoys) {
  /** @type {WeakMap<Function, object>} The object that has a function as its own method, getter or setter. */
  const holders = new WeakMap();
  /** @type {WeakMap<object, object>} By prototype. */
  const instances = new WeakMap();
  const walked = new WeakSet([globalThis, process, Object.prototype, Function.prototype, Array.prototype]);

  /**
   * @param {object} holder
   * @returns {unknown[]} the values of its properties, read without running a getter
   */
  function index(holder) {
    const values = [];
    for (const key of Reflect.ownKeys(holder).slice(0, MOST_PER_WALK)) {
      const { value, get, set } = Reflect.getOwnPropertyDescriptor(holder, key) ?? {};
      for (const fn of [value, get, set]) {
        if (typeof fn === 'function' && key !== 'constructor' && !holders.has(fn)) holders.set(fn, holder);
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
        try {
          level.push(...index(value));
        } catch {
          // A module's export that is not yet initialized.
        }
        // A subclass's prototype inherits the methods too, but is no instance.
        if (Object.hasOwn(value, 'constructor')) continue;
        for (let above = Object.getPrototypeOf(value); above && !isProxy(above); above = Object.getPrototypeOf(above)) {
          if (!instances.has(above)) instances.set(above, value);
        }
      }
    }
  }

  /** @param {Function[]} functions all that exist, so that the methods of internal classes are known too */
  function rememberClasses(functions) {
    for (const fn of functions) {
      const prototype = isProxy(fn) ? null : Reflect.getOwnPropertyDescriptor(fn, 'prototype')?.value;
      if (Object(prototype) === prototype && !isProxy(prototype) && !walked.has(prototype)) {
        index(prototype);
        index(fn);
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
   * @returns {unknown}
   */
  function receiverOf(fn) {
    const holder = holders.get(fn);
    if (!holder) return decoys.anything;
    if (typeof holder === 'function' || !Object.hasOwn(holder, 'constructor')) return holders.get(fn);
    if (!instances.has(holder)) {
      // Set first, so that a constructor that never ends is tried once.
      const unfinished = new Proxy(Object.create(holder), {
        get: (target, name, self) => (name in target ? Reflect.get(target, name, self) : decoys.anything[name]),
      });
      instances.set(holder, unfinished);
      instances.set(holder, construct(holder) ?? unfinished);
    }
    return instances.get(holder);
  }

  return { receiverOf, remember, rememberClasses };
}

module.exports = { create };
