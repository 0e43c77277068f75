'use strict';
// Finds the constants that a function compares its parameters with. A branch that is taken with such an argument gives a
// better finding than one that is forced.

const { constantOf } = require('./origins.cjs');
const { keyOf } = require('./syntax.cjs');

/** @typedef {import('./syntax.cjs').Syntax} Syntax */
/** @typedef {{parameter: number, keys: string[], value: string | number}} Constant The keys lead from the parameter to the value. */

const SEARCH = /^(?:includes|startsWith|endsWith|indexOf)$/;
/** Passing such a value would make us, and not the package, choose a place to act on. */
const PLACE = /^$|^[.~/\\*]|^localhost$|^[\d.:]+$/;

/**
 * @param {Syntax} node
 * @returns {[subject: Syntax, constant: Syntax][]}
 */
function comparedAt(node) {
  if (/^[!=]==?$/.test(node.operator)) return [[node.left, node.right], [node.right, node.left]];
  if (node.cases) return node.cases.map((/** @type {Syntax} */ { test }) => [node.discriminant, test]);
  const [given] = SEARCH.test(node.callee?.property?.name) ? node.arguments : [];
  if (!given) return [];
  return node.callee.object.elements?.map((/** @type {Syntax} */ element) => [given, element]) ?? [[node.callee.object, given]];
}

/**
 * @param {Syntax} node
 * @param {Syntax[]} parameters of the function around it
 * @returns {Constant[]}
 */
function constantsAt(node, parameters) {
  return comparedAt(node).flatMap(([subject, constant]) => {
    const value = typeof constant?.value === 'number' ? constant.value : constantOf(constant);
    if (value === undefined || (typeof value === 'string' && (value.length > 200 || PLACE.test(value)))) return [];
    const keys = [];
    for (; subject.type === 'MemberExpression'; subject = subject.object) keys.unshift(keyOf(subject) ?? '0');
    const { binding } = subject;
    const declares = (/** @type {Syntax} */ { left, properties, binding: own }) =>
      (left?.binding ?? own) === binding || (left?.properties ?? properties)?.some((/** @type {Syntax} */ { value }) => value?.binding === binding);
    const parameter = binding?.isParameter ? parameters.findIndex(declares) : -1;
    return parameter < 0 ? [] : { parameter, keys: [...binding.path, ...keys], value };
  });
}

module.exports = { constantsAt };
