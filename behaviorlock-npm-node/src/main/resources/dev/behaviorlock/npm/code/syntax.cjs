'use strict';
// Parses JavaScript with Babel's parser, and reads the parts of a syntax tree that several steps need.

/** @typedef {{type: string, start: number, end: number, [key: string]: any}} Syntax */

const MODULE_SYNTAX =
  /(?:^|[;}]|\*\/)[ \t]{0,8}(?:import(?:\s+[\w$]+\s*(?:,|from\b)|\s*[{*"'])|export\s*[{*]|export\s+(?:default|const|let|var|function|class|async)\b)/m;

/** The properties that hold each kind of node's children, in the order of the source. */
const CHILDREN = new Map(
  Object.entries({
    'Program BlockStatement StaticBlock ClassBody': 'body',
    'ExpressionStatement ChainExpression': 'expression',
    'ReturnStatement ThrowStatement UnaryExpression UpdateExpression': 'argument',
    'SpreadElement RestElement YieldExpression AwaitExpression': 'argument',
    'IfStatement ConditionalExpression': 'test consequent alternate',
    'BinaryExpression LogicalExpression AssignmentExpression AssignmentPattern': 'left right',
    'FunctionDeclaration FunctionExpression ArrowFunctionExpression': 'params body',
    'ClassDeclaration ClassExpression': 'superClass body',
    'Property MethodDefinition PropertyDefinition': 'key value',
    'CallExpression NewExpression': 'callee arguments',
    'ArrayExpression ArrayPattern': 'elements',
    'ObjectExpression ObjectPattern': 'properties',
    'ForInStatement ForOfStatement': 'left right body',
    'SequenceExpression TemplateLiteral': 'expressions',
    'ExportNamedDeclaration ExportDefaultDeclaration': 'declaration',
    MemberExpression: 'object property',
    VariableDeclaration: 'declarations',
    VariableDeclarator: 'id init',
    ForStatement: 'init test update body',
    WhileStatement: 'test body',
    DoWhileStatement: 'body test',
    WithStatement: 'object body',
    LabeledStatement: 'body',
    SwitchStatement: 'discriminant cases',
    SwitchCase: 'test consequent',
    TryStatement: 'block handler finalizer',
    CatchClause: 'param body',
    TaggedTemplateExpression: 'tag quasi',
    ImportExpression: 'source options',
  }).flatMap(([types, keys]) => types.split(' ').map((type) => [type, keys.split(' ')])),
);

/** A file is beyond one of our bounds. */
class BoundError extends Error {}

/** @type {Function | undefined} */
let babel;

/** Babel hides the property `index` of every position, which takes a third of its time. The function that it keeps for that is made to skip it. */
function loadBabel() {
  const { defineProperty } = Object;
  Object.defineProperty = (object, key, descriptor) => (key === 'index' ? object : defineProperty(object, key, descriptor));
  try {
    return /** @type {Function} */ (require(`${__dirname}/babel-parser.cjs`).parse);
  } finally {
    Object.defineProperty = defineProperty;
  }
}

/**
 * Errors that only make Node refuse a file, such as a name declared twice, do not keep it from being read.
 * @param {string} text
 * @param {string[]} [plugins]
 * @returns {Syntax} in the form of ESTree
 */
function parse(text, plugins = []) {
  babel ??= loadBabel();
  const options = {
    plugins: [['estree', { classFeatures: true }], 'deprecatedImportAssert', 'explicitResourceManagement', ...plugins],
    allowReturnOutsideFunction: true,
    attachComment: false,
    createImportExpressions: true,
    errorRecovery: true,
  };
  return babel(text, { ...options, sourceType: looksLikeModule(text) ? 'module' : 'unambiguous' }).program;
}

/** @param {string} text */
function looksLikeModule(text) {
  return MODULE_SYNTAX.test(text);
}

/**
 * @param {Syntax} node
 * @returns {string[]}
 */
function childKeys(node) {
  return CHILDREN.get(node.type) ?? [];
}

/** @param {Syntax} node */
function isFunction(node) {
  const type = node.type;
  return type === 'FunctionExpression' || type === 'ArrowFunctionExpression' || type === 'FunctionDeclaration';
}

/**
 * @param {Syntax | null | undefined} node
 * @returns {string | undefined} the text of a string, or of a template without substitutions
 */
function stringOf(node) {
  if (node?.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined;
  return node?.type === 'TemplateLiteral' && node.quasis.length === 1 ? node.quasis[0].value.cooked : undefined;
}

/**
 * @param {Syntax} node a member expression, a property or a member of a class
 * @returns {string | undefined} its name however it is quoted, unless that is private, a number or computed
 */
function keyOf(node) {
  const key = node.type === 'MemberExpression' ? node.property : node.key;
  return !node.computed && key?.type === 'Identifier' ? key.name : stringOf(key);
}

module.exports = { BoundError, parse, looksLikeModule, childKeys, isFunction, stringOf, keyOf };
