'use strict';
// Tells which code could act: reach the network, a file, a program or a secret, or run text. Reading can be fooled, so this
// errs towards yes. It sets the order of calls, and decides whether a branch that did not run is left open.

const { builtinModules } = require('node:module');
const { runInNewContext } = require('node:vm');
const { GLOBAL, originOf } = require('./origins.cjs');
const { loadsOf } = require('./reach.cjs');
const { isPlaceholder } = require('./skeleton.cjs');

/** @typedef {import('./model.cjs').Outline} Outline */
/** @typedef {import('./model.cjs').Unit} Unit */
/** @typedef {import('./syntax.cjs').Syntax} Syntax */

/** How code could act: not at all, through other code of the package or a dependency, or by itself. */
const [NEVER, BY_CALL, ITSELF] = [0, 1, 2];
const INERT_MODULE =
  /^(?:node:)?(?:assert|async_hooks|buffer|crypto|events|os|path|perf_hooks|punycode|querystring|stream|string_decoder|timers|tty|url|util|zlib)(?:\/|$)/;
/** The language's own globals, and those of Node and browsers that only compute. */
const INERT_GLOBALS = new Set([
  ...runInNewContext('Object.getOwnPropertyNames(globalThis)').filter((/** @type {string} */ name) => !/^(?:eval|Function|globalThis)$/.test(name)),
  ...`arguments exports module define __dirname __filename Buffer URL URLSearchParams TextEncoder TextDecoder AbortController AbortSignal
    Blob File FormData Headers Request Response ReadableStream WritableStream TransformStream Event EventTarget DOMException atob btoa crypto
    performance structuredClone queueMicrotask setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate`.split(/\s+/),
]);
const BUILT_IN_METHODS = new Set([Array, String, Object, RegExp, Promise, Function].flatMap((type) => Object.getOwnPropertyNames(type.prototype)));
const ACTING_GLOBAL = /\b(?:fetch|eval|Function\s?\(|process\s?[.[]|XMLHttpRequest|WebSocket|document|navigator|globalThis\[)/;
const DEFINED_METHOD = /(?<![\w$])([\w$]{3,60})\s?(?:\([^()]{0,200}\)\s?\{|[:=]\s?(?:async\s?)?(?:function\b|\())/g;

class Effects {
  /** @type {Map<Unit, number>} */
  #levels = new Map();
  /** The names of the functions and methods that could act. @type {Set<string>} */
  #names = new Set();
  /** The files that have a capability, or load one that has. @type {Set<string>} */
  capableFiles = new Set();

  /**
   * @param {import('./sources.cjs').Sources} subject
   * @param {import('./entry-points.cjs').Specifiers} specifiers
   * @param {Map<string, string[]>} importers of each reached file
   */
  constructor(subject, specifiers, importers) {
    this.subject = subject;
    this.specifiers = specifiers;
    for (const { path, kind, now } of subject.files.byPath.values()) {
      const text = kind === 'javascript' ? subject.files.text(now) : '';
      const isOutside = (/** @type {string} */ name) => /^[\w@]/.test(name) && !INERT_MODULE.test(name);
      if (kind === 'native' || ACTING_GLOBAL.test(text) || [...loadsOf(text).keys()].some(isOutside)) this.capableFiles.add(path);
    }
    for (const path of this.capableFiles) for (const importer of importers.get(path) ?? []) this.capableFiles.add(importer);
  }

  /** Follows calls by name through all that has been parsed. A file that has not counts with every method that it defines. */
  spread() {
    const { files, outlines } = this.subject;
    for (const path of [...this.capableFiles].filter((each) => !outlines.has(each))) {
      for (const [, name] of files.text(files.byPath.get(path)?.now).matchAll(DEFINED_METHOD)) this.#addName(name);
    }
    /** @type {Map<string, Unit[]>} */
    const mentioning = new Map();
    for (const unit of [...outlines.values()].flatMap((outline) => outline.units)) {
      let level = NEVER;
      for (const piece of unit.pieces) for (const name of piece.identifiers) level = Math.max(level, this.#ofName(name, unit.outline));
      for (const feature of new Set(unit.features)) {
        if (this.#names.has(feature)) level ||= BY_CALL;
        if (!mentioning.get(feature)?.push(unit)) mentioning.set(feature, [unit]);
      }
      if (level > NEVER) this.#levels.set(unit, level);
    }
    for (const [{ name, binding, parent, isFunction }] of this.#levels) {
      const byName = isFunction && this.#addName(name) ? (mentioning.get(name) ?? []) : [];
      for (const user of [...byName, ...(binding?.users ?? []), ...(parent ? [parent] : [])]) {
        if (!this.#levels.has(user)) this.#levels.set(user, BY_CALL);
      }
    }
  }

  /** @param {string} name */
  #addName(name) {
    return name !== '' && !BUILT_IN_METHODS.has(name) && !this.#names.has(name) && this.#names.add(name);
  }

  /** @param {Unit} unit */
  ofUnit(unit) {
    return this.#levels.get(unit) ?? NEVER;
  }

  /**
   * @param {Syntax} node
   * @param {Outline} outline
   * @returns {number} how the node could act, apart from the nodes inside it
   */
  ofNode(node, outline) {
    if (node.type === 'Identifier') return node.scope ? this.#ofName(node, outline) : NEVER;
    if (node.type === 'ImportExpression') return ITSELF;
    const method = node.callee?.property;
    if (method?.name === 'constructor') return ITSELF;
    const isActing = method?.binding?.unit ? this.ofUnit(method.binding.unit) : this.#names.has(method?.name);
    return isActing || (node.unit && this.ofUnit(node.unit)) ? BY_CALL : NEVER;
  }

  /**
   * @param {Syntax} identifier
   * @param {Outline} outline
   */
  #ofName(identifier, outline) {
    if (isPlaceholder(identifier)) return this.capableFiles.has(outline.path) ? BY_CALL : NEVER;
    const unit = identifier.binding?.unit ?? identifier.binding?.value?.binding?.unit;
    if (unit) return Math.min(this.ofUnit(unit), BY_CALL);
    const [module, member] = originOf(identifier) ?? [];
    if (module === undefined || INERT_MODULE.test(module)) return NEVER;
    if (module === GLOBAL) return INERT_GLOBALS.has(member) ? NEVER : member === 'require' ? BY_CALL : ITSELF;
    if (!/^[.#]/.test(module)) return builtinModules.includes(module) ? ITSELF : BY_CALL;
    return this.specifiers.resolve(outline.path, module).some((path) => this.capableFiles.has(path)) ? BY_CALL : NEVER;
  }
}

module.exports = { BY_CALL, ITSELF, NEVER, Effects };
