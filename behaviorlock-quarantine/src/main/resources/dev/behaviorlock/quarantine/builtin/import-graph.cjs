'use strict';
// Prints the imports of each module that files.json lists. The tree's files are read as text and never loaded.
const fs = require('node:fs');
const path = require('node:path');
const { Resolver } = require('./import-resolve.cjs');
const { scan } = require('./import-scan.cjs');

const MAX_TEXT = 1024;

/** @type {import('./import-scan.cjs').Parser} */
const parser = require(path.join(__dirname, 'babel-parser.cjs'));
/** @type {{files: string[], modules: string[]}} */
const { files, modules } = JSON.parse(fs.readFileSync(path.join(__dirname, 'files.json'), 'utf8'));
const resolver = new Resolver(files);

/**
 * @param {string} text
 * @returns {string} a bounded start of it, without half surrogate pairs
 */
const bounded = (text) => Buffer.from(text.slice(0, MAX_TEXT)).toString();

/**
 * @param {string} file
 * @returns {object}
 */
function describe(file) {
  try {
    const imports = scan(parser, file, new TextDecoder().decode(fs.readFileSync(file)));
    return {
      file,
      imports: imports.map(({ specifier, kind, line }) =>
        specifier === null
          ? { specifier: '', kind, line, resolution: 'computed', target: '' }
          : { specifier: bounded(specifier), kind, line, ...resolver.resolve(file, specifier, kind) },
      ),
    };
  } catch (error) {
    return { file, imports: [], error: bounded(error instanceof Error ? error.message : String(error)) };
  }
}

process.stdout.write(JSON.stringify(modules.map(describe)));
