'use strict';
// All that bounds the driver's work. Bounds count work and not seconds, so a result is the same on a busy machine. Nothing is
// reported here: a changed branch that a bound cut off has no count, and the account then calls it read or open.

/** What each thing takes from a step's budget. A unit is about a millisecond of an idle machine. */
const COSTS = { call: 1, listing: 1, load: 4, connection: 10, program: 40, node: 160, worker: 100, crash: 200, stop: 500, wait: 1500 };
/** Evaluating this many characters of code again costs one unit. */
const CHARACTERS_PER_UNIT = 4000;
/** A step is a statement or a condition of a rewritten copy. A call that takes more than this many is stopped. */
const STEPS_PER_CALL = 500_000;
const STEPS_PER_UNIT = 10_000;
/** What only adds to a branch that has run, and what cannot act, each get this part of the budget, up to a limit. */
const SPARE = { part: 1 / 6, most: 4000 };
/** Once a function has cost this much, or its part of the spare budget, it gets no further sets of arguments. */
const PER_FUNCTION = { least: 2, most: 300 };
const MOST_ASKED = 100;
/** Processor time after which code that does not end is stopped, and how long a request or a child process is waited for. */
const MILLIS = { call: 1000, load: 15_000, command: 4000, wait: 3000 };
/** Code that has once used up its time gets this share of it from then on. */
const SECOND_CHANCE = 0.1;
/**
 * How often one task may do a thing with one target: while it reaches new branches, and when it only repeats old ones.
 * @type {Record<string, [fresh: number, stale: number]>}
 */
const PER_TASK = { connection: [40, 4], program: [4, 2], worker: [2, 1], listing: [400, 100], retry: [100, 20], timer: [120, 24], yield: [1000, 100] };
/** How often a step repeats a thing that reaches no new branch. @type {Record<string, number>} */
const PER_STEP = { connection: 120, program: 3 };

const budget = { spent: 0, most: Infinity };
const spare = () => Math.min(SPARE.most, budget.most * SPARE.part);
/** @type {Map<string, number>} */
const inTask = new Map();
/** @type {Map<string, number>} */
const inStep = new Map();
let isFresh = false;
let stops = 0;
/** The kinds of time that each function or file has used up. @type {Set<string>} */
const overdue = new Set();

/**
 * @param {keyof typeof COSTS} kind
 * @param {number} [characters] of code that it evaluates
 */
function spend(kind, characters = 0) {
  budget.spent += COSTS[kind] + Math.floor(characters / CHARACTERS_PER_UNIT);
}

/**
 * @param {string} kind
 * @param {string} [target]
 * @returns {boolean} whether it may be done once more, in which case it is paid for
 */
function allows(kind, target = '') {
  const key = `${kind} ${target}`;
  const [times, timesInStep] = [inTask, inStep].map((counts) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key) ?? 0);
  const isAllowed = isFresh ? times <= PER_TASK[kind][0] : times <= PER_TASK[kind][1] && timesInStep <= (PER_STEP[kind] ?? Infinity);
  if (isAllowed && kind in COSTS) spend(/** @type {keyof typeof COSTS} */ (kind));
  // Another Node takes far longer to start than most programs.
  if (isAllowed && kind === 'program' && /\b(?:node|np[mx])\b/.test(target)) spend('node');
  return isAllowed;
}

/** @param {boolean} fresh true when a new branch was reached, and false when a new task begins */
function restart(fresh) {
  isFresh = fresh;
  inTask.clear();
}

/** @type {(kind: 'stop' | 'wait', place: string) => number} The share of the usual time that code gets. */
const patience = (kind, place) => (overdue.has(`${kind} ${place}`) ? SECOND_CHANCE : 1);

/** @type {(couldAct: boolean) => number} After two hangs, a function that cannot act is given little time. */
const millisOfCall = (couldAct) => MILLIS.call * (couldAct || stops < 2 ? 1 : SECOND_CHANCE);

/** @param {number} steps */
function spendSteps(steps) {
  budget.spent += Math.floor(steps / STEPS_PER_UNIT);
}

/** @param {number} millis of processor time. A task that takes long pays for that, in whole seconds so that runs seldom differ. */
function spendTime(millis) {
  budget.spent += 1000 * Math.floor(millis / 1000);
}

/** @type {(kind: 'stop' | 'wait', place: string) => void} */
function overran(kind, place) {
  budget.spent += Math.round(COSTS[kind] * patience(kind, place));
  overdue.add(`${kind} ${place}`);
  if (kind === 'stop') stops++;
}

/** @param {number} functions how many share the budget */
const allowance = (functions) => Math.max(PER_FUNCTION.least, Math.min(PER_FUNCTION.most, spare() / functions));
/** @type {(functions: number) => number} What an old version's step gets beside its budget, for the functions that it is asked about. */
const forAsked = (functions) => PER_FUNCTION.most * Math.min(functions, MOST_ASKED);
/** From now on only the spare part of the budget is left. */
function narrow() {
  budget.most = Math.min(budget.most, budget.spent + spare());
}

/** @type {(times: number) => boolean} Whether a step is still so young that it has spent less than some spare parts. */
const hasSpare = (times) => budget.spent < times * spare();

/** @param {number} [part] of the budget */
const remains = (part = 1) => budget.spent < budget.most * part;

module.exports = {
  MILLIS, STEPS_PER_CALL, allowance, allows, budget, forAsked, hasSpare, millisOfCall, narrow, overran, patience, remains, restart, spend, spendSteps, spendTime,
};
