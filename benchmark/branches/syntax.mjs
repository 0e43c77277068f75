// Parses JavaScript, lists its branches, and finds those that an update changed.
import { parse } from 'acorn';

/** @typedef {import('acorn').AnyNode} SyntaxNode */

/**
 * @typedef {object} Branch
 * @property {string} file
 * @property {string} kind
 * @property {SyntaxNode} node
 * @property {string} code its own syntax, without that of the branches inside it
 * @property {string} context the condition or name that tells it from other branches with the same code
 */

/**
 * The syntax tree of a script or module, or nothing for other text, such as JSX.
 * @param {string} text
 */
export function parseProgram(text) {
  for (const sourceType of /** @type {const} */ (['script', 'module'])) {
    try {
      return parse(text, { ecmaVersion: 'latest', sourceType, allowReturnOutsideFunction: true, locations: true });
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return undefined;
}

/**
 * The position of the first statement that is no directive, such as 'use strict'.
 * @param {import('acorn').Program} program
 */
export function startOfCode(program) {
  return program.body.find((statement) => !('directive' in statement))?.start ?? program.end;
}

/**
 * @param {SyntaxNode} node
 * @returns {SyntaxNode[]}
 */
export function children(node) {
  return Object.values(node)
    .flat()
    .filter((value) => typeof value?.type === 'string');
}

/**
 * The branches that a node opens, each as its kind, its node and its context.
 * @param {SyntaxNode} node
 * @returns {[string, SyntaxNode | null | undefined, unknown][]}
 */
function armsOf(node) {
  switch (node.type) {
    case 'Program':
      return [['top level', node, null]];
    case 'FunctionDeclaration':
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return [['function', node.body, [node.id, node.params]]];
    case 'IfStatement':
      return [
        ['if', node.consequent, node.test],
        ['else', node.alternate?.type === 'IfStatement' ? null : node.alternate, node.test],
      ];
    case 'ConditionalExpression':
      return [
        ['?', node.consequent, node.test],
        [':', node.alternate, node.test],
      ];
    case 'LogicalExpression':
      return [[node.operator, node.right, node.left]];
    case 'SwitchCase':
      return [['case', node.consequent.length > 0 ? node : null, node.test]];
    case 'ForStatement':
    case 'ForInStatement':
    case 'ForOfStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
      return [['loop', node.body, node.type]];
    case 'CatchClause':
      return [['catch', node.body, node.param]];
    default:
      return [];
  }
}

/**
 * @param {SyntaxNode} node
 * @returns {SyntaxNode[]}
 */
function descendants(node) {
  return [node, ...children(node).flatMap(descendants)];
}

/**
 * @param {string} file
 * @param {SyntaxNode} program
 * @returns {Branch[]}
 */
export function branchesOf(file, program) {
  const arms = descendants(program).flatMap(armsOf);
  const armNodes = new Set(arms.map(([, node]) => node));
  /** Layout, comments and the short names that a minifier chooses are no change. @param {unknown} syntax */
  const describe = (syntax) =>
    JSON.stringify(syntax, (key, value) => {
      if (['start', 'end', 'loc', 'raw'].includes(key) || typeof value === 'bigint') return undefined;
      if (key !== '' && armNodes.has(value)) return 'branch';
      return value?.type === 'Identifier' && value.name.length <= 2 && key !== 'property' ? 'short name' : value;
    });
  return arms.flatMap(([kind, node, context]) =>
    node ? [{ file, kind, node, code: describe(node), context: kind + describe(context) }] : [],
  );
}

/**
 * The new branches that are left when each old one has been paired with one of the same code, the closest first.
 * @param {Branch[]} oldBranches
 * @param {Branch[]} newBranches
 */
export function changedBranches(oldBranches, newBranches) {
  const unpairedOld = new Set(oldBranches);
  const unpairedNew = new Set(newBranches);
  /** @type {((branch: Branch) => string)[]} */
  const keys = [
    ({ file, context, code }) => file + context + code,
    ({ file, code }) => file + code,
    ({ context, code }) => context + code,
  ];
  for (const key of keys) {
    /** @type {Map<string, Branch[]>} */
    const waiting = new Map();
    for (const branch of unpairedOld) waiting.set(key(branch), [...(waiting.get(key(branch)) ?? []), branch]);
    for (const branch of unpairedNew) {
      const partner = waiting.get(key(branch))?.shift();
      if (partner) {
        unpairedOld.delete(partner);
        unpairedNew.delete(branch);
      }
    }
  }
  return [...unpairedNew];
}
