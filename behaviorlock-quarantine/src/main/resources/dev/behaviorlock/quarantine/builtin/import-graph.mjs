// Prints the imports of each module that files.json lists. The tree's files are read as text and never loaded.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { Resolver } from './import-resolve.mjs';
import { scan } from './import-scan.cjs';

const MAX_TEXT = 1024;

/** @type {import('./import-scan.cjs').Parser} */
const parser = createRequire(import.meta.url)('./babel-parser.cjs');
/** @type {{files: string[], modules: string[]}} */
const { files, modules } = JSON.parse(fs.readFileSync(new URL('files.json', import.meta.url), 'utf8'));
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
