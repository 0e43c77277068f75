'use strict';
// The files of the two versions, which Java has compared and packed into one file with an index.

const fs = require('node:fs');
const { countWhile } = require('./ranges.cjs');

/** @typedef {[offset: number, length: number]} Place */
/**
 * @typedef {object} PackageFile
 * @property {string} path
 * @property {'added' | 'changed' | 'removed' | 'same'} change
 * @property {string} kind as ContentKind.java names it, such as `javascript`, `json`, `native` or `other`
 * @property {string} role what it is if nothing reaches it
 * @property {Place} [now] where the subject's content is, unless it cannot be code or is too large
 * @property {Place} [then] where the other version's content is
 */
/**
 * @typedef {object} Index
 * @property {string} name
 * @property {string[]} versions
 * @property {Record<string, string>} commands the files that npm links, by the command's name
 * @property {boolean} wide whether all that could act is listed, changed or not
 * @property {string[]} [places] in the other version, whose counterparts are listed with the changes
 * @property {string[]} credentialLocations
 * @property {string[]} secretVariables
 * @property {PackageFile[]} files
 */

class PackageFiles {
  /** @type {Map<number, string>} */
  #texts = new Map();
  /** @type {Map<string, Record<string, any>>} */
  #manifests = new Map();
  #pack;

  /**
   * @param {string} directory
   * @param {Index} index
   */
  constructor(directory, index = JSON.parse(fs.readFileSync(`${directory}/index.json`, 'utf8'))) {
    this.directory = directory;
    this.index = index;
    this.#pack = fs.openSync(`${directory}/contents`, 'r');
    /** The subject's files by their path, in order. */
    this.byPath = new Map(
      this.index.files.filter((file) => file.change !== 'removed').map((file) => [file.path, file]),
    );
    this.paths = [...this.byPath.keys()].sort();
  }

  /** @returns {PackageFiles} the other version's files, as if it were the subject */
  ofOther() {
    const files = this.index.files
      .filter((file) => file.change !== 'added')
      .map((file) => ({ ...file, change: /** @type {const} */ ('same'), now: file.then }));
    const other = new PackageFiles(this.directory, { ...this.index, files });
    other.#texts = this.#texts;
    return other;
  }

  /** @param {Place | undefined} place */
  text(place) {
    if (!place || place[1] === 0) return '';
    let text = this.#texts.get(place[0]);
    if (text === undefined) {
      const bytes = Buffer.allocUnsafe(place[1]);
      fs.readSync(this.#pack, bytes, 0, place[1], place[0]);
      this.#texts.set(place[0], (text = bytes.toString()));
    }
    return text;
  }

  /**
   * @param {string} directory empty, or ending in a slash
   * @returns {Record<string, any>} its package.json, which is empty if there is none that Node could read
   */
  manifest(directory) {
    let manifest = this.#manifests.get(directory);
    if (!manifest) {
      try {
        manifest = { ...JSON.parse(this.text(this.byPath.get(`${directory}package.json`)?.now).trim() || '{}') };
      } catch {
        manifest = {};
      }
      this.#manifests.set(directory, /** @type {Record<string, any>} */ (manifest));
    }
    return /** @type {Record<string, any>} */ (manifest);
  }

  /**
   * @param {string} path
   * @returns {string} the nearest directory above it that has a package.json
   */
  packageOf(path) {
    return directoriesAbove(path).find((directory) => this.byPath.has(`${directory}package.json`)) ?? '';
  }

  /** @param {string} prefix */
  startingWith(prefix) {
    const first = countWhile(this.paths.length, (at) => this.paths[at] < prefix);
    let end = first;
    while (this.paths[end]?.startsWith(prefix)) end++;
    return this.paths.slice(first, end);
  }
}

/**
 * @param {string} path
 * @returns {string[]} nearest first, each ending in a slash but the package's own, which is empty
 */
function directoriesAbove(path) {
  const directories = [''];
  for (let slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
    directories.push(path.slice(0, slash + 1));
  }
  return directories.reverse();
}

module.exports = { PackageFiles, directoriesAbove };
