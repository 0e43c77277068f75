'use strict';
// Finds the files that a package.json offers, and the files that a specifier may mean.

const { posix } = require('node:path');
const { spellingsOf } = require('./dialects.cjs');
const { directoriesAbove } = require('./package-files.cjs');

/** @typedef {import('./package-files.cjs').PackageFiles} PackageFiles */
/** @typedef {{path: string, kind: 'module' | 'browser' | 'command' | 'script', name: string, byPattern?: boolean}} Entry */

const NODE_CONDITIONS = new Set(['node', 'node-addons', 'require', 'import', 'default']);
const BROWSER_CONDITIONS = new Set(['browser', 'umd', 'script', 'unpkg', 'jsdelivr']);
const DECLARATIONS = /\.d\.[cm]?ts$/;
const INSTALL_EVENTS = ['preinstall', 'install', 'postinstall'];
const NAMED_FILE = /(?:\bnode\s+(?:--\S+\s+)*|require\()["']?([\w@./-]+)/g;
const MAX_NESTING = 16;

/**
 * @param {PackageFiles} files
 * @param {string} target a path within the package, which may lack its extension or be a directory
 * @param {boolean} [viaMain] whether a directory's package.json is followed
 * @returns {string | undefined}
 */
function fileAt(files, target, viaMain = true) {
  const base = posix.join('.', target).replace(/\/$/, '');
  const directory = base === '.' ? '' : `${base}/`;
  const exists = (/** @type {string} */ path) => files.byPath.has(path);
  const file = target.endsWith('/') ? undefined : spellingsOf(base).find(exists);
  if (file !== undefined) return file;
  const main = viaMain && files.manifest(directory).main;
  return (
    (typeof main === 'string' && main !== '' ? fileAt(files, directory + main, false) : undefined) ??
    spellingsOf(`${directory}index`).slice(1).find(exists)
  );
}

/**
 * @param {unknown} value a part of `exports` or `imports`
 * @param {string[]} [conditions]
 * @returns {{target: string, conditions: string[]}[]}
 */
function targetsOf(value, conditions = []) {
  if (typeof value === 'string') return [{ target: value, conditions }];
  if (!value || typeof value !== 'object' || conditions.length > MAX_NESTING) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    /^(?:types|typings)(?:@|$)/.test(key)
      ? []
      : targetsOf(inner, [...conditions, Array.isArray(value) ? 'default' : key]),
  );
}

/**
 * @param {PackageFiles} files
 * @param {string} directory the package's
 * @param {Record<string, unknown>} subpaths its `exports` or `imports`
 * @returns {{subpath: string, path: string, conditions: string[], byPattern?: boolean}[]} with patterns expanded
 */
function expand(files, directory, subpaths) {
  return Object.entries(subpaths).flatMap(([subpath, value]) =>
    targetsOf(value).flatMap(({ target, conditions }) => {
      // A subpath that ends in a slash is the older way to write a pattern.
      const star = subpath.endsWith('/') ? '*' : '';
      const [prefix, ...rest] = posix.join(directory, target + star).split('*');
      if (rest.length === 0) {
        const path = fileAt(files, prefix);
        return path === undefined ? [] : [{ subpath, path, conditions }];
      }
      const fixed = prefix.length + rest.join('').length;
      return files.startingWith(prefix).flatMap((path) => {
        const part = path.slice(prefix.length, prefix.length + (path.length - fixed) / rest.length);
        const fits = part !== '' && [prefix, ...rest].join(part) === path && !part.includes('node_modules/');
        const isLoadable = files.byPath.get(path)?.kind !== 'other';
        return fits && isLoadable ? [{ subpath: (subpath + star).split('*').join(part), path, conditions, byPattern: true }] : [];
      });
    }),
  );
}

/**
 * @param {PackageFiles} files
 * @param {string} directory
 * @param {string} name
 * @returns {Entry[]} what importing the package in that directory can load, the main entry first
 */
function modulesOf(files, directory, name) {
  const manifest = files.manifest(directory);
  const exported = manifest.exports ?? {};
  const hasSubpaths = typeof exported === 'object' && Object.keys(exported).some((key) => key.startsWith('.'));
  const offered = expand(files, directory, hasSubpaths ? exported : { '.': exported });
  const isMain = (/** @type {(typeof offered)[0]} */ { subpath, conditions }) =>
    subpath === '.' && conditions.every((condition) => NODE_CONDITIONS.has(condition));
  /** @type {Entry[]} */
  const entries = [...offered.filter(isMain), ...offered.filter((entry) => !isMain(entry))].map((entry) => ({
    path: entry.path,
    kind: entry.conditions.some((condition) => BROWSER_CONDITIONS.has(condition)) ? 'browser' : 'module',
    name: name + entry.subpath.slice(1),
    byPattern: entry.byPattern,
  }));
  /** @type {(target: unknown, kind: Entry['kind']) => Entry[]} */
  const field = (target, kind) => {
    const path = typeof target === 'string' && target !== '' ? fileAt(files, directory + target) : undefined;
    return path === undefined ? [] : [{ path, kind, name }];
  };
  const main = field('./', 'module');
  const replacements =
    typeof manifest.browser === 'object' ? Object.values(manifest.browser ?? {}) : [manifest.browser];
  return [
    ...(offered.some(isMain) ? [...entries, ...main] : [...main, ...entries]),
    ...[manifest.module, manifest.svelte, manifest['react-native']].flatMap((target) => field(target, 'module')),
    ...[...replacements, manifest.unpkg, manifest.jsdelivr].flatMap((target) => field(target, 'browser')),
  ].filter((entry) => !DECLARATIONS.test(entry.path));
}

/**
 * @param {PackageFiles} files
 * @returns {Entry[]} each file once for each kind, and once for each command
 */
function entryPoints(files) {
  const seen = new Set();
  const modules = modulesOf(files, '', files.index.name).filter(({ path, kind, byPattern }) => {
    // A pattern such as `./*` offers the tests and examples too, without meaning to.
    if (byPattern && files.byPath.get(path)?.role !== 'unreached') return false;
    return !seen.has(`${kind} ${path}`) && seen.add(`${kind} ${path}`);
  });
  /** @type {Entry[]} */
  const commands = Object.entries(files.index.commands).map(([name, path]) => ({ path, kind: 'command', name }));
  return [...modules, ...commands, ...installScriptFiles(files)];
}

/**
 * @param {PackageFiles} files
 * @returns {Entry[]} the JavaScript that the install scripts name
 */
function installScriptFiles(files) {
  return INSTALL_EVENTS.flatMap((name) =>
    [...String(files.manifest('').scripts?.[name] ?? '').matchAll(NAMED_FILE)].flatMap(([, named]) => {
      const path = fileAt(files, named) ?? '';
      return files.byPath.get(path)?.kind === 'javascript' ? [{ path, kind: /** @type {const} */ ('script'), name }] : [];
    }),
  );
}

/** Resolves specifiers under every condition at once. */
class Specifiers {
  /** @type {Map<string, Map<string, string[]>>} */
  #offered = new Map();

  /** @param {PackageFiles} files */
  constructor(files) {
    this.files = files;
  }

  /**
   * @param {string} from the importing file
   * @param {string} specifier
   * @returns {string[]} the files of this package that it may mean
   */
  resolve(from, specifier) {
    const files = this.files;
    const at = (/** @type {string} */ target) => [fileAt(files, target) ?? []].flat();
    if (specifier.startsWith('.')) return at(posix.join(posix.dirname(from), specifier.replace(/\?.*/, '')));
    const own = files.packageOf(from);
    if (specifier.startsWith('#')) return this.#offeredBy(own, '#').get(specifier) ?? [];
    const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
    const directory =
      name === files.index.name
        ? ''
        : directoriesAbove(from)
            .map((above) => `${above}node_modules/${name}/`)
            .find((bundled) => files.byPath.has(`${bundled}package.json`) || files.byPath.has(`${bundled}index.js`));
    if (directory === undefined) return [];
    return this.#offeredBy(directory, name).get(specifier) ?? at(`${directory}.${specifier.slice(name.length)}`);
  }

  /**
   * @param {string} directory
   * @param {string} name the package's, or `#` for its `imports`
   */
  #offeredBy(directory, name) {
    let offered = this.#offered.get(directory + name);
    if (!offered) {
      this.#offered.set(directory + name, (offered = new Map()));
      const entries =
        name === '#'
          ? expand(this.files, directory, { ...this.files.manifest(directory).imports }).map(({ subpath, path }) => ({
              name: subpath,
              path,
            }))
          : modulesOf(this.files, directory, name);
      for (const entry of entries)
        if (!offered.get(entry.name)?.push(entry.path)) offered.set(entry.name, [entry.path]);
    }
    return offered;
  }
}

module.exports = { entryPoints, Specifiers };
