'use strict';
// Finds the object that a method is best called on: one that the package made, or else a new instance of its class.
const { isProxy } = require('node:util').types;
const functions = require('./functions.cjs');

const MOST_PER_WALK = 1500;
const DEPTH = 3;
/** A scope with this many variables is a bundle's, and is told from others by their names. */
const LARGE_SCOPE = 500;

/** @param {ReturnType<import('./shapes.cjs').create>} decoys */
function create(decoys) {
  /** @type {WeakMap<Function, object>} The object that has a function as its own method, getter or setter. */
  const holders = new WeakMap();
  /** @type {WeakMap<object, object>} By prototype. */
  const instances = new WeakMap();
  const walked = new WeakSet([globalThis, process, Object.prototype, Function.prototype, Array.prototype]);
  /** @type {Set<string>} The inspector makes a new copy of a scope for each function within it. */
  const largeScopes = new Set();

  /**
   * @param {object} holder
   * @param {boolean} isScope whether it only stands for a function's variables
   * @returns {unknown[]} the values of its properties, read without running a getter
   */
  function index(holder, isScope = false) {
    const values = [];
    for (const key of Reflect.ownKeys(holder).slice(0, isScope ? undefined : MOST_PER_WALK)) {
      const { value, get, set } = Reflect.getOwnPropertyDescriptor(holder, key) ?? {};
      for (const fn of [value, get, set]) {
        if (typeof fn !== 'function') continue;
        functions.add(fn);
        if (key !== 'constructor' && !holders.has(fn) && !isScope) holders.set(fn, holder);
      }
      values.push(value);
    }
    return values;
  }

  /**
   * @param {unknown} root an export or a result
   * @param {number} most how many properties deep to look
   */
  function remember(root, most = DEPTH) {
    let level = [root];
    for (let depth = 0, left = MOST_PER_WALK; depth <= most; depth++) {
      const objects = /** @type {object[]} */ (level.filter((value) => Object(value) === value));
      level = [];
      for (const value of objects) {
        if (isProxy(value) || ArrayBuffer.isView(value) || walked.has(value) || left-- <= 0) continue;
        walked.add(value);
        if (typeof value === 'function') functions.add(value);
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
   * @param {Record<string, unknown>} variables of a function, which hold what its module does not export
   * @param {string} file that function's
   */
  function rememberVariables(variables, file) {
    if (walked.has(variables)) return;
    walked.add(variables);
    const names = Object.keys(variables);
    if (names.length >= LARGE_SCOPE) {
      const signature = `${file} ${names.length} ${names[0]} ${names.at(-1)}`;
      if (largeScopes.has(signature)) return;
      largeScopes.add(signature);
    }
    for (const value of index(variables, true)) remember(value, 1);
  }

  /** @param {Function[]} all every function that exists, so that the methods of internal classes are known too */
  function rememberAll(all) {
    for (const fn of all) {
      functions.add(fn);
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

  /** After calls, the variables may have other values. */
  const forgetScopes = () => largeScopes.clear();

  return { forgetScopes, receiverOf, remember, rememberAll, rememberVariables };
}

module.exports = { create };
