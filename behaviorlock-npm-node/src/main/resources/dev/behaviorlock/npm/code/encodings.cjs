'use strict';
// Recognizes text that is written in base64, in hex or as character codes, and code that an obfuscator has rewritten.

const { constantOf, originOf } = require('./origins.cjs');

/** @typedef {import('./syntax.cjs').Syntax} Syntax */
/** @typedef {{encoding: string, text: string}} Hidden `text` is empty unless it decodes to something readable. */

/** What a file must hold to decode anything. */
const DECODER = /atob|["'`](?:base64|base64url|hex)["'`]|fromC(?:harCode|odePoint)|(?:\\x[4-7][\da-f]){8}/i;
const MIN_READABLE = 12;
const MIN_BINARY = 1024;
const MAX_DECODED = 1 << 16;

/**
 * @param {Syntax} node
 * @param {string | undefined} text the text that it builds, if any
 * @returns {Hidden | undefined}
 */
function hiddenAt(node, text) {
  if (node.callee) {
    const first = node.arguments[0];
    const decodes = node.callee.name === 'atob' || /^base64/.test(constantOf(node.arguments[1]) ?? '');
    if (decodes && (constantOf(first)?.length ?? 0) >= MIN_BINARY) return { encoding: 'base64', text: '' };
    return node.arguments.length >= MIN_READABLE && originOf(node.callee)?.[1] === 'String'
      ? codes(node.arguments)
      : undefined;
  }
  if (node.type === 'ArrayExpression') return codes(node.elements);
  if (text === undefined || text.length < MIN_READABLE) return undefined;
  if (/(?:\\(?:x|u00)[4-7][\da-f]){8}/i.test(node.raw ?? '')) return readable('escapes', text);
  const start = text.slice(0, MAX_DECODED);
  if (/^[\da-f]+$/i.test(start)) return readable('hex', Buffer.from(start, 'hex').toString('latin1'));
  return /^[\w+/-]+={0,2}$/.test(start)
    ? readable('base64', Buffer.from(start, 'base64').toString('latin1'))
    : undefined;
}

/** @param {(Syntax | null)[]} elements */
function codes(elements) {
  if (elements.length < MIN_READABLE || !elements.every((element) => typeof element?.value === 'number'))
    return undefined;
  const numbers = elements.slice(0, 4096).map((element) => element?.value);
  // A table of numbers can be printable by chance, but it then rises or falls, or has no words in it.
  const rises = numbers.filter((number, at) => number >= numbers[at - 1]).length / numbers.length;
  return rises > 0.25 && rises < 0.75 ? readable('character codes', String.fromCharCode(...numbers)) : undefined;
}

/**
 * @param {string} encoding
 * @param {string} text
 */
function readable(encoding, text) {
  const isReadable =
    text.length >= MIN_READABLE && /^[ -~\t\r\n]+$/.test(text) && /[a-z]{4}|[A-Z_]{6}|\d\.\d+\.\d/.test(text);
  return isReadable && new Set(text).size > 6 ? { encoding, text } : undefined;
}

/** The marks of obfuscators, each with how often a file must show it. A minifier leaves none of them. */
const OBFUSCATION = [
  { mark: /\b(?:_|a\d_)0x[\da-f]{4,8}\b/g, times: 20 },
  { mark: /parseInt\([\w$]+\([^()]{1,60}\)\)\s?\/\s?\(?-?(?:0x)?[\da-f]/g, times: 5 },
  { mark: /\[\s?[\w$]{1,12}\(0x[\da-f]{1,5}(?:,\s?'[^']{4}')?\)\s?\]/g, times: 20 },
  { mark: /\[["'](?:\\x[4-7][\da-f]|\\u00[4-7][\da-f]){3,40}["']/gi, times: 8 },
  { mark: /!\+\[\]|\(!!?\[\]\+\[\]\)/g, times: 40 },
  { mark: /\beval\(function\(p,a,c,k,e,[dr]\)/g, times: 1 },
  { mark: /\udb40[\udd00-\uddef](?:\udb40[\udd00-\uddef]|[\ufe00-\ufe0f]){63}|[\u3164\uffa0]{64}/g, times: 1 },
];

/** @param {string} text */
function isObfuscated(text) {
  return OBFUSCATION.some(({ mark, times }) => {
    mark.lastIndex = 0;
    while (times > 0 && mark.test(text)) times--;
    return times === 0;
  });
}

module.exports = { DECODER, hiddenAt, isObfuscated };
