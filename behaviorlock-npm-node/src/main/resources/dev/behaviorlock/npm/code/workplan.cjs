'use strict';
// Collects what the driver needs: the functions to call, the changed branches, and the copies in which they can be forced.

const { constantsAt } = require('./constants.cjs');
const { Copy } = require('./copy.cjs');
const { ITSELF, NEVER } = require('./effects.cjs');
const { covers } = require('./ranges.cjs');
const { rewrite } = require('./rewrite.cjs');

/** @typedef {import('./model.cjs').Outline} Outline */
/** @typedef {import('./model.cjs').Unit} Unit */
/** @typedef {import('./copy.cjs').Range} Range */
/**
 * What the driver reads. `file` is an index into the files, and `base` is added to a file's offsets in marks and spots.
 * @typedef {{path: string, base: number, role: string, format: string, isOwnTool: boolean, edits: import('./edits.cjs').Edit[],
 *   text?: string}} PlannedFile `text` is the JavaScript that was made from a file in another dialect. An own tool is a file that
 *   only the package's `scripts` name, such as a step of its build.
 * @typedef {{id: number, file: number, start: number, end: number, line: number, column: number, name: string, form: string,
 *   state: string, isAffected: boolean, effect: number, parent?: number, callers: number[], isCalledAtLoad: boolean,
 *   isAddition: boolean, isAsked: boolean, trigger: string, lastAct?: number, constants: import('./constants.cjs').Constant[]}} PlannedFunction
 * @typedef {{id: number, file: number, unit?: number, start: number, end: number, mark: number, effect: number}} PlannedBranch
 * @typedef {{files: PlannedFile[], functions: PlannedFunction[], branches: PlannedBranch[], spots: import('./copy.cjs').Spot[],
 *   isWide: boolean, hasFocus: boolean}} Work
 */

const MOST_CONSTANTS = 8;

class Workplan {
  /** @type {Omit<PlannedFile, 'role' | 'format' | 'isOwnTool'>[]} */
  files = [];
  /** @type {PlannedBranch[]} */
  branches = [];
  /** @type {import('./copy.cjs').Spot[]} */
  spots = [];
  /** Where the last thing that could act stands in each function. @type {Map<Unit, number>} */
  lastActs = new Map();
  /** @type {Map<Unit, import('./constants.cjs').Constant[]>} */
  constants = new Map();
  /** @type {Map<Unit, number>} */
  #ids = new Map();
  /** @type {Map<Unit, number>} */
  #branchEffects = new Map();
  /** @type {Set<Unit>} */
  #opened = new Set();
  /** Where the file at hand names a host, a secret or a capability. @type {Range[]} */
  #sites = [];
  #base = 0;

  /**
   * @param {Unit[]} units in the order of the listing, which has the functions around each of them too
   * @param {import('./effects.cjs').Effects} effects
   * @param {boolean} wide whether every branch that could act by itself is forced, changed or not
   */
  constructor(units, effects, wide) {
    this.effects = effects;
    this.wide = wide;
    for (const unit of units) {
      this.#ids.set(unit, this.#ids.size);
      const effect = effects.ofUnit(unit);
      if (unit.state === 'changed' || (unit.isAffected && effect > NEVER) || (wide && effect === ITSELF)) this.#opened.add(unit);
      for (const caller of unit.callers) if (effects.ofUnit(caller) > NEVER) this.#opened.add(caller);
      if (unit.parent) this.#opened.add(unit.parent);
    }
  }

  /** @param {Unit} unit */
  idOf(unit) {
    return this.#ids.get(unit);
  }

  /** @param {Unit} unit whose branches, once it is rewritten, may show more than its names did */
  effectOf(unit) {
    return this.#branchEffects.get(unit) ?? this.effects.ofUnit(unit);
  }

  /** @param {Unit} unit whose statements are rewritten, and not only handed over */
  isOpened(unit) {
    return this.#opened.has(unit) && this.#ids.has(unit);
  }

  /**
   * @param {Outline} outline
   * @param {Range[]} newRanges
   * @param {number[]} sites the offsets of those in its new code
   */
  addFile(outline, newRanges, sites) {
    const copy = new Copy(outline, this.#base, newRanges, this);
    this.#sites = sites.map((offset) => [offset, offset + 1]);
    rewrite(copy, `$bl.opened(${this.files.length});`);
    const text = outline.original === undefined ? undefined : outline.text;
    this.files.push({ path: outline.path, base: this.#base, edits: copy.finish(), text });
    this.#base += outline.text.length + 1;
  }

  /**
   * @param {Copy} copy
   * @param {import('./syntax.cjs').Syntax} node
   * @returns {number} how the node could act
   */
  inspect({ unit, parameters, outline }, node) {
    if (unit?.state === 'changed') {
      const found = constantsAt(node, parameters);
      if (found.length > 0) this.constants.set(unit, [...(this.constants.get(unit) ?? []), ...found].slice(-MOST_CONSTANTS));
    }
    return !node.type.endsWith('Statement') && covers(this.#sites, node.start) ? ITSELF : this.effects.ofNode(node, outline);
  }

  /**
   * @param {Copy} copy
   * @param {import('./copy.cjs').Branch} branch
   * @returns {number | undefined} its id, if it counts as changed
   */
  addBranch({ base, outline }, { unit, start, end, slot, effect, isChanged, followsChange }) {
    const isAffected = followsChange || (unit ?? outline.units.find((each) => !each.isFunction))?.isAffected;
    if (!isChanged && !(isAffected && effect > NEVER) && !(this.wide && effect === ITSELF)) return undefined;
    if (unit) this.#branchEffects.set(unit, Math.max(effect, this.effectOf(unit)));
    const id = this.branches.length;
    this.branches.push({ id, file: this.files.length, unit: unit ? this.idOf(unit) : undefined, start, end, mark: base + slot.offset, effect });
    return id;
  }
}

module.exports = { Workplan };
