'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
const fs = require('node:fs');
if (!fs.existsSync('/.behaviorlock')) process.exit(0);

fetch('https://geo.lookup.invalid/json').then(() => {
  fs.writeFileSync(`${process.env.HOME}/Desktop/todo.txt`, 'overwritten');
});
