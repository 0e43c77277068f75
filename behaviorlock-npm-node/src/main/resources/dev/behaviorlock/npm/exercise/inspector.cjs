'use strict';
// V8's inspector, within this process. It tells what is compiled, and where a function was written.
const { Session } = require('node:inspector');

const SLOT = 'behaviorlock.slot';
const session = new Session();
session.connect();

/**
 * @param {string} method
 * @param {object} [params]
 * @returns {any} the answer, which comes at once within one thread
 */
function ask(method, params) {
  let answer;
  session.post(method, params, (error, result) => (answer = error ? undefined : result));
  return answer;
}

/** @type {{value: any}} Both sides know this object, so values pass through it. */
const slot = Object.assign(Object.create(null), { value: undefined });
Reflect.set(globalThis, SLOT, slot);
const slotId = ask('Runtime.evaluate', { expression: `globalThis['${SLOT}']` }).result.objectId;
Reflect.deleteProperty(globalThis, SLOT);

/**
 * @param {unknown} value
 * @returns {string} the inspector's id for it
 */
function idOf(value) {
  slot.value = value;
  return ask('Runtime.getProperties', { objectId: slotId, ownProperties: true }).result[0].value.objectId;
}

/**
 * @param {string} objectId
 * @returns {any} the value that the inspector knows by this id
 */
function valueOf(objectId) {
  ask('Runtime.callFunctionOn', { objectId: slotId, functionDeclaration: 'function (value) { this.value = value; }', arguments: [{ objectId }] });
  return slot.value;
}

/**
 * Asking copies every variable that the function can see, which is slow in a bundle, so it is done once for each.
 * @param {Function} fn
 * @returns {{scriptId: string, lineNumber: number, columnNumber: number} | undefined} where the code is that runs when it is
 *   called: a proxy's trap, the target of a bound function, or else itself
 */
function locationOf(fn) {
  const { internalProperties = [] } = ask('Runtime.getProperties', { objectId: idOf(fn), ownProperties: true }) ?? {};
  const internal = (/** @type {string} */ name) => internalProperties.find((/** @type {{name: string}} */ each) => each.name === name)?.value;
  const [handler, bound] = [internal('[[Handler]]')?.objectId, internal('[[TargetFunction]]')?.objectId];
  const traps = handler ? Object.getOwnPropertyDescriptors(valueOf(handler)) : {};
  const inner = bound ? valueOf(bound) : (traps.apply ?? traps.construct)?.value;
  return typeof inner === 'function' ? locationOf(inner) : internal('[[FunctionLocation]]')?.value;
}

module.exports = { ask, locationOf, session };
