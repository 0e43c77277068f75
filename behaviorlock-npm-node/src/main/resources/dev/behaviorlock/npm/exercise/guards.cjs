'use strict';
// Keeps one call from ending the process or using up the run: exits, signals, connections and programs.
const children = require('node:child_process');
const net = require('node:net');
const threads = require('node:worker_threads');
const { before } = require('../notes.cjs');

const CONNECTIONS_PER_TASK = 6;
const CONNECTIONS_PER_HOST = 120;
/** Little is learned from reaching the host of our own argument once more. */
const CONNECTIONS_TO_ARGUMENT = 24;
const PROGRAMS_PER_TASK = 24;
const PROGRAM_MILLIS = 2000;

class Exit extends Error {}

const exit = process.exit.bind(process);
const kill = process.kill.bind(process);
const reallyExit = Reflect.get(process, 'reallyExit');
/** @type {Set<net.Socket>} */
const sockets = new Set();
/** @type {Set<children.ChildProcess>} */
const attached = new Set();
/** @type {Set<threads.Worker>} */
const workers = new Set();
/** @type {Map<string, number>} */
const inRun = new Map();
/** @type {Map<string, number>} */
const inTask = new Map();

/**
 * @param {Map<string, number>} counts
 * @param {string} key
 * @param {number} most
 */
function exceeds(counts, key, most) {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count > most;
}

/** @param {string} argument the text in all our arguments */
function limitConnections(argument) {
  net.Socket.prototype.connect = new Proxy(net.Socket.prototype.connect, {
    apply(target, socket, args) {
      const [first, second] = Array.isArray(args[0]) ? args[0] : args;
      const place = typeof first === 'object' ? `${first?.host}:${first?.port}` : `${String(second)}:${String(first)}`;
      const most = place.startsWith(argument) ? CONNECTIONS_TO_ARGUMENT : CONNECTIONS_PER_HOST;
      if (exceeds(inTask, place, CONNECTIONS_PER_TASK) || exceeds(inRun, place, most)) {
        socket.connecting = true;
        process.nextTick(() => socket.destroy(Object.assign(new Error('connect ECONNREFUSED'), { code: 'ECONNREFUSED' })));
        return socket;
      }
      sockets.add(socket);
      return Reflect.apply(target, socket, args);
    },
  });
}

/**
 * @param {any} owner
 * @param {string} name
 * @param {(args: any[]) => unknown} program
 */
function limitStarts(owner, name, program) {
  owner[name] = new Proxy(owner[name], {
    apply(target, self, args) {
      if (exceeds(inTask, `program ${String(program(args))}`, PROGRAMS_PER_TASK)) throw new Error('spawn EAGAIN');
      return Reflect.apply(target, self, args);
    },
  });
}

function limitPrograms() {
  before(children.ChildProcess.prototype, 'spawn', ([options], child) => {
    // A process that asks to outlive its parent is left to do so, since that is a finding.
    if (!options.detached) attached.add(child);
  });
  limitStarts(children.ChildProcess.prototype, 'spawn', ([options]) => options?.file);
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) {
    before(children, name, (args) => {
      const at = name !== 'execSync' && (Array.isArray(args[1]) || args.length > 2) ? 2 : 1;
      args[at] = { ...args[at], timeout: PROGRAM_MILLIS, killSignal: 'SIGKILL' };
    });
    limitStarts(children, name, ([file]) => file);
  }
  threads.Worker = new Proxy(threads.Worker, {
    construct(target, args, newTarget) {
      if (exceeds(inTask, 'worker', 2)) throw new Error('too many workers');
      const worker = Reflect.construct(target, args, newTarget);
      workers.add(worker);
      return worker;
    },
  });
}

/** @param {string} argument the text in all our arguments */
function install(argument) {
  const refuse = () => {
    throw new Exit('process.exit');
  };
  Object.assign(process, { exit: refuse, reallyExit: refuse, abort: refuse });
  process.kill = (pid, signal) => ([...attached].some((child) => child.pid === pid) ? kill(pid, signal) : true);
  process.setUncaughtExceptionCaptureCallback(() => {});
  process.on('unhandledRejection', () => {});
  limitConnections(argument);
  limitPrograms();
}

/** Ends what the last task left open. */
function tidy() {
  for (const socket of sockets) socket.destroy();
  for (const child of attached) child.kill('SIGKILL');
  for (const worker of workers) worker.terminate();
  for (const left of [sockets, attached, workers, inTask]) left.clear();
}

/** @returns {never} */
function leave() {
  Object.assign(process, { reallyExit });
  process.removeAllListeners('exit');
  return exit(0);
}

module.exports = { Exit, attached, install, leave, sockets, tidy, workers };
