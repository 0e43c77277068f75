'use strict';
// Takes the tracer's slowness out of two races, which would otherwise decide by chance how much of a script is seen.

const children = require('node:child_process');
const { custom: promisified } = require('node:util').promisify;
const { context } = require('./notes.cjs');

const STARTERS = ['exec', 'execFile', 'fork', 'spawn', 'execSync', 'execFileSync', 'spawnSync'];
const SLOWDOWN = 4;
const MOST_EXTRA_MILLIS = 15_000;
const QUIET_MILLIS = 60;
const MOST_LINGER_MILLIS = 2_000;

const usage = process.resourceUsage;
const { wait } = Atomics;

/** Node's starters call each other, and a time-out must be lengthened once. */
let starting = false;

/**
 * @param {any} argument
 * @returns {any}
 */
function lengthened(argument) {
  const timeout = typeof argument === 'object' && argument !== null && Object.getOwnPropertyDescriptor(argument, 'timeout')?.value;
  if (!Number.isInteger(timeout) || timeout <= 0 || timeout >= 2 ** 30) return argument;
  return { ...argument, timeout: Math.min(timeout * SLOWDOWN, timeout + MOST_EXTRA_MILLIS) };
}

/**
 * A child that would finish in time without the tracer must not be killed for being traced.
 * @param {any} start a function that takes the options of a child process
 * @returns {any}
 */
function patient(start) {
  /**
   * @this {unknown}
   * @param {unknown[]} args
   */
  function starter(...args) {
    if (starting) return Reflect.apply(start, this, args);
    starting = true;
    try {
      return Reflect.apply(start, this, args.map(lengthened));
    } finally {
      starting = false;
    }
  }
  const properties = Object.getOwnPropertyDescriptors(start);
  const other = start[promisified];
  if (other && other !== start) Reflect.set(properties, promisified, { value: patient(other) });
  return Object.defineProperties(starter, properties);
}

for (const name of STARTERS) Reflect.set(children, name, patient(Reflect.get(children, name)));

/** Waits until no other thread of this process does anything. Each traced call of theirs is a context switch. */
function linger() {
  const cell = new Int32Array(new SharedArrayBuffer(4));
  for (let waited = 0; waited < MOST_LINGER_MILLIS; waited += QUIET_MILLIS) {
    const before = usage();
    wait(cell, 0, 0, QUIET_MILLIS);
    const after = usage();
    const switches = after.voluntaryContextSwitches - before.voluntaryContextSwitches;
    const micros = after.userCPUTime + after.systemCPUTime - before.userCPUTime - before.systemCPUTime;
    if (switches <= 1 + context.wakeUpsPerSecond * QUIET_MILLIS / 1000 && micros < 1000 + 10 * context.wakeUpsPerSecond) return;
  }
}

// Node does not wait for the threads that an addon starts, so what they get to before the exit is a matter of luck.
let lingers = false;
process.dlopen = new Proxy(process.dlopen, {
  apply(target, self, args) {
    const result = Reflect.apply(target, self, args);
    if (!lingers) process.on('exit', linger);
    lingers = true;
    return result;
  },
});
