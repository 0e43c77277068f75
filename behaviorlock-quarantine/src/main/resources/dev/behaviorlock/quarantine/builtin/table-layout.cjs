'use strict';
// Tells the header and the data from the titles, notes and totals around them.
const { isDate, isMissing, isNumber, number } = require('./table-cells.cjs');
const { SAMPLE_ROWS, mode } = require('./table-delimiter.cjs');
const { MAX_CELLS, Refusal, quote } = require('./table-text.cjs');

/** @typedef {import('./table-text.cjs').Row} Row */
/** @typedef {import('./table-text.cjs').Notify} Notify */
/** @typedef {{header: Row | undefined, width: number, length: number, data: () => Generator<Row>}} Table */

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
 * @param {Row[]} tail the last rows of the data
 * @param {Row[]} head its first rows
 * @returns {boolean} whether the very last is a line of prose below the table
 */
function endsWithNote(tail, head) {
  const last = tail[tail.length - 1];
  if (extent(last) !== 1 || isValue(last.cells[0])) return false;
  const sample = head.filter((row) => extent(row) > 1);
  const above = Math.max(0, tail.map((row) => extent(row) > 1).lastIndexOf(true));
  const apart = last.line - tail[above].line > tail.length - 1 - above;
  return sample.length > 0 && (apart || last.cells[0].startsWith('#') || sample.every((row) => isValue(row.cells[0])));
}

/**
 * @param {Row} total
 * @param {Iterable<Row>} rows
 * @returns {boolean} whether one of its cells is the sum of the rows above it, under either decimal mark
 */
function addsUp(total, rows) {
  const readings = (/** @type {Row} */ row) => row.cells.flatMap((cell) => [number(cell, 'point'), number(cell, 'comma')]);
  const stated = readings(total);
  const sums = stated.map(() => 0);
  for (const row of rows) {
    if (row.line < total.line) readings(row).forEach((value, i) => (sums[i] += value || 0));
  }
  return stated.some((value, i) => Math.abs(sums[i] - value) <= 0.01 + Math.abs(value) * 1e-9);
}

/**
 * @param {Row[]} data
 * @returns {boolean} whether the first row has text, and no value, above columns that otherwise hold only numbers
 */
function startsWithUnits([first, ...rest]) {
  if (rest.length === 0 || first.cells.some(isValue)) return false;
  // A dash is the unit of a plain number.
  if (first.cells.length > 1 && first.cells.every((cell) => /^[-–—]?$/.test(cell))) return true;
  const isFilled = (/** @type {string | undefined} */ cell) => Boolean(cell && !isMissing(cell));
  const units = first.cells.filter((cell, i) => {
    const below = rest.map((row) => row.cells[i]).filter(isFilled);
    return isFilled(cell) && below.length > 0 && below.every(isNumber);
  });
  // One word among other filled cells may as well be a mistyped number. It is counted, and its column gets a notice.
  const alone = first.cells.filter(isFilled).length === 1 && first.cells.length > 1;
  return units.length > 1 || (units.length === 1 && (alone || /^[[(].*[\])]$/.test(units[0])));
}

/**
 * @param {Row[]} tail the last rows of the data. It loses its notes and its total
 * @param {Row[]} head the first rows
 * @param {() => Iterable<Row>} rows all of them
 * @param {Notify} notify
 */
function dropFooter(tail, head, rows, notify) {
  for (let dropped = 0; tail.length > 0 && dropped < SAMPLE_ROWS; dropped++) {
    const last = tail[tail.length - 1];
    if (!endsWithNote(tail, head)) {
      if (!TOTAL.test(last.cells.find(Boolean) ?? '')) return;
      if (!addsUp(last, rows())) {
        notify('total-counted', `line ${last.line} is labelled as a total but is no column's sum, so it counts as data`);
        return;
      }
    }
    notify('line-skipped', `line ${last.line} is a note or total, and is not counted: ${quote(last.cells.join(' ').trim())}`);
    tail.pop();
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

  /** @type {Row[][]} */
  const [head, tail] = [[], []];
  for (const row of data(notify)) {
    if (head.length < SAMPLE_ROWS) head.push(row);
    if (tail.push(row) === 4 * SAMPLE_ROWS) tail.splice(0, 2 * SAMPLE_ROWS);
  }
  dropFooter(tail, head, data, notify);
  to = tail.at(-1)?.line ?? 0;
  if (headed && startsWithUnits(head.filter((row) => row.line <= to))) {
    notify('line-skipped', `line ${head[0].line} gives units or continues the header, and is not counted`);
    from = head[0].line + 1;
  }
  let length = 0;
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
    length++;
  }
  if (short) notify('short-rows', `line ${short} is the first with too few cells; the missing ones count as empty`);
  if (length * width > MAX_CELLS) throw new Refusal('input-too-large', `the table has more than ${MAX_CELLS} cells`);
  return { header, width, length, data };
}

module.exports = { layOut };
