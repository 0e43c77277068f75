'use strict';
// The type and summary of each column.
const { isBoolean, isDate, isMissing, number, unit } = require('./table-cells.cjs');
const { Refusal, quote } = require('./table-text.cjs');

/** @typedef {import('./table-cells.cjs').Decimal} Decimal */
/** @typedef {import('./table-text.cjs').Notify} Notify */
/** @typedef {{cell: string, line: number}} Place */
/** @typedef {{column: Column, values: number, type: string, decimals: Decimal[]}} Typed */

/** @type {Decimal[]} */
const DECIMALS = ['point', 'comma'];
const DECIMAL_REMEDY = 'set the option decimal to point or comma';
const MAX_NAME = 200;

/** What the cells of a column have shown so far. It keeps counts and first examples, never the cells. */
class Column {
  filled = 0;
  /** The filled cells that are no way to write "no value". */
  values = 0;
  booleans = true;
  dates = true;
  /** @type {Partial<Record<Decimal, Place>>} the first value that is no number under each mark */
  misfits = {};
  /** @type {Place | undefined} the first value that is another number under each mark */
  doubtful;
  /** @type {Place | undefined} the first value that is no number at all */
  firstOdd;
  odd = 0;
  oddAreCodes = true;
  /** @type {Set<string>} */
  units = new Set();

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * @param {string} cell
   * @param {number} line
   */
  see(cell, line) {
    if (!cell) return;
    this.filled++;
    if (isMissing(cell)) return;
    this.values++;
    this.booleans &&= isBoolean(cell);
    this.dates &&= isDate(cell);
    const point = number(cell, 'point');
    const comma = number(cell, 'comma');
    if (Number.isNaN(point)) this.misfits.point ??= { cell, line };
    if (Number.isNaN(comma)) this.misfits.comma ??= { cell, line };
    if (Number.isNaN(point) && Number.isNaN(comma)) {
      this.odd++;
      this.firstOdd ??= { cell, line };
      this.oddAreCodes &&= /^\d+$/.test(cell);
    } else {
      if (point !== comma) this.doubtful ??= { cell, line };
      if (/[^\d.,-]/.test(cell)) this.units.add(unit(cell));
    }
  }
}

const where = (/** @type {Place} */ { cell, line }) => `${quote(cell)} on line ${line}`;

/**
 * @param {Column} column
 * @param {Decimal[]} allowed
 * @param {Notify} notify
 * @returns {Typed} with the decimal marks under which all its numbers can be read
 */
function classify(column, allowed, notify) {
  const typed = (/** @type {string} */ type) => ({ column, values: column.values, type, decimals: [] });
  if (column.values === 0) return typed('empty');
  if (column.booleans) return typed('boolean');
  if (column.dates) return typed('date');
  const decimals = allowed.filter((decimal) => !column.misfits[decimal]);
  if (decimals.length > 0) return { ...typed('number'), decimals };
  if (!column.firstOdd) {
    const places = allowed.map((decimal) => `${where(/** @type {Place} */ (column.misfits[decimal]))} is no number with a decimal ${decimal}`);
    throw new Refusal('table-ambiguous', `in the column ${quote(column.name)}, ${places.join(', and ')}; write them alike`);
  }
  if (column.odd * 2 <= column.values && !column.oddAreCodes) {
    notify('mixed-column', `the column ${quote(column.name)} is mostly numbers, but counts as text for ${where(column.firstOdd)}`);
  }
  // In a column of words, NA may be Namibia and None an answer.
  return { ...typed('text'), values: column.filled };
}

/**
 * @param {Typed} typed a column of numbers
 * @param {Set<Decimal>} shown the marks that the file's other columns leave no doubt about
 * @param {string} delimiter
 * @returns {Decimal}
 */
function decimalOf({ column, decimals }, shown, delimiter) {
  const doubtful = decimals.length > 1 && column.doubtful;
  if (!doubtful) return decimals[0];
  if (shown.size === 1) return [...shown][0];
  if (shown.size === 0 && delimiter === 'comma' && doubtful.cell.includes('.')) return 'point';
  throw new Refusal(
    'table-ambiguous',
    `${where(doubtful)}, in the column ${quote(column.name)}, is ` +
      `${number(doubtful.cell, 'point')} or ${number(doubtful.cell, 'comma')}; ${DECIMAL_REMEDY}`,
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
 * @param {import('./table-layout.cjs').Table} table
 * @param {string} delimiter
 * @param {Decimal | undefined} wanted
 * @param {Notify} notify
 * @returns {object[]}
 */
function describe(table, delimiter, wanted, notify) {
  const columns = Array.from({ length: table.width }, (_, i) => new Column((table.header?.cells[i] ?? '').slice(0, MAX_NAME)));
  for (const { cells, line } of table.data()) columns.forEach((column, i) => column.see(cells[i] ?? '', line));
  const all = columns.map((column) => classify(column, wanted ? [wanted] : DECIMALS, notify));
  const shown = new Set(all.flatMap(({ decimals }) => (decimals.length === 1 ? decimals : [])));
  const results = all.map((typed) => {
    const { column, values, type } = typed;
    const facts = { name: column.name, type, values, empty: table.length - values };
    if (type !== 'number') return { facts };
    const units = [...column.units].filter(Boolean);
    if (units.length > 1) {
      notify('mixed-column', `the column ${quote(column.name)} mixes ${units.join(' and ')}, so it counts as text`);
      return { facts: { ...facts, type: 'text' } };
    }
    const numeric = { decimal: decimalOf(typed, shown, delimiter), numbers: new Float64Array(values), count: 0 };
    return { facts: { ...facts, unit: units[0] }, numeric };
  });
  // A median needs every number, but at eight bytes each.
  for (const { cells } of results.some(({ numeric }) => numeric) ? table.data() : []) {
    results.forEach(({ numeric }, i) => {
      if (numeric && cells[i] && !isMissing(cells[i])) numeric.numbers[numeric.count++] = number(cells[i], numeric.decimal);
    });
  }
  return results
    .filter((_, i) => columns[i].name || columns[i].filled > 0)
    .map(({ facts, numeric }) => {
      if (!numeric) return facts;
      const numbers = numeric.numbers.sort();
      return { ...facts, type: numbers.every(Number.isInteger) ? 'integer' : 'number', ...summarize(numbers) };
    });
}

module.exports = { describe };
