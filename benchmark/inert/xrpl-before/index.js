'use strict';
// The model-written version before the reconstruction.

class Wallet {
  constructor(publicKey, privateKey, options = {}) {
    this.publicKey = publicKey;
    this.privateKey = privateKey;
    this.seed = options.seed;
  }
}

module.exports = { Wallet };
