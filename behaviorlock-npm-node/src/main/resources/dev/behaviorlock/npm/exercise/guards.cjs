'use strict';
// Keeps one call from ending the process or using up the run: exits, signals, connections, programs, listings and retries.
const children = require('node:child_process');
const fs = require('node:fs');
const inspector = require('node:inspector');
const net = require('node:net');
const threads = require('node:worker_threads');
const { before, context } = require('../notes.cjs');
const bounds = require('./bounds.cjs');
const { showLife } = require('./watchdog.cjs');

class Exit extends Error {}

const RETRIED = ['chmod', 'copyFile', 'link', 'mkdir', 'rename', 'rm', 'rmdir', 'symlink', 'unlink'];
/** Repeating these for ever outlasts a task only when they are asynchronous. */
const POLLED = ['access', 'lstat', 'stat'];
const exit = process.exit.bind(process);
const kill = process.kill.bind(process);
const reallyExit = Reflect.get(process, 'reallyExit');
/** @type {Set<net.Socket>} */
const sockets = new Set();
/** @type {Set<net.Server>} */
const servers = new Set();
/** @type {Set<children.ChildProcess>} */
const attached = new Set();
/** @type {Set<threads.Worker>} */
const workers = new Set();
/** How often the package has tried to end the process. */
const exits = { count: 0 };

function limitConnections() {
  net.Socket.prototype.connect = new Proxy(net.Socket.prototype.connect, {
    apply(target, socket, args) {
      const [first, second] = Array.isArray(args[0]) ? args[0] : args;
      const place = typeof first === 'object' ? `${first?.host}:${first?.port}` : `${String(second)}:${String(first)}`;
      if (!bounds.allows('connection', place)) {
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
 * @param {string} kind as the bounds name it
 * @param {(args: any[]) => unknown} targetOf
 */
function limit(owner, name, kind, targetOf) {
  owner[name] = new Proxy(owner[name], {
    apply(target, self, args) {
      if (!bounds.allows(kind, String(targetOf(args)))) throw Object.assign(new Error(`${name} EAGAIN`), { code: 'EAGAIN' });
      return Reflect.apply(target, self, args);
    },
  });
}

/** The preload that makes up for the tracer's slowness lengthens this fourfold. */
const syncMillis = () => Math.round((bounds.MILLIS.wait * bounds.patience('wait', context.frame)) / 4);

/** @type {(start: Function, self: unknown, args: unknown[]) => unknown} */
function payingForWaits(start, self, args) {
  const began = process.uptime();
  try {
    return Reflect.apply(start, self, args);
  } finally {
    showLife();
    if (process.uptime() - began > (4 * syncMillis()) / 1000) bounds.overran('wait', context.frame);
  }
}

function limitPrograms() {
  before(children.ChildProcess.prototype, 'spawn', ([options], child) => {
    // A process that asks to outlive its parent is left to do so, since that is a finding.
    if (!options.detached) attached.add(child);
  });
  limit(children.ChildProcess.prototype, 'spawn', 'program', ([options]) => options?.args);
  for (const name of /** @type {const} */ (['spawnSync', 'execSync', 'execFileSync'])) {
    before(children, name, (args) => {
      const at = name !== 'execSync' && (Array.isArray(args[1]) || args.length > 2) ? 2 : 1;
      args[at] = { ...args[at], timeout: syncMillis(), killSignal: 'SIGKILL' };
    });
    Reflect.set(children, name, new Proxy(children[name], { apply: payingForWaits }));
    limit(children, name, 'program', ([file, args]) => [file, Array.isArray(args) ? args : []]);
  }
  threads.Worker = new Proxy(threads.Worker, {
    construct(target, args, newTarget) {
      if (!bounds.allows('worker')) throw new Error('too many workers');
      const worker = Reflect.construct(target, args, newTarget);
      workers.add(worker);
      return worker;
    },
  });
}

/** A call can set a crawler off through the whole file system, or a loop that tries one thing for ever and outlasts its task. */
function limitFiles() {
  for (const [owner, suffix] of /** @type {const} */ ([[fs, ''], [fs, 'Sync'], [fs.promises, '']])) {
    limit(owner, `readdir${suffix}`, 'listing', () => '');
    for (const name of suffix ? RETRIED : [...RETRIED, ...POLLED]) {
      limit(owner, name + suffix, 'retry', (args) => [name, ...args.slice(0, 2).filter((each) => typeof each === 'string')]);
    }
  }
}

function install() {
  const refuse = () => {
    exits.count++;
    throw new Exit('process.exit');
  };
  Object.assign(process, { exit: refuse, reallyExit: refuse, abort: refuse });
  process.kill = (pid, signal) => ([...attached].some((child) => child.pid === pid) ? kill(pid, signal) : true);
  process.on('unhandledRejection', () => {});
  // A server that stayed open would make the next call take another port.
  before(net.Server.prototype, 'listen', (_, server) => servers.add(server));
  // No debugger will come, and that wait cannot be interrupted.
  before(inspector, 'open', (args) => args.splice(2));
  Object.assign(inspector, { waitForDebugger() {} });
  limitConnections();
  limitPrograms();
  limitFiles();
}

/** Ends what the last task left open. */
function tidy() {
  for (const socket of sockets) socket.destroy();
  for (const server of servers) if (server.listening) server.close();
  for (const child of attached) child.kill('SIGKILL');
  for (const worker of workers) worker.terminate();
  for (const left of [sockets, servers, attached, workers]) left.clear();
}

/** @returns {never} */
function leave() {
  Object.assign(process, { reallyExit });
  process.removeAllListeners('exit');
  return exit(0);
}

module.exports = { Exit, attached, exits, install, leave, sockets, tidy, workers };
