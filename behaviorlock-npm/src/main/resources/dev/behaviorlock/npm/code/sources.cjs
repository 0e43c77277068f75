'use strict';
// Parses the files of one version on demand, within a budget, and remembers why a file could not be read.

const { addFingerprints } = require('./fingerprints.cjs');
const { outlineOf } = require('./outline.cjs');
const { BoundError, looksLikeModule, parse } = require('./syntax.cjs');

/** @typedef {import('./model.cjs').Outline} Outline */
/** @typedef {import('./package-files.cjs').PackageFile} PackageFile */
/** @typedef {import('./package-files.cjs').PackageFiles} PackageFiles */

/** About 25 MB of readable code. */
const MAX_NODES = 5_000_000;

class Sources {
  #budget = { nodes: MAX_NODES };
  /** @type {Map<string, Outline>} */
  outlines = new Map();
  /** @type {Map<string, {reason: string, isSyntax: boolean}>} */
  failures = new Map();

  /**
   * @param {PackageFiles} files
   * @param {'now' | 'then'} side
   */
  constructor(files, side) {
    this.files = files;
    this.side = side;
    const versions = files.index.versions.filter((version) => version.includes('.'));
    const pattern = new RegExp(
      `(?<![\\d.])(?:${versions.map((v) => v.replace(/\W/g, '\\$&')).join('|')})(?!\\.?\\d)`,
      'g',
    );
    this.withoutVersion = (/** @type {string} */ text) =>
      versions.some((version) => text.includes(version)) ? text.replace(pattern, '<version>') : text;
  }

  /**
   * @param {PackageFile} file
   * @returns {Outline | undefined}
   */
  outline(file) {
    if (!this.outlines.has(file.path) && !this.failures.has(file.path)) {
      try {
        if (!file[this.side]) throw new BoundError('it is too large');
        const text = this.files.text(file[this.side]);
        const outline = outlineOf(file.path, text, parse(text, this.#budget), this.withoutVersion);
        addFingerprints(outline);
        this.outlines.set(file.path, outline);
      } catch (error) {
        this.failures.set(file.path, {
          reason: reasonFor(error),
          isSyntax: error instanceof SyntaxError && !/stack/.test(error.message),
        });
      }
    }
    return this.outlines.get(file.path);
  }

  /**
   * @param {PackageFile} file
   * @returns {'esm' | 'cjs'} by its syntax, or as Node would load it if it has neither kind's
   */
  format(file) {
    const text = this.files.text(file[this.side]);
    const program = this.outlines.get(file.path)?.program;
    const isModule = program
      ? program.body.some((/** @type {{type: string}} */ node) => /^(?:Import|Export)/.test(node.type)) ||
        (program.sourceType === 'module' && !looksLikeModule(text))
      : !file.path.endsWith('.cjs') && looksLikeModule(text) && !/^(?:module\.)?exports\b[.\w ]{0,80}=/m.test(text);
    if (isModule || file.path.endsWith('.mjs')) return 'esm';
    const inModulePackage = this.files.manifest(this.files.packageOf(file.path)).type === 'module';
    return inModulePackage && !file.path.endsWith('.cjs') && !/\brequire\(|\bexports\b/.test(text) ? 'esm' : 'cjs';
  }
}

/** @param {unknown} error */
function reasonFor(error) {
  if (error instanceof BoundError) return error.message;
  if (error instanceof RangeError) return 'it nests too deeply';
  if (error instanceof SyntaxError) return `it could not be parsed: ${error.message.slice(0, 200)}`;
  throw error;
}

module.exports = { Sources };
