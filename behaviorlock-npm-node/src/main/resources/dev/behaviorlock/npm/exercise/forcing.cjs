'use strict';
// Forces the way to each changed branch that no call took: it calls the branch's function, or loads its file again, while
// the recorder turns the conditions on that way.
const { Lines, countWhile } = require('../code/ranges.cjs');
const { context } = require('../notes.cjs');
const bounds = require('./bounds.cjs');
const { callOnce, callWithEachShape } = require('./calls.cjs');
const { loadAgain } = require('./loads.cjs');
const { course, ran, setAim } = require('./recorder.cjs');
const { polyfills } = require('./tampering.cjs');

/** @typedef {import('../code/workplan.cjs').PlannedFunction} PlannedFunction */
/** @typedef {{mark: number, id?: number, effect?: number, isDone?: () => boolean}} Target A branch has an id. */
/** @typedef {(attempt: number) => Promise<unknown>} Start Runs the code that holds a target. */

/** How many statements that throw, hang or wait for ever are skipped one by one, before all that cannot act are. */
const MOST_SKIPPED = 8;
const CONDITIONS_SHOWN = 3;
/** As code/effects.cjs numbers a function that acts only through others. A large change has thousands. */
const BY_CALL = 1;
/** This many of a function's branches are forced under this many of its callers. */
const UNDER_CALLERS = { branches: 8, callers: 3 };

/** @param {Target} target */
const isOpen = ({ id, isDone }) => (id === undefined ? !isDone?.() : !ran.has(id));

/** @param {import('./main.cjs').Exercise} exercise */
function create(exercise) {
  const { plan, work, progress, journal, decoys } = exercise;
  const byId = new Map(work.functions.map((planned) => [planned.id, planned]));
  /** @type {Lines[]} */
  const lines = [];
  /** @type {Set<PlannedFunction>} */
  const sought = new Set();
  /** @type {Set<PlannedFunction | number>} */
  const swept = new Set();
  /** The functions, and the indexes of the files, that have been forced. @type {Set<PlannedFunction | number>} */
  const forced = new Set();
  /** The functions that do not end when they are called with text. @type {Set<PlannedFunction>} */
  const endless = new Set();
  const [text, standIns] = decoys.shapes;
  /** By attempt. A parameter's default is evaluated only if the argument is left out. */
  const shapes = [text, standIns, () => standIns().slice(0, 1), () => []];

  /** @param {number} spot */
  function placeOf(spot) {
    const file = countWhile(work.files.length, (at) => work.files[at].base <= work.spots[spot].at[0]) - 1;
    const [start, end] = work.spots[spot].at.map((offset) => offset - work.files[file].base);
    return { file, start, text: progress.published(file).slice(start, end) };
  }

  context.forced = () =>
    [...new Set(course.turned.length > 0 ? course.turned : course.ignored.slice(-1))].slice(-CONDITIONS_SHOWN).map(placeOf).map(({ file, start }) => {
      const position = (lines[file] ??= new Lines(progress.published(file))).position(start);
      return `${plan.root}${work.files[file].path}:${position.join(':')}`;
    });
  polyfills.turnedConditions = () => course.turned.map((spot) => placeOf(spot).text);

  /**
   * @param {Target[]} targets
   * @param {() => Promise<unknown>} run
   * @param {Partial<import('./recorder.cjs').Aim>} [how]
   * @returns {Promise<typeof course>} how it went
   */
  async function aimed(targets, run, how) {
    setAim({ targets, skipped: new Set(), isBlunt: false, ...how });
    await run();
    const taken = { ...course };
    setAim(null);
    bounds.spend('call', 4 * taken.steps + 200 * taken.ignored.length);
    return taken;
  }

  /**
   * Tries until the targets are reached. An attempt that reaches none makes the next skip the statement where it got stuck.
   * @param {string} task
   * @param {Target[]} targets
   * @param {Start} start
   * @param {number} [mostSkipped]
   */
  async function pursue(task, targets, start, mostSkipped = MOST_SKIPPED) {
    /** @type {Set<number>} */
    const skipped = new Set();
    let open = targets.filter(isOpen);
    if (open.length === 0 || !journal.beginAgain(task)) return;
    for (let failures = 0, isBlunt = false; open.length > 0 && bounds.remains(); ) {
      const before = open.length;
      /** @type {typeof course} */
      const { last, outer } = await aimed(open, () => start(failures), { skipped, isBlunt });
      open = open.filter(isOpen);
      if (open.length < before) continue;
      if (isBlunt) return;
      isBlunt = ++failures > mostSkipped || (last < 0 && failures >= shapes.length);
      skipped.add(failures > 2 ? outer : last);
    }
  }

  /**
   * Each target that could act gets a run of its own where that is cheap, so that a finding shows only its own conditions.
   * @param {string} task
   * @param {Target[]} targets
   * @param {Start} start
   * @param {boolean} isCostly
   */
  async function pursueAll(task, targets, start, isCostly) {
    const alone = (/** @type {Target} */ target) => pursue(`${task}.${target.mark}`, [target], start);
    if (!isCostly) for (const target of targets.filter(({ effect }) => effect)) await alone(target);
    if (targets.filter(isOpen).length > 1) await pursue(task, targets, start, isCostly ? MOST_SKIPPED : 0);
    for (const target of targets) await alone(target);
  }

  /** @type {(planned: PlannedFunction) => Start} The first closure is the most natural one, and text the most natural argument. */
  const calling = (planned) => (attempt) => {
    const closures = progress.closuresOf(planned);
    return callOnce(exercise, planned, closures[attempt < 2 ? 0 : attempt % closures.length], shapes[attempt] ?? standIns);
  };
  const isLarge = (/** @type {number} */ length) => length > 50_000;

  /** @type {(planned: PlannedFunction) => Target} */
  const creationOf = (planned) => ({ mark: work.files[planned.file].base + planned.start, isDone: () => progress.closuresOf(planned).length > 0 });

  /**
   * A function that was never created is, by forcing the code around it.
   * @param {PlannedFunction} planned
   * @returns {Promise<boolean>} whether it exists
   */
  async function bringAbout(planned) {
    const target = creationOf(planned);
    if (isOpen(target) && !sought.has(planned)) {
      sought.add(planned);
      const parent = byId.get(planned.parent ?? -1);
      if (parent && (await bringAbout(parent)) && !isLarge(parent.end - parent.start)) await callWithEachShape(exercise, parent);
      if (parent && isOpen(creationOf(parent))) return false;
      const start = parent ? calling(parent) : () => loadAgain(exercise, planned.file);
      // Running a whole file or a bundle's wrapper is costly, so the first time is for all that is missing there.
      const place = parent ?? planned.file;
      if ((!parent || isLarge(parent.end - parent.start)) && isOpen(target) && !swept.has(place) && swept.add(place)) {
        const siblings = work.functions.filter((each) => each.file === planned.file && each.parent === planned.parent);
        await pursue(`m${planned.id}`, siblings.map(creationOf), start, 0);
      }
      await pursue(`m${planned.id}`, [target], start);
    }
    return !isOpen(target);
  }

  /** @param {PlannedFunction} planned */
  async function force(planned) {
    if (forced.has(planned) || !forced.add(planned)) return;
    const isWanted = progress.branchesOf(planned.id).length > 0 || planned.isAffected;
    // After a crash, a function is forced again only for the branches that it has left.
    if (!isWanted || (!journal.begin(`a${planned.id}`) && progress.pendingIn(planned.id).length === 0)) return;
    if (!bounds.remains() || !(await bringAbout(planned))) return;
    await callWithEachShape(exercise, planned);
    const pending = progress.pendingIn(planned.id).filter(({ effect }) => effect > 0 || planned.effect === 0 || bounds.hasSpare(2));
    await pursueAll(`f${planned.id}`, pending, calling(planned), isLarge(planned.end - planned.start));
    if (!(planned.effect === BY_CALL ? bounds.hasSpare(2) : bounds.remains(0.5)) || !journal.begin(`u${planned.id}`)) return;
    // With text for arguments an act may have thrown halfway, which it seldom does with stand-ins.
    for (const target of pending.filter(({ effect }) => effect)) if (bounds.remains()) await aimed([target], () => calling(planned)(1));
    if (plan.followsValues) await underCallers(planned);
    if (pending.length > 0) await useState(planned.file, planned);
  }

  /**
   * What a function returns can decide where its caller acts, so its branches are forced once more on the way to that act.
   * @param {PlannedFunction} planned
   */
  async function underCallers(planned) {
    const branches = progress.branchesOf(planned.id).slice(0, UNDER_CALLERS.branches);
    const ways = planned.isAffected ? [[], ...branches.map((branch) => [branch])] : branches.map((branch) => [branch]);
    for (const caller of ways.length > 0 ? planned.callers.slice(0, UNDER_CALLERS.callers).flatMap((id) => byId.get(id) ?? []) : []) {
      if (isLarge(caller.end - caller.start) || !(await bringAbout(caller))) continue;
      for (const way of ways) if (bounds.remains()) await aimed([...way, { mark: caller.lastAct ?? 0 }], () => calling(caller)(1));
    }
    for (const way of planned.isCalledAtLoad ? ways : []) if (bounds.remains()) await aimed(way, () => loadAgain(exercise, planned.file));
  }

  /**
   * A forced branch may have set a variable on which other functions of its file act.
   * @param {number} file
   * @param {PlannedFunction} [except]
   */
  async function useState(file, except) {
    const users = plan.followsValues ? work.functions.filter((each) => each.file === file && each.isAffected && each.effect > 0 && each !== except) : [];
    for (const user of users.slice(0, UNDER_CALLERS.branches)) {
      const closure = progress.closuresOf(user).at(except ? 0 : -1);
      if (closure && bounds.remains() && !endless.has(user) && (await callOnce(exercise, user, closure, text))) endless.add(user);
    }
  }

  /** @param {number} file */
  async function forceTopLevel(file) {
    if (forced.has(file) || !forced.add(file)) return;
    const pending = progress.pendingIn(`file ${file}`);
    const isCostly = pending.length > 16 || isLarge(progress.published(file).length);
    await pursueAll(`r${file}`, pending, () => loadAgain(exercise, file), isCostly);
    if (pending.length > 0 && journal.begin(`s${file}`)) await useState(file);
  }

  return { force, forceTopLevel };
}

module.exports = { create };
