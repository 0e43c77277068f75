'use strict';
// Timers that wait until they are told to fire, a clock that jumps ahead with them, and chance that repeats itself.
const timers = require('node:timers');
const promises = require('node:timers/promises');
const { promisify } = require('node:util');
const { callSites, context, framesOf } = require('../notes.cjs');
const { advance } = require('./date.cjs');

/** @typedef {{handle: NodeJS.Timeout, due: number, delay: number, left: number, extraTurns: number, run: () => void, frame: string}} Timer */

const NEVER = 2 ** 31 - 1;
const INTERVAL_ROUNDS = 3;
/** Code that waits for hours may count the turns of a slow interval, so that one's last round is this many turns. */
const SLOW_TURNS = 100;
const SLOW_MILLIS = 60_000;
const MOST_IMMEDIATES = 500;
const MOST_PENDING = 1000;
/** Each task draws the same numbers, so a port or a name that is left to chance is the same in both versions. */
const SEED = 123_456_789;

const real = { setTimeout, clearTimeout, setInterval, clearInterval, setImmediate };
/** @type {Timer[]} */
let pending = [];
let now = 0;
let immediates = 0;
let seed = SEED;

/**
 * Returns a real timer that never fires, so that clearing, refreshing and unreferencing all work as ever.
 * @param {number} rounds
 * @returns {any}
 */
function scheduler(rounds) {
  /** @type {(run: Function, wait: unknown, ...args: unknown[]) => NodeJS.Timeout} */
  const schedule = (run, wait, ...args) => {
    const handle = real.setTimeout(/** @type {() => void} */ (run), NEVER).unref();
    handle.ref = () => handle;
    const delay = Math.min(Number(wait) || 1, NEVER);
    const frame = framesOf(callSites(schedule, 4))[0] ?? '';
    const extraTurns = rounds > 1 && delay >= SLOW_MILLIS ? SLOW_TURNS - 1 : 0;
    if (pending.length < MOST_PENDING) {
      pending.push({ handle, due: now + delay, delay, left: rounds, extraTurns, run: () => Reflect.apply(run, handle, args), frame });
    }
    return handle;
  };
  return schedule;
}

function install() {
  const once = scheduler(1);
  /** @type {(delay?: number, value?: any) => Promise<any>} */
  const sleep = (delay, value) => new Promise((resolve) => once(resolve, delay, value));
  once[promisify.custom] = sleep;
  const immediate = new Proxy(real.setImmediate, {
    // A loop that never stops yielding would keep the process from ever being idle.
    apply: (target, self, args) => Reflect.apply(target, self, ++immediates > MOST_IMMEDIATES ? [() => {}] : args),
  });
  for (const owner of [globalThis, timers]) {
    Object.assign(owner, { setTimeout: once, setInterval: scheduler(INTERVAL_ROUNDS), setImmediate: immediate });
  }
  Object.assign(promises, {
    setTimeout: sleep,
    async *setInterval(/** @type {number} */ delay, /** @type {unknown} */ value) {
      for (let round = 0; round < INTERVAL_ROUNDS; round++) yield await sleep(delay, value);
    },
  });
  promises.scheduler.wait = sleep;
  Math.random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
}

/** @returns {Timer[]} the timers that are still set, the first to fire first */
function waiting() {
  pending = pending.filter((timer) => timer.left > 0 && !Reflect.get(timer.handle, '_destroyed'));
  return pending.sort((one, other) => one.due - other.due).slice();
}

/** @param {Timer} timer */
function fire(timer) {
  if (Reflect.get(timer.handle, '_destroyed')) return;
  advance(Math.max(0, timer.due - now));
  now = Math.max(now, timer.due);
  timer.due = now + timer.delay;
  context.frame = timer.frame || context.frame;
  if (--timer.left === 0) {
    for (let turn = 0; turn < timer.extraTurns; turn++) {
      timer.run();
      if (Reflect.get(timer.handle, '_destroyed')) return;
      advance(timer.delay);
    }
    real.clearTimeout(timer.handle);
  }
  timer.run();
}

/** Forgets the timers that were not fired. */
function reset() {
  pending.forEach((timer) => real.clearTimeout(timer.handle));
  pending = [];
  immediates = 0;
  seed = SEED;
}

module.exports = { fire, install, real, reset, waiting };
