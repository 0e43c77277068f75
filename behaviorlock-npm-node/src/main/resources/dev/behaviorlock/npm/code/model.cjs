'use strict';
// The parts into which a file is divided for comparing.

/** @typedef {import('./syntax.cjs').Syntax} Syntax */

/** A function with more statements is a bundle's wrapper, of which only single statements count. */
const MAX_WHOLE_PIECES = 150;

/** @type {Map<string, number>} */
const numbers = new Map();

/**
 * Gives equal texts the same number. Unlike a short hash, this leaves no collision for a package to aim at.
 * @param {string} text
 */
function fingerprint(text) {
  let number = numbers.get(text);
  if (number === undefined) numbers.set(text, (number = numbers.size + 1));
  return number;
}

/** A declared name. */
class Binding {
  /** What it is initialized with, or the function or class that it names. @type {Syntax | null} */
  value = null;
  /** The properties that destructuring or an import takes from that value. @type {string[]} */
  path = [];
  /** The module and member that it imports from another package, or nothing. */
  imported = '';
  /** The function that it names. @type {Unit | null} */
  unit = null;
  /** A fingerprint of its declaration, by which it is recognized under another name. */
  definition = 0;
  /** The functions and top-level statements that mention it. @type {Unit[]} */
  users = [];
  isParameter = false;
  /** The last list of names that it was counted in, and its place there. */
  list = 0;
  place = 0;

  /**
   * @param {string} name
   * @param {Scope} scope
   * @param {Piece} piece the statement that declares it
   */
  constructor(name, scope, piece) {
    this.name = name;
    this.scope = scope;
    this.piece = piece;
    /** Tells apart the names that one statement declares. */
    this.order = piece.identifiers.length;
  }
}

class Scope {
  /** @type {Map<string, Binding> | null} */
  names = null;

  /**
   * @param {Scope | null} parent
   * @param {boolean} holdsVars whether `var` declares here
   */
  constructor(parent, holdsVars) {
    this.parent = parent;
    /** @type {Scope} */
    this.vars = holdsVars || !parent ? this : parent.vars;
    /** @type {number} */
    this.depth = parent ? parent.depth + 1 : 0;
  }

  /** @param {string} name */
  find(name) {
    for (let scope = /** @type {Scope | null} */ (this); scope; scope = scope.parent) {
      const binding = scope.names?.get(name);
      if (binding) return binding;
    }
    return null;
  }
}

/** A statement, a declarator, a function's head or a part of a long list, without the statements and functions inside it. */
class Piece {
  /** Its syntax, without layout and without the names of variables. */
  text = '';
  /** A fingerprint of that text and of the globals that it uses. */
  shape = 0;
  /** The identifiers in it. @type {Syntax[]} */
  identifiers = [];
  /** The pieces directly inside it, which include the heads of functions. @type {Piece[]} */
  children = [];
  isNew = false;
  /** Whether it, or a piece of the same unit inside it, is new. */
  holdsNew = false;

  /**
   * @param {number} start
   * @param {number} end
   * @param {Unit} unit
   * @param {Piece | null} parent
   */
  constructor(start, end, unit, parent) {
    this.start = start;
    this.end = end;
    this.unit = unit;
    this.parent = parent;
  }
}

/** A function or a top-level statement, without the functions inside it. */
class Unit {
  name = '';
  parameters = 0;
  /** The variable that names it. @type {Binding | null} */
  binding = null;
  /** @type {Piece[]} */
  pieces = [];
  /** How its pieces nest. */
  text = '';
  /** A fingerprint of all but which outer variables it uses. */
  shape = 0;
  /** The variables that it uses and does not define in its own code, in order. @type {Binding[]} */
  outer = [];
  /** The properties, globals and strings that it mentions, which outlast bundling and minifying. @type {string[]} */
  features = [];
  /** Whether the other version has it too. */
  matched = false;
  /** @type {'changed' | 'related' | 'same'} */
  state = 'same';
  /** Whether every branch of it that could act counts as changed, because of what it uses or who now loads it. */
  isAffected = false;
  /** Whether it is an old version's counterpart of code that acted in the new one. */
  isAsked = false;
  /** The functions and top-level statements that mention it, and so may receive what it returns. @type {Set<Unit>} */
  callers = new Set();
  group = 0;

  /**
   * @param {string} form `-` for a statement
   * @param {number} start
   * @param {number} end
   * @param {Unit | null} parent
   * @param {Outline} outline
   */
  constructor(form, start, end, parent, outline) {
    this.form = form;
    this.start = start;
    this.end = end;
    this.parent = parent;
    this.outline = outline;
  }

  get isFunction() {
    return this.form !== '-';
  }
}

/** One parsed file. */
class Outline {
  /** @type {Unit[]} */
  units = [];
  /** @type {Binding[]} */
  bindings = [];
  /** The definitions of those bindings. @type {Set<number>} */
  definitions = new Set();
  /** What the assignments of each piece change: a variable, or an object that it holds. @type {[Piece, Syntax][]} */
  assignments = [];
  /** Whether its variables' names were chosen by a minifier, and so mean nothing. */
  minified = false;
  /** Whether the parts that both versions share were left out. See skeleton.cjs. */
  isSkeleton = false;
  /** The file as it is published, if `text` is JavaScript that was made from it. @type {string | undefined} */
  original;

  /**
   * @param {string} path
   * @param {string} text
   * @param {Syntax} program
   */
  constructor(path, text, program) {
    this.path = path;
    this.text = text;
    this.program = program;
  }
}

module.exports = { MAX_WHOLE_PIECES, fingerprint, Binding, Scope, Piece, Unit, Outline };
