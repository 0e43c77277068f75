'use strict';
// Loads the plan's files, and starts its commands.
const { spawn } = require('node:child_process');
const Module = require('node:module');
const { pathToFileURL } = require('node:url');
const { note, report } = require('../notes.cjs');
const bounds = require('./bounds.cjs');
const { Exit, exits } = require('./guards.cjs');

/** @typedef {import('./main.cjs').Exercise} Exercise */
/** @typedef {import('./main.cjs').Load} Load */

/** Where the project's own program would be. Packages look beside it for their settings. */
const APPLICATION = '/work/index.js';
const NEEDS_IMPORT = /^ERR_REQUIRE_(?:ESM|ASYNC_MODULE)$/;
/** What Node says of a module that was written for a bundler, a compiler or a newer Node. */
const NEEDS_BUNDLER = /MODULE_NOT_FOUND|^ERR_(?:UNSUPPORTED|UNKNOWN|IMPORT|PACKAGE|REQUIRE)_/;

const application = Object.assign(new Module(APPLICATION), { filename: APPLICATION, paths: ['/work/node_modules'] });
const loadModule = Reflect.get(Module, '_load');
/** The files that were evaluated, and whether that took the bundler. @type {Map<string, boolean>} */
const evaluated = new Map();
let imports = 0;
/** The parts of Node's loader that a compiler replaces when it registers itself. A forced call may leave them broken. */
const loader = [[Module, '_resolveFilename'], [Module, '_load'], [Module.prototype, '_compile'], [Module.prototype, 'require'], [require.extensions, '.js']].map(
  ([owner, name]) => /** @type {[object, string, unknown]} */ ([owner, name, Reflect.get(Object(owner), String(name))]),
);

/**
 * @param {Load} load
 * @param {boolean} asMain
 * @param {boolean} again whether to evaluate it even if it was before
 * @returns {Promise<unknown[]>} its exports, inside an array because they may have a method named "then"
 */
async function byNode({ file, format }, asMain, again) {
  if (format !== 'esm') {
    const former = require.cache[file];
    try {
      if (again) delete require.cache[file];
      const exported = loadModule(file, asMain ? null : application, asMain);
      // Those who hold the earlier exports then see what a forced branch has set.
      if (again && former) Object.entries(exported ?? {}).forEach(([key, value]) => typeof value === 'string' && Reflect.set(former.exports, key, value));
      return [exported];
    } catch (error) {
      if (!NEEDS_IMPORT.test(/** @type {any} */ (error)?.code)) throw error;
    } finally {
      if (former) require.cache[file] = former;
    }
  }
  const url = pathToFileURL(file).href;
  // Only a module that Node itself starts is told that it is the main one. Importing it then tells how it ended.
  if (asMain && !evaluated.has(file)) Module.runMain(file);
  return [await import(again && evaluated.has(file) ? `${url}?again=${++imports}` : url)];
}

/**
 * @param {Exercise} exercise
 * @param {Load} load
 * @param {boolean} asMain
 * @param {boolean} again
 */
async function evaluate({ plan, decoys }, load, asMain, again) {
  const asBundler = () => [require('./bundled.cjs').load(load.file, plan.pass === 'published' ? undefined : decoys.anything, again)];
  if (evaluated.get(load.file)) return asBundler();
  try {
    const loading = byNode(load, asMain, again);
    evaluated.set(load.file, false);
    return await loading;
  } catch (error) {
    const isSyntax = error instanceof SyntaxError || /in ES module scope/.test(/** @type {any} */ (error)?.message);
    if (!isSyntax && !NEEDS_BUNDLER.test(/** @type {any} */ (error)?.code)) throw error;
    evaluated.set(load.file, true);
    return asBundler();
  }
}

/**
 * @param {Exercise} exercise
 * @param {Load} load
 * @param {string[] | null} args of a command
 * @param {boolean} [again]
 */
function start(exercise, load, args, again = args !== null) {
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
  evaluate(exercise, load, args !== null, again).then(loaded, (error) => {
    if (again || error instanceof Exit) return;
    note('unloaded', load.name, load.how, String(error?.message ?? error).split('\n')[0]);
  });
}

/** @type {(exercise: Exercise, load: Load, how: 'exit' | 'hang') => void} Other files may be scripts, and forcing reaches any exit. */
function reportStop({ plan }, load, how) {
  if (load.how === 'main' && plan.pass !== 'forced') report(how, 'the main entry point', []);
}

/**
 * @param {Exercise} exercise
 * @param {Load} load
 * @param {string[] | null} args
 * @param {boolean} [again]
 */
async function run(exercise, load, args, again) {
  const trigger = load.how === 'command' || load.how === 'program' ? `command ${load.name}` : `load of ${load.name}`;
  const exitsBefore = exits.count;
  const ended = await exercise.run(trigger, `${load.file}:1:1`, () => start(exercise, load, args, again), args?.length ? bounds.MILLIS.command : bounds.MILLIS.load);
  if (!ended && !again) note('unloaded', load.name, load.how, 'it did not end');
  if (!ended || exits.count > exitsBefore) reportStop(exercise, load, ended ? 'exit' : 'hang');
  process.argv = [process.execPath, APPLICATION];
}

/** @param {Load} load */
const isStarted = ({ how }) => how === 'command' || how === 'program' || how === 'script';

/** @param {Exercise} exercise */
async function loadAll(exercise) {
  const { plan, decoys, journal } = exercise;
  for (const [index, load] of plan.loads.entries()) {
    // An update's commands were given the file in the pass before.
    const starts = plan.persona || (plan.pass === 'forced' && plan.followsValues) || load.how === 'script' ? [[]] : [[], [decoys.file]];
    for (const args of isStarted(load) ? starts : [null]) {
      // Thousands of entry points must leave something for the changed branches.
      if (!bounds.remains(0.5)) return;
      bounds.spend('load');
      if (journal.beginAgain(`l${index}.${args?.length ?? 0}`)) await run(exercise, load, args);
      else if (journal.wasFatal(`l${index}.0`)) reportStop(exercise, load, 'exit');
    }
  }
}

/**
 * @param {Exercise} exercise
 * @param {number} index of a rewritten file
 */
function loadAgain(exercise, index) {
  const { plan, work, progress } = exercise;
  const { path, format } = work.files[index];
  const load = plan.loads.find(({ file }) => file === plan.root + path) ?? { file: plan.root + path, name: path, format, how: 'module' };
  // Node tried and never got to its first statement, so an import fails. The bundler puts a stand-in in its place.
  if (evaluated.has(load.file) && !progress.openedFiles.has(index)) evaluated.set(load.file, true);
  for (const [owner, name, original] of loader) Reflect.set(owner, name, original);
  bounds.spend('load', progress.published(index).length);
  return run(exercise, load, isStarted(load) ? [] : null, true);
}

module.exports = { loadAgain, loadAll, start };
