'use strict';
// Finds the functions that only a new export or a new subcommand leads to. A user who updates and changes nothing else does
// not meet them, so they are called in a step of their own. What is not recognized stays with the rest of the changed code.

const { subcommandOf } = require('./triggers.cjs');

/** @typedef {import('./model.cjs').Outline} Outline */
/** @typedef {import('./model.cjs').Unit} Unit */

const USES_FILES = /["'](?:node:)?(?:graceful-)?fs(?:\/promises|-extra)?["']/;
const WRITES = /writeFile|appendFile|WriteStream|copy|\bcp|mkdir|outputFile|ensureDir|rename|symlink/;
/** Each name is searched for in the whole package, so of a release with more changed ones only the subcommands are told apart. */
const MOST_NAMES = 200;
const CONTEXT = 400;

/**
 * @param {Outline[]} outlines the changed files that entry points reach
 * @param {(word: string) => boolean} isNew whether the old version's code lacks a word
 * @returns {Set<Unit>} nothing unless one of them may write files, since only writes are judged differently in that step
 */
function additionsIn(outlines, isNew) {
  const changed = outlines.flatMap((outline) => outline.units.filter((unit) => unit.isFunction && unit.state === 'changed'));
  const handlers = changed.filter((unit) => isNew(subcommandOf(unit) ?? ''));
  const candidates = changed.filter((unit) => /^[\w$]{3,}$/.test(unit.name) && (unit.binding || isMemberOfExports(unit)));
  const writers = outlines.filter(({ text }) => USES_FILES.test(text) && WRITES.test(text));
  if (handlers.length === 0 && (candidates.length > MOST_NAMES || writers.length === 0)) return new Set();

  const declares = (/** @type {Unit} */ unit) => handlers.some(({ parent }) => parent === unit);
  const named = candidates.filter((unit) => (candidates.length <= MOST_NAMES || declares(unit)) && isNew(unit.name));
  // The function that declares a subcommand runs at load, but that does not run the handler.
  const found = new Set([...handlers, ...named.filter(declares)]);
  const uses = new Map(named.filter((unit) => !found.has(unit)).map((unit) => [unit, usesOf(unit.name, outlines)]));
  for (const unit of uses.keys()) found.add(unit);
  const isInside = (/** @type {Outline} */ outline, /** @type {number} */ offset) =>
    [...found].some((unit) => unit.outline === outline && unit.start <= offset && offset < unit.end);
  for (let size = -1; size !== found.size; ) {
    size = found.size;
    for (const [unit, places] of uses) if (!places.every(([outline, offset]) => isInside(outline, offset))) found.delete(unit);
  }
  return new Set(handlers.length > 0 || [...found].some(({ outline }) => writers.includes(outline)) ? changed.filter((unit) => isInside(unit.outline, unit.start)) : []);
}

/** @param {Unit} unit which is `exports.name = …`, or `name` in `module.exports = {…}` */
function isMemberOfExports({ outline: { text }, parent, form, start, name }) {
  const before = parent && !parent.isFunction ? text.slice(parent.start, start).trimEnd() : '';
  return /^module\.exports\s*=\s*\{/.test(before) ? form === 'method' || before.endsWith(`${name}:`) : before.endsWith(`exports.${name} =`);
}

/**
 * @param {string} name
 * @param {Outline[]} outlines
 * @returns {[Outline, number][]} where the name stands, except where it is declared, or exported or imported under itself
 */
function usesOf(name, outlines) {
  const word = `(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`;
  /** @type {[before: RegExp, after: RegExp][]} */
  const mereNamings = [
    [/(?<!(?:default|[=:(,])\s*(?:async\s+)?)\b(?:function\*?|class|const|let|var)\s+$/, /^/],
    [/\bexports\.$/, /^\s*=[^=]/],
    [/\{(?:[^{}()[\]]*,)?\s*$/, /^\s*[,}]/],
    [/[{,]\s*$/, /^\s*:/],
    [new RegExp(`${word}\\s*[:=]\\s*(?:\\(\\)\\s*=>\\s*)?(?:[\\w$]+\\.)?$`), /^\s*(?:[,;}\n]|$)/],
    [new RegExp(`\\nObject\\.defineProperty\\(exports, ["'](?:${word}.*)?$`), /^/],
    [/\n\s*(?:\*|\/\/).*$/, /^/],
  ];
  return outlines.flatMap((outline) =>
    [...outline.text.matchAll(new RegExp(word, 'g'))].flatMap(({ index }) => {
      const before = outline.text.slice(Math.max(0, index - CONTEXT), index);
      const after = outline.text.slice(index + name.length, index + name.length + CONTEXT);
      return mereNamings.some((naming) => naming[0].test(before) && naming[1].test(after)) ? [] : [/** @type {[Outline, number]} */ ([outline, index])];
    }),
  );
}

module.exports = { additionsIn };
