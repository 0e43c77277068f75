'use strict';
// Writes the lines of the listing, and keeps each kind within its bound.

/**
 * Sites only explain what changed code could do, so they can be cut; the account's lines never are. Known sites have a bound
 * of their own, so that they cannot crowd out a new one.
 * @type {Record<string, number>}
 */
const MAX_LINES = { site: 2000, 'known site': 2000, obfuscated: 200 };
const MAX_FIELD = 4096;

class Listing {
  /** @type {string[]} */
  #lines = [];
  /** @type {Map<string, number>} */
  #counts = new Map();
  /** The files that lines name. @type {Set<string>} */
  paths = new Set();

  /**
   * @param {string} kind
   * @param {string} path
   * @param {(string | number)[]} fields
   */
  add(kind, path, ...fields) {
    const count = (this.#counts.get(kind) ?? 0) + 1;
    this.#counts.set(kind, count);
    if (count > (MAX_LINES[kind] ?? Infinity)) return;
    this.paths.add(path);
    const escaped = (kind === 'asks' ? [kind, ...fields, path] : [kind.replace('known ', ''), path, ...fields]).map(
      (field) =>
        typeof field === 'number' ? field : field.slice(0, MAX_FIELD).replace(/[%\t\r\n]/g, encodeURIComponent),
    );
    this.#lines.push(`${escaped.join('\t')}\n`);
  }

  toString() {
    return this.#lines.join('');
  }
}

module.exports = { Listing };
