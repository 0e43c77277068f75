'use strict';
// Finds the files that entry points reach. It scans text and parses nothing, so it errs towards reaching too much.

const { posix } = require('node:path');

/** @typedef {import('./package-files.cjs').PackageFiles} PackageFiles */
/** @typedef {import('./entry-points.cjs').Specifiers} Specifiers */

/** A literal after `from`, `import` or `require`, or a relative one that any function is called with. */
const LOAD =
  /(?:\b(?:from|import)\s{0,9}|(?:require|import|resolve|Worker|fork|URL)\s{0,9}\((?:\s|\/\*[^*]{0,200}\*\/){0,99}|\((?=["'`]\.\.?\/))["'`]([^"'`\n]{1,300})["'`](\s{0,9}(?:\+|\.concat))?/g;
/** A path that is built from the file's own directory, for one of the calls that load code. */
const BESIDE =
  /(?:require|import|Worker|fork)\s{0,9}\([\w$.,()\s`{]{0,60}?(?:__dirname|import\.meta\.dirname)\}?((?:\s{0,9}[,+]\s{0,9}["'`][^"'`\n]{0,200}["'`]){0,9}|[^`\n]{0,200}`)\s{0,9}([,+])?/g;
/** A script beside the file, whose path may wait in a variable for a worker or a child process. */
const SCRIPT_BESIDE = /__dirname((?:\s{0,9}[,+]\s{0,9}["'`][^"'`\n]{0,200}["'`]){1,9})/g;

/**
 * @param {PackageFiles} files
 * @param {Specifiers} specifiers
 * @param {{path: string}[]} entries
 * @returns {Map<string, string[]>} the reached files, nearest first, each with the files that load it
 */
function reach(files, specifiers, entries) {
  /** @type {Map<string, string[]>} */
  const reached = new Map(entries.map(({ path }) => [path, []]));
  const prefixes = new Set();
  for (const from of reached.keys()) {
    const file = files.byPath.get(from);
    if (!file || file.kind === 'json') continue;
    for (const [specifier, isPrefix] of loadsOf(files.text(file.now))) {
      let targets;
      if (isPrefix) {
        const prefix = posix.join(posix.dirname(from), specifier).replace(/^\.\/?$/, '');
        if (!specifier.startsWith('.') || prefixes.has(prefix)) continue;
        prefixes.add(prefix);
        targets = files.startingWith(prefix).filter((path) => files.byPath.get(path)?.kind !== 'other');
      } else {
        targets = specifiers.resolve(from, specifier);
      }
      for (const target of targets) if (!reached.get(target)?.push(from)) reached.set(target, [from]);
    }
  }
  return reached;
}

/**
 * @param {string} text
 * @returns {Map<string, boolean>} the specifiers, and for each whether something computed follows it
 */
function loadsOf(text) {
  const loads = new Map();
  const add = (/** @type {string} */ literal, /** @type {boolean} */ continues) => {
    const [specifier, ...computed] = literal.split('${');
    loads.set(specifier, loads.get(specifier) || continues || computed.length > 0);
  };
  for (const [whole, literal, more] of text.matchAll(LOAD)) {
    const isComputed = more !== undefined || literal.includes('${');
    if (isComputed && !/^(?:require|import)/.test(whole)) continue;
    add(/^(?:Worker|fork|URL)/.test(whole) && !literal.startsWith('.') ? `./${literal}` : literal, isComputed);
  }
  if (!text.includes('dirname')) return loads;
  for (const [, parts, more] of text.matchAll(BESIDE))
    add(joined(parts) + (more === ',' ? '/' : ''), more !== undefined);
  if (/\b(?:Worker|fork|execPath)\b/.test(text)) {
    for (const [, parts] of text.matchAll(SCRIPT_BESIDE)) add(joined(parts), false);
  }
  return loads;
}

/** @param {string} parts the literals that follow `__dirname`, as they are written */
function joined(parts) {
  return `./${parts.replace(/\s*\+\s*|["'`]/g, '').replace(/\s*,\s*/g, '/')}`;
}

module.exports = { loadsOf, reach };
