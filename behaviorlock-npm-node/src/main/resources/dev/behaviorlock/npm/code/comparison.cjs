'use strict';
// Compares the two versions' code, and writes what was found into a listing.

const v8 = require('node:v8');
const { isObfuscated } = require('./encodings.cjs');
const { Specifiers, TYPED_SOURCE, entryPoints } = require('./entry-points.cjs');
const { numberGroups } = require('./groups.cjs');
const { Listing, positionsIn } = require('./listing.cjs');
const { match, rangesOf } = require('./matching.cjs');
const { questionsIn, speakerOfMcp } = require('./questions.cjs');
const { reach } = require('./reach.cjs');
const { Relations } = require('./related.cjs');
const { Sites } = require('./sites.cjs');
const { Sources } = require('./sources.cjs');

/** @typedef {import('./model.cjs').Outline} Outline */
/** @typedef {import('./model.cjs').Piece} Piece */
/** @typedef {import('./model.cjs').Unit} Unit */
/** @typedef {import('./package-files.cjs').PackageFile} PackageFile */

/** Below this much code, V8's optimizing compiler costs more processor time than it saves. */
const MIN_OPTIMIZED_BYTES = 3_000_000;
/** A function with more statements is a bundle's wrapper, of which only the changed ones count. */
const MAX_WHOLE_PIECES = 150;
const JSX_OR_FLOW = /@flow\b|@jsx\b|<\/[A-Za-z][\w.]*>|\s\/>|^import type /m;

class Comparison {
  listing = new Listing();
  /** @type {Map<Outline, ReturnType<typeof positionsIn>>} */
  #positions = new Map();

  /** @param {import('./package-files.cjs').PackageFiles} files */
  constructor(files) {
    this.files = files;
    this.wide = files.index.wide;
    this.subject = new Sources(files, 'now');
    this.other = new Sources(files, 'then');
    this.sites = new Sites(this.other);
    this.specifiers = new Specifiers(files);
    this.entries = entryPoints(files);
    this.reached = reach(files, this.specifiers, this.entries);
  }

  /** @returns {string} */
  list() {
    for (const { path, kind, name } of this.entries) this.listing.add('entry', path, kind, name);
    const counted = this.#countedFiles();
    const changed = counted.filter((file) => this.#differs(file));
    const parsed = new Set([...changed, ...counted.filter((file) => this.wide && this.reached.has(file.path))]);
    const bytes = [...parsed].reduce((sum, { now, then }) => sum + (now?.[1] ?? 0) + (then?.[1] ?? 0), 0);
    if (bytes < MIN_OPTIMIZED_BYTES) v8.setFlagsFromString('--no-opt');
    const outlines = changed.flatMap((file) => (file.change !== 'removed' && this.subject.outline(file)) || []);
    match(
      outlines,
      changed.flatMap((file) => (file.change !== 'added' && this.other.outline(file)) || []),
    );
    const relations = new Relations(this.subject, this.specifiers, this.reached);
    relations.mark(this.other.outlines);
    relations.markUsersOfFiles();
    relations.markAllIn(this.#newlyReached());
    for (const file of parsed) if (file.change !== 'removed') this.subject.outline(file);
    this.#listUnits();
    for (const outline of outlines) this.#listNewCode(outline);
    this.#listQuestions();
    this.#listObfuscated(changed);
    this.#listGaps(parsed);
    return this.#fileLines() + this.listing;
  }

  /** @returns {PackageFile[]} the code that is not left out, what is reached first */
  #countedFiles() {
    const reached = [...this.reached.keys()].flatMap((path) => this.files.byPath.get(path) ?? []);
    for (const file of reached) {
      // Node runs a required file of any name as JavaScript. One that does not parse is a style sheet or the like.
      const isRequired = file.kind === 'other' && !this.files.text(file.now).startsWith('#!');
      if (isRequired && (TYPED_SOURCE.test(file.path) || this.subject.outline(file))) file.kind = 'javascript';
    }
    const unreached = this.files.index.files.filter(
      (file) => file.role === 'unreached' && !this.reached.has(file.path),
    );
    return [...reached, ...unreached].filter((file) => file.kind === 'javascript');
  }

  /** @returns {PackageFile[]} code that the other version ships too, and never loads */
  #newlyReached() {
    const other = this.files.ofOther();
    const before = reach(other, new Specifiers(other), entryPoints(other));
    return [...this.reached.keys()]
      .flatMap((path) => (before.has(path) ? [] : this.files.byPath.get(path) ?? []))
      .filter((file) => file.kind === 'javascript' && file.change !== 'added');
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

  #listUnits() {
    const units = [...this.subject.outlines.values()].flatMap((outline) => outline.units);
    const listed = [
      ...units.filter((unit) => unit.state === 'changed'),
      ...units.filter((unit) => unit.state === 'related').sort((a, b) => a.distance - b.distance),
      ...(this.wide ? this.#unchangedByWorth() : []),
    ];
    numberGroups(listed);
    for (const { outline, isFunction, state, group, start, end, name, form } of listed) {
      const kind = isFunction ? 'function' : 'statement';
      this.listing.add(
        'unit',
        outline.path,
        kind,
        state,
        group,
        start,
        end,
        ...this.#position(outline, start),
        name.slice(0, 100),
        form,
      );
    }
  }

  /** @returns {Unit[]} the functions that can do something first, then those in changed files, then the rest */
  #unchangedByWorth() {
    /** @type {Unit[][]} */
    const ranks = [[], [], []];
    for (const outline of this.subject.outlines.values()) {
      if (!this.reached.has(outline.path)) continue;
      const offsets = this.sites.within(outline, [[0, Infinity]]).map((site) => site.offset);
      const inChangedFile = this.files.byPath.get(outline.path)?.change !== 'same';
      let next = 0;
      for (const unit of [...outline.units].sort((a, b) => a.start - b.start)) {
        while (offsets[next] < unit.start) next++;
        if (unit.isFunction && unit.state === 'same')
          ranks[offsets[next] < unit.end ? 0 : inChangedFile ? 1 : 2].push(unit);
      }
    }
    return ranks.flat();
  }

  /** @param {Outline} outline */
  #listNewCode(outline) {
    const { path, text } = outline;
    const ranges = rangesOf(newPieces(outline), text);
    for (const range of this.files.byPath.get(path)?.change === 'added' ? [[0, text.length]] : ranges) {
      this.listing.add('new', path, ...range);
    }
    for (const site of this.sites.within(outline, ranges)) {
      const { offset, capability, detail } = site;
      const isKnown = this.sites.isKnown(site);
      this.listing.add(
        isKnown ? 'known site' : 'site',
        path,
        offset,
        ...this.#position(outline, offset),
        capability,
        detail,
        isKnown ? 'known' : 'new',
      );
    }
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

  /** @param {Set<PackageFile>} parsed */
  #listGaps(parsed) {
    for (const file of parsed) {
      const failure = this.subject.failures.get(file.path);
      if (failure === undefined) continue;
      if (!this.reached.has(file.path) && failure.isSyntax && JSX_OR_FLOW.test(this.files.text(file.now)))
        file.kind = 'other';
      else this.listing.add('gap', file.path, failure.reason);
    }
  }

  #fileLines() {
    const lines = new Listing();
    for (const file of this.files.index.files) {
      if (file.change === 'same' && !this.listing.paths.has(file.path)) continue;
      const format = file.kind === 'javascript' && file.now ? this.subject.format(file) : '-';
      lines.add('file', file.path, file.change, file.kind, this.reached.has(file.path) ? 'reached' : file.role, format);
    }
    return lines.toString();
  }

  /**
   * @param {Outline} outline
   * @param {number} offset
   */
  #position(outline, offset) {
    const position = this.#positions.get(outline) ?? positionsIn(outline.text);
    this.#positions.set(outline, position);
    return position(offset);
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
