'use strict';
// Compares the two versions' code. What was found goes into a listing, and what to run into a plan for the driver.

const { additionsIn } = require('./additions.cjs');
const { Effects, ITSELF, NEVER } = require('./effects.cjs');
const { isObfuscated } = require('./encodings.cjs');
const { Specifiers, entryPoints } = require('./entry-points.cjs');
const { counterparts, markAsAsked } = require('./focus.cjs');
const { numberGroups } = require('./groups.cjs');
const { Listing } = require('./listing.cjs');
const { match, rangesOf } = require('./matching.cjs');
const { MAX_WHOLE_PIECES } = require('./model.cjs');
const { questionsIn, speakerOfMcp } = require('./questions.cjs');
const { Lines } = require('./ranges.cjs');
const { reach } = require('./reach.cjs');
const { Relations } = require('./related.cjs');
const { Sites } = require('./sites.cjs');
const { Sources } = require('./sources.cjs');
const { triggerOf } = require('./triggers.cjs');
const { Workplan } = require('./workplan.cjs');

/** @typedef {import('./model.cjs').Outline} Outline */
/** @typedef {import('./model.cjs').Piece} Piece */
/** @typedef {import('./model.cjs').Unit} Unit */
/** @typedef {import('./package-files.cjs').PackageFile} PackageFile */

class Comparison {
  listing = new Listing();
  /** @type {Map<string, Lines>} */
  #lines = new Map();

  /** @param {import('./package-files.cjs').PackageFiles} files */
  constructor(files) {
    this.files = files;
    this.wide = files.index.wide;
    this.isOnlyVersion = files.index.files.every((file) => file.change === 'added');
    this.focus = counterparts(files, files.index.places ?? []);
    this.subject = new Sources(files, 'now', this.focus);
    this.other = new Sources(files, 'then', this.focus);
    this.sites = new Sites(this.other);
    this.specifiers = new Specifiers(files);
    this.entries = entryPoints(files);
    this.reached = reach(files, this.specifiers, this.entries);
    const former = files.ofOther();
    this.reachedBefore = reach(former, new Specifiers(former), entryPoints(former));
  }

  /** @returns {{listing: string, work: import('./workplan.cjs').Work}} */
  list() {
    for (const { path, kind, name } of this.entries) this.listing.add('entry', path, kind, name);
    const work = this.#listChanges();
    return { listing: this.#fileLines() + this.listing, work };
  }

  #listChanges() {
    // What a load alone explains needs no function.
    const code = this.files.index.places?.length === 0 ? [] : this.#codeFiles();
    const changed = code.filter((file) => this.#differs(file));
    const parsed = new Set([...changed, ...code.filter((file) => this.wide && this.reached.has(file.path))]);
    const outlines = changed.flatMap((file) => (file.change !== 'removed' && this.subject.outline(file)) || []);
    const former = changed.flatMap((file) => (file.change !== 'added' && this.other.outline(file)) || []);
    const isFormer = new Set(former);
    match(outlines, former, (outline) => (isFormer.has(outline) ? this.reachedBefore : this.reached).has(outline.path));
    const effects = new Effects(this.subject, this.specifiers, this.reached);
    const relations = new Relations(this.subject, this.specifiers, this.reached, effects.capableFiles);
    relations.mark(this.other.outlines);
    relations.markUsersOfFiles();
    const newlyReached = code.filter(({ path, change }) => change !== 'added' && this.reached.has(path) && !this.reachedBefore.has(path));
    relations.markAllIn(newlyReached);
    for (const file of parsed) if (file.change !== 'removed') this.subject.outline(file);
    for (const [file, ranges] of this.focus) markAsAsked(this.subject.outline(file)?.units ?? [], ranges);
    effects.spread();
    const work = this.#plan(this.#unitsToList(effects), effects, this.#additions(outlines));
    this.#listFilesOfCommands();
    this.#listQuestions();
    this.#listObfuscated(changed);
    this.#listGaps([...parsed, ...newlyReached]);
    return work;
  }

  /** @returns {PackageFile[]} what is reached first. Tests and examples are read too, since a run may load them. */
  #codeFiles() {
    const reached = [...this.reached.keys()].flatMap((path) => this.files.byPath.get(path) ?? []);
    for (const file of reached) {
      // Node runs a required file of any name as JavaScript. One that does not parse is a style sheet or the like.
      if (file.kind === 'other' && this.subject.outline(file)) file.kind = 'javascript';
    }
    const others = this.files.index.files.filter((file) => !this.reached.has(file.path) && file.role !== 'types');
    const isUnreached = (/** @type {PackageFile} */ file) => file.role === 'unreached';
    return [...reached, ...others.filter(isUnreached), ...others.filter((file) => !isUnreached(file))].filter((file) => file.kind === 'javascript');
  }

  /**
   * A build often differs only in the version that it names, and is then not worth parsing.
   * @param {PackageFile} file
   */
  #differs({ change, now, then }) {
    if (change !== 'changed' || !now || !then) return change !== 'same';
    const { files, subject } = this;
    return subject.withoutVersion(files.text(now)) !== subject.withoutVersion(files.text(then));
  }

  /**
   * @param {Effects} effects
   * @returns {Unit[]} the changed ones first, and with the functions around each, since only those can create it
   */
  #unitsToList(effects) {
    const units = [...this.subject.outlines.values()].flatMap((outline) => outline.units);
    const others = units.filter((unit) => this.wide && unit.isFunction && this.reached.has(unit.outline.path));
    const listed = new Set([
      ...units.filter((unit) => unit.state === 'changed'),
      ...units.filter((unit) => unit.state === 'related' || unit.isAffected),
      ...others.filter((unit) => effects.ofUnit(unit) === ITSELF),
      ...others.filter((unit) => effects.ofUnit(unit) > NEVER),
    ]);
    for (const { parent } of listed) if (parent?.isFunction) listed.add(parent);
    return [...listed];
  }

  /**
   * @param {Unit[]} units
   * @param {Effects} effects
   * @param {Set<Unit>} additions
   * @returns {import('./workplan.cjs').Work}
   */
  #plan(units, effects, additions) {
    const plan = new Workplan(units, effects, this.wide);
    const outlines = new Set(units.map((unit) => unit.outline));
    for (const outline of this.subject.outlines.values()) if (this.files.byPath.get(outline.path)?.change === 'added') outlines.add(outline);
    for (const outline of outlines) this.#addCopy(outline, plan);
    const indexes = new Map([...outlines].map((outline, index) => [outline, index]));
    numberGroups(units);
    const functions = units.flatMap((unit, id) => {
      const { outline, isFunction, state, group, start, end, form, parent } = unit;
      const [name, [line, column]] = [unit.name.slice(0, 100), this.#position(outline, start)];
      this.listing.add('unit', outline.path, isFunction ? 'function' : 'statement', state, group, start, end, line, column, name, form);
      if (!isFunction) return [];
      const callers = [...unit.callers].flatMap((caller) => (plan.lastActs.has(caller) ? (plan.idOf(caller) ?? []) : []));
      const isCalledAtLoad = [...unit.callers].some(
        (caller) => !caller.isFunction && caller.outline === outline && effects.ofUnit(caller) > NEVER && outline.text.slice(caller.start, caller.end).includes(`${name}(`),
      );
      const place = { id, file: indexes.get(outline) ?? 0, start, end, line, column, parent: parent?.isFunction ? plan.idOf(parent) : undefined };
      const use = { callers, isCalledAtLoad, lastAct: plan.lastActs.get(unit), constants: plan.constants.get(unit) ?? [] };
      const marks = { isAffected: unit.isAffected, isAsked: unit.isAsked, isAddition: additions.has(unit) };
      return { ...place, ...use, ...marks, name, form, state, effect: plan.effectOf(unit), trigger: triggerOf(unit).slice(0, 200) };
    });
    const inScripts = new Set(JSON.stringify(this.files.manifest('').scripts ?? {}).match(/[\w@-][\w@./-]*/g));
    const files = plan.files.map((planned) => {
      const file = /** @type {PackageFile} */ (this.files.byPath.get(planned.path));
      const isOwnTool = !this.reached.has(file.path) && [file.path, file.path.replace(/\.\w+$/, '')].some((word) => inScripts.has(word));
      return { ...planned, role: this.#roleOf(file), format: this.subject.format(file), isOwnTool };
    });
    return { files, functions, branches: plan.branches, spots: plan.spots, isWide: this.wide, hasFocus: this.files.index.places !== undefined };
  }

  /**
   * Lists a file's new code, its changed branches and its sites.
   * @param {Outline} outline
   * @param {Workplan} plan
   */
  #addCopy(outline, plan) {
    const { path, text, original } = outline;
    const ranges = rangesOf(newPieces(outline), text);
    const sites = this.sites.within(outline, ranges);
    const first = plan.branches.length;
    plan.addFile(outline, ranges, sites.map((site) => site.offset).sort((one, other) => one - other));
    this.listing.add('copy', path);
    for (const { start, end, effect, unit } of plan.branches.slice(first)) {
      this.listing.add('branch', path, start, end, ...this.#position(outline, start), effect === NEVER ? 'computes' : 'acts', unit ?? -1);
    }
    for (const [start, end] of this.files.byPath.get(path)?.change === 'added' ? [[0, (original ?? text).length]] : ranges) {
      // A file in another dialect has only its lines in common with the JavaScript that was made from it.
      const lineStart = (/** @type {number} */ offset, after = 0) => this.#linesOf(original ?? '').starts[this.#position(outline, offset)[0] - 1 + after];
      this.listing.add('new', path, ...(original === undefined || start === 0 ? [start, end] : [lineStart(start), lineStart(end, 1) ?? end]));
    }
    for (const site of sites) {
      const { offset, capability, detail } = site;
      const known = this.files.index.places || this.sites.isKnown(site) ? 'known' : 'new';
      this.listing.add(known === 'new' ? 'site' : 'known site', path, offset, ...this.#position(outline, offset), capability, detail, known);
    }
  }

  /**
   * @param {Outline[]} changed
   * @returns {Set<Unit>} the functions that only a new export or subcommand leads to, whose files are listed
   */
  #additions(changed) {
    const { files } = this;
    /** @type {string[] | undefined} */
    let former;
    const isNew = (/** @type {string} */ word) =>
      word !== '' && !(former ??= [...this.reachedBefore.keys()].map((path) => files.text(files.byPath.get(path)?.then))).some((text) => text.includes(word));
    const additions = additionsIn(this.wide || files.index.places || this.isOnlyVersion ? [] : changed.filter(({ path }) => this.reached.has(path)), isNew);
    for (const path of new Set([...additions].map((unit) => unit.outline.path))) this.listing.add('additions', path);
    return additions;
  }

  /** Lists the files of a package without another version that only its commands load. */
  #listFilesOfCommands() {
    const others = this.entries.filter(({ kind }) => kind !== 'command');
    if (!this.isOnlyVersion || others.length === this.entries.length) return;
    const reachedOtherwise = reach(this.files, this.specifiers, others);
    for (const path of this.reached.keys()) if (!reachedOtherwise.has(path)) this.listing.add('of-command', path);
  }

  #listQuestions() {
    for (const outline of this.subject.outlines.values()) {
      const isWhole = this.wide && this.reached.has(outline.path);
      /** @type {import('./matching.cjs').Range[]} */
      const ranges = isWhole ? [[0, Infinity]] : rangesOf(askingPieces(outline), outline.text);
      for (const question of [...questionsIn(outline, ranges, !isWhole)].sort())
        this.listing.add('asks', outline.path, question);
    }
    const speaker = speakerOfMcp(this.files, this.reached.keys());
    if (speaker !== undefined) this.listing.add('asks', speaker, 'mcp');
  }

  /** @param {PackageFile[]} changed */
  #listObfuscated(changed) {
    const files = this.files;
    const found = changed.filter((file) => isObfuscated(files.text(file.now)));
    if (
      found.length > 0 &&
      !files.index.files.some((file) => file.kind === 'javascript' && isObfuscated(files.text(file.then)))
    ) {
      for (const file of found) this.listing.add('obfuscated', file.path);
    }
  }

  /** @param {PackageFile[]} files */
  #listGaps(files) {
    for (const file of new Set(files)) {
      const failure = this.subject.failures.get(file.path);
      // What nothing loads and nobody can parse, such as a template, is no code.
      if (failure?.isSyntax && !this.reached.has(file.path)) file.kind = 'other';
      else if (failure) this.listing.add('gap', file.path, failure.reason);
    }
  }

  #fileLines() {
    const lines = new Listing();
    for (const file of this.files.index.files) {
      if (file.change === 'same' && !this.listing.paths.has(file.path)) continue;
      const format = file.kind === 'javascript' && file.now ? this.subject.format(file) : '-';
      lines.add('file', file.path, file.change, file.kind, this.#roleOf(file), format);
    }
    return lines.toString();
  }

  /** @param {PackageFile} file */
  #roleOf(file) {
    return this.reached.has(file.path) ? 'reached' : file.role;
  }

  /** @param {string} text */
  #linesOf(text) {
    const lines = this.#lines.get(text) ?? new Lines(text);
    this.#lines.set(text, lines);
    return lines;
  }

  /**
   * @param {Outline} outline
   * @param {number} offset
   */
  #position(outline, offset) {
    return this.#linesOf(outline.text).position(offset);
  }
}

/** @param {Outline} outline */
function newPieces(outline) {
  return outline.units.flatMap((unit) => (unit.state === 'changed' ? unit.pieces.filter((piece) => piece.isNew) : []));
}

/**
 * @param {Outline} outline
 * @returns {Piece[]} those of changed and related functions, and the statements around them, which may be conditions
 */
function askingPieces(outline) {
  /** @type {Set<Piece>} */
  const pieces = new Set();
  for (const unit of outline.units) {
    if (unit.state === 'same') continue;
    for (const piece of unit.pieces) if (piece.isNew || unit.pieces.length <= MAX_WHOLE_PIECES) pieces.add(piece);
  }
  for (const piece of pieces) if (piece.parent) pieces.add(piece.parent);
  return [...pieces];
}

module.exports = { Comparison };
