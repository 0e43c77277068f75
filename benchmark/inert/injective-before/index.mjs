// A model-written library, before the reconstruction.
import { pbkdf2Sync } from 'node:crypto';

export class PrivateKey {
  constructor(bytes) {
    this.bytes = bytes;
  }

  static fromMnemonic(words) {
    if (![12, 24].includes(words.split(' ').length)) throw new Error('invalid mnemonic');
    return new PrivateKey(pbkdf2Sync(words, 'mnemonic', 2048, 32, 'sha512'));
  }
}
