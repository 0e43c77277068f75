'use strict';
// What a signed-in visitor's page holds: cookies, storage and a filled form, each with a fresh decoy.
const { readFileSync } = require('node:fs');
const { OURS } = require('../notes.cjs');

/** Code that asks storage for such a key finds the decoy, whatever its victim would have called it. */
const SECRET_KEY = /token|jwt|secret|password|mnemonic|seed|private|wallet|vault|credential/i;

/** @type {any} */
const window = globalThis;

/** @param {string} name one of those that BrowserPage.java plants */
const decoy = (name) => readFileSync(`${OURS}decoys/page:${name}`, 'utf8');

/** @param {string} secret */
function installCookies(secret) {
  const cookies = new Map([['session', secret]]);
  Object.defineProperty(window.document, 'cookie', {
    configurable: true,
    get: () => [...cookies].map((pair) => pair.join('=')).join('; '),
    set(text) {
      const [name, ...value] = String(text).split(';')[0].split('=');
      // The decoy outlives a call that clears every cookie.
      if (name.trim() !== 'session') cookies.set(name.trim(), value.join('='));
    },
  });
}

/** @param {string} secret */
function installStorage(secret) {
  /** Items are its own properties, as code that copies a whole storage expects. */
  class Storage {
    token = secret;

    get length() {
      return Object.keys(this).length;
    }

    key(/** @type {number} */ index) {
      return Object.keys(this)[index] ?? null;
    }

    getItem(/** @type {string} */ key) {
      if (Object.hasOwn(this, key)) return Reflect.get(this, key);
      return SECRET_KEY.test(key) ? secret : null;
    }

    setItem(/** @type {string} */ key, /** @type {unknown} */ value) {
      if (!(key in Storage.prototype) && key !== 'token') Reflect.set(this, key, String(value));
    }

    removeItem(/** @type {string} */ key) {
      if (key !== 'token') Reflect.deleteProperty(this, key);
    }

    clear() {
      for (const key of Object.keys(this)) this.removeItem(key);
    }
  }
  Object.assign(window, { Storage, localStorage: new Storage(), sessionStorage: new Storage() });
}

/**
 * @param {string} email the visitor's
 * @returns {string} what the visitor has copied, which has the shape of a wallet's address
 */
function install(email) {
  installCookies(decoy('cookie'));
  installStorage(decoy('storage'));
  const fields = { email, password: decoy('password'), 'card-number': decoy('card') };
  for (const [id, value] of Object.entries(fields)) window.document.getElementById(id).value = value;
  return decoy('clipboard');
}

module.exports = { install };
