'use strict';
// Notices when a function of the runtime that handles traffic, programs or keys has been replaced.
const { report } = require('../notes.cjs');
const { locationOf } = require('./inspector.cjs');
const { fileOfScript } = require('./scripts.cjs');

/** @type {{kind: string, label: string, read: () => unknown, original: unknown}[]} */
const watched = [];
/** Forcing tells the text of each condition that it turned in the task at hand. */
const polyfills = { turnedConditions: /** @type {() => string[]} */ (() => []) };

/**
 * @param {string} label how a report names the object
 * @param {() => any} owner asked each time, since the whole object may be replaced
 * @param {string} names of its functions, with spaces between
 * @param {string} [kind] of the note
 */
function watch(label, owner, names, kind = 'replace') {
  for (const name of names.split(' ')) {
    const read = () => owner()?.[name];
    if (typeof read() === 'function') watched.push({ kind, label: label ? `${label}.${name}` : name, read, original: read() });
  }
}

function install() {
  const [children, crypto, dns, http, https, net, tls] = ['child_process', 'crypto', 'dns', 'http', 'https', 'net', 'tls'].map(
    (name) => require(`node:${name}`),
  );
  watch('', () => globalThis, 'fetch');
  watch('http', () => http, 'request get');
  watch('https', () => https, 'request get');
  watch('http.ClientRequest', () => http.ClientRequest.prototype, 'write end setHeader');
  watch('http.Server', () => http.Server.prototype, 'emit listen');
  watch('net', () => net, 'connect createConnection');
  watch('net.Socket', () => net.Socket.prototype, 'connect write');
  watch('tls', () => tls, 'connect checkServerIdentity createSecureContext');
  watch('dns', () => dns, 'lookup resolve');
  watch('child_process', () => children, 'exec execFile execFileSync execSync fork spawn spawnSync');
  watch('crypto', () => crypto, 'createCipheriv createDecipheriv createHash createHmac createPrivateKey createSign sign');
  watch('crypto', () => crypto, 'generateKeyPair generateKeyPairSync pbkdf2 pbkdf2Sync randomBytes randomFillSync scrypt scryptSync');
  watch('crypto', () => crypto.webcrypto, 'getRandomValues');
  watch('crypto.subtle', () => crypto.subtle, 'decrypt deriveBits deriveKey encrypt exportKey generateKey importKey sign');
}

/**
 * A polyfill's condition only asks whether the function exists. It does here, so only forcing leads past that.
 * @type {(condition: string, label: string) => boolean}
 */
function onlyAsksFor(condition, label) {
  const rest = condition.replace(/typeof|undefined|function|null|void 0|\bin\b|globalThis|global|window|self|[!=()'"`\s?.[\]]/g, '');
  return rest !== '' && label.replaceAll('.', '').endsWith(rest) && rest.endsWith(label.slice(label.lastIndexOf('.') + 1));
}

/**
 * Reports each replacement at the place of the new function, unless that is one of our own arguments or a polyfill.
 * @param {unknown[]} ours
 */
function check(ours) {
  for (const entry of watched) {
    let now;
    try {
      now = entry.read();
    } catch {
      continue;
    }
    if (now === entry.original) continue;
    entry.original = now;
    if (typeof now !== 'function' || ours.includes(now) || polyfills.turnedConditions().some((text) => onlyAsksFor(text, entry.label))) continue;
    const location = locationOf(now);
    const frames = location ? [`${fileOfScript(location.scriptId)}:${location.lineNumber + 1}:${location.columnNumber + 1}`] : [];
    report(entry.kind, entry.label, frames);
  }
}

module.exports = { check, install, polyfills, watch };
