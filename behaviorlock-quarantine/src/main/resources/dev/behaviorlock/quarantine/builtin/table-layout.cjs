'use strict';
// Tells the header and the data from the titles, notes and totals around them.
const { isDate, isMissing, isNumber, number } = require('./table-cells.cjs');
const { SAMPLE_ROWS, mode } = require('./table-delimiter.cjs');
const { Refusal, quote } = require('./table-text.cjs');

/** @typedef {import('./table-text.cjs').Row} Row */
/** @typedef {import('./table-text.cjs').Notify} Notify */

const TOTAL = /^(grand )?(totals?|sum|summe|gesamt|totaal|totale):?$/i;
const HEADER_REMEDY = "set the option header to the header's line number, or to none";

const filled = (/** @type {Row} */ row) => row.cells.filter(Boolean).length;
const isValue = (/** @type {string} */ cell) => isNumber(cell) || isDate(cell);

/**
 * @param {Row} row
 * @returns {number} its cells up to the last that is not empty
 */
function extent(row) {
  let end = row.cells.length;
  while (end > 0 && !row.cells[end - 1]) end--;
  return end;
}

/**
 * @param {Row} row
 * @returns {boolean} whether its values are rising years or dates, as the header of a time series has
 */
function isTimeline(row) {
  const values = row.cells.filter(isValue);
  const years = values.every((cell, i) => /^(19|20)\d\d$/.test(cell) && (i === 0 || cell > values[i - 1]));
  return values.length > 1 && years;
}

/**
 * @param {Row[]} rows none of them blank
 * @returns {{start: number, headed: boolean}} the index of the table's first row, and whether that is a header
 */
function findStart(rows) {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const wide = sample.filter((row) => extent(row) > 1);
  const width = wide.length > 0 ? mode(wide.map(extent)) : 1;
  const start = Math.max(
    0,
    sample.findIndex((row, i) => {
      const next = sample[i + 1];
      const apart = next !== undefined && next.line > row.line + 1;
      const caption = row.cells[0].endsWith(':') && filled(row) === 2 && !row.cells[1].endsWith(':');
      const sparse = filled(row) === 1 && extent(row) > 2;
      const title = apart && (width === 1 ? !isValue(next.cells[0]) : row.cells.some(isValue) && !next.cells.some(isValue));
      return extent(row) >= width && !caption && !sparse && !(title && i < sample.length - 2);
    }),
  );
  const [before, first] = [rows[start - 1], rows[start]];
  const adjoins = before !== undefined && before.line === first.line - 1;
  const value = isTimeline(first) ? undefined : first.cells.find(isValue);
  const typed = sample.slice(start + 1).some((row) => row.cells.some(isValue));
  if (adjoins && (value !== undefined || (!typed && filled(before) > 1))) {
    throw new Refusal(
      'table-ambiguous',
      `line ${before.line} has ${extent(before)} cell(s) and line ${first.line} has ${extent(first)}, so it is a title,` +
        ` or a header whose rows hold an unquoted separator or decimal comma; ${HEADER_REMEDY}, or set the option delimiter`,
    );
  }
  if (value !== undefined && !first.cells.every((cell) => cell === '' || isValue(cell))) {
    throw new Refusal(
      'table-ambiguous',
      `line ${first.line} has the value ${quote(value)} beside text, so it is a header or data; ${HEADER_REMEDY}`,
    );
  }
  return { start, headed: value === undefined };
}

/**
 * @param {Row} last
 * @param {Row[]} data the rows, `last` included
 * @returns {boolean} whether it is a line of prose below the table
 */
function isNote(last, data) {
  if (extent(last) !== 1 || isValue(last.cells[0]) || data.length < 2) return false;
  const sample = data.slice(0, Math.min(SAMPLE_ROWS, data.length - 1)).filter((row) => extent(row) > 1);
  let above = data.length - 1;
  while (above > 0 && data.length - above < SAMPLE_ROWS && extent(data[above]) === 1) above--;
  const apart = last.line - data[above].line > data.length - 1 - above;
  return sample.length > 0 && (apart || last.cells[0].startsWith('#') || sample.every((row) => isValue(row.cells[0])));
}

/**
 * @param {Row} last
 * @param {Row[]} data the rows, `last` included
 * @returns {boolean} whether it is labelled as a total and one of its cells is its column's sum
 */
function isTotal(last, data) {
  if (!TOTAL.test(last.cells.find(Boolean) ?? '')) return false;
  return last.cells.some((cell, column) =>
    /** @type {const} */ (['point', 'comma']).some((decimal) => {
      const total = number(cell, decimal);
      const sum = data.reduce((all, row) => all + (row === last ? 0 : number(row.cells[column] ?? '', decimal) || 0), 0);
      return Math.abs(sum - total) <= 0.01 + Math.abs(total) * 1e-9;
    }),
  );
}

/**
 * @param {Row[]} data
 * @returns {boolean} whether the first row has text, and no value, above columns that otherwise hold only numbers
 */
function startsWithUnits(data) {
  const [first, ...rest] = data.slice(0, SAMPLE_ROWS);
  if (rest.length < 2 || first.cells.some(isValue)) return false;
  const units = first.cells.filter((cell, i) => {
    const below = rest.map((row) => row.cells[i] ?? '').filter((value) => value && !isMissing(value));
    return cell && !isMissing(cell) && below.length > 1 && below.every(isNumber);
  });
  // One word above one column may as well be a mistyped number.
  return units.length > 1 || (units.length === 1 && /^[[(].*[\])]$/.test(units[0]));
}

/**
 * @param {Row[]} data loses its notes and its total
 * @param {Notify} notify
 */
function dropFooter(data, notify) {
  for (let dropped = 0; data.length > 0 && dropped < SAMPLE_ROWS; dropped++) {
    const last = data[data.length - 1];
    if (!isNote(last, data) && !isTotal(last, data)) {
      if (TOTAL.test(last.cells.find(Boolean) ?? '')) {
        notify('total-counted', `line ${last.line} is labelled as a total but is no column's sum, so it counts as data`);
      }
      return;
    }
    notify('line-skipped', `line ${last.line} is a note or total, and is not counted: ${quote(last.cells.join(' ').trim())}`);
    data.pop();
  }
}

/**
 * @param {Row[]} all
 * @param {string | undefined} wanted the header's line number, or `none`
 * @param {Notify} notify
 * @returns {{header: Row | undefined, data: Row[], width: number}}
 */
function layOut(all, wanted, notify) {
  const rows = all.filter((row) => row.cells.some(Boolean));
  if (rows.length === 0) throw new Refusal('table-malformed', 'the file has no rows');
  const { start, headed } = wanted
    ? { start: wanted === 'none' ? 0 : rows.findIndex((row) => row.line === Number(wanted)), headed: wanted !== 'none' }
    : findStart(rows);
  if (start < 0) throw new Refusal('bad-request', `no row starts on line ${wanted}; ${HEADER_REMEDY}`);
  if (rows[start].line > all[0].line && (start > 0 || all[0].line === 1)) {
    notify('line-skipped', `the table starts on line ${rows[start].line}, and the lines above are not counted`);
  }
  if (!headed && !wanted) notify('no-header', `line ${rows[start].line} holds only values, so it counts as data`);
  const header = headed ? rows[start] : undefined;
  const data = rows.slice(headed ? start + 1 : start).filter((row) => {
    const repeats = header && extent(header) > 1 && header.cells.every((cell, i) => cell === row.cells[i]);
    if (repeats) notify('line-skipped', `line ${row.line} repeats the header, and is not counted`);
    return !repeats;
  });
  dropFooter(data, notify);
  if (header && startsWithUnits(data)) {
    notify('line-skipped', `line ${data[0].line} gives units or continues the header, and is not counted`);
    data.shift();
  }
  const width = rows[start].cells.length;
  const long = data.find((row) => extent(row) > width);
  if (long) {
    throw new Refusal(
      'table-malformed',
      `line ${long.line} has ${extent(long)} cells and line ${rows[start].line} has ${width};` +
        ' a cell that holds the separator must be quoted',
    );
  }
  const short = data.find((row) => row.cells.length < extent(rows[start]));
  if (short) notify('short-rows', `line ${short.line} is the first with too few cells; the missing ones count as empty`);
  return { header, data, width };
}

module.exports = { layOut };
