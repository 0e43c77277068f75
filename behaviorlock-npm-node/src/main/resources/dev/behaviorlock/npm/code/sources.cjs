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
  /** What each outline took from the budget. @type {Map<string, number>} */
  #costs = new Map();
  /** @type {Sources | null} */
  #earlier = null;

  /**
   * @param {PackageFiles} files
   * @param {'now' | 'then'} side
   */
  constructor(files, side) {
    this.files = files;
    this.side = side;
    // The longer first, since one may begin with the other.
    const versions = files.index.versions.filter((version) => version.includes('.')).sort((a, b) => b.length - a.length);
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
        this.outlines.set(file.path, this.#reused(file.path) ?? this.#parsed(file));
      } catch (error) {
        this.failures.set(file.path, {
          reason: reasonFor(error),
          isSyntax: error instanceof SyntaxError && !/stack/.test(error.message),
        });
      }
    }
    return this.outlines.get(file.path);
  }

  /** @param {PackageFile} file */
  #parsed(file) {
    const nodes = this.#budget.nodes;
    const text = this.files.text(file[this.side]);
    const outline = outlineOf(file.path, text, parse(text, this.#budget), this.withoutVersion);
    addFingerprints(outline);
    this.#costs.set(file.path, nodes - this.#budget.nodes);
    return outline;
  }

  /** @param {Sources} earlier the same version in a finished comparison, whose outlines this one takes over */
  inherit(earlier) {
    this.#earlier = earlier;
  }

  /**
   * It is charged as if it were parsed, so that a listing does not depend on what came before.
   * @param {string} path
   */
  #reused(path) {
    const cost = this.#earlier ? this.#earlier.#costs.get(path) : undefined;
    if (cost === undefined || cost > this.#budget.nodes) return undefined;
    this.#budget.nodes -= cost;
    const outline = this.#earlier?.outlines.get(path);
    outline?.units.forEach((unit) => unit.forgetComparison());
    return outline;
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
