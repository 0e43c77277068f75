// Puts a probe into each changed branch of an update.
import fs from 'node:fs';
import path from 'node:path';
import { branchesOf, changedBranches, children, parseProgram, startOfCode } from './syntax.mjs';

/** @typedef {import('./syntax.mjs').SyntaxNode} SyntaxNode */
/** @typedef {{ at: number, text: string }} Insertion */
/** @typedef {{ text: string, program: import('acorn').Program }} Source */
/** @typedef {{ number: number, file: string, line?: number, kind: string }} Probe */

/** Matches the system call of a probe in a trace, and captures its number. */
export const PROBE_IN_TRACE = /access\w*\((?:AT_FDCWD[^,]*, )?"\/branch-probe\/(\d+)"/g;

/** Tests, examples and tool settings, which no user of a package loads. */
const NOT_SHIPPED_CODE = /(^|\/)(tests?|__tests__|examples?|bench(marks?)?|docs?)[/.]|\.(test|spec|config)\.|(^|\/)\./;

/**
 * Gives the edited files of both versions, and the probes in the new one.
 * @param {string} oldDirectory
 * @param {string} newDirectory
 */
export function addProbes(oldDirectory, newDirectory) {
  const oldSources = readSources(oldDirectory);
  const newSources = readSources(newDirectory);
  const changed = changedBranches(allBranches(oldSources), allBranches(newSources));
  /** @type {Record<string, string>} */
  const oldEdits = {};
  /** @type {Record<string, string>} */
  const newEdits = {};
  for (const [file, source] of newSources) {
    const wrappers = changed.flatMap((branch, number) => (branch.file === file ? [probeFor(branch.node, number)] : []));
    if (wrappers.length === 0) continue;
    // Outer branches come first, so at one position the inner ones close first and open last.
    const closings = wrappers.flatMap(({ close }) => close ?? []).reverse();
    const openings = wrappers.flatMap(({ open }) => open ?? []);
    newEdits[file] = insert(source.text, [importOfFs(source), ...closings, ...openings]);
    if (!parseProgram(newEdits[file])) throw new Error(`The probes broke ${path.join(newDirectory, file)}.`);
    // The old version gets the import too, so that only the probes differ.
    const old = oldSources.get(file);
    if (old) oldEdits[file] = insert(old.text, [importOfFs(old)]);
  }
  /** @type {Probe[]} */
  const probes = changed.map(({ file, kind, node }, number) => ({ number, file, line: node.loc?.start.line, kind }));
  return { oldEdits, newEdits, probes };
}

/** @param {string} directory */
function readSources(directory) {
  /** @type {Map<string, Source>} */
  const sources = new Map();
  for (const file of fs.readdirSync(directory, { recursive: true, encoding: 'utf8' }).sort()) {
    if (NOT_SHIPPED_CODE.test(file) || !fs.statSync(path.join(directory, file)).isFile()) continue;
    const text = fs.readFileSync(path.join(directory, file), 'utf8');
    const program = /\.[cm]?js$/.test(file) || /^#!.*node/.test(text) ? parseProgram(text) : undefined;
    if (program) sources.set(file, { text, program });
  }
  return sources;
}

/** @param {Map<string, Source>} sources */
function allBranches(sources) {
  return [...sources].flatMap(([file, { program }]) => branchesOf(file, program));
}

/**
 * @param {Source} source
 * @returns {Insertion}
 */
function importOfFs({ program }) {
  const binding = program.sourceType === 'module' ? "import probedFs from 'fs'" : "var probedFs = require('fs')";
  return { at: startOfCode(program), text: `${binding};` };
}

/**
 * @param {SyntaxNode} node a branch
 * @param {number} number
 * @returns {{ open?: Insertion, close?: Insertion }}
 */
function probeFor(node, number) {
  const probe = `probedFs.existsSync('/branch-probe/${number}')`;
  if (node.type === 'Program' || node.type === 'BlockStatement' || node.type === 'SwitchCase') {
    const last = (node.type === 'SwitchCase' ? node.consequent : node.body).find(leaves);
    if (last?.type === 'BlockStatement') return probeFor(last, number);
    if (last) return { open: { at: last.start, text: `;${probe};` } };
    if (node.type === 'BlockStatement') return { close: { at: node.end - 1, text: `;${probe};` } };
    return { close: { at: node.end, text: `${node.type === 'Program' ? '\n' : ''};${probe};` } };
  }
  let [before, after] = [`(${probe}, `, ')'];
  if (node.type.endsWith('Statement') || node.type === 'VariableDeclaration') {
    [before, after] = leaves(node) ? [`{${probe};`, '}'] : ['{', `;${probe};}`];
  }
  return { open: { at: node.start, text: before }, close: { at: node.end, text: after } };
}

/**
 * Whether the statement after this one can never run, so that a probe has to stand before it.
 * @param {SyntaxNode | null | undefined} node
 * @returns {boolean}
 */
function leaves(node) {
  switch (node?.type) {
    case 'ReturnStatement':
    case 'ThrowStatement':
    case 'BreakStatement':
    case 'ContinueStatement':
      return true;
    case 'ExpressionStatement':
      return isExit(node.expression);
    case 'BlockStatement':
      return node.body.some(leaves);
    case 'IfStatement':
      return leaves(node.consequent) && leaves(node.alternate);
    case 'TryStatement':
      return leaves(node.finalizer) || (leaves(node.block) && (!node.handler || leaves(node.handler.body)));
    case 'SwitchStatement':
      return node.cases.some(({ test }) => !test) && !hasBreak(node) && !!node.cases.at(-1)?.consequent.some(leaves);
    case 'WhileStatement':
    case 'DoWhileStatement':
    case 'ForStatement':
      return (!node.test || (node.test.type === 'Literal' && !!node.test.value)) && !hasBreak(node);
    default:
      return false;
  }
}

/** @param {SyntaxNode} node */
function isExit(node) {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return false;
  return children(node.callee).map((part) => ('name' in part ? part.name : '')).join('.') === 'process.exit';
}

/**
 * Whether a loop or switch has a `break` of its own.
 * @param {SyntaxNode} node
 * @returns {boolean}
 */
function hasBreak(node) {
  const inner = children(node).filter(({ type }) => !/^(For|While|DoWhile|SwitchStatement)/.test(type));
  return node.type === 'BreakStatement' || inner.some(hasBreak);
}

/**
 * @param {string} text
 * @param {Insertion[]} insertions those at one position keep their order
 */
function insert(text, insertions) {
  const sorted = insertions.toSorted((a, b) => a.at - b.at);
  const pieces = sorted.map((insertion, index) => insertion.text + text.slice(insertion.at, sorted[index + 1]?.at));
  return text.slice(0, sorted[0].at) + pieces.join('');
}
