'use strict';
// Finds what code asks about its surroundings.

const { GLOBAL, originOf } = require('./origins.cjs');
const { variablesAt } = require('./secrets.cjs');
const { walk } = require('./walk.cjs');

/** @typedef {import('./syntax.cjs').Syntax} Syntax */
/** @typedef {import('./model.cjs').Outline} Outline */
/** @typedef {import('./walk.cjs').Visit} Visit */

/** The question that the use of a global, or of a module's member, asks. */
const BY_ORIGIN = Object.entries({
  timer: /^(?:<global>|timers)\.(?:setTimeout|setInterval|requestIdleCallback|scheduler)$/,
  date: /^<global>\.Date\.now$/,
  ci: /^os\.(?:userInfo|hostname)$|^(?:is-ci|ci-info|is-in-ci|std-env\.isCI)\b/,
  platform: /^(?:<global>\.process\.platform|os\.(?:platform|type))$|^is-(?:windows|wsl)\b/,
  browser:
    /^<global>\.(?:document|location|navigator|localStorage|sessionStorage|indexedDB|XMLHttpRequest|ethereum|solana|phantom|tronWeb|keplr|BinanceChain|web3)$/,
});
const BY_VARIABLE = Object.entries({
  ci: /^(?:CI|CI_\w+|CONTINUOUS_INTEGRATION|BUILD_(?:ID|NUMBER)|GITHUB_(?:ACTIONS?|WORKFLOW|RUN_ID)|GITLAB_CI|TRAVIS|CIRCLECI|JENKINS_\w+|BUILDKITE|TF_BUILD|USER|USERNAME|LOGNAME|HOSTNAME|COMPUTERNAME)$/,
  platform: /^(?:OS|OSTYPE|APPDATA|LOCALAPPDATA|WINDIR|SystemRoot)$/i,
});
/** The answer often comes from another file, under a name that tells the question. */
const BY_NAME = Object.entries({
  ci: /^_?is_?CI$/i,
  platform: /^_?is_?(?:win(?:dows|32)?|mac(?:os)?|darwin|osx|linux)$/i,
  browser: /^_?(?:is|in)_?browser$/i,
});
/** What follows `typeof window` where code only looks for the global object, to keep it or to export to it. */
const GLOBAL_PROBE =
  /(?:[?:&=(,|]|return)\s*window\b(?!\s*(?:[.[]|[!=]=|&&|\?))|window\.[\w$]+\s*=\s*[\w$]+(?:\(\))?\s*[;:,)}\n]|window\.(?:Math|Object|window)\b/;
const MCP_PACKAGE = /^(?:@modelcontextprotocol\/|(?:fastmcp|mcp-framework|tmcp)$)/;
const MCP_TEXT = /@modelcontextprotocol\/(?:sdk|server)|["'`]tools\/(?:list|call)["'`]/;
/** A helper or constant that the code uses asks on its behalf, up to this length and number of steps. */
const MAX_HELPER = 2000;
const MAX_STEPS = 2;

/**
 * @param {Outline} outline
 * @param {import('./matching.cjs').Range[]} ranges
 * @param {boolean} followsHelpers
 * @returns {Set<string>}
 */
function questionsIn(outline, ranges, followsHelpers) {
  const questions = new Set();
  /** @type {Map<Syntax, number>} */
  const helpers = new Map([[outline.program, 0]]);
  for (const [root, steps] of helpers) {
    walk(root, steps === 0 ? ranges : [[root.start, root.end]], (visit) => {
      questions.add(questionAt(visit, outline.text));
      const value = followsHelpers && steps < MAX_STEPS && visit.node.binding?.value;
      if (value && value.end - value.start <= MAX_HELPER && !helpers.has(value)) helpers.set(value, steps + 1);
    });
  }
  questions.delete(undefined);
  return questions;
}

/**
 * @param {Visit} visit
 * @param {string} text
 * @returns {string | undefined}
 */
function questionAt({ node, up }, text) {
  if (typeof node.value === 'string') return /(?:^|\/)\.git(?:\/|$)/.test(node.value) ? 'ci' : undefined;
  if (node.callee)
    return node.arguments.length === 0 && originOf(node.callee)?.join() === `${GLOBAL},Date` ? 'date' : undefined;
  if (node.name === 'window' && node.scope && !node.binding && up) {
    const isProbe =
      up.node.operator === 'typeof' ? GLOBAL_PROBE.test(text.slice(node.end, node.end + 160)) : !isPageMember(up);
    if (!isProbe) return 'browser';
  }
  if (node.type === 'Identifier' || node.type === 'MemberExpression') {
    const name = node.name === undefined ? undefined : answer(BY_NAME, node.name);
    const origin = name ? null : originOf(node);
    const question = name ?? (origin ? answer(BY_ORIGIN, origin.join('.')) : undefined);
    if (question || node.type === 'Identifier') return question;
  }
  return variablesAt(node)
    .map((name) => answer(BY_VARIABLE, name))
    .find(Boolean);
}

/** @param {Visit} member a use of `window` */
function isPageMember({ node }) {
  return /^(?:fetch|addEventListener|open|postMessage|WebSocket|on[a-z]+)$/.test(node.property?.name);
}

/**
 * @param {[string, RegExp][]} table
 * @param {string} text
 */
function answer(table, text) {
  return table.find(([, pattern]) => pattern.test(text))?.[0];
}

/**
 * @param {import('./package-files.cjs').PackageFiles} files
 * @param {Iterable<string>} reached
 * @returns {string | undefined} a file that shows that the package speaks MCP
 */
function speakerOfMcp(files, reached) {
  const { dependencies, peerDependencies } = files.manifest('');
  if (Object.keys({ ...dependencies, ...peerDependencies }).some((name) => MCP_PACKAGE.test(name)))
    return 'package.json';
  return [...reached].find(
    (path) => files.byPath.get(path)?.kind === 'javascript' && MCP_TEXT.test(files.text(files.byPath.get(path)?.now)),
  );
}

module.exports = { questionsIn, speakerOfMcp };
