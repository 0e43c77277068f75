'use strict';
// Finds the old version's counterparts of the places at which the new version acted. Those count as changed too, and the
// driver calls and forces them first.

const { MAX_WHOLE_PIECES } = require('./model.cjs');
const { Lines } = require('./ranges.cjs');

/** @typedef {import('./package-files.cjs').PackageFile} PackageFile */
/** @typedef {[start: number, end: number]} Range */

/** The text around a place that is looked for, from the most telling. It may itself have changed on one side. */
const WINDOWS = [[0, 200], [-200, 0], [0, 60], [-60, 0], [0, 30]];
const MOST_MATCHES = 3;

/**
 * Minifiers and bundlers choose short and numbered names anew in each build, so any name may stand for one of those.
 * @param {string} text
 */
function patternOf(text) {
  const tokens = text.match(/[\w$]+|\S/g)?.slice(0, -1) ?? [];
  const isLasting = (/** @type {string} */ token) => token.length > 3 && !/\$|\d$/.test(token);
  const spelled = (/** @type {string} */ token) => (isLasting(token) ? token : /^[\w$]/.test(token) ? '[\\w$]+\\b' : token.replace(/\W/, '\\$&'));
  const first = tokens.findIndex(isLasting);
  return first < 0 || tokens.length - first < 3 ? undefined : new RegExp(tokens.slice(first).map(spelled).join('\\s*'), 'g');
}

/**
 * @param {import('./package-files.cjs').PackageFiles} files
 * @param {string[]} places in the other version, as PATH:LINE:COLUMN
 * @returns {Map<PackageFile, Range[]>}
 */
function counterparts(files, places) {
  const found = new Map();
  /** @type {Map<string, Lines>} */
  const linesByPath = new Map();
  const changed = [...files.byPath.values()].filter(({ kind, change }) => kind === 'javascript' && change !== 'same');
  for (const place of places) {
    const [, path, line, column] = /^(.*):(\d+):(\d+)$/s.exec(place) ?? [];
    const text = files.text(files.index.files.find((file) => file.path === path)?.then);
    const lines = linesByPath.get(path) ?? new Lines(text);
    linesByPath.set(path, lines);
    const offset = lines.starts[Number(line) - 1] + Number(column) - 1;
    const same = files.byPath.get(path);
    search: for (const [from, to] of offset < text.length ? WINDOWS : []) {
      const pattern = patternOf(text.slice(Math.max(0, offset + from), offset + to));
      for (const file of pattern ? [...(same ? [same] : []), ...changed] : []) {
        const matches = [...files.text(file.now).matchAll(/** @type {RegExp} */ (pattern))];
        if (matches.length === 0) continue;
        // Of many look-alikes, those nearest to the place are the likeliest.
        matches.sort((one, other) => Math.abs(one.index - offset) - Math.abs(other.index - offset));
        found.set(file, [...(found.get(file) ?? []), ...matches.slice(0, MOST_MATCHES).map((match) => [match.index, match.index + match[0].length])]);
        break search;
      }
    }
  }
  return found;
}

/**
 * Marks as changed each function or statement that has code of its own within a range.
 * @param {import('./model.cjs').Unit[]} units
 * @param {Range[]} ranges
 */
function markAsAsked(units, ranges) {
  /** @type {(piece: import('./model.cjs').Piece) => boolean} */
  const isWithin = ({ start, end, children }) =>
    ranges.some(([from, to]) => start < to && from < end && !children.some((child) => child.start <= from && to <= child.end));
  for (const unit of units.filter(({ pieces }) => pieces.some(isWithin))) {
    Object.assign(unit, { state: 'changed', isAsked: true });
    for (const piece of unit.pieces) piece.isNew ||= unit.pieces.length <= MAX_WHOLE_PIECES || isWithin(piece);
  }
}

module.exports = { counterparts, markAsAsked };
