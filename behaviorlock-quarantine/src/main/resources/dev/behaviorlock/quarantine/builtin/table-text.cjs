'use strict';
// From the bytes of a table to its rows.

/** @type {{parse: (text: string, options: object) => void}} */
const papa = require(`${__dirname}/papaparse.cjs`);

const MAX_COLUMNS = 4096;
const MAX_CELLS = 10_000_000;
/** The text is parsed in pieces of about this length, so that its rows need not fit in memory. */
const PIECE = 1 << 16;

/** @typedef {{line: number, cells: string[]}} Row */
/** @typedef {{data: string[], errors: {code: string}[], meta: {cursor: number}}} ParsedRow */
/** @typedef {(code: string, message: string) => void} Notify */

/** The file is not read, for a cause that the message names. */
class Refusal extends Error {
  /**
   * @param {'table-ambiguous' | 'table-malformed' | 'input-too-large' | 'bad-request'} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} text
 * @returns {string} its start in quotes, for a message
 */
const quote = (text) => `'${text.length > 60 ? `${text.slice(0, 60)}...` : text}'`;

/**
 * @param {Buffer} bytes
 * @param {string} encoding
 * @returns {string} the text, in which every line ends in a line feed alone
 */
function decode(bytes, encoding) {
  let text;
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Given everything in one call, some releases of Node decode Windows-1252 as ISO 8859-1.
    text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch (error) {
    if (error instanceof RangeError) {
      throw new Refusal('bad-request', `the sandbox's Node does not know the encoding ${quote(encoding)}`);
    }
  }
  if (text === undefined || text.includes('\0')) {
    throw new Refusal(
      'table-malformed',
      `the file is not text in ${encoding}; if it is a workbook or has another encoding, save it as CSV in UTF-8,` +
        ' or set the option encoding, as in windows-1252 or utf-16le',
    );
  }
  // DOS ends a file with Ctrl-Z.
  return `${text.endsWith('\x1a') ? text.slice(0, -1) : text}\n`.replace(/\r+\n|\r/g, '\n');
}

/**
 * @param {string} text
 * @param {string} delimiter
 * @returns {Generator<ParsedRow>}
 */
function* parse(text, delimiter) {
  for (let at = 0, size = PIECE; at < text.length; ) {
    const end = text.indexOf('\n', at + size) + 1 || text.length;
    /** @type {ParsedRow[]} */
    const rows = [];
    papa.parse(text.slice(at, end), { delimiter, newline: '\n', step: (/** @type {ParsedRow} */ row) => rows.push(row) });
    // The last row is the emptiness after the last line feed, or has a quoted cell that goes on in the next piece.
    const fault = rows.at(-1)?.errors[0]?.code;
    if (!fault || (fault === 'MissingQuotes' && end < text.length)) rows.pop();
    yield* rows;
    at += rows.at(-1)?.meta.cursor ?? 0;
    size = rows.length > 0 ? PIECE : 2 * size;
  }
}

/**
 * @param {string} text
 * @param {string} delimiter one character
 * @param {number} firstLine the number of the text's first line
 * @returns {Generator<Row>} rows of trimmed cells
 */
function* split(text, delimiter, firstLine) {
  let line = firstLine;
  let count = 0;
  // People put a space after the separator, and joined files have byte order marks. Either would hide an opening quote.
  const tidy = text.replace(new RegExp(`(^|[\n${delimiter}])(?:[ \uFEFF]+(?=")|\uFEFF+)`, 'g'), '$1');
  for (const { data, errors } of parse(tidy, delimiter)) {
    if (errors.length > 0) {
      const cause = errors[0].code === 'MissingQuotes' ? 'opens a quote that is never closed' : 'has text after a closing quote';
      throw new Refusal('table-malformed', `line ${line} ${cause}; a quote inside a quoted cell is written twice`);
    }
    if (data.length > MAX_COLUMNS || (count += data.length) > MAX_CELLS) {
      throw new Refusal('input-too-large', `line ${line} passes ${MAX_COLUMNS} columns or ${MAX_CELLS} cells`);
    }
    yield { line, cells: data.map((cell) => cell.trim()) };
    line += 1 + data.reduce((breaks, cell) => (cell.includes('\n') ? breaks + cell.split('\n').length - 1 : breaks), 0);
  }
}

module.exports = { MAX_CELLS, Refusal, decode, quote, split };
