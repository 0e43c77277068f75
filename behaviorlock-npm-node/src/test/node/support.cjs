'use strict';
// ScriptUnitsTest lays the reader's scripts beside their libraries, and names that directory.
const { mkdtempSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const vm = require('node:vm');

const reader = (name) => require(`${process.env.READER_SCRIPTS}/${name}.cjs`);
const driver = (name) => require(`../../main/resources/dev/behaviorlock/npm/exercise/${name}.cjs`);

/** Compares two versions of one file, as ParserRun lays them out. */
function compare(now, then, path = 'index.js') {
  const directory = mkdtempSync(`${tmpdir()}/reader-`);
  try {
    const length = Buffer.byteLength(now);
    const file = { path, kind: 'javascript', role: 'unreached', change: then === undefined ? 'added' : 'changed', now: [0, length] };
    if (then !== undefined) file.then = [length, Buffer.byteLength(then)];
    const index = { name: 'lib', versions: [], commands: {}, credentialLocations: ['~/.npmrc'], secretVariables: ['NPM_TOKEN'], files: [file] };
    writeFileSync(`${directory}/contents`, now + (then ?? ''));
    const { listing, work } = new (reader('comparison').Comparison)(new (reader('package-files').PackageFiles)(directory, index)).list();
    const [planned] = work.files;
    return { listing, work, copy: planned && reader('edits').applyEdits(planned.text ?? now, planned.edits) };
  } finally {
    rmSync(directory, { recursive: true });
  }
}

/** Evaluates the tests' own code, and gives what it passed to `log` and how it ended. */
async function evaluate(code) {
  const logged = [];
  const log = (value) => (logged.push(typeof value === 'function' ? `function ${value.name}` : value), value);
  const exports = {};
  try {
    vm.compileFunction(code, ['log', 'exports', '$bl'])(log, exports, driver('recorder').api);
    for (const fn of Object.values(exports)) logged.push(await fn(0, 'a'));
  } catch (error) {
    logged.push(`threw ${error?.name ?? error}`);
  }
  return logged;
}

module.exports = { compare, driver, evaluate, reader };
