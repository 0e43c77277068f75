'use strict';
// Gives the same number to the copies of a changed function in a package's CommonJS, ES module and minified builds.

/** @typedef {import('./model.cjs').Unit} Unit */
/** @typedef {import('./model.cjs').Outline} Outline */
/** @typedef {{first: Unit, features: Set<string>, files: Set<Outline>, number: number}} Group */

/** How many groups of one name or feature a function is compared with, which keeps the time linear. */
const MAX_TRIES = 24;
/** A file with this many functions and statements may be a bundle, and so hold a copy of any other file. */
const MIN_BUNDLE_UNITS = 60;

/** @param {Unit[]} units in the order in which they are listed */
function numberGroups(units) {
  /** @type {Map<string | number, Group[]>} */
  const byKey = new Map();
  let count = 0;
  for (const unit of units) {
    if (unit.state !== 'changed') {
      unit.group = ++count;
      continue;
    }
    const features = new Set(unit.features);
    const longest = [...features].sort((a, b) => b.length - a.length).slice(0, 2);
    const keys = [
      unit.shape,
      ...[nameOf(unit), unit.parent?.group && `in ${unit.parent.group}`, ...longest].flatMap((key) => key || []),
    ];
    let group;
    let best = 0;
    for (const candidate of keys.flatMap((key) => byKey.get(key)?.slice(0, MAX_TRIES) ?? [])) {
      const score = likeness(unit, features, candidate);
      if (score > best) [group, best] = [candidate, score];
    }
    if (!group) {
      group = { first: unit, features, files: new Set(), number: ++count };
      for (const key of keys) if (!byKey.get(key)?.push(group)) byKey.set(key, [group]);
    }
    group.files.add(unit.outline);
    unit.group = group.number;
  }
}

/**
 * @param {Unit} unit
 * @param {Set<string>} features
 * @param {Group} group
 * @returns {number} zero unless the unit can be told to be the group's function
 */
function likeness(unit, features, { first, features: theirs, files }) {
  if (files.has(unit.outline) || unit.isFunction !== first.isFunction || !areBuilds(unit.outline, first.outline))
    return 0;
  const [name, theirName] = [nameOf(unit), nameOf(first)];
  if (name && theirName && name !== theirName) return 0;
  const named = name !== '' && name === theirName;
  if (unit.shape === first.shape) return named ? 4 : 3;
  const [fewer, more] = features.size < theirs.size ? [features, theirs] : [theirs, features];
  const shared = [...fewer].filter((feature) => more.has(feature)).length;
  const share = more.size === 0 ? 1 : shared / more.size;
  if (named) return share >= 0.5 ? 1 + share : 0;
  if (shared >= 2 && share >= 0.8) return share;
  // Little is left of a small function's text in a minified build, so its parameters and surroundings must agree too.
  const inSameFunction = unit.parent?.state === 'changed' && unit.parent.group === first.parent?.group;
  const isAlike = inSameFunction
    ? share >= 0.5
    : shared > 0 && share >= 0.7 && unit.outline.minified !== first.outline.minified;
  return isAlike && unit.isFunction && unit.parameters === first.parameters ? share / 2 : 0;
}

/**
 * @param {Unit} unit
 * @returns {string} without a bundler's suffix, and empty if a minifier chose it
 */
function nameOf({ name }) {
  return name.length <= 2 || name === 'default' || name === 'exports' ? '' : name.replace(/\$\d+$|\d$/, '');
}

/**
 * @param {Outline} one
 * @param {Outline} other
 */
function areBuilds(one, other) {
  const isBundle = (/** @type {Outline} */ file) => file.minified || file.units.length >= MIN_BUNDLE_UNITS;
  const stem = (/** @type {Outline} */ file) => file.path.slice(file.path.lastIndexOf('/') + 1).split('.')[0];
  return isBundle(one) || isBundle(other) || stem(one) === stem(other);
}

module.exports = { numberGroups };
