'use strict';
// Pairs each function and top-level statement with one of the other version. What finds no partner has changed.

/** @typedef {import('./model.cjs').Outline} Outline */
/** @typedef {import('./model.cjs').Binding} Binding */
/** @typedef {import('./model.cjs').Piece} Piece */
/** @typedef {import('./model.cjs').Unit} Unit */
/** @typedef {[start: number, end: number]} Range */

/** How many functions of one fingerprint are tried as a partner, which keeps the time linear. */
const MAX_TRIES = 12;

/**
 * Keys from the strictest to the loosest, so that among look-alikes each finds its own partner first.
 * @type {((unit: Unit) => string | number)[]}
 */
const KEYS = [
  (unit) => (unit.outline.minified ? '' : `${unit.shape} ${unit.name} ${unit.outer.map((binding) => binding.name)}`),
  (unit) => `${unit.shape} ${unit.outer.map((binding) => binding.definition)}`,
  (unit) => unit.shape,
];

/**
 * Sets the state of the subject's units, and marks the new statements in those that changed.
 * @param {Outline[]} subject
 * @param {Outline[]} other
 * @param {(outline: Outline) => boolean} isReached by the entry points of its own version
 */
function match(subject, other, isReached) {
  const before = new Map(other.map((outline) => [outline.path, outline]));
  for (const outline of subject) pair(outline.units, before.get(outline.path)?.units ?? []);
  // Code that moves from a file which nothing loaded into one that is loaded is new to the package's users.
  matchAcrossFiles(subject.filter(isReached), other.filter(isReached));
  matchAcrossFiles(subject.filter((outline) => !isReached(outline)), other);
}

/**
 * @param {Outline[]} subject
 * @param {Outline[]} other
 */
function matchAcrossFiles(subject, other) {
  const gone = other.flatMap((outline) => outline.units.filter(isUnmatched));
  const fresh = subject.flatMap((outline) => outline.units.filter(isUnmatched));
  pair(fresh, gone);
  /** @type {Map<string, number>} */
  const former = new Map();
  for (const piece of gone.filter(isUnmatched).flatMap((unit) => unit.pieces)) {
    const key = placedSpelling(piece);
    former.set(key, (former.get(key) ?? 0) + 1);
  }
  for (const unit of fresh.filter(isUnmatched)) {
    unit.state = 'changed';
    // Each former statement excuses one statement, so a copy of it is new.
    const pieces = unit.pieces.filter((piece) => {
      const key = placedSpelling(piece);
      const left = former.get(key) ?? 0;
      former.set(key, left - 1);
      return left <= 0;
    });
    for (const piece of pieces) {
      piece.isNew = true;
      for (
        let outer = /** @type {Piece | null} */ (piece);
        outer?.unit === unit && !outer.holdsNew;
        outer = outer.parent
      ) {
        outer.holdsNew = true;
      }
    }
  }
}

/** @param {Unit} unit */
function isUnmatched(unit) {
  return !unit.matched;
}

/**
 * A statement such as `send(key)` has many look-alikes, so names decide where they mean something.
 * @param {Piece} piece
 */
function spelling(piece) {
  const { minified } = piece.unit.outline;
  return `${piece.shape} ${piece.identifiers.map(({ name, binding }) => binding?.imported || (minified ? '' : name))}`;
}

/**
 * A statement that moved under another condition is new.
 * @param {Piece} piece
 */
function placedSpelling(piece) {
  const { parent, unit } = piece;
  return `${spelling(piece)} in ${parent?.unit === unit && parent !== unit.pieces[0] ? parent.shape : ''}`;
}

/**
 * @param {Unit[]} units
 * @param {Unit[]} candidates each is used once, so a function that became a copy of another has changed
 */
function pair(units, candidates) {
  for (const keyOf of KEYS) {
    units = units.filter(isUnmatched);
    candidates = candidates.filter(isUnmatched);
    if (units.length === 0 || candidates.length === 0) return;
    /** @type {Map<string | number, Unit[]>} */
    const waiting = new Map();
    for (const candidate of [...candidates].reverse()) {
      const key = keyOf(candidate);
      if (key !== '' && !waiting.get(key)?.push(candidate)) waiting.set(key, [candidate]);
    }
    for (const unit of units) {
      const queue = waiting.get(keyOf(unit)) ?? [];
      for (let at = queue.length - 1; at >= 0 && at >= queue.length - MAX_TRIES; at--) {
        if (usesSameVariables(unit, queue[at])) {
          unit.matched = queue.splice(at, 1)[0].matched = true;
          break;
        }
      }
    }
  }
}

/**
 * @param {Unit} unit
 * @param {Unit} former a unit of the same shape
 */
function usesSameVariables(unit, former) {
  // A function's own name leads its list, and only one of the two may have a name.
  const count = Math.min(unit.outer.length, former.outer.length);
  for (let back = 1; back <= count; back++) {
    const now = unit.outer[unit.outer.length - back];
    if (isAnother(now, unit.outline, former.outer[former.outer.length - back], former.outline)) return false;
  }
  return true;
}

/**
 * Tells a different variable from one that was only renamed or given a new value.
 * @param {Binding} now
 * @param {Outline} file
 * @param {Binding} then
 * @param {Outline} formerFile
 */
function isAnother(now, file, then, formerFile) {
  if (now.imported !== then.imported) return true;
  const namesCount = !file.minified && !formerFile.minified;
  if (now.name === then.name && (namesCount || now.name.length > 2)) return false;
  if (now.definition !== then.definition) {
    return file.definitions.has(then.definition) || formerFile.definitions.has(now.definition);
  }
  if (!namesCount || file.path !== formerFile.path || stem(now.name) === stem(then.name)) return false;
  // Two variables are declared alike. It is the other one if the name that was used before is still there.
  const remaining = now.scope.names?.get(then.name);
  return remaining !== undefined && (remaining.definition === then.definition || then.scope.names?.has(now.name));
}

/**
 * Bundlers number the variables of different modules that share a name, and renumber them in the next build.
 * @param {string} name
 */
function stem(name) {
  return name.length <= 2 ? '' : name.replace(/\$\w{1,2}$|\d{1,3}$/, '');
}

/**
 * @param {Piece[]} pieces
 * @param {string} text
 * @returns {Range[]} where they stand, without the pieces inside them, in order and merged
 */
function rangesOf(pieces, text) {
  /** @type {Range[]} */
  const parts = [];
  for (const piece of pieces) {
    let start = piece.start;
    // A class's constructor is outlined after its methods, and hangs under a piece that has no text of its own.
    const children = piece.children.flatMap((child) => (child.end > child.start ? [child] : child.children));
    for (const child of children.sort((a, b) => a.start - b.start)) {
      if (child.start > start && start < piece.end) parts.push([start, Math.min(child.start, piece.end)]);
      start = Math.max(start, child.end);
    }
    if (start < piece.end) parts.push([start, piece.end]);
  }
  /** @type {Range[]} */
  const merged = [];
  for (const [from, to] of parts.sort((a, b) => a[0] - b[0])) {
    const part = text.slice(from, to);
    const start = to - part.trimStart().length;
    const end = from + part.trimEnd().length;
    const last = merged.at(-1);
    if (start >= end) continue;
    if (last && (start <= last[1] || text.slice(last[1], start).trim() === '')) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

module.exports = { match, rangesOf };
