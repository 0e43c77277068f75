'use strict';
// One turn of one version, in a thread of its own: loads the entry points and makes calls under a fixed clock and a seeded
// Math.random. A call is source text in which `require("/sub")` or `(await import("/sub"))` lacks only the package's name.
const crypto = require('node:crypto');
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { Server, Socket } = require('node:net');
const { inspect, types } = require('node:util');
const { Worker, workerData } = require('node:worker_threads');
const { argumentLists, readHints } = require('./results-arguments.cjs');

/**
 * @typedef {{root: string, entries: string[], port: import('node:worker_threads').MessagePort, done: string[], again?: boolean,
 *   calls?: string[], texts?: Parameters<typeof readHints>}} Job With texts to take hints from, it chooses the calls itself.
 * @typedef {{how: 'return' | 'throw' | 'exit' | 'hang' | 'unusable', text: string, drewSecure?: boolean, drewWeak?: boolean,
 *   everDrewSecure?: boolean, withOtherSeed?: string, callee?: string, oddness?: number}} Outcome
 * @typedef {{callee: string, name: string, fn: Function, isChanged: boolean}} Target
 */

const CALLS = { all: 2400, ofUnchanged: 600, perChanged: 800, least: 12 };
const MOST = { depth: 3, members: 2000, text: 4000, rounds: 1e6, bytes: 2 ** 26, millisPerCall: 0.5 };
const ROOT = /require\("([^"]*)"\)|\(await import\("([^"]*)"\)\)/;
const READING = /^(?:read|l?stat|fstat|exists|realpath|access|close|open)/;
/** A path or a stack of the sandbox, a dependency that only the old version has, or a function that this version lacks. */
const OF_THIS_RUN = /\/work\b|\/\.behaviorlock|\/home\/runner|\n\s+at |Cannot find (?:module|package)|^throws TypeError: (?:modules|\(intermediate value\)).* is not a/;
const PRINTING = { depth: 6, breakLength: Infinity, compact: true, sorted: true, maxArrayLength: 300, maxStringLength: MOST.text };

/** @type {Job} */
const { root, entries, port, done, again, calls, texts } = workerData;
const hints = texts && readHints(...texts);
const [leave, { setImmediate }, { stringify }] = [process.exit.bind(process), globalThis, JSON];
/** @type {(message: object) => void} Text crosses to another thread much faster than an object. */
const send = (message) => port.postMessage(stringify(message));
/** @type {Record<string, unknown>} */
const modules = {};
const state = { seed: 1, now: 0, touchedOutside: false, exited: false, drewSecure: false, drewWeak: false, everDrewSecure: false };

/** @type {(owner: any, names: RegExp, observer: (name: string, args: unknown[]) => void) => void} */
function intercept(owner, names, observer) {
  for (const name of Object.getOwnPropertyNames(owner).filter((each) => names.test(each) && typeof owner[each] === 'function')) {
    Reflect.set(owner, name, new Proxy(owner[name], { apply: (target, self, args) => (observer(name, args), Reflect.apply(target, self, args)) }));
  }
}

/** A result that depends on files, programs, the network or timers would not be the same for the reader, so it is dropped. */
function isolate() {
  const touch = () => void (state.touchedOutside = true);
  const refuse = () => {
    touch();
    throw new Error('not available while results are compared');
  };
  for (const owner of [fs, fs.promises]) {
    intercept(owner, /^[a-z]/, (name, [path]) => (!READING.test(name) ? refuse() : typeof path === 'number' || /\/node_modules\//.test(String(path)) || touch()));
  }
  for (const name of ['child_process', 'dgram', 'dns', 'dns/promises', 'inspector']) intercept(require(name), /^(?:exec|spawn|fork|create|lookup|resolve|open|wait)/, refuse);
  // A thread would have none of these guards, and one for each call would use up the sandbox's processes.
  Reflect.set(require('node:worker_threads'), 'Worker', new Proxy(Worker, { construct: refuse }));
  for (const { prototype } of [Socket, Server]) intercept(prototype, /^(?:connect|listen)$/, refuse);
  // Native code cannot be interrupted, and our numbers can ask it for gigabytes or hours.
  for (const owner of [Buffer, crypto]) intercept(owner, /^(?:alloc|randomBytes|pbkdf2)/, (name, args) => args.some((size) => typeof size === 'number' && size > (name[0] === 'p' ? MOST.rounds : MOST.bytes)) && refuse());
  intercept(require('node:os'), /^[a-z]/, touch);
  for (const name of ['setTimeout', 'setInterval']) Reflect.set(globalThis, name, () => (touch(), { ref() {}, unref() {} }));
  for (const stream of [process.stdout, process.stderr]) stream.write = () => true;
  intercept(process, /^(?:exit|reallyExit|abort|kill)$/, (name, [pid]) => {
    if (name === 'kill' && pid !== process.pid) refuse();
    state.exited = true;
    throw new Error('process.exit');
  });
  process.on('uncaughtException', () => {});
  for (const owner of [crypto, Object.getPrototypeOf(crypto.webcrypto)]) {
    intercept(owner, /^(?:random|getRandomValues|generateKey)/, () => void (state.drewSecure = state.everDrewSecure = true));
  }
  const now = () => ((state.drewWeak = true), state.now);
  Math.random = () => ((state.drewWeak = true), (state.seed = (state.seed * 48271) % 0x7fffffff) / 0x7fffffff);
  Date.now = performance.now = now;
  globalThis.Date = Date.prototype.constructor = new Proxy(Date, { construct: (target, args, as) => Reflect.construct(target, args.length ? args : [now()], as) });
  syncBuiltinESMExports();
}

/** @type {(promise: Promise<unknown>) => Promise<unknown>} Node says by beforeExit that nothing is left which could settle it. */
const unlessStuck = (promise) => new Promise((resolve, reject) => {
  process.removeAllListeners('beforeExit').once('beforeExit', () => setImmediate(resolve, state));
  promise.then(resolve, reject);
});

/** @type {(call: string, seed: number) => Promise<[Outcome, unknown?]>} */
async function evaluate(call, seed) {
  Object.assign(state, { seed: 123_456_789 * seed, now: 1_600_000_000_000 + seed * 34_567_891_234, touchedOutside: false, exited: false, drewSecure: false, drewWeak: false });
  let [how, text, value] = /** @type {[Outcome['how'], string, any]} */ (['return', '', undefined]);
  try {
    value = new Function('modules', `return ${call.replace(ROOT, 'modules["$1$2"]')}`)(modules);
    const settled = types.isPromise(value) ? await unlessStuck(value) : value;
    [how, text] = settled === state ? ['hang', 'never settles'] : ['return', (types.isPromise(value) ? 'resolves to ' : '') + inspect(settled, PRINTING).slice(0, MOST.text)];
  } catch (error) {
    [how, text] = ['throw', `throws ${error instanceof Error ? `${error.name}: ${String(error.message).split('\n')[0]}` : inspect(error, PRINTING)}`];
  }
  if (state.exited) [how, text] = ['exit', 'ends the process'];
  if (state.touchedOutside || OF_THIS_RUN.test(text)) how = 'unusable';
  return [{ how, text, drewSecure: state.drewSecure, drewWeak: state.drewWeak, everDrewSecure: state.everDrewSecure }, value];
}

/** @type {(call: string, about?: {callee: string, oddness: number}) => Promise<[Outcome, unknown?]>} */
async function make(call, about) {
  send({ begins: call });
  const [outcome, value] = await evaluate(call, 1);
  const withOtherSeed = again ? (await evaluate(call, 2))[0].text : undefined;
  send({ outcome: { ...outcome, ...about, withOtherSeed } });
  return [outcome, value];
}

/** @type {(value: any) => string[]} The public members, with inherited ones but for those of any object, function or array. */
function membersOf(value) {
  if (Object(value) !== value || [Object, Function, Array].some((kind) => value === kind.prototype)) return [];
  const own = Array.isArray(value) || ArrayBuffer.isView(value) ? [] : Object.getOwnPropertyNames(value);
  const isPublic = (/** @type {string} */ name) => /^[a-z$][\w$]*$/i.test(name) && !(name in Function.prototype && !Object.prototype.propertyIsEnumerable.call(value, name)) && name !== 'prototype';
  return [...new Set([...own.filter(isPublic), ...membersOf(Object.getPrototypeOf(value))])];
}

/**
 * @param {string} text that gives the value
 * @param {any} value
 * @param {Set<unknown>} seen
 * @param {number} depth
 * @returns {Target[]} the functions that it leads to, each by its shortest way
 */
function targetsIn(text, value, seen, depth) {
  const targets = [];
  const queue = [{ text, name: '', value, depth }];
  for (const { text: callee, name, value: each, depth: left } of queue) {
    if (Object(each) !== each || seen.has(each)) continue;
    seen.add(each);
    const source = typeof each === 'function' ? Function.prototype.toString.call(each) : '';
    if (source && !source.endsWith('[native code] }')) {
      const methods = membersOf(each.prototype).map((method) => String(Object.getOwnPropertyDescriptor(each.prototype, method)?.value));
      const isClass = source.startsWith('class') || (methods.length > 0 && /^[A-Z]/.test(each.name));
      targets.push({ callee: isClass ? `new (${callee})` : callee, name, fn: each, isChanged: [source, ...methods].some((code) => hints?.changed.has(code)) });
    }
    for (const member of left > 0 && queue.length < MOST.members ? membersOf(each) : []) {
      try {
        queue.push({ text: `${callee}.${member}`, name: member, value: each[member], depth: left - 1 });
      } catch {
        // A getter that throws leads nowhere.
      }
    }
  }
  return targets;
}

/** @param {Map<string, unknown>} roots the entry points, by the text that loads each */
async function explore(roots) {
  const seen = new Set();
  const all = [...roots].flatMap(([text, value]) => targetsIn(text, value, seen, MOST.depth));
  // An export that does not look changed can still use changed code, so it gets a smaller share.
  const changed = all.filter((target) => target.isChanged);
  const targets = [...changed, ...all.filter((target) => !target.isChanged)];
  let made = done.length;
  for (const target of targets) {
    const share = target.isChanged || changed.length === 0 ? (CALLS.all - CALLS.ofUnchanged) / (changed.length || all.length) : CALLS.ofUnchanged / all.length;
    const most = Math.max(CALLS.least, Math.min(CALLS.perChanged, share));
    const lists = argumentLists(/** @type {any} */ (hints), target, most);
    /** The first call often loads or compiles what the others use, so their time counts from its end. @type {NodeJS.CpuUsage | undefined} */
    let began;
    const isExport = all.includes(target);
    let next = done.some((call) => call.startsWith(`${target.callee}(`)) ? undefined : lists.next();
    while (next && !next.done && made++ < CALLS.all && (!began || process.cpuUsage(began).user < 1000 * MOST.millisPerCall * most)) {
      const call = `${target.callee}(${next.value.list})`;
      const [{ how, text }, value] = await make(call, { callee: target.callee, oddness: next.value.oddness });
      began ??= process.cpuUsage();
      // The changed methods of an instance, and a function that was returned, are called next.
      const further = isExport && how === 'return' && !types.isPromise(value) ? targetsIn(call, value, seen, 1) : [];
      const fresh = further.filter(({ fn, isChanged }) => isChanged && !seen.has(String(fn)) && seen.add(String(fn)));
      targets.splice(targets.indexOf(target) + 1, 0, ...fresh);
      changed.push(...fresh);
      next = lists.next(how === 'return' && value !== undefined ? text : undefined);
    }
  }
}

async function main() {
  const at = root.lastIndexOf('node_modules/');
  const [loaderFile, name] = [`${root.slice(0, at)}.load.cjs`, root.slice(at + 'node_modules/'.length, -1)];
  fs.writeFileSync(loaderFile, 'module.exports = [require, (name) => import(name)];');
  const [required, imported] = require(loaderFile);
  isolate();
  const roots = new Map();
  for (const entry of entries) {
    const [byRequire, byImport] = [`require("${entry}")`, `(await import("${entry}"))`];
    // The old version is loaded as the new one was.
    for (const text of calls?.some((call) => call.includes(byImport)) ? [byImport] : [byRequire, byImport]) {
      try {
        modules[entry] = text === byRequire ? required(name + entry) : await imported(name + entry);
        roots.set(text, modules[entry]);
        send({ entry, names: membersOf(modules[entry]) });
        break;
      } catch (error) {
        if (!/^ERR_(?:REQUIRE|PACKAGE_PATH)_/.test(/** @type {any} */ (error)?.code)) break;
      }
    }
  }
  const made = new Set(done);
  if (hints) await explore(roots);
  /** A function that needs what only the old version depends on would look for it again in every call. @type {Set<string>} */
  const lacking = new Set();
  for (const call of calls ?? []) {
    const [callee] = call.replace(ROOT, '$1$2').replaceAll('new (', '').split('(');
    if (made.has(call) || lacking.has(callee) || ![...roots.keys()].some((text) => call.includes(text))) continue;
    if (/Cannot find (?:module|package)/.test((await make(call))[0].text)) lacking.add(callee);
  }
}

const reallyExit = Reflect.get(process, 'reallyExit');
main().finally(() => {
  Object.assign(process, { reallyExit }).removeAllListeners('exit');
  leave();
});
