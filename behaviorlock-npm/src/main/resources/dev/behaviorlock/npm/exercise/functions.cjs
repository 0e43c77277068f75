'use strict';
// Gets hold of the functions that the plan names. One that exists is found by its text. One that was never created, such
// as a callback in a branch that no call took, is compiled again amid the variables of the nearest function that exists.
const { readFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const { dirname } = require('node:path');
const { pathToFileURL } = require('node:url');
const vm = require('node:vm');
const inspector = require('./inspector.cjs');

/** @typedef {import('./main.cjs').Unit} Unit */

const MOST_CLOSURES = 3;
const MOST_NEIGHBORS = 200;
const { toString } = Function.prototype;

/** @type {Map<string, string>} */
const sources = new Map();
/** @type {Map<number, [string, Function][]>} By the length of their text. */
let existing = new Map();
/** @type {WeakMap<Function, Record<string, unknown>[]>} */
const scopes = new WeakMap();

/**
 * @param {string} file
 * @returns {string} its text when first asked for, since a call may change or remove it
 */
function sourceOf(file) {
  if (!sources.has(file)) {
    try {
      sources.set(file, readFileSync(file, 'utf8'));
    } catch {
      sources.set(file, '');
    }
  }
  return sources.get(file) ?? '';
}

/** @returns {Function[]} every function that exists now */
function refresh() {
  const all = inspector.allFunctions();
  existing = new Map();
  for (const fn of all) {
    const text = Reflect.apply(toString, fn, []);
    (existing.get(text.length) ?? existing.set(text.length, []).get(text.length))?.push([text, fn]);
  }
  return all;
}

/**
 * @param {string} file
 * @param {number} start
 * @param {number} end
 * @returns {Function[]}
 */
function withText(file, start, end) {
  const candidates = existing.get(end - start) ?? [];
  const wanted = candidates.length > 0 ? sourceOf(file).slice(start, end) : '';
  return candidates.filter(([text]) => text === wanted).map(([, fn]) => fn);
}

/**
 * The same text may stand in other files, and in Node itself.
 * @param {Unit} unit
 * @param {(scriptId: string) => string} fileOfScript
 * @returns {Function[]} closures of this very function
 */
function find(unit, fileOfScript) {
  const found = [];
  for (const fn of withText(unit.file, unit.start, unit.end).slice(0, MOST_NEIGHBORS)) {
    const location = inspector.locationOf(fn);
    // A class without a constructor has no location.
    const here = location ? fileOfScript(location.scriptId) === unit.file : unit.form === 'class';
    if (here && found.push(fn) === MOST_CLOSURES) break;
  }
  return found;
}

/**
 * @param {Unit} unit
 * @param {Map<number, number>} functions where the file's known functions start and end
 * @returns {Record<string, unknown>[]} the variables of the innermost function around it, or else of a neighbor
 */
function variablesNear(unit, functions) {
  const distance = (/** @type {number[]} */ [start, end]) =>
    start <= unit.start && unit.end <= end ? -1 / (unit.start - start + 1) : Math.abs(start - unit.start);
  const nearest = [...functions].sort((one, other) => distance(one) - distance(other)).slice(0, MOST_NEIGHBORS);
  for (const [start, end] of nearest) {
    const [relative] = withText(unit.file, start, end);
    if (relative) {
      if (!scopes.has(relative)) scopes.set(relative, inspector.scopesOf(relative));
      return scopes.get(relative) ?? [];
    }
  }
  return [];
}

/**
 * Takes out what is valid only within a class or a module, and moves no other character.
 * @param {string} text
 */
function standalone(text) {
  return text
    .replace(/(^|[.\s{;,(*])#(?=[A-Za-z_$])/g, '$1_')
    .replace(/\bimport\.meta\b/g, 'import_meta')
    .replace(/\bsuper(?=[.[])/g, 'this ');
}

/**
 * Evaluating a class runs its static parts, so this belongs inside a task.
 * @param {Unit} unit
 * @param {Map<number, number>} functions where the file's known functions start and end
 * @param {unknown} anything stands in for the variables of calls that never happened
 * @returns {Function}
 */
function recreate(unit, functions, anything) {
  const { file } = unit;
  const ofModule = { require: createRequire(file), __filename: file, __dirname: dirname(file), import_meta: { url: pathToFileURL(file).href } };
  const assigned = Object.create(null);
  /** @type {Record<string, unknown>[]} */
  const chain = [assigned, ...variablesNear(unit, functions), ofModule, globalThis];
  const scope = new Proxy(assigned, {
    has: () => true,
    get(_, name) {
      if (typeof name === 'symbol') return undefined;
      const holder = chain.find((variables) => name in variables);
      return holder ? holder[name] : anything;
    },
  });
  const isMember = ['method', 'getter', 'setter'].includes(unit.form);
  const prefix = `(function () { with (arguments[0]) return ${isMember ? '{' : '('}`;
  const text = sourceOf(file).slice(unit.start, unit.end);
  const code = `${prefix}${unit.form === 'class' ? text : standalone(text)}${isMember ? '}' : ')'} })`;
  const place = { filename: `${pathToFileURL(file).href}?shift=${unit.start - prefix.length}`, lineOffset: unit.line - 1, columnOffset: unit.column - 1 - prefix.length };
  const made = vm.runInThisContext(code, place).call(anything, scope);
  if (!isMember) return made;
  const { value, get, set } = Reflect.getOwnPropertyDescriptor(made, Reflect.ownKeys(made)[0]) ?? {};
  return value ?? get ?? set;
}

module.exports = { find, recreate, refresh };
