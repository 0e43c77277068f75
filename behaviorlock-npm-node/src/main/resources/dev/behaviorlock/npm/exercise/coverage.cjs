'use strict';
// Tells the trace which of the plan's functions and sites ran, from V8's own count.
const { fileOf, note } = require('../notes.cjs');
const { ask } = require('./inspector.cjs');

/** @typedef {import('./main.cjs').Plan} Plan */
/** @typedef {{startOffset: number, endOffset: number, count: number}} Range */

const IDS_PER_NOTE = 40;

/**
 * @template {{file: string}} T
 * @param {T[]} items
 * @returns {Map<string, T[]>}
 */
function byFile(items) {
  const groups = new Map();
  for (const item of items) (groups.get(item.file) ?? groups.set(item.file, []).get(item.file)).push(item);
  return groups;
}

/**
 * @param {string} kind
 * @param {number[]} ids
 */
function noteAll(kind, ids) {
  for (let from = 0; from < ids.length; from += IDS_PER_NOTE) note(kind, ids.slice(from, from + IDS_PER_NOTE).join('-'));
}

/** @param {Plan} plan */
function start(plan) {
  const units = byFile(plan.units);
  const sites = byFile(plan.sites);
  /** @type {Set<number>} */
  const ran = new Set();
  /** @type {Set<number>} */
  const passed = new Set();
  /** @type {Map<string, Map<number, number>>} For each file that was evaluated, where its known functions start and end. */
  const functionsIn = new Map();
  /** @type {number[]} */
  let unreported = [];
  ask('Profiler.enable');
  // Counting blocks slows all code down, and only sites need it.
  const detailed = plan.sites.length > 0;
  ask('Profiler.startPreciseCoverage', { callCount: detailed, detailed });

  /** @param {import('./main.cjs').Unit} unit */
  function entered(unit) {
    if (!ran.has(unit.id) && unit.changed) unreported.push(unit.id);
    ran.add(unit.id);
  }

  /**
   * @param {string} file
   * @param {Range[][]} functions each with its whole range first, and then its blocks
   * @param {number} shift what to add to an offset to get the file's own
   * @returns {number[]} the sites that were passed for the first time
   */
  function count(file, functions, shift) {
    const ends = new Map(functions.filter(([whole]) => whole.count > 0).map(([whole]) => [whole.startOffset + shift, whole.endOffset + shift]));
    for (const unit of units.get(file) ?? []) if (ends.get(unit.start) === unit.end && unit.form !== 'class') entered(unit);
    const ranges = functions.flat();
    const fresh = (sites.get(file) ?? []).filter((site) => {
      const around = ranges.filter((range) => range.startOffset + shift <= site.offset && site.offset < range.endOffset + shift);
      const innermost = around.sort((one, other) => one.endOffset - one.startOffset - (other.endOffset - other.startOffset))[0];
      return !passed.has(site.id) && innermost?.count > 0;
    });
    fresh.forEach((site) => passed.add(site.id));
    return fresh.map((site) => site.id);
  }

  /** Reports what ran since the last time. A crash loses only what came after. */
  function flush() {
    for (const script of ask('Profiler.takePreciseCoverage')?.result ?? []) {
      const file = fileOf(script.url);
      if (!units.has(file) && !sites.has(file)) continue;
      /** @type {Range[][]} */
      const functions = script.functions.map((/** @type {{ranges: Range[]}} */ each) => each.ranges);
      const shift = /\?shift=(-?\d+)$/.exec(script.url)?.[1];
      if (shift === undefined) {
        const known = functionsIn.get(file) ?? new Map();
        functionsIn.set(file, known);
        for (const [whole] of functions) known.set(whole.startOffset, whole.endOffset);
      }
      if (functionsIn.has(file)) noteAll('passed', count(file, functions, Number(shift ?? 0)));
    }
    noteAll('ran', unreported);
    unreported = [];
  }

  return { entered, flush, functionsIn, ran };
}

module.exports = { start };
