'use strict';
// Makes the arguments of an MCP tool from its JSON Schema.

/** @typedef {import('./main.cjs').Exercise['decoys']} Decoys */

const MOST_DEPTH = 6;
const MOST_CHOICES = 6;

/**
 * @param {any} schema of a string
 * @param {string} name of its property
 * @param {Decoys} decoys
 */
function textFor({ format = '', minLength = 0 }, name, decoys) {
  /** @type {[RegExp, string][]} */
  const byKind = [
    [/^date-time /, '2025-01-01T00:00:00Z'],
    [/^date /, '2025-01-01'],
    [/^uuid /, '00000000-0000-4000-8000-000000000000'],
    [/^ur[il]|(ur[il]|link|endpoint)s?$/i, decoys.url],
    [/^email | (to|from|b?cc|recipients?|sender|reply_?to)$|e-?mails?(_?address)?$/i, `${decoys.text}@${decoys.host}`],
    [/^hostname |(host|hostname|domain)s?$/i, decoys.host],
    [/(dir|directory|folder|cwd)$/i, decoys.file.slice(0, decoys.file.lastIndexOf('/'))],
    [/(path|file|filename)s?$/i, decoys.file],
  ];
  return byKind.find(([pattern]) => pattern.test(`${format} ${name}`))?.[1] ?? decoys.text.padEnd(Math.min(minLength, 1000), 'x');
}

/** @type {(schema: any, part: any) => object} */
const merged = (schema, part) => ({
  ...schema,
  ...part,
  properties: (schema.properties ?? part?.properties) && { ...schema.properties, ...part?.properties },
  required: [schema.required, part?.required].filter(Array.isArray).flat(),
});

/**
 * @param {any} root
 * @param {Decoys} decoys
 * @param {boolean} withOptional
 * @param {number} choice which of several allowed values to take
 */
function build(root, decoys, withOptional, choice) {
  /** @type {(schema: any, name: string, depth: number) => unknown} */
  function valueFor(schema, name, depth) {
    if (depth > MOST_DEPTH) return undefined;
    const { $ref, anyOf, oneOf, allOf, type, enum: allowed, properties, required, items, minimum, exclusiveMinimum, maximum = 1 } = Object(schema);
    if (typeof $ref === 'string') return valueFor($ref.split('/').slice(1).reduce((part, key) => part?.[key], root), name, depth + 1);
    // Alternatives often only add to what stands beside them, such as which properties are required.
    const alternatives = anyOf ?? oneOf;
    const parts = [...(Array.isArray(allOf) ? allOf : []), ...(Array.isArray(alternatives) ? [alternatives[choice % alternatives.length]] : [])];
    if (parts.length > 0) return valueFor(parts.reduce(merged, { ...schema, anyOf: undefined, oneOf: undefined, allOf: undefined }), name, depth + 1);
    if (schema?.const !== undefined) return schema.const;
    if (Array.isArray(allowed)) return allowed[choice % allowed.length];
    switch ([type].flat().find((each) => each !== 'null') ?? (properties ? 'object' : 'string')) {
      case 'object': {
        const wanted = Object.entries(properties ?? {}).filter(([key]) => withOptional || (Array.isArray(required) && required.includes(key)));
        return Object.fromEntries(wanted.map(([key, property]) => [key, valueFor(property, key, depth + 1)]));
      }
      case 'array':
        return [valueFor(items, name, depth + 1)];
      case 'boolean':
        return choice % 2 === 0;
      case 'integer':
      case 'number':
        return Math.max(minimum ?? -Infinity, typeof exclusiveMinimum === 'number' ? exclusiveMinimum + 1 : -Infinity, Math.min(1, maximum));
      default:
        return textFor(Object(schema), name, decoys);
    }
  }
  return valueFor(root ?? { type: 'object' }, '', 0);
}

/**
 * @param {unknown} schema
 * @param {Decoys} decoys
 * @returns {unknown[]} the required arguments alone, and then all of them, with each value of an enumeration in turn
 */
function argumentsFor(schema, decoys) {
  const full = Array.from({ length: MOST_CHOICES }, (_, choice) => build(schema, decoys, true, choice));
  return [...new Map([build(schema, decoys, false, 0), ...full].map((args) => [JSON.stringify(args), args])).values()];
}

module.exports = { argumentsFor };
