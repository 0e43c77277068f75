'use strict';
// Finds the functions that the plan names among those that exist, by their text.
const { readFileSync } = require('node:fs');
const inspector = require('./inspector.cjs');
const { fileOfScript } = require('./scripts.cjs');

/** @typedef {import('./main.cjs').Unit} Unit */

const MOST_CLOSURES = 3;
const MOST_NAMESAKES = 200;
const { toString } = Function.prototype;

/** @type {Map<string, string>} */
const sources = new Map();
/** @type {Map<number, [string, Function][]>} By the length of their text. */
const existing = new Map();
const added = new WeakSet();
/** @type {WeakMap<Function, string | undefined>} */
const files = new WeakMap();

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

/** @param {Function} fn one that exists */
function add(fn) {
  if (added.has(fn)) return;
  added.add(fn);
  const text = Reflect.apply(toString, fn, []);
  (existing.get(text.length) ?? existing.set(text.length, []).get(text.length))?.push([text, fn]);
}

/**
 * @param {Function} fn
 * @returns {string | undefined} nothing for a class without a constructor
 */
function fileOf(fn) {
  if (!files.has(fn)) {
    const location = inspector.locationOf(fn);
    files.set(fn, location && fileOfScript(location.scriptId));
  }
  return files.get(fn);
}

/**
 * @param {{file: string, start: number, end: number}} place
 * @param {number} most
 * @param {boolean} newestFirst
 * @returns {Function[]} closures of the function at this place. The same text may stand in other files, and in Node.
 */
function find({ file, start, end }, most = MOST_CLOSURES, newestFirst = false) {
  const candidates = existing.get(end - start) ?? [];
  const wanted = candidates.length > 0 ? sourceOf(file).slice(start, end) : '';
  const found = [];
  let namesakes = 0;
  for (const [text, fn] of newestFirst ? candidates.slice().reverse() : candidates) {
    if (text !== wanted) continue;
    if ((fileOf(fn) ?? file) === file) found.push(fn);
    if (found.length === most || ++namesakes === MOST_NAMESAKES) break;
  }
  return found;
}

module.exports = { add, find, sourceOf };
