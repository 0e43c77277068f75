'use strict';
// Runs in the runner's process, which loads none of the tree's code, and writes one JSON line for each event.
// What a test prints arrives as the text of an event, so it cannot pass for a line of this report.
const path = require('node:path');
const { fileURLToPath } = require('node:url');

const MAX_MESSAGE = 500;

/**
 * @typedef {object} EventData
 * @property {string} [file]
 * @property {string} [name]
 * @property {number} [nesting]
 * @property {string} [message]
 * @property {boolean | string} [skip]
 * @property {boolean | string} [todo]
 * @property {{type?: string, error?: Error}} [details]
 */

/**
 * @param {string} type
 * @param {EventData} data
 * @returns {object | undefined}
 */
function describe(type, data) {
  if (type === 'test:stdout' || type === 'test:stderr') {
    return { event: type.slice('test:'.length), text: data.message };
  }
  if (type !== 'test:enqueue' && type !== 'test:pass' && type !== 'test:fail') return undefined;
  const name = String(data.name);
  // Node 18 names an ES module by its URL.
  const file = data.file?.startsWith('file:///') ? fileURLToPath(data.file) : path.resolve(data.file ?? '.');
  const wholeFile = data.nesting === 0 && path.resolve(name) === file;
  return {
    event: type.slice('test:'.length),
    kind: wholeFile ? 'file' : data.details?.type === 'suite' ? 'suite' : 'test',
    file: path.relative('.', file),
    name,
    excused: [data.skip, data.todo].some((excuse) => excuse !== undefined && excuse !== false),
    message: String(data.details?.error?.message ?? '').slice(0, MAX_MESSAGE),
  };
}

/** @param {AsyncIterable<{type: string, data: EventData}>} events */
module.exports = async function* report(events) {
  for await (const { type, data } of events) {
    const line = describe(type, data);
    // Half a surrogate pair is no text, and the host's reader would refuse it.
    const wellFormed = (/** @type {string} */ _key, /** @type {unknown} */ value) =>
      typeof value === 'string' ? Buffer.from(value).toString() : value;
    if (line) yield `${JSON.stringify(line, wellFormed)}\n`;
  }
  yield '{"event":"end"}\n';
};
