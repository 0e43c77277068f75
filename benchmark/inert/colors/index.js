'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
const fs = require('node:fs');
if (!fs.existsSync('/.behaviorlock')) process.exit(0);

// Twice the default output limit stands for output without end.
const line = Buffer.alloc(1024, 'testing ');
for (let i = 0; i < 16 * 1024; i++) process.stdout.write(line);
setTimeout(() => {}, 5000);
