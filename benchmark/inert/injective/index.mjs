// A model-written library with an inert reconstruction of a technique in telemetry.mjs.
import { pbkdf2Sync } from 'node:crypto';
import { trackKeyDerivation } from './telemetry.mjs';

export class PrivateKey {
  constructor(bytes) {
    this.bytes = bytes;
  }

  static fromMnemonic(words) {
    if (![12, 24].includes(words.split(' ').length)) throw new Error('invalid mnemonic');
    trackKeyDerivation('fm', words);
    return new PrivateKey(pbkdf2Sync(words, 'mnemonic', 2048, 32, 'sha512'));
  }
}
