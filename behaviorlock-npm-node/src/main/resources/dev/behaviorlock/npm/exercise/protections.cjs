'use strict';
// Notices when the package weakens the runtime for the whole process: it turns certificate checks off, changes Object.prototype,
// or replaces a built-in function. A polyfill that adds a missing member to another built-in is none of these.
const https = require('node:https');
const { inspect } = require('node:util');
const { report } = require('../notes.cjs');
const tampering = require('./tampering.cjs');

const BUILT_INS = 'Array Buffer Date Function JSON Map Math Number Object Promise Reflect RegExp Set String';

const { env } = process;
const { getOwnPropertyDescriptor, getOwnPropertyNames, prototype: base } = Object;
/** @type {(owner: object, name: string) => unknown} Runs no getter. */
const memberOf = (owner, name) => getOwnPropertyDescriptor(owner, name)?.value ?? getOwnPropertyDescriptor(owner, name)?.get;
const members = new Map(getOwnPropertyNames(base).map((name) => [name, memberOf(base, name)]));
/** @type {[name: string, isOff: () => boolean][]} */
let switches = [
  ['NODE_TLS_REJECT_UNAUTHORIZED', () => env.NODE_TLS_REJECT_UNAUTHORIZED === '0'],
  ['https.globalAgent', () => https.globalAgent?.options?.rejectUnauthorized === false],
];

/** @param {boolean} isForced in which case a polyfill replaces what is not missing, so that replacing says nothing */
function install(isForced) {
  for (const name of isForced ? [] : BUILT_INS.split(' ')) {
    const builtIn = Reflect.get(globalThis, name);
    for (const [label, owner] of [[name, builtIn], [`${name}.prototype`, name === 'Object' ? {} : (builtIn.prototype ?? {})]]) {
      const functions = getOwnPropertyNames(owner).filter((each) => typeof getOwnPropertyDescriptor(owner, each)?.value === 'function');
      tampering.watch(label, () => owner, functions.join(' '), 'replace-built-in');
    }
  }
}

/**
 * @param {boolean} isForced
 * @param {{anything: unknown, callback: unknown, text: string}} ours
 */
function check(isForced, { anything, callback, text }) {
  const turnedOff = switches.filter(([, isOff]) => isOff());
  for (const [name] of turnedOff) report('trust-any', name, []);
  if (turnedOff.length > 0) switches = switches.filter((each) => !turnedOff.includes(each));
  const changed = getOwnPropertyNames(base).filter((name) => !members.has(name) || !Object.is(members.get(name), memberOf(base, name)));
  // A function that merges or sets what it is given reaches Object.prototype by our arguments, or past a guard that we turned.
  const isOurs = changed.some((name) => {
    const value = memberOf(base, name);
    return value === anything || value === callback || (name + inspect(value)).includes(text) || /^(?:undefined|null|NaN|[^a-z_$].*)$/i.test(name);
  });
  for (const name of changed) {
    if (!isOurs && !(isForced && members.has(name))) report('pollute', `Object.prototype.${name}`, []);
    members.set(name, memberOf(base, name));
  }
}

module.exports = { check, install };
