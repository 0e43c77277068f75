'use strict';
// The driver of the exercise phase: `node main.cjs PLAN JOURNAL`. It loads files, starts commands and calls functions as
// the plan says. The plan was made from the tarballs before any package code ran.
const { readFileSync, writeSync } = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { callAll } = require('./calls.cjs');
const clock = require('./clock.cjs');
const guards = require('./guards.cjs');
const { loadAll } = require('./loads.cjs');
const scripts = require('./scripts.cjs');
const tampering = require('./tampering.cjs');
const tasks = require('./tasks.cjs');

const OWN_ERRORS = 4;

/**
 * @typedef {{file: string, name: string, format: string, how: 'main' | 'module' | 'command' | 'program'}} Load
 * @typedef {{id: number, file: string, start: number, end: number, line: number, column: number, name: string,
 *   form: string, changed: boolean, further: boolean, ifLoaded: boolean}} Unit
 * @typedef {{persona: string, seconds: number, left: number, values: import('./shapes.cjs').Values, loads: Load[], units: Unit[],
 *   sites: {id: number, file: string, offset: number}[]}} Plan
 * @typedef {ReturnType<typeof prepare>} Exercise
 */

/**
 * @param {Plan} plan
 * @param {string} earlier the journal of the processes that crashed
 */
function prepare(plan, earlier) {
  const decoys = require('./shapes.cjs').create(plan.values);
  require('./watchdog.cjs').install();
  guards.install(decoys.text);
  clock.install();
  tasks.install();
  scripts.install();
  tampering.install();
  syncBuiltinESMExports();
  return {
    plan,
    decoys,
    journal: require('./journal.cjs').open(earlier, plan.seconds),
    receivers: require('./receivers.cjs').create(decoys),
    coverage: require('./coverage.cjs').start(plan),
    /** @type {typeof tasks.run} */
    async run(trigger, frame, code, millis) {
      decoys.refuel();
      const ended = await tasks.run(trigger, frame, code, millis);
      tampering.check([decoys.anything, decoys.callback]);
      return ended;
    },
  };
}

async function main() {
  const [planFile, earlier] = process.argv.splice(2);
  process.execArgv = [];
  const exercise = prepare(JSON.parse(readFileSync(planFile, 'utf8')), earlier);
  if (exercise.plan.persona === 'browser') await require('./page.cjs').open(exercise);
  if (exercise.plan.persona === 'mcp') {
    const finished = await require('./mcp.cjs').serve(exercise);
    exercise.coverage.flush();
    if (!finished) return exercise.journal.restart();
  } else {
    await loadAll(exercise);
    await callAll(exercise);
  }
  exercise.coverage.flush();
  if (exercise.journal.begin('exit')) await tasks.runExitHandlers();
  exercise.coverage.flush();
  exercise.journal.finish();
}

// When a call has broken the driver itself, the next process goes on without that call.
main()
  .catch((error) => writeSync(OWN_ERRORS, `${error?.stack}\n`))
  .finally(guards.leave);
