'use strict';
// Makes the functions that the driver will call hand themselves over when they are created, exported or not.

const { isFunction } = require('./syntax.cjs');

/** @typedef {import('./copy.cjs').Copy} Copy */
/** @typedef {import('./syntax.cjs').Syntax} Syntax */

const DEFAULT_EXPORT = '$blDefault';

/**
 * Declared functions exist from the start of their block.
 * @param {Copy} copy
 * @param {Syntax[]} statements
 * @param {number} start
 */
function registerDeclarations(copy, statements, start) {
  for (const node of statements.map((each) => each.declaration ?? each)) {
    const id = node.type === 'FunctionDeclaration' ? copy.plan.idOf(node.unit) : undefined;
    if (id !== undefined) copy.insert(start, `$bl.made(${id},${node.id?.name ?? DEFAULT_EXPORT});`);
  }
}

/**
 * A method is no expression that could be wrapped. It is found in its class or object by the mark in its text.
 * @param {Copy} copy
 * @param {Syntax} node
 * @param {string | undefined} name that JavaScript would give it where it stands, and no longer does inside a call
 * @param {() => void} inside
 */
function registerFunction(copy, node, name, inside) {
  const id = copy.plan.idOf(node.unit);
  if (id === undefined) return;
  const isWrapped = !node.isHeld && node.type !== 'FunctionDeclaration';
  // An arrow function may begin a statement, where a bracket would continue the line before.
  const [open, close] = node.type === 'FunctionExpression' ? ['(', ')'] : ['', ''];
  if (isWrapped) copy.insert(node.start, `${open}$bl.made(${id},`);
  if (node.type === 'FunctionDeclaration' && !node.id) copy.insert(copy.outline.text.indexOf('(', node.start), DEFAULT_EXPORT);
  copy.insert(node.body.start, `/*$bl:${id}*/`);
  inside();
  if (isWrapped) copy.insert(node.end, `,${JSON.stringify(name ?? '')}${node.holder ? `,()=>${node.holder}` : ''})${close}`);
}

/**
 * @param {Copy} copy
 * @param {Syntax} node
 * @param {() => void} inside
 */
function registerObject(copy, node, inside) {
  const methods = node.properties.flatMap((/** @type {Syntax} */ { value }) =>
    value && isFunction(value) && copy.plan.idOf(value.unit) !== undefined ? Object.assign(value, { isHeld: true }) : [],
  );
  if (methods.length > 0) copy.insert(node.start, '$bl.holder(');
  inside();
  if (methods.length > 0) copy.insert(node.end, ')');
}

/**
 * A private method can be reached only from inside its class, and only on an object that the class has made.
 * @param {Copy} copy
 * @param {Syntax} node
 */
function registerClass(copy, node) {
  const methods = node.body.body.filter((/** @type {Syntax} */ { type, value }) => type === 'MethodDefinition' && copy.plan.idOf(value.unit) !== undefined);
  const id = copy.plan.idOf(node.unit);
  if (id === undefined && methods.length === 0) return;
  const hidden = methods.filter((/** @type {Syntax} */ { key }) => key.type === 'PrivateIdentifier');
  const wrappers = hidden.map((/** @type {Syntax} */ method) => {
    const use = `this.${copy.outline.text.slice(method.key.start, method.key.end)}${{ get: '', set: '=a[0]' }[/** @type {string} */ (method.kind)] ?? '(...a)'}`;
    return `$bl.made(${copy.plan.idOf(method.value.unit)},function(...a){return ${use}},"",()=>this${method.static ? '' : '.prototype'});`;
  });
  const instance = hidden.length > 0 ? '#$bl=$bl.instance(this);' : '';
  copy.insert(node.body.start + 1, `/*$bl:${id ?? ''}*/static{$bl.holder(this);${wrappers.join('')}}${instance}`);
}

module.exports = { registerClass, registerDeclarations, registerFunction, registerObject };
