'use strict';
// Ties each identifier of an outline to its declaration, and gives functions, statements and variables fingerprints.

const { fingerprint } = require('./model.cjs');
const { GLOBAL, originOfBinding } = require('./origins.cjs');

/** @typedef {import('./model.cjs').Outline} Outline */
/** @typedef {import('./model.cjs').Binding} Binding */
/** @typedef {import('./model.cjs').Piece} Piece */
/** @typedef {import('./model.cjs').Unit} Unit */

let lists = 0;

/** @param {Outline} outline */
function addFingerprints(outline) {
  for (const unit of outline.units) {
    for (const piece of unit.pieces) resolve(piece);
    shapeUnit(unit);
  }
  for (const [, { left, right, operator }] of outline.assignments) {
    if (left.binding && operator !== '+=') left.binding.value ??= right;
  }
  let short = 0;
  /** @type {Map<Piece, number>} */
  const nested = new Map();
  for (const binding of outline.bindings) {
    define(binding, nested);
    outline.definitions.add(binding.definition);
    if (binding.name.length <= 2) short++;
  }
  outline.minified = short >= 8 && short > outline.bindings.length * 0.75;
}

/**
 * A variable is written as its place among those of the piece, and a global as its name.
 * @param {Piece} piece
 */
function resolve(piece) {
  const list = ++lists;
  let places = 0;
  let text = `${piece.shape}`;
  for (const identifier of piece.identifiers) {
    const binding = (identifier.binding = identifier.scope.find(identifier.name));
    if (binding && binding.list !== list) {
      binding.list = list;
      binding.place = places++;
    }
    text += ` ${binding ? binding.place : identifier.name}`;
  }
  piece.shape = fingerprint(text);
}

/** @param {Unit} unit */
function shapeUnit(unit) {
  const list = ++lists;
  let places = 0;
  let text = `${unit.form} ${unit.text}|`;
  if (unit.binding) unit.outer.push(unit.binding);
  for (const piece of unit.pieces) {
    for (const { binding, name } of piece.identifiers) {
      if (!binding) {
        if (name !== 'undefined' && name !== 'exports') unit.features.push(name);
      } else if (binding.list !== list) {
        binding.list = list;
        binding.place = places++;
        binding.users.push(unit);
        if (binding.piece.unit !== unit || binding.unit || !binding.scope.parent) {
          unit.outer.push(binding);
          text += '^';
        }
      }
      text += `${binding ? binding.place : name} `;
    }
  }
  unit.shape = fingerprint(text);
  unit.text = '';
}

/**
 * @param {Binding} binding
 * @param {Map<Piece, number>} nested remembers the fingerprint of the functions in each declaration
 */
function define(binding, nested) {
  const piece = binding.piece;
  const origin = binding.value && !binding.unit ? originOfBinding(binding) : null;
  if (origin && origin[0] !== GLOBAL && !origin.includes('()')) {
    binding.definition = fingerprint(`import ${origin.join(' ')}`);
    if (!origin[0].startsWith('.')) binding.imported = origin.join(' ');
  } else if (binding.unit) {
    binding.definition = binding.unit.shape;
  } else {
    let inside = nested.get(piece);
    if (inside === undefined) {
      const shapes = binding.isParameter ? [piece.unit.shape] : piece.children.map(shapeOfChild);
      nested.set(piece, (inside = fingerprint(shapes.join())));
    }
    binding.definition = fingerprint(`${piece.shape} ${inside} ${binding.order}`);
  }
}

/** @param {Piece} child */
function shapeOfChild(child) {
  return child.unit === child.parent?.unit ? child.shape : child.unit.shape;
}

module.exports = { addFingerprints };
