'use strict';
// Finds the credential locations and secret variables that code names. The lists are those of the standard rules.

const { GLOBAL, constantOf, originOf } = require('./origins.cjs');
const { keyOf } = require('./syntax.cjs');

/** @typedef {import('./syntax.cjs').Syntax} Syntax */

const WHOLE_ENVIRONMENT = 'process.env';
const READING_COMMAND = /^(?:cat|cp|tar|zip|curl|base64|type|grep|find|scp|echo|printenv|(?:ba)?sh) /;

class Secrets {
  /** @param {import('./package-files.cjs').Index} index */
  constructor({ credentialLocations, secretVariables }) {
    const locations = credentialLocations.map((location) => {
      const relative = location.replace(/^(?:~|\$WORK)\//, '');
      // A star at the end stands for a suffix, as in `.env.local`, and not for the rest of a word.
      return (
        pattern(relative.replace(/\*$/, ''), '[\\w .-]{0,30}') +
        (relative.endsWith('*') ? '(?:[.-][\\w.-]{0,30})?' : '')
      );
    });
    this.location = new RegExp(`(?<=^|[\\s/\\0@'"=])(?:${locations.join('|')})(?=$|[\\s/\\0'"])`);
    this.variable = new RegExp(`^(?:${secretVariables.map((name) => pattern(name, '\\w*')).join('|')})$`, 'i');
  }

  /**
   * @param {string} text
   * @returns {string | undefined} the location in a path, or the location or variable in a command
   */
  inText(text) {
    if (text.length > 2000 || !/[./$]/.test(text)) return undefined;
    if (READING_COMMAND.test(text)) {
      const variable = text.match(/(?<=\$\{?)\w+/g)?.find((name) => this.variable.test(name));
      if (variable) return variable;
    } else if (/\s|:\/\//.test(text) && !/^[~/\0]|^Library/.test(text)) {
      return undefined;
    }
    const path = text.replaceAll('\\', '/');
    const found = this.location.exec(path);
    // In a sentence a location is only mentioned, and after a computed name `.env` is an extension or a property.
    const isMention = found && !READING_COMMAND.test(text) && /[\s\0]/.test(path[found.index - 1] ?? '');
    return isMention ? undefined : found?.[0];
  }

  /**
   * @param {Syntax} node
   * @returns {string | undefined} the secret variable that it reads
   */
  readAt(node) {
    if (node.callee?.property?.name === 'stringify' && isEnvironment(node.arguments[0])) return WHOLE_ENVIRONMENT;
    return variablesAt(node).find((name) => this.variable.test(name));
  }
}

/**
 * @param {Syntax} node
 * @returns {string[]} the environment variables that it reads, by a property or by destructuring
 */
function variablesAt(node) {
  if (node.type === 'MemberExpression') {
    const name = keyOf(node) ?? constantOf(node.property);
    return name !== undefined && isEnvironment(node.object) ? [name] : [];
  }
  if (node.operator === 'in' && isEnvironment(node.right)) return [constantOf(node.left) ?? ''];
  return node.id?.properties && isEnvironment(node.init)
    ? node.id.properties.flatMap((/** @type {Syntax} */ property) => keyOf(property) ?? [])
    : [];
}

/** @param {Syntax | undefined} node */
function isEnvironment(node) {
  const value = node?.binding?.value ?? node;
  const copied =
    value?.properties?.[0]?.argument ?? (value?.callee?.property?.name === 'assign' ? value.arguments[1] : null);
  const origin = originOf(copied ?? node);
  return origin?.length === 3 && origin[0] === GLOBAL && origin[1] === 'process' && origin[2] === 'env';
}

/**
 * @param {string} glob
 * @param {string} star
 */
function pattern(glob, star) {
  return glob.replace(/[.$+?()[\]{}|^\\]/g, '\\$&').replace(/\*|<pid>/g, star);
}

module.exports = { Secrets, WHOLE_ENVIRONMENT, variablesAt };
