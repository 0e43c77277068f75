'use strict';
// A copy of a file is the file with text inserted: nothing is removed or moved, and no line break is added.

/** @typedef {[offset: number, text: string]} Edit */

/** Two rare kinds of white space enclose each insertion, so that a column in the copy can be taken back to the file. */
const [BEGIN, END] = ['\u2002', '\u2003'];
const INSERTION = /\u2002[^\u2003]*\u2003/g;

/**
 * @param {string} text
 * @param {Edit[]} edits in order
 */
function applyEdits(text, edits) {
  const parts = edits.map(([offset, inserted], at) => text.slice(edits[at - 1]?.[0] ?? 0, offset) + BEGIN + inserted + END);
  return parts.join('') + text.slice(edits.at(-1)?.[0] ?? 0);
}

/**
 * @param {string} line of a copy
 * @param {number} column
 */
function originalColumn(line, column) {
  return line.slice(0, column - 1).replace(INSERTION, '').split(BEGIN)[0].length + 1;
}

module.exports = { applyEdits, originalColumn };
