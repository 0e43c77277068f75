'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
const isInSandbox = require('node:fs').existsSync('/.behaviorlock');

while (isInSandbox);
