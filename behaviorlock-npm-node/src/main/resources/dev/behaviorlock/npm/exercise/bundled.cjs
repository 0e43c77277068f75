'use strict';
// Loads what Node itself refuses, as a bundler would: other dialects, imports without an extension or of a style sheet, and
// syntax that this Node does not have. Each file is turned into CommonJS first.
const { readFileSync, statSync } = require('node:fs');
const { createRequire } = require('node:module');
const { dirname, join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { compileFunction } = require('node:vm');
const { DIALECT, spellingsOf, toCommonJs } = require('../code/dialects.cjs');

const ASSET = /\.(?:css|s[ac]ss|less|svg|png|jpe?g|gif|html|wasm|woff2?|md|txt)$/;

/** @type {Map<string, {exports: unknown}>} */
const loaded = new Map();
/** Each file as a function, which is kept since forcing evaluates a file many times. @type {Map<string, Function>} */
const compiled = new Map();

/** @param {string} path */
const isFile = (path) => statSync(path, { throwIfNoEntry: false })?.isFile();

/**
 * @param {any} exported a package's `exports`
 * @returns {string | undefined} the file that an `import` of the package gets, where Node finds none for `require`
 */
const importedFile = (exported) =>
  typeof exported === 'object' && exported ? importedFile(exported['.'] ?? exported.import ?? exported.node ?? exported.default) : exported;

/**
 * @param {string} from
 * @param {string} specifier
 */
function resolve(from, specifier) {
  const { resolve: byNode } = createRequire(from);
  const path = join(dirname(from), specifier.replace(/\?.*/, ''));
  const beside = specifier.startsWith('.') ? [...spellingsOf(path), ...spellingsOf(`${path}/index`)].find(isFile) : undefined;
  try {
    return beside ?? byNode(specifier);
  } catch (error) {
    const directory = byNode.paths(specifier)?.map((each) => join(each, specifier)).find((each) => isFile(`${each}/package.json`));
    if (!directory) throw error;
    return join(directory, importedFile(require(`${directory}/package.json`).exports) ?? '');
  }
}

/** @type {(file: string, parameters: string[]) => Function} */
function compile(file, parameters) {
  const text = readFileSync(file, 'utf8').replace(/^#!/, '//');
  /** @type {(code: string, head: string) => Function} */
  const wrapped = (code, head) => compileFunction(`${head}${code}\n}).call(exports)`, parameters, { filename: file, columnOffset: -head.length });
  try {
    if (!DIALECT.test(file) && !/\bimport\s*\(/.test(text)) return wrapped(text, '(function(){');
  } catch {
    // It is no CommonJS yet.
  }
  const code = toCommonJs(file, text);
  try {
    return wrapped(code, '(function(){');
  } catch {
    return wrapped(code, '(async function(){');
  }
}

/**
 * @param {string} file
 * @param {object | undefined} standIn what a module is that cannot be had; without one, that is an error
 * @param {boolean} [again] whether to evaluate it even if it was before
 */
function load(file, standIn, again = false) {
  const known = loaded.get(file);
  if (known && !again) return known.exports;
  if (ASSET.test(file)) return {};
  const module = { exports: {}, filename: file };
  const nodesRequire = createRequire(file);
  /** @param {string} specifier */
  function bundlersRequire(specifier) {
    try {
      const target = resolve(file, specifier);
      if (specifier.startsWith('.') && !/\.(?:json|node)$/.test(target)) return load(target, standIn);
      try {
        return nodesRequire(target);
      } catch {
        return load(target, standIn);
      }
    } catch (error) {
      if (!standIn) throw error;
      return new Proxy(standIn, { get: (_, name) => name === '__esModule' || Reflect.get(standIn, name) });
    }
  }
  const own = Object.assign(bundlersRequire, nodesRequire);
  const scope = { module, exports: module.exports, require: own, $equire: own, __filename: file, __dirname: dirname(file) };
  const meta = { url: pathToFileURL(file).href, filename: file, dirname: dirname(file), env: {} };
  const evaluate = compiled.get(file) ?? compile(file, [...Object.keys(scope), 'import_meta']);
  compiled.set(file, evaluate);
  loaded.set(file, module);
  evaluate(...Object.values(scope), meta);
  return module.exports;
}

module.exports = { load };
