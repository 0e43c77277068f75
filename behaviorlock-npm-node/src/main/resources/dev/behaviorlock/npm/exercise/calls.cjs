'use strict';
// Calls functions as a user could, with each set of arguments and nothing forced.
const { isPromise } = require('node:util').types;
const { note } = require('../notes.cjs');
const bounds = require('./bounds.cjs');
const { fuel, hung } = require('./recorder.cjs');

/** @typedef {import('./main.cjs').Exercise} Exercise */
/** @typedef {import('../code/workplan.cjs').PlannedFunction} PlannedFunction */

/** The first sets of arguments: text, stand-ins, a URL and options. */
const USUAL_SHAPES = 4;
/** The functions that have had their sets of arguments. @type {Set<PlannedFunction>} */
const called = new Set();

/**
 * @param {Exercise} exercise
 * @param {any} result
 */
function follow(exercise, result) {
  const { decoys, receivers } = exercise;
  if (Object(result) !== result || result === decoys.anything) return;
  if (isPromise(result)) {
    result.then((value) => follow(exercise, value)).catch(() => {});
  } else if (result[Symbol.toStringTag] === 'Generator') {
    while (bounds.allows('yield') && !result.next(decoys.anything).done);
  } else if (result[Symbol.toStringTag] === 'AsyncGenerator') {
    const more = (/** @type {{done?: boolean}} */ { done }) => !done && bounds.allows('yield') && result.next(decoys.anything).then(more, () => {});
    more({});
  } else {
    receivers.remember(result);
    // A query builder acts only when it is awaited.
    if (typeof result.then === 'function') result.then(decoys.callback, decoys.callback);
  }
}

/**
 * Makes one call, with all that follows from it.
 * @param {Exercise} exercise
 * @param {PlannedFunction} planned
 * @param {import('./progress.cjs').Closure} closure
 * @param {() => unknown[]} shape
 * @returns {Promise<boolean>} whether it had to be stopped
 */
async function callOnce(exercise, planned, { fn, holder }, shape) {
  const { plan, work, receivers, decoys } = exercise;
  const code = () => {
    const prototype = Reflect.getOwnPropertyDescriptor(fn, 'prototype')?.value;
    const isClass = planned.form === 'class' || (planned.form === 'function' && Reflect.ownKeys(prototype ?? {}).length > 1);
    const receiver = isClass ? undefined : receivers.receiverOf(fn, holder);
    decoys.refuel();
    follow(exercise, isClass ? Reflect.construct(fn, shape()) : Reflect.apply(fn, receiver, shape()));
  };
  bounds.spend('call', planned.end - planned.start);
  const frame = `${plan.root}${work.files[planned.file].path}:${planned.line}:${planned.column}`;
  Object.assign(fuel, { left: bounds.STEPS_PER_CALL, spot: -1 });
  const ended = await exercise.run(planned.trigger, frame, code, bounds.millisOfCall(planned.effect > 0));
  bounds.spendSteps(bounds.STEPS_PER_CALL - fuel.left);
  if (!ended) hung();
  const wasStopped = !ended || fuel.left < 0;
  fuel.left = Infinity;
  if (wasStopped) note('stopped', String(planned.id));
  return wasStopped;
}

/**
 * Only changed code that could act gets every set of arguments, since which value it passes on matters. The old version's
 * unforced pass has to explain all of those, so there every function that could act gets them. The counterpart of a function
 * that did act gets them with the largest allowance, whatever reading made of it, so that it is never tried less than that one was.
 * @param {Exercise} exercise
 * @param {PlannedFunction} planned
 * @returns {Promise<boolean>} whether it exists, and had not been called yet
 */
async function callWithEachShape(exercise, planned) {
  const { decoys, journal, progress, plan } = exercise;
  const closures = [...progress.closuresOf(planned)];
  if (closures.length === 0 || called.has(planned)) return false;
  called.add(planned);
  if (!journal.begin(`c${planned.id}`)) return false;
  const shapes = decoys.shapesFor(progress.published(planned.file).slice(planned.start, planned.end), planned.constants);
  const limit = bounds.budget.spent + bounds.allowance(planned.isAsked ? 1 : exercise.sharers);
  const explains = planned.isAsked || (plan.pass === 'copies' && !plan.persona && planned.effect > 0);
  const getsAll = explains || progress.branchesOf(planned.id).some(({ effect }) => effect > 0);
  const least = getsAll ? Infinity : planned.effect > 0 || plan.pass === 'published' ? USUAL_SHAPES : 1;
  let stops = 0;
  for (const [turn, shape] of (planned.form === 'getter' ? shapes.slice(-1) : shapes).entries()) {
    const isPending = plan.pass !== 'published' && progress.pendingIn(planned.id).length > 0;
    if (bounds.budget.spent >= limit || (turn >= least && !isPending)) break;
    for (const closure of getsAll && turn < USUAL_SHAPES ? closures : closures.slice(0, 1)) {
      if ((await callOnce(exercise, planned, closure, shape)) && ++stops > (getsAll ? 2 : 0)) return true;
    }
  }
  return true;
}

/**
 * Calls make closures and load files, so the list is gone through until nothing more has come to exist.
 * @param {Exercise} exercise
 * @param {() => PlannedFunction[]} functions
 */
async function callAll(exercise, functions) {
  for (let again = true; again; ) {
    again = false;
    for (const planned of functions()) if (await callWithEachShape(exercise, planned)) again = true;
  }
}

module.exports = { callAll, callOnce, callWithEachShape };
