'use strict';
// Says what a user would call to get to a function. TriggerField.java reads these spellings.

/** @typedef {import('./model.cjs').Unit} Unit */

/** How commander, cac, sade and yargs declare a subcommand. */
const SUBCOMMAND = /\.command\(\s*["'`]([\w:-]+)/g;
const MOST_CALLERS = 50;
const CONTEXT = 2000;

/**
 * @param {Unit} unit
 * @returns {string | undefined} the subcommand whose handler it is
 */
function subcommandOf({ outline, parent, start, name }) {
  const before = parent && !name ? outline.text.slice(Math.max(parent.start, start - CONTEXT), start) : '';
  if (!before.includes('.command(')) return undefined;
  const declared = [...before.matchAll(SUBCOMMAND)].at(-1);
  const isLastArgument = declared && /^[^;]*,\s*$/.test(before.slice(declared.index)) && !/\)\s*\./.test(before.slice(declared.index));
  return isLastArgument || /\.action\(\s*$/.test(before) ? declared?.[1] : undefined;
}

/** @param {Unit} unit */
const isAnonymous = ({ name }) => name === '' || name === 'default' || name === 'exports';

/** @param {Unit} unit a top-level statement */
const exportsSomething = ({ isFunction, outline, start }) => !isFunction && /^(?:(?:module\.)?exports\b|export\b)/.test(outline.text.slice(start, start + 20));

/**
 * @param {Unit} unit
 * @returns {string | undefined} how a user starts it, if it is a subcommand's handler or its file exports it
 */
function wayIn(unit) {
  const subcommand = subcommandOf(unit);
  if (subcommand) return `subcommand ${subcommand}`;
  const statement = [unit.parent, ...(unit.binding?.users ?? [])].find((user) => user && exportsSomething(user));
  if (statement && !isAnonymous(unit)) return `call of ${unit.name}`;
  const head = statement ? unit.outline.text.slice(statement.start, unit.start) : '';
  const [, name] = /^(?:(?:module\.)?exports\.|export\s+(?:const|let|var)\s+)(?!default\b)([\w$]+)/.exec(head) ?? [];
  return name ? `call of ${name}` : /^(?:export\s+default|module\.exports\b|exports\.default)/.test(head) ? `default export of ${unit.outline.path}` : undefined;
}

/**
 * @param {Unit} unit
 * @returns {string} the nearest export or subcommand that leads to it, or else the nearest name around it, or else its file
 */
function triggerOf(unit) {
  const leading = new Set([unit]);
  for (const each of leading) {
    const trigger = wayIn(each);
    if (trigger) return trigger;
    const users = each.binding ? [...each.binding.users, ...each.callers] : isAnonymous(each) ? [each.parent] : [];
    for (const user of users) if (user?.isFunction && leading.size < MOST_CALLERS) leading.add(user);
  }
  for (let around = /** @type {Unit | null} */ (unit); around?.isFunction; around = around.parent) {
    if (!isAnonymous(around)) return `call of ${around.name}`;
  }
  return `callback of ${unit.outline.path}`;
}

module.exports = { subcommandOf, triggerOf };
