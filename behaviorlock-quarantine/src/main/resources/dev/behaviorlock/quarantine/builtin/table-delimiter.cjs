'use strict';
// Finds the separator from the first rows.
const { Refusal, split } = require('./table-text.cjs');

/** @typedef {import('./table-text.cjs').Row} Row */

/** No text has the character that stands for `none`. @type {Record<string, string>} */
const DELIMITERS = { tab: '\t', semicolon: ';', pipe: '|', comma: ',', none: '\0' };
const SAMPLE_ROWS = 200;

/**
 * @param {number[]} values
 * @returns {number} the most frequent one, and the largest of those
 */
function mode(values) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/**
 * @param {string} text
 * @param {string} name
 * @returns {{name: string, rows: Row[], fit: number, broken: boolean}} `fit` counts the rows that it splits alike
 */
function attempt(text, name) {
  /** @type {Row[]} */
  const rows = [];
  let broken = false;
  try {
    for (const row of split(text, DELIMITERS[name], 1)) {
      if (row.cells.some(Boolean) && rows.push(row) === SAMPLE_ROWS) break;
    }
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === 'input-too-large') throw error;
    broken = true;
  }
  const widths = rows.map((row) => row.cells.length).filter((width) => width > 1);
  const usual = mode(widths);
  // A row of another width still speaks for a separator, since some writers leave out empty cells at the end.
  return { name, rows, broken, fit: widths.reduce((sum, width) => sum + (width === usual ? 1 : 0.75), 0) };
}

/**
 * @param {string} text
 * @returns {string} the separator's name
 */
function detect(text) {
  const attempts = ['tab', 'semicolon', 'pipe', 'comma'].map((name) => attempt(text, name));
  const best = Math.max(...attempts.map(({ fit }) => fit));
  const [first, ...rivals] = attempts.filter(({ fit }) => fit === best).sort((a, b) => +a.broken - +b.broken);
  // A separator that the first line lacks, and that few others have, is a character of the text.
  if (best === 0 || (first.rows[0].cells.length === 1 && best < Math.max(1.5, first.rows.length / 4))) return 'none';
  const commasAreText = !first.rows.some((row) => row.cells.some((cell) => /,(?! )/.test(cell.replace(/\d,(?=\d)/g, ''))));
  const rival = rivals.find(({ name, broken }) => !broken && first.name !== 'tab' && !(name === 'comma' && commasAreText));
  if (rival) {
    throw new Refusal(
      'table-ambiguous',
      `both ${first.name} and ${rival.name} could be the separator; set the option delimiter to one of them`,
    );
  }
  return first.name;
}

/**
 * @param {string} text
 * @param {string | undefined} wanted
 * @returns {{delimiter: string, rows: () => Generator<Row>}} `rows` reads them anew, since millions do not fit in memory
 */
function readRows(text, wanted) {
  const hint = /^"?sep=([\t;|,])"?[\t;|,]*\n/i.exec(text);
  // Comments and Markdown's fences are emptied, not removed, so that line numbers hold.
  const body = text
    .slice(hint?.[0].length)
    .replace(/^```\w*(\n.*\n)```\n*$/s, '$1')
    .replace(/^(?:#(?: [^\n]*|#[^\n]*)?\n)+/, (comments) => comments.replace(/[^\n]/g, ''));
  const delimiter = wanted ?? Object.keys(DELIMITERS).find((name) => DELIMITERS[name] === hint?.[1]) ?? detect(body);
  return { delimiter, rows: () => split(body, DELIMITERS[delimiter], hint ? 2 : 1) };
}

module.exports = { SAMPLE_ROWS, mode, readRows };
