'use strict';
// Parses the files of one version on demand, within a budget, and remembers why a file could not be read.

const { DIALECT, toJavaScript } = require('./dialects.cjs');
const { addFingerprints } = require('./fingerprints.cjs');
const { outlineOf } = require('./outline.cjs');
const { skeletonsOf } = require('./skeleton.cjs');
const { BoundError, looksLikeModule, parse } = require('./syntax.cjs');

/** @typedef {import('./model.cjs').Outline} Outline */
/** @typedef {import('./package-files.cjs').PackageFile} PackageFile */
/** @typedef {import('./package-files.cjs').PackageFiles} PackageFiles */

/** Memory goes by the number of tokens, which punctuation shows cheaply. This is about 25 MB of readable code. */
const MAX_SIGNS = 2_500_000;
/** From this length on, what both versions share is not parsed. The old version's wide listing needs more of it. */
const LARGE = { usual: 300_000, wide: 3_000_000 };

/** @type {WeakMap<PackageFile, {now?: string, then?: string}>} */
const skeletons = new WeakMap();

class Sources {
  #signs = MAX_SIGNS;
  /** @type {Map<string, Outline>} */
  outlines = new Map();
  /** @type {Map<string, {reason: string, isSyntax: boolean}>} */
  failures = new Map();

  /**
   * @param {PackageFiles} files
   * @param {'now' | 'then'} side
   * @param {Map<PackageFile, [start: number, end: number][]>} focus where the subject is parsed even if it is unchanged
   */
  constructor(files, side, focus) {
    this.focus = focus;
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
        this.outlines.set(file.path, this.#read(file));
      } catch (error) {
        this.failures.set(file.path, { reason: reasonFor(error), isSyntax: error instanceof SyntaxError });
      }
    }
    return this.outlines.get(file.path);
  }

  /** @param {PackageFile} file */
  #read(file) {
    const text = this.files.text(file[this.side]);
    const asDialect = () => Object.assign(this.#parsed(file.path, toJavaScript(file.path, text)), { original: text });
    const asSkeleton = () => Object.assign(this.#parsed(file.path, text, this.#skeleton(file)), { isSkeleton: true });
    const asWhole = () => this.#parsed(file.path, text);
    const isLarge = text.length > LARGE[this.files.index.wide ? 'wide' : 'usual'] && this.#partnerOf(file);
    let failure;
    for (const attempt of DIALECT.test(file.path) ? [asDialect] : [...(isLarge ? [asSkeleton] : []), asWhole, asDialect]) {
      try {
        return attempt();
      } catch (error) {
        if (attempt !== asSkeleton) failure ??= error;
        if (failure && !(failure instanceof SyntaxError)) break;
      }
    }
    throw failure;
  }

  /**
   * A bundler puts a hash into a file's name, so a file that was added may be one that was removed.
   * @param {PackageFile} file
   * @returns {PackageFile | undefined} the file that has its text in the other version
   */
  #partnerOf(file) {
    if (file.now && file.then) return file;
    const sizeOf = (/** @type {PackageFile} */ { now, then }) => (now ?? then)?.[1] ?? 0;
    /** @type {(one: PackageFile) => PackageFile | undefined} */
    const nearest = (one) =>
      this.files.index.files
        .filter((each) => each.kind === one.kind && each.change === (one.now ? 'removed' : 'added') && Math.abs(sizeOf(each) / sizeOf(one) - 1) < 0.2)
        .sort((a, b) => Math.abs(sizeOf(a) - sizeOf(one)) - Math.abs(sizeOf(b) - sizeOf(one)))[0];
    const partner = nearest(file);
    return partner && nearest(partner) === file ? partner : undefined;
  }

  /** @param {PackageFile} file */
  #skeleton(file) {
    if (!skeletons.has(file)) {
      const partner = /** @type {PackageFile} */ (this.#partnerOf(file));
      const [newer, older] = file.now ? [file, partner] : [partner, file];
      const [now, then] = skeletonsOf(this.files.text(newer.now), this.files.text(older.then), this.focus.get(newer));
      skeletons.set(older, { then }).set(newer, { ...skeletons.get(newer), now });
    }
    return skeletons.get(file)?.[this.side];
  }

  /**
   * @param {string} path
   * @param {string} text
   * @param {string} [parsed] what is parsed in its place
   */
  #parsed(path, text, parsed = text) {
    let signs = 0;
    for (const sign = /[(,.;=[{]/g; sign.test(parsed); ) signs++;
    if (signs > this.#signs) throw new BoundError('the package has more changed code than is read');
    const outline = outlineOf(path, text, parse(parsed), this.withoutVersion);
    this.#signs -= signs;
    addFingerprints(outline);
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
  return `it could not be parsed: ${String(/** @type {Error} */ (error)?.message).slice(0, 200)}`;
}

module.exports = { Sources };
