// Resolves specifiers against a list of files. Node follows `exports` and `imports`; this adds the extensions that
// bundlers and TypeScript allow, and takes a dependency's declaration for its files, since nothing is installed.
import fs from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const EXTENSIONS = ['.js', '.json', '.node', '.mjs', '.cjs', '.jsx', '.ts', '.tsx', '.mts', '.cts', '.d.ts'];
const TYPESCRIPT_FIRST = ['.ts', '.tsx', '.d.ts', ...EXTENSIONS];
const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];

/** @typedef {{resolution: 'file' | 'builtin' | 'package' | 'unresolved', target: string}} Resolution */

/**
 * @param {string} cause
 * @returns {Resolution}
 */
const unresolved = (cause) => ({ resolution: 'unresolved', target: cause });

/**
 * @param {string} from the importing file
 * @param {string} specifier one that the nearest package.json maps
 * @param {string} kind
 * @returns {string | undefined} an absolute path or a module's name, whether or not that exists
 */
function askNode(from, specifier, kind) {
  const parent = pathToFileURL(from);
  try {
    const found = kind === 'require' ? createRequire(parent).resolve(specifier) : import.meta.resolve(specifier, parent);
    return found.startsWith('file:') ? fileURLToPath(found) : found;
  } catch (error) {
    const missing = /^Cannot find (?:module|package) '(.*?)'(?: imported from|$)/m.exec(Object(error).message)?.[1];
    if (kind !== 'require' || (missing !== specifier && Object(error).code !== 'ERR_INVALID_URL_SCHEME')) return missing;
    // For a target that is a built-in module or an absent package, only Node's other resolver gives the name.
    const name = askNode(from, specifier, 'import');
    return name && !path.isAbsolute(name) ? name : undefined;
  }
}

export class Resolver {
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
    const { name, exports } = this.enclosing(from)[0] ?? {};
    const own = exports && typeof name === 'string' && `${specifier}/`.startsWith(`${name}/`) && !isBuiltin(specifier);
    if (!own && !specifier.startsWith('#')) return this.bare(from, specifier);
    const target = askNode(from, specifier, kind);
    if (!target) return unresolved(`not in the ${own ? 'exports' : 'imports'} of package.json`);
    return path.isAbsolute(target) ? this.local(from, path.relative('.', target)) : this.bare(from, target);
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
    const declared = this.enclosing(from).some((fields) =>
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
   * @returns {Record<string, any>[]} the manifests above it, nearest first
   */
  enclosing(file) {
    if (file === '.') return [];
    const directory = path.dirname(file);
    const fields = this.manifests.get(directory);
    return [...(fields ? [fields] : []), ...this.enclosing(directory)];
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
