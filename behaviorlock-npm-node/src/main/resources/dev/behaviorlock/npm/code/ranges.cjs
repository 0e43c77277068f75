'use strict';
// Looks things up in sorted lists.

/**
 * @param {number} length of a list
 * @param {(index: number) => boolean} holds for the first entries and for none after them
 * @returns {number} for how many it holds
 */
function countWhile(length, holds) {
  let count = 0;
  for (let end = length; count < end; ) {
    const middle = (count + end) >>> 1;
    if (holds(middle)) count = middle + 1;
    else end = middle;
  }
  return count;
}

/**
 * @param {[start: number, end: number][]} ranges in order and apart
 * @param {number} offset
 */
function covers(ranges, offset) {
  return ranges[countWhile(ranges.length, (at) => ranges[at][1] <= offset)]?.[0] <= offset;
}

/** Finds places in one text, counting lines as V8 does. */
class Lines {
  /** @param {string} text */
  constructor(text) {
    const ends = Array.from(text.matchAll(/\r\n?|[\n\u2028\u2029]/g), (end) => end.index + end[0].length);
    this.starts = [0, ...ends, text.length + 1];
  }

  /**
   * @param {number} offset
   * @returns {[line: number, column: number]}
   */
  position(offset) {
    const line = countWhile(this.starts.length, (at) => this.starts[at] <= offset);
    return [line, offset - this.starts[line - 1] + 1];
  }
}

module.exports = { Lines, countWhile, covers };
