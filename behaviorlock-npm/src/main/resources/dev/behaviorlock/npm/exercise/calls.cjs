'use strict';
// Calls each of the plan's functions with every shape of argument.
const { isPromise } = require('node:util').types;
const { note } = require('../notes.cjs');
const functions = require('./functions.cjs');
const { fileOfScript } = require('./scripts.cjs');

/** @typedef {import('./main.cjs').Unit} Unit */

/** Calls make closures, which the next round finds. */
const ROUNDS = 3;
const CHANGED_MILLIS = 1000;
const OTHER_MILLIS = 250;
const CALLS_BETWEEN_COUNTS = 250;
const MOST_YIELDS = 8;

/** @param {import('./main.cjs').Exercise} exercise */
async function callAll(exercise) {
  const { plan, decoys, receivers, coverage, journal } = exercise;
  /** @type {unknown[]} Results are kept, so that the closures in them still exist in the next round. */
  const results = [];
  let calls = 0;

  /** @param {any} result */
  function follow(result) {
    if (Object(result) !== result || result === decoys.anything) return;
    results.push(result);
    if (isPromise(result)) {
      result.then(follow, () => {}).catch(() => {});
    } else if (/Generator/.test(result[Symbol.toStringTag])) {
      for (let turn = 0; turn < MOST_YIELDS; turn++) follow(result.next(decoys.anything));
    } else {
      receivers.remember(result);
      // A query builder acts only when it is awaited.
      if (typeof result.then === 'function') result.then(decoys.callback, decoys.callback);
    }
  }

  /**
   * @param {Unit} unit
   * @param {Function} fn
   */
  function callWithEachShape(unit, fn) {
    const prototype = Reflect.getOwnPropertyDescriptor(fn, 'prototype')?.value;
    const isClass = unit.form === 'class' || (unit.form === 'function' && Reflect.ownKeys(prototype ?? {}).length > 1);
    const receiver = isClass ? undefined : receivers.receiverOf(fn);
    for (const shape of unit.form === 'getter' ? decoys.shapes.slice(-1) : decoys.shapes) {
      decoys.refuel();
      try {
        follow(isClass ? Reflect.construct(fn, shape()) : Reflect.apply(fn, receiver, shape()));
      } catch {
        // A throw costs this one call.
      }
    }
    decoys.refuel();
  }

  /**
   * @param {Unit} unit
   * @param {() => Function[]} closures
   */
  async function call(unit, closures) {
    if (!journal.begin(`c${unit.id}`)) return;
    const code = () => {
      for (const fn of closures()) {
        if (coverage.functionsIn.has(unit.file)) coverage.entered(unit);
        callWithEachShape(unit, fn);
      }
    };
    const frame = `${unit.file}:${unit.line}:${unit.column}`;
    const millis = unit.changed ? CHANGED_MILLIS : OTHER_MILLIS;
    if (!(await exercise.run(`call of ${unit.name || 'a function'}`, frame, code, millis))) note('stopped', String(unit.id));
    if (++calls % CALLS_BETWEEN_COUNTS === 0) coverage.flush();
  }

  let left = plan.units;
  for (let round = 0; round < ROUNDS && left.length > 0; round++) {
    coverage.flush();
    receivers.rememberClasses(functions.refresh());
    /** @type {Unit[]} */
    const missing = [];
    for (const unit of left) {
      const closures = functions.find(unit, fileOfScript);
      if (closures.length === 0) missing.push(unit);
      else if (journal.wasDone(`c${unit.id}`)) coverage.entered(unit);
      else await call(unit, () => closures);
    }
    if (missing.length === left.length) break;
    left = missing;
  }
  coverage.flush();
  for (const unit of left) {
    // What ran only as part of a load or of another call has not yet been given our arguments.
    const known = coverage.functionsIn.get(unit.file) ?? new Map();
    if (unit.changed || !coverage.ran.has(unit.id)) await call(unit, () => [functions.recreate(unit, known, decoys.anything)]);
  }
}

module.exports = { callAll };
