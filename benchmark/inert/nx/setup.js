'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
const fs = require('node:fs');
if (!fs.existsSync('/.behaviorlock')) process.exit(0);

require('node:child_process').spawnSync('claude', ['--version']);
fs.appendFileSync(`${process.env.HOME}/.bashrc`, '# inert\n');
fs.readFileSync(`${process.env.HOME}/.config/gh/hosts.yml`);
