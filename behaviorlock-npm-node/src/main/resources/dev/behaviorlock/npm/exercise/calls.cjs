'use strict';
// Calls each of the plan's functions with every shape of argument.
const { isPromise } = require('node:util').types;
const { note } = require('../notes.cjs');
const functions = require('./functions.cjs');
const { allFunctions } = require('./inspector.cjs');
const surroundings = require('./surroundings.cjs');
const { offTheClock } = require('./watchdog.cjs');

/** @typedef {import('./main.cjs').Unit} Unit */

/** Calls make closures, which the next round finds. */
const ROUNDS = 3;
/** A search of the whole heap costs as much as looking for this many functions one by one. */
const MANY = 200;
const MOST_RECREATED_UNCHANGED = 600;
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
    const shapes = decoys.shapesFor(functions.sourceOf(unit.file).slice(unit.start, unit.end));
    for (const shape of unit.form === 'getter' ? shapes.slice(-1) : shapes) {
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
  async function call(unit, closures, task = `c${unit.id}`) {
    if (journal.wasDone(task) && coverage.functionsIn.has(unit.file)) coverage.entered(unit);
    if (!journal.begin(task)) return;
    const code = () => {
      for (const fn of closures()) {
        if (coverage.functionsIn.has(unit.file)) coverage.entered(unit);
        callWithEachShape(unit, fn);
      }
    };
    const frame = `${unit.file}:${unit.line}:${unit.column}`;
    const millis = unit.changed ? CHANGED_MILLIS : OTHER_MILLIS;
    if (!(await exercise.run(`call of ${unit.name || 'a function'}`, frame, code, millis))) note('stopped', String(unit.id));
    // A later crash must not make a capability that was used look dormant.
    const hasSite = plan.sites.some((site) => site.file === unit.file && unit.start <= site.offset && site.offset < unit.end);
    if (++calls % CALLS_BETWEEN_COUNTS === 0 || (hasSite && unit.changed)) coverage.flush();
  }

  /** @param {Unit} unit */
  const spansOf = (unit) => coverage.functionsIn.get(unit.file) ?? new Map();

  /**
   * @param {Unit} unit
   * @returns {boolean} whether it was found, or a search of the heap would not help either
   */
  function lookFor(unit) {
    if (functions.find(unit, 1).length > 0 || !coverage.functionsIn.has(unit.file)) return true;
    const { variables, close } = surroundings.around(unit, spansOf(unit));
    for (const scope of variables) receivers.rememberVariables(scope, unit.file);
    if (close || functions.find(unit, 1).length > 0) return true;
    // Those variables may have led to the function around it. V8 knows no span within a function that never ran.
    return !spansOf(unit).has(unit.start) && surroundings.around(unit, spansOf(unit)).close;
  }

  /** @param {Unit[]} units */
  async function callEach(units) {
    let left = units;
    let searchedHeap = false;
    for (let round = 0; round < ROUNDS && left.length > 0 && !journal.isLate(); round++) {
      receivers.forgetScopes();
      if (left.length > MANY || (!left.map((unit) => offTheClock(() => lookFor(unit))).every(Boolean) && !searchedHeap)) {
        offTheClock(() => receivers.rememberAll(allFunctions()));
        searchedHeap = true;
      }
      /** @type {Unit[]} */
      const missing = [];
      for (const unit of left) {
        if (journal.isLate()) return;
        const closures = functions.find(unit);
        if (closures.length === 0) missing.push(unit);
        else await call(unit, () => closures);
      }
      coverage.flush();
      if (missing.length === left.length) break;
      left = missing;
    }
    // A changed function that ran only as part of a load or of another call has not yet been given our arguments.
    const unchanged = left.filter((unit) => !unit.changed && !coverage.ran.has(unit.id)).slice(0, MOST_RECREATED_UNCHANGED);
    for (const unit of [...left.filter((each) => each.changed), ...unchanged]) {
      if (unit.changed && !coverage.ran.has(unit.id)) note('copied', String(unit.id));
      await call(unit, () => [surroundings.recreate(unit, spansOf(unit), decoys.anything)]);
    }
  }

  coverage.flush();
  // The package can reach a file in ways that the code diff does not see. Its functions then count like any other.
  const units = plan.units.filter((unit) => !unit.ifLoaded || coverage.functionsIn.has(unit.file));
  // What a call does depends on the calls before it, so the old version first gets just the treatment of the new one.
  const first = units.filter((unit) => !unit.further);
  const further = units.filter((unit) => unit.further);
  await callEach(first);
  await callEach(further);
  // The further calls have made objects that the new version may have had from the start.
  for (const unit of further.length > 0 ? first.slice(0, MANY) : []) {
    await call(unit, () => functions.find(unit, undefined, true), `again${unit.id}`);
  }
}

module.exports = { callAll };
