'use strict';
// Runs one piece of package code with all that follows from it: promises, input and output, and timers.
const net = require('node:net');
const { context, note } = require('../notes.cjs');
const bounds = require('./bounds.cjs');
const clock = require('./clock.cjs');
const guards = require('./guards.cjs');
const { runBounded } = require('./watchdog.cjs');

const TIMERS_LEFT_OVER = 24;
const LEAST_MILLIS = 100;
const POLL_MILLIS = 4;
const WORKER_IDLE_MILLIS = 100;
const HTTP_PORTS = [80, 443];

const { chdir, cpuUsage, uptime } = process;
const drainJobs = Reflect.get(process, '_tickCallback');
const activeHandles = Reflect.get(process, '_getActiveHandles');
const emit = process.emit;
const directory = process.cwd();
/** @type {(() => void) | null} */
let onIdle = null;
/** The function or file of the task at hand. */
let place = '';

function install() {
  // A throw from a tick that we drain would leave Node's record of asynchronous contexts broken, which ends the process.
  process.nextTick = new Proxy(process.nextTick, {
    apply: (target, self, [job, ...args]) => Reflect.apply(target, self, [typeof job === 'function' ? () => attempt(() => job(...args)) : job]),
  });
  // By beforeExit Node says that it has nothing left to wait for, which the package must not take for the end.
  Reflect.set(process, 'emit', (/** @type {string} */ name, /** @type {unknown[]} */ ...args) => {
    // A listener for SIGINT would take that signal from the watchdog.
    if ((name === 'newListener' || name === 'removeListener') && args[0] === 'SIGINT') return true;
    // A throw costs one call. A capture callback would do too, but `domain` and `repl` refuse to load beside one.
    if (name === 'uncaughtException') return true;
    if (name !== 'beforeExit') return Reflect.apply(emit, process, [name, ...args]);
    onIdle?.();
    return true;
  });
}

/** @param {any} socket */
function isBusy(socket) {
  if (socket.destroyed) return false;
  if (socket.connecting || socket.secureConnecting || socket.writableLength > 0) return true;
  const asked = socket._httpMessage ? socket._httpMessage.writableEnded : HTTP_PORTS.includes(socket.remotePort);
  return asked && socket.bytesWritten > 0 && socket.bytesRead === 0;
}

/** Stops waiting for what would wait for ever: servers, watchers, open pipes and quiet connections. */
function releaseHandles() {
  for (const child of guards.attached) child.stdin?.end();
  for (const handle of activeHandles()) {
    const wanted = guards.attached.has(handle) || (handle instanceof net.Socket && guards.sockets.has(handle) && isBusy(handle));
    if (!wanted) handle.unref?.();
  }
  for (const socket of guards.sockets) if (isBusy(socket)) socket.ref();
  // A worker that has begun to wait for messages has done what it was started for.
  for (const worker of guards.workers) if (worker.performance.eventLoopUtilization().idle > WORKER_IDLE_MILLIS) worker.unref();
}

/**
 * Calls back when nothing is under way. This depends on what the code does, and not on how busy the machine is.
 * @param {() => void} then
 */
function whenIdle(then) {
  const began = uptime();
  // The sinkhole answers all that it understands at once, so a connection that it leaves waiting is not particular to one function.
  const waiter = () => (guards.attached.size + guards.workers.size > 0 ? place : 'connections');
  const isOverdue = () => 1000 * (uptime() - began) > bounds.MILLIS.wait * bounds.patience('wait', waiter());
  const poll = clock.real.setInterval(() => (isOverdue() ? giveUp() : releaseHandles()), POLL_MILLIS).unref();
  function giveUp() {
    note('unfinished', context.trigger);
    bounds.overran('wait', waiter());
    finish();
  }
  function finish() {
    clock.real.clearInterval(poll);
    onIdle = null;
    clock.real.setImmediate(then);
  }
  onIdle = () => ([...guards.sockets].some(isBusy) ? clock.real.setImmediate(releaseHandles) : finish());
  releaseHandles();
}

/** @param {() => void} code */
function attempt(code) {
  try {
    code();
  } catch {
    // A throw costs this one call.
  }
}

/** @param {() => void} code */
function runWithJobs(code) {
  attempt(code);
  drainJobs();
}

/**
 * Runs code outside any promise job, so that its own jobs can be run within its time limit, and waits until idle.
 * @param {() => void} code
 * @param {number} millis
 * @returns {Promise<boolean>} false if it had to be stopped
 */
function step(code, millis) {
  return new Promise((resolve) => {
    clock.real.setImmediate(() => {
      const ended = runBounded(() => runWithJobs(code), Math.max(LEAST_MILLIS, millis * bounds.patience('stop', place)));
      if (!ended) bounds.overran('stop', place);
      whenIdle(() => resolve(ended));
    });
  });
}

async function fireTimers() {
  const cause = context.trigger;
  context.trigger = `timer after ${cause}`;
  while (bounds.allows('timer')) {
    const [next] = clock.waiting();
    if (!next || !(await step(() => clock.fire(next), bounds.MILLIS.call))) return;
  }
  // A loop of short timers must not keep a long one from ever firing.
  for (const timer of clock.waiting().slice(-TIMERS_LEFT_OVER)) await step(() => clock.fire(timer), bounds.MILLIS.call);
}

/**
 * @param {string} trigger what a finding says was done
 * @param {string} frame the place that a finding names if no stack shows one
 * @param {() => void} code
 * @param {number} millis
 * @returns {Promise<boolean>} false if it had to be stopped
 */
async function run(trigger, frame, code, millis) {
  Object.assign(context, { trigger, frame });
  place = frame;
  bounds.restart(false);
  const before = cpuUsage();
  const ended = await step(code, millis);
  await fireTimers();
  bounds.spendTime(cpuUsage(before).user / 1000);
  Object.assign(context, { trigger, frame });
  clock.reset();
  guards.tidy();
  if (process.cwd() !== directory) chdir(directory);
  return ended;
}

/** Lets the package's handlers for the end of the process run. */
function runExitHandlers() {
  const announce = () => ['beforeExit', 'exit'].forEach((name) => Reflect.apply(emit, process, [name, 0]));
  return run('exit of the process', '', announce, bounds.MILLIS.call);
}

module.exports = { install, run, runExitHandlers };
