'use strict';
// Parses JavaScript with acorn, and reads the parts of a syntax tree that several steps need.

/** @typedef {{type: string, start: number, end: number, [key: string]: any}} Syntax */
/** @typedef {{nodes: number}} Budget How many more syntax nodes may be made, which bounds time and memory. */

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

const HEAVY_NODES = new Set(
  [...CHILDREN.keys(), 'DebuggerStatement', 'BreakStatement'].filter((type) =>
    /(?<!Block)Statement|Function|Declarator|Property|Case/.test(type),
  ),
);

/** A file is beyond one of our bounds. */
class BoundError extends Error {}

/** @type {any} */
let Parser;

/** Loads acorn without the checks that only reject code, some of which take quadratic time. */
function loadParser() {
  return class extends require(`${__dirname}/acorn.cjs`).Parser {
    /** @type {Budget} */
    budget = { nodes: 0 };
    declareName() {}
    checkLocalExport() {}
    checkPropClash() {}
    validateRegExpPattern() {}
    /**
     * @param {Syntax} node
     * @param {string} type
     */
    finishNode(node, type) {
      // A statement or a function also takes the memory of its part of the outline.
      this.budget.nodes -= HEAVY_NODES.has(type) ? 4 : 1;
      if (this.budget.nodes < 0) throw new BoundError('the package has more code than is compared');
      node.type = type;
      node.end = this.lastTokEnd;
      return node;
    }
  };
}

/**
 * @param {string} text
 * @param {Budget} budget
 * @returns {Syntax}
 */
function parse(text, budget) {
  Parser ??= loadParser();
  let firstError;
  for (const sourceType of looksLikeModule(text) ? ['module', 'script'] : ['script', 'module']) {
    const parser = new Parser(
      { ecmaVersion: 'latest', sourceType, allowReturnOutsideFunction: true, checkPrivateFields: false },
      text,
    );
    parser.budget = budget;
    try {
      return parser.parse();
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      firstError ??= error;
    }
  }
  throw firstError;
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
