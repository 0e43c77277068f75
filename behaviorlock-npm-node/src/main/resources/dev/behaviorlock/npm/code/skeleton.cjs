'use strict';
// Makes a large file cheap to parse. Function bodies and tables that the other version has too, letter for letter, are
// blanked and leave a placeholder that stands for their text. Every offset stays as it is.

const { fingerprint } = require('./model.cjs');

/** @typedef {{start: number, end: number, inside: string}} Group */

const PLACEHOLDER = '$same';
const LEAST_BLANKED = 100;
const STRING = /'(?:[^'\\\n]+|\\[^])*'|"(?:[^"\\\n]+|\\[^])*"|\/\/.*|\/\*[^]*?\*\//y;
const PATTERN = /\/(?:[^/\\[\n]+|\\.|\[(?:[^\]\\\n]+|\\.)*\])+\//y;
const TEMPLATE_TEXT = /(?:[^`\\$]+|\\[^]|\$(?!\{))*(?:`|\$\{)/y;
const BEFORE_VALUE = /(?:[=(,[?:!&|;{}+\-*%<>~^]|(?<![\w$.])(?:return|typeof|case|else|in|of|void))$/;
/** Rewriting has to see these, since an expression that holds one cannot be put into an arrow function. */
const WAITS = /\b(?:await|yield)\b/;
const BEFORE_CONDITION = /(?<![\w$.])(?:if|for|while|switch|catch|with|await)$/;

/**
 * Finds brackets without parsing. If it is misled, the skeleton does not parse and the whole file is used.
 * @param {string} text
 * @returns {[start: number, end: number][]} the insides of function bodies, objects and arrays, inner ones first
 */
function groupsIn(text) {
  /** @type {[number, number][]} */
  const groups = [];
  /** @type {{start: number, kind: string}[]} */
  const open = [];
  const next = /['"`/()[\]{}]/g;
  let closedCondition = false;
  /** @param {RegExp} pattern @param {number} from */
  const pass = (pattern, from) => {
    pattern.lastIndex = from;
    if (!pattern.test(text)) return false;
    next.lastIndex = pattern.lastIndex;
    if (pattern === TEMPLATE_TEXT && text[next.lastIndex - 1] === '{') open.push({ start: from, kind: 'template' });
    return true;
  };
  while (next.test(text)) {
    const at = next.lastIndex - 1;
    const sign = text[at];
    let end = at;
    while (text.charCodeAt(end - 1) <= 32) end--;
    const before = text.slice(Math.max(0, end - 8), end);
    if (sign === '`') {
      pass(TEMPLATE_TEXT, at + 1);
    } else if (sign === '(') {
      open.push({ start: at, kind: BEFORE_CONDITION.test(before) ? 'condition' : 'other' });
    } else if (sign === '{' || sign === '[') {
      const isBody = sign === '{' && (before.endsWith('=>') || (before.endsWith(')') && !closedCondition));
      open.push({ start: at + 1, kind: isBody ? 'body' : /(?:[=(,[]|return)$/.test(before) ? 'table' : 'other' });
    } else if (')]}'.includes(sign)) {
      const { start = 0, kind } = open.pop() ?? {};
      closedCondition = kind === 'condition';
      if (kind === 'template') pass(TEMPLATE_TEXT, at + 1);
      else if (at - start >= LEAST_BLANKED && (kind === 'body' || (kind === 'table' && !WAITS.test(text.slice(start, at))))) groups.push([start, at]);
    } else if (!pass(STRING, at) && sign === '/' && (before.endsWith(')') ? closedCondition : BEFORE_VALUE.test(before))) {
      pass(PATTERN, at);
    }
  }
  return groups;
}

/**
 * @param {string} text
 * @param {string} other
 * @param {[start: number, end: number][]} [kept] ranges of the first that are not blanked
 * @returns {[string, string]} the skeletons of both
 */
function skeletonsOf(text, other, kept = []) {
  const [mine, theirs] = [text, other].map((each) => groupsIn(each).map(([start, end]) => ({ start, end, inside: each.slice(start, end) })));
  const ofOther = new Set(theirs.map(({ inside }) => inside));
  const shared = new Set(mine.map(({ inside }) => inside).filter((inside) => ofOther.has(inside)));
  for (const { start, end, inside } of mine) if (kept.some(([from, to]) => from <= end && start <= to + LEAST_BLANKED)) shared.delete(inside);
  const isShared = (/** @type {Group} */ { inside }) => shared.has(inside);
  return [blanked(text, mine.filter(isShared)), blanked(other, theirs.filter(isShared))];
}

/** @type {(text: string, groups: Group[]) => string} */
function blanked(text, groups) {
  const parts = [];
  let done = text.length;
  for (const { start, end, inside } of groups.reverse()) {
    if (end > done) continue;
    parts.push(text.slice(end, done), `${PLACEHOLDER}${fingerprint(inside)}`.padEnd(inside.length));
    done = start;
  }
  return text.slice(0, done) + parts.reverse().join('');
}

/** @param {import('./syntax.cjs').Syntax | null | undefined} node */
const isPlaceholder = (node) => node?.type === 'Identifier' && node.name.startsWith(PLACEHOLDER);

module.exports = { PLACEHOLDER, isPlaceholder, skeletonsOf };
