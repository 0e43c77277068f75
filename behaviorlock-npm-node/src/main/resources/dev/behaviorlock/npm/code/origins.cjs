'use strict';
// Follows variables, imports and bundlers' wrappers back to the module or global that an expression stands for.

const { isFunction, keyOf, stringOf } = require('./syntax.cjs');

/** @typedef {import('./syntax.cjs').Syntax} Syntax */
/** @typedef {import('./model.cjs').Binding} Binding */
/** @typedef {string[]} Origin A module's name, or `GLOBAL`, and the properties taken from it. `()` is a call. */

const GLOBAL = '<global>';
const MAX_STEPS = 12;
const GLOBAL_OBJECTS = new Set(['globalThis', 'global', 'window', 'self']);
const REQUIRE_NAME = /^(?:_*require\w?|__non_webpack_require__|nodeRequire|__WEBPACK_EXTERNAL_createRequire\w*)$/;
const WRAPPER_NAME = /^_*(?:interop|import(?:Default|Star)|toESM|getDefaultExport|promisify)/i;
const WRAPPER_GLOBAL = /^(?:require|process|window|document|global|globalThis)$/;
const NODE_MODULE = /^(?:node:.+|child_process|fs|fs\/promises|https?|http2|net|tls|dgram|dns|vm|os|worker_threads)$/;

/**
 * @param {Syntax | null | undefined} node
 * @param {number} [steps] how many steps were taken so far
 * @returns {Origin | null}
 */
function originOf(node, steps = 0) {
  if (!node || steps > MAX_STEPS) return null;
  switch (node.type) {
    case 'Identifier':
      if (node.binding) return originOfBinding(node.binding, steps);
      return node.scope ? member([GLOBAL], node.name) : null;
    case 'MemberExpression': {
      const object = originOf(node.object, steps + 1);
      return object && member(object, keyOf(node) ?? constantOf(node.property) ?? '*');
    }
    case 'CallExpression':
    case 'NewExpression':
      return originOfCall(node, steps + 1);
    case 'ImportDeclaration':
    case 'ImportExpression':
      return moduleNamed(constantOf(node.source));
    case 'SequenceExpression':
      return originOf(node.expressions.at(-1), steps + 1);
    case 'AwaitExpression':
    case 'ChainExpression':
      return originOf(node.argument ?? node.expression, steps + 1);
    case 'AssignmentExpression':
      return originOf(node.right, steps + 1);
    // Each branch counts as many steps, so that a tree of them is not searched whole.
    case 'LogicalExpression':
      return originOf(node.right, steps + 3) ?? originOf(node.left, steps + 3);
    case 'ConditionalExpression':
      return originOf(node.consequent, steps + 3) ?? originOf(node.alternate, steps + 3);
    default:
      return null;
  }
}

/**
 * @param {Binding} binding
 * @param {number} [steps]
 */
function originOfBinding(binding, steps = 0) {
  // A wrapper around a module gets these as parameters, under their usual names.
  if (binding.isParameter && !binding.value) {
    if (WRAPPER_GLOBAL.test(binding.name)) return member([GLOBAL], binding.name);
    return NODE_MODULE.test(binding.name) ? [binding.name] : null;
  }
  const origin = originOf(binding.value, steps + 1);
  return origin && binding.path.reduce(member, origin);
}

/**
 * @param {Syntax} node
 * @param {number} steps
 * @returns {Origin | null}
 */
function originOfCall(node, steps) {
  const { callee, arguments: given } = node;
  const name = callee.name ?? (callee.type === 'MemberExpression' ? keyOf(callee) : undefined) ?? '';
  const bundled = callee.binding && given[0]?.type === 'Literal' && callee.scope.find(bundledModule(given[0].value));
  if (bundled) return originOfBinding(bundled, steps);
  const called = originOf(callee, steps + 1);
  // webpack reads a default export through a function.
  if (called?.length === 1 && given.length === 0 && NODE_MODULE.test(called[0])) return called;
  const last = called?.at(-1) ?? '';
  const first = given.length === 1 ? constantOf(given[0]) : undefined;
  const loads =
    REQUIRE_NAME.test(name) ||
    last === 'require' ||
    last === 'getBuiltinModule' ||
    called?.at(-2) === 'createRequire' ||
    // A minifier renames a bundler's `require`, but not the module that it is asked for.
    (callee.binding && !called && first !== undefined && name.length <= 2 && NODE_MODULE.test(first));
  if (loads && first !== undefined) return moduleNamed(first);
  if (last === 'bind' && called) return called.slice(0, -1);
  const unwraps = WRAPPER_NAME.test(name) || last === 'promisify' || (name.length <= 2 && !called);
  if (unwraps && given.length > 0) {
    const inner = originOf(given[0], steps + 2);
    if (inner && (name.length > 2 || (inner.length === 1 && inner[0] !== GLOBAL))) return inner;
  }
  // Some compilers load a module on first use, through a function that holds the only `require`.
  const lazy = given.length === 0 && callee.binding?.value;
  if (lazy && isFunction(lazy)) {
    const first = lazy.expression ? lazy.body : lazy.body.body[0];
    const inner = originOf(first?.declarations?.[0].init ?? first?.argument ?? first, steps + 2);
    if (inner?.length === 1) return inner;
  }
  return called && [...called, '()'];
}

/** @param {string | undefined} specifier */
function moduleNamed(specifier) {
  if (specifier === undefined) return null;
  const name = specifier.replace(/^node:/, '');
  return name === 'process' ? [GLOBAL, name] : [name.replace(/^(fs|dns|timers)\/promises$/, '$1')];
}

/**
 * @param {Origin} origin
 * @param {string} key
 * @returns {Origin}
 */
function member(origin, key) {
  const isAlias = origin[0] === GLOBAL ? origin.length === 1 && GLOBAL_OBJECTS.has(key) : key === 'promises';
  return isAlias || key === 'default' ? origin : [...origin, key];
}

/**
 * @param {Syntax | null | undefined} node
 * @param {number} [steps]
 * @returns {string | undefined} the text of an expression that is made of strings and constants alone
 */
function constantOf(node, steps = 0) {
  if (!node || steps > 6) return undefined;
  if (node.type === 'Identifier') {
    return node.binding?.path.length === 0 ? constantOf(node.binding.value, steps + 2) : undefined;
  }
  if (node.type !== 'BinaryExpression' || node.operator !== '+') return stringOf(node);
  const right = constantOf(node.right, steps + 1);
  const left = right === undefined ? undefined : constantOf(node.left, steps + 1);
  return left === undefined ? undefined : left + right;
}

/**
 * @param {unknown} id
 * @returns {string} the name that an outline declares for a bundle's module, which no variable can have
 */
function bundledModule(id) {
  return `module ${id}`;
}

module.exports = { GLOBAL, bundledModule, originOf, originOfBinding, constantOf };
