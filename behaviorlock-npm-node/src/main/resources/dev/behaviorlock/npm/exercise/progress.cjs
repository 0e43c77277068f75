'use strict';
// Knows which of the planned functions exist and which changed branches have run. In a copy a function hands itself over.
// In the published source it is recognized by its text, among what the exports and the results of calls lead to.
const { readFileSync } = require('node:fs');
const { note } = require('../notes.cjs');
const bounds = require('./bounds.cjs');
const { hooks, ran } = require('./recorder.cjs');

/** @typedef {import('../code/workplan.cjs').PlannedFunction} PlannedFunction */
/** @typedef {{fn: Function, holder?: () => unknown}} Closure */

const IDS_PER_NOTE = 40;
const { toString } = Function.prototype;

/**
 * @template T, K
 * @param {T[]} items
 * @param {(item: T) => K} keyOf
 * @returns {Map<K, T[]>}
 */
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

/**
 * @param {import('../code/workplan.cjs').Work} work
 * @param {boolean} isPublished whether the package's files are as published
 */
function track(work, isPublished) {
  /** The first closure of each function, and its latest. @type {Map<number, Closure[]>} */
  const closures = new Map();
  /** @type {Set<number>} */
  const openedFiles = new Set();
  /** @type {number[]} */
  const unreported = [];
  /** @type {number[]} */
  const forJournal = [];
  /** @type {string[]} */
  const sources = [];
  const published = (/** @type {number} */ file) => (sources[file] ??= work.files[file].text ?? readFileSync(`${__dirname}/published/${file}`, 'utf8'));
  const byLength = groupBy(isPublished ? work.functions : [], ({ start, end }) => end - start);
  const byOwner = groupBy(work.branches, ({ unit, file }) => unit ?? `file ${file}`);
  /** @param {number | string} owner the id of a function, or `file N` for a top level */
  const branchesOf = (owner) => byOwner.get(owner) ?? [];

  /** @type {typeof hooks.made} */
  function add(id, fn, holder) {
    const known = closures.get(id);
    if (!known) closures.set(id, [{ fn, holder }]);
    else if (known[0].fn !== fn) known[1] = { fn, holder };
  }

  function flush() {
    while (unreported.length > 0) note('branches', unreported.splice(0, IDS_PER_NOTE).join('-'));
  }

  hooks.spots = work.spots;
  hooks.made = add;
  hooks.opened = (file) => !openedFiles.has(file) && openedFiles.add(file) && note('opened', String(file));
  hooks.hit = (id) => {
    bounds.restart(true);
    unreported.push(id);
    forJournal.push(id);
    // What it does next may end the process.
    if (work.branches[id]?.effect) flush();
  };

  return {
    branchesOf, flush, forJournal, openedFiles, published,
    closuresOf: (/** @type {PlannedFunction} */ { id }) => closures.get(id) ?? [],
    pendingIn: (/** @type {number | string} */ owner) => branchesOf(owner).filter(({ id }) => !ran.has(id)),
    /** @param {Function} fn one that the package has given out */
    recognize(fn) {
      const text = isPublished ? Reflect.apply(toString, fn, []) : '';
      for (const { id, file, start } of byLength.get(text.length) ?? []) if (published(file).startsWith(text, start)) add(id, fn);
    },
  };
}

module.exports = { groupBy, track };
