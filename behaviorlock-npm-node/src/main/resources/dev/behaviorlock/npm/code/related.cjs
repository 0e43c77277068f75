'use strict';
// Marks the unchanged functions through which a change acts: those that use a changed variable or file, call a changed
// function, or were not loaded before.

const { posix } = require('node:path');
const { originOfBinding } = require('./origins.cjs');
const { PLACEHOLDER } = require('./skeleton.cjs');
const { isFunction, keyOf } = require('./syntax.cjs');

/** @typedef {import('./model.cjs').Outline} Outline */
/** @typedef {import('./model.cjs').Binding} Binding */
/** @typedef {import('./model.cjs').Piece} Piece */
/** @typedef {import('./model.cjs').Unit} Unit */

/** Stands for all of a module among the names of what changed in it. */
const EVERYTHING = '*';
const COMMON_NAME =
  /^(?:.{0,2}|get|set|has|add|call|apply|push|then|next|value|default|exports|toString|constructor|prototype)$/;
/** What code needs to find a file of its own package. */
const OWN_PLACE = /dirname|__filename|import\.meta|require\.resolve/;
/** The last name of a path in a literal. */
const FILE_NAME = /["'`/]([^"'`/\n]{1,200})(?=["'`])/g;
/** Nearly every release changes these, and code seldom acts on them. */
const ROUTINE_FIELDS = /^(?:version|scripts|gitHead|packageManager|files|engines|exports|(?:\w+D|d)ependencies)$/;

class Relations {
  /** What has been followed already: variables, and names with their file. @type {Set<Binding | string>} */
  #followed = new Set();

  /**
   * @param {import('./sources.cjs').Sources} subject
   * @param {import('./entry-points.cjs').Specifiers} specifiers
   * @param {Map<string, string[]>} importers of each reached file
   * @param {Set<string>} capableFiles those in which code could act
   */
  constructor(subject, specifiers, importers, capableFiles) {
    this.subject = subject;
    this.specifiers = specifiers;
    this.importers = importers;
    this.capableFiles = capableFiles;
  }

  /** @param {Map<string, Outline>} former the other version's changed files */
  mark(former) {
    const { files, outlines } = this.subject;
    const changed = [...outlines.values()].flatMap((outline) => outline.units.filter((unit) => unit.state === 'changed'));
    for (const outline of [...outlines.values()]) this.#followNewValues(outline, former.get(outline.path));
    for (const { path, kind, change } of files.byPath.values()) {
      if (kind === 'json' && change !== 'same' && (path !== 'package.json' || this.#manifestDiffers()))
        this.#followName(path, EVERYTHING, true);
    }
    // A function that was dead comes to life when a new statement exports it.
    const exported = changed.flatMap((unit) => (unit.isFunction ? [] : unit.pieces.filter((piece) => piece.isNew)));
    take(exported.flatMap((piece) => piece.identifiers.flatMap(({ binding }) => binding?.unit ?? [])));
    const users = [...outlines.values()].flatMap((outline) => outline.units.filter((unit) => unit.state === 'related'));
    const near = changed.filter((unit) => unit.isFunction).flatMap((unit) => this.#markCallers(unit));
    for (const unit of [...users, ...near]) this.#markCallers(unit);
  }

  #manifestDiffers() {
    const { files } = this.subject;
    const [now, then] = [files, files.ofOther()].map((side) => Object.entries(side.manifest('')).filter(([key]) => !ROUTINE_FIELDS.test(key)));
    return JSON.stringify(now) !== JSON.stringify(then);
  }

  /** Marks the code that names a changed file without loading it: settings that it reads, or a script that it starts. */
  markUsersOfFiles() {
    const { files } = this.subject;
    const unloaded = [...files.byPath.values()].filter(
      (file) => file.change !== 'same' && (file.kind !== 'javascript' || !this.importers.has(file.path)),
    );
    const names = new Set(unloaded.map((file) => posix.basename(file.path)));
    if (!this.#manifestDiffers()) names.delete('package.json');
    for (const path of names.size > 0 ? this.importers.keys() : []) {
      const file = files.byPath.get(path);
      const text = files.text(file?.now);
      if (file?.kind !== 'javascript' || file.change === 'added' || !OWN_PLACE.test(text)) continue;
      const mentions = [...text.matchAll(FILE_NAME)].filter(([, name]) => names.has(name));
      const outline = mentions.length > 0 ? this.subject.outline(file) : undefined;
      if (!outline) continue;
      const isAround = (/** @type {{start: number, end: number}} */ { start, end }) =>
        mentions.some(({ index }) => start <= index && index < end);
      take(outline.units.filter(isAround), true);
      for (const binding of outline.bindings) if (!binding.unit && isAround(binding.piece)) this.#followVariable(binding, true);
      // What was read travels on in ways that are not followed, most often to a function nearby.
      take(outline.units);
    }
  }

  /** @param {import('./package-files.cjs').PackageFile[]} files that the other version ships too, and never loads */
  markAllIn(files) {
    for (const unit of files.flatMap((file) => this.subject.outline(file)?.units ?? [])) {
      unit.isAffected = true;
      take([unit]);
    }
  }

  /**
   * @param {Outline} outline
   * @param {Outline | undefined} former
   */
  #followNewValues(outline, former) {
    for (const binding of outline.bindings) {
      // An import statement that gained a name leaves its other names as they were.
      const isOldImport = binding.path.length > 0 && former?.definitions.has(binding.definition);
      if (binding.piece.holdsNew && !binding.unit && !binding.isParameter && !isOldImport)
        this.#followVariable(binding, holdsNewText(binding.piece));
    }
    for (const [piece, assignment] of outline.assignments) {
      if (piece.holdsNew) this.#followAssignment(piece, assignment, holdsNewText(piece));
    }
    for (const { state, isFunction, start, pieces } of outline.units) {
      if (state === 'changed' && !isFunction && outline.text.startsWith('export default', start))
        this.#followName(outline.path, EVERYTHING, holdsNewText(pieces[0]));
    }
  }

  /**
   * @param {Piece} piece
   * @param {import('./syntax.cjs').Syntax} assignment
   * @param {boolean} isText
   */
  #followAssignment(piece, { left, right }, isText) {
    if (isFunction(right) || right.operator === 'void') return;
    const root = left.object?.object ?? left.object ?? left;
    if (root.binding && root.binding.piece.unit !== piece.unit) this.#followVariable(root.binding, isText);
    const key = left.type === 'MemberExpression' && !piece.unit.isFunction ? keyOf(left) : undefined;
    if (key === 'exports' || key === 'default') this.#followName(piece.unit.outline.path, EVERYTHING, isText);
    else if (key !== undefined) this.#followName(piece.unit.outline.path, key, isText);
  }

  /**
   * Marks every function that uses a variable, or a value that is made from it beside its declaration.
   * @param {Binding} binding
   * @param {boolean} isText whether it may now name another host, path or program
   */
  #followVariable(binding, isText) {
    if (this.#followed.has(binding)) return;
    this.#followed.add(binding);
    const { outline } = binding.piece.unit;
    const elsewhere = binding.users.filter((user) => user !== binding.piece.unit);
    if (binding.scope.parent && elsewhere.length === 0) return;
    take([...elsewhere, ...inSkeleton(outline, binding.name)], isText);
    const beside = binding.users.filter((user) => !user.isFunction || user === binding.piece.unit).flatMap((user) => user.pieces);
    const derived = new Set(beside.filter((piece) => piece !== binding.piece && piece.identifiers.some((name) => name.binding === binding)));
    for (const piece of derived) {
      const head = piece.unit.isFunction ? piece : piece.unit.pieces[0];
      const declared = head.identifiers.flatMap((name) => (name.binding?.piece === head && !name.binding.unit ? name.binding : []));
      for (const each of declared) this.#followVariable(each, isText);
      const key = /^(?:module\.)?exports\.([\w$]+)/.exec(outline.text.slice(head.start, head.start + 80))?.[1];
      if (key && isText) this.#followName(outline.path, key, isText);
    }
    if (!binding.scope.parent) this.#followName(outline.path, binding.name, isText);
  }

  /**
   * Marks the users of a property or an export, in its own file and in those that import it.
   * @param {string} path
   * @param {string} name
   * @param {boolean} isText
   */
  #followName(path, name, isText) {
    if (this.#followed.has(`${name} ${path}`)) return;
    this.#followed.add(`${name} ${path}`);
    const outline = this.subject.outlines.get(path);
    if (outline) take(mentioning(outline, name), isText);
    for (const { binding, users } of this.#importsOf(path, name)) {
      if (users === binding.users && isText) this.#followVariable(binding, isText);
      else take(users, isText);
    }
  }

  /**
   * The function around a closure counts as its caller, since only calling it makes the closure.
   * @param {Unit} unit
   * @returns {Unit[]} those that became related
   */
  #markCallers(unit) {
    const { outline, binding, name, parent } = unit;
    const imports = this.#importsOf(outline.path, name, true);
    const callers = [...(binding ? binding.users : mentioning(outline, name)), ...imports.flatMap(({ users }) => users)];
    unit.callers = new Set(callers.filter((caller) => caller !== unit));
    return take([...(parent ? [parent] : []), ...callers]);
  }

  /**
   * @param {string} path
   * @param {string} name what changed in that file
   * @param {boolean} [onlyCapable] whether an unchanged file is parsed only if it could act
   * @returns {{binding: Binding, users: Unit[]}[]} the variables that import that file, each with its users that name the change
   */
  #importsOf(path, name, onlyCapable = false) {
    const { files, outlines } = this.subject;
    const mentions = (/** @type {string} */ text) => name === EVERYTHING || text.includes(name);
    return (name !== EVERYTHING && COMMON_NAME.test(name) ? [] : (this.importers.get(path) ?? [])).flatMap((from) => {
      const file = files.byPath.get(from);
      if (file?.kind !== 'javascript' || file.change === 'added' || !mentions(files.text(file.now))) return [];
      const outline = onlyCapable && !this.capableFiles.has(from) ? outlines.get(from) : this.subject.outline(file);
      return (outline?.bindings ?? []).flatMap((binding) => {
        const origin = binding.value && !binding.unit && !binding.imported ? originOfBinding(binding) : null;
        if (!origin || !/^[.#]/.test(origin[0]) || !this.specifiers.resolve(from, origin[0]).includes(path)) return [];
        const names = (/** @type {Unit} */ user) => mentions(user.outline.text.slice(user.start, user.end));
        return { binding, users: mentions(origin[1] ?? binding.name) ? binding.users : binding.users.filter(names) };
      });
    });
  }
}

/**
 * @param {Unit[]} units
 * @param {boolean} [areAffected]
 * @returns {Unit[]} those that became related
 */
function take(units, areAffected = false) {
  return units.filter((unit) => {
    unit.isAffected ||= areAffected && unit.isFunction;
    if (!unit.isFunction || unit.state !== 'same') return false;
    unit.state = 'related';
    return true;
  });
}

/**
 * @param {Piece} piece
 * @returns {boolean} whether a new part of it, outside its functions, spells out a string that is no module's name
 */
function holdsNewText(piece) {
  const children = piece.children.filter((child) => child.unit === piece.unit);
  const own = piece.isNew && piece.children.length === 0 ? piece.unit.outline.text.slice(piece.start, piece.end) : '';
  return (/["'`]/.test(own) && !/\brequire\(|^import\b/.test(own)) || children.some(holdsNewText);
}

/** @type {WeakMap<Outline, Map<string, Unit[]>>} */
const byFeature = new WeakMap();

/**
 * @param {Outline} outline
 * @param {string} name of a property
 */
function mentioning(outline, name) {
  let units = byFeature.get(outline);
  if (!units) {
    byFeature.set(outline, (units = new Map()));
    for (const unit of outline.units) {
      const isBlanked = unit.isFunction && unit.features.some((feature) => feature.startsWith(PLACEHOLDER));
      const words = () => outline.text.slice(unit.start, unit.end).match(/[\w$]{3,}/g) ?? [];
      const features = isBlanked && unit.pieces.length <= 2 ? words().map((word) => `${PLACEHOLDER} ${word}`) : unit.features;
      for (const feature of new Set(features)) if (!units.get(feature)?.push(unit)) units.set(feature, [unit]);
    }
  }
  return COMMON_NAME.test(name) ? [] : (units.get(name) ?? []);
}

/**
 * @param {Outline} outline
 * @param {string} name
 * @returns {Unit[]} the functions whose body was left out of a skeleton, and has that word
 */
function inSkeleton(outline, name) {
  return outline.isSkeleton && !COMMON_NAME.test(name) ? mentioning(outline, `${PLACEHOLDER} ${name}`) : [];
}

module.exports = { Relations };
