'use strict';
// Lets a new process go on where one crashed. Each task's name is written to the supervisor before the task begins, with the
// work spent so far and the branches that ran since the last, and comes back on standard input.
// The last name of each process is the task that ended it.
const { readFileSync, writeSync } = require('node:fs');
const { note } = require('../notes.cjs');
const bounds = require('./bounds.cjs');
const { ran } = require('./recorder.cjs');

const SUPERVISOR = 3;
/** The last name of a process that asked for another, and did not crash. */
const RESTART = 'restart';

/** @param {number[]} unwritten the branches that have run, which it takes from there */
function open(unwritten) {
  const lives = readFileSync(0, 'utf8').split(';').slice(0, -1).map((life) => life.trim().split(' ').map((entry) => entry.split('@')));
  const done = new Set(lives.flat().map(([task]) => task));
  const fatal = new Set(lives.map((life) => life.at(-1)?.[0]));
  const [last, spent] = lives.at(-1)?.at(-1) ?? [];
  const write = (/** @type {string} */ task) => writeSync(SUPERVISOR, `${task}@${bounds.budget.spent}@${unwritten.splice(0).join()} `) > 0;
  for (const id of lives.flat().flatMap(([, , ids]) => (ids ? ids.split(',') : []))) ran.add(Number(id));
  if (last !== undefined) {
    bounds.budget.spent = Number(spent) || 0;
    bounds.spend('crash');
    if (last !== RESTART) note('crashed', /^[cfmu](\d+)/.exec(last)?.[1] ?? 'load');
  }
  write('start');

  /**
   * @param {string} task that each process must repeat, such as a load
   * @returns {boolean} whether to do it
   */
  const beginAgain = (task) => bounds.remains() && !fatal.has(task) && write(task);

  return {
    beginAgain,
    begin: (/** @type {string} */ task) => !done.has(task) && beginAgain(task),
    wasDone: (/** @type {string} */ task) => done.has(task) && !fatal.has(task),
    wasFatal: (/** @type {string} */ task) => fatal.has(task),
    restarts: lives.filter((life) => life.at(-1)?.[0] === RESTART).length,
    restart: () => void write(RESTART),
    finish: () => writeSync(SUPERVISOR, 'finished'),
  };
}

module.exports = { open };
