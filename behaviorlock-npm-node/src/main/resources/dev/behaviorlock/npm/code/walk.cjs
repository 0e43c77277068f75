'use strict';
// Visits the syntax within some ranges of a file, and reads the text that an expression builds.

const { constantOf, originOf } = require('./origins.cjs');
const { childKeys } = require('./syntax.cjs');

/** @typedef {import('./syntax.cjs').Syntax} Syntax */
/** @typedef {import('./matching.cjs').Range} Range */
/** @typedef {{node: Syntax, up: Visit | null}} Visit A node, and the way back to the root. */

/** Stands in a text for a part that is computed. */
const UNKNOWN = '\0';
const MAX_PARTS = 64;

/**
 * Calls `visitor` for each node that starts within the ranges, in the order of the source.
 * @param {Syntax} root
 * @param {Range[]} ranges in order and apart
 * @param {(visit: Visit) => void} visitor
 */
function walk(root, ranges, visitor) {
  /** @type {Visit[]} */
  const pending = [{ node: root, up: null }];
  let next = 0;
  for (let visit = pending.pop(); visit; visit = pending.pop()) {
    const node = visit.node;
    while (next < ranges.length && ranges[next][1] <= node.start) next++;
    if (next === ranges.length) return;
    if (ranges[next][0] >= node.end) continue;
    if (ranges[next][0] <= node.start) visitor(visit);
    const keys = childKeys(node);
    for (let key = keys.length - 1; key >= 0; key--) {
      const child = node[keys[key]];
      if (Array.isArray(child)) {
        for (let at = child.length - 1; at >= 0; at--) if (child[at]) pending.push({ node: child[at], up: visit });
      } else if (child) {
        pending.push({ node: child, up: visit });
      }
    }
  }
}

/**
 * @param {Visit} visit
 * @returns {string | undefined} the text of a string, template, concatenation or joined path that is no part of another
 */
function textAt({ node, up }) {
  const isText =
    typeof node.value === 'string' || node.type === 'TemplateLiteral' || node.operator === '+' || joinedParts(node);
  if (!isText || (up?.node.operator === '+' && up.node.type === 'BinaryExpression')) return undefined;
  return textOf(node, { parts: MAX_PARTS });
}

/**
 * @param {Syntax} node
 * @param {{parts: number}} budget
 * @returns {string}
 */
function textOf(node, budget) {
  if (--budget.parts < 0) return UNKNOWN;
  if (node.type === 'BinaryExpression' && node.operator === '+') {
    const operands = [];
    for (; node.type === 'BinaryExpression' && node.operator === '+'; node = node.left) operands.push(node.right);
    return [node, ...operands.reverse()].map((operand) => constantPart(operand) ?? textOf(operand, budget)).join('');
  }
  if (node.type === 'TemplateLiteral') {
    const parts = node.expressions.map((/** @type {Syntax} */ inner) => textOf(inner, budget));
    return node.quasis
      .map((/** @type {Syntax} */ quasi, /** @type {number} */ at) => quasi.value.raw + (parts[at] ?? ''))
      .join('');
  }
  const joined = joinedParts(node);
  return joined?.parts.map((part) => textOf(part, budget)).join(joined.separator) ?? constantPart(node) ?? UNKNOWN;
}

/**
 * A long constant is inspected where it is written, and not again wherever it is used.
 * @param {Syntax} node
 */
function constantPart(node) {
  const text = constantOf(node);
  return text !== undefined && text.length > 300 && node.type === 'Identifier' ? UNKNOWN : text;
}

/**
 * @param {Syntax} node
 * @returns {{parts: Syntax[], separator: string} | undefined} for `path.join`, an array's `join` or a string's `concat`
 */
function joinedParts(node) {
  if (node.type !== 'CallExpression') return undefined;
  const { object, property, name } = node.callee.expressions?.at(-1) ?? node.callee;
  if (property?.name === 'concat' && (typeof object.value === 'string' || object.callee?.property?.name === 'concat')) {
    return { parts: [object, ...node.arguments], separator: '' };
  }
  if (!/^(?:join|resolve)$/.test(property?.name ?? name)) return undefined;
  if (object?.elements)
    return { parts: object.elements.filter(Boolean), separator: constantOf(node.arguments[0]) ?? ',' };
  return originOf(node.callee)?.[0] === 'path' ? { parts: node.arguments, separator: '/' } : undefined;
}

module.exports = { UNKNOWN, walk, textAt };
