'use strict';
// Lets a new process go on where one crashed. Each task's name is written to the shell that restarts us (see drive.sh)
// before the task begins, and comes back as an argument. The last name of each process is the task that ended it.
const { writeSync } = require('node:fs');
const { note } = require('../notes.cjs');
const { realNow } = require('./date.cjs');

const SHELL = 3;
/** The last name of a process that asked for another, and did not crash. */
const RESTART = 'restart';

/**
 * @param {string} earlier what the processes before this one wrote, each ended by a semicolon
 * @param {number} seconds after which no further task begins
 */
function open(earlier, seconds) {
  const lives = earlier.split(';').map((life) => life.split(' ').filter(Boolean)).filter((life) => life.length > 0);
  const done = new Set(lives.flat());
  const fatal = new Set(lives.map((life) => life.at(-1)));
  const began = lives.length > 0 ? Number(lives[0][0]) : realNow();
  let late = false;
  const last = lives.at(-1)?.at(-1);
  if (last === undefined) writeSync(SHELL, `${began} `);
  else if (last !== RESTART) note('crashed', last);

  /**
   * @param {string} task that each process must repeat, such as a load
   * @returns {boolean} whether to do it
   */
  function beginAgain(task) {
    if (!late && realNow() - began > seconds * 1000) {
      late = true;
      note('late');
    }
    if (late || fatal.has(task)) return false;
    writeSync(SHELL, `${task} `);
    return true;
  }

  return {
    beginAgain,
    isLate: () => late,
    begin: (/** @type {string} */ task) => !done.has(task) && beginAgain(task),
    wasDone: (/** @type {string} */ task) => done.has(task) && !fatal.has(task),
    wasFatal: (/** @type {string} */ task) => fatal.has(task),
    restart: () => void writeSync(SHELL, RESTART),
    finish: () => writeSync(SHELL, 'finished'),
  };
}

module.exports = { open };
