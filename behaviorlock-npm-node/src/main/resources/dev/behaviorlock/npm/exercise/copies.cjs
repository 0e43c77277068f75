'use strict';
// A preload for every Node process of a step that runs the rewritten copies. It gives them their global, tells the trace
// which branches ran, and takes the columns of stack frames back to the published files.
const { readFileSync } = require('node:fs');
const { originalColumn } = require('../code/edits.cjs');
const { context, note } = require('../notes.cjs');
const { api, hooks } = require('./recorder.cjs');

/** @type {Map<string, string[]>} */
const linesOfCopies = new Map();
/** @type {Map<string, number>} */
const columns = new Map();

/** @param {string} file */
function linesOf(file) {
  if (!linesOfCopies.has(file)) {
    // Set first, since reading a file asks for stack frames again.
    linesOfCopies.set(file, []);
    try {
      const text = readFileSync(file, 'utf8');
      if (text.includes('$bl.opened(')) linesOfCopies.set(file, text.split(/\r\n?|[\n\u2028\u2029]/));
    } catch {
      // Code can remove its own file.
    }
  }
  return linesOfCopies.get(file) ?? [];
}

context.publishedColumn = (file, line, column) => {
  const [key, text] = [`${line} ${column} ${file}`, linesOf(file)[line - 1]];
  if (text !== undefined && !columns.has(key)) columns.set(key, originalColumn(text, column));
  return columns.get(key) ?? column;
};
hooks.hit = (id) => note('branches', String(id));
hooks.opened = (file) => note('opened', String(file));
Object.defineProperty(globalThis, '$bl', { value: api });
