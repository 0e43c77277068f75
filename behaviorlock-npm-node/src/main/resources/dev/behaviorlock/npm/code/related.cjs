'use strict';
// Marks the unchanged functions through which a change acts: those that use a changed variable or file, call a changed
// function, or were not loaded before.

const { posix } = require('node:path');
const { originOfBinding } = require('./origins.cjs');
const { isFunction, keyOf } = require('./syntax.cjs');

/** @typedef {import('./model.cjs').Outline} Outline */
/** @typedef {import('./model.cjs').Binding} Binding */
/** @typedef {import('./model.cjs').Unit} Unit */

const MAX_RELATED = 80;
const MAX_DISTANT = 16;
const MAX_NEWLY_REACHED = 400;
/** Of a helper that everything uses, a few users show as much as all of them. */
const MAX_USERS = 12;
/** How much unchanged code is parsed to find the users of another file's changed data. */
const MAX_IMPORTER_BYTES = 96_000;
/** Stands for all of a module among the names of what changed in it. */
const EVERYTHING = '*';
const COMMON_NAME =
  /^(?:.{0,2}|get|set|has|add|call|apply|push|then|next|value|default|exports|toString|constructor|prototype)$/;
/** What code needs to find a file of its own package. */
const OWN_PLACE = /dirname|__filename|import\.meta|require\.resolve/;
/** The last name of a path in a literal. */
const FILE_NAME = /["'`/]([^"'`/\n]{1,200})(?=["'`])/g;

class Relations {
  #room = MAX_RELATED;
  #importerBytes = MAX_IMPORTER_BYTES;

  /**
   * @param {import('./sources.cjs').Sources} subject
   * @param {import('./entry-points.cjs').Specifiers} specifiers
   * @param {Map<string, string[]>} importers of each reached file
   */
  constructor(subject, specifiers, importers) {
    this.subject = subject;
    this.specifiers = specifiers;
    this.importers = importers;
  }

  /** @param {Map<string, Outline>} former the other version's changed files */
  mark(former) {
    const { files, outlines } = this.subject;
    const changes = [...outlines.values()].map((outline) => ({
      outline,
      units: outline.units.filter((unit) => unit.state === 'changed'),
      data: changedData(outline, former.get(outline.path)),
    }));
    /** @type {Unit[]} */
    const near = [];
    // Changed data comes first, since it can be seen only through its users.
    for (const { data } of changes) for (const binding of data.bindings) near.push(...this.#take(binding.users, 1));
    for (const file of files.byPath.values()) {
      if (file.kind === 'json' && file.change !== 'same' && file.path !== 'package.json') {
        near.push(...this.#importersOf(file.path, new Set([EVERYTHING]), true));
      }
    }
    for (const { outline, data } of changes) {
      near.push(
        ...this.#take(mentioning(outline, data.names), 1),
        ...this.#importersOf(outline.path, data.names, true),
      );
    }
    for (const { outline, units } of changes) {
      near.push(...this.#callersOf(outline, units, 1));
      const names = units.filter((unit) => unit.isFunction).map((unit) => unit.name);
      near.push(...this.#importersOf(outline.path, new Set(names), false));
    }
    this.#room = Math.min(this.#room, MAX_DISTANT);
    for (const outline of new Set(near.map((unit) => unit.outline))) {
      this.#callersOf(
        outline,
        near.filter((unit) => unit.outline === outline),
        2,
      );
    }
  }

  /** Marks the code that names a changed file without loading it: settings that it reads, or a script that it starts. */
  markUsersOfFiles() {
    const { files } = this.subject;
    const names = new Set(
      [...files.byPath.values()]
        .filter((file) => file.change !== 'same' && (file.kind !== 'javascript' || !this.importers.has(file.path)))
        .map((file) => posix.basename(file.path)),
    );
    names.delete('package.json');
    this.#room = MAX_RELATED;
    for (const path of names.size > 0 ? this.importers.keys() : []) {
      const file = files.byPath.get(path);
      const text = files.text(file?.now);
      if (file?.kind !== 'javascript' || file.change === 'added' || this.#room === 0 || !OWN_PLACE.test(text)) continue;
      const mentions = [...text.matchAll(FILE_NAME)].filter(([, name]) => names.has(name)).slice(0, MAX_USERS);
      const outline = mentions.length > 0 ? this.subject.outline(file) : undefined;
      if (!outline) continue;
      const isAround = (/** @type {{start: number, end: number}} */ { start, end }) =>
        mentions.some(({ index }) => start <= index && index < end);
      const near = [
        ...this.#take(outline.units.filter(isAround), 1),
        ...outline.bindings.filter(({ piece }) => isAround(piece)).flatMap(({ users }) => this.#take(users, 1)),
      ];
      this.#callersOf(outline, near, 2);
      // What was read travels on in ways that are not followed, most often to a function nearby.
      this.#take(outline.units, 2);
    }
  }

  /** @param {import('./package-files.cjs').PackageFile[]} files */
  markAllIn(files) {
    this.#room = MAX_NEWLY_REACHED;
    for (const file of files) {
      if (this.#room > 0) this.#take(this.subject.outline(file)?.units ?? [], 1, MAX_NEWLY_REACHED);
    }
  }

  /**
   * The function around a closure counts as its caller, since only calling it makes the closure.
   * @param {Outline} outline
   * @param {Unit[]} units
   * @param {number} distance
   */
  #callersOf(outline, units, distance) {
    const methods = new Set(units.filter((unit) => !unit.binding).map((unit) => unit.name));
    return [
      ...units.flatMap((unit) => this.#take(unit.parent ? [unit.parent] : [], distance)),
      ...units.flatMap((unit) => this.#take(unit.binding?.users ?? [], distance)),
      ...this.#take(mentioning(outline, methods), distance),
    ];
  }

  /**
   * @param {string} path
   * @param {Set<string>} names what changed in that file
   * @param {boolean} mayParse whether unchanged files are parsed for it
   * @returns {Unit[]}
   */
  #importersOf(path, names, mayParse) {
    const { files, outlines } = this.subject;
    const wanted = [...names].filter((name) => name === EVERYTHING || !COMMON_NAME.test(name)).slice(0, 50);
    const mentions = (/** @type {string} */ text) => wanted.some((name) => name === EVERYTHING || text.includes(name));
    const importers = wanted.length > 0 && this.#room > 0 ? this.importers.get(path) ?? [] : [];
    return importers.slice(0, MAX_USERS).flatMap((from) => {
      const file = files.byPath.get(from);
      const text = files.text(file?.now);
      if (file?.kind !== 'javascript' || file.change === 'added' || !mentions(text)) return [];
      if (!outlines.has(from)) {
        if (!mayParse || text.length > this.#importerBytes) return [];
        this.#importerBytes -= text.length;
      }
      return (this.subject.outline(file)?.bindings ?? []).flatMap((binding) => {
        const origin = binding.value && !binding.unit && !binding.imported ? originOfBinding(binding) : null;
        if (!origin || !/^[.#]/.test(origin[0]) || !this.specifiers.resolve(from, origin[0]).includes(path)) return [];
        const isChanged = mentions(origin[1] ?? binding.name);
        return this.#take(
          binding.users.filter(
            (user) => isChanged || mentions(text.slice(user.start, Math.min(user.end, user.start + 5000))),
          ),
          1,
        );
      });
    });
  }

  /**
   * @param {Unit[]} units
   * @param {number} distance
   * @param {number} most
   * @returns {Unit[]} those that became related
   */
  #take(units, distance, most = MAX_USERS) {
    if (this.#room === 0) return [];
    const taken = units
      .filter((unit) => unit.isFunction && unit.state === 'same')
      .slice(0, Math.min(most, this.#room));
    for (const unit of taken) Object.assign(unit, { state: 'related', distance });
    this.#room -= taken.length;
    return taken;
  }
}

/**
 * @param {Outline} outline
 * @param {Outline | undefined} former
 * @returns {{bindings: Set<Binding>, names: Set<string>}} the variables and properties that new code gives a value
 */
function changedData(outline, former) {
  const isChanged = (/** @type {Binding} */ binding) =>
    binding.piece.holdsNew && !binding.unit && !binding.isParameter && !isOldImport(binding, former);
  const bindings = new Set(outline.bindings.filter(isChanged));
  const names = new Set([...bindings].filter((binding) => !binding.scope.parent).map((binding) => binding.name));
  for (const [piece, { left, right }] of outline.assignments) {
    if (!piece.holdsNew || isFunction(right) || right.operator === 'void') continue;
    const root = left.object?.object ?? left.object ?? left;
    if (root.binding && root.binding.piece.unit !== piece.unit) bindings.add(root.binding);
    const key = left.type === 'MemberExpression' && !piece.unit.isFunction ? keyOf(left) : undefined;
    if (key !== undefined) names.add(key === 'exports' || key === 'default' ? EVERYTHING : key);
  }
  const exportsDefault = (/** @type {Unit} */ unit) =>
    !unit.isFunction && outline.text.startsWith('export default', unit.start);
  if (outline.units.some((unit) => unit.state === 'changed' && exportsDefault(unit))) names.add(EVERYTHING);
  return { bindings, names };
}

/**
 * An import statement that gained a name leaves its other names as they were.
 * @param {Binding} binding
 * @param {Outline | undefined} former
 */
function isOldImport(binding, former) {
  return binding.path.length > 0 && former?.definitions.has(binding.definition);
}

/**
 * @param {Outline} outline
 * @param {Set<string>} names
 */
function mentioning(outline, names) {
  if (names.size === 0) return [];
  const distinct = new Set([...names].filter((name) => !COMMON_NAME.test(name)));
  return outline.units.filter((unit) => unit.features.some((feature) => distinct.has(feature)));
}

module.exports = { Relations };
