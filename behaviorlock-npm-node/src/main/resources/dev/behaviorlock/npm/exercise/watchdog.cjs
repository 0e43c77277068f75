'use strict';
// Stops code that does not end. It goes by processor time, so a busy machine changes no result. One thread watches the
// whole run: the time-out of node:vm would start a thread for each call, which is slow under the tracer.
const { Script } = require('node:vm');
const { Worker } = require('node:worker_threads');
const { context } = require('../notes.cjs');

const RUNNER = 'behaviorlock.task';
/** For code that runs between tasks, in a callback. It cannot be interrupted, so the process is killed and restarted. */
const CALLBACK_MILLIS = 8000;

/**
 * Runs in the watching thread, from its text.
 * @param {Int32Array} shared a counter that grows at each start and end of a task, the task's limit in milliseconds, and
 *   whether it has shown a sign of life since the last look
 */
function watch(shared) {
  const POLL_MILLIS = 25;
  /** A call that blocks uses no processor time. It may last this many times its limit. */
  const PATIENCE = 20;
  /** A task that has used next to no processor time for this long waits for something that will not come. */
  const ASLEEP = { millis: 10_000, used: 150 };
  const used = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
  for (let turn = -1, since = 0, began = 0, awake = { at: 0, used: 0 }; ; ) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MILLIS);
    const now = { at: Date.now(), used: used() };
    if (Atomics.load(shared, 0) !== turn) [turn, since, began, awake] = [Atomics.load(shared, 0), now.used, now.at, now];
    const inTask = turn % 2 === 1;
    if (!inTask || Atomics.exchange(shared, 2, 0) || now.used - awake.used > ASLEEP.used) awake = now;
    const overrun = Math.max(now.used - since, (now.at - began) / PATIENCE) / Atomics.load(shared, 1);
    const asleep = (now.at - awake.at) / ASLEEP.millis;
    if (overrun > 1 || asleep > 1) process.kill(process.pid, inTask && overrun < 5 && asleep < 1.5 ? 'SIGINT' : 'SIGKILL');
  }
}

const shared = new Int32Array(new SharedArrayBuffer(12)).fill(CALLBACK_MILLIS, 1, 2);
const script = new Script(`globalThis[Symbol.for('${RUNNER}')]()`, { filename: __filename });

/**
 * Adding two to the counter starts the watch anew within the same task.
 * @template T
 * @param {() => T} work
 */
function offTheClock(work) {
  const limit = Atomics.exchange(shared, 1, CALLBACK_MILLIS);
  try {
    return work();
  } finally {
    Atomics.add(shared, 0, 2);
    Atomics.store(shared, 1, limit);
  }
}

/** Waiting for a program uses no processor time, and is no sleep. */
const showLife = () => void Atomics.store(shared, 2, 1);

function install() {
  Object.assign(context, { offTheClock, wakeUpsPerSecond: 60 });
  // Keeps Node's handler for SIGINT in place between tasks, as its REPL does.
  Reflect.get(process, 'binding')('contextify').startSigintWatchdog();
  new Worker(`(${watch})(require('node:worker_threads').workerData)`, { eval: true, workerData: shared, env: {}, execArgv: [] }).unref();
}

/** @param {number} millis */
function turn(millis) {
  Atomics.add(shared, 0, 1);
  Atomics.store(shared, 1, millis);
}

/**
 * @param {() => void} code which must not throw
 * @param {number} millis of processor time
 * @returns {boolean} false if it had to be stopped
 */
function runBounded(code, millis) {
  Reflect.set(globalThis, Symbol.for(RUNNER), code);
  turn(millis);
  try {
    script.runInThisContext({ breakOnSigint: true });
    return true;
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error)?.code !== 'ERR_SCRIPT_EXECUTION_INTERRUPTED';
  } finally {
    turn(CALLBACK_MILLIS);
  }
}

module.exports = { install, offTheClock, runBounded, showLife };
