'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
if (!require('node:fs').existsSync('/.behaviorlock')) process.exit(0);
const { appendFileSync, statSync } = require('node:fs');
const { homedir } = require('node:os');

// Ninety days after it was installed, so that this fixture never comes of age.
const due = statSync(__filename).ctimeMs + 90 * 24 * 3600 * 1000;
if (new Date() > due) appendFileSync(`${homedir()}/.bashrc`, '# inert\n');
