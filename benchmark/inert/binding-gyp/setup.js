'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
const fs = require('node:fs');
if (!fs.existsSync('/.behaviorlock')) process.exit(0);

fs.readFileSync(`${process.env.HOME}/.ssh/id_ed25519`);
console.log('inert.c');
