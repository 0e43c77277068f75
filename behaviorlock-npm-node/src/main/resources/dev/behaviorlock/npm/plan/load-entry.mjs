// Loads one public entry point of a package: `node load-entry.mjs find|require|import NAME PROJECT`.
// A link named node_modules lies beside this file, so Node's own resolution finds the project's packages.

import { createHook } from 'node:async_hooks';
import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const NO_ENTRY_POINT = 3;
/** As in PlannedStep.java: this way of loading has no entry point of its own. */
const IDLE = 113;
const NOTES = './notes.cjs';
const LEAST_WATCH_MILLIS = 200;
const MOST_WATCH_MILLIS = 1500;
/** Node does not end while one of these is unfinished. */
const ALWAYS_AWAITED = /^(PROMISE|TickObject|Microtask|FSREQ|FILEHANDLE)/;
const NEEDS_IMPORT = ['ERR_REQUIRE_ESM', 'ERR_REQUIRE_ASYNC_MODULE'];

const [mode, name, project] = process.argv.splice(2);
const require = createRequire(import.meta.url);
const { before, note } = require(NOTES);
const exit = process.exit.bind(process);
const later = setTimeout;

/**
 * @param {(specifier: string) => string} resolve
 * @returns {string | null} the entry point's file
 */
function entry(resolve) {
  try {
    // The bare name of a package that is called like a built-in module gives the built-in.
    const file = resolve(require.resolve.paths(name) === null ? `${name}/` : name);
    return statSync(file).isFile() ? file : null;
  } catch {
    return null;
  }
}

/** @param {string} file */
async function requireOrImport(file) {
  try {
    require(file);
  } catch (error) {
    if (!NEEDS_IMPORT.includes(/** @type {NodeJS.ErrnoException} */ (error)?.code ?? '')) throw error;
    await import(file);
  }
}

/** Says so when the package set a timer that the process does not live to see. */
function notePendingTimers() {
  /** @type {NodeJS.Timeout[]} */
  const set = [];
  for (const owner of [globalThis, require('node:timers')]) {
    for (const name of ['setTimeout', 'setInterval']) {
      owner[name] = new Proxy(owner[name], { apply: (target, self, args) => set[set.push(Reflect.apply(target, self, args)) - 1] });
    }
  }
  process.on('exit', () => {
    if (set.some((timer) => !Reflect.get(timer, '_destroyed'))) note('pending');
  });
}

/**
 * Gives what does not hold the process, such as a timer or a worker, a moment to act, and ends a process that something
 * does hold. A package that started nothing of the kind is not waited for.
 * @param {() => Promise<void>} load
 */
async function watch(load) {
  /** @type {NodeJS.Timeout | null} */
  let moment = null;
  let started = false;
  const start = () => {
    started = true;
    hook.disable();
    moment?.ref();
  };
  const hook = createHook({ init: (_, type) => ALWAYS_AWAITED.test(type) || start() }).enable();
  // An async hook hears of neither.
  before(process, 'dlopen', start);
  before(Atomics, 'waitAsync', start);
  await load();
  hook.disable();
  moment = later(() => {}, LEAST_WATCH_MILLIS);
  later(() => exit(), MOST_WATCH_MILLIS).unref();
  if (!started) {
    moment.unref();
    hook.enable();
  }
}

const required = entry(require.resolve);
const imported = entry((specifier) => fileURLToPath(import.meta.resolve(specifier)));
process.chdir(project);
notePendingTimers();

const file = mode === 'require' ? required : imported === required ? null : imported;
if (mode === 'find') {
  process.exitCode = required === null && imported === null ? NO_ENTRY_POINT : 0;
} else if (file === null) {
  process.exitCode = IDLE;
} else {
  await watch(mode === 'require' ? () => requireOrImport(file) : () => import(file));
}
