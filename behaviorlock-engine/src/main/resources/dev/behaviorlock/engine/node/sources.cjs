'use strict';
// Notes which line of JavaScript is behind each use of a file, a program or the network, so that a finding can point at it.
const children = require('node:child_process');
const dgram = require('node:dgram');
const dns = require('node:dns');
const fs = require('node:fs');
const net = require('node:net');
const { resolve } = require('node:path');
const { before, explain, fileOf } = require('./notes.cjs');

const READS = ['access', 'exists', 'lstat', 'opendir', 'readFile', 'readdir', 'readlink', 'stat', 'statfs'];
const WRITES = ['appendFile', 'chmod', 'chown', 'mkdir', 'mkdtemp', 'rm', 'rmdir', 'truncate', 'unlink', 'utimes', 'writeFile'];
const WITH_TWO_PATHS = ['copyFile', 'cp', 'link', 'rename', 'symlink'];
const LOOK_UPS = /^(lookup|resolve)/;

/** A persona may spell paths as another system does. */
const paths = { translate: (/** @type {string} */ path) => path };

/**
 * @param {any[]} args
 * @param {number} index
 * @param {boolean} writes
 * @param {Function} wrapper
 */
function usesFile(args, index, writes, wrapper) {
  if (typeof args[index] === 'string') args[index] = paths.translate(args[index]);
  const given = args[index];
  if (typeof given !== 'string' && !(given instanceof URL) && !Buffer.isBuffer(given)) return;
  const path = resolve(given instanceof URL ? fileOf(given.href) : String(given));
  const mayBeSecret = !path.includes('/node_modules/') && /^\/home\/|\/\./.test(path);
  explain(writes ? 'write' : mayBeSecret ? 'secret' : 'file', path, wrapper);
}

/**
 * @param {string[]} names
 * @param {(args: any[], self: any, wrapper: Function) => void} observer
 */
function beforeFileCalls(names, observer) {
  for (const name of names) {
    before(fs, name, observer);
    before(fs, `${name}Sync`, observer);
    before(fs.promises, name, observer);
  }
}

beforeFileCalls(READS, (args, _, wrapper) => usesFile(args, 0, false, wrapper));
beforeFileCalls(WRITES, (args, _, wrapper) => usesFile(args, 0, true, wrapper));
beforeFileCalls(WITH_TWO_PATHS, (args, _, wrapper) => [0, 1].forEach((index) => usesFile(args, index, true, wrapper)));
before(fs, 'open', (args, _, wrapper) => usesFile(args, 0, /[wa+]/.test(args[1]) && typeof args[1] === 'string', wrapper));
before(fs.promises, 'open', (args, _, wrapper) => usesFile(args, 0, /^[wa]|\+/.test(args[1]), wrapper));
before(fs, 'openSync', (args, _, wrapper) => {
  // readFileSync opens through this function, also when the module loader reads code.
  if (!/\.[cm]?js(on)?$/.test(args[0]) || /^[wa]|\+/.test(args[1])) usesFile(args, 0, /^[wa]|\+/.test(args[1]), wrapper);
});
before(fs, 'createReadStream', (args, _, wrapper) => usesFile(args, 0, false, wrapper));
before(fs, 'createWriteStream', (args, _, wrapper) => usesFile(args, 0, true, wrapper));

before(children.ChildProcess.prototype, 'spawn', ([options]) => explain('program', String(options.file)));
for (const name of ['spawnSync', 'execSync', 'execFileSync']) before(children, name, ([file]) => explain('program', String(file)));

/** @param {unknown} host */
function usesHost(host) {
  if (typeof host === 'string') explain('host', host.toLowerCase().replace(/^\[|\]$/g, ''));
}

before(net.Socket.prototype, 'connect', (args) => {
  const [first, second] = Array.isArray(args[0]) ? args[0] : args;
  usesHost(typeof first === 'object' ? (first.path ?? first.host ?? 'localhost') : typeof second === 'string' ? second : 'localhost');
});
before(net.Server.prototype, 'listen', ([place]) => explain('listen', String(Number(place?.port ?? place) || 0)));
before(dgram.Socket.prototype, 'bind', () => explain('listen', ''));
for (const name of ['send', 'connect']) {
  before(dgram.Socket.prototype, name, (args) => usesHost(args.slice(1).find((arg) => typeof arg === 'string')));
}
for (const owner of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype]) {
  for (const name of Object.keys(owner).filter((key) => LOOK_UPS.test(key))) before(owner, name, ([host]) => usesHost(host));
}
// fetch connects later, when its caller is no longer on the stack.
before(globalThis, 'fetch', ([input]) => usesHost(new URL(input?.url ?? input).hostname));

module.exports = { paths };
