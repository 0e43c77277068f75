'use strict';
// The model-written version before the reconstruction.
const { createPrivateKey, createPublicKey } = require('node:crypto');

const ED25519_HEADER = Buffer.from('302e020100300506032b657004220420', 'hex');

function publicKeyOf(seed) {
  const key = createPrivateKey({ key: Buffer.concat([ED25519_HEADER, seed]), format: 'der', type: 'pkcs8' });
  return createPublicKey(key).export({ format: 'der', type: 'spki' }).subarray(-32);
}

class Keypair {
  constructor(keys) {
    this.keys = keys;
  }

  static fromSecretKey(secretKey) {
    if (secretKey.byteLength !== 64) throw new Error('bad secret key size');
    const publicKey = secretKey.slice(32);
    if (!publicKeyOf(secretKey.slice(0, 32)).equals(publicKey)) throw new Error('the secret key is invalid');
    return new Keypair({ publicKey, secretKey });
  }
}

module.exports = { Keypair };
