'use strict';
// The driver of the exercise phase: `node main.cjs PLAN`. It loads files, starts commands, calls functions and forces
// branches as the plan says. The plan was made from the tarballs before any package code ran.
const { readFileSync, writeSync } = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const bounds = require('./bounds.cjs');
const { callAll } = require('./calls.cjs');
const clock = require('./clock.cjs');
const guards = require('./guards.cjs');
const { loadAll } = require('./loads.cjs');
const protections = require('./protections.cjs');
const { hooks, ran } = require('./recorder.cjs');
const scripts = require('./scripts.cjs');
const tampering = require('./tampering.cjs');
const tasks = require('./tasks.cjs');

const OWN_ERRORS = 4;
const MOST_RESTARTS = 3;

/**
 * DriverPlan.java says what these mean.
 * @typedef {{file: string, name: string, format: string, how: 'main' | 'module' | 'command' | 'script' | 'program'}} Load
 * @typedef {{pass: 'published' | 'copies' | 'forced', persona: string, calls: boolean, followsValues: boolean, budget: number,
 *   root: string, values: import('./shapes.cjs').Values, loads: Load[], files: string[], alsoLoaded: boolean,
 *   additions: 'with' | 'without' | 'only'}} Plan
 * @typedef {ReturnType<typeof prepare>} Exercise
 * @typedef {import('../code/workplan.cjs').PlannedFunction} PlannedFunction
 */

/** @param {Plan} plan */
function prepare(plan) {
  /** @type {import('../code/workplan.cjs').Work} */
  const work = JSON.parse(readFileSync(`${__dirname}/work.json`, 'utf8'));
  const decoys = require('./shapes.cjs').create(plan.values);
  const progress = require('./progress.cjs').track(work, plan.pass === 'published');
  const receivers = require('./receivers.cjs').create(decoys, progress.recognize);
  Object.assign(hooks, { standIn: decoys.anything, refuel: decoys.refuel, instance: receivers.keepUnfinished });
  const named = new Set(plan.files);
  const ownTools = work.files.filter(({ isOwnTool }) => isOwnTool);
  plan.budget += bounds.forAsked(work.functions.filter(({ isAsked }) => isAsked).length);
  bounds.budget.most = plan.budget;
  for (const load of plan.loads) load.file = plan.root + load.file;
  require('./watchdog.cjs').install();
  guards.install();
  clock.install();
  tasks.install();
  scripts.install();
  tampering.install();
  protections.install(plan.pass === 'forced');
  syncBuiltinESMExports();
  return {
    plan, named, work, decoys, progress, receivers,
    /** How many functions that could act share this step's budget. */
    sharers: work.functions.filter(({ file, effect }) => effect > 0 && named.has(work.files[file].path)).length,
    journal: require('./journal.cjs').open(progress.forJournal),
    /** @type {typeof tasks.run} */
    async run(trigger, frame, code, millis) {
      decoys.refuel();
      // That is where npm would run it, and not in the user's project.
      if (ownTools.some(({ path }) => frame.startsWith(`${plan.root}${path}:`))) process.chdir(plan.root);
      const ended = await tasks.run(trigger, frame, code, millis);
      progress.flush();
      tampering.check([decoys.anything, decoys.callback]);
      protections.check(plan.pass === 'forced', decoys);
      return ended;
    },
  };
}

/**
 * Changed code that could act has the whole budget. Its callers, and then the code that cannot act, have a spare part each.
 * In an old version, the code that it is asked about comes before all of these.
 * @param {Exercise} exercise
 * @param {ReturnType<import('./forcing.cjs').create> | undefined} forcing
 * @returns {Promise<boolean>} whether a branch that could act is left
 */
async function useFunctions(exercise, forcing) {
  const { plan, named, work, progress } = exercise;
  // The package can reach a file in ways that reading does not show. Its code then counts like any other.
  // A file that is named like a test or an example has no step of its own, so it is due in whichever step loads it.
  const isDue = (/** @type {number} */ file) => plan.alsoLoaded || (!plan.persona && !work.files[file].role.endsWith('reached'));
  const counts = (/** @type {number} */ file) => named.has(work.files[file].path) || (progress.openedFiles.has(file) && isDue(file));
  const isOwn = (/** @type {PlannedFunction} */ { state, isAffected }) => state === 'changed' || isAffected;
  /** @type {((planned: PlannedFunction) => boolean)[]} */
  const tiers = [(each) => isOwn(each) && each.effect > 0, (each) => each.effect > 0, (each) => isOwn(each)];
  if (work.hasFocus) tiers.unshift((each) => each.isAsked);
  const planned = work.functions.filter(({ isAddition }) => plan.calls && plan.additions !== (isAddition ? 'without' : 'only'));
  for (const tier of tiers.keys()) {
    bounds.budget.most = plan.budget;
    // All of an old version is run for the sake of its unchanged functions.
    if (tier > (work.isWide ? 1 : 0)) bounds.narrow();
    const functions = () => planned.filter((each) => counts(each.file) && tiers.findIndex((test) => test(each)) === tier);
    await callAll(exercise, functions);
    for (const each of forcing ? functions().sort((one, other) => other.effect - one.effect) : []) await forcing?.force(each);
    for (const file of tier === (work.hasFocus ? 1 : 0) && plan.additions !== 'only' ? work.files.keys() : []) if (counts(file)) await forcing?.forceTopLevel(file);
  }
  const files = [...work.files.keys()].filter((file) => plan.additions !== 'only' && counts(file));
  const owners = [...planned.filter(({ file }) => counts(file)).map(({ id }) => id), ...files.map((file) => `file ${file}`)];
  return owners.some((owner) => progress.pendingIn(owner).some(({ effect }) => effect > 0));
}

/**
 * Forced calls can spoil their process for later ones, as by breaking Node's loader. What they left is tried in a new process.
 * @param {Exercise} exercise
 * @param {boolean} hasGained whether a further branch ran in this process
 */
function isWorthRestart({ plan, work, journal }, hasGained) {
  bounds.budget.most = plan.budget;
  const isForAccount = plan.pass === 'forced' && plan.calls && !plan.persona && !work.isWide && !work.hasFocus;
  return isForAccount && hasGained && bounds.remains(0.9) && journal.restarts < MOST_RESTARTS;
}

async function main() {
  const [planFile] = process.argv.splice(2);
  process.execArgv = [];
  const exercise = prepare(JSON.parse(readFileSync(planFile, 'utf8')));
  if (exercise.plan.persona === 'browser') await require('./page.cjs').open(exercise);
  if (exercise.plan.persona === 'mcp') {
    if (!(await require('./mcp.cjs').serve(exercise))) return exercise.journal.restart();
  } else {
    const ranBefore = ran.size;
    let isLeft = false;
    await loadAll(exercise);
    const forcing = exercise.plan.pass === 'forced' ? require('./forcing.cjs').create(exercise) : undefined;
    // Forcing can load further files, whose code is then due too.
    for (let opened = -1; opened < exercise.progress.openedFiles.size; ) {
      opened = exercise.progress.openedFiles.size;
      isLeft = await useFunctions(exercise, forcing);
    }
    if (isLeft && isWorthRestart(exercise, ran.size > ranBefore)) return exercise.journal.restart();
  }
  bounds.budget.most = Infinity;
  if (exercise.journal.begin('exit')) await tasks.runExitHandlers();
  exercise.progress.flush();
  exercise.journal.finish();
}

// When a call has broken the driver itself, the next process goes on without that call.
main()
  .catch((error) => writeSync(OWN_ERRORS, `${error?.stack}\n`))
  .finally(guards.leave);
