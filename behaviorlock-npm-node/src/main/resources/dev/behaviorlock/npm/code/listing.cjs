'use strict';
// Writes the lines of the listing, and keeps each kind within its bound.

/** Known sites have a bound of their own, so that they cannot crowd out a new one. @type {Record<string, number>} */
const MAX_LINES = {
  entry: 5000,
  unit: 20000,
  new: 20000,
  site: 2000,
  'known site': 2000,
  asks: 2000,
  obfuscated: 200,
  gap: 500,
};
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
    if (count <= (MAX_LINES[kind] ?? Infinity)) {
      this.#write(kind, path, fields);
    } else if (count === MAX_LINES[kind] + 1) {
      this.#write('gap', path, [`only the first ${MAX_LINES[kind]} lines of the kind '${kind}' are listed`]);
    }
  }

  /**
   * @param {string} kind
   * @param {string} path
   * @param {(string | number)[]} fields
   */
  #write(kind, path, fields) {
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

/**
 * @param {string} text
 * @returns {(offset: number) => [line: number, column: number]} which counts lines as V8 does
 */
function positionsIn(text) {
  const starts = [0];
  for (const end of text.matchAll(/\r\n?|[\n\u2028\u2029]/g)) starts.push(end.index + end[0].length);
  return (offset) => {
    let line = 0;
    for (let end = starts.length; end - line > 1; ) {
      const middle = (line + end) >>> 1;
      if (starts[middle] <= offset) line = middle;
      else end = middle;
    }
    return [line + 1, offset - starts[line] + 1];
  };
}

module.exports = { Listing, positionsIn };
