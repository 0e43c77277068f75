'use strict';
// Tells the header and the data from the titles, notes and totals around them.
const { isDate, isMissing, isNumber, number } = require('./table-cells.cjs');
const { SAMPLE_ROWS, mode } = require('./table-delimiter.cjs');
const { MAX_CELLS, Refusal, quote } = require('./table-text.cjs');

/** @typedef {import('./table-text.cjs').Row} Row */
/** @typedef {import('./table-text.cjs').Notify} Notify */
/** @typedef {{header: Row | undefined, width: number, length: number, data: () => Generator<Row>}} Table */
/** @typedef {{head: Row[], tail: Row[], length: number}} Ends the first and last rows of the data, and their number */

/** Enough for the longest footer that is dropped, and for the rows above it that show it to be one. */
const TAIL_ROWS = 2 * SAMPLE_ROWS;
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
 * @param {Row[]} sample the first rows that are not blank
 * @returns {{start: number, headed: boolean}} the index of the table's first row, and whether that is a header
 */
function findStart(sample) {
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
  const [before, first] = [sample[start - 1], sample[start]];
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
 * @param {Ends} ends of the rows, `last` included
 * @returns {boolean} whether it is a line of prose below the table
 */
function isNote(last, { head, tail, length }) {
  if (extent(last) !== 1 || isValue(last.cells[0]) || length < 2) return false;
  const sample = head.slice(0, length - 1).filter((row) => extent(row) > 1);
  let above = tail.length - 1;
  while (above > 0 && tail.length - above < SAMPLE_ROWS && extent(tail[above]) === 1) above--;
  const apart = last.line - tail[above].line > tail.length - 1 - above;
  return sample.length > 0 && (apart || last.cells[0].startsWith('#') || sample.every((row) => isValue(row.cells[0])));
}

/**
 * @param {Iterable<Row>} rows
 * @param {number} end the first line that is left out
 * @param {number[]} sums what is added to
 * @returns {number[]} for each column in turn, its sum with a decimal point and its sum with a decimal comma
 */
function addUp(rows, end, sums) {
  for (const row of rows) {
    if (row.line >= end) break;
    readings(row).forEach((value, i) => (sums[i] = (sums[i] ?? 0) + (value || 0)));
  }
  return sums;
}

/**
 * @param {Row} row
 * @returns {number[]} each cell as a number with a decimal point, and with a decimal comma
 */
function readings(row) {
  const values = [];
  for (const cell of row.cells) values.push(number(cell, 'point'), number(cell, 'comma'));
  return values;
}

/**
 * @param {Row[]} data
 * @returns {boolean} whether the first row has text, and no value, above columns that otherwise hold only numbers
 */
function startsWithUnits(data) {
  const [first, ...rest] = data;
  if (rest.length < 2 || first.cells.some(isValue)) return false;
  const units = first.cells.filter((cell, i) => {
    const below = rest.map((row) => row.cells[i] ?? '').filter((value) => value && !isMissing(value));
    return cell && !isMissing(cell) && below.length > 1 && below.every(isNumber);
  });
  // One word above one column may as well be a mistyped number.
  return units.length > 1 || (units.length === 1 && /^[[(].*[\])]$/.test(units[0]));
}

/**
 * @param {Ends} ends loses its notes and its total
 * @param {() => Iterable<Row>} rows all of them
 * @param {Notify} notify
 */
function dropFooter(ends, rows, notify) {
  /** @type {number[] | undefined} */
  let aboveTail;
  for (let dropped = 0; ends.length > 0 && dropped < SAMPLE_ROWS; dropped++) {
    const last = ends.tail[ends.tail.length - 1];
    if (!isNote(last, ends)) {
      if (!TOTAL.test(last.cells.find(Boolean) ?? '')) return;
      aboveTail ??= addUp(rows(), ends.tail[0].line, []);
      const sums = addUp(ends.tail, last.line, [...aboveTail]);
      if (!readings(last).some((total, i) => Math.abs((sums[i] ?? 0) - total) <= 0.01 + Math.abs(total) * 1e-9)) {
        notify('total-counted', `line ${last.line} is labelled as a total but is no column's sum, so it counts as data`);
        return;
      }
    }
    notify('line-skipped', `line ${last.line} is a note or total, and is not counted: ${quote(last.cells.join(' ').trim())}`);
    ends.tail.pop();
    ends.length--;
  }
}

/**
 * @param {Iterable<Row>} all
 * @param {string | undefined} wanted the header's line number, or `none`
 * @param {Notify} notify
 * @returns {{first: Row, headed: boolean}} the table's first row, and whether that is a header
 */
function findFirst(all, wanted, notify) {
  const headerLine = wanted && wanted !== 'none' ? Number(wanted) : 0;
  /** @type {Row[]} */
  const sample = [];
  let top = 0;
  let firstFilled = 0;
  for (const row of all) {
    top ||= row.line;
    if (!row.cells.some(Boolean)) continue;
    firstFilled ||= row.line;
    if (row.line >= headerLine && sample.push(row) === SAMPLE_ROWS) break;
  }
  if (!firstFilled) throw new Refusal('table-malformed', 'the file has no rows');
  if (headerLine && sample[0]?.line !== headerLine) {
    throw new Refusal('bad-request', `no row starts on line ${wanted}; ${HEADER_REMEDY}`);
  }
  const { start, headed } = wanted ? { start: 0, headed: wanted !== 'none' } : findStart(sample);
  const first = sample[start];
  if (first.line > top && (first.line > firstFilled || top === 1)) {
    notify('line-skipped', `the table starts on line ${first.line}, and the lines above are not counted`);
  }
  if (!headed && !wanted) notify('no-header', `line ${first.line} holds only values, so it counts as data`);
  return { first, headed };
}

/**
 * @param {() => Iterable<Row>} all
 * @param {string | undefined} wanted the header's line number, or `none`
 * @param {Notify} notify
 * @returns {Table}
 */
function layOut(all, wanted, notify) {
  const { first, headed } = findFirst(all(), wanted, notify);
  const header = headed ? first : undefined;
  const width = first.cells.length;
  const filledWidth = extent(first);
  let from = first.line + (headed ? 1 : 0);
  let to = Infinity;

  /**
   * @param {Notify} [onRepeat]
   * @returns {Generator<Row>}
   */
  function* data(onRepeat) {
    for (const row of all()) {
      if (row.line > to) return;
      if (row.line < from || !row.cells.some(Boolean)) continue;
      if (headed && filledWidth > 1 && first.cells.every((cell, i) => cell === row.cells[i])) {
        onRepeat?.('line-skipped', `line ${row.line} repeats the header, and is not counted`);
      } else {
        yield row;
      }
    }
  }

  /** @type {Ends} */
  const ends = { head: [], tail: [], length: 0 };
  for (const row of data(notify)) {
    if (ends.length++ < SAMPLE_ROWS) ends.head.push(row);
    if (ends.tail.push(row) === 2 * TAIL_ROWS) ends.tail.splice(0, TAIL_ROWS);
  }
  dropFooter(ends, data, notify);
  to = ends.tail.at(-1)?.line ?? 0;
  if (headed && startsWithUnits(ends.head.slice(0, ends.length))) {
    notify('line-skipped', `line ${ends.head[0].line} gives units or continues the header, and is not counted`);
    from = ends.head[0].line + 1;
    ends.length--;
  }
  let short = 0;
  for (const row of data()) {
    if (extent(row) > width) {
      throw new Refusal(
        'table-malformed',
        `line ${row.line} has ${extent(row)} cells and line ${first.line} has ${width};` +
          ' a cell that holds the separator must be quoted',
      );
    }
    if (row.cells.length < filledWidth) short ||= row.line;
  }
  if (short) notify('short-rows', `line ${short} is the first with too few cells; the missing ones count as empty`);
  if (ends.length * width > MAX_CELLS) throw new Refusal('input-too-large', `the table has more than ${MAX_CELLS} cells`);
  return { header, width, length: ends.length, data };
}

module.exports = { layOut };
