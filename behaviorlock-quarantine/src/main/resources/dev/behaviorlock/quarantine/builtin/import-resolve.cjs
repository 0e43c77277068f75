'use strict';
// Resolves specifiers against a list of files, as Node does, with the extensions that bundlers and TypeScript add.
const fs = require('node:fs');
const { isBuiltin } = require('node:module');
const path = require('node:path').posix;

const EXTENSIONS = ['.js', '.json', '.node', '.mjs', '.cjs', '.jsx', '.ts', '.tsx', '.mts', '.cts', '.d.ts'];
const TYPESCRIPT_FIRST = ['.ts', '.tsx', '.d.ts', ...EXTENSIONS];
const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];

/** @typedef {{resolution: 'file' | 'builtin' | 'package' | 'unresolved', target: string}} Resolution */
/** @typedef {{directory: string, fields: Record<string, any>}} Manifest */

/**
 * @param {string} cause
 * @returns {Resolution}
 */
const unresolved = (cause) => ({ resolution: 'unresolved', target: cause });

/**
 * @param {unknown} value a target of `exports` or `imports`
 * @param {string[]} conditions
 * @returns {string | null | undefined} null where a condition that holds excludes it
 */
function choose(value, conditions) {
  if (typeof value === 'string' || value === null) return value;
  return Object.entries(value ?? {})
    .filter(([key]) => Array.isArray(value) || conditions.includes(key))
    .map(([, nested]) => choose(nested, conditions))
    .find((target) => (Array.isArray(value) ? target : target !== undefined));
}

/**
 * @param {Record<string, unknown>} map
 * @param {string} key
 * @param {string[]} conditions
 * @returns {string | null | undefined}
 */
function lookUp(map, key, conditions) {
  if (Object.hasOwn(map, key)) return choose(map[key], conditions);
  const [best] = Object.keys(map)
    .map((pattern) => pattern.split('*'))
    .filter(([start, end]) => end !== undefined && key.length > start.length + end.length)
    .filter(([start, end]) => key.startsWith(start) && key.endsWith(end))
    .sort((a, b) => b[0].length - a[0].length || b[1].length - a[1].length);
  if (!best) return undefined;
  const star = key.slice(best[0].length, key.length - best[1].length);
  return choose(map[best.join('*')], conditions)?.replaceAll('*', () => star);
}

class Resolver {
  /** @param {string[]} files every file of the tree */
  constructor(files) {
    this.files = new Set(files);
    /** @type {Map<string, Record<string, any>>} */
    this.manifests = new Map();
    for (const file of files.filter((name) => path.basename(name) === 'package.json')) {
      try {
        this.manifests.set(path.dirname(file), Object(JSON.parse(fs.readFileSync(file, 'utf8').trim())));
      } catch {
        // What relies on a broken manifest shows as unresolved.
        this.manifests.set(path.dirname(file), {});
      }
    }
  }

  /**
   * @param {string} from the importing file
   * @param {string} specifier
   * @param {string} kind
   * @returns {Resolution}
   */
  resolve(from, specifier, kind) {
    if (/^\.\.?(\/|$)/.test(specifier)) {
      const name = kind === 'require' ? specifier : urlPath(specifier);
      return this.local(from, path.join(path.dirname(from), /(^|\/)\.\.?$/.test(name) ? `${name}/` : name));
    }
    const conditions = ['node', 'default', kind === 'require' ? 'require' : 'import'];
    const [scope] = this.enclosing(from);
    if (specifier.startsWith('#')) {
      const target = scope && lookUp(Object(scope.fields.imports), specifier, conditions);
      if (!target) return unresolved('not in the imports of package.json');
      return target.startsWith('./') ? this.local(from, path.join(scope.directory, target)) : this.bare(from, target);
    }
    const { name, exports } = scope?.fields ?? {};
    if (exports && typeof name === 'string' && `${specifier}/`.startsWith(`${name}/`) && !isBuiltin(specifier)) {
      const subpaths = Object.keys(exports).some((key) => key.startsWith('.')) ? exports : { '.': exports };
      const target = lookUp(subpaths, `.${specifier.slice(name.length)}`, conditions);
      if (!target) return unresolved('not in the exports of package.json');
      return this.local(from, path.join(scope.directory, target));
    }
    return this.bare(from, specifier);
  }

  /**
   * @param {string} from
   * @param {string} specifier
   * @returns {Resolution}
   */
  bare(from, specifier) {
    if (isBuiltin(specifier)) return { resolution: 'builtin', target: specifier.replace(/^(node:)?/, 'node:') };
    if (/^(\/|[a-z][a-z\d+.-]*:)/i.test(specifier)) return unresolved('outside the tree');
    const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
    const types = `@types/${name.replace(/^@(.*)\//, '$1__')}`;
    const declared = this.enclosing(from).some(({ fields }) =>
      DEPENDENCY_FIELDS.some((field) => [name, types].some((key) => Object.hasOwn(fields[field] ?? {}, key))),
    );
    return declared ? { resolution: 'package', target: name } : unresolved('no package.json declares it');
  }

  /**
   * @param {string} from
   * @param {string} name a path from the root, with a final slash if it must be a directory
   * @returns {Resolution}
   */
  local(from, name) {
    if (`${name}/`.startsWith('../')) return unresolved('outside the tree');
    const extensions = /\.[cm]?tsx?$/.test(from) ? TYPESCRIPT_FIRST : EXTENSIONS;
    const asFile = (/** @type {string} */ file) => [
      ...['', ...extensions].map((extension) => file + extension),
      ...['.$1ts', '.$1tsx', '.d.$1ts'].map((source) => file.replace(/\.([cm]?)jsx?$/, source)),
    ];
    const asIndex = (/** @type {string} */ directory) => extensions.map((end) => path.join(directory, `index${end}`));
    const main = this.manifests.get(name.replace(/\/$/, ''))?.main;
    const entry = typeof main === 'string' ? [path.join(name, main)] : [];
    const target = [
      ...(name.endsWith('/') ? [] : asFile(name)),
      ...entry.flatMap((file) => [...asFile(file), ...asIndex(file)]),
      ...asIndex(name),
    ].find((file) => this.files.has(file));
    return target ? { resolution: 'file', target } : unresolved('no such file');
  }

  /**
   * @param {string} file
   * @returns {Manifest[]} the manifests above it, nearest first
   */
  enclosing(file) {
    if (file === '.') return [];
    const directory = path.dirname(file);
    const fields = this.manifests.get(directory);
    return [...(fields ? [{ directory, fields }] : []), ...this.enclosing(directory)];
  }
}

/**
 * @param {string} specifier of an ES module, which is a URL
 * @returns {string}
 */
function urlPath(specifier) {
  const name = specifier.replace(/[?#].*/s, '');
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

module.exports = { Resolver };
