'use strict';
// What the text of one cell can mean.

/** @typedef {'point' | 'comma'} Decimal */

const MISSING = /^(n\/?a|#n\/a|n\.a\.|null|none|nil|nan|\\N|[-–—?.]|--)$/i;
const BOOLEAN = /^(true|false|yes|no|wahr|falsch|vrai|faux)$/i;
const UNIT = /^(?:[A-Z]{0,2}\p{Sc}|(?:USD|EUR|GBP|CHF)\b)\s?|\s?(?:\p{Sc}|%|USD|EUR|GBP|CHF)$/u;
const NUMBER = {
  point: /^(?:[1-9]\d{0,2}(?:([,'’\s])\d{3})(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}|\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i,
  comma: /^(?:[1-9]\d{0,2}(?:([.'’\s])\d{3})(?:\1\d{3})*|\d*)(?:,\d+)?(?:e[+-]?\d+)?$/i,
};
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?';
const TIME = '(?:(?:T|,? )\\d\\d?:\\d\\d(?::\\d\\d(?:[.,]\\d+)?)?(?:\\s?[ap]m)?(?: ?(?:Z|UTC|[+-]\\d\\d(?::?\\d\\d)?))?)?';
const YEAR_FIRST = new RegExp(`^\\d{4}([-/.])(\\d\\d?)\\1(\\d\\d?)${TIME}$`, 'i');
const YEAR_LAST = new RegExp(`^(\\d\\d?)([-/.])(\\d\\d?)\\2(?:\\d\\d){1,2}${TIME}$`, 'i');
const NAMED_MONTH = new RegExp(`^(?:\\d\\d?\\.?[ -]${MONTH}|${MONTH} \\d\\d?),?[ -](?:\\d\\d){1,2}${TIME}$`, 'i');
const MAX_TYPED = 64;

/**
 * @param {string} cell
 * @returns {string} with the full-width digits and signs of East Asian keyboards as ASCII
 */
const halfWidth = (cell) => cell.replace(/[\uff01-\uff5e]+/g, (wide) => wide.normalize('NFKC'));

/**
 * @param {string} cell
 * @param {Decimal} decimal
 * @returns {number} its value, or NaN; codes with leading zeros, and integers that a double would round, are no numbers
 */
function number(cell, decimal) {
  if (cell.length > MAX_TYPED) return NaN;
  if (/^-?[1-9]\d{0,14}$/.test(cell)) return Number(cell);
  if (decimal === 'point' && /^-?(?:0|[1-9]\d*)\.\d+$/.test(cell)) return Number(cell);
  const bare = halfWidth(cell).replace('−', '-').replace(UNIT, '');
  const signed = /^\((.+)\)$|^-(.+)$|^(.+)-$/.exec(bare);
  const digits = (signed ? signed.slice(1).join('') : bare.replace(/^\+/, '')).replace(UNIT, '');
  if (!NUMBER[decimal].test(digits) || !/^[.,]?\d/.test(digits) || /^0\d/.test(digits)) return NaN;
  const plain = decimal === 'point' ? digits.replace(/[,'’\s]/g, '') : digits.replace(/[.'’\s]/g, '').replace(',', '.');
  const value = Number(plain);
  if (!Number.isFinite(value) || (/^\d+$/.test(plain) && !Number.isSafeInteger(value))) return NaN;
  return signed ? -value : value;
}

/**
 * @param {string} cell
 * @returns {boolean}
 */
const isNumber = (cell) => !Number.isNaN(number(cell, 'point')) || !Number.isNaN(number(cell, 'comma'));

/**
 * @param {string} typed
 * @returns {boolean} whether it is a date, in either order of day and month
 */
function isDate(typed) {
  if (typed.length > MAX_TYPED) return false;
  const cell = halfWidth(typed);
  const fits = (/** @type {string} */ month, /** @type {string} */ day) =>
    Number(month) >= 1 && Number(month) <= 12 && Number(day) >= 1 && Number(day) <= 31;
  const first = YEAR_FIRST.exec(cell);
  if (first) return fits(first[2], first[3]);
  const last = YEAR_LAST.exec(cell);
  return last ? fits(last[1], last[3]) || fits(last[3], last[1]) : NAMED_MONTH.test(cell);
}

/**
 * @param {string} cell
 * @returns {boolean}
 */
const isBoolean = (cell) => BOOLEAN.test(cell);

/**
 * @param {string} cell
 * @returns {boolean} whether it is a usual way to write "no value"
 */
const isMissing = (cell) => MISSING.test(cell);

/**
 * @param {string} cell a number
 * @returns {string} its currency or percent sign, or nothing
 */
const unit = (cell) => UNIT.exec(halfWidth(cell).replace(/^[(+−-]|[)-]$/g, ''))?.[0].trim() ?? '';

module.exports = { isBoolean, isDate, isMissing, isNumber, number, unit };
