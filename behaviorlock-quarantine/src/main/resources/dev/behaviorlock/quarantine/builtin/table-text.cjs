'use strict';
// From the bytes of a table to its rows.

const MAX_COLUMNS = 4096;
const MAX_CELLS = 10_000_000;
const UNICODE = ['utf-8', 'utf-16le', 'utf-16be'];

/** @typedef {{line: number, cells: string[]}} Row */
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
 * @returns {string | undefined} nothing if the bytes are not in that encoding
 */
function decodeAs(bytes, encoding) {
  let decoder;
  try {
    decoder = new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new Refusal('bad-request', `the sandbox's Node does not know the encoding ${quote(encoding)}`);
  }
  try {
    // Given everything in one call, some releases of Node decode Windows-1252 as ISO 8859-1.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    return undefined;
  }
}

/**
 * @param {Buffer} bytes
 * @param {string | undefined} wanted
 * @param {Notify} notify
 * @returns {{text: string, encoding: string}} the text, with line feeds alone as line ends
 */
function decode(bytes, wanted, notify) {
  const start = bytes.subarray(0, 4);
  if (!wanted && /^(504b0304|d0cf11e0|1f8b)/.test(start.toString('hex'))) {
    throw new Refusal('table-malformed', 'the file is a workbook or an archive; save the sheet as CSV');
  }
  // A file begins with its encoding's byte order mark or, if it is UTF-16 without one, with two Latin characters.
  const begins = (/** @type {string} */ name) => new TextDecoder(name, { ignoreBOM: true }).decode(start);
  const known = wanted ?? UNICODE.find((name) => /^(\uFEFF|[^\0\u0100-\uffff]{2}$)/.test(begins(name)));
  let encoding = known ?? 'utf-8';
  let text = decodeAs(bytes, encoding);
  if (text === undefined && !known) {
    encoding = 'windows-1252';
    text = decodeAs(bytes, encoding);
    notify('encoding-assumed', 'the file is not UTF-8 and was read as Windows-1252; the option encoding names another');
  }
  if (text === undefined || text.includes('\0')) {
    throw new Refusal('table-malformed', `the file is not text in ${encoding}; save it as CSV, or set the option encoding`);
  }
  // DOS ends a file with Ctrl-Z.
  const end = text.endsWith('\x1a') ? -1 : undefined;
  return { text: text.slice(0, end).replace(/\r+\n|\r/g, '\n'), encoding };
}

/**
 * Splits text as RFC 4180 does, but allows spaces around a quoted cell and a quote inside an unquoted one.
 *
 * @param {string} text
 * @param {string} delimiter one character, or nothing for a single column
 * @param {number} firstLine the number of the text's first line
 * @returns {Generator<Row>} rows of trimmed cells
 */
function* split(text, delimiter, firstLine) {
  let line = firstLine;
  let count = 0;
  for (let at = 0; at < text.length; line++) {
    /** @type {Row} */
    const row = { line, cells: [] };
    do {
      let cell = '';
      while (text[at] === ' ') at++;
      const quoted = text[at] === '"';
      if (quoted) {
        let close = text.indexOf('"', at + 1);
        while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
        if (close < 0) throw new Refusal('table-malformed', `line ${line} opens a quote that is never closed`);
        cell = text.slice(at + 1, close).replaceAll('""', '"');
        for (let end = cell.indexOf('\n'); end >= 0; end = cell.indexOf('\n', end + 1)) line++;
        at = close + 1;
      }
      const start = at;
      while (at < text.length && text[at] !== delimiter && text[at] !== '\n') at++;
      const rest = text.slice(start, at).trim();
      if (quoted && rest) {
        throw new Refusal(
          'table-malformed',
          `line ${line} has ${quote(rest)} after a closing quote; a quote inside a quoted cell is written twice`,
        );
      }
      if (row.cells.push(quoted ? cell.trim() : rest) > MAX_COLUMNS || ++count > MAX_CELLS) {
        throw new Refusal('input-too-large', `line ${line} passes ${MAX_COLUMNS} columns or ${MAX_CELLS} cells`);
      }
    } while (text[at++] === delimiter);
    yield row;
  }
}

module.exports = { MAX_CELLS, Refusal, decode, quote, split };
