'use strict';
// Reaches a function that no export leads to, through the variables of a function beside or around it. One that was never
// created, such as a callback in a branch that no call took, is compiled again amid those variables.
const { createRequire } = require('node:module');
const { dirname } = require('node:path');
const { pathToFileURL } = require('node:url');
const vm = require('node:vm');
const functions = require('./functions.cjs');
const inspector = require('./inspector.cjs');

/** @typedef {import('./main.cjs').Unit} Unit */
/** @typedef {{start: number, end: number, children: Span[]}} Span */

const MOST_NEIGHBORS = 60;

/** @type {WeakMap<Function, Record<string, unknown>[]>} */
const scopes = new WeakMap();
/** @type {WeakMap<Map<number, number>, {size: number, root: Span}>} */
const outlines = new WeakMap();

/**
 * @param {Map<number, number>} spans where a file's known functions start and end
 * @returns {Span} the same as a tree
 */
function outline(spans) {
  const known = outlines.get(spans);
  if (known?.size === spans.size) return known.root;
  /** @type {Span[]} */
  const open = [{ start: 0, end: Infinity, children: [] }];
  for (const [start, end] of [...spans].sort((one, other) => one[0] - other[0])) {
    while (open[open.length - 1].end < end) open.pop();
    const span = { start, end, children: [] };
    open[open.length - 1].children.push(span);
    open.push(span);
  }
  outlines.set(spans, { size: spans.size, root: open[0] });
  return open[0];
}

/**
 * @param {Unit} unit
 * @param {Map<number, number>} spans where the known functions of its file start and end
 * @returns {{variables: Record<string, unknown>[], close: boolean}} the variables of the nearest function that exists,
 *   and whether that is the one around the unit or one beside it, so that a search of the heap would add little
 */
function around(unit, spans) {
  const ancestors = [outline(spans)];
  const holdsUnit = (/** @type {Span} */ span) => span.start <= unit.start && unit.end <= span.end && span.end - span.start > unit.end - unit.start;
  for (let inner = ancestors[0].children.find(holdsUnit); inner; inner = inner.children.find(holdsUnit)) ancestors.unshift(inner);
  for (const ancestor of ancestors) {
    const next = ancestor.children.findIndex((span) => span.start >= unit.start);
    const from = Math.max(0, (next < 0 ? ancestor.children.length : next) - MOST_NEIGHBORS / 2);
    for (const { start, end } of [...ancestor.children.slice(from, from + MOST_NEIGHBORS), ancestor]) {
      const [relative] = functions.find({ file: unit.file, start, end }, 1);
      if (relative) {
        if (!scopes.has(relative)) scopes.set(relative, inspector.scopesOf(relative));
        return { variables: scopes.get(relative) ?? [], close: ancestor === ancestors[0] };
      }
    }
  }
  return { variables: [], close: false };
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
 * @param {Map<number, number>} spans where the known functions of its file start and end
 * @param {unknown} anything stands in for the variables of calls that never happened
 * @returns {Function}
 */
function recreate(unit, spans, anything) {
  const { file } = unit;
  const url = pathToFileURL(file).href;
  const ofModule = { require: createRequire(file), __filename: file, __dirname: dirname(file), import_meta: { url } };
  const assigned = Object.create(null);
  /** @type {Record<string, unknown>[]} */
  const chain = [assigned, ...around(unit, spans).variables, ofModule, globalThis];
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
  const text = functions.sourceOf(file).slice(unit.start, unit.end);
  const code = `${prefix}${unit.form === 'class' ? text : standalone(text)}${isMember ? '}' : ')'} })`;
  const place = { filename: `${url}?shift=${unit.start - prefix.length}`, lineOffset: unit.line - 1, columnOffset: unit.column - 1 - prefix.length };
  const made = vm.runInThisContext(code, place).call(anything, scope);
  if (!isMember) return made;
  const { value, get, set } = Reflect.getOwnPropertyDescriptor(made, Reflect.ownKeys(made)[0]) ?? {};
  return value ?? get ?? set;
}

module.exports = { around, recreate };
