'use strict';
// Loads the plan's files, and starts its commands.
const { spawn } = require('node:child_process');
const Module = require('node:module');
const { pathToFileURL } = require('node:url');
const { note } = require('../notes.cjs');
const { Exit } = require('./guards.cjs');

/** @typedef {import('./main.cjs').Load} Load */

const LOAD_MILLIS = 15_000;
/** Where the project's own program would be. Packages look beside it for their settings. */
const APPLICATION = '/work/index.js';
const NEEDS_IMPORT = ['ERR_REQUIRE_ESM', 'ERR_REQUIRE_ASYNC_MODULE'];
/** What Node says of a module that was written for a bundler. */
const NEEDS_BUNDLER = ['ERR_MODULE_NOT_FOUND', 'ERR_UNSUPPORTED_DIR_IMPORT', 'ERR_IMPORT_ASSERTION_TYPE_MISSING', 'ERR_IMPORT_ATTRIBUTE_MISSING', 'ERR_UNKNOWN_FILE_EXTENSION'];

const application = Object.assign(new Module(APPLICATION), { filename: APPLICATION, paths: ['/work/node_modules'] });
const loadModule = Reflect.get(Module, '_load');
let imports = 0;
let resolvesAsBundler = false;

/**
 * @param {string} file
 * @param {boolean} again whether to evaluate it even if it was before
 * @returns {Promise<unknown>}
 */
async function importFile(file, again) {
  const url = pathToFileURL(file).href;
  try {
    return await import(again ? `${url}?again=${++imports}` : url);
  } catch (error) {
    const { code = '' } = /** @type {NodeJS.ErrnoException} */ (error ?? {});
    if (!NEEDS_BUNDLER.includes(code) && !(error instanceof SyntaxError)) throw error;
    // The hooks cost a thread, so they are added only now.
    if (!resolvesAsBundler) Module.register('./bundler-hooks.mjs', pathToFileURL(__filename));
    resolvesAsBundler = true;
    return import(`${url}?bundled`);
  }
}

/**
 * @param {Load} load
 * @param {boolean} asMain
 * @returns {Promise<unknown>} its exports, inside an array because they may have a method named "then"
 */
async function evaluate(load, asMain) {
  if (load.format !== 'esm') {
    try {
      if (asMain) delete require.cache[load.file];
      return [loadModule(load.file, asMain ? null : application, asMain)];
    } catch (error) {
      if (!NEEDS_IMPORT.includes(/** @type {NodeJS.ErrnoException} */ (error)?.code ?? '')) throw error;
    }
  }
  return [await importFile(load.file, asMain)];
}

/**
 * @param {import('./main.cjs').Exercise} exercise
 * @param {Load} load
 * @param {string[] | null} args of a command
 */
function start(exercise, load, args) {
  process.argv = [process.execPath, args ? load.file : APPLICATION, ...(args ?? [])];
  Reflect.set(process, 'mainModule', application);
  if (load.how === 'program') {
    spawn(load.file, args ?? [], { stdio: 'ignore' }).on('error', () => {});
    return;
  }
  const loaded = (/** @type {unknown} */ exported) => {
    // Its failure to load outside a page then leaves nothing out.
    if (exercise.plan.persona === 'browser') note('loaded', load.name);
    exercise.receivers.remember(exported);
  };
  evaluate(load, args !== null).then(loaded, (error) => {
    if (args || error instanceof Exit) return;
    note('unloaded', load.name, load.how, String(error?.message ?? error).split('\n')[0]);
  });
}

/** @param {import('./main.cjs').Exercise} exercise */
async function loadAll(exercise) {
  if (exercise.plan.left > 0) note('left', String(exercise.plan.left));
  for (const [index, load] of exercise.plan.loads.entries()) {
    const isCommand = load.how === 'command' || load.how === 'program';
    const starts = exercise.plan.persona ? [[]] : [[], [exercise.decoys.file]];
    for (const args of isCommand ? starts : [null]) {
      if (!exercise.journal.beginAgain(`l${index}.${args?.length ?? 0}`)) continue;
      const trigger = isCommand ? `command ${load.name}` : `load of ${load.name}`;
      const ended = await exercise.run(trigger, `${load.file}:1:1`, () => start(exercise, load, args), LOAD_MILLIS);
      if (!ended) note('unloaded', load.name, load.how, 'it did not end');
    }
  }
  process.argv = [process.execPath, APPLICATION];
}

module.exports = { loadAll, start };
