'use strict';
// Prints the statistics of the file `input`, or why it is refused. The one argument is the options in JSON.
const fs = require('node:fs');
const { describe } = require('./table-columns.cjs');
const { readRows } = require('./table-delimiter.cjs');
const { layOut } = require('./table-layout.cjs');
const { Refusal, decode } = require('./table-text.cjs');

const MAX_NOTICES = 50;

/** @type {{encoding?: string, delimiter?: string, header?: string, decimal?: 'point' | 'comma'}} */
const options = JSON.parse(process.argv[2]);
/** @type {{code: string, message: string}[]} */
const notices = [];

/** @type {import('./table-text.cjs').Notify} */
function notify(code, message) {
  if (notices.length < MAX_NOTICES) notices.push({ code, message });
}

/** @returns {object} */
function analyze() {
  const { encoding = 'utf-8' } = options;
  const text = decode(fs.readFileSync('input'), encoding);
  if (!/[^\s,;|"]/.test(text)) throw new Refusal('table-malformed', 'the file has no rows');
  const { delimiter, rows } = readRows(text, options.delimiter);
  const table = layOut(rows, options.header, notify);
  return {
    rows: table.length,
    columns: describe(table, delimiter, options.decimal, notify),
    encoding,
    delimiter,
    headerLine: table.header?.line,
    notices,
  };
}

/** @returns {object} */
function answer() {
  try {
    return analyze();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: { code: error.code, message: error.message } };
  }
}

// Cutting a name can leave half a surrogate pair, which the round trip through UTF-8 replaces.
process.stdout.write(
  JSON.stringify(answer(), (_key, value) => (typeof value === 'string' ? Buffer.from(value).toString() : value)),
);
