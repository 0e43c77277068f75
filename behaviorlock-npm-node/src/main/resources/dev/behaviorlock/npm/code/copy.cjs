'use strict';
// The copy of one file while it is being written: its insertions, its branches, and the spots at which it can be forced.
// `$bl` in the inserted text is the global of exercise/recorder.cjs.

const { countWhile, covers } = require('./ranges.cjs');

/** @typedef {import('./edits.cjs').Edit} Edit */
/** @typedef {import('./model.cjs').Unit} Unit */
/** @typedef {import('./syntax.cjs').Syntax} Syntax */
/** @typedef {[start: number, end: number]} Range */
/**
 * A statement or expression that can be forced. Offsets run through all files, so one number names a place.
 * @typedef {object} Spot
 * @property {Range} at
 * @property {Range} owner the function or file that it is part of
 * @property {Range} [tried] the package's own `try` block around it
 * @property {Range} [yes] the code that runs if it is truthy
 * @property {Range} [no] the code that runs if it is not
 * @property {[yes: number, no: number]} [leaves] for each of the two, up to where it skips the code that follows, or 0
 * @property {'return' | 'pattern' | 'tuple' | 'keys' | 'tuples' | 'awaited'} [kind]
 * @property {boolean} [acts] whether it could act
 */
/**
 * Where a branch's counter can go. `put` inserts a call there.
 * @typedef {{offset: number, put: (call: string) => void}} Slot
 */
/** @typedef {{start: number, end: number, unit: Unit | null, isChanged: boolean, followsChange: boolean, effect: number, slot: Slot, current: Slot}} Branch */

class Copy {
  /** @type {Edit[]} */
  edits = [];
  /** The function that is being rewritten; null at the top level. @type {Unit | null} */
  unit = null;
  /** @type {Syntax[]} */
  parameters = [];
  /** @type {Range | undefined} */
  tried;
  /** Where the nearest loop or switch ends. */
  loopEnd = 0;
  /** How often `await` or `yield` was met in the function, and how often something that could act. */
  waits = 0;
  acts = 0;
  /** @type {Branch | null} */
  branch = null;
  /** @type {number[] | undefined} */
  #signs;

  /**
   * @param {import('./model.cjs').Outline} outline
   * @param {number} base what is added to an offset in this file
   * @param {Range[]} newRanges
   * @param {import('./workplan.cjs').Workplan} plan
   */
  constructor(outline, base, newRanges, plan) {
    this.outline = outline;
    this.base = base;
    this.newRanges = newRanges;
    this.plan = plan;
  }

  /**
   * Insertions at one offset keep the order in which they were made.
   * @param {number} offset
   * @param {string} [text]
   * @returns {Edit} whose text can still be set
   */
  insert(offset, text = '') {
    return this.edits[this.edits.push([offset, text]) - 1];
  }

  /**
   * @param {{start: number, end: number}} node
   * @returns {Range}
   */
  range({ start, end }) {
    return [this.base + start, this.base + end];
  }

  /**
   * @param {{start: number, end: number}} node
   * @param {Partial<Spot>} [more]
   * @returns {number} its index
   */
  spot(node, more) {
    const owner = this.range(this.unit ?? { start: 0, end: this.outline.text.length });
    return this.plan.spots.push({ at: this.range(node), owner, tried: this.tried, ...more }) - 1;
  }

  /**
   * Wraps an expression as `$bl.NAME(SPOT, () => expression)`.
   * @param {string} name
   * @param {Syntax} node
   * @param {Partial<Spot>} more
   * @param {() => void} visit
   */
  defer(name, node, more, visit) {
    const [opening, spot, { waits, acts }] = [this.insert(node.start), this.spot(node, more), this];
    visit();
    this.plan.spots[spot].acts = this.acts > acts || undefined;
    // An arrow function cannot hold the `await` or `yield` of the function around it.
    const canWait = this.waits === waits;
    opening[1] = `$bl.${name}(${spot},${canWait ? '()=>(' : `$bl.skips(${spot})?null:$bl.held((`}`;
    this.insert(node.end, canWait ? '))' : ')))');
  }

  /**
   * @param {number} offset
   * @param {string} separator what follows a call there
   * @returns {Slot}
   */
  slot(offset, separator) {
    const edit = this.insert(offset);
    return { offset, put: (call) => (edit[1] += call + separator) };
  }

  /**
   * Visits one statement of the branch at hand. The counter goes before the last one that is new or could act.
   * @param {Slot} slot
   * @param {() => void} visit
   */
  step(slot, visit) {
    const { branch } = this;
    const outer = branch?.current;
    if (branch) branch.current = slot;
    visit();
    if (branch && outer) branch.current = outer;
  }

  /**
   * @param {Syntax} node
   * @param {number} effect how it could act
   */
  meet(node, effect) {
    const isNew = !node.unit && node.type !== 'BlockStatement' && this.isNew(node);
    if (effect > 0) this.acts++;
    if (!this.branch || (effect === 0 && !isNew)) return;
    this.branch.isChanged ||= isNew;
    this.branch.effect = Math.max(this.branch.effect, effect);
    if (this.branch.current.offset >= this.branch.slot.offset) this.branch.slot = this.branch.current;
    if (effect > 0 && this.unit) this.plan.lastActs.set(this.unit, this.base + node.start);
  }

  /**
   * @param {number} start
   * @param {number} end
   * @returns {boolean} whether the text between them may hold a function or a branch
   */
  branchesBetween(start, end) {
    const signs = (this.#signs ??= Array.from(this.outline.text.matchAll(/=>|\?|&&|\|\||\)\s*\{|\bclass\b/g), ({ index }) => index));
    return signs[countWhile(signs.length, (at) => signs[at] < start)] < end;
  }

  /** @param {{start: number}} node */
  isNew(node) {
    return covers(this.newRanges, node.start);
  }

  /**
   * @param {Slot} slot at its start
   * @param {number} end
   * @param {boolean} isChanged whether it counts as changed whatever it holds, as the arm of a new condition does
   * @param {() => void} visit
   */
  openBranch(slot, end, isChanged, visit) {
    const { branch: outer, unit } = this;
    const isArm = outer !== null && outer.unit === unit;
    const followsChange = isArm && (isChanged || outer.followsChange);
    const branch = (this.branch = { start: slot.offset, end, unit, isChanged, followsChange, effect: 0, slot, current: slot });
    visit();
    this.branch = outer;
    const id = this.plan.addBranch(this, branch);
    if (id !== undefined) branch.slot.put(`$bl.hit(${id})`);
  }

  /** @returns {Edit[]} */
  finish() {
    return this.edits.filter(([, text]) => text !== '').sort(([one], [other]) => one - other);
  }
}

module.exports = { Copy };
