'use strict';
// The type and summary of each column.
const { isBoolean, isDate, isMissing, isNumber, number, unit } = require('./table-cells.cjs');
const { Refusal, quote } = require('./table-text.cjs');

/** @typedef {import('./table-cells.cjs').Decimal} Decimal */
/** @typedef {import('./table-text.cjs').Notify} Notify */
/** @typedef {{name: string, cells: string[], lineOf: (cell: string) => number}} Column */
/** @typedef {{column: Column, values: string[], type: string, decimals: Decimal[]}} Typed */

/** @type {Decimal[]} */
const DECIMALS = ['point', 'comma'];
const DECIMAL_REMEDY = 'set the option decimal to point or comma';

/**
 * @param {Column} column
 * @param {Decimal[]} allowed
 * @param {Notify} notify
 * @returns {Typed} with the decimal marks under which all its numbers can be read
 */
function classify(column, allowed, notify) {
  const present = column.cells.filter(Boolean);
  const values = present.filter((cell) => !isMissing(cell));
  const typed = (/** @type {string} */ type) => ({ column, values, type, decimals: [] });
  if (values.length === 0) return typed('empty');
  if (values.every(isBoolean)) return typed('boolean');
  if (values.every(isDate)) return typed('date');
  const misfits = allowed.map((decimal) => values.find((cell) => Number.isNaN(number(cell, decimal))));
  const decimals = allowed.filter((_, i) => misfits[i] === undefined);
  if (decimals.length > 0) return { column, values, type: 'number', decimals };
  const odd = values.filter((cell) => !isNumber(cell));
  if (odd.length === 0) {
    const places = misfits.map((cell = '', i) => `${quote(cell)} on line ${column.lineOf(cell)} is no number with a decimal ${allowed[i]}`);
    throw new Refusal('table-ambiguous', `in the column ${quote(column.name)}, ${places.join(', and ')}; write them alike`);
  }
  if (odd.length * 2 <= values.length && !odd.every((cell) => /^\d+$/.test(cell))) {
    notify(
      'mixed-column',
      `the column ${quote(column.name)} is mostly numbers, but counts as text for ${quote(odd[0])} on line ${column.lineOf(odd[0])}`,
    );
  }
  // In a column of words, NA may be Namibia and None an answer.
  return { column, values: present, type: 'text', decimals: [] };
}

/**
 * @param {Typed} typed a column of numbers
 * @param {Set<Decimal>} shown the marks that the file's other columns leave no doubt about
 * @param {string} delimiter
 * @returns {Decimal}
 */
function decimalOf({ column, values, decimals }, shown, delimiter) {
  const doubtful = decimals.length > 1 && values.find((cell) => number(cell, 'point') !== number(cell, 'comma'));
  if (!doubtful) return decimals[0];
  if (shown.size === 1) return [...shown][0];
  if (shown.size === 0 && delimiter === 'comma' && doubtful.includes('.')) return 'point';
  throw new Refusal(
    'table-ambiguous',
    `${quote(doubtful)} on line ${column.lineOf(doubtful)}, in the column ${quote(column.name)}, is ` +
      `${number(doubtful, 'point')} or ${number(doubtful, 'comma')}; ${DECIMAL_REMEDY}`,
  );
}

/**
 * Adds with Neumaier's compensation, so that 0.1 ten times is 1.
 *
 * @param {Float64Array} numbers
 * @returns {number}
 */
function add(numbers) {
  let sum = 0;
  let lost = 0;
  for (const value of numbers) {
    const next = sum + value;
    lost += Math.abs(sum) >= Math.abs(value) ? sum - next + value : value - next + sum;
    sum = next;
  }
  return sum + lost;
}

/**
 * @param {Float64Array} numbers sorted
 * @returns {object} without a figure that is undefined or overflows
 */
function summarize(numbers) {
  const count = numbers.length;
  const sum = add(numbers);
  const mean = sum / count;
  const derived = {
    sum,
    mean,
    median: numbers[(count - 1) >> 1] / 2 + numbers[count >> 1] / 2,
    standardDeviation: Math.sqrt(add(numbers.map((value) => (value - mean) ** 2)) / (count - 1)),
  };
  const figures = Object.entries(derived)
    .filter(([, value]) => Number.isFinite(value))
    .map(([name, value]) => [name, Number.isInteger(value) ? value : Number(value.toPrecision(15))]);
  return { min: numbers[0], max: numbers[count - 1], ...Object.fromEntries(figures) };
}

/**
 * @param {Column[]} columns
 * @param {string} delimiter
 * @param {Decimal | undefined} wanted
 * @param {Notify} notify
 * @returns {object[]}
 */
function describe(columns, delimiter, wanted, notify) {
  const all = columns.map((column) => classify(column, wanted ? [wanted] : DECIMALS, notify));
  const shown = new Set(all.flatMap(({ decimals }) => (decimals.length === 1 ? decimals : [])));
  return all.map((typed) => {
    const { column, values, type } = typed;
    const facts = { name: column.name, type, values: values.length, empty: column.cells.length - values.length };
    if (type !== 'number') return facts;
    const units = [...new Set(values.map(unit))].filter(Boolean);
    if (units.length > 1) {
      notify('mixed-column', `the column ${quote(column.name)} mixes ${units.join(' and ')}, so it counts as text`);
      return { ...facts, type: 'text' };
    }
    const decimal = decimalOf(typed, shown, delimiter);
    const numbers = Float64Array.from(values, (cell) => number(cell, decimal)).sort();
    return { ...facts, type: numbers.every(Number.isInteger) ? 'integer' : 'number', unit: units[0], ...summarize(numbers) };
  });
}

module.exports = { describe };
